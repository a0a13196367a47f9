// The two renderers side by side. OpenGL is Mesa's, on an X server of the test's own. To look at the pictures, name
// a folder for them in THRONG_KEEP_PICTURES.
#include <support/display.hpp>
#include <support/player.hpp>

#include <game/view/window.hpp>

#include <throng/geometry/zones/disc.hpp>
#include <throng/render/crowd_renderer.hpp>
#include <throng/render/gl_renderer.hpp>
#include <throng/render/landscape.hpp>
#include <throng/render/mesh.hpp>

#define GL_GLEXT_PROTOTYPES 1
#include <SDL.h>
#include <SDL_opengl.h>

using namespace throng;
using namespace throng::testing;
using view::Renderer;

namespace {

constexpr Pixel grey = 0xff808080;

/// How far apart two pictures are, by each pixel's worst channel.
struct Gap {
    Gap(const Bitmap& a, const Bitmap& b) {
        REQUIRE(a.width() == b.width());
        REQUIRE(a.height() == b.height());
        const double each = 1. / (a.width() * a.height());
        for (const Pixel *p = a.row(0), *q = b.row(0); p != a.row(a.height()); ++p, ++q) {
            int apart = 0;
            for (const unsigned shift : {0U, 8U, 16U}) {
                apart = std::max(
                    apart, std::abs(static_cast<int>((*p >> shift) & 0xffU) - static_cast<int>((*q >> shift) & 0xffU)));
            }
            most = std::max(most, apart);
            mean += apart * each;
            striking += apart > 64 ? each : 0;
        }
        if (const char* folder = std::getenv("THRONG_KEEP_PICTURES")) {
            static int number = 0;
            const std::string name = std::string(folder) + "/" + std::to_string(number++);
            save_png(a, name + "a.png");
            save_png(b, name + "b.png");
            std::printf("%s most %d mean %.3f striking %.5f\n", name.c_str(), most, mean, striking);
        }
    }

    int most = 0;
    double mean = 0;
    double striking = 0; ///< The share of the pixels that are more than a quarter of the range apart.
};

/// Sets a variable of the environment for as long as it lives.
class Variable {
public:
    Variable(const char* name, const char* value) : name_(name) { setenv(name, value, 1); }
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;
    ~Variable() { unsetenv(name_); }

private:
    const char* name_;
};

/// What the renderer asked of the driver.
struct Traffic {
    int instanced_calls = 0;
    std::int64_t buffer_bytes = 0;
    std::int64_t texels = 0;
};
Traffic traffic;
const char* pretended_card = nullptr;

#define DRIVER(name) reinterpret_cast<decltype(&(name))>(SDL_GL_GetProcAddress(#name))

void* watched(const char* function) {
    const auto stand_in = [](auto lambda) { return reinterpret_cast<void*>(+lambda); };
    const std::string_view name = function;
    if (name == "glDrawArraysInstanced") {
        return stand_in([](GLenum mode, GLint first, GLsizei count, GLsizei instances) {
            ++traffic.instanced_calls;
            DRIVER(glDrawArraysInstanced)(mode, first, count, instances);
        });
    }
    if (name == "glBufferData") {
        return stand_in([](GLenum target, GLsizeiptr bytes, const void* data, GLenum use) {
            traffic.buffer_bytes += bytes;
            DRIVER(glBufferData)(target, bytes, data, use);
        });
    }
    if (name == "glTexSubImage2D") {
        return stand_in([](GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                           GLenum type, const void* pixels) {
            traffic.texels += std::int64_t{width} * height;
            DRIVER(glTexSubImage2D)(target, level, x, y, width, height, format, type, pixels);
        });
    }
    return SDL_GL_GetProcAddress(function);
}

void* pretending(const char* /*function*/) {
    return reinterpret_cast<void*>(+[](GLenum /*which*/) { return pretended_card; });
}

/// A canvas of each kind, both grey.
struct Studio {
    static constexpr int width = 640;
    static constexpr int height = 360;

    Studio() { clear(); }

