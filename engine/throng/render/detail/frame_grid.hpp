#pragma once

#include <throng/render/detail/picture_file.hpp>
#include <throng/scene/sprite_design.hpp>

namespace throng::detail {

/// Where a sprite's frames lie in its picture: in a run of the cells of a grid, read along the rows.
struct FrameGrid {
    int columns = 1;
    int rows = 1;
    int first = 0;
    int frames = 1;

    /// What the design leaves out is taken from the file, or follows from the rest.
    static FrameGrid of(const SpriteDesign& design, const PictureFile& file);

    /// Throws Error, saying what would fit, unless each cell has a whole number of pixels.
    void check(const PictureFile& file) const;
    /// The frames side by side, each about this wide. No frame bleeds into the next.
    Bitmap strip(const PictureFile& file, int frame_width, bool pixelated) const;
};

} // namespace throng::detail
