// Hosts that are sent somewhere get there, and come to rest, whatever stands near the place.
#include <crowd/yard.hpp>
#include <support/catch.hpp>

using namespace throng;
using namespace throng::test;

namespace {

/// It starts west of the origin.
struct Host {
    static constexpr int size = 2000;
    static constexpr float radius = 3;
    Simulation simulation{{.threads = 1}};

    Host(std::vector<Zone> solids, Vec2 place) {
        simulation.add(Obstacle{Union{std::move(solids)}});
        add_goers(simulation, {.count = size, .zone = Rectangle{{-400, -200}, {-50, 200}}, .radius = radius}, {});
        simulation.step();
        send(simulation.world(), everyone_in(simulation), place);
    }

    template <class F>
    int count(const F& holds) {
        int found = 0;
        simulation.world().each(
            [&](const Position& at, const Plight& plight) { found += holds(at.value, plight) ? 1 : 0; });
        return found;
    }
    int restless() {
        return count([](Vec2 /*at*/, const Plight& plight) { return !plight.resting; });
    }
    int outside() {
        return count([](Vec2 at, const Plight& /*plight*/) { return at.x < 0; });
    }
    /// The share of the ground round a place that bodies cover.
    float cover_round(Vec2 place) {
        constexpr float range = 60;
        const int near = count([&](Vec2 at, const Plight& /*plight*/) { return length(at - place) < range; });
        return static_cast<float>(near) * radius * radius / (range * range);
    }
};

std::vector<Zone> wall_with_door(float half_length) {
    return {Rectangle{{0, -half_length}, {20, -25}}, Rectangle{{0, 25}, {20, half_length}}};
}

} // namespace

TEST_CASE("A small, fast host comes to rest soon after it arrives") {
    Simulation simulation({.seed = static_cast<std::uint64_t>(GENERATE(1, 2, 3)), .threads = 1});
    simulation.add_emitter({.counter = Blast{.count = 50},
                            .initializers = {SetPosition{Disc{{0, 0}, 40}}, SetBody{.radius = 3}, SetSpeed{100}},
                            .actions = {GoTo{.zone = Point{{300, 0}}, .stay = true}, Move{}, MinimumDistance{}}});
    run_for(simulation, 8);
    int resting = 0;
    simulation.world().each([&](const Plight& plight) { resting += plight.resting ? 1 : 0; });
    CHECK(resting == 50);
}

TEST_CASE("A latecomer that is slow to start does not rest far from those who have") {
    Simulation simulation = yard_with({});
    Emitter& goers = add_goers(simulation, {.count = 0}, {.zone = Disc{{250, 200}, 30}, .stay = true, .strength = 12});
    spawn_at(goers, {250, 200});
    run_for(simulation, 5);
    spawn_at(goers, {100, 200});
    run_for(simulation, 25);
    CHECK(farthest_from(simulation, {250, 200}) < 60);
}

TEST_CASE("A host that is sent somewhere gathers there, rests, and comes back after a blast") {
    Simulation simulation = yard_with({Rectangle{{280, 100}, {300, 400}}});
    add_goers(simulation, {.count = 300, .zone = Rectangle{{20, 100}, {240, 380}}}, {});
    run_for(simulation, 1);
    CHECK(count_plights(simulation, &Plight::resting) == 300);
    const Vec2 place{450, 200};
    const float packed = 3.5F * std::sqrt(300 / 0.9F);
    send(simulation.world(), everyone_in(simulation), place);
    run_for(simulation, 20);
    CHECK(count_plights(simulation, &Plight::resting) == 300);
    CHECK(farthest_from(simulation, place) < 1.6F * packed);
    simulation.add(Explosion{.at = place, .radius = 150, .speed = 600});
    run_for(simulation, 0.5);
    REQUIRE(farthest_from(simulation, place) > 1.8F * packed);
    run_for(simulation, 12);
    CHECK(count_plights(simulation, &Plight::resting) == 300);
    CHECK(farthest_from(simulation, place) < 1.7F * packed);
}

