#include <game/rules/bot/powers.hpp>

#include <game/rules/detail/by_name.hpp>

#include <throng/components/flight.hpp>
#include <throng/crowd/navigation.hpp>

namespace throng::game::bot {
namespace {

/// Powers are for creeps that have less than this left to walk.
constexpr float alarm_distance = 450;
/// With less than this left, no better moment will come.
constexpr float last_moment = 130;
/// An expert waits until a power would catch creeps that cost this share of its lives, or so many.
constexpr double worthy_share = 0.06;
constexpr double worthy_lives = 6;
/// A blast falls this share of its radius ahead of them, so that it throws them back.
constexpr float ahead = 0.3F;
/// So many places are tried.
constexpr std::size_t most_marks = 24;

struct Threat {
    Vec2 at;
    Course course;
    float leak;
};

/// The foremost first.
std::vector<Threat> threats_to_gates(const Battle& battle, const Weapon& weapon) {
    std::vector<Threat> threats;
    const Simulation& simulation = battle.simulation();
    simulation.world().each([&](const Id& id, const Position& position, const Course& course, const Height& height,
                                const Flight& flight, const Health& /*only creeps*/) {
        if (course.left < alarm_distance && weapon.can_hit(is_flying(&height, &flight))) {
            const CreepKind& kind = *battle.creep_kind(id.emitter());
            threats.push_back({position.value, course, kind.leak / std::max(kind.mass, 1.F)});
        }
    });
    std::ranges::stable_sort(threats, {}, [](const Threat& threat) { return threat.course.left; });
    return threats;
}

/// The one round which most lives are at stake; null if it is better to wait.
const Threat* worthy_mark(const std::vector<Threat>& threats, float reach, double lives) {
    const Threat* best = nullptr;
    double most = 0;
    for (std::size_t index = 0; index < threats.size(); index += 1 + threats.size() / most_marks) {
        const Threat& mark = threats[index];
        double stake = 0;
        for (const Threat& other : threats) {
            stake += std::max(1 - length_squared(other.at - mark.at) / (reach * reach), 0.F) * other.leak;
        }
        constexpr double urgency = 6;
        stake *= mark.course.left < last_moment ? urgency : 1;
        if (stake > most) {
            best = &mark;
            most = stake;
        }
    }
    return most >= std::min(worthy_share * lives, worthy_lives) ? best : nullptr;
}

} // namespace

void use_a_power(Battle& battle, const Tactics& tactics) {
    for (const PowerKind* power : by_name(battle.rulebook().powers)) {
        if (!tactics.allows(power->name) || battle.refusal({.power = power->name, .at = Vec2{0, 0}})) {
            continue;
        }
        const Weapon& weapon = power->weapon;
        const std::vector<Threat> threats = threats_to_gates(battle, weapon);
        if (threats.empty()) {
            continue;
        }
        const float reach = std::max({weapon.area, weapon.roll * weapon.linger / 4, 1.F});
        const Threat* mark =
            tactics.skill == Skill::expert ? worthy_mark(threats, reach, battle.lives()) : threats.data();
        if (mark != nullptr &&
            !battle.give({.power = power->name, .at = mark->at + mark->course.direction * (ahead * reach)})) {
            return;
        }
    }
}

} // namespace throng::game::bot