    void clear() {
        std::fill_n(bitmap.canvas().origin, width * height, grey);
        canvases = {bitmap.canvas(), gl.canvas(width, height)};
        DRIVER(glDisable)(GL_SCISSOR_TEST);
        DRIVER(glClearColor)(128.F / 255, 128.F / 255, 128.F / 255, 1);
        DRIVER(glClear)(GL_COLOR_BUFFER_BIT);
        traffic = {};
    }
    Gap gap() const {
        CHECK(DRIVER(glGetError)() == GL_NO_ERROR);
        return {bitmap, gl.picture()};
    }
    Gap draw(const std::vector<Figure>& figures, const PixelBox& clip = {0, 0, width, height}) {
        clear();
        for (const Canvas& canvas : canvases) {
            renderer.draw(canvas.clipped(clip), {}, figures);
        }
        CHECK(std::count(bitmap.row(0), bitmap.row(height), grey) < width * height);
        return gap();
    }
    /// They reach beyond the edges, and take the sprites in turn.
    std::vector<Figure> crowd(std::size_t count, const std::vector<std::string>& names, Range size) {
        std::vector<Figure> figures;
        figures.reserve(count);
        for (std::size_t i = 0; i < count; ++i) {
            figures.push_back({.sprite = sprites.load(names[i % names.size()]),
                               .at = {random.uniform({-20, width + 20}), random.uniform({-20, height + 20})},
                               .size = std::round(random.uniform(size)),
                               .degrees = 22.5F * static_cast<float>(random.below(16)),
                               .frame = static_cast<std::uint8_t>(random.below(9))});
        }
        return figures;
    }

    Display display{Display::with_gl};
    view::Window window{width, height, Renderer::gl};
    GlRenderer gl{watched};
    Bitmap bitmap{width, height};
    std::array<Canvas, 2> canvases;
    Sprites sprites{"data/sprites"};
    std::shared_ptr<Workers> workers = make_thread_pool(2);
    CrowdRenderer renderer{sprites, *workers};
    Random random{1};
};

/// The same sitting at the game, on each canvas of a studio.
struct Twins {
    Twins(Studio& studio, const Playground& ground, const view::Session::Opener& opener) : studio(studio) {
        for (auto& session : sessions) {
            session = std::make_unique<view::Session>(ground.registry, Settings{.threads = 1}, ground.home());
            session->open(opener);
        }
    }

    void play(int frames, double seconds) {
        for (int frame = 0; frame < frames; ++frame) {
            studio.clear();
            for (std::size_t i = 0; i < 2; ++i) {
                sessions.at(i)->frame(studio.canvases.at(i), input, seconds);
            }
            input.wheel = 0;
        }
    }

    Studio& studio;
    view::Input input;
    std::array<std::unique_ptr<view::Session>, 2> sessions;
};

} // namespace

