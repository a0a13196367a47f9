#include <game/editor/document/layout.hpp>

#include <algorithm>

namespace throng::editor {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";
constexpr std::string_view blanks = " \t\r\n\xC2\xA0";

bool starts_line_comment(std::string_view text) {
    return text.starts_with("//") || text.starts_with('#');
}

/// The length of the one blank or comment that starts the text; 0 if there is none.
std::size_t filler_size(std::string_view text) {
    if (starts_line_comment(text)) {
        return std::min(text.find_first_of("\r\n"), text.size());
    }
    if (text.starts_with("/*")) {
        return text.find("*/", 2) + 2;
    }
    if (text.starts_with(no_break_space)) {
        return no_break_space.size();
    }
    return is_blank(text.substr(0, 1)) ? std::min<std::size_t>(text.size(), 1) : 0;
}

std::string_view padding_at(std::string_view text, std::size_t start) {
    std::size_t end = start;
    while (const std::size_t size = filler_size(text.substr(end))) {
        end += size;
    }
    return text.substr(start, end - start);
}

/// Cuts padding at its first line break that is in no comment. With none, all of it is the second part.
std::pair<std::string, std::string> split_at_line_end(std::string_view padding) {
    for (std::size_t at = 0; at < padding.size(); at += filler_size(padding.substr(at))) {
        if (padding[at] == '\r' || padding[at] == '\n') {
            return {std::string(padding.substr(0, at)), std::string(padding.substr(at))};
        }
    }
    return {"", std::string(padding)};
}

std::size_t end_of(const Value& value) { // NOLINT(misc-no-recursion)
    const std::string_view text = value.location.document->text;
    if (!value.is_nested()) {
        return value.location.offset + token_at(value.location).size();
    }
    const std::size_t count = part_count(value);
    std::size_t at = count > 0 ? end_of(part_of(value, count - 1)) : value.location.offset + 1;
    at += padding_at(text, at).size();
    if (text[at] == ',') {
        at += 1 + padding_at(text, at + 1).size();
    }
    return at + 1;
}

} // namespace

std::string_view token_at(const Location& location) {
    const std::string_view text = std::string_view(location.document->text).substr(location.offset);
    if (text[0] != '"') {
        return text.substr(0, text.find_first_of(" \t\r\n\xC2]},/#"));
    }
    std::size_t size = 1;
    while (text[size] != '"') {
        size += text[size] == '\\' ? 2 : 1;
    }
    return text.substr(0, size + 1);
}

Layout layout_of(const Value& nested) {
    const std::string_view text = nested.location.document->text;
    Layout layout;
    std::tie(layout.head, layout.tail) = split_at_line_end(padding_at(text, nested.location.offset + 1));
    for (std::size_t index = 0; index < part_count(nested); ++index) {
        Padding& part = layout.parts.emplace_back(Padding{layout.tail});
        const std::size_t end = end_of(part_of(nested, index));
        std::string_view rest = padding_at(text, end);
        layout.trailing_comma = text[end + rest.size()] == ',';
        if (layout.trailing_comma) {
            part.before_comma = rest;
            rest = padding_at(text, end + rest.size() + 1);
        }
        std::tie(part.after, layout.tail) = split_at_line_end(rest);
    }
    return layout;
}

bool is_blank(std::string_view padding) {
    return padding.find_first_not_of(blanks) == std::string_view::npos;
}

bool has_line_break(std::string_view padding) {
    return padding.starts_with('\n') || padding.starts_with('\r') || !split_at_line_end(padding).first.empty();
}

bool ends_in_line_comment(std::string_view padding) {
    bool open = false;
    for (; !padding.empty(); padding.remove_prefix(filler_size(padding))) {
        open = starts_line_comment(padding);
    }
    return open;
}

} // namespace throng::editor
