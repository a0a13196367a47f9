#include <throng/crowd/waypoint_following.hpp>

#include <throng/crowd/decks.hpp>
#include <throng/crowd/detail/country.hpp>
#include <throng/crowd/detail/guide.hpp>
#include <throng/crowd/roads.hpp>
#include <throng/crowd/solid.hpp>
#include <throng/geometry/crossing.hpp>
#include <throng/geometry/zones/disc.hpp>
#include <throng/particles/simulation.hpp>

#include <map>

namespace throng::crowd {
namespace {

struct Waypoint {
    static constexpr auto name = "waypoint";
    std::uint32_t next = 0;
    std::uint32_t path = 0; ///< As an Itinerary counts them.
    std::uint32_t mark = 0; ///< Of that path's name, by which it is found again when the paths change.
    void describe(Parameters& p) {
        p("next", next);
        p("path", path);
        p("mark", mark).between(0, UINT32_MAX);
    }
};

std::uint32_t mark_of(std::string_view name) {
    Random mixed(0);
    for (const char letter : name) {
        mixed = mixed.keyed(static_cast<unsigned char>(letter));
    }
    return static_cast<std::uint32_t>(mixed.bits());
}

/// A path, and after it those that it leads to.
class Itinerary {
public:
    Itinerary(const PathRef& first, const Paths& paths) : stages_{{first}} {
        std::map<std::string_view, std::uint32_t> numbers{{first->name(), 0}};
        for (std::size_t number = 0; number < stages_.size(); ++number) {
            for (const Branch& branch : stages_[number].path->design().next) {
                if (branch.weight <= 0) {
                    continue;
                }
                const auto [entry, is_new] =
                    numbers.try_emplace(branch.path, static_cast<std::uint32_t>(stages_.size()));
                if (is_new) {
                    stages_.push_back({paths[branch.path], mark_of(branch.path)});
                }
                stages_[number].weight += branch.weight;
                stages_[number].forks.push_back({entry->second, stages_[number].weight});
            }
        }
    }

    Vec2 aim(const Waypoint& waypoint) const {
        const std::vector<PathPoint>& points = stage_of(waypoint).path->design().points;
        return points[waypoint.next % points.size()].at;
    }

    /// The end of the edge that is nearest; but at the entrance that of the first edge, whatever else passes by.
    Waypoint first(Vec2 position) const {
        const Path& start = *stages_.front().path;
        const float width = start.waylines().front().width;
        const bool at_entrance = is_at_entrance(start, position, Roads::rounding);
        Waypoint best{1, 0};
        float least = std::numeric_limits<float>::max();
        for (std::uint32_t number = 0; number < (at_entrance ? 1 : stages_.size()); ++number) {
            const PathDesign& design = stages_[number].path->design();
            const std::size_t count = design.points.size();
            float gone = 0;
            for (std::size_t i = 0; i + (design.closed ? 0 : 1) < count && (!at_entrance || gone <= width); ++i) {
                const Vec2 to = design.points[(i + 1) % count].at;
                if (const float distance = Place{design.points[i].at, to}.edge(position).distance; distance < least) {
                    least = distance;
                    best = {static_cast<std::uint32_t>((i + 1) % count), number, stages_[number].mark};
                }
                gone += length(to - design.points[i].at);
            }
        }
        return best;
    }

    /// The same point of the same path, after a change of the paths; or the nearest, if that path is no longer on the
    /// way.
    Waypoint found_again(const Waypoint& old, Vec2 position) const {
        const auto same =
            std::find_if(stages_.begin(), stages_.end(), [&](const Stage& stage) { return stage.mark == old.mark; });
        return same != stages_.end() ? Waypoint{old.next, static_cast<std::uint32_t>(same - stages_.begin()), old.mark}
                                     : first(position);
    }

