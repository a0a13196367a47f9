#include <game/editor/timeline.hpp>

#include <game/editor/document/side_effects.hpp>
#include <game/editor/document/things.hpp>
#include <game/view/ui/widgets.hpp>

namespace throng::editor {
namespace {

using namespace view;

constexpr float header_height = 38;
constexpr float ruler_height = 18;
constexpr float bar_pitch = 20;
constexpr float names_width = 196;
constexpr float least_bar = 12;
constexpr float bar_end = 7; ///< How much of a bar's end stretches it.
/// Of the screen's height, beyond which its rows scroll.
constexpr float most_share = 0.17F;

Value seconds_value(double seconds) {
    return Value::of_number(std::round(seconds * 1000) / 1000 + 0.);
}

} // namespace

float Timeline::lay_out() {
    const VersionRef& sound = desk_.draft.sound();
    if (!sound || sound->scene->section<game::Level>() == nullptr) {
        shown_ = nullptr;
        return 0;
    }
    if (std::exchange(shown_, sound) != sound && !desk_.draft.in_gesture()) {
        try {
            rulebook_ = game::rulebook_of(level(), shown_->registry);
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): the findings tell of it, and the old icons will do
        }
    }
    // It goes to the wave of what is selected, as after a paste.
    if (const std::string_view stem = "level/waves/"; desk_.sole().starts_with(stem)) {
        desk_.wave = std::stoul(desk_.sole().substr(stem.size()));
    }
    desk_.wave = std::min(desk_.wave, level().waves.size() - 1);
    std::size_t rows = 2; // as many as any wave has, so that the map holds still from one to the next
    for (const game::Wave& wave : level().waves) {
        rows = std::max(rows, wave.groups.size());
    }
    const float shown = std::min(static_cast<float>(rows), std::floor(most_share * ui_.size().y / bar_pitch));
    return header_height + (open_ ? ruler_height + shown * bar_pitch + 8 : 0);
}

float Timeline::x_of(double seconds) const {
    return track_.min.x + size_of(track_).x * static_cast<float>(std::min(seconds / span_, 1.));
}

double Timeline::grain() const {
    return std::max(round_step(4 * span_ / size_of(track_).x), 0.5);
}

std::vector<Node> Timeline::selected_groups() const {
    std::vector<Node> groups = desk_.selection();
    std::erase_if(groups, [](const Node& node) { return !is_wave_group(node); });
    return groups;
}

void Timeline::select(const std::string& id) {
    desk_.selected = {id};
    wishes_.picked = true;
}

/// A copy of a wave, or of a group that then starts so much `later`.
void Timeline::add_after(const Node& item, double later) {
    Value copy = item.brief();
    if (later > 0) {
        copy.set("delay", seconds_value(item["delay"].value().number + later));
    }
    if (desk_.change([&](Value& root) { item.parent()->insert(root, item.index() + 1, copy); })) {
        select(item.parent()->id() + "/" + std::to_string(item.index() + 1));
    }
}

void Timeline::wave_tabs(Box row) {
    constexpr float pitch = 32;
    const std::size_t count = level().waves.size();
    const std::size_t fitting = std::min(static_cast<std::size_t>(std::max(size_of(row).x / pitch, 3.F)), count);
    const std::size_t first = std::min(desk_.wave - std::min(desk_.wave, fitting / 2), count - fitting);
    for (std::size_t index = first; index < first + fitting; ++index, row.min.x += pitch) {
        const Box box = box_at(row.min, {pitch - 3, size_of(row).y});
        const std::string number = std::to_string(index + 1);
        if (box.contains(ui_.pointer())) {
            desk_.hint = "Show wave " + number + " of " + std::to_string(count) +
                         ", and send it in the preview. Delete then removes it.";
        }
        if (button(ui_, box,
                   {.name = "Wave " + number, .chosen = index == desk_.wave, .font = Font::small, .label = number})) {
            select(waves().item(index).id());
        }
    }
}

void Timeline::header(Box row) {
    const auto offer = [&](bool left, float width, Button which, const char* hint) {
        const Box box = box_at({left ? row.min.x : row.max.x - width, row.min.y}, {width, size_of(row).y});
        (left ? row.min.x : row.max.x) += left ? width + 8 : -width - 4;
        desk_.hint = box.contains(ui_.pointer()) ? hint : desk_.hint;
        which.font = Font::small;
        return button(ui_, box, which);
    };
    const Node wave = waves().item(desk_.wave);
    if (offer(true, 88, {.name = "Waves", .key = 'l'}, "Fold the timeline away, or open it.")) {
        open_ = !open_;
    }
    wishes_.play = offer(false, 68, {.name = "Play this wave", .icon = "icon_play", .label = "Play"},
                         "Play from this wave, with the gold of those before.");
    if (offer(false, 78, {.name = "Add a group", .icon = "icon_plus", .label = "Group"},
              "Add a group, like the selected or the last one, and after it.")) {
        const std::vector<Node> chosen = selected_groups();
        const Node model = chosen.empty() ? wave["groups"].children().back() : chosen.back();
        add_after(model, std::max(model["over"].value().number, 1.));
        open_ = true;
    }
    if (offer(false, 76, {.name = "Add a wave", .icon = "icon_plus", .label = "Wave"},
              "Add a wave, like this one and after it.")) {
        add_after(wave, 0);
    }
    wave_tabs(row);
}

