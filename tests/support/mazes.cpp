#include <support/mazes.hpp>

#include <throng/behaviours/all.hpp>

#include <numeric>

namespace throng::test {

Emitter& add_goers(Simulation& simulation, const Walkers& walkers, const GoTo& motive) {
    EmitterDesign design{
        .name = walkers.name,
        .initializers = {SetBody{.radius = walkers.radius, .mass = walkers.mass}, SetSpeed{walkers.speed}},
        .actions = {motive, Resistance{}, Move{}}};
    design.counter = walkers.rate > 0 ? Counter(Steady{.rate = walkers.rate, .count = walkers.count})
                                      : Counter(Blast{.count = walkers.count});
    if (walkers.zone) {
        design.initializers.emplace_back(SetPosition{walkers.zone});
    }
    if (walkers.jostling) {
        design.actions.emplace_back(MinimumDistance{});
    }
    design.actions.emplace_back(RotateToDirection{});
    return simulation.add_emitter(std::move(design));
}

std::vector<Zone> fence_round(const Box& box, float thickness) {
    const Box outer = box.grown(thickness);
    return {Rectangle{outer.min, {outer.max.x, box.min.y}}, Rectangle{{outer.min.x, box.max.y}, outer.max},
            Rectangle{outer.min, {box.min.x, outer.max.y}}, Rectangle{{box.max.x, outer.min.y}, outer.max}};
}

std::vector<Zone> maze_of(int rooms, float room, float thickness, float loops, std::uint64_t seed) {
    Random random(seed);
    std::vector<int> walls(static_cast<std::size_t>(2) * rooms * rooms);
    std::iota(walls.begin(), walls.end(), 0);
    for (std::size_t i = walls.size(); i > 1; --i) {
        std::swap(walls[i - 1], walls[random.below(static_cast<std::uint32_t>(i))]);
    }
    std::vector<int> parents(static_cast<std::size_t>(rooms) * rooms);
    std::iota(parents.begin(), parents.end(), 0);
    const auto root_of = [&](int number) {
        while (parents[number] != number) {
            number = parents[number] = parents[parents[number]];
        }
        return number;
    };
    std::vector<Zone> standing = fence_round({{0, 0}, Vec2(room * static_cast<float>(rooms))}, thickness);
    for (const int wall : walls) {
        const int number = wall / 2;
        const bool below = wall % 2 == 1;
        const int x = number % rooms;
        const int y = number / rooms;
        if ((below ? y : x) == rooms - 1) {
            continue;
        }
        const int one = root_of(number);
        const int other = root_of(number + (below ? rooms : 1));
        parents[one] = other;
        if (one == other && random.uniform() >= loops) {
            const Vec2 corner = Vec2{x + 1, y + 1} * room;
            const Box line{corner - (below ? Vec2{room, 0} : Vec2{0, room}), corner};
            standing.emplace_back(Rectangle{line.grown(thickness / 2).min, line.grown(thickness / 2).max});
        }
    }
    return standing;
}

std::vector<Zone> rubble_in(const Box& box, int count, float size, std::uint64_t seed) {
    Random random(seed);
    std::vector<Zone> all;
    for (int i = 0; i < count; ++i) {
        const Vec2 at = Rectangle{box.min, box.max}.sample(random);
        const float reach = random.uniform({size / 2, 2 * size});
        const Vec2 way = random.direction() * reach;
        const Vec2 other = random.direction() * size;
        const std::array<Zone, 4> kinds{Disc{at, length(way) / 3}, Line{at - way, at + way},
                                        Rectangle{at, at + Vec2{std::abs(way.x), std::abs(way.y)}},
                                        Polygon{{at, at + way, at + other}}};
        all.push_back(kinds.at(i % 4));
    }
    return all;
}

bool can_get(const std::vector<Zone>& solids, const Box& box, Vec2 from, Vec2 to, float radius, float pitch) {
    const auto steps = [&](float distance) { return static_cast<int>(std::lround(distance / pitch)); };
    const int width = steps(box.max.x - box.min.x) + 1;
    const int height = steps(box.max.y - box.min.y) + 1;
    std::vector<bool> closed(static_cast<std::size_t>(width) * height);
    for (const Zone& solid : solids) {
        const Box near = solid.bounds().grown(radius + pitch);
        for (int y = std::max(steps(near.min.y - box.min.y), 0); y < std::min(steps(near.max.y - box.min.y), height);
             ++y) {
            for (int x = std::max(steps(near.min.x - box.min.x), 0); x < std::min(steps(near.max.x - box.min.x), width);
                 ++x) {
                if (solid.edge(box.min + Vec2{x, y} * pitch).distance < radius) {
                    closed[y * width + x] = true;
                }
            }
        }
    }
    const auto number_of = [&](Vec2 point) { return steps(point.y - box.min.y) * width + steps(point.x - box.min.x); };
    for (std::vector<int> open{number_of(from)}; !open.empty();) {
        const int number = open.back();
        open.pop_back();
        if (number == number_of(to)) {
            return true;
        }
        for (const auto& [x, y] : {std::pair(-1, 0), {1, 0}, {0, -1}, {0, 1}}) {
            const int column = number % width + x;
            const int row = number / width + y;
            if (column >= 0 && column < width && row >= 0 && row < height && !closed[row * width + column]) {
                closed[row * width + column] = true;
                open.push_back(row * width + column);
            }
        }
    }
    return false;
}

} // namespace throng::test
