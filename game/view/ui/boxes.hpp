// Laying things out by dividing the room that there is.
#pragma once

#include <game/view/ui/ui.hpp>

namespace throng::view {

/// Each takes a strip off that side of the room, and a gap beside it, and returns the strip.
inline Box cut_top(Box& room, float height, float gap = 0) {
    const Box strip{room.min, {room.max.x, room.min.y + height}};
    room.min.y += height + gap;
    return strip;
}
inline Box cut_bottom(Box& room, float height, float gap = 0) {
    const Box strip{{room.min.x, room.max.y - height}, room.max};
    room.max.y -= height + gap;
    return strip;
}
inline Box cut_left(Box& room, float width, float gap = 0) {
    const Box strip{room.min, {room.min.x + width, room.max.y}};
    room.min.x += width + gap;
    return strip;
}
inline Box cut_right(Box& room, float width, float gap = 0) {
    const Box strip{{room.max.x - width, room.min.y}, room.max};
    room.max.x -= width + gap;
    return strip;
}

/// One of `count` equal parts of a row.
inline Box part_of_row(const Box& row, std::size_t index, std::size_t count, float gap = 6) {
    const float pitch = (size_of(row).x + gap) / static_cast<float>(count);
    return box_at(row.min + Vec2(pitch * static_cast<float>(index), 0), {pitch - gap, size_of(row).y});
}

/// How many things, each at least so long, fit in a length; one at the least.
inline std::size_t count_fitting(float length, float least, float gap) {
    return static_cast<std::size_t>(std::max((length + gap) / (least + gap), 1.F));
}

/// Equal cells that fill its width, row after row.
struct Tiling {
    float width;
    std::size_t columns;
    float cell_height;
    float gap = 6;

    std::size_t rows(std::size_t cells) const { return (cells + columns - 1) / columns; }
    Vec2 size(std::size_t cells) const { return {width, static_cast<float>(rows(cells)) * (cell_height + gap) - gap}; }
    Box cell(Vec2 corner, std::size_t index) const {
        const Vec2 row = corner + Vec2(0, index / columns) * (cell_height + gap);
        return part_of_row(box_at(row, {width, cell_height}), index % columns, columns, gap);
    }
};

/// Ui::begin_scroll for a column of that height, which it returns. Its thumb runs in the margin beside the box.
inline Box begin_column(Ui& ui, std::string_view name, const Box& box, float height) {
    constexpr Vec2 margin{7, 0};
    const Vec2 size{size_of(box).x, height};
    return box_at(ui.begin_scroll(name, {box.min - margin, box.max + margin}, size) + margin, size);
}

} // namespace throng::view
