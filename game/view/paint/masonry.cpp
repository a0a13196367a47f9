#include <game/view/paint/masonry.hpp>

namespace throng::view {
namespace {

/// A wider gap is left open, as a small creep gets through it.
constexpr float widest_joint = 3;
/// The cosine of the sharpest turn that a row takes without a post.
constexpr float straight_on = 0.96F;
/// From a wall's centre to that of the stretch which leads to its neighbour, in radii.
constexpr float stretch_offset = 0.5F;
/// Below these shares of its health, a wall is cracked, and then holed.
constexpr float cracked_below = 0.85F;
constexpr float holed_below = 0.45F;

struct Stone {
    const game::Tower* tower;
    const game::TowerKind* kind;
    int joints = 0;
    Vec2 lean{0, 0}; ///< The sum of the directions to those that it is joined to.
};

/// An angle of each wall's own, so that no two break alike.
float turn_of(const game::Tower& wall) {
    return static_cast<float>(wall.number * 137 % 360);
}

} // namespace

void add_walls(const game::Battle& battle, Sprites& sprites, double seconds, std::vector<Figure>& figures) {
    std::vector<Stone> stones;
    float largest = 0;
    for (const Entity entity : battle.towers()) {
        if (const game::Tower& tower = battle.tower(entity); tower.wrecked <= 0) {
            stones.push_back({&tower, &battle.kind_of(tower)});
            largest = std::max(largest, stones.back().kind->radius);
        }
    }
    std::ranges::stable_sort(stones, {}, [](const Stone& stone) { return stone.tower->at.x; });
    const auto figure_of = [&](const Stone& stone) {
        const SpriteId sprite = sprites.load(stone.kind->art_at(stone.tower->grade).sprite);
        return Figure{.sprite = sprite,
                      .at = stone.tower->at,
                      .size = tower_span * stone.kind->radius,
                      .frame = sprites.traits(sprite).frame_at(seconds)};
    };
    const auto join = [&](Stone& stone, Vec2 direction) {
        if (stone.kind->fires()) {
            return;
        }
        Figure stretch = figure_of(stone);
        if (const SpriteTraits& traits = sprites.traits(stretch.sprite); traits.frames == 2 && !traits.is_animated()) {
            stretch.at += direction * (stretch_offset * stone.kind->radius);
            stretch.degrees = degrees_of(direction);
            stretch.frame = 1;
            figures.push_back(stretch);
            ++stone.joints;
            stone.lean += direction;
        }
    };
    for (auto a = stones.begin(); a != stones.end(); ++a) {
        const float reach = a->kind->radius + widest_joint;
        for (auto b = a + 1; b != stones.end() && b->tower->at.x - a->tower->at.x <= reach + largest; ++b) {
            if (const Vec2 line = b->tower->at - a->tower->at; length(line) <= reach + b->kind->radius) {
                join(*a, unit(line));
                join(*b, -unit(line));
            }
        }
    }
    std::erase_if(stones, [](const Stone& stone) { return stone.kind->fires(); });
    for (const Stone& stone : stones) {
        if (stone.joints != 2 || length_squared(stone.lean) > 2 - 2 * straight_on) {
            figures.push_back(figure_of(stone));
        }
        if (const float share = stone.tower->health / stone.kind->health; share < cracked_below) {
            figures.push_back({.sprite = sprites.load("cracks"),
                               .at = stone.tower->at,
                               .size = tower_span * stone.kind->radius,
                               .degrees = turn_of(*stone.tower),
                               .frame = share < holed_below ? std::uint8_t{1} : std::uint8_t{0}});
        }
    }
}

Figure rubble_of(const game::Tower& wall, float radius, Sprites& sprites) {
    return {.sprite = sprites.load("rubble"),
            .at = wall.at,
            .size = tower_span * radius,
            .degrees = turn_of(wall),
            .frame = static_cast<std::uint8_t>(wall.number % 2)};
}

} // namespace throng::view
