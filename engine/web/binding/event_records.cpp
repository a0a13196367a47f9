#include "reports.hpp"

#include <throng/components/particle.hpp>
#include <throng/components/wayfinding.hpp>
#include <throng/particles/events.hpp>

#include <array>
#include <unordered_map>

namespace throng::web {
namespace {

struct Subject {
    Id id;
    Vec2 position{0, 0};
    Vec2 velocity{0, 0};
};

template <class Event>
Subject subject_of(const Event& end) {
    return {{end.id}, end.position, end.velocity};
}

/// Finds the particle of an event, which may have gone in the same step.
class Subjects {
public:
    explicit Subjects(const Simulation& simulation) : world_(simulation.world()) {
        for (const Arrived& event : simulation.events<Arrived>()) {
            gone_[event.entity] = subject_of(event);
        }
        for (const Died& event : simulation.events<Died>()) {
            gone_[event.entity] = subject_of(event);
        }
    }

    Subject operator[](Entity entity) const {
        if (!world_.alive(entity)) {
            return gone_.at(entity);
        }
        return {world_.get<Id>(entity), world_.get<Position>(entity).value, world_.get<Velocity>(entity).value};
    }

private:
    const World& world_;
    std::unordered_map<Entity, Subject> gone_;
};

void append(std::string& bytes, const Subject& subject, double first = 0, double second = 0) {
    const auto& [id, at, velocity] = subject;
    const std::array<double, 8> record{static_cast<double>(id.value),
                                       static_cast<double>(id.emitter()),
                                       at.x,
                                       at.y,
                                       velocity.x,
                                       velocity.y,
                                       first,
                                       second};
    bytes.append(reinterpret_cast<const char*>(record.data()), sizeof record);
}

} // namespace

void gather_events(const Simulation& simulation, std::string_view kind, std::string& bytes) {
    if (kind == "spawned") {
        const Subjects subjects(simulation);
        for (const Spawned& event : simulation.events<Spawned>()) {
            append(bytes, subjects[event.entity]);
        }
    } else if (kind == "landed") {
        const Subjects subjects(simulation);
        for (const Landed& event : simulation.events<Landed>()) {
            append(bytes, subjects[event.entity], event.speed);
        }
    } else if (kind == "stranded") {
        const Subjects subjects(simulation);
        for (const Stranded& event : simulation.events<Stranded>()) {
            append(bytes, subjects[event.entity]);
        }
    } else if (kind == "arrived") {
        for (const Arrived& event : simulation.events<Arrived>()) {
            append(bytes, subject_of(event));
        }
    } else if (kind == "died") {
        for (const Died& event : simulation.events<Died>()) {
            append(bytes, subject_of(event), reinterpret_cast<std::uintptr_t>(event.cause.data()), event.cause.size());
        }
    } else {
        throw Error("there is no kind of event " + std::string(kind));
    }
}

} // namespace throng::web
