#include <throng/render/landscape.hpp>

#include <throng/render/crowd_renderer.hpp>
#include <throng/render/detail/backdrop.hpp>
#include <throng/render/detail/landscape_painter.hpp>

#include <utility>

namespace throng {
namespace {

/// Stains are kept at this many pixels to a world unit, unless that makes a side longer than the most.
constexpr float stain_scale = 1.5F;
constexpr float most_stain_side = 3072;
/// New stains wait for the next frame, where the workers share them, unless there are this many.
constexpr std::size_t most_wet_stains = 1024;
/// How much of a stretched picture each worker sharpens in one frame.
constexpr int bands_a_frame = 2;
/// A gradual landscape keeps so many pixels beyond each edge, so that a shaking camera has nothing painted or moved.
constexpr int spare_pixels = 16;

} // namespace

class Landscape::Pictures {
public:
    Pictures(const LandscapeDesign& design, Sprites& sprites, Workers& workers)
        : sprites_(sprites), workers_(workers), painter_(design, sprites), renderer_(sprites, workers),
          size_(design.size), stains_{{std::min(stain_scale, most_stain_side / std::max({size_.x, size_.y, 1.F}))}} {}

    void set_gradual(bool gradual) { gradual_ = gradual; }
    void set_time(double seconds) { seconds_ = seconds; }

    void set_design(const LandscapeDesign& design) {
        detail::LandscapePainter painter(design, sprites_, &painter_);
        if (!painter.has_ground_of(painter_) || painter.has_overhang() != painter_.has_overhang()) {
            backdrop_.reset();
        }
        const std::optional<Box> changed = painter.difference_from(painter_);
        painter_ = std::move(painter);
        size_ = design.size;
        if (changed && backdrop_) {
            paint(own_camera().to_screen(changed->grown(2 / anchor_.scale)));
        }
    }

    void draw_under(const Canvas& canvas, const Camera& camera) {
        if (canvas.clip.empty()) {
            return;
        }
        dry_stains();
        if (fits(canvas)) {
            follow(camera);
        } else {
            start(canvas, camera);
        }
        left_ = margin_ - static_cast<int>(std::round(camera.origin.x - anchor_.origin.x));
        top_ = margin_ - static_cast<int>(std::round(camera.origin.y - anchor_.origin.y));
        backdrop_->draw_under(canvas, own_camera(), left_, top_);
        seen_by_ = camera;
        renderer_.draw(canvas, camera, painter_.moving(false, seconds_));
    }

    void draw_over(const Canvas& canvas) {
        if (backdrop_ && backdrop_->serves(canvas)) {
            backdrop_->draw_over(canvas, left_, top_);
            renderer_.draw(canvas, seen_by_, painter_.moving(true, seconds_));
        }
    }

    void stain(Figure figure) {
        if (stains_.picture.width() == 0) {
            const PixelBox all = stains_.camera.to_screen(Box{{0, 0}, size_});
            stains_.picture = Bitmap(std::max(all.right, 1), std::max(all.bottom, 1));
        }
        const SpriteTraits& traits = sprites_.traits(figure.sprite);
        const float reach = figure.size * (length(traits.shape) / 2 + traits.shadow) + 2 / stains_.camera.scale;
        const Box place = Box{figure.at, figure.at}.grown(reach);
        if (backdrop_) {
            backdrop_->stained(place, own_camera());
        }
        figure.at = stains_.camera.to_screen(figure.at);
        figure.size *= stains_.camera.scale;
        wet_.emplace_back(figure, stains_.camera.to_screen(place));
        if (wet_.size() >= most_wet_stains) {
            dry_stains();
        }
    }

private:
    /// Draws the new stains, band by band.
    void dry_stains() {
        if (wet_.empty()) {
            return;
        }
        const Canvas canvas = stains_.picture.canvas();
        detail::each_band(workers_, canvas.clip, [&](const PixelBox& band, std::size_t /*index*/) {
            for (const auto& [figure, place] : wet_) {
                if (place.top < band.bottom && place.bottom > band.top) {
                    sprites_.draw(canvas.clipped(band), figure);
                }
            }
        });
        wet_.clear();
    }

    /// What the backdrop was painted for.
    Camera own_camera() const { return anchor_.panned(Vec2(margin_, margin_)); }

    PixelBox box_for(const Canvas& canvas) const {
        return {0, 0, canvas.clip.right + 2 * margin_, canvas.clip.bottom + 2 * margin_};
    }
    bool fits(const Canvas& canvas) const {
        return backdrop_ && backdrop_->serves(canvas) && backdrop_->box() == box_for(canvas);
    }

