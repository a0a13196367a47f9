// Waves, from the call to the last creep, and the gold that they bring.
#include <game/rules/detail/battlefield.hpp>

#include <throng/geometry/network.hpp>

namespace throng::game {
namespace {

struct Handicap {
    float health;
    double gold;
    float pace;
};

/// By Difficulty.
constexpr std::array<Handicap, 3> handicaps{{{0.7F, 1.3, 1}, {1, 1, 1}, {1.2F, 1, 1.1F}}};

/// An early call pays this share of the bounty that is still out there, and that no call has been paid for.
constexpr double early_share = 0.25;
/// The endless mode goes round the level's last few waves, each this much tougher than the one before.
constexpr int endless_round = 3;
constexpr float endless_growth = 1.22F;
constexpr float toughest = 1e8F;
/// A chart that has more samples than this loses every other one, and goes on at half the rate.
constexpr std::int64_t most_samples = 512;

const Handicap& handicap_of(const Battlefield& field) {
    return handicaps.at(static_cast<std::size_t>(field.settings.difficulty));
}

void pay_reward(Battlefield& field) {
    earn(field, field.ledger.reward);
    field.ledger.reward = 0;
}

void keep_chart(Battlefield& field, std::int64_t alive) {
    Ledger& ledger = field.ledger;
    std::int64_t stride = 1; // in seconds
    while (ledger.fought > most_samples * stride * field.hz()) {
        stride *= 2;
    }
    if (ledger.fought % (stride * field.hz()) != 0 && ledger.outcome == Outcome::running) {
        return;
    }
    std::erase_if(ledger.statistics.chart,
                  [&](const Sample& sample) { return std::llround(sample.seconds) % stride != 0; });
    ledger.statistics.chart.push_back({static_cast<float>(ledger.statistics.seconds), ledger.wave, alive,
                                       ledger.statistics.killed, static_cast<float>(ledger.lives),
                                       static_cast<float>(ledger.gold)});
}

} // namespace

void route_waves(Level& level, const Paths& paths) {
    if (paths.all().empty()) {
        throw InputError(level.location, "a level needs a path for its creeps to walk");
    }
    const std::vector<PathRef> entrances = entrances_of(paths);
    const std::string& usual = (entrances.empty() ? paths.all().front() : entrances.front())->name();
    for (Wave& wave : level.waves) {
        for (Group& group : wave.groups) {
            if (group.path.empty()) {
                group.path = usual;
                group.path_by_order = (entrances.empty() ? paths.all().size() : entrances.size()) > 1;
            }
        }
    }
}

float creep_pace(const Battlefield& field) {
    return handicap_of(field).pace;
}

double starting_gold(const Battlefield& field) {
    return field.level.gold * handicap_of(field).gold;
}

std::optional<Wave> wave_numbered(const Battlefield& field, int number) {
    const int count = static_cast<int>(field.level.waves.size());
    if (number > count && !field.settings.endless) {
        return std::nullopt;
    }
    const int round = std::min(count, endless_round);
    Wave wave = field.level.waves[number <= count ? number - 1 : count - round + (number - count - 1) % round];
    float factor = handicap_of(field).health;
    for (int beyond = count; beyond < number && factor < toughest; ++beyond) {
        factor *= endless_growth;
    }
    for (Group& group : wave.groups) {
        group.toughness = std::min(group.toughness * factor, toughest);
    }
    return wave;
}

bool is_fighting(const Battlefield& field) {
    return field.level.sandbox || !field.ledger.marches.empty() || anyone_gets_on(field);
}

bool has_foes(const Battlefield& field) {
    return creeps_alive(field) > 0 || is_fighting(field);
}

double early_bonus(const Battlefield& field) {
    if (!is_fighting(field)) {
        return 0;
    }
    double bounty = 0;
    field.simulation.world().each_table([&](const Rows& rows) {
        if (const CreepKind* kind = field.creep_kind(rows)) {
            const std::span<const EarlyCall> calls = rows.column<const EarlyCall>();
            const auto unpaid = std::count_if(calls.begin(), calls.end(), [](EarlyCall call) { return !call.paid; });
            bounty += kind->bounty * static_cast<double>(unpaid);
        }
    });
    for (const March& march : field.ledger.marches) {
        const std::int64_t unpaid = march.paid ? 0 : march.count - march.born;
        bounty += field.rulebook.creeps.find(march.creep)->bounty * static_cast<double>(unpaid);
    }
    return std::floor(bounty * early_share);
}

void call_wave(Battlefield& field) {
    Ledger& ledger = field.ledger;
    earn(field, early_bonus(field));
    field.simulation.world().each([](EarlyCall& call) { call.paid = true; });
    for (March& march : ledger.marches) {
        march.paid = true;
    }
    pay_reward(field);
    const Wave wave = wave_numbered(field, ++ledger.wave).value_or(Wave{});
    ledger.wave_began = field.now();
    ledger.reward = wave.reward;
    for (const Group& group : wave.groups) {
        ledger.marches.push_back({.creep = group.creep,
                                  .path = group.path,
                                  .count = group.count,
                                  .first_step = field.now() + field.steps_in(group.delay),
                                  .steps = std::max<std::int64_t>(field.steps_in(group.over), 1),
                                  .toughness = group.toughness,
                                  .wave = ledger.wave});
    }
}

void earn(Battlefield& field, double gold) {
    field.ledger.gold += gold;
    field.ledger.statistics.earned += gold;
}

void review(Battlefield& field, bool was_fighting) {
    constexpr double no_life = 1e-4; // fractions of lives do not add up exactly
    Ledger& ledger = field.ledger;
    const std::int64_t alive = creeps_alive(field);
    ledger.statistics.peak_alive = std::max(ledger.statistics.peak_alive, alive);
    ledger.fought += was_fighting ? 1 : 0;
    ledger.statistics.seconds = static_cast<double>(ledger.fought) / field.hz();

    if (ledger.lives < no_life) {
        ledger.lives = 0;
        ledger.outcome = Outcome::lost;
    } else if (was_fighting && !is_fighting(field)) {
        field.happening.cleared = true;
        pay_reward(field);
        mend_towers(field);
        if (!wave_numbered(field, ledger.wave + 1)) {
            ledger.outcome = Outcome::won;
        }
    }
    if (!field.level.sandbox && (was_fighting || ledger.outcome != Outcome::running)) {
        keep_chart(field, alive);
    }
}

} // namespace throng::game