void Timeline::ruler(const Box& box, float floor) {
    const double step = round_step(56 * span_ / size_of(track_).x);
    for (int mark = 0; mark * step < span_; ++mark) {
        const float x = x_of(mark * step);
        ui_.fill({{x, box.min.y + 2}, {x + 1, floor}}, theme::faded(theme::panel_edge, 0.6F));
        if (x + 40 < box.max.x) {
            ui_.text({x + 4, point_of(box).y}, exact_text(mark * step) + " s", {Font::small, theme::faint});
        }
    }
    const Press press = ui_.area("seconds of the wave", box);
    desk_.hint = press.hovered ? "Click to take the preview to that second of the wave." : desk_.hint;
    if (press.clicked) {
        wishes_.seek = span_ * (ui_.pointer().x - track_.min.x) / size_of(track_).x;
    }
}

void Timeline::group_row(const Node& node, const Box& row) {
    const game::Group& group = level().waves[desk_.wave].groups[node.index()];
    const game::CreepKind* const kind = rulebook_.creeps.find(group.creep);
    const bool selected = desk_.is_selected(node.id());
    const float left = std::min(x_of(group.delay), track_.max.x - least_bar);
    const Box bar{{left, row.min.y + 2}, {std::max(x_of(group.delay + group.over), left + least_bar), row.max.y}};
    const Box grasp{{bar.min.x - 3, row.min.y}, {bar.max.x + bar_end, row.max.y}};
    const Press press = ui_.area("bar " + node.id(), grasp);
    const Press name = ui_.area("name " + node.id(), {row.min, {track_.min.x - 4, row.max.y}});
    // A bar too short to have ends is moved by itself, and stretched from just beyond it.
    const float end = size_of(bar).x > 3 * bar_end ? bar_end : 0;
    const float x = ui_.pointer().x;
    const Part part = x > bar.max.x - end ? Part::end : (end > 0 && x < bar.min.x + end ? Part::start : Part::whole);
    if (press.held && !was_down_) {
        drag_ = Drag{node.id(), part, x};
    } else if (name.clicked) {
        ui_.input().shift ? desk_.toggle(node.id()) : select(node.id());
    }

    const std::string entrance = shown_->scene->paths.all().empty() ? "" : entrance_of(group, *shown_->scene).name();
    const std::string who = whole_text(group.count) + " " + group.creep;
    const std::string when = group.over > 0
                                 ? exact_text(group.delay) + " to " + exact_text(group.delay + group.over) + " s"
                                 : "at " + exact_text(group.delay) + " s";
    if (drag_ ? drag_->id == node.id() : press.hovered || name.hovered) {
        desk_.hint =
            who + " by " + entrance + ", " + when +
            (drag_ ? ".   Esc puts it back." : ". Drag the bar, or stretch it by an end. Click for its fields.");
    }
    if (selected) {
        ui_.fill(row, theme::faded(theme::button_chosen, 0.35F), 4);
    }
    const Colour colour = kind != nullptr ? mix(kind->colour, theme::text, 0.25F) : theme::faint;
    const Vec2 start = point_of(row, {0, 0.5F});
    ui_.circle(start + Vec2(10, 0), 5, colour, theme::well, 1);
    const float used =
        ui_.text(start + Vec2(22, 0), shortened(ui_, who, names_width - 70, Font::small), {Font::small}).x;
    ui_.text(start + Vec2(names_width - 8, 0), shortened(ui_, entrance, names_width - used - 38, Font::small),
             {Font::small, theme::faint, flush_right});
    ui_.fill(bar, mix(colour, theme::well, press.hovered || selected ? 0.4F : 0.55F), 4);
    ui_.outline(bar, selected ? theme::gold : colour, 4, selected ? 2 : 1);
    if (press.hovered && !drag_ && part != Part::whole) {
        ui_.fill(box_around(point_of(bar, {part == Part::end ? 1 : 0, 0.5F}), {4, bar_pitch}), theme::text, 2);
    }
    const float words = ui_.measure(when, {Font::small}).x + 16;
    if (words < size_of(bar).x || bar.max.x + words < track_.max.x) {
        ui_.text({(words < size_of(bar).x ? bar.min.x : bar.max.x) + 8, start.y}, when, {Font::small});
    }
}

