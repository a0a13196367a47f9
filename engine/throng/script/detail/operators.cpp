#include <throng/script/detail/operators.hpp>

#include <algorithm>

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

} // namespace

std::string overloadable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        std::size_t length = quoted(text);
        if (length > 0) {
            result += text.substr(0, length);
        } else if (text.starts_with("==") || text.starts_with("~=")) {
            result.append(text[0] == '=' ? " <= " : " < ").append(operand_marker).append(" | ");
            length = 2;
        } else if (text[0] == '^') {
            result.append("^ ").append(operand_marker).append(" ^");
        } else {
            result += text[0];
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

} // namespace throng::detail
