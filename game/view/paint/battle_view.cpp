#include <game/view/paint/battle_view.hpp>

#include <game/view/paint/battle_effects.hpp>
#include <game/view/paint/masonry.hpp>
#include <game/view/sound/sound_file.hpp>
#include <game/view/ui/theme.hpp>

#include <throng/render/mesh.hpp>

#include <set>

namespace throng::view {
namespace {

using game::Look;

constexpr float turret_overhang = 1.22F;
constexpr float recoil_distance = 4;
/// In seconds, from each tower's animation to the next one's.
constexpr double out_of_step = 0.618;
/// Only creeps this large have a health bar, and only while there are few enough of a kind to read them.
constexpr float least_radius_for_bar = 7;
constexpr std::size_t most_bars = 200;

/// A shield's bubble is this many of its creep's radii across.
constexpr float bubble_span = 3.1F;

/// A corpse is this many of its creep's radii across.
constexpr float remains_span = 2.6F;
/// In seconds: how long a lingering shot takes to spread, and to fade.
constexpr float spreading_seconds = 0.25F;

constexpr Colour chilled{120, 200, 255};
constexpr Colour frozen{232, 250, 255};
constexpr Colour alight{255, 206, 64};
constexpr Colour enraged{255, 40, 150};

/// A track is a row of dots that drift along it, in world units and units a second; in pixels when zoomed out.
constexpr float dot_spacing = 15;
constexpr float dot_size = 4.5F;
constexpr double dot_speed = 20;

/// How long a Streak is shown: it flies fast to its target, or spreads from a tower that does not aim.
double seconds_of(const game::Firing& firing) {
    constexpr float speed = 1000; // units/s
    constexpr double spreading = 0.4;
    return firing.from == firing.to ? spreading : std::max(length(firing.to - firing.from) / speed, 0.05F);
}

bool lingers(const game::Shooter& shooter) {
    return (shooter.tower != nullptr ? shooter.tower->weapon_at(shooter.grade) : shooter.power->weapon).linger > 0;
}

/// Plain boxes, as one mesh.
struct Bars {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;

    void fill(const PixelBox& box, Colour colour) {
        for (const std::uint32_t corner : box_indices) {
            indices.push_back(static_cast<std::uint32_t>(vertices.size()) + corner);
        }
        std::ranges::copy(box_vertices(Camera{}.to_world(box), colour), std::back_inserter(vertices));
    }

    void add(const Camera& camera, Vec2 at, float radius, float share, Colour colour) {
        const PixelBox bar = camera.to_screen(Box{at + Vec2(-radius, -radius - 6), at + Vec2(radius, -radius - 4.5F)});
        const auto lit = static_cast<int>(std::ceil(static_cast<float>(bar.width()) * std::clamp(share, 0.F, 1.F)));
        fill({bar.left - 1, bar.top - 1, bar.right + 1, bar.bottom + 1}, theme::well);
        fill({bar.left, bar.top, bar.left + lit, bar.bottom}, colour);
    }
};

} // namespace

BattleView::Creeps::Creeps(Sprites& sprites) : ParticleFigures(sprites), remains_(sprites.load("remains")) {}

void BattleView::Creeps::adjust(const Rows& rows, std::span<Figure> figures) const {
    if (rows.has<game::Corpse>()) {
        const auto bodies = rows.column<const Body>();
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            figures[i].sprite = remains_;
            figures[i].size = remains_span * bodies[i].radius;
            figures[i].tint = {255, 255, 255, figures[i].tint.alpha};
        }
        return;
    }
    const auto show = [figures](const auto& statuses, const auto& tint_of) {
        for (std::size_t i = 0; i < statuses.size(); ++i) {
            if (statuses[i].seconds > 0) {
                figures[i].bleached = true;
                figures[i].tint = tint_of(statuses[i]);
            }
        }
    };
    const auto plights = rows.column<const Plight>();
    for (std::size_t i = 0; i < plights.size(); ++i) {
        if (plights[i].headlong) {
            figures[i].bleached = true;
            figures[i].tint = enraged;
        }
    }
    show(rows.column<const game::Chill>(), [](const game::Chill& chill) { return chill.slow >= 1 ? frozen : chilled; });
    show(rows.column<const game::Burning>(), [](const game::Burning& /*any*/) { return alight; });
}

