// Components for the tests of the ECS.
#pragma once

#include <throng/ecs/world.hpp>

namespace throng::test {

struct Health {
    static constexpr auto name = "health";
    int value = 10;
    void describe(Parameters& p) { p("value", value).at_least(0); }
};

struct Label {
    static constexpr auto name = "label";
    std::string text;
    void describe(Parameters& p) { p("text", text); }
};

struct Place {
    static constexpr auto name = "place";
    Vec2 at{1, 2};
    void describe(Parameters& p) { p("at", at); }
};

struct Enemy {
    static constexpr auto name = "enemy";
};

struct Armour {
    static constexpr auto name = "armour";
    using Requires = Health;
    int plates = 3;
    int rust = 0;
    void describe(Parameters& p) {
        p("plates", plates);
        p("rust", rust);
    }
};

struct Knight {
    static constexpr auto name = "knight";
    using Requires = Aspect<Armour, Place>;
};

struct Score {
    static constexpr auto name = "score";
    int points = 0;
    void describe(Parameters& p) { p("points", points); }
};

/// The names of the entity's components, joined by spaces.
inline std::string listing(const World& world, Entity entity) {
    std::string names;
    for (const ComponentType* type : world.components(entity)) {
        names += (names.empty() ? "" : " ") + std::string(type->name);
    }
    return names;
}

} // namespace throng::test
