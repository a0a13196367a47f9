#pragma once

#include <throng/crowd/detail/fields/goal.hpp>
#include <throng/crowd/detail/fields/jams.hpp>
#include <throng/crowd/detail/fields/plots.hpp>

namespace throng::crowd {

/// What a way may do. A walker takes the first that gives it one.
enum class Tier : std::uint8_t {
    open,     ///< Go round all that is solid.
    breach,   ///< Go through blocks that can be broken, for their tolls.
    headlong, ///< Go through them as if they were not there.
    nearest,  ///< End as near to the goal as can be.
};

constexpr auto choices_of(Tier /*any*/) {
    return std::array<std::string_view, 4>{"open", "breach", "headlong", "nearest"};
}

/// The ground as the ways of a tier take it.
Ground ground_for(Tier tier, Ground ground);

/// What a field is solved from. It is given anew each time, and the field notices what has changed.
struct Site {
    Ground ground;
    Goal goal;
    const Jams* jams = nullptr;
    std::int64_t step = 0;
    int hz = 60;
    Plots* plots = nullptr;
};

/// What a field says at some point.
struct Reading {
    enum Status : std::uint8_t {
        pending,
        way,
        no_way,
        beyond, ///< Nothing that the field holds lies between the point and the goal.
    };
    Status status = pending;
    Vec2 direction{0, 0}; ///< A unit vector; zero where the field ends, and the goal is to be made for straight.
    float time = unreached;
    float room = 0;           ///< How far the direction holds, since nothing solid is near.
    bool cramped = false;     ///< Something solid is within a cell or so.
    const Box* pen = nullptr; ///< With no way: the bounds of the ground that it is shut in, if those are known.
};

/// The time to a goal from all round it, for bodies of one size. Only tiles that are nearer to the goal than some
/// walker are solved, a few at a time, in an order that depends on nothing but what is saved.
class Field {
public:
    /// In cells. What is farther than this from all that a field holds is left to another field, or to none.
    static constexpr float margin = 512;
    /// The updates of a node that all fields together may make in a second.
    static constexpr std::int64_t work_a_second = 3'600'000;
    static constexpr std::size_t most_read_at_once = 32;

    Field() = default;
    /// With a square `frame`, it is solved within that alone, and within `margin` of its middle. Otherwise it covers
    /// all the ground near those who want it.
    Field(Tier tier, Gauge gauge, std::optional<Box> frame = std::nullopt);

    /// The bounds of the ground and the goal that are near `box`, or near those in turn. It may be `nowhere_box`.
    static Box core_round(const Box& box, const Site& site, Gauge gauge);
    /// Whether it is the field for one who stands there.
    bool serves(Vec2 point) const { return framed_ || core_.grown(margin * gauge_.cell).contains(point); }
    void claim(const Box& core) { core_ = core; }

    /// Says that somebody stands there, and what time it read.
    void want(Vec2 point, float time, float radius, std::int64_t step, int hz);
    void notice_jams(const Box& changed) { jammed_ = jammed_ || changed.meets(gauge_.in_world(window_)); }
    /// Solves or repairs it until that much is done, or all. Returns the work done, and throws Error rather than have
    /// more than `most_tiles`.
    std::int64_t work(const Site& site, std::int64_t most_work, std::size_t most_tiles);
    /// Whether more work could not change a time that was read.
    bool is_sure_of(float time) const { return time < frontier_ || frontier_ >= unreached; }
    /// Whether it has a change of jams to follow, and nothing that matters more.
    bool can_wait() const { return leisurely_; }

    /// With `careful` it takes longer, and leads out of any nook. `radius` is at most the gauge's.
    Reading read(Vec2 point, float radius, const Site& site, bool careful) const;
    /// The two halves of that. The first gives Reading::pending beside a solid, and where there is no way or it ends.
    /// The second is for those.
    void read_in_the_open(std::span<const Vec2> points, Reading* readings) const;
    Reading read_closely(Vec2 point, float radius, const Site& site, bool careful) const;
    /// Starts to bring what will be read within a small box into the cache.
    void expect_readers(const Box& box) const;
    /// A reading's time, in units of plain walking.
    float way_of(float time) const { return (time + base_) * gauge_.cell; }

