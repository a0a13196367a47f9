#include <throng/crowd/barriers.hpp>

#include <throng/crowd/detail/fetching.hpp>
#include <throng/crowd/detail/sifting.hpp>

#include <utility>

namespace throng::crowd {
namespace {

void confine_axis(float& place, float& speed, float low, float high, float bounce) {
    if (low > high) {
        place = (low + high) / 2;
        speed = 0;
        return;
    }
    const float side = std::clamp(place, low, high);
    const float beyond = place - side;
    if (beyond * speed > 0) {
        place = std::clamp(side - beyond * bounce, low, high);
        speed *= -bounce;
    } else {
        place = side;
    }
}

/// A box needs no way to be followed, since nothing can pass through it and be inside again.
void keep_in_box(const Barrier& barrier, const Batch& batch) {
    batch.each_apart([box = barrier.box.value_or(Box{}),
                      bounce = barrier.bounce](Position& position, Velocity& velocity, const Body* body) {
        const Box room = box.grown(body != nullptr ? -body->radius : 0);
        confine_axis(position.value.x, velocity.value.x, room.min.x, room.max.x, bounce);
        confine_axis(position.value.y, velocity.value.y, room.min.y, room.max.y, bounce);
    });
}

/// A disc that is known to hold nothing solid. It only spares asking the ground where sifting cannot tell, and changes
/// no result.
struct Clearing {
    static constexpr auto name = "clearing";
    static constexpr bool transient = true;
    Vec2 at{0, 0};
    float radius = 0;
    std::uint32_t ground = 0; ///< Part of its digest.
};

/// An emitter's barriers.
class Barriers {
public:
    const WayNeeds* needs = nullptr;

    bool empty() const { return all_.empty(); }
    std::size_t size() const { return all_.size(); }
    bool needs_departure() const { return zones_ || solids_; }
    /// Whether there is nothing that needs a particle's way to be followed, for now.
    bool is_idle() const { return sliding_ && ground_.empty(); }
    bool only_walls() const { return !zones_ && !boxes_ && !solids_; }

    void add(const Barrier& barrier) {
        all_.push_back(barrier);
        if (barrier.ground != nullptr) {
            solids_ = true;
            ground_ = barrier.held == nullptr ? *barrier.ground : ground_;
        }
        if (barrier.walls != nullptr && !walls_) {
            walls_ = barrier;
        }
        zones_ = zones_ || barrier.zone != nullptr;
        boxes_ = boxes_ || barrier.box;
        sliding_ = sliding_ && (barrier.walls != nullptr || (barrier.ground != nullptr && barrier.held == nullptr));
    }

    void hold(const Batch& batch) const {
        // A column that a removed action left behind is out of date, so each is used only beside what keeps it up.
        if (sliding_ && solids_) {
            slide_the_near(batch);
        } else if (needs_departure()) {
            follow_ways(batch, &Departure::at);
        } else if (needs->way) {
            follow_ways(batch, &Way::from);
        }
        for (const Barrier& barrier : all_) {
            if (barrier.box && barrier.held == nullptr) {
                keep_in_box(barrier, batch);
            }
            Held* const held = barrier.held_in(batch);
            for (std::size_t row = 0; held != nullptr && row < batch.size(); ++row) {
                if (std::exchange(held[row].value, false) && barrier.box) {
                    keep_in_box(barrier, batch.part(row, 1));
                }
            }
        }
    }

    void hatch(const Batch& batch) const {
        const Position* const first = batch.column<const Position>().data();
        batch.each([&](Position& position, const Body* body, const Height* height, const Particle& particle) {
            const Vec2 origin = particle.origin().value_or(position.value);
            if (origin == position.value) {
                return;
            }
            Passage passage{origin, position.value - origin, {0, 0}, body != nullptr ? body->radius : 0};
            passage.corridor = is_airborne(height) ? std::nullopt : corridor_around(origin);
            const bool has_footprint = footprint(body, height).has_value();
            if (sliding_ && has_footprint) {
                slide(ground_, passage);
            } else {
                const auto row = static_cast<std::size_t>(&position - first);
                rebound(all_, {batch, row, is_off_ground(height), has_footprint}, passage);
            }
            position.value = passage.at;
        });
    }

private:
    std::optional<Corridor> corridor_around(Vec2 point) const {
        if (!walls_ || walls_->held != nullptr) {
            return std::nullopt;
        }
        Corridor corridor(*walls_->walls, walls_->walls->locate(walls_->paths, point).wayline);
        const auto [left, right] = corridor.walls_at(point);
        return std::min(left.distance, right.distance) >= -Roads::rounding ? std::optional(corridor) : std::nullopt;
    }

