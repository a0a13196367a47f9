#include <throng/render/landscape.hpp>

#include <throng/render/detail/blend.hpp>
#include <throng/render/detail/landscape_painter.hpp>

#include <numeric>
#include <utility>

namespace throng {
namespace {

/// Stains are kept at this many pixels to a world unit, unless that makes a side longer than the most.
constexpr float stain_scale = 1.5F;
constexpr float most_stain_side = 3072;
constexpr unsigned stain_opacity = 140; // of 256
/// How much of a stretched picture each worker sharpens in one frame.
constexpr int bands_a_frame = 2;
constexpr int tile_side = Canvas::band_height;

/// Moves a picture by whole pixels. What that uncovers is left as it was.
void scroll(Bitmap& bitmap, int right, int down) {
    const Canvas canvas = bitmap.canvas();
    const PixelBox kept = canvas.clip.within({right, down, bitmap.width() + right, bitmap.height() + down});
    if (kept.empty()) {
        return;
    }
    for (int i = 0; i < kept.height(); ++i) {
        const int y = down > 0 ? kept.bottom - 1 - i : kept.top + i;
        std::memmove(canvas.row(y) + kept.left, canvas.row(y - down) + kept.left - right, sizeof(Pixel) * kept.width());
    }
}

/// Makes a picture that one camera took look, roughly, as another would see it.
void stretch(Bitmap& bitmap, const Camera& from, const Camera& to, Workers& workers) {
    const Bitmap before = bitmap;
    const auto source = [&](int pixel, int axis, int size) {
        const float place = from.to_screen(to.to_world(Vec2(static_cast<float>(pixel) + 0.5F)))[axis];
        return static_cast<int>(std::min(std::max(0.F, place), static_cast<float>(size - 1)));
    };
    std::vector<int> columns(bitmap.width());
    for (int x = 0; x < bitmap.width(); ++x) {
        columns[x] = source(x, 0, bitmap.width());
    }
    workers.each(bitmap.canvas().bands(), [&](std::size_t index, std::size_t /*worker*/) {
        const Canvas band = bitmap.canvas().band(index);
        for (int y = band.clip.top; y < band.clip.bottom; ++y) {
            const Pixel* row = before.row(source(y, 1, before.height()));
            std::transform(columns.begin(), columns.end(), band.row(y), [row](int x) { return row[x]; });
        }
    });
}

} // namespace

class Landscape::Pictures {
public:
    Pictures(const LandscapeDesign& design, Sprites& sprites, Workers& workers)
        : sprites_(sprites), workers_(workers), painter_(design, sprites), size_(design.size),
          stain_camera_{std::min(stain_scale, most_stain_side / std::max({size_.x, size_.y, 1.F}))} {}

    void set_gradual(bool gradual) { gradual_ = gradual; }

    void draw_under(const Canvas& canvas, const Camera& camera) {
        if (canvas.clip.empty()) {
            return;
        }
        follow(camera, canvas.clip.right, canvas.clip.bottom);
        workers_.each(ground_.canvas().bands(), [&](std::size_t index, std::size_t /*worker*/) {
            const Canvas band = ground_.canvas().band(index);
            refresh_tiles(band, index);
            const PixelBox box = band.clip.within(canvas.clip);
            const Bitmap& source = has_stains() ? stained_ : ground_;
            for (int y = box.top; y < box.bottom; ++y) {
                std::copy_n(source.row(y) + box.left, box.width(), canvas.row(y) + box.left);
            }
        });
    }

    void draw_over(const Canvas& canvas) const {
        workers_.each(overhanging_.size(), [&](std::size_t index, std::size_t /*worker*/) {
            for (const PixelBox& tile : overhanging_[index]) {
                const PixelBox box = tile.within(canvas.clip);
                for (int y = box.top; y < box.bottom && !box.empty(); ++y) {
                    detail::blend_row(canvas.row(y) + box.left, overhang_.row(y) + box.left, box.width());
                }
            }
        });
    }

    void stain(Figure figure) {
        if (!has_stains()) {
            const PixelBox all = stain_camera_.to_screen(Box{{0, 0}, size_});
            stains_ = Bitmap(std::max(all.right, 1), std::max(all.bottom, 1));
            stained_ = ground_;
        }
        outdate(camera_.to_screen(Box{figure.at, figure.at}.grown(0.75F * figure.size + 1)));
        figure.at = stain_camera_.to_screen(figure.at);
        figure.size *= stain_camera_.scale;
        sprites_.draw(stains_.canvas(), figure);
    }

private:
    bool has_stains() const { return stains_.width() > 0; }
    int tiles_across() const { return (ground_.width() + tile_side - 1) / tile_side; }

    void follow(const Camera& camera, int width, int height) {
        const bool resized = width != ground_.width() || height != ground_.height();
        if (!resized && camera == camera_ && rough_.empty()) {
            return;
        }
        const Camera before = std::exchange(camera_, camera);
        const Vec2 moved = camera.origin - before.origin;
        if (resized) {
            resize(width, height);
        } else if (before.panned(moved) == camera && std::abs(moved.x) < static_cast<float>(width) &&
                   std::abs(moved.y) < static_cast<float>(height)) {
            slide(static_cast<int>(moved.x), static_cast<int>(moved.y));
            sharpen();
        } else if (gradual_) {
            for (Bitmap* bitmap : {&ground_, &stained_, &overhang_}) {
                stretch(*bitmap, before, camera, workers_);
            }
            rough_ = ground_.canvas().clip;
        } else {
            paint(ground_.canvas().clip);
            rough_ = {};
        }
        find_overhang();
    }

