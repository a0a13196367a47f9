// Godot's text scenes and resources: sections, each a heading such as [node name="Road"] and lines of `key = value`.
#include <throng/scene/importers/importer.hpp>

#include <throng/core/file_name.hpp>
#include <throng/drawing/svg_syntax.hpp>

#include <map>
#include <set>

namespace throng::detail {
namespace {

constexpr std::size_t most_godot_settings = 2'000'000;
constexpr std::size_t longest_node_path = 1000;
constexpr int deepest_instance = 32;

struct GodotFile;

/// A value as it is written. Only those that matter to a route are ever parsed.
struct GodotValue {
    std::string_view text;
    const GodotFile* file = nullptr;

    Location location() const;
    /// Between the first brackets, as in Vector2(1, 2) and SubResource("id").
    std::string_view arguments() const {
        const std::size_t open = text.find('(') + 1;
        return trimmed(text.substr(open, text.find(')', open) - open));
    }
};

using GodotValues = std::map<std::string_view, GodotValue>;

struct GodotSection {
    GodotValue tag;
    GodotValues heading;
    GodotValues values;

    std::string_view word(std::string_view key) const {
        const auto found = heading.find(key);
        return found != heading.end() ? unquoted(found->second.text) : "";
    }
};

struct GodotFile {
    std::shared_ptr<const Document> document;
    std::vector<GodotSection> sections;
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> resources; ///< By tag and id.
};

Location GodotValue::location() const {
    return {file->document, static_cast<std::uint32_t>(text.data() - file->document->text.data())};
}

void skip_godot_blanks(std::string_view& rest) {
    while (!rest.empty() && std::string_view(" \t\r\n;").find(rest.front()) != std::string_view::npos) {
        rest.remove_prefix(rest.front() == ';' ? std::min(rest.find('\n'), rest.size()) : 1);
    }
}

/// Takes what comes before the first of the `stops` that is outside texts and brackets.
GodotValue take_godot_value(std::string_view& rest, std::string_view stops, const GodotFile& file) {
    std::size_t end = 0;
    int depth = 0;
    bool quoted = false;
    for (; end < rest.size() && (quoted || depth > 0 || stops.find(rest[end]) == std::string_view::npos); ++end) {
        if (const char letter = rest[end]; quoted) {
            end += letter == '\\' ? 1 : 0;
            quoted = letter != '"';
        } else {
            quoted = letter == '"';
            depth += letter == '(' || letter == '[' || letter == '{' ? 1 : 0;
            depth -= letter == ')' || letter == ']' || letter == '}' ? 1 : 0;
        }
    }
    GodotValue value{rest.substr(0, end), &file};
    if (quoted || depth != 0) {
        throw InputError(value.location(),
                         "a bracket or a quote of this value is never closed; is the file cut short?");
    }
    rest.remove_prefix(end);
    value.text = value.text.substr(0, value.text.find_last_not_of(" \t\r\n") + 1);
    return value;
}

void take_godot_pair(std::string_view& rest, std::string_view stops, const GodotFile& file, GodotValues& values) {
    const GodotValue key = take_godot_value(rest, "=\n", file);
    if (!rest.starts_with('=')) {
        throw InputError(key.location(), "expected `key = value` or a [heading] here");
    }
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t", 1), rest.size()));
    values[key.text] = take_godot_value(rest, stops, file);
}

void parse_godot(GodotFile& file) {
    std::string_view rest = file.document->text;
    for (skip_godot_blanks(rest); !rest.empty(); skip_godot_blanks(rest)) {
        if (!rest.starts_with('[') && !file.sections.empty()) {
            take_godot_pair(rest, "\n;", file, file.sections.back().values);
            continue;
        }
        rest.remove_prefix(1);
        GodotSection& section =
            file.sections.emplace_back(GodotSection{take_godot_value(rest, " \t\r\n]", file), {}, {}});
        for (skip_godot_blanks(rest); !rest.starts_with(']'); skip_godot_blanks(rest)) {
            take_godot_pair(rest, " \t\r\n]", file, section.heading);
        }
        rest.remove_prefix(1);
        file.resources[{section.tag.text, section.word("id")}] = file.sections.size() - 1;
        if (file.sections.size() > most_godot_settings / 10) {
            throw InputError(section.tag.location(), "a Godot file may have at most 200,000 sections");
        }
    }
    if (!file.sections.empty() && file.sections.front().word("format") == "1") {
        throw InputError(file.sections.front().tag.location(), "this is of Godot 2; save it in Godot 3 or 4");
    }
}

bool is_godot_text(std::string_view text) {
    skip_godot_blanks(text);
    return text.starts_with("[gd_scene") || text.starts_with("[gd_resource");
}

/// With what the scenes that instance it have changed.
struct GodotNode {
    std::string_view name;
    std::string_view type;
    Location location;
    const GodotNode* parent = nullptr;
    GodotValues values;
    std::set<const GodotFile*> files; ///< Those that say anything of it.
    std::string_view missing;         ///< The scene that it is an instance of, if that was not found.

