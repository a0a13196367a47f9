#include <support/catch.hpp>

#include <throng/behaviours/actions/move.hpp>
#include <throng/behaviours/initializers/body.hpp>
#include <throng/behaviours/initializers/height.hpp>
#include <throng/behaviours/initializers/image.hpp>
#include <throng/geometry/zones/disc.hpp>
#include <throng/particles/simulation.hpp>
#include <throng/render/crowd_renderer.hpp>
#include <throng/render/detail/sprite_sheet.hpp>
#include <throng/render/landscape.hpp>
#include <throng/render/mesh.hpp>
#include <throng/render/particle_figures.hpp>

#include <hwy/targets.h>

#include <filesystem>
#include <set>
#include <unistd.h>

using namespace throng;

namespace {

constexpr Pixel black = 0xff000000;
constexpr Pixel red = 0xffff0000;
constexpr Pixel blue = 0xff0000ff;
/// A square, red on its left and blue on its right; as two frames, a red one and a blue one.
constexpr auto halves = "tests/render/halves.svg";

struct Easel {
    explicit Easel(int threads = 1) : workers(make_thread_pool(threads)) { clear(); }

    void clear() { std::fill_n(picture.canvas().origin, picture.width() * picture.height(), black); }
    void draw(const std::vector<Figure>& figures, const Camera& camera = {}) {
        renderer.draw(picture.canvas(), camera, figures);
    }
    Pixel at(int x, int y) const { return picture.row(y)[x]; }
    std::vector<Pixel> pixels() const { return {picture.row(0), picture.row(picture.height())}; }
    long drawn() const {
        return std::count_if(picture.row(0), picture.row(picture.height()), [](Pixel p) { return p != black; });
    }

    Sprites sprites{"data/sprites"};
    std::shared_ptr<Workers> workers;
    CrowdRenderer renderer{sprites, *workers};
    Bitmap picture{201, 150};
};

int difference(Pixel a, Pixel b) {
    int most = 0;
    for (const unsigned shift : {0U, 8U, 16U}) {
        most =
            std::max(most, std::abs(static_cast<int>((a >> shift) & 0xffU) - static_cast<int>((b >> shift) & 0xffU)));
    }
    return most;
}

LandscapeDesign meadow() {
    LandscapeDesign design{.size = {200, 150}, .background = {.ground = GroundKind::grass}};
    design.paths.add({.name = "road", .points = {{{-50, 75}}, {{250, 75}}}, .width = 40});
    return design;
}

bool is_green(Pixel pixel) {
    return ((pixel >> 8U) & 0xffU) > ((pixel >> 16U) & 0xffU) + 20;
}

} // namespace

TEST_CASE("A camera fits the world in the middle, and zooms about the pointer") {
    const Camera camera = Camera::fitting({{0, 0}, {800, 600}}, {{0, 0}, {1000, 300}});
    CHECK(camera.to_screen(Vec2{0, 0}) == Vec2{300, 0});
    CHECK(camera.to_screen(Vec2{800, 600}) == Vec2{700, 300});
    CHECK(camera.zoomed(2, {400, 100}).to_screen(Vec2{200, 200}) == Vec2{400, 100});
}

TEST_CASE("A figure is drawn at its place, its size and its angle, however large") {
    const float size = GENERATE(12.F, 40.F, 400.F);
    Easel easel;
    const SpriteId sprite = easel.sprites.load(halves);
    easel.draw({{.sprite = sprite, .at = {100, 75}, .size = size}});
    CHECK(easel.at(97, 75) == red);
    CHECK(easel.at(103, 75) == blue);
    CHECK(easel.drawn() == Approx(std::min(size + 1, 201.F) * std::min(size + 1, 150.F)).epsilon(0.1));
    easel.draw({{.sprite = sprite, .at = {100, 75}, .size = size, .degrees = 90}});
    CHECK(easel.at(100, 72) == red);
    CHECK(easel.at(100, 78) == blue);
}

TEST_CASE("Tints multiply, alpha lets the ground through, and light adds up to white") {
    Easel easel;
    const Figure disc{.sprite = easel.sprites.load("disc"), .at = {50, 50}, .size = 20};
    const auto after = [&](Colour tint, bool additive) {
        Figure figure = disc;
        figure.tint = tint;
        figure.additive = additive;
        easel.draw({figure});
        return easel.at(50, 50);
    };
    CHECK(after({200, 0, 100}, false) == 0xffc80064);
    CHECK(difference(after({0, 200, 0, 128}, false), 0x646432) <= 1);
    CHECK(difference(after({200, 50, 0}, true), 0xff9632) <= 1);
}

