#include <game/view/paint/battle_view.hpp>

#include <game/view/paint/battle_effects.hpp>
#include <game/view/ui/theme.hpp>

#include <throng/geometry/network.hpp>
#include <throng/render/mesh.hpp>

namespace throng::view {
namespace {

using game::Look;

/// A tower's sprites are this many of its radii across.
constexpr float tower_span = 2.4F;
constexpr float turret_overhang = 1.22F;
constexpr float recoil_distance = 4;
/// Only creeps this large have a health bar, and only while there are few enough of a kind to read them.
constexpr float least_radius_for_bar = 7;
constexpr std::size_t most_bars = 200;

constexpr Colour chilled{120, 200, 255};
constexpr Colour alight{255, 206, 64};
constexpr Colour enraged{255, 40, 150};

/// A trail is a row of dots that drift along it, in world units and units a second.
constexpr float dot_spacing = 15;
constexpr float dot_size = 4.5F;
constexpr double dot_speed = 20;

Scenery landmark(const char* sprite, const Wayline& line, float size, float behind, int layer) {
    return {.sprite = sprite,
            .at = line.at - line.direction * behind,
            .size = Range(size),
            .angle = degrees_of(line.direction),
            .layer = layer};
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

LandscapeDesign landscape_of(const Scene& scene, const game::Level& level) {
    LandscapeDesign design = landscape_of(scene);
    std::vector<Scenery> terrain;
    for (const auto& [zones, ground] :
         {std::pair{&level.water, Ground::water}, {&level.pits, Ground::pit}, {&level.obstacles, Ground::rock}}) {
        for (const Zone& zone : *zones) {
            terrain.push_back({.zone = zone, .ground = ground});
        }
    }
    design.scenery.insert(design.scenery.begin(), terrain.begin(), terrain.end());
    if (!design.background.roads) {
        return design;
    }
    for (const PathRef& path : entrances_of(design.paths)) {
        if (const Wayline first = path->waylines().front(); !path->design().closed) {
            design.scenery.push_back(landmark("lair", first, 1.75F * first.width, -0.06F * first.width, 1));
        }
    }
    for (const PathRef& path : design.paths.all()) {
        if (const Wayline last = path->waylines().back(); path->is_exit()) {
            design.scenery.push_back(landmark("gate", last, 2 * last.width, 0.06F * last.width, 1));
        }
    }
    return design;
}

void BattleView::Creeps::adjust(const Rows& rows, std::span<Figure> figures) const {
    const auto show = [figures](const auto& statuses, Colour tint) {
        for (std::size_t i = 0; i < statuses.size(); ++i) {
            if (statuses[i].seconds > 0) {
                figures[i].bleached = true;
                figures[i].tint = tint;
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
    show(rows.column<const game::Chill>(), chilled);
    show(rows.column<const game::Burning>(), alight);
}

BattleView::BattleView(const Scene& scene, const game::Battle& battle, Sprites& sprites)
    : battle_(battle), sprites_(sprites),
      landscape_(landscape_of(scene, battle.level()), sprites, battle.simulation().workers()),
      renderer_(sprites, battle.simulation().workers()), creeps_(sprites),
      effects_(sprites, landscape_, battle.settings().simulation.hz), steps_seen_(battle.simulation().now().number) {
    landscape_.set_gradual(true);
    for (const game::TowerKind& kind : battle.rulebook().towers) {
        sprites.load(kind.sprite);
    }
    for (const game::CreepKind& kind : battle.rulebook().creeps) {
        sprites.load(kind.sprite);
    }
}

void BattleView::step() {
    const std::int64_t steps = battle_.simulation().now().number;
    advancing_ = steps != steps_seen_;
    steps_seen_ = steps;
    turn_turrets();
    if (advancing_) {
        show_last_step(battle_, effects_);
    }
    effects_.step();
}

void BattleView::turn_turrets() {
    const float dt = battle_.simulation().now().dt;
    const std::vector<game::Firing>& firings = battle_.happenings().firings;
    for (const Entity entity : battle_.towers()) {
        const game::Tower& tower = battle_.tower(entity);
        turrets_.resize(std::max<std::size_t>(turrets_.size(), tower.number + 1));
        Turret& turret = turrets_[tower.number];
        const Look look = battle_.kind_of(tower).look;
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

void BattleView::add_trail(const game::Trail& trail, double step, const Box& seen) {
    const SpriteId disc = sprites_.load("disc");
    auto ahead =
        static_cast<float>(std::fmod(std::max(step, 0.) / battle_.simulation().now().hz * dot_speed, dot_spacing));
    for (std::size_t i = 1; i < trail.points.size(); ++i) {
        const Vec2 stride = trail.points[i] - trail.points[i - 1];
        while (ahead < length(stride)) {
            if (const Vec2 at = trail.points[i - 1] + unit(stride) * ahead; seen.contains(at)) {
                figures_.push_back(
                    {.sprite = disc, .at = at, .size = dot_size + 2, .tint = theme::faded(theme::well, 0.25F)});
                figures_.push_back({.sprite = disc,
                                    .at = at,
                                    .size = dot_size,
                                    .tint = trail.breaks ? theme::bad : theme::faded(theme::text, 0.8F)});
            }
            ahead += dot_spacing;
        }
        ahead -= length(stride);
    }
}

void BattleView::add_tower(const game::Tower& tower) {
    const game::TowerKind& kind = battle_.kind_of(tower);
    const Turret turret = tower.number < turrets_.size() ? turrets_[tower.number] : Turret{tower.facing};
    const bool spins = kind.look == Look::vortex || kind.look == Look::frost;
    const float kick = kind.look == Look::press ? -2 * recoil_distance : recoil_distance;
    Figure figure{.sprite = sprites_.load("plinth"),
                  .at = tower.at,
                  .size = tower_span * kind.radius,
                  .tint = tower.wrecked > 0 ? Colour{110, 100, 100} : Colour{},
                  .frame = static_cast<std::uint8_t>(std::min(tower.grade, 2))};
    figures_.push_back(figure);
    figure.sprite = sprites_.load(kind.sprite);
    figure.degrees = turret.degrees;
    figure.size *= turret_overhang;
    figure.at -= direction_of(turret.degrees) * (spins ? 0 : kick * turret.recoil);
    figures_.push_back(figure);
}

void BattleView::add_shot(const game::Shot& shot, double step) {
    Figure figure = flight_of(shot, step);
    const bool down = shot.progress(step) >= 1;
    const auto turned = static_cast<float>(std::fmod(step / battle_.simulation().now().hz, 60));
    const auto show = [&](const char* sprite, float size, Colour tint = {}) {
        figure.sprite = sprites_.load(sprite);
        figure.size = size;
        figure.tint = tint;
        figures_.push_back(figure);
    };
    if (shot.look == Look::boulder) {
        figure.degrees = turned * 420;
        show("boulder", 2.1F * shot.radius);
    } else if (shot.look == Look::vortex) {
        const auto seconds_left =
            static_cast<float>((static_cast<double>(shot.ends) - step) / battle_.simulation().now().hz);
        figure.degrees = turned * 360;
        show("swirl", down ? 2 * shot.radius : 18,
             theme::faded({186, 140, 255}, std::clamp(4 * seconds_left, 0.F, 1.F)));
    } else if (down) {
        return;
    } else if (shot.look == Look::shell) {
        show("shell", 8);
    } else if (shot.look == Look::bomb) {
        show("bomb", 30);
    } else if (shot.look == Look::press) {
        figure.height /= 4;
        show("plate", 2 * shot.radius, theme::faded({}, shot.progress(step)));
    } else if (shot.look != Look::flame) {
        show("spark", 22, shot.look == Look::frost ? chilled : Colour{255, 244, 180});
    }
}

void BattleView::draw(const Canvas& canvas, const Camera& camera, float share) {
    const float battle_share = advancing_ ? share : 1;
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
    if (battle_.has_maze()) {
        figures_.clear();
        add_towers(true);
        for (const game::Trail& trail : trails_.present(battle_)) {
            add_trail(trail, step, camera.to_world(canvas.clip).grown(dot_size));
        }
        renderer_.draw(canvas, camera, figures_);
    }
    renderer_.draw(canvas, camera, creeps_.of(battle_.simulation(), battle_share));
    landscape_.draw_over(canvas);
    figures_.clear();
    add_towers(false);
    if (battle_.outcome() == game::Outcome::running) { // or they would hang in the air
        for (const game::Shot& shot : battle_.shots()) {
            add_shot(shot, step);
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
        for (std::size_t i = 0; i < std::min(healths.size(), bodies.size()) && rows.size() <= most_bars; ++i) {
            if (bodies[i].radius >= least_radius_for_bar && healths[i].value < healths[i].full) {
                bars.add(camera, rows.column<const Position>()[i].value, bodies[i].radius,
                         healths[i].value / healths[i].full, theme::bad);
            }
        }
    });
    for (const Entity entity : battle_.towers()) {
        const game::Tower& tower = battle_.tower(entity);
        const game::TowerKind& kind = battle_.kind_of(tower);
        if (tower.health < kind.health) {
            bars.add(camera, tower.at, kind.radius, tower.health / kind.health, theme::good);
        }
    }
    draw_meshes(canvas, std::array{Mesh{bars.vertices, bars.indices}}, battle_.simulation().workers());
}

} // namespace throng::view
