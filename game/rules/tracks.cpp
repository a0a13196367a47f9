#include <game/rules/tracks.hpp>

#include <throng/scene/treks.hpp>

#include <map>

namespace throng::game {
namespace {

std::vector<WayMap> legs_of(const Path& path, const Land& land, float radius) {
    std::vector<WayMap> legs;
    for (const Zone& stop : stops_of(path)) {
        legs.emplace_back(land, stop, radius);
    }
    return legs;
}

void trace(Track& track, std::span<WayMap> legs, std::span<const Block> blocks) {
    try {
        for (WayMap& leg : legs) {
            leg.set_blocks(blocks);
            const Vec2 from = track.points.back();
            const std::vector<Vec2> points = leg.route(from);
            if (points.empty()) {
                return;
            }
            track.breaks = track.breaks || leg.at(from).value_or(Lead{}).breaks;
            track.points.insert(track.points.end(), points.begin() + 1, points.end());
        }
    } catch (const Error&) { // too much ground, which the battle reports if creeps come to need it
        track.points.resize(1);
    }
}

} // namespace

float Track::length() const {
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

void Tracks::follow(const Battle& battle, int wave) {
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

std::vector<Track> Tracks::round(std::span<const Block> blocks) {
    std::vector<Track> tracks;
    for (Walk& walk : walks_) {
        Track track = walk.start;
        trace(track, walk.legs, blocks);
        if (walk.commonest || (track.breaks && !tracks.back().breaks)) {
            tracks.push_back(std::move(track));
        }
    }
    return tracks;
}

const std::vector<Track>& Tracks::present(const Battle& battle) {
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
