#include <game/rules/level.hpp>

#include <set>

namespace throng::game {

void Group::describe(Parameters& p) {
    constexpr double longest_time = 36'000;
    p("creep", creep, "Their kind").names("creep");
    p("count", count, "How many").between(1, 10'000'000);
    p("over", over, "They come evenly in this time; with 0, all at once").unit("s").between(0, longest_time);
    p("delay", delay, "From the start of the wave to the first of them").unit("s").between(0, longest_time);
    p("path", path, "Where they enter; without it, the first path that carries on from no other").names("path");
    p("toughness", toughness, "A factor on their health").between(0.001, 1e6);
}

void Wave::describe(Parameters& p) {
    p("groups", groups, "They may overlap in time").items(1, 100).required();
    p("reward", reward, "The gold paid when it is over, or the next is called").at_least(0);
}

void Hint::describe(Parameters& p) {
    p("text", text, "What the player reads").required().shorthand();
    p("wave", wave, "It shows before and during this wave").at_least(1);
    p("until", until, "The order that makes way for the next hint");
    p("at", at, "A place to point at");
}

void Standing::describe(Parameters& p) {
    p("tower", tower, "Its kind, which must be on offer").names("tower").required();
    p("at", at, "Its place. It may overlap rock and other towers").required();
}

void Hazards::describe(Parameters& p) {
    p("safe_fall", safe_fall, "A landing slower than this does no harm").unit("units/s").at_least(0);
    p("landing", landing, "Damage for each unit/s beyond that; armour is no help").at_least(0);
    p("wading", wading, "The share of its speed that a creep loses in water").between(0, 1);
    p("drowning", drowning, "Damage a second in water").at_least(0);
    p("safe_pressure", safe_pressure, "A squeeze below this does no harm").unit("units/s²").above(0);
    p("crushing", crushing, "Damage a second at twice that pressure; with 0 nobody is crushed").at_least(0);
    p("wary", wary, "Creeps that find their own way go round pits, and fall in only if they are shoved or scared");
}

void Level::describe(Parameters& p) {
    p("gold", gold, "What the player starts with, on normal").at_least(0);
    p("lives", lives, "The battle is lost when leaks have taken them all").above(0);
    p("waves", waves, "The battle is won when the last is over").items(1, 1000).required();
    p("pits", pits, "Zones that kill whoever is on the ground in them");
    p("water", water, "Zones that slow, drown and put out fire");
    p("obstacles", obstacles, "Solid zones");
    p("hazards", hazards, "How much landings, water and crowding hurt");
    p("knockback", knockback, "A factor on every push and pull").between(0, 10);
    p("creeps", creeps, "Kinds of its own, by name; with \"like\", only what differs from another");
    p("towers", towers, "Kinds of its own, in the same way");
    p("powers", powers, "Kinds of its own, in the same way");
    p("offer", offer, "The towers that can be built; without it, all").names("tower");
    p("standing", standing, "Towers that are there at the start. Selling one brings nothing").items(0, 1000);
    p("hints", hints, "Advice, shown one at a time in this order");
    p("sandbox", sandbox, "Makes it a sandbox: this many of the first wave's creeps are kept alive, and all is free")
        .between(0, largest_crowd);
}

std::vector<Zone> impassable(const Level& level) {
    std::vector<Zone> zones = level.obstacles;
    if (level.hazards.wary) {
        zones.insert(zones.end(), level.pits.begin(), level.pits.end());
    }
    return zones;
}

std::vector<PathRef> paths_from(const Paths& paths, const PathRef& entrance) {
    std::vector<PathRef> found{entrance};
    std::set<std::string_view> seen{entrance->name()};
    for (std::size_t index = 0; index < found.size(); ++index) {
        for (const Branch& branch : found[index]->design().next) {
            if (branch.weight > 0 && seen.insert(branch.path).second) {
                found.push_back(paths[branch.path]);
            }
        }
    }
    return found;
}

bool any_is_quickest(std::span<const PathRef> paths) {
    return std::ranges::any_of(paths, [](const PathRef& path) { return path->design().route == Routing::quickest; });
}

} // namespace throng::game