    void slide_the_near(const Batch& batch) const {
        /// In radii. A wider clearing lasts longer, and takes longer to find.
        constexpr float widest = 4;
        const std::span<const Departure> departures = batch.column<const Departure>();
        const std::span<const Position> positions = batch.column<const Position>();
        const std::span<const Body> bodies = batch.column<const Body>();
        if (ground_.empty() || departures.empty()) {
            return;
        }
        Sifted sifted;
        sift_moves(ground_, batch, sifted);
        RowList& near = sifted.near;
        const RowList& unsure = sifted.unsure;
        if (walls_) {
            for (const std::uint32_t row : sifted.lone.all()) {
                near.add(row);
            }
        } else if (sifted.lone.count > 0) {
            slide_the_lone(batch, sifted);
        }
        const auto digest = static_cast<std::uint32_t>(unsure.count > 0 ? ground_.digest() : 0);
        const std::span<Clearing> clearings = unsure.count > 0 ? batch.column<Clearing>() : std::span<Clearing>();
        Clearing unkept;
        for (const std::uint32_t row : unsure.all()) {
            const Vec2 at = departures[row].at;
            const float reach = length(positions[row].value - at) + girth(value_at(bodies, row));
            Clearing& clearing = clearings.empty() ? unkept : clearings[row];
            const float spare = clearing.radius - reach;
            if (clearing.ground != digest || spare * std::abs(spare) <= length_squared(at - clearing.at)) {
                const float room = ground_.nearest(at, widest * reach).least;
                // Short by more than rounding can be.
                clearing = {at, room * 0.99F - 1e-6F * (std::abs(at.x) + std::abs(at.y)), digest};
                near.rows[near.count] = row;
                near.count += static_cast<std::size_t>(room < reach);
            }
        }
        if (near.count > 0) {
            follow_ways(batch, &Departure::at, near.all());
        }
    }

    /// For these rows, which are near something solid, or else for all.
    template <class Record>
    void follow_ways(const Batch& batch, Vec2 Record::*start,
                     std::optional<std::span<const std::uint32_t>> only = std::nullopt) const {
        if (is_idle() || batch.column<const Record>().empty()) {
            return;
        }
        const std::span<Position> positions = batch.column<Position>();
        const std::span<Velocity> velocities = batch.column<Velocity>();
        const std::tuple columns{batch.column<const Record>(), batch.column<const Body>(),
                                 batch.column<const Height>(), batch.column<Turns>(),
                                 batch.column<const Walled>(), batch.column<const Progress>()};
        for (std::size_t turn = 0; turn < (only ? only->size() : batch.size()); ++turn) {
            const std::size_t row = only ? (*only)[turn] : turn;
            const auto [record, body, height, turns, walled, progress] =
                std::apply([row](auto... column) { return std::tuple(value_at(column, row)...); }, columns);
            const Vec2 moved = positions[row].value - record->*start;
            const std::optional<float> foot = footprint(body, height);
            // Walls alone are left to `follow_waylines`.
            if (sliding_ ? !foot || (!only && ground_.is_clear(record->*start, length(moved) + *foot))
                         : is_boxed_in(positions[row].value, body)) {
                continue;
            }
            Passage passage{record->*start, moved, velocities[row].value, body != nullptr ? body->radius : 0, {},
                            turns};
            if (walls_ && walled != nullptr && walled->inside && !is_airborne(height) && walls_->picks(batch, row) &&
                progress != nullptr && progress->wayline < walls_->walls->gate_count()) {
                passage.corridor.emplace(*walls_->walls, progress->wayline);
            }
            if (sliding_) {
                slide(ground_, passage);
            } else {
                rebound(all_, {batch, row, is_off_ground(height), foot.has_value()}, passage);
            }
            positions[row].value = passage.at;
            velocities[row].value = passage.velocity;
        }
    }