void Timeline::shift_times(std::span<const Node> groups, Part part, double by) {
    for (const Node& group : groups) { // they keep their distances, so the first to meet a limit stops all
        const double over = group["over"].value().number;
        by = std::max(by, part == Part::end ? -over : -group["delay"].value().number);
        by = part == Part::start ? std::min(by, over) : by;
    }
    desk_.change([&](Value& root) {
        for (const Node& group : by != 0 ? groups : std::span<const Node>()) {
            if (part != Part::end) {
                group["delay"].set(root, seconds_value(group["delay"].value().number + by));
            }
            if (part != Part::whole) {
                group["over"].set(root, seconds_value(group["over"].value().number + (part == Part::end ? by : -by)));
            }
        }
    });
}

void Timeline::follow_drag() {
    constexpr float slack = 4;
    const float distance = ui_.pointer().x - drag_->from;
    if (!drag_->moved && std::abs(distance) > slack) {
        drag_->moved = true;
        if (!desk_.is_selected(drag_->id)) {
            select(drag_->id);
        }
        drag_->groups = selected_groups();
        desk_.draft.begin_gesture();
    }
    if (drag_->moved) {
        shift_times(drag_->groups, drag_->part, std::round(span_ * distance / size_of(track_).x / grain()) * grain());
    }
    if (ui_.take_key(escape)) {
        cancel();
    } else if (!ui_.input().down || !ui_.live()) {
        if (drag_->moved) {
            desk_.draft.end_gesture();
        } else {
            ui_.input().shift ? desk_.toggle(drag_->id) : select(drag_->id);
        }
        drag_.reset();
    }
}

bool Timeline::cancel() {
    if (drag_ && drag_->moved) {
        desk_.draft.cancel_gesture();
    }
    return std::exchange(drag_, std::nullopt).has_value();
}

Timeline::Wishes Timeline::frame(const Box& box, double now, bool keys) {
    wishes_ = {};
    if (!shown_) {
        return wishes_;
    }
    panel(ui_, box);
    // What it shows is the last version that had no errors, and only the present one can be changed.
    const bool live = ui_.live();
    ui_.set_live(live && shown_ == desk_.draft.now());
    if (drag_ && !desk_.draft.in_gesture() && drag_->moved) {
        drag_.reset(); // a save or a tool has ended it
    }
    const std::vector<Node> groups = waves().item(desk_.wave)["groups"].children();
    if (open_) {
        const Box body{box.min + Vec2(6, header_height), box.max - Vec2(12, 6)};
        track_ = {body.min + Vec2(names_width, ruler_height), body.max};
        double last = 0;
        std::int64_t creeps = 0;
        for (const game::Group& group : level().waves[desk_.wave].groups) {
            last = std::max(last, group.delay + group.over);
            creeps += group.count;
        }
        span_ = desk_.draft.in_gesture() ? span_ : std::max(std::ceil(last * 1.3 / 10) * 10, 20.);
        ui_.text(body.min + Vec2(4, ruler_height / 2), counted(creeps, "creep") + " in all",
                 {Font::small, theme::faint});
        ruler({{track_.min.x, body.min.y}, {body.max.x, track_.min.y}}, body.max.y);

        const float fitting = std::floor(size_of(track_).y / bar_pitch);
        const auto count = static_cast<float>(groups.size());
        first_row_ -= ui_.live() && box.contains(ui_.pointer()) ? ui_.input().wheel : 0;
        first_row_ = std::clamp(first_row_, 0.F, std::max(count - fitting, 0.F));
        Box row = box_at({body.min.x, track_.min.y}, {size_of(body).x, bar_pitch});
        for (auto index = static_cast<std::size_t>(first_row_); index < groups.size() && row.max.y <= body.max.y;
             ++index) {
            group_row(groups[index], row);
            row = box_at({row.min.x, row.max.y}, size_of(row));
        }
        if (count > fitting) {
            const Box rail{{body.max.x + 4, track_.min.y}, body.max + Vec2(8, 0)};
            ui_.fill({point_of(rail, {0, first_row_ / count}), point_of(rail, {1, (first_row_ + fitting) / count})},
                     theme::faint, 2);
        }
        ui_.fill({{x_of(now) - 1, body.min.y}, {x_of(now) + 1, body.max.y}}, theme::faded(theme::good, 0.9F));
    }
    if (drag_) {
        follow_drag();
    }
    for (const Stroke& stroke : keys&& open_ && !drag_ && ui_.live() ? ui_.input().strokes : std::vector<Stroke>()) {
        if (const int way = int{stroke.key == right_key} - int{stroke.key == left_key};
            way != 0 && !desk_.draft.in_gesture() && !selected_groups().empty()) {
            shift_times(selected_groups(), Part::whole, way * grain() * (stroke.shift ? 10 : 1));
        }
    }
    header({box.min + 5.F, {box.max.x - 5, box.min.y + header_height - 4}});
    was_down_ = ui_.input().down;
    ui_.set_live(live);
    return wishes_;
}

} // namespace throng::editor
