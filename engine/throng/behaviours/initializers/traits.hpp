#pragma once

#include <throng/particles/initializer.hpp>

namespace throng {

/// How one particle weighs its motives.
struct Traits {
    static constexpr auto name = "traits";
    float laziness = 0;
    float deafness = 0;
    float timidity = 1;
    float aggression = 1;
    void describe(Parameters& p) {
        p("laziness", laziness);
        p("deafness", deafness);
        p("timidity", timidity);
        p("aggression", aggression);
    }
};

struct SetTraits {
    static constexpr auto name = "traits";
    static constexpr auto help = "Gives the particle a character, which weighs its motives";
    static constexpr auto phase = Phase::spawn;
    Range laziness = 0;
    Range deafness = 0;
    Range inertia = 0;
    Range timidity = 1;
    Range aggression = 1;

    void describe(Parameters& p) {
        p("laziness", laziness, "The share of its wanted speed that it does not bother with").between(0, 1);
        p("deafness", deafness, "The share of calls, scares and others' panic that it does not hear").between(0, 1);
        p("inertia", inertia, "The share of its steering strength that it lacks").between(0, 1);
        p("timidity", timidity, "A factor on its fear").between(0, 100);
        p("aggression", aggression, "A factor on its hate").between(0, 100);
    }

    void plan(Plan& plan) const {
        plan.rows(Phase::spawn, [this](Traits& traits, Inertia& sluggish, const Particle& particle) {
            Random random = particle.random();
            traits = {random.uniform(laziness), random.uniform(deafness), random.uniform(timidity),
                      random.uniform(aggression)};
            sluggish.value = random.uniform(inertia);
        });
        plan.rows(Phase::want,
                  [](Desire* desire, const Traits& traits) {
                      if (desire != nullptr) {
                          desire->value *= 1 - traits.laziness;
                      }
                  })
            .last();
    }
};

} // namespace throng
