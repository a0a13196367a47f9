#include <game/editor/document/clipping.hpp>

#include <game/editor/document/names.hpp>
#include <game/editor/document/network_edits.hpp>
#include <game/editor/document/things.hpp>

#include <throng/core/spelling.hpp>
#include <throng/scene/json.hpp>

#include <filesystem>

namespace throng::editor {
namespace {

/// Of creeps, towers, powers or sprites: what is used by its name, and has no place.
bool lists_kinds(const Node& list) {
    return list.is_named_list() && list.id() != "paths" && list.id() != "emitters";
}

bool is_among(std::span<const Node> nodes, const std::string& id) {
    return std::any_of(nodes.begin(), nodes.end(), [&](const Node& node) { return node.id() == id; });
}

void erase_member(Value& object, std::string_view key) {
    std::erase_if(object.members, [&](const Value::Member& member) { return same_word(member.key, key); });
}

Value& member_or(Value& object, std::string_view key, const Value& empty) {
    Value* const found = member_of(object, key);
    return found != nullptr ? *found : object.set(key, empty);
}

std::filesystem::path folder_of(const Version& version) {
    std::error_code failure;
    return std::filesystem::absolute(version.file, failure).parent_path().lexically_normal();
}

/// Writes the names of the files that it uses in full, or else from its own file's folder.
void respell_files(const Node& thing, Value& root, bool in_full) {
    const std::filesystem::path folder = folder_of(thing.version());
    each_written(thing, [&](const Node& node) {
        if (node.is_leaf() && !node.names().empty() && node.names() != "path") {
            const std::filesystem::path file = (folder / node.value().text).lexically_normal();
            if (std::error_code failure; file.has_extension() && is_regular_file(file, failure)) {
                node.set(root, Value::of_text((in_full ? file : file.lexically_relative(folder)).string()));
            }
        }
        return node.key() != "points";
    });
}

/// Those of the file and of its level.
std::vector<Node> lists_written(const Node& file) {
    std::vector<Node> lists;
    each_written(file, [&](const Node& node) {
        if (node.kind() == Kind::list && node.count() > 0 && !node.item(0).is_leaf()) {
            lists.push_back(node);
        }
        return node.parent() == nullptr || node.id() == "level";
    });
    return lists;
}

/// Adds the file's own kinds that they name or are like, and so on.
void add_kinds_used(std::vector<Node>& wholes) {
    std::vector<Node> kinds;
    for (const Node& list : lists_written(wholes.front().file())) {
        for (std::size_t index = 0; lists_kinds(list) && index < list.count(); ++index) {
            kinds.push_back(list.item(index));
        }
    }
    for (std::size_t index = 0; index < wholes.size(); ++index) {
        each_written(Node(wholes[index]), [&](const Node& node) {
            const std::string_view family = node.like() != nullptr ? node.parent()->type().family : node.names();
            for (const Node& kind : kinds) {
                if (kind.parent()->type().family == family && !is_among(wholes, kind.id()) &&
                    same_word(kind.key(), node.like() != nullptr ? node.like()->text : node.value().text)) {
                    wholes.push_back(kind);
                }
            }
            return node.key() != "points";
        });
    }
}

/// Cuts their ties to what is not copied. Each step starts from the version that the one before has made.
VersionRef set_apart(std::span<const Node> wholes) {
    VersionRef version = edited(wholes.front().version(), [&](Value& root) {
        for (const Node& whole : wholes) {
            if (whole.like() != nullptr && !lists_kinds(*whole.parent()) &&
                !is_among(wholes, whole.parent()->id() + "/" + whole.like()->text)) {
                whole.set(root, whole.brief());
            }
        }
    });
    const auto change_each = [&](const std::function<void(const Node&, Value&)>& change) {
        version = edited(*version, [&](Value& root) {
            for (const Node& whole : wholes) {
                change(Node(version).nearest(whole.id()), root);
            }
        });
    };
    change_each([](const Node& whole, Value& root) {
        if (is_path(whole) && whole.version().scene && !whole["from"].value().text.empty()) {
            detach(whole, root);
        }
    });
    change_each([&](const Node& whole, Value& root) {
        respell_files(whole, root, true);
        std::vector<Node> branches = is_path(whole) ? whole["next"].children() : std::vector<Node>();
        std::reverse(branches.begin(), branches.end()); // so that indices hold
        for (const Node& branch : branches) {
            if (!is_among(wholes, "paths/" + branch["path"].value().text)) {
                branch.remove(root);
            }
        }
    });
    return version;
}

/// As a file beside `into`, in which loose groups are the only wave.
VersionRef read_clipping(const Version& into, const std::string& text, bool& loose_groups) {
    Value root;
    try {
        root = parse_json(text, "the clipboard");
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): any text may be there, so its syntax is no news
    }
    const Value* const groups = member_of(root, "groups");
    loose_groups = groups != nullptr;
    if (loose_groups) {
        Value wave = Value::of_object();
        wave.set("groups", *groups);
        erase_member(root, "groups");
        member_or(root, "level", Value::of_object()).set("waves", Value::of_list({wave}));
    }
    auto clip = std::make_shared<const Version>(to_json(root), into.file, into.registry);
    if (!clip->root || lists_written(Node(clip)).empty()) {
        throw Error("the clipboard holds no roads, zones, scenery or waves");
    }
    return clip;
}

/// With names that `file` does not have yet, and with no group that enters by a path which is in neither.
VersionRef fitted(VersionRef clip, const Node& file) {
    for (const Node& list : lists_written(Node(clip))) {
        const Node own = file.nearest(list.id());
        if (own.id() != list.id()) {
            throw Error("the " + list.label() + " on the clipboard need a level, and this is a plain scene");
        }
        for (std::size_t index = 0; list.is_named_list() && !lists_kinds(list) && index < list.count(); ++index) {
            const Node item = Node(clip).nearest(list.id()).item(index);
            if (unused_name(own, item.key()) != item.key()) {
                const std::string name = unused_name(own, item.key(), item.parent());
                clip = edited(*clip, [&](Value& root) { rename(item, root, name); });
            }
        }
    }
    const Node whole(clip);
    return edited(*clip, [&](Value& root) {
        respell_files(whole, root, false);
        each_written(whole, [&](const Node& node) {
            if (const std::string path = is_wave_group(node) ? node["path"].value().text : "";
                !path.empty() && !file["paths"].child(path) && !whole["paths"].child(path)) {
                node["path"].remove(root);
            }
            return node.parent() == nullptr || node.id().starts_with("level");
        });
    });
}

Value as_written(const Node& item) {
    Value value = item.written() != nullptr ? *item.written() : item.brief();
    if (const Value* const name = item.is_named_item() ? member_of(value, "name") : nullptr;
        name != nullptr && name->text == item.key()) {
        erase_member(value, "name");
    }
    return value;
}

} // namespace

