// All of a simulation's fields, and how walkers ask them.
#pragma once

#include <throng/crowd/detail/fields/field.hpp>
#include <throng/crowd/detail/fields/standoffs.hpp>
#include <throng/particles/step.hpp>

#include <functional>
#include <map>
#include <mutex>

namespace throng::crowd {

/// An emitter's ground, or the zone of one of its actions. Fields go by its name, so they outlast a change to it.
struct Patron {
    std::int64_t name = 0;
    std::int64_t digest = 0; ///< Of what it holds.
    std::int64_t leader = 0; ///< The least name among those that hold the same, whose fields all of them use.
    Ground ground;
    const Zone* zone = nullptr;
    bool follows_pointer = false;

    Goal goal(const Step& step) const {
        const Vec2 shift = follows_pointer ? step.pointer : Vec2{0, 0};
        return {{}, zone, shift, follows_pointer ? Digest().add(digest).add(shift).value() : digest};
    }
};

/// The patrons whose plans hold.
class Patrons {
public:
    void enrol(const std::shared_ptr<Patron>& patron);
    /// Call it before a step.
    void elect();
    const Patron* find(std::int64_t name) const;

private:
    std::vector<std::weak_ptr<Patron>> all_;
    std::map<std::int64_t, const Patron*> leaders_;
    bool changed_ = false;
};

/// What a field is for, but for its tier and gauge.
struct Purpose {
    std::int64_t terrain = 0; ///< These two name patrons. Without a zone, the goal is the place.
    std::int64_t zone = 0;
    Place place;
    Vec2 centre{0, 0};
    float reach = 0;        ///< Above 0, the way is a detour that stays this near `centre`, and heeds no jams.
    std::int64_t fence = 0; ///< The digest of the road walls that hold it, if any do.
    bool is_destination = false;

    bool operator==(const Purpose&) const = default;
    std::int64_t digest() const;
    void describe(Parameters& p);
};

/// How those who have one goal are getting on.
struct Gathering {
    float rested_area = 0;  ///< Of the bodies that rest, wherever that is.
    float arrived_area = 0; ///< Of those that have ever come to rest at the goal.
    bool mostly_rests = false;
    std::int64_t last_gain = 0; ///< The last step in which more than the odd one got on.
    Vec2 press{0, 0}; ///< If those at rest plug a door, the way in which they are to make room. Otherwise zero.
};

/// Of walkers who have reported.
struct Tally {
    std::int64_t resting = 0;
    std::int64_t walking = 0;
    std::int64_t gaining = 0;
    std::int64_t arrived = 0;
    std::int64_t arriving =
        0; ///< Counted apart, since a round that the rows are sorted in may miss some of the arrived.
    /// The sum of the directions to the goal of those who are shut out, in whole numbers so that it has no order.
    static constexpr float unit = 64;
    std::int64_t press_x = 0;
    std::int64_t press_y = 0;

    void operator+=(const Tally& more);
    void describe(Parameters& p);
};

/// One of the atlas's fields.
struct Chart {
    std::int64_t key = 0;
    Purpose purpose;
    Packed<Vec2> fence; ///< A closed outline.
    Field field;
    std::int64_t last_asked = 0;
    Gathering gathering; ///< Of all the charts of its purpose.
    Tally tally;         ///< Its own, since then.

    std::shared_ptr<Shapes> fence_shapes; ///< Worked out from `fence`.

    void describe(Parameters& p);
};

/// What a walker leaves for the atlas.
struct Note {
    std::int64_t key = 0;
    Cell tile;
    float time = 0;
    Vec2 at{0, 0};
    Purpose purpose;
    Tier tier = Tier::open;
    Gauge gauge;
    Tally tally;
    std::vector<Vec2> fence;
};

/// A resource of the world. Passes read it side by side, and it changes only on one thread.
class Atlas {
public:
    static constexpr auto name = "atlas";
    static constexpr bool hidden = true;
    /// A walker thinks so often, and reports at every sixth time.
    static constexpr int thoughts_a_second = 12;
    static constexpr int thoughts_in_round = 6;
    static int steps_in_thought(int hz) { return std::max(hz / thoughts_a_second, 1); }

    /// The blocks, as they were when the last step began.
    Packed<Block> blocks;

    /// Call it whenever plans are made. It forgets all if it is of another step, as after restoring a state without
    /// one.
    void open(std::int64_t step);
    /// Takes the notes of this step, and then solves as much as one step may.
    void work(const Patrons& patrons, Plots& plots, const Step& step);

    const Chart* find(std::int64_t key, Vec2 point) const;
    /// For a Destination that has no field: the chart of the nearest other, from which this one is seen.
    const Chart* stand_in(const Purpose& purpose, Tier tier, Gauge gauge, Vec2 point, const Ground& ground) const;
    std::span<const Chart> charts() const { return charts_; }
    const Jams& jams() const { return jams_; }
    std::span<const Standoff> standoffs() const { return standoffs_.all(); }

    /// These may be called from several threads, in any order.
    void post(std::span<Note> notes) const;
    void post(std::span<const Jams::Report> reports) const;
    void post(const Standoffs::Report& report) const;

    /// Drops what a step that failed had posted.
    void forget_post() {
        inbox_->notes.clear();
        inbox_->reports.clear();
        inbox_->standoffs.clear();
    }

    static std::int64_t key_of(const Purpose& purpose, Tier tier, Gauge gauge);
    Site site_of(const Chart& chart, const Ground& ground, const Goal& goal, const Step& step) const;

    void describe(Parameters& p);

private:
    /// It is empty between steps.
    struct Inbox {
        std::mutex mutex;
        std::vector<Note> notes;
        std::vector<Jams::Report> reports;
        std::vector<Standoffs::Report> standoffs;
    };

    std::optional<Site> site_of(const Chart& chart, const Patrons& patrons, const Step& step) const;
    void take(Note& note, const Patrons& patrons, const Step& step);
    void end_round(std::int64_t step);
    void solve(const Patrons& patrons, Plots& plots, const Step& step);
    void index(std::size_t number);

    std::vector<Chart> charts_;
    Jams jams_;
    Standoffs standoffs_;
    std::int64_t debt_ = 0; ///< What a costly tile took beyond the work of its step.
    std::int64_t step_ = 0; ///< The next.

    // Worked out from those.
    bool indexed_ = false;
    std::unordered_multimap<std::int64_t, std::uint32_t> index_;
    std::vector<std::uint32_t> destinations_;
    std::shared_ptr<Inbox> inbox_ = std::make_shared<Inbox>();
    std::vector<std::pair<std::int64_t, std::uint32_t>> by_purpose_;
};

} // namespace throng::crowd
