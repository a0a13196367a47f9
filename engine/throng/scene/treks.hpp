// Who must get from where to where, over what ground, and whether they can.
#pragma once

#include <throng/crowd/way_map.hpp>
#include <throng/particles/emitter.hpp>
#include <throng/scene/routes.hpp>

namespace throng {

/// The way along one path, or to the zone of one `go_to`, for walkers who all meet the same ground.
struct Trek {
    struct Member {
        std::string name;
        float radius = 0;
    };

    std::vector<Member> members; ///< The widest first.
    const Path* path = nullptr;
    Zone goal; ///< If there is no path.
    /// Some places where they set out. All count if they are `born` there, and otherwise the first that is clear.
    std::vector<Vec2> starts;
    bool born = false;
    Location location;               ///< Of the goal.
    std::shared_ptr<const Land> own; ///< Beside what all treks meet.

    bool is_drawn() const { return path != nullptr && path->design().route == Routing::drawn; }
};

/// The part of a trek that ends at one of its stops.
struct Leg {
    std::size_t stop = 0; ///< Counted from 0.
    Zone goal;
    Vec2 from{0, 0};
    std::vector<Vec2> route;  ///< Empty if none of them has a way.
    std::optional<Vec2> cut;  ///< A start from which there is no way.
    bool covered = false;     ///< The goal's middle lies in an obstacle.
    bool buried = false;      ///< So does the start.
    const Zone* barrier = {}; ///< On a drawn road that is cut: the obstacle at `barred`, if there is one.
    Vec2 barred{0, 0};
    WayMap map;
};

/// What a path's walkers must get to, in order: each place of a quickest path after its first, or a road's end.
std::vector<Zone> stops_of(const Path& path);
/// Some places where an emitter's particles are born, with the middle first.
std::vector<Vec2> birthplaces(std::span<const Initializer> initializers, const Placement& placement);
inline Vec2 middle_of(const Zone& zone) {
    return zone.bounds().middle();
}

class Treks {
public:
    /// The routes must outlive it. All have the `common` actions. Nobody gets along a walled road through the `deadly`.
    Treks(const Routes& routes, std::span<const Action> common, std::span<const Zone> deadly = {});

    /// These two pass over goals and emitters that move.
    void add(const EmitterDesign& emitter);
    void add(const Trek::Member& member, const Path& entrance, std::span<const Action> actions);

    std::vector<Trek>& all() { return treks_; }

    /// Visits each leg. All calls share a budget of work; once it `is_spent`, they visit no more. Throws Error past
    /// limits::field_cells.
    void walk(const Trek& trek, float radius, const std::function<void(Leg&)>& visit);
    bool is_spent() const;

    /// Of each leg that is cut, and for whom. `whom` is as in "the creep", and stands before each name.
    void warn_of_cuts(std::string_view whom, const std::function<Location(const Path&)>& location_of,
                      WarningList& warnings);

private:
    std::shared_ptr<const Land> own_land(std::span<const Action> actions);
    void add_paths(const Trek::Member& member, const Path& entrance, const std::shared_ptr<const Land>& own);
    Land land_for(const Trek& trek, float radius) const;
    bool has_ground(const Trek& trek);

    const Routes* routes_;
    Land common_;
    std::vector<Action> common_motives_;
    std::span<const Zone> deadly_;
    std::vector<Trek> treks_;
    std::map<std::int64_t, std::shared_ptr<const Land>> lands_; ///< By their digests.
    std::map<std::pair<const Land*, const Path*>, std::size_t> numbers_;
    std::size_t members_ = 0;
    double work_ = 0;
    std::shared_ptr<double> verge_work_ = std::make_shared<double>();
};

} // namespace throng
