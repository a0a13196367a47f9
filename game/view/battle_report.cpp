#include <game/view/battle_report.hpp>

#include <game/view/widgets.hpp>

namespace throng::view {
namespace {

using game::Sample;

constexpr std::size_t most_points = 240;
constexpr std::size_t most_tallies = 6;

struct Series {
    const char* name;
    Colour colour;
    float (*value)(const Sample&);
    float height; ///< The share of the plot that it may fill, so that level lines do not hide each other.
};

constexpr std::array all_series{
    Series{"Gold", theme::gold, [](const Sample& sample) { return sample.gold; }, 0.7F},
    Series{"Lives", theme::bad, [](const Sample& sample) { return sample.lives; }, 1},
    Series{"Creeps", theme::horde, [](const Sample& sample) { return static_cast<float>(sample.alive); }, 0.85F},
};

std::string clock_text(double seconds) {
    const auto whole = static_cast<long long>(seconds);
    return std::to_string(whole / 60) + (whole % 60 < 10 ? ":0" : ":") + std::to_string(whole % 60);
}

void mark_waves(Ui& ui, const Box& plot, std::span<const Sample> samples, float duration) {
    int wave = 0;
    float free_from = plot.min.x;
    for (const Sample& sample : samples) {
        const float x = point_of(plot, {sample.seconds / duration, 0}).x;
        if (sample.wave > wave && x >= free_from) {
            ui.fill({{x, plot.min.y}, {x + 1, plot.max.y}}, theme::faded(theme::unlit, 0.7F));
            free_from = x + 8 +
                        ui.text({x, plot.max.y + 18}, (wave == 0 ? "wave " : "") + std::to_string(sample.wave),
                                {Font::small, theme::faint})
                            .x;
        }
        wave = sample.wave;
    }
}

/// Each line has a scale of its own, whose top the legend gives.
void chart(Ui& ui, const Box& box, std::span<const Sample> samples) {
    const Box well{box.min + Vec2(0, 24), box.max - Vec2(0, 20)};
    const Box plot = well.grown(-8);
    ui.fill(well, theme::well, 8);
    if (samples.size() < 2) {
        return;
    }
    const float duration = std::max(samples.back().seconds, 1.F);
    mark_waves(ui, plot, samples, duration);
    float legend = box.max.x;
    for (const Series& series : all_series) {
        float most = 1;
        for (const Sample& sample : samples) {
            most = std::max(most, series.value(sample));
        }
        std::vector<Vec2> points;
        const std::size_t count = std::min(samples.size(), most_points);
        for (std::size_t i = 0; i < count; ++i) {
            const Sample& sample = samples[i * (samples.size() - 1) / (count - 1)];
            points.push_back(point_of(
                plot, {sample.seconds / duration, 1 - series.height * std::max(series.value(sample), 0.F) / most}));
        }
        ui.line(points, series.colour, 2);
        legend -= 18 + ui.text({legend, box.min.y + 9}, series.name + (", up to " + whole_text(most)),
                               {Font::small, series.colour, flush_right})
                           .x;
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
        ui.text(point_of(row, {0, 0.5F}) + Vec2(6, 0), shortened(ui, game::title_of(tally.name), 130, Font::small),
                {Font::small});
        ui.text(point_of(row, {1, 0.5F}) - Vec2(6, 0), whole_text(static_cast<double>(tally.kills)),
                {Font::small, theme::text, flush_right});
        row = box_at(row.min + Vec2(0, 19), size_of(row));
    }
}

} // namespace

Box battle_report(Ui& ui, const game::Battle& battle) {
    const bool won = battle.outcome() == game::Outcome::won;
    const game::Statistics& statistics = battle.statistics();
    const Box box = dialog(ui, won ? "Victory!" : "Overrun", {860, 530}, won ? theme::gold : theme::bad);
    const Box inside = box.grown(-26);
    const Vec2 under_title{point_of(box).x, box.min.y + 90};
    if (won) {
        stars(ui, under_title, 42, battle.stars());
    } else {
        ui.text(under_title, "The gate fell in wave " + std::to_string(battle.wave()) + ".",
                {Font::heading, theme::text, centred});
    }
    const std::array<std::pair<const char*, std::string>, 5> totals{{
        {"Killed", whole_text(static_cast<double>(statistics.killed))},
        {"Got through", whole_text(static_cast<double>(statistics.leaked))},
        {"Largest crowd", whole_text(static_cast<double>(statistics.peak_alive))},
        {"Gold earned", whole_text(statistics.earned)},
        {"Time", clock_text(statistics.seconds)},
    }};
    const float split = inside.max.x - 240;
    Vec2 at{inside.min.x, box.min.y + 134};
    for (const auto& [label, value] : totals) {
        ui.text(at, label, {Font::small, theme::faint});
        ui.text(at + Vec2(0, 22), value, {Font::heading});
        at.x += 114;
    }
    chart(ui, {{inside.min.x, box.min.y + 182}, {split - 24, inside.max.y - 58}}, statistics.chart);
    tallies(ui, {{split, box.min.y + 125}, inside.max}, "Kills by tower", statistics.by_tower, theme::button_main);
    tallies(ui, {{split, box.min.y + 288}, inside.max}, "Kills by cause", statistics.by_cause, theme::horde);
    return {{inside.min.x, inside.max.y - 44}, inside.max};
}

} // namespace throng::view
