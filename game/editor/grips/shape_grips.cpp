#include <game/editor/grips/grips.hpp>

#include <game/editor/document/things.hpp>

// NOLINTBEGIN(misc-no-recursion): as deep as unions are nested
namespace throng::editor {
namespace {

using Look = Grip::Look;

bool is_position(const Node& node) {
    const std::string_view name = node.field().name;
    return node.kind() == Kind::point && (name == "center" || name == "at" || name == "min" || name == "max" ||
                                          name == "from" || name == "to" || name == "points");
}

/// Draws a loop tight round any zone, by stepping to its nearest edge from all sides.
std::vector<Vec2> wrapping(const Zone& zone) {
    constexpr int sides = 72;
    constexpr int steps = 4;
    const Box box = zone.bounds();
    std::vector<Vec2> loop;
    for (int side = 0; side < sides; ++side) {
        Vec2 at =
            box.middle() + direction_of(360.F * static_cast<float>(side) / sides) * (box.max - box.min + 1.F) * 0.8F;
        for (int step = 0; step < steps; ++step) {
            const Edge edge = zone.edge(at);
            at -= edge.normal * edge.distance;
        }
        loop.push_back(at);
    }
    return loop;
}

void add_outlines(const Node& zone, Shape& shape) {
    if (const std::optional<Node> members = zone.child("zones")) {
        for (const Node& member : members->children()) {
            add_outlines(member, shape);
        }
        return;
    }
    std::vector<Vec2> loop;
    if (const std::optional<Node> corners = zone.child("points"); corners && corners->count() > 0) {
        for (const Node& corner : corners->children()) {
            loop.push_back(corner.point());
        }
    } else if (zone.zone() != nullptr && zone.zone()->type() == "rectangle") {
        const Box box = zone.zone()->bounds();
        loop = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    } else if (zone.zone() != nullptr) {
        loop = wrapping(*zone.zone());
    }
    for (Vec2& point : loop) {
        point += shape.origin;
    }
    if (!loop.empty()) {
        loop.push_back(loop.front());
        shape.outlines.push_back(std::move(loop));
    }
}

/// Nothing for a zone that is no place, such as one of velocities, or that is a path's.
std::optional<Shape> shape_of(const Node& zone) {
    const Node& owner = *zone.parent();
    Shape shape{zone};
    const auto says = [&](const char* key) {
        const std::optional<Node> field = owner.kind() != Kind::list ? owner.child(key) : std::nullopt;
        return field && (field->value().boolean || !field->value().text.empty());
    };
    if (zone.child("path") || (says("follow_pointer") && owner.value().text == "go_to")) {
        return std::nullopt;
    }
    if (owner.key() == "walkers" && zone.key() == "from") {
        shape.origin = (*owner.parent())["at"].point();
        shape.relative = true;
    }
    if (owner.kind() == Kind::behaviour && owner.type().family == "initializer") {
        const std::optional<Node> at = owner.parent()->parent()->child("at");
        if (owner.value().text != "position" || !at) {
            return std::nullopt;
        }
        shape.origin = at->point();
        shape.relative = true;
    }
    shape.backdrop = says("sprite") || says("invert") || owner.value().text.ends_with("_box");
    if (owner.key() == "walkers") {
        shape.label = owner.parent()->label() + (zone.key() == "from" ? ": from" : ": to");
    } else if (owner.value().text == "go_to" || owner.value().text == "rough_ground") {
        shape.label = owner.value().text == "go_to" ? "goal" : "rough ground";
    }
    add_outlines(zone, shape);
    return shape;
}

void add_corners(const Node& list, Vec2 origin, std::vector<Grip>& grips) {
    for (std::size_t index = 0; index < list.count(); ++index) {
        const Vec2 middle = (list.item(index).point() + list.item((index + 1) % list.count()).point()) / 2.F;
        grips.push_back(
            {Look::add, origin + middle, list.id() + "/" + std::to_string(index + 1), "Click or drag to add a corner.",
             [=](Value& root, const Pull& pull) { list.insert(root, index + 1, point_value(pull.to - origin)); }});
    }
}

void add_round_grips(const Node& zone, Vec2 middle, std::vector<Grip>& grips) {
    const std::optional<Node> angle = zone.child("angle");
    const Vec2 facing = direction_of(angle ? angle->number() : 0);
    float longest = 0;
    for (const char* key : {"radius", "inner_radius"}) {
        if (const std::optional<Node> radius = zone.child(key); radius && radius->kind() == Kind::number) {
            longest = std::max(longest, radius->number());
            grips.push_back({Look::size, middle + facing * radius->number(), zone.id(), "Drag to resize.",
                             [=](Value& root, const Pull& pull) {
                                 radius->set(root, number_value(pull.rounded(length(pull.to - middle))));
                             }});
        }
    }
    if (const std::optional<Node> radii = zone.child("radii")) {
        longest = radii->point().x;
        for (const int side : {0, 1, 2, 3}) {
            const int axis = side % 2;
            const Vec2 way = (axis == 0 ? facing : perpendicular(facing)) * (side < 2 ? 1.F : -1.F);
            grips.push_back({Look::size, middle + way * radii->point()[axis], zone.id(), "Drag to resize.",
                             [=](Value& root, const Pull& pull) {
                                 Vec2 wanted = radii->point();
                                 wanted[axis] =
                                     std::max(pull.rounded(std::abs(dot(pull.to - middle, way))), pull.grain);
                                 radii->set(root, wanted);
                             }});
        }
    }
    if (angle) {
        grips.push_back({Look::handle, middle + facing * (longest * 1.2F + 24), zone.id(), "Drag to turn it.",
                         [=](Value& root, const Pull& pull) {
                             angle->set(root, number_value(std::round(degrees_of(pull.to - middle))));
                         },
                         middle + facing * longest});
    }
}

void add_zone_grips(const Node& zone, Vec2 origin, std::vector<Grip>& grips) {
    for (const Node& field : zone.children()) {
        if (field.zone() != nullptr || field.kind() == Kind::list) {
            if (field.key() == "points") {
                add_corners(field, origin, grips);
            }
            add_zone_grips(field, origin, grips);
        } else if (is_position(field)) {
            const bool middle = field.key() == "center" || field.key() == "at";
            grips.push_back(
                {middle ? Look::point : Look::size, origin + field.point(), field.is_item() ? field.id() : zone.id(),
                 middle ? "Drag to move it."
                        : (field.is_item() ? "Drag the corner. Click it, and Delete removes it." : "Drag the corner."),
                 [=](Value& root, const Pull& pull) { field.set(root, pull.to - origin); }});
        }
        if (field.key() == "center") {
            add_round_grips(zone, origin + field.point(), grips);
        }
    }
}

} // namespace

std::vector<Shape> shapes_in(const Node& file) {
    std::vector<Shape> shapes;
    each_written(file, [&](const Node& node) {
        if (std::optional<Shape> shape = node.zone() != nullptr ? shape_of(node) : std::nullopt) {
            shapes.push_back(std::move(*shape));
        }
        return node.zone() == nullptr && node.id() != "paths" && node.key() != "waves";
    });
    return shapes;
}

void add_shape_grips(const Shape& shape, std::vector<Grip>& grips) {
    add_zone_grips(shape.node, shape.origin, grips);
}

void move_zone(const Node& zone, Value& root, Vec2 by) {
    if (is_position(zone)) {
        zone.set(root, zone.point() + by);
    }
    for (const Node& field : zone.children()) {
        move_zone(field, root, by);
    }
}

void add_pins(const Node& file, std::vector<Grip>& grips) {
    each_written(file, [&](const Node& node) {
        if (node.kind() == Kind::point && node.key() == "at" && node.is_set()) {
            const Node& owner = *node.parent();
            const std::string name = owner.is_item() ? name_of(owner) : owner.key();
            grips.push_back({Look::pin, node.point(), owner.id(), "Drag to move " + name + ".",
                             [node](Value& root, const Pull& pull) { node.set(root, pull.to); }});
            grips.back().label = name;
        }
        return node.zone() == nullptr && node.id() != "paths" && node.key() != "waves" && node.key() != "initializers";
    });
}

} // namespace throng::editor
// NOLINTEND(misc-no-recursion)
