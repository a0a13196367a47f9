#pragma once

#include <throng/geometry/zone.hpp>
#include <throng/particles/plan.hpp>

namespace throng::detail {

/// Something that nobody on the ground may enter.
class Solid {
public:
    Solid() = default;
    Solid(const Solid&) = delete;
    Solid& operator=(const Solid&) = delete;
    virtual ~Solid() = default;

    virtual Edge edge(Vec2 point) const = 0;
    /// None while there is nothing of it.
    virtual std::optional<Box> bounds() const = 0;
};

/// Keeps the emitter's particles out of the solid, and leads its walkers round it. All of an emitter's solids count as
/// one, so that a walker finds its way round a barrier that is made of several.
void add_solid(Plan& plan, std::shared_ptr<const Solid> solid);

} // namespace throng::detail
