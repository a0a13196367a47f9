#include <throng/behaviours/detail/stock_parts.hpp>

#include <throng/behaviours/actions/accelerate.hpp>
#include <throng/behaviours/actions/age.hpp>
#include <throng/behaviours/actions/approach_neighbours.hpp>
#include <throng/behaviours/actions/attract.hpp>
#include <throng/behaviours/actions/bounce.hpp>
#include <throng/behaviours/actions/bounding_box.hpp>
#include <throng/behaviours/actions/collide.hpp>
#include <throng/behaviours/actions/death_speed.hpp>
#include <throng/behaviours/actions/death_zone.hpp>
#include <throng/behaviours/actions/drag.hpp>
#include <throng/behaviours/actions/emit_on_death.hpp>
#include <throng/behaviours/actions/gravity_well.hpp>
#include <throng/behaviours/actions/in_zone.hpp>
#include <throng/behaviours/actions/jet.hpp>
#include <throng/behaviours/actions/match_velocity.hpp>
#include <throng/behaviours/actions/over_life.hpp>
#include <throng/behaviours/actions/random_drift.hpp>
#include <throng/behaviours/actions/speed_limit.hpp>
#include <throng/behaviours/actions/spin.hpp>
#include <throng/behaviours/actions/target_velocity.hpp>
#include <throng/behaviours/actions/trail.hpp>
#include <throng/behaviours/actions/turn_towards.hpp>
#include <throng/behaviours/actions/tween_to_zone.hpp>
#include <throng/behaviours/actions/vortex.hpp>
#include <throng/behaviours/actions/wrapping_box.hpp>

namespace throng::detail {

void add_particle_actions(Registry& registry) {
    registry.add<Accelerate>().add<Jet>().add<Drag>().add<SpeedLimit>();
    registry.add<RandomDrift>().add<GravityWell>().add<Attract>().add<Vortex>();
    registry.add<TurnTowards>().add<TargetVelocity>().add<Spinning>().add<MatchVelocity>();
    registry.add<ApproachNeighbours>().add<Collide>().add<Bounce>().add<BoundingBox>();
    registry.add<WrappingBox>().add<TweenToZone>().add<InZone>().add<OverLife>();
    registry.add<DeathByAge>().add<DeathZone>().add<DeathSpeed>().add<EmitOnDeath>();
    registry.add<Trail>();
}

} // namespace throng::detail
