#include <game/rules/bot/terrain.hpp>

namespace throng::game::bot {
namespace {

constexpr float finest_cell = 6;
constexpr float most_cells_a_side = 400;

/// A level's roads may leave its `size`.
Box map_of(const Battle& battle) {
    Box map{{0, 0}, battle.size()};
    for (const PathRef& path : battle.simulation().paths().all()) {
        map = map.joined(path->bounds());
    }
    return map;
}

} // namespace

Terrain::Terrain(const Battle& battle)
    : map_(map_of(battle)), maze_(battle, map_),
      cell_(std::max(
          {finest_cell, (map_.max.x - map_.min.x) / most_cells_a_side, (map_.max.y - map_.min.y) / most_cells_a_side})),
      columns_(static_cast<int>((map_.max.x - map_.min.x) / cell_) + 1),
      rows_(static_cast<int>((map_.max.y - map_.min.y) / cell_) + 1),
      cells_(static_cast<std::size_t>(columns_) * rows_, Footing::open), perils_(battle.level().pits) {
    const Level& level = battle.level();
    perils_.insert(perils_.end(), level.water.begin(), level.water.end());
    paint(battle.land().obstacles, Footing::solid);
    paint(level.water, Footing::water);
    paint(level.pits, Footing::pit);
}

void Terrain::paint(std::span<const Zone> zones, Footing ground) {
    const auto index = [this](float offset, int count) {
        return static_cast<int>(std::clamp(offset / cell_, 0.F, static_cast<float>(count - 1)));
    };
    for (const Zone& zone : zones) {
        const Vec2 low = zone.bounds().min - map_.min;
        const Vec2 high = zone.bounds().max - map_.min;
        for (int row = index(low.y, rows_); row <= index(high.y, rows_); ++row) {
            for (int column = index(low.x, columns_); column <= index(high.x, columns_); ++column) {
                if (zone.contains(map_.min + (Vec2{column, row} + 0.5F) * cell_)) {
                    cells_[row * columns_ + column] = ground;
                }
            }
        }
    }
}

Footing Terrain::at(Vec2 point) const {
    if (!map_.contains(point)) {
        return Footing::open;
    }
    const Vec2 cell = (point - map_.min) / cell_;
    return cells_[static_cast<int>(cell.y) * columns_ + static_cast<int>(cell.x)];
}

Peril Terrain::peril(Vec2 from, Vec2 direction) const {
    constexpr int steps = 25;
    Peril peril;
    for (int step = 1; step <= steps; ++step) {
        const float distance = horizon * static_cast<float>(step) / steps;
        const Footing ground = at(from + direction * distance);
        if (ground == Footing::solid || (peril.ground != Footing::open && ground != peril.ground)) {
            break;
        }
        peril = {ground, peril.ground == Footing::open ? distance : peril.from, distance};
    }
    return peril;
}

bool Terrain::is_near_peril(Vec2 point, float distance) const {
    return std::ranges::any_of(perils_, [&](const Zone& zone) {
        return zone.bounds().grown(distance).contains(point) && zone.edge(point).distance < distance;
    });
}

} // namespace throng::game::bot
