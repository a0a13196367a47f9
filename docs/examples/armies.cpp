// Orders two armies about, as a strategy game does: through the doors of a wall, and each to a camp of its own.
#include <throng/throng.hpp>

#include <cstdio>

using namespace throng;

constexpr int army_size = 1000;

/// With no zone, `GoTo` waits for orders.
std::vector<Entity> raise_army(Simulation& simulation, const std::string& name, Vec2 home) {
    Emitter& army = simulation.add_emitter({
        .name = name,
        .initializers = {SetPosition{Disc{.center = home, .radius = 120}}, SetBody{.radius = 2}, SetSpeed{{56, 64}}},
        .actions = {GoTo{}, Resistance{}, Move{}, MinimumDistance{}},
    });
    const std::span<const Entity> soldiers = army.spawn({.count = army_size});
    return {soldiers.begin(), soldiers.end()};
}

/// How many of them have come to rest near the place.
int count_camped(const World& world, std::span<const Entity> soldiers, Vec2 place) {
    int camped = 0;
    for (const Entity soldier : soldiers) {
        const bool near = length(world.get<Position>(soldier).value - place) < 130;
        camped += near && world.get<Plight>(soldier).resting ? 1 : 0;
    }
    return camped;
}

int main() try {
    Simulation simulation;
    World& world = simulation.world();
    const std::vector<Entity> reds = raise_army(simulation, "reds", {150, 150});
    const std::vector<Entity> blues = raise_army(simulation, "blues", {150, 450});

    // A wall along x = 350, with two doors. Destroying one of these entities would open a third.
    for (const float y : {0.F, 300.F, 600.F}) {
        world.create(Block{.at = {350, y}, .size = {20, 220}});
    }

    constexpr Vec2 red_camp{650, 450};
    constexpr Vec2 blue_camp{650, 150};
    send(world, reds, red_camp);
    send(world, blues, blue_camp);

    int camped = 0;
    while (camped < 2 * army_size && simulation.now().time < 180) {
        simulation.step();
        for (const Stranded& stranded : simulation.events<Stranded>()) {
            std::printf("there is no way from %g, %g\n", stranded.position.x, stranded.position.y);
        }
        camped = count_camped(world, reds, red_camp) + count_camped(world, blues, blue_camp);
    }
    std::printf("%d of %d rest in their camps after %.0f s\n", camped, 2 * army_size, simulation.now().time);
    return camped == 2 * army_size ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
