#include <game/rules/bot/fences.hpp>

#include <game/rules/bot/survey.hpp>
#include <game/rules/detail/by_name.hpp>

namespace throng::game::bot {
namespace {

/// Ways for narrower bodies than this take too long to solve for each fence that is tried.
constexpr float coarsest_walker = 11;
/// By Skill: the share of all its gold that may stand in walls.
constexpr std::array wall_shares{0.0, 0.15, 0.25};
constexpr int most_fences_a_wave = 6;
/// Fences are tried across each trail this far apart, or at most so many times.
constexpr float fence_spacing = 70;
constexpr float most_crossings = 14;
/// A fence must add this much to the worth of the trails, for each share of all the gold that it costs.
constexpr float least_return = 0.8F;
/// A neck is this share as wide as the broadest wave needs, so that it queues and does not stall.
constexpr float throttle = 0.55F;

using Fence = std::vector<Block>;

std::ptrdiff_t sealed_of(const std::vector<Trail>& trails) {
    return std::ranges::count_if(trails, [](const Trail& trail) { return trail.breaks || trail.points.size() < 2; });
}

const TowerKind* cheapest_wall(const Battle& battle, const Tactics& tactics) {
    const TowerKind* wall = nullptr;
    for (const TowerKind* kind : by_name(battle.rulebook().towers)) {
        if (!kind->fires() && tactics.allows(kind->name) && !battle.is_locked(kind->stars) &&
            (wall == nullptr || kind->cost / kind->radius < wall->cost / wall->radius)) {
            wall = kind;
        }
    }
    return wall;
}

/// The width of ground that the walkers of the level's broadest wave cover, from one lair.
float broadest_march(const Battle& battle) {
    float broadest = 0;
    for (const Wave& wave : battle.level().waves) {
        for (const Group& group : wave.groups) {
            const CreepKind& kind = *battle.rulebook().creeps.find(group.creep);
            constexpr float shortest_wave = 20; // seconds: a burst may wait at a neck
            const float column =
                std::max(kind.usual_speed(), 1.F) * std::max(static_cast<float>(group.over), shortest_wave);
            broadest = std::max(
                broadest, kind.flies ? 0 : static_cast<float>(group.count) * 4 * kind.radius * kind.radius / column);
        }
    }
    return broadest;
}

class Mason {
public:
    Mason(Battle& battle, const Terrain& terrain, const TowerKind& wall)
        : battle_(&battle), terrain_(&terrain), wall_(&wall), passage_(battle),
          gap_(std::max(2 * passage_.radius() + 10, throttle * broadest_march(battle))) {
        for (const Entity entity : battle.towers()) {
            const Tower& tower = battle.tower(entity);
            const TowerKind& kind = battle.kind_of(tower);
            (kind.fires() ? armed_ : walled_) += tower.spent;
            if (kind.fires()) {
                guards_.push_back({tower.at, kind.weapon_at(tower.grade).range, static_cast<float>(tower.spent)});
            }
        }
        wealth_ = armed_ + walled_ + battle.gold();
    }

    /// The best fence that keeps walls within a share of its wealth, if any is worth its price.
    bool build_one(double share) {
        const double allowance = std::min(share * wealth_ - walled_, battle_->gold());
        const std::vector<Trail> trails = passage_.trails(*battle_, {});
        blocks_ = standing_blocks(*battle_);
        const float now = worth_of(trails, {});
        Fence best;
        float most = least_return;
        for (const Fence& fence : fences_across(trails)) {
            const double cost = wall_->cost * static_cast<double>(fence.size());
            if (fence.empty() || cost > allowance) {
                continue;
            }
            const std::vector<Trail> then = passage_.trails(*battle_, fence);
            // A small price is counted as more, or it would build nothing but stubs.
            const auto gain = static_cast<float>((worth_of(then, fence) / now - 1) / (cost / wealth_ + 0.03));
            if (sealed_of(then) <= sealed_of(trails) && gain > most) {
                best = fence;
                most = gain;
            }
        }
        for (const Block& block : best) {
            walled_ += battle_->give({.build = wall_->name, .at = block.at}) ? 0 : wall_->cost;
        }
        return !best.empty();
    }

private:
    struct Guard {
        Vec2 at;
        float range;
        float spent;
    };

