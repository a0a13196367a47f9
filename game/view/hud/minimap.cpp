#include <game/view/hud/minimap.hpp>

#include <game/view/ui/widgets.hpp>

namespace throng::view {
namespace {

constexpr float minimap_rim = 4;
/// Of the creeps, so that it costs the same for any crowd.
constexpr std::int64_t most_dots = 300;

} // namespace

void Minimap::paint_ground(const Ui& ui, const Box& box, const Viewport& viewport, BattleView& view) {
    box_ = box;
    const glm::vec<2, int> pixels(size_of(box.grown(-minimap_rim)) * ui.unit());
    if (is_empty(box) || (!stale_ && ground_.size() == Vec2(pixels))) {
        return;
    }
    stale_ = false;
    ground_ = Bitmap(pixels.x, pixels.y);
    camera_ = Camera::fitting(viewport.world(), {{0, 0}, ground_.size()});
    view.draw_ground(ground_.canvas(), camera_);
}

void Minimap::frame(Ui& ui, const game::Battle& battle, Viewport& viewport, const Box& room,
                    std::optional<Vec2> mark) const {
    if (is_empty(box_)) {
        return;
    }
    const Box inside = box_.grown(-minimap_rim);
    const Camera small{camera_.scale / ui.unit(), inside.min + camera_.origin / ui.unit()};
    panel(ui, box_);
    ui.picture(inside.min, ground_);
    const auto dot = [&](Vec2 place, float size, Colour colour) {
        if (const Vec2 at = small.to_screen(place); inside.contains(at)) {
            ui.fill(box_around(at, Vec2(size)), colour);
        }
    };
    const auto stride = static_cast<std::size_t>(battle.census().alive / most_dots + 1);
    battle.simulation().world().each_table([&](const Rows& rows) {
        const auto positions = rows.column<const Position>();
        const std::size_t creeps = std::min(positions.size(), rows.column<const game::Health>().size());
        for (std::size_t row = 0; row < creeps; row += stride) {
            dot(positions[row].value, 2, {232, 40, 48});
        }
    });
    for (const Entity tower : battle.towers()) {
        dot(battle.tower(tower).at, 4.5F, theme::well);
        dot(battle.tower(tower).at, 2.5F, theme::gold);
    }
    if (mark) {
        ui.circle(small.to_screen(*mark), 4, theme::shadow, theme::text);
    }
    const auto shrunk = [&](Vec2 at) { return small.to_screen(viewport.camera().to_world(at * ui.unit())); };
    if (const Box seen = overlap_of({shrunk(room.min), shrunk(room.max)}, inside); !is_empty(seen)) {
        ui.outline(seen, theme::text, 2, 1.5F);
    }
    if (ui.area("Minimap", box_).held) {
        viewport.look_at(small.to_world(ui.pointer()));
    }
}

} // namespace throng::view
