// The sandbox keeps a crowd of the asked size on its roads. Creeps shrink until that many fit.
#include <game/rules/detail/battlefield.hpp>

#include <throng/geometry/zones.hpp>

namespace throng::game {
namespace {

/// The most of the road that bodies cover.
constexpr double densest_cover = 0.45;
/// The time in which a whole crowd is replaced.
constexpr int refill_seconds = 20;

std::span<const Group> mix_of(const Battlefield& field) {
    return field.level.waves.front().groups;
}

/// The group's part of a crowd. The parts add up exactly.
std::int64_t quota_of(const Battlefield& field, const Group& group, std::int64_t crowd) {
    std::int64_t before = 0;
    std::int64_t total = 0;
    for (const Group& other : mix_of(field)) {
        before += &other < &group ? other.count : 0;
        total += other.count;
    }
    total = std::max<std::int64_t>(total, 1);
    return crowd * (before + group.count) / total - crowd * before / total;
}

float size_for(const Battlefield& field, std::int64_t crowd) {
    double worst_cover = 0;
    for (const PathRef& path : field.simulation.paths().all()) {
        double bodies = 0;
        for (const Group& group : mix_of(field)) {
            const double radius = field.rulebook.creeps.find(group.creep)->radius;
            const auto count = static_cast<double>(group.path == path->name() ? quota_of(field, group, crowd) : 0);
            bodies += pi * radius * radius * count;
        }
        worst_cover = std::max(worst_cover, bodies / std::max(path->area(), 1.F));
    }
    return static_cast<float>(std::sqrt(densest_cover / std::max(worst_cover, densest_cover)));
}

void resize(Battlefield& field, float factor) {
    field.simulation.world().each([factor](Body& body, Speed& speed, const Health& /*only creeps*/) {
        body.radius *= factor;
        speed.value *= pace_at_size(factor);
    });
}

/// Thins a troop evenly.
void dismiss(Battlefield& field, const Emitter& troop, std::int64_t surplus) {
    std::vector<Entity> leaving;
    std::int64_t owed = 0;
    const std::int64_t alive = troop.alive();
    field.simulation.world().each([&](const Id& id, Entity entity) {
        owed += id.emitter() == troop.index() ? surplus : 0;
        if (owed >= alive) {
            owed -= alive;
            leaving.push_back(entity);
        }
    });
    for (const Entity entity : leaving) {
        field.simulation.kill(entity, name_of(Cause::strayed));
    }
}

void tend_troop(Battlefield& field, const Troop& troop, Emitter& emitter, bool at_once) {
    std::int64_t wanted = 0;
    float toughness = 1;
    for (const Group& group : mix_of(field)) {
        if (group.creep == troop.kind->name && group.path == troop.path->name()) {
            wanted += quota_of(field, group, field.ledger.crowd);
            toughness = group.toughness;
        }
    }
    const std::int64_t lacking = wanted - emitter.alive();
    const std::int64_t steps = std::int64_t{refill_seconds} * field.hz();
    const std::int64_t trickle = wanted * (field.now() % steps + 1) / steps - wanted * (field.now() % steps) / steps;
    // Between a quickest path's places lie rocks and the player's maze, so there they file in at the entrance.
    const bool on_road = troop.path->design().route == Routing::drawn;
    if (const std::int64_t due = at_once && on_road ? lacking : std::min(lacking, trickle); due > 0) {
        muster(field, emitter, due, {on_road ? Zone(PathZone{troop.path}) : Zone(), toughness, creep_size(field)});
    } else if (lacking < 0 && at_once) {
        dismiss(field, emitter, -lacking);
    }
}

} // namespace

float creep_size(const Battlefield& field) {
    return field.level.sandbox ? size_for(field, std::max(field.ledger.fitted_crowd, 0)) : 1;
}

void tend_sandbox(Battlefield& field) {
    Ledger& ledger = field.ledger;
    const bool changed = ledger.crowd != ledger.fitted_crowd;
    if (changed) {
        resize(field, size_for(field, ledger.crowd) / creep_size(field));
        ledger.fitted_crowd = ledger.crowd;
    }
    for (std::size_t index = 0; index < field.troops.size(); ++index) {
        if (field.troops[index].kind != nullptr) {
            tend_troop(field, field.troops[index], field.simulation.emitter(index), changed);
        }
    }
}

} // namespace throng::game
