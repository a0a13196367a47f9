#include <throng/behaviours/actions/bounce.hpp>

#include <throng/core/error.hpp>
#include <throng/crowd/barriers.hpp>
#include <throng/geometry/zones/polygon.hpp>
#include <throng/geometry/zones/union.hpp>

namespace throng {
namespace {

/// The members of a union are looked at one by one, since the nearest need not be the one that is hit first.
void list_parts(const Bounce& action, const Zone& zone, std::vector<crowd::Barrier>& parts) {
    const auto* several = zone.get<Union>();
    if (several == nullptr || action.invert) {
        parts.push_back({.zone = &zone, .invert = action.invert, .bounce = action.bounce, .grip = action.grip});
        if (zone.get<Polygon>() != nullptr && !action.invert) {
            parts.back().near = zone.bounds().grown(1);
        }
        return;
    }
    for (const Zone& member : several->zones) {
        list_parts(action, member, parts);
    }
}

} // namespace

void Bounce::validate() const {
    if (invert && zone && zone.area() <= 0) {
        throw Error("'invert' keeps particles inside the zone, but this one has no area");
    }
}

void Bounce::plan(Plan& plan) const {
    std::vector<crowd::Barrier> parts;
    list_parts(*this, zone, parts);
    crowd::add_barriers(plan, parts);
}

} // namespace throng
