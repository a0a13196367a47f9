#pragma once

#include <throng/components/flight.hpp>
#include <throng/particles/initializer.hpp>

namespace throng {

/// The parent is Burst::parent. A particle with none, or whose parent lacks the component, is left as it is.
struct Inherit {
    static constexpr auto name = "inherit";
    static constexpr auto help = "Takes after the particle whose death or trail gave birth to this one";
    static constexpr auto phase = Phase::spawn;
    float velocity = 0;
    bool image = false;
    bool colour = false;
    bool scale = false;
    bool rotation = false;
    bool body = false;
    bool height = false;

    void describe(Parameters& p) {
        p("velocity", velocity, "The share of the parent's velocity that is added; list `velocity` first");
        p("image", image, "Take its picture");
        p("colour", colour, "Take its colour and alpha");
        p("scale", scale, "Take its drawn size");
        p("rotation", rotation, "Face as it did");
        p("body", body, "Take its radius and mass");
        p("height", height, "Start as high above the ground as it was");
    }

    void plan(Plan& plan) const {
        if (velocity != 0) {
            plan.rows(Phase::spawn, [share = velocity](Velocity& mine, const Particle& particle) {
                if (const auto* theirs = particle.parent<Velocity>()) {
                    mine.value += theirs->value * share;
                }
            });
        }
        copy<Image>(plan, image);
        copy<Tint>(plan, colour);
        copy<Scale>(plan, scale);
        copy<Heading>(plan, rotation);
        copy<Body>(plan, body);
        copy<Height>(plan, height);
        if (height) { // the young of one that was thrown do not fly
            plan.rows(Phase::spawn, [](Flight* mine, const Particle& particle) {
                if (mine != nullptr &&
                    storey_of(particle.parent<Height>(), particle.parent<Flight>()) == Storey::thrown) {
                    mine->rise = Flight::falling;
                }
            });
        }
    }

private:
    template <class Component>
    static void copy(Plan& plan, bool wanted) {
        if (wanted) {
            plan.rows(Phase::spawn, [](Component& mine, const Particle& particle) {
                if (const auto* theirs = particle.parent<Component>()) {
                    mine = *theirs;
                }
            });
        }
    }
};

} // namespace throng
