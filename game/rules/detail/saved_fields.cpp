// The names under which a battle's state is saved and hashed.
#include <game/rules/detail/ledger.hpp>

namespace throng::game {
namespace {

constexpr double vast = 1e15;

/// Kills, gold and steps add up for as long as a battle lasts, and so may pass the usual limit on numbers.
template <class T>
Parameters::Entry running_total(Parameters& p, std::string_view name, T& member) {
    return p(name, member).between(0, vast);
}

/// A road may be longer than that limit, and its edge lie beyond it.
template <class T>
void place(Parameters& p, std::string_view name, T& member) {
    p(name, member).between(-vast, vast);
}

} // namespace

void Health::describe(Parameters& p) {
    p("value", value).between(-vast * vast, vast * vast);
    p("full", full).between(0, vast * vast);
    p("armour", armour);
    p("blame", blame);
    p("shield", shield).between(0, vast * vast);
}

void Chill::describe(Parameters& p) {
    p("seconds", seconds);
    p("slow", slow);
}

void Burning::describe(Parameters& p) {
    p("seconds", seconds);
    p("damage", damage);
    p("lasts", lasts);
    p("spread", spread);
}

void Corpse::describe(Parameters& p) {
    p("seconds", seconds);
}

void Tower::describe(Parameters& p) {
    p("kind", kind);
    p("number", number);
    p("at", at);
    p("end", end);
    p("grade", grade);
    p("targeting", targeting);
    place(p, "spot", spot);
    p("facing", facing);
    p("reloading", reloading);
    p("health", health);
    p("wrecked", wrecked);
    running_total(p, "spent", spent);
    running_total(p, "untried", untried);
    running_total(p, "shots", shots);
    running_total(p, "kills", kills);
}

void Shot::describe(Parameters& p) {
    p("kind", kind);
    p("tower", tower);
    p("end", end);
    p("grade", grade);
    p("look", look);
    p("radius", radius).at_least(0);
    place(p, "from", from);
    place(p, "to", to);
    p("target", target);
    running_total(p, "fired", fired);
    running_total(p, "lands", lands);
    running_total(p, "ends", ends);
    p("hits", hits).at_least(0);
    p("velocity", velocity);
    p("road", road);
    place(p, "along", along);
}

void Sample::describe(Parameters& p) {
    p("seconds", seconds);
    p("wave", wave);
    p("alive", alive);
    running_total(p, "killed", killed);
    p("lives", lives);
    running_total(p, "gold", gold);
}

void Tally::describe(Parameters& p) {
    p("name", name);
    running_total(p, "kills", kills);
}

void Breach::describe(Parameters& p) {
    p("wave", wave);
    p("creep", creep);
    running_total(p, "count", count);
    p("lives", lives);
}

void Statistics::describe(Parameters& p) {
    p("chart", chart);
    p("by_cause", by_cause);
    p("by_tower", by_tower);
    p("leaks", leaks);
    running_total(p, "killed", killed);
    running_total(p, "leaked", leaked);
    p("peak_alive", peak_alive);
    running_total(p, "earned", earned);
    p("seconds", seconds);
}

void March::describe(Parameters& p) {
    p("creep", creep);
    p("path", path);
    p("count", count).at_least(0);
    p("born", born).at_least(0);
    running_total(p, "first_step", first_step);
    p("steps", steps).at_least(1);
    p("toughness", toughness).above(0);
    p("paid", paid);
    p("wave", wave).at_least(0);
}

void Scare::describe(Parameters& p) {
    p("source", source);
    running_total(p, "ends", ends);
}

void Cooldown::describe(Parameters& p) {
    p("power", power);
    running_total(p, "ready", ready);
}

void Ledger::describe(Parameters& p) {
    p("outcome", outcome);
    p("carries_on", carries_on);
    p("stars", stars).between(0, 3);
    running_total(p, "gold", gold).required();
    p("lives", lives).at_least(0).required();
    p("wave", wave).at_least(0).required();
    running_total(p, "wave_began", wave_began);
    p("reward", reward).at_least(0);
    running_total(p, "fought", fought);
    running_total(p, "spawned", spawned);
    p("marches", marches);
    p("towers", towers);
    p("reloading", reloading).at_least(0);
    p("rebuilt", rebuilt);
    running_total(p, "remodelling_ends", remodelling_ends);
    p("shots", shots);
    p("scares", scares);
    p("cooldowns", cooldowns);
    running_total(p, "fire_out", fire_out);
    p("hint", hint).at_least(0);
    p("crowd", crowd).between(0, largest_crowd);
    p("fitted_crowd", fitted_crowd).between(-1, largest_crowd);
    p("statistics", statistics);
    p("record", record);
}

} // namespace throng::game
