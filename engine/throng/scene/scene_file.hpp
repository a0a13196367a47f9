// A scene as its file spells it. Loading, the schema and the reference page all come from these descriptions.
#pragma once

#include <throng/core/named.hpp>
#include <throng/particles/emitter.hpp>
#include <throng/scene/scenery.hpp>
#include <throng/scene/sprite_design.hpp>

namespace throng {

struct PathEntry {
    static constexpr auto family = "path";
    std::string name;
    PathDesign design;
    std::string from; ///< A drawing, which gives the points.
    std::string line;
    std::string layer;
    bool stretch = false;
    bool reverse = false;
    Location location;

    void describe(Parameters& p);
    void validate() const;
};

/// A whole emitter of a marching crowd, in one line.
struct Walkers {
    PathRef path;
    Zone from; ///< These three are in place of a path.
    Zone to;
    bool stay = false;
    double rate = 30;
    std::optional<std::int64_t> count;
    Range speed{55, 65};
    Range radius = 4;
    Range mass = 1;
    std::vector<std::string> sprite{"arrow"};
    Location location;

    void describe(Parameters& p);
    void validate() const;
};

struct EmitterEntry {
    static constexpr auto family = "emitter";
    std::string name;
    EmitterDesign design;
    std::optional<Walkers> walkers;
    Location location;

    void describe(Parameters& p);
    /// With its name, and with the walkers spelt out.
    EmitterDesign expanded() const;
};

struct SceneFile {
    int version = 1;
    std::string name;
    std::string about;
    std::optional<Vec2> size;
    Named<PathEntry> paths;
    Named<EmitterEntry> emitters;
    std::vector<Action> actions;
    Background background;
    std::vector<Scenery> scenery;
    Named<SpriteDesign> sprites;

    /// What must be read first, since the rest is measured by it and refers to it.
    void describe_frame(Parameters& p);
    void describe_contents(Parameters& p);
    void describe(Parameters& p);
};

} // namespace throng