    void start(const Canvas& canvas, const Camera& camera) {
        const int room = (Bitmap::largest_side - std::max(canvas.clip.right, canvas.clip.bottom)) / 2;
        backdrop_.reset();
        margin_ = gradual_ ? std::clamp(room, 0, spare_pixels) : 0;
        const PixelBox box = box_for(canvas);
        backdrop_ = canvas.device != nullptr
                        ? gl_backdrop(box.right, box.bottom, painter_.has_overhang(), stains_, *canvas.device)
                        : bitmap_backdrop(box.right, box.bottom, painter_.has_overhang(), stains_, workers_);
        anchor_ = camera;
        rough_ = {};
        original_.reset();
        paint(box);
    }

    void follow(const Camera& camera) {
        const PixelBox box = backdrop_->box();
        const Vec2 moved = camera.origin - anchor_.origin;
        if (anchor_.panned(moved) == camera && std::abs(moved.x) < static_cast<float>(box.right) &&
            std::abs(moved.y) < static_cast<float>(box.bottom)) {
            if (std::max(std::abs(moved.x), std::abs(moved.y)) > static_cast<float>(margin_)) {
                anchor_ = camera;
                slide(static_cast<int>(std::round(moved.x)), static_cast<int>(std::round(moved.y)));
            }
            sharpen();
            return;
        }
        const Camera before = own_camera();
        anchor_ = camera;
        if (gradual_) {
            const bool again = original_.has_value();
            original_ = original_.value_or(before);
            backdrop_->stretch(*original_, own_camera(), again);
            rough_ = box;
        } else {
            paint(box);
            rough_ = {};
            original_.reset();
        }
    }

    void sharpen() {
        if (rough_.empty()) {
            return;
        }
        const int rows = bands_a_frame * detail::band_height * static_cast<int>(workers_.count());
        paint(rough_.within({rough_.left, rough_.top, rough_.right, rough_.top + rows}));
        rough_.top += rows;
        if (rough_.empty()) {
            original_.reset();
            backdrop_->drop_originals();
        }
    }

    void slide(int right, int down) {
        const int width = backdrop_->box().right;
        const int height = backdrop_->box().bottom;
        backdrop_->slide(right, down);
        original_.reset();
        if (!rough_.empty()) {
            rough_ = PixelBox{0, rough_.top + down, width, height}.within(backdrop_->box());
        }
        paint(right > 0 ? PixelBox{0, 0, right, height} : PixelBox{width + right, 0, width, height});
        paint(down > 0 ? PixelBox{0, 0, width, down} : PixelBox{0, height + down, width, height});
    }

    void paint(const PixelBox& box) {
        const Canvas under = backdrop_->under().clipped(box);
        const Canvas over = backdrop_->over();
        const Camera camera = own_camera();
        if (under.clip.empty()) {
            return;
        }
        detail::each_band(workers_, under.clip, [&](const PixelBox& band, std::size_t /*index*/) {
            painter_.paint_under(under.clipped(band), camera);
            if (painter_.has_overhang()) {
                painter_.paint_over(over.clipped(band), camera);
            }
        });
        backdrop_->painted(under.clip);
    }

    Sprites& sprites_;
    Workers& workers_;
    detail::LandscapePainter painter_;
    CrowdRenderer renderer_;
    double seconds_ = 0;
    Camera seen_by_; ///< In the last `draw_under`.
    Vec2 size_;
    detail::Stains stains_;
    std::vector<std::pair<Figure, PixelBox>> wet_; ///< Stains yet to be drawn, in their picture's pixels.
    bool gradual_ = false;

    std::unique_ptr<detail::Backdrop> backdrop_;
    Camera anchor_; ///< The camera that sees the middle of the backdrop, with `margin_` to spare on every side.
    int margin_ = 0;
    int left_ = 0; ///< Where in the backdrop the last canvas lay.
    int top_ = 0;
    PixelBox rough_;                 ///< The part of the backdrop that is only stretched so far.
    std::optional<Camera> original_; ///< Of the pictures that it was stretched from, while the backdrop has them.
};

Landscape::Landscape(const LandscapeDesign& design, Sprites& sprites, Workers& workers)
    : pictures_(std::make_unique<Pictures>(design, sprites, workers)) {}

Landscape::~Landscape() = default;

void Landscape::set_gradual(bool gradual) {
    pictures_->set_gradual(gradual);
}

void Landscape::set_time(double seconds) {
    pictures_->set_time(seconds);
}

void Landscape::set_design(const LandscapeDesign& design) {
    pictures_->set_design(design);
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
