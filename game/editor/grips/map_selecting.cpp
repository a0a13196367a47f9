// The select tool, and the clipboard.
#include <game/editor/grips/map_editor.hpp>

#include <game/editor/document/clipping.hpp>
#include <game/editor/document/network_edits.hpp>
#include <game/editor/document/things.hpp>
#include <game/editor/grips/placing.hpp>

namespace throng::editor {
namespace {

constexpr float double_click_seconds = 0.4F;
/// In the interface's units.
constexpr float zone_reach = 6;
constexpr float duplicate_offset = 24;

/// Whether it stands for a whole point or thing, and not for a size or a handle.
bool is_body(const Grip& grip) {
    return grip.look == Grip::Look::point || grip.look == Grip::Look::pin;
}

bool has_id(std::span<const std::string> ids, std::string_view id) {
    return std::find(ids.begin(), ids.end(), id) != ids.end();
}

} // namespace

const Grip* MapEditor::grip_at(Vec2 world) const {
    // Of several on one spot, such as the ends at a fork, it is the selected path's.
    const std::string owner = desk_.sole().substr(0, desk_.sole().find("/points")) + "/";
    const Grip* nearest = nullptr;
    float least = in_world(grip_reach);
    for (const Grip& grip : grips_) {
        const float favour = (grip.id.starts_with(owner) ? 1.F : 0.F) + (grip.look == Grip::Look::point ? 2.F : 0.F);
        if (const float distance = length(grip.at + grip.aside - world) - in_world(favour); distance < least) {
            least = distance;
            nearest = &grip;
        }
    }
    return nearest;
}

std::vector<std::string> MapEditor::things_at(Vec2 world) const {
    // Points and pins come first, by their distance. The rest come by their area, and roads by the nearest middle.
    std::vector<std::tuple<float, float, std::string>> found;
    for (const Grip& grip : grips_) {
        const float distance = length(grip.at - world);
        const bool own = grip.look == Grip::Look::pin || (is_body(grip) && grip.id.starts_with("paths/"));
        if (own && distance < in_world(grip_reach + 2)) {
            found.emplace_back(0, distance, grip.id);
        } else if (distance < grip.extent) {
            found.emplace_back(grip.extent * grip.extent, distance, grip.id);
        }
    }
    for (const Shape& shape : shapes_) {
        const float distance = shape.node.zone()->edge(world - shape.origin).distance;
        if (shape.backdrop ? is_selected(shape) && std::abs(distance) < in_world(zone_reach)
                           : distance < in_world(zone_reach)) {
            found.emplace_back(shape.node.zone()->area(), 0, shape.node.id());
        }
    }
    std::optional<float> road_area;
    for (const Node& path : shown_->scene ? Node(shown_)["paths"].children() : std::vector<Node>()) {
        if (const RoadPlace place = path_of(path).locate(world); place.gap <= in_world(3)) {
            road_area = road_area.value_or(path_of(path).area());
            found.emplace_back(*road_area, std::abs(place.lane), path.id());
        }
    }
    std::sort(found.begin(), found.end());
    std::vector<std::string> ids;
    ids.reserve(found.size());
    for (const auto& each : found) {
        ids.push_back(std::get<std::string>(each));
    }
    return ids;
}

bool MapEditor::goes_along(const std::string& thing) const {
    return std::any_of(desk_.selected.begin(), desk_.selected.end(), [&](const std::string& id) {
        return thing == id || thing == id + "/zone" || (desk_.selected.size() > 1 && thing.starts_with(id + "/"));
    });
}

bool MapEditor::is_selected(const Shape& shape) const {
    return shape.node.encloses(desk_.sole()) || goes_along(shape.node.id());
}

bool MapEditor::at_last_pick() const {
    return pick_ && desk_.sole() == pick_->id && has_id(pick_->among, pick_->id) &&
           length(camera_.to_world(ui_.input().pointer) - pick_->at) <= in_world(click_slack);
}

void MapEditor::select(std::vector<std::string> ids) {
    picked_ = picked_ || ids != desk_.selected;
    desk_.selected = std::move(ids);
}

void MapEditor::select_all() {
    if (desk_.draft.now()->scene) {
        choose(Tool::select);
        select(all_things(desk_.file()));
    }
}

void MapEditor::hold_grip(const Grip& grip, Vec2 world) {
    drag_->move = grip.move;
    drag_->offset = grip.at - world;
    drag_->joins = grip.joins ? std::optional(grip.at) : std::nullopt;
    drag_->snaps = !grip.stem;
    desk_.draft.begin_gesture();
}

void MapEditor::take_hold(Vec2 world) {
    const std::vector<std::string> things = things_at(world);
    const Grip* grip = grip_at(world);
    if (at_last_pick() && things.size() > 1) { // what was picked from under others stays in hand
        const auto own = std::find_if(grips_.begin(), grips_.end(),
                                      [&](const Grip& each) { return each.id == pick_->id && is_body(each); });
        grip = own != grips_.end() && length(own->at - world) < in_world(grip_reach) ? &*own : nullptr;
    }
    if (grip != nullptr && !(is_body(*grip) && has_id(things, grip->id))) {
        hold_grip(*grip, world);
        select({grip->id});
        if (grip->look == Grip::Look::add) {
            desk_.change([&](Value& root) { grip->move(root, pull_to(grip->at, true)); });
        }
        return;
    }
    drag_->picks = true;
    const auto chosen = std::find_if(things.begin(), things.end(), [&](auto& id) { return goes_along(id); });
    const bool together = chosen != things.end() && (desk_.selected.size() > 1 || grip == nullptr);
    drag_->under = grip != nullptr ? grip->id : (things.empty() ? "" : things.front());
    if (!together && grip != nullptr) {
        drag_->takes = true;
        return hold_grip(*grip, world);
    }
    // A road covers so much ground that it must be selected before it can be dragged.
    if (!together && (things.empty() || is_path(desk_.file().nearest(things.front())))) {
        drag_->band = ui_.input().touch ? std::nullopt : std::optional(Box{world, world});
        return;
    }
    drag_->takes = !together;
    const std::vector<Node> moved = together ? desk_.selection() : std::vector{desk_.file().nearest(things.front())};
    const Vec2 start = grip != nullptr ? grip->at : pull_to(world, true).to;
    drag_->offset = grip != nullptr ? grip->at - world : Vec2(0, 0);
    drag_->move = [moved, start](Value& root, const Pull& pull) {
        move_things(moved, root, pull.rounded(pull.to - start), pull.alone);
    };
    desk_.draft.begin_gesture();
}

void MapEditor::select_within(const Box& band) {
    std::vector<std::string> ids = ui_.input().shift ? desk_.selected : std::vector<std::string>();
    for (std::string& id : things_within(desk_.file(), Box{band.min, band.min}.joined({band.max, band.max}))) {
        if (!has_id(ids, id)) {
            ids.push_back(std::move(id));
        }
    }
    select(std::move(ids));
}

void MapEditor::pick(Vec2 world, const std::string& under) {
    if (ui_.input().shift) {
        if (!under.empty()) {
            desk_.toggle(under);
            picked_ = true;
        }
        return pick_.reset();
    }
    Pick now{.at = world, .time = ui_.time(), .id = under, .among = things_at(world)};
    if (at_last_pick()) {
        const Node path = desk_.file().nearest(pick_->id);
        if (now.time - pick_->time < double_click_seconds && !pick_->cycled && is_path(path) &&
            why_fixed(path).empty()) {
            const std::size_t index = index_for_point(path, world);
            if (desk_.change([&](Value& root) { insert_point(path, root, index, pull_to(world, true).to); })) {
                select({path["points"].id() + "/" + std::to_string(index)});
            }
            return;
        }
        if (const auto last = std::find(now.among.begin(), now.among.end(), pick_->id); last != now.among.end()) {
            now.id = last + 1 != now.among.end() ? last[1] : now.among.front();
            now.cycled = now.among.size() > 1;
        }
    }
    click_ = grip_at(world) == nullptr ? std::optional(world) : std::nullopt;
    select(now.id.empty() ? std::vector<std::string>() : std::vector{now.id});
    pick_ = std::move(now);
}

void MapEditor::nudge(Vec2 by) {
    refresh();
    const std::vector<Node> things = desk_.selection();
    const auto grip = std::find_if(grips_.begin(), grips_.end(), [&](const Grip& each) {
        return each.id == desk_.sole() && each.look != Grip::Look::add;
    });
    if (grip != grips_.end() && !things.empty() && things.front().zone() == nullptr) {
        desk_.change([&](Value& root) { grip->move(root, {grip->at + by}); });
    } else {
        desk_.change([&](Value& root) { move_things(things, root, by, false); });
    }
}

std::string MapEditor::copy(bool cut) {
    choose(Tool::select);
    const std::vector<Node> wholes = wholes_of(desk_.selection());
    const bool done = desk_.attempt([&] {
        desk_.clipboard.put(clipping_of(wholes));
        if (cut) {
            desk_.draft.change_to(without(wholes));
            desk_.selected.clear();
        }
    });
    return done ? (cut ? "Cut " : "Copied ") + name_of(wholes) : "";
}

std::string MapEditor::add_clipping(const std::string& clipping, std::optional<Vec2> at, Vec2 by) {
    Pasted added = pasted(desk_.draft.now(), clipping, desk_.wave);
    std::vector<Node> things;
    things.reserve(added.ids.size());
    for (const std::string& id : added.ids) {
        things.push_back(Node(added.version).nearest(id));
    }
    if (const std::optional<Box> bounds = at ? bounds_of(things) : std::nullopt) {
        by = *at - view::point_of(*bounds);
    }
    by = Pull{.grain = snapping ? grid_step() : pull_to({0, 0}, false).grain}.rounded(by);
    desk_.draft.change_to(edited(*added.version, [&](Value& root) { move_things(things, root, by, true); }));
    select(std::move(added.ids));
    return name_of(things);
}

std::string MapEditor::paste(bool in_place) {
    choose(Tool::select);
    const std::optional<Vec2> at = in_place ? std::nullopt : std::optional(pointer().value_or(desk_.middle));
    std::string news;
    desk_.attempt([&] { news = "Pasted " + add_clipping(desk_.clipboard.text(), at, {0, 0}); });
    return news;
}

std::string MapEditor::duplicate() {
    choose(Tool::select);
    const Vec2 by(std::max(in_world(duplicate_offset), snapping ? grid_step() : 0));
    std::string news;
    desk_.attempt([&] { news = "Added " + add_clipping(clipping_of(wholes_of(desk_.selection())), std::nullopt, by); });
    return news;
}

} // namespace throng::editor
