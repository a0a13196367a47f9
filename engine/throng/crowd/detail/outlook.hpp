// How one walker finds the clear direction round what bars its way.
#pragma once

#include <throng/crowd/detail/ground.hpp>
#include <throng/crowd/roads.hpp>
#include <throng/crowd/solid.hpp>

namespace throng::crowd {

/// How far inside the walls a point is that lies on the leg to `gate`, or on one after it; vast where there are none.
float room_between_walls(const Roads& roads, std::uint32_t gate, Vec2 point);

/// A walker looking for its way.
struct Outlook {
    const Ground& ground;
    const Roads& roads;
    std::uint32_t gate; ///< The one that it heads for, if it is on a road.
    Vec2 position;
    Vec2 ahead;
    float radius;
    float keen;     ///< As for Ground::barred_at.
    float farthest; ///< What lies beyond bars nothing.

    std::optional<Ground::Hit> barred_at(Vec2 direction, float range) const {
        return ground.barred_at(position, direction, std::min(range, farthest), radius, keen);
    }

    /// The least turn to one side, in steps of the fan, that gives a clear way; or else the `most`.
    int least_turn(float side, float range, int most) const;
    Vec2 turned(float side, int steps) const;
    /// Whether the outline, followed from `point` to one side, runs into the road's wall before it turns away.
    bool is_walled_off(Vec2 point, float side) const;
};

/// Where the way ahead is barred, finds the clear direction nearest to it, on the same side until it is past.
void look_round(Outlook outlook, float range, Detour& detour);

} // namespace throng::crowd
