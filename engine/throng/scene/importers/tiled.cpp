// Tiled's two formats have the same keys. They differ only in how layers, objects and points are listed.
#include <throng/scene/importers/importer.hpp>

#include <throng/drawing/svg_syntax.hpp>
#include <throng/drawing/tile_cells.hpp>
#include <throng/scene/importers/members.hpp>
#include <throng/scene/importers/tiled_points.hpp>

#include <map>
#include <utility>

namespace throng::detail {
namespace {

std::vector<Vec2d> points_of(const Value& polyline) {
    std::vector<Vec2d> points;
    for (const Value& point : polyline.items) {
        if (point.find("x") == nullptr || point.find("y") == nullptr) {
            throw InputError(point.location, R"(a polyline's point needs "x" and "y")");
        }
        points.push_back(pair_of(point, "x", "y"));
    }
    const std::vector<double> numbers = parse_numbers(attribute(polyline, "points"), polyline.location);
    if (numbers.size() % 2 != 0) {
        throw InputError(polyline.location, "the last point of this polyline has no y");
    }
    for (std::size_t index = 0; index < numbers.size(); index += 2) {
        points.push_back({numbers[index], numbers[index + 1]});
    }
    return points;
}

/// Grows `cells` over the chunks of the tile layers, which are all that an infinite map has.
void add_chunks(const Value& parent, std::optional<Rect2d>& cells) {
    for (const Value& layer : parts_of(parent, "layers")) {
        const Value* const data = part_called(layer, layer.text.empty() ? "chunks" : "data");
        if (data == nullptr) {
            add_chunks(layer, cells);
            continue;
        }
        for (const Value& chunk : data->items) {
            enclose(cells, pair_of(chunk, "x", "y"));
            enclose(cells, pair_of(chunk, "x", "y") + pair_of(chunk, "width", "height"));
        }
    }
}

/// In a staggered or hexagonal map, every other row is shifted by half a tile, and the rows interlock.
Rect2d staggered_rows(const Rect2d& cells, Vec2d tile, double side) {
    const double half = std::floor(tile.x / 2);
    const double point = std::floor((tile.y - side) / 2);
    const Vec2d pitch{2 * half, point + side};
    return {{cells.origin.x * pitch.x, cells.origin.y * pitch.y},
            {cells.size.x * pitch.x + (cells.size.y > 1 ? half : 0), cells.size.y * pitch.y + point}};
}

Rect2d staggered_page(const Value& map, const Rect2d& cells, Vec2d tile, double side) {
    if (attribute(map, "staggeraxis") != "x") {
        return staggered_rows(cells, tile, side);
    }
    const auto turned = [](Vec2d pair) { return Vec2d{pair.y, pair.x}; };
    const Rect2d page = staggered_rows({turned(cells.origin), turned(cells.size)}, turned(tile), side);
    return {turned(page.origin), turned(page.size)};
}

/// The outline of one cell of a staggered or hexagonal map.
std::vector<Vec2d> staggered_cell(const Value& map, std::int64_t column, std::int64_t row) {
    const bool turned = attribute(map, "staggeraxis") == "x";
    const auto turn = [turned](Vec2d pair) { return turned ? Vec2d{pair.y, pair.x} : pair; };
    const Vec2d tile = turn(pair_of(map, "tilewidth", "tileheight"));
    const Vec2d cell = turn({static_cast<double>(column), static_cast<double>(row)});
    const double side = attribute(map, "orientation") == "hexagonal" ? number_of(map, "hexsidelength") : 0;
    const double half = std::floor(tile.x / 2);
    const double point = std::floor((tile.y - side) / 2);
    const bool shifted = ((turned ? column : row) % 2 == 0) == (attribute(map, "staggerindex") == "even");
    const Vec2d top{(2 * cell.x + (shifted ? 2 : 1)) * half, cell.y * (point + side)};
    std::vector<Vec2d> corners{
        {0, 0}, {half, point}, {half, point + side}, {0, 2 * point + side}, {-half, point + side}, {-half, point}};
    for (Vec2d& corner : corners) {
        corner = turn(top + corner);
    }
    return corners;
}

/// The block of cells that a tile layer, or a chunk of one, holds.
TileBlock block_of(const Value& holder, const Value& data, const Value& format, Vec2d first) {
    const Vec2d size = pair_of(holder, "width", "height");
    const auto is_sound = [](double number) {
        return number == std::floor(number) && std::abs(number) < limits::magnitude;
    };
    if (!is_sound(first.x) || !is_sound(first.y) || !is_sound(size.x) || !is_sound(size.y) || size.x < 1 ||
        size.y < 1) {
        throw InputError(holder.location,
                         R"(tiles need a "width" and a "height" above 0, and a place, in whole numbers)");
    }
    return {std::llround(first.x),
            std::llround(first.y),
            std::llround(size.x),
            std::llround(size.y),
            data,
            attribute(format, "encoding"),
            attribute(format, "compression")};
}

/// What an object has, or takes from its template.
struct Template {
    /// An object with none of these is a rectangle.
    static constexpr std::array<std::string_view, 6> shapes{"polygon", "polyline", "ellipse", "point", "text", "gid"};

