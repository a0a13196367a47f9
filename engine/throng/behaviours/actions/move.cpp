#include <throng/behaviours/actions/move.hpp>

namespace throng {

void Move::plan(Plan& plan) const {
    plan.rows(phase, *this).may_sleep();
}

} // namespace throng
