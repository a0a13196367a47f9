// Carries a battle in progress over to an edited level.
#include <game/rules/detail/battlefield.hpp>

#include <throng/particles/carry_over.hpp>

#include <utility>

namespace throng::game {
namespace {

/// Each living creep keeps its toughness, its wounds and its place among the quick and the slow of its kind.
void retune_creeps(const Battlefield& before, Battlefield& after) {
    const World& old_world = before.simulation.world();
    after.simulation.world().each([&](Entity creep, const Id& id, Health& health, Body& body, Speed& speed,
                                      const Progress& progress, Straggling* straggling) {
        const CreepKind* now = after.troops[id.emitter()].kind;
        const CreepKind* was = now != nullptr ? before.rulebook.creeps.find(now->name) : nullptr;
        if (was == nullptr) {
            return;
        }
        const float healthier = now->health / was->health;
        health = {health.value * healthier, health.full * healthier,
                  std::max(health.armour + (now->armour - was->armour), 0.F), health.blame, health.shield};
        body = {body.radius * (now->radius / was->radius), body.inverse_mass * (was->mass / now->mass)};
        speed.value *= now->usual_speed() / was->usual_speed();
        if (auto* height = after.simulation.world().try_get<Height>(creep);
            height != nullptr && now->flies != was->flies) {
            height->value = now->flies ? flying_height : 0;
        }
        const auto* old_progress = old_world.try_get<Progress>(creep);
        if (straggling != nullptr && (old_progress == nullptr || old_progress->wayline != progress.wayline)) {
            *straggling = {};
        }
    });
}

/// A timer follows its action to its new slot. An action that was edited in place keeps the timer of the old one.
void retune_timers(const Battlefield& before, Battlefield& after) {
    std::vector<std::optional<std::size_t>> old_slots;
    for (std::size_t slot = 0; slot < after.applied.size(); ++slot) {
        const bool vacated = slot < before.applied.size() && !find_slot(after, before.applied[slot]);
        const std::optional<std::size_t> same = find_slot(before, after.applied[slot]);
        old_slots.push_back(!same && vacated ? slot : same);
    }
    after.simulation.world().each([&](Applied& applied) {
        const Applied old = std::exchange(applied, {});
        for (std::size_t slot = 0; slot < old_slots.size(); ++slot) {
            if (const std::optional<std::size_t> was = old_slots[slot]) {
                applied.until.at(slot) = old.until.at(*was);
                applied.short_by.at(slot) = old.short_by.at(*was);
            }
        }
    });
}

/// A tower whose kind is gone is paid back in full. One whose end is gone is as it was before that.
void retune_towers(Battlefield& field) {
    for (const Entity entity : field.ledger.towers) {
        auto* tower = field.simulation.world().try_get<Tower>(entity);
        if (tower == nullptr) {
            continue;
        }
        if (const TowerKind* kind = field.rulebook.find_tower(tower->kind)) {
            const auto top = static_cast<int>(kind->upgrades.size());
            if (!tower->end.empty() && kind->form(tower->end) == nullptr) {
                tower->end.clear();
                tower->grade = top;
            }
            tower->grade = std::min(tower->grade, top);
            tower->reloading = std::min(tower->reloading, weapon_of(field, *tower)->reload);
        } else {
            field.ledger.gold += tower->spent;
            field.simulation.world().destroy(entity);
        }
    }
}

void carry_ledger(const Battlefield& before, Battlefield& after) {
    Ledger& ledger = after.ledger = before.ledger;
    ledger.gold = std::max(ledger.gold + (starting_gold(after) - starting_gold(before)), 0.);
    if (ledger.outcome != Outcome::lost) {
        ledger.lives = std::max(ledger.lives + (after.level.lives - before.level.lives), std::min(ledger.lives, 1.));
    }
    if (after.level.sandbox != before.level.sandbox) {
        ledger.crowd = after.level.sandbox.value_or(0);
    }
    fit_mode(after);
    if (!after.settings.endless) {
        ledger.wave = std::min(ledger.wave, static_cast<int>(after.level.waves.size()));
    }
    ledger.spawned -= creeps_alive(before) - creeps_alive(after);
    std::erase_if(ledger.marches,
                  [&](const March& march) { return find_troop(after, march.creep, march.path) == nullptr; });
    std::erase_if(ledger.shots, [&](const Shot& shot) { return !fits_level(after, shot); });
    if (ledger.outcome != Outcome::lost && ledger.wave > 0) {
        const bool more = is_fighting(after) || wave_numbered(after, ledger.wave + 1);
        ledger.outcome = more ? Outcome::running : Outcome::won;
        fit_mode(after);
    }
}

void carry_state(const Battlefield& before, Battlefield& after) {
    carry_over(before.simulation, after.simulation);
    carry_ledger(before, after);
    retune_creeps(before, after);
    retune_timers(before, after);
    retune_towers(after);
    fit_walls(after);
}

} // namespace

void Battle::carry_on(Battle& earlier) {
    Battlefield& before = *earlier.field_;
    Battlefield& after = *field_;
    // A sandbox and a level of waves have nothing to give each other.
    if (before.level.sandbox.has_value() != after.level.sandbox.has_value()) {
        return;
    }
    if (before.checkpoint) {
        const Value present = save_field(before);
        try {
            restore_field(before, *before.checkpoint);
            carry_state(before, after);
        } catch (const Error&) {
            restore_field(before, present);
            throw;
        }
        restore_field(before, present);
        if (after.ledger.outcome == Outcome::running) {
            keep_checkpoint(after);
        }
    }
    carry_state(before, after);
}

} // namespace throng::game
