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
    if (battle_.crowd()) {
        gauges = {{"icon_wave", "Sandbox: everything is free", theme::gold}};
    }
    const auto width_of = [&](const Gauge& gauge) {
        return 48 + std::max(std::ceil(ui_.measure(gauge.text, {Font::heading}).x / 24) * 24, 48.F);
    };
    float width = 6;
    for (const Gauge& gauge : gauges) {
        width += width_of(gauge);
    }
    const Box box = box_at(Vec2(screen_margin), {width, top_bar - screen_margin - 2});
    panel(ui_, box);
    Vec2 at = point_of(box, {0, 0.5F}) + Vec2(24, 0);
    for (const Gauge& gauge : gauges) {
        ui_.icon(gauge.icon, {.at = at, .size = 25});
        ui_.text(at + Vec2(19, 0), gauge.text, {Font::heading, gauge.colour});
        at.x += width_of(gauge);
    }
}

void BattleHud::wave_panel(const Box& box) {
    constexpr float button_width = 156;
    panel(ui_, box);
    const Box inside = box.grown(-bar_padding);
    const std::optional<game::Wave> wave = battle_.next_wave();
    if (!wave) {
        const std::int64_t left = battle_.census().alive + battle_.creeps_to_come();
        ui_.text(point_of(box, {0.5F, 0.34F}), "The last wave", {Font::heading, theme::gold, centred});
        ui_.text(point_of(box, {0.5F, 0.68F}), count_text(left, "creep") + " left", {Font::body, theme::text, centred});
        return;
    }
    const Box call = box_at({inside.max.x - button_width, inside.min.y}, {button_width, 45});
    wave_preview({inside.min + Vec2(4, 0), {call.min.x - 4, inside.max.y}}, *wave);
    const double bonus = battle_.early_bonus();
    const std::string label =
        battle_.fighting() ? "Call early" + (bonus >= 1 ? " +" + whole_text(bonus) : "") : "Start wave";
    if (button(ui_, call,
               {.name = "Start wave",
                .key = 'n',
                .main = !battle_.fighting() && !replay_,
                .enabled = !replay_,
                .font = battle_.fighting() || replay_ ? Font::small : Font::body,
                .label = replay_ ? "This is a replay" : label})) {
        give({.call = true});
    }
    bool& automatic = session_.preferences().auto_start;
    if (button(ui_, {{call.min.x, call.max.y + 3}, inside.max},
               {.name = "Auto-start",
                .key = 'a',
                .chosen = automatic,
                .enabled = !replay_,
                .font = Font::small,
                .label = automatic ? "Auto-start on" : "Auto-start off"})) {
        automatic = !automatic;
        session_.store_preferences();
    }
}

void BattleHud::wave_preview(const Box& box, const game::Wave& wave) {
    ui_.text(box.min + Vec2(0, 8), "Next: wave " + std::to_string(skipped_ + battle_.wave() + 1),
             {Font::small, theme::faint});
    std::vector<Herd> kinds;
    for (const game::Group& group : wave.groups) {
        add_to(kinds, battle_.rulebook().creeps.find(group.creep), group.count, group.toughness);
    }
    const bool two_rows = kinds.size() > 4;
    const std::size_t columns = two_rows ? std::max<std::size_t>((kinds.size() + 1) / 2, 3) : 4;
    const Vec2 cell{size_of(box).x / static_cast<float>(columns), two_rows ? 29 : 54};
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        const game::CreepKind* kind = kinds[i].kind;
        const Box place = box_at(box.min + Vec2(0, 18) + cell * Vec2(i % columns, i / columns), cell);
        const double count = kinds[i].count;
        const std::string text =
            count >= 1000 && (two_rows || count >= 10'000)
                ? exact_text(count >= 10'000 || columns > 3 ? std::round(count / 1000) : std::round(count / 100) / 10) +
                      "k"
                : whole_text(count);
        const Vec2 middle = two_rows ? point_of(place, {0, 0.5F}) + Vec2(11, 0) : point_of(place, {0.5F, 0.35F});
        portrait(ui_, middle, two_rows ? 22 : 36, {.sprite = kind->sprite, .flies = kind->is_ever(true)});
        ui_.text(two_rows ? point_of(place, {0, 0.5F}) + Vec2(24, 0) : point_of(place, {0.5F, 0.87F}), text,
                 {Font::small, theme::text, {two_rows ? 0 : 0.5F, 0.5F}});
        if (ui_.area("creep " + kind->name, place).hovered) {
            Tip about = entry_of(*kind, kinds[i].toughness).tip;
            about.title += " × " + whole_text(count);
            tip(ui_, {{place.min.x, box.min.y}, place.max}, about);
        }
    }
}

void BattleHud::crowd_panel(const Box& box, int crowd) {
    panel(ui_, box);
    const Box inside = box.grown(-14);
    const double shown = crowd_wanted_.value_or(crowd);
    auto share = static_cast<float>(std::log(std::max(shown, least_crowd) / least_crowd) /
                                    std::log(game::largest_crowd / least_crowd));
    ui_.text(inside.min + Vec2(0, 10), "Crowd", {Font::body, theme::faint});
    ui_.text({inside.max.x, inside.min.y + 10}, whole_text(shown), {Font::heading, theme::gold, flush_right});
    if (slider(ui_, "Crowd", {{inside.min.x, inside.max.y - 30}, inside.max + Vec2(0, 6)}, share)) {
        crowd_wanted_ = crowd_at(share);
    } else if (crowd_wanted_ && !ui_.input().down) {
        give({.crowd = crowd_wanted_});
        crowd_wanted_.reset();
    }
}

} // namespace throng::view