TEST_CASE("A bleached figure takes the colour of its tint") {
    Easel easel;
    easel.draw(
        {{.sprite = easel.sprites.load(halves), .at = {50, 50}, .size = 20, .tint = {0, 255, 0}, .bleached = true}});
    CHECK(easel.at(45, 50) == 0xff00ff00);
}

TEST_CASE("Frames lie side by side in a picture, and wrap round") {
    Easel easel;
    const SpriteId sprite = easel.sprites.load(halves, 2);
    for (const int frame : {0, 1, 2}) {
        easel.draw({{.sprite = sprite, .at = {50, 50}, .size = 20, .frame = static_cast<std::uint8_t>(frame)}});
        CHECK(easel.at(50, 50) == (frame == 1 ? blue : red));
    }
}

TEST_CASE("A figure smaller than two pixels is one dot") {
    Easel easel;
    easel.draw({{.sprite = easel.sprites.load("grunt"), .at = {305, 205}, .size = 10}}, {0.1F});
    CHECK(easel.at(30, 20) != black);
    CHECK(easel.drawn() == 1);
}

TEST_CASE("What flies covers what walks, and leaves a shadow where it is") {
    Easel easel;
    const SpriteId disc = easel.sprites.load("disc");
    easel.draw({{.sprite = disc, .at = {100, 100}, .size = 100},
                {.sprite = disc, .at = {100, 100}, .size = 10, .tint = {255, 0, 0}, .height = 40},
                {.sprite = disc, .at = {100, 72}, .size = 20, .tint = {0, 0, 255}}});
    CHECK(easel.at(100, 72) == red);
    CHECK(difference(easel.at(100, 100), 0xffffff) > 40);
}

TEST_CASE("Nothing is drawn outside the clip, and senseless figures are skipped") {
    Easel easel;
    const SpriteId disc = easel.sprites.load("disc");
    const float nan = std::nanf("");
    const Canvas canvas = easel.picture.canvas().clipped({41, 33, 70, 90});
    const auto draw = [&](const std::vector<Figure>& figures) { easel.renderer.draw(canvas, {}, figures); };
    draw({{disc, {nan, 50}},
          {disc, {50, 50}, nan},
          {disc, {50, 50}, 8, nan},
          {disc, {1e30F, -1e30F}},
          {disc, {50, 50}, -5}});
    CHECK(easel.drawn() == 0);
    draw({{disc, {55, 60}, 1e9F},
          {disc, {55, 60}, 100},
          {disc, {40, 33}, 9},
          {disc, {70, 90}, 9},
          {disc, {40.5F, 50}, 1}});
    CHECK(easel.drawn() == 29 * 57);
    CHECK_THROWS_AS(draw({{SpriteId{99}}}), Error);
}

TEST_CASE("A crowd's picture is the same on any number of threads, and at every vector width") {
    const auto picture = [](int threads) {
        Easel easel(threads);
        easel.picture = Bitmap(201, 400); // tall enough to be cut differently for more threads
        Random random(1);
        const std::array sprites{easel.sprites.load("grunt"), easel.sprites.load("arrow"), easel.sprites.load(halves)};
        std::vector<Figure> figures(6001);
        for (Figure& figure : figures) {
            figure = {.sprite = sprites.at(random.below(3)),
                      .at = {random.uniform({-20, 220}), random.uniform({-20, 420})},
                      .size = random.uniform({1, 9}),
                      .degrees = random.uniform({-400, 400}),
                      .tint = random.below(2) == 0 ? Colour{} : Colour{90, 200, 255, 150},
                      .height = random.below(20) == 0 ? 30.F : 0.F,
                      .additive = random.below(20) == 0,
                      .bleached = random.below(20) == 0};
        }
        figures[0].size = 250;
        figures[3000].size = 70;
        easel.draw(figures);
        return easel.pixels();
    };
    const std::vector<Pixel> first = picture(1);
    CHECK((picture(5) == first));
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        const std::vector<Pixel> other = picture(1);
        hwy::SetSupportedTargetsForTest(0);
        CAPTURE(hwy::TargetName(target));
        CHECK((other == first));
    }
}

