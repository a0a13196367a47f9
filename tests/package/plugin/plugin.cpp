#include <throng/behaviours/counters/steady.hpp>
#include <throng/game.hpp>
#include <throng/particles/simulation.hpp>

extern "C" int born_in_a_second(int rate) {
    throng::Simulation simulation({.threads = 2});
    simulation.add_emitter({.counter = throng::Steady{.rate = static_cast<double>(rate)}});
    for (int step = 0; step < 60; ++step) {
        simulation.step();
    }
    return static_cast<int>(simulation.census().spawned);
}

/// Brings in the rest of the libraries.
extern "C" int play(int argc, const char* const* argv) {
    return throng::run_game(argc, argv, throng::stock_registry());
}