    bool is(std::string_view key, std::string_view word) const {
        return values.contains(key) && values.at(key).text == word;
    }
    /// Those of the first of the keys that it has, or else the `usual` ones.
    std::vector<double> numbers(std::initializer_list<std::string_view> keys, std::vector<double> usual) const {
        for (const std::string_view key : keys) {
            if (const auto found = values.find(key); found != values.end()) {
                std::vector<double> own = parse_numbers(found->second.arguments(), found->second.location());
                if (own.size() != usual.size()) {
                    throw Flaw(found->second.location(),
                               in_quotes(key) + " must have " + std::to_string(usual.size()) + " numbers");
                }
                return own;
            }
        }
        return usual;
    }
    Vec2d pair(std::initializer_list<std::string_view> keys, Vec2d usual) const {
        const std::vector<double> own = numbers(keys, {usual.x, usual.y});
        return {own[0], own[1]};
    }
    double number(std::initializer_list<std::string_view> keys) const { return numbers(keys, {0})[0]; }

    /// Whether it lies in the plane, and so hands its parent's place on.
    bool is_in_plane() const {
        const std::set<std::string_view> others{"Node",        "Timer",  "Viewport",
                                                "SubViewport", "Window", "AnimationPlayer"};
        return !others.contains(type);
    }
    bool follows_parent() const { return is_in_plane() && type != "CanvasLayer" && !is("top_level", "true"); }

