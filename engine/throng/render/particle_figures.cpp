#include <throng/render/particle_figures.hpp>

#include <throng/components/walker.hpp>
#include <throng/particles/simulation.hpp>
#include <throng/render/detail/dressing.hpp>

namespace throng {
namespace {

using detail::Look;
using detail::Wardrobe;

constexpr std::size_t batch_size = 1024;
/// The clock of the animations starts again after this many seconds, before a float grows coarse.
constexpr double clock_period = 3600;

constexpr std::array emitter_colours{Colour{232, 78, 60},  Colour{66, 135, 245}, Colour{250, 190, 40},
                                     Colour{165, 98, 240}, Colour{36, 186, 166}, Colour{245, 110, 170}};

Look look_of(const Sprite& sprite, Sprites& sprites) {
    const SpriteId id = sprites.load(sprite.name, sprite.frames);
    const SpriteTraits& traits = sprites.traits(id);
    return {.sprite = static_cast<std::uint32_t>(id),
            .size = traits.size,
            .size_per_radius = 2 / traits.body,
            .frame_rate = traits.frames > 1 ? traits.frame_rate.value_or(sprite.frame_rate) : 0,
            .frames = static_cast<float>(traits.frames),
            .timed = sprite.frames > 1 ? 1U : 0U,
            .additive = sprite.additive ? 1U : 0U,
            .turns = traits.upright ? 0.F : 1.F};
}

/// Bridges are painted under the crowd. So those beneath one fade out as they reach its rail, and those on it are drawn
/// as if on the ground.
void pass_under(const Bridges& bridges, std::span<Figure> figures) {
    constexpr float rail = 3;
    for (Figure& figure : figures) {
        if (figure.height > 0) {
            figure.height = figure.height > Height::of_deck ? figure.height : 0;
            continue;
        }
        const float reach = rail + std::max(figure.size / 2, 1.F);
        if (const std::optional<Bridges::Spot> spot = bridges.near(figure.at, reach); spot && !spot->is_ramp) {
            const float shown = std::max(spot->gap - rail, 0.F) / (reach - rail);
            figure.tint.alpha = static_cast<std::uint8_t>(static_cast<float>(figure.tint.alpha) * shown);
        }
    }
}

} // namespace

ParticleFigures::ParticleFigures(Sprites& sprites) : sprites_(sprites) {}

ParticleFigures::~ParticleFigures() = default;

const Figures& ParticleFigures::of(const Simulation& simulation, float share) {
    if (looks_.empty()) {
        looks_ = {look_of({"disc"}, sprites_), look_of({"arrow"}, sprites_)};
    }
    for (const Sprite& sprite :
         simulation.sprites().subspan(std::min(looks_.size() - Wardrobe::plain_looks, simulation.sprites().size()))) {
        looks_.push_back(look_of(sprite, sprites_));
    }
    bridges_ = Bridges(simulation.paths());
    share_ = share;
    seconds_ = static_cast<float>(std::fmod(simulation.now().time, clock_period));
    tables_.clear();
    simulation.world().each_table([&](const Rows& rows) {
        if (!rows.column<const Id>().empty()) {
            const auto earlier = [](const Rows& a, const Rows& b) { return emitter_of(a) < emitter_of(b); };
            tables_.insert(std::upper_bound(tables_.begin(), tables_.end(), rows, earlier), rows);
        }
    });
    batches_.clear();
    for (const Rows& rows : tables_) {
        for (std::size_t first = 0; first < rows.size(); first += batch_size) {
            batches_.push_back(rows.part(first, std::min(batch_size, rows.size() - first)));
        }
    }
    return *this;
}

std::span<const Figure> ParticleFigures::batch(std::size_t index, std::vector<Figure>& room) const {
    const Rows& rows = batches_.at(index);
    room.resize(std::max(room.size(), rows.size()));
    const std::span<Figure> figures = std::span(room).first(rows.size());
    detail::dress(rows,
                  {looks_, emitter_colours[emitter_of(rows).value_or(0) % emitter_colours.size()], share_, seconds_},
                  figures);
    adjust(rows, figures);
    if (!bridges_.empty() && rows.has<Height>()) {
        pass_under(bridges_, figures);
    }
    return figures;
}

} // namespace throng