    /// None at the end of the route. A path's first point counts as reached if it is within `radius` of this one.
    std::optional<Waypoint> after(const Waypoint& reached, float radius, const Particle& particle) const {
        const Stage& stage = stage_of(reached);
        const PathDesign& design = stage.path->design();
        if (design.closed || reached.next + 1 < design.points.size()) {
            return Waypoint{static_cast<std::uint32_t>((reached.next + 1) % design.points.size()), reached.path,
                            stage.mark};
        }
        if (stage.forks.empty()) {
            return std::nullopt;
        }
        const float drawn = particle.random().uniform() * stage.weight;
        const auto taken = std::find_if(stage.forks.begin(), stage.forks.end() - 1,
                                        [&](const Fork& fork) { return drawn < fork.up_to; });
        return Waypoint{length(aim({0, taken->path}) - aim(reached)) <= radius ? 1U : 0U, taken->path,
                        stages_[taken->path].mark};
    }

private:
    struct Fork {
        std::uint32_t path;
        float up_to; ///< The sum of its weight and of those before it.
    };
    struct Stage {
        PathRef path;
        std::uint32_t mark = 0; ///< 0 for the first.
        std::vector<Fork> forks;
        float weight = 0;
    };

    /// A damaged save may hold any number.
    const Stage& stage_of(const Waypoint& waypoint) const {
        return stages_[waypoint.path < stages_.size() ? waypoint.path : 0];
    }

    std::vector<Stage> stages_;
};

/// How near to a solid some waypoints lie. Many walkers have the same, so the ground is asked once for them all.
class Depths {
public:
    explicit Depths(const Ground& ground) : ground_(ground) {}

    /// A point that lies under a solid is reached beside that. `number` is any that is the same for the same point.
    float reach_of(Vec2 aim, float radius, float girth, std::uint32_t number = 0) {
        Known& known = known_[number % known_.size()];
        if (known.aim != aim || known.range < girth) {
            known = {aim, girth, ground_.edge(aim, girth).distance};
        }
        const float sunk = girth - known.room;
        return radius + (sunk > radius / 2 ? sunk + girth : 0);
    }

private:
    struct Known {
        Vec2 aim{0, 0};
        float range = 0;
        float room = 0;
    };

    const Ground& ground_;
    std::array<Known, 32> known_;
};

/// Leads one who is held up to its next point.
class WaypointGuide final : public Guide {
public:
    WaypointGuide(std::shared_ptr<const Itinerary> route, const ComponentType& type, float radius)
        : route_(std::move(route)), type_(type), radius_(radius) {}

    void declare(PassOptions pass) const override { pass.writes(type_).reads<Speed>(); }
    std::optional<float> way_left(const Batch& walker) const override {
        return length(aim_of(walker) - walker.column<const Position>()[0].value);
    }
    float way_to_turn(const Batch& walker, const Ground& ground) const override {
        return length(aim_of(walker) - walker.column<const Position>()[0].value) - reach_of(walker, ground);
    }
    /// It rejoins its way on a circle round the point.
    bool choose(const Batch& walker, const Ground& ground, float ahead, bool again, Errand& errand) const override {
        constexpr float pitch = 64;
        const Vec2 aim = aim_of(walker);
        const Vec2 away = walker.column<const Position>()[0].value - aim;
        const float from = again ? errand.short_of : length(away);
        errand.short_of = std::max(std::floor((from - ahead) / pitch) * pitch, reach_of(walker, ground));
        errand.centre = landmark_near(aim + unit(away) * errand.short_of);
        return true;
    }
    Answer ask(const Batch& walker, const Errand& errand, Question question, Inquiry& inquiry) const override {
        question.purpose.place = question.goal.place = {aim_of(walker), aim_of(walker), std::abs(errand.short_of)};
        return inquiry.ask(question);
    }
    void rejoin(const Batch& /*walker*/, const Errand& /*errand*/) const override {}

private:
    Vec2 aim_of(const Batch& walker) const { return route_->aim(*walker.column<const Waypoint>(type_)); }
    float reach_of(const Batch& walker, const Ground& ground) const {
        return Depths(ground).reach_of(aim_of(walker), radius_, girth(walker.column<const Body>().data()));
    }