TEST_CASE("Both renderers draw the same figures") {
    Studio studio;
    const std::vector<std::string> creeps{"grunt", "runner", "brute", "arrow", "tests/render/halves.svg"};
    {
        INFO("a mixed crowd: tinted, faint, glowing, bleached and flying");
        std::vector<Figure> figures = studio.crowd(2500, creeps, {3, 16});
        for (std::size_t i = 0; i + 7 <= figures.size(); i += 7) {
            figures[i].tint = {40, 255, 120};
            figures[i + 1].tint = {255, 255, 255, 100};
            figures[i + 2].additive = true;
            figures[i + 3].bleached = true;
            figures[i + 4].height = 160;
        }
        const Gap gap = studio.draw(figures);
        CHECK(gap.mean < 4);
        CHECK(gap.striking < 0.001);
    }
    {
        INFO("dots, in a clip");
        CHECK(studio.draw(studio.crowd(30'000, creeps, 1), {33, 20, 500, 301}).most <= 3);
    }
    {
        INFO("figures too large for stamps");
        const Gap gap = studio.draw(studio.crowd(5, {"boss", "ring", "tree"}, {200, 700}));
        CHECK(gap.mean < 1);
        CHECK(gap.striking < 0.001);
    }
    {
        INFO("every stock sprite, which is more than one call takes");
        std::vector<Figure> figures;
        for (const auto& file : std::filesystem::directory_iterator("data/sprites")) {
            const auto place = static_cast<int>(figures.size());
            figures.push_back(
                {studio.sprites.load(file.path().stem().string()), Vec2(place % 16, place / 16) * 40.F + 20.F, 28});
        }
        const Gap gap = studio.draw(figures);
        CHECK(gap.mean < 1);
        CHECK(gap.striking < 0.001);
        CHECK(traffic.instanced_calls == static_cast<int>(figures.size() + 15) / 16);

        INFO("the first sheet flies over them all");
        for (Figure& figure : figures) {
            figure.at = {320, 180};
            figure.size = 100;
        }
        figures.push_back({.sprite = studio.sprites.load("grunt"), .at = {320, 180}, .size = 150, .height = 1});
        CHECK(studio.draw(figures).striking < 0.001);
    }
    CHECK_THROWS_WITH(studio.sprites.draw(studio.canvases[1], {}), ContainsSubstring("CrowdRenderer"));
}

TEST_CASE("A crowd is one draw call and at most 20 bytes a creep, and its sprites are sent once") {
    Studio studio;
    std::vector<Figure> figures = studio.crowd(5000, {"grunt", "runner", "swarmling"}, {1, 6});
    for (std::size_t i = 0; i < figures.size(); i += 10) {
        figures[i].height = 10;
    }
    studio.draw(figures);
    CHECK(traffic.texels > 0);
    studio.draw(figures);
    CHECK(traffic.texels == 0);
    CHECK(traffic.instanced_calls == 1);
    CHECK(traffic.buffer_bytes > 5000);
    CHECK(traffic.buffer_bytes <= 20 * 5000);
}

TEST_CASE("Both renderers draw the same landscape as it is stained, shaken, panned and zoomed, and little is sent") {
    Studio studio;
    LandscapeDesign design{.size = {640, 360}, .background = {.ground = GroundKind::grass}};
    design.paths.add({.name = "road", .points = {{{-50, 75}}, {{700, 275}}}, .width = 60});
    design.scenery.push_back({.sprite = "tree", .zone = Disc{{300, 180}, 170}, .count = 12, .layer = 1});
    std::array landscapes{Landscape(design, studio.sprites, *studio.workers),
                          Landscape(design, studio.sprites, *studio.workers)};
    const auto show = [&](const Camera& camera, bool stains = false) {
        studio.clear();
        const Figure stain{studio.sprites.load("splat"), {studio.random.uniform({100, 500}), 150}, 30, 0, {90, 0, 0}};
        for (std::size_t i = 0; i < 2; ++i) {
            landscapes.at(i).set_gradual(true);
            if (stains) {
                landscapes.at(i).stain(stain);
            }
            landscapes.at(i).draw_under(studio.canvases.at(i), camera);
            landscapes.at(i).draw_over(studio.canvases.at(i));
        }
        return studio.gap();
    };
    constexpr int a_tenth = Studio::width * Studio::height / 10;
    CHECK(show({}, true).most <= 4);
    CHECK(show({1, {5, -7}}).most <= 4);
    CHECK(traffic.texels == 0);
    CHECK(show({}, true).most <= 4);
    CHECK(traffic.texels < a_tenth);
    CHECK(show({1, {-20, 0}}, true).most <= 4);
    CHECK(traffic.texels < 2 * a_tenth);
    CHECK(show({1, {31, 45}}).most <= 4);
    const Camera close{1.7F, {-200, -90}};
    CHECK(show(close).mean < 1); // only stretched so far
    for (int frame = 0; frame < 3; ++frame) {
        show(close);
    }
    CHECK(show(close, true).most <= 4);
    design.scenery.push_back({.zone = Disc{{200, 100}, 40}, .ground = GroundKind::water});
    for (Landscape& landscape : landscapes) {
        landscape.set_design(design);
    }
    CHECK(show(close).most <= 4);
}

TEST_CASE("Both renderers paint the interface's lines, discs and boxes alike") {
    Studio studio;
    view::Ui ui(studio.sprites, *studio.workers);
    for (const Canvas& canvas : studio.canvases) {
        Random random(2);
        ui.begin(canvas, {}, 1, 0.01);
        for (int i = 0; i < 300; ++i) {
            const Vec2 at = Vec2{random.uniform(), random.uniform()} * ui.size();
            const Vec2 way = random.direction() * random.uniform({5, 90});
            const Colour colour{255, static_cast<std::uint8_t>(i), 0, static_cast<std::uint8_t>(255 - i / 2)};
            const float thickness = random.uniform({1, 7});
            if (i % 6 == 0) {
                ui.circle(at, length(way) / 2, {0, 0, 255, 80}, colour, thickness);
            } else if (i % 6 == 1) {
                ui.fill(view::box_around(at, {40, 25}), colour, 6);
            } else {
                ui.line(std::array{at, at + way, at + way + rotated(way, direction_of(random.uniform({-110, 110})))},
                        colour, thickness);
            }
        }
        ui.paint(canvas);
    }
    const Gap gap = studio.gap();
    CHECK(gap.mean < 1);
    CHECK(gap.striking < 0.0005); // a pixel's centre may lie on the square end of a line
}

TEST_CASE("Both renderers draw any triangles alike, with a picture and without") {
    Studio studio;
    Bitmap picture(8, 8);
    std::generate_n(picture.canvas().origin, 64, [&] { return 0xff000000 | studio.random.below(1U << 24U); });
    std::vector<Vertex> vertices(30);
    std::vector<std::uint32_t> indices;
    for (Vertex& vertex : vertices) {
        const auto level = [&] { return static_cast<std::uint8_t>(studio.random.below(256)); };
        vertex = {{studio.random.uniform({-50, 700}), studio.random.uniform({-50, 400})},
                  {studio.random.uniform({-0.2F, 1.2F}), studio.random.uniform({-0.2F, 1.2F})},
                  {level(), level(), level(), level()}};
        indices.push_back(static_cast<std::uint32_t>(indices.size()));
    }
    const std::array meshes{Mesh{vertices, std::span(indices).first(15)},
                            Mesh{vertices, std::span(indices).last(15), &picture}};
    for (const Canvas& canvas : studio.canvases) {
        draw_meshes(canvas.clipped({20, 10, 600, 340}), meshes, *studio.workers);
    }
    const Gap gap = studio.gap();
    CHECK(gap.mean < 2);
    CHECK(gap.striking < 0.0005);
}

TEST_CASE("A bitmap that changes is sent again, and one that does not is not") {
    Studio studio;
    view::Ui ui(studio.sprites, *studio.workers);
    Bitmap card(20, 10);
    const auto show = [&] {
        studio.clear();
        ui.begin(studio.canvases[1], {}, 1, 0.01);
        ui.picture({0, 0}, card);
        ui.paint(studio.canvases[1]);
        return studio.gl.picture().row(5)[5] & 0xffffffU;
    };
    for (const Pixel colour : {0xff0000U, 0x0000ffU}) {
        std::fill_n(card.canvas().origin, 200, 0xff000000 | colour);
        CHECK(show() == colour);
        CHECK(show() == colour);
        CHECK(traffic.texels == 0);
    }
}

TEST_CASE("The menu and a battle look the same on both renderers") {
    const Playground ground;
    Studio studio;
    {
        Twins twins(studio, ground,
                    [](view::Session& session) { return view::menu_screen(session, view::MenuPage::levels); });
        twins.play(5, 0);
        const Gap gap = studio.gap();
        CHECK(gap.mean < 2);
        CHECK(gap.striking < 0.001);
    }
    ground.write_level("first",
                       R"({"groups": [{"count": 600, "over": 4}, {"creep": "brute", "count": 8, "over": 3}]})");
    const std::string orders = ground.level("orders");
    std::ofstream(orders) << R"({"orders": [{"wave": 1, "build": "mortar", "at": [150, 120]},
                                            {"wave": 1, "build": "flame", "at": [100, 260]}]})";
    Twins twins(studio, ground, [&](view::Session& session) {
        const auto fight = [](game::Battle& battle, game::Playback& playback) {
            while (battle.statistics().killed < 20) {
                playback.give_due(battle);
                battle.step();
            }
        };
        return view::battle_screen(session,
                                   {"", ground.level("first"), {session.settings()}, game::load_orders(orders), fight});
    });
    twins.input.pointer = {100, 170};
    twins.input.wheel = 3;
    twins.play(40, 1. / 60); // one step a frame, which the pace always allows
    REQUIRE(twins.sessions[0]->screen().battle()->hash() == twins.sessions[1]->screen().battle()->hash());
    CHECK(traffic.texels < Studio::width * Studio::height / 10);
    const Gap gap = studio.gap();
    CHECK(gap.mean < 2);
    CHECK(gap.striking < 0.005); // the outlines of what a stamp turns by up to 3 degrees less
}

