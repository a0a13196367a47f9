#pragma once

#include <game/cli/commands.hpp>
#include <game/rules/battle.hpp>

#include <throng/scene/scene.hpp>

namespace throng::cli {

/// What `sim` steps: a plain scene, or a level with its orders.
class Trial {
public:
    Trial() = default;
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    virtual ~Trial() = default;

    virtual const Simulation& simulation() const = 0;
    /// Null for a plain scene.
    virtual const game::Battle* battle() const { return nullptr; }
    /// The emitter whose particles are only decoration, if there is one.
    virtual const Emitter* decoration() const { return nullptr; }
    virtual Census census() const { return simulation().census(); }
    virtual std::uint64_t hash() const { return simulation().hash(); }

    /// How long it runs when no time is given, unless it is over sooner.
    virtual double usual_seconds() const { return 60; }
    virtual bool over() const { return false; }
    /// How far it has come towards being over, 0..1.
    virtual double progress() const { return 0; }

    /// Does what comes before a step, and returns a warning for each order that was refused.
    virtual std::vector<Diagnostic> give_orders() { return {}; }
    virtual void step() = 0;
    /// Called once, after the last step. Returns what is left to warn of.
    virtual std::vector<Diagnostic> finish() { return {}; }

    /// What it adds to the report, for people and as JSON.
    virtual std::string summary() const { return {}; }
    virtual void add_results(Value& /*results*/) const {}
};

/// Throws UsageError for flags that only a level has a use for.
std::unique_ptr<Trial> make_trial(const Scene& scene, const SimOptions& options, const Registry& registry);

/// For options that name no file. Throws UsageError if they name no challenge either.
Scene challenge_scene(const RunOptions& options, const Registry& registry);

/// The seed, step rate and threads of the flags, over those of `base`.
Settings settings_from(const RunOptions& options, Settings base = {});
/// The flags win over what the orders say of their own set-up, and a challenge over both.
game::BattleSettings battle_settings(const RunOptions& options, const game::Orders& orders);

} // namespace throng::cli
