#include <throng/scene/treks.hpp>

#include <throng/behaviours/actions/follow_waylines.hpp>
#include <throng/behaviours/actions/go_to.hpp>
#include <throng/behaviours/actions/obstacle.hpp>
#include <throng/behaviours/actions/rough_ground.hpp>
#include <throng/behaviours/initializers/body.hpp>
#include <throng/behaviours/initializers/height.hpp>
#include <throng/behaviours/initializers/position.hpp>
#include <throng/core/spelling.hpp>
#include <throng/crowd/roads.hpp>
#include <throng/crowd/solid.hpp>
#include <throng/geometry/zones/disc.hpp>
#include <throng/geometry/zones/line.hpp>

#include <fmt/format.h>

namespace throng {
namespace {

/// Work is counted in cells that are solved. The budget is a second or two, so that no file keeps the editor waiting.
constexpr double most_trek_work = 2. * limits::field_cells;
constexpr double work_of_leg = 10'000;
constexpr double work_of_zone = 20;
constexpr double work_of_stride = 10;
/// Over all treks. There is one for each pair of an emitter and a path that it gets to.
constexpr std::size_t most_members = 100'000;
constexpr std::size_t most_members_named = 4;
constexpr int birthplaces_tried = 24;

/// All that lies beside a road, as an obstacle.
struct Verge {
    static constexpr auto name = "verge";
    const Path* path;
    float least; ///< Of the room from the road's middle line.
    /// A body may hang over these, but its centre keeps out.
    std::span<const Zone> deadly;
    float radius;
    std::shared_ptr<double> work; ///< Of all verges. Finding a point on a tangled road may take all its legs.

