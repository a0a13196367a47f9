// Follows a walker's way along the solids and walls that it runs into.
#include <throng/crowd/barriers.hpp>
#include <throng/crowd/detail/ground.hpp>

namespace throng::crowd {
namespace {

/// What a body is deepest in, or else nearest to.
struct Contact {
    float depth;
    Vec2 normal;
    float room;   ///< How far its centre can go without getting past a solid.
    float stride; ///< How far it can go before the walls beside it may be others.
};

Contact contact_of(const Edge& solid, Passage& passage) {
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

} // namespace

void slide(const Ground& ground, Passage& passage) {
    constexpr int most_strides = 32;
    constexpr int most_pushes = 4;
    /// Shares of its radius: so deep a body counts as out, and so deep it may still squeeze through a gap.
    constexpr float settled = 0.01F;
    constexpr float squeeze = 0.05F;

    const float radius = passage.radius = std::max(passage.radius, least_footprint);
    const float reach = length(passage.rest) + radius;
    // One that is buried may be pushed anywhere, and is dealt with there in the next step.
    const Nearby nearby(ground, box_at(passage.at).grown(2 * reach));
    Contact contact = contact_of(nearby.edge(passage.at, reach), passage);
    for (int stride = 0; stride < most_strides && (passage.rest != Vec2{0, 0} || contact.depth > settled * radius);
         ++stride) {
        const Vec2 before = passage.at;
        const float allowed = std::max(contact.depth, squeeze * radius);
        const bool buried = contact.room <= 0;
        const Vec2 part = buried ? passage.rest : limited(passage.rest, std::min(contact.room * 0.9F, contact.stride));
        passage.at += part;
        passage.rest -= part;
        contact = contact_of(nearby.edge(passage.at, reach), passage);
        for (int push = 0; push < most_pushes && contact.depth > (push > 0 ? settled * radius : 0); ++push) {
            // A wall must not push it past a solid either.
            const bool from_wall = contact.depth > radius - contact.room && contact.room > 0;
            passage.at += contact.normal * (from_wall ? std::min(contact.depth, contact.room * 0.9F) : contact.depth);
            passage.rest -= contact.normal * std::min(dot(passage.rest, contact.normal), 0.F);
            passage.velocity -= contact.normal * std::min(dot(passage.velocity, contact.normal), 0.F);
            contact = contact_of(nearby.edge(passage.at, reach), passage);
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
