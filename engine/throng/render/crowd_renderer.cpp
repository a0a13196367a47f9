// Two parallel passes: each batch of figures becomes marks sorted by the band of the canvas that they touch, then
// each band blends its marks from all batches in order. No two threads write one pixel.
#include <throng/render/crowd_renderer.hpp>

#include <throng/core/error.hpp>
#include <throng/render/detail/blend.hpp>
#include <throng/render/detail/sprite_sheet.hpp>

#include <numeric>

namespace throng {
namespace {

using detail::SpriteSheet;
using detail::Stamp;

/// In pixels: anything smaller is one dot.
constexpr float smallest_stamp = 2;
/// All stamps are made afresh when they take more than this, as they may after much zooming.
constexpr std::size_t most_stamp_bytes = std::size_t{96} << 20U;
/// What flies is drawn this share of its height up the screen, and twice as large at this height.
constexpr float lift = 0.7F;
constexpr float doubling_height = 160;
constexpr unsigned shadow_darkness = 70; // of 256

enum Layer : unsigned { ground, air, layers };

/// Stands in a mark for a figure too large for a stamp.
const Stamp oversized;

struct Mark {
    const Stamp* stamp; ///< Null for a dot.
    std::int16_t x;
    std::int16_t y;
    Pixel colour; ///< The tint, a dot's own colour, or the index of an oversized figure.
};

struct Batch {
    std::vector<Mark> marks;
    std::vector<std::uint32_t> starts; ///< Of each bin, which is one band of one layer.
    std::vector<Figure> oversized;
};

struct alignas(64) Scratch {
    std::vector<Figure> figures;
    std::vector<Mark> marks;
    std::vector<std::uint32_t> bins;
};

class Marker {
public:
    Marker(const Canvas& canvas, const Camera& camera, const Sprites& sprites, Scratch& scratch, Batch& batch)
        : clip_(canvas.clip), bands_(static_cast<unsigned>(canvas.bands())), camera_(camera), sprites_(sprites.all()),
          scratch_(scratch), batch_(batch) {}

    void mark_all(std::span<const Figure> figures) {
        batch_.oversized.clear();
        for (const Figure& figure : figures) {
            mark(figure);
        }
        sort();
    }

private:
    void mark(const Figure& figure) {
        const auto index = static_cast<std::size_t>(figure.sprite);
        if (index >= sprites_.size()) {
            throw Error("a figure has a sprite that the renderer's Sprites did not load");
        }
        const SpriteSheet& sprite = *sprites_[index];
        const Vec2 at = camera_.to_screen(figure.at);
        const float size = figure.size * camera_.scale;
        const Pixel tint = detail::tint_of(figure);
        if (!(figure.height > 0)) {
            place(sprite, figure, at, size, tint, ground);
            return;
        }
        if (!figure.additive) {
            place(sprite, figure, at, size, detail::scaled(tint & detail::opaque, shadow_darkness), ground);
        }
        place(sprite, figure, at - Vec2(0, figure.height * lift * camera_.scale),
              size * (1 + std::min(figure.height / doubling_height, 1.F)), tint, air);
    }

    bool near_canvas(Vec2 at, float reach) const {
        return at.x >= static_cast<float>(clip_.left) - reach && at.x < static_cast<float>(clip_.right) + reach &&
               at.y >= static_cast<float>(clip_.top) - reach && at.y < static_cast<float>(clip_.bottom) + reach;
    }

    void place(const SpriteSheet& sprite, const Figure& figure, Vec2 at, float size, Pixel tint, Layer layer) {
        if (size < smallest_stamp) {
            if (size > 0 && near_canvas(at, 0)) {
                const auto cover = static_cast<unsigned>(96 + size * (160 / smallest_stamp));
                const auto y = static_cast<std::int16_t>(at.y);
                const Pixel colour =
                    detail::scaled(figure.bleached ? tint : detail::tinted(sprite.average(), tint), cover);
                push({nullptr, static_cast<std::int16_t>(at.x), y, colour}, layer * bands_ + band_of(y));
            }
        } else if (!near_canvas(at, 1.25F * size) || !std::isfinite(size + figure.degrees)) {
            return;
        } else if (size <= SpriteSheet::largest_stamp) {
            constexpr int margin = 1024; // makes the cast round down left of and above the canvas too
            const Stamp& coloured = sprite.stamp(figure.frame, size, figure.degrees);
            const Stamp& stamp = figure.bleached ? *coloured.bleached : coloured;
            const int x = static_cast<int>(at.x + margin) - margin + stamp.left;
            const int y = static_cast<int>(at.y + margin) - margin + stamp.top;
            spread({&stamp, static_cast<std::int16_t>(x), static_cast<std::int16_t>(y), tint}, y,
                   y + stamp.picture.height(), layer);
        } else {
            place_oversized(sprite, figure, at, size, layer);
        }
    }

    void place_oversized(const SpriteSheet& sprite, Figure figure, Vec2 at, float size, Layer layer) {
        if (layer == ground && figure.height > 0) {
            figure.tint = {0, 0, 0, static_cast<std::uint8_t>(figure.tint.alpha * shadow_darkness / 256)};
        }
        figure.at = at;
        figure.size = size;
        const PixelBox box = Camera{}.to_screen(Box{at, at}.grown(sprite.reach(size)));
        spread({&oversized, 0, 0, static_cast<Pixel>(batch_.oversized.size())}, box.top, box.bottom, layer);
        batch_.oversized.push_back(figure);
    }

    unsigned band_of(int y) const { return static_cast<unsigned>(y - clip_.top) / Canvas::band_height; }

