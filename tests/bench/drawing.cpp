// What drawing a crowd costs with no graphics card, at 1280x720, against what it has to keep up with. Run it from the
// project's root:
//
//     build/tests/bench_drawing [sprites|ring|shapes]
#include <support/crowds.hpp>

#include <game/view/ui/ui.hpp>

#include <throng/core/error.hpp>
#include <throng/render/crowd_renderer.hpp>
#include <throng/render/particle_figures.hpp>

#include <SDL.h>

#include <chrono>
#include <cstdio>

using namespace throng;

namespace {

constexpr int width = 1280;
constexpr int height = 720;
constexpr Pixel sand = 0xffe0c898;

template <class Work>
double milliseconds(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> times) {
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

struct Easel {
    explicit Easel(int threads = 0) : workers(make_thread_pool(threads)) {}

    /// Clears the picture, which is not timed, and draws on it.
    template <class Draw>
    double time(const Draw& draw) {
        std::fill_n(picture.canvas().origin, width * height, sand);
        const double taken = milliseconds(draw);
        if (std::count(picture.row(0), picture.row(height), sand) == std::ptrdiff_t{width} * height) {
            throw Error("nothing was drawn");
        }
        return taken;
    }

    Sprites sprites{"data/sprites"};
    std::shared_ptr<Workers> workers;
    CrowdRenderer renderer{sprites, *workers};
    Bitmap picture{width, height};
};

/// The same sprites as two triangles each, through SDL's software renderer, which is its fastest with no graphics card.
class SdlCrowd {
public:
    SdlCrowd(Easel& easel, std::span<const Figure> figures)
        : surface_(SDL_CreateRGBSurfaceWithFormatFrom(easel.picture.canvas().origin, width, height, 32, width * 4,
                                                      SDL_PIXELFORMAT_RGB888),
                   SDL_FreeSurface),
          renderer_(SDL_CreateSoftwareRenderer(surface_.get()), SDL_DestroyRenderer) {
        const float size = figures.front().size;
        const auto side = static_cast<int>(size);
        Bitmap sprite(side, side);
        easel.sprites.draw(sprite.canvas(), {figures.front().sprite, Vec2(size / 2), size});
        texture_ = SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, side, side);
        SDL_UpdateTexture(texture_, nullptr, sprite.row(0), side * 4);
        SDL_SetTextureBlendMode(texture_, SDL_BLENDMODE_BLEND);
        for (const Figure& figure : figures) {
            for (const int corner : {0, 1, 2, 0, 2, 3}) {
                indices_.push_back(static_cast<int>(places_.size()) + corner);
            }
            for (const Vec2 uv : {Vec2{0, 0}, Vec2{1, 0}, Vec2{1, 1}, Vec2{0, 1}}) {
                places_.push_back(figure.at + rotated((uv - 0.5F) * size, direction_of(figure.degrees)));
                uvs_.push_back(uv);
            }
        }
    }

    void draw() const {
        constexpr SDL_Color white{255, 255, 255, 255};
        if (SDL_RenderGeometryRaw(renderer_.get(), texture_, &places_[0].x, sizeof(Vec2), &white, 0, &uvs_[0].x,
                                  sizeof(Vec2), static_cast<int>(places_.size()), indices_.data(),
                                  static_cast<int>(indices_.size()), sizeof(int)) != 0 ||
            SDL_RenderFlush(renderer_.get()) != 0) {
            throw Error(SDL_GetError());
        }
    }

private:
    std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface_;
    std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer_;
    SDL_Texture* texture_ = nullptr; ///< The renderer owns it.
    std::vector<Vec2> places_;
    std::vector<Vec2> uvs_;
    std::vector<int> indices_;
};

void compare_sprites() {
    constexpr int turns = 3;
    constexpr int frames_a_turn = 15;
    Easel all;
    Easel one(1);
    one.sprites.load("grunt");
    std::vector<Figure> figures(100'000, {.sprite = all.sprites.load("grunt"), .size = 8});
    Random random(1);
    for (Figure& figure : figures) {
        figure.at = {random.uniform({0, width}), random.uniform({0, height})};
        figure.degrees = random.uniform({0, 360});
    }
    const SdlCrowd sdl(all, figures);
    std::array<std::vector<double>, 3> times;
    for (int turn = 0; turn < turns; ++turn) {
        times[0].push_back(all.time([&] { sdl.draw(); }));
        for (Easel* easel : {&one, &all}) {
            for (int frame = 0; frame < frames_a_turn; ++frame) {
                times[easel == &one ? 1 : 2].push_back(
                    easel->time([&] { easel->renderer.draw(easel->picture.canvas(), {}, figures); }));
            }
        }
    }
    const double theirs = median(times[0]);
    std::printf("100,000 turned sprites of 8 pixels\n  SDL_RenderGeometryRaw  %7.2f ms\n", theirs);
    for (const auto& [threads, ours] :
         {std::pair{std::size_t{1}, median(times[1])}, std::pair{all.workers->count(), median(times[2])}}) {
        std::printf("  Throng, %2zu thread%s     %7.2f ms  %5.1f times as fast\n", threads, threads == 1 ? " " : "s",
                    ours, theirs / ours);
    }
}

void compare_ring(std::int64_t creeps) {
    constexpr int warm_up_steps = 180;
    constexpr int timed_steps = 64;
    Easel easel;
    Simulation simulation = test::ring_of(creeps, {.workers = easel.workers, .interpolate = true});
    ParticleFigures figures(easel.sprites);
    const Vec2 centre = test::ring_centre(creeps);
    const Camera far = Camera::fitting({{0, 0}, 2.F * centre}, {{0, 0}, {width, height}});
    const Camera near{1, Vec2(width, height) / 2.F - centre * Vec2(1, 0.13F)};
    const auto time_from = [&](const Camera& camera) {
        return easel.time([&] { easel.renderer.draw(easel.picture.canvas(), camera, figures.of(simulation, 0.5F)); });
    };
    std::array<std::vector<double>, 3> times;
    for (int step = -warm_up_steps; step < timed_steps; ++step) {
        const double taken = milliseconds([&] { simulation.step(); });
        if (step >= 0) {
            times[0].push_back(taken);
            times[1].push_back(time_from(far));
            times[2].push_back(time_from(near));
        }
    }
    const double step = median(times[0]);
    std::printf("%lld creeps on the ring, %zu threads\n  one step               %7.2f ms\n",
                static_cast<long long>(creeps), easel.workers->count(), step);
    std::printf("  all in view            %7.2f ms  %5.2f of a step\n", median(times[1]), median(times[1]) / step);
    std::printf("  close up               %7.2f ms  %5.2f of a step\n", median(times[2]), median(times[2]) / step);
}

void compare_rings() {
    compare_ring(100'000);
    compare_ring(1'000'000);
}

/// What an overlay asks of the interface's painter.
void time_shapes() {
    constexpr int count = 5000;
    constexpr int frames = 21;
    Easel easel;
    view::Ui ui(easel.sprites, *easel.workers);
    const auto time_of = [&](const auto& shape) {
        std::vector<double> times;
        times.reserve(frames);
        for (int frame = 0; frame < frames; ++frame) {
            times.push_back(easel.time([&] {
                Random random(1);
                ui.begin(easel.picture.canvas(), {}, 1, 0.01);
                for (int i = 0; i < count; ++i) {
                    shape(Vec2{random.uniform({0, width}), random.uniform({0, height})}, random.direction());
                }
                ui.paint(easel.picture.canvas());
            }));
        }
        return median(times);
    };
    std::printf("5,000 shapes of the interface\n  lines of 12 pixels     %7.2f ms\n", time_of([&](Vec2 at, Vec2 way) {
                    ui.line(std::array{at, at + way * 12.F}, {255, 0, 0}, 1.5F);
                }));
    std::printf("  rimmed discs, radius 4 %7.2f ms\n", time_of([&](Vec2 at, Vec2 /*way*/) {
                    ui.circle(at, 4, {255, 0, 0, 100}, {255, 0, 0});
                }));
}

} // namespace

int main(int argc, char** argv) {
    const std::string_view only = argc > 1 ? argv[1] : "";
    try {
        bool known = false;
        for (const auto& [name, measure] :
             {std::pair{"sprites", &compare_sprites}, {"ring", &compare_rings}, {"shapes", &time_shapes}}) {
            if (only.empty() || only == name) {
                measure();
                known = true;
            }
        }
        if (!known) {
            throw Error("usage: bench_drawing [sprites|ring|shapes]");
        }
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
