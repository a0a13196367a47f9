#include <game/cli/commands.hpp>

#include <game/cli/console.hpp>
#include <game/cli/outputs.hpp>
#include <game/rules/seal.hpp>

#include <throng/core/described.hpp>
#include <throng/core/spelling.hpp>
#include <throng/io/text_file.hpp>
#include <throng/scene/drawing.hpp>
#include <throng/scene/json.hpp>
#include <throng/scene/scene.hpp>
#include <throng/scene/warnings.hpp>

#include <fmt/format.h>
#include <zlib.h>

#include <filesystem>
#include <set>

namespace throng::cli {
namespace {

/// The crowd is measured by its road, so that it looks alike in a drawing of any scale, and fills under half of it.
constexpr float radii_across_road = 14;
constexpr double walkers_a_second = 20;
/// A road that has no width of its own gets this share of the scene's longer side.
constexpr float usual_width_share = 0.035F;
/// A list may have 1,000 actions or zones, so the obstacles of a large map are grouped in unions.
constexpr std::size_t most_obstacles_apart = 500;
constexpr std::size_t most_in_union = 1000;
constexpr std::string_view seal_key = "$imported";

Vec2 parse_size(const std::string& text) {
    const std::size_t cross = text.find_first_of("xX");
    const auto width = parse_number(text.substr(0, cross));
    const auto height = cross != std::string::npos ? parse_number(text.substr(cross + 1)) : std::nullopt;
    if (!width || !height || std::min(*width, *height) < 1 || std::max(*width, *height) > limits::magnitude) {
        throw UsageError("--fit must be a size such as 1600x760, not " + in_quotes(text));
    }
    return Vec2(*width, *height);
}

/// To so many digits of `scale`.
Value rounded(double number, double scale, int digits) {
    const double places = std::pow(10.0, std::max(digits - 1 - std::floor(std::log10(scale)), 0.0));
    return Value::of_number(std::round(number * places) / places + 0.0);
}

/// With the points' own widths, if they have a `width` to differ from.
Value points_of(const DrawnLine& line, float extent, std::optional<float> width) {
    constexpr int digits = 7;
    const auto pair = [extent](Vec2 point) {
        return Value::of_list({rounded(point.x, extent, digits), rounded(point.y, extent, digits)});
    };
    Value points = Value::of_list();
    for (const PathPoint& point : line.points) {
        const bool has_width = point.width && width && *point.width != *width;
        const bool is_bare = !point.in && !point.out && !has_width;
        Value& entry = points.items.emplace_back(is_bare ? pair(point.at) : Value::of_object());
        if (!is_bare) {
            entry.set("at", pair(point.at));
        }
        if (has_width) {
            entry.set("width", to_value(*point.width));
        }
        if (point.in) {
            entry.set("in", pair(*point.in));
        }
        if (point.out) {
            entry.set("out", pair(*point.out));
        }
    }
    return points;
}

Value emitter_on(const Path& path) {
    const float width = path.design().width;
    Value emitter = Value::of_object();
    emitter.set("name", Value::of_text(path.name()));
    Value& walkers = emitter.set("walkers", Value::of_object());
    walkers.set("path", Value::of_text(path.name()));
    walkers.set("rate", Value::of_number(walkers_a_second));
    if (path.design().closed) { // one lap's worth
        const double count = walkers_a_second * path.length() / width;
        walkers.set("count", Value::of_number(std::ceil(std::min<double>(count, limits::particles))));
    }
    walkers.set("speed", Value::of_list({rounded(0.9F * width, width, 2), rounded(1.1F * width, width, 2)}));
    const float radius = std::min(width / radii_across_road, 1e6F);
    walkers.set("radius", rounded(radius, radius, 2));
    walkers.set("sprite", Value::of_text("grunt"));
    return emitter;
}

float usual_width(Vec2 size) {
    const float width = usual_width_share * std::max(size.x, size.y);
    return static_cast<float>(rounded(width, width, 2).number);
}

bool is_quickest(const DrawnLine& line, const Drawing& drawing, const ImportOptions& options) {
    return options.route.empty() ? !drawing.solids.empty() && line.points.size() == 2 : options.route == "quickest";
}

/// Walkers who find their own way would go round the outside of a map, so one that holds their lines is fenced.
std::vector<DrawnSolid> fence_of(const Drawing& drawing, const ImportOptions& options) {
    std::vector<DrawnSolid> fence;
    const std::vector<Vec2>& rim = drawing.rim;
    const float thickness = 2 * options.width.value_or(drawing.width.value_or(1));
    const auto finds_way = [&](const DrawnLine& line) { return is_quickest(line, drawing, options); };
    for (std::size_t side = 0; side < rim.size() && std::ranges::any_of(drawing.lines, finds_way); ++side) {
        const Vec2 from = rim[side];
        const Vec2 to = rim[(side + 1) % rim.size()];
        const Vec2 along = unit(to - from) * thickness;
        const Vec2 out = -perpendicular(along);
        const auto is_outside = [&](const PathPoint& point) {
            return dot(point.at - from, unit(out)) > thickness / 100;
        };
        for (const DrawnLine& line : drawing.lines) {
            if (std::ranges::any_of(line.points, is_outside)) {
                return {};
            }
        }
        fence.push_back({DrawnSolid::polygon, {from, from + out, to + along + out, to + along}, drawing.location});
    }
    return fence;
}

Value obstacles_of(const Drawing& drawing) {
    const std::size_t together = drawing.solids.size() > most_obstacles_apart ? most_in_union : 1;
    Value actions = Value::of_list();
    for (std::size_t first = 0; first < drawing.solids.size(); first += together) {
        Value zones = Value::of_list();
        for (const DrawnSolid& solid :
             std::span(drawing.solids).subspan(first, std::min(together, drawing.solids.size() - first))) {
            zones.items.emplace_back(to_value(solid.zone())).location = solid.location;
        }
        Value& action = actions.items.emplace_back(Value::of_object());
        action.set("type", Value::of_text("obstacle"));
        Value& zone = action.set("zone", together == 1 ? std::move(zones.items.front()) : Value::of_object());
        if (together > 1) {
            zone.set("type", Value::of_text("union"));
            zone.set("zones", std::move(zones));
        }
    }
    return actions;
}

/// Without its emitters.
Value scene_of(const Drawing& drawing, const ImportOptions& options) {
    const Box bounds = drawing.bounds();
    const Vec2 corner = drawing.frame ? drawing.frame->max : bounds.max * 1.05F;
    const Vec2 size{std::ceil(std::max(corner.x, 1.F)), std::ceil(std::max(corner.y, 1.F))};
    const float width = options.width.value_or(drawing.width.value_or(usual_width(size)));
    Value scene = Value::of_object();
    scene.set("version", Value::of_number(1));
    scene.set("name", Value::of_text(std::filesystem::path(options.file).stem().string()));
    scene.set("size", to_value(size));
    Value& paths = scene.set("paths", Value::of_object());
    for (const DrawnLine& line : drawing.lines) {
        Value path = Value::of_object();
        path.location = line.location;
        const auto wide =
            std::ranges::find_if(line.points, [](const PathPoint& point) { return point.width.has_value(); });
        const std::optional<float> own = options.width || wide == line.points.end() ? std::nullopt : wide->width;
        path.set("points", points_of(line, std::max(length(bounds.max - bounds.min), 1e-6F), own));
        path.set("width", to_value(own.value_or(width)));
        if (is_quickest(line, drawing, options)) {
            path.set("route", to_value(Routing::quickest));
        } else {
            path.set("smoothing",
                     options.smoothing.empty() ? to_value(drawing.smoothing) : Value::of_text(options.smoothing));
        }
        if (line.closed) {
            path.set("closed", Value::of_boolean(true));
        }
        if (!line.next.empty()) {
            path.set("next", to_value(line.next));
        }
        paths.members.push_back({line.name, line.location, std::move(path)});
    }
    if (!drawing.solids.empty()) {
        scene.set("actions", obstacles_of(drawing));
    }
    return scene;
}

/// A scene's view starts at [0, 0], and a page may start before that.
void move_page_into_view(Drawing& drawing) {
    const Vec2 shift{std::max(-drawing.frame->min.x, 0.F), std::max(-drawing.frame->min.y, 0.F)};
    drawing.transform({0, 0}, 1, shift);
    drawing.frame = Box{drawing.frame->min + shift, drawing.frame->max + shift};
}

std::optional<std::string> inflated(std::string_view bytes, std::size_t size) {
    constexpr int zlib_or_gzip = 32 + MAX_WBITS;
    std::string plain(size, 0);
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(plain.data());
    stream.avail_out = static_cast<uInt>(size);
    const bool whole = inflateInit2(&stream, zlib_or_gzip) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return whole && stream.avail_out == 0 ? std::optional(std::move(plain)) : std::nullopt;
}

Drawing prepared_drawing(const ImportOptions& options) {
    const std::optional<Vec2> size = options.fit.empty() ? std::nullopt : std::optional(parse_size(options.fit));
    const Collision collision{options.collision, inflated};
    Drawing drawing = load_drawing(options.file, options.no_collision ? std::nullopt : std::optional(collision));
    drawing.select(options.names, options.layers);
    if (options.join) {
        drawing.join();
    }
    if (drawing.lines.size() > limits::named_items) {
        throw InputError(drawing.location, fmt::format("there are {} lines, and a scene may have {} paths; choose some "
                                                       "with --name or --layer",
                                                       drawing.lines.size(), limits::named_items));
    }
    if (options.reverse) {
        drawing.reverse();
    }
    if (size) {
        drawing.fit(*size, std::min(options.width.value_or(usual_width(*size)), std::min(size->x, size->y) / 4));
    } else if (drawing.frame) {
        move_page_into_view(drawing);
    }
    const Box bounds = drawing.bounds();
    if (const Vec2 middle = bounds.middle(); !Box{{0, 0}, drawing.frame.value_or(bounds).max}.contains(middle)) {
        drawing.warnings.push_back({Diagnostic::Severity::warning, drawing.location,
                                    "most of the lines lie outside the scene's view; --fit WxH brings them in"});
    }
    const std::vector<DrawnSolid> fence = fence_of(drawing, options);
    drawing.solids.insert(drawing.solids.end(), fence.begin(), fence.end());
    return drawing;
}

/// Whether replacing the file would lose anything that an import could not make again.
bool holds_work(const std::string& file) {
    try {
        return would_be_replaced(file) && !game::is_sealed_json(seal_key, load_document(file)->text);
    } catch (const InputError&) {
        return true;
    }
}

} // namespace

int import_drawing(const ImportOptions& options, const Registry& registry) {
    expect_apart(options.output, {options.file});
    const Drawing drawing = prepared_drawing(options);
    report(drawing.warnings);
    Value file = scene_of(drawing, options);
    const Scene scene = read_scene(file, registry);
    Value& emitters = file.set("emitters", Value::of_list());
    Value names = Value::of_list();
    std::vector<std::vector<std::string>> rows;
    std::set<std::string> branches;
    for (const DrawnLine& line : drawing.lines) {
        branches.insert(line.next.begin(), line.next.end());
    }
    for (const PathRef& path : scene.paths.all()) {
        if (!branches.contains(path->name())) {
            emitters.items.push_back(emitter_on(*path));
        }
        names.items.push_back(Value::of_text(path->name()));
        rows.push_back({path->name(), path->design().closed ? "closed" : "open",
                        counted(std::ssize(path->design().points), "point"),
                        path->design().route == Routing::quickest ? "by the quickest way"
                                                                  : fmt::format("{:.0f} long", path->length())});
    }
    const std::int64_t obstacles = std::ssize(drawing.solids);
    if (obstacles > 0) {
        report(scene_warnings(read_scene(file, registry)));
    }
    if (!options.force && holds_work(options.output)) {
        throw Error(options.output + " holds work that did not come from an import; --force replaces it");
    }
    save_text(options.output, game::sealed_json(seal_key, to_json(file)));

    if (options.json) {
        Value results = Value::of_object();
        results.set("paths", std::move(names));
        results.set("obstacles", Value::of_number(static_cast<double>(obstacles)));
        print_json(results);
    } else {
        print(fmt::format("Wrote {}{} to {}{}\n{}{}{} {}\n", counted(std::ssize(rows), "path"),
                          obstacles > 0 ? " and " + counted(obstacles, "obstacle") : "", options.output,
                          rows.empty() ? "" : ":", table(rows, 2),
                          drawing.set_aside.empty() ? "" : "Left out, unless --name asks: " + drawing.left_out() + "\n",
                          rows.empty() ? "Draw a path with: throng edit" : "Watch it with: throng play",
                          shell_word(options.output)));
    }
    return done;
}

} // namespace throng::cli