TEST_CASE("Among hundreds of thousands of figures none is lost, later ones cover earlier ones, and flyers cover all") {
    Easel easel(3);
    const SpriteId disc = easel.sprites.load("disc");
    const auto place_of = [](int cell) { return Vec2(5 + cell % 20 * 10, 5 + cell / 20 * 10); };
    // Each cell is painted red, and far later blue. The rest are dots out of the way.
    constexpr int cells = 280;
    std::vector<Figure> figures(cells * 1500, {disc, {200, 149}, 1});
    for (int cell = 0; cell < cells; ++cell) {
        figures[cell * 1500] = {.sprite = disc, .at = place_of(cell), .size = 6, .tint = {255, 0, 0}};
        figures[std::min(cell + 90, cells - 1) * 1500 + 1 + cell] = {
            .sprite = disc, .at = place_of(cell), .size = 6, .tint = {0, 0, 255}};
    }
    figures.front().height = 0.1F;
    easel.draw(figures);
    int covered = 0;
    for (int cell = 0; cell < cells; ++cell) {
        covered += easel.at(static_cast<int>(place_of(cell).x), static_cast<int>(place_of(cell).y)) == blue ? 1 : 0;
    }
    CHECK(covered == cells - 1);
    CHECK(easel.at(5, 5) == red);
}

TEST_CASE("A stamp shows all of its sprite") {
    Easel easel;
    for (const char* name : {"grunt", "bird", "spark", "flame", "cactus", "tower_gun", "gate", "ring"}) {
        const Figure figure{.sprite = easel.sprites.load(name), .at = {100.5F, 75.5F}, .size = 96, .degrees = 45};
        easel.clear();
        easel.sprites.draw(easel.picture.canvas(), figure);
        const std::vector<Pixel> exact = easel.pixels();
        easel.clear();
        easel.draw({figure});
        INFO(name);
        CHECK(std::equal(exact.begin(), exact.end(), easel.picture.row(0),
                         [](Pixel a, Pixel b) { return difference(a, b) <= 4; }));
    }
}

TEST_CASE("Stamps that are no longer drawn are forgotten, and the others stay as they were") {
    Easel easel(2);
    const Figure lasting{.sprite = easel.sprites.load("grunt"), .at = {50, 50}, .size = 12, .degrees = 30};
    const Figure passing{.sprite = lasting.sprite, .at = {120, 70}, .size = 60};
    const auto picture_of = [&](const Figure& figure) {
        easel.clear();
        easel.draw({figure});
        return easel.pixels();
    };
    const std::vector<Pixel> lasting_picture = picture_of(lasting);
    const std::size_t needed = easel.sprites.stamp_bytes();
    const std::vector<Pixel> passing_picture = picture_of(passing);
    REQUIRE(easel.sprites.stamp_bytes() > needed);
    for (unsigned drawing = 0; drawing < 2 * detail::SpriteSheet::stamp_life; ++drawing) {
        easel.draw({lasting});
    }
    CHECK(easel.sprites.stamp_bytes() == needed);
    CHECK(picture_of(lasting) == lasting_picture);
    CHECK(picture_of(passing) == passing_picture);
}

TEST_CASE("Sprites count each picture once") {
    Sprites sprites("data/sprites");
    for (const char* name : {"disc", "grunt", "disc"}) {
        sprites.load(name);
    }
    CHECK(sprites.count() == 2);
}

TEST_CASE("Boxes of pixels are moved and joined, and an empty one adds nothing") {
    const PixelBox box = Bitmap(4, 3).box().moved(10, 20);
    CHECK(box == PixelBox{10, 20, 14, 23});
    CHECK(box.joined({30, 0, 31, 1}) == PixelBox{10, 0, 31, 23});
    CHECK(box.joined({}) == box);
    CHECK(PixelBox{}.joined(box) == box);
}

TEST_CASE("Triangles that share an edge cover each pixel once, and keep inside the clip") {
    Easel easel(GENERATE(1, 3));
    const std::array vertices = box_vertices({{10, 20}, {50, 60}}, {255, 0, 0, 128});
    const auto indices = GENERATE(true, false) ? box_indices : std::array<std::uint32_t, 6>{1, 3, 0, 3, 1, 2};
    draw_meshes(easel.picture.canvas().clipped({0, 0, 45, 150}), std::array{Mesh{vertices, indices}}, *easel.workers);
    const std::vector<Pixel> pixels = easel.pixels();
    CHECK(easel.drawn() == 35 * 40);
    CHECK(std::count(pixels.begin(), pixels.end(), 0xff800000) == 35 * 40);
}

