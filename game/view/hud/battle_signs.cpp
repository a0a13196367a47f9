// Signs on the map: where the next wave comes from and by which route, and the place that a hint means.
#include <game/view/hud/battle_hud.hpp>

#include <game/view/hud/wall_row.hpp>

#include <throng/geometry/network.hpp>

#include <set>

namespace throng::view {
namespace {

/// Paths that begin together share one.
struct Lair {
    Wayline mouth;
    std::vector<Herd> herds;
};

std::vector<Lair> lairs_of(const game::Battle& battle, const game::Wave& wave) {
    std::vector<Lair> lairs;
    for (const game::Group& group : wave.groups) {
        const Wayline mouth = battle.simulation().paths()[group.path]->waylines().front();
        const auto same = std::ranges::find_if(
            lairs, [&](const Lair& lair) { return length(lair.mouth.at - mouth.at) < mouth.width / 2; });
        Lair& lair = same != lairs.end() ? *same : lairs.emplace_back(Lair{mouth});
        add_to(lair.herds, battle.rulebook().creeps.find(group.creep), group.count);
    }
    return lairs;
}

/// The nearest to `at` where a tower on offer has room, if that is still the place that a hint could mean.
std::optional<Vec2> free_ground_near(const game::Battle& battle, Vec2 at) {
    constexpr int rings = 6;
    constexpr float ring_width = 14;
    const auto& offer = battle.rulebook().towers;
    const auto widest = std::ranges::max_element(offer, {}, &game::TowerKind::radius);
    return place_near(at, rings, ring_width,
                      [&](Vec2 place) { return widest != offer.end() && battle.has_room(*widest, place); });
}

/// `slack` is how far beside it a tower still counts.
bool is_built_on(const game::Battle& battle, Vec2 at, float slack) {
    return std::ranges::any_of(battle.towers(), [&](Entity entity) {
        const game::Tower& tower = battle.tower(entity);
        return length(tower.at - at) < 2 * battle.kind_of(tower).radius + slack;
    });
}

} // namespace

std::vector<Box> gates_of(const game::Battle& battle) {
    constexpr float gatehouse = 30;
    std::vector<Box> gates;
    for (const PathRef& path : battle.simulation().paths().all()) {
        if (path->is_exit()) {
            const Wayline end = path->waylines().back();
            const Vec2 across = perpendicular(end.direction) * end.width / 2.F;
            gates.push_back(Viewport::Drag{end.at - across, end.at + across}.box().grown(gatehouse));
        }
    }
    return gates;
}

/// In a fight the routes would hide the crowd, so they show only while the player points at the wave's panel.
void BattleHud::show_next_wave(bool asked) {
    const std::optional<game::Wave> wave = battle_.next_wave();
    if (!wave || battle_.outcome() != game::Outcome::running) {
        return;
    }
    const Paths& paths = battle_.simulation().paths();
    const bool with_routes = asked || !battle_.fighting();
    if (with_routes) {
        std::set<std::pair<bool, std::string_view>> routes;
        for (const game::Group& group : wave->groups) {
            for (const PathRef& path : game::paths_from(paths, paths[group.path])) {
                routes.emplace(battle_.rulebook().creeps.find(group.creep)->flies, path->name());
            }
        }
        for (const auto& [flown, name] : routes) {
            if (flown || paths[name]->design().route != Routing::quickest) {
                show_route(*paths[name], flown);
            }
        }
    }
    if (asked && battle_.fighting()) { // the dots on the ground are still those of the wave that is under way
        for (const game::Track& track : scout_->ask(battle_, battle_.wave() + 1, game::blocks_of(battle_)).before) {
            show_track(track, theme::text);
        }
    }
    if (with_routes || entrances_of(paths).size() > 1) {
        for (const Lair& lair : lairs_of(battle_, *wave)) {
            show_lair(lair.mouth, lair.herds);
        }
    }
}

/// Chevrons that drift along it.
void BattleHud::show_route(const Path& path, bool flown) {
    constexpr float apart = 44; // on the screen
    constexpr float most_chevrons = 2000;
    const float stride = std::max(apart / on_screen(1.F), path.length() / most_chevrons);
    const float drift = pulse_ * 0.7F + (flown ? 0.5F : 0);
    for (float along = (drift - std::floor(drift)) * stride; along < path.length(); along += stride) {
        const Wayline line = path.at(along);
        const Vec2 at = on_screen(line.at);
        if (Box{{0, 0}, ui_.size()}.contains(at)) {
            const Vec2 ahead = line.direction * 3.5F;
            const std::array chevron{at - ahead + perpendicular(ahead) * 2.F, at + ahead,
                                     at - ahead - perpendicular(ahead) * 2.F};
            ui_.line(chevron, theme::faded(theme::well, 0.7F), 6);
            ui_.line(chevron, flown ? sky : theme::text, 2.8F);
        }
    }
}

/// A ring, and a tag of who will come out. The tag stays on the screen when the lair does not.
void BattleHud::show_lair(const Wayline& mouth, std::span<const Herd> herds) {
    constexpr float widest_row = 190;
    const Vec2 at = on_screen(mouth.at);
    const float radius = std::clamp(on_screen(mouth.width) * 0.6F, 16.F, 90.F);
    show_beacon(at, radius, theme::bad);
    ui_.reserve(Box{at, at}.grown(radius));
    // The tag would hide ground that the player may want, or much of a fight that a phone has come close to.
    if (hand_ != Hand{} || (ui_.narrow() && battle_.fighting() && !layout_.room.contains(at))) {
        return;
    }
    const Vec2 size{herd_row_width(ui_, herds, widest_row) + 50, 30};
    const Vec2 least = layout_.room.min + Vec2(screen_margin, 44);
    const Vec2 most = layout_.room.max - size - Vec2(screen_margin, 4);
    Vec2 corner = at - Vec2(size.x / 2, radius + size.y + 6);
    corner.y = corner.y < least.y ? at.y + radius + 6 : corner.y;
    const Box tag =
        box_at({std::max(std::min(corner.x, most.x), least.x), std::max(std::min(corner.y, most.y), least.y)}, size);
    ui_.reserve(tag);
    ui_.fill(tag, theme::faded(theme::panel, 0.88F), 15);
    ui_.outline(tag, theme::bad, 15, 1.5F);
    ui_.text(point_of(tag, {0, 0.5F}) + Vec2(11, 0), "Next", {Font::small, theme::bad});
    herd_row(ui_, point_of(tag, {0, 0.5F}) + Vec2(48, 0), herds, widest_row);
}

/// Its dark rims show on any ground.
void BattleHud::show_beacon(Vec2 at, float radius, Colour colour) {
    constexpr Colour clear{0, 0, 0, 0};
    const float pulse = pulse_ - std::floor(pulse_);
    for (const auto& [reach, opacity] : {std::pair{radius + 20 * pulse, 0.8F * (1 - pulse)}, {radius, 1.F}}) {
        ui_.circle(at, reach, clear, theme::faded(theme::well, 0.8F * opacity), 7);
        ui_.circle(at, reach, clear, theme::faded(colour, opacity), 3);
    }
}

/// A place to build on moves aside once it is taken, or else has served its turn.
std::optional<Vec2> BattleHud::hinted_place() const {
    constexpr float near_enough = 40;
    const game::Hint* hint = battle_.hint();
    if (hint == nullptr || !hint->at || replay_ || battle_.settings().endless) {
        return std::nullopt;
    }
    if (hint->until == game::Deed::build) {
        return is_built_on(battle_, *hint->at, 0) ? free_ground_near(battle_, *hint->at) : hint->at;
    }
    return hint->until == game::Deed::call && is_built_on(battle_, *hint->at, near_enough) ? std::nullopt : hint->at;
}

void BattleHud::show_hint() {
    constexpr float seconds_to_read = 10;
    const game::Hint* hint = battle_.hint();
    if (std::exchange(hint_seen_, hint) != hint) {
        hint_until_ = ui_.time() + seconds_to_read;
    }
    if (hint == nullptr || replay_ || battle_.settings().endless) {
        return;
    }
    if (const std::optional<Vec2> at = hinted_place()) {
        show_beacon(on_screen(*at), 15, theme::text);
        ui_.reserve(Box{on_screen(*at), on_screen(*at)}.grown(16));
    }
    const bool at_work =
        viewport_.drag() || stroke_ || ghost_ || carrying_; // it would lie over that, or under its price
    const bool cramped = is_panel_docked() && (selected_ || (battle_.fighting() && ui_.time() > hint_until_));
    if (!at_work && !cramped) {
        ui_.set_layer(Layer::front);
        banner(ui_, point_of(layout_.room, {0.5F, 0}) + Vec2(0, 6), {0.5F, 0}, hint->text, theme::gold,
               ui_.roomy() ? 648 : size_of(layout_.room).x - 2 * screen_margin);
        ui_.set_layer(Layer::map);
    }
}

} // namespace throng::view
