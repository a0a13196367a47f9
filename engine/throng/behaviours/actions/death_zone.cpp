#include <throng/behaviours/actions/death_zone.hpp>

#include <throng/crowd/way.hpp>

namespace throng {

void DeathZone::plan(Plan& plan) const {
    using crowd::Turns, crowd::Way;
    crowd::plan_way(plan);
    const auto pass = [this](const Batch& batch) {
        const crowd::Area area(zone);
        batch.each([&](Position& position, const Way& way, const Turns* turns, const Height* height,
                       const Particle& particle) {
            if (!invert && !airborne && is_off_ground(height)) {
                return;
            }
            const bool along_the_way = invert || airborne || !way.flown;
            if (area.contains(position.value) != invert || (along_the_way && area.is_passed(way, turns, invert))) {
                const float moment = along_the_way ? area.entry(way, turns, invert) : 1;
                if (particle.kill_at(moment) && moment < 1) {
                    position.value = place_on(way, turns, moment);
                }
            }
        });
    };
    plan.batches(Phase::finish, pass).writes<Position>().reads<Way>().optional<Turns, Height>().cause(cause);
}

} // namespace throng
