// Where walkers can get to.
#pragma once

#include <throng/geometry/paths.hpp>
#include <throng/geometry/zone.hpp>
#include <throng/scene/warning_list.hpp>

#include <map>

namespace throng {

/// The ground that a walker takes up in the densest crowd that still flows.
inline double room_of_walker(double radius) {
    return 4.5 * radius * radius;
}

/// The narrowest place of a path.
struct Neck {
    Vec2 at{0, 0};
    float width = 0; ///< What obstacles leave of it, if it has walls.
    bool walls = false;

    /// How many such walkers pass it in a second. Where no walls hold them, they spill over by three bodies.
    double capacity(double radius, double pace) const {
        return (width + (walls ? 0 : 6 * radius)) * pace / room_of_walker(radius);
    }
};

/// As in "[120, 40]".
std::string place_text(Vec2 at);

/// The members of a union, however deep, or else the zone itself.
std::vector<const Zone*> pieces_of(const Zone& zone);

/// The paths as a network. They must outlive it.
class Routes {
public:
    explicit Routes(const Paths& paths);

    /// Throws Error if there is none of that name.
    const Path& operator[](std::string_view name) const;
    /// The paths themselves, and those that follow them through branches whose weight is above 0.
    std::vector<const Path*> reached_from(std::span<const Path* const> starts) const;
    std::vector<const Path*> reached_from(const Path& start) const { return reached_from(std::array{&start}); }

    /// For each path, the share of those who set out on `start` that walk it.
    std::vector<std::pair<const Path*, double>> shares_from(const Path& start) const;

    // All calls of these share a budget of work, after which zones are no longer looked at.
    struct Crossing {
        const Path* path;
        const Zone* zone; ///< The nearest to the place.
        Vec2 at;
    };
    /// The first place on each of the paths where the zones, together, cover its road from edge to edge.
    std::vector<Crossing> crossings(std::span<const Path* const> paths, std::span<const Zone* const> zones);
    /// Its width is 0 if it is sealed, or has no road.
    Neck neck_of(const Path& path, std::span<const Zone* const> obstacles);
    /// Warns, at the obstacle, of each of the paths that has walls and that the obstacles block from wall to wall.
    /// Returns those paths.
    std::vector<const Path*> warn_of_seals(std::span<const Path* const> paths, std::span<const Zone* const> obstacles,
                                           WarningList& warnings);

private:
    std::size_t number_of(std::string_view name) const;

    std::span<const PathRef> paths_;
    std::map<std::string_view, std::size_t> numbers_;
    std::vector<std::vector<std::size_t>> branches_;
    std::size_t looks_ = 0;
};

} // namespace throng
