// The exact numbers that the player is shown.
#include <game/rules/detail/battlefield.hpp>

namespace throng::game {
namespace {

/// Leaves out what goes without saying, and adds to a stat of the same label.
void add_stat(std::vector<Stat>& stats, const Stat& stat) {
    const auto same = std::find_if(stats.begin(), stats.end(), [&](const Stat& f) { return f.label == stat.label; });
    if (same != stats.end()) {
        same->value += stat.value;
    } else if (stat.value > stat.if_absent) {
        stats.push_back(stat);
    }
}

} // namespace

std::vector<Stat> stats_of(const Weapon& weapon) {
    std::vector<Stat> stats;
    add_stat(stats, {.label = "Shots", .value = static_cast<double>(weapon.volley), .if_absent = 1});
    for (const Effect& effect : weapon.effects) {
        for (const Stat& stat : stats_of(effect)) {
            add_stat(stats, stat);
        }
    }
    add_stat(stats, {"Area", weapon.centred ? 0 : weapon.area});
    add_stat(stats, {"Lasts", weapon.linger, "s"});
    add_stat(stats, {"Range", weapon.range});
    add_stat(stats, {.label = weapon.range > 0 ? "Reload" : "Cooldown",
                     .value = weapon.reload,
                     .unit = "s",
                     .less_is_better = true});
    stats.push_back(
        {.label = "Hits", .words = weapon.hits == Hits::both ? "ground, air" : std::string(name_of(weapon.hits))});
    return stats;
}

std::vector<Stat> stats_of(const Weapon& weapon, const Level& level) {
    std::vector<Stat> stats = stats_of(weapon);
    const auto push =
        std::find_if(stats.begin(), stats.end(), [](const Stat& f) { return f.label == "Throw" || f.label == "Ram"; });
    const double thrown = push != stats.end() ? push->value * level.knockback : 0;
    const double damage = std::round((thrown * ballistics.lift - level.hazards.safe_fall) * level.hazards.landing);
    if (thrown >= ballistics.threshold && damage > 0) {
        stats.insert(push, {"Landing damage, up to", damage, ""});
    }
    return stats;
}

std::vector<Stat> stats_of(const CreepKind& creep, float toughness) {
    std::vector<Stat> stats;
    add_stat(stats, {"Health", creep.health * toughness});
    add_stat(stats, {"Armour", creep.armour});
    add_stat(stats, {"Shield", creep.shield});
    add_stat(stats, {"Speed", creep.usual_speed()});
    if (creep.is_ever(true)) {
        stats.push_back({.label = "Flies", .words = creep.is_ever(false) ? "at times" : "always"});
    }
    add_stat(stats, {"Mass", creep.mass});
    add_stat(stats, {"Attack", creep.attack, "/s"});
    add_stat(stats, {"Bounty", creep.bounty});
    add_stat(stats, {"Lives taken", creep.leak});
    return stats;
}

} // namespace throng::game
