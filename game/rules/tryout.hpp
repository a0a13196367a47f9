#pragma once

#include <game/rules/battle.hpp>

namespace throng::game {

/// A level or a plain scene, set up as it would be played, since some faults show only then.
class Tryout {
public:
    /// Throws InputError.
    Tryout(const Scene& scene, const Registry& registry);

    const Simulation& simulation() const { return battle_ ? battle_->simulation() : *plain_; }
    /// Null for a plain scene.
    const Battle* battle() const { return battle_.get(); }

private:
    std::unique_ptr<Battle> battle_;
    std::unique_ptr<Simulation> plain_;
};

/// The scene's warnings and its level's, the errors of setting it up, and what `more` finds once it is.
std::vector<Diagnostic> findings_in(const Scene& scene, const Registry& registry,
                                    const std::function<std::vector<Diagnostic>(const Tryout&)>& more = {});

} // namespace throng::game
