// A battle and a scene on phones and tablets.
#include <support/targets.hpp>

#include <game/rules/sandboxed.hpp>

namespace throng::testing {
namespace {

/// Open ground that is as wide as the campaign's, with every tower on offer and a wave of many kinds.
void write_wide_field(const Playground& ground, const std::string& more = "") {
    std::ofstream(ground.level("wide")) << R"({"size": [1600, 760], "background": {"ground": "plain"},
        "paths": {"way": {"points": [[40, 380], [1560, 380]], "route": "quickest"}},
        "level": {"gold": 5000, "lives": 500, )"
                                        << more << R"("waves": [
            {"groups": [{"count": 20, "over": 1}, {"creep": "boss", "count": 1}]},
            {"groups": [{"count": 12000}, {"creep": "bat"}, {"creep": "brute"}, {"creep": "runner"}, {"creep": "deaf"},
                        {"creep": "healer"}]}]}})";
}

/// A level that is not the campaign's, so that no star is needed.
void open_wide_field(Desk& desk, const Playground& ground, const std::function<void(Scene&)>& adapt = {}) {
    desk.session.open([&](view::Session& session) {
        return view::battle_screen(session,
                                   {.file = ground.level("wide"), .settings = {session.settings()}, .adapt = adapt});
    });
    desk.frame();
}

void tap(Desk& desk, const std::string& name) {
    desk.scroll_to(name);
    desk.click(name);
}

Camera camera_of(const Desk& desk) {
    return desk.session.screen().camera();
}

void drag_on_map(Desk& desk, Vec2 from, Vec2 to) {
    desk.drag(camera_of(desk).to_screen(from), camera_of(desk).to_screen(to));
}

const game::Tower& newest(const Desk& desk) {
    return desk.battle().tower(desk.battle().towers().back());
}

} // namespace

TEST_CASE("In every state of a battle, all that a finger can press is 44 pixels large and stands clear", "[long]") {
    const Device device =
        GENERATE(upright_phone, phone_on_its_side, small_phone, small_phone_on_its_side, tablet, touch_screen);
    const Playground ground;
    write_wide_field(ground);
    Desk desk(ground, device);
    open_wide_field(desk, ground);
    const auto check = [&](const std::string& state, const std::string& sign) {
        check_targets(desk, state);
        CHECK(std::ranges::count(desk.session.ui().areas(), sign, &view::Area::name) == 1);
    };
    check("card", "Got it");
    tap(desk, "Wall");
    drag_on_map(desk, {700, 250}, {700, 450});
    check("row", "Confirm");
    tap(desk, "Confirm");
    desk.click_map(desk.tower().at);
    check("wall", "Sell");
    tap(desk, "Close");
    desk.wait(0.5);
    tap(desk, "Mortar");
    desk.click_map({850, 300});
    check("ghost", "Confirm");
    tap(desk, "Confirm");
    desk.click_map(newest(desk).at);
    check("tower", "Upgrade");
    tap(desk, "Next aim");
    check("aiming", "Spot");
    tap(desk, "Upgrade");
    tap(desk, "Upgrade");
    const std::string end = "End: " + desk.battle().kind_of(newest(desk)).forms.at(0).name;
    check("ends", end);
    tap(desk, end);
    check("end", "Become");
    tap(desk, "Close");
    tap(desk, "Start wave");
    desk.wait(0.3);
    check("fight", "creep healer");
    if (desk.sees("Overlay")) {
        tap(desk, "Overlay");
        tap(desk, "Pause");
        check("overlay", "One step");
    }
    open_wide_field(desk, ground, [&](Scene& scene) {
        game::make_sandbox(scene, std::array{std::string("grunt")}, ground.registry);
    });
    check("sandbox", "Crowd");
    desk.session.open([&](view::Session& session) { return view::scene_screen(session, Scene{}); });
    check("scene", "Start again");
}

TEST_CASE("Fingers alone build, aim, upgrade, wall, pinch and use a power") {
    const Playground ground;
    write_wide_field(ground);
    Desk desk(ground, GENERATE(upright_phone, phone_on_its_side));
    open_wide_field(desk, ground);
    const game::Battle& battle = desk.battle();

    tap(desk, "Wall");
    drag_on_map(desk, {700, 250}, {700, 350});
    drag_on_map(desk, {700, 350}, {700, 490}); // its end
    CHECK(battle.towers().empty());
    tap(desk, "Confirm");
    CHECK(battle.towers().size() == 11);
    tap(desk, "Wall");

    tap(desk, "Mortar");
    desk.click_map({850, 300});
    CHECK(battle.towers().size() == 11);
    tap(desk, "Confirm");
    REQUIRE(newest(desk).kind == "mortar");
    desk.click_pixel(camera_of(desk).to_screen(newest(desk).at) + Vec2(18, 0)); // beside it, but within a finger
    tap(desk, "Next aim");
    desk.wait(0.5);
    desk.click_map({850, 400});
    CHECK(length(newest(desk).spot - Vec2(850, 400)) < 2);
    tap(desk, "Upgrade");
    tap(desk, "Upgrade");
    const std::string end = battle.kind_of(newest(desk)).forms.at(1).name;
    tap(desk, "End: " + end);
    CHECK(newest(desk).end.empty()); // the first tap only tells of it
    const Vec2 become = desk.session.ui().find("Become").value();
    tap(desk, "Become");
    desk.click_pixel(become + Vec2(80, 0)); // a double tap, where Sell has come to lie
    REQUIRE(newest(desk).end == end);
    desk.wait(0.7);
    const auto areas = desk.session.ui().areas();
    const auto sell = std::ranges::find(areas, "Sell", &view::Area::name);
    REQUIRE(sell != areas.end());
    CHECK(sell->box.contains((become + Vec2(80, 0)) / desk.session.ui().unit()));
    tap(desk, "Close");
    desk.wait(0.5);

    tap(desk, "Start wave");
    tap(desk, "Bomb");
    const Camera before = camera_of(desk);
    const Vec2 middle = before.to_screen({800, 380});
    const Vec2 apart{30, 20};
    const Vec2 moved = middle + Vec2(10, -15);
    desk.pinch({middle - apart, middle + apart}, {moved - 2.F * apart, moved + 2.F * apart});
    CHECK(camera_of(desk).scale == Approx(2 * before.scale));
    CHECK(length(camera_of(desk).to_screen({800, 380}) - moved) < 1);
    CHECK(battle.cooldown("bomb") == 0);
    desk.click_map({800, 380});
    CHECK(battle.cooldown("bomb") > 0);
}

