#include <game/view/paint/effects.hpp>

#include <throng/behaviours/actions/move.hpp>

#include <utility>

namespace throng::view {
namespace {

/// Beyond this many, new puffs are left out: they would hide the crowd, and cost more than it.
constexpr std::int64_t most_puffs = 2500;
/// The size of every white stock sprite.
constexpr float sprite_size = 8;
constexpr float gravity = 520;
/// Only a blast wider than this shakes the picture.
constexpr float least_shaking_radius = 60;

struct PuffKind {
    const char* sprite;
    Range seconds;
    Range size;
    float growth; ///< Its last size over its first.
    Colour from;
    Colour to;
    Range speed = 0;
    float spread = 180; ///< Degrees to either side.
    float drag = 0;     ///< The share of its speed that it loses in a second, were that to go on.
    Range hop = 0;      ///< Upward speed.
    float spin = 0;
    bool additive = false;
};

// In the order of Puff.
constexpr std::array kinds{
    PuffKind{"plate", 0.4F, 1, 1, {255, 255, 255, 255}, {255, 255, 255, 0}, 0, 0},
    PuffKind{"ring", 0.6F, 0.4F, 2.5F, {255, 255, 255, 200}, {255, 255, 255, 0}, 0, 0},
    PuffKind{"smoke", {0.4F, 0.8F}, {7, 11}, 2, {226, 208, 172, 200}, {226, 208, 172, 0}, {20, 50}, 180, 4},
    PuffKind{"smoke", {0.6F, 1}, {20, 30}, 1.5F, {205, 238, 255, 130}, {205, 238, 255, 0}, {3, 12}},
    PuffKind{
        "piece", {0.5F, 0.9F}, {2.2F, 4}, 0.8F, {255, 255, 255}, {255, 255, 255, 0}, {15, 70}, 180, 2, {40, 130}, 700},
    PuffKind{"spark", 0.45F, {10, 18}, 0.4F, {255, 255, 255, 220}, {170, 130, 255, 0}, 2, 0},
    PuffKind{"smoke", {0.7F, 1.3F}, {11, 17}, 2, {64, 56, 58, 170}, {130, 124, 124, 0}, {12, 42}, 180, 2.5F},
    PuffKind{"smoke", {0.25F, 0.5F}, {14, 22}, 1.5F, {255, 232, 110}, {235, 60, 10, 0}, {30, 110}, 180, 7},
    PuffKind{"flame", 0.3F, {7, 10}, 2.4F, {255, 226, 96}, {240, 56, 12, 20}, {2.4F, 3.6F}, 9},
    PuffKind{"ring", 0.3F, 0.3F, 1 / 0.3F, {255, 255, 255, 190}, {255, 255, 255, 0}, 0, 0},
    PuffKind{"spark", 0.1F, 24, 0.8F, {255, 250, 200}, {255, 214, 90}, 10, 0},
    PuffKind{"spark", 0.35F, {22, 40}, 1, {255, 255, 255, 220}, {255, 255, 255, 0}, {2.5F, 4}, 3},
    PuffKind{"spark", 0.45F, 38, 0.6F, {255, 255, 255}, {255, 255, 255, 0}, 0, 0},
    PuffKind{"spark", {0.15F, 0.4F}, {6, 11}, 0.4F, {255, 248, 190}, {255, 130, 30, 60}, {70, 220}, 180, 5},
    PuffKind{"star", {0.3F, 0.7F}, {7, 13}, 0.3F, {255, 255, 255}, {255, 255, 255, 40}, {2, 14}},
    PuffKind{"cross", {0.5F, 0.8F}, {7, 9}, 0.8F, {120, 255, 140}, {120, 255, 140, 90}, {18, 30}, 12},
    PuffKind{"dot", 0.2F, 1, 1.2F, {255, 226, 150}, {255, 120, 30, 0}, 0, 0, 0, 0, 0, true},
};

struct Mote {
    static constexpr bool transient = true;
    float seconds = 1;
    float size = 1;
    float rise = 0;
    float spin = 0;
    Colour tint;
};

Colour times(Colour a, Colour b) {
    const auto channel = [](unsigned x, unsigned y) { return static_cast<std::uint8_t>(x * y / 255); };
    return {channel(a.red, b.red), channel(a.green, b.green), channel(a.blue, b.blue), channel(a.alpha, b.alpha)};
}

struct Launch {
    static constexpr auto name = "launch";
    static constexpr auto phase = Phase::spawn;
    PuffKind kind;

