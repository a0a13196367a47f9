#include <throng/crowd/detail/road_guide.hpp>

#include <throng/crowd/barriers.hpp>

namespace throng::crowd {
namespace {

/// Walkers rejoin a road only at lines this far apart, so that they share fields.
constexpr float station_pitch = 64;
/// One that is held up again within this of where it last rejoined goes on beyond that.
constexpr float recent = 300;

/// A line across a road, so far before a gate.
struct Station {
    std::uint32_t gate;
    float short_of;
};

class RoadGuide final : public Guide {
public:
    explicit RoadGuide(const Roads& roads) : roads_(roads) {}

    void declare(PassOptions pass) const override { pass.writes<OnRoad, Progress>().reads<Speed>().optional<Walled>(); }

    std::optional<float> way_left(const Batch& walker) const override {
        const Progress& progress = walker.column<const Progress>()[0];
        if (progress.wayline >= roads_.gate_count() || roads_.gate(progress.wayline).is_place) {
            return std::nullopt;
        }
        return progress.distance_left(walker.column<const Position>()[0].value, walker.column<const OnRoad>()[0]);
    }

    bool choose(const Batch& walker, const Ground& ground, float ahead, bool again, Errand& errand) const override {
        constexpr int most_stations = 64;
        const std::optional<float> left = way_left(walker);
        const Progress& progress = walker.column<const Progress>()[0];
        const bool has_last = errand.gate < roads_.gate_count();
        if (!left || (again && !has_last)) {
            return false;
        }
        Station station{progress.wayline, std::max(*left - progress.beyond, 0.F)};
        if (again) {
            station = {errand.gate, errand.short_of};
        } else if (const float last = has_last ? *left - roads_.gate(errand.gate).beyond - errand.short_of : 0;
                   last < recent) {
            ahead = std::max(ahead, last + 1);
        }
        const float chance = walker.particle(0).random().uniform();
        const float radius = girth(walker.column<const Body>().data());
        station = onward(station, ahead, chance);
        for (int tried = 0; tried < most_stations && !ground.is_clear(point_of(station, progress.lane), radius);
             ++tried) {
            station = onward(station, 1, chance);
            ahead += station_pitch;
        }
        errand.gate = station.gate;
        errand.short_of = station.short_of;
        errand.centre = landmark_near(point_of(station, progress.lane));
        while (errand.reach < ahead + recent) {
            errand.reach *= 2;
        }
        return true;
    }

    Answer ask(const Batch& walker, const Errand& errand, Question question, Inquiry& inquiry) const override {
        if (errand.gate >= roads_.gate_count()) {
            return {.known = true, .tier = Tier::nearest};
        }
        const Station station{errand.gate, errand.short_of};
        const Place line{point_of(station, -0.5F), point_of(station, 0.5F)};
        question.purpose.place = question.goal.place = line;
        const std::function<std::vector<Vec2>()> fence = [this, &errand] { return fence_of(errand); };
        const std::span<const Walled> walled = walker.column<const Walled>();
        const std::uint32_t own = walker.column<const Progress>()[0].wayline;
        if (!walled.empty() && walled[0].inside && roads_.has_walls() && roads_.walls(own)[0].inward != Vec2{0, 0} &&
            roads_.gate(own).path == roads_.gate(errand.gate).path) {
            question.purpose.fence =
                Digest().add(leg_length(errand.gate) * roads_.gate(errand.gate).previous_at).value();
            question.fence = &fence;
        }
        return inquiry.ask(question);
    }

    void rejoin(const Batch& walker, const Errand& errand) const override {
        roads_.head_for(errand.gate, walker.column<OnRoad>()[0], walker.column<Progress>()[0]);
    }

private:
    float leg_length(std::uint32_t number) const {
        const Roads::Gate& gate = roads_.gate(number);
        return gate.previous != Roads::none ? length(gate.at - gate.previous_at) : 0;
    }

    Vec2 point_of(Station station, float lane) const {
        const Roads::Gate& gate = roads_.gate(station.gate);
        const float leg = leg_length(station.gate);
        if (leg <= 0) {
            return gate.point(lane);
        }
        return mix(gate.point(lane), roads_.gate(gate.previous).point(lane),
                   std::clamp(station.short_of / leg, 0.F, 1.F));
    }

    /// The first that is at least so far on, or the end of the drawn road.
    Station onward(Station station, float distance, float chance) const {
        float short_of = station.short_of - distance;
        for (std::size_t most = 2 * roads_.gate_count(); most > 0; --most) {
            const Roads::Gate& gate = roads_.gate(station.gate);
            const float snapped = std::floor((gate.beyond + short_of) / station_pitch) * station_pitch - gate.beyond;
            if (snapped >= 0) {
                return {station.gate, snapped};
            }
            const std::uint32_t next = gate.next != Roads::none ? gate.next : roads_.branch(gate.path, chance);
            if (next == Roads::none || roads_.gate(next).is_place) {
                break;
            }
            station.gate = next;
            short_of = std::min(short_of, 0.F) + leg_length(next);
        }
        return {station.gate, 0};
    }

    /// The walls from the errand's reach before its end until just after it, closed at both ends.
    std::vector<Vec2> fence_of(const Errand& errand) const {
        std::vector<Vec2> left;
        std::vector<Vec2> right;
        const auto add = [&](Station station, Vec2 shift) {
            left.push_back(point_of(station, -0.5F) + shift);
            right.push_back(point_of(station, 0.5F) + shift);
        };
        Station station{errand.gate, errand.short_of};
        add(station, roads_.leg(station.gate, 0).direction * station_pitch);
        add(station, {0, 0});
        float rest = errand.reach + station.short_of;
        for (std::size_t most = roads_.gate_count(); most > 0 && rest > 0; --most) {
            const Roads::Gate& gate = roads_.gate(station.gate);
            if (gate.previous == Roads::none) {
                add({station.gate, 0}, gate.direction * -rest);
                break;
            }
            add({station.gate, rest}, {0, 0});
            rest -= leg_length(station.gate);
            station.gate = gate.previous;
            rest = station.gate == errand.gate ? 0 : rest; // round a short loop
        }
        left.insert(left.end(), right.rbegin(), right.rend());
        return left;
    }

    const Roads& roads_;
};

} // namespace

std::shared_ptr<const Guide> road_guide(const Roads& roads) {
    return std::make_shared<RoadGuide>(roads);
}

} // namespace throng::crowd
