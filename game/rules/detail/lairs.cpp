// Creeps coming out of their lairs: on time where there is room, and else as room is made.
#include <game/rules/detail/battlefield.hpp>

namespace throng::game {
namespace {

/// A lair is full when the bodies across its mouth add up to this share of its width. At 0.44 they would come as
/// densely as a road can carry them, and the least hindrance would spread them over its edges.
constexpr float fullest_mouth = 0.36F;

/// How many of a march are due by the end of this step. The first comes at once, so a lone boss does not dawdle.
std::int64_t due_by(const March& march, std::int64_t step) {
    const std::int64_t elapsed = std::clamp<std::int64_t>(step + 1 - march.first_step, 0, march.steps);
    return (march.count * elapsed + march.steps - 1) / march.steps;
}

/// The width that is still free at an entrance.
struct Mouth {
    float room = 0;
    bool jammed = false; ///< It is full of those who have got no farther for a second.
};

/// One that holds up no wave takes no room, or it would hold up the rest for ever.
Mouth mouth_of(const Battlefield& field, const std::string& path) {
    const World& world = field.simulation.world();
    const Wayline& line = field.simulation.paths()[path]->waylines().front();
    float taken = 0;
    float stalled = 0;
    for (const Found& found : find_along(field.simulation, line.point(-0.5F), line.point(0.5F))) {
        const auto* straggling = world.try_get<Straggling>(found.entity);
        if (straggling != nullptr && !is_flyer(world, found.entity) &&
            gets_on(*straggling, world.try_get<Temper>(found.entity))) {
            taken += 2 * found.radius;
            stalled += straggling->seconds > 0 ? 2 * found.radius : 0;
        }
    }
    return {fullest_mouth * line.width - taken, stalled >= fullest_mouth * line.width};
}

/// How many of each march come out in this step. The earliest wave at a lair keeps to its times until the lair jams.
/// Those who are late, and later waves, take the room that is left.
std::vector<std::int64_t> let_out(const Battlefield& field) {
    const std::vector<March>& marches = field.ledger.marches;
    std::vector<std::int64_t> counts(marches.size());
    std::map<std::string_view, Mouth> mouths;
    std::map<std::string_view, int> earliest_waves;
    for (std::size_t index = 0; index < marches.size(); ++index) {
        const March& group = marches[index];
        std::int64_t& count = counts[index] = due_by(group, field.now()) - group.born;
        const CreepKind& kind = *field.rulebook.creeps.find(group.creep);
        const int earliest = earliest_waves.try_emplace(group.path, group.wave).first->second;
        if (count <= 0 || kind.flies) {
            continue;
        }
        const bool is_late = group.born < due_by(group, field.now() - 1);
        const bool waits = is_late || group.wave != earliest;
        if (!waits && !field.on_beat()) {
            continue;
        }
        const auto [known, is_new] = mouths.try_emplace(group.path);
        Mouth& mouth = is_new ? known->second = mouth_of(field, group.path) : known->second;
        if (waits || mouth.jammed) {
            const double fit = std::ceil(std::max(mouth.room, 0.F) / (2 * kind.radius));
            count = static_cast<std::int64_t>(std::min(static_cast<double>(count), fit));
        }
        mouth.room -= static_cast<float>(count) * 2 * kind.radius;
    }
    return counts;
}

} // namespace

void march(Battlefield& field) {
    const std::vector<std::int64_t> counts = let_out(field);
    for (std::size_t index = 0; index < counts.size(); ++index) {
        if (March& group = field.ledger.marches[index]; counts[index] > 0) {
            muster(field, *find_troop(field, group.creep, group.path), counts[index],
                   {.toughness = group.toughness, .paid = group.paid, .wave = group.wave});
            group.born += counts[index];
        }
    }
    std::erase_if(field.ledger.marches, [](const March& group) { return group.born >= group.count; });
}

} // namespace throng::game
