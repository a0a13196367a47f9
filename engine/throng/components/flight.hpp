#pragma once

#include <throng/components/walker.hpp>

namespace throng {

/// The part of a particle's motion that is up and down. It is all zero for one that stands, walks or flies.
struct Flight {
    static constexpr auto name = "flight";
    static constexpr bool lapses = true;
    /// The `rise` of one that is just beginning to fall. Give a flyer `Flight{.rise = Flight::falling}` to drop it.
    static constexpr float falling = -1e-20F;
    float rise = 0;    ///< Upward speed, in units/s.
    float thrown = 0;  ///< The speed from blasts since the last step, which `fly` turns into a rise.
    float tumble = 0;  ///< In degrees/s.
    float reached = 0; ///< The Height at which `fly` left it. A walker that is found at another has been caught.
    bool is_under_way() const { return rise != 0 || tumble != 0; }
    void describe(Parameters& p) {
        p("rise", rise);
        p("thrown", thrown);
        p("tumble", tumble);
        p("reached", reached);
    }
};

/// What a particle stands on, or how it is in the air. A ramp is either end of a bridge.
enum class Storey : std::uint8_t { ground, ramp, deck, flying, thrown };

/// Either is null for a particle that has none.
inline Storey storey_of(const Height* height, const Flight* flight) {
    if (!is_off_ground(height)) {
        return Storey::ground;
    }
    if (flight != nullptr && flight->is_under_way()) {
        return Storey::thrown;
    }
    return is_airborne(height) ? Storey::flying : height->value < Height::of_deck ? Storey::ramp : Storey::deck;
}

/// Whether it keeps its height by itself, and so steers as it would on the ground.
inline bool is_flying(const Height* height, const Flight* flight) {
    return storey_of(height, flight) == Storey::flying;
}

/// Whether two bodies touch and dodge each other. The thrown meet nobody, and a ramp joins the ground to the deck.
inline bool can_meet(Storey a, Storey b) {
    const auto [low, high] = std::minmax(a, b);
    return high <= Storey::deck ? low != Storey::ground || high != Storey::deck : low == high && low == Storey::flying;
}

} // namespace throng
