// What a scene shows beside its particles. None of it touches the simulation.
#pragma once

#include <throng/geometry/paths.hpp>
#include <throng/geometry/zone.hpp>

#include <array>
#include <optional>
#include <string>

namespace throng {

/// A texture that the renderer makes up, sharp at any zoom.
enum class GroundKind { plain, grass, sand, snow, ash, stars, water, pit, lava, rock };

constexpr auto choices_of(GroundKind /*any*/) {
    return std::array<std::string_view, 10>{"plain", "grass", "sand", "snow", "ash",
                                            "stars", "water", "pit",  "lava", "rock"};
}

struct Background {
    std::optional<Colour> colour;
    std::optional<GroundKind> ground;
    std::string picture;
    bool roads = true;

    void describe(Parameters& p) {
        p("colour", colour, "The colour of the ground; without it, the ground's own").shorthand();
        p("ground", ground, "Its texture; without it, grass under a scene with paths and no colour, else plain");
        p("picture", picture, "A PNG, JPEG or SVG file, stretched over the scene's size").names("sprite");
        p("roads", roads, "Whether the paths are drawn as roads");
    }
    GroundKind ground_under(const Paths& paths) const {
        return ground.value_or(paths.all().empty() || colour ? GroundKind::plain : GroundKind::grass);
    }
};

/// One picture, many scattered over a zone, or a zone filled with a ground.
struct Scenery {
    std::string sprite;
    Vec2 at{0, 0};
    Zone zone;
    int count = 1;
    std::optional<Range> size;
    Range angle = 0;
    std::optional<Colour> colour;
    GroundKind ground = GroundKind::plain;
    int layer = 0;

    void describe(Parameters& p) {
        p("sprite", sprite, "A stock sprite, or a PNG, JPEG or SVG file; without it the zone is filled")
            .names("sprite");
        p("at", at, "Where the sprite's centre is, if there is no zone");
        p("zone", zone, "Where the sprites are scattered, clear of roads and filled zones; or what is filled");
        p("count", count, "How many sprites are scattered").between(0, 100'000);
        p("size", size, "The sprite's longer side; without it, the sprite's own").unit("units").above(0);
        p("angle", angle, "How far the sprite is turned").unit("degrees");
        p("colour", colour, "Tints the sprite, or colours the fill");
        p("ground", ground, "The texture of the fill");
        p("layer", layer, "Higher covers lower; below 0 lies under the roads, and above 0 over the particles");
    }
    void validate() const;
};

} // namespace throng
