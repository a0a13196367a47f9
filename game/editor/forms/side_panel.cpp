#include <game/editor/forms/side_panel.hpp>

#include <game/editor/document/network_edits.hpp>
#include <game/editor/document/things.hpp>
#include <game/rules/rulebook.hpp>
#include <game/view/ui/boxes.hpp>

#include <throng/scene/json.hpp>

namespace throng::editor {
namespace {

using namespace view;

constexpr float tab_height = 32;

bool is_terrain(const Node& field) {
    return field.kind() == Kind::list && field.type().item().family == "zone";
}

bool is_section(const Node& field) {
    const auto& sections = field.version().sections;
    return std::any_of(sections.begin(), sections.end(), [&](auto& each) { return each->type() == field.id(); });
}

/// Of a field of the file, or of a section.
std::string tab_of(const Node& field) {
    if (field.id() == "paths" || is_terrain(field)) {
        return "Map";
    }
    if (is_section(*field.parent())) {
        return game::title_of(field.parent()->key());
    }
    return field.id() == "emitters" || field.id() == "actions" ? "Emitters" : "Scene";
}

std::vector<Node> fields_of(const Node& file) {
    std::vector<Node> fields;
    for (const Node& field : file.children()) {
        const std::vector<Node> more = is_section(field) ? field.children() : std::vector{field};
        fields.insert(fields.end(), more.begin(), more.end());
    }
    std::erase_if(fields, [](const Node& field) { return field.id() == "version" && field.number() == 1; });
    return fields;
}

std::vector<Node> fields_in(const Node& file, const std::string& tab) {
    std::vector<Node> fields = fields_of(file);
    std::erase_if(fields, [&](const Node& field) { return tab_of(field) != tab; });
    return fields;
}

} // namespace

void SidePanel::turn_to(const std::string& tab) {
    tab_ = tab;
    form_.scroll_to_top();
}

void SidePanel::reveal(const std::string& id) {
    for (const Node& field : fields_of(desk_.file())) {
        if (field.encloses(id)) {
            turn_to(tab_of(field));
        }
    }
    desk_.selected.clear();
    form_.reveal(id);
}

void SidePanel::tabs(const Node& file, const Box& box) {
    std::vector<std::string> names{"Map"};
    for (const auto& section : file.version().sections) {
        names.push_back(game::title_of(section->type()));
    }
    names.insert(names.end(), {"Emitters", "Scene"});
    if (std::find(names.begin(), names.end(), tab_) == names.end()) {
        turn_to("Map");
    }
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::string& name = names[index];
        if (button(ui_, part_of_row(box, index, names.size(), 4),
                   {.name = name + " tab", .chosen = name == tab_, .font = Font::small, .label = name})) {
            if (name == "Map") {
                desk_.selected.clear();
            }
            turn_to(name);
        }
    }
}

void SidePanel::offer_to_detach(const Node& path, Box& room) {
    const std::string why = why_fixed(path);
    if (why.empty()) {
        return;
    }
    room.min.y += ui_.text(room.min + Vec2(4, 0), why + " Detach it to drag them here.",
                           {Font::small, theme::text, top_left, size_of(room).x - 8})
                      .y +
                  8;
    if (button(ui_, cut_top(room, tab_height, 8), {.name = "Detach", .main = true})) {
        desk_.change([&](Value& root) { detach(path, root); });
    }
}

void SidePanel::offer_a_level(Box& room) {
    const Node file = desk_.file();
    if (!file.version().sections.empty() || file["paths"].count() == 0) {
        return;
    }
    if (button(ui_, cut_top(room, tab_height, 8), {.name = "Make it a level", .font = Font::small})) {
        const Value level = parse_json(R"({"waves": [{"groups": [{"creep": "grunt", "count": 500, "over": 15}]}]})");
        if (desk_.change([&](Value& root) { root.set("level", level); })) {
            turn_to("Level");
        }
    }
}

std::vector<Node> SidePanel::selection_subjects(std::span<const Node> selected, Box& room) {
    std::vector<Node> items;
    for (const Node& thing : selected) {
        // The items that it lies in, from the nearest outwards: a point and its path, or an action.
        for (const Node* node = &thing; node->parent() != nullptr; node = node->parent()) {
            const auto same = [&](const Node& item) { return item.id() == node->id(); };
            if (node->is_item() && !node->is_leaf()) {
                if (std::none_of(items.begin(), items.end(), same)) {
                    items.push_back(*node);
                }
                if (selected.size() > 1 || (!is_path_point(*node) && node->zone() == nullptr)) {
                    break;
                }
            }
        }
    }
    const Box row = cut_top(room, 28, 6);
    if (button(ui_, {row.min, point_of(row, {0.49F, 1})},
               {.name = "Everything", .icon = "icon_back", .key = escape, .font = Font::small})) {
        desk_.selected.clear();
    }
    if (button(ui_, {point_of(row, {0.51F, 0}), row.max},
               {.name = "Delete", .icon = "icon_close", .font = Font::small, .label = "Delete  (Del)"})) {
        desk_.remove_selection();
    }
    if (selected.size() > 1) {
        room.min.y +=
            ui_.text(room.min + Vec2(4, 0), name_of(selected) + " are selected", {Font::small, theme::text, top_left})
                .y +
            8;
    } else if (!items.empty() && is_path(items.back()) && items.back().version().scene) {
        offer_to_detach(items.back(), room);
    }
    return items;
}

void SidePanel::frame(const Box& box) {
    panel(ui_, box);
    Box room = box.grown(-8);
    if (!desk_.draft.now()->root) {
        ui_.text(room.min + 8.F, "The file cannot be read. Mend it in a text editor: it is loaded as soon as you save.",
                 {Font::body, theme::faint, top_left, size_of(room).x - 16});
        return;
    }
    tabs(desk_.file(), cut_top(room, tab_height, 8));
    if (tab_ == "Scene") {
        offer_a_level(room);
    }
    const std::vector<Node> selected = tab_ == "Map" ? desk_.selection() : std::vector<Node>();
    const std::vector<Node> shown =
        selected.empty() ? fields_in(desk_.file(), tab_) : selection_subjects(selected, room);
    form_.frame(room, shown, selected.size() == 1);
}

} // namespace throng::editor
