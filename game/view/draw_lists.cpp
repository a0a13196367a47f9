#include <game/view/draw_lists.hpp>

#include <throng/render/detail/grain.hpp>

#include <imgui.h>

namespace throng::view {
namespace {

Pixel pixel_of(ImU32 colour) {
    const auto channel = [colour](unsigned shift) { return static_cast<std::uint8_t>(colour >> shift); };
    return premultiplied(
        {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT), channel(IM_COL32_A_SHIFT)});
}

/// The first pixel whose centre is not before `edge`, so that shapes which share an edge share no pixel.
int first_pixel(float edge, int least, int most) {
    const float inside = std::min(std::max(static_cast<float>(least), edge - 0.5F), static_cast<float>(most));
    const int whole = static_cast<int>(inside);
    return whole + (inside > static_cast<float>(whole) ? 1 : 0);
}

void paint_rectangle(const Canvas& canvas, const ImDrawVert& first, const ImDrawVert& last, const Bitmap& texture) {
    const PixelBox& clip = canvas.clip;
    const PixelBox box{first_pixel(first.pos.x, clip.left, clip.right), first_pixel(first.pos.y, clip.top, clip.bottom),
                       first_pixel(last.pos.x, clip.left, clip.right), first_pixel(last.pos.y, clip.top, clip.bottom)};
    if (box.empty()) {
        return;
    }
    const Pixel colour = pixel_of(first.col);
    if (first.uv.x == last.uv.x) {
        const Pixel lowest = pixel_of(last.col);
        for (int y = box.top; y < box.bottom; ++y) {
            const float share = detail::ramp(first.pos.y, last.pos.y, static_cast<float>(y));
            detail::fill_row(canvas.row(y) + box.left, box.width(),
                             detail::between(colour, lowest, static_cast<unsigned>(256 * share)));
        }
        return;
    }
    const auto left = static_cast<int>(std::lround(first.pos.x - first.uv.x * static_cast<float>(texture.width())));
    const auto top = static_cast<int>(std::lround(first.pos.y - first.uv.y * static_cast<float>(texture.height())));
    const PixelBox shown = box.within({left, top, left + texture.width(), top + texture.height()});
    for (int y = shown.top; y < shown.bottom && !shown.empty(); ++y) {
        detail::blend_row(canvas.row(y) + shown.left, texture.row(y - top) + (shown.left - left), shown.width(),
                          colour);
    }
}

/// Dear ImGui's triangles have at most two colours: it smooths an edge by fading one to the other.
void paint_triangle(const Canvas& canvas, std::array<const ImDrawVert*, 3> corners) {
    std::sort(corners.begin(), corners.end(), [](const auto* a, const auto* b) { return a->pos.y < b->pos.y; });
    const auto place = [&](int i) { return Vec2(corners[i]->pos.x, corners[i]->pos.y); };
    const Vec2 top = place(0);
    const Vec2 middle = place(1);
    const Vec2 bottom = place(2);
    const float area = cross(middle - top, bottom - top);
    if (area == 0) {
        return;
    }
    const Pixel own = pixel_of(corners[0]->col);
    const auto differs = [&](int i) { return corners[i]->col != corners[0]->col ? 256.F : 0.F; };
    const Pixel other = pixel_of(corners[differs(1) > 0 ? 1 : 2]->col);
    const Vec2 slope = perpendicular((middle - top) * differs(2) - (bottom - top) * differs(1)) / area;
    const PixelBox& clip = canvas.clip;
    const int end = first_pixel(bottom.y, clip.top, clip.bottom);
    for (int y = first_pixel(top.y, clip.top, clip.bottom); y < end; ++y) {
        const float centre = static_cast<float>(y) + 0.5F;
        const auto crossing = [centre](Vec2 a, Vec2 b) { return a.x + (b.x - a.x) * (centre - a.y) / (b.y - a.y); };
        const float one = crossing(top, bottom);
        const float two = centre < middle.y ? crossing(top, middle) : crossing(middle, bottom);
        const int left = first_pixel(std::min(one, two), clip.left, clip.right);
        const int right = first_pixel(std::max(one, two), clip.left, clip.right);
        Pixel* row = canvas.row(y);
        if (own == other) {
            detail::fill_row(row + left, right - left, own);
            continue;
        }
        for (int x = left; x < right; ++x) {
            const float share = std::clamp(dot(slope, Vec2(static_cast<float>(x) + 0.5F, centre) - top), 0.F, 256.F);
            row[x] = detail::over(detail::between(own, other, static_cast<unsigned>(share)), row[x]);
        }
    }
}

void paint_command(const Canvas& canvas, const ImDrawList& list, const ImDrawCmd& command) {
    const auto& texture = *static_cast<const Bitmap*>(command.GetTexID());
    const std::span<const ImDrawIdx> indices(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount);
    const auto corner = [&](std::size_t i) -> const ImDrawVert& {
        return list.VtxBuffer.Data[command.VtxOffset + indices[i]];
    };
    const auto top = static_cast<float>(canvas.clip.top);
    const auto bottom = static_cast<float>(canvas.clip.bottom);
    for (std::size_t i = 0; i + 3 <= indices.size(); i += 3) {
        const ImDrawVert& a = corner(i);
        const ImDrawVert& b = corner(i + 1);
        const ImDrawVert& c = corner(i + 2);
        if (i + 6 <= indices.size() && a.pos.y == b.pos.y && b.pos.x == c.pos.x && a.col == b.col &&
            a.pos.x < c.pos.x && a.pos.y < c.pos.y && indices[i + 3] == indices[i] &&
            indices[i + 4] == indices[i + 2] && corner(i + 5).pos.x == a.pos.x && corner(i + 5).pos.y == c.pos.y) {
            paint_rectangle(canvas, a, c, texture);
            i += 3;
        } else if (std::max({a.pos.y, b.pos.y, c.pos.y}) > top && std::min({a.pos.y, b.pos.y, c.pos.y}) < bottom) {
            paint_triangle(canvas, {&a, &b, &c});
        }
    }
}

} // namespace

void paint_draw_lists(const Canvas& canvas, const ImDrawData& data, Workers& workers) {
    const auto slices = static_cast<int>(std::min<std::size_t>(2 * workers.count(), 8));
    workers.each(slices, [&](std::size_t index, std::size_t /*worker*/) {
        const auto edge = [&](std::size_t i) {
            return canvas.clip.top + canvas.clip.height() * static_cast<int>(i) / slices;
        };
        const Canvas slice = canvas.clipped({canvas.clip.left, edge(index), canvas.clip.right, edge(index + 1)});
        for (int number = 0; number < data.CmdListsCount; ++number) {
            const ImDrawList& list = *data.CmdLists[number];
            for (const ImDrawCmd& command : list.CmdBuffer) {
                paint_command(slice, list, command);
            }
        }
    });
}

} // namespace throng::view
