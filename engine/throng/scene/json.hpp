#pragma once

#include <throng/core/value.hpp>

namespace throng {

/// JSON as people type it: comments and trailing commas are allowed, and it may be in UTF-8, UTF-16 or UTF-32.
/// Messages call it `name`, and the files that it names are relative to that. Throws InputError.
Value parse_json(std::string text, std::string name = "<text>");
/// Throws InputError, also when the file cannot be read.
Value load_json(const std::string& file);

/// Laid out for people: what fits on a line stays on one. Throws Error for a number that is not finite.
std::string to_json(const Value& value);
/// Writes as `save_text` does.
void save_json(const std::string& file, const Value& value);

} // namespace throng
