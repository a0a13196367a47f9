#pragma once

#include <throng/core/parameters.hpp>

#include <compare>
#include <cstdint>

namespace throng {

/// A handle. Once its entity is destroyed it never names another. The default one names nothing.
struct Entity {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    explicit operator bool() const { return generation != 0; }
    auto operator<=>(const Entity&) const = default; // NOLINT(modernize-use-nullptr)

    void describe(Parameters& p) {
        p("index", index).between(0, UINT32_MAX);
        p("generation", generation).between(0, UINT32_MAX);
    }
};

} // namespace throng

template <>
struct std::hash<throng::Entity> {
    std::size_t operator()(throng::Entity entity) const noexcept {
        return std::hash<std::uint64_t>()(std::uint64_t{entity.generation} << 32U | entity.index);
    }
};