TEST_CASE("A triangle mixes the colours of its three corners") {
    Easel easel;
    const std::array vertices{Vertex{.at = {0.5F, 0.5F}, .colour = {255, 0, 0}},
                              Vertex{.at = {100.5F, 0.5F}, .colour = {0, 255, 0}},
                              Vertex{.at = {0.5F, 100.5F}, .colour = {0, 0, 255}}};
    draw_meshes(easel.picture.canvas(), std::array{Mesh{vertices, std::span(box_indices).first(3)}}, *easel.workers);
    CHECK(easel.at(0, 0) == red);
    CHECK(difference(easel.at(20, 60), 0x333399) <= 2);
    CHECK(easel.at(60, 60) == black);
}

TEST_CASE("A mesh shows its picture at any size and either way round") {
    Bitmap picture(2, 1);
    std::ranges::copy(std::array{red, blue}, picture.canvas().origin);
    const int half = GENERATE(1, 30);
    const bool mirrored = GENERATE(false, true);
    Easel easel;
    const std::array vertices = box_vertices({{50 - half, 10}, {50 + half, 10 + half}}, {},
                                             mirrored ? Box{{1, 0}, {0, 1}} : Box{{0, 0}, {1, 1}});
    draw_meshes(easel.picture.canvas(), std::array{Mesh{vertices, box_indices, &picture}}, *easel.workers);
    CHECK(easel.at(49, 10) == (mirrored ? blue : red));
    CHECK(easel.at(50, 10) == (mirrored ? red : blue));
    CHECK(easel.drawn() == 2 * half * half);
}

TEST_CASE("A mesh with wrong indices is refused, and senseless corners are skipped") {
    Easel easel;
    std::array vertices = box_vertices({{0, 0}, {9, 9}});
    const auto draw = [&](const std::vector<std::uint32_t>& indices) {
        draw_meshes(easel.picture.canvas(), std::array{Mesh{vertices, indices}}, *easel.workers);
    };
    CHECK_THROWS_WITH(draw({0, 1, 2, 0, 2, 4}), ContainsSubstring("4 vertices has the index 4"));
    CHECK_THROWS_WITH(draw({0, 1, 2, 3}), ContainsSubstring("4 indices"));
    vertices[2].at.y = std::nanf("");
    draw({0, 1, 2, 0, 2, 3});
    CHECK(easel.drawn() == 0);
}

TEST_CASE("Every stock sprite shows something in each of its frames") {
    Easel easel;
    for (const auto& file : std::filesystem::directory_iterator("data/sprites")) {
        const SpriteId sprite = easel.sprites.load(file.path().stem().string());
        for (int frame = 0; frame < easel.sprites.traits(sprite).frames; ++frame) {
            INFO(file.path() << " frame " << frame);
            easel.clear();
            easel.draw({{.sprite = sprite, .at = {50, 50}, .size = 16, .frame = static_cast<std::uint8_t>(frame)}});
            CHECK(easel.drawn() > 20);
        }
    }
}

TEST_CASE("A PNG that was saved can be a sprite, and what is no picture is refused by name") {
    const std::string file = std::filesystem::temp_directory_path() / ("throng-" + std::to_string(getpid()) + ".png");
    Easel easel;
    easel.draw({{.sprite = easel.sprites.load(halves), .at = {100, 75}, .size = 300}});
    save_png(easel.picture, file);
    const SpriteId saved = easel.sprites.load(file);
    std::filesystem::remove(file);
    CHECK(easel.sprites.traits(saved).size == 201);
    easel.draw({{.sprite = saved, .at = {100, 75}, .size = 20, .degrees = 180}});
    CHECK(easel.at(95, 75) == blue);
    CHECK_THROWS_WITH(easel.sprites.load("no_such"), ContainsSubstring("no_such.svg"));
    CHECK_THROWS_WITH(easel.sprites.load("./CMakeLists.txt"), ContainsSubstring("not a PNG, a JPEG or an SVG"));
    CHECK_THROWS_WITH(save_png(easel.picture, file + "/below.png"), ContainsSubstring("below.png"));
}

