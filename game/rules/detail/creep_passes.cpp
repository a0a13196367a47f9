// Frost, fire and the hazards of the ground, as passes of the engine's own pipeline.
#include <game/rules/detail/battlefield.hpp>

#include <throng/crowd/way.hpp>
#include <throng/particles/pairs.hpp>

#include <bit>

namespace throng::game {
namespace {

/// A pass of a function of one creep that runs every so many steps.
template <class F>
PassOptions every(Plan& plan, std::int64_t steps, const F& function) {
    return plan.rows(Phase::finish, function).when([steps](const Step& step) { return step.number % steps == 0; });
}

void wound(const Battlefield& field, Health& health, float damage, Cause cause, const Particle& particle) {
    const Wound dealt = inflict_wound(particle.entity(), health, damage, cause);
    if (field.accountant) {
        particle.emit(dealt);
    }
    if (health.value <= 0) {
        particle.kill();
    }
}

using crowd::Area, crowd::Turns, crowd::Way;

/// Some zones, as creeps on the ground meet them in a step. One that has just landed has met only its landing place.
class Terrain {
public:
    explicit Terrain(std::span<const Zone> zones) : areas_(zones.begin(), zones.end()) {}

    /// A quick test, which is true wherever one of the others finds anything.
    bool is_near(const Way& way, const Turns* turns) const {
        bool near = false;
        for (const Area& area : areas_) {
            near |= area.is_near(way, turns);
        }
        return near;
    }

    bool is_met(const Way& way, const Turns* turns) const {
        return std::any_of(areas_.begin(), areas_.end(), [&](const Area& area) {
            return way.flown ? area.contains(way.to) : area.is_met(way, turns);
        });
    }

    /// The share of the step at which the first is met.
    float entry(const Way& way, const Turns* turns) const {
        float moment = 1;
        for (const Area& area : areas_) {
            moment = way.flown ? 1 : std::min(moment, area.entry(way, turns));
        }
        return moment;
    }

    /// The share of the step that is spent in them.
    float share_of(const Way& way, const Turns* turns) const {
        float share = 0;
        for (const Area& area : areas_) {
            share += way.flown ? 0 : area.share_of(way, turns);
        }
        return std::min(share, 1.F);
    }

private:
    std::vector<Area> areas_;
};

/// Frost and fire.
struct Ailments {
    static constexpr auto name = "ailments";
    static constexpr bool stays_finite = true;
    static constexpr int beats_per_leap = 4;
    const Battlefield* field;

    void plan(Plan& plan) const {
        const auto seconds = static_cast<float>(field->beat_seconds());
        plan.batches(Phase::want, slow_down).writes<Desire, Chill>().optional<PendingStatuses>().last();
        plan.pairs([this](const Pairs& pairs) { spread_fire(pairs); })
            .writes<Burning, Health>()
            .reads<Height, Flight>()
            .when([this](const Step& step) {
                return step.number < field->ledger.fire_out && step.number % (field->beat() * beats_per_leap) == 0;
            });
        every(plan, field->beat(),
              [this, seconds](Burning& fire, Health& health, PendingStatuses* pending, const Particle& particle) {
                  if (fire.seconds > 0) {
                      const auto heat = [&](const Burning& each) { return past_armour(each.damage, health.armour); };
                      wound(*field, health,
                            wear_off(fire, pending != nullptr ? &pending->fires : nullptr, seconds, heat), Cause::fire,
                            particle);
                  }
              })
            .cause(name_of(Cause::fire));
        plan.batches(Phase::finish, end_together).reads<Chill, Burning>().optional<PendingStatuses>().last();
    }

