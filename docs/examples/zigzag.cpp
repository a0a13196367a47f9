// A custom action, registered so that a scene can name it.
#include <throng/throng.hpp>

#include <cstdio>

struct Zigzag {
    static constexpr auto name = "zigzag";
    static constexpr auto phase = throng::Phase::want;
    float sway = 60;

    void describe(throng::Parameters& p) {
        p("sway", sway, "Sideways speed at the peak of each two-second swing").unit("units/s");
    }
    void operator()(throng::Desire& desire, const throng::OnRoad& road, const throng::Age& age) const {
        desire.value += road.across() * sway * throng::sin_turns(age.seconds / 2);
    }
};

constexpr auto scene = R"({
  "paths": {"road": {"points": [[0, 0], [1000, 0]], "width": 1}},
  "emitters": [{"walkers": {"path": "road", "count": 1}, "actions": [{"type": "zigzag", "sway": 50}]}]
})";

int main() try {
    throng::Registry registry = throng::stock_registry();
    registry.add<Zigzag>();
    throng::Simulation simulation = throng::make_simulation(throng::parse_scene(scene, registry), {});

    float farthest = 0;
    while (simulation.now().time < 8) {
        simulation.step();
        simulation.world().each(
            [&](const throng::Position& at) { farthest = std::max(farthest, std::abs(at.value.y)); });
    }
    std::printf("it swung %.0f units from its lane\n", farthest);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
