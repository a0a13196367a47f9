#include <game/rules/trails.hpp>

#include <throng/geometry/zones.hpp>

#include <map>

namespace throng::game {
namespace {

std::vector<WayMap> legs_of(const Path& path, const Land& land, float radius) {
    const std::span<const Wayline> lines = path.waylines();
    std::vector<WayMap> legs;
    for (std::size_t index = 1; index < lines.size() + (path.design().closed ? 1 : 0); ++index) {
        const Wayline& line = lines[index % lines.size()];
        const bool is_exit = path.is_exit() && index + 1 == lines.size();
        legs.emplace_back(land,
                          is_exit ? Zone(Line{line.point(-0.5F), line.point(0.5F)})
                                  : Zone(Disc{.center = line.at, .radius = line.width / 2}),
                          radius);
    }
    return legs;
}

void trace(Trail& trail, std::span<WayMap> legs, std::span<const Block> blocks) {
    try {
        for (WayMap& leg : legs) {
            leg.set_blocks(blocks);
            const Vec2 from = trail.points.back();
            const std::vector<Vec2> points = leg.route(from);
            if (points.empty()) {
                return;
            }
            trail.breaks = trail.breaks || leg.at(from).value_or(Lead{}).breaks;
            trail.points.insert(trail.points.end(), points.begin() + 1, points.end());
        }
    } catch (const Error&) { // too much ground, which the battle reports if creeps come to need it
        trail.points.resize(1);
    }
}

} // namespace

float Trail::length() const {
    float sum = 0;
    for (std::size_t index = 1; index < points.size(); ++index) {
        sum += throng::length(points[index] - points[index - 1]);
    }
    return sum;
}

std::vector<Block> blocks_of(const Battle& battle) {
    std::vector<Block> blocks;
    battle.simulation().world().each([&](const Block& block) { blocks.push_back(block); });
    return blocks;
}

void Trails::follow(const Battle& battle, int wave) {
    if (wave == wave_) {
        return;
    }
    *this = {};
    const std::optional<Wave> chosen = battle.wave_numbered(wave);
    if (!chosen) {
        return; // there may be one later, if the battle goes on endless
    }
    wave_ = wave;
    const Paths& paths = battle.simulation().paths();
    const std::vector<Group>& groups = chosen->groups;
    for (const PathRef& path : paths.all()) {
        if (path->design().route != Routing::quickest) {
            continue;
        }
        std::map<std::string, std::int64_t> counts;
        for (const Group& group : groups) {
            if (std::ranges::count(paths_from(paths, paths[group.path]), path) > 0 &&
                battle.rulebook().creeps.find(group.creep)->is_ever(false)) {
                counts[group.creep] += group.count;
            }
        }
        const CreepKind* commonest = nullptr;
        const CreepKind* widest = nullptr;
        for (const auto& [creep, count] : counts) {
            const CreepKind* kind = battle.rulebook().creeps.find(creep);
            commonest = commonest == nullptr || count > counts.at(commonest->name) ? kind : commonest;
            widest = widest == nullptr || kind->radius > widest->radius ? kind : widest;
        }
        const auto add = [&](const CreepKind* kind) {
            walks_.push_back({{path->name(), kind->name, {path->waylines().front().at}},
                              kind == commonest,
                              legs_of(*path, battle.land(), kind->radius)});
        };
        if (commonest != nullptr) {
            add(commonest);
            if (widest->radius > commonest->radius) {
                add(widest);
            }
        }
    }
}

std::vector<Trail> Trails::round(std::span<const Block> blocks) {
    std::vector<Trail> trails;
    for (Walk& walk : walks_) {
        Trail trail = walk.start;
        trace(trail, walk.legs, blocks);
        if (walk.commonest || (trail.breaks && !trails.back().breaks)) {
            trails.push_back(std::move(trail));
        }
    }
    return trails;
}

const std::vector<Trail>& Trails::present(const Battle& battle) {
    if (!battle.has_maze()) {
        return present_;
    }
    follow(battle, battle.wave() + (battle.fighting() ? 0 : 1));
    if (std::vector<Block> blocks = blocks_of(battle); blocks != blocks_) {
        present_ = round(blocks);
        blocks_ = std::move(blocks);
    }
    return present_;
}

} // namespace throng::game
