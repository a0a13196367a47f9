// Ordering walkers about on the scene screen.
#include <support/desk.hpp>

#include <throng/behaviours/actions/obstacle.hpp>
#include <throng/components/wayfinding.hpp>
#include <throng/geometry/zones.hpp>
#include <throng/scene/shown_scenery.hpp>

using namespace throng;
using namespace throng::testing;

namespace {

/// Three walkers, at x = 200, 400 and 600. The first waits, the second stays where it is, and the third is on its
/// way out, though too slow to move.
struct ParadeGround {
    ParadeGround() {
        const Scene scene = parse_scene(R"({"size": [800, 450], "emitters": [
            {"name": "waits", "counter": {"type": "blast", "count": 1},
             "walkers": {"from": {"type": "point", "at": [200, 200]}, "speed": 200, "radius": 12, "sprite": "disc"}},
            {"name": "stays", "like": "waits", "walkers": {"from": {"type": "point", "at": [400, 200]},
             "to": {"type": "point", "at": [400, 200]}, "stay": true}},
            {"name": "leaves", "like": "waits", "walkers": {"from": {"type": "point", "at": [600, 200]},
             "to": {"type": "disc", "center": [700, 300], "radius": 30}, "speed": 0}}],
            "actions": [{"type": "rough_ground", "zone": {"type": "disc", "center": [600, 330], "radius": 30}}]})",
                                        ground.registry);
        desk.session.open([&](view::Session& session) { return view::scene_screen(session, scene); });
        desk.wait(0.2);
    }

    Camera camera() const { return desk.session.screen().camera(); }
    void draw_box(Vec2 from, Vec2 to) { desk.drag(camera().to_screen(from), camera().to_screen(to)); }
    /// In the world as it lay before.
    void right_drag(Vec2 from, Vec2 to) {
        const Camera before = camera();
        for (const auto& [place, down] : {std::pair{from, true}, {to, true}, {to, false}}) {
            desk.input.pointer = before.to_screen(place);
            desk.input.dragging = down;
            desk.frame();
        }
    }
    /// The names of those who have an order for about that place.
    std::string sent_to(Vec2 place) const {
        const Simulation& simulation = *desk.session.screen().simulation();
        std::array<std::string, 3> names;
        simulation.world().each([&](const Id& id, const Destination& order) {
            names.at(id.emitter()) =
                order.given && length(order.at - place) < 2 ? simulation.emitter(id.emitter()).name() + ' ' : "";
        });
        return names[0] + names[1] + names[2];
    }

    Playground ground;
    Desk desk{ground};
};

} // namespace

TEST_CASE("A box selects and marks the walkers that wait or stay, a right click sends them, and Backspace undoes it") {
    ParadeGround parade;
    Desk& desk = parade.desk;
    const Camera camera = parade.camera();
    const Pixel bare = desk.pixel_at({300, 300});
    parade.draw_box({700, 250}, {100, 150});
    CHECK(parade.camera() == camera);
    CHECK(desk.pixel_at({200, 218}) != bare);
    CHECK(desk.pixel_at({600, 218}) == bare);
    parade.right_drag({300, 300}, {300, 300});
    CHECK(parade.sent_to({300, 300}) == "waits stays ");
    CHECK(desk.pixel_at({300, 300}) != bare);
    desk.press("\b");
    CHECK(parade.sent_to({300, 300}).empty());
}

TEST_CASE("With a selection, a right drag only moves the map, Shift adds to it, and a click drops it") {
    ParadeGround parade;
    parade.draw_box({150, 150}, {250, 250});
    const Vec2 origin = parade.camera().origin;
    parade.right_drag({300, 300}, {350, 300});
    CHECK(parade.camera().origin == origin + Vec2(40, 0));
    CHECK(parade.sent_to({300, 300}).empty());
    parade.desk.input.shift = true;
    parade.draw_box({350, 150}, {450, 250});
    parade.right_drag({300, 300}, {300, 300});
    parade.desk.click_map({100, 100});
    parade.right_drag({500, 100}, {500, 100});
    CHECK(parade.sent_to({300, 300}) == "waits stays ");
}

TEST_CASE("A finger selects with a drag, then moves the map with one, and sends with a tap") {
    ParadeGround parade;
    parade.desk.input.touch = true;
    const Vec2 origin = parade.camera().origin;
    parade.draw_box({150, 150}, {250, 250});
    parade.draw_box({300, 300}, {350, 300});
    CHECK(parade.camera().origin == origin + Vec2(40, 0));
    parade.desk.click_map({300, 300});
    CHECK(parade.sent_to({300, 300}) == "waits ");
}

TEST_CASE("A scene shows its rough ground and its goals") {
    const ParadeGround parade;
    const Pixel bare = parade.desk.pixel_at({100, 300});
    CHECK(parade.desk.pixel_at({500, 300}) == bare);
    CHECK(parade.desk.pixel_at({600, 330}) != bare);
    CHECK(parade.desk.pixel_at({700, 300}) != bare);
}

TEST_CASE("Thousands of obstacles in unions of unions are painted one by one, and once for emitters that are alike") {
    const Union row{std::vector<Zone>(1000, Disc{.radius = 1})};
    const EmitterDesign emitter{.actions = {Obstacle{Union{{row, row, row}}}}};
    CHECK(shown_scenery({.emitters = {emitter, emitter}}).size() == 3000);
}
