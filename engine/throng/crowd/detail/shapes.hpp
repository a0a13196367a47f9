#pragma once

#include <throng/components/wayfinding.hpp>
#include <throng/geometry/zone.hpp>

#include <cstring>
#include <deque>

namespace throng::crowd {

/// std::bit_cast, which Emscripten's library lacks.
template <class To, class From>
To bits_of(const From& from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    std::memcpy(&to, &from, sizeof to);
    return to;
}

/// Stands for some numbers. It has few enough bits to be saved as a number itself.
class Digest {
public:
    Digest& add(std::int64_t word) {
        state_ = Random(state_ ^ static_cast<std::uint64_t>(word)).bits();
        return *this;
    }
    Digest& add(Vec2 pair) { return add(bits_of<std::int64_t>(pair)); }
    Digest& add(const Box& box) { return add(box.min).add(box.max); }
    Digest& add(std::string_view text);
    Digest& add(const Value& value);
    /// By its measures too, since it may name a path, and one of a user's need not describe itself.
    Digest& add(const Zone& zone);
    /// Never 0.
    std::int64_t value() const { return static_cast<std::int64_t>(state_ >> 12U | 1U); }

private:
    std::uint64_t state_ = 0;
};

inline constexpr Box nowhere_box{{3e38F, 3e38F}, {-3e38F, -3e38F}};

inline bool is_nowhere(const Box& box) {
    return box.min.x > box.max.x;
}
inline Box box_at(Vec2 point) {
    return {point, point};
}
inline float longer_side(const Box& box) {
    return std::max(box.max.x - box.min.x, box.max.y - box.min.y);
}

/// The whole number at or below `x`, for any float.
[[gnu::always_inline]] inline std::int32_t whole_below(float x) {
    constexpr float most = 1 << 30;
    const float bounded = std::max(-most, std::min(most, x));
    const auto whole = static_cast<std::int32_t>(bounded);
    return whole - static_cast<std::int32_t>(static_cast<float>(whole) > bounded);
}

/// A square of some grid.
struct Cell {
    std::int32_t x = 0;
    std::int32_t y = 0;

    [[gnu::always_inline]] static Cell at(Vec2 scaled) { return {whole_below(scaled.x), whole_below(scaled.y)}; }
    Vec2 corner() const { return {static_cast<float>(x), static_cast<float>(y)}; }
    std::uint64_t key() const { return bits_of<std::uint64_t>(*this); }
    Cell operator+(Cell other) const { return {x + other.x, y + other.y}; }
    auto operator<=>(const Cell&) const = default;
};

/// A piece of solid or rough ground: a rectangle grown by a radius, or any zone.
struct Shape {
    Box core;
    float radius = 0;
    float weight = 0;           ///< The pace of rough ground, or the toll of a block.
    const Zone* zone = nullptr; ///< If set, `core` only bounds it.
    std::int64_t digest = 0;

    Box bounds() const { return core.grown(radius); }
    /// What `edge` may cost, where a rectangle's costs 1.
    std::int64_t effort() const;
    Vec2 from_core(Vec2 point) const {
        return {point.x - std::min(std::max(point.x, core.min.x), core.max.x),
                point.y - std::min(std::max(point.y, core.min.y), core.max.y)};
    }
    [[gnu::always_inline]] Edge edge(Vec2 point) const {
        if (zone != nullptr) {
            return zone->edge(point);
        }
        const Vec2 away = from_core(point);
        if (const float distance = length(away); distance > 0) {
            return {distance - radius, away * (1 / distance)};
        }
        const Vec2 low = core.min - point;
        const Vec2 high = point - core.max;
        const Edge across{std::max(low.x, high.x) - radius, {low.x > high.x ? -1 : 1, 0}};
        const Edge down{std::max(low.y, high.y) - radius, {0, low.y > high.y ? -1 : 1}};
        return across.distance >= down.distance ? across : down;
    }
};

/// Any number of shapes, of which those near a place are found in constant time.
class Shapes {
public:
    Shapes() = default;
    Shapes(const Shapes&) = delete;
    Shapes& operator=(const Shapes&) = delete;
    ~Shapes() = default;

