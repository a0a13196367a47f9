#include <throng/behaviours/detail/sources.hpp>

#include <throng/particles/simulation.hpp>

#include <map>

namespace throng::detail {

struct SourceWatch::Gathered {
    std::map<std::pair<Stir, int>, Sources> by_kind_and_channel;
    const SourceWatch* gatherer = nullptr; ///< The last to be planned.
};

const Sources& SourceWatch::plan(Plan& plan, Stir kind, int channel) const {
    auto& shared = plan.shared<std::shared_ptr<Gathered>>();
    if (!shared) {
        shared = std::make_shared<Gathered>();
    }
    gathered_ = shared;
    gathered_->gatherer = this;
    return gathered_->by_kind_and_channel[{kind, channel}];
}

void SourceWatch::prepare(const Simulation& simulation) {
    if (!gathered_ || gathered_->gatherer != this) {
        return;
    }
    auto& all = gathered_->by_kind_and_channel;
    for (auto& [key, sources] : all) {
        sources.clear();
    }
    simulation.world().each([&](Entity entity, const Source& source, const Position& position) {
        if (const auto felt = all.find({source.of, source.channel}); felt != all.end()) {
            felt->second.add({position.value, source.radius, source.strength, entity});
        }
    });
    for (auto& [key, sources] : all) {
        sources.arrange();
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

} // namespace throng::detail
