#include <throng/behaviours/detail/solid.hpp>

#include <throng/particles/emitter.hpp>

#include <map>
#include <memory_resource>

namespace throng::detail {
namespace {

/// A particle with no body keeps this far off.
constexpr float least_radius = 0.5F;
/// A walker minds a solid from this far beyond its own diameter.
constexpr float wariness = 6;
/// How far ahead the way must be clear before a walker leaves the outline. Pockets deeper than this can hold it.
constexpr float farthest_look = 600;
/// After this many seconds without headway it tries the other way round.
constexpr float patience = 4;

struct Detour {
    static constexpr auto name = "detour";
    Vec2 start{0, 0};  ///< Where the step began, which is outside every solid.
    float side = 0;    ///< Which way it is going round: 1, -1, or 0 for not at all.
    float stalled = 0; ///< Seconds.
    void describe(Parameters& p) {
        p("start", start);
        p("side", side);
        p("stalled", stalled);
    }
};

using Solids = std::vector<std::shared_ptr<const Solid>>;

/// All of an emitter's solids as one, for the length of a batch.
class Ground {
public:
    explicit Ground(const Solids& solids) {
        parts_.reserve(solids.size());
        for (const std::shared_ptr<const Solid>& solid : solids) {
            if (const std::optional<Box> box = solid->bounds()) {
                parts_.push_back({solid.get(), *box});
            }
        }
    }

    bool empty() const { return parts_.empty(); }

    /// The nearest outline. If none is within `range`, just that distance.
    Edge edge(Vec2 point, float range) const {
        Edge nearest{.distance = range};
        for (const Part& part : parts_) {
            if (part.bounds.grown(std::max(nearest.distance, 0.F)).contains(point)) {
                const Edge found = part.solid->edge(point);
                nearest = found.distance < nearest.distance ? found : nearest;
            }
        }
        return nearest;
    }

    /// Whether a ray comes within `clearance` of a solid. It may miss a corner that it only grazes.
    bool blocks(Vec2 from, Vec2 direction, float range, float clearance) const {
        constexpr int most_strides = 24;
        float gone = 0;
        for (int stride = 0; stride < most_strides && gone < range; ++stride) {
            const float room = edge(from + direction * gone, range - gone + clearance).distance;
            if (room < clearance) {
                return true;
            }
            gone += room;
        }
        return false;
    }

private:
    struct Part {
        const Solid* solid;
        Box bounds;
    };
    /// Room for the usual few, so that a step allocates nothing.
    std::array<std::byte, 64 * sizeof(Part)> room_;
    std::pmr::monotonic_buffer_resource memory_{room_.data(), room_.size()};
    std::pmr::vector<Part> parts_{&memory_};
};

/// The side on which the way ahead is clear sooner.
float shorter_way(const Ground& ground, Vec2 position, Vec2 ahead, Vec2 normal, float radius) {
    const float leaning = dot(ahead, perpendicular(normal)) < 0 ? -1 : 1;
    float offset = 2 * radius;
    while (offset < farthest_look) {
        for (const float side : {leaning, -leaning}) {
            if (!ground.blocks(position + perpendicular(normal) * (side * offset), ahead,
                               offset + 4 * radius + wariness, radius / 2)) {
                return side;
            }
        }
        offset *= 1.5F;
    }
    return leaning;
}

/// Turns a desire that leads into a solid along its outline, the same way round until the way is clear.
void skirt(const Ground& ground, Vec2 position, Vec2 velocity, float radius, float dt, Detour& detour, Vec2& desire) {
    const float range = 2 * radius + wariness;
    // One that is on its way round is not put off by being jostled away from the outline.
    const float watch = detour.side != 0 ? 4 * range : range;
    const Edge edge = ground.edge(position, watch);
    const float speed = length(desire);
    const Vec2 ahead = unit(desire);
    if (edge.distance >= watch || speed == 0 ||
        !ground.blocks(position, ahead, detour.side != 0 ? farthest_look : 2 * range, radius / 2)) {
        detour = {.start = position};
        return;
    }
    if (detour.side == 0) {
        detour.side = shorter_way(ground, position, ahead, edge.normal, radius);
    }
    const Vec2 tangent = perpendicular(edge.normal) * detour.side;
    detour.stalled = std::max(detour.stalled + (dot(velocity, tangent) < speed / 10 ? dt : -dt), 0.F);
    if (detour.stalled > patience) {
        detour = {position, -detour.side, 0};
    }
    const float lean = std::clamp((radius + wariness / 2 - edge.distance) / range, -0.7F, 1.F);
    desire = unit(tangent + edge.normal * lean) * speed;
}

/// Takes a particle from where its step began towards where it ended, sliding along whatever is in the way.
void sweep(const Ground& ground, Vec2 start, float radius, Vec2& position, Vec2& velocity) {
    constexpr int most_strides = 32;
    Vec2 rest = position - start;
    const float reach = length(rest) + radius;
    Edge edge = ground.edge(start, reach);
    if (edge.distance >= reach) {
        return;
    }
    position = start;
    for (int stride = 0; stride < most_strides && (rest != Vec2{0, 0} || edge.distance < radius * 0.99F); ++stride) {
        // Its centre can go as far as there is room without getting past anything.
        const Vec2 part = edge.distance > 0 ? limited(rest, edge.distance * 0.9F) : rest;
        position += part;
        rest -= part;
        edge = ground.edge(position, reach);
        if (edge.distance < radius) {
            position += edge.normal * (radius - edge.distance);
            rest -= edge.normal * std::min(dot(rest, edge.normal), 0.F);
            velocity -= edge.normal * std::min(dot(velocity, edge.normal), 0.F);
            edge = ground.edge(position, reach);
        }
    }
}

/// The radius with which a particle meets solids; none if it is in the air, or is immovable itself.
std::optional<float> footprint(const Body* body, const Height* height) {
    if ((height != nullptr && height->value > 0) || (body != nullptr && body->inverse_mass == 0)) {
        return std::nullopt;
    }
    return std::max(body != nullptr ? body->radius : 0, least_radius);
}

void go_round(const Solids& solids, const Batch& batch) {
    const Ground ground(solids);
    batch.each([&, dt = batch.step().dt](Detour& detour, Desire* desire, const Position& position,
                                         const Velocity& velocity, const Body* body, const Height* height) {
        detour.start = position.value;
        if (const std::optional<float> radius = footprint(body, height);
            radius && desire != nullptr && !ground.empty()) {
            skirt(ground, position.value, velocity.value, *radius, dt, detour, desire->value);
        }
    });
}

void keep_out(const Solids& solids, const Batch& batch) {
    const Ground ground(solids);
    batch.each(
        [&](Position& position, Velocity& velocity, const Detour& detour, const Body* body, const Height* height) {
            if (const std::optional<float> radius = footprint(body, height); radius && !ground.empty()) {
                sweep(ground, detour.start, *radius, position.value, velocity.value);
            }
        });
}

} // namespace

void add_solid(Plan& plan, std::shared_ptr<const Solid> solid) {
    Solids& solids = plan.shared<std::map<std::uint32_t, Solids>>()[plan.emitter().index()];
    solids.push_back(std::move(solid));
    if (solids.size() == 1) {
        plan.batches(Phase::want, [&solids](const Batch& batch) { go_round(solids, batch); })
            .writes<Detour>()
            .optional<Desire, Body, Height>()
            .last();
        plan.batches(Phase::constrain, [&solids](const Batch& batch) { keep_out(solids, batch); })
            .writes<Position, Velocity>()
            .reads<Detour>()
            .optional<Body, Height>()
            .last();
    }
}

} // namespace throng::detail
