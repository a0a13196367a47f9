// A motive that answers to sources, and a trap that nobody is too fast for: mice run for cheese, across a thin wire.
#include <throng/crowd/sources.hpp>
#include <throng/crowd/way.hpp>
#include <throng/throng.hpp>

#include <cstdio>

using namespace throng;

/// A channel of its own, so that the stock `rally` does not answer to cheese.
constexpr int smell = 1;

struct Hunger {
    static constexpr auto name = "hunger";
    static void plan(Plan& plan) {
        const crowd::Sources& cheeses = crowd::plan_sources(plan, Stir::rally, smell);
        const auto run = [&cheeses](Desire& desire, Entity self, const Position& position, const Speed& speed) {
            if (const auto* cheese = cheeses.nearest(position.value, self)) {
                desire.value += unit(cheese->at - position.value) * speed.value * cheese->strength;
            }
        };
        crowd::plan_response(plan, Phase::want, cheeses, run);
    }
};

struct Trap {
    static constexpr auto name = "trap";
    Zone zone;

    void describe(Parameters& p) { p("zone", zone, "Where it snaps").required(); }
    void plan(Plan& plan) const {
        crowd::plan_way(plan);
        const crowd::Area area(zone);
        plan.rows(Phase::finish, [area](const crowd::Way& way, const crowd::Turns* turns, const Particle& particle) {
            if (area.is_met(way, turns)) {
                particle.kill_at(area.entry(way, turns));
            }
        });
    }
};

int main() try {
    constexpr int mice = 100;
    // At full speed a mouse covers fifty times the wire's width in a step.
    const Zone wire = Rectangle{.min = {200, -100}, .max = {200.1F, 100}};

    Simulation simulation;
    simulation.world().create(Position{{400, 0}}, Source{.of = Stir::rally, .radius = 500, .channel = smell});
    simulation.add_emitter({
        .counter = Blast{.count = mice},
        .initializers = {SetPosition{Disc{.radius = 50}}, SetSpeed{{300, 300}}},
        .actions = {Hunger{}, Move{}, Trap{wire}},
    });

    int caught = 0;
    std::size_t past = 0;
    while (simulation.now().time < 3) {
        simulation.step();
        for (const Died& death : simulation.events<Died>()) {
            caught += death.cause == "trap" ? 1 : 0;
        }
        past += find_within(simulation, {400, 0}, 190).size();
    }
    std::printf("%d of %d mice were caught, and %s got past\n", caught, mice, past == 0 ? "none" : "some");
    return caught == mice && past == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
