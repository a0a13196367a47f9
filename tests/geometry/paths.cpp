#include <support/near.hpp>
#include <throng/core/error.hpp>
#include <throng/geometry/paths.hpp>

#include <cmath>

using namespace throng;

namespace {

std::vector<PathPoint> through(const std::vector<Vec2>& places) {
    std::vector<PathPoint> points(places.size());
    std::transform(places.begin(), places.end(), points.begin(), [](Vec2 at) { return PathPoint{.at = at}; });
    return points;
}

Path make(PathDesign design) {
    return *Paths().add(std::move(design));
}

Path drawn(const std::vector<Vec2>& places, float width = 20) {
    return make({.points = through(places), .width = width, .smoothing = Smoothing::none});
}

std::vector<Vec2> circle(double radius, int corners) {
    std::vector<Vec2> places;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * M_PI * corner / corners;
        places.emplace_back(radius * std::cos(angle), radius * std::sin(angle));
    }
    return places;
}

/// How near the curve comes to a point.
float miss(const Path& path, Vec2 point) {
    float least = 1e9F;
    for (int step = 0; step <= 4000; ++step) {
        least = std::min(least, length(path.at(path.length() * static_cast<float>(step) / 4000).at - point));
    }
    return least;
}

Vec2 first_direction(const PathRef& path) {
    return path->waylines().front().direction;
}

Vec2 last_direction(const PathRef& path) {
    return path->waylines().back().direction;
}

const std::array all_smoothings{Smoothing::spline, Smoothing::fitline, Smoothing::rounded, Smoothing::none};
const Vec2 diagonal{0.707107, 0.707107};

} // namespace

TEST_CASE("a fitline has the length that its formula gives, and a count cuts it evenly") {
    const auto points =
        through({{-9, 240}, {240, 240}, {400, 60}, {640, 60}, {640, 540}, {400, 540}, {240, 480}, {-40, 480}});
    const Path path = make({.points = points, .smoothing = Smoothing::fitline, .waylines = 40});
    CHECK(path.length() == Approx(2004.1).margin(0.5));
    REQUIRE(path.waylines().size() == 41);
    CHECK(path.waylines()[10].distance == Approx(path.length() / 4));
    CHECK(path.waylines().back().at == Vec2{-40, 480});
    // The first control point is 0.62 (115.5, 240) + 0.38 (160, 330) = (132.41, 274.2).
    CHECK(path.waylines().front().direction == Near(unit({141.41, 34.2})));
}

TEST_CASE("a spline and a fitline pass through every point") {
    const std::vector<Vec2> places{{0, 0}, {100, 40}, {130, 200}, {300, 180}, {320, 0}};
    const Path path = make({.points = through(places), .smoothing = GENERATE(Smoothing::spline, Smoothing::fitline)});
    for (const Vec2 place : places) {
        CHECK(miss(path, place) < 0.1);
    }
}

TEST_CASE("uneven spacing makes no loop in a spline, and an edit to it is local") {
    std::vector<Vec2> places{{0, 0}, {500, 100}, {505, 100}, {1000, 0}, {1200, 50}, {1400, 0}};
    const Path path = make({.points = through(places)});
    for (int distance = 0; distance < 1400; ++distance) {
        REQUIRE(path.at(static_cast<float>(distance)).direction.x > 0.9);
    }
    places.back() = {1300, 400};
    CHECK(make({.points = through(places)}).at(1000).at == path.at(1000).at);
}

TEST_CASE("handles make a curve of a path that is not smoothed") {
    const float handle = 55.228F; // of a quarter circle of radius 100
    const Path path =
        make({.points = {{.at = {100, 0}, .out = Vec2{0, handle}}, {.at = {0, 100}, .in = Vec2{handle, 0}}},
              .smoothing = Smoothing::none});
    CHECK(path.length() == Approx(50 * M_PI).margin(0.05));
    CHECK(path.at(path.length() / 3).at == Near({86.6, 50}, 0.1));
}

