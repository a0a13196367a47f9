// What changes a velocity. Each answer is worked out from the law, and holds at three step rates.
#include <behaviours/rig.hpp>
#include <throng/behaviours/actions/accelerate.hpp>
#include <throng/behaviours/actions/approach_neighbours.hpp>
#include <throng/behaviours/actions/attract.hpp>
#include <throng/behaviours/actions/drag.hpp>
#include <throng/behaviours/actions/gravity_well.hpp>
#include <throng/behaviours/actions/in_zone.hpp>
#include <throng/behaviours/actions/jet.hpp>
#include <throng/behaviours/actions/match_velocity.hpp>
#include <throng/behaviours/actions/move.hpp>
#include <throng/behaviours/actions/random_drift.hpp>
#include <throng/behaviours/actions/speed_limit.hpp>
#include <throng/behaviours/actions/target_velocity.hpp>
#include <throng/behaviours/actions/turn_towards.hpp>
#include <throng/behaviours/actions/vortex.hpp>

using namespace throng;

namespace {

/// The velocity that a particle held at `at` has after a second.
Vec2 after_a_second(int hz, Vec2 velocity, std::vector<Action> actions, Vec2 at = {0, 0}) {
    Rig rig(hz);
    rig.set_pointer({0, 100});
    const Entity particle = rig.launch(at, velocity, std::move(actions));
    rig.run(1);
    return rig.velocity(particle);
}

} // namespace

TEST_CASE("accelerate acts everywhere, and a jet only in its zone") {
    const int hz = GENERATE(30, 60, 144);
    CHECK(after_a_second(hz, {5, 0}, {Accelerate{{0, 98}}}) == Near({5, 98}));
    const Jet jet{Disc{.radius = 10}, {0, -40}};
    CHECK(after_a_second(hz, {0, 0}, {jet}) == Near({0, -40}));
    CHECK(after_a_second(hz, {0, 0}, {jet}, {11, 0}) == Vec2{0, 0});
}

TEST_CASE("friction, linear drag and quadratic drag follow their equations, and never reverse a particle") {
    const int hz = GENERATE(30, 60, 144);
    CHECK(after_a_second(hz, {60, 80}, {Drag{.friction = 50}}) == Near({30, 40}, 0.01));
    CHECK(after_a_second(hz, {60, 80}, {Drag{.friction = 500}}) == Vec2{0, 0});
    CHECK(after_a_second(hz, {100, 0}, {Drag{.linear = 2}}) == Near({100 * std::exp(-2.0), 0}, 0.01));
    CHECK(after_a_second(hz, {100, 0}, {Drag{.quadratic = 0.03F}}) == Near({25, 0}, 0.01));
    CHECK(after_a_second(hz, {100, 0}, {Drag{.linear = 1, .quadratic = 0.01F}}) ==
          Near({100 / (2 * M_E - 1), 0}, 0.01));
    CHECK(after_a_second(hz, {100, 0}, {Drag{.linear = 1e6}}) == Vec2{0, 0});
}

TEST_CASE("a speed limit holds after forces that are listed later") {
    CHECK(after_a_second(60, {0, 0}, {SpeedLimit{.max = 50}, Accelerate{{600, 800}}}) == Near({30, 40}));
    CHECK(after_a_second(60, {3, 4}, {SpeedLimit{.min = 10}}) == Near({6, 8}));
    CHECK(after_a_second(60, {0, 0}, {SpeedLimit{.min = 10}}) == Vec2{0, 0});
    CHECK_THROWS_WITH(after_a_second(60, {0, 0}, {SpeedLimit{5, 4}}), ContainsSubstring("'min'"));
}

TEST_CASE("random drift spreads velocities by its strength in a second") {
    Rig rig(GENERATE(30, 144));
    rig.blast(2000, {}, {RandomDrift{{20, 0}}});
    rig.run(1);
    CHECK(std::sqrt(rig.mean<Velocity>([](Velocity v) { return v.value.x * v.value.x; })) == Approx(20).margin(1));
    CHECK(rig.mean<Velocity>([](Velocity v) { return v.value.x; }) == Approx(0).margin(1.5));
    CHECK(rig.mean<Velocity>([](Velocity v) { return std::abs(v.value.y); }) == 0);
}

