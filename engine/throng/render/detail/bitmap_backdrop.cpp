#include <throng/render/detail/backdrop.hpp>

#include <throng/render/detail/warp.hpp>

#include <numeric>
#include <span>
#include <utility>

namespace throng::detail {
namespace {

constexpr int tile_side = band_height;

void scroll(Bitmap& bitmap, int right, int down) {
    const Canvas canvas = bitmap.canvas();
    const PixelBox kept = canvas.clip.within(canvas.clip.moved(right, down));
    if (kept.empty()) {
        return;
    }
    for (int i = 0; i < kept.height(); ++i) {
        const int y = down > 0 ? kept.bottom - 1 - i : kept.top + i;
        std::memmove(canvas.row(y) + kept.left, canvas.row(y - down) + kept.left - right, sizeof(Pixel) * kept.width());
    }
}

void resample(const Bitmap& before, Bitmap& bitmap, const Camera& from, const Camera& to, Workers& workers) {
    const auto source = [&](int pixel, int axis, int size) {
        const float place = from.to_screen(to.to_world(Vec2(static_cast<float>(pixel) + 0.5F)))[axis];
        return static_cast<int>(std::min(std::max(0.F, place), static_cast<float>(size - 1)));
    };
    std::vector<int> columns(bitmap.width());
    for (int x = 0; x < bitmap.width(); ++x) {
        columns[x] = source(x, 0, bitmap.width());
    }
    const Canvas canvas = bitmap.canvas();
    each_band(workers, canvas.clip, [&](const PixelBox& band, std::size_t /*index*/) {
        for (int y = band.top; y < band.bottom; ++y) {
            const Pixel* row = before.row(source(y, 1, before.height()));
            std::transform(columns.begin(), columns.end(), canvas.row(y), [row](int x) { return row[x]; });
        }
    });
}

class BitmapBackdrop final : public Backdrop {
public:
    BitmapBackdrop(int width, int height, bool overhangs, const Stains& stains, Workers& workers)
        : Backdrop(width, height, overhangs), stains_(stains), workers_(workers),
          tiles_across_((width + tile_side - 1) / tile_side), outdated_(tiles_across_ * bands_in(box())) {}

    bool serves(const Canvas& canvas) const override { return canvas.device == nullptr; }

    void painted(const PixelBox& part) override {
        outdate(part);
        overhang_known_ = false;
    }

    void stained(const Box& world, const Camera& camera) override { outdate(camera.to_screen(world)); }

    void slide(int right, int down) override {
        const std::array bitmaps{&under_, &stained_, &over_};
        workers_.each(bitmaps.size(),
                      [&](std::size_t index, std::size_t /*worker*/) { scroll(*bitmaps.at(index), right, down); });
        for (const PixelBox& part : std::exchange(outdated_, std::vector<PixelBox>(outdated_.size()))) {
            outdate(part.moved(right, down));
        }
        overhang_known_ = false;
    }

    void stretch(const Camera& from, const Camera& to, bool again) override {
        const std::array bitmaps{&under_, &stained_, &over_};
        for (std::size_t index = 0; index < bitmaps.size(); ++index) {
            if (!again) {
                originals_.at(index) = *bitmaps.at(index);
            }
            const Bitmap& original = originals_.at(index); // the stains may have begun since
            resample(original.width() > 0 ? original : originals_[0], *bitmaps.at(index), from, to, workers_);
        }
        overhang_known_ = false;
    }

    void drop_originals() override { originals_ = {}; }

    void draw_under(const Canvas& canvas, const Camera& camera, int left, int top) override {
        if (has_stains() && stained_.width() == 0) {
            stained_ = under_;
        }
        const Bitmap& source = has_stains() ? stained_ : under_;
        each_band(workers_, box(), [&](const PixelBox& band, std::size_t index) {
            for (PixelBox& part : std::span(outdated_).subspan(index * tiles_across_, tiles_across_)) {
                if (!part.empty() && has_stains()) {
                    lay_stains(part, camera);
                }
                part = {};
            }
            const PixelBox part = band.moved(-left, -top).within(canvas.clip);
            for (int y = part.top; y < part.bottom; ++y) {
                std::copy_n(source.row(y + top) + part.left + left, part.width(), canvas.row(y) + part.left);
            }
        });
    }

    void draw_over(const Canvas& canvas, int left, int top) override {
        overhanging_.resize(bands_in(over_.box()));
        each_band(workers_, over_.box(), [&](const PixelBox& band, std::size_t index) {
            if (!overhang_known_) {
                find_overhang(band, overhanging_[index]);
            }
            for (const PixelBox& tile : overhanging_[index]) {
                const PixelBox part = tile.moved(-left, -top).within(canvas.clip);
                for (int y = part.top; y < part.bottom && !part.empty(); ++y) {
                    blend_row(canvas.row(y) + part.left, over_.row(y + top) + part.left + left, part.width());
                }
            }
        });
        overhang_known_ = true;
    }

private:
    bool has_stains() const { return stains_.picture.width() > 0; }

    void find_overhang(const PixelBox& band, std::vector<PixelBox>& tiles) const {
        tiles.clear();
        for (int left = 0; left < band.right; left += tile_side) {
            const PixelBox tile = band.within({left, band.top, left + tile_side, band.bottom});
            Pixel any = 0;
            for (int y = tile.top; y < tile.bottom; ++y) {
                any = std::accumulate(over_.row(y) + left, over_.row(y) + tile.right, any, std::bit_or());
            }
            if (any != 0) {
                tiles.push_back(tile);
            }
        }
    }

    void outdate(const PixelBox& changed) {
        const PixelBox all = changed.within(box());
        if (all.empty()) {
            return;
        }
        for (int y = all.top / tile_side; y <= (all.bottom - 1) / tile_side; ++y) {
            for (int x = all.left / tile_side; x <= (all.right - 1) / tile_side; ++x) {
                const PixelBox part =
                    all.within(PixelBox{0, 0, tile_side, tile_side}.moved(x * tile_side, y * tile_side));
                PixelBox& known = outdated_[y * tiles_across_ + x];
                known = known.joined(part);
            }
        }
    }

    void lay_stains(const PixelBox& part, const Camera& camera) {
        const Canvas canvas = stained_.canvas().clipped(part);
        for (int y = part.top; y < part.bottom; ++y) {
            std::copy_n(under_.row(y) + part.left, part.width(), canvas.row(y) + part.left);
        }
        const float step = stains_.camera.scale / camera.scale;
        blend_warped(canvas, {.picture = &stains_.picture,
                              .part = stains_.picture.box(),
                              .pivot = camera.origin,
                              .across = {step, 0},
                              .down = {0, step},
                              .tint = Stains::opacity * 0x01010101U});
    }

    const Stains& stains_;
    Workers& workers_;
    int tiles_across_;
    std::array<Bitmap, 3> originals_;                ///< From before a run of stretches.
    Bitmap stained_;                                 ///< The lower picture with the stains on it.
    std::vector<PixelBox> outdated_;                 ///< For each tile of that, the part that is to be made again.
    std::vector<std::vector<PixelBox>> overhanging_; ///< For each band, the tiles of the upper one that are not clear.
    bool overhang_known_ = false;
};

} // namespace

std::unique_ptr<Backdrop> bitmap_backdrop(int width, int height, bool overhangs, const Stains& stains,
                                          Workers& workers) {
    return std::make_unique<BitmapBackdrop>(width, height, overhangs, stains, workers);
}

} // namespace throng::detail