TEST_CASE("a lone handle sets a spline's tangent on both sides of its point") {
    const Path path = make({.points = {{.at = {0, 0}}, {.at = {100, 0}, .out = Vec2{30, 30}}, {.at = {200, 0}}}});
    const Wayline before = path.waylines()[path.locate({100, 0}).leg];
    CHECK(dot(before.direction, diagonal) > 0.95);
}

TEST_CASE("a rounded corner is a circle's arc between straights that have no lines") {
    const Path path =
        make({.points = through({{0, 0}, {300, 0}, {300, 300}}), .width = 40, .smoothing = Smoothing::rounded});
    CHECK(path.length() == Approx(520 + 20 * M_PI).margin(0.05));
    CHECK(path.waylines()[1].at == Near({260, 0}));
    for (const Wayline& line : path.waylines().subspan(1, path.waylines().size() - 2)) {
        CHECK(length(line.at - Vec2{260, 40}) == Approx(40).margin(0.02));
    }
}

TEST_CASE("a straight has a line at each end and no other, however it is smoothed") {
    for (const Smoothing smoothing : all_smoothings) {
        CHECK(make({.points = through({{0, 0}, {300, 400}}), .smoothing = smoothing}).waylines().size() == 2);
        const Path repeated = make({.points = through({{0, 0}, {50, 0}, {50, 0}, {100, 0}}), .smoothing = smoothing});
        CHECK(repeated.length() == Approx(100));
        CHECK(repeated.waylines().size() == 2);
        CHECK(repeated.at(50).direction == Vec2{1, 0});
    }
}

TEST_CASE("the line at a corner lies on the bisector and reaches both edges, up to twice the width") {
    const Path square = drawn({{0, 0}, {100, 0}, {100, 100}});
    REQUIRE(square.waylines().size() == 3);
    CHECK(square.waylines()[1].point(-0.5F) == Near({110, -10}));
    CHECK(square.waylines()[1].point(0.5F) == Near({90, 10}));
    CHECK(drawn({{0, 0}, {50, 0}, {0, 10}}).waylines()[1].width == 40);

    PathDesign counted = square.design();
    counted.waylines = 4;
    CHECK(make(counted).waylines()[2].direction == Near(diagonal));
}

TEST_CASE("an acute corner narrows the road only near itself") {
    const Path path = drawn({{0, 0}, {400, 0}, {0, 100}, {400, 100}});
    for (const Vec2 verge : {Vec2{200, -9.9}, Vec2{365, -9.9}, Vec2{200, 59.9}, Vec2{35, 109.9}}) {
        CHECK(path.locate(verge).gap == 0);
    }
    CHECK(path.waylines().size() == 8);
}

TEST_CASE("a smoothed loop has no corner where it closes") {
    const Smoothing smoothing = GENERATE(Smoothing::spline, Smoothing::fitline, Smoothing::rounded);
    const Path path =
        make({.points = through({{0, 0}, {250, -10}, {300, 170}, {50, 200}}), .smoothing = smoothing, .closed = true});
    CHECK(path.at(-0.01F).direction == Near(path.at(0.01F).direction, 0.002));
}

TEST_CASE("the line at a reversal faces the way that the road came, and both legs keep their ground") {
    for (const Smoothing smoothing : {Smoothing::none, Smoothing::spline, Smoothing::rounded}) {
        const Path path = make({.points = through({{0, 0}, {100, 0}, {40, 0}}), .width = 20, .smoothing = smoothing});
        REQUIRE(path.waylines().size() == 3);
        CHECK(path.waylines()[1].direction == Vec2{1, 0});
        CHECK(path.waylines()[1].width == 20);
        CHECK(path.area() == Approx(160 * 20));
    }
}

TEST_CASE("width is linear in distance, with a line where it starts and stops changing") {
    const Path path = make({.points = {{{0, 0}}, {{200, 0}}, {{400, 0}}, {{550, 0}, 35}, {{650, 0}, 35}},
                            .width = 160,
                            .smoothing = Smoothing::none});
    REQUIRE(path.waylines().size() == 4);
    CHECK(path.waylines()[1].distance == Approx(400));
    CHECK(path.waylines()[2].width == 35);
    CHECK(path.at(475).width == Approx(97.5));
}

