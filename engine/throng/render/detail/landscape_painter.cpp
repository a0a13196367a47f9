#include <throng/render/detail/landscape_painter.hpp>

#include <throng/core/described.hpp>
#include <throng/render/detail/blend.hpp>
#include <throng/render/detail/picture_file.hpp>

#include <limits>
#include <utility>

namespace throng::detail {
namespace {

/// One piece of litter lies in each square of this side, in world units.
constexpr float litter_spacing = 38;
constexpr int scatter_tries = 30;
constexpr int picture_width = 3072;

Surface surface_of(const LandscapeDesign& design) {
    return {design.background.ground_under(design.paths), design.background.colour};
}

std::vector<Figure> litter_of(GroundKind ground, Sprites& sprites) {
    const auto piece = [&](std::string_view name, float size, Colour tint) {
        return Figure{.sprite = sprites.load(name), .size = size, .tint = tint};
    };
    switch (ground) {
    case GroundKind::grass:
        return {piece("tuft", 13, {62, 112, 52, 220}),  piece("tuft", 10, {62, 112, 52, 170}),
                piece("tuft", 12, {140, 190, 90, 200}), piece("tuft", 9, {140, 190, 90, 150}),
                piece("tuft", 11, {72, 124, 56, 200}),  piece("flowers", 11, {255, 255, 255, 210})};
    case GroundKind::sand:
        return {piece("pebbles", 11, {190, 145, 90, 220}), piece("pebbles", 8, {240, 205, 145, 200}),
                piece("tuft", 10, {150, 125, 60, 170}), piece("pebbles", 7, {175, 130, 80, 140})};
    case GroundKind::snow:
        return {piece("pebbles", 9, {200, 215, 230, 150}), piece("tuft", 9, {140, 160, 175, 120}),
                piece("star", 5, {255, 255, 255, 230}), piece("pebbles", 8, {255, 255, 255, 160})};
    case GroundKind::ash:
        return {piece("pebbles", 12, {92, 84, 98, 230}), piece("pebbles", 9, {40, 35, 44, 230}),
                piece("tuft", 10, {28, 24, 30, 200}), piece("dot", 5, {255, 120, 40, 190})};
    case GroundKind::stars:
        return {piece("dot", 3, {255, 255, 255, 150}),    piece("dot", 3, {170, 190, 255, 190}),
                piece("dot", 4, {255, 235, 200, 230}),    piece("dot", 2.5F, {255, 255, 255, 110}),
                piece("dot", 3.5F, {200, 215, 255, 120}), piece("star", 6, {215, 228, 255, 220})};
    default:
        return {};
    }
}

bool is_clear(Vec2 at, float radius, const LandscapeDesign& design) {
    const auto on_road = [&](const PathRef& path) {
        if (path->design().look == PathLook::none) {
            return false;
        }
        const auto on_place = [&](const Wayline& line) { return length(line.at - at) < line.width / 2 + radius + 6; };
        return path->design().route == Routing::quickest ? std::ranges::any_of(path->waylines(), on_place)
                                                         : path->locate(at).gap < radius + 6;
    };
    const auto on_fill = [&](const Scenery& other) {
        return other.sprite.empty() && other.layer >= 0 && other.zone.edge(at).distance < radius;
    };
    const auto paths = design.paths.all();
    return std::none_of(paths.begin(), paths.end(), on_road) &&
           std::none_of(design.scenery.begin(), design.scenery.end(), on_fill);
}

std::vector<Figure> place(const Scenery& scenery, const LandscapeDesign& design, Sprites& sprites, Random seed) {
    const SpriteId sprite = sprites.load(scenery.sprite);
    const SpriteTraits& traits = sprites.traits(sprite);
    const auto make = [&](Random& random) {
        return Figure{.sprite = sprite,
                      .at = scenery.zone ? scenery.zone.sample(random) : scenery.at,
                      .size = scenery.size ? random.uniform(*scenery.size) / traits.body : traits.size,
                      .degrees = random.uniform(scenery.angle),
                      .tint = scenery.colour.value_or(Colour{}),
                      .frame = static_cast<std::uint8_t>(scenery.zone ? random.below(256) : 0)};
    };
    std::vector<Figure> figures;
    for (int i = 0; i < scenery.count; ++i) {
        Random random = seed.keyed(i); // its own, so that a road which moves one leaves the others where they are
        for (int attempt = 0; attempt < scatter_tries; ++attempt) {
            const Figure figure = make(random);
            if (!scenery.zone || is_clear(figure.at, figure.size / 2, design)) {
                figures.push_back(figure);
                break;
            }
        }
    }
    std::stable_sort(figures.begin(), figures.end(), [](const Figure& a, const Figure& b) { return a.at.y < b.at.y; });
    return figures;
}

/// Mixed from the four pixels nearest to a place in a picture, whose edge goes on.
Pixel smoothly_at(const Bitmap& picture, Vec2 place) {
    const auto fixed = [](float at, float side) { // in 256ths, from the first pixel's centre
        return static_cast<int>(std::min(std::max(0.5F, at), side - 0.5F) * 256 + 128) - 256;
    };
    const int x = fixed(place.x, picture.size().x);
    const int y = fixed(place.y, picture.size().y);
    const auto along = [&](int row) {
        const Pixel* pixels = picture.row(std::min(row, picture.height() - 1));
        return between(pixels[x / 256], pixels[std::min(x / 256 + 1, picture.width() - 1)], x % 256);
    };
    return between(along(y / 256), along(y / 256 + 1), y % 256);
}

template <class... Parts>
std::string bytes_of(const Parts&... parts) {
    std::string bytes;
    (bytes.append(reinterpret_cast<const char*>(&parts), sizeof(parts)), ...);
    return bytes;
}

void append_bytes(const Value& value, std::string& bytes) { // NOLINT(misc-no-recursion)
    bytes += bytes_of(value.number, value.boolean) + value.text;
    for (const Value& item : value.items) {
        append_bytes(item, bytes);
    }
    for (const Value::Member& member : value.members) {
        append_bytes(member.value, bytes);
    }
}

} // namespace

LandscapePainter::LandscapePainter(const LandscapeDesign& design, Sprites& sprites, const LandscapePainter* before)
    : sprites_(&sprites), size_(design.size), surface_(surface_of(design)), picture_name_(design.background.picture),
      litter_(litter_of(surface_.ground, sprites)) {
    if (before != nullptr && before->picture_name_ == picture_name_) {
        picture_ = before->picture_;
    } else if (!picture_name_.empty()) {
        picture_ = std::make_shared<Bitmap>(PictureFile(sprites.file_of(picture_name_)).at_width(picture_width));
    }
    if (design.background.roads) {
        roads_ = road_pieces(design.paths);
        bridges_ = bridge_pieces(design.paths);
    }
    for (const Scenery& scenery : design.scenery) {
        scenery.validate();
    }
    std::uint64_t scattered = 0;
    for (const Scenery& scenery : design.scenery) {
        if (scenery.sprite.empty()) {
            layers_.push_back({scenery.layer, scenery.zone, {scenery.ground, scenery.colour}});
        } else {
            (sprites.traits(sprites.load(scenery.sprite)).is_animated() ? animated_ : layers_)
                .push_back({.layer = scenery.layer, .figures = place(scenery, design, sprites, Random(scattered++))});
        }
    }
    std::ranges::stable_sort(layers_, {}, &Layer::layer);
    std::ranges::stable_sort(animated_, {}, &Layer::layer);
}

std::vector<Figure> LandscapePainter::moving(bool overhead, double seconds) const {
    constexpr double out_of_step = 0.618; // seconds, from each piece to the next
    std::vector<Figure> figures;
    for (const Layer& layer : animated_) {
        if ((layer.layer > 0) != overhead) {
            continue;
        }
        for (Figure figure : layer.figures) {
            figure.frame =
                sprites_->traits(figure.sprite).frame_at(seconds + out_of_step * static_cast<double>(figures.size()));
            figures.push_back(figure);
        }
    }
    return figures;
}

bool LandscapePainter::has_ground_of(const LandscapePainter& other) const {
    return size_ == other.size_ && picture_ == other.picture_ && surface_.ground == other.surface_.ground &&
           surface_.colour == other.surface_.colour;
}

std::map<std::string, Box> LandscapePainter::parts() const {
    constexpr float widest_bank = 40;
    std::map<std::string, Box> parts;
    const auto line = [](const Wayline& own) { return bytes_of(own.at, own.direction, own.width); };
    for (const BridgePiece& piece : bridges_) {
        parts[line(piece.from) + line(piece.to) + bytes_of(piece.from.distance, piece.ends)] = piece.bounds;
    }
    for (const RoadPiece& piece : roads_) {
        parts[line(piece.from) + line(piece.to) + bytes_of(piece.walls, piece.place)] = piece.bounds;
    }
    std::map<std::string, int> repeats;
    std::string beneath; // so that two fills which change places differ
    for (const Layer& layer : layers_) {
        if (layer.filled) {
            const std::string kind =
                bytes_of(layer.layer, layer.surface.ground, layer.surface.colour.value_or(Colour{0, 0, 0, 0}));
            std::string key = kind + bytes_of(layer.filled.bounds(), layer.filled.area());
            append_bytes(to_value(layer.filled), key);
            parts[key + std::exchange(beneath, kind) + bytes_of(repeats[key]++)] =
                layer.filled.bounds().grown(widest_bank);
        }
        for (const Figure& own : layer.figures) {
            const std::string key =
                bytes_of(layer.layer, own.sprite, own.at, own.size, own.degrees, own.tint, own.frame);
            parts[key + bytes_of(repeats[key]++)] = Box{own.at, own.at}.grown(1.25F * own.size);
        }
    }
    return parts;
}

std::optional<Box> LandscapePainter::difference_from(const LandscapePainter& other) const {
    const std::array<std::map<std::string, Box>, 2> both{parts(), other.parts()};
    std::optional<Box> changed;
    for (const std::size_t side : {0U, 1U}) {
        for (const auto& [key, bounds] : both.at(side)) {
            if (!both.at(1 - side).contains(key)) {
                changed = bounds.joined(changed.value_or(bounds));
            }
        }
    }
    return changed;
}

void LandscapePainter::paint_under(const Canvas& canvas, const Camera& camera) const {
    paint_ground(canvas, camera, surface_);
    paint_litter(canvas, camera);
    paint_picture(canvas, camera);
    paint_layers(canvas, camera, std::numeric_limits<int>::min(), -1);
    paint_roads(canvas, camera, surface_, roads_);
    paint_layers(canvas, camera, 0, 0);
    paint_bridges(canvas, camera, bridges_);
}

void LandscapePainter::paint_over(const Canvas& canvas, const Camera& camera) const {
    for (int y = canvas.clip.top; y < canvas.clip.bottom; ++y) {
        std::fill_n(canvas.row(y) + canvas.clip.left, canvas.clip.width(), 0);
    }
    paint_layers(canvas, camera, 1, std::numeric_limits<int>::max());
}

void LandscapePainter::paint_layers(const Canvas& canvas, const Camera& camera, int lowest, int highest) const {
    const Box seen = camera.to_world(canvas.clip);
    for (const Layer& layer : layers_) {
        if (layer.layer < lowest || layer.layer > highest) {
            continue;
        }
        if (layer.filled) {
            paint_zone(canvas, camera, layer.surface, layer.filled);
        }
        for (const Figure& figure : layer.figures) {
            if (seen.grown(1.25F * figure.size).contains(figure.at)) {
                paint(canvas, camera, figure);
            }
        }
    }
}

void LandscapePainter::paint_litter(const Canvas& canvas, const Camera& camera) const {
    constexpr float least_spacing = 9; // in pixels; any closer, and the litter is too small to see
    if (litter_.empty() || litter_spacing * camera.scale < least_spacing) {
        return;
    }
    const PixelBox cells = Camera{1 / litter_spacing}.to_screen(camera.to_world(canvas.clip).grown(litter_spacing / 3));
    for (int y = cells.top; y < cells.bottom; ++y) {
        for (int x = cells.left; x < cells.right; ++x) {
            Random random = Random(x).keyed(y);
            Figure figure = litter_[random.below(static_cast<std::uint32_t>(litter_.size()))];
            figure.at = (Vec2(x, y) + Vec2{random.uniform(), random.uniform()}) * litter_spacing;
            figure.size *= random.uniform({0.7F, 1.2F});
            figure.degrees = random.uniform({-20, 20});
            paint(canvas, camera, figure);
        }
    }
}

void LandscapePainter::paint_picture(const Canvas& canvas, const Camera& camera) const {
    if (!picture_) {
        return;
    }
    const PixelBox box = camera.to_screen(Box{{0, 0}, size_}).within(canvas.clip);
    for (int y = box.top; y < box.bottom; ++y) {
        for (int x = box.left; x < box.right; ++x) {
            const Vec2 texel = camera.to_world(Vec2(x, y) + 0.5F) * picture_->size() / size_;
            canvas.row(y)[x] = over(smoothly_at(*picture_, texel), canvas.row(y)[x]);
        }
    }
}

void LandscapePainter::paint(const Canvas& canvas, const Camera& camera, Figure figure) const {
    figure.at = camera.to_screen(figure.at);
    figure.size *= camera.scale;
    sprites_->draw(canvas, figure);
}

} // namespace throng::detail