    void clear();
    /// A union is taken apart.
    void add(const Zone& zone, float weight = 0);
    /// One that is not finite, or has a negative size, is left out.
    void add(const Block& block);
    /// Call this after adding.
    void arrange();

    bool empty() const { return all_.empty(); }
    std::span<const Shape> all() const { return all_; }
    const Box& bounds() const { return bounds_; }
    /// The least width of any; 0 if one is a zone, which may be as thin as a line.
    float thinnest() const { return thinnest_; }
    /// It does not depend on their order.
    std::int64_t digest() const { return static_cast<std::int64_t>(digest_ >> 12U); }
    std::int64_t digest_in_order() const { return in_order_.value(); }

    /// Shapes of like size, on a grid that repeats over the world, so that memory follows their number.
    struct Level {
        float per_cell = 0;
        float largest = 0;     ///< The longest side of any.
        std::int32_t side = 1; ///< A power of two.
        std::vector<Shape> shapes;
        std::vector<std::uint32_t> starts; ///< Empty where they are too few to be worth a grid.
        std::vector<Shape> entries;

        std::size_t bucket(std::int32_t x, std::int32_t y) const {
            return static_cast<std::size_t>(y & (side - 1)) * side + (x & (side - 1));
        }
        void arrange();
        /// Whether this, which `for_some` gave, is the first time that it gives that shape.
        bool is_first(const Shape& found, const Box& box) const;

        /// Whether `for_some` would go through more than about so many cells or shapes.
        bool is_slow_to_search(const Box& box, std::size_t most) const {
            const Vec2 cells = (box.max - box.min) * per_cell + 1.F;
            return shapes.size() > most && !(cells.x * cells.y <= static_cast<float>(most));
        }
        /// Starts to bring those within a small box into the cache.
        void expect_search(const Box& box) const;
        /// Adds those whose bounds touch the box to a list that has `count`, a rare one twice, and returns its new
        /// count. That is more than it holds if they are too many, or would take long to find.
        std::size_t list(const Box& box, std::span<const Shape*> into, std::size_t count) const;

        /// Calls `function(shape)` at least once for each whose bounds touch the box, and for some others.
        template <class F>
        [[gnu::always_inline]] void for_some(const Box& box, const F& function) const {
            const auto for_all = [&](const Shape* first, const Shape* end) {
                for (; first != end; ++first) {
                    function(*first);
                }
            };
            const Cell low = Cell::at(box.min * per_cell);
            const Cell high = Cell::at(box.max * per_cell);
            if (starts.empty() || high.x >= low.x + side || high.y >= low.y + side) {
                return for_all(shapes.data(), shapes.data() + shapes.size());
            }
            // The buckets of a row lie side by side, unless the grid's edge comes between them.
            for (std::int32_t y = low.y; y <= high.y; ++y) {
                for (std::int32_t x = low.x; x <= high.x;) {
                    const std::int32_t last = std::min(high.x, x | (side - 1));
                    for_all(entries.data() + starts[bucket(x, y)], entries.data() + starts[bucket(last, y) + 1]);
                    x = last + 1;
                }
            }
        }
    };

    std::span<const Level> levels() const { return levels_; }

    /// Calls `function(shape)` once for each whose bounds touch the box, in an order that depends only on the shapes.
    template <class F>
    void for_near(const Box& box, const F& function) const {
        for (const Level& level : box.meets(bounds_) ? levels() : std::span<const Level>()) {
            level.for_some(box, [&](const Shape& shape) {
                if (shape.bounds().meets(box) && level.is_first(shape, box)) {
                    function(shape);
                }
            });
        }
    }

private:
    void add(Shape shape, Digest digest);

    std::deque<Zone> zones_;
    std::vector<Shape> all_;
    std::vector<Level> levels_;
    std::vector<float> sizes_;
    Box bounds_ = nowhere_box;
    float thinnest_ = limits::magnitude;
    std::uint64_t digest_ = 0;
    Digest in_order_;
};

/// Sorts blocks into those that can be broken and those that cannot, in place of what the two held.
void lay_blocks(std::span<const Block> blocks, Shapes& firm, Shapes& breakable);

} // namespace throng::crowd
