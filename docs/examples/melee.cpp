// Two teams fight until one is left. Each soldier keeps its target, and is credited with its kills.
#include <throng/throng.hpp>

#include <cstdio>

using namespace throng;

struct Soldier {
    static constexpr auto name = "soldier";
    float health = 100;
    int kills = 0;
    Entity target;

    void describe(Parameters& p) {
        p("health", health);
        p("kills", kills);
        p("target", target);
    }
};

struct Fight {
    static constexpr auto name = "fight";
    static constexpr auto phase = Phase::want;
    float sight = 1000, reach = 6, damage = 60;

    void operator()(Soldier& me, Desire& desire, const Speed& speed, const Neighbours<>& near, const Particle& particle,
                    const Step& step) const {
        auto foe = near.find(me.target);
        if (!foe || length(foe->offset) > reach) {
            foe = near.enemies().nearest(sight);
        }
        me.target = foe ? foe->entity : Entity{};
        if (foe && length(foe->offset) > reach) {
            desire.value += unit(foe->offset) * speed.value;
        } else if (foe) {
            const float harm = damage * step.dt;
            particle.affect(foe->entity, [harm, by = particle.entity()](Soldier& hit, const Particle& victim) {
                hit.health -= harm;
                if (hit.health <= 0) {
                    victim.kill();
                    victim.affect(by, [](Soldier& killer) { ++killer.kills; });
                }
            });
        }
    }
};

int main() try {
    Simulation simulation;
    std::array alive{300, 250};
    for (const int team : {0, 1}) {
        const Disc camp{.center = {300.F * static_cast<float>(team), 0}, .radius = 60};
        simulation
            .add_emitter({.initializers = {SetTeam{team}, SetPosition{camp}, SetBody{.radius = 2}, SetSpeed{{40, 50}}},
                          .actions = {Fight{}, Resistance{}, Move{}, MinimumDistance{}}})
            .spawn({.count = alive.at(team)});
    }

    int most_kills = 0;
    while (alive[0] > 0 && alive[1] > 0 && simulation.now().time < 120) {
        simulation.step();
        for (const Died& died : simulation.events<Died>()) {
            --alive.at(died.get<Team>().value);
            most_kills = std::max(most_kills, died.get<Soldier>().kills);
        }
    }
    std::printf("%d and %d are left, and the best of the fallen had killed %d\n", alive[0], alive[1], most_kills);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