void BattleView::Shields::adjust(const Rows& rows, std::span<Figure> figures) const {
    const auto healths = rows.column<const game::Health>();
    const auto bodies = rows.column<const Body>();
    for (std::size_t i = 0; i < figures.size(); ++i) {
        const bool shielded = i < std::min(healths.size(), bodies.size()) && healths[i].shield > 0;
        figures[i] = {.sprite = bubble_,
                      .at = figures[i].at,
                      .size = shielded ? bubble_span * bodies[i].radius : 0,
                      .tint = shielded ? Colour{} : Colour{0, 0, 0, 0},
                      .height = shielded ? figures[i].height : 0};
    }
}

BattleView::BattleView(const Scene& scene, const game::Battle& battle, Sprites& sprites)
    : battle_(battle), sprites_(with_sprites_of(scene, sprites)), designs_(scene.sprites),
      landscape_(landscape_of(scene, battle.level()), sprites, battle.simulation().workers()),
      renderer_(sprites, battle.simulation().workers()), creeps_(sprites), shields_(sprites),
      effects_(sprites, landscape_, battle.settings().simulation.hz), steps_seen_(battle.simulation().now().number) {
    landscape_.set_gradual(true);
    std::set<std::string_view> sounds{""};
    for (const game::Art& art : game::art_of(battle.rulebook())) {
        if (sounds.insert(art.sound).second) {
            load_sound(std::string(art.sound)); // so that a bad one is an error now, as a bad picture is
        }
        sprites.load(art.sprite);
        if (!art.shot.empty()) {
            sprites.load(art.shot);
        }
    }
    for (const game::CreepKind& kind : battle.rulebook().creeps) {
        sprites.load(kind.sprite);
    }
    look_for_shields();
}

void BattleView::step() {
    const std::int64_t steps = battle_.simulation().now().number;
    advancing_ = steps != steps_seen_;
    steps_seen_ = steps;
    seconds_ += battle_.simulation().now().dt;
    turn_turrets();
    look_for_shields();
    std::erase_if(streaks_,
                  [this](const Streak& streak) { return seconds_ - streak.began >= seconds_of(streak.firing); });
    if (advancing_) {
        for (const game::Firing& firing : battle_.happenings().firings) {
            if (firing.seconds <= 0 && !firing.by.art().shot.empty() && !lingers(firing.by)) {
                streaks_.push_back({firing, seconds_});
            }
        }
        show_last_step(battle_, effects_);
    }
    effects_.step();
}

/// In a great crowd it looks at a different few in each step.
void BattleView::look_for_shields() {
    constexpr std::size_t most_looked_at = 1024;
    battle_.simulation().world().each_table([&](const Rows& rows) {
        const auto healths = rows.column<const game::Health>();
        const std::size_t stride = healths.size() / most_looked_at + 1;
        for (std::size_t row = static_cast<std::size_t>(steps_seen_) % stride; row < healths.size(); row += stride) {
            if (healths[row].shield > 0) {
                shields_until_ = seconds_ + static_cast<double>(stride + 1) * battle_.simulation().now().dt;
                return;
            }
        }
    });
}

