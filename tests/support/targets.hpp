// Holds a screen to what a finger needs.
#pragma once

#include <support/desk.hpp>

namespace throng::testing {

inline constexpr Device upright_phone{"upright", 390, 844};
inline constexpr Device phone_on_its_side{"sideways", 844, 390};
inline constexpr Device small_phone{"small", 360, 640};
inline constexpr Device small_phone_on_its_side{"small-sideways", 640, 340};
inline constexpr Device tablet{"tablet", 768, 1024};
inline constexpr Device touch_screen{"large", 1280, 720};

/// Every live area is 44 CSS pixels each way, lies on the screen or scrolls there, and overlaps no other.
/// With THRONG_PICTURES set to a folder, it also leaves a picture of the screen there.
inline void check_targets(Desk& desk, const std::string& state) {
    constexpr float rounding = 0.01F;
    desk.frame();
    const view::Ui& ui = desk.session.ui();
    const std::string size = std::to_string(desk.picture().width()) + "x" + std::to_string(desk.picture().height());
    if (const char* const folder = std::getenv("THRONG_PICTURES")) {
        save_png(desk.picture(), std::string(folder) + "/" + size + "-" + state + ".png");
    }
    const Box screen = Box{{0, 0}, ui.size()}.grown(rounding);
    std::string faults;
    for (const view::Area& area : ui.areas()) {
        const Vec2 sides = view::size_of(area.box) * ui.unit() / desk.input.density;
        if (std::min(sides.x, sides.y) < 44 - rounding) {
            faults += area.name + " is " + std::to_string(sides.x) + " by " + std::to_string(sides.y) + "\n";
        }
        const Box& whole = view::size_of(area.window) == ui.size() ? area.box : area.window;
        if (!screen.contains(whole.min) || !screen.contains(whole.max)) {
            faults += area.name + " is off the screen\n";
        }
        const Box shown = view::overlap_of(area.box, area.window).grown(-rounding);
        for (const view::Area& other : std::span(ui.areas().data(), &area)) {
            if (!view::is_empty(view::overlap_of(shown, view::overlap_of(other.box, other.window)))) {
                faults += area.name + " overlaps " + other.name + "\n";
            }
        }
    }
    INFO(state << " at " << size);
    CHECK_FALSE(ui.areas().empty());
    CHECK(faults == ""); // NOLINT(readability-container-size-empty): so that they are printed
}

} // namespace throng::testing
