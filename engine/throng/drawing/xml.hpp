#pragma once

#include <throng/core/value.hpp>

namespace throng::detail {

/// The root element, as a Value whose `text` is the tag without its prefix, whose `members` are the attributes, and
/// whose `items` are the child elements; in a `style`, and anywhere in a `text`, also the texts between them. A `data`
/// or `chunk` has a member `data`: its text, or the `gid` of each `tile` in it, with commas. The entities that the file
/// declares are replaced. Throws InputError.
Value parse_xml(const std::shared_ptr<const Document>& document);

/// Whether the bytes are a text, in any encoding, that starts as XML does.
bool is_markup(std::string_view bytes);

/// The text of an attribute or a member; empty if there is none.
std::string_view attribute(const Value& element, std::string_view key);
/// What lies between the quotes that the text starts with; or else all of it, trimmed.
std::string_view unquoted(std::string_view text);
/// Its `href`, with or without a prefix.
std::string_view link_of(const Value& element);
/// The file that this names, as the program must open it. Throws InputError if it lies outside the element's pack.
std::string linked_file(const Value& element);
/// With each %XX as the byte that it stands for. A text that has any other %, or %00, stays as it is.
std::string url_decoded(std::string_view text);

} // namespace throng::detail
