// Counts and faults in words for people.
#pragma once

#include <throng/core/error.hpp>

namespace throng::game {

/// As in 12,345. It must not be negative.
std::string with_commas(std::int64_t count);
/// "1 creep", "1,200 creeps"
std::string counted(std::int64_t count, std::string_view noun);

/// Of a file that is at fault as a whole, and has no lines.
Location whole_file(const std::string& name);
/// Those of an InputError, or else its message at `place`.
std::vector<Diagnostic> problems_of(const std::exception& error, const Location& place = {});

// These are for the screen. The terminal has `file:line:column: error:`, for editors to jump to.
/// "ford.json, line 3"; empty for what was made in code.
std::string in_plain_words(const Location& location);
/// The first fault with its place, and how many more there are.
std::string in_plain_words(const std::exception& error);

} // namespace throng::game
