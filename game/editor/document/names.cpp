#include <game/editor/document/names.hpp>

#include <throng/core/spelling.hpp>

#include <filesystem>
#include <set>

namespace throng::editor {
namespace {

/// Those beside the file, and one folder down.
void add_files(const std::string& beside, bool pictures, std::vector<Candidate>& choices) {
    namespace fs = std::filesystem;
    constexpr int most_entries = 5000;
    std::error_code failure;
    const fs::path folder = fs::absolute(beside, failure).parent_path();
    std::set<std::string> found;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, failure);
    for (int seen = 0; !failure && entry != end(entry) && seen < most_entries; entry.increment(failure), ++seen) {
        const bool hidden = entry->path().filename().string().starts_with('.');
        if (entry.depth() > 0 || hidden) {
            entry.disable_recursion_pending();
        }
        const std::string kind = folded(entry->path().extension().string());
        const bool picture = kind == ".png" || kind == ".jpg" || kind == ".jpeg" || kind == ".svg";
        if (std::error_code unknown; !hidden && (picture || !pictures) && entry->is_regular_file(unknown)) {
            found.insert(entry->path().lexically_relative(folder).string());
        }
    }
    for (const std::string& name : found) {
        choices.push_back({name, "A file beside this one"});
    }
}

/// Whether the text names the item: exactly, or in another spelling that no other item has.
bool refers_to(const Value& name, const Node& item) {
    const std::string text = name.kind == Value::Kind::number ? number_text(name.number) : name.text;
    return text == item.key() || (same_word(text, item.key()) && !item.parent()->child(text));
}

std::vector<Node> references_to(const Node& item) {
    const std::string_view family = item.parent()->type().family;
    std::vector<Node> found;
    each_written(item.file(), [&](const Node& node) {
        if (node.is_leaf() && node.names() == family && refers_to(node.value(), item)) {
            found.push_back(node);
        }
        return node.key() != "points";
    });
    return found;
}

} // namespace

std::vector<Candidate> names_of(const Node& file, std::string_view family) {
    std::vector<Candidate> choices;
    if (family == "file" || family == "sprite") {
        add_files(file.version().file, family == "sprite", choices);
    }
    each_written(file, [&](const Node& node) {
        if (node.is_named_list() && node.type().family == family) {
            for (const Node& item : node.children()) {
                choices.push_back({item.key(), ""});
            }
        }
        return node.kind() == Kind::object;
    });
    for (const meta::CatalogueEntry& entry : file.version().registry.catalogue()) {
        const auto same = [&](const Candidate& own) { return own.name == entry.name; };
        if (entry.stock && entry.family == family && !entry.name.starts_with("icon_") &&
            std::none_of(choices.begin(), choices.end(), same)) {
            const Value* const about = entry.stock->find("about");
            choices.push_back({std::string(entry.name), about != nullptr ? about->text : ""});
        }
    }
    return choices;
}

std::vector<Candidate> types_of(const Registry& registry, std::string_view family) {
    std::vector<Candidate> choices;
    for (const meta::CatalogueEntry& entry : registry.catalogue()) {
        if (entry.make != nullptr && entry.family == family) {
            choices.push_back({std::string(entry.name), std::string(entry.help)});
        }
    }
    std::sort(choices.begin(), choices.end(), [](const Candidate& a, const Candidate& b) { return a.name < b.name; });
    return choices;
}

std::string unused_name(const Node& list, const std::string& stem, const Node* other) {
    std::set<std::string> taken;
    for (const Node* each : {&list, other != nullptr ? other : &list}) {
        for (const Node& item : each->children()) {
            taken.insert(folded(item.key()));
        }
    }
    if (!taken.contains(folded(stem))) {
        return stem;
    }
    const std::string bare = stem.substr(0, stem.find_last_not_of("0123456789") + 1);
    int number = 2;
    while (taken.contains(folded(bare + std::to_string(number)))) {
        ++number;
    }
    return bare + std::to_string(number);
}

std::vector<Node> heirs_of(const Node& item) {
    std::vector<Node> heirs = item.parent()->children();
    std::erase_if(heirs, [&](const Node& other) {
        return other.like() == nullptr || other.index() == item.index() || !refers_to(*other.like(), item);
    });
    return heirs;
}

void make_like(const Node& heir, Value& root, const std::string& name) {
    *member_of(heir.in(root), "like") = Value::of_text(name);
}

void rename(const Node& item, Value& root, const std::string& name) {
    if (name == item.key()) {
        return;
    }
    if (is_remark(name)) {
        throw Error("a name cannot start with $ or //");
    }
    for (const Node& reference : references_to(item)) {
        reference.set(root, Value::of_text(name));
    }
    for (const Node& heir : heirs_of(item)) {
        make_like(heir, root, name);
    }
    Value& own = item.in(root);
    for (Value::Member& member : item.parent()->in(root).members) {
        if (&member.value == &own) {
            member.key = name;
            return;
        }
    }
    if (Value* const written = member_of(own, "name")) {
        *written = Value::of_text(name);
    } else {
        own.members.insert(own.members.begin(), {"name", {}, Value::of_text(name)});
    }
}

void remove_named(const Node& item, Value& root) {
    std::vector<Node> references = references_to(item);
    std::reverse(references.begin(), references.end()); // so that indices hold
    for (const Node& each : references) {
        // Walkers need their path, though zones could have stood in its place.
        const bool needed = each.field().required || (each.key() == "path" && each.parent()->key() == "walkers");
        if (each.is_item() || !needed) {
            each.remove(root);
        } else if (each.parent()->is_item() && each.parent()->kind() == Kind::object) {
            each.parent()->remove(root);
        } else if (!each.id().starts_with(item.id() + "/")) {
            throw Error(in_quotes(item.key()) + " is still used by " + each.parent()->id());
        }
    }
    item.remove(root);
}

} // namespace throng::editor