    /// How far it is from a place to the nearest thing that a wall cannot stand on, beyond the wall's own radius.
    float room_at(Vec2 at, std::span<const Block> more = {}) const {
        float room = Terrain::horizon;
        for (const auto* zones : {&battle_->land().obstacles, &battle_->level().pits}) {
            for (const Zone& zone : *zones) {
                room = zone.bounds().grown(room).contains(at) ? std::min(room, zone.edge(at).distance) : room;
            }
        }
        for (const std::span<const Block> blocks : {std::span<const Block>(blocks_), more}) {
            for (const Block& block : blocks) {
                room = std::min(room, length(block.at - at) - block.radius);
            }
        }
        return room;
    }

    /// The last place in a direction at which a wall fits.
    Vec2 end_of_run(Vec2 at, Vec2 direction) const {
        constexpr float snug = 0.3F;
        const Box map = terrain_->map().grown(-wall_->radius);
        while (true) {
            const float room = room_at(at) - wall_->radius - snug;
            const Vec2 next = at + direction * std::min(room, wall_->radius);
            if (room < snug || !map.contains(next)) {
                return at;
            }
            at = next;
        }
    }

    /// Walls that touch, from one end of a run up to a gap at the other, or back from that gap if they do not fit.
    Fence fence_along(Vec2 from, Vec2 to, float gap) const {
        const float pitch = 2 * wall_->radius + 0.05F;
        const float span = length(to - from) - gap;
        const int count = span < 0 ? 0 : static_cast<int>(span / pitch) + 1;
        // What is left over is shared out, as far as no creep fits between two walls.
        constexpr float widest_chink = 3;
        const float spread = count > 1 ? std::min(span / static_cast<float>(count - 1), pitch + widest_chink) : 0;
        Fence fence;
        for (int index = 0; index < count; ++index) {
            const Vec2 at = from + unit(to - from) * (spread * static_cast<float>(index));
            if (!battle_->refusal({.build = wall_->name, .at = at})) {
                fence.push_back(battle_->wall_of(*wall_, at));
            }
        }
        return fence;
    }

    std::vector<Fence> fences_across(const std::vector<Trail>& trails) const {
        std::vector<Fence> fences;
        const auto add = [&](Fence fence) {
            if (std::ranges::find(fences, fence) == fences.end()) {
                fences.push_back(std::move(fence));
            }
        };
        for (const Trail& trail : trails) {
            const float apart = std::max(fence_spacing, trail.length() / most_crossings);
            Vec2 last = trail.points.front();
            float walked = 0;
            for (std::size_t index = 1; index < trail.points.size(); ++index) {
                const Vec2 at = trail.points[index];
                walked += length(at - trail.points[index - 1]);
                if (walked < apart || room_at(at) < wall_->radius) {
                    continue;
                }
                const Vec2 heading = at - std::exchange(last, at);
                walked = 0;
                for (const Vec2 across : {Vec2{0, 1}, Vec2{1, 0}}) {
                    if (std::abs(dot(unit(heading), across)) > 0.9F) {
                        continue;
                    }
                    const Vec2 one = end_of_run(at, across);
                    const Vec2 other = end_of_run(at, -across);
                    add(fence_along(one, other, 0));
                    add(fence_along(one, other, gap_));
                    add(fence_along(other, one, gap_));
                }
            }
        }
        return fences;
    }

