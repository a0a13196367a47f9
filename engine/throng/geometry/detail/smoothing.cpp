#include <throng/geometry/detail/smoothing.hpp>

namespace throng::detail {
namespace {

constexpr double fitline_reach = 0.38;
/// The cosine of a turn so near to straight on, or straight back, that there is no corner to round.
constexpr double in_line = 1 - 1e-9;
/// In widths: the least radius of a rounded corner, whose inner edge would fold over below a half, and the most that
/// is cut from an edge to reach it.
constexpr double tightest_radius = 0.6;
constexpr double longest_cut = 4;

struct Knot {
    Vec2d at;
    double width = 0;
    std::optional<Vec2d> in;
    std::optional<Vec2d> out;
    bool authored = true;
};

/// The points of a path, and the edges between them.
struct Chain {
    std::vector<Knot> knots;
    bool closed = false;

    std::size_t edges() const { return closed ? knots.size() : knots.size() - 1; }
    const Knot& after(std::size_t index) const { return knots[(index + 1) % knots.size()]; }
    const Knot& before(std::size_t index) const { return knots[(index + knots.size() - 1) % knots.size()]; }
    bool is_end(std::size_t index) const { return !closed && (index == 0 || index + 1 == knots.size()); }
};

bool reaches(const std::optional<Vec2d>& handle) {
    return handle && *handle != Vec2d{};
}

/// Whether two points are one, as far as floats can tell, with no loop of handles between them.
bool repeats(const Knot& first, const Knot& second) {
    const double resolution = 2e-7 * std::max({std::abs(first.at.x), std::abs(first.at.y), 1.0});
    return length(second.at - first.at) <= resolution && !reaches(first.out) && !reaches(second.in);
}

/// A quickest path is straight, whatever handles it has.
Knot knot_of(const PathPoint& point, const PathDesign& design) {
    const auto handle = [&](const std::optional<Vec2>& given) {
        return given && design.route == Routing::drawn ? std::optional(Vec2d::of(*given)) : std::nullopt;
    };
    return {Vec2d::of(point.at), point.width.value_or(design.width), handle(point.in), handle(point.out)};
}

Chain chain_of(const PathDesign& design) {
    Chain chain{.closed = design.closed};
    std::vector<Knot>& knots = chain.knots;
    for (const PathPoint& point : design.points) {
        const Knot knot = knot_of(point, design);
        if (knots.empty() || !repeats(knots.back(), knot)) {
            knots.push_back(knot);
            continue;
        }
        knots.back().out = knot.out;
        knots.back().width = point.width ? knot.width : knots.back().width;
    }
    if (design.closed && knots.size() > 1 && repeats(knots.back(), knots.front())) {
        knots.front().in = knots.back().in;
        knots.pop_back();
    }
    return chain;
}

/// The edge as drawn: a line, or the curve of its handles.
Bezier drawn(const Knot& from, const Knot& to) {
    if (!reaches(from.out) && !reaches(to.in)) {
        return Bezier::line(from.at, to.at);
    }
    return {from.at, from.at + from.out.value_or(Vec2d{}), to.at + to.in.value_or(Vec2d{}), to.at};
}

std::vector<Piece> as_drawn(const Chain& chain) {
    std::vector<Piece> pieces;
    pieces.reserve(chain.edges());
    for (std::size_t edge = 0; edge < chain.edges(); ++edge) {
        pieces.push_back({drawn(chain.knots[edge], chain.after(edge)), chain.knots[edge].width});
    }
    return pieces;
}

/// The handle from `at` towards `next` of the centripetal Catmull-Rom spline that comes from `previous`.
Vec2d centripetal_handle(Vec2d previous, Vec2d at, Vec2d next) {
    const double behind = length(at - previous);
    const double ahead = length(next - at);
    if (behind == 0 || ahead == 0) {
        return (next - at) * (1.0 / 3);
    }
    const Vec2d bisector = unit(at - previous) + unit(next - at);
    if (length(bisector) < 1e-9) {
        return {};
    }
    return bisector * (ahead * std::sqrt(behind) / (3 * (std::sqrt(behind) + std::sqrt(ahead))));
}

/// A spline's handle towards `next`. One that the author gave wins, and a lone one sets the tangent on both sides.
std::optional<Vec2d> spline_handle(const std::optional<Vec2d>& given, const std::optional<Vec2d>& opposite,
                                   const Knot* previous, Vec2d at, Vec2d next) {
    if (given || previous == nullptr) {
        return given;
    }
    if (reaches(opposite)) {
        return unit(opposite.value_or(Vec2d{})) * (-length(next - at) / 3);
    }
    return centripetal_handle(previous->at, at, next);
}

/// A free end has no curvature.
Bezier with_handles(Vec2d from, const std::optional<Vec2d>& out, const std::optional<Vec2d>& in, Vec2d to) {
    if (out && in) {
        return {from, from + *out, to + *in, to};
    }
    if (out) {
        return {from, from + *out, (from + *out + to) * 0.5, to};
    }
    return in ? Bezier{from, (from + to + *in) * 0.5, to + *in, to} : Bezier::line(from, to);
}

std::vector<Piece> spline(const Chain& chain) {
    std::vector<Piece> pieces;
    for (std::size_t edge = 0; edge < chain.edges(); ++edge) {
        const Knot& from = chain.knots[edge];
        const Knot& to = chain.after(edge);
        const Knot* behind = chain.is_end(edge) ? nullptr : &chain.before(edge);
        const Knot* beyond = chain.is_end(edge + 1) ? nullptr : &chain.after(edge + 1);
        const auto out = spline_handle(from.out, from.in, behind, from.at, to.at);
        const auto in = spline_handle(to.in, to.out, beyond, to.at, from.at);
        pieces.push_back({with_handles(from.at, out, in, to.at), from.width});
    }
    return pieces;
}

void turn_end(Bezier& bezier, Vec2d direction) {
    bezier.enter = bezier.end - direction * (length(bezier.end - bezier.start) / 3);
}

Vec2d first_fitline_control(const Chain& chain) {
    const Vec2d second = chain.after(0).at;
    const Vec2d middle = (chain.knots[0].at + second) * 0.5;
    if (chain.knots.size() < 3) {
        return middle;
    }
    return middle * (1 - fitline_reach) + (second * 3 - chain.knots[2].at) * (fitline_reach / 2);
}

std::vector<Piece> fitline(const Chain& chain) {
    std::vector<Piece> pieces;
    for (std::size_t edge = 0; edge < chain.edges(); ++edge) {
        const Knot& from = chain.knots[edge];
        const Knot& to = chain.after(edge);
        const double reach = fitline_reach * length(to.at - from.at);
        const Vec2d control =
            edge == 0 ? first_fitline_control(chain) : from.at + pieces.back().bezier.end_direction() * reach;
        Bezier bezier = Bezier::quadratic(from.at, control, to.at);
        bezier.leave = from.out ? from.at + *from.out : bezier.leave;
        bezier.enter = to.in ? to.at + *to.in : bezier.enter;
        pieces.push_back({bezier, from.width});
    }
    if (chain.closed && !chain.knots[0].in) {
        // No quadratic can meet the tangents at both ends of the closing edge.
        turn_end(pieces.back().bezier, pieces.front().bezier.start_direction());
    }
    return pieces;
}

/// The arc that replaces a corner between two straight edges. It starts one width before the corner, or more before
/// an acute one, and leaves the next corner its half of the edge.
std::optional<Bezier> corner_arc(const Chain& chain, std::size_t index) {
    const Knot& knot = chain.knots[index];
    const Knot& before = chain.before(index);
    const Knot& after = chain.after(index);
    if (chain.is_end(index) || reaches(before.out) || reaches(knot.in) || reaches(knot.out) || reaches(after.in)) {
        return std::nullopt;
    }
    const Vec2d in = unit(knot.at - before.at);
    const Vec2d out = unit(after.at - knot.at);
    if (std::abs(dot(in, out)) > in_line) {
        return std::nullopt;
    }
    const double half_cosine = length(in + out) / 2;
    const double half_tangent = length(in - out) / 2 / half_cosine;
    const double room_before = length(knot.at - before.at) * (chain.is_end(index - 1) ? 1 : 0.5);
    const double room_after = length(after.at - knot.at) * (chain.is_end(index + 1) ? 1 : 0.5);
    const double cut =
        std::min({knot.width * std::clamp(half_tangent * tightest_radius, 1.0, longest_cut), room_before, room_after});
    const double inset = cut * (1 - 4.0 / 3 * half_cosine / (1 + half_cosine)); // makes the cubic a circle's arc
    return Bezier{knot.at - in * cut, knot.at - in * inset, knot.at + out * inset, knot.at + out * cut};
}

std::vector<Piece> rounded(const Chain& chain) {
    std::vector<Piece> pieces;
    for (std::size_t edge = 0; edge < chain.edges(); ++edge) {
        const Knot& from = chain.knots[edge];
        const Knot& to = chain.after(edge);
        const auto opening = corner_arc(chain, edge);
        const auto closing = corner_arc(chain, (edge + 1) % chain.knots.size());
        std::optional<double> width = from.authored ? std::optional(from.width) : std::nullopt;
        const auto add = [&](const Bezier& bezier) {
            pieces.push_back({bezier, width});
            width.reset();
        };
        if (opening) {
            add(opening->halves()[1]);
        }
        const Vec2d start = opening ? opening->end : from.at;
        const Vec2d end = closing ? closing->start : to.at;
        if (!opening && !closing) {
            add(drawn(from, to));
        } else if (length(end - start) > 1e-6 * length(to.at - from.at)) {
            add(Bezier::line(start, end));
        }
        if (closing) {
            add(closing->halves()[0]);
        }
    }
    return pieces;
}

/// Gives a rounded path a short edge along each join, whose corner is then rounded like any other.
Chain with_lead_ins(Chain chain, const Joins& joins) {
    const auto lead = [](const Knot& end, const Knot& neighbour, Vec2d direction) {
        const double reach = std::min(end.width, length(neighbour.at - end.at) / 3);
        return Knot{.at = end.at + direction * reach, .width = end.width, .authored = false};
    };
    std::vector<Knot>& knots = chain.knots;
    if (joins.start) {
        knots.insert(knots.begin() + 1, lead(knots[0], knots[1], *joins.start));
    }
    if (joins.end) {
        knots.insert(knots.end() - 1, lead(knots.back(), knots[knots.size() - 2], *joins.end * -1));
    }
    return chain;
}

/// Turns the two outermost handles, so that a join changes nothing but the edge next to it.
std::vector<Piece> joined(std::vector<Piece> pieces, const Joins& joins) {
    if (joins.start) {
        Bezier& first = pieces.front().bezier;
        first.leave = first.start + *joins.start * (length(first.end - first.start) / 3);
    }
    if (joins.end) {
        turn_end(pieces.back().bezier, *joins.end);
    }
    return pieces;
}

std::vector<Piece> pieces_of(const Chain& chain, Smoothing smoothing, const Joins& joins) {
    switch (smoothing) {
    case Smoothing::spline:
        return joined(spline(chain), joins);
    case Smoothing::fitline:
        return joined(fitline(chain), joins);
    case Smoothing::rounded:
        return rounded(with_lead_ins(chain, joins));
    case Smoothing::none:
        break;
    }
    return as_drawn(chain);
}

} // namespace

bool has_length(const PathDesign& design) {
    const Chain chain = chain_of(design);
    if (chain.knots.size() == 1 && chain.closed) {
        return !repeats(chain.knots[0], chain.knots[0]);
    }
    return chain.knots.size() > 1;
}

Smoothed smooth(const PathDesign& design, const Joins& joins) {
    const Chain chain = chain_of(design);
    const bool straight = design.route == Routing::quickest;
    return {pieces_of(chain, straight ? Smoothing::none : design.smoothing, joins),
            chain.after(chain.edges() - 1).width};
}

} // namespace throng::detail
