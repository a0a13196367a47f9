// Tiles that are kept for later fields.
#include <support/catch.hpp>

#include <throng/crowd/detail/fields/plots.hpp>
#include <throng/geometry/zones.hpp>

using namespace throng;

TEST_CASE("A kept tile is as a fresh one, also after more were plotted than can be kept") {
    constexpr int tiles = 600;
    const Zone slanting_wall = Line{{0, 10}, {2 * crowd::Tile::side * tiles, 50}};
    crowd::Shapes shapes;
    shapes.add(slanting_wall);
    shapes.arrange();
    const crowd::Ground ground{.solids = {&shapes}};
    const auto alike = [](crowd::Node a, crowd::Node b) { return a.flags == b.flags && a.x == b.x && a.y == b.y; };
    crowd::Plots plots;
    // On the way back it meets first those that are still kept, and then those that were let go.
    for (int turn = 0; turn < 2 * tiles; ++turn) {
        crowd::Tile kept{.cell = {std::min(turn, 2 * tiles - 1 - turn), 0}};
        crowd::Tile fresh{.cell = kept.cell};
        REQUIRE(plots.plot(kept, ground, {}) == crowd::plot(fresh, ground, {}));
        REQUIRE_FALSE(fresh.nodes.empty());
        REQUIRE(kept.ground == fresh.ground);
        REQUIRE(std::equal(kept.nodes.begin(), kept.nodes.end(), fresh.nodes.begin(), fresh.nodes.end(), alike));
    }
}
