// A battle's state as a Value, and back.
#include <game/rules/detail/battlefield.hpp>

#include <throng/behaviours/initializers/source.hpp>
#include <throng/core/described.hpp>
#include <throng/particles/snapshot.hpp>

namespace throng::game {
namespace {

const Value& part_of(const Value& saved, std::string_view key) {
    const Value* part = saved.find(key);
    if (part == nullptr) {
        throw InputError(saved.location, "the saved battle lacks its '" + std::string(key) + "'");
    }
    return *part;
}

/// What the ledger names that the level does not have, if anything.
std::optional<std::string> stranger_in(Battlefield& field, const Ledger& ledger) {
    if (ledger.wave > 0 && !wave_numbered(field, ledger.wave)) {
        return "wave " + std::to_string(ledger.wave);
    }
    for (const March& march : ledger.marches) {
        if (find_troop(field, march.creep, march.path) == nullptr) {
            return "creeps '" + march.creep + "' on the path '" + march.path + "'";
        }
    }
    for (const Shot& shot : ledger.shots) {
        if (armament_of(field, shot.kind, shot.grade, shot.tower == 0) == nullptr ||
            (!shot.road.empty() && !field.simulation.paths().find(shot.road))) {
            return "a shot of '" + shot.kind + "'";
        }
    }
    return std::nullopt;
}

/// The same for the entities that it holds handles of.
std::optional<std::string> stranger_in_world(const Battlefield& field, const Ledger& ledger) {
    const World& world = field.simulation.world();
    for (std::size_t index = 0; index < ledger.towers.size(); ++index) {
        const auto* tower = world.try_get<Tower>(ledger.towers[index]);
        if (tower == nullptr ? world.alive(ledger.towers[index]) : tower->number != index + 1) {
            return "a tower numbered " + std::to_string(index + 1);
        }
        if (tower != nullptr && (armament_of(field, tower->kind, tower->grade, false) == nullptr ||
                                 tower->reloading < -2 * field.beat_seconds())) {
            return "a tower '" + tower->kind + "' of grade " + std::to_string(tower->grade);
        }
    }
    for (const Scare& scare : ledger.scares) {
        if (!world.has<Source>(scare.source) || world.has<Id>(scare.source)) {
            return "a source of fear";
        }
    }
    return std::nullopt;
}

[[noreturn]] void refuse(const Value& saved, const std::string& stranger) {
    throw InputError(saved.location, "the saved battle has " + stranger + ", which does not fit this level");
}

} // namespace

Value save_field(const Battlefield& field) {
    Value saved = Value::of_object();
    saved.set("ledger", to_value(field.ledger));
    saved.set("simulation", save_state(field.simulation));
    return saved;
}

Value save_checkpoint(const Battlefield& field) {
    Ledger ledger = field.ledger;
    ledger.record.clear();
    Value saved = Value::of_object();
    saved.set("ledger", to_value(ledger));
    saved.set("orders_given", to_value(field.ledger.record.size()));
    saved.set("simulation", save_state(field.simulation));
    return saved;
}

void restore_field(Battlefield& field, const Value& saved) {
    auto ledger = from_value<Ledger>(part_of(saved, "ledger"));
    if (const Value* given = saved.find("orders_given")) {
        ledger.record = field.ledger.record;
        ledger.record.resize(std::min(from_value<std::size_t>(*given), ledger.record.size()));
    }
    if (const auto stranger = stranger_in(field, ledger)) {
        refuse(saved, *stranger);
    }
    restore_state(field.simulation, part_of(saved, "simulation"), Unknown::drop);
    if (const auto stranger = stranger_in_world(field, ledger)) {
        refuse(saved, *stranger);
    }
    field.ledger = std::move(ledger);
    // The level may have lost its later waves since.
    if (field.ledger.outcome == Outcome::running && !is_fighting(field) &&
        !wave_numbered(field, field.ledger.wave + 1)) {
        field.ledger.outcome = Outcome::won;
    }
    field.happening = {};
    field.happened = {};
}

} // namespace throng::game
