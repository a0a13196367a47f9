#include <game/rules/creep_kind.hpp>

namespace throng::game {
namespace {

constexpr double widest_rally = 1e5;
/// Each death looks through them all, on each path that the kind enters by.
constexpr std::size_t most_splits = 32;
constexpr std::size_t most_phases = 32;

} // namespace

void Brood::describe(Parameters& p) {
    p("creep", creep, "Its kind").names("creep").required().shorthand();
    p("count", count, "How many").between(1, 10'000);
}

void CreepPhase::describe(Parameters& p) {
    p("below", below, "The share of its full health at which this begins").between(0, 1).required();
    p("sprite", sprite, "Its new picture").names("sprite");
    p("speed", speed, "Its new speed").unit("units/s").between(1, 1e4);
    p("armour", armour, "Its new armour").at_least(0);
    p("flies", flies, "Whether it now flies");
    p("shield", shield, "Its shield is filled up to this").at_least(0);
    p("summons", summons, "The creeps that it calls up, once").items(0, most_splits);
    p("actions", actions, "More actions, from then on");
}

bool CreepKind::is_ever(bool flying) const {
    return flies == flying || std::any_of(phases.begin(), phases.end(),
                                          [flying](const CreepPhase& phase) { return phase.flies == flying; });
}

void CreepKind::validate() const {
    const auto is_no_fall = [](const CreepPhase& a, const CreepPhase& b) { return b.below >= a.below; };
    if (std::adjacent_find(phases.begin(), phases.end(), is_no_fall) != phases.end()) {
        throw Error("'phases' come in the order in which they begin, so each 'below' must be less than the one before");
    }
}

void CreepKind::describe(Parameters& p) {
    p("about", about, "A line for the player");
    p("sprite", sprite, "A stock sprite, or a PNG, JPEG or SVG file, facing right").names("sprite");
    p("colour", colour, "Of its stains");
    p("health", health, "The damage that kills it").between(0.001, 1e9);
    p("armour", armour, "Taken off each hit and each second of fire; a tenth always gets through").at_least(0);
    p("radius", radius, "Of its body").unit("units").between(0.1, 1000);
    p("mass", mass, "A throw is divided by it").between(0.01, 1e6);
    p("speed", speed, "Its walking speed").unit("units/s").between(1, 1e4);
    p("agility", agility, "The most that it can accelerate by itself").unit("units/s²").above(0);
    p("bounty", bounty, "The gold for killing it").between(0, 1e6);
    p("leak", leak, "The lives that it takes if it gets through").between(0, 1e6);
    p("deafness", deafness, "The share of horns, panic and drums that it does not hear").between(0, 1);
    p("attack", attack, "Damage a second to a tower. Above 0, it leaves the road to charge them").at_least(0);
    p("rally", rally, "Creeps this near it forget their fear, and hurry").unit("units").between(0, widest_rally);
    p("flies", flies, "It passes over pits, water, obstacles and towers, and only weapons that hit the air reach it");
    p("shield", shield, "What shots and fire must take before its health").at_least(0);
    p("most_summoned", most_summoned, "How many it may summon in its life, counting all that those summon")
        .between(0, 100'000);
    p("splits", splits, "The creeps that burst out of it when it dies").items(0, most_splits);
    p("phases", phases, "How it changes as its health falls").items(0, most_phases);
    p("initializers", initializers, "More initializers, run after the game's own");
    p("actions", actions, "More actions, run after the game's own");
}

} // namespace throng::game
