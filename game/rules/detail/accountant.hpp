#pragma once

#include <game/rules/accounts.hpp>
#include <game/rules/components.hpp>

namespace throng::game {

/// All that can still be taken from a creep.
inline double stamina_of(const Health& health) {
    return health.value > 0 ? static_cast<double>(health.value) + health.shield : 0;
}

/// The event of the rules hurting a creep, with its stamina before and after.
struct Wound {
    Entity creep;
    Cause cause = Cause::shot;
    double before = 0;
    double after = 0;
};

/// The event of a fire leaping.
struct Leap {
    Entity from;
    Entity to;
};

/// Keeps the Accounts. Any action may change a creep's health unseen, so whenever it is told of a creep it first books
/// the difference from what it last knew.
class Accountant {
public:
    void note_birth(Entity creep, int wave, const Health& health);
    /// Before the effect is dealt.
    void note_hit(Entity creep, const Health& health, const Shot& shot, const Effect& effect);
    void note(const Wound& wound);
    void note(const Leap& leap);
    void note_death(Entity creep, const Health& health, Cause cause);
    void note_leak(Entity creep, const Health& health, const std::string& kind, const std::string& path, double lives);
    /// Until another creep is born, this holds for one that is gone too.
    int wave_of(Entity creep) const { return creep.index < creeps_.size() ? creeps_[creep.index].wave : 0; }

    Accounts accounts(const World& world) const;

private:
    /// The dealers are indices in Accounts::dealers.
    struct Record {
        double stamina = 0;
        int wave = 0;
        std::uint32_t shooter = 0;
        std::uint32_t igniter = 0;
        std::uint32_t mover = 0;
        std::uint32_t enchanter = 0;
    };

    /// Brings it up to this stamina.
    Record& record_of(Entity creep, double stamina);
    Harm& harm_to(const Record& record, Cause cause);
    std::uint32_t dealer_of(const Shot& shot);

    Accounts accounts_;
    std::vector<Record> creeps_;                               ///< By Entity::index.
    std::vector<std::uint32_t> towers_;                        ///< Their dealers, by Tower::number.
    std::map<std::string, std::uint32_t, std::less<>> powers_; ///< Theirs, by name.
};

} // namespace throng::game
