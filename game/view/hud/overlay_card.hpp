// What the overlay shows of the particle that was picked, which must be alive.
#pragma once

#include <game/view/ui/ui.hpp>

#include <throng/particles/simulation.hpp>
#include <throng/render/camera.hpp>

namespace throng::view {

inline constexpr float card_width = 290;

struct Arrow {
    enum class Role { motive, sum, velocity };

    std::string name;
    Vec2 vector{0, 0}; ///< In units/s.
    Colour colour;
    Role role = Role::motive;
};

/// How its search for a way stands, in sentences; none while it simply walks.
std::vector<std::string> plight_of(const Simulation& simulation, Entity particle);

/// Each motive of the last step, their sum if there are any, and the velocity.
std::vector<Arrow> arrows_of(const Simulation& simulation, Entity particle);

/// A ring round it, its way to the next wayline, and the arrows with their names. `view` takes the world to the
/// interface's units. Returns where it is in those.
Vec2 draw_picked(Ui& ui, const Simulation& simulation, Entity particle, std::span<const Arrow> arrows,
                 const Camera& view, float share);

/// A panel, from the top of `room` down, of the arrows' sizes and its components. The wheel changes `scroll`, which
/// counts lines. Returns false when it is closed.
bool particle_card(Ui& ui, const Box& room, const Simulation& simulation, Entity particle,
                   std::span<const Arrow> arrows, float& scroll);

} // namespace throng::view
