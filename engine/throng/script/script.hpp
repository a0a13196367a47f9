// Actions written in Lua: the target throng::script. `registry.add<Script>()` lets files name them.
#pragma once

#include <throng/core/value.hpp>

namespace throng {

class Parameters;
class Plan;
class Simulation;
struct Script;

/// What is wrong with the simulation's scripts, each at its place. A script with an error is stopped, and everything
/// else goes on. Cheap enough to ask after every step.
std::vector<Diagnostic> script_faults(const Simulation& simulation);
/// The files of the scripts that it runs, each once: those to watch for saves.
std::vector<std::string> script_files(const Simulation& simulation);

namespace detail {

struct ScriptProgram;

/// What a Script works out from its file, and whether it has failed. Only its own hooks, which are const, reach it.
class ScriptState {
    friend Script;
    friend std::vector<Diagnostic> throng::script_faults(const Simulation& simulation);

    mutable std::string file_; ///< That `source_` was read from.
    mutable std::shared_ptr<const Document> source_;
    mutable std::shared_ptr<const ScriptProgram> program_;
    mutable std::int64_t failure_ = 0; ///< Of those so far, the one with the least code; 0 for none.
    mutable bool stopped_ = false;     ///< From the step after a failure.
};

} // namespace detail

/// The file is read when the action is loaded or added, and turned into passes over whole columns when plans are made.
/// No Lua runs in a step.
struct Script {
    static constexpr auto name = "script";
    static constexpr auto help = "Runs a Lua script on the particles";
    static constexpr bool stays_finite = true; ///< It reports such a value itself, with its line.
    std::string file;
    Value params;                       ///< An object, or null.
    std::vector<std::string> sprites{}; ///< Those that it may give `p.sprite`.
    detail::ScriptState internal{};     ///< What is worked out from those.

    /// Reads the file again, and lets a stopped script run: `emitter.actions().edit<Script>().reload()`.
    void reload() { internal = {}; }

    void describe(Parameters& p);
    /// Throws Error if the file cannot be read, or if its name, or that of a link's target, does not end in ".lua".
    void validate() const;
    void plan(Plan& plan) const;
    void prepare(Simulation& simulation);
    void state(Parameters& p);
};

} // namespace throng
