#include <throng/render/detail/underpass.hpp>

#include <throng/components/walker.hpp>

namespace throng::detail {

void pass_under(const Bridges& bridges, std::span<Figure> figures) {
    constexpr float rail = 3;
    for (Figure& figure : figures) {
        if (figure.height > 0) {
            figure.height = figure.height > Height::of_deck ? figure.height : 0;
            continue;
        }
        const float reach = rail + std::max(figure.size / 2, 1.F);
        if (const std::optional<Bridges::Spot> spot = bridges.near(figure.at, reach); spot && !spot->is_ramp) {
            const float shown = std::max(spot->gap - rail, 0.F) / (reach - rail);
            figure.tint.alpha = static_cast<std::uint8_t>(static_cast<float>(figure.tint.alpha) * shown);
        }
    }
}

} // namespace throng::detail
