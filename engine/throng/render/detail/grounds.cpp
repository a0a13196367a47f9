#include <throng/render/detail/grain.hpp>
#include <throng/render/detail/terrain.hpp>

namespace throng::detail {
namespace {

/// A ground is its colour, with patches of a second.
struct Palette {
    unsigned colour;
    unsigned patches;
    float roughness; ///< How much the grain changes the brightness.
    unsigned bank;   ///< What surrounds a zone of it.
};

constexpr std::array looks{
    Palette{0x171b26, 0x171b26, 0, 0},             // plain
    Palette{0x5c8d45, 0x6c9d4b, 0.05F, 0x3f6b35},  // grass
    Palette{0xcf9f5c, 0xdab06c, 0.035F, 0xa97c45}, // sand
    Palette{0xd3e1ec, 0xe9f1f7, 0.018F, 0xa9bfd2}, // snow
    Palette{0x4b4550, 0x5a515b, 0.08F, 0x28242c},  // ash
    Palette{0x070a18, 0x141236, 0.05F, 0x070a18},  // stars
    Palette{0x2f7fb8, 0x63c3d6, 0.02F, 0xd9c48e},  // water
    Palette{0x0c090d, 0x8a6240, 0.1F, 0x4a3524},   // pit
    Palette{0xd8401a, 0xffc23c, 0.05F, 0x1f1618},  // lava
    Palette{0x85858f, 0x9a9aa2, 0.06F, 0x34323c},  // rock
};

/// In world units.
constexpr float bank_width = 4.5F;
constexpr float far_inside = 1000;

/// The outline of a zone as seen from a pixel.
struct Rim {
    float depth = far_inside; ///< How far inside the pixel lies.
    float facing = 0;         ///< 1 where the outline faces the light, -1 where it faces away.
};

class Texture {
public:
    explicit Texture(const Surface& surface)
        : ground_(surface.ground), look_(looks.at(static_cast<std::size_t>(surface.ground))),
          colour_(surface.colour ? shade(*surface.colour) : shade(look_.colour)),
          patches_(shade(look_.patches) + (colour_ - shade(look_.colour))) {}

    Shade bank(const Grain& grain) const { return shade(look_.bank) * (1 + 0.08F * grain.fine); }

    Shade at(const Grain& grain, const Rim& rim = {}) const {
        return smooth(grain, rim) * (1 + look_.roughness * (0.6F * grain.medium + grain.fine));
    }

private:
    Shade smooth(const Grain& grain, const Rim& rim) const {
        switch (ground_) {
        case GroundKind::stars:
            return mix(colour_, patches_, ramp(-0.3F, 1.2F, grain.broad));
        case GroundKind::water:
            return water(grain, rim);
        case GroundKind::pit:
            return pit(grain, rim);
        case GroundKind::lava:
            return mix(colour_, patches_, ramp(0.3F, 0, std::abs(grain.medium + 0.5F * grain.broad))) *
                   (0.45F + 0.55F * ramp(0, 9, rim.depth));
        case GroundKind::rock:
            return mix(colour_, patches_, ramp(0, 0.08F, grain.medium)) *
                   (1 + ramp(7, 6, rim.depth + 2 * grain.medium) * (0.28F * rim.facing - 0.1F));
        default:
            const float patch = grain.broad + 0.22F * grain.medium + 0.05F * grain.fine;
            return mix(colour_, patches_, 0.55F * ramp(0.02F, 0.1F, patch) + 0.45F * ramp(-0.8F, 0.8F, patch));
        }
    }

    Shade water(const Grain& grain, const Rim& rim) const {
        const float depth = rim.depth + 3 * grain.medium;
        const float ripple = 0.2F * ramp(0.07F, 0.02F, std::abs(grain.medium - 0.2F)) * ramp(-1.2F, 0.8F, grain.broad);
        const float foam = 0.75F * ramp(2.2F, 1.2F, rim.depth + grain.medium);
        return mix(mix(patches_, colour_, ramp(0, 24, depth)), shade(0xeefaff), std::max(ripple, foam));
    }