    /// A slow with no time, as an action may set in each step, holds for the one step.
    static void slow_down(const Batch& batch) {
        const float dt = batch.step().dt;
        if (!batch.column<PendingStatuses>().empty()) {
            batch.each([dt](Desire& desire, Chill& chill, PendingStatuses& pending) {
                const auto share = [dt](const Chill& each) { return each.slow / dt; };
                desire.value *= 1 - (chill.seconds > 0 ? wear_off(chill, &pending.chills, dt, share) : chill.slow);
                chill = chill.seconds > 0 ? chill : Chill{};
            });
            return;
        }
        std::uint64_t anyone = 0;
        for (const Chill& chill : batch.column<const Chill>()) {
            anyone |= std::bit_cast<std::uint64_t>(chill);
        }
        if (anyone != 0) {
            batch.each([dt](Desire& desire, Chill& chill) {
                desire.value *= 1 - chill.slow * (chill.seconds > 0 ? std::min(chill.seconds / dt, 1.F) : 1);
                chill = chill.seconds > dt ? Chill{chill.seconds - dt, chill.slow} : Chill{};
            });
        }
    }

    /// What ends a status early, as water does a fire, ends those that wait behind it.
    static void end_together(const Batch& batch) {
        const std::span<PendingStatuses> pending = batch.column<PendingStatuses>();
        for (std::size_t row = 0; row < pending.size(); ++row) {
            if (!pending[row].chills.empty() && batch.column<const Chill>()[row].seconds <= 0) {
                pending[row].chills.clear();
            }
            if (!pending[row].fires.empty() && batch.column<const Burning>()[row].seconds <= 0) {
                pending[row].fires.clear();
            }
        }
    }

    void spread_fire(const Pairs& pairs) const {
        const auto fires = pairs.column<Burning>();
        const auto healths = pairs.column<Health>();
        const auto heights = pairs.column<Height>();
        const auto flights = pairs.column<Flight>();
        // One that is thrown carries fire to those that it passes, and catches it from them.
        const auto touch = [&](std::uint32_t a, std::uint32_t b) {
            const Storey one = storey_of(&heights[a], &flights[a]);
            const Storey other = storey_of(&heights[b], &flights[b]);
            return one == Storey::thrown || other == Storey::thrown || can_meet(one, other);
        };
        const auto leap = [&](std::uint32_t from, std::uint32_t to) {
            // A fire that has only just caught has a little more than its time, and so cannot leap on in this pass.
            constexpr float just_caught = 0.001F;
            const Burning& fire = fires[from];
            if (fire.seconds > 0 && fire.seconds <= fire.lasts && fire.spread > 0 && fires[to].seconds <= 0 &&
                touch(from, to)) {
                fires[to] = {fire.lasts + just_caught, fire.damage, fire.lasts, fire.spread - 1};
                healths[to].blame = healths[from].blame;
                if (field->accountant) {
                    pairs.particle(to).emit(Leap{pairs.particle(from).entity(), pairs.particle(to).entity()});
                }
            }
        };
        for (const Pair pair : pairs) {
            leap(pair.a, pair.b);
            leap(pair.b, pair.a);
        }
    }
};

/// Pits, water and crushing.
struct Perils {
    static constexpr auto name = "hazards";
    static constexpr bool stays_finite = true;
    const Battlefield* field;

    void plan(Plan& plan) const {
        plan_pits(plan, *field);
        // Any action may take health.
        every(plan, field->beat(), [](const Health& health, const Particle& particle) {
            if (health.value <= 0) {
                particle.kill();
            }
        }).last();
        if (!field->level.water.empty()) {
            plan_water(plan);
        }
        if (field->level.hazards.crushing > 0) {
            plan_crushing(plan);
        }
    }

