#include <throng/drawing/svg_layout.hpp>

#include <throng/core/spelling.hpp>
#include <throng/drawing/svg_style.hpp>
#include <throng/drawing/svg_syntax.hpp>
#include <throng/drawing/xml.hpp>

namespace throng::detail {
namespace {

Vec2d lengths_of(const Value& element, std::string_view x, std::string_view y, Vec2d whole) {
    return {parse_length(attribute(element, x), whole.x, element.location),
            parse_length(attribute(element, y), whole.y, element.location)};
}

Vec2d offset_of(const Value& element, Vec2d viewport) {
    return lengths_of(element, "x", "y", viewport);
}

/// Its width and height, or `usual` for one that is left out.
Vec2d size_of(const Value& element, Vec2d whole, Vec2d usual) {
    const auto side = [&](std::string_view key, double all, double fallback) {
        const std::string_view text = attribute(element, key);
        return text.empty() || text == "auto" ? fallback : parse_length(text, all, element.location);
    };
    return {side("width", whole.x, usual.x), side("height", whole.y, usual.y)};
}

/// Puts a view box into a viewport of `size`, as preserveAspectRatio says.
Transform fitting(const Rect2d& box, Vec2d size, std::string_view aspect) {
    const auto says = [aspect](std::string_view word) { return aspect.find(word) != std::string_view::npos; };
    const auto share = [&](std::string_view low, std::string_view high) {
        return says(low) ? 0 : (says(high) ? 1 : 0.5);
    };
    Vec2d scale{size.x / box.size.x, size.y / box.size.y};
    if (!says("none")) {
        scale.x = scale.y = says("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y);
    }
    const Vec2d slack{(size.x - box.size.x * scale.x) * share("xMin", "xMax"),
                      (size.y - box.size.y * scale.y) * share("YMin", "YMax")};
    return Transform::translation(slack) * Transform::scaling(scale) * Transform::translation(box.origin * -1);
}

bool is_solid_shape(const Value& element) {
    const std::string& tag = element.text;
    return tag == "rect" || tag == "circle" || tag == "ellipse" || tag == "image" || tag == "foreignObject";
}

bool is_graphic(const Value& element) {
    return is_group(element) || is_stroke(element) || is_solid_shape(element) || element.text == "use" ||
           element.text == "text";
}

/// Over the line's points, and those at which it turns back along an axis.
void enclose_line(std::optional<Rect2d>& box, const DrawnLine& line) {
    const auto handle = [](const PathPoint& point, const std::optional<Vec2>& reach) {
        return Vec2d::of(point.at) + Vec2d::of(reach.value_or(Vec2{0, 0}));
    };
    for (std::size_t index = 0; index < line.points.size(); ++index) {
        const PathPoint& from = line.points[index];
        const PathPoint& to = line.points[(index + 1) % line.points.size()];
        const Bezier curve{Vec2d::of(from.at), handle(from, from.out), handle(to, to.in), Vec2d::of(to.at)};
        enclose(box, curve.start);
        const Vec2d square = (curve.end - curve.start) + (curve.leave - curve.enter) * 3;
        const Vec2d linear = curve.start - curve.leave * 2 + curve.enter;
        const Vec2d constant = curve.leave - curve.start;
        for (const auto axis : {&Vec2d::x, &Vec2d::y}) {
            const double root = std::sqrt(linear.*axis * linear.*axis - square.*axis * constant.*axis);
            const double term = -(linear.*axis + std::copysign(root, linear.*axis));
            for (const double t : {term / square.*axis, constant.*axis / term}) {
                enclose(box, t > 0 && t < 1 ? curve.point(t) : curve.start);
            }
        }
    }
}

} // namespace

void expect_shallow(const Value& element, int depth) {
    if (depth > 2 * limits::nesting) {
        throw InputError(element.location,
                         "this lies more than " + std::to_string(2 * limits::nesting) + " deep in clones");
    }
}

std::optional<Rect2d> view_box_of(const Value& element) {
    try {
        const std::vector<double> box = parse_numbers(attribute(element, "viewBox"), element.location);
        const bool sound = box.size() == 4 && box[2] > 0 && box[3] > 0;
        return sound ? std::optional(Rect2d{{box[0], box[1]}, {box[2], box[3]}}) : std::nullopt;
    } catch (const Flaw&) {
        return std::nullopt;
    }
}

Vec2d stated_size_of(const Value& root) {
    const auto side = [&](std::string_view key) {
        try {
            return std::max(parse_length(attribute(root, key), 0, root.location), 0.0);
        } catch (const Flaw&) {
            return 0.0;
        }
    };
    return {side("width"), side("height")};
}

std::optional<Rect2d> page_of(const Value& root) {
    const Rect2d page = view_box_of(root).value_or(Rect2d{{}, stated_size_of(root)});
    return page.frame() ? std::optional(page) : std::nullopt;
}

Interior interior_of(const Value& element, Vec2d viewport, const Value* use) {
    if (element.text != "svg" && element.text != "symbol") {
        return {Transform::translation(element.text == "use" ? offset_of(element, viewport) : Vec2d{}), viewport};
    }
    Vec2d size = size_of(element, viewport, viewport);
    size = use != nullptr ? size_of(*use, viewport, size) : size;
    const Transform moved = Transform::translation(offset_of(element, viewport));
    const std::optional<Rect2d> box = view_box_of(element);
    return box ? Interior{moved * fitting(*box, size, attribute(element, "preserveAspectRatio")), box->size}
               : Interior{moved, size};
}

bool is_applicable(const Value& element) {
    const std::vector<std::string_view> languages = split_outside(attribute(element, "systemLanguage"), ",");
    const auto is_english = [](std::string_view tag) { return same_word(tag.substr(0, tag.find('-')), "en"); };
    return element.find("requiredExtensions") == nullptr &&
           (element.find("systemLanguage") == nullptr || std::any_of(languages.begin(), languages.end(), is_english));
}

bool is_group(const Value& element) {
    const std::string& tag = element.text;
    return tag == "g" || tag == "a" || tag == "switch" || tag == "svg";
}

bool is_stroke(const Value& element) {
    const std::string& tag = element.text;
    return tag == "path" || tag == "polyline" || tag == "polygon" || tag == "line";
}

void draw_stroke(const Value& stroke, Vec2d viewport, Pen& pen) {
    if (stroke.text == "path") {
        draw_path_data(attribute(stroke, "d"), pen, stroke.location);
    } else if (stroke.text == "line") {
        pen.move_to(lengths_of(stroke, "x1", "y1", viewport));
        pen.line_to(lengths_of(stroke, "x2", "y2", viewport));
    } else if (const std::string_view points = attribute(stroke, "points"); !trimmed(points).empty()) {
        draw_path_data("M" + std::string(points) + (stroke.text == "polygon" ? "Z" : ""), pen, stroke.location);
    }
    pen.lift();
}

SvgLayout::SvgLayout(const Value& root) {
    index(root);
}

void SvgLayout::index(const Value& element) {
    by_id_.emplace(attribute(element, "id"), &element);
    for (const Value& child : element.items) {
        index(child);
    }
}

const Value* SvgLayout::element_at(std::string_view link) const {
    const auto original = link.size() > 1 && link[0] == '#' ? by_id_.find(link.substr(1)) : by_id_.end();
    return original != by_id_.end() ? original->second : nullptr;
}

std::span<const Value> SvgLayout::children_drawn(const Value& element) const {
    if (element.text == "use") {
        const Value* const original = element_at(link_of(element));
        return {original, original != nullptr ? 1U : 0U};
    }
    if (element.text != "switch") {
        return element.items;
    }
    const auto chosen = std::find_if(element.items.begin(), element.items.end(),
                                     [](const Value& child) { return is_graphic(child) && is_applicable(child); });
    return {std::to_address(chosen), chosen != element.items.end() ? 1U : 0U};
}

Transform SvgLayout::transform_of(const Value& element, Vec2d viewport) {
    std::string style;
    for (const std::string_view property : {"translate", "rotate", "scale"}) {
        if (const std::string_view value = styled(element, property); !value.empty() && value != "none") {
            style += std::string(property) + "(" + std::string(value) + ")";
        }
    }
    const std::string_view own = styled(element, "transform");
    const std::string_view written = attribute(element, "transform");
    if (style.empty() && own.empty() && written.empty()) {
        return {};
    }
    const std::string_view reference = styled(element, "transform-box");
    Rect2d box{{}, viewport};
    if (reference.ends_with("-box") && reference != "view-box") {
        const std::optional<Rect2d> own_box = bounds_of(element, viewport);
        box = own_box.value_or(Rect2d());
        box.origin = box.origin + (own_box && element.text == "use" ? offset_of(element, viewport) : Vec2d{});
    }
    const Vec2d pivot = box.origin + parse_origin(presented(element, "transform-origin"), box.size, element.location);
    const Transform last = own.empty() ? parse_transform(written, std::nullopt, element.location)
                                       : parse_transform(own, box.size, element.location);
    return (parse_transform(style, box.size, element.location) * last).about(pivot);
}

std::optional<Rect2d> SvgLayout::bounds_of(const Value& element, Vec2d viewport) {
    const auto [known, is_new] = measures_.try_emplace(&element);
    auto& [box, fault] = known->second;
    if (is_new) { // and until it is measured, a clone of itself within it has no box
        try {
            if (++depth_ > 2 * limits::nesting) {
                throw Flaw(element.location, "this lies too deep in clones to be measured");
            }
            box = measure(element, viewport);
        } catch (const Flaw& flaw) {
            fault = flaw;
        }
        --depth_;
    }
    if (fault) {
        throw Flaw(*fault);
    }
    return box;
}

std::optional<Rect2d> SvgLayout::measure(const Value& element, Vec2d viewport) {
    const std::string& tag = element.text;
    if (tag == "text") {
        throw Flaw(element.location, "a transform-box depends on the size of this text: turn the text into a path");
    }
    std::optional<Rect2d> box;
    if (tag == "circle" || tag == "ellipse") {
        const Vec2d centre = lengths_of(element, "cx", "cy", viewport);
        const double diagonal = length(viewport) / std::sqrt(2.0);
        const Vec2d radii = tag == "circle" ? lengths_of(element, "r", "r", {diagonal, diagonal})
                                            : lengths_of(element, "rx", "ry", viewport);
        enclose(box, centre - radii);
        enclose(box, centre + radii);
    } else if (is_solid_shape(element)) {
        enclose(box, offset_of(element, viewport));
        enclose(box, box->origin + size_of(element, viewport, {}));
    } else if (is_stroke(element)) {
        pen_.drawing.lines.clear();
        pen_.begin({.location = element.location});
        draw_stroke(element, viewport, pen_);
        for (const DrawnLine& line : pen_.drawing.lines) {
            enclose_line(box, line);
        }
    } else {
        const Value* const use = tag == "use" ? &element : nullptr;
        for (const Value& child : children_drawn(element)) {
            if ((use == nullptr && !is_graphic(child)) || presented(child, "display") == "none" ||
                !is_applicable(child)) {
                continue;
            }
            const Interior inside = interior_of(child, viewport, use);
            if (const std::optional<Rect2d> part = bounds_of(child, inside.viewport)) {
                const Transform placed = transform_of(child, viewport) * inside.transform;
                for (const Vec2d corner : part->corners()) {
                    enclose(box, placed.of_point(corner));
                }
            }
        }
    }
    return box;
}

} // namespace throng::detail
