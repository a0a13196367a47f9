#pragma once

#include <throng/crowd/detail/terrain.hpp>

namespace throng::crowd {

/// Turns each walker's Desire to the nearest clear direction. With a terrain, which must have a guide, those whom that
/// does not get on find their way by its fields.
void plan_looking_round(Plan& plan, const Ground& ground, const Terrain* terrain);

} // namespace throng::crowd