    Edge edge(Vec2 point) const {
        const std::span<const Wayline> lines = path->waylines();
        if ((*work += 8 + static_cast<double>(lines.size()) / 4) > most_trek_work) {
            throw Error("its walled roads are too long or too tangled for bodies so small");
        }
        const std::size_t leg = path->locate(point).leg;
        const Wayline& from = lines[leg];
        const Wayline& to = lines[(leg + 1) % lines.size()];
        const Vec2 along = to.at - from.at;
        const float share = std::clamp(dot(point - from.at, along) / std::max(length_squared(along), 1e-9F), 0.F, 1.F);
        const Vec2 inward = from.at + along * share - point;
        Edge nearest{std::max(mix(from.width, to.width, share) / 2, least) - length(inward), unit(inward, {1, 0})};
        for (const Zone& zone : deadly) {
            const Edge rim = zone.edge(point);
            nearest = rim.distance + radius < nearest.distance ? Edge{rim.distance + radius, rim.normal} : nearest;
        }
        return nearest;
    }
    bool contains(Vec2 point) const { return edge(point).distance <= 0; }
    Vec2 sample(Random& /*random*/) const { return bounds().min; }
    Box bounds() const { return path->bounds().grown(least + path->design().width + 2 * radius); }
    float area() const { return path->area(); }
};

Line line_across(const Wayline& line) {
    return {line.point(-0.5F), line.point(0.5F)};
}

void add_ground(Land& land, std::span<const Action> actions) {
    for (const Action& action : actions) {
        if (const auto* const obstacle = action.get<Obstacle>()) {
            for (const Zone* piece : pieces_of(obstacle->zone)) {
                land.obstacles.push_back(*piece);
            }
        } else if (const auto* const rough = action.get<RoughGround>()) {
            land.rough.push_back({rough->zone, rough->pace});
        }
    }
}

Box bounds_with(const Land& land, Box box) {
    for (const Zone& zone : land.obstacles) {
        box = box.joined(zone.bounds());
    }
    return box;
}

/// The obstacle that a body there overlaps most; or null.
const Zone* obstacle_at(const Land& land, Vec2 point, float radius) {
    const Zone* nearest = nullptr;
    float least = radius;
    for (const Zone& zone : land.obstacles) {
        if (zone.bounds().grown(radius).contains(point) && zone.edge(point).distance < least) {
            least = zone.edge(point).distance;
            nearest = &zone;
        }
    }
    return nearest;
}

/// Those where a body fits. If there is none, the place to which one is pushed from the first, if that is clear.
std::vector<Vec2> clear_starts(const Land& land, const std::vector<Vec2>& starts, float radius) {
    constexpr int most_pushes = 8;
    std::vector<Vec2> clear = starts;
    std::erase_if(clear, [&](Vec2 start) { return obstacle_at(land, start, radius) != nullptr; });
    Vec2 point = starts.front();
    for (int push = 0; push < most_pushes && clear.empty(); ++push) {
        if (const Zone* const zone = obstacle_at(land, point, radius)) {
            point += zone->edge(point).normal * (1.05F * radius - zone->edge(point).distance);
        } else {
            clear.push_back(point);
        }
    }
    return clear;
}

/// Finds the obstacle just before the first place on the road from which there is a way.
void find_barrier(const Path& road, const Land& land, float radius, Leg& leg) {
    const float steps = std::clamp(std::round(road.length() / radius), 1.F, 2000.F);
    const float stride = road.length() / steps;
    Wayline line = road.at(0);
    for (int step = 1; step <= static_cast<int>(steps); ++step) {
        const Wayline next = road.at(stride * static_cast<float>(step));
        if (leg.map.at(next.at)) {
            break;
        }
        line = next;
    }
    leg.barred = line.at;
    float least = line.width + stride + 4 * radius;
    for (const Zone& zone : land.obstacles) {
        if (zone.get<Verge>() == nullptr && zone.edge(line.at).distance < least) {
            least = zone.edge(line.at).distance;
            leg.barrier = &zone;
        }
    }
}

std::string members_text(std::string_view whom, std::span<const Trek::Member> members) {
    const std::size_t named = std::min(members.size(), most_members_named);
    std::string text(whom);
    for (std::size_t index = 0; index < named; ++index) {
        text += index == 0 ? " " : (index + 1 == members.size() ? " or " : ", ");
        text += in_quotes(members[index].name);
        text += members[index].radius > 0 ? fmt::format(" ({:g} wide)", 2 * members[index].radius) : "";
    }
    return named < members.size() ? fmt::format("{} or {} more", text, members.size() - named) : text;
}

/// A leg that some cannot walk.
struct CutLeg {
    Location location;
    std::string where;
    std::string_view cure;
    std::vector<Trek::Member> members;
};

CutLeg cut_of(const Trek& trek, const Leg& leg, const Location& location) {
    const std::string from = place_text(leg.cut.value_or(leg.from));
    const std::string to = place_text(middle_of(leg.goal));
    const std::string_view cure = leg.buried ? "an obstacle covers the start"
                                             : (leg.covered ? "an obstacle covers the place" : "open or widen a gap");
    if (trek.path == nullptr) {
        return {location, fmt::format("from {} to the goal at {}", from, to), cure};
    }
    const std::string name = in_quotes(trek.path->name());
    if (trek.is_drawn()) {
        const Location& own = leg.barrier->model().location;
        return {own.document ? own : location,
                fmt::format("past this obstacle near {} on path {}", place_text(leg.barred), name), cure};
    }
    const std::size_t point = (leg.stop + 1) % trek.path->waylines().size() + 1;
    return {location, fmt::format("from {} to point {} of path {}, at {},", from, point, name, to), cure};
}

} // namespace

std::vector<Zone> stops_of(const Path& path) {
    const std::span<const Wayline> lines = path.waylines();
    const bool closed = path.design().closed;
    if (path.design().route == Routing::drawn) {
        Wayline last = closed ? path.at(path.length() / 2) : lines.back();
        last.width = path.design().walls || closed ? last.width : 2 * crowd::Roads::reach_of_end(last.width);
        return {line_across(last)};
    }
    std::vector<Zone> stops;
    for (std::size_t index = 1; index < lines.size() + (closed ? 1 : 0); ++index) {
        const Wayline& line = lines[index % lines.size()];
        const bool is_exit = path.is_exit() && index + 1 == lines.size();
        stops.push_back(is_exit ? Zone(line_across(line)) : Zone(Disc{line.at, line.width / 2}));
    }
    return stops;
}

std::vector<Vec2> birthplaces(std::span<const Initializer> initializers, const Placement& placement) {
    std::vector<Vec2> places{{0, 0}};
    for (const Initializer& initializer : initializers) {
        if (const auto* const set = initializer.get<SetPosition>()) {
            Random random(1);
            places.assign(set->zone.contains(middle_of(set->zone)) ? 1 : 0, middle_of(set->zone));
            std::generate_n(std::back_inserter(places), birthplaces_tried, [&] { return set->zone.sample(random); });
        }
    }
    for (Vec2& place : places) {
        place = placement.at + rotated(place, direction_of(placement.angle));
    }
    return places;
}

Treks::Treks(const Routes& routes, std::span<const Action> common, std::span<const Zone> deadly)
    : routes_(&routes), deadly_(deadly) {
    add_ground(common_, common);
    std::copy_if(common.begin(), common.end(), std::back_inserter(common_motives_), [](const Action& action) {
        return action.get<GoTo>() != nullptr || action.get<FollowWaylines>() != nullptr;
    });
}

std::shared_ptr<const Land> Treks::own_land(std::span<const Action> actions) {
    Land land;
    add_ground(land, actions);
    const std::int64_t digest = land.digest();
    return lands_.try_emplace(digest, std::make_shared<const Land>(std::move(land))).first->second;
}

void Treks::add(const EmitterDesign& emitter) {
    Trek::Member member{emitter.name};
    for (const Initializer& initializer : emitter.initializers) {
        if (const auto* const height = initializer.get<SetHeight>(); height != nullptr && height->value.low > 0) {
            return;
        }
        member.radius = initializer.get<SetBody>() != nullptr ? initializer.get<SetBody>()->radius.high : member.radius;
    }
    const Placement& place = emitter.placement;
    const bool stands = emitter.counter && !place.along && !place.follow_pointer && place.velocity == Vec2{0, 0};
    const std::shared_ptr<const Land> own = own_land(emitter.actions);
    for (const std::span<const Action> actions : {std::span(emitter.actions), {std::as_const(common_motives_)}}) {
        for (const Action& action : actions) {
            const auto* const go = action.get<GoTo>();
            if (const auto* const follow = action.get<FollowWaylines>()) {
                add_paths(member, *follow->path, own);
            } else if (go != nullptr && go->zone && !go->follow_pointer && stands && ++members_ <= most_members) {
                const Location& written = go->zone.model().location;
                treks_.push_back({.members = {member},
                                  .goal = go->zone,
                                  .starts = birthplaces(emitter.initializers, place),
                                  .born = true,
                                  .location = written.document ? written : action.model().location,
                                  .own = own});
            }
        }
    }
}

void Treks::add(const Trek::Member& member, const Path& entrance, std::span<const Action> actions) {
    add_paths(member, entrance, own_land(actions));
}

void Treks::add_paths(const Trek::Member& member, const Path& entrance, const std::shared_ptr<const Land>& own) {
    if (members_ >= most_members) {
        return;
    }
    for (const Path* path : routes_->reached_from(entrance)) {
        const auto [known, is_new] = numbers_.try_emplace({own.get(), path}, treks_.size());
        if (is_new) {
            treks_.push_back({.path = path, .own = own});
            for (const float lane : {0.F, -0.2F, 0.2F, -0.4F, 0.4F}) {
                treks_.back().starts.push_back(path->waylines().front().point(lane));
            }
        }
        Trek& trek = treks_[known->second];
        trek.born = trek.born || (path == &entrance && !trek.is_drawn());
        const auto wider = [](const Trek::Member& a, const Trek::Member& b) { return a.radius > b.radius; };
        const auto [first, last] = std::equal_range(trek.members.begin(), trek.members.end(), member, wider);
        if (std::none_of(first, last, [&](const Trek::Member& other) { return other.name == member.name; })) {
            trek.members.insert(last, member);
        }
        ++members_;
    }
}

Land Treks::land_for(const Trek& trek, float radius) const {
    if (trek.is_drawn() && trek.path->design().look == PathLook::bridge) {
        return {};
    }
    Land land = common_;
    land.obstacles.insert(land.obstacles.end(), trek.own->obstacles.begin(), trek.own->obstacles.end());
    land.rough.insert(land.rough.end(), trek.own->rough.begin(), trek.own->rough.end());
    if (!trek.is_drawn()) {
        return land;
    }
    const Box range = trek.path->bounds().grown(longest_errand);
    if (const Box all = bounds_with(land, range); trek.path->design().walls) {
        // A body that is wider than the road keeps to its middle, so the walls alone hold nobody back.
        land.obstacles.emplace_back(Verge{trek.path, 1.5F * radius, deadly_, radius, verge_work_});
    } else if (all.min != range.min || all.max != range.max) {
        const std::array corners{range.min, Vec2{range.max.x, range.min.y}, range.max, Vec2{range.min.x, range.max.y}};
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            land.obstacles.emplace_back(Line{corners.at(corner), corners.at((corner + 1) % corners.size())});
        }
    }
    return land;
}