    Tier tier() const { return tier_; }
    Gauge gauge() const { return gauge_; }
    std::size_t tile_count() const { return tiles_.size(); }
    /// Where it has no way from a point: whether a field of Gauge::close could find one, and would be cheap.
    bool is_worth_a_closer_look(Vec2 point, const Ground& ground) const;

    void describe(Parameters& p);
    /// Call it after loading.
    void reindex();

private:
    /// Nodes that are within so many cells of the goal, and in sight of it, start with their distance.
    static constexpr float seed_range = 1.5F;
    static constexpr std::uint32_t vacant = UINT32_MAX;
    using Sheet = Stamped<float> Tile::*;
    /// A node of a tile.
    struct Stand {
        const Tile* tile = nullptr;
        int at = 0;
    };

    // reading.cpp
    /// Where the index has the tile, or would. It must not be empty.
    std::size_t slot_of(Cell tile) const;
    const Tile* find(Cell tile) const;
    Stand stand_at(Cell node) const;
    /// The same node in the tile whose own it is.
    Stand at_home(Stand node) const;
    Stand onward(Stand node, Vec2 point) const;
    Stand footing(Vec2 point, float radius, const Ground& ground, bool careful) const;
    template <std::size_t Most>
    void read_in_stages(const Vec2* points, std::size_t count, Reading* readings) const;
    float time_at(Vec2 point, const Ground& ground) const;
    bool is_in_window(Cell tile) const { return window_.contains(Tile{tile}.box().min + 0.5F); }

    // field.cpp
    std::uint32_t tile_at(Cell tile);
    void index_tiles();
    void put_due(std::uint32_t tile, float time);
    bool is_wanted(const Tile& tile, const Site& site) const;
    std::int64_t notice_changes(const Site& site);
    void doubt_changed_tiles(const Site& site);
    void begin(const Site& site, bool leisurely);
    void put_seeds_due(const Site& site, Cell low, Cell high, float range);
    bool is_wanted_beyond(float time, const Site& site);
    void finish(const Site& site);
    Sheet sheet() const { return renewing_ ? &Tile::next : &Tile::shown; }

    // pens.cpp
    bool is_time_to_find_pens() const;
    std::int64_t find_pens(const Site& site);
    /// Makes a pen of the ground round the point, unless that has a way out, or more tiles than are yet `allowed`.
    std::int64_t flood_from(Vec2 point, const Site& site, std::size_t& allowed);
    /// After a change of the ground or the goal.
    std::int64_t review_pens(const Site& site);
    const Box* pen_over(const Box& box) const;

    // visiting.cpp
    /// Plots it if that is due, and then forgets its times.
    std::int64_t replot(Tile& tile, const Site& site);
    std::int64_t visit(std::uint32_t number, const Site& site);
    bool take_rim(Tile& tile, NodeSet& doubtful);
    std::int64_t seed(Tile& tile, const Site& site, NodeSet& doubtful);
    void tell_neighbours(std::uint32_t number);

    Tier tier_ = Tier::open;
    Gauge gauge_;
    bool framed_ = false;
    Box core_ = nowhere_box;
    Box window_ = nowhere_box; ///< In cells: the whole tiles that it may cover.
    float base_ = 0;           ///< Left out of all times, so that those to a far goal keep their precision.
    std::vector<Tile> tiles_;
    std::int64_t ground_ = 0; ///< These two are the digests of what it was solved from.
    std::int64_t goal_ = 0;
    Packed<Box> pens_;
    std::int64_t searched_ = 0; ///< How many tiles it had when it last looked for those.

    bool busy_ = false;
    bool renewing_ = false; ///< It is being solved anew, while walkers read the old times.
    bool leisurely_ = false;
    bool outgrown_ = true; ///< It must be solved anew.
    bool jammed_ = false;
    float frontier_ = 0;          ///< The times that are shown hold up to here.
    std::int64_t spent_ = 0;      ///< On the latest solution.
    std::int64_t allowance_ = -1; ///< What a repair may yet cost before it is given up for a new solution; or -1.
    std::int64_t finished_ = 0;   ///< The step in which the latest was.

    // Worked out from those.
    std::vector<std::uint32_t> index_; ///< A hash table of the tiles' numbers, at most a quarter full.
    std::vector<std::uint32_t> due_;
    std::uint32_t farthest_ = 0; ///< The tile that was last found to be wanted beyond what is solved.
    std::size_t most_tiles_ = SIZE_MAX;
};

} // namespace throng::crowd
