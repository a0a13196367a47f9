// An instance of the module holds one simulation. JavaScript hands it an argument, makes a call, and reads the reply.
#pragma once

#include <throng/core/value.hpp>
#include <throng/scene/scene.hpp>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#else
#define EMSCRIPTEN_KEEPALIVE // for the linter, which reads this with the host's headers
#endif

#include <functional>
#include <map>

namespace throng::web {

struct Instance {
    Registry registry;
    Settings settings{.threads = 1};
    Value written;
    Scene scene;
    std::optional<Simulation> simulation;
    /// By the numbers that JavaScript knows them by. None is given twice.
    std::map<double, Entity> blocks;
    double blocks_made = 0;
    std::string argument;
    /// The bytes that the last call gave.
    std::string reply;
};

Instance& instance();

enum class Status { done, bad_scene, refused, out_of_memory };

/// No exception may reach JavaScript, which cannot read one. The reply then says what went wrong.
Status answer(const std::function<void(Instance&)>& work);

template <class Number>
void put(Instance& own, Number number) {
    own.reply.append(reinterpret_cast<const char*>(&number), sizeof number);
}

/// Reads the scene that is the argument, and replies with its report. The simulation from before, if there is one, goes
/// on in it. `accept` has the last word: if that or anything before it throws, nothing changes.
void load(Instance& own, const std::function<void(const Scene&, const Simulation&)>& accept = {});

} // namespace throng::web