    void plan_water(Plan& plan) const {
        const auto seconds = static_cast<float>(field->beat_seconds());
        crowd::plan_way(plan);
        const auto wade = [this, seconds, hazards = field->level.hazards, water = Terrain(field->level.water)](
                              const Way& way, const Turns* turns, const Height& height, Health& health, Chill& chill,
                              Burning& fire, const Step& step, const Particle& particle) {
            if (!(height.value <= 0 && water.is_near(way, turns))) {
                return;
            }
            if (const float share = water.share_of(way, turns); share > 0 || water.is_met(way, turns)) {
                if (const std::optional<Chill> weaker = renew(chill, {2 * seconds, hazards.wading})) {
                    particle.emit(Outlasting<Chill>{particle.entity(), *weaker}); // for the battle, after the step
                }
                fire.seconds = 0;
                wound(*field, health, hazards.drowning * step.dt * share, Cause::water, particle);
            }
        };
        plan.rows(Phase::finish, wade).cause(name_of(Cause::water));
    }

    void plan_crushing(Plan& plan) const {
        const float safe = field->level.hazards.safe_pressure;
        const float rate = field->level.hazards.crushing * static_cast<float>(field->beat_seconds()) / safe;
        every(plan, field->beat(),
              [this, safe, rate](const Pressure& pressure, Health& health, const Particle& particle) {
                  if (pressure.value > safe) {
                      wound(*field, health, (pressure.value - safe) * rate, Cause::crush, particle);
                  }
              })
            .cause(name_of(Cause::crush));
    }
};

} // namespace

void Applied::describe(Parameters& p) {
    static constexpr std::array<std::string_view, slots> keys{"a", "b", "c", "d", "e", "f", "g", "h",
                                                              "i", "j", "k", "l", "m", "n", "o", "p"};
    static constexpr std::array<std::string_view, slots> short_keys{
        "a_short", "b_short", "c_short", "d_short", "e_short", "f_short", "g_short", "h_short",
        "i_short", "j_short", "k_short", "l_short", "m_short", "n_short", "o_short", "p_short"};
    for (std::size_t slot = 0; slot < slots; ++slot) {
        p(keys.at(slot), until.at(slot)).between(0, UINT32_MAX);
        p(short_keys.at(slot), short_by.at(slot));
    }
}

void Applied::extend(std::size_t slot, std::int64_t step, double steps) {
    const std::int64_t end =
        std::max(until.at(slot) * parts_of_a_step - short_by.at(slot),
                 step * parts_of_a_step + std::max<std::int64_t>(std::llround(steps * parts_of_a_step), 1));
    const std::int64_t after = (end + parts_of_a_step - 1) / parts_of_a_step;
    until.at(slot) = static_cast<std::uint32_t>(after);
    short_by.at(slot) = static_cast<std::uint16_t>(after * parts_of_a_step - end);
}

void plan_pits(Plan& plan, const Battlefield& field) {
    if (field.level.pits.empty()) {
        return;
    }
    crowd::plan_way(plan);
    const auto fall = [pits = Terrain(field.level.pits)](Position& position, const Way& way, const Turns* turns,
                                                         const Height& height, const Particle& particle) {
        if (height.value <= 0 && pits.is_near(way, turns) && pits.is_met(way, turns)) {
            if (const float moment = pits.entry(way, turns); particle.kill_at(moment) && moment < 1) {
                position.value = place_on(way, turns, moment);
            }
        }
    };
    plan.rows(Phase::finish, fall).cause(name_of(Cause::pit));
}

Action creep_ailments(const Battlefield& field) {
    return Ailments{&field};
}

void keep_pending(Simulation& simulation, std::span<const Outlasting<Chill>> chills,
                  std::span<const Outlasting<Burning>> fires) {
    World& world = simulation.world();
    const auto keep = [&](const auto& all, auto list) {
        for (const auto& [creep, status] : all) {
            if (!simulation.alive(creep)) {
                continue;
            }
            if (!world.has<PendingStatuses>(creep)) {
                world.add(creep, PendingStatuses{});
            }
            put_off(world.get<PendingStatuses>(creep).*list, status);
        }
    };
    keep(chills, &PendingStatuses::chills);
    keep(fires, &PendingStatuses::fires);
}

Action creep_hazards(const Battlefield& field) {
    return Perils{&field};
}

} // namespace throng::game
