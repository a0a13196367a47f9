#pragma once

#include <string>
#include <string_view>

namespace throng::detail {

/// Lua lets no metamethod see `column == 3`, which would be false in silence; nor `a < b` of two numbers, which would
/// compare doubles; nor `2 ^ x`, which would go to the C library; nor `#t`, which for a table with holes depends on a
/// random seed. So in a text whose syntax is sound, these become operators of the same precedence on a marker, which
/// wraps the operand that follows it:
///
///     a == b    a <= _OPERAND | b
///     a ~= b    a < _OPERAND | b
///     a < b     a < _SIDE | b          and so for >, <= and >=
///     a ^ b     a ^ _OPERAND ^ b
///     #t        _LENGTH ^ t
///
/// The result is a chunk that takes those three markers, and returns the script as a function. No line changes its
/// number. Throws ScriptFault if the text itself names a marker.
std::string overloadable(std::string_view text);

} // namespace throng::detail