TEST_CASE("OpenGL that the processor imitates is told from a graphics card") {
    const auto is_software = [](const char* name) {
        pretended_card = name;
        return GlRenderer::is_software(pretending);
    };
    for (const char* name :
         {"llvmpipe (LLVM 15.0.6, 256 bits)", "softpipe", "Software Rasterizer", "SWR (LLVM 9.0, 256 bits)",
          "zink (llvmpipe (LLVM 15.0.6, 256 bits))", "Google SwiftShader", "Apple Software Renderer", "GDI Generic",
          "D3D12 (Microsoft Basic Render Driver)"}) {
        CHECK(is_software(name));
    }
    CHECK(is_software(nullptr));
    for (const char* name : {"NVIDIA GeForce RTX 3060/PCIe/SSE2", "AMD Radeon RX 6600 (navi23, LLVM 15.0.6, DRM 3.49)",
                             "Mesa Intel(R) UHD Graphics 620 (KBL GT2)", "Apple M1"}) {
        CHECK_FALSE(is_software(name));
    }
    pretended_card = "2.1 Mesa 22.3.6";
    CHECK_THROWS_WITH(GlRenderer(pretending), ContainsSubstring("3.3 is needed") && ContainsSubstring("2.1 Mesa"));
}

TEST_CASE("With no graphics card a window takes the bitmap, unless it is told to use OpenGL") {
    const Display display(Display::with_gl);
    CHECK(view::Window(640, 360).renderer() == Renderer::bitmap);
    CHECK(view::Window(640, 360, Renderer::bitmap).renderer() == Renderer::bitmap);
    CHECK(view::Window(640, 360, Renderer::gl).renderer() == Renderer::gl);
}

