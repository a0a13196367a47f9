// Fields and routes over the map. Each `view` takes the world to the interface's units.
#pragma once

#include <game/view/ui/ui.hpp>

#include <throng/crowd/way_map.hpp>
#include <throng/render/camera.hpp>

namespace throng::view {

using Route = std::vector<Vec2>;

/// Arrows on a lattice that suits the zoom, coloured by the way that is left. It asks `at` once for each that is
/// `within` that part of the world, and returns the way that the last colour stands for; 0 if it drew none.
float draw_field(Ui& ui, const std::function<std::optional<Lead>(Vec2)>& at, float cell, const Camera& view,
                 const std::optional<Box>& within = std::nullopt);
/// Those colours, from the goal to the farthest.
inline constexpr std::array field_colours{Colour{255, 244, 150}, Colour{110, 235, 190}, Colour{96, 180, 255},
                                          Colour{200, 140, 255}};
void draw_route(Ui& ui, std::span<const Vec2> route, const Camera& view, Colour colour);

/// What the fields of a simulation say now. It is good for as long as they are.
struct LiveWays {
    std::vector<FieldView> fields;
    std::vector<Route> routes;
    std::size_t chosen = 0; ///< The field of the first route.
};

/// The route of the walker to its next goal; or with no walker, those from each entrance.
LiveWays live_ways(const Simulation& simulation, Entity walker);

} // namespace throng::view
