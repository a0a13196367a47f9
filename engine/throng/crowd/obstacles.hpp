#pragma once

#include <throng/geometry/zone.hpp>
#include <throng/particles/action.hpp>

namespace throng::crowd {

class Shapes;

/// Keeps the emitter's particles out of the zone, and leads its walkers round it. All of an emitter's solids count as
/// one, so that a walker finds its way round a barrier that is made of several.
void add_obstacle(Plan& plan, const Zone& zone);

/// The same for shapes that may change from step to step. An emitter has one such set.
void add_solids(Plan& plan, std::shared_ptr<const Shapes> shapes);

/// Has the ways of the emitter's walkers go round the zone, which stops nobody. Throws Error if only some are picked.
void add_avoided_ground(Plan& plan, const Zone& zone);

/// Has its walkers go at `pace` times their speed in the zone, and plan their ways accordingly.
void add_rough_ground(Plan& plan, const Zone& zone, float pace);

} // namespace throng::crowd
