#pragma once

#include <throng/particles/action.hpp>

namespace throng::crowd {

/// Says that some particle may be born with an immovable body.
void expect_immovables(Plan& plan);
/// If any may, makes those of the emitters that call this a solid for each other's particles. So are the host's bodies.
void plan_immovables(Plan& plan);

} // namespace throng::crowd