TEST_CASE("a gravity well pulls by the inverse square, holds a circular orbit, and is finite at its centre") {
    const int hz = GENERATE(30, 60, 144);
    const GravityWell well{.power = 500'000};
    CHECK(after_a_second(hz, {0, 0}, {well}, {100, 0}) == Near({-50, 0}, 0.01));
    CHECK(after_a_second(hz, {0, 0}, {well}) == Vec2{0, 0});
    Rig rig(hz);
    const Entity moon = rig.launch({200, 0}, {0, 50}, {well, Move{}});
    rig.run(8 * M_PI);
    CHECK(rig.position(moon) == Near({200, 0}, 1));
}

TEST_CASE("attract pulls or repels, fades over its radius, and can follow the pointer") {
    const int hz = GENERATE(30, 60, 144);
    CHECK(after_a_second(hz, {0, 0}, {Attract{.at = {30, 40}, .strength = -10}}) == Near({-6, -8}));
    CHECK(after_a_second(hz, {0, 0}, {Attract{.at = {75, 0}, .strength = 40, .radius = 100}}) == Near({10, 0}));
    CHECK(after_a_second(hz, {0, 0}, {Attract{.at = {75, 0}, .strength = 40, .radius = 70}}) == Vec2{0, 0});
    CHECK(after_a_second(hz, {0, 0}, {Attract{.strength = 40, .follow_pointer = true}}) == Near({0, 40}));
}

TEST_CASE("a vortex and a target velocity close half of the difference in each half-life") {
    const int hz = GENERATE(30, 60, 144);
    CHECK(after_a_second(hz, {0, 0}, {Vortex{.speed = 80, .pull = 40, .half_life = 0.5F}}, {50, 0}) ==
          Near({-30, 60}, 0.01));
    CHECK(after_a_second(hz, {0, 0}, {Vortex{.speed = 80, .radius = 100, .half_life = 0.5F}}, {50, 0}) ==
          Near({0, 40}, 0.01));
    CHECK(after_a_second(hz, {0, 80}, {TargetVelocity{{40, 0}, 0.5F}}) == Near({30, 20}, 0.01));
}

TEST_CASE("turn_towards turns at its rate, keeps the speed, and stops when it faces the target") {
    const int hz = GENERATE(30, 60, 144);
    CHECK(after_a_second(hz, {100, 0}, {TurnTowards{{0, -500}, 60}}) == Near({50, -86.603}, 0.02));
    CHECK(after_a_second(hz, {100, 0}, {TurnTowards{.rate = 400, .follow_pointer = true}}) == Near({0, 100}, 0.02));
}

TEST_CASE("in_zone applies its actions on one side of the zone only, and can be nested") {
    const Disc disc{.radius = 10};
    const std::vector<Action> both{
        InZone{disc, {Accelerate{{7, 0}}, InZone{Disc{.radius = 2}, {Accelerate{{100, 0}}}}}},
        InZone{disc, {Accelerate{{0, 9}}}, true}};
    CHECK(after_a_second(60, {0, 0}, both) == Near({107, 0}));
    CHECK(after_a_second(60, {0, 0}, both, {5, 0}) == Near({7, 0}));
    CHECK(after_a_second(60, {0, 0}, both, {20, 0}) == Near({0, 9}));
}

TEST_CASE("match_velocity takes on the velocity of those in reach, and of strangers only if asked") {
    const bool strangers = GENERATE(false, true);
    Rig rig(GENERATE(30, 144));
    const Entity bird = rig.launch({0, 0}, {0, 0}, {MatchVelocity{30, 0.5F, strangers}});
    rig.launch({10, 0}, {80, 0}, {});
    rig.launch({0, 20}, {0, 40}, {});
    rig.launch({31, 0}, {999, 0}, {});
    rig.run(1);
    CHECK(rig.velocity(bird) == Near(strangers ? Vec2{30, 15} : Vec2{0, 0}, 0.01));
}

TEST_CASE("approach_neighbours draws kin together, and pushes apart those that are too near") {
    const float apart = GENERATE(20.F, 5.F);
    Rig rig(GENERATE(30, 144));
    Emitter& birds =
        rig.blast(0, {}, {ApproachNeighbours{.radius = 30, .strength = 50, .distance = 10, .repulsion = 400}});
    const Entity left = birds.spawn({.at = Vec2{0, 0}})[0];
    const Entity right = birds.spawn({.at = Vec2{apart, 0}})[0];
    rig.run(1);
    CHECK(rig.velocity(left) == Near({apart > 10 ? 50 : 50 - 200, 0}, 0.01));
    CHECK(rig.velocity(right) == -rig.velocity(left));
}
