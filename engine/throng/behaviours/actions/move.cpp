#include <throng/behaviours/actions/move.hpp>

namespace throng {

// Not inline: of a template's copies the linker keeps any one, which may be from a file that is hardly optimised.
void Move::plan(Plan& plan) const {
    plan.rows(phase, *this).may_sleep();
}

} // namespace throng
