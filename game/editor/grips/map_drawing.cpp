// What the editor draws over the map.
#include <game/editor/grips/map_editor.hpp>

#include <game/editor/document/network_edits.hpp>
#include <game/editor/document/things.hpp>
#include <game/view/ui/widgets.hpp>

namespace throng::editor {
namespace {

using namespace view;
using Look = Grip::Look;

constexpr Colour ink = theme::well;
constexpr Colour handle_colour{120, 206, 255};
constexpr Colour clear{0, 0, 0, 0};
/// In the interface's units.
constexpr float curve_step = 9;
constexpr float arrow_spacing = 170;

/// For a branch of a fork, how much of the crowd takes it.
std::string share_of(const Node& path) {
    for (const PathRef& other : path.version().scene->paths.all()) {
        float own = 0;
        float all = 0;
        for (const Branch& branch : other->design().next) {
            own += branch.path == path.key() ? branch.weight : 0;
            all += branch.weight;
        }
        if (own > 0 && own < all) {
            return "  " + whole_text(std::round(100 * own / all)) + "%";
        }
    }
    return "";
}

} // namespace

void MapEditor::stroke(std::span<const Vec2> world, Colour colour, float thickness) {
    const Box screen = Box{{0, 0}, ui_.size()}.grown(200);
    std::vector<Vec2> run;
    for (std::size_t index = 0; index < world.size(); ++index) {
        run.push_back(on_screen(world[index]));
        const Vec2 next = on_screen(world[std::min(index + 1, world.size() - 1)]);
        const Box span = Box{run.back(), run.back()}.joined({next, next});
        const bool seen = span.max.x > screen.min.x && span.min.x < screen.max.x && span.max.y > screen.min.y &&
                          span.min.y < screen.max.y;
        if (!seen || index + 1 == world.size()) {
            ui_.line(run, colour, thickness);
            run.clear();
        }
    }
}

void MapEditor::draw_grid() {
    const Vec2 size = desk_.draft.sound()->scene->size;
    const float step = grid_step();
    const Box seen{camera_.to_world(Vec2(0, 0)), camera_.to_world(ui_.size() * ui_.unit())};
    for (int axis = 0; axis < 2 && snapping; ++axis) {
        for (auto line = std::lround(seen.min[axis] / step); static_cast<float>(line) * step < seen.max[axis]; ++line) {
            Box box{{0, 0}, ui_.size()};
            box.min[axis] = on_screen(Vec2(static_cast<float>(line) * step))[axis];
            box.max[axis] = box.min[axis] + 1 / ui_.unit();
            ui_.fill(box, theme::faded(theme::text, line % 5 == 0 ? 0.26F : 0.11F));
        }
    }
    stroke(std::array<Vec2, 5>{{{0, 0}, {size.x, 0}, size, {0, size.y}, {0, 0}}}, theme::faded(theme::text, 0.55F), 1);
}

void MapEditor::draw_path(const Node& path) {
    constexpr float most_steps = 4000;
    const Path& curve = path_of(path);
    const bool selected = path.encloses(desk_.sole()) || desk_.is_selected(path.id());
    const Colour colour = selected ? theme::gold : theme::faded(ink, 0.55F);
    const auto steps = static_cast<int>(std::clamp(curve.length() / in_world(curve_step), 1.F, most_steps));
    std::vector<Vec2> line;
    for (int step = 0; step <= steps; ++step) {
        line.push_back(curve.at(curve.length() * static_cast<float>(step) / static_cast<float>(steps)).at);
    }
    // Dashes stand for the edges of a road that is not painted.
    for (int step = 0; step < steps && curve.design().look == PathLook::none; step += 2) {
        const Wayline from = curve.at(curve.length() * static_cast<float>(step) / static_cast<float>(steps));
        const Wayline to = curve.at(curve.length() * static_cast<float>(step + 1) / static_cast<float>(steps));
        for (const float lane : {-0.5F, 0.5F}) {
            stroke(std::array{from.point(lane), to.point(lane)}, theme::faded(ink, 0.4F), 3);
            stroke(std::array{from.point(lane), to.point(lane)}, selected ? theme::gold : theme::text, 1.2F);
        }
    }
    stroke(line, selected ? ink : theme::faded(theme::text, 0.4F), selected ? 4.5F : 3);
    stroke(line, colour, selected ? 2 : 1.2F);
    const auto arrows = static_cast<int>(std::clamp(curve.length() / in_world(arrow_spacing), 1.F, most_steps));
    for (int arrow = 0; arrow < arrows; ++arrow) {
        const Wayline at = curve.at(curve.length() * (static_cast<float>(arrow) + 0.7F) / static_cast<float>(arrows));
        const Vec2 back = at.at - at.direction * in_world(7);
        const Vec2 side = perpendicular(at.direction) * in_world(5);
        stroke(std::array{back - side, at.at, back + side}, ink, 4);
        stroke(std::array{back - side, at.at, back + side}, selected ? theme::gold : theme::text, 2);
    }
    if (path.parent()->count() > 1) {
        const Wayline middle = curve.at(curve.length() / 2);
        const Vec2 up = perpendicular(middle.direction) * (middle.direction.x < 0 ? 1.F : -1.F);
        ui_.text(on_screen(middle.at + up * middle.width / 2.F) + up * 12.F, path.key() + share_of(path),
                 {Font::small, selected ? theme::gold : theme::text, centred - up * 0.4F, 0, true});
    }
}

void MapEditor::draw_places(const Node& path) {
    const Path& places = path_of(path);
    const bool selected = path.encloses(desk_.sole()) || desk_.is_selected(path.id());
    const Colour colour = selected ? theme::gold : theme::text;
    const Box screen{{0, 0}, ui_.size()};
    std::vector<Vec2> line;
    for (const Wayline& place : places.waylines()) {
        line.push_back(place.at);
        const float radius = place.width / 2 / in_world(1);
        if (!screen.grown(radius + 20).contains(on_screen(place.at))) {
            continue;
        }
        const bool is_exit = places.is_exit() && &place == &places.waylines().back();
        for (const auto& [own, thickness] : {std::pair{theme::faded(ink, 0.55F), 4.F}, {colour, 1.5F}}) {
            is_exit ? stroke(std::array{place.point(-0.5F), place.point(0.5F)}, own, thickness)
                    : ui_.circle(on_screen(place.at), radius, clear, own, thickness);
        }
        ui_.text(on_screen(place.at) - Vec2(0, radius + 12),
                 line.size() == 1 ? path.key() + share_of(path) : std::to_string(line.size()),
                 {Font::small, colour, centred, 0, true});
    }
    if (places.design().closed) {
        line.push_back(line.front());
    }
    // It only shows their order, and carries the grips that add a place.
    stroke(line, theme::faded(colour, selected ? 0.8F : 0.3F), 1);
}

void MapEditor::draw_grip(const Grip& grip, bool hovered) {
    const Vec2 at = on_screen(grip.at + grip.aside);
    if (!Box{{0, 0}, ui_.size()}.grown(12).contains(at)) {
        return;
    }
    const float grow = hovered ? 1.5F : 0;
    const bool selected = desk_.is_selected(grip.id);
    switch (grip.look) {
    case Look::point:
        ui_.circle(at, 6.5F + grow, selected || desk_.sole().starts_with(grip.id + "/") ? theme::gold : theme::text,
                   ink, 2);
        break;
    case Look::add:
        ui_.circle(at, 7 + grow, theme::faded(ink, hovered ? 1 : 0.7F), theme::gold, 1);
        ui_.icon("icon_plus", {.at = at, .size = 9, .tint = theme::gold});
        break;
    case Look::handle:
        ui_.circle(at, 6 + grow, selected && grip.id.starts_with("paths/") ? theme::gold : handle_colour, ink, 1.5F);
        break;
    case Look::unused_handle:
        ui_.circle(at, 6 + grow, ink, handle_colour, 2);
        break;
    case Look::size:
        ui_.fill(box_around(at, Vec2(12 + 2 * grow)), ink, 3);
        ui_.fill(box_around(at, Vec2(8 + 2 * grow)),
                 selected && grip.id.find("/points/") != std::string::npos && !grip.stem ? theme::gold : theme::good,
                 1);
        break;
    case Look::pin:
        if (grip.extent > 0) { // its picture shows where it is
            if (selected || hovered) {
                const float radius = std::max(grip.extent / in_world(1), 6.F) + 2;
                ui_.circle(at, radius, clear, theme::faded(ink, 0.6F), 4);
                ui_.circle(at, radius, clear, selected ? theme::gold : theme::text, 2);
            }
            break;
        }
        ui_.circle(at, 9 + grow, theme::faded(ink, 0.7F), clear);
        ui_.icon("icon_target", {.at = at, .size = 16, .tint = selected ? theme::gold : theme::text});
        ui_.text(at + Vec2(0, 18), grip.label, {Font::small, theme::text, centred, 0, true});
        break;
    }
}

/// What the tool in hand is about to make.
void MapEditor::draw_tool() {
    constexpr float largest_ghost = 256;
    const Vec2 world = camera_.to_world(ui_.input().pointer);
    if (const std::optional<Vec2> joint = tool_ == Tool::road && over_map_ ? point_near(world, false) : std::nullopt) {
        ui_.circle(on_screen(*joint), 13, clear, theme::good, 3);
    }
    if (draws_polygon() && !sketch_.empty()) {
        std::vector<Vec2> line = sketch_;
        line.push_back(over_map_ ? pull_to(world, true).to : line.back());
        stroke(std::array{line.back(), line.front()}, theme::faded(theme::text, 0.6F), 1);
        stroke(line, ink, 4.5F);
        stroke(line, theme::gold, 2);
    }
    for (std::size_t index = 0; index < sketch_.size() && (draws_polygon() || sketch_.size() == 1); ++index) {
        ui_.circle(on_screen(sketch_[index]), index == 0 ? 6.5F : 4, theme::gold, ink, 2);
    }
    if (tool_ == Tool::scenery && over_map_) {
        draw_sprite(sprite, {.at = on_screen(pull_to(world, true).to),
                             .size = std::min(size_of_sprite(sprite) / in_world(1), largest_ghost),
                             .tint = theme::faded({}, 0.7F)});
    }
    if (drag_ && drag_->band && drag_->moved) {
        const Vec2 from = on_screen(drag_->band->min);
        const Box band = Box{from, from}.joined({ui_.pointer(), ui_.pointer()});
        ui_.fill(band, theme::faded(handle_colour, 0.2F));
        ui_.outline(band, handle_colour, 0, 1.5F);
    }
}

std::string MapEditor::tool_hint() const {
    if (tool_ == Tool::road) {
        return sketch_.empty() ? "Click where the road starts. Start on a point of another road to make a fork."
                               : "Click to add points. End on another road's point to merge, or press Enter. "
                                 "Backspace takes one back.";
    }
    if (draws_polygon()) {
        return sketch_.size() < 3 ? "Click the polygon's corners, three or more. Backspace takes one back."
                                  : "Click more corners. Click the first, or press Enter, to close it.";
    }
    return tool_ == Tool::scenery ? "Click to place " + sprite + ", as often as you like. Esc puts the tool down."
                                  : "Drag over the ground that it is to cover. Hold Shift for a rectangle.";
}

std::string MapEditor::hint() const {
    if (!shown_->scene) {
        return "The map shows the last version that had no errors.";
    }
    if (tool_ != Tool::select) {
        return tool_hint();
    }
    const Vec2 world = camera_.to_world(ui_.input().pointer);
    if (drag_ && drag_->moved && drag_->band) {
        return "Let go to select what the box touches. With Shift it is added to what is selected.";
    }
    if (drag_ && drag_->move && drag_->moved) {
        const Vec2 to = pull_to(world + drag_->offset, drag_->snaps).to;
        return text_of(point_value(to)) + "   Esc puts it back.";
    }
    if (at_last_pick() && pick_->among.size() > 1) {
        const std::vector<std::string>& all = pick_->among;
        const auto index = static_cast<std::size_t>(std::find(all.begin(), all.end(), pick_->id) - all.begin());
        return "Selected " + name_of(desk_.file().nearest(pick_->id)) + ": " + std::to_string(index + 1) + " of " +
               std::to_string(all.size()) + " things here. Click again for " +
               name_of(desk_.file().nearest(all[(index + 1) % all.size()])) + ".";
    }
    if (desk_.selected.size() > 1) {
        return "Drag one, or use the arrows, to move them all. Shift and a click adds one, or takes it out.";
    }
    if (const Grip* const grip = over_map_ ? grip_at(world) : nullptr) {
        return grip->hint;
    }
    const std::vector<std::string> things = over_map_ ? things_at(world) : std::vector<std::string>();
    const std::optional<Node> thing = things.empty() ? std::nullopt : std::optional(desk_.file().nearest(things[0]));
    if (thing && !is_path(*thing)) {
        return "Drag to move " + name_of(*thing) + ". Click to select it, or with Shift to add it to what is selected.";
    }
    if (thing && !why_fixed(*thing).empty()) {
        return why_fixed(*thing) + " Click it, and Detach, to drag them here.";
    }
    if (thing && is_quickest(*thing)) {
        return "Walkers find their own way between these places. Click for its fields. Double-click to add a place.";
    }
    if (thing) {
        return thing->id() == desk_.sole()
                   ? "Double-click to add a point. Drag to move the whole road."
                   : "Click for the road's width, walls and branches. Double-click to add a point.";
    }
    return desk_.selected.empty()
               ? "Drag over the ground to select. Drag with the right button to look around, and scroll to zoom."
               : "The arrow keys nudge what is selected, and Delete removes it.";
}

void MapEditor::draw() {
    desk_.hint = hint();
    if (desk_.draft.sound()) {
        draw_grid();
    }
    if (!shown_->scene) {
        return;
    }
    for (const Shape& shape : shapes_) {
        const bool selected = is_selected(shape);
        for (const std::vector<Vec2>& outline : shape.outlines) {
            if (selected || !shape.backdrop) {
                const bool bold = selected || !shape.label.empty();
                stroke(outline, selected ? theme::gold : theme::faded(theme::text, bold ? 0.9F : 0.45F), bold ? 2 : 1);
            }
        }
        if (!shape.label.empty()) {
            ui_.text(on_screen(shape.origin + point_of(shape.node.zone()->bounds(), {0.5F, 0})) - Vec2(0, 16),
                     shape.label, {Font::small, selected ? theme::gold : theme::text, centred, 0, true});
        }
    }
    for (const Node& path : Node(shown_)["paths"].children()) {
        is_quickest(path) ? draw_places(path) : draw_path(path);
    }
    const Vec2 world = camera_.to_world(ui_.input().pointer);
    const Grip* const hovered = over_map_ && tool_ == Tool::select ? grip_at(world) : nullptr;
    for (const Grip& grip : grips_) {
        if (grip.stem) {
            const std::array stem{*grip.stem + grip.aside, grip.at + grip.aside};
            stroke(stem, ink, 3.5F);
            stroke(stem, grip.look == Look::size ? theme::good : handle_colour, 1.5F);
        }
    }
    for (const bool selected : {false, true}) { // so that of two on one spot, the selected one shows
        for (const Grip& grip : grips_) {
            if (desk_.is_selected(grip.id) == selected && (grip.look != Look::add || !drag_ || !drag_->move)) {
                draw_grip(grip, &grip == hovered);
            }
        }
    }
    draw_tool();
}

} // namespace throng::editor
