// An LDtk project, or one level's own file. Each level is a page.
#include <throng/scene/importers/importer.hpp>

#include <throng/drawing/tile_cells.hpp>
#include <throng/scene/importers/members.hpp>

#include <map>
#include <set>

namespace throng::detail {
namespace {

class LdtkReader {
public:
    LdtkReader(DrawingFile& file, Pen& pen) : file_(file), pen_(pen) {
        const Value& root = file.tree();
        pen.drawing.smoothing = Smoothing::rounded;
        if (const Value* const definitions = root.find("defs")) {
            read_definitions(*definitions);
        }
        if (root.find("layerInstances") != nullptr) {
            read_level(root);
        }
        read_levels(root);
        for (const Value& world : parts_of(root, "worlds")) {
            read_levels(world);
        }
        if (const std::vector<std::string_view> known = file.could_be_solid(); !any_solid_ && !known.empty()) {
            pen.warn(file.location(),
                     "no IntGrid is taken as solid; --collision names its layers or values: " + listed(known));
        }
    }

private:
    void read_definitions(const Value& definitions) {
        for (const Value& layer : parts_of(definitions, "layers")) {
            for (const Value& value : parts_of(layer, "intGridValues")) {
                value_names_[attribute(layer, "identifier")][number_of(value, "value")] =
                    attribute(value, "identifier");
            }
        }
        for (const Value& entity : parts_of(definitions, "entities")) {
            for (const Value& field : parts_of(entity, "fieldDefs")) {
                displays_[number_of(field, "uid")] = attribute(field, "editorDisplayMode");
            }
        }
    }

    void read_levels(const Value& world) {
        for (const Value& level : parts_of(world, "levels")) {
            const std::string name(attribute(level, "externalRelPath"));
            if (name.empty() || !parts_of(level, "layerInstances").empty()) {
                read_level(level);
            } else if (std::optional<DrawingFile> own = file_.open_beside(name, level.location, pen_.drawing)) {
                read_level(own->tree());
            } else {
                pen_.warn(level.location, "the level's file " + in_quotes(name) + " is missing, so it is left out");
            }
        }
    }

    void read_level(const Value& level) {
        const Rect2d ground{{}, pair_of(level, "pxWid", "pxHei")};
        DrawnPage page{.name = std::string(attribute(level, "identifier")), .frame = ground.frame()};
        const std::size_t lines_before = pen_.drawing.lines.size();
        for (const Value& layer : parts_of(level, "layerInstances")) {
            const double cell = number_of(layer, "__gridSize");
            const Transform cells = Transform::translation(pair_of(layer, "__pxTotalOffsetX", "__pxTotalOffsetY")) *
                                    Transform::scaling({cell, cell});
            const std::size_t before = pen_.drawing.lines.size() + page.solids.size();
            for (const Value& entity : parts_of(layer, "entityInstances")) {
                read_entity(entity, layer, page.name, cells);
            }
            if (file_.collision() && attribute(layer, "__type") == "IntGrid") {
                read_grid(layer, cells, page.solids);
            }
            if (pen_.drawing.lines.size() + page.solids.size() > before && cell > 0 && cell < limits::magnitude) {
                page.width = std::min(static_cast<float>(cell), page.width.value_or(limits::magnitude));
            }
        }
        for (const Vec2d corner : page.frame && !page.solids.empty() ? ground.corners() : std::vector<Vec2d>()) {
            page.rim.push_back(corner.rounded());
        }
        if (pen_.drawing.lines.size() > lines_before || !page.solids.empty()) {
            pen_.drawing.pages.push_back(std::move(page));
        }
    }

