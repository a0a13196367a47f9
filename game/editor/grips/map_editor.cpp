// The view, and the pointer's way to the tools. map_selecting.cpp has the select tool, map_tools.cpp the others, and
// map_drawing.cpp what is shown.
#include <game/editor/grips/map_editor.hpp>

#include <game/editor/document/network_edits.hpp>

namespace throng::editor {
namespace {

using namespace view;

/// In the interface's units.
constexpr float grip_spacing = 44;
constexpr float grip_stand_off = 15;
constexpr float least_grid = 14;
constexpr float arrow_speed = 700;

/// The grips of a shape that they would hide stand off from it by `room`, and none is left in its middle.
void stand_off(const Shape& shape, float room, std::vector<Grip>& grips) {
    const Box box = shape.node.zone()->bounds();
    const auto resizes = [](const Grip& grip) { return grip.look == Grip::Look::size; };
    if (std::max(size_of(box).x, size_of(box).y) > 2.5F * room || std::none_of(grips.begin(), grips.end(), resizes)) {
        return;
    }
    std::erase_if(grips, [](const Grip& grip) { return grip.look == Grip::Look::point; });
    for (Grip& grip : grips) {
        grip.aside = unit(grip.at - shape.origin - point_of(box), {-1, 0}) * room;
    }
}

} // namespace

void MapEditor::show_all() {
    const std::shared_ptr<const Version>& version = desk_.draft.sound();
    Box world{{0, 0}, version ? version->scene->size : Scene().size};
    for (const PathRef& path : version ? version->scene->paths.all() : std::span<const PathRef>()) {
        for (const PathPoint& point : path->design().points) {
            world = world.joined({point.at, point.at});
        }
    }
    const Box room = room_.grown(-grip_spacing);
    camera_ = Camera::fitting(world, {room.min * ui_.unit(), room.max * ui_.unit()});
    whole_ = true;
    framed_ = version != nullptr;
}

void MapEditor::zoom_at(float notches, Vec2 pixel) {
    const Vec2 size = desk_.draft.sound() ? desk_.draft.sound()->scene->size : Scene().size;
    const float fitting = size_of(room_).x * ui_.unit() / std::max(size.x, size.y);
    const float least = std::min(fitting / 4, camera_.scale);
    camera_ =
        camera_.zoomed(std::clamp(camera_.scale * std::exp2(notches / 3), least, std::max(fitting * 8, 16.F)), pixel);
    whole_ = false;
}

float MapEditor::grid_step() const {
    return static_cast<float>(round_step(in_world(least_grid)));
}

void MapEditor::move_view(double seconds, bool keys) {
    const Input& input = ui_.input();
    if (over_map_ && input.wheel != 0) {
        zoom_at(input.wheel, input.pointer);
    }
    Vec2 pan{0, 0};
    if ((input.dragging && before_.dragging && ui_.live()) || (drag_ && drag_->moved && !drag_->move && !drag_->band)) {
        pan = input.pointer - before_.pointer;
    } else if (keys && desk_.selected.empty()) {
        pan = input.arrows * (-arrow_speed * ui_.unit() * std::min(static_cast<float>(seconds), 0.1F));
    }
    if (pan != Vec2(0, 0)) {
        camera_ = camera_.panned(pan);
        whole_ = false;
    }
    desk_.middle = camera_.to_world(point_of(room_) * ui_.unit());
}

void MapEditor::refresh() {
    const std::shared_ptr<const Version>& version = desk_.draft.now();
    if (version == shown_ && desk_.selected == shown_selection_ && camera_.scale == shown_scale_) {
        return;
    }
    if (std::exchange(shown_, version) != version) {
        shapes_ = version->scene ? shapes_in(desk_.file()) : std::vector<Shape>();
    }
    shown_selection_ = desk_.selected;
    shown_scale_ = camera_.scale;
    grips_.clear();
    if (!version->scene) {
        return;
    }
    const Node file = desk_.file();
    add_pins(file, grips_);
    for (Grip& pin : grips_) {
        if (const std::optional<Node> piece =
                pin.id.starts_with("scenery/") ? std::optional(file.nearest(pin.id)) : std::nullopt) {
            const std::optional<Range>& size = version->scene->scenery[piece->index()].size;
            pin.extent = (size ? size->high : size_of_sprite((*piece)["sprite"].value().text)) / 2;
        }
    }
    for (const Node& path : file["paths"].children()) {
        add_path_grips(path, desk_.sole(), in_world(grip_spacing), grips_);
    }
    if (const Shape* const shape = selected_shape()) {
        std::vector<Grip> own;
        add_shape_grips(*shape, own);
        stand_off(*shape, in_world(grip_stand_off), own);
        grips_.insert(grips_.end(), own.begin(), own.end());
    }
}

const Shape* MapEditor::selected_shape() const {
    const auto found = std::find_if(shapes_.begin(), shapes_.end(), [&](auto& shape) { return is_selected(shape); });
    return found != shapes_.end() && desk_.selected.size() == 1 ? &*found : nullptr;
}

Pull MapEditor::pull_to(Vec2 world, bool snaps) const {
    // Whole units, unless a pixel is much less than one.
    const float grain = std::min(std::pow(10.F, std::ceil(std::log10(0.2F / camera_.scale))), 1.F);
    Pull pull{.alone = ui_.input().shift, .grain = grain};
    pull.to = Pull{.grain = snapping && snaps ? grid_step() : grain}.rounded(world);
    const Vec2 size = shown_ && shown_->scene ? shown_->scene->size : Vec2(0, 0);
    for (const int axis : {0, 1}) {
        for (const float edge : {0.F, size[axis]}) {
            pull.to[axis] = snaps && std::abs(world[axis] - edge) < in_world(5) ? edge : pull.to[axis];
        }
    }
    return pull;
}

std::optional<Vec2> MapEditor::pointer() const {
    return over_map_ ? std::optional(pull_to(camera_.to_world(ui_.input().pointer), false).to) : std::nullopt;
}

void MapEditor::press(Vec2 world) {
    drag_ = Drag{.from = ui_.input().pointer};
    if (shown_->scene && tool_ == Tool::select) {
        take_hold(world);
    } else if (shown_->scene && tool_ != Tool::road && tool_ != Tool::scenery && !draws_polygon()) {
        start_zone(world);
    }
}

void MapEditor::drag(Vec2 world) {
    drag_->moved = drag_->moved || length(ui_.input().pointer - drag_->from) > click_slack * ui_.unit();
    if (drag_->band) {
        drag_->band->max = world;
    }
    if (!drag_->moved || !drag_->move || std::exchange(drag_->last, world) == world) {
        return;
    }
    if (std::exchange(drag_->takes, false)) {
        select({drag_->under});
    }
    Pull pull = pull_to(world + drag_->offset, drag_->snaps);
    pull.moved = true;
    if (drag_->joins && !pull.alone) {
        pull.to = point_near(world + drag_->offset, true, drag_->joins).value_or(pull.to);
    }
    desk_.change([&](Value& root) { drag_->move(root, pull); });
}

void MapEditor::release(Vec2 world) {
    const Drag ended = *std::exchange(drag_, std::nullopt);
    if (ended.move) {
        desk_.draft.end_gesture();
        tool_ = Tool::select;
    }
    if (!shown_->scene) {
        return;
    }
    if (ended.moved || (ended.move && !ended.picks)) {
        pick_.reset();
        return ended.band ? select_within(*ended.band) : void();
    }
    if (ended.picks) {
        pick(world, ended.under);
    } else if (tool_ == Tool::road) {
        sketch_road(world, true);
    } else if (tool_ == Tool::scenery) {
        place_scenery(world);
    } else if (draws_polygon()) {
        add_corner(world);
    }
}

void MapEditor::use_keys() {
    if (!sketch_.empty()) {
        if (ui_.take_key(enter)) {
            tool_ == Tool::road ? finish_road() : finish_polygon();
        } else if (ui_.take_key(escape)) {
            choose(Tool::select);
        } else if (ui_.take_key(backspace) || ui_.take_key(delete_key)) {
            sketch_.pop_back();
            if (tool_ == Tool::road) {
                sketch_.empty() ? static_cast<void>(cancel()) : static_cast<void>(lay_road(sketch_tip_));
            }
        }
        return;
    }
    if ((drag_ || tool_ != Tool::select) && ui_.take_key(escape)) {
        choose(Tool::select);
    }
    if (drag_ || desk_.draft.in_gesture()) {
        return;
    }
    if (ui_.take_key(delete_key) || ui_.take_key(backspace)) {
        desk_.remove_selection();
    }
    for (const Stroke& stroke : ui_.input().strokes) {
        const Vec2 way(int{stroke.key == right_key} - int{stroke.key == left_key},
                       int{stroke.key == down_key} - int{stroke.key == up_key});
        if (way != Vec2(0, 0) && desk_.draft.now()->scene) {
            nudge(way * (snapping ? grid_step() : 1) * (stroke.shift ? 10.F : 1.F));
        }
    }
}

void MapEditor::update(const Box& room, double seconds, bool keys) {
    const Input& input = ui_.input();
    const bool resized = room.min != room_.min || room.max != room_.max || ui_.unit() != unit_;
    room_ = room;
    unit_ = ui_.unit();
    if ((resized && whole_) || !framed_) {
        show_all();
    }
    over_map_ = ui_.live() && !ui_.covers(input.pointer) && input.pointer.x >= 0;
    click_.reset();
    move_view(seconds, keys && ui_.live());
    refresh();
    const Vec2 world = camera_.to_world(input.pointer);
    if (input.down && !before_.down && over_map_) {
        press(world);
    } else if (input.down && !before_.down && !sketch_.empty() &&
               (ui_.pointer().x > room_.max.x || ui_.pointer().y > room_.max.y)) {
        choose(Tool::select); // a field is about to be changed
    } else if (drag_) {
        drag(world);
        if (!input.down) {
            release(world);
        }
    } else if (!sketch_.empty() && over_map_ && tool_ == Tool::road) {
        sketch_road(world, false);
    }
    if (keys && ui_.live()) {
        use_keys();
    }
    before_ = input;
    refresh();
}

} // namespace throng::editor
