#include <throng/particles/action.hpp>

#include <throng/core/error.hpp>

namespace throng {

void detail::ActionInterface::describe_every(Parameters& parameters) {
    constexpr int most_steps = 600;
    if (is_motive()) {
        parameters("every", every, "Each particle thinks this over only every so many steps, which saves time")
            .unit("steps")
            .between(1, most_steps);
    }
}

Action Action::every(int steps) const {
    if (!model().is_motive()) {
        throw Error("'" + std::string(type()) + "' is not a motive, so it must run at every step");
    }
    Action copy = *this;
    copy.model().every = steps;
    return copy;
}

} // namespace throng
