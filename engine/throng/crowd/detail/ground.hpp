#pragma once

#include <throng/crowd/detail/shapes.hpp>

namespace throng::crowd {

/// All that is solid or slow to some walkers. It points to layers that others may share, any of which may be null.
struct Ground {
    enum Layer : std::uint8_t { obstacles, immovables, firm_blocks, breakable_blocks, fence, layers };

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

    /// The nearest outline. If none is within `range`, just that distance.
    Edge edge(Vec2 point, float range) const;
    bool is_clear(Vec2 point, float range) const { return edge(point, range).distance >= range; }
    /// How far a body can go in a direction; none if all of `range`. It may miss a corner that it only grazes.
    std::optional<Hit> barred_at(Vec2 from, Vec2 direction, float range, float radius) const;
    /// Whether no solid lies between two points.
    bool is_in_sight(Vec2 from, Vec2 to) const;
    /// For a body that is clear at two points close by: what to make for, to get from one to the other. That is the
    /// other itself, or a slight bend on the way. None if it cannot.
    std::optional<Vec2> way_between(Vec2 from, Vec2 to, float radius) const;
    /// The factor on a walker's speed. Where rough grounds overlap, the slowest holds.
    float pace_at(Vec2 point) const;

    std::int64_t digest() const;
    /// Of what touches the box.
    std::int64_t digest(const Box& box) const;
};

/// A body counts as clear of a solid at this share of its radius.
inline constexpr float snug = 0.985F;

} // namespace throng::crowd
