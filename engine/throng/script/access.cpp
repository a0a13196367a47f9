#include <throng/script/access.hpp>

#include <throng/core/limits.hpp>

#include <algorithm>
#include <array>

namespace throng {
namespace {

struct Rule {
    std::string_view path;
    std::optional<Access> access;
};

constexpr Access read_only{.writable = false};
constexpr Access not_negative{.low = 0};
constexpr Access positive{.low = 1e-6F};
constexpr Access share{.low = 0, .high = 1};
constexpr Access of_a_body{.low = 0, .high = 1e6F};

/// A stock field that is not here, and whose component is not below, may have any value.
constexpr auto rules = std::to_array<Rule>({
    {"age", not_negative},
    {"bearing.direction", read_only},
    {"bearing.left", read_only},
    {"body.inverse_mass", of_a_body},
    {"body.radius", of_a_body},
    {"burning.damage", not_negative},
    {"burning.lasts", std::nullopt},
    {"burning.seconds", not_negative},
    {"burning.spread", std::nullopt},
    {"chill.seconds", not_negative},
    {"chill.slow", share},
    {"destination.at", Access{.writable = false, .low = -limits::magnitude, .high = limits::magnitude}},
    {"health.armour", not_negative},
    {"health.blame", std::nullopt},
    {"health.full", positive},
    {"health.shield", not_negative},
    {"height", not_negative},
    {"inertia", share},
    {"lifetime", positive},
    {"on_road.direction", read_only},
    {"plight.breaking", read_only},
    {"plight.resting", read_only},
    {"plight.stranded", read_only},
    {"pressure", read_only},
    {"progress.lane", read_only},
    {"scale", not_negative},
    {"speed", not_negative},
    {"steering", not_negative},
    {"team", read_only},
});

/// The working memory of stock behaviours, which may change with any release. A new such component belongs here.
constexpr auto closed = std::to_array<std::string_view>({"applied",
                                                         "atlas",
                                                         "bearing",
                                                         "block",
                                                         "bounciness",
                                                         "clearing",
                                                         "mazing",
                                                         "temper",
                                                         "corpse",
                                                         "crowd_time_gap",
                                                         "crowd_upset",
                                                         "departure",
                                                         "detour",
                                                         "early_call",
                                                         "errand",
                                                         "flight",
                                                         "hindrance",
                                                         "image",
                                                         "journey",
                                                         "on_road",
                                                         "own_alpha",
                                                         "own_colour",
                                                         "own_scale",
                                                         "panic",
                                                         "quarrel",
                                                         "pending_statuses",
                                                         "plight",
                                                         "progress",
                                                         "shedding",
                                                         "shock",
                                                         "source",
                                                         "step_turns",
                                                         "step_way",
                                                         "straggling",
                                                         "tower",
                                                         "traits",
                                                         "tween",
                                                         "walled",
                                                         "waypoint",
                                                         "immovables",
                                                         "heed",
                                                         "phases_entered",
                                                         "summoning_allowance"});

} // namespace

std::optional<Access> access_to(std::string_view path) {
    const auto* const rule = std::find_if(rules.begin(), rules.end(), [&](const Rule& r) { return r.path == path; });
    if (rule != rules.end()) {
        return rule->access;
    }
    std::string_view component = path.substr(0, path.find('.'));
    // A particle's second and later ones of a kind are numbered, as in "journey_2".
    if (const std::string_view stem = component.substr(0, component.find_last_not_of("0123456789") + 1);
        stem != component && stem.ends_with('_')) {
        component = stem.substr(0, stem.size() - 1);
    }
    const bool is_closed = std::find(closed.begin(), closed.end(), component) != closed.end();
    return is_closed ? std::nullopt : std::optional(Access{});
}

std::string_view holders_of(std::string_view component) {
    if (component == "health" || component == "chill" || component == "burning") {
        return "a level's creeps";
    }
    if (component == "bearing" || component == "destination") {
        return "walkers with go_to";
    }
    if (component == "team") {
        return "particles with the initializer team";
    }
    return component == "progress" ? "followers of waylines" : "";
}

bool gives_way(std::string_view name) {
    return name == "bearing" || name == "course" || name == "destination" || name == "plight" || name == "handle" ||
           name == "team";
}

} // namespace throng
