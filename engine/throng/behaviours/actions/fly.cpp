#include <throng/behaviours/actions/fly.hpp>

namespace throng {

void Fly::plan(Plan& plan) const {
    plan.rows(Phase::move, [this](Height& height, Flight& flight, Velocity& velocity, Heading* heading,
                                  const Position& position, const Step& step, const Particle& particle) {
        if (flight.thrown != 0) {
            if (flight.thrown >= threshold) {
                // Blasts in quick succession keep it up, but do not add up to an orbit.
                flight.rise = std::max(flight.rise, flight.thrown * lift);
                flight.tumble = particle.random().uniform({-tumble, tumble});
            }
            flight.thrown = 0;
        }
        if (height.value <= 0 && flight.rise <= 0) {
            return;
        }
        // Both are exact for a steady pull, so the arc and the impact do not depend on the step rate.
        const float impact_squared = flight.rise * flight.rise + 2 * gravity * height.value;
        height.value += (flight.rise - gravity * step.dt / 2) * step.dt;
        flight.rise -= gravity * step.dt;
        if (heading != nullptr) {
            heading->degrees = wrapped_degrees(heading->degrees + flight.tumble * step.dt);
        }
        if (height.value <= 0) {
            height = {};
            flight = {};
            velocity.value *= 1 - grip;
            particle.emit(Landed{particle.entity(), position.value, std::sqrt(impact_squared)});
        }
    });
}

} // namespace throng
