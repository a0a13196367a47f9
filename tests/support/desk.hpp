#pragma once

#include <support/player.hpp>

namespace throng::testing {

/// Its size is in CSS pixels.
struct Device {
    const char* name;
    int width;
    int height;
    bool touch = true;
    float density = 1;
};

/// A player with a bitmap for a window.
class Desk final : public Player {
public:
    Desk(const Playground& ground, const Device& device)
        : Player(ground), ground_(ground),
          picture_(static_cast<int>(static_cast<float>(device.width) * device.density),
                   static_cast<int>(static_cast<float>(device.height) * device.density)) {
        input.touch = device.touch;
        input.density = device.density;
    }
    Desk(const Playground& ground, int width, int height) : Desk(ground, {"window", width, height, false}) {}
    /// A desktop's layout in 640 by 360 pixels, which are quick to paint.
    explicit Desk(const Playground& ground) : Desk(ground, {"window", 1024, 576, false, 0.625F}) {}

    void open_level(const std::string& name, std::optional<game::Orders> replay = std::nullopt) {
        session.open([&](view::Session& opened) {
            return view::battle_screen(opened, {name, ground_.level(name), {opened.settings()}, replay});
        });
        frame();
    }
    /// Continues the battle that was saved last.
    void resume() {
        session.open(
            [](view::Session& opened) { return view::resumed_screen(opened, opened.profile().saved_battles().at(0)); });
    }
    void frame() override {
        session.frame(picture_.canvas(), input, seconds);
        input.keys.clear();
    }
    void click_pixel(Vec2 pixel) override { drag(pixel, pixel); }
    void drag(Vec2 from, Vec2 to) {
        for (const auto& [place, down] : {std::pair{from, false}, {from, true}, {to, true}, {to, false}, {to, false}}) {
            point(place, down);
        }
    }
    /// One frame, with the mouse or a finger there.
    void point(Vec2 pixel, bool down) {
        input.pointer = pixel;
        input.down = down;
        input.fingers.assign(down && input.touch ? 1 : 0, pixel);
        frame();
    }
    /// Two fingers, from one pair of pixels to another. The first is down a frame sooner, and lifted a frame later.
    void pinch(std::array<Vec2, 2> from, std::array<Vec2, 2> to, int frames = 4) {
        point(from[0], true);
        for (int done = 0; done <= frames; ++done) {
            const float share = static_cast<float>(done) / static_cast<float>(frames);
            input.fingers = {mix(from[0], to[0], share), mix(from[1], to[1], share)};
            input.pointer = input.fingers[0];
            frame();
        }
        point(to[0], true);
        point(to[0], false);
    }
    /// Drags the box that it scrolls in, until that area is in the middle or the box at its end.
    void scroll_to(const std::string& name) {
        for (int drags = 0; drags < 20 && !sees(name); ++drags) {
            const std::span<const view::Area> areas = session.ui().areas();
            const auto area = std::ranges::find(areas, name, &view::Area::name);
            REQUIRE(area != areas.end());
            const Vec2 from = view::point_of(area->window) * session.ui().unit();
            const Box place = area->box;
            const Box window = area->window;
            Vec2 to = from;
            for (const int axis : {0, 1}) {
                const bool beyond = place.min[axis] < window.min[axis] || place.max[axis] > window.max[axis];
                to[axis] += beyond ? from[axis] - view::point_of(place)[axis] * session.ui().unit() : 0;
            }
            point(from, true);
            for (int frames = 0; frames < 3; ++frames) { // it comes to rest, so as not to fling
                point(to, true);
            }
            point(to, false);
        }
    }
    void press(std::string_view keys) {
        for (const char key : keys) {
            input.keys = {key};
            frame();
        }
    }
    void wait(double duration) {
        for (long frames = std::lround(duration / seconds); frames > 0; --frames) {
            frame();
        }
    }
    Pixel pixel_at(Vec2 world) const {
        const Vec2 pixel = session.screen().camera().to_screen(world);
        return picture_.row(static_cast<int>(pixel.y))[static_cast<int>(pixel.x)];
    }
    std::vector<Pixel> pixels_in(const Box& box) const {
        std::vector<Pixel> pixels;
        for (int y = static_cast<int>(box.min.y); y < static_cast<int>(box.max.y); ++y) {
            const Pixel* const row = picture_.row(y);
            pixels.insert(pixels.end(), row + static_cast<int>(box.min.x), row + static_cast<int>(box.max.x));
        }
        return pixels;
    }
    const Bitmap& picture() const { return picture_; }
    const game::Tower& tower() const { return battle().tower(battle().towers().at(0)); }

    view::Input input;
    double seconds = 0.05;

private:
    const Playground& ground_;
    Bitmap picture_;
};

} // namespace throng::testing
