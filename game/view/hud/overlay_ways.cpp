#include <game/view/hud/overlay_ways.hpp>

#include <throng/behaviours/actions/go_to.hpp>
#include <throng/crowd/navigation.hpp>
#include <throng/particles/simulation.hpp>
#include <throng/scene/treks.hpp>

namespace throng::view {
namespace {

/// In the interface's units.
constexpr float least_arrow_pitch = 19;
constexpr float longest_field_arrow = 22;
constexpr float route_grain = 3;
/// Readings of fields in one frame, for all routes.
constexpr int most_readings = 100'000;

/// Follows fields from place to place, on a budget.
class RouteTracer {
public:
    explicit RouteTracer(LiveWays& ways) : ways_(ways) {}

    /// Adds the route by a field from there, and returns its end.
    Vec2 trace(const FieldView& field, Vec2 from) {
        constexpr int most_stalls = 16;
        if (ways_.routes.empty()) {
            ways_.chosen = static_cast<std::size_t>(&field - ways_.fields.data());
        }
        Route& route = ways_.routes.emplace_back(1, from);
        float least = std::numeric_limits<float>::max();
        for (int stalls = 0; stalls < most_stalls;) {
            const std::optional<Lead> lead = read(field, route.back());
            if (!lead || lead->direction == Vec2{0, 0}) {
                break;
            }
            stalls = lead->left < least ? 0 : stalls + 1;
            least = std::min(least, lead->left);
            route.push_back(route.back() + lead->direction * (field.cell / 2));
        }
        return route.back();
    }

    /// Traces from the first of the starts at which a field leads to the goal, and returns the end.
    std::optional<Vec2> trace(std::span<const Vec2> starts, const Zone& goal, Vec2 shift = {0, 0}) {
        for (const Vec2 start : starts) {
            const FieldView* best = nullptr;
            for (const FieldView& field : ways_.fields) {
                const bool better = best == nullptr || field.radius < best->radius;
                best = better && !field.detour && read(field, start) && ends_at(field, goal, shift) ? &field : best;
            }
            if (best != nullptr) {
                return trace(*best, start);
            }
        }
        return std::nullopt;
    }

    /// The field that says what the walker last heard.
    const FieldView* field_of(const World& world, Entity walker) {
        constexpr float same_heading = 0.8F;
        const Course course = course_of(world, walker);
        const auto* const body = world.try_get<Body>(walker);
        const float radius = std::max(body != nullptr ? body->radius : 0, 0.5F);
        // On a path, the way left runs on beyond the next place, which is the nearest that lies in its direction.
        const bool on_path = world.has<OnRoad>(walker);
        const FieldView* best = nullptr;
        float least = std::numeric_limits<float>::max();
        for (const FieldView& field : ways_.fields) {
            const bool suits = course && !field.detour && field.cell <= 2 * radius && field.cell > 1.75F * radius;
            const std::optional<Lead> lead = suits ? read(field, world.get<Position>(walker).value) : std::nullopt;
            if (!lead || (on_path && dot(lead->direction, course.direction) < same_heading)) {
                continue;
            }
            if (const float misfit = on_path ? lead->left : std::abs(lead->left - course.left); misfit < least) {
                least = misfit;
                best = &field;
            }
        }
        return best;
    }

private:
    std::optional<Lead> read(const FieldView& field, Vec2 at) {
        return ++readings_ < most_readings ? field.at(at) : std::nullopt;
    }

    bool ends_at(const FieldView& field, const Zone& goal, Vec2 shift) {
        constexpr int sides = 8;
        const float reach = length(size_of(goal.bounds())) / 2;
        for (int side = 0; side <= sides; ++side) {
            const Vec2 out =
                middle_of(goal) + direction_of(360.F * static_cast<float>(side) / sides) * (side < sides ? reach : 0);
            const Edge edge = goal.edge(out);
            if (const auto lead = read(field, shift + out - edge.normal * edge.distance);
                lead && lead->left < 2 * field.cell) {
                return true;
            }
        }
        return false;
    }