    std::shared_ptr<const Itinerary> route_;
    const ComponentType& type_;
    float radius_;
};

/// Each of an emitter's followers of waypoints keeps its place in a column of its own.
const ComponentType& provide_waypoint(Plan& plan) {
    struct Followers {
        int count = 0;
    };
    const int number = ++plan.own<Followers>().count;
    return number == 1 ? component_type<Waypoint>()
                       : plan.provide(std::string(Waypoint::name) + "_" + std::to_string(number), Waypoint{});
}

/// Plan::rows for a function that takes a Waypoint of that column, the Position, and then these.
template <class... Others, class F>
PassOptions plan_with(Plan& plan, Phase phase, const ComponentType& type, const F& function) {
    const auto over = [function](Waypoint* waypoints, const Position* first) {
        return [=](const Position& position, Others... others) {
            function(waypoints[&position - first], position.value, others...);
        };
    };
    const auto run = [over, &type](const Batch& batch) {
        batch.each(over(static_cast<Waypoint*>(batch.column(type)), batch.column<const Position>().data()));
    };
    return plan.batches(phase, run).writes(type).uses(over(nullptr, nullptr));
}

} // namespace

void follow_points(Plan& plan, const PathRef& path, float strength, float radius) {
    const auto route = std::make_shared<const Itinerary>(path, plan.simulation().paths());
    const ComponentType& type = provide_waypoint(plan);

    const auto set_out = [route, launched = plan.initialized<Velocity>()](Waypoint& waypoint, Vec2 at,
                                                                          Velocity& velocity, const Speed& speed) {
        waypoint = route->first(at);
        if (!launched && velocity.value == Vec2{0, 0}) {
            velocity.value = unit(route->aim(waypoint) - at) * speed.value;
        }
    };
    const auto head_on = [route, strength](const Waypoint& waypoint, Vec2 at, Desire& desire, Steering& steering,
                                           const Speed& speed) {
        desire.value += unit(route->aim(waypoint) - at) * speed.value;
        steering.strength = strength;
    };
    Terrain& terrain = terrain_of(plan);
    if (!plan.picked() && !terrain.guide) {
        terrain.guide = std::make_shared<WaypointGuide>(route, type, radius);
    }
    const auto pass_point = [route, nearness = radius](Depths& depths, Waypoint& waypoint, Vec2 at,
                                                       const Velocity& velocity, const Body* body, const Step& step,
                                                       const Particle& particle) {
        const float radius = depths.reach_of(route->aim(waypoint), nearness, girth(body), waypoint.next);
        // Anywhere along the step counts, so that no speed jumps over a point.
        const Vec2 from = at - velocity.value * step.dt;
        if (Place{from, at}.edge(route->aim(waypoint)).distance > radius) {
            return;
        }
        if (const std::optional<Waypoint> next = route->after(waypoint, nearness, particle)) {
            waypoint = *next;
        } else {
            // A little early, so that a zone which begins at the same place takes nobody.
            const Zone goal = Disc{route->aim(waypoint), radius + Roads::rounding};
            particle.arrive_at(first_inside(goal, from, at).value_or(0));
        }
    };
    const auto pass_points = [pass_point, &type, &ground = terrain.ground()](const Batch& batch) {
        Depths depths(ground);
        auto* waypoint = batch.column<Waypoint>(type);
        batch.each([&](const Position& position, const Velocity& velocity, const Body* body, const Particle& particle) {
            pass_point(depths, *waypoint++, position.value, velocity, body, batch.step(), particle);
        });
    };
    const auto find_again = [route](Waypoint& waypoint, Vec2 at) { waypoint = route->found_again(waypoint, at); };
    plan_with<Velocity&, const Speed&>(plan, Phase::spawn, type, set_out);
    plan_with<Desire&, Steering&, const Speed&>(plan, Phase::want, type, head_on);
    plan.batches(Phase::finish, pass_points).writes(type).reads<Position, Velocity>().optional<Body>().first();
    plan_with<>(plan, Phase::spawn, type, find_again).on_replan();
    plan_decks(plan);
}

} // namespace throng::crowd
