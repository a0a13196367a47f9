// Large hosts that are sent somewhere get there, and come to rest, whatever stands near the place.
#include <support/catch.hpp>
#include <support/mazes.hpp>

#include <throng/behaviours/all.hpp>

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
        std::vector<Entity> all;
        simulation.world().each([&](Entity entity, const Plight& /*plight*/) { all.push_back(entity); });
        send(simulation.world(), all, place);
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
        if (at.value.x > place.x - 125) {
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
