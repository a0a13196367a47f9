#pragma once

#include <throng/render/detail/marks.hpp>
#include <throng/render/detail/frame_grid.hpp>
#include <throng/render/sprites.hpp>

#include <atomic>
#include <map>
#include <mutex>

namespace throng::detail {

/// A frame at one size and angle, ready to be blended as it is.
struct Stamp {
    std::atomic<const Pixel*> pixels = nullptr; ///< Null until it is made, and while it is set aside.
    std::int16_t left = 0;                      ///< From the figure's pixel to the picture's corner.
    std::int16_t top = 0;
    std::int16_t width = 0;  ///< A multiple of four.
    std::int16_t height = 0; ///< Even, and at least four: small stamps are then all alike.
};

/// One picture, with the sizes and angles of it that were needed so far. Its const functions are safe in threads.
class SpriteSheet {
public:
    /// In pixels. Larger figures are stretched.
    static constexpr float largest_frame = 2048;

    /// `file` is where the design's is found.
    SpriteSheet(SpriteDesign design, const std::string& file);

    const SpriteDesign& design() const { return design_; }
    void check_grid() const { grid_.check(file_); }
    const SpriteTraits& traits() const { return traits_; }
    /// The colour of the whole, seen from afar.
    Pixel average() const { return average_; }

    /// All the frames side by side, each about this many pixels along its longer side.
    const Bitmap& sheet(float frame_size) const;

    /// `figure` is in pixels, and `tint` stands for its own.
    void draw(const Canvas& canvas, const Figure& figure, Pixel tint) const;
    /// How far from its centre a figure can be seen, over its size. A stamp reaches that far, rounded down, and a
    /// pixel.
    float reach() const { return reach_; }

    /// For a mark that is stamped.
    const Stamp& stamp(const Mark& mark) const {
        const unsigned frame = mark.frame < frame_count() ? mark.frame : mark.frame % frame_count();
        const unsigned angle = mark.pose % angles;
        const Stamp* set = sets_[mark.pose / angles].load(std::memory_order_acquire);
        if (set != nullptr && set[frame * angles + angle].pixels.load(std::memory_order_acquire) != nullptr)
            [[likely]] {
            return set[frame * angles + angle];
        }
        return make_stamp(mark.pose / angles, frame, angle);
    }
    std::size_t stamp_bytes() const { return stamp_bytes_; }
    // Neither of these may be called while another thread draws.
    void forget_stamps();
    /// Counts one drawing of figures. A stamp that none has used for `stamp_life` of them, or twice that, is forgotten.
    void age_stamps();
    static constexpr unsigned stamp_life = 4096;

private:
    static constexpr unsigned angles = StampScale::angles;

    unsigned frame_count() const { return static_cast<unsigned>(traits_.frames); }
    void draw_once(const Canvas& canvas, const Figure& figure, Pixel tint) const;
    // The caller of these two holds the mutex.
    /// Puts a stamp to use, if it has a picture.
    bool take_up(Stamp& stamp) const;
    Stamp& place_of(unsigned set_number, unsigned frame, unsigned angle) const;
    const Stamp& make_stamp(unsigned set_number, unsigned frame, unsigned angle) const;

    SpriteDesign design_;
    PictureFile file_;
    FrameGrid grid_;
    SpriteTraits traits_;
    Pixel average_ = 0;
    float reach_ = 0;

    mutable std::mutex mutex_;
    mutable std::array<Bitmap, 12> sheets_; ///< By the power of two that a frame's longer side is.
    /// For each size step, coloured and bleached: null, or its stamps by frame and angle.
    mutable std::array<std::atomic<Stamp*>, std::size_t{2} * StampScale::sizes> sets_{};
    mutable std::map<unsigned, std::vector<Stamp>> stamps_; ///< Owns the sets.
    mutable std::map<const Stamp*, Bitmap> stamp_pictures_;
    mutable std::size_t stamp_bytes_ = 0;
    unsigned drawings_ = 0;
};

} // namespace throng::detail
