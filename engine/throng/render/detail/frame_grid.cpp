#include <throng/render/detail/frame_grid.hpp>

#include <throng/core/error.hpp>
#include <throng/render/detail/halving.hpp>

namespace throng::detail {
namespace {

/// Pixels are enlarged until a frame has about this many along its longer side, which makes edges sharp enough.
constexpr int largest_pixelated = 512;

int parts_needed(int whole, int part) {
    return (whole + part - 1) / part;
}

/// Each pixel becomes a square of `factor` by `factor`.
void copy_enlarged(const Bitmap& from, const PixelBox& part, int factor, const Canvas& to, int left) {
    for (int y = 0; y < part.height() * factor; ++y) {
        for (int x = 0; x < part.width() * factor; ++x) {
            to.row(y)[left + x] = from.row(part.top + y / factor)[part.left + x / factor];
        }
    }
}

void check_side(float side, int cells, const std::string& measure, const std::string& key) {
    const auto pixels = static_cast<int>(side);
    if (pixels % cells == 0) {
        return;
    }
    int fewer = cells;
    while (pixels % fewer != 0) {
        --fewer;
    }
    int more = cells;
    while (more < pixels && pixels % more != 0) {
        ++more;
    }
    throw Error("its picture is " + std::to_string(pixels) + " pixels " + measure + ", which does not divide into " +
                std::to_string(cells) + " " + key + ", as it would into " + std::to_string(fewer) +
                (more <= std::min(pixels, 2 * cells) ? " or " + std::to_string(more) : "") +
                "; a sheet must have no border or spacing");
}

} // namespace

FrameGrid FrameGrid::of(const SpriteDesign& design, const PictureFile& file) {
    const auto stated =
        static_cast<int>(std::clamp(file.attribute("data-frames").value_or(1), 1.F, float{SpriteDesign::most_frames}));
    const int rows =
        design.rows.value_or(design.columns ? parts_needed(design.frames.value_or(1), *design.columns) : 1);
    const int columns = design.columns.value_or(parts_needed(design.frames.value_or(stated), rows));
    return {columns, rows, design.first,
            std::min(design.frames.value_or(columns * rows - design.first), SpriteDesign::most_frames)};
}

void FrameGrid::check(const PictureFile& file) const {
    if (file.has_pixels()) {
        check_side(file.size().x, columns, "wide", "columns");
        check_side(file.size().y, rows, "high", "rows");
    }
}

Bitmap FrameGrid::strip(const PictureFile& file, int frame_width, bool pixelated) const {
    const int widest = Bitmap::largest_side / frames;
    frame_width = std::clamp(frame_width, 1, std::min(widest, Bitmap::largest_side / columns));
    if (file.has_pixels() ? columns * rows == 1 && !pixelated : rows == 1 && frames == columns) {
        return file.at_width(frame_width * columns);
    }
    const Bitmap whole = file.at_width(file.has_pixels() ? static_cast<int>(file.size().x) : frame_width * columns);
    const PixelBox cell{0, 0, std::max(whole.width() / columns, 1), std::max(whole.height() / rows, 1)};
    Bitmap strip;
    for (int index = 0; index < frames; ++index) {
        const int place = first + index;
        Bitmap frame(cell.width(), cell.height());
        copy_enlarged(
            whole, cell.moved(whole.width() * (place % columns) / columns, whole.height() * (place / columns) / rows),
            1, frame.canvas(), 0);
        while (frame.width() / 2 >= frame_width || frame.width() > widest) {
            frame = halved(frame);
        }
        const int room = largest_pixelated / std::max(frame.width(), frame.height());
        const int factor = pixelated ? std::max(std::min(frame_width / frame.width(), room), 1) : 1;
        if (index == 0) {
            strip = Bitmap(frame.width() * factor * frames, frame.height() * factor);
        }
        copy_enlarged(frame, frame.box(), factor, strip.canvas(), index * frame.width() * factor);
    }
    return strip;
}

} // namespace throng::detail
