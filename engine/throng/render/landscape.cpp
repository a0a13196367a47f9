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

} // namespace

class Landscape::Pictures {
public:
    Pictures(const LandscapeDesign& design, Sprites& sprites, Workers& workers)
        : sprites_(sprites), workers_(workers), painter_(design, sprites), size_(design.size),
          stain_camera_{std::min(stain_scale, most_stain_side / std::max({size_.x, size_.y, 1.F}))} {}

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

    void draw_over(const Canvas& whole) const {
        const Canvas canvas = whole.clipped({0, 0, overhang_.width(), overhang_.height()});
        workers_.each(canvas.bands(), [&](std::size_t index, std::size_t /*worker*/) {
            const PixelBox box = canvas.band(index).clip;
            for (int y = box.top; y < box.bottom; ++y) {
                const Pixel* row = overhang_.row(y);
                for (int x = box.left; x < box.right; x += tile_side) {
                    const int count = std::min(tile_side, box.right - x);
                    if (std::accumulate(row + x, row + x + count, Pixel{0}, std::bit_or()) != 0) {
                        detail::blend_row(canvas.row(y) + x, row + x, count);
                    }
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
        if (!resized && camera == camera_) {
            return;
        }
        const Vec2 moved = camera.origin - camera_.origin;
        const bool slid = !resized && camera.scale == camera_.scale && camera_.panned(moved) == camera &&
                          std::abs(moved.x) < static_cast<float>(width) &&
                          std::abs(moved.y) < static_cast<float>(height);
        camera_ = camera;
        if (resized) {
            ground_ = Bitmap(width, height);
            stained_ = has_stains() ? ground_ : Bitmap();
            overhang_ = painter_.has_overhang() ? ground_ : Bitmap();
            outdated_.assign(tiles_across() * ground_.canvas().bands(), 0);
        }
        if (slid) {
            slide(static_cast<int>(moved.x), static_cast<int>(moved.y));
        } else {
            paint({0, 0, width, height});
        }
    }

    void slide(int right, int down) {
        const int width = ground_.width();
        const int height = ground_.height();
        for (Bitmap* bitmap : {&ground_, &stained_, &overhang_}) {
            scroll(*bitmap, right, down);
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
    Bitmap ground_;
    Bitmap stained_;
    Bitmap overhang_;
    std::vector<std::uint8_t> outdated_; ///< For each tile of `stained_`.
};

Landscape::Landscape(const LandscapeDesign& design, Sprites& sprites, Workers& workers)
    : pictures_(std::make_unique<Pictures>(design, sprites, workers)) {}

Landscape::~Landscape() = default;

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