    /// A Control has its place in its margins, and in Godot 3 other names for the rest.
    Transform transform() const {
        if (values.contains("transform")) {
            const std::vector<double> own = numbers({"transform"}, std::vector<double>(6));
            return {{own[0], own[1]}, {own[2], own[3]}, {own[4], own[5]}};
        }
        constexpr double radian = 180 / std::numbers::pi;
        const double turn = number({"rotation"}) * radian + number({"rotation_degrees", "rect_rotation"});
        const Vec2d scale = pair({"scale", "rect_scale"}, {1, 1});
        const Vec2d margins{number({"offset_left", "margin_left"}), number({"offset_top", "margin_top"})};
        const Transform turned{
            exact_direction(turn) * scale.x, exact_direction(turn + 90 + number({"skew"}) * radian) * scale.y, {}};
        return Transform::translation(pair({type == "CanvasLayer" ? "offset" : "position"}, margins)) *
               turned.about(pair({"pivot_offset", "rect_pivot_offset"}, {}));
    }
};

class GodotReader {
public:
    GodotReader(DrawingFile& file, Pen& pen) : source_(file), pen_(pen) {
        GodotFile& own = files_[""];
        parse_godot(own = {file.document(), {}, {}});
        add_nodes(own, ".", 0);
        for (const GodotNode* node : order_) {
            const auto curve = node->values.find("curve");
            if (curve != node->values.end() && curve->second.text != "null" &&
                (node->type == "Path2D" || node->type.empty())) {
                draw_node(*node, curve->second);
            }
        }
        const bool has_paths = !pen.drawing.lines.empty();
        for (const GodotSection& section : own.sections) {
            const bool is_whole = section.tag.text == "resource" && own.sections.front().word("type") == "Curve2D";
            if (is_whole || (!has_paths && section.tag.text == "sub_resource" && section.word("type") == "Curve2D")) {
                const auto name = section.values.find("resource_name");
                pen.begin({.label = std::string(name != section.values.end() ? unquoted(name->second.text) : ""),
                           .location = section.tag.location()});
                draw_curve(section);
            }
        }
        std::vector<std::string>& used = pen.drawing.files;
        for (const auto& [name, other] : files_) {
            if (!name.empty() && used_.contains(&other)) {
                used.push_back(name);
            }
        }
    }

private:
    /// "res://" is the folder of project.godot. Files that were copied out of their project are looked for nearby.
    static std::string resource_file(const Location& holder, std::string_view written) {
        const auto existing = [&](const std::string& name) {
            try {
                std::string file = meta::file_beside(holder, name);
                return meta::is_file(file) ? file : std::string();
            } catch (const InputError&) { // it would lie outside a pack
                return std::string();
            }
        };
        if (!written.starts_with("res://")) {
            return existing(std::string(written));
        }
        const std::string name(written.substr(6));
        std::string nearest;
        constexpr int most_folders_up = 10;
        std::string up;
        for (int folders = 0; folders <= most_folders_up; ++folders, up += "../") {
            if (!existing(up + "project.godot").empty()) {
                return existing(up + name);
            }
            if (nearest.empty()) {
                nearest = existing(up + name);
            }
        }
        for (std::size_t slash = name.find('/'); nearest.empty() && slash < longest_node_path;
             slash = name.find('/', slash + 1)) {
            nearest = existing(name.substr(slash + 1));
        }
        return nearest;
    }

    static const GodotSection& resource_of(const GodotValue& reference) {
        const std::string_view tag = reference.text.starts_with("Ext") ? "ext_resource" : "sub_resource";
        const auto found = reference.file->resources.find({tag, unquoted(reference.arguments())});
        if (found == reference.file->resources.end()) {
            throw Flaw(reference.location(), "this file has no resource " + in_quotes(reference.text));
        }
        return reference.file->sections[found->second];
    }

    /// Null if it is not there, or is not in Godot's text format.
    const GodotFile* file_of(const GodotSection& external) {
        const auto [known, is_new] = externals_.try_emplace(&external, nullptr);
        const std::string_view written = external.word("path");
        if (is_new && (written.ends_with(".tscn") || written.ends_with(".tres"))) {
            if (const std::string found = resource_file(external.tag.location(), written); !found.empty()) {
                const std::string name = file_name(file_path(found).lexically_normal());
                GodotFile& file = files_[name];
                if (!file.document) {
                    parse_godot(file = {source_.load_other(found, external.tag.location()), {}, {}});
                }
                known->second = &file;
            }
        }
        return known->second;
    }

    void add_nodes(const GodotFile& file, const std::string& root, int depth) {
        for (const GodotSection& section : file.sections) {
            const std::string_view parent = section.word("parent");
            const std::string above = parent == "." ? root : (root + '/').append(parent);
            const std::string path = parent.empty() ? root : (above + '/').append(section.word("name"));
            if ((settings_ += 10 + section.values.size()) > most_godot_settings || depth > deepest_instance ||
                path.size() > longest_node_path) {
                throw InputError(section.tag.location(), "with its instances, this scene is too large or too deep");
            }
            if (section.tag.text != "node") {
                continue;
            }
            const auto [place, is_new] = nodes_.try_emplace(path);
            GodotNode& node = place->second;
            if (is_new) {
                node.name = section.word("name");
                node.location = section.tag.location();
                node.parent = !parent.empty() && nodes_.contains(above) ? &nodes_.at(above) : nullptr;
                order_.push_back(&node);
            }
            if (section.heading.contains("instance")) {
                const GodotSection& scene = resource_of(section.heading.at("instance"));
                if (const GodotFile* const inner = file_of(scene)) {
                    add_nodes(*inner, path, depth + 1);
                } else {
                    node.missing = scene.word("path");
                }
            }
            node.type = section.word("type").empty() ? node.type : section.word("type");
            node.files.insert(&file);
            for (const auto& [key, value] : section.values) {
                node.values[key] = value;
            }
        }
    }

