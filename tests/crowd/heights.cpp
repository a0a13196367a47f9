// Flying, and bridges.
#include <support/catch.hpp>
#include <support/crowds.hpp>

#include <throng/behaviours/all.hpp>
#include <throng/crowd/navigation.hpp>

using namespace throng;
using namespace throng::test;

namespace {

PathDesign stretch(const std::string& name, Vec2 from, Vec2 to, PathLook look = PathLook::road,
                   const std::string& next = "") {
    PathDesign design = road_through({from, to}, 40);
    design.name = name;
    design.look = look;
    design.next.resize(next.empty() ? 0 : 1, {next});
    return design;
}

/// Along y = 0 from x = 0 to 400, with the middle from 100 to 300.
PathRef add_crossing(Simulation& simulation, PathLook middle) {
    simulation.add_path(stretch("east", {300, 0}, {400, 0}));
    simulation.add_path(stretch("middle", {100, 0}, {300, 0}, middle, "east"));
    return simulation.add_path(stretch("west", {0, 0}, {100, 0}, PathLook::road, "middle"));
}

/// Of radius 4, at 100 units/s.
Emitter& add_goers(Simulation& simulation, const std::string& name, const Action& motive, float height = 0) {
    return simulation.add_emitter(
        {.name = name,
         .initializers = {SetBody{.radius = 4}, SetSpeed{100}, SetHeight{height}},
         .actions = {motive, Resistance{}, Move{}, Fly{}, MinimumDistance{}, RotateToDirection{}}});
}

FollowWaylines along(const PathRef& path) {
    return {.path = path};
}

Storey storey(Simulation& simulation, Entity walker) {
    return storey_of(simulation.world().try_get<Height>(walker), simulation.world().try_get<Flight>(walker));
}

struct Fates {
    std::size_t arrived = 0;
    std::size_t died = 0;
    std::size_t landed = 0;
};

Fates fates_within(Simulation& simulation, double seconds) {
    Fates fates;
    for (const double end = simulation.now().time + seconds; simulation.now().time < end;) {
        simulation.step();
        fates.arrived += simulation.events<Arrived>().size();
        fates.died += simulation.events<Died>().size();
        fates.landed += simulation.events<Landed>().size();
    }
    return fates;
}

const Zone chasm = Rectangle{{110, -300}, {290, 300}};

struct Hold {
    static constexpr auto name = "hold";
    static constexpr auto phase = Phase::want;
    void operator()(Height& height) const { height.value = 30; }
};

} // namespace

TEST_CASE("A flyer goes straight over a wall, rough ground and a pit, by any motive") {
    Simulation simulation;
    PathDesign design = stretch("road", {0, 0}, {400, 0});
    const int motive = GENERATE(0, 1, 2, 3);
    design.route = motive == 1 ? Routing::quickest : Routing::drawn;
    const PathRef path = simulation.add_path(design);
    simulation.add(Obstacle{Rectangle{{50, -300}, {70, 300}}});
    simulation.add(RoughGround{.zone = chasm, .pace = 0.1F});
    simulation.add(DeathZone{.zone = chasm});
    const Action action = motive < 2    ? Action(along(path))
                          : motive == 2 ? Action(FollowWaypoints{.path = path})
                                        : Action(GoTo{.zone = Disc{{410, 0}, 10}});
    const Entity flyer = spawn_at(add_goers(simulation, "flyers", action, 30), {1, 0});

    CHECK(fates_within(simulation, 3.5).landed == 0);
    REQUIRE(simulation.alive(flyer));
    CHECK(simulation.world().get<Height>(flyer).value == 30);
    CHECK(std::abs(position_of(simulation, flyer).y) < 1);
    CHECK(fates_within(simulation, 0.8).arrived == 1);
}

TEST_CASE("Flyers make way for each other as walkers do, and not for those below") {
    const auto after_meeting = [](float own_height, float other_height) {
        Simulation simulation;
        const Entity own = spawn_at(add_goers(simulation, "own", GoTo{.zone = Disc{{400, 0}, 10}}, own_height), {0, 0});
        spawn_at(add_goers(simulation, "other", GoTo{.zone = Disc{{-200, 0}, 10}}, other_height), {200, 1});
        run_for(simulation, 1.5);
        return position_of(simulation, own).y;
    };
    CHECK(std::abs(after_meeting(0, 0)) > 3);
    CHECK(after_meeting(30, 45) == Approx(after_meeting(0, 0)).margin(0.5));
    CHECK(after_meeting(30, 0) == 0);
}

TEST_CASE("A blast pushes a flyer, which neither tumbles nor lands unless it is dropped") {
    Simulation simulation;
    const PathRef road = simulation.add_path(stretch("road", {0, 0}, {900, 0}));
    const Entity flyer = spawn_at(add_goers(simulation, "flyers", along(road), 30), {1, 0});
    shove(simulation, flyer, {0, 300});
    CHECK(fates_within(simulation, 0.2).landed == 0);
    CHECK(position_of(simulation, flyer).y > 20);
    CHECK(fates_within(simulation, 4).landed == 0);
    CHECK(std::abs(position_of(simulation, flyer).y) < 5);
    CHECK(storey(simulation, flyer) == Storey::flying);

    simulation.world().get<Flight>(flyer) = {.rise = Flight::falling};
    CHECK(fates_within(simulation, 0.4).landed == 1);
    CHECK(storey(simulation, flyer) == Storey::ground);
}

