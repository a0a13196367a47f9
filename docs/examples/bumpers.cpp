// A tour of the rest: threads, zones, obstacles, bursts, a pair pass and events.
#include <throng/throng.hpp>

#include <cstdio>

using namespace throng;

struct Charge {
    static constexpr auto name = "charge";
    float value = 0;
    void describe(Parameters& p) { p("value", value); }
};

struct Spark {
    Vec2 at;
};

/// Bodies that touch share their charge.
struct Conduct {
    static constexpr auto name = "conduct";
    static void plan(Plan& plan) {
        const auto share = [](const Pairs& pairs) {
            const auto charges = pairs.column<Charge>();
            for (const Pair pair : pairs) {
                if (std::abs(charges[pair.a].value - charges[pair.b].value) > 1) {
                    pairs.particle(pair.a).emit(Spark{pairs.column<const Position>()[pair.a].value});
                }
                charges[pair.a].value = charges[pair.b].value = (charges[pair.a].value + charges[pair.b].value) / 2;
            }
        };
        plan.pairs(share).writes<Charge>();
    }
};

int main() try {
    const std::shared_ptr<Workers> pool = make_thread_pool(2);
    Simulation simulation({.workers = pool});

    const Zone rock = Disc{.center = {150, 0}, .radius = 30};
    const Zone drain = Rectangle{.min = {300, -500}, .max = {340, 500}};
    Emitter& balls = simulation.add_emitter({
        .initializers = {SetPosition{Disc{.radius = 50}}, SetBody{.radius = 2}},
        .actions = {Move{}, MinimumDistance{}, Conduct{}, DeathZone{drain}},
    });
    const ActionId obstacle = simulation.add(Obstacle{rock});
    const Entity post = simulation.world().create(Position{{220, 40}}, Body{.radius = 10});

    balls.burst({.count = 300, .velocity = {120, 0}});
    const Entity live = balls.spawn({.at = Vec2{5, 0}, .velocity = {120, 0}}).front();
    simulation.world().get<Charge>(live).value = 1000;

    std::size_t sparks = 0;
    std::size_t drained = 0;
    std::size_t within_rock = 0;
    while (simulation.now().time < 4) {
        simulation.step();
        sparks += simulation.events<Spark>().size();
        for (const Died& death : simulation.events<Died>()) {
            drained += death.cause == "death_zone" ? 1 : 0;
        }
        within_rock += find_in(simulation, rock).size();
    }
    simulation.actions().remove(obstacle);
    simulation.world().destroy(post);
    std::printf("%zu sparks, %zu drained, %zu in the rock\n", sparks, drained, within_rock);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
