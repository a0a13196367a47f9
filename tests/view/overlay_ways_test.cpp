// What the overlay shows of walkers who find their own way.
#include <support/desk.hpp>

#include <game/view/hud/overlay_card.hpp>
#include <game/view/hud/overlay_ways.hpp>

using namespace throng;

namespace {

/// Walkers who go round a wall, which leaves room only below it.
Scene walled_scene(const std::string& members) {
    return parse_scene(R"({"size": [600, 300], "actions": {"type": "obstacle", "zone":
        {"type": "rectangle", "min": [200, -300], "max": [220, 200]}}, )" +
                           members + "}",
                       stock_registry());
}

std::string lone_walker(const std::string& name, const std::string& to) {
    return R"({"name": ")" + name + R"(", "walkers": {"count": 1, "speed": 100, "stay": true,
        "from": {"type": "point", "at": [50, 50]}, "to": {"type": "disc", "radius": 5, "center": )" +
           to + "}}}";
}

Entity walker_after(Simulation& simulation, int steps, std::size_t emitter = 0) {
    for (int step = 0; step < steps; ++step) {
        simulation.step();
    }
    Entity walker;
    simulation.world().each([&](Entity entity, const Id& id) { walker = id.emitter() == emitter ? entity : walker; });
    return walker;
}

bool goes_round(const view::Route& route, Vec2 end) {
    return length(route.back() - end) < 30 && std::ranges::any_of(route, [](Vec2 at) { return at.y > 200; });
}

} // namespace

TEST_CASE("The overlay traces a route from each entrance, or that of the picked walker to its own goal") {
    Simulation simulation = make_simulation(
        walled_scene(R"("emitters": [)" + lone_walker("a", "[400, 50]") + "," + lone_walker("b", "[550, 150]") + "]"),
        {.threads = 1});
    const Entity second = walker_after(simulation, 30, 1);
    const view::LiveWays all = view::live_ways(simulation, {});
    REQUIRE(all.routes.size() == 2);
    CHECK((goes_round(all.routes[0], {400, 50}) && goes_round(all.routes[1], {550, 150})));
    const view::LiveWays own = view::live_ways(simulation, second);
    REQUIRE(own.routes.size() == 1);
    CHECK(goes_round(own.routes[0], {550, 150}));
}

TEST_CASE("The overlay traces a quickest path from place to place, and names its fields") {
    const Scene scene = walled_scene(R"("emitters": {"a": {"walkers": {"path": "way", "speed": 200}}},
        "paths": {"way": {"route": "quickest", "width": 30, "points": [[50, 50], [400, 50], [50, 100]]}})");
    Simulation simulation = make_simulation(scene, {.threads = 1});
    walker_after(simulation, 240);
    const view::LiveWays ways = view::live_ways(simulation, {});
    REQUIRE(ways.routes.size() == 2);
    CHECK((goes_round(ways.routes[0], {400, 50}) && goes_round(ways.routes[1], {50, 100})));

    const testing::Playground ground;
    testing::Desk desk(ground);
    desk.session.open([&](view::Session& session) { return view::scene_screen(session, scene); });
    desk.press("o");
    desk.click("Next field");
    desk.click("Ways");
    desk.frame();
    CHECK_FALSE(desk.sees("Next field"));
}

TEST_CASE("The card says when a walker rests, and when it is stranded") {
    Simulation simulation = make_simulation(
        walled_scene(R"("emitters": [)" + lone_walker("a", "[150, 50]") + "," + lone_walker("b", "[210, 50]") + "]"),
        {.threads = 1});
    CHECK(view::plight_of(simulation, walker_after(simulation, 10)).empty());
    CHECK_THAT(view::plight_of(simulation, walker_after(simulation, 240)).at(0), ContainsSubstring("Resting"));
    CHECK_THAT(view::plight_of(simulation, walker_after(simulation, 0, 1)).at(0), ContainsSubstring("Stranded"));
}