TEST_CASE("On a graphics card a window takes OpenGL, unless that is too old or it is told otherwise") {
    const Variable name("force_gl_renderer", "Pretended Card"); // Mesa then answers to that
    const Display display(Display::with_gl);
    for (const Renderer asked : {Renderer::automatic, Renderer::bitmap}) {
        view::Window window(640, 360, asked);
        CHECK(window.renderer() == (asked == Renderer::bitmap ? Renderer::bitmap : Renderer::gl));
        Sprites sprites("data/sprites");
        const std::array figures{Figure{sprites.load("disc"), {50, 40}, 20}};
        CrowdRenderer(sprites, *make_thread_pool(1)).draw(window.canvas(), {}, figures);
        CHECK((window.picture().row(40)[50] & 0xffffffU) == 0xffffff);
        window.present();
    }
    const Variable version("MESA_GL_VERSION_OVERRIDE", "2.1");
    CHECK(view::Window(640, 360).renderer() == Renderer::bitmap);
}

TEST_CASE("Where there is no OpenGL, asking for it is an error that names the way out") {
    const Display display;
    CHECK(view::Window(640, 360).renderer() == Renderer::bitmap);
    CHECK_THROWS_WITH(view::Window(640, 360, Renderer::gl),
                      ContainsSubstring("no OpenGL") && ContainsSubstring("--renderer bitmap"));
}
