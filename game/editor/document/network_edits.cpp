#include <game/editor/document/network_edits.hpp>

#include <game/editor/document/names.hpp>

#include <throng/core/described.hpp>
#include <throng/core/spelling.hpp>

namespace throng::editor {
namespace {

/// Two points are one if they differ by no more than a percentage's rounding can make them.
bool meets(const Path& path, Vec2 a, Vec2 b) {
    return length(a - b) <= path.design().width / 100;
}

bool starts_at(const Path& path, Vec2 at) {
    return !path.design().closed && meets(path, path.design().points.front().at, at);
}

bool ends_at(const Path& path, Vec2 at) {
    return !path.design().closed && meets(path, path.design().points.back().at, at);
}

void link(const Node& from, Value& root, const std::string& to) {
    if (!leads_to(path_of(from), to)) {
        from["next"].insert(root, path_of(from).design().next.size(), Value::of_text(to));
    }
}

bool is_end(const Node& point) {
    return point.index() == 0 || point.index() + 1 == point.parent()->count();
}

Value brief_point(const PathPoint& point) {
    const auto rounded = [](Vec2 at) { return Vec2(std::round(at.x * 100), std::round(at.y * 100)) / 100.F; };
    PathPoint brief{rounded(point.at), point.width};
    brief.in = point.in ? std::optional(rounded(*point.in)) : std::nullopt;
    brief.out = point.out ? std::optional(rounded(*point.out)) : std::nullopt;
    return point.width || point.in || point.out ? to_value(brief) : point_value(brief.at);
}

Value branches_of(const Node& path) {
    const Node next = path["next"];
    return next.written() != nullptr ? *next.written() : next.brief();
}

/// Those that are like the path say outright what a split is about to change.
void spare_heirs(const Node& path, Value& root) {
    for (const Node& heir : heirs_of(path)) {
        if (heir["points"].written() == nullptr) {
            heir["points"].set(root, Value::of_list(path["points"].written()->items));
        }
        if (heir["next"].written() == nullptr) {
            heir["next"].set(root, branches_of(path));
        }
    }
}

void split(const Node& path, Value& root, std::size_t index) {
    const PathDesign& design = path_of(path).design();
    if (design.closed || path["reverse"].value().boolean) {
        throw Error(in_quotes(path.key()) + " is " + (design.closed ? "closed" : "reversed") +
                    ", so no road can join it in the middle");
    }
    const std::string name = unused_name(*path.parent(), path.key());
    spare_heirs(path, root);
    Value& list = path["points"].in(root);
    std::vector<Value>& points = list.items;
    const auto cut = points.begin() + static_cast<std::ptrdiff_t>(index);
    Value rest = Value::of_object();
    rest.set("points", Value::of_list({cut, points.end()})).location = list.location; // for the comments
    points.erase(cut + 1, points.end());
    for (const char* key : {"width", "smoothing", "walls", "look"}) {
        if (const Node field = path[key]; field.written() != nullptr || field.inherits()) {
            rest.set(key, field.written() != nullptr ? *field.written() : field.value());
        }
    }
    if (!design.next.empty()) {
        rest.set("next", branches_of(path));
    }
    path["next"].set(root, Value::of_list({Value::of_text(name)}));
    path.parent()->add_named(root, name, std::move(rest));
}

/// The four points of a Bezier curve.
struct Cubic {
    Vec2 start, leave, enter, end;

    /// The same curve in two parts.
    std::array<Cubic, 2> cut(float share) const {
        const Vec2 a = mix(start, leave, share);
        const Vec2 b = mix(leave, enter, share);
        const Vec2 c = mix(enter, end, share);
        const Vec2 at = mix(mix(a, b, share), mix(b, c, share), share);
        return {{{start, a, mix(a, b, share), at}, {at, mix(b, c, share), c, end}}};
    }
    Vec2 at(float share) const { return cut(share)[0].end; }

