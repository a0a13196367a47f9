#pragma once

#include <throng/core/parameters.hpp>

namespace throng {

/// Whose side a particle is on, for Neighbours::allies and Neighbours::enemies. It may change at any time.
struct Team {
    static constexpr auto name = "team";
    static constexpr int count = 32;
    int value = 0; ///< Below `count`.
    void describe(Parameters& p) { p("value", value).between(0, count - 1); }
};

} // namespace throng
