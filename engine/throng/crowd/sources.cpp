#include <throng/crowd/sources.hpp>

#include <throng/particles/simulation.hpp>

#include <map>

namespace throng::crowd {
namespace {

struct Gathered {
    std::map<std::pair<Stir, int>, Sources> all; ///< By kind and channel.
    std::vector<const ComponentType*> further_types;
    std::int64_t step = -1; ///< For which they were last gathered.

    void gather(const Simulation& simulation);
};

void Gathered::gather(const Simulation& simulation) {
    if (std::exchange(step, simulation.now().number) == simulation.now().number) {
        return;
    }
    for (auto& [key, sources] : all) {
        sources.clear();
    }
    const auto add = [&](Entity entity, const Source& source, const Position& position) {
        if (const auto felt = all.find({source.of, source.channel}); felt != all.end() && source.strength != 0) {
            felt->second.add({position.value, source.radius, source.strength, entity});
        }
    };
    simulation.world().each(add);
    for (const ComponentType* type : further_types) {
        simulation.world().each_table([&](const Rows& rows) {
            const auto* const further = rows.column<const Source>(*type);
            for (std::size_t row = 0; further != nullptr && row < rows.size(); ++row) {
                add(rows.entity(row), further[row], rows.column<const Position>()[row]);
            }
        });
    }
    for (auto& [key, sources] : all) {
        sources.arrange();
    }
}

} // namespace

const Sources& plan_sources(Plan& plan, Stir kind, int channel) {
    auto& gathered = plan.lasting<Gathered>();
    plan.before_step([&gathered](const Simulation& simulation) { gathered.gather(simulation); });
    plan.after_restore([&gathered] { gathered.step = -1; });
    return gathered.all[{kind, channel}];
}

void expect_sources(Plan& plan, const ComponentType& type) {
    std::vector<const ComponentType*>& types = plan.lasting<Gathered>().further_types;
    if (std::find(types.begin(), types.end(), &type) == types.end()) {
        types.push_back(&type);
    }
}

const DiscGrid::Disc* Sources::nearest(Vec2 point, Entity self) const {
    const Disc* best = nullptr;
    float least = std::numeric_limits<float>::max();
    visit(point, self, [&](const Disc& source) {
        const float squared = length_squared(source.at - point);
        if (squared < least && squared < source.radius * source.radius) {
            least = squared;
            best = &source;
        }
    });
    return best;
}

} // namespace throng::crowd