    void plan(Plan& plan) const {
        const std::uint16_t sprite = plan.sprite({.name = kind.sprite, .additive = kind.additive});
        plan.rows(phase, [this, sprite](Mote& mote, Velocity& velocity, Heading& heading, Image& image, Scale& scale,
                                        const Particle& particle) {
            Random random = particle.random();
            heading.degrees = random.uniform({-kind.spread, kind.spread});
            velocity.value = direction_of(heading.degrees) * random.uniform(kind.speed);
            image.sprite = sprite;
            scale.value = 0;
            mote = {random.uniform(kind.seconds), random.uniform(kind.size) / sprite_size, random.uniform(kind.hop),
                    random.uniform({-kind.spin, kind.spin})};
        });
    }
};

struct Dwindle {
    static constexpr auto name = "dwindle";
    static constexpr auto phase = Phase::finish;
    PuffKind kind;

    void operator()(Mote& mote, Velocity& velocity, Heading& heading, Height& height, Scale& scale, Tint& tint,
                    const Age& age, const Step& step, const Particle& particle) const {
        const float share = std::min(age.seconds / mote.seconds, 1.F);
        scale.value = mote.size * mix(1.F, kind.growth, share * (2 - share));
        Colour colour = mix(kind.from, kind.to, share);
        colour.alpha = mix(kind.from, kind.to, share * share).alpha;
        tint.value = times(colour, mote.tint);
        velocity.value *= std::max(1 - kind.drag * step.dt, 0.F);
        mote.rise -= gravity * step.dt;
        height.value = std::max(height.value + mote.rise * step.dt, 0.F);
        heading.degrees += height.value > 0 ? mote.spin * step.dt : 0;
        if (share >= 1) {
            particle.kill();
        }
    }
};

} // namespace

Effects::Effects(Sprites& sprites, Landscape& landscape, int hz)
    : sprites_(sprites), landscape_(landscape),
      simulation_({.hz = hz, .threads = 1, .interpolate = true, .capacity = most_puffs}), figures_(sprites) {
    for (const PuffKind& kind : kinds) {
        simulation_.add_emitter({.name = "puff " + std::to_string(simulation_.emitter_count()),
                                 .initializers = {Launch{kind}},
                                 .actions = {Move{}, Dwindle{kind}}});
    }
}

void Effects::spray(Puff puff, const Spray& spray) {
    World& world = simulation_.world();
    Emitter& emitter = simulation_.emitter(static_cast<std::size_t>(puff));
    for (const Entity entity : emitter.spawn({.count = spray.count, .at = spray.at, .angle = spray.degrees})) {
        Mote& mote = world.get<Mote>(entity);
        mote.size *= spray.size;
        mote.tint = spray.tint;
        world.get<Velocity>(entity).value *= spray.reach;
        if (spray.scatter > 0) {
            simulation_.place(entity, spray.at + random_.direction() * (spray.scatter * std::sqrt(random_.uniform())));
        }
    }
}

void Effects::blast(Vec2 at, float radius, bool scorches) {
    const float size = std::sqrt(radius / 40);
    const auto many = [size](float count) { return static_cast<int>(count * std::min(size, 3.F)); };
    spray(Puff::smoke, {at, many(4), size, size, radius / 5});
    spray(Puff::fire, {at, many(7), 1.15F * size, size * size, radius / 4});
    spray(Puff::piece, {at, many(5), 1, 1.6F * size, 0, 0, {96, 72, 50}});
    spray(Puff::spark, {at, many(6), 1, size * size});
    spray(Puff::shock, {.at = at, .size = 2 * radius, .tint = {255, 244, 214}});
    spray(Puff::flash, {.at = at, .size = 1.7F * radius});
    if (scorches) {
        stain("scorch", at, radius, {34, 22, 16, 70});
    }
    cue(Sound::blast, at);
    tremor_ = std::max(tremor_, std::min((radius - least_shaking_radius) / 10, 7.F));
}

void Effects::stain(std::string_view sprite, Vec2 at, float size, Colour colour) {
    landscape_.stain({.sprite = sprites_.load(sprite),
                      .at = at,
                      .size = size,
                      .degrees = random_.uniform({0, 360}),
                      .tint = colour,
                      .frame = static_cast<std::uint8_t>(random_.below(256))});
}

void Effects::cue(const std::variant<Sound, std::string>& sound, Vec2 at) {
    if (std::none_of(cues_.begin(), cues_.end(), [&](const Cue& cue) { return cue.sound == sound; })) {
        cues_.push_back({sound, at});
    }
}

void Effects::step() {
    simulation_.step();
    tremor_ *= decay(simulation_.now().dt, 0.08F);
}

Vec2 Effects::shake() const {
    return Random(simulation_.now().number).direction() * tremor_;
}

std::vector<Cue> Effects::take_cues() {
    return std::exchange(cues_, {});
}

} // namespace throng::view
