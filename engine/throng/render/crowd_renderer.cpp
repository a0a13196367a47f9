// Batches of figures become marks, side by side. In memory, each band of the canvas then blends the marks that touch
// it, in order, so no two threads write one pixel. A graphics card is sent the marks as they are.
#include <throng/render/crowd_renderer.hpp>

#include <throng/render/detail/gl_crowd.hpp>
#include <throng/render/detail/sprite_sheet.hpp>
#include <throng/render/detail/stamping.hpp>

namespace throng {
namespace {

using detail::Marks;
using detail::Projection;

/// All stamps are made afresh when they take more than this, as they may after much zooming.
constexpr std::size_t most_stamp_bytes = std::size_t{96} << 20U;
/// So many batches are marked before they are blended. It bounds the memory, which then stays in the cache.
constexpr std::size_t round_batches = 128;
/// More bands share the work more evenly, and cut more stamps in two.
constexpr std::size_t bands_a_worker = 8;
constexpr int least_band_bits = 4;

void limit_stamps(const Sprites& sprites) {
    std::size_t bytes = 0;
    for (const auto& sprite : sprites.all()) {
        sprite->age_stamps();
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
    static constexpr std::size_t batch_size = 1024;
    std::span<const Figure> figures_;
};

/// The first `count`, which are made if need be.
std::span<Marks> first_of(std::vector<Marks>& marks, std::size_t count) {
    marks.resize(std::max(marks.size(), count));
    return std::span(marks).first(count);
}

} // namespace

class CrowdRenderer::Painter {
public:
    Painter(Sprites& sprites, Workers& workers) : sprites_(sprites), workers_(workers), rooms_(workers.count()) {}

    void draw(const Canvas& canvas, const Camera& camera, const Figures& figures) {
        if (figures.batches() == 0 || canvas.clip.empty()) {
            return;
        }
        project(canvas, camera);
        if (canvas.device != nullptr) {
            draw_instances(canvas, figures);
        } else {
            draw_stamps(canvas, figures);
        }
    }

private:
    void project(const Canvas& canvas, const Camera& camera) {
        averages_.clear();
        reaches_.clear();
        for (const auto& sheet : sprites_.all()) {
            averages_.push_back(sheet->average());
            reaches_.push_back(sheet->reach());
        }
        projection_ = {camera, canvas.clip, least_band_bits, averages_, reaches_, canvas.device == nullptr};
        while (projection_.bands() > std::min<std::size_t>(bands_a_worker * std::max<std::size_t>(workers_.count(), 2),
                                                           Projection::most_bands)) {
            ++projection_.band_bits;
        }
    }

    void mark(const Figures& figures, std::size_t batch, std::size_t worker, Marks& ground) {
        detail::mark_figures(figures.batch(batch, rooms_[worker]), projection_, ground, air_[batch]);
    }

    void stamp(const Canvas& canvas, std::size_t index, std::span<const Marks> batches) const {
        const int rows = 1 << projection_.band_bits;
        const int top = canvas.clip.top + static_cast<int>(index) * rows;
        const Canvas band = canvas.clipped({canvas.clip.left, top, canvas.clip.right, top + rows});
        for (const Marks& marks : batches) {
            detail::stamp_marks(band, index, marks, sprites_);
        }
    }

    /// One round is blended while the next is marked. A crowd is stored in order of place, so a round may touch only
    /// one band, and blending it would not keep the workers busy.
    void draw_stamps(const Canvas& canvas, const Figures& figures) {
        limit_stamps(sprites_);
        const std::size_t count = figures.batches();
        const std::span<const Marks> air = first_of(air_, count);
        const std::span<Marks> ground = first_of(ground_, std::min(count, 2 * round_batches));
        std::span<const Marks> marked;
        for (std::size_t first = 0; first < count; first += round_batches) {
            const std::span<Marks> round =
                ground.subspan(first % ground.size(), std::min(round_batches, count - first));
            const std::size_t bands = marked.empty() ? 0 : projection_.bands();
            workers_.each(bands + round.size(), [&](std::size_t task, std::size_t worker) {
                if (task < bands) {
                    stamp(canvas, task, marked);
                } else {
                    mark(figures, first + task - bands, worker, round[task - bands]);
                }
            });
            marked = round;
        }
        workers_.each(projection_.bands(), [&](std::size_t band, std::size_t /*worker*/) {
            stamp(canvas, band, marked);
            stamp(canvas, band, air);
        });
    }

    void draw_instances(const Canvas& canvas, const Figures& figures) {
        const std::span<const Marks> air = first_of(air_, figures.batches());
        const std::span<Marks> ground = first_of(ground_, figures.batches());
        workers_.each(ground.size(),
                      [&](std::size_t batch, std::size_t worker) { mark(figures, batch, worker, ground[batch]); });
        instances_.draw(canvas, ground, air, sprites_, workers_);
    }

    Sprites& sprites_;
    Workers& workers_;
    std::vector<Pixel> averages_;
    std::vector<float> reaches_;
    Projection projection_;
    std::vector<std::vector<Figure>> rooms_; ///< One for each worker.
    std::vector<Marks> ground_;
    std::vector<Marks> air_; ///< One for each batch.
    detail::GlCrowd instances_;
};

CrowdRenderer::CrowdRenderer(Sprites& sprites, Workers& workers)
    : painter_(std::make_unique<Painter>(sprites, workers)) {}

CrowdRenderer::~CrowdRenderer() = default;

void CrowdRenderer::draw(const Canvas& canvas, const Camera& camera, const Figures& figures) {
    painter_->draw(canvas, camera, figures);
}

void CrowdRenderer::draw(const Canvas& canvas, const Camera& camera, std::span<const Figure> figures) {
    painter_->draw(canvas, camera, StoredFigures(figures));
}

} // namespace throng
