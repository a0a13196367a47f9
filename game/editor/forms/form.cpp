// A form's rows and headings. form_cells.cpp has what is entered in them.
#include <game/editor/forms/form.hpp>

#include <game/editor/document/fresh.hpp>
#include <game/view/ui/boxes.hpp>

namespace throng::editor {
namespace {

using namespace view;

constexpr float indent = 10;
constexpr float button_side = 22;
constexpr float label_share = 0.42F;

void chevron(Ui& ui, Vec2 centre, bool open) {
    const Vec2 way = open ? Vec2(0, 1) : Vec2(1, 0);
    const Vec2 side = perpendicular(way) * 4.F;
    ui.line(std::array{centre - way * 2.F - side, centre + way * 2.F, centre - way * 2.F + side}, theme::faint, 1.8F);
}

void swap_with_previous(const Node& item, Value& root) {
    Value& list = item.parent()->in(root);
    if (list.kind == Value::Kind::list) {
        std::swap(list.items.at(item.index() - 1), list.items.at(item.index()));
    }
}

} // namespace

bool Form::take_input() {
    const bool pressed = !std::exchange(was_down_, ui_.input().down) && ui_.input().down;
    if (scrub_ && !ui_.input().down) {
        desk_.draft.end_gesture();
    }
    if (!focus_) {
        return menu_.has_value();
    }
    for (const Stroke& stroke : ui_.input().strokes) {
        if (stroke == Stroke{'c', true}) {
            desk_.clipboard.put(focus_->typing.text());
        } else if (stroke == Stroke{'v', true}) {
            const std::string text = desk_.clipboard.text();
            focus_->typing.insert(text.substr(0, text.find_first_of("\r\n")));
        }
    }
    Typing::End end = focus_->typing.update(ui_);
    const bool left = (pressed && !focus_->box.contains(ui_.pointer())) || !std::exchange(focus_->seen, false);
    if (end == Typing::End::not_yet && (left || ui_.input().quit)) {
        end = Typing::End::accepted;
    }
    if (end != Typing::End::not_yet) {
        const Focus ended = *std::exchange(focus_, std::nullopt);
        if (end != Typing::End::cancelled) {
            ended.accept(ended.typing.text());
        }
        tab_from_ = end == Typing::End::next ? ended.cell : "";
    }
    return true;
}

void Form::cancel() {
    focus_.reset();
    menu_.reset();
    if (std::exchange(scrub_, std::nullopt)) {
        desk_.draft.end_gesture();
    }
}

void Form::show_menu() {
    if (menu_ && !ui_.live() && !menu_->frame(ui_)) {
        menu_.reset();
    }
}

void Form::reveal(const std::string& id) {
    for (std::size_t slash = id.find('/'); slash != std::string::npos; slash = id.find('/', slash + 1)) {
        folds_[id.substr(0, slash)] = true;
    }
    folds_[id] = true;
    revealed_ = id;
}

void Form::scroll(const Box& room, std::span<const Row> rows) {
    const float fitting = std::floor(size_of(room).y / row_height);
    const auto count = static_cast<float>(rows.size());
    if (ui_.live() && room.contains(ui_.pointer())) {
        first_row_ -= 3 * ui_.input().wheel;
    }
    const auto wanted = std::find_if(rows.begin(), rows.end(), [&](auto& row) { return row.node.id() == revealed_; });
    if (wanted != rows.end()) {
        const auto index = static_cast<float>(wanted - rows.begin());
        first_row_ = std::clamp(first_row_, index - std::floor(fitting / 2), index);
    }
    revealed_.clear();
    const Box track{{room.max.x - 8, room.min.y}, room.max};
    const Press press = count > fitting ? ui_.area("scroll bar", track.grown(2)) : Press{};
    if (press.held) {
        first_row_ = (ui_.pointer().y - room.min.y) / size_of(room).y * count - fitting / 2;
    }
    first_row_ = std::clamp(first_row_, 0.F, std::max(count - fitting, 0.F));
    if (count > fitting) {
        ui_.fill({point_of(track, {0.3F, first_row_ / count}), point_of(track, {1, (first_row_ + fitting) / count})},
                 press.hovered || press.held ? theme::faint : theme::panel_edge, 3);
    }
}

void Form::frame(const Box& room, std::span<const Node> subjects, bool open) {
    std::vector<Row> rows;
    for (const Node& subject : subjects) {
        add_rows(subject, folds_, rows, 0, open);
    }
    scroll(room, rows);
    Box box = box_at(room.min, {size_of(room).x - 10, row_height});
    for (auto index = static_cast<std::size_t>(first_row_); index < rows.size() && box.max.y <= room.max.y; ++index) {
        draw_row(rows[index], box);
        box = box_at({box.min.x, box.max.y}, size_of(box));
    }
    if (focus_ || menu_) {
        ui_.expect_text(focus_ ? focus_->box : menu_->anchor());
    }
    tab_from_.clear();
    tab_due_ = false;
    if (!ui_.input().down) {
        scrub_.reset();
    }
}

void Form::draw_row(const Row& row, const Box& box) {
    const Node& node = row.node;
    const bool hovered = ui_.live() && box.contains(ui_.pointer());
    if (hovered && !scrub_) {
        const bool own = row.shows == Row::Shows::field || row.shows == Row::Shows::heading;
        const Node& about = node.is_item() && help_of(node) == help_of(*node.parent()) ? *node.parent() : node;
        const std::string title = about.is_named_item() ? about.label() : game::title_of(about.label());
        desk_.hint = own && !help_of(node).empty() ? title + ": " + help_of(node) : "";
    }
    for (int level = 0; level < row.depth; ++level) {
        ui_.fill(box_at({box.min.x + 7 + indent * static_cast<float>(level), box.min.y}, {1, row_height}),
                 theme::faded(theme::panel_edge, 0.5F));
    }
    Box rest{{box.min.x + indent * static_cast<float>(row.depth), box.min.y + 2}, {box.max.x, box.max.y - 1}};
    if (row.shows == Row::Shows::heading) {
        return heading(row, rest);
    }
    const bool written = node.written() != nullptr;
    const Box cells{{std::max(point_of(box, {label_share, 0}).x, rest.min.x + 76), rest.min.y},
                    rest.max - Vec2(button_side + 2, 0)};
    std::string label = node.label();
    if (row.shows == Row::Shows::type) {
        label = "type";
        if (menu_cell(node.id() + " type", cells, node.value().text, written)) {
            offer_types(node, cells);
        }
    } else if (row.shows == Row::Shows::name) {
        label = "name";
        name_cell(node, cells);
    } else if (row.shows == Row::Shows::like) {
        label = "like";
        like_cell(node, cells);
    } else {
        field_cells(node, cells);
        const bool removable = node.is_item() || (written && !node.field().required);
        if (hovered && removable &&
            small_button("remove " + node.id(), node.is_item() ? "icon_close" : "icon_again", rest,
                         node.is_item() ? "Remove it." : "Go back to the default.")) {
            desk_.remove(node);
        }
    }
    ui_.text(point_of(rest, {0, 0.5F}) + Vec2(5, 0), shortened(ui_, label, cells.min.x - rest.min.x - 7, Font::small),
             {Font::small, written ? theme::text : theme::faint});
}

/// Takes its room from the right end of `box`.
bool Form::small_button(const std::string& name, std::string_view icon, Box& box, const char* hint) {
    const Box own = cut_right(box, button_side);
    const Press press = ui_.area(name, own);
    if (press.hovered) {
        ui_.fill(own, theme::button_chosen, 5);
        desk_.hint = hint;
    }
    const Colour tint = press.hovered ? theme::text : theme::faint;
    if (icon.empty()) { // two sheets, for a copy
        ui_.outline(box_around(point_of(own) - 2.F, {9, 9}), tint, 2);
        ui_.fill(box_around(point_of(own) + 2.F, {9, 9}), tint, 2);
    } else {
        ui_.icon(icon, {.at = point_of(own), .size = 13, .tint = tint});
    }
    return press.clicked;
}

void Form::item_buttons(const Node& node, Box& box) {
    const bool inherited = node.written() == nullptr && (node.kind() == Kind::behaviour || !node.is_item());
    const bool removable = node.is_item() || !node.field().required;
    if (!inherited && removable && small_button("remove " + node.id(), "icon_close", box, "Remove it.")) {
        desk_.remove(node);
    }
    if (!node.is_item() || inherited) {
        return;
    }
    const Node& list = *node.parent();
    if (small_button("copy " + node.id(), "", box, "Make a copy of it.")) {
        const Value copy = node.written() != nullptr ? *node.written() : node.brief();
        desk_.change([&](Value& root) {
            list.is_named_list() ? list.add_named(root, unused_name(list, node.key()), copy)
                                 : list.insert(root, node.index() + 1, copy);
        });
    }
    if (node.index() > 0 && !list.is_named_list() && !node.inherits() &&
        small_button("raise " + node.id(), "icon_up", box, "Move it up.")) {
        desk_.change([&](Value& root) { swap_with_previous(node, root); });
    }
    if (list.id() == "level/waves" && small_button("play " + node.id(), "icon_play", box, "Play from this wave.")) {
        wave_to_play_ = static_cast<int>(node.index()) + 1;
    }
}

void Form::heading(const Row& row, Box box) {
    const Node& node = row.node;
    const bool hovered = ui_.live() && box.contains(ui_.pointer());
    const bool list = node.kind() == Kind::list;
    if (hovered || !list || row.depth == 0) {
        const Colour plate = desk_.is_selected(node.id()) ? theme::button_chosen : theme::button;
        ui_.fill(box, theme::faded(plate, hovered ? 0.9F : 0.5F), 5);
    }
    const Box whole = box;
    if (list && node.key() != "points" && small_button("add to " + node.id(), "icon_plus", box, "Add one.")) {
        add_to(node, whole);
    }
    if (hovered && !list) {
        item_buttons(node, box);
    }
    if (ui_.area(node.id(), box).clicked) {
        folds_[node.id()] = !row.open;
        const bool on_map = node.zone() != nullptr || (node.is_item() && node.parent()->id() == "paths");
        if (on_map && !row.open && !node.encloses(desk_.sole()) && desk_.selected.size() < 2) {
            desk_.selected = {node.id()};
        }
    }
    chevron(ui_, point_of(box, {0, 0.5F}) + Vec2(8, 0), row.open);
    const bool named = node.is_item() && (node.parent()->is_named_list() || node.label() == node.value().text);
    const std::string label =
        shortened(ui_, named ? node.label() : game::title_of(node.label()), size_of(box).x - 22, Font::small);
    const Colour ink = node.written() == nullptr ? theme::faint : (row.depth == 0 ? theme::gold : theme::text);
    const Vec2 start = point_of(box, {0, 0.5F}) + Vec2(18, 0);
    const float left = start.x + ui_.text(start, label, {Font::small, ink}).x + 8;
    if ((!row.open || list) && box.max.x - left > 24) {
        ui_.text({left, start.y}, shortened(ui_, summary_of(node), box.max.x - left - 4, Font::small),
                 {Font::small, theme::faint});
    }
}

void Form::add_to(const Node& list, const Box& anchor) {
    const auto add = [this, list](const std::function<Value()>& make) {
        const std::string name = list.is_named_list() ? unused_name(list, std::string(list.type().family)) : "";
        if (desk_.change([&](Value& root) {
                name.empty() ? list.insert(root, list.count(), make()) : list.add_named(root, name, make());
            })) {
            reveal(list.id() + "/" + (name.empty() ? std::to_string(list.count()) : name));
        }
    };
    const meta::FieldType& item = list.type().item();
    if (item.kind == Kind::behaviour) {
        menu_.emplace(anchor, types_of(list.version().registry, item.family), "", [=, this](const std::string& type) {
            add([&] { return fresh_behaviour(list, item.family, type, desk_.middle); });
        });
    } else if (list.key() == "next" || (item.kind == Kind::text && !list.field().names.empty())) {
        const std::string_view family = item.kind == Kind::text ? list.field().names : "path";
        menu_.emplace(anchor, names_of(desk_.file(), family), "",
                      [=](const std::string& name) { add([&] { return Value::of_text(name); }); });
    } else {
        add([&] { return fresh_item(list, desk_.middle); });
    }
}

void Form::offer_types(const Node& node, const Box& anchor) {
    const std::string_view family = node.type().family;
    const auto change_to = [=, this](const std::string& type) {
        if (type == node.value().text) {
            return;
        }
        desk_.change([&](Value& root) {
            // A zone keeps its place and its size.
            const bool placed = node.zone() != nullptr && node.version().scene;
            const std::optional<Value> same = placed ? zone_filling(type, node.zone()->bounds()) : std::nullopt;
            node.set(root, same ? *same : fresh_behaviour(node, family, type, desk_.middle));
        });
        reveal(node.id());
    };
    menu_.emplace(anchor, types_of(node.version().registry, family), node.value().text, change_to);
}

} // namespace throng::editor
