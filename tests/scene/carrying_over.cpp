// An edited scene goes on from where the old one is.
#include <support/catch.hpp>

#include <throng/behaviours/stock.hpp>
#include <throng/particles/carry_over.hpp>
#include <throng/scene/scene.hpp>

using namespace throng;

namespace {

const std::string march = R"({"paths": {"road": {"points": [[0, 0], [2000, 0]], "width": 60}}, "emitters": [
    {"name": "stream", "counter": {"type": "steady", "rate": 60}, "at": [0, 0],
     "initializers": [{"type": "position", "zone": {"type": "path_start", "path": "road"}},
                      {"type": "speed", "value": 50}, {"type": "body", "radius": 3}, {"type": "colour", "value": "#ff0000"}],
     "actions": [{"type": "follow_waylines", "path": "road"}, {"type": "move"}, {"type": "minimum_distance"}]},
    {"name": "dust", "counter": {"type": "blast", "count": 10}, "at": [7, 7], "actions": [{"type": "move"}]}]})";

Simulation edited(std::string_view from = "", std::string_view to = "") {
    std::string text = march;
    REQUIRE(text.find(from) != std::string::npos);
    text.replace(text.find(from), from.size(), to);
    return make_simulation(parse_scene(text, stock_registry()), {.threads = 1});
}

void run(Simulation& simulation, int steps) {
    for (int step = 0; step < steps; ++step) {
        simulation.step();
    }
}

/// Two seconds of the scene as it was, carried over.
Simulation carried(std::string_view from, std::string_view to) {
    Simulation before = edited();
    run(before, 120);
    Simulation after = edited(from, to);
    carry_over(before, after);
    const Census census = after.census();
    CHECK(census.spawned == census.alive + census.arrived + census.killed);
    return after;
}

struct Spinner {
    static constexpr auto name = "spinner";
    bool works = false;
    void plan(Plan& plan) const {
        if (works) {
            plan.rows(Phase::spawn, [](Spin& spin) { spin.value += 5; });
        }
    }
};

} // namespace

TEST_CASE("A scene that was saved unchanged goes on with the same bits") {
    Simulation untouched = edited();
    run(untouched, 180);
    Simulation reloaded = carried("", "");
    run(reloaded, 60);
    CHECK(reloaded.hash() == untouched.hash());
}

TEST_CASE("The living walk over to a path that was moved") {
    Simulation simulation = carried("[[0, 0], [2000, 0]]", "[[0, 100], [2000, 100]]");
    CHECK(simulation.emitter("stream").alive() == 120);
    simulation.emitter("stream").stop();
    run(simulation, 900);
    int on_it = 0;
    simulation.world().each([&](const Position& at, const Progress&) { on_it += std::abs(at.value.y - 100) < 35; });
    CHECK(on_it == 120);
}

TEST_CASE("A changed initializer reaches the living, and leaves them where they are") {
    Simulation simulation = carried(R"("value": 50)", R"("value": 90)");
    float farthest = 0;
    int quickened = 0;
    simulation.world().each([&](const Position& position, const Speed& speed) {
        farthest = std::max(farthest, position.value.x);
        quickened += speed.value == 90;
    });
    CHECK(quickened == 120);
    CHECK(farthest == Approx(100).margin(15));
}

TEST_CASE("What nothing sets any more is taken from the living, and a new action finds what it needs") {
    int tinted = 0;
    carried(R"(, {"type": "colour", "value": "#ff0000"})", "").world().each([&](const Tint&) { ++tinted; });
    CHECK(tinted == 0);

    Simulation simulation = carried(R"("actions": [{"type": "move"}])",
                                    R"("actions": [{"type": "accelerate", "by": [0, 60]}, {"type": "move"}])");
    run(simulation, 60);
    int fallen = 0;
    simulation.world().each([&](const Velocity& v, const Id& id) { fallen += id.emitter() == 1 && v.value.y > 59; });
    CHECK(fallen == 10);
}

TEST_CASE("A renamed emitter's particles go, and the others keep their handles") {
    Simulation before = edited();
    run(before, 120);
    Simulation after = edited(R"("stream")", R"("river")");
    carry_over(before, after);
    CHECK(after.census().alive == 10);
    CHECK(after.census().killed == 120);
    before.world().each([&](Entity entity, const Id& id) { CHECK(after.alive(entity) == (id.emitter() == 1)); });
    run(after, 30);
    CHECK(after.emitter("river").alive() == 30);
}

TEST_CASE("An emitter that has finished starts again only when its births were edited") {
    Simulation more = carried(R"("count": 10)", R"("count": 25)");
    run(more, 1);
    CHECK(more.emitter("dust").alive() == 25);
    CHECK(more.emitter("stream").alive() == 121);

    Simulation moved = carried("[7, 7]", "[70, 7]");
    run(moved, 1);
    int there = 0;
    moved.world().each([&](const Position& at, const Id& id) { there += id.emitter() == 1 && at.value.x == 70; });
    CHECK(there == 10);

    Simulation faster = carried(R"("rate": 60)", R"("rate": 120)");
    run(faster, 30);
    CHECK(faster.emitter("stream").alive() == 180);
    CHECK(faster.census().killed == 0);
}

TEST_CASE("An action that has begun to set a component at birth sets it for the living, once") {
    Simulation before = edited();
    before.add(Spinner{false});
    run(before, 60);
    for (int save = 0; save < 2; ++save) {
        Simulation after = edited();
        after.add(Spinner{true});
        carry_over(before, after);
        int spinning = 0;
        after.world().each([&](const Spin& spin) { spinning += spin.value == 5; });
        CHECK(spinning == 70);
        before = std::move(after);
    }
}
