// The names under which a battle's state is saved and hashed.
#include <game/rules/detail/ledger.hpp>

namespace throng::game {
namespace {

constexpr double vast = 1e15;

} // namespace

void Health::describe(Parameters& p) {
    p("value", value).between(-vast * vast, vast * vast);
    p("full", full).between(0, vast * vast);
    p("armour", armour);
    p("blame", blame);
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
    p("grade", grade);
    p("targeting", targeting);
    p("spot", spot);
    p("facing", facing);
    p("reloading", reloading);
    p("health", health);
    p("wrecked", wrecked);
    p("spent", spent).between(0, vast);
    p("untried", untried).between(0, vast);
    p("shots", shots).between(0, vast);
    p("kills", kills).between(0, vast);
}

void Shot::describe(Parameters& p) {
    p("kind", kind);
    p("tower", tower);
    p("grade", grade);
    p("look", look);
    p("radius", radius).at_least(0);
    p("from", from);
    p("to", to);
    p("target", target);
    p("fired", fired).between(0, vast);
    p("lands", lands).between(0, vast);
    p("ends", ends).between(0, vast);
    p("hits", hits).at_least(0);
    p("velocity", velocity);
    p("road", road);
    p("along", along);
}

void Sample::describe(Parameters& p) {
    p("seconds", seconds);
    p("wave", wave);
    p("alive", alive);
    p("killed", killed).between(0, vast);
    p("lives", lives);
    p("gold", gold).between(0, vast);
}

void Tally::describe(Parameters& p) {
    p("name", name);
    p("kills", kills).between(0, vast);
}

void Statistics::describe(Parameters& p) {
    p("chart", chart);
    p("by_cause", by_cause);
    p("by_tower", by_tower);
    p("killed", killed).between(0, vast);
    p("leaked", leaked).between(0, vast);
    p("peak_alive", peak_alive);
    p("earned", earned).between(0, vast);
    p("seconds", seconds);
}

void March::describe(Parameters& p) {
    p("creep", creep);
    p("path", path);
    p("count", count).at_least(0);
    p("born", born).at_least(0);
    p("first_step", first_step).between(0, vast);
    p("steps", steps).at_least(1);
    p("toughness", toughness).above(0);
}

void Scare::describe(Parameters& p) {
    p("source", source);
    p("ends", ends).between(0, vast);
}

void Cooldown::describe(Parameters& p) {
    p("power", power);
    p("ready", ready).between(0, vast);
}

void Ledger::describe(Parameters& p) {
    p("outcome", outcome);
    p("gold", gold).between(0, vast).required();
    p("lives", lives).at_least(0).required();
    p("wave", wave).at_least(0).required();
    p("wave_began", wave_began).between(0, vast);
    p("reward", reward).at_least(0);
    p("fought", fought).between(0, vast);
    p("spawned", spawned).between(0, vast);
    p("marches", marches);
    p("towers", towers);
    p("shots", shots);
    p("scares", scares);
    p("cooldowns", cooldowns);
    p("fire_out", fire_out).between(0, vast);
    p("hint", hint).at_least(0);
    p("crowd", crowd).between(0, largest_crowd);
    p("fitted_crowd", fitted_crowd).between(-1, largest_crowd);
    p("statistics", statistics);
    p("record", record);
}

} // namespace throng::game