TEST_CASE("A particle is as wide as its body, and glides between steps") {
    Simulation simulation({.hz = 10, .threads = 1, .interpolate = true});
    simulation
        .add_emitter(
            {.name = "one", .initializers = {SetBody{.radius = 5}, SetImage{.sprite = {"disc"}}}, .actions = {Move{}}})
        .spawn({.at = Vec2{20, 30}, .velocity = {100, 0}});
    simulation.step();
    Easel easel;
    ParticleFigures particles(easel.sprites);
    std::vector<Figure> room;
    const Figure figure = particles.of(simulation, 0.25F).batch(0, room).front();
    CHECK(figure.at.x == Approx(22.5));
    CHECK(figure.size == 10);
}

TEST_CASE("Each particle has its own sprite and frame, and only those that walk are animated") {
    Simulation simulation({.hz = 10, .threads = 1});
    Emitter& emitter = simulation.add_emitter({.name = "mixed", .initializers = {SetImage{.sprite = {"grunt"}}}});
    simulation.add_emitter({.name = "other", .initializers = {SetImage{.sprite = {"boulder"}}}});
    simulation.step();
    constexpr int count = 21; // no multiple of a vector's lanes
    for (int i = 0; i < count; ++i) {
        const Entity particle = emitter.spawn({.at = Vec2(i, 0), .velocity = {i % 2 * 50, 0}}).front();
        if (i % 3 == 0) {
            simulation.world().get<Image>(particle).sprite =
                static_cast<std::uint16_t>(simulation.sprites().size() - 1);
        }
    }
    Easel easel;
    ParticleFigures particles(easel.sprites);
    std::vector<Figure> room;
    std::vector<std::set<int>> frames(count);
    for (int step = 0; step < 40; ++step) {
        simulation.step();
        for (const Figure& figure : particles.of(simulation).batch(0, room)) {
            frames.at(static_cast<std::size_t>(figure.at.x)).insert(figure.frame);
        }
    }
    for (const Figure& figure : particles.batch(0, room)) {
        const auto i = static_cast<int>(figure.at.x);
        CAPTURE(i);
        CHECK(figure.sprite == easel.sprites.load(i % 3 == 0 ? "boulder" : "grunt"));
        CHECK(figure.size == (i % 3 == 0 ? 50 : 13));
        CHECK(figure.tint == Colour{});
        CHECK(frames[i] == (i % 3 != 0 && i % 2 == 1 ? std::set{0, 1, 2, 3} : std::set{0}));
    }
    CHECK(frames.back().size() == 1);
}

TEST_CASE("A road is as wide as its path, and scattered scenery keeps off it") {
    Easel easel;
    LandscapeDesign design = meadow();
    design.scenery.push_back(
        {.sprite = "disc", .zone = Disc{{100, 75}, 70}, .count = 300, .size = Range(6), .colour = Colour{255, 0, 0}});
    Landscape(design, easel.sprites, *easel.workers).draw_under(easel.picture.canvas(), {});
    const std::vector<Pixel> pixels = easel.pixels();
    CHECK(std::count(pixels.begin(), pixels.end(), red) > 1000);
    CHECK(std::none_of(easel.picture.row(56), easel.picture.row(94),
                       [](Pixel pixel) { return pixel == red || is_green(pixel); }));
    CHECK(is_green(easel.at(2, 46)));
    CHECK(is_green(easel.at(2, 104)));
}

TEST_CASE("A landscape that is given a new design looks like one that was made with it") {
    Easel easel;
    LandscapeDesign design = meadow();
    design.scenery.push_back({.sprite = "tree", .zone = Disc{{100, 75}, 70}, .count = 20, .size = Range(12)});
    design.scenery.push_back({.zone = Disc{{40, 20}, 10}, .ground = GroundKind::pit});
    Landscape landscape(design, easel.sprites, *easel.workers);
    landscape.draw_under(easel.picture.canvas(), {});
    const std::vector<Pixel> before = easel.pixels();
    const int change = GENERATE(0, 1, 2);
    if (change == 0) {
        design.paths = Paths({{.name = "road", .points = {{{20, 100}}, {{90, 120}}}, .width = 20}});
    } else if (change == 1) {
        design.scenery.back().zone = Disc{{60, 20}, 14};
    } else {
        design.background.ground = GroundKind::sand;
    }
    landscape.set_design(design);
    landscape.draw_under(easel.picture.canvas(), {});
    const std::vector<Pixel> changed = easel.pixels();
    Landscape(design, easel.sprites, *easel.workers).draw_under(easel.picture.canvas(), {});
    const std::vector<Pixel> fresh = easel.pixels();
    CHECK((changed != before));
    CHECK(std::equal(changed.begin(), changed.end(), fresh.begin(),
                     [](Pixel a, Pixel b) { return difference(a, b) <= 2; }));
}

