#include <throng/behaviours/stock.hpp>

#include <throng/behaviours/all.hpp>
#include <throng/geometry/zones.hpp>

namespace throng {

Registry stock_registry() {
    Registry registry;
    registry.add<Steady>().add<Blast>().add<Pulse>().add<Eased>();
    registry.add<AtRandom>().add<Sine>();
    registry.add<SetPosition>().add<SetVelocity>().add<SetScale>().add<SetImage>();
    registry.add<SetLifetime>().add<SetColour>().add<SetAlpha>().add<SetRotation>();
    registry.add<SetSpin>().add<Choice>().add<Inherit>();
    registry.add<Point>().add<Line>().add<Rectangle>().add<Polygon>();
    registry.add<Disc>().add<Ellipse>().add<Ring>().add<Sector>();
    registry.add<PathStart>().add<PathZone>().add<Union>();

    registry.add<SetBody>().add<SetSpeed>().add<SetTimeGap>().add<SetTraits>().add<SetSource>().add<SetTeam>();
    registry.add<SetHeight>();
    registry.add<FollowWaylines>().add<FollowWaypoints>().add<GoTo>().add<Fear>().add<Hate>().add<Rally>();
    registry.add<Resistance>().add<Explosion>().add<Move>().add<Fly>();
    registry.add<MinimumDistance>().add<Obstacle>().add<Avoid>().add<RoughGround>().add<RotateToDirection>();

    registry.add<Accelerate>().add<Jet>().add<Drag>().add<SpeedLimit>();
    registry.add<RandomDrift>().add<GravityWell>().add<Attract>().add<Vortex>();
    registry.add<TurnTowards>().add<TargetVelocity>().add<Spinning>().add<MatchVelocity>();
    registry.add<ApproachNeighbours>().add<Collide>().add<Bounce>().add<BoundingBox>();
    registry.add<WrappingBox>().add<TweenToZone>().add<InZone>().add<OverLife>();
    registry.add<DeathByAge>().add<DeathZone>().add<DeathSpeed>().add<EmitOnDeath>();
    registry.add<Trail>();
    return registry;
}

} // namespace throng
