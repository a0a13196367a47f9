#include <game/editor/grips/placing.hpp>

#include <game/editor/document/network_edits.hpp>
#include <game/editor/document/things.hpp>
#include <game/editor/grips/grips.hpp>

#include <throng/core/spelling.hpp>

namespace throng::editor {
namespace {

/// What gives some things their place, but for roads.
struct Marks {
    std::vector<Grip> pins;
    std::vector<Shape> shapes;

    explicit Marks(const Node& file) : shapes(shapes_in(file)) { add_pins(file, pins); }

    explicit Marks(std::span<const Node> things) : Marks(things.front().file()) {
        const auto is_theirs = [&](const std::string& id) {
            return std::any_of(things.begin(), things.end(), [&](const Node& thing) { return thing.encloses(id); });
        };
        std::erase_if(pins, [&](const Grip& pin) { return !is_theirs(pin.id); });
        std::erase_if(shapes, [&](const Shape& shape) { return !is_theirs(shape.node.id()); });
    }

    bool carries(const Shape& shape) const {
        const auto holds = [&](const Grip& pin) { return shape.node.id().starts_with(pin.id + "/"); };
        return shape.relative && std::any_of(pins.begin(), pins.end(), holds);
    }
};

bool passes_through(std::span<const Vec2> line, const Box& box) {
    for (std::size_t index = 1; index < line.size(); ++index) {
        const Vec2 from = line[index - 1];
        const Vec2 along = line[index] - from;
        float enters = 0;
        float leaves = 1;
        for (const int axis : {0, 1}) {
            const float rate = along[axis] != 0 ? along[axis] : 1e-9F;
            const float low = (box.min[axis] - from[axis]) / rate;
            const float high = (box.max[axis] - from[axis]) / rate;
            enters = std::max(enters, std::min(low, high));
            leaves = std::min(leaves, std::max(low, high));
        }
        if (enters <= leaves) {
            return true;
        }
    }
    return false;
}

} // namespace

std::vector<std::string> all_things(const Node& file) {
    std::vector<std::string> ids;
    for (const Node& path : file["paths"].children()) {
        ids.push_back(path.id());
    }
    const Marks marks(file);
    for (const Shape& shape : marks.shapes) {
        ids.push_back(shape.node.id());
    }
    for (const Grip& pin : marks.pins) {
        ids.push_back(pin.id);
    }
    return ids;
}

std::vector<std::string> things_within(const Node& file, const Box& box) {
    std::vector<std::string> ids;
    for (const Node& path : file["paths"].children()) {
        const std::vector<PathPoint>& points = path_of(path).design().points;
        if (std::all_of(points.begin(), points.end(), [&](const PathPoint& each) { return box.contains(each.at); })) {
            ids.push_back(path.id());
        } else if (why_fixed(path).empty()) {
            const std::vector<PathPoint>& written = file.version().spelt.paths[path.index()].design.points;
            for (std::size_t index = 0; index < written.size(); ++index) {
                if (box.contains(written[index].at)) {
                    ids.push_back(path.id() + "/points/" + std::to_string(index));
                }
            }
        }
    }
    const Marks marks(file);
    for (const Shape& shape : marks.shapes) {
        const auto touched = [&](const std::vector<Vec2>& outline) { return passes_through(outline, box); };
        if (!shape.backdrop && std::any_of(shape.outlines.begin(), shape.outlines.end(), touched)) {
            ids.push_back(shape.node.id());
        }
    }
    for (const Grip& pin : marks.pins) {
        if (box.contains(pin.at)) {
            ids.push_back(pin.id);
        }
    }
    return ids;
}

std::optional<Box> bounds_of(std::span<const Node> things) {
    std::optional<Box> bounds;
    if (things.empty()) {
        return bounds;
    }
    const auto add = [&](Vec2 at) { bounds = bounds.value_or(Box{at, at}).joined({at, at}); };
    for (const Node& thing : things) {
        for (const PathPoint& point : is_path(thing) ? path_of(thing).design().points : std::vector<PathPoint>()) {
            add(point.at);
        }
    }
    const Marks marks(things);
    for (const Shape& shape : marks.shapes) {
        add(shape.origin + shape.node.zone()->bounds().min);
        add(shape.origin + shape.node.zone()->bounds().max);
    }
    for (const Grip& pin : marks.pins) {
        add(pin.at);
    }
    return bounds;
}

void move_things(std::span<const Node> things, Value& root, Vec2 by, bool alone) {
    if (things.empty()) {
        return;
    }
    // Each place is set from where it was, so one that is reached twice moves once.
    for (const Node& thing : things) {
        if (is_path(thing) && !thing["from"].value().text.empty()) {
            throw Error(in_quotes(thing.key()) + " follows a drawing. Detach it to move it.");
        }
        if (is_path(thing) && why_fixed(thing).empty()) {
            for (const Node& point : thing["points"].children()) {
                shift_point(point, root, by, alone);
            }
        } else if (is_path_point(thing)) {
            shift_point(thing, root, by, alone);
        } else if (thing.is_item() && thing.kind() == Kind::point) {
            thing.set(root, thing.point() + by);
        }
    }
    const Marks marks(things);
    for (const Shape& shape : marks.shapes) {
        if (!marks.carries(shape)) {
            move_zone(shape.node, root, by);
        }
    }
    for (const Grip& pin : marks.pins) {
        pin.move(root, {pin.at + by});
    }
}

} // namespace throng::editor
