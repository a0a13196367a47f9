#include <game/rules/detail/accountant.hpp>

#include <throng/ecs/world.hpp>

namespace throng::game {

Leakage WaveAccount::all_leaks() const {
    Leakage all;
    for (const auto& [who, leakage] : leaks) {
        all += leakage;
    }
    return all;
}

Harm WaveAccount::all_harms() const {
    Harm all;
    for (const auto& [how, harm] : harms) {
        all += harm;
    }
    return all;
}

void Accountant::note_birth(Entity creep, int wave, const Health& health) {
    creeps_.resize(std::max<std::size_t>(creeps_.size(), creep.index + std::size_t{1}));
    creeps_[creep.index] = {.stamina = stamina_of(health), .wave = wave};
    ++accounts_.waves[wave].spawned;
}

void Accountant::note_hit(Entity creep, const Health& health, const Shot& shot, const Effect& effect) {
    Record& record = record_of(creep, stamina_of(health));
    if (health.value <= 0) {
        return;
    }
    record.shooter = dealer_of(shot);
    record.igniter = effect.burn > 0 ? record.shooter : record.igniter;
    record.mover = effect.moves() ? record.shooter : record.mover;
    record.enchanter = effect.apply ? record.shooter : record.enchanter;
}

void Accountant::note(const Wound& wound) {
    Record& record = record_of(wound.creep, wound.before);
    if (wound.after < wound.before) {
        harm_to(record, wound.cause).damage += wound.before - wound.after;
        record.stamina = wound.after;
    }
}

void Accountant::note(const Leap& leap) {
    creeps_.at(leap.to.index).igniter = creeps_.at(leap.from.index).igniter;
}

void Accountant::note_death(Entity creep, const Health& health, Cause cause) {
    const Record& record = record_of(creep, stamina_of(health));
    harm_to(record, cause) += {1, record.stamina};
}

void Accountant::note_leak(Entity creep, const Health& health, const std::string& kind, const std::string& path,
                           double lives) {
    accounts_.waves[record_of(creep, stamina_of(health)).wave].leaks[{kind, path}] += {1, lives};
}

Accounts Accountant::accounts(const World& world) const {
    Accountant closed = *this;
    world.each([&](Entity creep, const Health& health) { closed.record_of(creep, stamina_of(health)); });
    return std::move(closed.accounts_);
}

Accountant::Record& Accountant::record_of(Entity creep, double stamina) {
    Record& record = creeps_.at(creep.index);
    if (stamina > record.stamina) {
        accounts_.waves[record.wave].healed += stamina - record.stamina;
    } else if (stamina < record.stamina) {
        harm_to(record, Cause::other).damage += record.stamina - stamina;
    }
    record.stamina = stamina;
    return record;
}

Harm& Accountant::harm_to(const Record& record, Cause cause) {
    const std::uint32_t dealer = cause == Cause::shot                              ? record.shooter
                                 : cause == Cause::fire                            ? record.igniter
                                 : cause == Cause::other                           ? record.enchanter
                                 : cause == Cause::strayed || cause == Cause::feud ? 0
                                                                                   : record.mover;
    return accounts_.waves[record.wave].harms[{dealer, cause}];
}

std::uint32_t Accountant::dealer_of(const Shot& shot) {
    towers_.resize(std::max<std::size_t>(towers_.size(), shot.tower + std::size_t{1}));
    std::uint32_t& dealer = shot.tower > 0 ? towers_[shot.tower] : powers_[shot.kind];
    if (dealer == 0) {
        dealer = static_cast<std::uint32_t>(accounts_.dealers.size());
        accounts_.dealers.push_back({shot.kind, shot.tower, shot.tower > 0 ? shot.from : Vec2{0, 0}});
    }
    if (accounts_.dealers[dealer].end.empty()) {
        accounts_.dealers[dealer].end = shot.end;
    }
    return dealer;
}

} // namespace throng::game
