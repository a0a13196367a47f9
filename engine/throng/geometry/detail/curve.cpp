#include <throng/geometry/detail/curve.hpp>

namespace throng::detail {
namespace {

/// By five-point Gauss-Legendre quadrature.
double arc_length(const Bezier& bezier, double from, double to) {
    constexpr std::array nodes{-0.906179845938664, -0.5384693101056831, 0.0, 0.5384693101056831, 0.906179845938664};
    constexpr std::array weights{0.23692688505618908, 0.47862867049936647, 0.5688888888888889, 0.47862867049936647,
                                 0.23692688505618908};
    const double half = (to - from) / 2;
    double sum = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        sum += weights[i] * length(bezier.velocity(from + half * (1 + nodes[i])));
    }
    return sum * half;
}

/// The parameter at which the arc that starts at `from` is `wanted` long: Newton's method, kept inside a bracket.
double parameter_after(const Bezier& bezier, double from, double to, double wanted, double whole) {
    constexpr int most_rounds = 40;
    double low = from;
    double high = to;
    double t = whole > 0 ? from + (to - from) * wanted / whole : from;
    for (int round = 0; round < most_rounds; ++round) {
        const double excess = arc_length(bezier, from, t) - wanted;
        if (std::abs(excess) <= 1e-8 * whole) {
            break;
        }
        (excess > 0 ? high : low) = t;
        const double speed = length(bezier.velocity(t));
        const double guess = speed > 0 ? t - excess / speed : low;
        t = guess > low && guess < high ? guess : (low + high) / 2;
    }
    return t;
}

/// In 0..1, although quadrature may overshoot the end, and a short piece far along a road may measure as nothing.
double share_of(double distance, double start, double end) {
    return end > start ? std::clamp((distance - start) / (end - start), 0.0, 1.0) : 0;
}

} // namespace

Curve::Curve(const Smoothed& smoothed) : distances_{0} {
    beziers_.reserve(smoothed.pieces.size());
    distances_.reserve(smoothed.pieces.size() * spans + 1);
    for (const Piece& piece : smoothed.pieces) {
        beziers_.push_back(piece.bezier);
        for (std::size_t span = 0; span < spans; ++span) {
            const double from = static_cast<double>(span) / spans;
            distances_.push_back(distances_.back() + arc_length(piece.bezier, from, from + 1.0 / spans));
        }
    }
    spread_widths(smoothed);
}

void Curve::spread_widths(const Smoothed& smoothed) {
    widths_.assign(pieces() + 1, 0);
    std::size_t known = 0;
    for (std::size_t piece = 0; piece <= pieces(); ++piece) {
        const std::optional<double> given = piece < pieces() ? smoothed.pieces[piece].width : smoothed.end_width;
        if (!given) {
            continue;
        }
        widths_[piece] = *given;
        for (std::size_t between = known + 1; between < piece; ++between) {
            const double share = share_of(distance(between), distance(known), distance(piece));
            widths_[between] = widths_[known] + (*given - widths_[known]) * share;
        }
        known = piece;
    }
}

std::size_t Curve::span_at(double distance) const {
    const auto after = std::upper_bound(distances_.begin() + 1, distances_.end() - 1, distance);
    return static_cast<std::size_t>(after - distances_.begin()) - 1;
}

Wayline Curve::at(double distance) const {
    const std::size_t span = span_at(distance);
    const std::size_t piece = span / spans;
    const double from = static_cast<double>(span % spans) / spans;
    const double t = parameter_after(beziers_[piece], from, from + 1.0 / spans, distance - distances_[span],
                                     distances_[span + 1] - distances_[span]);
    return line(piece, t, distance);
}

Wayline Curve::across(std::size_t piece, double t) const {
    const auto span = static_cast<std::size_t>(t * spans);
    const double rest = arc_length(beziers_[piece], static_cast<double>(span) / spans, t);
    return line(piece, t, distances_[piece * spans + span] + rest);
}

Wayline Curve::line(std::size_t piece, double t, double along) const {
    const double share = share_of(along, distance(piece), distance(piece + 1));
    return {.at = beziers_[piece].point(t).rounded(),
            .direction = beziers_[piece].direction(t).rounded(),
            .width = static_cast<float>(widths_[piece] + (widths_[piece + 1] - widths_[piece]) * share),
            .distance = static_cast<float>(along)};
}

} // namespace throng::detail
