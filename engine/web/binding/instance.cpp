#include "instance.hpp"
#include "reports.hpp"

#include <throng/behaviours/stock.hpp>
#include <throng/crowd/navigation.hpp>
#include <throng/particles/carry_over.hpp>
#include <throng/reflect/reader.hpp>
#include <throng/scene/json.hpp>
#include <throng/script/script.hpp>

#include <algorithm>
#include <utility>

namespace throng::web {
namespace {

/// Only the game has it. It is known here by name, to say so, and to give the same advice for a misspelt name.
struct LevelSection {
    static constexpr auto name = "level";

    static void describe(Parameters& /*parameters*/) {}
};

/// Throws InputError if a script has an error before it has run.
std::vector<Diagnostic> script_warnings(const Simulation& simulation) {
    std::vector<Diagnostic> faults = script_faults(simulation);
    if (std::any_of(faults.begin(), faults.end(),
                    [](const Diagnostic& fault) { return fault.severity == Diagnostic::Severity::error; })) {
        throw InputError(std::move(faults));
    }
    return faults;
}

} // namespace

Instance& instance() {
    static Instance only{.registry = stock_registry().add<Script>().add_section<LevelSection>()};
    return only;
}

Status answer(const std::function<void(Instance&)>& work) {
    Instance& own = instance();
    own.reply.clear();
    try {
        work(own);
        return Status::done;
    } catch (const InputError& error) {
        own.reply = to_json(report_of(error.diagnostics()));
        return Status::bad_scene;
    } catch (const std::bad_alloc&) {
        return Status::out_of_memory;
    } catch (const std::exception& error) {
        own.reply = error.what();
        return Status::refused;
    }
}

void load(Instance& own, const std::function<void(const Scene&, const Simulation&)>& accept) {
    Value written = parse_json(std::exchange(own.argument, {}), "");
    if (const Value::Member* level = meta::find_member(written, LevelSection::name)) {
        throw InputError(level->value.location, "this is a level of the game, and here is only the engine");
    }
    Scene scene = read_scene(written, own.registry);
    Simulation simulation = make_simulation(scene, own.settings);
    const std::vector<Diagnostic> warnings = script_warnings(simulation);
    scene.warnings.insert(scene.warnings.end(), warnings.begin(), warnings.end());
    if (own.simulation) {
        if (!own.blocks.empty()) {
            simulation.world().declare<Block>(); // or they would be dropped as unknown
        }
        carry_over(*own.simulation, simulation);
    }
    own.reply = to_json(report_of(scene));
    if (accept) {
        accept(scene, simulation);
    }
    own.written = std::move(written);
    own.scene = std::move(scene);
    own.simulation = std::move(simulation);
}

} // namespace throng::web
