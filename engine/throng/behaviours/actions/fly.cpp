#include <throng/behaviours/actions/fly.hpp>

#include <throng/crowd/decks.hpp>
#include <throng/crowd/stirring.hpp>

namespace throng {

void Fly::plan(Plan& plan) const {
    const auto take_off = [this](Flight& flight, Height& height, const Desire* desire, const Particle& particle) {
        constexpr float off_the_ground = 1e-6F;
        if (flight.thrown == 0) {
            return;
        }
        if (flight.thrown >= threshold && lift > 0 && !(desire != nullptr && is_flying(&height, &flight))) {
            // Blasts in quick succession keep it up, but do not add up to an orbit.
            flight.rise = std::max(flight.rise, flight.thrown * lift);
            flight.tumble = particle.random().uniform({-tumble, tumble});
            height.value = std::max(height.value, off_the_ground);
        }
        flight.thrown = 0;
    };
    // One that the host threw between steps leaves the ground before steering and resistance can slow it.
    crowd::plan_stirred<Flight>(plan, Phase::want, take_off);
    crowd::plan_stirred<Flight>(plan, Phase::move, take_off);
    crowd::plan_stirred<Flight, Height>(
        plan, Phase::move,
        [this](Height& height, Flight& flight, Velocity& velocity, Heading* heading, const Position& position,
               const Desire* desire, const Step& step, const Particle& particle) {
            const bool is_walker = desire != nullptr;
            if (is_walker && flight.reached != 0 && flight.reached != height.value) {
                flight = {};
            }
            if (flight.is_under_way() ? height.value <= 0 && flight.rise <= 0 : is_walker || !is_airborne(&height)) {
                return;
            }
            // Both are exact for a steady pull, so the arc and the impact do not depend on the step rate.
            const float impact_squared = flight.rise * flight.rise + 2 * gravity * height.value;
            height.value += (flight.rise - gravity * step.dt / 2) * step.dt;
            flight.rise -= gravity * step.dt;
            flight.rise = flight.rise != 0 ? flight.rise : Flight::falling;
            flight.reached = height.value;
            if (heading != nullptr) {
                heading->degrees = wrapped_degrees(heading->degrees + flight.tumble * step.dt);
            }
            if (height.value <= 0) {
                height = {};
                flight = {};
                velocity.value *= 1 - grip;
                particle.emit(Landed{particle.entity(), position.value, std::sqrt(impact_squared)});
            }
        })
        .for_everyone();
    crowd::plan_decks(plan);
}

} // namespace throng