void BattleView::turn_turrets() {
    const float dt = battle_.simulation().now().dt;
    const std::vector<game::Firing>& firings = battle_.happenings().firings;
    for (const Entity entity : battle_.towers()) {
        const game::Tower& tower = battle_.tower(entity);
        turrets_.resize(std::max<std::size_t>(turrets_.size(), tower.number + 1));
        Turret& turret = turrets_[tower.number];
        const game::TowerKind& kind = battle_.kind_of(tower);
        if (!kind.fires()) {
            continue;
        }
        const Look look = kind.look;
        const bool fired =
            advancing_ && std::any_of(firings.begin(), firings.end(),
                                      [entity](const game::Firing& firing) { return firing.tower == entity; });
        turret.recoil = fired ? 1 : turret.recoil * decay(dt, 0.07F);
        if (tower.wrecked > 0) {
            effects_.spray(Puff::smoke, {tower.at, effects_.random().uniform() < 8 * dt ? 1 : 0, 0.8F, 0.5F, 6});
        } else if (look == Look::vortex || look == Look::frost) {
            turret.degrees =
                wrapped_degrees(turret.degrees + (look == Look::vortex ? 160.F : 25.F) * (1 + 4 * turret.recoil) * dt);
        } else {
            turret.degrees += wrapped_degrees(tower.facing - turret.degrees) * (1 - decay(dt, 0.02F));
        }
    }
}

void BattleView::add_track(const game::Track& track, double step, const Canvas& canvas, const Camera& camera) {
    const float enlarged = std::max(1.F, 1 / camera.scale);
    const Box seen = camera.to_world(canvas.clip).grown(dot_size * enlarged);
    const SpriteId disc = sprites_.load("disc");
    float ahead =
        enlarged *
        static_cast<float>(std::fmod(std::max(step, 0.) / battle_.simulation().now().hz * dot_speed, dot_spacing));
    for (std::size_t i = 1; i < track.points.size(); ++i) {
        const Vec2 stride = track.points[i] - track.points[i - 1];
        while (ahead < length(stride)) {
            if (const Vec2 at = track.points[i - 1] + unit(stride) * ahead; seen.contains(at)) {
                figures_.push_back({.sprite = disc,
                                    .at = at,
                                    .size = (dot_size + 2.5F) * enlarged,
                                    .tint = theme::faded(theme::well, 0.6F)});
                figures_.push_back({.sprite = disc,
                                    .at = at,
                                    .size = dot_size * enlarged,
                                    .tint = track.breaks ? theme::bad : theme::text});
            }
            ahead += dot_spacing * enlarged;
        }
        ahead -= length(stride);
    }
}

void BattleView::add_tower(const game::Tower& tower) {
    const game::TowerKind& kind = battle_.kind_of(tower);
    if (!kind.fires()) {
        if (tower.wrecked > 0) {
            figures_.push_back(rubble_of(tower, kind.radius, sprites_));
        }
        return;
    }
    const Turret turret = tower.number < turrets_.size() ? turrets_[tower.number] : Turret{tower.facing};
    const bool steady = kind.look == Look::vortex || kind.look == Look::frost || kind.look == Look::quake;
    const float kick = kind.look == Look::press || kind.look == Look::gust ? -2 * recoil_distance : recoil_distance;
    Figure figure{.sprite = sprites_.load("plinth"),
                  .at = tower.at,
                  .size = tower_span * kind.radius,
                  .tint = tower.wrecked > 0 ? Colour{110, 100, 100} : Colour{},
                  .frame = static_cast<std::uint8_t>(tower.end.empty() ? std::min(tower.grade, 2) : 2)};
    figures_.push_back(figure);
    figure.sprite = sprites_.load(kind.art_at(tower.grade).sprite);
    const SpriteTraits& traits = sprites_.traits(figure.sprite);
    figure.frame = traits.is_animated() ? traits.frame_at(tower.wrecked > 0 ? 0 : seconds_ + out_of_step * tower.number)
                                        : static_cast<std::uint8_t>(std::min(tower.grade, traits.frames - 1));
    figure.degrees = traits.upright ? 0 : turret.degrees;
    figure.size *= turret_overhang;
    figure.at -= direction_of(turret.degrees) * (steady || traits.upright ? 0 : kick * turret.recoil);
    figures_.push_back(figure);
}