    /// A line goes from the middle of the entity's cell through those of its points, as LDtk draws it.
    void read_entity(const Value& entity, const Value& layer, const std::string& level, const Transform& cells) {
        std::string label(attribute(entity, "__identifier"));
        std::vector<const Value*> routes;
        for (const Value& field : parts_of(entity, "fieldInstances")) {
            if (attribute(field, "__type") == "Array<Point>" && !parts_of(field, "__value").empty()) {
                routes.push_back(&field);
            } else if (same_word(attribute(field, "__identifier"), "name") && !attribute(field, "__value").empty()) {
                label = attribute(field, "__value");
            }
        }
        const std::vector<Value>& place = parts_of(entity, "__grid");
        if (!routes.empty() && place.size() != 2) {
            throw InputError(entity.location, R"(this entity needs a "__grid" of two numbers)");
        }
        for (const Value* field : routes) {
            const std::string name(attribute(*field, "__identifier"));
            const std::string_view display = displays_[number_of(*field, "defUid")];
            const bool is_scatter = (display == "PointStar" || display == "Points") && !speaks_of_route(name);
            pen_.begin({.label = routes.size() > 1 ? (label + '-').append(name) : label,
                        .layers = {level, std::string(attribute(layer, "__identifier")),
                                   std::string(attribute(entity, "__identifier")), name},
                        .location = field->location,
                        .hidden = !flag_of(layer, "visible", true),
                        .doubt = is_scatter ? "points that LDtk does not show as a path" : "",
                        .page = pen_.drawing.pages.size()},
                       cells * Transform::translation({0.5, 0.5}));
            const Vec2d start{place[0].number, place[1].number};
            pen_.add(start);
            for (const Value& point : parts_of(*field, "__value")) {
                if (point.kind != Value::Kind::null) {
                    pen_.add(pair_of(point, "cx", "cy"));
                }
            }
            if (display == "PointPathLoop" && parts_of(*field, "__value").size() > 1) {
                pen_.add(start);
            }
            pen_.lift_or_close();
        }
    }

    bool is_solid(std::string_view name) {
        return file_.is_named_solid(name) ||
               (file_.collision()->names.empty() && has_word(name, {"collision", "wall", "obstacle", "solid"}));
    }

    /// The values that are solid by their names; or if there is none, all of a layer that is by its own.
    void read_grid(const Value& layer, const Transform& cells, std::vector<DrawnSolid>& solids) {
        std::set<double> values;
        for (const auto& [value, name] : value_names_[attribute(layer, "__identifier")]) {
            if (is_solid(name)) {
                values.insert(value);
            }
        }
        const bool all =
            is_solid(attribute(layer, "__identifier")) && (values.empty() || !file_.collision()->names.empty());
        if (!all && values.empty()) {
            return;
        }
        any_solid_ = true;
        const std::vector<Value>& grid = parts_of(layer, "intGridCsv");
        const Vec2d size = pair_of(layer, "__cWid", "__cHei");
        if (size.x < 1 || size.y < 1 || size.x * size.y != static_cast<double>(grid.size())) {
            throw InputError(layer.location,
                             R"(this layer needs an "intGridCsv" of "__cWid" by "__cHei" values; save it )"
                             "in LDtk 0.8 or later, or import with --no-collision");
        }
        std::vector<TileRun> runs;
        const std::int64_t columns = std::llround(size.x);
        for (std::int64_t index = 0; index < std::ssize(grid); ++index) {
            if (const double value = grid[static_cast<std::size_t>(index)].number;
                all ? value != 0 : values.contains(value)) {
                runs.push_back({index / columns, index % columns, index % columns + 1});
            }
        }
        for (const Rect2d& box : merged(std::move(runs))) {
            solids.push_back(pen_.solid(DrawnSolid::polygon, box.corners(), cells, layer.location));
        }
    }

    DrawingFile& file_;
    Pen& pen_;
    std::map<std::string_view, std::map<double, std::string_view>> value_names_; ///< Of each IntGrid layer.
    std::map<double, std::string_view> displays_; ///< How the editor shows each field, by its uid.
    bool any_solid_ = false;
};

bool is_ldtk(DrawingFile& file) {
    const Value& root = file.tree();
    return root.find("layerInstances") != nullptr ||
           (root.find("jsonVersion") != nullptr && root.find("defs") != nullptr);
}

} // namespace

const Importer ldtk_importer{
    .name = "an LDtk project or level",
    .recognises = is_ldtk,
    .read = [](DrawingFile& file, Pen& pen) { const LdtkReader reader(file, pen); },
    .no_route = "there is no route in this project: give an entity a field that is an array of points",
    .solids = "IntGrid layer or value",
};

} // namespace throng::detail
