#pragma once

#include <throng/core/value.hpp>

namespace throng::detail {

/// The root element, as a Value whose `text` is the tag without its prefix, whose `members` are the attributes, and
/// whose `items` are the child elements. Throws InputError.
Value parse_xml(const std::shared_ptr<const Document>& document);

/// XML or JSON, whichever the text is.
Value parse_markup(const std::shared_ptr<const Document>& document);

/// The text of an attribute or a member; empty if there is none.
std::string_view attribute(const Value& element, std::string_view key);

} // namespace throng::detail