TEST_CASE("A thrown walker that an action holds at a height flies on from there") {
    Simulation simulation;
    Emitter& walkers = add_goers(simulation, "walkers", along(simulation.add_path(stretch("road", {0, 0}, {900, 0}))));
    const Entity walker = spawn_at(walkers, {1, 0});
    shove(simulation, walker, {0, 300});
    run_for(simulation, 0.2);
    CHECK(storey(simulation, walker) == Storey::thrown);
    walkers.add(Hold{});
    CHECK(fates_within(simulation, 5).landed == 0);
    CHECK(storey(simulation, walker) == Storey::flying);
    CHECK(std::abs(position_of(simulation, walker).y) < 5);
}

TEST_CASE("What is no walker falls from the height that it is given") {
    Simulation simulation;
    spawn_at(simulation.add_emitter({.name = "hail", .initializers = {SetHeight{75}}, .actions = {Move{}, Fly{}}}), {});
    CHECK(fates_within(simulation, 0.45).landed == 0);
    CHECK(fates_within(simulation, 0.1).landed == 1); // at 600 units/s², after half a second
}

TEST_CASE("A bridge carries a crowd over a pit, a rock or a bog, where a road does not") {
    Simulation simulation;
    const PathLook look = GENERATE(PathLook::bridge, PathLook::road);
    const int below = GENERATE(0, 1, 2);
    const PathRef path = add_crossing(simulation, look);
    simulation.add(below == 0   ? Action(DeathZone{.zone = chasm})
                   : below == 1 ? Action(Obstacle{chasm})
                                : Action(RoughGround{.zone = chasm, .pace = 0.2F}));
    add_walkers(simulation, path, {.rate = 20, .count = 20, .speed = 100});
    CHECK(fates_within(simulation, 5.5).arrived == (look == PathLook::bridge ? 20 : 0));
}

TEST_CASE("A crowd that spills over its road's edges all gets on to the bridge") {
    Simulation simulation;
    const PathRef path = add_crossing(simulation, PathLook::bridge);
    simulation.add(DeathZone{.zone = Rectangle{{130, -300}, {270, 300}}});
    add_walkers(simulation, path, {.rate = 50, .count = 200, .speed = {80, 120}});
    CHECK(fates_within(simulation, 11).arrived == 200);
}

TEST_CASE("A follower of waypoints crosses a bridge too") {
    Simulation simulation;
    const PathRef path = add_crossing(simulation, PathLook::bridge);
    simulation.add(DeathZone{.zone = chasm});
    spawn_at(add_goers(simulation, "file", FollowWaypoints{.path = path}), {1, 0});
    CHECK(fates_within(simulation, 4.5).arrived == 1);
}

TEST_CASE("Crowds on a bridge and beneath it walk as if the other were not there") {
    const auto lateness = [](PathLook look) {
        Simulation simulation;
        const PathRef over = add_crossing(simulation, look);
        PathDesign under = stretch("under", {200, -200}, {200, 200});
        under.walls = true;
        Emitter& above = add_goers(simulation, "above", along(over));
        Emitter& below = add_goers(simulation, "below", along(simulation.add_path(under)));
        const std::array pair{spawn_at(above, {0, 0}), spawn_at(below, {200, -200})};
        run_for(simulation, 2.5);
        return length(position_of(simulation, pair[0]) - Vec2{250, 0}) +
               length(position_of(simulation, pair[1]) - Vec2{200, 50});
    };
    CHECK(lateness(PathLook::bridge) < 0.01F);
    CHECK(lateness(PathLook::road) > 3);
}

TEST_CASE("One on a bridge meets those on the road before it and beyond it") {
    Simulation simulation;
    Emitter& walkers = add_goers(simulation, "walkers", along(add_crossing(simulation, PathLook::bridge)));
    const float end = GENERATE(100.F, 300.F);
    const Entity behind = spawn_at(walkers, {end - 2, 0});
    const Entity ahead = spawn_at(walkers, {end + 2, 0});
    REQUIRE((storey(simulation, behind) == Storey::ground) != (storey(simulation, ahead) == Storey::ground));
    simulation.step();
    CHECK(position_of(simulation, ahead).x - position_of(simulation, behind).x > 7.9F);
}

TEST_CASE("A bridge's rails hold one who is pushed; one who is thrown lands on its deck, or falls beside it") {
    Simulation simulation;
    const PathRef path = add_crossing(simulation, PathLook::bridge);
    simulation.add(DeathZone{.zone = chasm});
    const Entity walker = spawn_at(add_goers(simulation, "walkers", along(path)), {150, 15});
    simulation.step();
    CHECK(storey(simulation, walker) == Storey::deck);
    const auto [blast, landed, died] =
        GENERATE(std::tuple(Vec2{0, 79}, 0U, 0U), std::tuple(Vec2{-150, 0}, 1U, 0U), std::tuple(Vec2{0, 150}, 1U, 1U));
    shove(simulation, walker, blast);
    const Fates fates = fates_within(simulation, 4);
    CHECK(fates.landed == landed);
    CHECK(fates.died == died);
    CHECK(fates.arrived == 1 - died);
}

TEST_CASE("A quickest path cannot be a bridge") {
    PathDesign design = stretch("way", {0, 0}, {100, 0}, PathLook::bridge);
    design.route = Routing::quickest;
    CHECK_THROWS_AS(design.validate(), Error);
}