    LiveWays& ways_;
    int readings_ = 0;
};

void trace_path(const Path& path, RouteTracer& tracer) {
    const Wayline& first = path.waylines().front();
    Route starts{first.at, first.point(-0.3F), first.point(0.3F)};
    for (const Zone& stop : stops_of(path)) {
        starts = {tracer.trace(starts, stop).value_or(middle_of(stop))};
    }
}

} // namespace

float draw_field(Ui& ui, const std::function<std::optional<Lead>(Vec2)>& at, float cell, const Camera& view,
                 const std::optional<Box>& within) {
    // Arrows keep their places while the view moves.
    const float pitch =
        cell * std::exp2(std::max(std::ceil(2 * std::log2(least_arrow_pitch / view.scale / cell)), 0.F) / 2);
    const Vec2 corner = view.to_world(Vec2{0, 0}) / pitch;
    const Vec2 count = ui.size() / (view.scale * pitch) + 2.F;
    std::vector<std::pair<Vec2, Lead>> arrows;
    float farthest = cell;
    for (int row = 0; row < static_cast<int>(count.y); ++row) {
        for (int column = 0; column < static_cast<int>(count.x); ++column) {
            const Vec2 point = (Vec2(std::floor(corner.x), std::floor(corner.y)) + Vec2(column, row) + 0.5F) * pitch;
            if (const std::optional<Lead> lead = !within || within->contains(point) ? at(point) : std::nullopt;
                lead && lead->direction != Vec2{0, 0}) {
                arrows.emplace_back(view.to_screen(point), *lead);
                farthest = std::max(farthest, lead->left);
            }
        }
    }
    farthest = std::exp2(std::ceil(2 * std::log2(farthest)) / 2);
    const float half = std::min(0.6F * pitch * view.scale, longest_field_arrow) / 2;
    for (const auto& [middle, lead] : arrows) {
        const Vec2 tip = middle + lead.direction * half;
        const Vec2 back = lead.direction * (-0.7F * half);
        const Vec2 side = perpendicular(back) * 0.7F;
        for (const auto& [ink, width] : {std::pair{theme::faded(theme::well, 0.45F), 3.F},
                                         {theme::ramp(field_colours, lead.left / farthest), 1.25F}}) {
            ui.line(std::array{middle - lead.direction * half, tip}, ink, width);
            ui.line(std::array{tip + back + side, tip, tip + back - side}, ink, width);
        }
    }
    return arrows.empty() ? 0 : farthest;
}

void draw_route(Ui& ui, std::span<const Vec2> route, const Camera& view, Colour colour) {
    const Box screen = Box{{0, 0}, ui.size()}.grown(longest_field_arrow + route_grain);
    Route run;
    const auto finish = [&] {
        if (run.size() > 1) {
            ui.line(run, theme::well, 5.5F);
            ui.line(run, colour, 2.75F);
        }
    };
    for (const Vec2& point : route) {
        const Vec2 at = view.to_screen(point);
        if (!run.empty() && length(at - run.back()) < route_grain && &point != &route.back()) {
            continue;
        }
        if (!run.empty() && !screen.contains(at) && !screen.contains(run.back())) {
            finish();
            run.clear();
        }
        run.push_back(at);
    }
    finish();
    if (!route.empty()) {
        ui.circle(view.to_screen(route.back()), 4, colour, theme::well);
    }
}

LiveWays live_ways(const Simulation& simulation, Entity walker) {
    LiveWays ways{fields_of(simulation)};
    std::stable_partition(ways.fields.begin(), ways.fields.end(), [](const FieldView& field) { return !field.detour; });
    if (ways.fields.empty()) {
        return ways;
    }
    RouteTracer tracer(ways);
    if (walker) {
        if (const FieldView* const field = tracer.field_of(simulation.world(), walker)) {
            tracer.trace(*field, simulation.world().get<Position>(walker).value);
        }
        return ways;
    }
    for (const PathRef& path : simulation.paths().all()) {
        if (path->design().route == Routing::quickest) {
            trace_path(*path, tracer);
        }
    }
    for (std::size_t index = 0; index < simulation.emitter_count(); ++index) {
        const Emitter& emitter = simulation.emitter(index);
        for (const ActionList* actions : {&emitter.actions(), &simulation.actions()}) {
            for (const ActionList::Entry& entry : actions->all()) {
                if (const auto* const go = entry.action.get<GoTo>(); go != nullptr && go->zone) {
                    tracer.trace(birthplaces(emitter.initializers(), emitter.placement()), go->zone,
                                 go->follow_pointer ? simulation.now().pointer : Vec2{0, 0});
                }
            }
        }
    }
    return ways;
}

} // namespace throng::view