TEST_CASE("Walkers who are sent into a rock, or beyond the fence, gather as near as they can") {
    const Vec2 place = GENERATE(Vec2{440, 200}, Vec2{5000, 200}, Vec2{1e6, 200});
    Simulation simulation = yard_with({Rectangle{{420, 120}, {520, 280}}});
    add_goers(simulation, {.count = 30, .zone = Rectangle{{20, 100}, {200, 300}}},
              {.zone = Point{place}, .stay = true});
    run_for(simulation, 24);
    CAPTURE(place);
    CHECK(count_plights(simulation, &Plight::resting) == 30);
    simulation.world().each([&](const Position& at) {
        CHECK((place.x < 600 ? length(at.value - Vec2{420, 200}) : 600 - at.value.x) < 70);
    });
}

TEST_CASE("A host whose goal lies just behind a door makes room for those who come after", "[long]") {
    Simulation simulation = yard_with({Rectangle{{300, 0}, {320, 188}}, Rectangle{{300, 212}, {320, 400}}});
    add_goers(simulation, {.count = 300, .zone = Rectangle{{150, 100}, {290, 300}}},
              {.zone = Disc{{340, 200}, 10}, .stay = true});
    run_for(simulation, 40);
    int outside = 0;
    simulation.world().each([&](const Position& at) { outside += at.value.x < 300 ? 1 : 0; });
    CHECK(outside < 60);
    CHECK(farthest_from(simulation, {340, 200}) < 150);
}

TEST_CASE("A host gets through a door, near its goal or far from it, and leaves no hollow", "[long]") {
    const Vec2 place{GENERATE(90, 500), 0};
    Host host(wall_with_door(3000), place);
    run_for(host.simulation, 70);
    CAPTURE(place);
    CHECK(host.outside() < Host::size / 20);
    CHECK(host.restless() < Host::size / 100);
    CHECK(host.cover_round(place) > 0.4F);
    if (place.x > 300) { // it has room for a disc
        const float packed = Host::radius * std::sqrt(Host::size / 0.9F);
        CHECK(host.count([&](Vec2 at, const Plight& /*plight*/) { return length(at - place) > 1.35F * packed; }) < 20);
    }
}

TEST_CASE("A host comes to rest in a corner", "[long]") {
    Host host({Rectangle{{300, -900}, {320, 320}}, Rectangle{{-900, 300}, {320, 320}}}, {290, 290});
    run_for(host.simulation, 50);
    CHECK(host.restless() < Host::size / 100);
}

TEST_CASE("The few who are left of a gathering close up", "[long]") {
    const Vec2 place{300, 0};
    Host host({Disc{{0, 900}, 5}}, place);
    run_for(host.simulation, 25);
    std::vector<Entity> others;
    host.simulation.world().each([&](Entity entity, const Position& at) {
        if (at.value.x > place.x - 100 || length(at.value - place) < 125) {
            others.push_back(entity);
        }
    });
    REQUIRE(std::ssize(others) < Host::size - 10);
    send(host.simulation.world(), others, {3000, 0});
    run_for(host.simulation, 25);
    CHECK(host.cover_round(place) > 0);
}

TEST_CASE("A host comes to rest among boulders", "[long]") {
    const Vec2 place{300, 0};
    Host host({Disc{{230, -70}, 25}, Disc{{370, -50}, 18}, Rectangle{{300, 65}, {370, 100}}}, place);
    run_for(host.simulation, 40);
    CHECK(host.restless() < Host::size / 100);
    CHECK(host.cover_round(place) > 0.4F);
}

TEST_CASE("A host fills a room that is too small for it, and the others rest outside", "[long]") {
    std::vector<Zone> room = wall_with_door(130);
    room.insert(room.end(), {Rectangle{{0, -130}, {220, -110}}, Rectangle{{0, 110}, {220, 130}},
                             Rectangle{{200, -130}, {220, 130}}});
    Host host(room, {110, 0});
    run_for(host.simulation, 120);
    CHECK(Host::size - host.outside() > 900); // 1,270 would be packed solid
    CHECK(host.restless() < Host::size / 100);
}
