#include <game/view/hud/entries.hpp>

namespace throng::view {
namespace {

constexpr Colour earth{214, 194, 148};
constexpr float herd_picture = 22;
constexpr float more_herds_width = 26;

std::string stat_text(const game::Stat& stat) {
    return !stat.words.empty() ? stat.words : exact_text(stat.value) + (stat.unit == "s" ? " " : "") + stat.unit;
}

/// The same stat in another list, also if that leaves it out.
game::Stat counterpart(const game::Stat& stat, const std::vector<game::Stat>& others) {
    const auto same = std::ranges::find(others, stat.label, &game::Stat::label);
    return same != others.end() ? *same : game::Stat{stat.label, stat.if_absent};
}

/// Each reads "26 / 34 / 50", unless it is the same at every grade. Of many grades, it has the first and the last.
std::vector<TipRow> rows_by_grade(const game::TowerKind& kind, const game::Level& level) {
    constexpr int most_upgrades_shown = 2;
    const auto last = static_cast<int>(kind.upgrades.size());
    const auto stats_at = [&](int grade) { return game::stats_of(kind.weapon_at(grade), level); };
    std::vector<TipRow> rows;
    for (const game::Stat& stat : stats_at(last)) {
        const std::string best = stat_text(stat);
        std::string before;
        bool changes = false;
        for (int grade = 0; grade < (last > most_upgrades_shown ? 1 : last); ++grade) {
            const std::string value = stat_text(counterpart(stat, stats_at(grade)));
            changes = changes || value != best;
            before += value + (last > most_upgrades_shown ? " … " : " / ");
        }
        rows.push_back({stat.label, changes ? before + best : best});
    }
    std::string prices = exact_text(kind.cost);
    double rest = 0;
    for (const game::Upgrade& upgrade : kind.upgrades) {
        rest += upgrade.cost;
        prices += " + " + exact_text(upgrade.cost);
    }
    rows.push_back({"Cost", last > most_upgrades_shown ? exact_text(kind.cost) + " + " + exact_text(rest) : prices});
    return rows;
}

float herds_width(const Ui& ui, std::span<const Herd> herds) {
    float width = 0;
    for (const Herd& herd : herds) {
        width += herd_picture + 14 + ui.measure(whole_text(herd.count), {Font::small}).x;
    }
    return width;
}

std::size_t herds_that_fit(const Ui& ui, std::span<const Herd> herds, float room) {
    if (herds_width(ui, herds) <= room) {
        return herds.size();
    }
    std::size_t count = 0;
    while (herds_width(ui, herds.first(count + 1)) + more_herds_width <= room) {
        ++count;
    }
    return count;
}

} // namespace

std::vector<TipRow> rows_of(const std::vector<game::Stat>& stats, const std::vector<game::Stat>& next) {
    std::vector<TipRow> rows;
    for (const game::Stat& now : stats) {
        TipRow& row = rows.emplace_back(TipRow{now.label, stat_text(now)});
        if (const game::Stat then = counterpart(now, next); !next.empty() && stat_text(then) != row.value) {
            row.next = then.value == 0 && then.words.empty() ? "none" : stat_text(then);
            row.worse = now.less_is_better ? then.value > now.value : then.value < now.value;
        }
    }
    for (const game::Stat& then : next) {
        if (std::ranges::count(stats, then.label, &game::Stat::label) == 0) {
            rows.push_back({then.label, exact_text(then.if_absent), stat_text(then), then.less_is_better});
        }
    }
    return rows;
}

bool is_wall(const game::TowerKind& kind) {
    return !kind.fires() || (kind.weapon.effects.empty() && kind.upgrades.empty() && kind.forms.empty());
}

Entry entry_of(const game::CreepKind& kind, float toughness) {
    std::vector<TipRow> rows = rows_of(game::stats_of(kind, toughness));
    for (const game::Brood& brood : kind.splits) {
        rows.push_back({&brood == kind.splits.data() ? "Bursts into" : "",
                        game::title_of(brood.creep) + " × " + whole_text(brood.count)});
    }
    if (!kind.phases.empty()) {
        rows.push_back({"Phases", std::to_string(kind.phases.size() + 1)});
    }
    return {.sort = Entry::Sort::creep,
            .key = "creep/" + kind.name,
            .caption = kind.is_ever(true) ? "Flying creep" : "Creep",
            .sprite = kind.sprite,
            .flies = kind.is_ever(true),
            .tip = {game::title_of(kind.name), kind.about, std::move(rows)}};
}

Entry entry_of(const game::TowerKind& kind, const game::Level& level) {
    return {.sort = Entry::Sort::tower,
            .key = "tower/" + kind.name,
            .caption = is_wall(kind) ? "Wall" : "Tower",
            .sprite = kind.sprite,
            .stars = kind.stars,
            .tip = {game::title_of(kind.name), kind.about,
                    !is_wall(kind)
                        ? rows_by_grade(kind, level)
                        : std::vector<TipRow>{{"Health", exact_text(kind.health)}, {"Cost", exact_text(kind.cost)}}}};
}

Entry entry_of(const game::PowerKind& kind, const game::Level& level) {
    return {.sort = Entry::Sort::power,
            .key = "power/" + kind.name,
            .caption = "Power",
            .sprite = kind.sprite,
            .stars = kind.stars,
            .tip = {game::title_of(kind.name), kind.about, rows_of(game::stats_of(kind.weapon, level))}};
}

std::vector<Entry> entries_of(const game::Rulebook& rulebook, const game::Level& level) {
    std::vector<Entry> entries;
    for (const game::CreepKind& kind : rulebook.creeps) {
        entries.push_back(entry_of(kind));
    }
    for (const game::TowerKind& kind : rulebook.all_towers) {
        entries.push_back(entry_of(kind, level));
        for (const game::TowerKind& form : kind.forms) {
            Entry& end = entries.emplace_back(entry_of(form, level));
            end.sort = Entry::Sort::end;
            end.key = "tower/" + kind.name + "/" + form.name;
            end.caption = game::title_of(kind.name) + ", after its last upgrade";
        }
    }
    for (const game::PowerKind& kind : rulebook.powers) {
        entries.push_back(entry_of(kind, level));
    }
    return entries;
}

std::vector<Entry> next_unlocks(std::vector<Entry> entries, int stars) {
    std::erase_if(entries, [&](const Entry& entry) { return entry.stars <= stars; });
    const int fewest = entries.empty() ? 0 : std::ranges::min_element(entries, {}, &Entry::stars)->stars;
    std::erase_if(entries, [&](const Entry& entry) { return entry.stars > fewest; });
    return entries;
}

void portrait(Ui& ui, Vec2 centre, float size, const Entry& entry, float opacity) {
    const bool creep = entry.sort == Entry::Sort::creep;
    const bool turns = !creep && entry.sort != Entry::Sort::power;
    ui.circle(centre, size / 2, theme::faded(entry.flies ? sky : earth, opacity), {0, 0, 0, 0});
    ui.icon(entry.sprite, {.at = centre,
                           .size = size * (creep || turns ? 0.88F : 0.74F),
                           .degrees = turns ? -35.F : 0,
                           .tint = theme::faded({}, opacity)});
    if (entry.flies) {
        ui.icon("icon_wing", {.at = centre + Vec2(0.36F, -0.36F) * size, .size = size / 2});
    }
}

void star_price(Ui& ui, Vec2 centre, int stars, Colour colour) {
    const std::string number = std::to_string(stars);
    const Vec2 left = centre - Vec2(ui.measure(number, {Font::small}).x / 2 + 8, 0);
    ui.icon("icon_star", {.at = left + Vec2(6, 0), .size = 14, .tint = colour});
    ui.text(left + Vec2(16, 0), number, {Font::small, colour});
}

void add_to(std::vector<Herd>& herds, const game::CreepKind* kind, double count, float toughness) {
    if (const auto same = std::ranges::find(herds, kind, &Herd::kind); same != herds.end()) {
        same->count += count;
        same->toughness = std::max(same->toughness, toughness);
    } else if (kind != nullptr) {
        herds.push_back({kind, count, toughness});
    }
}

void herd_row(Ui& ui, Vec2 left, std::span<const Herd> herds, float room) {
    const std::size_t shown = herds_that_fit(ui, herds, room);
    for (const Herd& herd : herds.first(shown)) {
        portrait(ui, left + Vec2(herd_picture / 2, 0), herd_picture,
                 {.sprite = herd.kind->sprite, .flies = herd.kind->is_ever(true)});
        ui.text(left + Vec2(herd_picture + 4, 0), whole_text(herd.count), {Font::small});
        left.x += herds_width(ui, {&herd, 1});
    }
    if (shown < herds.size()) {
        ui.text(left, "+" + std::to_string(herds.size() - shown), {Font::small, theme::faint});
    }
}

float herd_row_width(const Ui& ui, std::span<const Herd> herds, float room) {
    const std::size_t shown = herds_that_fit(ui, herds, room);
    return herds_width(ui, herds.first(shown)) + (shown < herds.size() ? more_herds_width : 0);
}

} // namespace throng::view