bool Treks::is_spent() const {
    return work_ + *verge_work_ > most_trek_work;
}

void Treks::walk(const Trek& trek, float radius, const std::function<void(Leg&)>& visit) {
    if (is_spent()) {
        return;
    }
    radius = crowd::girth(radius);
    const Land land = land_for(trek, radius);
    const double least_work = work_of_leg + work_of_zone * static_cast<double>(land.obstacles.size());
    const std::vector<Zone> stops = trek.path != nullptr ? stops_of(*trek.path) : std::vector{trek.goal};
    std::vector<Vec2> starts = clear_starts(land, trek.starts, radius);
    const bool buried = starts.empty() && trek.born;
    starts = buried ? std::vector{trek.starts.front()} : starts;
    starts.resize(std::min(starts.size(), trek.born ? starts.size() : 1));
    work_ += least_work;
    for (std::size_t stop = 0; stop < stops.size() && !starts.empty() && !is_spent(); ++stop) {
        const Zone& goal = stops[stop];
        Leg leg{.stop = stop, .goal = goal, .from = starts.front(), .map = WayMap(land, goal, radius)};
        const Box ground = bounds_with(land, goal.bounds().joined({leg.from, leg.from}));
        const Vec2 cells = (ground.max - ground.min) / leg.map.cell();
        const double flood = std::min(static_cast<double>(cells.x) * cells.y, double{limits::field_cells});
        work_ += least_work + flood; // first, since asking may throw
        double farthest = 0;
        for (const Vec2 start : starts) {
            if (const std::optional<Lead> lead = leg.map.at(start); !lead) {
                leg.cut = leg.cut.value_or(start);
            } else {
                farthest = std::max<double>(farthest, lead->left / leg.map.cell());
                leg.route = leg.route.empty() ? leg.map.route(start) : std::move(leg.route);
            }
        }
        work_ += work_of_stride * static_cast<double>(leg.route.size());
        work_ -= leg.cut ? 0 : std::max(flood - pi * farthest * farthest, 0.);
        leg.buried = buried && stop == 0;
        leg.covered = obstacle_at(land, middle_of(goal), radius) != nullptr;
        const bool is_goal = trek.path == nullptr || (trek.path->is_exit() && stop + 1 == stops.size());
        if (leg.cut && leg.covered && !leg.buried && !is_goal) {
            continue; // a place under a rock is passed at the nearest that can be reached
        }
        if (leg.cut && trek.is_drawn()) {
            find_barrier(*trek.path, land, radius, leg);
        }
        starts = leg.route.empty() ? clear_starts(land, {middle_of(goal)}, radius) : std::vector{leg.route.back()};
        visit(leg);
    }
}

