// A bridge is planks between two rails, with a sill of stone at each end that meets the ground.
#include <throng/geometry/bridges.hpp>
#include <throng/render/detail/grain.hpp>
#include <throng/render/detail/terrain.hpp>

namespace throng::detail {
namespace {

/// In world units.
constexpr float rail_width = 4;
constexpr float plank_width = 7;
constexpr float post_spacing = 4 * plank_width;
constexpr float post_radius = 3.8F;
constexpr float sill_length = 10;
constexpr float pillar_radius = 5;
constexpr Vec2 shadow_offset{4, 8};
constexpr float shadow_softness = 2.5F;
/// How far beside a deck anything of it is painted.
constexpr float bridge_reach = 18;

/// A point in the frame of the nearest deck.
struct OnDeck {
    float outside = bridge_reach; ///< Beyond its nearer side.
    float across = 0;             ///< To the right of its middle.
    float along = 0;
    float from_end = 0; ///< From the nearer end that meets the ground.
};

std::optional<OnDeck> on_piece(const BridgePiece& piece, Vec2 point) {
    constexpr float overlap = 0.01F; // keeps rounding from leaving a crack between two pieces
    const float after = dot(point - piece.from.at, piece.from.direction);
    const float before = dot(piece.to.at - point, piece.to.direction);
    if (std::min(after, before) < -overlap) {
        return std::nullopt;
    }
    const auto beside = [&](float lane) {
        return cross(lane_direction(piece.from, piece.to, lane), point - piece.from.point(lane));
    };
    const float left = beside(-0.5F);
    const float right = beside(0.5F);
    // Planks fan out round a bend, but stay square up to a sharp corner.
    const Vec2 way = unit(piece.to.at - piece.from.at, piece.from.direction);
    const bool is_mitred = std::min(dot(way, piece.from.direction), dot(way, piece.to.direction)) < 0.98F;
    const float along = is_mitred
                            ? piece.from.distance + dot(point - piece.from.at, way)
                            : mix(piece.from.distance, piece.to.distance, after / std::max(after + before, overlap));
    return OnDeck{std::max(-left, right), (left + right) / 2, along,
                  std::min(along - piece.ends.low, piece.ends.high - along)};
}

OnDeck on_nearest(std::span<const BridgePiece* const> pieces, Vec2 point) {
    OnDeck nearest;
    for (const BridgePiece* piece : pieces) {
        const std::optional<OnDeck> own = piece->bounds.contains(point) ? on_piece(*piece, point) : std::nullopt;
        nearest = own && own->outside < nearest.outside ? *own : nearest;
    }
    return nearest;
}

/// How far a number is from the nearest multiple of the pitch.
float from_multiple(float number, float pitch) {
    return std::abs(number - pitch * std::round(number / pitch));
}

Shade timber(const OnDeck& at, const Grain& grain, float blur) {
    Random plank(static_cast<std::uint64_t>(std::max(at.along, 0.F) / plank_width));
    const Shade wood = mix(shade(0xb98a52), shade(0xd6ab6e), plank.uniform());
    const float butt = from_multiple(at.across + plank.uniform({0, 64}), 64);
    const float seam = std::min(from_multiple(at.along, plank_width), butt + 0.15F);
    // A seam that is thinner than a pixel fades, or the planks would shimmer.
    const float dark = 0.45F * ramp(0.45F + blur, 0.45F - blur, seam) * ramp(2.5F, 0.6F, blur);
    return wood * (1 + 0.04F * (grain.medium + grain.fine) - dark - 0.22F * ramp(-5, 0, at.outside));
}

Shade masonry(const OnDeck& at, const Grain& grain, float blur) {
    const float joint = std::min(from_multiple(at.across, 13), std::min(at.from_end, sill_length - at.from_end));
    return shade(0xaaa7a8) * (1 + 0.06F * (grain.medium + grain.fine) - 0.4F * ramp(0.6F + blur, 0.6F - blur, joint));
}

/// A shape with a dark rim, from the distance to its outline.
void paint_rimmed(Pixel& pixel, float outside, unsigned rim, Shade face, float blur) {
    cover(pixel, shade(rim), ramp(blur, -blur, outside));
    cover(pixel, face, ramp(blur, -blur, outside + 1));
}

void paint_deck(Pixel& pixel, const OnDeck& at, const Grain& grain, float blur) {
    const float from_rail = std::abs(at.outside - rail_width / 2);
    const float light = 1 + 0.05F * grain.fine;
    if (at.outside < rail_width / 2) {
        pixel = pixel_of(at.from_end < sill_length ? masonry(at, grain, blur) : timber(at, grain, blur));
    }
    paint_rimmed(pixel, from_rail - rail_width / 2, 0x3c2614, shade(0x8f5f30) * light, blur);
    if (at.from_end > post_spacing / 2) {
        const float from_post = length(Vec2{from_rail, from_multiple(at.along, post_spacing)});
        paint_rimmed(pixel, from_post - post_radius, 0x3c2614, shade(0xc0915a) * light, blur);
    }
    const float from_pillar = std::max(from_rail, std::abs(at.from_end - pillar_radius));
    paint_rimmed(pixel, from_pillar - pillar_radius, 0x34323c, shade(0xb8b6bc) * light, blur);
}

} // namespace

std::vector<BridgePiece> bridge_pieces(const Paths& paths) {
    std::vector<BridgePiece> pieces;
    Bridges(paths).each([&](const Path& path, bool has_first_ramp, bool has_last_ramp) {
        const Range ends{has_first_ramp ? 0 : -limits::magnitude, has_last_ramp ? path.length() : limits::magnitude};
        std::vector<Wayline> lines = lines_across(path);
        lines.back().distance = path.length();
        for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
            pieces.push_back({lines[i], lines[i + 1], bounds_of(lines[i], lines[i + 1]).grown(bridge_reach), ends});
        }
    });
    return pieces;
}

