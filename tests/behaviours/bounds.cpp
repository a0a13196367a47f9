// What bounces, confines or carries a particle.
#include <behaviours/rig.hpp>
#include <throng/behaviours/actions/accelerate.hpp>
#include <throng/behaviours/actions/bounce.hpp>
#include <throng/behaviours/actions/bounding_box.hpp>
#include <throng/behaviours/actions/collide.hpp>
#include <throng/behaviours/actions/move.hpp>
#include <throng/behaviours/actions/tween_to_zone.hpp>
#include <throng/behaviours/actions/wrapping_box.hpp>
#include <throng/behaviours/initializers/body.hpp>
#include <throng/behaviours/initializers/lifetime.hpp>

using namespace throng;

TEST_CASE("a head-on collision keeps momentum, and gives back the lower bounce") {
    const float bounce = GENERATE(1.F, 0.5F, 0.F);
    Rig rig(GENERATE(30, 144));
    const Entity light = rig.launch({0, 0}, {40, 0}, {Move{}, Collide{1}}, {SetBody{5, 1}});
    const Entity heavy = rig.launch({30, 0}, {0, 0}, {Move{}, Collide{bounce}}, {SetBody{5, 3}});
    const Entity ghost = rig.launch({15, 0}, {0, 0}, {Move{}}, {SetBody{5, 1}});
    rig.run(1);
    CHECK(rig.velocity(light) == Near({10 - 30 * bounce, 0}));
    CHECK(rig.velocity(heavy) == Near({10 + 10 * bounce, 0}));
    CHECK(rig.position(ghost) == Vec2{15, 0});
}

TEST_CASE("a gas of balls in a box keeps its energy") {
    Rig rig;
    rig.blast(200, {SetPosition{Rectangle{{0, 0}, {200, 200}}}, SetVelocity{Ring{{0, 0}, 50, 50}}, SetBody{3}},
              {Move{}, Collide{}, BoundingBox{{0, 0}, {200, 200}}});
    rig.run(5);
    CHECK(rig.mean<Velocity>([](Velocity v) { return length_squared(v.value); }) == Approx(2500).epsilon(1e-3));
    // Collisions have spread the speeds as Maxwell says, which in the plane leaves 1 - 1/e below the first.
    CHECK(rig.mean<Velocity>([](Velocity v) { return length(v.value) < 49.9; }) == Approx(0.63).margin(0.1));
}

TEST_CASE("a bounce mirrors the way, less what bounce and grip take") {
    Rig rig(GENERATE(30, 60, 144));
    const Line floor{{-1000, 50}, {1000, 50}};
    const Entity lively = rig.launch({0, 0}, {60, 100}, {Move{}, Bounce{floor}});
    const Entity dull = rig.launch({0, 0}, {60, 100}, {Move{}, Bounce{floor, 0.5F, 0.2F}});
    const Entity fat = rig.launch({0, 0}, {100, 0}, {Move{}, Bounce{Disc{{80, 0}, 20}}}, {SetBody{10}});
    const Entity missing = rig.launch({2000, 0}, {0, 100}, {Move{}, Bounce{floor}});
    rig.run(1);
    CHECK(rig.position(lively) == Near({60, 0}, 0.05));
    CHECK(rig.velocity(dull) == Near({30, -50}, 0.1));
    CHECK(rig.position(dull) == Near({45, 25}, 0.1));
    CHECK(rig.position(fat) == Near({0, 0}, 0.05));
    CHECK(rig.position(missing) == Near({2000, 100}));
}

TEST_CASE("no speed gets a particle out of a pen of lines, a polygon or a disc") {
    const Polygon triangle{{{-60, -40}, {90, -30}, {0, 70}}};
    const Union fence{{Line{{-60, -40}, {90, -30}}, Line{{90, -30}, {0, 70}}, Line{{0, 70}, {-60, -40}}}};
    const Disc disc{.radius = 50};
    const std::array<std::pair<Bounce, Zone>, 4> pens{{{{fence}, triangle},
                                                       {{fence, 0}, triangle},
                                                       {{.zone = triangle, .invert = true}, triangle},
                                                       {{.zone = disc, .invert = true}, disc}}};
    for (const auto& pen : pens) {
        INFO("pen " << &pen - pens.data());
        Rig rig(30);
        rig.blast(200, {SetPosition{Disc{.radius = 30}}, SetVelocity{Disc{.radius = 4000}}},
                  {Accelerate{{0, 500}}, Move{}, pen.first});
        rig.run(2);
        CHECK(rig.mean<Position>([&](Position at) { return pen.second.edge(at.value).distance < 0.05; }) == 1);
    }
}

TEST_CASE("a particle that does not bounce slides down a slope as Galileo says") {
    Rig rig(GENERATE(60, 144));
    const Entity sled =
        rig.launch({0, -0.02F}, {0, 0}, {Accelerate{{0, 100}}, Move{}, Bounce{Line{{-40, -30}, {400, 300}}, 0}});
    rig.run(2);
    CHECK(rig.velocity(sled) == Near({96, 72}, 1));
    CHECK(rig.position(sled) == Near({96, 72}, 1.5));
}

TEST_CASE("a bounding box turns a body back at its sides") {
    Rig rig(GENERATE(30, 60, 144));
    const Entity ball = rig.launch({50, 50}, {100, 0}, {Move{}, BoundingBox{{0, 0}, {100, 100}, 0.5F}}, {SetBody{9}});
    rig.run(1);
    CHECK(rig.velocity(ball) == Vec2{-50, 0});
    CHECK(rig.position(ball) == Near({61.5, 50}, 0.01));
}

TEST_CASE("a wrapping box brings a particle in at the far side, with no streak to draw") {
    Rig rig(10);
    const Entity slow = rig.launch({95, 15}, {100, -100}, {Move{}, WrappingBox{{0, 10}, {100, 60}}});
    const Entity fast = rig.launch({95, 15}, {3100, 0}, {Move{}, WrappingBox{{0, 10}, {100, 60}}});
    rig.step();
    CHECK(rig.position(slow) == Near({5, 55}));
    CHECK(rig.world().get<PreviousPosition>(slow).value == Near({-5, 65}));
    CHECK(rig.position(fast) == Near({5, 15}));
}

TEST_CASE("a tween follows its easing to the zone and stays, with or without move") {
    Rig rig(GENERATE(30, 60, 144));
    const Point goal{{110, 0}};
    const Entity timed = rig.launch({10, 0}, {0, 500}, {TweenToZone{goal, 2, Easing::quadratic_in}, Move{}});
    const Entity lifelong = rig.launch({10, 0}, {0, 0}, {TweenToZone{goal}}, {SetLifetime{4}});
    rig.run(1);
    CHECK(rig.position(timed) == Near({35, 0}));
    CHECK(rig.position(lifelong) == Near({35, 0}));
    CHECK(rig.velocity(lifelong) == Near({25, 0}, 0.01));
    rig.run(2);
    CHECK(rig.position(timed) == goal.at);
    CHECK(rig.velocity(timed) == Vec2{0, 0});
}