    /// Never quite an end, where a point would add nothing.
    float share_nearest(Vec2 point) const {
        constexpr int samples = 256;
        float best = 0.5F;
        for (int sample = 1; sample < samples; ++sample) {
            const float share = static_cast<float>(sample) / samples;
            best = length(at(share) - point) < length(at(best) - point) ? share : best;
        }
        return best;
    }
};

/// The curve of the edge that follows a point, if handles alone decide it.
std::optional<Cubic> handled_edge(const PathDesign& design, std::size_t edge) {
    if (edge + (design.closed ? 0 : 1) >= design.points.size()) {
        return std::nullopt;
    }
    const PathPoint& from = design.points[edge];
    const PathPoint& to = design.points[(edge + 1) % design.points.size()];
    const Vec2 out = from.out.value_or(Vec2(0, 0));
    const Vec2 in = to.in.value_or(Vec2(0, 0));
    const bool smooths = design.smoothing == Smoothing::spline || design.smoothing == Smoothing::fitline;
    if ((smooths && !(from.out && to.in)) || length(out) + length(in) == 0) {
        return std::nullopt;
    }
    return Cubic{from.at, from.at + out, to.at + in, to.at};
}

/// Rounded to much less than can be seen on a road of this width.
Vec2 fine(Vec2 point, float width) {
    const float steps = width > 10 ? 100 : 10'000;
    return Vec2(std::round(point.x * steps), std::round(point.y * steps)) / steps + Vec2(0, 0);
}

void place_point(const Node& point, Value& root, Vec2 to, bool alone, bool joins) {
    const Node& own = *point.parent()->parent();
    const Vec2 from = point["at"].point();
    point["at"].set(root, to);
    if (alone || !is_end(point) || path_of(own).design().closed) {
        return;
    }
    const bool is_start = (point.index() == 0) != own["reverse"].value().boolean;
    for (const Node& other : own.parent()->children()) {
        const Path& path = path_of(other);
        if (other.index() == own.index()) {
            continue;
        }
        if ((starts_at(path, from) || ends_at(path, from)) && why_fixed(other).empty()) {
            const Node points = other["points"];
            const bool first = meets(path, points.item(0)["at"].point(), from);
            points.item(first ? 0 : points.count() - 1)["at"].set(root, to);
        } else if (joins && is_start && ends_at(path, to)) {
            link(other, root, own.key());
        } else if (joins && !is_start && starts_at(path, to)) {
            link(own, root, other.key());
        }
    }
}

} // namespace

const Path& path_of(const Node& path) {
    return *path.version().scene.value().paths.all()[path.index()];
}

bool is_path_point(const Node& node) {
    return node.id().starts_with("paths/") && node.is_item() && node.parent()->key() == "points";
}

bool leads_to(const Path& from, std::string_view to) {
    const std::vector<Branch>& next = from.design().next;
    return std::any_of(next.begin(), next.end(), [&](const Branch& branch) { return branch.path == to; });
}

std::string why_fixed(const Node& path) {
    if (const std::string drawing = path["from"].value().text; !drawing.empty()) {
        return "Its points come from " + drawing + ", and follow that file.";
    }
    return path["points"].written() == nullptr ? "Its points are those of the path that it is like." : "";
}

void detach(const Node& path, Value& root) {
    const PathDesign& design = path_of(path).design();
    Value points = Value::of_list();
    for (const PathPoint& point : design.points) {
        points.items.push_back(brief_point(point));
    }
    path["points"].set(root, points);
    // What the drawing decided, or the reversing has done, is now said outright.
    if (design.smoothing != PathDesign().smoothing) {
        path["smoothing"].in(root);
    }
    if (design.closed) {
        path["closed"].in(root);
    }
    for (const auto& [key, none] : {std::pair{"reverse", Value::of_boolean(false)},
                                    {"from", Value::of_text("")},
                                    {"layer", Value::of_text("")}}) {
        if (const Node field = path[key]; field.value().boolean || !field.value().text.empty()) {
            path.inherits() ? field.set(root, none) : field.remove(root);
        }
    }
    if (path.parent()->written()->kind == Value::Kind::object && path.written() != path.parent()->written()) {
        path["name"].remove(root);
    }
}

bool is_quickest(const Node& path) {
    return path["route"].value().text == "quickest";
}

void set_route(const Node& path, Value& root, const Value& route) {
    path["route"].set(root, route);
    if (!same_word(route.text, "quickest")) {
        return;
    }
    for (const auto& [key, none] : {std::pair{"walls", Value::of_boolean(false)}, {"waylines", Value()}}) {
        if (!path.inherits() && path.like() == nullptr) {
            path[key].remove(root);
        } else if (path[key].value().boolean || path[key].value().number > 0) {
            path[key].set(root, none);
        }
    }
}

void split_at(const Node& file, Value& root, Vec2 at) {
    for (const Node& path : file["paths"].children()) {
        const std::vector<PathPoint>& points = path_of(path).design().points;
        const std::size_t margin = path_of(path).design().closed ? 0 : 1;
        for (std::size_t index = margin; index + margin < points.size(); ++index) {
            if (meets(path_of(path), points[index].at, at) && why_fixed(path).empty()) {
                return split(path, root, index);
            }
        }
    }
}

void add_road(const Node& file, Value& root, const std::string& name, std::span<const Vec2> points) {
    const Node paths = file["paths"];
    Value road = Value::of_object();
    road.set("points", Value::of_list());
    for (const Vec2 point : points) {
        road.members[0].value.items.push_back(point_value(point));
    }
    std::optional<Node> model;
    Value next = Value::of_list();
    for (const Node& path : paths.children()) {
        const bool before = ends_at(path_of(path), points.front());
        if (before) {
            link(path, root, name);
        }
        if (starts_at(path_of(path), points.back())) {
            next.items.push_back(Value::of_text(path.key()));
        }
        model = before || !model ? path : model;
    }
    if (model) {
        road.set("width", (*model)["width"].value());
        if ((*model)["walls"].value().boolean) {
            road.set("walls", Value::of_boolean(true));
        }
    }
    if (!next.items.empty()) {
        road.set("next", next);
    }
    paths.add_named(root, name, std::move(road));
}

void move_point(const Node& point, Value& root, Vec2 to, bool alone) {
    place_point(point, root, to, alone, true);
}

void shift_point(const Node& point, Value& root, Vec2 by, bool alone) {
    place_point(point, root, point["at"].point() + by, alone, false);
}

void remove_point(const Node& point, Value& root) {
    const Path& own = path_of(*point.parent()->parent());
    const Vec2 at = point["at"].point();
    const auto leads = [&](const Path& from, const Path& to) {
        return ends_at(from, at) && starts_at(to, at) && leads_to(from, to.name());
    };
    for (const PathRef& other : point.version().scene->paths.all()) {
        if (is_end(point) && (leads(own, *other) || leads(*other, own))) {
            throw Error(in_quotes(own.name()) + " joins " + in_quotes(other->name()) +
                        " at this point. Drag it to move the join, or delete a whole road.");
        }
    }
    point.remove(root);
}

std::size_t index_for_point(const Node& path, Vec2 at) {
    const PathDesign& design = path.version().spelt.paths[path.index()].design;
    const std::vector<PathPoint>& points = design.points;
    const std::size_t edges = points.size() - (path_of(path).design().closed ? 0 : 1);
    std::size_t best = 0;
    float least = std::numeric_limits<float>::max();
    for (std::size_t edge = 0; edge < edges; ++edge) {
        const Vec2 from = points[edge].at;
        const Vec2 to = points[(edge + 1) % points.size()].at;
        float detour = length(at - from) + length(to - at) - length(to - from);
        if (const std::optional<Cubic> curve = handled_edge(design, edge)) { // as if it were pulled straight
            const Vec2 near = curve->at(curve->share_nearest(at));
            const float off = length(at - near);
            detour = 0;
            for (const float along : {length(near - from), length(to - near)}) {
                detour += length(Vec2(along, off)) - along;
            }
        }
        if (detour < least) {
            least = detour;
            best = edge;
        }
    }
    return best + 1;
}

void insert_point(const Node& path, Value& root, std::size_t index, Vec2 at, bool pulled) {
    const PathDesign& design = path.version().spelt.paths[path.index()].design;
    const std::size_t before = index > 0 ? index - 1 : 0;
    const PathPoint& behind = design.points[before];
    const PathPoint& ahead = design.points[index < design.points.size() ? index : design.closed ? 0 : before];
    const std::optional<Cubic> curve = index > 0 ? handled_edge(design, before) : std::nullopt;
    const std::array<Cubic, 2> parts = curve ? curve->cut(curve->share_nearest(at)) : std::array<Cubic, 2>{};
    at = curve && !pulled ? fine(parts[0].end, design.width) : at;
    Value point = point_value(at);
    // It is written as its neighbour is.
    const Value* const model = path["points"].item(before)["at"].written();
    if (model != nullptr && model->kind == Value::Kind::object) {
        point = Value::of_object();
        point.set("x", number_value(at.x));
        point.set("y", number_value(at.y));
    }
    if ((curve || behind.width || ahead.width) && point.kind == Value::Kind::list) {
        point = Value::of_object();
        point.set("at", point_value(at));
    }
    if (curve) {
        const auto& [first, second] = parts;
        point.set("in", point_value(fine(first.enter - first.end, design.width)));
        point.set("out", point_value(fine(second.leave - second.start, design.width)));
        if (behind.out) {
            path["points"].item(before)["out"].set(root, fine(first.leave - first.start, design.width));
        }
        if (ahead.in) {
            path["points"].item(index % design.points.size())["in"].set(root,
                                                                        fine(second.enter - second.end, design.width));
        }
    }
    if (behind.width || ahead.width) {
        const float share = length(at - behind.at) / std::max(length(at - behind.at) + length(ahead.at - at), 1e-6F);
        const float width = mix(behind.width.value_or(design.width), ahead.width.value_or(design.width), share);
        point.set("width", number_value(width > 10 ? std::round(width) : width));
    }
    path["points"].insert(root, index, std::move(point));
}

} // namespace throng::editor
