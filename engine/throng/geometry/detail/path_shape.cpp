#include <throng/geometry/detail/path_shape.hpp>

#include <throng/geometry/detail/outline.hpp>

#include <numeric>

namespace throng {
namespace {

using detail::box_around;
using detail::Triangle;

/// Keeps the nearest of the points that it is offered.
struct Nearest {
    Vec2 target;
    Vec2 found{0, 0};
    float square = std::numeric_limits<float>::infinity();

    /// It must be nearer by more than the `margin`.
    bool offer(Vec2 from, Vec2 to, float margin = 0) {
        const Vec2 point = detail::nearest_on_segment(from, to, target);
        const float offered = length_squared(point - target);
        if (offered >= square || (margin > 0 && std::sqrt(offered) + margin >= std::sqrt(square))) {
            return false;
        }
        found = point;
        square = offered;
        return true;
    }
};

/// Cuts a quadrilateral along a diagonal that lies inside it.
std::array<Triangle, 2> triangles_of(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const std::array<Triangle, 2> first{{{a, b, c}, {a, c, d}}};
    if ((first[0].signed_area() < 0) == (first[1].signed_area() < 0)) {
        return first;
    }
    return {{{a, b, d}, {b, c, d}}};
}

/// The root in 0..1 of a t^2 + b t + c, or the end that comes nearer to being one.
float root_in_unit_range(double a, double b, double c) {
    const double at_one = a + b + c;
    if (c * at_one >= 0) {
        return std::abs(c) <= std::abs(at_one) ? 0 : 1;
    }
    const double q = -(b + std::copysign(std::sqrt(std::max(b * b - 4 * a * c, 0.0)), b)) / 2;
    const double root = c / q;
    return static_cast<float>(std::clamp((root >= 0 && root <= 1) || a == 0 ? root : q / a, 0.0, 1.0));
}

/// Up to so many legs, the order of the road itself makes a good enough tree.
constexpr std::size_t few_legs = 4096;

struct PlacedLeg {
    Vec2 start;
    std::uint32_t leg;
};

/// How many leaves lie under a node of a tree that has `leaves` in all.
std::size_t leaves_under(std::size_t node, std::size_t leaves) {
    std::size_t count = 0;
    for (std::size_t first = node, end = node + 1; first < 2 * leaves; first *= 2, end *= 2) {
        count += std::clamp(end, leaves, 2 * leaves) - std::max(first, leaves);
    }
    return count;
}

/// Seats these under a node by cutting them in two, again and again, across their longer side. In the order of a road
/// that winds round itself, each turn's box would hold all the turns within it.
void seat_by_place(std::span<PlacedLeg> part, std::size_t node, std::span<std::uint32_t> seats) {
    if (node >= seats.size()) {
        seats[node - seats.size()] = part.front().leg;
        return;
    }
    Box extent{part.front().start, part.front().start};
    for (const PlacedLeg& leaf : part) {
        extent = extent.joined({leaf.start, leaf.start});
    }
    const int axis = extent.max.x - extent.min.x >= extent.max.y - extent.min.y ? 0 : 1;
    const std::size_t half = leaves_under(2 * node, seats.size());
    std::nth_element(part.begin(), part.begin() + static_cast<std::ptrdiff_t>(half), part.end(),
                     [axis](const PlacedLeg& a, const PlacedLeg& b) {
                         return std::pair(a.start[axis], a.leg) < std::pair(b.start[axis], b.leg);
                     });
    seat_by_place(part.first(half), 2 * node, seats);
    seat_by_place(part.subspan(half), 2 * node + 1, seats);
}

} // namespace

struct Path::Shape::Leg {
    Wayline from;
    Wayline to;

    /// The two sides of the centre line are cut apart, since in a tight bend the inner one folds over.
    std::array<Triangle, 4> triangles() const {
        const auto left = triangles_of(from.at, to.at, to.point(-0.5F), from.point(-0.5F));
        const auto right = triangles_of(from.at, to.at, to.point(0.5F), from.point(0.5F));
        return {left[0], left[1], right[0], right[1]};
    }

    float area() const {
        float sum = 0;
        for (const Triangle& triangle : triangles()) {
            sum += std::abs(triangle.signed_area());
        }
        return sum;
    }

    Box bounds() const {
        return box_around(from.point(-0.5F), from.point(0.5F)).joined(box_around(to.point(-0.5F), to.point(0.5F)));
    }

    bool contains(Vec2 point) const {
        const auto parts = triangles();
        return std::any_of(parts.begin(), parts.end(), [&](const Triangle& part) { return part.contains(point); });
    }

    /// Offers its outline, and returns whether any of that was the nearest so far.
    bool offer_to(Nearest& nearest) const {
        const std::array corners{from.point(-0.5F), from.point(0.5F), to.point(0.5F), to.point(-0.5F)};
        bool taken = false;
        int right_turns = 0;
        for (std::size_t side = 0; side < corners.size(); ++side) {
            const Vec2 end = corners[(side + 1) % corners.size()];
            taken = nearest.offer(corners[side], end) || taken;
            right_turns += cross(end - corners[side], corners[(side + 2) % corners.size()] - end) > 0 ? 1 : 0;
        }
        if (right_turns % 4 == 0) {
            return taken;
        }
        // It is folded, so its triangles may reach past those sides. Rounding alone must not prefer theirs.
        for (const auto& [a, b, c] : triangles()) {
            for (const auto& [start, end] : {std::pair{a, b}, {b, c}, {c, a}}) {
                taken = nearest.offer(start, end, detail::rounding_at(start) + detail::rounding_at(end)) || taken;
            }
        }
        return taken;
    }

