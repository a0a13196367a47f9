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
/// Nor does any see `if column then`, which would always be true. So what is tested goes through a marker too:
///
///     if a      if _TEST(a)            and so for elseif, while and until
///     not a     not _TEST ^ a
///     a and b   _TEST(a) and b
///     a or b    _EITHER(a) or b        but for the `a` of `test and a or b`
///
/// The result is a chunk that takes those five markers, and returns the script as a function. No line changes its
/// number. Throws ScriptFault if the text itself names a marker.
std::string overloadable(std::string_view text);

} // namespace throng::detail
