// The steps from a seed to a level's text. Every machine must write the same bytes, so only the engine's own maths is
// used, and no two random draws share an expression, unless braces put them in order.
#pragma once

#include <game/rules/challenge.hpp>

#include <throng/core/random.hpp>

namespace throng::game::generator {

enum class Layout { winding, gorge, fork, two_lairs, crossing, open };

struct Oval {
    Vec2 centre{0, 0};
    Vec2 radii{0, 0}; ///< The first is the longer.
    float degrees = 0;
};

using Outline = std::vector<Vec2>;

struct Map {
    Layout layout = Layout::winding;
    Vec2 size{1600, 760};
    std::vector<PathDesign> paths;
    std::vector<std::string> lairs; ///< The paths that creeps enter by.
    float march = 0;                ///< About how far a creep walks, if nothing is built.
    std::vector<Oval> pits;
    std::vector<Outline> waters;
    std::vector<Outline> rocks;
    std::vector<Oval> groves; ///< Room that is left for scenery.
    std::vector<Oval> taken;  ///< Discs that cover all of these but the paths and the fence.
    bool has_river = false;

    /// From the point to the nearest of `taken`.
    float room_at(Vec2 point) const;
};

/// What comes over a map, and what the player has against it.
struct Siege {
    int gold = 0;
    int lives = 100;
    int knockback = 1;
    std::vector<Wave> waves;
    std::vector<std::string> offer;                        ///< Empty for all.
    std::vector<std::pair<std::string_view, Vec2>> speeds; ///< Of the kinds that are faster than the stock ones.
    std::string_view finale;                               ///< A sentence.
};

Map lay_out(Random random);
/// These return false if the attempt came to nothing.
bool lay_roads(Map& map, Random& random);
bool lay_open_ground(Map& map, Random& random);
/// Adds one with bridges, if there is a good place.
void add_river(Map& map, Random& random);

Siege plan_siege(const Map& map, const Challenge& challenge, Random random);
/// With a ground, scenery and a name.
std::string written(const Map& map, const Siege& siege, Random random);

/// From `low` to `high`, both included.
inline int between(Random& random, int low, int high) {
    return low + static_cast<int>(random.below(static_cast<std::uint32_t>(high - low + 1)));
}
inline bool chance(Random& random, float share) {
    return random.uniform() < share;
}
template <class List>
auto one_of(Random& random, const List& list) {
    return list[random.below(static_cast<std::uint32_t>(list.size()))];
}
/// std::shuffle differs between libraries.
template <class List>
List shuffled(Random& random, List list) {
    for (auto left = static_cast<std::uint32_t>(list.size()); left > 1; --left) {
        std::swap(list[left - 1], list[random.below(left)]);
    }
    return list;
}
inline Vec2 rounded(Vec2 point) {
    return {nearest_whole(point.x), nearest_whole(point.y)};
}
/// An uneven shape within the oval.
Outline blob_in(const Oval& oval, int corners, Random& random);

} // namespace throng::game::generator
