// To read another format: write an Importer in a source file of this folder, and add it to the table below.
#pragma once

#include <throng/core/spelling.hpp>
#include <throng/drawing/pen.hpp>
#include <throng/drawing/xml.hpp>
#include <throng/io/text_file.hpp>
#include <throng/reflect/reader.hpp>
#include <throng/scene/json.hpp>

#include <set>

namespace throng::detail {

class DrawingFile {
public:
    explicit DrawingFile(std::shared_ptr<const Document> document, std::optional<Collision> collision = std::nullopt)
        : document_(std::move(document)), collision_(std::move(collision)) {}

    const std::shared_ptr<const Document>& document() const { return document_; }
    /// What is wanted of it beside its lines.
    const std::optional<Collision>& collision() const { return collision_; }
    /// Its JSON, or its XML as parse_xml gives it; of the kind `null` if it starts as neither. Throws InputError.
    Value& tree() {
        if (!tree_) {
            const std::string_view start = trimmed(document_->text).substr(0, 1);
            const bool is_json = start.find_first_not_of("{[/#") != 0; // a comment may come first
            tree_ = start == "<" ? parse_xml(document_)
                    : is_json    ? parse_json(document_->text, document_->name)
                                 : Value{.location = location()};
        }
        return *tree_;
    }
    /// Of the tree's root if that was asked for, and else the start.
    Location location() const { return tree_ ? tree_->location : Location{document_, 0}; }

    /// Notes the name of something that could be solid, and returns whether `collision` names it.
    bool is_named_solid(std::string_view name) {
        if (!collision_ || name.empty()) {
            return false;
        }
        could_be_solid_.emplace(name);
        const std::vector<std::string>& asked = collision_->names;
        return std::any_of(asked.begin(), asked.end(), [&](const std::string& each) { return same_word(each, name); });
    }
    /// Those names.
    std::vector<std::string_view> could_be_solid() const { return {could_be_solid_.begin(), could_be_solid_.end()}; }

    /// A file that this one refers to. Throws InputError if there are too many, or too large.
    std::shared_ptr<const Document> load_other(const std::string& file, const Location& named) {
        std::shared_ptr<const Document> other = load_document(file);
        count_other(named, other->text.size());
        return other;
    }
    /// The same by its name in this one, such as a template's, and listed in the drawing. Nothing if it is missing.
    std::optional<DrawingFile> open_beside(const std::string& name, const Location& named, Drawing& drawing) {
        const std::string file = meta::file_beside(named, name);
        if (!meta::is_file(file)) {
            count_other(named, 0);
            return std::nullopt;
        }
        drawing.files.push_back(file);
        return DrawingFile(load_other(file, named));
    }

private:
    void count_other(const Location& named, std::size_t bytes) {
        constexpr std::size_t most_others = 1000;
        if (++others_ > most_others || (other_bytes_ += bytes) > limits::file_bytes) {
            throw InputError(named, "a map may use at most 1000 templates or other files, of at most " +
                                        std::to_string(limits::file_bytes >> 20U) + " MiB in all");
        }
    }

    std::shared_ptr<const Document> document_;
    std::optional<Collision> collision_;
    std::optional<Value> tree_;
    std::set<std::string> could_be_solid_;
    std::size_t others_ = 0;
    std::size_t other_bytes_ = 0;
};

struct Importer {
    std::string_view name; ///< As in "this is not ...".
    bool (*recognises)(DrawingFile& file);
    /// Draws the routes, and sets what the file tells of the drawing's frame, width and smoothing. Naming the lines,
    /// and setting the hidden and the faulty aside, is done afterwards. Throws InputError or Flaw.
    void (*read)(DrawingFile& file, Pen& pen);
    std::string_view no_route; ///< The error for a file in which it drew nothing.
    std::string_view solids{}; ///< What it has that can be solid, as in "there is no ... called"; empty if nothing.
};

extern const Importer godot_importer;
extern const Importer table_importer;
extern const Importer tiled_importer;
extern const Importer svg_importer;
extern const Importer ldtk_importer;
extern const Importer point_list_importer;

/// The first that recognises a file reads it. A format that is not a tree goes first, so that no parser refuses it.
inline constexpr std::array importers{&godot_importer, &table_importer, &tiled_importer,
                                      &svg_importer,   &ldtk_importer,  &point_list_importer};

} // namespace throng::detail
