// The engine's data in the shapes that JavaScript reads.
#pragma once

#include <throng/core/value.hpp>
#include <throng/scene/scene.hpp>

namespace throng::web {

Value report_of(const Scene& scene);
Value report_of(const std::vector<Diagnostic>& diagnostics);
Value report_of(const Census& census);
Value report_of(const Paths& paths);
Value report_of(std::span<const Sprite> sprites);
Value report_of(Vec2 point);

/// Appends one value for each particle, emitter by emitter. `Columns` in throng.d.ts gives the names and the types.
void gather_column(const Simulation& simulation, std::string_view name, std::string& bytes);
/// Appends a record of eight doubles for each event of a kind: id, emitter, position and velocity, and then where the
/// text of a death's cause lies and its size, or the speed of a landing and 0.
void gather_events(const Simulation& simulation, std::string_view kind, std::string& bytes);

/// An object with these members.
Value record_of(std::initializer_list<std::pair<std::string_view, Value>> members);

template <class Items, class Report>
Value list_of(const Items& items, const Report& report) {
    Value list = Value::of_list();
    for (const auto& item : items) {
        list.items.push_back(report(item));
    }
    return list;
}

} // namespace throng::web