    std::string_view shape;
    std::vector<Vec2d> points;
    Vec2d size;
    double rotation = 0;
    std::string name;
    std::string type;
    bool visible = true;
};

/// A polygon's points are read only for `solids`.
Template model_of(const Value& object, bool solids) {
    Template model{.rotation = number_of(object, "rotation"),
                   .name = std::string(attribute(object, "name")),
                   .type = std::string(attribute(object, object.find("class") != nullptr ? "class" : "type")),
                   .visible = flag_of(object, "visible", true)};
    for (const std::string_view shape : Template::shapes) {
        if (const Value* const part = part_called(object, shape);
            part != nullptr && (part->kind != Value::Kind::boolean || part->boolean)) {
            model.shape = shape;
            model.points = shape == "polyline" || (shape == "polygon" && solids) ? points_of(*part) : model.points;
            break;
        }
    }
    model.size = pair_of(object, "width", "height");
    return model;
}

class TiledReader {
public:
    TiledReader(DrawingFile& file, Pen& pen) : file_(file), map_(file.tree()), collision_(file.collision()), pen_(pen) {
        pen.drawing.smoothing = Smoothing::rounded;
        measure(map_);
        read_layers(map_, {}, true, false);
        draw_marked_routes(markers_, marked_layers_, pen);
        if (pen.drawing.solids.empty()) {
            pen.drawing.rim.clear();
        }
    }

private:
    void measure(const Value& map) {
        const std::string_view orientation = attribute(map, "orientation");
        const Vec2d tile = pair_of(map, "tilewidth", "tileheight");
        const Vec2d tiles = pair_of(map, "width", "height");
        std::optional<Rect2d> painted;
        if (flag_of(map, "infinite", false)) {
            add_chunks(map, painted);
        } else {
            painted = Rect2d{{}, tiles};
        }
        const Rect2d cells = painted.value_or(Rect2d());
        Rect2d page{Transform::scaling(tile).of_vector(cells.origin), Transform::scaling(tile).of_vector(cells.size)};
        if (orientation == "isometric") {
            if (tile.x <= 0 || tile.y <= 0) {
                throw InputError(map.location, R"(an isometric map needs a "tilewidth" and a "tileheight" above 0)");
            }
            // Objects are stored on a square grid whose cells are one tile high.
            const double slant = tile.x / tile.y / 2;
            projection_ = {{slant, 0.5}, {-slant, 0.5}, {tiles.y * tile.x / 2, 0}};
            page = {{(cells.origin.x - cells.origin.y - cells.size.y + tiles.y) * tile.x / 2,
                     (cells.origin.x + cells.origin.y) * tile.y / 2},
                    tile * ((cells.size.x + cells.size.y) / 2)};
        } else if (orientation == "staggered" || orientation == "hexagonal") {
            page = staggered_page(map, cells, tile, orientation == "hexagonal" ? number_of(map, "hexsidelength") : 0);
        } else if (!orientation.empty() && orientation != "orthogonal") {
            throw InputError(map.location, "a map of the orientation " + in_quotes(orientation) + " cannot be read");
        }
        pen_.drawing.frame = cells.size.x > 0 && cells.size.y > 0 ? page.frame() : std::nullopt;
        if (pen_.drawing.frame) {
            const bool slanted = orientation == "isometric";
            const Rect2d ground = slanted ? Rect2d{cells.origin * tile.y, cells.size * tile.y} : page;
            for (const Vec2d corner : ground.corners()) {
                pen_.drawing.rim.push_back(projection_.of_point(corner).rounded());
            }
        }
        if (const double width = std::min(tile.x, tile.y); width > 0 && width < limits::magnitude) {
            pen_.drawing.width = static_cast<float>(width);
        }
    }

    bool is_solid(std::string_view name_or_class) {
        return collision_ && collision_->names.empty() ? folded(name_or_class).find("collision") != std::string::npos
                                                       : file_.is_named_solid(name_or_class);
    }

