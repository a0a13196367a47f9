#pragma once

#include <chrono>

namespace throng::test {

template <class F>
double nanoseconds_of(const F& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

} // namespace throng::test
