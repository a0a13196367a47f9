// Follows a walker's way along the solids and walls that it runs into.
#include <throng/crowd/barriers.hpp>
#include <throng/crowd/detail/fetching.hpp>
#include <throng/crowd/detail/sifting.hpp>

namespace throng::crowd {
namespace {

/// Shares of its radius: so deep a body counts as out, and so deep it may still squeeze through a gap.
constexpr float settled = 0.01F;
constexpr float squeeze = 0.05F;
/// The share of its room that it goes in a stride.
constexpr float caution = 0.9F;

/// What a body is deepest in, or else nearest to.
struct Contact {
    float depth;
    Vec2 normal;
    float room;   ///< How far its centre can go without getting past a solid.
    float stride; ///< How far it can go before the walls beside it may be others.
};

[[gnu::always_inline]] inline Contact contact_of(const Edge& solid, Passage& passage) {
    Contact contact{passage.radius - solid.distance, solid.normal, solid.distance, limits::magnitude};
    if (passage.corridor) {
        const auto [left, right] = passage.corridor->walls_at(passage.at);
        const float half_width = (left.distance + right.distance) / 2;
        const Edge& wall = left.distance < right.distance ? left : right;
        // A body wider than the road keeps to the middle.
        if (const float depth = std::min(passage.radius, half_width) - wall.distance; depth > contact.depth) {
            contact.depth = depth;
            contact.normal = wall.normal;
        }
        contact.stride = std::max(half_width, passage.radius);
    }
    return contact;
}

/// Bodies with one solid each, laid out so that the compiler slides them in vectors.
struct Grazers {
    static constexpr std::size_t most = 64;
    using Numbers = std::array<float, most>;
    struct Points {
        Numbers x;
        Numbers y;

        Vec2 operator[](std::size_t i) const { return {x[i], y[i]}; }
        void set(std::size_t i, Vec2 point) {
            x[i] = point.x;
            y[i] = point.y;
        }
    };

    Points from;
    Points at;
    Points velocity;
    Numbers radius;
    Points low; ///< These three are the solid.
    Points high;
    Numbers rounding;
    std::array<std::int32_t, most> done; ///< 0 where `slide` would have gone on, or met more than that solid.

    /// The first stride and push of `slide`, with the same arithmetic.
    void slide(std::size_t count) {
        // Over the reach. It stays within the berth, where there is no other solid, by more than rounding.
        constexpr float longest_push = 0.9F * (Sifted::berth - 1);
        for (std::size_t i = 0; i < count; ++i) {
            const Shape solid{{low[i], high[i]}, rounding[i]};
            const Vec2 rest = at[i] - from[i];
            const float moved = length(rest);
            const float room = length(solid.from_core(from[i])) - solid.radius;
            const Vec2 end = from[i] + rest;
            const Vec2 away = solid.from_core(end);
            const Vec2 normal = away * (1 / std::max(length(away), 1e-6F));
            const float depth = radius[i] - (length(away) - solid.radius);
            const Vec2 pushed = end + normal * depth;
            const Vec2 slowed = velocity[i] - normal * std::min(dot(velocity[i], normal), 0.F);
            const float left = radius[i] - (length(solid.from_core(pushed)) - solid.radius);
            const auto holds = [](bool condition) { return static_cast<std::int32_t>(condition); };
            done[i] = holds(moved > 0) & holds(moved <= room * caution) & holds(length(away) > 1e-6F) &
                      holds(depth <= (moved + radius[i]) * longest_push) &
                      (holds(depth <= 0) | holds(left <= settled * radius[i]));
            at.set(i, {depth > 0 ? pushed.x : end.x, depth > 0 ? pushed.y : end.y});
            velocity.set(i, {depth > 0 ? slowed.x : velocity.x[i], depth > 0 ? slowed.y : velocity.y[i]});
        }
    }
};

} // namespace

void slide_the_lone(const Batch& batch, Sifted& sifted) {
    const std::span<Position> positions = batch.column<Position>();
    const std::span<Velocity> velocities = batch.column<Velocity>();
    const std::span<const Departure> departures = batch.column<const Departure>();
    const std::span<const Body> bodies = batch.column<const Body>();
    const std::span<const Height> heights = batch.column<const Height>();
    Grazers grazers;
    for (std::size_t first = 0; first < sifted.lone.count; first += Grazers::most) {
        const auto rows = sifted.lone.all().subspan(first, std::min(Grazers::most, sifted.lone.count - first));
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const Shape& solid = *sifted.solids[first + i];
            grazers.from.set(i, departures[rows[i]].at);
            grazers.at.set(i, positions[rows[i]].value);
            grazers.velocity.set(i, velocities[rows[i]].value);
            grazers.radius[i] = girth(value_at(bodies, rows[i]));
            grazers.low.set(i, solid.core.min);
            grazers.high.set(i, solid.core.max);
            grazers.rounding[i] = solid.radius;
        }
        grazers.slide(rows.size());
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (grazers.done[i] != 0 && footprint(value_at(bodies, rows[i]), value_at(heights, rows[i]))) {
                positions[rows[i]].value = grazers.at[i];
                velocities[rows[i]].value = grazers.velocity[i];
            } else {
                sifted.near.add(rows[i]);
            }
        }
    }
}

void slide(const Ground& ground, Passage& passage) {
    constexpr int most_strides = 32;
    constexpr int most_pushes = 4;

    const float radius = passage.radius = girth(passage.radius);
    const float reach = length(passage.rest) + radius;
    // One that is buried may be pushed anywhere, and is dealt with there in the next step.
    const Nearby nearby(ground, box_at(passage.at).grown(2 * reach));
    Contact contact = contact_of(nearby.edge(passage.at, reach), passage);
    for (int stride = 0; stride < most_strides && (passage.rest != Vec2{0, 0} || contact.depth > settled * radius);
         ++stride) {
        const Vec2 before = passage.at;
        const float allowed = std::max(contact.depth, squeeze * radius);
        const bool buried = contact.room <= 0;
        const Vec2 part =
            buried ? passage.rest : limited(passage.rest, std::min(contact.room * caution, contact.stride));
        passage.at += part;
        passage.rest -= part;
        contact = contact_of(nearby.edge(passage.at, reach), passage);
        for (int push = 0; push < most_pushes && contact.depth > (push > 0 ? settled * radius : 0); ++push) {
            // A wall must not push it past a solid either.
            const bool from_wall = contact.depth > radius - contact.room && contact.room > 0;
            passage.at +=
                contact.normal * (from_wall ? std::min(contact.depth, contact.room * caution) : contact.depth);
            passage.rest -= contact.normal * std::min(dot(passage.rest, contact.normal), 0.F);
            passage.velocity -= contact.normal * std::min(dot(passage.velocity, contact.normal), 0.F);
            contact = contact_of(nearby.edge(passage.at, reach), passage);
        }
        // Solids that touch push it to and fro across their seam.
        if (buried && contact.room <= 0) {
            passage.at += ground.way_out(passage.at, radius, {}).value_or(Vec2{0, 0});
            break;
        }
        // Each push out of one thing is a push into another: the gap is too narrow.
        if (!buried && contact.depth > allowed) {
            passage.at = before;
            passage.velocity = {0, 0};
            break;
        }
    }
}

} // namespace throng::crowd
