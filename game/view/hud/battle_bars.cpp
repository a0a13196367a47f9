// The panels of a battle's state, its next wave and a sandbox's crowd.
#include <game/view/hud/battle_hud.hpp>

namespace throng::view {
namespace {

constexpr double least_crowd = 100;

/// The slider goes by equal factors, and stops at numbers of two figures.
int crowd_at(float share) {
    const double exact = least_crowd * std::pow(game::largest_crowd / least_crowd, share);
    const double unit = std::pow(10, std::floor(std::log10(exact)) - 1);
    return std::min(static_cast<int>(std::lround(std::round(exact / unit) * unit)), game::largest_crowd);
}

} // namespace

void BattleHud::status_panel() {
    struct Gauge {
        const char* icon;
        std::string text;
        Colour colour;
    };
    if (battle_.lives() < lives_seen_) {
        hurt_until_ = ui_.time() + 0.3F;
    }
    lives_seen_ = battle_.lives();
    const std::optional<int> waves = battle_.wave_count();
    const std::string wave =
        std::to_string(skipped_ + battle_.wave()) + (waves ? " / " + std::to_string(skipped_ + *waves) : ", endless");
    std::vector<Gauge> gauges{
        {"icon_life", whole_text(std::ceil(battle_.lives())), ui_.time() < hurt_until_ ? theme::bad : theme::text},
        {"icon_gold", whole_text(battle_.gold()), theme::gold},
        {"icon_wave", wave, theme::text}};
    if (battle_.sandbox_crowd()) {
        gauges = {{"icon_wave", is_top_cramped(ui_) ? "Sandbox" : "Sandbox: everything is free", theme::gold}};
    }
    if (is_top_cramped(ui_)) { // lives and gold, above the wave and the count of creeps
        const Box box =
            box_at(layout_.status.min, {std::min(size_of(layout_.status).x, 200.F), size_of(layout_.status).y});
        panel(ui_, box);
        const std::string creeps = counted(battle_.census().alive, "creep");
        std::string line = battle_.sandbox_crowd() ? creeps : "Wave " + wave;
        for (const std::string& more : {creeps, with_commas(battle_.census().alive)}) {
            const std::string longer = std::string(line).append(" · ").append(more);
            if (battle_.fighting() && !battle_.sandbox_crowd() &&
                ui_.measure(longer, {Font::tiny}).x < size_of(box).x - 16) {
                line = longer;
                break;
            }
        }
        ui_.text(box.min + Vec2(9, 38), line, {Font::tiny, theme::faint});
        Vec2 at = box.min + Vec2(18, 17);
        for (const Gauge& gauge : std::span(gauges).first(std::min<std::size_t>(gauges.size(), 2))) {
            ui_.icon(gauge.icon, {.at = at, .size = 20});
            at.x += 30 + std::max(ui_.text(at + Vec2(13, 0), gauge.text, {Font::body, gauge.colour}).x, 30.F);
        }
        return;
    }
    const auto width_of = [&](const Gauge& gauge) {
        return 48 + std::max(std::ceil(ui_.measure(gauge.text, {Font::heading}).x / 24) * 24, 48.F);
    };
    float width = 6;
    for (const Gauge& gauge : gauges) {
        width += width_of(gauge);
    }
    const Box box = box_at(Vec2(screen_margin), {width, size_of(layout_.status).y});
    panel(ui_, box);
    Vec2 at = point_of(box, {0, 0.5F}) + Vec2(24, 0);
    for (const Gauge& gauge : gauges) {
        ui_.icon(gauge.icon, {.at = at, .size = 25});
        ui_.text(at + Vec2(19, 0), gauge.text, {Font::heading, gauge.colour});
        at.x += width_of(gauge);
    }
}

void BattleHud::wave_panel(const Box& box) {
    panel(ui_, box);
    const Box inside = box.grown(-layout_.padding);
    const std::optional<game::Wave> wave = battle_.next_wave();
    if (!wave) {
        const std::int64_t left = battle_.census().alive + battle_.creeps_to_come();
        const bool low = size_of(box).y < 70;
        ui_.text(point_of(box) - Vec2(0, low ? 10 : 14), "The last wave",
                 {low ? Font::body : Font::heading, theme::gold, centred});
        ui_.text(point_of(box) + Vec2(0, low ? 11 : 15), counted(left, "creep") + " left",
                 {low ? Font::small : Font::body, theme::text, centred});
        return;
    }
    constexpr float side = Ui::finger_size;
    if (!ui_.coarse()) {
        const Box call = box_at({inside.max.x - 156, inside.min.y}, {156, 45});
        wave_preview({inside.min + Vec2(4, 0), {call.min.x - 4, inside.max.y}}, *wave);
        wave_buttons(call, {{call.min.x, call.max.y + 3}, inside.max});
    } else if (size_of(inside).y > 2 * side) {
        wave_preview(box_at(inside.min, {size_of(inside).x, side}), *wave);
        wave_buttons({{inside.min.x + side + 7, inside.max.y - side}, inside.max},
                     box_at({inside.min.x, inside.max.y - side}, {side + 4, side}));
    } else {
        const Box call{{inside.max.x - (size_of(inside).x < 300 ? 104.F : 124.F), inside.min.y}, inside.max};
        const Box automatic{call.min - Vec2(side + 7, 0), {call.min.x - 3, call.max.y}};
        wave_preview({inside.min, {automatic.min.x - 3, inside.max.y}}, *wave);
        wave_buttons(call, automatic);
    }
}

void BattleHud::wave_buttons(const Box& call, const Box& toggle) {
    const double bonus = battle_.early_bonus();
    const bool slim = size_of(call).x < 140;
    const std::string early = bonus < 1 ? "Call early" : (slim ? "Call +" : "Call early +") + whole_text(bonus);
    const std::string label = battle_.fighting() ? early : "Start wave";
    if (button(ui_, call,
               {.name = "Start wave",
                .key = slim ? 0 : 'n',
                .main = !battle_.fighting() && !replay_,
                .enabled = !replay_,
                .font = battle_.fighting() || replay_ ? Font::small : Font::body,
                .label = replay_ ? "A replay" : label}) ||
        (!replay_ && ui_.take_key('n'))) {
        give({.call = true});
    }
    bool& automatic = session_.preferences().auto_start;
    if (button(ui_, toggle,
               {.name = "Auto-start",
                .key = ui_.coarse() ? 0 : 'a',
                .chosen = automatic,
                .enabled = !replay_,
                .font = Font::small,
                .label = ui_.coarse() ? "Auto"
                         : automatic  ? "Auto-start on"
                                      : "Auto-start off"}) ||
        (!replay_ && ui_.take_key('a'))) {
        automatic = !automatic;
        session_.store_preferences();
    }
}

void BattleHud::wave_preview(const Box& box, const game::Wave& wave) {
    const float caption = size_of(box).y > 62 ? 18 : 0;
    if (caption > 0) {
        ui_.text(box.min + Vec2(0, 8), "Next: wave " + std::to_string(skipped_ + battle_.wave() + 1),
                 {Font::small, theme::faint});
    }
    std::vector<Herd> kinds;
    for (const game::Group& group : wave.groups) {
        add_to(kinds, battle_.rulebook().creeps.find(group.creep), group.count, group.toughness);
    }
    const bool two_rows = kinds.size() > 4 && !ui_.coarse();
    const std::size_t columns =
        two_rows ? std::max<std::size_t>((kinds.size() + 1) / 2, 3) : std::max<std::size_t>(kinds.size(), 1);
    const Box list{box.min + Vec2(0, caption), box.max};
    const Vec2 cell{ui_.coarse() ? Ui::finger_size + 2 : size_of(box).x / static_cast<float>(two_rows ? columns : 4),
                    size_of(list).y / (two_rows ? 2.F : 1.F)};
    const bool small = two_rows || cell.y < 50;
    if (caption == 0 && size_of(box).x - cell.x * static_cast<float>(columns) > 50) {
        ui_.text(point_of(box, {1, 0.5F}) - Vec2(8, 0), "Next\nwave", {Font::tiny, theme::faint, flush_right});
    }
    wave_asked_ = box.contains(ui_.pointer());
    const Vec2 corner = ui_.begin_scroll("Next wave", list, {cell.x * static_cast<float>(columns), 0});
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        const game::CreepKind* kind = kinds[i].kind;
        const Box place = box_at(corner + cell * Vec2(i % columns, i / columns), cell);
        const double count = kinds[i].count;
        const std::string text =
            count >= 1000 && (two_rows || count >= 10'000)
                ? exact_text(count >= 10'000 || columns > 3 ? std::round(count / 1000) : std::round(count / 100) / 10) +
                      "k"
                : whole_text(count);
        const Vec2 middle = two_rows ? point_of(place, {0, 0.5F}) + Vec2(11, 0) : point_of(place, {0.5F, 0.35F});
        portrait(ui_, middle,
                 two_rows ? 22.F
                 : small  ? 27.F
                          : 36.F,
                 {.sprite = kind->sprite, .flies = kind->is_ever(true)});
        ui_.text(two_rows ? point_of(place, {0, 0.5F}) + Vec2(24, 0) : point_of(place, {0.5F, 0.84F}), text,
                 {Font::small, theme::text, {two_rows ? 0 : 0.5F, 0.5F}});
        if (ui_.area("creep " + kind->name, place).pointed) {
            Tip about = entry_of(*kind, kinds[i].toughness).tip;
            about.title += " × " + whole_text(count);
            tip(ui_, {{place.min.x, box.min.y}, place.max}, about);
        }
    }
    ui_.end_scroll();
}

void BattleHud::crowd_panel(const Box& box, int crowd) {
    panel(ui_, box);
    const bool one_row = size_of(box).y < 70;
    const Box inside{box.min + Vec2(14, one_row        ? 3
                                        : ui_.coarse() ? 10
                                                       : 14),
                     box.max - Vec2(14, ui_.coarse() ? 3 : 8)};
    const double shown = crowd_wanted_.value_or(crowd);
    auto share = static_cast<float>(std::log(std::max(shown, least_crowd) / least_crowd) /
                                    std::log(game::largest_crowd / least_crowd));
    if (one_row) {
        ui_.text(inside.min + Vec2(0, 11), "Crowd", {Font::tiny, theme::faint});
        ui_.text(inside.min + Vec2(0, 29), whole_text(shown), {Font::body, theme::gold});
    } else {
        ui_.text(inside.min + Vec2(0, 10), "Crowd", {Font::body, theme::faint});
        ui_.text({inside.max.x, inside.min.y + 10}, whole_text(shown), {Font::heading, theme::gold, flush_right});
    }
    if (slider(ui_, "Crowd", {{inside.min.x + (one_row ? 84.F : 0), inside.max.y - ui_.target(36)}, inside.max},
               share)) {
        crowd_wanted_ = crowd_at(share);
    } else if (crowd_wanted_ && !ui_.input().down) {
        give({.crowd = crowd_wanted_});
        crowd_wanted_.reset();
    }
}

} // namespace throng::view
