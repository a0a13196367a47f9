#pragma once

#include <support/catch.hpp>
#include <support/scratch.hpp>

#include <throng/behaviours/stock.hpp>
#include <throng/scene/scene.hpp>
#include <throng/script/script.hpp>

namespace throng::test {

/// A component that the engine does not know.
struct Purse {
    static constexpr auto name = "purse";
    double gold = 0.1;
    float share = 0.5F;
    int coins = 3;
    bool open = false;
    void describe(Parameters& p) {
        p("gold", gold);
        p("share", share).between(0, 1);
        p("coins", coins);
        p("open", open);
    }
};

/// Gives particles a Purse, which is open for every other one.
struct Pay {
    static constexpr auto name = "pay";
    void plan(Plan& plan) const {
        plan.rows(Phase::spawn, [](Purse& purse, const Particle& particle) { purse.open = particle.id() % 2 == 1; });
    }
};

struct Setup {
    int count = 10;
    std::string params = "{}";
    std::string more; ///< Actions after the script, each after a comma.
    Settings settings{.threads = 1};
};

/// Particles at rest in a disc of radius 100, under one script.
struct Rig {
    explicit Rig(const std::string& script, const Setup& setup = {}) : simulation(load(script, setup)) {}

    Simulation load(const std::string& script, const Setup& setup) const {
        folder.write("test.lua", script);
        const std::string scene = R"({"emitters": [{"name": "dust", "counter": {"type": "blast", "count": )" +
                                  std::to_string(setup.count) + R"(},
            "initializers": [{"type": "position", "zone": {"type": "disc", "radius": 100}}],
            "actions": [{"type": "script", "file": "test.lua", "params": )" +
                                  setup.params + "}" + setup.more + "]}]}";
        return make_simulation(load_scene(folder.write("scene.json", scene), stock_registry().add<Script>().add<Pay>()),
                               setup.settings);
    }

    Rig& run(int steps) {
        for (int step = 0; step < steps; ++step) {
            simulation.step();
        }
        return *this;
    }

    template <class T>
    std::vector<T> all() const {
        std::vector<T> values;
        simulation.world().each([&](const T& value) { values.push_back(value); });
        return values;
    }

    /// A line for each, without the folder.
    std::string faults() const {
        std::string lines;
        for (const Diagnostic& fault : script_faults(simulation)) {
            lines += fault.text().substr((folder / "").size()) + '\n';
        }
        return lines;
    }

    Scratch folder;
    Simulation simulation;
};

} // namespace throng::test
