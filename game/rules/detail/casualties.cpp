// Deaths and leaks: bounties, lives and corpses.
#include <game/rules/detail/battlefield.hpp>

#include <throng/behaviours/actions/minimum_distance.hpp>
#include <throng/behaviours/actions/move.hpp>
#include <throng/behaviours/actions/resistance.hpp>

namespace throng::game {
namespace {

/// More would cost steps, and show nothing more.
constexpr std::int64_t most_corpses = 1500;
constexpr float corpse_seconds = 1.6F;
constexpr float corpse_fade_seconds = 0.7F;
constexpr Colour corpse_tint{110, 100, 100};

struct Remains {
    static constexpr auto name = "remains";
    static constexpr auto phase = Phase::spawn;

    template <class T>
    static void inherit(T& mine, const Particle& particle) {
        if (const T* theirs = particle.parent<T>()) {
            mine = *theirs;
        }
    }

    void operator()(Corpse& corpse, Image& image, Heading& heading, Body& body, Height& height, Flight& flight,
                    Tint& tint, const Particle& particle) const {
        inherit(image, particle);
        inherit(heading, particle);
        inherit(body, particle);
        inherit(height, particle);
        inherit(flight, particle);
        body.inverse_mass *= corpse_lightness;
        tint.value = corpse_tint;
        corpse.seconds = corpse_seconds;
    }
};

struct Decay {
    static constexpr auto name = "decay";
    static constexpr bool stays_finite = true;
    const Battlefield* field;

    void plan(Plan& plan) const {
        plan_pits(plan, *field);
        plan.rows(Phase::finish, [](Corpse& corpse, Tint& tint, const Step& step, const Particle& particle) {
            corpse.seconds -= step.dt;
            tint.value.alpha =
                static_cast<std::uint8_t>(255 * std::clamp(corpse.seconds / corpse_fade_seconds, 0.F, 1.F));
            if (corpse.seconds <= 0) {
                particle.kill();
            }
        });
    }
};

Cause cause_named(std::string_view name) {
    constexpr auto names = choices_of(Cause{});
    return static_cast<Cause>(std::find(names.begin(), names.end() - 1, name) - names.begin());
}

struct Mortality {
    static constexpr auto name = "mortality";
    Battlefield* field;

    void plan(Plan& plan) const {
        plan.on_death([this](Simulation& /*simulation*/, const Died& died) { note(died); });
    }

    void note(const Died& died) const {
        const Cause cause = cause_named(died.cause);
        field->fallen.push_back(
            {parent_of(*field, died.entity), {field->troops[died.emitter].kind, died.position, cause}});
        if (leaves_body(cause) && cause != Cause::water && field->corpse_room > 0) {
            --field->corpse_room;
            field->corpses->burst({.at = died.position, .velocity = died.velocity, .parent = died.entity});
        }
    }
};

void count_kill(std::vector<Tally>& tallies, std::string_view name) {
    const auto tally = std::find_if(tallies.begin(), tallies.end(), [&](const Tally& t) { return t.name == name; });
    ++(tally != tallies.end() ? *tally : tallies.emplace_back(Tally{std::string(name), 0})).kills;
}

void settle_death(Battlefield& field, const Fallen& fallen) {
    const Death& death = fallen.death;
    Statistics& statistics = field.ledger.statistics;
    ++statistics.killed;
    count_kill(statistics.by_cause, name_of(death.cause));
    if (death.cause == Cause::strayed) {
        return;
    }
    field.happening.deaths.push_back(death);
    earn(field, death.kind->bounty);
    if (Tower* tower = field.tower_numbered(fallen.creep.health.blame)) {
        ++tower->kills;
        count_kill(statistics.by_tower, tower->kind);
    }
    if (leaves_body(death.cause)) {
        split(field, fallen.creep);
    }
}

void settle_leaks(Battlefield& field) {
    for (const Arrived& arrived : field.simulation.events<Arrived>()) {
        if (const CreepKind* kind = field.troops[arrived.emitter].kind) {
            field.happening.leaks.push_back({kind, arrived.position});
            ++field.ledger.statistics.leaked;
            const double lives = std::min<double>(field.level.sandbox ? 0 : kind->leak, field.ledger.lives);
            field.ledger.lives -= lives;
            if (field.accountant) {
                field.accountant->note_leak(arrived.entity, arrived.get<Health>(), kind->name,
                                            field.troops[arrived.emitter].path->name(), lives);
            }
        }
    }
}

void settle_landings(Battlefield& field) {
    const Hazards& hazards = field.level.hazards;
    for (const Landed& landed : field.simulation.events<Landed>()) {
        auto* health = field.simulation.world().try_get<Health>(landed.entity);
        if (health != nullptr && landed.speed > hazards.safe_fall) {
            hurt(field, landed.entity, *health, (landed.speed - hazards.safe_fall) * hazards.landing, Cause::landing);
        }
    }
}

/// Before any birth, which may take the place of one that is gone.
void account_for_step(const Battlefield& field, Accountant& accountant) {
    for (const Leap& leap : field.simulation.events<Leap>()) {
        accountant.note(leap);
    }
    for (const Wound& wound : field.simulation.events<Wound>()) {
        accountant.note(wound);
    }
    for (const Fallen& fallen : field.fallen) {
        accountant.note_death(fallen.creep.entity, fallen.creep.health, fallen.death.cause);
    }
}

} // namespace

EmitterDesign corpse_design(const Battlefield& field) {
    EmitterDesign design{.name = "corpses", .initializers = {Remains{}}};
    design.actions = {Resistance{.half_life = 0.1F}, ballistics, Move{}, MinimumDistance{}, Decay{&field}};
    add_obstacles(design, field.level);
    return design;
}

Action creep_mortality(Battlefield& field) {
    return Mortality{&field};
}

void hurt(Battlefield& field, Entity creep, Health& health, float damage, Cause cause) {
    const Wound dealt = inflict_wound(creep, health, damage, cause);
    if (field.accountant) {
        field.accountant->note(dealt);
    }
    if (health.value <= 0) {
        field.simulation.kill(creep, name_of(cause));
    }
}

void expect_casualties(Battlefield& field) {
    field.fallen.clear();
    field.corpse_room = most_corpses - field.corpses->alive();
}

void settle_casualties(Battlefield& field) {
    if (field.accountant) {
        account_for_step(field, *field.accountant);
    }
    settle_leaks(field);
    settle_landings(field);
    answer_summons(field);
    for (const Fallen& fallen : field.fallen) {
        settle_death(field, fallen);
    }
}

} // namespace throng::game
