// What the two halves of Ui share: ui_frame.cpp takes the input, and ui_drawing.cpp draws.
#pragma once

#include <game/view/ui/scroll.hpp>
#include <game/view/ui/ui.hpp>

#include <imgui.h>

#include <map>

namespace throng::view {

inline ImVec2 exact(Vec2 pixel) {
    return {pixel.x, pixel.y};
}

struct Ui::State {
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context{ImGui::CreateContext(), ImGui::DestroyContext};
    struct SizedFont {
        ImFont* font = nullptr;
        float pixels = 0;
    };
    std::array<SizedFont, static_cast<std::size_t>(Font::logo) + 1> fonts{};
    Bitmap atlas;
    std::map<std::tuple<SpriteId, int, int, int>, Bitmap> icons; ///< By sprite, frame, size and angle.
    bool icons_stale = false;
    ImDrawList* list = nullptr;
    std::vector<std::uint32_t> indices;
    std::vector<Box> covered;
    std::vector<Box> covered_before;
    std::vector<Box> reserved;
    std::vector<Area> areas;
    std::map<std::string, Scroll, std::less<>> scrolls;
    Scroll* scroll = nullptr;                        ///< The one that has begun.
    Box window;                                      ///< Its box, or else the screen.
    std::map<std::pair<float, float>, Bitmap> rings; ///< By radius and thickness.

    /// In pixels; filled if `thickness` is 0.
    void rounded_box(const Box& box, ImU32 colour, float rounding, float thickness);
    /// What the map's and the panels' layers get from now on shows only in those pixels.
    static void clip(const Box& pixels);
};

} // namespace throng::view
