#pragma once

#include <support/near.hpp>
#include <throng/behaviours/counters/blast.hpp>
#include <throng/behaviours/initializers/position.hpp>
#include <throng/behaviours/initializers/velocity.hpp>
#include <throng/geometry/zones.hpp>
#include <throng/particles/simulation.hpp>

#include <algorithm>

/// A simulation on one thread, with shorthands for small experiments.
class Rig : public throng::Simulation {
public:
    explicit Rig(int hz = 60) : Simulation({.hz = hz, .threads = 1, .interpolate = true}) {}

    /// An emitter named by its number, from "0", that gives `count` particles in the first step.
    throng::Emitter& blast(std::int64_t count, std::vector<throng::Initializer> initializers,
                           std::vector<throng::Action> actions = {}) {
        return add_emitter({.name = std::to_string(emitter_count()),
                            .counter = throng::Blast{count},
                            .initializers = std::move(initializers),
                            .actions = std::move(actions)});
    }

    /// One particle, of an emitter of its own, born now.
    throng::Entity launch(throng::Vec2 at, throng::Vec2 velocity, std::vector<throng::Action> actions,
                          std::vector<throng::Initializer> initializers = {}) {
        return blast(0, std::move(initializers), std::move(actions)).spawn({.at = at, .velocity = velocity})[0];
    }

    void run(double seconds) {
        for (auto steps = std::lround(seconds * settings().hz); steps > 0; --steps) {
            step();
        }
    }

    throng::Vec2 position(throng::Entity particle) const { return world().get<throng::Position>(particle).value; }
    throng::Vec2 velocity(throng::Entity particle) const { return world().get<throng::Velocity>(particle).value; }

    /// The component of every particle that has it.
    template <class Component>
    std::vector<Component> all() const {
        std::vector<Component> found;
        world().each([&](const Component& component) { found.push_back(component); });
        return found;
    }

    /// The mean of a function of a component.
    template <class Component, class F>
    double mean(const F& function) const {
        const std::vector<Component> found = all<Component>();
        double sum = 0;
        for (const Component& component : found) {
            sum += static_cast<double>(function(component));
        }
        return sum / static_cast<double>(found.size());
    }
};
