#include <throng/drawing/pen.hpp>

#include <throng/core/spelling.hpp>

namespace throng::detail {
namespace {

/// The cosine of the widest arc that one cubic stands for. At 45 degrees it strays by 4 millionths of the radius.
constexpr double widest_arc = 0.707;
constexpr std::size_t most_lines = 100'000;
constexpr std::size_t most_name_bytes = std::size_t{16} << 20U;
constexpr std::size_t most_solid_corners = 400'000;
constexpr std::size_t most_warnings = 20;

bool has_length(const DrawnLine& line) {
    return std::any_of(line.points.begin(), line.points.end(), [&](const PathPoint& point) {
        return point.at != line.points.front().at || point.in || point.out;
    });
}

} // namespace

void Pen::begin(DrawnLine model, const Transform& transform) {
    line_ = std::move(model);
    transform_ = transform;
    at_ = start_ = {};
    lines_before_ = drawing.lines.size();
    count_names();
}

void Pen::count_names() {
    name_bytes_ += line_.label.size();
    for (const std::string& layer : line_.layers) {
        name_bytes_ += layer.size();
    }
    if (name_bytes_ > most_name_bytes) {
        throw InputError(line_.location,
                         "the names of a drawing's lines, each with those of its layers, may have at most " +
                             std::to_string(most_name_bytes >> 20U) + " MiB in all");
    }
}

void Pen::add_point(const PathPoint& point) {
    if (++points_ > limits::waylines) {
        throw InputError(line_.location, "a drawing may have at most " + std::to_string(limits::waylines) + " points");
    }
    line_.points.push_back(point);
}

Vec2 Pen::stored(Vec2d vector) const {
    if (std::isnan(vector.x) || std::isnan(vector.y)) {
        throw Flaw(line_.location, "a point of this line is not a number (NaN)");
    }
    const bool within = std::abs(vector.x) <= limits::magnitude && std::abs(vector.y) <= limits::magnitude;
    if (!within) {
        throw Flaw(line_.location, "a point of this line lies more than 1e9 from the origin");
    }
    return {static_cast<float>(vector.x), static_cast<float>(vector.y)};
}

void Pen::move_to(Vec2d point) {
    lift();
    at_ = start_ = point;
    add_point({stored(transform_.of_point(point))});
}

void Pen::curve_to(Vec2d leave, Vec2d enter, Vec2d point) {
    if (line_.points.empty()) {
        move_to(at_);
    }
    if (line_.points.size() == limits::path_points) {
        throw InputError(line_.location, "a line may have at most " + std::to_string(limits::path_points) + " points");
    }
    const auto handle = [this](Vec2d vector) {
        const Vec2 reach = stored(transform_.of_vector(vector));
        return reach == Vec2{0, 0} ? std::nullopt : std::optional(reach);
    };
    line_.points.back().out = handle(leave - at_);
    add_point({.at = stored(transform_.of_point(point)), .in = handle(enter - point)});
    at_ = point;
}

void Pen::add(Vec2d point, std::optional<double> width) {
    if (line_.points.empty()) {
        move_to(point);
    } else if (point != at_) {
        line_to(point);
    }
    if (width) {
        if (*width < 1e-3 || *width > limits::magnitude) {
            throw Flaw(line_.location, "a width must be from 0.001 to 1e9, not " + number_text(*width));
        }
        line_.points.back().width = static_cast<float>(*width);
    }
}

void Pen::arc_to(Vec2d radii, double degrees, bool large, bool clockwise, Vec2d point) {
    if (point == at_) {
        return;
    }
    radii = {std::abs(radii.x), std::abs(radii.y)};
    // Where the ellipse is the unit circle:
    Vec2d half_chord =
        (Transform::scaling({1 / radii.x, 1 / radii.y}) * Transform::rotation(-degrees)).of_vector((point - at_) * 0.5);
    const double reach = length(half_chord);
    if (!std::isfinite(reach) || reach < 1e-9) { // a radius of 0, or one so long that the arc is straight
        return line_to(point);
    }
    const double growth = std::max(reach, 1.0);
    half_chord = half_chord * (1 / growth);
    const double depth = std::sqrt(std::max(1 - dot(half_chord, half_chord), 0.0));
    const Vec2d middle = quarter_turned(unit(half_chord), !clockwise) * (large ? -depth : depth);
    Transform ellipse = Transform::rotation(degrees) * Transform::scaling(radii * growth);
    ellipse.origin = (at_ + point) * 0.5 - ellipse.of_vector(middle);
    add_arc(ellipse, middle - half_chord, middle + half_chord, clockwise, large);
    at_ = point;
    line_.points.back().at = stored(transform_.of_point(point));
}

/// Between two points of the unit circle.
void Pen::add_arc(const Transform& ellipse, Vec2d from, Vec2d to, bool clockwise, bool must_split) {
    if (must_split || dot(from, to) < widest_arc) {
        const Vec2d middle = quarter_turned(unit(to - from), !clockwise);
        add_arc(ellipse, from, middle, clockwise, false);
        return add_arc(ellipse, middle, to, clockwise, false);
    }
    const double handle = 4.0 / 3 * length(to - from) / (2 + length(to + from));
    curve_to(ellipse.of_point(from + quarter_turned(from, clockwise) * handle),
             ellipse.of_point(to - quarter_turned(to, clockwise) * handle), ellipse.of_point(to));
}

void Pen::close() {
    close_if_looped(line_);
    line_.closed = true;
    lift();
    at_ = start_;
}

void Pen::add_line() {
    if (drawing.lines.size() == most_lines) {
        throw InputError(line_.location, "a drawing may have at most " + std::to_string(most_lines) + " lines");
    }
    if (drawing.lines.size() > lines_before_) {
        count_names();
    }
    drawing.lines.push_back(line_);
}

void Pen::spoil(const Flaw& flaw) {
    drawing.lines.resize(lines_before_);
    line_.points.clear();
    line_.fault = Diagnostic{Diagnostic::Severity::error, flaw.location, flaw.what()};
    add_line();
}

void Pen::lift() {
    if (has_length(line_)) {
        add_line();
    } else if (!line_.points.empty() && line_.doubt.empty()) {
        warn(line_.location, "a line of no length was dropped");
    }
    line_.points.clear();
    line_.closed = false;
}

void Pen::lift_or_close() {
    if (line_.points.size() > 3 && has_length(line_)) {
        close_if_looped(line_);
    }
    lift();
}

void Pen::link(std::size_t line, std::size_t next) {
    if (links.size() == most_lines) {
        throw InputError(line_.location,
                         "a drawing's lines may have at most " + std::to_string(most_lines) + " branches");
    }
    name_bytes_ += drawing.lines[next].label.size();
    count_names();
    links.emplace_back(line, next);
}

DrawnSolid Pen::solid(DrawnSolid::Form form, std::span<const Vec2d> corners, const Transform& placed,
                      const Location& location) {
    if ((solid_corners_ += corners.size()) > most_solid_corners) {
        throw InputError(location, "a map's obstacles may have at most " + std::to_string(most_solid_corners) +
                                       " corners in all");
    }
    DrawnSolid made{form, {}, location};
    for (const Vec2d corner : corners) {
        if (!(length(placed.of_point(corner)) < limits::magnitude)) {
            throw InputError(location, "this obstacle lies more than 1e9 from [0, 0]");
        }
        made.corners.push_back(placed.of_point(corner).rounded());
    }
    return made;
}

void Pen::warn(const Location& location, std::string message) {
    std::vector<Diagnostic>& warnings = drawing.warnings;
    const bool repeat =
        !warnings.empty() && warnings.back().location.offset == location.offset && warnings.back().message == message;
    if (!repeat && warnings.size() <= most_warnings) {
        warnings.push_back({Diagnostic::Severity::warning, location,
                            warnings.size() < most_warnings ? std::move(message) : "more warnings are left out"});
    }
}

} // namespace throng::detail
