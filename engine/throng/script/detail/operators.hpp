#pragma once

#include <string>
#include <string_view>

namespace throng::detail {

/// The global that `overloadable` puts before an operand, and that wraps it.
inline constexpr auto operand_marker = "_OPERAND";

/// Lua lets no metamethod see `column == 3`, which would be false in silence, nor `2 ^ x`, which would go to the C
/// library. So in a text whose syntax is sound, these become operators of the same precedence with a wrapped operand:
///
///     a == b    a <= _OPERAND | b
///     a ~= b    a < _OPERAND | b
///     a ^ b     a ^ _OPERAND ^ b
///
/// No line changes its number.
std::string overloadable(std::string_view text);

} // namespace throng::detail
