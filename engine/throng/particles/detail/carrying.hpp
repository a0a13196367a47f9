// What outlasts a simulation's plans.
#pragma once

#include <throng/particles/detail/state.hpp>

#include <set>

namespace throng::detail {

/// Through Plan::shared, an action with a fault tells `carry_over` that it cannot say which components it would make.
/// The living of these emitters keep all that were made at run time.
struct IncompletePlans {
    std::set<std::size_t> emitters;
};

/// The Plan::shared of the plans that are in force, which while plans are being made are the last ones. Null if they
/// have none of this type.
template <class T>
const T* shared_by_plans(const Simulation& simulation) {
    if (const std::unique_ptr<Schedule>& schedule = simulation.state().schedule) {
        for (const Schedule::Shared& each : schedule->shared) {
            if (*each.type == typeid(T)) {
                return static_cast<const T*>(each.value.get());
            }
        }
    }
    return nullptr;
}

} // namespace throng::detail
