// Rows of walls that are laid or sold in one drag, and the way that a change would leave.
#include <game/view/hud/battle_hud.hpp>

#include <game/view/hud/wall_row.hpp>

namespace throng::view {

bool BattleHud::drag_walls() {
    const bool clears = hand_.holds == Hand::Holds::clearing;
    std::optional<Viewport::Drag> stroke = viewport_.drag();
    if (const std::optional<Vec2> pointer = viewport_.pointer(); clears && !stroke && pointer) {
        stroke = {*pointer, *pointer, viewport_.clicked()};
    }
    if (stroke) {
        const Offer offer = preview_stroke(*stroke);
        show_remark(offer);
        if (stroke->released) {
            carry_out(offer);
        }
    }
    return clears || stroke;
}

/// The stroke stands until it is confirmed, and a drag from near one of its ends moves that end.
bool BattleHud::drag_walls_by_finger() {
    constexpr float finger_slack = 28;
    const bool clears = hand_.holds == Hand::Holds::clearing;
    const auto extent = [&](const Viewport::Drag& stroke) {
        return Box{on_screen(stroke.box().min), on_screen(stroke.box().max)};
    };
    const std::optional<Viewport::Drag> drag = viewport_.drag();
    std::optional<Viewport::Drag> shown = drag ? drag : stroke_;
    bool confirmed = false;
    if (drag && stroke_) {
        const bool last = length(drag->from - stroke_->to) <= length(drag->from - stroke_->from);
        if (const Vec2 end = last ? stroke_->to : stroke_->from; on_screen(length(drag->from - end)) < finger_slack) {
            shown = stroke_;
            (last ? shown->to : shown->from) += drag->to - drag->from;
        }
    } else if (const std::optional<Vec2> tap = viewport_.pointer(); tap && viewport_.clicked()) {
        confirmed = stroke_ && extent(*stroke_).grown(finger_slack).contains(on_screen(*tap));
        shown = confirmed ? stroke_ : clears ? std::optional(Viewport::Drag{*tap, *tap}) : std::nullopt;
    }
    const bool dropped = stroke_ && !shown;
    stroke_ = !drag || drag->released ? shown : stroke_;
    if (!shown) {
        if (clears) {
            instruct();
        }
        return clears || dropped;
    }
    const Offer offer = preview_stroke(*shown);
    for (const Vec2 end : {shown->from, shown->to}) {
        ui_.circle(on_screen(end), 16, theme::faded(theme::text, 0.18F), theme::text, 2);
    }
    confirmed = (!drag && ask_to_confirm(offer, extent(*shown).grown(8))) || confirmed;
    show_remark(offer);
    if (confirmed) {
        carry_out(offer);
    }
    return true;
}

BattleHud::Offer BattleHud::preview_stroke(const Viewport::Drag& stroke) {
    const game::TowerKind* const kind = tower_in_hand();
    return kind != nullptr ? preview_row(*kind, stroke) : preview_clearing(stroke);
}

BattleHud::Offer BattleHud::preview_row(const game::TowerKind& kind, const Viewport::Drag& stroke) {
    const std::vector<Vec2> row = wall_row(battle_, kind, stroke.from, stroke.to);
    std::vector<game::Order> orders;
    std::vector<Block> blocks = game::blocks_of(battle_);
    ui_.line(std::array{on_screen(stroke.from), on_screen(stroke.to)}, theme::faded(theme::well, 0.35F), 2);
    for (const Vec2 at : row) {
        const bool affordable = can_afford(kind.cost * static_cast<double>(orders.size() + 1));
        ui_.circle(on_screen(at), on_screen(kind.radius) + 2, {0, 0, 0, 0}, affordable ? theme::gold : theme::bad, 2);
        show_ghost(kind, at, affordable);
        if (affordable) {
            orders.push_back({.build = kind.name, .at = at});
            blocks.push_back(battle_.wall_of(kind, at));
        }
    }
    const std::optional<Remark> way = show_tracks(std::move(blocks));
    const auto count = std::ssize(orders);
    Remark remark{counted(count, "wall"), theme::gold};
    if (row.empty()) {
        remark = {"There is no room there", theme::bad};
    } else if (orders.size() < row.size()) {
        remark = {"You have gold for only " + with_commas(count) + " of " + counted(std::ssize(row), "wall"),
                  theme::bad};
    }
    if (count > 0 && !battle_.sandbox_crowd()) {
        remark.text += ": " + exact_text(kind.cost * static_cast<double>(count)) + " gold";
    }
    if (way) {
        remark = {remark.text + "\n" + way->text, way->colour == theme::bad ? theme::bad : remark.colour};
    }
    return {stroke.to, on_screen(kind.radius), remark, orders};
}

BattleHud::Offer BattleHud::preview_clearing(const Viewport::Drag& stroke) {
    const Box box = stroke.box();
    const Box outline{on_screen(box.min), on_screen(box.max)};
    ui_.fill(outline, theme::faded(theme::bad, 0.15F));
    ui_.outline(outline, theme::bad, 0, 2);
    std::vector<game::Order> orders;
    std::vector<Block> blocks = game::blocks_of(battle_);
    double refund = 0;
    for (const Entity entity : battle_.towers()) {
        const game::Tower& tower = battle_.tower(entity);
        const game::TowerKind& kind = battle_.kind_of(tower);
        const Vec2 nearest{std::clamp(tower.at.x, box.min.x, box.max.x), std::clamp(tower.at.y, box.min.y, box.max.y)};
        if (is_wall(kind) && length(nearest - tower.at) < kind.radius) {
            orders.push_back({.sell = tower.at});
            refund += game::Battle::refund(tower);
            std::erase_if(blocks, [&](const Block& block) { return block.at == tower.at; });
            ui_.circle(on_screen(tower.at), on_screen(kind.radius), theme::faded(theme::bad, 0.6F), theme::bad);
        }
    }
    Remark remark{"Drag over walls to sell them", theme::panel_edge};
    if (!orders.empty()) {
        const std::optional<Remark> way = show_tracks(std::move(blocks));
        remark = {"Sell " + counted(std::ssize(orders), "wall") +
                      (battle_.sandbox_crowd() ? "" : " for " + exact_text(refund) + " gold") +
                      (way ? "\n" + way->text : ""),
                  theme::gold};
    }
    return {stroke.to, 14, remark, orders};
}

std::optional<BattleHud::Remark> BattleHud::show_tracks(std::vector<Block> imagined) {
    const auto& [wave, before, after] =
        scout_->ask(battle_, battle_.wave() + (battle_.fighting() ? 0 : 1), std::move(imagined));
    std::optional<Remark> seal;
    float gain = 0; // in per cent, of the way that changes most
    for (const game::Track& track : after) {
        show_track(track, theme::gold);
        const auto old = std::ranges::find_if(
            before, [&](const game::Track& other) { return other.path == track.path && other.creep == track.creep; });
        if (!track.breaks) {
            const float change =
                old != before.end() && !old->breaks ? 100 * (track.length() / std::max(old->length(), 1.F) - 1) : 0;
            gain = std::abs(change) > std::abs(gain) ? change : gain;
        } else if (old == before.end() || !old->breaks) {
            const bool for_all = &track == &*std::ranges::find(after, track.path, &game::Track::path);
            seal = {for_all ? "This seals the way: they will break through"
                            : game::title_of(track.creep) + " will not fit, and will break through",
                    theme::bad};
        }
    }
    if (!seal && std::abs(gain) >= 1) {
        return Remark{(gain > 0 ? "The way grows by " : "The way shrinks by ") +
                          whole_text(std::round(std::abs(gain))) + "%",
                      theme::gold};
    }
    return seal;
}

void BattleHud::show_track(const game::Track& track, Colour colour) {
    constexpr float least_apart = 5; // on the screen, or the line's joints would show
    std::vector<Vec2> line;
    for (const Vec2 point : track.points) {
        if (line.empty() || length(on_screen(point) - line.back()) >= least_apart) {
            line.push_back(on_screen(point));
        }
    }
    ui_.line(line, theme::faded(theme::well, 0.6F), 5.5F);
    ui_.line(line, track.breaks ? theme::bad : colour, 2.5F);
}

} // namespace throng::view
