// What lies between the values of a JSON text. The text must have been parsed without an error.
#pragma once

#include <throng/core/value.hpp>

namespace throng::editor {

/// The blanks and comments around one item or member.
struct Padding {
    std::string before;
    std::string before_comma;
    std::string after; ///< The rest of the line, if nothing but comments follow on it.
};

/// Of a list or an object, from bracket to bracket.
struct Layout {
    std::string head; ///< The rest of the opening line, if nothing but comments follow on it.
    std::vector<Padding> parts;
    bool trailing_comma = false;
    std::string tail;
};

inline std::size_t part_count(const Value& value) {
    return value.kind == Value::Kind::list ? value.items.size() : value.members.size();
}
/// Where an item starts, or a member's key.
inline const Location& start_of_part(const Value& whole, std::size_t index) {
    return whole.kind == Value::Kind::list ? whole.items[index].location : whole.members[index].location;
}
inline const Value& part_of(const Value& whole, std::size_t index) {
    return whole.kind == Value::Kind::list ? whole.items[index] : whole.members[index].value;
}

Layout layout_of(const Value& nested);
/// The number, word or text in quotes that starts there.
std::string_view token_at(const Location& location);

bool is_blank(std::string_view padding);
bool has_line_break(std::string_view padding);
/// Whether what follows it on the same line would be part of a comment.
bool ends_in_line_comment(std::string_view padding);

} // namespace throng::editor
