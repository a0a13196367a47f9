#pragma once

#include <throng/crowd/detail/shapes.hpp>

namespace throng::crowd {

/// Finds the nearest of some shapes, with hardly a branch.
struct Nearest {
    Vec2 point;
    float least;
    const Shape* found = nullptr;

    [[gnu::always_inline]] void consider(const Shape& shape) {
        const float beyond_core = length(shape.from_core(point));
        float distance = beyond_core - shape.radius;
        if ((shape.zone != nullptr || beyond_core == 0) && distance <= std::max(least, 0.F)) [[unlikely]] {
            distance = std::max(shape.edge(point).distance, beyond_core > 0 ? distance : -limits::magnitude);
        }
        found = distance < least ? &shape : found;
        least = std::min(least, distance);
    }
    [[gnu::always_inline]] Edge edge() const {
        return {least, found != nullptr ? found->edge(point).normal : Vec2{1, 0}};
    }
};

/// All that is solid or slow to some walkers. It points to layers that others may share, any of which may be null.
struct Ground {
    enum Layer : std::uint8_t { obstacles, immovables, firm_blocks, breakable_blocks, fence, avoided, layers };

    std::array<const Shapes*, layers> solids{};
    const Shapes* rough = nullptr;
    const Shapes* tolls = nullptr; ///< Blocks that a way may lead through.

    struct Hit {
        float distance;
        float size; ///< Of what is hit.
    };

    /// Whether nothing is solid.
    bool empty() const {
        return std::all_of(solids.begin(), solids.end(), [](const Shapes* layer) { return !has_any(layer); });
    }
    static bool has_any(const Shapes* layer) { return layer != nullptr && !layer->empty(); }

    template <class F>
    void for_solids(const Box& box, const F& function) const {
        for (const Shapes* layer : solids) {
            if (layer != nullptr) {
                layer->for_near(box, function);
            }
        }
    }
    template <class F>
    void for_solid_levels(const F& function) const {
        for (const Shapes* layer : solids) {
            for (const Shapes::Level& level : layer != nullptr ? layer->levels() : std::span<const Shapes::Level>()) {
                function(level);
            }
        }
    }
    /// Calls `function(shapes)` for each layer of any kind that has some.
    template <class F>
    void for_layers(const F& function) const {
        for (std::size_t number = 0; number < layers + 2; ++number) {
            if (const Shapes* layer = number < layers    ? solids.at(number)
                                      : number == layers ? rough
                                                         : tolls;
                has_any(layer)) {
                function(*layer);
            }
        }
    }

    Box solid_bounds() const;
    /// As Shapes::Level::list, for all that is solid.
    std::size_t list_solids(const Box& box, std::span<const Shape*> into) const;

    /// The nearest outline. If none is within `range`, just that distance.
    Edge edge(Vec2 point, float range) const { return nearest(point, range).edge(); }
    Nearest nearest(Vec2 point, float range) const;
    bool is_clear(Vec2 point, float range) const { return nearest(point, range).least >= range; }
    /// How far a body can go in a direction; none if all of `range`. It may miss a corner that it only grazes. Beyond
    /// `keen`, it overlooks what is small for its distance.
    std::optional<Hit> barred_at(Vec2 from, Vec2 direction, float range, float radius,
                                 float keen = limits::magnitude) const;
    /// The shortest move, of 16 directions, after which a body is clear of all, however the solids abut and overlap.
    /// It passes through another solid beyond a gap only if it must, and never through the `walls`.
    std::optional<Vec2> way_out(Vec2 point, float radius, const Ground& walls) const;
    /// Whether no solid lies between two points.
    bool is_in_sight(Vec2 from, Vec2 to) const;
    /// The factor on a walker's speed. Where rough grounds overlap, the slowest holds.
    /// What more than halves it counts from `margin` away.
    float pace_at(Vec2 point, float margin = 0) const;

    std::int64_t digest() const;
    /// It also tells apart the same shapes in other layers, or in another order, which decides ties.
    std::int64_t exact_digest() const;
    /// Of what touches the box.
    std::int64_t digest(const Box& box) const;
};

/// The solids that touch a box, for several questions about it. If they are many, it asks the ground each time.
class Nearby {
public:
    Nearby(const Ground& ground, const Box& box);

    /// As Ground::nearest, for a point whose range lies within the box.
    [[gnu::always_inline]] Nearest nearest(Vec2 point, float range) const {
        Nearest nearest{point, range};
        if (overflows()) [[unlikely]] {
            const Nearest among_all = ground_.nearest(point, range);
            return {point, among_all.least, among_all.found};
        }
        for (std::size_t i = 0; i < count_; ++i) {
            nearest.consider(*shapes_[i]);
        }
        return nearest;
    }
    [[gnu::always_inline]] Edge edge(Vec2 point, float range) const { return nearest(point, range).edge(); }
    /// Whether Ground::barred_at would find anything, on a way that lies within the box.
    bool is_barred(Vec2 from, Vec2 direction, float range, float radius) const;
    /// For a body that is clear at two points close by: what to make for, to get from one to the other. That is the
    /// other itself, or a slight bend on the way. None if it cannot. The box must be at least `round_way`.
    std::optional<Vec2> way_between(Vec2 from, Vec2 to, float radius) const;
    static Box round_way(Vec2 from, Vec2 to, float radius) {
        return box_at(from).joined(box_at(to)).grown(radius + length(to - from));
    }
    bool overflows() const { return count_ > shapes_.size(); }

private:
    const Ground& ground_;
    std::array<const Shape*, 8> shapes_;
    std::size_t count_;
};

inline std::optional<Vec2> way_between(const Ground& ground, Vec2 from, Vec2 to, float radius) {
    return Nearby(ground, Nearby::round_way(from, to, radius)).way_between(from, to, radius);
}

/// Something is noticed from so many times its size.
inline constexpr float sizes_seen = 3;

/// A body counts as clear of a solid at this share of its radius.
inline constexpr float snug = 0.996F;

} // namespace throng::crowd
