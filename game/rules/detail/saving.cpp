// A battle's state as a Value, and back. A save must be one that this level could have led to: the rules rely on all
// that is checked here.
#include <game/rules/detail/battlefield.hpp>
#include <game/rules/detail/part_of.hpp>

#include <throng/components/source.hpp>
#include <throng/core/described.hpp>
#include <throng/particles/snapshot.hpp>

#include <set>

namespace throng::game {
namespace {

[[noreturn]] void refuse(const Value& saved, const std::string& stranger) {
    throw InputError(saved.location, "the saved battle has " + stranger + ", which does not fit this level");
}

bool is_within_bounds(Tower tower) {
    try {
        meta::check_parameters(Tower::name, meta::field_type<Tower>(), &tower);
        return true;
    } catch (const Error&) {
        return false;
    }
}

bool has_strange_scare(const World& world, const Ledger& ledger) {
    std::set<std::uint32_t> seen;
    return std::any_of(ledger.scares.begin(), ledger.scares.end(), [&](const Scare& scare) {
        return !world.has<Source>(scare.source) || world.has<Id>(scare.source) || world.has<Tower>(scare.source) ||
               !seen.insert(scare.source.index).second;
    });
}

/// One that is overdue would make up for all the strikes that it has missed, in one step.
bool is_overdue(const Battlefield& field, const Shot& shot) {
    const double struck_until = static_cast<double>(shot.hits) * Weapon::pulse * field.hz();
    return static_cast<double>(field.now() - shot.lands - field.beat() - field.hz()) > struck_until;
}

template <class... Components>
bool has_all(const Rows& rows) {
    return (!rows.column<const Components>().empty() && ...);
}

/// Towers tell a creep by its Health, and then take it to have the rest.
bool has_strange_creep(const Battlefield& field) {
    bool found = false;
    field.simulation.world().each_table([&](const Rows& rows) {
        const bool whole = has_all<Health, Chill, Burning, Velocity, Speed, Progress, OnRoad>(rows) &&
                           (field.applied.empty() || has_all<Applied>(rows));
        const bool of_creeps = field.creep_kind(rows) != nullptr;
        found = found || (of_creeps ? !whole : has_all<Health>(rows));
    });
    return found;
}

/// Against the level.
void check_ledger(Battlefield& field, const Ledger& ledger, const Value& saved) {
    if (ledger.wave > std::ssize(field.level.waves) && !field.began_endless && ledger.stars == 0) {
        refuse(saved, "wave " + std::to_string(ledger.wave));
    }
    for (const March& march : ledger.marches) {
        if (find_troop(field, march.creep, march.path) == nullptr) {
            refuse(saved, "creeps '" + march.creep + "' on the path '" + march.path + "'");
        }
    }
    for (const Shot& shot : ledger.shots) {
        if (!fits_level(field, shot)) {
            refuse(saved, "a shot of '" + shot.kind + "'");
        }
    }
}

/// Against the ledger that was saved beside it.
void check_world(const Battlefield& field, const Ledger& ledger, const Value& saved) {
    const World& world = field.simulation.world();
    if (const int hz = field.simulation.now().hz; hz != field.hz()) {
        refuse(saved, std::to_string(hz) + " steps a second");
    }
    for (std::size_t index = 0; index < ledger.towers.size(); ++index) {
        const Entity entity = ledger.towers[index];
        const auto* tower = world.try_get<Tower>(entity);
        if (tower == nullptr ? world.alive(entity) : tower->number != index + 1 || world.has<Id>(entity)) {
            refuse(saved, "a tower numbered " + std::to_string(index + 1));
        }
        if (tower != nullptr && (weapon_of(field, *tower) == nullptr || tower->reloading < -2 * field.beat_seconds() ||
                                 !is_within_bounds(*tower))) {
            refuse(saved, "a tower '" + (tower->end.empty() ? tower->kind : tower->end) + "' of grade " +
                              std::to_string(tower->grade));
        }
    }
    if (has_strange_scare(world, ledger)) {
        refuse(saved, "a source of fear");
    }
    if (has_strange_creep(field)) {
        refuse(saved, "a creep that is not whole");
    }
    if (ledger.spawned != creeps_alive(field) + ledger.statistics.leaked + ledger.statistics.killed) {
        refuse(saved, "a count of " + std::to_string(ledger.spawned) + " creeps");
    }
    for (const Shot& shot : ledger.shots) {
        if (is_overdue(field, shot)) {
            refuse(saved, "an overdue shot of '" + shot.kind + "'");
        }
    }
}

} // namespace

Value save_field(const Battlefield& field) {
    Value saved = Value::of_object();
    saved.set("ledger", to_value(field.ledger));
    saved.set("simulation", save_as_it_is(field.simulation));
    return saved;
}

void keep_checkpoint(Battlefield& field) {
    Ledger ledger = field.ledger;
    ledger.record.clear();
    Value saved = Value::of_object();
    saved.set("ledger", to_value(ledger));
    saved.set("orders_given", to_value(field.ledger.record.size()));
    saved.set("simulation", save_as_it_is(field.simulation));
    field.checkpoint = std::move(saved);
    field.checkpoint_wave = field.ledger.wave + 1;
}

void restore_field(Battlefield& field, const Value& saved) {
    auto ledger = from_value<Ledger>(part_of(saved, "ledger"));
    if (const Value* given = saved.find("orders_given")) {
        ledger.record = field.ledger.record;
        ledger.record.resize(std::min(from_value<std::size_t>(*given), ledger.record.size()));
    }
    check_ledger(field, ledger, saved);
    field.accountant.reset();
    restore_state(field.simulation, part_of(saved, "simulation"), Unknown::drop);
    check_world(field, ledger, saved);
    field.ledger = std::move(ledger);
    fit_mode(field);
    fit_walls(field);
    // The level may have lost its later waves since.
    if (field.ledger.outcome == Outcome::running && !is_fighting(field) &&
        !wave_numbered(field, field.ledger.wave + 1)) {
        field.ledger.outcome = Outcome::won;
        fit_mode(field);
    }
    field.happening = {};
    field.happened = {};
}

void Battle::retry() {
    if (!field_->checkpoint) {
        throw Error("no wave has been called yet, so there is none to retry");
    }
    restore_field(*field_, *field_->checkpoint);
}

Value Battle::save() const {
    Value saved = save_field(*field_);
    if (field_->checkpoint) {
        saved.set("retry", *field_->checkpoint);
    }
    return saved;
}

void Battle::restore(const Value& saved) {
    const Value before = save_field(*field_);
    const Value* checkpoint = saved.find("retry");
    int checkpoint_wave = 0;
    try {
        // Trying the checkpoint now means that `retry` cannot fail later.
        if (checkpoint != nullptr) {
            restore_field(*field_, *checkpoint);
            checkpoint_wave = wave() + 1;
        }
        restore_field(*field_, saved);
    } catch (const Error&) {
        restore_field(*field_, before);
        throw;
    }
    field_->checkpoint = checkpoint != nullptr ? std::optional(*checkpoint) : std::nullopt;
    field_->checkpoint_wave = checkpoint_wave;
}

} // namespace throng::game
