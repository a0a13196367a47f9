#include <throng/behaviours/detail/stock_parts.hpp>

#include <throng/behaviours/counters/blast.hpp>
#include <throng/behaviours/counters/eased.hpp>
#include <throng/behaviours/counters/pulse.hpp>
#include <throng/behaviours/counters/random.hpp>
#include <throng/behaviours/counters/sine.hpp>
#include <throng/behaviours/counters/steady.hpp>
#include <throng/behaviours/initializers/alpha.hpp>
#include <throng/behaviours/initializers/choice.hpp>
#include <throng/behaviours/initializers/colour.hpp>
#include <throng/behaviours/initializers/image.hpp>
#include <throng/behaviours/initializers/inherit.hpp>
#include <throng/behaviours/initializers/lifetime.hpp>
#include <throng/behaviours/initializers/position.hpp>
#include <throng/behaviours/initializers/rotation.hpp>
#include <throng/behaviours/initializers/scale.hpp>
#include <throng/behaviours/initializers/spin.hpp>
#include <throng/behaviours/initializers/velocity.hpp>
#include <throng/geometry/zones.hpp>

namespace throng::detail {

void add_births(Registry& registry) {
    registry.add<Steady>().add<Blast>().add<Pulse>().add<Eased>();
    registry.add<AtRandom>().add<Sine>();
    registry.add<SetPosition>().add<SetVelocity>().add<SetScale>().add<SetImage>();
    registry.add<SetLifetime>().add<SetColour>().add<SetAlpha>().add<SetRotation>();
    registry.add<SetSpin>().add<Choice>().add<Inherit>();
    registry.add<Point>().add<Line>().add<Rectangle>().add<Polygon>();
    registry.add<Disc>().add<Ellipse>().add<Ring>().add<Sector>();
    registry.add<PathStart>().add<PathZone>().add<Union>();
}

} // namespace throng::detail
