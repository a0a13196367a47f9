#include <throng/crowd/detail/shapes.hpp>

#include <throng/core/described.hpp>
#include <throng/crowd/detail/fetching.hpp>
#include <throng/geometry/zones/disc.hpp>
#include <throng/geometry/zones/path_zone.hpp>
#include <throng/geometry/zones/polygon.hpp>
#include <throng/geometry/zones/rectangle.hpp>
#include <throng/geometry/zones/union.hpp>

#include <numeric>
#include <utility>

namespace throng::crowd {
namespace {

/// A shape is at most this many cells long, or goes to a level whose cells are so many times as large.
constexpr int level_ratio = 8;
constexpr std::size_t fewest_on_a_grid = 9;

} // namespace

Digest& Digest::add(std::string_view text) {
    for (const char letter : text) {
        add(std::int64_t{static_cast<unsigned char>(letter)});
    }
    return *this;
}

Digest& Digest::add(const Value& value) { // NOLINT(misc-no-recursion)
    add(bits_of<std::int64_t>(value.number + (value.boolean ? 1 : 0))).add(value.text);
    for (const Value& item : value.items) {
        add(item);
    }
    for (const Value::Member& member : value.members) {
        add(member.key).add(member.value);
    }
    return *this;
}

Digest& Digest::add(const Zone& zone) {
    const Box box = zone.bounds();
    add(to_value(zone)).add(box).add(Vec2{zone.area(), 0});
    for (const Vec2 share : {Vec2{0.03F, 0.11F}, {0.93F, 0.07F}, {0.47F, 0.59F}, {0.13F, 0.97F}, {0.89F, 0.91F}}) {
        add(Vec2{zone.edge(box.min + (box.max - box.min) * share).distance, 0});
    }
    return *this;
}

std::int64_t Shape::effort() const {
    if (zone == nullptr) {
        return 1;
    }
    if (const auto* road = zone->get<PathZone>()) {
        return 32 + 4 * std::min<std::int64_t>(std::ssize(road->path->waylines()), 1000);
    }
    const auto* const polygon = zone->get<Polygon>();
    return polygon != nullptr ? std::ssize(polygon->points) : 2;
}

void Shapes::clear() {
    zones_.clear();
    all_.clear();
    bounds_ = nowhere_box;
    thinnest_ = limits::magnitude;
    digest_ = 0;
    in_order_ = {};
}

void Shapes::add(Shape shape, Digest digest) {
    shape.digest = digest.add(shape.core).add(Vec2{shape.radius, shape.weight}).value();
    digest_ += static_cast<std::uint64_t>(shape.digest) << 12U;
    in_order_.add(shape.digest);
    bounds_ = bounds_.joined(shape.bounds());
    const Vec2 sides = shape.bounds().max - shape.bounds().min;
    thinnest_ = shape.zone != nullptr ? 0 : std::min({thinnest_, sides.x, sides.y});
    all_.push_back(shape);
}

void Shapes::add(const Zone& zone, float weight) { // NOLINT(misc-no-recursion)
    if (const auto* whole = zone.get<Union>()) {
        for (const Zone& member : whole->zones) {
            add(member, weight);
        }
    } else if (const auto* disc = zone.get<Disc>()) {
        add({box_at(disc->center), disc->radius, weight}, {});
    } else if (zone.get<Rectangle>() != nullptr) {
        add({zone.bounds(), 0, weight}, {});
    } else {
        add({zone.bounds(), 0, weight, &zones_.emplace_back(zone)}, Digest().add(zone));
    }
}

void Shapes::add(const Block& block) {
    const float sum = std::abs(block.at.x) + std::abs(block.at.y) + block.size.x + block.size.y + block.radius;
    if (sum <= 8 * limits::magnitude && std::min({block.size.x, block.size.y, block.radius}) >= 0) {
        add({{block.at - block.size / 2.F, block.at + block.size / 2.F}, block.radius, block.toll}, {});
    }
}

void Shapes::arrange() {
    const auto median = [this](const auto& measure) {
        sizes_.resize(all_.size());
        std::transform(all_.begin(), all_.end(), sizes_.begin(),
                       [&](const Shape& shape) { return measure(shape.bounds().max - shape.bounds().min); });
        const auto middle = sizes_.begin() + std::ssize(sizes_) / 2;
        std::nth_element(sizes_.begin(), middle, sizes_.end());
        return *middle;
    };
    for (Level& level : levels_) {
        level.shapes.clear();
    }
    const float least = all_.size() < fewest_on_a_grid ? limits::magnitude : median([](Vec2 sides) {
        return std::max({4 * std::min(sides.x, sides.y), (sides.x + sides.y) / 4, 8.F});
    });
    for (const Shape& shape : all_) {
        std::size_t number = 0;
        float cell = least;
        for (; longer_side(shape.bounds()) > level_ratio * cell; cell *= level_ratio) {
            ++number;
        }
        levels_.resize(std::max(levels_.size(), number + 1));
        levels_[number].per_cell = 1 / cell;
        levels_[number].shapes.push_back(shape);
    }
    std::erase_if(levels_, [](const Level& level) { return level.shapes.empty(); });
    for (Level& level : levels_) {
        level.arrange();
    }
}

bool Shapes::Level::is_first(const Shape& found, const Box& box) const {
    if (std::less()(&found, entries.data()) || !std::less()(&found, entries.data() + entries.size())) {
        return true;
    }
    const Vec2 low = found.bounds().min;
    const Cell first = Cell::at(Vec2{std::max(low.x, box.min.x), std::max(low.y, box.min.y)} * per_cell);
    const auto number = static_cast<std::uint32_t>(&found - entries.data());
    return number >= starts[bucket(first.x, first.y)] && number < starts[bucket(first.x, first.y) + 1];
}

void Shapes::Level::expect_search(const Box& box) const {
    constexpr std::size_t most_cells = 64;
    constexpr std::size_t fetched_in_row = 6;
    if (shapes.size() <= most_cells || is_slow_to_search(box, most_cells)) {
        return;
    }
    const Cell low = Cell::at(box.min * per_cell);
    for (std::int32_t y = low.y; y <= whole_below(box.max.y * per_cell); ++y) {
        const std::size_t first = std::min<std::size_t>(starts[bucket(low.x, y)], entries.size() - fetched_in_row);
        fetch_early(&entries[first], fetched_in_row);
    }
}

std::size_t Shapes::Level::list(const Box& box, std::span<const Shape*> into, std::size_t count) const {
    constexpr std::size_t most_searched = 128;
    if (count > into.size() || is_slow_to_search(box, most_searched)) {
        return into.size() + 1;
    }
    std::array<std::int64_t, 8> seen{};
    // If where a shape is put depended on the test of the one before, it would have to wait for that.
    std::array<const Shape*, 32> met;
    std::size_t met_count = 0;
    std::uint32_t wanted = 0;
    const auto hand_over = [&] {
        for_marked(std::exchange(wanted, 0), 0, [&](std::size_t number) {
            if (count++ < into.size()) {
                into[count - 1] = met[number];
            }
        });
        met_count = 0;
    };
    for_some(box, [&](const Shape& shape) {
        const bool is_new = std::exchange(seen[shape.digest >> 1U & 7], shape.digest) != shape.digest;
        wanted |= (static_cast<unsigned>(is_new) & static_cast<unsigned>(shape.bounds().meets(box))) << met_count;
        met[met_count++] = &shape;
        if (met_count == met.size()) [[unlikely]] {
            hand_over();
        }
    });
    hand_over();
    return count;
}

void Shapes::Level::arrange() {
    starts.clear();
    entries.clear();
    largest = 0;
    for (const Shape& shape : shapes) {
        largest = std::max(largest, longer_side(shape.bounds()));
    }
    if (shapes.size() < fewest_on_a_grid) {
        return;
    }
    // No shape reaches round the grid, so none is in one bucket twice.
    for (side = 4 * level_ratio; static_cast<std::size_t>(side) * side < 8 * shapes.size();) {
        side *= 2;
    }
    const auto for_buckets = [this](const Shape& shape, const auto& function) {
        const Cell low = Cell::at(shape.bounds().min * per_cell);
        const Cell high = Cell::at(shape.bounds().max * per_cell);
        for (std::int32_t y = low.y; y <= std::min(high.y, low.y + side - 1); ++y) {
            for (std::int32_t x = low.x; x <= std::min(high.x, low.x + side - 1); ++x) {
                function(starts[bucket(x, y)]);
            }
        }
    };
    starts.assign(static_cast<std::size_t>(side) * side + 1, 0);
    for (const Shape& shape : shapes) {
        for_buckets(shape, [](std::uint32_t& count) { ++count; });
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    entries.resize(starts.back());
    // Buckets fill from their ends, which turns those into their starts.
    for (const Shape& shape : shapes) {
        for_buckets(shape, [&](std::uint32_t& end) { entries[--end] = shape; });
    }
}

void lay_blocks(std::span<const Block> blocks, Shapes& firm, Shapes& breakable) {
    firm.clear();
    breakable.clear();
    for (const Block& block : blocks) {
        (block.toll > 0 ? breakable : firm).add(block);
    }
    firm.arrange();
    breakable.arrange();
}

} // namespace throng::crowd