void BattleView::add_own_shot(std::string_view sprite, Figure figure, float across, double age) {
    figure.sprite = sprites_.load(sprite);
    const SpriteTraits& traits = sprites_.traits(figure.sprite);
    figure.size = across > 0 ? across / traits.body : traits.size;
    figure.degrees = traits.upright ? 0 : figure.degrees;
    figure.frame = traits.frame_at(age);
    figures_.push_back(figure);
}

void BattleView::add_streak(const Streak& streak) {
    const game::Firing& firing = streak.firing;
    const double age = seconds_ - streak.began;
    const auto share = static_cast<float>(age / seconds_of(firing));
    if (firing.from == firing.to) {
        add_own_shot(firing.by.art().shot, {.at = firing.to, .tint = theme::faded({}, std::min(2 - 2 * share, 1.F))},
                     2 * firing.radius * (0.3F + 0.7F * share), age);
    } else {
        const Vec2 to = seen_at(firing.to, firing.height);
        add_own_shot(firing.by.art().shot,
                     {.at = mix(firing.from, to, 0.15F + 0.85F * share), .degrees = degrees_of(to - firing.from)}, 0,
                     age);
    }
}

void BattleView::add_pool(const game::Shot& shot, double step) {
    const auto share_of = [&](double steps) {
        return std::clamp(static_cast<float>(steps) * battle_.simulation().now().dt / spreading_seconds, 0.F, 1.F);
    };
    if (const float spread = share_of(step - static_cast<double>(shot.lands));
        spread > 0 && battle_.rulebook().shooter_of(shot).art().shot.empty()) {
        figures_.push_back(
            {.sprite = sprites_.load("pool"),
             .at = shot.to,
             .size = 2.1F * shot.radius * (1 + spread) / 2,
             .degrees = static_cast<float>(shot.fired % 360),
             .tint = theme::faded({}, std::min(spread, share_of(static_cast<double>(shot.ends) - step)))});
    }
}

void BattleView::add_shot(const game::Shot& shot, double step) {
    Figure figure = flight_of(shot, step);
    if (const auto* const aloft = battle_.simulation().world().try_get<Height>(shot.target); is_airborne(aloft)) {
        figure.height += aloft->value * shot.progress(step);
    }
    const bool down = shot.progress(step) >= 1;
    const auto turned = static_cast<float>(std::fmod(step / battle_.simulation().now().hz, 60));
    const auto show = [&](const char* sprite, float size, Colour tint = {}) {
        figure.sprite = sprites_.load(sprite);
        figure.size = size;
        figure.tint = tint;
        figures_.push_back(figure);
    };
    const game::Art art = battle_.rulebook().shooter_of(shot).art();
    if (!art.shot.empty()) {
        if (!down || shot.ends > shot.lands) {
            figure.degrees = shot.velocity == Vec2{0, 0} ? figure.degrees : degrees_of(shot.velocity);
            add_own_shot(art.shot, figure, down ? 2 * shot.radius : 0,
                         (step - static_cast<double>(shot.fired)) / battle_.simulation().now().hz);
        }
    } else if (shot.look == Look::boulder) {
        figure.degrees = turned * 420;
        show("boulder", 2.1F * shot.radius);
    } else if (shot.look == Look::vortex) {
        const auto seconds_left =
            static_cast<float>((static_cast<double>(shot.ends) - step) / battle_.simulation().now().hz);
        figure.degrees = turned * 360;
        show("swirl", down ? 2 * shot.radius : 18,
             theme::faded(art.colour.value_or(Colour{186, 140, 255}),
                          std::clamp(seconds_left / spreading_seconds, 0.F, 1.F)));
    } else if (down) {
        return;
    } else if (shot.look == Look::shell) {
        show("shell", 8);
    } else if (shot.look == Look::tar) {
        show("pool", 12);
    } else if (shot.look == Look::bomb) {
        show("bomb", 30);
    } else if (shot.look == Look::press) {
        figure.height /= 4;
        show("plate", 2 * shot.radius, theme::faded({}, shot.progress(step)));
    } else if (shot.look != Look::flame && shot.look != Look::gust && shot.look != Look::quake &&
               shot.look != Look::beam) {
        show("spark", 22, art.colour.value_or(shot.look == Look::frost ? chilled : Colour{255, 244, 180}));
    }
}

