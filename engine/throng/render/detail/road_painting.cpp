// Roads are painted from each pixel's distance to the nearest one, so forks and crossings join without a seam.
#include <throng/render/detail/grain.hpp>
#include <throng/render/detail/terrain.hpp>

namespace throng::detail {
namespace {

/// In world units: how far beside a road anything of it is painted, and the parts of that.
constexpr float verge = 14;
constexpr float edge_width = 2.2F;
constexpr float wall_width = 7;
/// The length of a piece of a curve whose own waylines may be too few to look smooth.
constexpr float piece_length = 8;
constexpr int most_pieces = 4000;

struct Style {
    unsigned middle;
    unsigned side;
    unsigned edge;
};

Style style_for(GroundKind ground) {
    switch (ground) {
    case GroundKind::sand:
        return {0xf3e0b4, 0xe6cb96, 0x9c7040};
    case GroundKind::snow:
        return {0xc2b7a8, 0xa79c92, 0x76849a};
    case GroundKind::ash:
        return {0xc9b9a5, 0xab9a8b, 0x221e26};
    default:
        return {0xe3cd9c, 0xcdb07a, 0x5d6534};
    }
}

RoadPiece end_behind(const Wayline& line) {
    return {line, line, Box{line.at, line.at}.grown(line.width / 2 + verge), true};
}

/// For each pixel of a canvas, how far it lies outside the nearest road, and whether that road has walls.
class RoadField {
public:
    RoadField(const PixelBox& box, const Camera& camera) : box_(box), camera_(camera) {}

    void add(const RoadPiece& piece) {
        const PixelBox box = camera_.to_screen(piece.bounds).within(box_);
        if (box.empty()) {
            return;
        }
        if (open_.empty()) {
            open_.assign(static_cast<std::size_t>(box_.width()) * box_.height(), verge);
            walled_ = open_;
        }
        used_ = used_.joined(box);
        const Wayline from = piece.from;
        const Wayline to = piece.to;
        constexpr float overlap = 0.01F; // keeps rounding from leaving a crack between two pieces
        if (piece.end) {
            lower(box, piece.walls, [=](Vec2 p) {
                return dot(p - from.at, from.direction) < overlap ? length(p - from.at) - from.width / 2 : verge;
            });
            return;
        }
        const Vec2 left = from.point(-0.5F);
        const Vec2 right = from.point(0.5F);
        const Vec2 left_side = lane_direction(from, to, -0.5F);
        const Vec2 right_side = lane_direction(from, to, 0.5F);
        lower(box, piece.walls, [=](Vec2 p) {
            const float beyond = std::max(dot(from.at - p, from.direction), dot(p - to.at, to.direction));
            return beyond < overlap ? std::max(cross(p - left, left_side), cross(right_side, p - right)) : verge;
        });
    }

    const PixelBox& used() const { return used_; }
    float outside(int x, int y) const { return std::min(open_[index(x, y)], walled_[index(x, y)]); }
    bool walled(int x, int y) const { return walled_[index(x, y)] < open_[index(x, y)] + 0.5F; }
    /// How far an edge is smoothed to either side, in world units.
    float blur() const { return 0.6F / camera_.scale; }

private:
    std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y - box_.top) * box_.width() + (x - box_.left);
    }

    template <class Distance>
    void lower(const PixelBox& box, bool walls, const Distance& distance) {
        const float step = 1 / camera_.scale;
        const Vec2 origin = camera_.origin - 0.5F;
        for (int y = box.top; y < box.bottom; ++y) {
            float* row = &(walls ? walled_ : open_)[index(box.left, y)];
            for (int x = 0; x < box.width(); ++x) {
                row[x] = std::min(row[x], distance((Vec2(box.left + x, y) - origin) * step));
            }
        }
    }

    PixelBox box_;
    Camera camera_;
    PixelBox used_;
    std::vector<float> open_;
    std::vector<float> walled_;
};

/// For grounds with no texture: a faint band with a line along each side.
void paint_lane(Pixel& pixel, float outside, bool walls, float blur) {
    const Shade ink = shade((pixel & 0xff00U) > 0x9000U ? 0x000000U : 0xffffffU);
    cover(pixel, ink, 0.06F * ramp(blur, -blur, outside));
    const float half = walls ? 1.5F : 0.5F;
    cover(pixel, ink, (walls ? 0.5F : 0.16F) * ramp(blur, -blur, std::abs(outside - half) - half));
}

void paint_track(Pixel& pixel, float outside, const Grain& grain, const Style& style, float blur) {
    if (outside > -blur) {
        cover(pixel, shade(style.edge), 0.22F * ramp(verge - 4, 0, outside));
        cover(pixel, shade(style.edge), 0.8F * ramp(blur, -blur, outside - edge_width));
    }
    if (outside < blur) {
        const float worn = ramp(0, -15, outside + 4 * grain.medium);
        const float pebble = ramp(0.62F, 0.8F, grain.fine) * ramp(0, 0.5F, grain.medium);
        const float light =
            1 + 0.025F * (grain.broad + grain.medium + grain.fine) - 0.12F * pebble - 0.1F * ramp(-3, -2, outside);
        cover(pixel, mix(shade(style.side), shade(style.middle), worn) * light, ramp(blur, -blur, outside));
    }
}

