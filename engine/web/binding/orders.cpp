#include "orders.hpp"

#include <throng/behaviours/actions/go_to.hpp>
#include <throng/components/particle.hpp>
#include <throng/components/wayfinding.hpp>

#include <algorithm>
#include <cstring>

namespace throng::web {

std::vector<Entity> walkers_with(const World& world, std::string_view ids) {
    std::vector<double> sought(ids.size() / sizeof(double));
    std::memcpy(sought.data(), ids.data(), sought.size() * sizeof(double));
    std::sort(sought.begin(), sought.end());
    std::vector<Entity> walkers;
    world.each([&](Entity entity, const Id& id, const Destination& /*destination*/) {
        if (std::binary_search(sought.begin(), sought.end(), static_cast<double>(id.value))) {
            walkers.push_back(entity);
        }
    });
    return walkers;
}

void move_goal(Simulation& simulation, const Value& emitter, Zone zone) {
    const bool at_top = emitter.kind == Value::Kind::null;
    ActionList& actions = at_top ? simulation.actions() : simulation.emitter(emitter.text).actions();
    const auto is_go_to = [](const ActionList::Entry& entry) { return entry.action.get<GoTo>() != nullptr; };
    if (std::none_of(actions.all().begin(), actions.all().end(), is_go_to)) {
        throw Error((at_top ? "the scene's own list of actions" : "the emitter \"" + emitter.text + '"') +
                    " has no go_to");
    }
    actions.edit<GoTo>().zone = std::move(zone);
}

} // namespace throng::web
