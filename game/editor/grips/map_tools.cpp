// Drawing new roads, zones and scenery.
#include <game/editor/grips/map_editor.hpp>

#include <game/editor/document/fresh.hpp>
#include <game/editor/document/names.hpp>
#include <game/editor/document/network_edits.hpp>

#include <filesystem>

namespace throng::editor {
namespace {

/// In the interface's units.
constexpr float joining_reach = 12;
constexpr Vec2 clicked_zone{40, 28};

/// A level has lists of its own. In a plain scene, pits and obstacles are actions.
Node list_for(const Node& file, Tool tool) {
    if (const std::optional<Node> level = file.child("level")) {
        return (*level)[tool == Tool::pit ? "pits" : (tool == Tool::water ? "water" : "obstacles")];
    }
    return file["actions"];
}

/// Returns the zone's id.
std::string add_zone(const Node& file, Value& root, Tool tool, Value zone) {
    const Node list = list_for(file, tool);
    const bool action = list.id() == "actions";
    if (action) {
        Value whole = Value::of_object();
        whole.set("type", Value::of_text(tool == Tool::pit ? "death_zone" : "obstacle"));
        whole.set("zone", std::move(zone));
        zone = std::move(whole);
    }
    list.insert(root, list.count(), std::move(zone));
    return list.id() + "/" + std::to_string(list.count()) + (action ? "/zone" : "");
}

} // namespace

void MapEditor::choose(Tool tool) {
    if (sketch_.size() > 1) {
        tool_ == Tool::road ? finish_road() : finish_polygon();
    }
    cancel();
    tool_ = tool;
}

bool MapEditor::cancel() {
    const bool busy = (drag_ && drag_->move) || !sketch_.empty() || sketch_tip_;
    if (busy) {
        desk_.draft.cancel_gesture();
    }
    drag_.reset();
    sketch_.clear();
    sketch_tip_.reset();
    return busy;
}

/// A point of a path as it was before the gesture, but for those that lie at `but`.
std::optional<Vec2> MapEditor::point_near(Vec2 world, bool ends_only, std::optional<Vec2> but) const {
    const std::optional<Scene>& scene = desk_.draft.base()->scene;
    std::optional<Vec2> nearest;
    float least = in_world(joining_reach);
    for (const PathRef& path : scene ? scene->paths.all() : std::span<const PathRef>()) {
        const std::vector<PathPoint>& points = path->design().points;
        for (std::size_t index = 0; index < points.size() && !path->design().closed; ++index) {
            const Vec2 at = points[index].at;
            const bool wanted = !ends_only || index == 0 || index + 1 == points.size();
            if (wanted && length(at - world) < least && (!but || length(at - *but) >= in_world(1))) {
                least = length(at - world);
                nearest = at;
            }
        }
    }
    return nearest;
}

bool MapEditor::can_fork() const {
    const bool may = shown_ && shown_->scene && sketch_.empty() && desk_.selected.size() == 1;
    const std::vector<Node> things = may ? desk_.selection() : std::vector<Node>();
    return !things.empty() && is_path_point(things.front());
}

void MapEditor::fork() {
    if (can_fork()) {
        choose(Tool::road);
        start_road(desk_.selection().front()["at"].point());
    }
}

void MapEditor::start_road(Vec2 at) {
    const Node file = desk_.file();
    desk_.draft.begin_gesture();
    if (!desk_.change([&](Value& root) { split_at(file, root, at); })) {
        desk_.draft.cancel_gesture();
        desk_.session.notify(desk_.refusal);
        return;
    }
    desk_.draft.settle();
    desk_.selected.clear();
    sketch_ = {at};
    sketch_tip_ = at;
}

/// Makes the file have the sketch, and `next` after it.
bool MapEditor::lay_road(std::optional<Vec2> next) {
    std::vector<Vec2> points = sketch_;
    if (next && *next != points.back()) {
        points.push_back(*next);
    }
    const Node file(desk_.draft.base());
    const std::string name = unused_name(file["paths"], "road");
    return desk_.change([&](Value& root) {
        if (points.size() > 1) {
            add_road(file, root, name, points);
        }
    });
}

void MapEditor::sketch_road(Vec2 world, bool clicked) {
    const std::optional<Vec2> joint = ui_.input().shift ? std::nullopt : point_near(world, false);
    const Vec2 at = joint.value_or(pull_to(world, true).to);
    if (sketch_.empty()) {
        return start_road(at);
    }
    if (!clicked) {
        if (std::exchange(sketch_tip_, at) != at) {
            lay_road(at);
        }
        return;
    }
    if (length(at - sketch_.back()) < in_world(joining_reach / 2)) { // a double click
        return sketch_.size() > 1 ? finish_road() : void();
    }
    if (joint) {
        const Node file(desk_.draft.base());
        if (!desk_.change([&](Value& root) { split_at(file, root, at); })) {
            return;
        }
        desk_.draft.settle();
    }
    sketch_.push_back(at);
    joint ? finish_road() : static_cast<void>(lay_road(std::nullopt));
}

void MapEditor::finish_road() {
    const std::size_t before = Node(desk_.draft.base())["paths"].count();
    if (sketch_.size() > 1 && lay_road(std::nullopt)) {
        desk_.draft.end_gesture();
        select({desk_.file()["paths"].item(before).id()});
    }
    cancel();
    tool_ = Tool::select;
}

void MapEditor::start_zone(Vec2 world) {
    const auto add = [file = desk_.file(), tool = tool_, outline = outline](Value& root, Vec2 from, Vec2 to,
                                                                            bool shift) {
        const char* const type = shift || outline == Outline::rectangle ? "rectangle" : "ellipse";
        return add_zone(file, root, tool, zone_filling(type, Box{from, from}.joined({to, to})).value());
    };
    const Vec2 start = pull_to(world, true).to;
    const Vec2 reach{in_world(clicked_zone.x), in_world(clicked_zone.y)};
    drag_->move = [add, start](Value& root, const Pull& pull) { add(root, start, pull.to, pull.alone); };
    desk_.draft.begin_gesture();
    desk_.change([&](Value& root) { select({add(root, start - reach, start + reach, ui_.input().shift)}); });
}

bool MapEditor::draws_polygon() const {
    const bool zones = tool_ == Tool::pit || tool_ == Tool::water || tool_ == Tool::obstacle;
    return tool_ == Tool::redraw || (zones && outline == Outline::polygon);
}

void MapEditor::add_corner(Vec2 world) {
    const Vec2 at = pull_to(world, true).to;
    const auto is_on = [&](Vec2 corner, float reach) {
        return corner == at || length(world - corner) < in_world(reach);
    };
    if (sketch_.empty() || !(is_on(sketch_.front(), joining_reach) || is_on(sketch_.back(), joining_reach / 2))) {
        sketch_.push_back(at);
    } else if (sketch_.size() > 2) {
        finish_polygon();
    }
}

/// One that is refused stays in hand, to be mended.
void MapEditor::finish_polygon() {
    const Shape* const old = tool_ == Tool::redraw ? selected_shape() : nullptr;
    if (sketch_.size() < 3 || !shown_->scene || (tool_ == Tool::redraw && old == nullptr)) {
        return;
    }
    Value zone = Value::of_object();
    zone.set("type", Value::of_text("polygon"));
    Value& corners = zone.set("points", Value::of_list());
    for (const Vec2 corner : sketch_) {
        corners.items.push_back(point_value(corner - (old != nullptr ? old->origin : Vec2(0, 0))));
    }
    std::string id = old != nullptr ? old->node.id() : "";
    if (desk_.change([&](Value& root) {
            if (old != nullptr) {
                old->node.set(root, zone);
            } else {
                id = add_zone(desk_.file(), root, tool_, zone);
            }
        })) {
        select({id});
        sketch_.clear();
        tool_ = Tool::select;
    }
}

std::string MapEditor::file_of_sprite(const std::string& name) const {
    namespace fs = std::filesystem;
    std::error_code failure;
    const fs::path folder = fs::absolute(desk_.draft.file(), failure).parent_path();
    return fs::path(name).has_extension() ? (folder / name).lexically_normal().string() : name;
}

float MapEditor::size_of_sprite(const std::string& name) const {
    try {
        Sprites& sprites = desk_.session.sprites();
        return name.empty() ? 0 : sprites.traits(sprites.load(file_of_sprite(name))).size;
    } catch (const Error&) {
        return 0;
    }
}

void MapEditor::draw_sprite(const std::string& name, const Figure& figure) {
    if (size_of_sprite(name) > 0) {
        ui_.icon(file_of_sprite(name), figure);
    }
}

void MapEditor::place_scenery(Vec2 world) {
    const Node list = desk_.file()["scenery"];
    Value piece = Value::of_object();
    piece.set("sprite", Value::of_text(sprite));
    piece.set("at", point_value(pull_to(world, true).to));
    if (desk_.change([&](Value& root) {
            desk_.session.sprites().load(file_of_sprite(sprite)); // to refuse one that cannot be read
            list.insert(root, list.count(), piece);
        })) {
        select({list.id() + "/" + std::to_string(list.count())});
    }
}

} // namespace throng::editor