    void spread(const Mark& mark, int top, int bottom, Layer layer) {
        top = std::max(top, clip_.top);
        bottom = std::min(bottom, clip_.bottom);
        if (top < bottom) {
            for (unsigned band = band_of(top); band <= band_of(bottom - 1); ++band) {
                push(mark, layer * bands_ + band);
            }
        }
    }

    void push(const Mark& mark, unsigned bin) {
        if (count_ == scratch_.marks.size()) {
            scratch_.marks.resize(2 * count_ + 1024);
            scratch_.bins.resize(scratch_.marks.size());
        }
        scratch_.marks[count_] = mark;
        scratch_.bins[count_++] = bin;
    }

    /// A counting sort, which keeps the order within a bin.
    void sort() {
        std::vector<std::uint32_t>& starts = batch_.starts;
        starts.assign(layers * bands_ + 2, 0);
        for (std::size_t i = 0; i < count_; ++i) {
            ++starts[scratch_.bins[i] + 2];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        batch_.marks.resize(count_);
        for (std::size_t i = 0; i < count_; ++i) {
            batch_.marks[starts[scratch_.bins[i] + 1]++] = scratch_.marks[i];
        }
    }

    PixelBox clip_;
    unsigned bands_;
    Camera camera_;
    std::span<const std::unique_ptr<SpriteSheet>> sprites_;
    Scratch& scratch_;
    Batch& batch_;
    std::size_t count_ = 0;
};

void blend_stamp(const Canvas& band, const Mark& mark) {
    const Bitmap& picture = mark.stamp->picture;
    const int width = picture.width();
    const PixelBox box = band.clip.within({mark.x, mark.y, mark.x + width, mark.y + picture.height()});
    if (box.empty()) {
        return;
    }
    const Pixel* from = picture.row(box.top - mark.y) + (box.left - mark.x);
    Pixel* onto = band.row(box.top) + box.left;
    const int stride = band.stride;
    const Pixel tint = mark.colour;
    if (tint == detail::untinted && box.width() == width) {
        for (int y = box.top; y < box.bottom; ++y, from += width, onto += stride) {
            for (int x = 0; x < width; x += 4) {
                detail::blend_four(onto + x, detail::load_four(from + x));
            }
        }
        return;
    }
    for (int y = box.top; y < box.bottom; ++y, from += width, onto += stride) {
        detail::blend_row(onto, from, box.width(), tint);
    }
}

void blend_bin(const Canvas& band, const Batch& batch, std::size_t bin, const Sprites& sprites) {
    for (const Mark& mark :
         std::span(batch.marks).subspan(batch.starts[bin], batch.starts[bin + 1] - batch.starts[bin])) {
        if (mark.stamp == nullptr) {
            Pixel& pixel = band.row(mark.y)[mark.x];
            pixel = detail::over(mark.colour, pixel);
        } else if (mark.stamp == &oversized) {
            sprites.draw(band, batch.oversized[mark.colour]);
        } else {
            blend_stamp(band, mark);
        }
    }
}

void limit_stamps(const Sprites& sprites) {
    std::size_t bytes = 0;
    for (const auto& sprite : sprites.all()) {
        bytes += sprite->stamp_bytes();
    }
    if (bytes > most_stamp_bytes) {
        for (const auto& sprite : sprites.all()) {
            sprite->forget_stamps();
        }
    }
}

class StoredFigures final : public Figures {
public:
    explicit StoredFigures(std::span<const Figure> figures) : figures_(figures) {}

    std::size_t batches() const override { return (figures_.size() + batch_size - 1) / batch_size; }
    std::span<const Figure> batch(std::size_t index, std::vector<Figure>& /*room*/) const override {
        return figures_.subspan(index * batch_size, std::min(batch_size, figures_.size() - index * batch_size));
    }

private:
    static constexpr std::size_t batch_size = 4096;
    std::span<const Figure> figures_;
};

} // namespace

struct CrowdRenderer::Buffers {
    std::vector<Scratch> scratch; ///< One for each worker.
    std::vector<Batch> batches;
};

CrowdRenderer::CrowdRenderer(Sprites& sprites, Workers& workers)
    : sprites_(sprites), workers_(workers), buffers_(std::make_unique<Buffers>()) {
    buffers_->scratch.resize(workers.count());
}

CrowdRenderer::~CrowdRenderer() = default;

void CrowdRenderer::draw(const Canvas& canvas, const Camera& camera, const Figures& figures) {
    const std::size_t count = figures.batches();
    const std::size_t bands = canvas.bands();
    if (count == 0 || bands == 0) {
        return;
    }
    limit_stamps(sprites_);
    std::vector<Batch>& batches = buffers_->batches;
    batches.resize(std::max(batches.size(), count));
    workers_.each(count, [&](std::size_t index, std::size_t worker) {
        Scratch& scratch = buffers_->scratch[worker];
        Marker(canvas, camera, sprites_, scratch, batches[index]).mark_all(figures.batch(index, scratch.figures));
    });
    workers_.each(bands, [&](std::size_t index, std::size_t /*worker*/) {
        const Canvas band = canvas.band(index);
        for (const Layer layer : {ground, air}) {
            for (const Batch& batch : std::span(batches).first(count)) {
                blend_bin(band, batch, layer * bands + index, sprites_);
            }
        }
    });
}

void CrowdRenderer::draw(const Canvas& canvas, const Camera& camera, std::span<const Figure> figures) {
    draw(canvas, camera, StoredFigures(figures));
}

} // namespace throng
