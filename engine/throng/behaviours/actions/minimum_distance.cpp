#include <throng/behaviours/actions/minimum_distance.hpp>

#include <throng/behaviours/detail/immovables.hpp>
#include <throng/behaviours/detail/separation.hpp>

namespace throng {

void MinimumDistance::plan(Plan& plan) const {
    if (distance > 0) {
        plan.provide(Body{.radius = distance / 2});
        if (!plan.initialized<Body>()) {
            plan.rows(Phase::move, [this](Body& body) { body.radius = distance / 2; });
        }
    }
    detail::plan_immovables(plan);
    plan.batches(Phase::steer, detail::give_way)
        .writes<detail::Avoidance, Pressure>()
        .optional<Desire, Steering>()
        .first();
    plan.pairs(detail::separate).writes<Velocity, detail::Avoidance, Pressure>().optional<Height>();
}

} // namespace throng