    /// Slides a line from one wayline to the other until it meets the point, and reads the lane off it.
    float lane(Vec2 point) const {
        const Vec2 offset = point - from.at;
        const Vec2 ahead = to.at - from.at;
        const Vec2 first = perpendicular(from.direction) * from.width;
        const Vec2 change = perpendicular(to.direction) * to.width - first;
        const float share = root_in_unit_range(-cross(ahead, change), cross(offset, change) - cross(ahead, first),
                                               cross(offset, first));
        const Vec2 across = first + change * share;
        return dot(offset - ahead * share, across) / std::max(length_squared(across), 1e-12F);
    }
};

Path::Shape::Shape(PathDesign given, const detail::Joins& asked)
    : design(std::move(given)), joins(asked), curve(detail::smooth(design, joins)),
      waylines(detail::waylines_of(curve, design)), boxes(2 * legs()), leaves(legs()) {
    std::iota(leaves.begin(), leaves.end(), 0);
    if (legs() > few_legs) {
        std::vector<PlacedLeg> all;
        all.reserve(legs());
        for (const std::uint32_t index : leaves) {
            all.push_back({waylines[index].at, index});
        }
        seat_by_place(all, 1, leaves);
    }
    double area = 0;
    for (std::size_t index = 0; index < legs(); ++index) {
        area += leg(index).area();
        areas.push_back(area);
        boxes[legs() + index] = leg(leaves[index]).bounds();
    }
    for (std::size_t node = legs() - 1; node > 0; --node) {
        boxes[node] = boxes[2 * node].joined(boxes[2 * node + 1]);
    }
}

Path::Shape::Leg Path::Shape::leg(std::size_t index) const {
    Leg made{waylines[index], waylines[index + 1 < waylines.size() ? index + 1 : 0]};
    // At a reversal one of the lines faces backwards, and its left is the leg's right.
    if (dot(made.from.direction, made.to.direction) < 0) {
        for (Wayline* line : {&made.from, &made.to}) {
            if (dot(line->direction, made.to.at - made.from.at) < 0) {
                line->direction = -line->direction;
            }
        }
    }
    return made;
}

template <class Visit>
void Path::Shape::search(Vec2 point, const float& reach, const Visit& visit, std::size_t node) const {
    if (node >= legs()) {
        visit(leaves[node - legs()]);
        return;
    }
    const auto square_to = [&](std::size_t box) {
        return length_squared(detail::nearest_in_box(boxes[box], point) - point);
    };
    const std::array squares{square_to(2 * node), square_to(2 * node + 1)};
    const std::size_t nearer = squares[1] < squares[0] ? 1 : 0;
    for (const std::size_t child : {nearer, 1 - nearer}) {
        if (squares[child] <= reach) {
            search(point, reach, visit, 2 * node + child);
        }
    }
}

RoadPlace Path::locate(Vec2 point) const {
    std::optional<RoadPlace> within;
    shape_->search(point, 0, [&](std::size_t index) {
        const Shape::Leg here = shape_->leg(index);
        if (here.contains(point)) {
            // Where stretches overlap, the point belongs to the one whose middle it is nearest.
            const float lane = std::clamp(here.lane(point), -0.5F, 0.5F);
            if (!within || std::pair(std::abs(lane), index) < std::pair(std::abs(within->lane), within->leg)) {
                within = RoadPlace{.leg = index, .lane = lane};
            }
        }
    });
    if (within) {
        return *within;
    }
    Nearest nearest{point};
    std::size_t found = 0;
    shape_->search(point, nearest.square,
                   [&](std::size_t index) { found = shape_->leg(index).offer_to(nearest) ? index : found; });
    return {.leg = found, .lane = shape_->leg(found).lane(point), .gap = std::sqrt(nearest.square)};
}

Vec2 Path::nearest_on_outline(Vec2 point) const {
    Nearest nearest{point};
    const auto offer_end = [&](const Wayline& line) { nearest.offer(line.point(-0.5F), line.point(0.5F)); };
    if (!design().closed) {
        offer_end(shape_->waylines.front());
        offer_end(shape_->waylines.back());
    }
    shape_->search(point, nearest.square, [&](std::size_t index) {
        const auto [from, to] = shape_->leg(index);
        nearest.offer(from.point(-0.5F), to.point(-0.5F));
        nearest.offer(from.point(0.5F), to.point(0.5F));
        if (from.direction != shape_->waylines[index].direction) {
            offer_end(from);
        }
        if (to.direction != shape_->waylines[(index + 1) % shape_->waylines.size()].direction) {
            offer_end(to);
        }
    });
    return nearest.found;
}

Vec2 Path::sample(Random& random) const {
    const double wanted = static_cast<double>(random.bits() >> 11U) * 0x1p-53 * shape_->areas.back();
    const auto index = std::upper_bound(shape_->areas.begin(), shape_->areas.end() - 1, wanted) - shape_->areas.begin();
    const auto triangles = shape_->leg(static_cast<std::size_t>(index)).triangles();
    double covered = index > 0 ? shape_->areas[static_cast<std::size_t>(index) - 1] : 0;
    for (const Triangle& triangle : triangles) {
        covered += std::abs(triangle.signed_area());
        if (wanted < covered) {
            return triangle.sample(random);
        }
    }
    return triangles.back().sample(random);
}

} // namespace throng
