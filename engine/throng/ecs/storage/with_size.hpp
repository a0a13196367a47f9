#pragma once

#include <cstddef>
#include <utility>

namespace throng::detail {

/// Calls `function(size)`. The usual sizes are constants there, so that a copy is a move or two.
template <class F>
inline void with_size(std::size_t size, const F& function) {
    const auto attempt = [&]<std::size_t... Sizes>(std::index_sequence<Sizes...>) {
        return ((size == Sizes && (function(std::integral_constant<std::size_t, Sizes>()), true)) || ...);
    };
    if (!attempt(std::index_sequence<8, 4, 16, 12, 2, 1>{})) {
        function(size);
    }
}

} // namespace throng::detail