std::vector<Node> wholes_of(std::span<const Node> things) {
    std::vector<Node> wholes;
    for (const Node& thing : things) {
        const Node* whole = nullptr;
        for (const Node* node = &thing; node != nullptr && (whole == nullptr || !is_wave_group(*whole));
             node = node->parent()) {
            whole = node->is_item() ? node : whole;
        }
        if (whole != nullptr && !lists_kinds(*whole->parent()) && !is_among(wholes, whole->id())) {
            wholes.push_back(*whole);
        }
    }
    // In the file's order, which decides what covers what.
    std::stable_sort(wholes.begin(), wholes.end(), [](auto& a, auto& b) { return a.index() < b.index(); });
    return wholes;
}

std::string clipping_of(std::span<const Node> wholes) {
    if (wholes.empty()) {
        throw Error("nothing is selected that can be copied");
    }
    std::vector<Node> all(wholes.begin(), wholes.end());
    add_kinds_used(all);
    const Node file(set_apart(all));
    Value clipping = Value::of_object();
    for (const Node& whole : all) {
        const Node& list = *whole.parent();
        Value& holder = list.parent()->id() == "level" ? member_or(clipping, "level", Value::of_object()) : clipping;
        Value item = as_written(file.nearest(list.id()).item(whole.index()));
        if (list.is_named_list()) {
            member_or(holder, list.key(), Value::of_object()).set(whole.key(), std::move(item));
        } else {
            member_or(holder, list.key(), Value::of_list()).items.push_back(std::move(item));
        }
    }
    return to_json(clipping);
}

Pasted pasted(const VersionRef& into, const std::string& clipping, std::size_t wave) {
    const Node file(into);
    bool loose_groups = false;
    const Node clip(fitted(read_clipping(*into, clipping, loose_groups), file));
    Pasted result;
    result.version = edited(*into, [&](Value& root) {
        for (Node from : lists_written(clip)) {
            Node list = file.nearest(from.id());
            std::size_t place = list.count();
            if (list.id() == "level/waves" && loose_groups) {
                from = from.item(0)["groups"];
                list = list.item(wave)["groups"];
                place = list.count();
            } else if (list.id() == "level/waves") {
                place = std::min(wave + 1, place);
            }
            for (const Node& item : from.children()) {
                if (!list.is_named_list()) {
                    result.ids.push_back(list.id() + "/" + std::to_string(place));
                    list.insert(root, place++, as_written(item));
                } else if (!lists_kinds(list)) {
                    result.ids.push_back(item.id());
                    list.add_named(root, item.key(), as_written(item));
                } else if (unused_name(list, item.key()) == item.key()) {
                    list.add_named(root, item.key(), as_written(item));
                }
            }
        }
    });
    if (!result.version->scene) {
        throw Error(result.version->errors.front().message);
    }
    return result;
}

} // namespace throng::editor
