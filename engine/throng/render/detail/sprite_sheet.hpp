#pragma once

#include <throng/render/detail/picture_file.hpp>
#include <throng/render/sprites.hpp>

#include <atomic>
#include <bit>
#include <mutex>

namespace throng::detail {

/// A frame at one size and angle, ready to be blended as it is. Its width is a multiple of four.
struct Stamp {
    int left = 0; ///< From the figure's pixel to the picture's corner.
    int top = 0;
    Bitmap picture;
    std::unique_ptr<Stamp> bleached;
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

    SpriteSheet(std::string name, const std::string& file, int frames);

    bool is(std::string_view name, int frames) const { return name == name_ && frames == frames_asked_; }
    const std::string& name() const { return name_; }
    int frames_asked() const { return frames_asked_; }
    const SpriteTraits& traits() const { return traits_; }
    /// The colour of the whole, seen from afar.
    Pixel average() const { return average_; }

    /// `figure` is in pixels.
    void draw(const Canvas& canvas, const Figure& figure) const;
    /// How far from its centre a figure of that size can reach.
    float reach(float size) const { return size * (length(traits_.shape) / 2 + traits_.shadow) + 1; }

    /// The nearest that there is to that size, which is at most `largest_stamp`, and that angle.
    const Stamp& stamp(unsigned frame, float size, float degrees) const {
        const unsigned size_step = step_of(size);
        const unsigned coarse = size < 6 ? 3 : 0; // a speck needs a quarter of the angles
        const auto nearest = static_cast<int>(nearest_whole(wrapped_degrees(degrees) * (angles / 360.F)));
        const unsigned angle = (static_cast<unsigned>(nearest) + coarse / 2) & (angles - 1) & ~coarse;
        const unsigned wrapped = frame < frame_count() ? frame : frame % frame_count();
        const Stamp* made = slots_[(wrapped * sizes + size_step) * angles + angle].load(std::memory_order_acquire);
        return made != nullptr ? *made : make_stamp(wrapped, size_step, angle);
    }
    std::size_t stamp_bytes() const { return stamp_bytes_; }
    /// Not while another thread draws.
    void forget_stamps();

private:
    static constexpr unsigned angles = 64;
    static constexpr unsigned sizes = 96;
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
    const Bitmap& sheet(float frame_size) const;
    void draw_once(const Canvas& canvas, const Figure& figure, Pixel tint) const;
    const Stamp& make_stamp(unsigned frame, unsigned size_step, unsigned angle) const;

    std::string name_;
    int frames_asked_;
    PictureFile file_;
    SpriteTraits traits_;
    Pixel average_ = 0;

    mutable std::mutex mutex_;
    mutable std::array<Bitmap, 12> sheets_; ///< By the power of two that a frame's longer side is.
    mutable std::vector<std::atomic<const Stamp*>> slots_;
    mutable std::vector<std::unique_ptr<Stamp>> stamps_;
    mutable std::size_t stamp_bytes_ = 0;
};

} // namespace throng::detail