/// Whether anything could cut its way, or call for a field.
bool Treks::has_ground(const Trek& trek) {
    if (!trek.is_drawn()) {
        return !(common_.obstacles.empty() && common_.rough.empty() && trek.own->obstacles.empty() &&
                 trek.own->rough.empty());
    }
    const Box road = trek.path->bounds().grown(trek.members.front().radius);
    const auto is_near = [&](const Zone& zone) {
        work_ += 1;
        return zone.bounds().meets(road);
    };
    return std::any_of(common_.obstacles.begin(), common_.obstacles.end(), is_near) ||
           std::any_of(trek.own->obstacles.begin(), trek.own->obstacles.end(), is_near);
}

void Treks::warn_of_cuts(std::string_view whom, const std::function<Location(const Path&)>& location_of,
                         WarningList& warnings) {
    for (const Trek& trek : treks_) {
        if (warnings.full() || !has_ground(trek)) {
            continue;
        }
        const Location location = trek.path != nullptr ? location_of(*trek.path) : trek.location;
        if (is_spent()) {
            return warnings.add(location, "there are too many ways to check, so this one and the rest are left out");
        }
        std::map<std::size_t, CutLeg> cuts;
        for (auto first = trek.members.begin(); first != trek.members.end();) {
            auto last = std::find_if(first, trek.members.end(),
                                     [&](const Trek::Member& member) { return member.radius != first->radius; });
            bool passes = true;
            try {
                walk(trek, first->radius, [&](const Leg& leg) {
                    if (leg.cut && (!trek.is_drawn() || leg.barrier != nullptr)) {
                        CutLeg& cut = cuts.try_emplace(leg.stop, cut_of(trek, leg, location)).first->second;
                        cut.members.insert(cut.members.end(), first, last);
                        passes = false;
                    }
                });
            } catch (const Error& error) {
                if (!trek.is_drawn()) { // followers of a road never need so large a field
                    warnings.add(location, "this is too much ground for " +
                                               members_text(whom, {&*first, static_cast<std::size_t>(last - first)}) +
                                               ": " + error.what());
                }
                break;
            }
            // Where these get through, so do the narrower. But the narrowest need the most cells.
            const auto narrowest = trek.members.end() - (trek.is_drawn() ? 0 : 1);
            first = passes ? std::max(last, narrowest) : last;
        }
        for (const auto& [stop, cut] : cuts) {
            const std::string_view cure = cut.members.size() < trek.members.size() ? "widen a gap" : cut.cure;
            warnings.add(cut.location, fmt::format("there is no way {} for {}, who will wait for one; {}", cut.where,
                                                   members_text(whom, cut.members), cure));
        }
    }
}

} // namespace throng
