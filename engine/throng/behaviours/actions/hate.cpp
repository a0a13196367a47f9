#include <throng/behaviours/actions/hate.hpp>

#include <throng/behaviours/initializers/traits.hpp>

namespace throng {

void Hate::plan(Plan& plan) const {
    const detail::Sources& sources = watch.plan(plan, Stir::hate, channel);
    const auto charge = [this, &sources](Desire& desire, Entity self, const Position& position, const Speed& speed,
                                         const Traits* traits) {
        if (const detail::Sources::Disc* target = sources.nearest(position.value, self)) {
            const float fury = weight * target->strength * (traits != nullptr ? traits->aggression : 1);
            desire.value += unit(target->at - position.value) * (fury * speed.value);
        }
    };
    detail::plan_response(plan, Phase::want, sources, charge);
}

} // namespace throng
