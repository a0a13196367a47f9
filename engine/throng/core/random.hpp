#pragma once

#include <throng/core/math.hpp>

#include <cstdint>

namespace throng {

/// A number that is drawn evenly between two bounds. One number makes a range of itself.
struct Range {
    float low = 0;
    float high = 0;

    constexpr Range() = default;
    constexpr Range(float only) : low(only), high(only) {}
    constexpr Range(float from, float to) : low(from), high(to) {}
};

/// Random numbers that depend on their keys alone, so that no order of work or thread count can change them.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed) : state_(scrambled(seed + stride)) {}

    /// An independent stream for `key`. This one is not advanced.
    constexpr Random keyed(std::uint64_t key) const { return Random(state_ ^ scrambled(key + stride)); }

    constexpr std::uint64_t bits() { return scrambled(state_ += stride); }
    /// At least 0, and less than 1.
    float uniform() { return static_cast<float>(bits() >> 40U) * 0x1p-24F; }
    float uniform(Range range) { return mix(range.low, range.high, uniform()); }
    /// A whole number from 0 to `count` - 1.
    std::uint32_t below(std::uint32_t count) { return static_cast<std::uint32_t>(((bits() >> 32U) * count) >> 32U); }
    /// A unit vector.
    Vec2 direction() { return direction_of(360 * uniform()); }

private:
    // SplitMix64's increment and finaliser.
    static constexpr std::uint64_t stride = 0x9e3779b97f4a7c15;
    static constexpr std::uint64_t scrambled(std::uint64_t x) {
        x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9;
        x = (x ^ (x >> 27U)) * 0x94d049bb133111eb;
        return x ^ (x >> 31U);
    }

    std::uint64_t state_;
};

} // namespace throng
