// What a field does next: which tile is solved, and when a repair gives way to a new solution.
#include <throng/crowd/detail/fields/field.hpp>

#include <throng/core/spelling.hpp>

#include <bit>
#include <utility>

namespace throng::crowd {
namespace {

/// In cells. A field is solved this far beyond the last walker.
constexpr float lead = 16;
/// A tile is wanted for so many seconds after somebody said so.
constexpr int memory_seconds = 2;
/// A repair that raises times by much creeps up on them, so it may cost only this share of a whole solution.
constexpr std::int64_t repairs_in_solution = 6;
constexpr std::int64_t least_allowance = 16'000;
/// A moving goal, and jams, may keep a field busy for one part in so many of the time.
constexpr std::int64_t goal_duty = 3;
constexpr std::int64_t jam_duty = 8;

bool holds(const Box& outer, const Box& inner) {
    return outer.joined(inner).min == outer.min && outer.joined(inner).max == outer.max;
}

/// The whole tiles that a box of the world touches, in cells.
Box whole_tiles(const Box& box, Gauge gauge) {
    const auto tile_of = [&](Vec2 point) { return Tile{Tile::holding(Cell::at(point / gauge.cell))}.box(); };
    return tile_of(box.min).joined(tile_of(box.max));
}

/// No farther than `reach` from its middle.
Box clipped(const Box& box, float reach) {
    return box.grown(std::min(reach - longer_side(box) / 2, 0.F));
}

void describe_box(Parameters& p, std::string_view min, std::string_view max, Box& box) {
    p(min, box.min).between(-4e38, 4e38);
    p(max, box.max).between(-4e38, 4e38);
}

} // namespace

Ground ground_for(Tier tier, Ground ground) {
    if (tier == Tier::breach || tier == Tier::headlong) {
        const Shapes* const blocks = std::exchange(ground.solids[Ground::breakable_blocks], nullptr);
        ground.tolls = tier == Tier::breach ? blocks : nullptr;
    }
    return ground;
}

Field::Field(Tier tier, Gauge gauge, std::optional<Box> frame)
    : tier_(tier), gauge_(gauge), framed_(frame.has_value()),
      window_(frame ? whole_tiles(clipped(*frame, margin * gauge.cell), gauge) : nowhere_box) {}

Box Field::core_round(const Box& box, const Site& site, Gauge gauge) {
    const float reach = margin * gauge.cell;
    Box core = nowhere_box;
    for (Box before = box;; before = core) {
        const Box near = core.joined(box).grown(reach);
        site.ground.for_layers([&](const Shapes& layer) {
            if (longer_side(layer.bounds()) > 4 * reach) {
                layer.for_near(near, [&](const Shape& shape) { core = core.joined(shape.bounds()); });
            } else if (layer.bounds().meets(near)) {
                core = core.joined(layer.bounds());
            }
        });
        const Box goal = longer_side(site.goal.bounds()) <= 2 * reach ? site.goal.bounds()
                                                                      : box_at(site.goal.nearest_to(box.middle()));
        core = goal.meets(near) ? core.joined(goal) : core;
        if (holds(before, core)) {
            return core;
        }
    }
}

bool Field::is_worth_a_closer_look(Vec2 point, const Ground& ground) const {
    const auto is_thin = [this](const Shapes* layer) { return layer != nullptr && layer->thinnest() < gauge_.radius; };
    // All of that is within the other's margin too. Walls that can be broken leave a way in any case.
    return longer_side(core_.joined(box_at(point))) <= margin * gauge_.radius &&
           !Ground::has_any(ground.solids[Ground::breakable_blocks]) &&
           std::any_of(ground.solids.begin(), ground.solids.end(), is_thin);
}

std::uint32_t Field::tile_at(Cell tile) {
    if (const Tile* const found = find(tile)) {
        return static_cast<std::uint32_t>(found - tiles_.data());
    }
    if (tiles_.size() >= most_tiles_) {
        throw Error("ways may be found over at most " + std::to_string(limits::field_cells) +
                    " cells of ground at once, and walkers with a radius of " + number_text(gauge_.radius) +
                    " have cells of " + number_text(gauge_.cell) +
                    " units: give them fewer or nearer goals, less ground, or larger bodies");
    }
    tiles_.push_back({tile});
    if (4 * tiles_.size() > index_.size()) {
        index_tiles();
    }
    return index_[slot_of(tile)] = static_cast<std::uint32_t>(tiles_.size() - 1);
}

void Field::index_tiles() {
    index_.assign(std::bit_ceil(4 * tiles_.size()), vacant);
    for (std::uint32_t number = 0; number < tiles_.size(); ++number) {
        index_[slot_of(tiles_[number].cell)] = number;
    }
}

void Field::put_due(std::uint32_t tile, float time) {
    if (time < unreached && tiles_[tile].due >= unreached) {
        due_.push_back(tile);
    }
    tiles_[tile].due = std::min(tiles_[tile].due, time);
}

bool Field::is_wanted(const Tile& tile, const Site& site) const {
    return tile.wanted_step >= 0 && site.step - tile.wanted_step <= std::int64_t{memory_seconds} * site.hz;
}

void Field::want(Vec2 point, float time, float radius, std::int64_t step, int hz) {
    const Cell cell = Tile::holding(Cell::at(point / gauge_.cell));
    if (radius > gauge_.radius) {
        gauge_.radius = radius;
        outgrown_ = true;
        for (Tile& tile : tiles_) {
            tile.ground = 0;
        }
    }
    if (!is_in_window(cell)) {
        if (framed_) {
            return;
        }
        outgrown_ = true;
    }
    most_tiles_ = SIZE_MAX;
    Tile& tile = tiles_[tile_at(cell)];
    if (tile.wanted_step < 0 || step - tile.wanted_step > hz / 2 || time > tile.wanted_time) {
        tile.wanted = point;
        tile.wanted_time = time;
        tile.wanted_step = step;
    }
    if (!is_sure_of(time)) {
        busy_ = true;
        leisurely_ = false;
    }
}

void Field::doubt_changed_tiles(const Site& site) {
    ground_ = site.ground.digest();
    for (std::uint32_t number = 0; number < tiles_.size(); ++number) {
        Tile& tile = tiles_[number];
        if (tile.ground != 0 && tile.ground != site.ground.digest(gauge_.round(tile))) {
            tile.ground = 0;
            if (!tile.shown.empty()) {
                const float earliest = *std::min_element(tile.shown.begin(), tile.shown.end());
                put_due(number, earliest < unreached ? earliest : 0);
                busy_ = true;
                allowance_ = allowance_ < 0 ? std::max(spent_ / repairs_in_solution, least_allowance) : allowance_;
            }
        }
    }
}

std::int64_t Field::notice_changes(const Site& site) {
    const auto has_rested = [&](std::int64_t duty, int times_a_second) {
        return site.step - finished_ >=
               std::max<std::int64_t>(site.hz / times_a_second, (duty - 1) * spent_ * site.hz / work_a_second);
    };
    const bool changed = ground_ != site.ground.digest();
    if (renewing_) {
        leisurely_ = leisurely_ && !changed && !outgrown_;
        return 0;
    }
    if (changed) {
        doubt_changed_tiles(site);
        outgrown_ = outgrown_ || (!framed_ && !holds(gauge_.in_world(window_).grown(-2 * gauge_.cell),
                                                     core_round(core_, site, gauge_)));
    }
    const bool outdated = outgrown_ || (goal_ != site.goal.digest && has_rested(goal_duty, 6));
    const std::int64_t work = changed || outdated ? review_pens(site) : 0;
    if (outdated) {
        begin(site, false);
    } else if (jammed_ && !busy_ && has_rested(jam_duty, 2)) {
        begin(site, true);
    }
    return work;
}

void Field::begin(const Site& site, bool leisurely) {
    Box wanted = nowhere_box;
    float farthest = 0;
    due_.clear();
    for (Tile& tile : tiles_) {
        tile.due = unreached;
        if (is_wanted(tile, site)) {
            wanted = wanted.joined(box_at(tile.wanted));
            farthest = std::max(farthest, site.goal.edge(tile.wanted).distance);
        }
    }
    if (is_nowhere(wanted)) {
        outgrown_ = true;
        busy_ = false;
        return;
    }
    if (!framed_) {
        core_ = core_round(wanted, site, gauge_);
        const Box window = whole_tiles(core_.joined(wanted).grown(lead * gauge_.cell), gauge_);
        frontier_ = holds(window_, window) ? frontier_ : 0;
        window_ = window;
    }
    const Box world = gauge_.in_world(window_);
    base_ = std::max(site.goal.edge(world.middle()).distance - length(world.max - world.min) / 2, 0.F) / gauge_.cell;
    goal_ = site.goal.digest;
    busy_ = renewing_ = true;
    leisurely_ = leisurely;
    outgrown_ = jammed_ = false;
    spent_ = 0;
    allowance_ = -1;
    put_seeds_due(site, Tile::holding(Cell::at(window_.min + 0.5F)), Tile::holding(Cell::at(window_.max - 0.5F)),
                  tier_ == Tier::nearest ? farthest / gauge_.cell : 0);
}

/// Halves the tiles from `low` to `high`, for as long as some may hold seeds: those within `range` cells of the goal's
/// outline, and where the goal is not all within the window, those at the window's edge.
void Field::put_seeds_due(const Site& site, Cell low, Cell high, float range) { // NOLINT(misc-no-recursion)
    const Box box = Tile{low}.box().joined(Tile{high}.box());
    const float reach = length(box.max - box.min) / 2 + 3;
    const float distance = site.goal.edge(box.middle() * gauge_.cell).distance / gauge_.cell;
    const bool leads_out =
        !framed_ && !holds(window_.grown(-1), box) && !holds(gauge_.in_world(window_), site.goal.bounds());
    if (distance < -reach || (distance > range + reach && !leads_out)) {
        return;
    }
    if (low == high) {
        put_due(tile_at(low), std::max(distance - reach - base_, 0.F));
    } else if (high.x - low.x > high.y - low.y) {
        const std::int32_t middle = low.x + (high.x - low.x) / 2;
        put_seeds_due(site, low, {middle, high.y}, range);
        put_seeds_due(site, {middle + 1, low.y}, high, range);
    } else {
        const std::int32_t middle = low.y + (high.y - low.y) / 2;
        put_seeds_due(site, low, {high.x, middle}, range);
        put_seeds_due(site, {low.x, middle + 1}, high, range);
    }
}

bool Field::is_wanted_beyond(float time, const Site& site) {
    for (std::size_t tried = 0; tried < tiles_.size(); ++tried, ++farthest_) {
        farthest_ = farthest_ < tiles_.size() ? farthest_ : 0;
        const Tile& tile = tiles_[farthest_];
        if (is_wanted(tile, site) && is_in_window(tile.cell) && time_at(tile.wanted, site.ground) + lead >= time) {
            return true;
        }
    }
    return false;
}

void Field::finish(const Site& site) {
    if (std::exchange(renewing_, false)) {
        for (Tile& tile : tiles_) {
            std::swap(tile.shown, tile.next);
            tile.next.clear();
        }
        const auto is_idle = [&](const Tile& tile) {
            return tile.shown.empty() && tile.due >= unreached && !is_wanted(tile, site) &&
                   pen_over(gauge_.round(tile)) == nullptr;
        };
        if (std::erase_if(tiles_, is_idle) > 0) {
            reindex();
        }
        finished_ = site.step;
    }
    searched_ = pens_.empty() ? std::min<std::int64_t>(searched_, std::ssize(tiles_)) : 0;
    busy_ = leisurely_ = false;
    allowance_ = -1;
    frontier_ = unreached;
    for (const std::uint32_t tile : due_) {
        frontier_ = std::min(frontier_, tiles_[tile].due);
    }
}

std::int64_t Field::work(const Site& site, std::int64_t most_work, std::size_t most_tiles) {
    most_tiles_ = most_tiles;
    std::int64_t done = notice_changes(site);
    while (busy_ && done < most_work) {
        done += is_time_to_find_pens() ? find_pens(site) : 0;
        const auto first = std::min_element(due_.begin(), due_.end(), [this](std::uint32_t a, std::uint32_t b) {
            return std::pair(tiles_[a].due, a) < std::pair(tiles_[b].due, b);
        });
        if (first == due_.end() || !is_wanted_beyond(tiles_[*first].due, site)) {
            finish(site);
            break;
        }
        const std::uint32_t number = std::exchange(*first, due_.back());
        due_.pop_back();
        const std::int64_t cost = visit(number, site);
        done += cost;
        if (allowance_ < 0) {
            spent_ += cost;
        } else if ((allowance_ -= cost) < 0) {
            begin(site, false);
        }
    }
    return done;
}

void Field::describe(Parameters& p) {
    p("tier", tier_);
    p("radius", gauge_.radius).between(0.05, limits::state);
    p("cell", gauge_.cell).between(0.05, limits::state);
    p("framed", framed_);
    describe_box(p, "core_min", "core_max", core_);
    describe_box(p, "window_min", "window_max", window_);
    p("base", base_).between(0, unreached);
    p("tiles", tiles_);
    p("ground", ground_).between(0, limits::state);
    p("goal", goal_).between(0, limits::state);
    p("pens", pens_);
    p("searched", searched_).between(0, limits::state);
    p("busy", busy_);
    p("renewing", renewing_);
    p("leisurely", leisurely_);
    p("outgrown", outgrown_);
    p("jammed", jammed_);
    p("frontier", frontier_).between(0, 2 * unreached);
    p("spent", spent_).between(0, 1e12);
    p("allowance", allowance_).between(-1, 1e12);
    p("finished", finished_).between(0, limits::state);
}

void Field::reindex() {
    index_tiles();
    due_.clear();
    for (std::uint32_t number = 0; number < tiles_.size(); ++number) {
        if (tiles_[number].due < unreached) {
            due_.push_back(number);
        }
    }
}

} // namespace throng::crowd
