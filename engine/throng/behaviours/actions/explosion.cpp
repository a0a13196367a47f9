#include <throng/behaviours/actions/explosion.hpp>

#include <throng/crowd/blasts.hpp>

namespace throng {
namespace {

/// A push that is on its way to a particle. It is worked out when the ring sets off, so nobody can outrun the ring or
/// be caught by it twice. Rings that are on their way to one particle together reach it with the first.
struct Shock {
    static constexpr auto name = "shock";
    Vec2 impulse{0, 0};
    std::int64_t step = 0;
    void describe(Parameters& p) {
        p("impulse", impulse);
        p("step", step);
    }
};

/// For a mass of 1 at this offset from the centre, which is within the radius.
Vec2 impulse_of(const Explosion& explosion, Vec2 offset, Random random) {
    return unit(offset, random.direction()) * (explosion.speed * (1 - length(offset) / explosion.radius));
}

} // namespace

void Explosion::plan(Plan& plan) const {
    const auto set_off = [this](const Batch& batch) {
        const Step& step = batch.step();

        batch.each([&](Velocity& velocity, const Position& position, const Body* body, Flight* flight, Shock* shock,
                       const Particle& particle) {
            const Vec2 offset = position.value - at;
            if (!(length(offset) < radius)) {
                return;
            }
            const Vec2 impulse = impulse_of(*this, offset, particle.random());
            if (expansion > 0 && shock != nullptr) {
                const std::int64_t arrival =
                    step.number + first_step_from(std::min(length(offset) / expansion, 1e6F), step.hz);
                shock->step = shock->impulse == Vec2{0, 0} ? arrival : std::min(shock->step, arrival);
                shock->impulse += impulse;
            } else {
                crowd::push(impulse, velocity, body, flight);
            }
        });
    };
    plan.batches(Phase::steer, set_off)
        .writes<Velocity>()
        .optional<Body, Flight, Shock>()
        .when([this](const Step& /*step*/) { return due; });
    if (expansion > 0) {
        plan.rows(Phase::steer,
                  [](Shock& shock, Velocity& velocity, const Body* body, Flight* flight, const Step& step) {
                      if (shock.impulse != Vec2{0, 0} && step.number >= shock.step) {
                          crowd::push(std::exchange(shock, {}).impulse, velocity, body, flight);
                      }
                  });
    }
}

std::vector<Found> explode(Simulation& simulation, const Explosion& explosion, const Filter& filter) {
    if (!(explosion.radius > 0) || !std::isfinite(explosion.at.x + explosion.at.y + explosion.speed)) {
        throw Error("an explosion needs a radius above 0, and a finite place and speed");
    }
    const Random random = Random(simulation.settings().seed).keyed(static_cast<std::uint64_t>(simulation.now().number));
    std::vector<Found> caught = find_within(simulation, explosion.at, explosion.radius, filter);
    for (const Found& found : caught) {
        const Random own = random.keyed(simulation.ranked_id(found.id));
        if (found.id < host_ids) {
            shove(simulation, found.entity, impulse_of(explosion, found.position - explosion.at, own));
        }
    }
    return caught;
}

void shove(Simulation& simulation, Entity particle, Vec2 impulse) {
    World& world = simulation.world();
    crowd::push(impulse, world.get<Velocity>(particle), world.try_get<Body>(particle), world.try_get<Flight>(particle));
}

} // namespace throng