    /// Their length, where each piece counts for more under fire, by a pit or water, and in a neck.
    float worth_of(const std::vector<Trail>& trails, const Fence& fence) const {
        constexpr float step = 30;
        constexpr float peril_reach = 45;
        constexpr float neck_worth = 500;
        const auto unspent = static_cast<float>(battle_->gold() / wealth_);
        float worth = 1;
        for (const Trail& trail : trails) {
            Vec2 last = trail.points.front();
            bool has_neck = false;
            for (std::size_t index = 1; index < trail.points.size(); ++index) {
                const Vec2 at = trail.points[index];
                const Vec2 side = perpendicular(unit(at - trail.points[index - 1])) * (0.75F * gap_);
                has_neck = has_neck || (room_at(at, fence) < gap_ && room_at(at + side, fence) < gap_ / 8 &&
                                        room_at(at - side, fence) < gap_ / 8);
                if (const float piece = length(at - last); piece >= step) {
                    float fire = 0.15F + unspent / 2;
                    for (const Guard& guard : guards_) {
                        fire += length(guard.at - at) < guard.range ? guard.spent / static_cast<float>(wealth_) : 0;
                    }
                    const bool is_in_peril = terrain_->at(at) == Ground::water || terrain_->at(at) == Ground::pit;
                    worth += piece * (fire + (is_in_peril ? 2.F : terrain_->is_near_peril(at, peril_reach) ? 0.5F : 0));
                    last = at;
                }
            }
            worth += has_neck ? neck_worth * (0.5F + std::min(battle_->level().hazards.crushing, 2.F)) : 0;
        }
        return worth;
    }

    Battle* battle_;
    const Terrain* terrain_;
    const TowerKind* wall_;
    Passage passage_;
    float gap_;
    std::vector<Guard> guards_;
    std::vector<Block> blocks_;
    double armed_ = 0;
    double walled_ = 0;
    double wealth_ = 0;
};

} // namespace

Passage::Passage(const Battle& battle) : radius_(coarsest_walker) {
    const Paths& paths = battle.simulation().paths();
    std::vector<PathRef> walked;
    for (const Wave& wave : battle.level().waves) {
        for (const Group& group : wave.groups) {
            const CreepKind& kind = *battle.rulebook().creeps.find(group.creep);
            for (const PathRef& path : paths_from(paths, paths[group.path])) {
                if (path->design().route == Routing::quickest && kind.is_ever(false)) {
                    radius_ = std::max(radius_, kind.radius);
                    walked.push_back(path);
                }
            }
        }
    }
    std::ranges::sort(walked, {}, [](const PathRef& path) { return path->name(); });
    walked.erase(std::unique(walked.begin(), walked.end()), walked.end());
    for (const PathRef& path : walked) {
        ways_.emplace_back(*path, battle.land(), radius_);
    }
}

std::vector<Trail> Passage::trails(const Battle& battle, std::span<const Block> more) {
    std::vector<Block> blocks = standing_blocks(battle);
    blocks.insert(blocks.end(), more.begin(), more.end());
    std::vector<Trail> trails;
    trails.reserve(ways_.size());
    for (Way& way : ways_) {
        trails.push_back(way.trail(blocks));
    }
    return trails;
}

bool Passage::stays_open(const Battle& battle, std::span<const Block> more) {
    if (!sealed_) {
        sealed_ = sealed_of(trails(battle, {}));
    }
    return sealed_of(trails(battle, more)) <= *sealed_;
}

void build_fences(Battle& battle, const Terrain& terrain, const Tactics& tactics) {
    const double share = wall_shares.at(static_cast<std::size_t>(tactics.skill));
    const TowerKind* wall = cheapest_wall(battle, tactics);
    if (wall == nullptr || share <= 0 || !battle.has_maze() || battle.gold() <= 0) {
        return;
    }
    Mason mason(battle, terrain, *wall);
    for (int fence = 0; fence < most_fences_a_wave && mason.build_one(share); ++fence) {
    }
}

} // namespace throng::game::bot