    /// The far wall catches the light, and goes down in ledges.
    Shade pit(const Grain& grain, const Rim& rim) const {
        const float down = ramp(0, 22 - 13 * rim.facing, rim.depth + 3.5F * grain.medium);
        const float ledges = 0.3F * (ramp(0.28F, 0.33F, down) + ramp(0.62F, 0.67F, down)) + 0.4F * down;
        return mix(patches_ * (0.85F - 0.25F * rim.facing), colour_, ledges);
    }

    GroundKind ground_;
    Palette look_;
    Shade colour_;
    Shade patches_;
};

/// A zone's edge as seen from one pixel of a row after another. Asking is dear, so away from the outline it is seldom
/// done.
class EdgeWalk {
public:
    EdgeWalk(const Zone& zone, const Camera& camera) : zone_(zone), camera_(camera) {}

    const Edge& next(int x, int y) {
        if (--guesses_ >= 0) {
            edge_.distance += edge_.normal.x / camera_.scale;
        } else {
            edge_ = zone_.edge(camera_.to_world(Vec2(x, y) + 0.5F));
            guesses_ = static_cast<int>(std::min(12.F, 1 + std::abs(edge_.distance) * camera_.scale / 4));
        }
        return edge_;
    }

private:
    const Zone& zone_;
    Camera camera_;
    Edge edge_;
    int guesses_ = 0;
};

} // namespace

void paint_ground(const Canvas& canvas, const Camera& camera, const Surface& surface) {
    const Texture texture(surface);
    std::vector<Grain> grains(canvas.clip.width());
    for (int y = canvas.clip.top; y < canvas.clip.bottom; ++y) {
        Pixel* pixel = canvas.row(y) + canvas.clip.left;
        if (surface.ground == GroundKind::plain) {
            std::fill_n(pixel, grains.size(), pixel_of(texture.at({})));
            continue;
        }
        fill_grain(grains, camera, canvas.clip.left, y);
        for (const Grain& grain : grains) {
            *pixel++ = pixel_of(texture.at(grain));
        }
    }
}

void paint_zone(const Canvas& canvas, const Camera& camera, const Surface& surface, const Zone& zone) {
    constexpr Vec2 to_light{-0.6F, -0.8F};
    const PixelBox box = camera.to_screen(zone.bounds().grown(4 * bank_width)).within(canvas.clip);
    if (box.empty()) {
        return;
    }
    const bool plain = surface.ground == GroundKind::plain;
    const Texture texture(plain && !surface.colour ? Surface{GroundKind::plain, Colour{120, 124, 138}} : surface);
    const float opacity = surface.colour ? static_cast<float>(surface.colour->alpha) / 255 : 1;
    const float blur = 0.6F / camera.scale;
    const float bank = surface.ground == GroundKind::rock ? 1.2F : bank_width;
    std::vector<Grain> grains(box.width());
    for (int y = box.top; y < box.bottom; ++y) {
        fill_grain(grains, camera, box.left, y);
        EdgeWalk edges(zone, camera);
        for (int x = box.left; x < box.right; ++x) {
            const Grain& grain = grains[x - box.left];
            const Edge& edge = edges.next(x, y);
            const float outside = edge.distance + (plain ? 0 : 2.2F * grain.medium);
            Pixel& pixel = canvas.row(y)[x];
            if (!plain && outside > -blur && outside < 3 * bank) {
                cover(pixel, texture.bank(grain),
                      opacity * ramp(blur, -blur, outside - bank * (1.2F + 0.6F * grain.medium + 0.6F * grain.broad)));
            }
            if (outside < blur) {
                cover(pixel, texture.at(grain, {-outside, dot(edge.normal, to_light)}),
                      opacity * ramp(blur, -blur, outside));
            }
        }
    }
}

} // namespace throng::detail
