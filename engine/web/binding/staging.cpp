#include "reports.hpp"

#include <throng/core/described.hpp>
#include <throng/geometry/zones.hpp>
#include <throng/reflect/reader.hpp>
#include <throng/scene/shown_scenery.hpp>

#include <algorithm>

namespace throng::web {
namespace {

using meta::find_member;

/// The page paints the scenery anew at each edit, so it shows no more pieces than this.
constexpr std::size_t most_pieces = 2000;
constexpr int scatter_tries = 30;
/// Cells along each side of a filled zone's mask: as many as it has of the page's pixels, about, within these.
constexpr float least_mask_side = 4;
constexpr float most_mask_side = 96;
constexpr float page_pixels = 1500;

Value colour_of(const std::optional<Colour>& colour) {
    return colour ? to_value(*colour) : Value();
}

bool is_clear(Vec2 at, float radius, const Scene& scene, std::span<const Scenery> shown) {
    constexpr float verge = 6;
    const auto on_road = [&](const PathRef& path) { return path->locate(at).gap < radius + verge; };
    const auto on_fill = [&](const Scenery& other) {
        return other.sprite.empty() && other.layer >= 0 && other.zone.edge(at).distance < radius;
    };
    const auto paths = scene.paths.all();
    return std::none_of(paths.begin(), paths.end(), on_road) && std::none_of(shown.begin(), shown.end(), on_fill);
}

/// Each piece has its own random numbers, so that a road which moves one leaves the others where they are.
void scatter(const Scenery& scenery, const Scene& scene, std::span<const Scenery> shown, Random seed,
             std::vector<Value>& pieces) {
    for (int index = 0; index < std::min<int>(scenery.count, most_pieces) && pieces.size() < most_pieces; ++index) {
        Random random = seed.keyed(index);
        for (int attempt = 0; attempt < scatter_tries; ++attempt) {
            const Vec2 at = scenery.zone ? scenery.zone.sample(random) : scenery.at;
            const float size = scenery.size ? random.uniform(*scenery.size) : 0;
            const float angle = random.uniform(scenery.angle);
            const std::uint32_t frame = scenery.zone ? random.below(256) : 0;
            if (!scenery.zone || is_clear(at, size / 2, scene, shown)) {
                pieces.push_back(record_of({{"sprite", Value::of_text(scenery.sprite)},
                                            {"at", report_of(at)},
                                            {"size", Value::of_number(size)},
                                            {"angle", Value::of_number(angle)},
                                            {"frame", Value::of_number(frame)},
                                            {"colour", colour_of(scenery.colour)},
                                            {"layer", Value::of_number(scenery.layer)}}));
                break;
            }
        }
    }
}

/// A digit for each cell, row by row: 9 where the zone covers it, and 0 where it does not.
std::string mask_of(const Zone& zone, const Box& box, Vec2 scene_size) {
    const Vec2 shares = (box.max - box.min) / scene_size;
    const int side =
        static_cast<int>(std::clamp(page_pixels * std::max(shares.x, shares.y), least_mask_side, most_mask_side));
    const Vec2 cell = (box.max - box.min) / static_cast<float>(side);
    const float blur = std::max({cell.x, cell.y, 0.01F});
    std::string mask;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const float distance = zone.edge(box.min + cell * (Vec2(column, row) + 0.5F)).distance;
            mask += static_cast<char>('0' + static_cast<int>(std::clamp(5 - 10 * distance / blur, 0.F, 9.F)));
        }
    }
    return mask;
}

/// The page draws discs and rectangles itself, and any other zone by a mask.
Value fill_of(const Scenery& scenery, Vec2 size) {
    const Zone& zone = scenery.zone;
    const bool is_simple = zone.get<Disc>() != nullptr || zone.get<Rectangle>() != nullptr;
    const auto framed = [&](Vec2 at) { return Vec2{std::clamp(at.x, 0.F, size.x), std::clamp(at.y, 0.F, size.y)}; };
    const Box whole = zone.bounds();
    const Box box = is_simple ? whole : Box{framed(whole.min - 2.F), framed(whole.max + 2.F)};
    return record_of({{"min", report_of(box.min)},
                      {"max", report_of(box.max)},
                      {"shape", Value::of_text(std::string(zone.type()))},
                      {"mask", Value::of_text(is_simple ? "" : mask_of(zone, box, size))},
                      {"ground", to_value(scenery.ground)},
                      {"colour", colour_of(scenery.colour)},
                      {"layer", Value::of_number(scenery.layer)}});
}

/// The point's x and y, in whichever form it is written; null unless both are plain numbers.
std::array<const Value*, 2> coordinates_of(const Value& point) {
    const Value::Member* const at = find_member(point, "at");
    const Value& pair = at != nullptr ? at->value : point;
    const Value::Member* const x = find_member(pair, "x");
    const Value::Member* const y = find_member(pair, "y");
    std::array<const Value*, 2> both{};
    if (pair.items.size() == 2) {
        both = {&pair.items.front(), &pair.items.back()};
    } else if (x != nullptr && y != nullptr) {
        both = {&x->value, &y->value};
    }
    const auto is_number = [](const Value* value) { return value != nullptr && value->kind == Value::Kind::number; };
    return is_number(both[0]) && is_number(both[1]) ? both : std::array<const Value*, 2>{};
}

Value written_points(const Value& written) {
    Value found = Value::of_list();
    const Value::Member* const paths = find_member(written, "paths");
    if (paths == nullptr) {
        return found;
    }
    for (const meta::NamedValue& path : meta::items_of(paths->value, "path")) {
        const Value::Member* const listed = find_member(*path.value, "points");
        const std::vector<Value>& points = listed != nullptr ? listed->value.items : path.value->items;
        for (std::size_t index = 0; index < points.size(); ++index) {
            if (const auto [x, y] = coordinates_of(points[index]); x != nullptr) {
                const auto pair = [](double a, double b) {
                    return Value::of_list({Value::of_number(a), Value::of_number(b)});
                };
                found.items.push_back(record_of({{"path", Value::of_text(path.name)},
                                                 {"index", Value::of_number(index)},
                                                 {"at", pair(x->number, y->number)},
                                                 {"offsets", pair(x->location.offset, y->location.offset)}}));
            }
        }
    }
    return found;
}

} // namespace

Value staging_of(const Scene& scene, const Value& written) {
    const Background& background = scene.background;
    std::vector<Value> pieces;
    std::vector<Value> fills;
    std::uint64_t scattered = 0;
    const std::vector<Scenery> shown = shown_scenery(scene);
    for (const Scenery& scenery : shown) {
        if (scenery.sprite.empty()) {
            fills.push_back(fill_of(scenery, scene.size));
        } else {
            scatter(scenery, scene, shown, Random(scattered++), pieces);
        }
    }
    return record_of({{"files", list_of(scene.files, Value::of_text)},
                      {"ground", to_value(background.ground_under(scene.paths))},
                      {"colour", colour_of(background.colour)},
                      {"picture", Value::of_text(background.picture)},
                      {"roads", Value::of_boolean(background.roads)},
                      {"pieces", Value::of_list(std::move(pieces))},
                      {"fills", Value::of_list(std::move(fills))},
                      {"points", written_points(written)}});
}

} // namespace throng::web