TEST_CASE("A tower that a finger drags stands above it, and one that is let go over the shop is not built") {
    const Playground ground;
    write_wide_field(ground);
    Desk desk(ground, phone_on_its_side);
    open_wide_field(desk, ground);
    const Vec2 card = *desk.session.ui().find("Gun");
    const Vec2 finger{300, 240};
    const auto carry = [&](std::initializer_list<Vec2> pixels) {
        for (const Vec2 pixel : pixels) {
            desk.point(pixel, true);
        }
        desk.point(*std::prev(pixels.end()), false);
        desk.frame();
    };
    carry({card, finger, finger, *desk.session.ui().find("Frost")});
    CHECK(desk.battle().towers().empty());
    if (GENERATE(true, false)) {
        carry({card, finger, finger});
    } else { // by its ghost
        tap(desk, "Gun");
        desk.click_pixel({450, 260});
        carry({{450, 260}, finger});
        CHECK(desk.battle().towers().empty());
        tap(desk, "Confirm");
    }
    const Vec2 off = camera_of(desk).to_screen(desk.tower().at) - finger;
    CHECK(std::abs(off.x) < 1);
    CHECK(off.y < -44);
}

TEST_CASE("A second finger moves the map while a wall is in hand, and draws nothing") {
    const Playground ground;
    write_wide_field(ground);
    Desk desk(ground, upright_phone);
    open_wide_field(desk, ground);
    tap(desk, "Wall");
    const Camera before = camera_of(desk);
    desk.pinch({Vec2{100, 300}, {200, 300}}, {Vec2{160, 300}, {262, 300}});
    CHECK(camera_of(desk).scale == before.scale);
    CHECK(camera_of(desk).origin == before.origin + Vec2(61, 0));
    CHECK_FALSE(desk.sees("Cancel"));
}

TEST_CASE("A flung map glides on, and stops with its edge in sight") {
    const Playground ground;
    write_wide_field(ground);
    Desk desk(ground, upright_phone);
    open_wide_field(desk, ground);
    for (const float x : {60.F, 100.F, 180.F, 260.F}) {
        desk.point({x, 300}, true);
    }
    const float left = camera_of(desk).origin.x;
    desk.point({260, 300}, false);
    desk.wait(1);
    CHECK(camera_of(desk).origin.x > left + 100);
    CHECK(camera_of(desk).origin.x < 100);
}

TEST_CASE("An upright phone begins close to the hint, and its small map and its button lead to the rest") {
    const Playground ground;
    write_wide_field(ground, R"("hints": [{"text": "Here", "at": [500, 300]}], )");
    Desk desk(ground, upright_phone);
    open_wide_field(desk, ground);
    const auto on_screen = [&](float x) { return camera_of(desk).to_screen({x, 0}).x; };
    CHECK(camera_of(desk).scale > 0.5F);
    CHECK(on_screen(500) == Approx(195).margin(1));
    desk.click_pixel(*desk.session.ui().find("Minimap") + Vec2(70, 0));
    CHECK(on_screen(1600) == Approx(390).margin(1));
    tap(desk, "Whole map");
    CHECK(on_screen(0) == Approx(0).margin(1));
    CHECK(on_screen(1600) == Approx(390).margin(1));
    tap(desk, "Whole map");
    CHECK(camera_of(desk).scale > 0.5F);
    CHECK(on_screen(1600) == Approx(390).margin(1));
}

TEST_CASE("A finger that rests on a card gets its tip, and one that scrolls the shop picks nothing") {
    const Playground ground;
    write_wide_field(ground);
    Desk desk(ground, small_phone_on_its_side);
    open_wide_field(desk, ground);
    tap(desk, "Skip all");
    const Box beside{{250, 80}, {450, 130}};
    const std::vector<Pixel> bare = desk.pixels_in(beside);
    const Vec2 card = *desk.session.ui().find("Flame");
    desk.point(card, true);
    CHECK((desk.pixels_in(beside) == bare));
    desk.wait(0.5);
    CHECK((desk.pixels_in(beside) != bare));
    desk.point(card - Vec2(0, 15), true);
    desk.point(card - Vec2(0, 15), false);
    CHECK(desk.session.ui().find("Flame")->y < card.y - 10);
    desk.click_map({800, 300});
    CHECK_FALSE(desk.sees("Cancel"));
}

TEST_CASE("A unit is a CSS pixel on a phone of any density") {
    const Playground ground;
    const float density = GENERATE(1.F, 1.1F, 2.625F);
    Desk desk(ground, {"dense", 400, 600, true, density});
    desk.session.open([&](view::Session& session) { return view::scene_screen(session, Scene{}); });
    desk.frame();
    CHECK(desk.session.ui().unit() == density);
}

} // namespace throng::testing
