#include <throng/behaviours/detail/stock_parts.hpp>

#include <throng/behaviours/actions/explosion.hpp>
#include <throng/behaviours/actions/fear.hpp>
#include <throng/behaviours/actions/fly.hpp>
#include <throng/behaviours/actions/follow_waylines.hpp>
#include <throng/behaviours/actions/follow_waypoints.hpp>
#include <throng/behaviours/actions/hate.hpp>
#include <throng/behaviours/actions/minimum_distance.hpp>
#include <throng/behaviours/actions/move.hpp>
#include <throng/behaviours/actions/obstacle.hpp>
#include <throng/behaviours/actions/rally.hpp>
#include <throng/behaviours/actions/resistance.hpp>
#include <throng/behaviours/actions/rotate_to_direction.hpp>
#include <throng/behaviours/initializers/body.hpp>
#include <throng/behaviours/initializers/source.hpp>
#include <throng/behaviours/initializers/speed.hpp>
#include <throng/behaviours/initializers/traits.hpp>

namespace throng::detail {

void add_crowd_behaviours(Registry& registry) {
    registry.add<SetBody>().add<SetSpeed>().add<SetTraits>().add<SetSource>();
    registry.add<FollowWaylines>().add<FollowWaypoints>().add<Fear>().add<Hate>().add<Rally>();
    registry.add<Resistance>().add<Explosion>().add<Move>().add<Fly>();
    registry.add<MinimumDistance>().add<Obstacle>().add<RotateToDirection>();
}

} // namespace throng::detail
