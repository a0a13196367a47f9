// A scene's own sprites: how sheets are cut, and who plays their frames.
#include <support/catch.hpp>
#include <support/scratch.hpp>

#include <throng/behaviours/stock.hpp>
#include <throng/render/landscape.hpp>
#include <throng/render/particle_figures.hpp>
#include <throng/scene/scene.hpp>

#include <set>

namespace {

using namespace throng;

Pixel colour_of_cell(int cell) {
    return 0xff000000U | static_cast<Pixel>(40 * (cell + 1)) << 16U | static_cast<Pixel>(cell % 2 * 255);
}

/// Beside the scene lies sheet.png: three by two cells of 15 pixels, each of one colour.
struct Atelier : test::Scratch {
    Atelier() {
        Bitmap sheet(45, 30);
        for (int y = 0; y < 30; ++y) {
            for (int x = 0; x < 45; ++x) {
                sheet.canvas().row(y)[x] = colour_of_cell(y / 15 * 3 + x / 15);
            }
        }
        save_png(sheet, *this / "sheet.png");
    }

    Scene open(const std::string& own, const std::string& rest = "") {
        Scene scene = parse_scene("{\"sprites\": {\n\"own\": {\"file\": \"sheet.png\", " + own + "}}" + rest + "}",
                                  stock_registry(), *this / "s.json");
        sprites.define(scene.sprites);
        sprites.load_defined();
        return scene;
    }

    Bitmap drawn(int frame, float size) {
        Bitmap picture(100, 100);
        sprites.draw(picture.canvas(),
                     {.sprite = sprites.load("own"), .at = {50, 50}, .size = size, .frame = static_cast<std::uint8_t>(frame)});
        return picture;
    }

    Sprites sprites{"data/sprites"};
};

} // namespace

TEST_CASE("A sprite's frames are a run of a grid's cells, and none bleeds into the next at any size") {
    const auto [keys, first, frames] = GENERATE(table<std::string, int, int>({{R"("columns": 3, "rows": 2)", 0, 6},
                                                    {R"("frames": 5, "columns": 3)", 0, 5},
                                                    {R"("frames": 6, "rows": 2, "pixelated": true)", 0, 6},
                                                    {R"("columns": 3, "rows": 2, "first": 2, "frames": 3)", 2, 3}}));
    Atelier atelier;
    atelier.open(keys);
    const SpriteTraits& traits = atelier.sprites.traits(atelier.sprites.load("own"));
    REQUIRE(traits.frames == frames);
    CHECK(traits.size == 15);
    for (const float size : {2.F, 10.F, 80.F}) {
        for (int frame = 0; frame <= frames; ++frame) {
            const Bitmap picture = atelier.drawn(frame, size);
            for (const int x : {50 - static_cast<int>(0.4F * size), 50}) {
                const Pixel wanted = colour_of_cell(first + frame % frames);
                CHECK(((picture.row(50)[x] >> 16U) & 0xffU) == Approx((wanted >> 16U) & 0xffU).margin(6));
                CHECK((picture.row(50)[x] & 0xffU) == Approx(wanted & 0xffU).margin(6));
            }
        }
    }
}

TEST_CASE("A pixelated sprite keeps its edges when it is enlarged") {
    Atelier atelier;
    atelier.open(R"("pixelated": true)");
    CHECK(atelier.drawn(0, 90).row(35)[34] == colour_of_cell(0)); // the last pixel of that cell
    atelier.open(R"("pixelated": false)");
    CHECK(atelier.drawn(0, 90).row(35)[34] != colour_of_cell(0));
}

TEST_CASE("A sheet that does not fit its description is refused where that was written") {
    const auto [keys, message] = GENERATE(table<std::string, std::string>(
        {{R"("frames": 4)", "45 pixels wide, which does not divide into 4 columns, as it would into 3 or 5"},
         {R"("columns": 3, "rows": 4)", "30 pixels high"},
         {R"("columns": 3, "rows": 2, "first": 4, "frames": 3)", "needs 7 cells"},
         {R"("first": 1, "frames": 2)", R"(needs the "columns" and the "rows")"},
         {R"("columns": 45, "rows": 30)", "at most 256 frames"}}));
    Atelier atelier;
    CHECK_THROWS_WITH(atelier.open(keys), ContainsSubstring("s.json:2:") && ContainsSubstring(message));
}

TEST_CASE("A defined name hides the stock sprite until others are defined") {
    Sprites sprites("data/sprites");
    const SpriteId stock = sprites.load("grunt");
    sprites.define(std::array{SpriteDesign{.name = "grunt", .file = "disc"}});
    CHECK(sprites.traits(sprites.load("grunt")).frames == 1);
    CHECK(sprites.traits(stock).frames == 4);
    sprites.define({});
    CHECK(sprites.load("grunt") == stock);
}

TEST_CASE("Scenery plays its frames at their rate, under the particles or over them") {
    const int layer = GENERATE(0, 1);
    Atelier atelier;
    const Scene scene = atelier.open(R"("columns": 3, "rows": 2, "frame_rate": 2)");
    const auto workers = make_thread_pool(1);
    Landscape landscape({.scenery = {{.sprite = "own", .at = {20, 20}, .layer = layer}}}, atelier.sprites, *workers);
    Bitmap picture(40, 40);
    for (const auto& [seconds, cell] : {std::pair{0., 0}, {0.6, 1}, {2.9, 5}, {3.1, 0}}) {
        landscape.set_time(seconds);
        landscape.draw_under(picture.canvas(), {});
        CHECK((picture.row(20)[20] == colour_of_cell(cell)) == (layer == 0));
        landscape.draw_over(picture.canvas());
        CHECK(picture.row(20)[20] == colour_of_cell(cell));
    }
}

TEST_CASE("Walkers play a sheet out of step, may stay upright, and run the same however it is cut") {
    const std::string crowd = R"(, "paths": {"p": {"points": [[0, 0], [0, 400]]}},
        "emitters": [{"walkers": {"path": "p", "rate": 60, "sprite": "own"}}])";
    Atelier atelier;
    std::set<std::uint64_t> hashes;
    for (const bool animated : {false, true}) {
        Simulation simulation = make_simulation(
            atelier.open(animated ? R"("columns": 3, "rows": 2, "upright": true)" : R"("frames": 3, "frame_rate": 0)", crowd),
            {.threads = 1});
        for (int step = 0; step < 60; ++step) {
            simulation.step();
        }
        hashes.insert(simulation.hash());
        ParticleFigures figures(atelier.sprites);
        std::vector<Figure> room;
        std::set<int> frames;
        for (const Figure& figure : figures.of(simulation).batch(0, room)) {
            frames.insert(figure.frame);
            CHECK((figure.degrees == 0 || !animated));
        }
        CHECK(frames.size() == (animated ? 6U : 1U));
    }
    CHECK(hashes.size() == 1);
}
