#include <game/rules/sandboxed.hpp>

#include <throng/core/spelling.hpp>
#include <throng/scene/scene.hpp>

#include <set>

namespace throng::game {
namespace {

/// Of the roads, by the first crowd.
constexpr double sandbox_cover = 0.25;
/// The mix is counted in these, so that a boss among swarmlings is not rounded away.
constexpr double sandbox_parts = 1e6;

/// Not those of flyers, nor bridges, unless there are no others.
std::vector<PathRef> paths_to_stand_on(const Paths& paths) {
    std::vector<PathRef> roads;
    std::ranges::copy_if(paths.all(), std::back_inserter(roads),
                         [](const PathRef& path) { return path->design().look == PathLook::road; });
    return roads.empty() ? std::vector(paths.all().begin(), paths.all().end()) : roads;
}

/// Each kind brings the same health, so there are a few brutes among many grunts.
double plenty_of(const CreepKind& kind) {
    return 1 / std::max(static_cast<double>(kind.health), 1.);
}

} // namespace

void make_sandbox(Scene& scene, std::span<const std::string> creeps, const Registry& registry) {
    Level* const level = scene.section<Level>();
    if (level == nullptr || scene.paths.all().empty() || creeps.empty()) {
        throw Error("a sandbox needs a level with a path, and at least one kind of creep");
    }
    std::set<std::string> present;
    for (const Group& group : level->waves.front().groups) {
        present.insert(group.creep);
    }
    if (level->sandbox && present == std::set(creeps.begin(), creeps.end())) {
        return;
    }
    const Rulebook rulebook = rulebook_of(*level, registry);
    double plenty = 0;
    double bodies = 0;
    for (const std::string& name : creeps) {
        const CreepKind* const kind = rulebook.creeps.find(name);
        if (kind == nullptr) {
            throw Error("there is no creep " + in_quotes(name));
        }
        plenty += plenty_of(*kind);
        bodies += plenty_of(*kind) * pi * kind->radius * kind->radius;
    }
    const std::vector<PathRef> roads = paths_to_stand_on(scene.paths);
    double area = 1;
    for (const PathRef& road : roads) {
        area += road->area();
    }
    Wave mix;
    for (const std::string& name : creeps) {
        for (const PathRef& road : roads) {
            const double share = plenty_of(*rulebook.creeps.find(name)) / plenty * road->area() / area;
            mix.groups.push_back({.creep = name,
                                  .count = static_cast<int>(share * sandbox_parts) + 1,
                                  .path = road->name(),
                                  .location = level->location});
        }
    }
    level->waves = {mix};
    level->sandbox = 100 * static_cast<int>(std::clamp(sandbox_cover * area * plenty / bodies / 100, 1., 100.));
    level->offer.reset();
    level->hints.clear();
}

} // namespace throng::game
