#include <throng/render/particle_figures.hpp>

#include <throng/particles/components.hpp>
#include <throng/particles/simulation.hpp>

namespace throng {
namespace {

constexpr std::size_t batch_size = 2048;
/// A particle that goes further than this in one step was put there, and is not drawn on the way.
constexpr float longest_glide = 120;
/// In units/s: anything slower stands still.
constexpr float slowest_walk = 3;
/// The clock of the animations starts again after this many seconds, before a float grows coarse.
constexpr double clock_period = 3600;

constexpr std::array emitter_colours{Colour{232, 78, 60},  Colour{66, 135, 245}, Colour{250, 190, 40},
                                     Colour{165, 98, 240}, Colour{36, 186, 166}, Colour{245, 110, 170}};

template <class Component, class Apply>
void apply_column(const Rows& rows, std::span<Figure> figures, const Apply& apply) {
    const std::span<const Component> column = rows.column<const Component>();
    for (std::size_t i = 0; i < column.size(); ++i) {
        apply(figures[i], column[i]);
    }
}

} // namespace

ParticleFigures::Look ParticleFigures::look_of(std::string_view name, int frames) {
    const SpriteId sprite = sprites_.load(name, frames);
    const SpriteTraits& traits = sprites_.traits(sprite);
    return {.figure = {.sprite = sprite, .size = traits.size},
            .size_per_radius = 2 / traits.body,
            .frames = static_cast<unsigned>(traits.frames)};
}

const Figures& ParticleFigures::of(const Simulation& simulation, float share) {
    if (plain_looks_.empty()) {
        plain_looks_ = {look_of("disc", 1), look_of("arrow", 1)};
    }
    const std::span<const Sprite> sprites = simulation.sprites();
    while (looks_.size() < sprites.size()) {
        const Sprite& sprite = sprites[looks_.size()];
        Look look = look_of(sprite.name, sprite.frames);
        look.figure.additive = sprite.additive;
        look.frame_rate = look.frames > 1 ? sprite.frame_rate : 0;
        look.timed = sprite.frames > 1;
        looks_.push_back(look);
    }
    share_ = share;
    seconds_ = static_cast<float>(std::fmod(simulation.now().time, clock_period));
    batches_.clear();
    simulation.world().each_table([&](const Rows& rows) {
        for (std::size_t first = 0; first < rows.column<const Id>().size(); first += batch_size) {
            batches_.push_back(rows.part(first, std::min(batch_size, rows.size() - first)));
        }
    });
    const auto order = [](const Rows& rows) { return rows.column<const Id>().front().emitter(); };
    std::stable_sort(batches_.begin(), batches_.end(),
                     [&](const Rows& a, const Rows& b) { return order(a) < order(b); });
    return *this;
}

std::span<const Figure> ParticleFigures::batch(std::size_t index, std::vector<Figure>& room) const {
    const Rows& rows = batches_.at(index);
    room.resize(std::max(room.size(), rows.size()));
    const std::span<Figure> figures = std::span(room).first(rows.size());
    dress(rows, figures);
    place(rows, figures);
    apply_column<Scale>(rows, figures, [](Figure& figure, Scale scale) { figure.size *= scale.value; });
    apply_column<Heading>(rows, figures, [](Figure& figure, Heading heading) { figure.degrees = heading.degrees; });
    apply_column<Tint>(rows, figures, [](Figure& figure, Tint tint) { figure.tint = tint.value; });
    apply_column<Height>(rows, figures, [](Figure& figure, Height height) { figure.height = height.value; });
    adjust(rows, figures);
    return figures;
}

void ParticleFigures::dress(const Rows& rows, std::span<Figure> figures) const {
    const auto ids = rows.column<const Id>();
    const auto images = rows.column<const Image>();
    const auto bodies = rows.column<const Body>();
    const auto ages = rows.column<const Age>();
    const auto velocities = rows.column<const Velocity>();
    Look plain = plain_looks_[rows.column<const Heading>().empty() ? 0 : 1];
    plain.figure.tint = emitter_colours[ids.front().emitter() % emitter_colours.size()];
    for (std::size_t i = 0; i < figures.size(); ++i) {
        const Look& look = !images.empty() && images[i].sprite < looks_.size() ? looks_[images[i].sprite] : plain;
        Figure& figure = figures[i];
        figure = look.figure;
        if (!bodies.empty() && bodies[i].radius > 0) {
            figure.size = bodies[i].radius * look.size_per_radius;
        }
        if (look.frame_rate > 0 && (look.timed || length_squared(velocities[i].value) > slowest_walk * slowest_walk)) {
            const float stagger = static_cast<float>(static_cast<int>(ids[i].value & 0xffU)) * 0.618F;
            const float seconds = look.timed && !ages.empty() ? ages[i].seconds : seconds_ + stagger;
            const float played = std::min(std::max(0.F, seconds * look.frame_rate), 1e9F);
            figure.frame = static_cast<std::uint8_t>(static_cast<unsigned>(played) % look.frames);
        }
    }
}

void ParticleFigures::place(const Rows& rows, std::span<Figure> figures) const {
    const auto positions = rows.column<const Position>();
    const auto earlier = rows.column<const PreviousPosition>();
    const float back = 1 - share_;
    for (std::size_t i = 0; i < figures.size(); ++i) {
        const Vec2 glide = earlier.empty() ? Vec2{0, 0} : earlier[i].value - positions[i].value;
        figures[i].at =
            positions[i].value + (length_squared(glide) < longest_glide * longest_glide ? glide * back : Vec2{0, 0});
    }
}

} // namespace throng
