#include <game/view/hud/battle_report.hpp>

#include <game/view/hud/battle_news.hpp>
#include <game/view/ui/dialogs.hpp>

#include <fmt/format.h>

#include <map>

namespace throng::view {
namespace {

using game::Sample;

constexpr std::size_t most_points = 240;
constexpr std::size_t most_tallies = 6;

/// One strip of the chart. They share the time, and each has a scale of its own.
struct Series {
    const char* name;
    Colour colour;
    float (*value)(const Sample&);
    float height; ///< Its share of the chart's.
};

constexpr std::array all_series{
    Series{"Creeps", theme::horde, [](const Sample& sample) { return static_cast<float>(sample.alive); }, 0.46F},
    Series{"Lives", theme::bad, [](const Sample& sample) { return sample.lives; }, 0.27F},
    Series{"Gold", theme::gold, [](const Sample& sample) { return sample.gold; }, 0.27F},
};

std::string clock_text(double seconds) {
    const auto whole = static_cast<long long>(seconds);
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

/// The least round number that is no less, and whose half is round too.
float round_top(float most) {
    const float decade = std::pow(10.F, std::floor(std::log10(std::max(most, 2.F))));
    constexpr std::array factors{1.F, 2.F, 3.F, 4.F, 6.F, 8.F, 10.F};
    return decade * *std::find_if(factors.begin(), factors.end() - 1,
                                  [&](float f) { return f * decade >= std::max(most, 2.F); });
}

std::string tick_text(float value) {
    if (value >= 1e6F) {
        return exact_text(value / 1e6F) + "M";
    }
    return value >= 1000 ? exact_text(value / 1000) + "k" : exact_text(value);
}

/// Above the strips, and a line down through them.
void mark_waves(Ui& ui, const Box& plot, std::span<const Sample> samples, float duration, int skipped) {
    ui.text({plot.max.x + 8, plot.min.y - 10}, "Wave", {Font::small, theme::faint});
    int wave = 0;
    float free_from = plot.min.x;
    for (const Sample& sample : samples) {
        const float x = point_of(plot, {sample.seconds / duration, 0}).x;
        if (sample.wave > wave && x >= free_from) {
            ui.fill({{x, plot.min.y - 16}, {x + 1, plot.max.y}}, theme::faded(theme::unlit, 0.7F));
            free_from =
                x + 10 +
                ui.text({x + 4, plot.min.y - 10}, std::to_string(skipped + sample.wave), {Font::small, theme::faint}).x;
        }
        wave = sample.wave;
    }
}

void mark_time(Ui& ui, const Box& plot, float duration) {
    const float most_ticks = std::min(size_of(plot).x / 50, 8.F);
    constexpr std::array strides{1.F, 2.F, 5.F, 10.F, 15.F, 30.F, 60.F, 120.F, 300.F, 600.F};
    const auto* fitting =
        std::find_if(strides.begin(), strides.end(), [&](float s) { return duration / s < most_ticks; });
    const float stride = fitting != strides.end() ? *fitting : std::ceil(duration / most_ticks / 600) * 600;
    for (int tick = 0; static_cast<float>(tick) * stride <= duration; ++tick) {
        const float seconds = static_cast<float>(tick) * stride;
        const Vec2 at = point_of(plot, {seconds / duration, 1});
        ui.fill(box_at(at, {1, 4}), theme::faint);
        ui.text(at + Vec2(0, 12), clock_text(seconds), {Font::small, theme::faint, centred});
    }
}

void strip(Ui& ui, const Box& plot, const Series& series, std::span<const Sample> samples, float duration) {
    float most = 0;
    for (const Sample& sample : samples) {
        most = std::max(most, series.value(sample));
    }
    const float top = round_top(most);
    for (const float share : {0.F, 0.5F, 1.F}) {
        if (share != 0.5F || size_of(plot).y > 60) {
            const Vec2 at = point_of(plot, {0, 1 - share});
            ui.fill(box_at(at - Vec2(4, 0), {size_of(plot).x + 4, 1}),
                    theme::faded(theme::unlit, share > 0 ? 0.5F : 1));
            ui.text(at - Vec2(8, 0), tick_text(top * share), {Font::small, theme::faint, flush_right});
        }
    }
    std::vector<Vec2> points;
    const std::size_t count = std::min(samples.size(), most_points);
    for (std::size_t i = 0; i < count; ++i) {
        const Sample& sample = samples[i * (samples.size() - 1) / (count - 1)];
        points.push_back(point_of(plot, {sample.seconds / duration, 1 - std::max(series.value(sample), 0.F) / top}));
    }
    ui.fill_under(points, plot.max.y, theme::faded(series.colour, 0.2F));
    ui.line(points, series.colour, 2);
    ui.text(point_of(plot, {1, 0.5F}) + Vec2(8, 0), series.name, {Font::small, series.colour});
}

void chart(Ui& ui, const Box& box, std::span<const Sample> samples, int skipped) {
    constexpr float between = 17;
    ui.fill(box, theme::well, 8);
    if (samples.size() < 2) {
        return;
    }
    const Box plot{box.min + Vec2(50, 24), box.max - Vec2(60, 24)};
    const float duration = std::max(samples.back().seconds, 1.F);
    mark_waves(ui, plot, samples, duration, skipped);
    mark_time(ui, plot, duration);
    Vec2 corner = plot.min;
    for (const Series& series : all_series) {
        const Vec2 size{size_of(plot).x, series.height * (size_of(plot).y - between * (all_series.size() - 1))};
        strip(ui, box_at(corner, size), series, samples, duration);
        corner.y += size.y + between;
    }
}

void tallies(Ui& ui, const Box& box, std::string_view title, std::vector<game::Tally> all, Colour colour) {
    ui.text(box.min + Vec2(0, 9), title, {Font::small, theme::faint});
    if (all.empty()) {
        ui.text(box.min + Vec2(0, 30), "None", {Font::small});
    }
    std::stable_sort(all.begin(), all.end(),
                     [](const game::Tally& a, const game::Tally& b) { return a.kills > b.kills; });
    all.resize(std::min(all.size(), most_tallies));
    Box row = box_at(box.min + Vec2(0, 22), {size_of(box).x, 17});
    for (const game::Tally& tally : all) {
        const auto share =
            static_cast<float>(tally.kills) / static_cast<float>(std::max<std::int64_t>(all.front().kills, 1));
        ui.fill({row.min, point_of(row, {std::max(share, 0.02F), 1})}, theme::faded(colour, 0.35F), 4);
        ui.text(point_of(row, {0, 0.5F}) + Vec2(6, 0),
                shortened(ui, game::title_of(tally.name), size_of(row).x - 70, Font::small), {Font::small});
        ui.text(point_of(row, {1, 0.5F}) - Vec2(6, 0), with_commas(tally.kills),
                {Font::small, theme::text, flush_right});
        row = box_at(row.min + Vec2(0, 19), size_of(row));
    }
}

/// By kind, and then the waves that cost most.
void leaks_row(Ui& ui, const Box& box, const game::Battle& battle, int skipped) {
    const Losses losses = losses_of(battle);
    Vec2 at = point_of(box, {0, 0.5F});
    at.x += 12 + ui.text(at, "Got through", {Font::small, theme::faint}).x;
    if (losses.herds.empty()) {
        ui.text(at, with_commas(battle.statistics().leaked), {Font::small, theme::good});
        return;
    }
    std::map<int, double> lives;
    for (const game::Breach& breach : battle.statistics().leaks) {
        lives[breach.wave] += breach.wave > 0 ? breach.lives : -1; // the waves long past are no one wave
    }
    const int worst = std::ranges::max_element(lives, {}, [](const auto& wave) { return wave.second; })->first;
    const Vec2 words = ui.text(point_of(box, {1, 0.5F}),
                               (lives.size() > 1 ? "Wave " : "All in wave ") + std::to_string(skipped + worst) +
                                   (lives.size() > 1 ? " cost most" : ""),
                               {Font::small, theme::faint, flush_right});
    herd_row(ui, at, losses.herds, box.max.x - words.x - at.x);
}

void spoils_corner(Ui& ui, const Box& box, const Spoils& spoils) {
    constexpr std::size_t most_shown = 4;
    const bool any = !spoils.unlocked.empty();
    const std::span<const Entry> entries = any ? std::span(spoils.unlocked) : std::span(spoils.next).first(1);
    ui.text(box.min + Vec2(0, 6),
            any ? "Unlocked!" + (entries.size() > most_shown ? " " + std::to_string(entries.size()) + " in all" : "")
                : "Earn " + counted(spoils.next.front().stars - spoils.stars, "more star") + " to unlock",
            {Font::small, any ? theme::good : theme::faint});
    Box place = box_at(box.min + Vec2(0, 18), {size_of(box).x / most_shown, 64});
    for (const Entry& entry : entries.first(std::min(entries.size(), most_shown))) {
        portrait(ui, point_of(place, {0.5F, 0.35F}), 42, entry, any ? 1 : 0.55F);
        ui.text(point_of(place, {0.5F, 0.86F}), shortened(ui, entry.tip.title, size_of(place).x, Font::small),
                {Font::small, theme::text, centred});
        if (ui.area(entry.key, place).pointed) {
            tip(ui, place, {entry.tip.title, entry.caption + ". " + entry.tip.text, entry.tip.rows});
        }
        place = box_at(point_of(place, {1, 0}), size_of(place));
    }
}

/// Where each part of the report lies.
struct ReportPlan {
    Box verdict;
    Box spoils;
    Box totals;
    Box chart;
    Box leaks;
    Box by_tower;
    Box by_cause;
    float height = 0;
};

/// All at a glance.
ReportPlan spread_plan(Box body) {
    ReportPlan plan{.spoils = box_at(body.min - Vec2(0, 58), {296, 82}), .height = size_of(body).y};
    plan.verdict = cut_top(body, 20, 25);
    plan.by_cause = cut_right(body, 240, 24);
    plan.by_tower = cut_top(plan.by_cause, 163);
    plan.totals = cut_top(body, 46, 11);
    plan.leaks = cut_bottom(body, 30, 4);
    plan.chart = body;
    return plan;
}

/// One under another, to scroll through.
ReportPlan column_plan(Vec2 corner, float width, bool has_spoils) {
    constexpr float tallies_height = 140;
    Box rest = box_at(corner, {width, 0});
    ReportPlan plan{.verdict = cut_top(rest, 48, 6)};
    const bool wide = width >= 560;
    if (has_spoils && wide) {
        plan.verdict.max.y = rest.min.y = corner.y + 86;
        plan.spoils = cut_right(plan.verdict, 296);
    } else if (has_spoils) {
        plan.spoils = cut_top(rest, 86, 6);
    }
    plan.totals = cut_top(rest, wide ? 46 : 92, 6);
    plan.chart = cut_top(rest, 220, 4);
    plan.leaks = cut_top(rest, 30, 6);
    const Box both = cut_top(rest, tallies_height);
    plan.by_tower = part_of_row(both, 0, 2, 12);
    plan.by_cause = part_of_row(both, 1, 2, 12);
    plan.height = rest.min.y - corner.y;
    return plan;
}

void verdict(Ui& ui, const Box& box, const game::Battle& battle, int skipped) {
    if (battle.outcome() != game::Outcome::won) {
        ui.text(point_of(box), "The gate fell in wave " + std::to_string(skipped + battle.wave()) + ".",
                {Font::heading, theme::text, centred});
        return;
    }
    const std::string kept = whole_text(std::ceil(battle.lives())) + " of " +
                             whole_text(std::ceil(battle.level().lives)) +
                             (battle.level().lives > 1 ? " lives kept" : " life kept");
    const float reach = 84 + ui.measure(kept, {Font::small}).x;
    const Vec2 middle{std::min(point_of(box).x, box.max.x - reach - 12), point_of(box).y};
    stars(ui, middle, 42, battle.stars());
    ui.text(middle + Vec2(84, 2), kept, {Font::small, theme::faint});
}

void totals(Ui& ui, const Box& box, const game::Statistics& statistics) {
    const std::array<std::pair<const char*, std::string>, 4> all{{
        {"Killed", with_commas(statistics.killed)},
        {"Largest crowd", with_commas(statistics.peak_alive)},
        {"Gold earned", whole_text(statistics.earned)},
        {"Time", clock_text(statistics.seconds)},
    }};
    const Tiling tiling{size_of(box).x, size_of(box).y > 60 ? 2U : 4U, 34, 12};
    for (std::size_t index = 0; index < all.size(); ++index) {
        const Vec2 at = tiling.cell(box.min, index).min + Vec2(0, 9);
        ui.text(at, all.at(index).first, {Font::small, theme::faint});
        ui.text(at + Vec2(0, 22), all.at(index).second, {Font::heading});
    }
}

} // namespace

Spoils spoils_of(const game::Battle& battle, int stars_before, int stars_now) {
    Spoils spoils{entries_of(battle.rulebook(), battle.level()), {}, stars_now};
    spoils.next = next_unlocks(spoils.unlocked, stars_now);
    std::erase_if(spoils.unlocked,
                  [&](const Entry& entry) { return entry.stars <= stars_before || entry.stars > stars_now; });
    return spoils;
}

Box battle_report(Ui& ui, const game::Battle& battle, int skipped, const Spoils& spoils, float foot_height) {
    const bool won = battle.outcome() == game::Outcome::won;
    const bool has_spoils = won && !(spoils.next.empty() && spoils.unlocked.empty());
    const game::Statistics& statistics = battle.statistics();
    const float width = body_width(ui, 808);
    const float height = ui.roomy() ? 374 : column_plan({0, 0}, width, has_spoils).height;
    Box body = dialog_body(ui, won ? "Victory!" : "Overrun", {width, height + 6 + foot_height},
                           won ? theme::gold : theme::bad);
    const Box foot = cut_bottom(body, foot_height, 6);
    const ReportPlan plan =
        ui.roomy() ? spread_plan(body) : column_plan(begin_column(ui, "Report", body, height).min, width, has_spoils);
    verdict(ui, plan.verdict, battle, skipped);
    totals(ui, plan.totals, statistics);
    chart(ui, plan.chart, statistics.chart, skipped);
    leaks_row(ui, plan.leaks, battle, skipped);
    if (has_spoils) {
        spoils_corner(ui, plan.spoils, spoils);
    }
    tallies(ui, plan.by_tower, "Kills by tower", statistics.by_tower, theme::button_main);
    tallies(ui, plan.by_cause, "Kills by cause", statistics.by_cause, theme::horde);
    ui.end_scroll();
    return foot;
}

} // namespace throng::view