    void resize(int width, int height) {
        ground_ = Bitmap(width, height);
        stained_ = has_stains() ? ground_ : Bitmap();
        overhang_ = painter_.has_overhang() ? ground_ : Bitmap();
        outdated_.assign(tiles_across() * ground_.canvas().bands(), 0);
        rough_ = {};
        paint(ground_.canvas().clip);
    }

    void sharpen() {
        const int rows = bands_a_frame * Canvas::band_height * static_cast<int>(workers_.count());
        paint(rough_.within({rough_.left, rough_.top, rough_.right, rough_.top + rows}));
        rough_.top += rows;
    }

    void find_overhang() {
        overhanging_.resize(overhang_.canvas().bands());
        workers_.each(overhanging_.size(), [&](std::size_t index, std::size_t /*worker*/) {
            const PixelBox band = overhang_.canvas().band(index).clip;
            overhanging_[index].clear();
            for (int left = 0; left < band.right; left += tile_side) {
                const PixelBox tile = band.within({left, band.top, left + tile_side, band.bottom});
                Pixel any = 0;
                for (int y = tile.top; y < tile.bottom; ++y) {
                    any = std::accumulate(overhang_.row(y) + left, overhang_.row(y) + tile.right, any, std::bit_or());
                }
                if (any != 0) {
                    overhanging_[index].push_back(tile);
                }
            }
        });
    }

    void slide(int right, int down) {
        const int width = ground_.width();
        const int height = ground_.height();
        for (Bitmap* bitmap : {&ground_, &stained_, &overhang_}) {
            scroll(*bitmap, right, down);
        }
        if (!rough_.empty()) {
            rough_ = PixelBox{0, rough_.top + down, width, height}.within(ground_.canvas().clip);
        }
        const std::vector<std::uint8_t> before = std::exchange(outdated_, std::vector<std::uint8_t>(outdated_.size()));
        for (int tile = 0; tile < static_cast<int>(before.size()); ++tile) {
            if (before[tile] != 0) {
                const int left = tile % tiles_across() * tile_side + right;
                const int top = tile / tiles_across() * tile_side + down;
                outdate({left, top, left + tile_side, top + tile_side});
            }
        }
        paint(right > 0 ? PixelBox{0, 0, right, height} : PixelBox{width + right, 0, width, height});
        paint(down > 0 ? PixelBox{0, 0, width, down} : PixelBox{0, height + down, width, height});
    }

    void paint(const PixelBox& box) {
        const Canvas canvas = ground_.canvas().clipped(box);
        workers_.each(canvas.bands(), [&](std::size_t index, std::size_t /*worker*/) {
            const Canvas band = canvas.band(index);
            painter_.paint_under(band, camera_);
            if (painter_.has_overhang()) {
                painter_.paint_over(overhang_.canvas().clipped(band.clip), camera_);
            }
        });
        outdate(box);
    }

    void outdate(const PixelBox& changed) {
        const PixelBox box = changed.within(ground_.canvas().clip);
        if (box.empty()) {
            return;
        }
        for (int y = box.top / tile_side; y <= (box.bottom - 1) / tile_side; ++y) {
            for (int x = box.left / tile_side; x <= (box.right - 1) / tile_side; ++x) {
                outdated_[y * tiles_across() + x] = 1;
            }
        }
    }

    void refresh_tiles(const Canvas& band, std::size_t index) {
        for (int tile = 0; tile < tiles_across(); ++tile) {
            if (std::exchange(outdated_[index * tiles_across() + tile], 0) != 0 && has_stains()) {
                lay_stains(band.clip.within({tile * tile_side, 0, (tile + 1) * tile_side, ground_.height()}));
            }
        }
    }

    void lay_stains(const PixelBox& box) {
        const PixelBox all = stains_.canvas().clip;
        const float step = stain_camera_.scale / camera_.scale;
        for (int y = box.top; y < box.bottom; ++y) {
            const Pixel* clean = ground_.row(y);
            Pixel* row = stained_.canvas().row(y);
            for (int x = box.left; x < box.right; ++x) {
                const Vec2 texel = (Vec2(x, y) + 0.5F - camera_.origin) * step;
                const Pixel stain = detail::sample(stains_, all, texel.x, texel.y);
                row[x] = stain == 0 ? clean[x] : detail::over(detail::scaled(stain, stain_opacity), clean[x]);
            }
        }
    }

    Sprites& sprites_;
    Workers& workers_;
    detail::LandscapePainter painter_;
    Vec2 size_;
    Camera stain_camera_;
    Bitmap stains_; ///< In the world, as `stain_camera_` sees it; empty until the first.

    Camera camera_; ///< What the pictures below were painted for.
    bool gradual_ = false;
    PixelBox rough_; ///< The part of them that is only stretched so far.
    Bitmap ground_;
    Bitmap stained_;
    Bitmap overhang_;
    std::vector<std::vector<PixelBox>> overhanging_; ///< For each band, the tiles of `overhang_` that are not clear.
    std::vector<std::uint8_t> outdated_;             ///< For each tile of `stained_`.
};

Landscape::Landscape(const LandscapeDesign& design, Sprites& sprites, Workers& workers)
    : pictures_(std::make_unique<Pictures>(design, sprites, workers)) {}

Landscape::~Landscape() = default;

void Landscape::set_gradual(bool gradual) {
    pictures_->set_gradual(gradual);
}

void Landscape::draw_under(const Canvas& canvas, const Camera& camera) {
    pictures_->draw_under(canvas, camera);
}

void Landscape::draw_over(const Canvas& canvas) const {
    pictures_->draw_over(canvas);
}

void Landscape::stain(const Figure& figure) {
    pictures_->stain(figure);
}

} // namespace throng