    /// Tilesets are never entered.
    void read_layers(const Value& parent, Vec2d offset, bool visible, bool solid) {
        for (const Value& layer : parts_of(parent, "layers")) {
            const std::string_view kind = layer.text.empty() ? attribute(layer, "type") : layer.text;
            const bool has_tiles = kind == "layer" || kind == "tilelayer";
            if (kind != "group" && kind != "objectgroup" && !has_tiles) {
                continue;
            }
            const bool by_name = is_solid(attribute(layer, "name"));
            const bool all_solid = is_solid(attribute(layer, "class")) || by_name || solid;
            if (has_tiles && !all_solid) {
                continue;
            }
            const std::size_t depth = layers_.size();
            if (!attribute(layer, "class").empty()) {
                layers_.emplace_back(attribute(layer, "class"));
            }
            layers_.emplace_back(attribute(layer, "name"));
            has_markers_ = false;
            const Vec2d own_offset = offset + pair_of(layer, "offsetx", "offsety");
            const bool shown = visible && flag_of(layer, "visible", true);
            if (kind == "group") {
                read_layers(layer, own_offset, shown, all_solid);
            } else if (has_tiles) {
                read_tiles(layer, Transform::translation(own_offset) * projection_);
            } else {
                for (const Value& object : parts_of(layer, "objects")) {
                    read_object(object, own_offset, shown, all_solid);
                }
            }
            layers_.resize(depth);
        }
    }

    void add_solid(DrawnSolid::Form form, std::span<const Vec2d> corners, const Transform& placed,
                   const Location& location) {
        pen_.drawing.solids.push_back(pen_.solid(form, corners, placed, location));
    }

    void read_tiles(const Value& layer, const Transform& placed) {
        const Vec2d tile = pair_of(map_, "tilewidth", "tileheight");
        if (tile.x <= 0 || tile.y <= 0) {
            throw InputError(map_.location, R"(a map with solid tiles needs a "tilewidth" and a "tileheight" above 0)");
        }
        // XML says in an element what JSON says in the layer itself.
        const Value* const element = layer.text.empty() ? &layer : part_called(layer, "data");
        const Value& format = element != nullptr ? *element : layer;
        std::vector<TileRun> runs;
        const auto add = [&](const Value& holder, const Value& owner, Vec2d first) {
            if (owner.find("data") == nullptr) {
                throw InputError(holder.location, R"(these tiles have no "data")");
            }
            add_runs(block_of(holder, *owner.find("data"), format, first), collision_->inflate, runs);
        };
        for (const Value& chunk : parts_of(format, "chunks")) {
            add(chunk, chunk, pair_of(chunk, "x", "y"));
        }
        if (parts_of(format, "chunks").empty() && !flag_of(map_, "infinite", false)) {
            add(layer, format, {});
        }
        const std::string_view orientation = attribute(map_, "orientation");
        if (orientation == "staggered" || orientation == "hexagonal") {
            for (const TileRun& run : runs) {
                for (std::int64_t column = run.first; column < run.end; ++column) {
                    add_solid(DrawnSolid::polygon, staggered_cell(map_, column, run.row), placed, layer.location);
                }
            }
            return;
        }
        const Transform cells = Transform::scaling(orientation == "isometric" ? Vec2d{tile.y, tile.y} : tile);
        for (const Rect2d& box : merged(std::move(runs))) {
            add_solid(DrawnSolid::polygon, box.corners(), placed * cells, layer.location);
        }
    }

    void read_object(const Value& object, Vec2d offset, bool visible, bool solid) {
        const Template& model = template_of(object);
        const auto has = [&](std::string_view key) { return part_called(object, key) != nullptr; };
        const std::string_view type = attribute(object, has("class") ? "class" : "type");
        const bool is_line = !has("polygon") && (has("polyline") || model.shape == "polyline");
        if (solid && is_line && collision_ && collision_->names.empty() &&
            !is_solid(type.empty() ? model.type : type)) {
            pen_.warn(object.location,
                      "this line is taken as a route; to have a fence, name its layer with --collision");
            solid = false;
        }
        solid = is_solid(type.empty() ? model.type : type) || solid;
        if (!solid && !is_line) {
            return add_marker(object, model, type.empty() ? model.type : type, offset, visible);
        }
        const Template own = model_of(object, solid);
        const auto giver = [&](std::string_view key) -> const Template& { return has(key) ? own : model; };
        // An object turns about its origin as seen on the screen.
        const Transform turned = Transform::translation(offset + projection_.of_point(pair_of(object, "x", "y"))) *
                                 Transform::rotation(giver("rotation").rotation);
        const Transform placed = turned * Transform{projection_.x, projection_.y, {}};
        if (solid) {
            const Template& shaped = own.shape.empty() ? model : own;
            const Vec2d size{giver("width").size.x, giver("height").size.y};
            if (shaped.shape == "gid") { // a picture stands upright on its origin
                const Vec2d corner{attribute(map_, "orientation") == "isometric" ? -size.x / 2 : 0, -size.y};
                return add_object(shaped, {corner, size}, turned, object.location);
            }
            return add_object(shaped, {{}, size}, placed, object.location);
        }
        std::vector<std::string> layers = layers_;
        if (!type.empty() || !model.type.empty()) {
            layers.emplace_back(type.empty() ? model.type : type);
        }
        const bool hidden = !visible || !giver("visible").visible;
        pen_.begin(
            {.label = giver("name").name, .layers = std::move(layers), .location = object.location, .hidden = hidden},
            placed);
        const std::vector<Vec2d>& points = giver("polyline").points;
        pen_.move_to(points.empty() ? Vec2d{} : points.front());
        for (std::size_t index = 1; index < points.size(); ++index) {
            pen_.line_to(points[index]);
        }
        pen_.lift_or_close();
    }

