#include <throng/behaviours/detail/sources.hpp>

#include <throng/particles/simulation.hpp>

namespace throng::detail {

void Sources::gather(const Simulation& simulation, Stir kind, int channel) {
    clear();
    simulation.world().each([&](Entity entity, const Source& source, const Position& position) {
        if (source.of == kind && source.channel == channel) {
            add({position.value, source.radius, source.strength, entity});
        }
    });
    arrange();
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
