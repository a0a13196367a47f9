#pragma once

#include <throng/render/detail/marks.hpp>
#include <throng/render/detail/picture_file.hpp>
#include <throng/render/sprites.hpp>

#include <atomic>
#include <bit>
#include <mutex>

namespace throng::detail {

/// A frame at one size and angle, ready to be blended as it is.
struct Stamp {
    std::atomic<const Pixel*> pixels = nullptr; ///< Null until it is made.
    std::int16_t left = 0;                      ///< From the figure's pixel to the picture's corner.
    std::int16_t top = 0;
    std::int16_t width = 0; ///< A multiple of four.
    std::int16_t height = 0;
};

/// What a figure's pixels are multiplied by.
inline Pixel tint_of(const Figure& figure) {
    return premultiplied(figure.tint) & (figure.additive ? 0x00ffffffU : 0xffffffffU);
}

/// One picture, with the sizes and angles of it that were needed so far. Its const functions are safe in threads.
class SpriteSheet {
public:
    /// In pixels. Larger figures are few, and their stamps would fill the memory.
    static constexpr float largest_stamp = 192;
    /// In pixels. Larger figures are stretched.
    static constexpr float largest_frame = 2048;
    static constexpr Vec2 shadow_direction{0.6F, 0.8F};
    static constexpr unsigned shadow_darkness = 80; // of 256

    SpriteSheet(std::string name, const std::string& file, int frames);

    bool is(std::string_view name, int frames) const { return name == name_ && frames == frames_asked_; }
    const std::string& name() const { return name_; }
    int frames_asked() const { return frames_asked_; }
    const SpriteTraits& traits() const { return traits_; }
    /// The colour of the whole, seen from afar.
    Pixel average() const { return average_; }

    /// All the frames side by side, each about this many pixels along its longer side.
    const Bitmap& sheet(float frame_size) const;

    /// `figure` is in pixels, and `tint` stands for its own.
    void draw(const Canvas& canvas, const Figure& figure, Pixel tint) const;
    /// How far from its centre a figure can reach, over its size.
    float reach() const { return length(traits_.shape) / 2 + traits_.shadow; }

    /// The nearest that there is to a mark's size, which is at most `largest_stamp`, and its angle.
    const Stamp& stamp(const Mark& mark) const {
        const unsigned size_step = step_of(mark.size());
        const unsigned coarse = size_step < speck ? 3 : 0;
        constexpr unsigned fine = Mark::angles / angles;
        const unsigned angle = ((mark.angle() + fine * (coarse + 1) / 2) / fine) & (angles - 1) & ~coarse;
        const unsigned frame = mark.frame < frame_count() ? mark.frame : mark.frame % frame_count();
        const bool bleached = (mark.flags & Mark::bleached) != 0;
        const Stamp* set = sets_[2 * size_step + (bleached ? 1 : 0)].load(std::memory_order_acquire);
        if (set != nullptr && set[frame * angles + angle].pixels.load(std::memory_order_acquire) != nullptr) {
            return set[frame * angles + angle];
        }
        return make_stamp(size_step, bleached, frame, angle);
    }
    std::size_t stamp_bytes() const { return stamp_bytes_; }
    /// Not while another thread draws.
    void forget_stamps();

private:
    static constexpr unsigned angles = 64;
    static constexpr unsigned sizes = 96;
    static constexpr unsigned speck = 12;     ///< Below this size step, a quarter of the angles are enough.
    static constexpr unsigned step_bits = 19; // leaves a float's exponent and four more bits: 16 steps an octave
    static constexpr unsigned sixteen = std::bit_cast<unsigned>(16.F) >> step_bits;

    /// Half pixels up to 16, and from there steps of a few per cent.
    static unsigned step_of(float size) {
        return size < 16 ? static_cast<unsigned>(nearest_whole(size * 2))
                         : 32 + ((std::bit_cast<unsigned>(size) + (1U << (step_bits - 1))) >> step_bits) - sixteen;
    }
    static float size_of(unsigned step) {
        return step < 32 ? static_cast<float>(step) / 2 : std::bit_cast<float>((step - 32 + sixteen) << step_bits);
    }

    unsigned frame_count() const { return static_cast<unsigned>(traits_.frames); }
    void draw_once(const Canvas& canvas, const Figure& figure, Pixel tint) const;
    const Stamp& make_stamp(unsigned size_step, bool bleached, unsigned frame, unsigned angle) const;

    std::string name_;
    int frames_asked_;
    PictureFile file_;
    SpriteTraits traits_;
    Pixel average_ = 0;

    mutable std::mutex mutex_;
    mutable std::array<Bitmap, 12> sheets_; ///< By the power of two that a frame's longer side is.
    /// For each size step, coloured and bleached: null, or its stamps by frame and angle.
    mutable std::array<std::atomic<Stamp*>, std::size_t{2} * sizes> sets_{};
    mutable std::vector<std::vector<Stamp>> stamps_;
    mutable std::vector<Bitmap> stamp_pictures_;
    mutable std::size_t stamp_bytes_ = 0;
};

} // namespace throng::detail
