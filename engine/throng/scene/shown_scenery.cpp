#include <throng/scene/shown_scenery.hpp>

#include <throng/behaviours/actions/go_to.hpp>
#include <throng/behaviours/actions/obstacle.hpp>
#include <throng/behaviours/actions/rough_ground.hpp>
#include <throng/core/described.hpp>
#include <throng/scene/json.hpp>
#include <throng/scene/routes.hpp>

#include <set>

namespace throng {
namespace {

constexpr Colour mud_colour{84, 74, 44, 170};
constexpr Colour paving_colour{214, 204, 180, 170};
constexpr Colour goal_colour{255, 255, 255, 56};
constexpr Colour goal_sign_colour{255, 255, 255, 150};
/// A union has one outline, but each of its pixels asks every member. A larger one is painted member by member.
constexpr std::size_t most_members_as_one = 32;

/// Each `T` of the scene once, though emitters that are alike repeat it.
template <class T>
std::vector<const T*> distinct_actions(const Scene& scene) {
    std::vector<const T*> found;
    std::set<std::string> known;
    const auto search = [&](const std::vector<Action>& actions) {
        for (const Action& action : actions) {
            if (const T* const one = action.get<T>(); one != nullptr && known.insert(to_json(to_value(*one))).second) {
                found.push_back(one);
            }
        }
    };
    search(scene.actions);
    for (const EmitterDesign& emitter : scene.emitters) {
        search(emitter.actions);
    }
    return found;
}

void add_fills(const Zone& zone, Scenery look, std::vector<Scenery>& scenery) {
    const std::vector<const Zone*> members = pieces_of(zone);
    for (const Zone* part : members.size() > most_members_as_one ? members : std::vector{&zone}) {
        look.zone = *part;
        scenery.push_back(look);
    }
}

} // namespace

std::vector<Scenery> shown_scenery(const Scene& scene) {
    std::vector<Scenery> scenery;
    // Below 0 things may be scattered on it, but a road would hide it.
    const int layer = scene.paths.all().empty() ? -1 : 0;
    for (const RoughGround* rough : distinct_actions<RoughGround>(scene)) {
        const Colour colour = rough->pace > 1 ? paving_colour : mud_colour;
        add_fills(rough->zone, {.colour = colour, .ground = GroundKind::sand, .layer = layer}, scenery);
    }
    for (const GoTo* go_to : distinct_actions<GoTo>(scene)) {
        if (!go_to->zone || go_to->follow_pointer) {
            continue;
        }
        if (const Box bounds = go_to->zone.bounds(); go_to->zone.area() > 0) {
            add_fills(go_to->zone, {.colour = goal_colour, .layer = layer}, scenery);
        } else {
            scenery.push_back({.sprite = "icon_target", .at = bounds.middle(), .colour = goal_sign_colour});
        }
    }
    for (const Obstacle* obstacle : distinct_actions<Obstacle>(scene)) {
        add_fills(obstacle->zone, {.ground = GroundKind::rock}, scenery);
    }
    scenery.insert(scenery.end(), scene.scenery.begin(), scene.scenery.end());
    return scenery;
}

} // namespace throng