    /// Before Tiled 1.1, a point was a rectangle of no size.
    void add_marker(const Value& object, const Template& model, std::string_view type, Vec2d offset, bool visible) {
        const Template own = model_of(object, false);
        const std::string_view shape = own.shape.empty() ? model.shape : own.shape;
        if (shape == "polygon" || shape == "text") {
            return;
        }
        if (!std::exchange(has_markers_, true)) {
            pen_.begin({.layers = layers_, .location = object.location}); // which counts their names
            marked_layers_.push_back(layers_);
        }
        const Vec2d size = shape == "point" ? Vec2d{} : object.find("width") != nullptr ? own.size : model.size;
        const bool slanted = attribute(map_, "orientation") == "isometric";
        const Vec2d middle =
            shape == "gid" ? Vec2d{slanted ? 0 : size.x / 2, -size.y / 2} : projection_.of_vector(size * 0.5);
        markers_.push_back({.object = &object,
                            .at = offset + projection_.of_point(pair_of(object, "x", "y")) +
                                  Transform::rotation(own.rotation).of_vector(middle),
                            .layer = marked_layers_.size() - 1,
                            .name = object.find("name") != nullptr ? attribute(object, "name") : model.name,
                            .type = type,
                            .is_point = size == Vec2d{},
                            .hidden = !visible || !own.visible});
    }

    void add_object(const Template& object, const Rect2d& box, const Transform& placed, const Location& location) {
        if (object.points.size() > 1) {
            add_solid(object.shape == "polygon" ? DrawnSolid::polygon : DrawnSolid::fence, object.points, placed,
                      location);
        } else if (object.shape != "text" && object.points.empty() && box.size.x > 0 && box.size.y > 0) {
            add_solid(object.shape == "ellipse" ? DrawnSolid::ellipse : DrawnSolid::polygon, box.corners(), placed,
                      location);
        } else if (object.shape != "text") {
            pen_.warn(location, "this object has no area, so it makes no obstacle");
        }
    }

    /// The object of its template, or else an empty one.
    const Template& template_of(const Value& object) {
        const std::string name(attribute(object, "template"));
        const auto [known, added] = templates_.try_emplace(name);
        if (!added || name.empty()) {
            return known->second;
        }
        std::optional<DrawingFile> source = file_.open_beside(name, object.location, pen_.drawing);
        if (!source) {
            pen_.warn(object.location,
                      "the template " + in_quotes(name) + " is missing, so any line in it is left out");
            return known->second;
        }
        const Value* const model = part_called(source->tree(), "object");
        if (model == nullptr) {
            throw InputError(source->location(), "this template has no object");
        }
        return known->second = model_of(*model, collision_.has_value());
    }

    DrawingFile& file_;
    const Value& map_;
    const std::optional<Collision>& collision_;
    Pen& pen_;
    Transform projection_;
    std::vector<std::string> layers_; ///< Those around the objects that are being read.
    std::map<std::string, Template> templates_;
    bool has_markers_ = false; ///< Whether the layer that is being read is among `marked_layers_`.
    std::vector<Marker> markers_;
    std::vector<std::vector<std::string>> marked_layers_;
};

bool is_tiled_map(DrawingFile& file) {
    const Value& root = file.tree();
    const std::vector<Value>& layers = parts_of(root, "layers");
    const auto is_tiled = [](const Value& layer) {
        const std::string_view kind = attribute(layer, "type");
        return kind == "objectgroup" || kind == "tilelayer" || kind == "group";
    };
    return root.text == "map" ||
           (root.text.empty() && root.find("layers") != nullptr &&
            (root.find("tilewidth") != nullptr || std::any_of(layers.begin(), layers.end(), is_tiled)));
}

} // namespace

const Importer tiled_importer{
    .name = "a Tiled map (TMX or JSON)",
    .recognises = is_tiled_map,
    .read = [](DrawingFile& file, Pen& pen) { const TiledReader reader(file, pen); },
    .no_route = "there is no route in this map: draw a polyline in an object layer, or link or number some points "
                "there (polygons and the shapes of "
                "tilesets are not routes)",
    .solids = "layer or class",
};

} // namespace throng::detail
