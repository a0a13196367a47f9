#include <game/view/hud/battle_news.hpp>

namespace throng::view {
namespace {

constexpr std::size_t most_boss_bars = 3;
constexpr Vec2 boss_plate{340, 40};

struct Boss {
    std::uint64_t id;
    const game::CreepKind* kind;
    game::Health health;
};

void boss_bar(Ui& ui, const Box& box, const Boss& boss, std::int64_t others) {
    const game::Health& health = boss.health;
    ui.reserve(box);
    ui.fill(box, theme::faded(theme::panel, 0.9F), 10);
    ui.outline(box, theme::panel_edge, 10, 1.25F);
    portrait(ui, point_of(box, {0, 0.5F}) + Vec2(21, 0), 32,
             {.sprite = boss.kind->sprite, .flies = boss.kind->is_ever(true)});
    const Box bar{box.min + Vec2(44, 23), box.max - Vec2(10, 7)};
    const auto up_to = [&](float share) { return point_of(bar, {std::clamp(share, 0.F, 1.F), 1}); };
    ui.fill(bar, theme::well, 3);
    ui.fill({bar.min, up_to(health.value / health.full)}, theme::bad, 3);
    if (health.shield > 0) {
        ui.fill({bar.min, up_to(std::max(health.shield / health.full, 0.03F)) - Vec2(0, 5)}, sky, 2);
    }
    for (const game::CreepPhase& phase : boss.kind->phases) {
        const bool ahead = health.value > phase.below * health.full;
        ui.fill(box_at(up_to(phase.below) - Vec2(1, 12), {2, 14}), ahead ? theme::gold : theme::unlit);
    }
    Vec2 right{bar.max.x, box.min.y + 12};
    right.x -= ui.text(right, whole_text(std::ceil(health.value)) + " / " + whole_text(std::ceil(health.full)),
                       {Font::small, theme::text, flush_right})
                   .x;
    if (health.shield > 0) {
        right.x -= ui.text(right, whole_text(std::ceil(health.shield)) + " + ", {Font::small, sky, flush_right}).x;
    }
    const std::string name =
        game::title_of(boss.kind->name) + (others > 0 ? ", and " + with_commas(others) + " more" : "");
    ui.text({bar.min.x, right.y}, shortened(ui, name, right.x - bar.min.x - 6, Font::small),
            {Font::small, theme::gold});
}

} // namespace

bool is_boss(const game::CreepKind& kind) {
    constexpr float least_leak = 10;
    return kind.leak >= least_leak || !kind.phases.empty();
}

void boss_bars(Ui& ui, const game::Battle& battle, Vec2 top) {
    std::vector<Boss> shown; // by id, so that each keeps its place
    std::int64_t others = 0;
    battle.simulation().world().each_table([&](const Rows& rows) {
        const auto healths = rows.column<const game::Health>();
        const auto ids = rows.column<const Id>();
        const game::CreepKind* kind = healths.empty() || ids.empty() ? nullptr : battle.creep_kind(ids[0].emitter());
        if (kind == nullptr || !is_boss(*kind)) {
            return;
        }
        for (std::size_t row = 0; row < healths.size(); ++row) {
            shown.insert(std::ranges::upper_bound(shown, ids[row].value, {}, &Boss::id),
                         {ids[row].value, kind, healths[row]});
            if (shown.size() > (ui.low() ? 1 : most_boss_bars)) {
                shown.pop_back();
                ++others;
            }
        }
    });
    for (const Boss& boss : shown) {
        boss_bar(ui, box_at(top - Vec2(boss_plate.x / 2, 0), boss_plate), boss, &boss == &shown.back() ? others : 0);
        top.y += boss_plate.y + 3;
    }
}

Losses losses_of(const game::Battle& battle, int wave) {
    Losses losses;
    for (const game::Breach& breach : battle.statistics().leaks) {
        if (wave == 0 || breach.wave == wave) {
            add_to(losses.herds, battle.rulebook().creeps.find(breach.creep), static_cast<double>(breach.count));
            losses.lives += breach.lives;
        }
    }
    std::ranges::stable_sort(losses.herds, std::greater(),
                             [](const Herd& herd) { return herd.count * herd.kind->leak; });
    return losses;
}

bool leak_strip(Ui& ui, const game::Battle& battle, Vec2 corner, int skipped) {
    constexpr float widest = 316; // clear of a boss's bar in the narrowest window
    const Losses losses = losses_of(battle, battle.wave());
    const bool clean = losses.herds.empty();
    if (battle.wave() == 0 || (clean && battle.fighting())) {
        return false;
    }
    const std::string words =
        "Wave " + std::to_string(skipped + battle.wave()) + (clean ? ": none got through" : " leaked");
    const std::string lives = clean ? "" : "-" + exact_text(std::ceil(losses.lives * 10 - 1e-3) / 10);
    const float left = ui.measure(words, {Font::small}).x + 20;
    const float right = clean ? 0 : ui.measure(lives, {Font::small}).x + 28;
    const float row = herd_row_width(ui, losses.herds, widest - left - right);
    const Box box = box_at(corner, {left + row + right, 30});
    const Vec2 start = point_of(box, {0, 0.5F});
    ui.reserve(box);
    ui.fill(box, theme::faded(theme::panel, 0.9F), 10);
    ui.text(start + Vec2(10, 0), words, {Font::small, clean ? theme::good : theme::bad});
    if (!clean) {
        herd_row(ui, start + Vec2(left, 0), losses.herds, widest - left - right);
        ui.text(start + Vec2(left + row, 0), lives, {Font::small, theme::bad});
        ui.icon("icon_life", {.at = point_of(box, {1, 0.5F}) - Vec2(16, 0), .size = 16});
    }
    return true;
}

} // namespace throng::view