void BattleView::draw_ground(const Canvas& canvas, const Camera& camera) {
    sprites_.define(designs_);
    landscape_.draw_under(canvas, camera);
    landscape_.draw_over(canvas);
}

void BattleView::draw(const Canvas& canvas, const Camera& camera, float share) {
    const float battle_share = advancing_ ? share : 1;
    sprites_.define(designs_);
    landscape_.set_time(seconds_);
    landscape_.draw_under(canvas, camera);
    const double step = static_cast<double>(steps_seen_ - 1) + battle_share;
    const auto add_towers = [&](bool underfoot) {
        for (const Entity entity : battle_.towers()) {
            if (const game::Tower& tower = battle_.tower(entity);
                (battle_.has_maze() && tower.wrecked > 0) == underfoot) {
                add_tower(tower);
            }
        }
    };
    // Once the battle is over, they would hang in the air.
    const std::vector<game::Shot> shots =
        battle_.outcome() == game::Outcome::running ? battle_.shots() : std::vector<game::Shot>();
    figures_.clear();
    for (const game::Shot& shot : shots) {
        if (shot.look == Look::tar) {
            add_pool(shot, step);
        }
    }
    if (battle_.has_maze()) {
        add_towers(true);
        for (const game::Track& track : tracks_.present(battle_)) {
            add_track(track, step, canvas, camera);
        }
    }
    if (!figures_.empty()) {
        renderer_.draw(canvas, camera, figures_);
    }
    renderer_.draw(canvas, camera, creeps_.of(battle_.simulation(), battle_share));
    if (seconds_ < shields_until_) {
        renderer_.draw(canvas, camera, shields_.of(battle_.simulation(), battle_share));
    }
    landscape_.draw_over(canvas);
    figures_.clear();
    add_walls(battle_, sprites_, seconds_, figures_);
    add_towers(false);
    for (const game::Shot& shot : shots) {
        add_shot(shot, step);
    }
    if (battle_.outcome() == game::Outcome::running) {
        for (const Streak& streak : streaks_) {
            add_streak(streak);
        }
    }
    renderer_.draw(canvas, camera, figures_);
    renderer_.draw(canvas, camera, effects_.figures(share));
    draw_health(canvas, camera);
}

void BattleView::draw_health(const Canvas& canvas, const Camera& camera) const {
    Bars bars;
    battle_.simulation().world().each_table([&](const Rows& rows) {
        const auto healths = rows.column<const game::Health>();
        const auto bodies = rows.column<const Body>();
        const auto heights = rows.column<const Height>();
        for (std::size_t i = 0; i < std::min(healths.size(), bodies.size()) && rows.size() <= most_bars; ++i) {
            if (bodies[i].radius >= least_radius_for_bar && healths[i].value < healths[i].full) {
                bars.add(camera,
                         seen_at(rows.column<const Position>()[i].value, heights.empty() ? 0 : heights[i].value),
                         bodies[i].radius, healths[i].value / healths[i].full, theme::bad);
            }
        }
    });
    for (const Entity entity : battle_.towers()) {
        const game::Tower& tower = battle_.tower(entity);
        const game::TowerKind& kind = battle_.kind_of(tower);
        // A row of bars would hide the cracks, so a wall has one only when it is about to fall.
        if (kind.fires() ? tower.health < kind.health : tower.health < kind.health / 3 && tower.wrecked <= 0) {
            bars.add(camera, tower.at, kind.radius, tower.health / kind.health, theme::good);
        }
    }
    draw_meshes(canvas, std::array{Mesh{bars.vertices, bars.indices}}, battle_.simulation().workers());
}

} // namespace throng::view
