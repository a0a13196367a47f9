#include <throng/scene/detail/drawing_formats.hpp>

#include <throng/core/detail/spelling.hpp>
#include <throng/scene/detail/markup.hpp>
#include <throng/scene/detail/svg_syntax.hpp>

#include <map>

namespace throng::detail {
namespace {

/// What a browser gives a drawing that states no size.
constexpr Vec2d usual_page{300, 150};
/// Clones of clones multiply. They may add this many elements and bytes of attributes in all.
constexpr std::size_t most_cloned = 20'000'000;
constexpr std::size_t cost_of_an_element = 100;

struct Viewport {
    Vec2d origin;
    Vec2d size;
};

std::optional<Viewport> view_box_of(const Value& element) {
    const std::vector<double> box = parse_numbers(attribute(element, "viewBox"), element.location);
    if (box.size() != 4 || box[2] <= 0 || box[3] <= 0) {
        return std::nullopt;
    }
    return Viewport{{box[0], box[1]}, {box[2], box[3]}};
}

Vec2d lengths_of(const Value& element, std::string_view x, std::string_view y, Vec2d whole) {
    return {parse_length(attribute(element, x), whole.x, element.location),
            parse_length(attribute(element, y), whole.y, element.location)};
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
Transform fitting(const Viewport& box, Vec2d size, std::string_view aspect) {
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

/// Inkscape's label, Illustrator's name, or the id.
std::string label_of(const Value& element) {
    for (const std::string_view key : {"inkscape:label", "data-name", "id"}) {
        if (const std::string_view label = attribute(element, key); !label.empty()) {
            return std::string(label);
        }
    }
    return {};
}

class SvgReader {
public:
    explicit SvgReader(const Value& root) {
        index(root);
        const Viewport page = view_box_of(root).value_or(Viewport{{}, size_of(root, {}, {})});
        const Vec2d end = page.origin + page.size;
        const bool framed = page.size.x > 0 && page.size.y > 0 && length(end) + length(page.origin) < limits::magnitude;
        if (framed) {
            drawing.frame = Box{Vec2(page.origin.x, page.origin.y), Vec2(end.x, end.y)};
        }
        for (const Value& child : root.items) {
            visit(child, {.viewport = framed ? page.size : usual_page});
        }
    }

    Drawing drawing;

private:
    struct Context {
        Transform transform;
        Vec2d viewport;
        const Value* use = nullptr; ///< The innermost clone that this is part of.
        int depth = 0;
    };

    void index(const Value& element) {
        by_id_.emplace(attribute(element, "id"), &element);
        for (const Value& child : element.items) {
            index(child);
        }
    }

    /// Definitions, masks, markers and the like are not drawn where they stand, so only these tags are entered.
    void visit(const Value& element, Context context, bool cloned_itself = false) {
        const std::string& tag = element.text;
        const bool viewport = tag == "svg" || (tag == "symbol" && cloned_itself);
        const bool group = viewport || tag == "g" || tag == "a" || tag == "switch";
        const bool shape = tag == "path" || tag == "polyline" || tag == "polygon" || tag == "line";
        charge(element, context);
        if (!group && !shape && tag != "use") {
            return;
        }
        context.transform = context.transform * parse_transform(attribute(element, "transform"), element.location);
        if ((";" + folded(attribute(element, "style"))).find(";transform:") != std::string::npos) {
            warn(drawing, element.location,
                 "a transform in a style is left out; save as plain SVG, which has it as an attribute");
        }
        if (viewport) {
            enter_viewport(element, context, cloned_itself);
        }
        if (shape) {
            return draw(element, context, label_of(cloned_itself ? *context.use : element));
        }
        const std::size_t outer_layers = layers_.size();
        if (std::string label = label_of(element); !label.empty()) {
            layers_.push_back(std::move(label));
        }
        if (group) {
            for (const Value& child : element.items) {
                visit(child, context);
            }
        } else {
            clone(element, context);
        }
        layers_.resize(outer_layers);
    }

    void charge(const Value& element, Context& context) {
        if (context.use != nullptr) {
            cloned_ += cost_of_an_element;
            for (const Value::Member& member : element.members) {
                cloned_ += member.key.size() + member.value.text.size();
            }
        }
        if (++context.depth > 2 * limits::nesting) {
            throw InputError(element.location, "this is a clone of itself, or lies more than " +
                                                   std::to_string(2 * limits::nesting) + " deep in clones");
        }
        if (cloned_ > most_cloned) {
            throw InputError(element.location, "this is cloned too many times: clones may add at most " +
                                                   std::to_string(most_cloned) + " bytes to a drawing");
        }
    }

    static void enter_viewport(const Value& element, Context& context, bool cloned_itself) {
        Vec2d size = size_of(element, context.viewport, context.viewport);
        size = cloned_itself ? size_of(*context.use, context.viewport, size) : size;
        context.transform = context.transform * Transform::translation(lengths_of(element, "x", "y", context.viewport));
        context.viewport = size;
        if (const std::optional<Viewport> box = view_box_of(element)) {
            context.transform = context.transform * fitting(*box, size, attribute(element, "preserveAspectRatio"));
            context.viewport = box->size;
        }
    }

    void clone(const Value& use, Context context) {
        const std::string_view link = attribute(use, use.find("href") != nullptr ? "href" : "xlink:href");
        const auto original = link.size() > 1 && link[0] == '#' ? by_id_.find(link.substr(1)) : by_id_.end();
        if (original == by_id_.end()) {
            return warn(drawing, use.location,
                        "this clone of " + in_quotes(link) + " is left out: its original is not in the file");
        }
        context.transform = context.transform * Transform::translation(lengths_of(use, "x", "y", context.viewport));
        context.use = &use;
        visit(*original->second, context, true);
    }

    void draw(const Value& shape, const Context& context, std::string label) {
        Pen pen(drawing, ink_, {.label = std::move(label), .layers = layers_, .location = shape.location},
                context.transform);
        if (shape.text == "path") {
            draw_path_data(attribute(shape, "d"), pen, shape.location);
        } else if (shape.text == "line") {
            pen.move_to(lengths_of(shape, "x1", "y1", context.viewport));
            pen.line_to(lengths_of(shape, "x2", "y2", context.viewport));
        } else if (const std::string_view points = attribute(shape, "points"); !trimmed(points).empty()) {
            draw_path_data("M" + std::string(points) + (shape.text == "polygon" ? "Z" : ""), pen, shape.location);
        }
        pen.lift();
    }

    std::map<std::string_view, const Value*> by_id_;
    std::vector<std::string> layers_; ///< Those around the element that is being visited.
    Ink ink_;
    std::size_t cloned_ = 0;
};

} // namespace

Drawing read_svg(const Value& root) {
    Drawing drawing = std::move(SvgReader(root).drawing);
    if (drawing.lines.empty()) {
        throw InputError(root.location, "there is no route in this drawing: draw a path, polyline, polygon or line, "
                                        "or turn a rectangle or circle into a path");
    }
    return drawing;
}

} // namespace throng::detail
