// Chooses the lines across a curve.
#include <throng/core/error.hpp>
#include <throng/geometry/detail/curve.hpp>

namespace throng::detail {
namespace {

/// How far a leg may stray from the road: a small part of a creep, and less on a narrow road. Half of it would cost
/// 40% more lines.
constexpr float most_stray = 0.5F;
constexpr float most_stray_in_widths = 1.F / 120;
/// The most that a leg's heading may differ from the curve's, in radians. A creep turns by twice this at a line.
constexpr double most_skew = 0.1;
/// A smaller kink, in radians, is the rounding of points that were meant to be in line.
constexpr double least_corner = 1e-3;
/// Lines are chosen among this many times as many candidates.
constexpr double oversampling = 6;
constexpr double most_candidates_in_piece = 2048;
constexpr double most_candidates = 8e6;
/// How many widths from a pinching corner the road has its whole width again.
constexpr double shoulder = 1.5;

float allowed_stray(Vec2 at, float width) {
    const float resolution = 4e-7F * std::max(std::abs(at.x), std::abs(at.y));
    return std::max(std::min(most_stray, width * most_stray_in_widths), resolution);
}

std::size_t piece_before(const Curve& curve, std::size_t piece) {
    return (piece + curve.pieces() - 1) % curve.pieces();
}

bool is_corner(const Curve& curve, std::size_t piece) {
    const Vec2d in = curve.bezier(piece_before(curve, piece)).end_direction();
    return length(curve.bezier(piece).start_direction() - in) > least_corner;
}

/// The line where a piece starts, or where the curve ends. At a corner it lies on the bisector and reaches both
/// edges; at a reversal, which has no bisector to cross, it faces the way that the road came.
Wayline joint_line(const Curve& curve, bool closed, std::size_t piece) {
    if (!closed && (piece == 0 || piece == curve.pieces())) {
        return piece == 0 ? curve.across(0, 0) : curve.across(piece - 1, 1);
    }
    Wayline line = curve.across(piece % curve.pieces(), 0);
    line.distance = static_cast<float>(curve.distance(piece));
    const Vec2d in = curve.bezier(piece_before(curve, piece)).end_direction();
    const Vec2d sum = in + curve.bezier(piece % curve.pieces()).start_direction();
    if (length(sum) < least_corner) {
        line.direction = in.rounded();
        return line;
    }
    line.direction = unit(sum).rounded();
    line.width *= static_cast<float>(std::min(2 / length(sum), 2.0));
    return line;
}

/// Whether the corner is so acute that its line, at twice the width, spans less than nine tenths of the road.
bool pinches(const Curve& curve, bool closed, std::size_t piece) {
    if (!closed && (piece == 0 || piece == curve.pieces())) {
        return false;
    }
    const double spanned = length(curve.bezier(piece_before(curve, piece)).end_direction() +
                                  curve.bezier(piece % curve.pieces()).start_direction());
    return spanned >= least_corner && spanned < 0.9;
}

bool taper_changes(const Curve& curve, std::size_t piece) {
    const auto taper = [&](std::size_t of) {
        return (curve.width(of + 1) - curve.width(of)) / std::max(curve.distance(of + 1) - curve.distance(of), 1e-30);
    };
    return std::abs(taper(piece) - taper(piece - 1)) > 1e-3 * std::abs(taper(piece));
}

/// For each piece, and for the end, whether a line must stand at its start.
std::vector<bool> fixed_joints(const Curve& curve) {
    std::vector<bool> fixed(curve.pieces() + 1, true);
    for (std::size_t piece = 1; piece < curve.pieces(); ++piece) {
        fixed[piece] = is_corner(curve, piece) || taper_changes(curve, piece);
    }
    // A line at each end of a long straight, so that the bends beside it put none in its middle.
    for (std::size_t first = 0; first < curve.pieces(); ++first) {
        std::size_t last = first;
        while (last < curve.pieces() && curve.bezier(last).straight()) {
            ++last;
        }
        if (curve.distance(last) - curve.distance(first) > curve.width(first) / 2) {
            fixed[first] = true;
            fixed[last] = true;
        }
        first = last;
    }
    return fixed;
}

/// In how many steps to look at a piece, from bounds on how far it bulges and turns.
std::size_t candidates_in(const Curve& curve, std::size_t piece) {
    const Bezier& bezier = curve.bezier(piece);
    if (bezier.straight()) {
        return 1;
    }
    const auto [narrow, wide] = std::minmax({curve.width(piece), curve.width(piece + 1)});
    const double stray = std::max(allowed_stray(bezier.start.rounded(), static_cast<float>(narrow)), 1e-30F);
    const Vec2d middle = bezier.enter - bezier.leave;
    const double bulge =
        std::max(length(middle - (bezier.leave - bezier.start)), length(middle - (bezier.end - bezier.enter)));
    const Vec2d heading = unit(middle, bezier.start_direction());
    const double turn = length(heading - bezier.start_direction()) + length(heading - bezier.end_direction());
    const double turn_of_leg = std::min(2 * most_skew, std::sqrt(16 * stray / wide));
    const double legs = std::max(std::sqrt(0.75 * bulge / stray), turn / turn_of_leg);
    const double most = std::min(most_candidates_in_piece, most_candidates / static_cast<double>(curve.pieces()));
    return 2 + static_cast<std::size_t>(std::min(legs * oversampling, most));
}

/// Whether one straight leg may stand for all these lines, from the first to the last.
bool fits(std::span<const Wayline> lines) {
    const Wayline& from = lines.front();
    const Wayline& to = lines.back();
    const Vec2d start = Vec2d::of(from.at);
    const Vec2d heading = unit(Vec2d::of(to.at) - start);
    double off_centre = 0;
    double skew = 0; // 1 - cosine, which is also how far the edges bulge beyond the centre, in half widths
    for (const Wayline& line : lines) {
        const Vec2d swerve = Vec2d::of(line.direction) - heading;
        off_centre = std::max(off_centre, std::abs(cross(heading, Vec2d::of(line.at) - start)));
        skew = std::max(skew, dot(swerve, swerve) / 2);
    }
    const auto [narrow, wide] = std::minmax(from.width, to.width);
    return skew <= most_skew * most_skew / 2 && off_centre + skew * wide / 2 <= allowed_stray(from.at, narrow);
}

/// The index of the farthest line, at least 1, that a leg from the first can reach.
std::size_t reach(std::span<const Wayline> lines) {
    if (lines.size() <= 2) {
        return 1;
    }
    std::size_t good = 1;
    std::size_t bad = 2;
    while (fits(lines.first(bad + 1))) {
        if (bad + 1 == lines.size()) {
            return bad;
        }
        good = bad;
        bad = std::min(2 * bad, lines.size() - 1);
    }
    while (bad - good > 1) {
        const std::size_t middle = (good + bad) / 2;
        (fits(lines.first(middle + 1)) ? good : bad) = middle;
    }
    return good;
}

/// The indices of the lines that are needed between the first and the last.
std::vector<std::size_t> choose(std::span<const Wayline> lines) {
    const std::size_t last = lines.size() - 1;
    std::vector<std::size_t> chosen;
    for (std::size_t at = reach(lines); at < last; at += reach(lines.subspan(at))) {
        chosen.push_back(at);
    }
    if (!chosen.empty()) {
        // The last leg is what was left over, and may be a sliver: even it out with the one before.
        const std::size_t from = chosen.size() > 1 ? chosen[chosen.size() - 2] : 0;
        const std::size_t middle = (from + last) / 2;
        if (middle < chosen.back() && fits(lines.subspan(from, middle - from + 1)) && fits(lines.subspan(middle))) {
            chosen.back() = middle;
        }
    }
    return chosen;
}

/// Adds the lines that lie strictly between the starts of two pieces.
void add_between(const Curve& curve, bool closed, std::size_t first, std::size_t last, std::vector<Wayline>& lines) {
    std::vector<Wayline> candidates;
    for (std::size_t piece = first; piece < last; ++piece) {
        const std::size_t count = candidates_in(curve, piece);
        for (std::size_t step = 0; step < count; ++step) {
            candidates.push_back(curve.across(piece, static_cast<double>(step) / static_cast<double>(count)));
        }
    }
    candidates.push_back(curve.across(last - 1, 1));
    const std::vector<std::size_t> chosen = choose(candidates);
    // A square line beside a pinching corner keeps the pinch from narrowing the whole of a long leg.
    const double after_start = curve.distance(first) + shoulder * curve.width(first);
    const double before_end = curve.distance(last) - shoulder * curve.width(last);
    const double second = chosen.empty() ? before_end : candidates[chosen.front()].distance;
    if (pinches(curve, closed, first) && after_start < std::min(second, before_end)) {
        lines.push_back(curve.at(after_start));
    }
    for (const std::size_t index : chosen) {
        if (candidates[index].at != lines.back().at && candidates[index].at != candidates.back().at) {
            lines.push_back(candidates[index]);
        }
    }
    if (pinches(curve, closed, last) && before_end > std::max<double>(lines.back().distance, after_start)) {
        lines.push_back(curve.at(before_end));
    }
}

/// The lines that cut the curve into `count` equal lengths.
std::vector<Wayline> waylines_by_count(const Curve& curve, bool closed, int count) {
    const double spacing = curve.length() / count;
    std::vector<Wayline> lines{joint_line(curve, closed, 0)};
    for (int index = 1; index < count; ++index) {
        const double distance = spacing * index;
        const double near = spacing * 1e-6;
        const std::size_t piece = curve.piece_at(distance + near);
        const bool on_joint = distance - curve.distance(piece) <= near;
        lines.push_back(on_joint ? joint_line(curve, closed, piece) : curve.at(distance));
    }
    if (!closed) {
        lines.push_back(joint_line(curve, closed, curve.pieces()));
    }
    return lines;
}

/// As few lines as keep the straight legs between them close to the road, at its edges too.
std::vector<Wayline> waylines_by_curvature(const Curve& curve, bool closed) {
    const std::vector<bool> fixed = fixed_joints(curve);
    std::vector<Wayline> lines;
    for (std::size_t first = 0, last = 1; last <= curve.pieces(); ++last) {
        if (!fixed[last]) {
            continue;
        }
        lines.push_back(joint_line(curve, closed, first));
        add_between(curve, closed, first, last, lines);
        if (lines.size() >= limits::waylines) {
            throw Error("it bends so much that it needs more than " + std::to_string(limits::waylines) +
                        " waylines: use fewer points, or set 'waylines'");
        }
        first = last;
    }
    if (!closed) {
        lines.push_back(joint_line(curve, closed, curve.pieces()));
    }
    // At a cusp, quadrature may measure a later line as the nearer.
    for (std::size_t index = lines.size() - 1; index-- > 0;) {
        const float next = std::min(lines[index + 1].distance, static_cast<float>(curve.length()));
        lines[index + 1].distance = next;
        lines[index].distance = std::min(lines[index].distance, next);
    }
    return lines.size() > 1 ? lines : waylines_by_count(curve, closed, 2);
}

std::vector<Wayline> waylines_at_joints(const Curve& curve, bool closed) {
    std::vector<Wayline> lines;
    for (std::size_t piece = 0; piece < curve.pieces() + (closed ? 0 : 1); ++piece) {
        lines.push_back(joint_line(curve, closed, piece));
        lines.back().width = piece < curve.pieces() ? curve.across(piece, 0).width : lines.back().width;
    }
    return lines;
}

} // namespace

std::vector<Wayline> waylines_of(const Curve& curve, const PathDesign& design) {
    if (design.route == Routing::quickest) {
        return waylines_at_joints(curve, design.closed);
    }
    return design.waylines ? waylines_by_count(curve, design.closed, *design.waylines)
                           : waylines_by_curvature(curve, design.closed);
}

} // namespace throng::detail