TEST_CASE("Scenery lies under the roads, on them or over the particles, by its layer") {
    const int layer = GENERATE(-1, 0, 1);
    Easel easel;
    LandscapeDesign design = meadow();
    design.scenery.push_back({.zone = Disc{{100, 75}, 50}, .colour = Colour{255, 0, 0}, .layer = layer});
    Landscape landscape(design, easel.sprites, *easel.workers);
    landscape.draw_under(easel.picture.canvas(), {});
    easel.draw({{.sprite = easel.sprites.load("disc"), .at = {100, 75}, .tint = {0, 0, 255}}});
    landscape.draw_over(easel.picture.canvas());
    CHECK(easel.at(100, 30) == red);
    CHECK((easel.at(120, 75) == red) == (layer >= 0));
    CHECK(easel.at(100, 75) == (layer > 0 ? red : blue));
}

TEST_CASE("A stained landscape that was zoomed and panned looks like one painted afresh") {
    const auto picture = [](const std::vector<Camera>& cameras) {
        Easel easel(2);
        Landscape landscape(meadow(), easel.sprites, *easel.workers);
        landscape.set_gradual(cameras.size() > 2);
        landscape.draw_under(easel.picture.canvas(), cameras.front());
        const Pixel clean = easel.at(100, 75);
        landscape.stain({.sprite = easel.sprites.load("disc"),
                         .at = cameras.back().to_world(Vec2{100, 75}),
                         .size = 30,
                         .tint = {0, 0, 0}});
        for (const Camera& camera : std::span(cameras).subspan(1)) {
            landscape.draw_under(easel.picture.canvas(), camera);
        }
        CHECK(difference(easel.at(100, 75), clean) > 60);
        return easel.pixels();
    };
    const Camera last{1.25F, {-13, 9}};
    const std::vector<Pixel> panned = picture({{1}, {1.25F}, {1.25F, {40, -31}}, {1.25F, {-13, 30}}, last});
    const std::vector<Pixel> fresh = picture({{1}, last});
    CHECK(std::equal(panned.begin(), panned.end(), fresh.begin(),
                     [](Pixel a, Pixel b) { return difference(a, b) <= 2; }));
}

TEST_CASE("A landscape that is zoomed by many small steps is no rougher than after one large step") {
    const auto picture = [](int steps) {
        Easel easel;
        Landscape landscape(meadow(), easel.sprites, *easel.workers);
        landscape.set_gradual(true);
        for (int step = 0; step <= steps; ++step) {
            const float scale = 1 + static_cast<float>(step) / static_cast<float>(steps);
            landscape.draw_under(easel.picture.canvas(), Camera{}.zoomed(scale, {100, 75}));
        }
        return easel.pixels();
    };
    CHECK((picture(32) == picture(1)));
}

TEST_CASE("A bridge is painted over a road, and an unseen path not at all") {
    const auto painted = [](std::optional<PathLook> look) {
        Easel easel;
        LandscapeDesign design = meadow();
        if (look) {
            design.paths.add({.name = "other", .points = {{{100, 0}}, {{100, 150}}}, .width = 40, .look = *look});
        }
        Landscape(design, easel.sprites, *easel.workers).draw_under(easel.picture.canvas(), {});
        return easel.pixels();
    };
    const std::size_t rail = 75 * 201 + 122;
    CHECK(painted(PathLook::none) == painted(std::nullopt));
    CHECK(difference(painted(PathLook::bridge)[rail], painted(PathLook::road)[rail]) > 60);
}

TEST_CASE("Those under a bridge are hidden, and those on it or above it are not") {
    const float height = GENERATE(0.F, Height::of_deck, 30.F);
    Easel easel;
    Simulation simulation;
    simulation.add_path({.name = "bridge", .points = {{{0, 75}}, {{200, 75}}}, .look = PathLook::bridge});
    simulation.add_emitter({.name = "one", .initializers = {SetBody{}, SetHeight{height}}})
        .burst({.at = Vec2{100, 75}});
    simulation.step();
    easel.renderer.draw(easel.picture.canvas(), {}, ParticleFigures(easel.sprites).of(simulation));
    CHECK((easel.drawn() > 0) == (height > 0));
}