void paint_bridges(const Canvas& canvas, const Camera& camera, std::span<const BridgePiece> pieces) {
    constexpr int run = 32;
    PixelBox box;
    std::vector<const BridgePiece*> seen;
    for (const BridgePiece& piece : pieces) {
        if (const PixelBox own = camera.to_screen(piece.bounds).within(canvas.clip); !own.empty()) {
            box = box.joined(own);
            seen.push_back(&piece);
        }
    }
    const float blur = 0.6F / camera.scale;
    std::vector<const BridgePiece*> near;
    std::array<Grain, run> grains;
    for (int y = box.top; y < box.bottom; ++y) {
        for (int left = box.left; left < box.right; left += run) {
            const PixelBox stretch{left, y, std::min(left + run, box.right), y + 1};
            near.clear();
            std::copy_if(seen.begin(), seen.end(), std::back_inserter(near), [&](const BridgePiece* piece) {
                return !camera.to_screen(piece->bounds).within(stretch).empty();
            });
            if (near.empty()) {
                continue;
            }
            fill_grain(grains, camera, left, y);
            for (int x = left; x < stretch.right; ++x) {
                const Vec2 point = camera.to_world(Vec2(x, y) + 0.5F);
                const OnDeck at = on_nearest(near, point);
                Pixel& pixel = canvas.row(y)[x];
                if (at.outside > 0) {
                    const OnDeck above = on_nearest(near, point - shadow_offset);
                    cover(pixel, shade(0x000000),
                          0.34F * ramp(shadow_softness, -shadow_softness, above.outside - rail_width) *
                              ramp(0, Bridges::ramp_length, above.from_end));
                }
                if (at.outside < rail_width + pillar_radius) {
                    paint_deck(pixel, at, grains.at(x - left), blur);
                }
            }
        }
    }
}

} // namespace throng::detail