    /// Whether there is nothing but boxes to meet, and it has met none.
    bool is_boxed_in(Vec2 position, const Body* body) const {
        return !zones_ && !solids_ && std::all_of(all_.begin(), all_.end(), [&](const Barrier& barrier) {
            return !barrier.box || barrier.box->grown(body != nullptr ? -body->radius : 0).contains(position);
        });
    }

    std::vector<Barrier> all_;
    Ground ground_; ///< What is solid to everyone.
    std::optional<Barrier> walls_;
    bool solids_ = false;
    bool zones_ = false;
    bool boxes_ = false;
    bool sliding_ = true; ///< There are only walls, and solids that hold everyone, as for most crowds.
};

/// Plans the pass that notes whom the action around a barrier picks.
const ComponentType& plan_picking(Plan& plan, std::size_t number) {
    const ComponentType& type = plan.provide(std::string(Held::name) + "_" + std::to_string(number), Held{});
    const auto mark = [&type](const Batch& batch) {
        std::fill_n(static_cast<Held*>(batch.column(type)), batch.size(), Held{true});
    };
    plan.batches(Phase::constrain, mark).writes(type);
    return type;
}

} // namespace

std::array<Edge, 2> Corridor::walls_at(Vec2 point) {
    const std::uint32_t before = gate_;
    std::size_t most = roads_->gate_count();
    for (const Roads::Gate* gate = &roads_->gate(gate_);
         most > 0 && gate->next != Roads::none && gate->is_passed_by(point); gate = &roads_->gate(gate_), --most) {
        gate_ = gate->next;
    }
    const bool went_on = gate_ != before;
    for (; !went_on && most > 0 && roads_->is_behind(roads_->gate(gate_), point); --most) {
        gate_ = roads_->gate(gate_).previous;
    }
    const auto edge_of = [&](const Roads::Wall& wall) {
        return wall.inward == Vec2{0, 0} ? Edge{limits::magnitude}
                                         : Edge{dot(point - wall.at, wall.inward), wall.inward};
    };
    return {edge_of(roads_->walls(gate_)[0]), edge_of(roads_->walls(gate_)[1])};
}

void add_barriers(Plan& plan, std::span<const Barrier> barriers) {
    if (barriers.empty()) {
        return;
    }
    auto& all = plan.own<Barriers>();
    all.needs = &plan.own<WayNeeds>();
    if (all.empty()) {
        plan.batches(Phase::spawn, [&all](const Batch& batch) { all.hatch(batch); })
            .writes<Position>()
            .optional<Body, Height>()
            .first();
    }
    // Walls alone leave that pass nothing to do.
    if (barriers.front().walls == nullptr && all.only_walls()) {
        plan.batches(Phase::constrain, [&all](const Batch& batch) { all.hold(batch); })
            .writes<Position, Velocity>()
            .optional<Body, Height, Departure, Way, Turns, Walled, Progress>()
            .last()
            .for_everyone();
    }
    if (std::any_of(barriers.begin(), barriers.end(),
                    [](const Barrier& one) { return one.zone != nullptr || one.ground != nullptr; }) &&
        !all.needs_departure()) {
        plan.rows(Phase::steer, [](Departure& departure, const Position& position) { departure.at = position.value; })
            .when([&all](const Step& /*step*/) { return !all.is_idle(); })
            .for_everyone();
    }
    if (barriers.front().ground != nullptr) {
        plan.provide(Clearing{});
    }
    const ComponentType* const held = plan.picked() ? &plan_picking(plan, all.size()) : nullptr;
    for (Barrier barrier : barriers) {
        barrier.held = held;
        all.add(barrier);
    }
    if (std::any_of(barriers.begin(), barriers.end(),
                    [](const Barrier& one) { return one.zone != nullptr || one.box; })) {
        expect_turns(plan); // these bounce
    }
}

} // namespace throng::crowd
