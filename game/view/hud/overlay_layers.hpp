// What the overlay draws over the whole map. Each `view` takes the world to the interface's units.
#pragma once

#include <game/view/ui/ui.hpp>

#include <throng/particles/simulation.hpp>
#include <throng/render/camera.hpp>

namespace throng::view {

/// Those that would merge at this zoom are left out. A quickest path's places are rings.
void draw_waylines(Ui& ui, const Path& path, const Camera& view);
void draw_lanes(Ui& ui, const Path& path, const Camera& view);

/// Colours the ground by how much of it bodies cover, or where there are none by the number of particles. Returns what
/// the hottest colour stands for.
std::string draw_density(Ui& ui, const Simulation& simulation, const Camera& view);
/// Those colours, from nothing to the hottest.
inline constexpr std::array density_colours{Colour{30, 60, 200, 0}, Colour{30, 130, 235, 150},
                                            Colour{40, 210, 130, 175}, Colour{255, 220, 40, 195},
                                            Colour{240, 30, 30, 215}};

} // namespace throng::view
