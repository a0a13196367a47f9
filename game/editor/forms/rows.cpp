#include <game/editor/forms/rows.hpp>

#include <game/editor/document/network_edits.hpp>
#include <game/rules/plain_words.hpp>

#include <throng/core/spelling.hpp>

// NOLINTBEGIN(misc-no-recursion): as deep as the file is nested
namespace throng::editor {
namespace {

constexpr std::size_t longest_open_list = 24;
constexpr std::size_t longest_summary = 80;

bool starts_open(const Node& node) {
    if (node.is_item()) {
        return node.parent()->count() == 1 || node.parent()->key() == "next";
    }
    return node.written() != nullptr && node.count() <= longest_open_list && node.key() != "points";
}

/// Whether it means nothing to the quickest path that it lies in, and is not written.
bool is_for_roads(const Node& field) {
    const std::string& key = field.key();
    if (field.written() != nullptr || !field.id().starts_with("paths/")) {
        return false;
    }
    if (key == "in" || key == "out") {
        return is_path_point(*field.parent()) && is_quickest(*field.parent()->parent()->parent());
    }
    return (key == "walls" || key == "waylines" || key == "smoothing") && field.parent()->child("route") &&
           is_quickest(*field.parent());
}

/// An item's own name has a row of its own, and what is about a drawing matters only to a path that has one.
bool is_hidden(const Node& field) {
    if (is_for_roads(field)) {
        return true;
    }
    const Node* const list = field.parent()->parent();
    if (list == nullptr || !list->is_named_list()) {
        return false;
    }
    const bool path = list->type().family == "path";
    const bool drawn = path && !(*field.parent())["from"].value().text.empty();
    const bool keyed = list->written() != nullptr && list->written()->kind == Value::Kind::object;
    if (path && !drawn && field.written() == nullptr && (field.key() == "layer" || field.key() == "stretch")) {
        return true;
    }
    return (field.key() == "name" && !(drawn && keyed)) || (path && field.key() == (drawn ? "points" : "from"));
}

void summarize(const Node& node, std::string& summary) {
    const auto add = [&](const std::string& words) { summary += (summary.empty() ? "" : ", ") + words; };
    for (const Node& part : node.children()) {
        if (summary.size() > longest_summary) {
            return;
        }
        if (part.written() == nullptr || (!part.is_item() && is_hidden(part))) {
            continue;
        }
        const Value value = part.value();
        if (part.kind() == Kind::behaviour || value.kind == Value::Kind::text || (part.is_leaf() && part.is_item())) {
            add(text_of(value));
        } else if (part.is_leaf()) {
            add(part.label() + (value.boolean ? "" : " " + text_of(value)));
        } else if (part.key() == "points") {
            add(game::counted(static_cast<std::int64_t>(part.count()), "point"));
        } else if (part.key() == "groups") { // of a wave
            for (const Node& group : part.children()) {
                add(group.child("creep") ? text_of(group["count"].value()) + " " + group["creep"].value().text : "");
            }
        } else if (part.is_named_item()) {
            add(part.key());
        } else {
            summarize(part, summary);
        }
    }
}

} // namespace

void add_rows(const Node& node, const Folds& folds, std::vector<Row>& rows, int depth, bool open) {
    if (node.is_leaf() || !node.is_set()) {
        rows.push_back({node, Row::Shows::field, depth});
        return;
    }
    const auto fold = folds.find(node.id());
    open = fold != folds.end() ? fold->second : open || starts_open(node);
    rows.push_back({node, Row::Shows::heading, depth, open});
    if (!open) {
        return;
    }
    if (node.kind() == Kind::behaviour && (node.written() != nullptr || !node.is_item())) {
        rows.push_back({node, Row::Shows::type, depth + 1});
    } else if (node.is_named_item() && node.written() != nullptr) {
        rows.push_back({node, Row::Shows::name, depth + 1});
        if (node.like() != nullptr) {
            rows.push_back({node, Row::Shows::like, depth + 1});
        }
    }
    std::vector<Node> children = node.children();
    if (!children.empty() && children.back().key() == "walkers" && children.back().is_set()) { // they say the most
        std::rotate(children.begin(), children.end() - 1, children.end());
    }
    for (const Node& child : children) {
        if (child.is_item() || !is_hidden(child)) {
            add_rows(child, folds, rows, depth + 1);
        }
    }
}

std::string summary_of(const Node& node) {
    if (node.kind() == Kind::list) {
        return node.count() > 0 ? std::to_string(node.count()) : "none";
    }
    std::string summary = node.value().text == node.label() ? "" : node.value().text;
    summarize(node, summary);
    return summary.empty() && node.written() == nullptr && node.inherits() ? "inherited" : summary;
}

std::string help_of(const Node& node) {
    const meta::Field& field = node.field();
    std::string help(field.help);
    if (node.kind() == Kind::behaviour && node.is_item() && node.zone() == nullptr) {
        const meta::CatalogueEntry* const type = node.version().find_type(node.type().family, node.value().text);
        help = type != nullptr ? type->help : field.help;
    }
    help += help.empty() ? "" : ".";
    if (!field.unit.empty()) {
        help += " In " + std::string(field.unit == "s" ? "seconds" : field.unit) + ".";
    }
    const std::string low = number_text(field.low);
    if (field.low > -limits::magnitude && field.high < limits::magnitude) {
        help += (field.above_low ? " Above " : " From ") + low + " to " + number_text(field.high) + ".";
    } else if (field.low > -limits::magnitude) {
        help += (field.above_low ? " Above " : " At least ") + low + ".";
    }
    return help;
}

} // namespace throng::editor
// NOLINTEND(misc-no-recursion)