void paint_wall(Pixel& pixel, float outside, const Grain& grain, float blur) {
    const float from_middle = std::abs(outside - wall_width / 2) - wall_width / 2;
    cover(pixel, shade(0x000000), 0.28F * ramp(4.5F, 0, from_middle));
    cover(pixel, shade(0x34323c), ramp(blur, -blur, from_middle));
    const float joint = ramp(0.07F, 0.02F, std::abs(grain.medium));
    const float light = 1 + 0.12F * ramp(-0.05F, 0.05F, grain.medium) + 0.05F * grain.fine - 0.35F * joint;
    cover(pixel, shade(0x92929c) * light, ramp(blur, -blur, from_middle + 1.1F));
}

void paint_run(const Canvas& canvas, const RoadField& field, GroundKind ground, std::span<const Grain> grains, int x,
               int y) {
    const Style style = style_for(ground);
    const float blur = field.blur();
    for (const Grain& grain : grains) {
        const float outside = field.outside(x, y);
        Pixel& pixel = canvas.row(y)[x];
        if (ground == GroundKind::plain || ground == GroundKind::stars) {
            paint_lane(pixel, outside, field.walled(x, y), blur);
        } else if (field.walled(x, y)) {
            paint_track(pixel, outside - 1, grain, style, blur);
            paint_wall(pixel, outside, grain, blur);
        } else {
            paint_track(pixel, outside - 1 + 1.8F * grain.medium + 0.4F * grain.fine, grain, style, blur);
        }
        ++x;
    }
}

/// A quickest path has no road. Its ends are left to whatever stands there.
void add_places(const Path& path, std::vector<RoadPiece>& pieces) {
    const std::span<const Wayline> lines = path.waylines();
    for (std::size_t i = path.design().closed ? 0 : 1; i < lines.size() - (path.is_exit() ? 1 : 0); ++i) {
        pieces.push_back(end_behind(lines[i]));
        pieces.back().place = true;
    }
}

void paint_place(const Canvas& canvas, const Camera& camera, const RoadPiece& place, GroundKind ground) {
    const PixelBox box = camera.to_screen(place.bounds).within(canvas.clip);
    const float blur = 0.6F / camera.scale;
    const Shade earth = shade(style_for(ground).middle);
    for (int y = box.top; y < box.bottom; ++y) {
        for (int x = box.left; x < box.right; ++x) {
            const float outside = length(camera.to_world(Vec2(x, y) + 0.5F) - place.from.at) - place.from.width / 2;
            if (Pixel& pixel = canvas.row(y)[x]; ground == GroundKind::plain || ground == GroundKind::stars) {
                paint_lane(pixel, outside, false, blur);
            } else {
                cover(pixel, earth, 0.25F * ramp(blur, -blur, outside));
                cover(pixel, earth, 0.5F * ramp(blur, -blur, std::abs(outside) - edge_width / 2));
            }
        }
    }
}

} // namespace

std::vector<Wayline> lines_across(const Path& path) {
    std::vector<Wayline> lines(path.waylines().begin(), path.waylines().end());
    if (path.design().waylines && path.design().smoothing != Smoothing::none) {
        const auto count = static_cast<int>(std::clamp(path.length() / piece_length, 1.F, float{most_pieces}));
        lines.clear();
        for (int i = 0; i <= count; ++i) {
            lines.push_back(path.at(path.length() * static_cast<float>(i) / static_cast<float>(count)));
        }
    } else if (path.design().closed) {
        lines.push_back(lines.front());
    }
    return lines;
}

Box bounds_of(const Wayline& from, const Wayline& to) {
    const auto around = [](Vec2 point) { return Box{point, point}; };
    return around(from.point(-0.5F))
        .joined(around(from.point(0.5F)))
        .joined(around(to.point(-0.5F)))
        .joined(around(to.point(0.5F)));
}

std::vector<RoadPiece> road_pieces(const Paths& paths) {
    std::vector<RoadPiece> pieces;
    for (const PathRef& path : paths.all()) {
        if (path->design().look != PathLook::road) {
            continue;
        }
        if (path->design().route == Routing::quickest) {
            add_places(*path, pieces);
            continue;
        }
        const std::vector<Wayline> lines = lines_across(*path);
        const bool walls = path->design().walls;
        for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
            const Box bounds = bounds_of(lines[i], lines[i + 1]).grown(verge);
            pieces.push_back({lines[i], lines[i + 1], bounds, false, walls});
        }
        if (!path->design().closed) {
            Wayline last = lines.back();
            last.direction = -last.direction;
            pieces.push_back(end_behind(lines.front()));
            pieces.push_back(end_behind(last));
        }
    }
    return pieces;
}

void paint_roads(const Canvas& canvas, const Camera& camera, const Surface& surface,
                 std::span<const RoadPiece> pieces) {
    RoadField field(canvas.clip, camera);
    for (const RoadPiece& piece : pieces) {
        if (piece.place) {
            paint_place(canvas, camera, piece, surface.ground);
        } else {
            field.add(piece);
        }
    }
    const PixelBox box = field.used();
    if (box.empty()) {
        return;
    }
    std::vector<Grain> grains(box.width());
    for (int y = box.top; y < box.bottom; ++y) {
        for (int left = box.left; left < box.right; ++left) {
            int right = left;
            while (right < box.right && field.outside(right, y) < verge) {
                ++right;
            }
            if (right > left) {
                const std::span<Grain> run = std::span(grains).first(right - left);
                fill_grain(run, camera, left, y);
                paint_run(canvas, field, surface.ground, run, left, y);
            }
            left = right;
        }
    }
}

} // namespace throng::detail
