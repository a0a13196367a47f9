#pragma once

#include <throng/core/workers.hpp>
#include <throng/render/camera.hpp>

namespace throng::detail {

/// Threads share a picture by bands of this many rows, which fit a core's cache.
inline constexpr int band_height = 32;

inline std::size_t bands_in(const PixelBox& box) {
    return box.empty() ? 0 : (box.height() + band_height - 1) / band_height;
}

/// Calls `work(band, index)` for each, side by side.
template <class Work>
void each_band(Workers& workers, const PixelBox& box, const Work& work) {
    workers.each(bands_in(box), [&](std::size_t index, std::size_t /*worker*/) {
        const int top = box.top + static_cast<int>(index) * band_height;
        work(box.within({box.left, top, box.right, top + band_height}), index);
    });
}

/// The marks on the ground, which are kept in the world and not on the screen.
struct Stains {
    static constexpr std::uint8_t opacity = 139;

    Camera camera;
    Bitmap picture; ///< Empty until the first.
};

/// A landscape as one camera sees it, kept from frame to frame: in memory, or on a graphics card. It is two pictures,
/// of what lies under the particles and of what hangs over them.
class Backdrop {
public:
    Backdrop(int width, int height, bool overhangs)
        : under_(width, height), over_(overhangs ? width : 0, overhangs ? height : 0) {}
    Backdrop(const Backdrop&) = delete;
    Backdrop& operator=(const Backdrop&) = delete;
    virtual ~Backdrop() = default;

    PixelBox box() const { return under_.box(); }
    /// Where to paint. Then say what was `painted`.
    Canvas under() { return under_.canvas(); }
    Canvas over() { return over_.canvas(); }

    virtual bool serves(const Canvas& canvas) const = 0;
    virtual void painted(const PixelBox& part) = 0;
    /// The stains changed in this part of the world, which the camera sees.
    virtual void stained(const Box& world, const Camera& camera) = 0;
    /// Moves the pictures by whole pixels. What that uncovers has to be painted.
    virtual void slide(int right, int down) = 0;
    /// Makes pictures that one camera took look, roughly, as another would see them. `again` starts from the pictures
    /// that the last call did, as errors would add up. It must not follow `slide` or `drop_originals`.
    virtual void stretch(const Camera& from, const Camera& to, bool again) = 0;
    virtual void drop_originals() = 0;

    /// The pixel at `left` and `top` of the pictures goes to the canvas's (0, 0).
    virtual void draw_under(const Canvas& canvas, const Camera& camera, int left, int top) = 0;
    virtual void draw_over(const Canvas& canvas, int left, int top) = 0;

protected:
    Bitmap under_; // NOLINT(readability-identifier-naming): named as the subclasses' own members
    Bitmap over_;  // NOLINT(readability-identifier-naming)
};

/// The stains and the workers must outlive it.
std::unique_ptr<Backdrop> bitmap_backdrop(int width, int height, bool overhangs, const Stains& stains,
                                          Workers& workers);
std::unique_ptr<Backdrop> gl_backdrop(int width, int height, bool overhangs, const Stains& stains, GlDevice& device);

} // namespace throng::detail
