#include <throng/script/detail/operators.hpp>

#include <throng/script/detail/sandbox.hpp>

#include <algorithm>
#include <array>

namespace throng::detail {
namespace {

constexpr auto none = std::string_view::npos;

/// The length of a `[[...]]` or `[==[...]==]` that the text starts with; 0 if it starts with none.
std::size_t long_bracket(std::string_view text) {
    const std::size_t second = text.find_first_not_of('=', 1);
    if (!text.starts_with('[') || second == none || text[second] != '[') {
        return 0;
    }
    const std::string closing = ']' + std::string(second - 1, '=') + ']';
    const std::size_t end = text.find(closing, second);
    return end != none ? end + closing.size() : text.size();
}

/// The length of the comment or string that the text starts with; 0 if it starts with neither.
std::size_t quoted(std::string_view text) {
    if (text.starts_with("--")) {
        const std::size_t block = long_bracket(text.substr(2));
        return block > 0 ? 2 + block : std::min(text.find_first_of("\r\n"), text.size());
    }
    if (text.starts_with('"') || text.starts_with('\'')) {
        std::size_t end = 1;
        while (end < text.size() && text[end] != text[0]) {
            end += text[end] == '\\' ? 2 : 1;
        }
        return std::min(end + 1, text.size());
    }
    return long_bracket(text);
}

constexpr std::array<std::string_view, 3> markers{"_OPERAND", "_SIDE", "_LENGTH"};

/// A sign comes before those that it starts with.
constexpr auto rewrites = std::to_array<std::array<std::string_view, 2>>({
    {"==", " <= _OPERAND | "},
    {"~=", " < _OPERAND | "},
    {"<<", "<<"},
    {">>", ">>"},
    {"<=", "<= _SIDE | "},
    {">=", ">= _SIDE | "},
    {"<", "< _SIDE | "},
    {">", "> _SIDE | "},
    {"^", "^ _OPERAND ^"},
    {"#", " _LENGTH ^ "},
});

std::size_t word_length(std::string_view text) {
    return std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"),
                    text.size());
}

/// The length of the `<const>` or `<close>` that the text starts with; 0 if it starts with neither.
std::size_t attribute(std::string_view text) {
    const auto after_blanks = [&](std::size_t from) {
        return std::min(text.find_first_not_of(" \t\r\n", from), text.size());
    };
    if (!text.starts_with('<')) {
        return 0;
    }
    const std::size_t start = after_blanks(1);
    const std::string_view word = text.substr(start, word_length(text.substr(start)));
    const std::size_t end = after_blanks(start + word.size());
    return (word == "const" || word == "close") && text.substr(end).starts_with('>') ? end + 1 : 0;
}

} // namespace

std::string overloadable(std::string_view text) {
    std::string result = "local _OPERAND, _SIDE, _LENGTH = ... return function(...) ";
    while (!text.empty()) {
        const std::string_view kept = text.substr(0, std::max({quoted(text), attribute(text), word_length(text)}));
        if (std::find(markers.begin(), markers.end(), kept) != markers.end()) {
            throw ScriptFault{1 + static_cast<int>(std::count(result.begin(), result.end(), '\n')),
                              "the name " + std::string(kept) + " is the engine's; choose another"};
        }
        const auto* const rewrite =
            std::find_if(rewrites.begin(), rewrites.end(), [&](const auto& each) { return text.starts_with(each[0]); });
        if (kept.empty() && rewrite != rewrites.end()) {
            result += rewrite->back();
            text.remove_prefix(rewrite->front().size());
        } else {
            const std::size_t length = std::max<std::size_t>(kept.size(), 1);
            result += text.substr(0, length);
            text.remove_prefix(length);
        }
    }
    return result + "\nend";
}

} // namespace throng::detail