    void draw_node(const GodotNode& node, const GodotValue& reference) {
        DrawnLine model{.label = std::string(node.name), .location = node.location};
        Transform placed;
        bool follows = true;
        for (const GodotNode* each = &node; each != nullptr; each = each->parent) {
            if (follows) {
                placed = each->is_in_plane() ? each->transform() * placed : placed;
                model.hidden = model.hidden || each->is("visible", "false");
                follows = each->follows_parent();
            }
            if (each != &node) {
                model.layers.emplace_back(each->name);
            }
            if (!each->missing.empty()) {
                pen_.warn(each->location, "the scene " + in_quotes(each->missing) +
                                              " is not found, so any move or turn that it gives this node is left out");
            }
            used_.insert(each->files.begin(), each->files.end());
        }
        pen_.begin(std::move(model), placed);
        try {
            const GodotSection& resource = resource_of(reference);
            if (!node.type.empty() || resource.word("type") == "Curve2D") {
                draw_curve(resource.tag.text == "sub_resource" ? resource : whole_resource_of(resource));
            }
        } catch (const Flaw& flaw) {
            pen_.spoil(flaw);
        }
    }

    const GodotSection& whole_resource_of(const GodotSection& external) {
        const GodotFile* const file = file_of(external);
        if (file == nullptr || !file->resources.contains({"resource", ""})) {
            throw Flaw(external.tag.location(), "the curve " + in_quotes(external.word("path")) +
                                                    " is not found as a .tres file, in the project or beside this one");
        }
        used_.insert(file);
        return file->sections[file->resources.at({"resource", ""})];
    }

    /// Each point is its `in` handle, its `out` handle, and its place.
    void draw_curve(const GodotSection& curve) {
        const auto data = curve.values.find("_data");
        GodotValue points = data != curve.values.end() ? data->second : curve.tag;
        const std::size_t start = points.text.find("\"points\"");
        if (start == std::string_view::npos) {
            return pen_.warn(curve.tag.location(), "this curve has no points");
        }
        points.text.remove_prefix(start);
        const std::vector<double> numbers = parse_numbers(points.arguments(), points.location());
        if (numbers.size() % 6 != 0) {
            throw Flaw(points.location(), "a curve has six numbers for each point, and this has " +
                                              std::to_string(numbers.size()) + " in all");
        }
        const auto pair = [&](std::size_t at) { return Vec2d{numbers[at], numbers[at + 1]}; };
        for (std::size_t at = 0; at < numbers.size(); at += 6) {
            at == 0 ? pen_.move_to(pair(4))
                    : pen_.curve_to(pen_.at() + pair(at - 4), pair(at + 4) + pair(at), pair(at + 4));
        }
        pen_.lift_or_close();
    }

    DrawingFile& source_;
    Pen& pen_;
    std::map<std::string, GodotFile> files_; ///< The one that was asked for has no name.
    std::map<const GodotSection*, const GodotFile*> externals_;
    std::set<const GodotFile*> used_; ///< Those that have a say in a line.
    std::map<std::string, GodotNode> nodes_;
    std::vector<const GodotNode*> order_;
    std::size_t settings_ = 0;
};

} // namespace

const Importer godot_importer{
    .name = "a Godot scene or curve (TSCN or TRES)",
    .recognises = [](DrawingFile& file) { return is_godot_text(file.document()->text); },
    .read = [](DrawingFile& file, Pen& pen) { const GodotReader reader(file, pen); },
    .no_route = "there is no route in this file: it needs a Curve2D, or a Path2D that has one, here or in a scene "
                "that it instances and that can be found",
};

} // namespace throng::detail