TEST_CASE("a closed path counts its closing edge, wraps, and does not repeat its first line") {
    std::vector<Vec2> places{{0, 0}, {100, 0}, {100, 100}, {0, 100}};
    if (GENERATE(false, true)) {
        places.push_back(places.front());
    }
    const Path path = make({.points = through(places), .smoothing = Smoothing::none, .closed = true});
    CHECK(path.length() == Approx(400));
    CHECK(path.waylines().size() == 4);
    CHECK(path.waylines()[0].direction == Near({diagonal.x, -diagonal.y}));
    CHECK(path.at(450).at == Near({50, 0}));
    CHECK(path.at(-30).at == Near({0, 30}));
    CHECK(path.locate({0, 50}).leg == 3);
}

TEST_CASE("legs keep close to the edges of a very wide ring, whose samples are even") {
    const double radius = 8538;
    const Path path = make({.points = through(circle(radius, 32)), .width = 1897, .closed = true});
    CHECK(path.length() == Approx(2 * M_PI * radius).epsilon(1e-4));
    CHECK(path.area() == Approx(2 * M_PI * radius * 1897).epsilon(1e-3));
    const auto lines = path.waylines();
    CHECK(lines.size() < 450);
    for (std::size_t leg = 0; leg + 1 < lines.size(); ++leg) {
        REQUIRE(length(lines[leg].point(-0.5F) + lines[leg + 1].point(-0.5F)) / 2 > radius + 948.5 - 1);
    }
    Random random(1);
    int outer = 0;
    for (int draw = 0; draw < 20'000; ++draw) {
        const Vec2 point = path.sample(random);
        const RoadPlace place = path.locate(point);
        REQUIRE(place.gap < 0.01);
        REQUIRE(std::abs(place.lane - (radius - length(point)) / 1897) < 1e-3);
        outer += place.lane < 0 ? 1 : 0;
    }
    CHECK(outer / 20'000.0 == Approx(0.5 + 1897 / (8 * radius)).margin(0.01));
}

TEST_CASE("a point is located on the nearest stretch, with its lane and its gap") {
    const Path path = drawn({{0, 0}, {200, 0}, {200, 50}, {0, 50}});
    CHECK(path.locate({100, 5}).lane == Approx(0.25));
    CHECK(path.locate({100, 5}).gap == 0);
    const RoadPlace between = path.locate({100, 30});
    CHECK(between.leg == 2);
    CHECK(between.lane == Approx(1));
    CHECK(between.gap == Approx(10));
    CHECK(path.locate({-7, 0}).gap == Approx(7));
    CHECK(path.nearest_on_outline({3, 1}) == Near({0, 1}));
    CHECK(path.bounds().max == Near({210, 60}));
}

TEST_CASE("a path of 100,000 points is measured and searched") {
    for (const Smoothing smoothing : {Smoothing::spline, Smoothing::none}) {
        const Path path = make({.points = through(circle(20'000, 100'000)), .smoothing = smoothing, .closed = true});
        CHECK(path.length() == Approx(2 * M_PI * 20'000).epsilon(1e-4));
        CHECK(path.locate({0, 20'100}).gap == Approx(70).margin(0.6));
    }
}

TEST_CASE("on a long spiral, the middle of each leg is located on that leg") {
    const int legs = GENERATE(4097, 6001, 8192);
    std::vector<Vec2> places;
    for (int index = 0; index <= legs; ++index) {
        const double radius = std::sqrt(90'000 + 382. * index);
        places.emplace_back(radius * std::cos(radius / 9.55), radius * std::sin(radius / 9.55));
    }
    const Path path = drawn(places);
    const std::span<const Wayline> lines = path.waylines();
    REQUIRE(std::ssize(lines) > legs);
    std::size_t wrong = 0;
    for (std::size_t leg = 0; leg + 1 < lines.size(); ++leg) {
        wrong += path.locate((lines[leg].at + lines[leg + 1].at) / 2.F).leg != leg ? 1 : 0;
    }
    CHECK(wrong == 0);
}

TEST_CASE("any scribble gives finite waylines in order, and samples that lie on its road") {
    Random random(7);
    for (int round = 0; round < 300; ++round) {
        PathDesign design{.points = through({{0, 0}, {40, 0}}),
                          .smoothing = all_smoothings[random.below(4)],
                          .closed = round % 3 == 0};
        for (std::uint32_t more = random.below(6); more > 0; --more) {
            design.points.push_back({.at = Vec2(random.below(4), random.below(4)) * 40.F});
            design.points.back().out = random.below(5) == 0 ? std::optional(random.direction() * 60.F) : std::nullopt;
        }
        const Path path = make(design);
        INFO("round " << round);
        REQUIRE(path.waylines().size() >= 2);
        float before = -1;
        for (const Wayline& line : path.waylines()) {
            REQUIRE((line.distance > before && std::abs(length(line.direction) - 1) < 1e-5 && line.width <= 120));
            before = line.distance;
        }
        REQUIRE(path.locate(path.sample(random)).gap < 1e-3);
    }
}

TEST_CASE("branches leave a fork and enter a merge along the trunk") {
    const Smoothing smoothing = GENERATE(Smoothing::spline, Smoothing::fitline, Smoothing::rounded);
    const Paths paths({
        {.name = "road", .points = through({{0, 300}, {300, 300}}), .next = {{"high"}, {"low"}}},
        {.name = "high",
         .points = through({{300, 300}, {450, 150}, {750, 150}, {900, 300}}),
         .smoothing = smoothing,
         .next = {{"gate"}}},
        {.name = "low", .points = through({{300, 300}, {900, 330}}), .smoothing = smoothing, .next = {{"gate"}}},
        {.name = "gate", .points = through({{900, 300}, {1200, 300}})},
    });
    for (const PathRef& path : paths.all()) {
        CHECK(first_direction(path) == Near({1, 0}));
        CHECK(last_direction(path) == Near({1, 0}));
    }
    CHECK(paths["road"]->waylines().size() == 2);
    CHECK(paths["gate"]->waylines().size() == 2);
}

TEST_CASE("several paths that lead to several share their mean direction") {
    const Paths paths({{.name = "a", .points = through({{-200, -200}, {0, 0}}), .next = {{"c"}, {"d"}}},
                       {.name = "b", .points = through({{-200, 200}, {0, 0}}), .next = {{"d"}}},
                       {.name = "c", .points = through({{0, 0}, {200, -200}})},
                       {.name = "d", .points = through({{0, 0}, {200, 200}})}});
    for (const Vec2 direction : {last_direction(paths["a"]), last_direction(paths["b"]), first_direction(paths["c"]),
                                 first_direction(paths["d"])}) {
        CHECK(direction == Near({1, 0}));
    }
}

TEST_CASE("a path that is not smoothed stays as drawn, and a smoothed one bends to meet it") {
    const Paths paths({{.name = "a", .points = through({{0, 0}, {200, 0}}), .next = {{"b"}}},
                       {.name = "b", .points = through({{200, 0}, {300, 100}}), .smoothing = Smoothing::none}});
    CHECK(paths["b"]->length() == Approx(141.421));
    CHECK(last_direction(paths["a"]) == Near(diagonal));
}

TEST_CASE("replacing a path is seen through its references and mends its joins; a refusal changes nothing") {
    Paths paths;
    const PathRef second = paths.add({.name = "b", .points = through({{0, 0}, {200, 0}})});
    const PathRef first = paths.add({.name = "a", .points = through({{-100, 0}, {0, 0}}), .next = {{"b"}}});
    paths.add({.name = "a", .points = through({{-100, -100}, {0, 0}}), .next = {{"b"}}});
    CHECK(paths.all().size() == 2);
    CHECK(first_direction(second) == Near(diagonal));
    CHECK_THROWS_WITH(paths.add({.name = "a", .points = through({{0, 0}, {1, 0}}), .next = {{"nowhere"}}}),
                      ContainsSubstring("'nowhere'"));
    CHECK(first->length() == Approx(141.421));
}

TEST_CASE("a copy of a network sees what the original replaces, and cannot change the original") {
    Paths original({{.name = "a", .points = through({{0, 0}, {100, 0}})}});
    const Path first = *original["a"];
    const Paths apart = original.apart();
    Paths copy = original;
    copy.add({.name = "b", .points = through({{0, 0}, {0, 50}})});
    original.add({.name = "a", .points = through({{0, 0}, {200, 0}})});
    CHECK(copy["a"] == original["a"]);
    CHECK(copy["a"]->length() == Approx(200));

    copy.add({.name = "a", .points = through({{0, 0}, {300, 0}})});
    CHECK(copy["a"]->length() == Approx(300));
    CHECK(original["a"]->length() == Approx(200));
    CHECK(apart["a"]->length() == Approx(100));
    CHECK(first.length() == Approx(100));
}

TEST_CASE("a network goes back to a version of its own, and no other network can use that to change it") {
    Paths original({{.name = "a", .points = through({{0, 0}, {100, 0}})}});
    const PathRef held = original["a"];
    const Paths::Version first = original.version();
    Paths copy = original;
    const Paths::Version copied = copy.version();
    original.add({.name = "a", .points = through({{0, 0}, {200, 0}})});

    CHECK_THROWS_AS(copy.revert(first), Error);
    copy.revert(copied);
    CHECK(held->length() == Approx(200));
    original.revert(first);
    CHECK(held->length() == Approx(100));
}

TEST_CASE("beside a leg that is folded, the gap is no more than the way to any point of the road") {
    const Path path = make(
        {.points = {{{268, 198}}, {{-8, 112}, 3000.F}, {{167, 0}, 264.F}, {{262, -1}}}, .smoothing = Smoothing::none});
    Random random(1);
    float overstated = 0;
    for (int draw = 0; draw < 2000; ++draw) {
        const Vec2 on_road = path.sample(random);
        overstated = std::max(overstated, path.locate(on_road + random.direction() * 20.F).gap - 20);
    }
    CHECK(overstated < 0.01F);
}

TEST_CASE("a wrong design is refused by name") {
    const auto line = through({{0, 0}, {10, 0}});
    CHECK_THROWS_WITH(make({.name = "dot", .points = through({{5, 5}, {5, 5}})}),
                      "path 'dot': a path needs at least two different points");
    CHECK_THROWS_WITH(make({.points = {{.in = Vec2{0, 9}}, {}}, .closed = true, .route = Routing::quickest}),
                      ContainsSubstring("two different points")); // it has no use for the handle
    CHECK_THROWS_AS(make({}), Error);
    CHECK_THROWS_WITH(drawn({{0, 0}, {NAN, 0}}), ContainsSubstring("point 2"));
    CHECK_THROWS_WITH(make({.points = line, .width = 0}), ContainsSubstring("'width'"));
    CHECK_THROWS_WITH(make({.points = line, .closed = true, .waylines = 1}), ContainsSubstring("'waylines'"));
    CHECK_THROWS_WITH(make({.name = "a", .points = line, .closed = true, .next = {{"a"}}}),
                      ContainsSubstring("closed"));
    CHECK_THROWS_WITH(make({.name = "a", .points = line, .next = {{"a", 0}}}), ContainsSubstring("weight"));
    CHECK_THROWS_WITH(Paths({{.name = "a", .points = line}, {.name = "a", .points = line}}),
                      ContainsSubstring("two paths"));
    CHECK_THROWS_WITH(Paths()["lost"], ContainsSubstring("'lost'"));
    CHECK_THROWS_AS(PathRef()->length(), Error);
}
