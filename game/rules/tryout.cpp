#include <game/rules/tryout.hpp>

#include <game/rules/plain_words.hpp>
#include <game/rules/warnings.hpp>

#include <throng/scene/scene.hpp>
#include <throng/scene/warnings.hpp>

namespace throng::game {

Tryout::Tryout(const Scene& scene, const Registry& registry) {
    if (scene.section<Level>() != nullptr) {
        battle_ = std::make_unique<Battle>(scene, registry, BattleSettings{{.threads = 1}});
    } else {
        plain_ = std::make_unique<Simulation>(make_simulation(scene, {.threads = 1}));
    }
}

std::vector<Diagnostic> findings_in(const Scene& scene, const Registry& registry,
                                    const std::function<std::vector<Diagnostic>(const Tryout&)>& more) {
    std::vector<Diagnostic> findings;
    const auto add = [&](const std::vector<Diagnostic>& some) {
        findings.insert(findings.end(), some.begin(), some.end());
    };
    try {
        add(scene_warnings(scene));
        const Tryout tryout(scene, registry);
        if (tryout.battle() != nullptr) {
            add(level_warnings(*tryout.battle()));
        }
        if (more) {
            add(more(tryout));
        }
    } catch (const Error& error) {
        add(problems_of(error, scene.location));
    }
    return findings;
}

} // namespace throng::game
