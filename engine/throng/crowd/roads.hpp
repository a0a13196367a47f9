#pragma once

#include <throng/components/walker.hpp>
#include <throng/geometry/paths.hpp>

namespace throng::crowd {

/// The waylines of all of a simulation's paths in one array, linked as walkers pass them.
class Roads {
public:
    static constexpr std::uint32_t none = UINT32_MAX;
    /// One that is this near to a road counts as on it.
    static constexpr float rounding = 0.05F;

    /// A wayline, and the leg that leads to it. A kernel loads the first four members two at a time.
    struct Gate {
        Vec2 at{0, 0};
        Vec2 direction{1, 0};
        Vec2 previous_at{0, 0};
        Vec2 previous_direction{0, 0}; ///< Zero where nobody can be pushed back over the previous line.
        float width = 0;
        float beyond = 0;              ///< The shortest way from here to an end.
        std::uint32_t previous = none; ///< Within its path.
        std::uint32_t next = none;     ///< Within its path.
        std::uint32_t path = 0;
        /// How far to the left and to the right of the middle the line can be crossed.
        std::array<float, 2> reach{0, 0};
        bool is_place = false; ///< Of a quickest path. It is never crossed: a walker finds its way to it.
        bool is_exit = false;
        bool is_bridge = false;

        Vec2 point(float lane) const { return at + perpendicular(direction) * (lane * width); }
        bool is_near(Vec2 position) const {
            const float right = cross(direction, position - at);
            return right >= -reach[0] && right <= reach[1];
        }
        bool is_passed_by(Vec2 position) const {
            return dot(position - at, direction) >= 0 && is_near(position) && !is_place;
        }
    };

    /// How far to either side of its middle the first or last line of a path counts as crossed.
    static float reach_of_end(float width) { return 2 * width + 80; }

    /// One side of a leg.
    struct Wall {
        Vec2 at{0, 0};
        Vec2 inward{0, 0}; ///< Zero where there is no wall.
    };

    /// Does nothing if it is built already.
    void build(const Paths& paths);

    const Gate& gate(std::uint32_t number) const { return gates_[number]; }
    /// Whether a walker that heads for the gate has gone back over the line before it.
    bool is_behind(const Gate& gate, Vec2 position) const {
        return dot(position - gate.previous_at, gate.previous_direction) < 0 && gates_[gate.previous].is_near(position);
    }
    std::size_t gate_count() const { return gates_.size(); }
    /// How far one that heads for the gate has to go to a bridge that its path leads to; very far, if there is none.
    float way_to_bridge(std::uint32_t gate, Vec2 position) const;
    bool has_walls() const { return !walls_.empty(); }
    const std::array<Wall, 2>& walls(std::uint32_t gate) const { return walls_[gate]; }

    /// The number of a path, and then of those that it leads to. The list lasts as long as this does.
    std::span<const std::uint32_t> reachable_from(const Path& path);
    /// The first gate of the branch that `chance`, 0..1, picks at the end of a path; `none` where it just ends.
    std::uint32_t branch(std::uint32_t path, float chance) const;
    /// Where on these paths a walker at this point belongs.
    Progress locate(std::span<const std::uint32_t> paths, Vec2 point) const;
    /// The same for a newborn, which sets out from the first path's entrance if it is there, whatever else passes by.
    Progress start(std::span<const std::uint32_t> paths, Vec2 point) const;
    /// The stretch of a lane that leads to a gate.
    OnRoad leg(std::uint32_t gate, float lane) const;
    void head_for(std::uint32_t gate, OnRoad& road, Progress& progress) const;
    /// Whether any of these paths is a quickest one.
    bool has_places(std::span<const std::uint32_t> paths) const;

private:
    struct Route {
        struct Way {
            std::uint32_t path;
            float weight;
        };
        PathRef path;
        std::uint32_t first_gate = 0;
        std::vector<Way> branches;
        bool leads_to_bridge = false;
        std::vector<std::uint32_t> reachable; ///< Empty until somebody asks.
    };

    void add_gates(std::uint32_t path);
    void measure_reach(Gate& gate) const;
    void add_walls();
    void measure_ways_out();

    std::vector<Route> routes_;
    std::vector<Gate> gates_;
    std::vector<std::array<Wall, 2>> walls_; ///< For each gate; empty if no path has any.
};

/// Whether the point is before or behind the path's first line, by no more than that line is long, and within the
/// line's ends or `beside` them by no more than that.
bool is_at_entrance(const Path& path, Vec2 point, float beside);

/// Those of all the simulation's paths, whoever follows them, so that nothing depends on who once did.
Roads& roads_of(Plan& plan);

} // namespace throng::crowd
