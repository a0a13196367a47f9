#include <game/rules/bot/fences.hpp>

#include <game/rules/detail/by_name.hpp>

namespace throng::game::bot {
namespace {

/// By Skill: the share of all its gold that may stand in walls.
constexpr std::array wall_shares{0.0, 0.15, 0.25};
constexpr int most_fences_a_wave = 6;
/// Fences are tried across each track this far apart, or at most so many times.
constexpr float fence_spacing = 70;
constexpr float most_crossings = 12;
/// A fence must add this much to the worth of the tracks, for each share of all the gold that it costs.
constexpr float least_return = 0.8F;
/// A neck is this share as wide as the broadest wave needs, so that it queues and does not stall.
constexpr float throttle = 0.55F;
constexpr float crushing_throttle = 0.35F;

using Fence = std::vector<Block>;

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
        : battle_(&battle), terrain_(&terrain), wall_(&wall),
          gap_(
              std::max(2 * terrain.maze().widest() + terrain.maze().cell() + 4,
                       (battle.level().hazards.crushing > 0 ? crushing_throttle : throttle) * broadest_march(battle))) {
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
        constexpr double fewest_walls = 6;
        if (allowance < fewest_walls * wall_->cost) {
            return false;
        }
        blocks_ = blocks_of(*battle_);
        const std::vector<Track> tracks = tracks_with({});
        const float now = worth_of(tracks, {});
        const std::ptrdiff_t sealed = terrain_->maze().sealed(blocks_);
        Fence best;
        float most = least_return;
        for (const Fence& fence : fences_across(tracks, allowance)) {
            // A small price is counted as more, or it would build nothing but stubs.
            const double price = price_of(fence) / wealth_ + 0.05;
            const std::vector<Track> then = tracks_with(fence);
            if (std::ranges::count(then, true, &Track::breaks) > std::ranges::count(tracks, true, &Track::breaks)) {
                continue;
            }
            const auto gain = static_cast<float>((worth_of(then, fence) / now - 1) / price);
            if (gain > most && terrain_->maze().sealed(all_with(fence)) <= sealed) {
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

    /// How far it is from a place to the nearest thing that a wall cannot stand on.
    float room_at(Vec2 at) const {
        float room = Terrain::horizon;
        for (const auto* zones : {&battle_->land().obstacles, &battle_->level().pits}) {
            for (const Zone& zone : *zones) {
                room = zone.bounds().grown(room).contains(at) ? std::min(room, zone.edge(at).distance) : room;
            }
        }
        for (const Block& block : blocks_) {
            room = std::min(room, length(block.at - at) - block.radius);
        }
        return room;
    }

    /// The last place in a direction at which a wall fits.
    Vec2 end_of_run(Vec2 at, Vec2 direction) const {
        constexpr float snug = 0.3F;
        const Box map = terrain_->map().grown(-wall_->radius);
        while (true) {
            const float room = room_at(at) - wall_->radius - snug;
            const Vec2 next = at + direction * std::min(room, 3 * wall_->radius);
            if (room < snug || !map.contains(next)) {
                return at;
            }
            at = next;
        }
    }

    /// Walls that touch, from one end of a run up to a gap at the other. What is too much goes into the rock.
    Fence fence_along(Vec2 from, Vec2 to, float gap) const {
        const float pitch = 2 * wall_->radius + 0.05F;
        const Vec2 along = unit(to - from, {1, 0});
        const float span = length(to - from) - gap;
        if (span < -pitch) {
            return {};
        }
        int count = static_cast<int>(std::ceil(span / pitch)) + 1;
        if (const Vec2 buried = from + along * (span - pitch * static_cast<float>(count - 1));
            battle_->has_room(*wall_, buried)) {
            from = buried;
        } else if (gap > 0) {
            --count;
        }
        Fence fence;
        for (int index = 0; index < count; ++index) {
            if (const Vec2 at = from + along * (pitch * static_cast<float>(index)); battle_->has_room(*wall_, at)) {
                fence.push_back(battle_->wall_of(*wall_, at));
            }
        }
        return fence;
    }

    /// Where one of the tracks crosses a line, with room for a wall.
    std::optional<Vec2> crossing(const std::vector<Track>& tracks, Vec2 through, Vec2 across) const {
        for (const Track& track : tracks) {
            for (std::size_t index = 1; index < track.points.size() && !track.breaks; ++index) {
                const Vec2 at = track.points[index];
                if (cross(across, at - through) * cross(across, track.points[index - 1] - through) < 0) {
                    const Vec2 on_line = through + across * dot(at - through, across);
                    for (const float aside : {0.F, 0.5F, -0.5F}) {
                        if (const Vec2 place = on_line + across * (aside * wall_->radius);
                            room_at(place) > wall_->radius) {
                            return place;
                        }
                    }
                }
            }
        }
        return std::nullopt;
    }

    /// Shuts the runs of one line as creeps turn to them, and after each adds the fences that leave one gap or none.
    void add_fences_on(Vec2 at, Vec2 across, double allowance, std::vector<Fence>& fences) {
        constexpr std::size_t most_runs = 4;
        std::vector<std::pair<Vec2, Vec2>> runs;
        const auto add = [&](std::size_t open, bool at_start) {
            Fence fence;
            for (std::size_t index = 0; index < runs.size(); ++index) {
                const auto [one, other] = runs[index];
                const float gap = index == open ? gap_ : 0;
                const Fence part = at_start ? fence_along(other, one, gap) : fence_along(one, other, gap);
                fence.insert(fence.end(), part.begin(), part.end());
            }
            if (!fence.empty() && price_of(fence) <= allowance && std::ranges::find(fences, fence) == fences.end()) {
                fences.push_back(fence);
            }
            return fence;
        };
        for (std::optional<Vec2> next = at; next && runs.size() < most_runs;) {
            const auto is_shut = [&](const auto& run) { return dot(run.first - *next, run.second - *next) <= 0; };
            if (std::ranges::any_of(runs, is_shut)) {
                break;
            }
            runs.emplace_back(end_of_run(*next, across), end_of_run(*next, -across));
            const Fence shut = add(most_runs, false);
            next = price_of(shut) <= allowance ? crossing(tracks_with(shut), at, across) : std::nullopt;
        }
        for (std::size_t open = 0; open < runs.size(); ++open) {
            add(open, false);
            add(open, true);
        }
    }

    std::vector<Fence> fences_across(const std::vector<Track>& tracks, double allowance) {
        std::vector<Fence> fences;
        const auto crossings = most_crossings / static_cast<float>(tracks.size());
        for (const Track& track : tracks) {
            const float apart = std::max(fence_spacing, track.length() / crossings);
            std::size_t first = 0;
            for (std::size_t index = 1; std::max(index, first) < track.points.size(); ++index) {
                const Vec2 heading = track.points[index] - track.points[first];
                if (length(heading) < apart) {
                    continue;
                }
                // Of each piece of the track, it tries where the fence is shortest.
                const Vec2 across = std::abs(heading.x) > std::abs(heading.y) ? Vec2{0, 1} : Vec2{1, 0};
                std::optional<Vec2> best;
                float least = 0;
                for (; first < index; first += 3) {
                    const Vec2 at = track.points[first];
                    const float run = length(end_of_run(at, across) - end_of_run(at, -across));
                    if (room_at(at) >= wall_->radius && (!best || run < least)) {
                        best = at;
                        least = run;
                    }
                }
                if (best) {
                    add_fences_on(*best, across, allowance, fences);
                }
            }
        }
        return fences;
    }

    double price_of(const Fence& fence) const { return wall_->cost * static_cast<double>(fence.size()); }

    Fence all_with(Fence fence) const {
        fence.insert(fence.end(), blocks_.begin(), blocks_.end());
        return fence;
    }
    std::vector<Track> tracks_with(const Fence& fence) const {
        return terrain_->maze().tracks(all_with(fence), usual_radius);
    }

    /// Whether a way has a gap in a fence that cannot be walked round. Any other neck is avoided once it jams.
    bool has_neck(const Fence& fence) const {
        const Maze& maze = terrain_->maze();
        const float too_wide = gap_ / 2 + wall_->radius / 2;
        return std::ranges::all_of(maze.tracks(all_with(fence), too_wide), &Track::breaks);
    }

    /// Their length, where each piece counts for more under fire, by a pit or water, and beside another track; and
    /// more for a neck.
    float worth_of(const std::vector<Track>& tracks, const Fence& fence) const {
        constexpr float step = 30;
        constexpr float peril_reach = 45;
        constexpr float neck_worth = 0.25F;
        const auto unspent = static_cast<float>(battle_->gold() / wealth_);
        float worth = 1;
        for (const Track& track : tracks) {
            Vec2 last = track.points.front();
            for (const Vec2 at : track.points) {
                if (length(at - last) < step) {
                    continue;
                }
                float fire = 0.15F + unspent / 2;
                for (const Guard& guard : guards_) {
                    fire += length(guard.at - at) < guard.range ? guard.spent / static_cast<float>(wealth_) : 0;
                }
                const auto is_near = [&](Vec2 point) { return length_squared(point - at) < step * step; };
                const auto runs_beside = [&](const Track& other) {
                    return &other != &track && std::ranges::any_of(other.points, is_near);
                };
                fire += std::ranges::any_of(tracks, runs_beside) ? 0.5F : 0;
                const bool is_in_peril = terrain_->at(at) == Footing::water || terrain_->at(at) == Footing::pit;
                fire += is_in_peril ? 2.F : terrain_->is_near_peril(at, peril_reach) ? 0.5F : 0;
                worth += fire * length(at - std::exchange(last, at));
            }
        }
        return worth * (has_neck(fence) ? 1 + neck_worth * (1 + std::min(battle_->level().hazards.crushing, 3.F)) : 1);
    }

    Battle* battle_;
    const Terrain* terrain_;
    const TowerKind* wall_;
    float gap_;
    std::vector<Guard> guards_;
    std::vector<Block> blocks_;
    double armed_ = 0;
    double walled_ = 0;
    double wealth_ = 0;
};

} // namespace

void build_fences(Battle& battle, const Terrain& terrain, const Tactics& tactics) {
    const double share = wall_shares.at(static_cast<std::size_t>(tactics.skill));
    const TowerKind* wall = cheapest_wall(battle, tactics);
    if (wall == nullptr || share <= 0 || !battle.has_maze() || battle.gold() <= 0) {
        return;
    }
    Mason mason(battle, terrain, *wall);
    // The first fence is the one that matters, and costs as much on a poor level as on a rich one.
    const double most = battle.wave() == 0 ? 1.4 * share : share;
    for (int fence = 0; fence < most_fences_a_wave && mason.build_one(most); ++fence) {
    }
}

} // namespace throng::game::bot
