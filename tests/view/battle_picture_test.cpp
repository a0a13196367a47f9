// How a battle shows its walls and its dead.
#include <support/catch.hpp>

#include <game/view/paint/battle_view.hpp>
#include <game/view/paint/masonry.hpp>

#include <throng/behaviours/stock.hpp>

namespace {

using namespace throng;

/// One grunt comes along y = 100.
Scene sitter_level(Registry& registry) {
    game::add_rules(registry);
    return parse_scene(R"({"size": [400, 200], "background": "#000",
        "paths": {"p": {"points": [[0, 100], [400, 100]], "width": 20}},
        "level": {"gold": 999, "offer": ["wall", "gun"], "waves": {"groups": {"count": 1, "creep": "grunt"}}}})",
                       registry, "level.json");
}

struct Sitting {
    /// The places of a stock sprite's figures among the walls', from left to right.
    std::vector<Vec2> places(std::string_view sprite, int frame) {
        std::vector<Figure> figures;
        view::add_walls(battle, sprites, 0, figures);
        std::vector<Vec2> found;
        for (const Figure& figure : figures) {
            if (figure.sprite == sprites.load(sprite) && figure.frame == frame) {
                found.push_back(figure.at);
            }
        }
        return found;
    }

    Registry registry = stock_registry();
    Scene scene = sitter_level(registry);
    game::Battle battle{scene, registry, {.simulation = {.threads = 1}}};
    Sprites sprites{"data/sprites"};
};

} // namespace

TEST_CASE("Walls that touch are joined, with a post at each end and corner, and a gap stays open") {
    Sitting sitting;
    for (const Vec2 at : {Vec2{100, 25}, {125, 25}, {150, 25}, {150, 50}, {180, 25}}) {
        REQUIRE_FALSE(sitting.battle.give({.build = "wall", .at = at}));
    }
    CHECK(sitting.places("tower_wall", 0) == std::vector<Vec2>{{100, 25}, {150, 25}, {150, 50}, {180, 25}});
    CHECK(sitting.places("tower_wall", 1).size() == 2 * 3);
    CHECK(sitting.places("cracks", 0).empty());
}

TEST_CASE("A corpse has lost its creep's colour") {
    Sitting sitting;
    view::BattleView view(sitting.scene, sitting.battle, sitting.sprites);
    const auto red_pixels = [&] {
        Bitmap picture(400, 200);
        view.draw(picture.canvas(), {});
        return std::count_if(picture.row(80), picture.row(120), [](Pixel pixel) {
            const Pixel red = pixel >> 16U & 255U;
            return red > 70 && red > 2 * (pixel >> 8U & 255U);
        });
    };
    const auto before = red_pixels();
    REQUIRE_FALSE(sitting.battle.give({.call = true}));
    for (int step = 0; step < 120; ++step) {
        sitting.battle.step();
    }
    CHECK(red_pixels() > before + 10);
    REQUIRE_FALSE(sitting.battle.give({.build = "gun", .at = Vec2{120, 160}}));
    while (sitting.battle.corpses().alive() == 0) {
        REQUIRE(sitting.battle.simulation().now().number < 400);
        sitting.battle.step();
    }
    CHECK(red_pixels() == before);
}
