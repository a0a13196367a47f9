// What JavaScript calls: see package/detail/wasm.d.ts.
#include "instance.hpp"
#include "orders.hpp"
#include "reports.hpp"

#include <throng/behaviours/actions/explosion.hpp>
#include <throng/crowd/navigation.hpp>
#include <throng/scene/json.hpp>
#include <throng/scene/reading.hpp>
#include <throng/script/script.hpp>

namespace throng::web {
namespace {

/// JavaScript wrote the text, so a fault in it is a caller's mistake, and its place would tell nothing.
template <class T>
T read_given(const Instance& own, const Value& value) try {
    return from_value<T>(value, own.registry, &own.simulation->paths());
} catch (const InputError& error) {
    throw Error(error.diagnostics().front().message);
}

} // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE const char* reply_data() {
    return instance().reply.data();
}

EMSCRIPTEN_KEEPALIVE std::size_t reply_size() {
    return instance().reply.size();
}

/// Replies with the address at which to write the text that the next call takes.
EMSCRIPTEN_KEEPALIVE Status reserve_argument(std::size_t size) {
    return answer([&](Instance& own) {
        own.argument.resize(size);
        put(own, own.argument.data());
    });
}

EMSCRIPTEN_KEEPALIVE void configure(std::uint32_t seed_high, std::uint32_t seed_low, int hz, double capacity) {
    Settings& settings = instance().settings;
    settings.seed = std::uint64_t{seed_high} << 32U | seed_low;
    settings.hz = hz;
    settings.capacity = capacity < 0 ? Settings().capacity : static_cast<std::int64_t>(capacity);
}

EMSCRIPTEN_KEEPALIVE Status load_text() {
    return answer([](Instance& own) { load(own); });
}

EMSCRIPTEN_KEEPALIVE Status step() {
    return answer([](Instance& own) { own.simulation->step(); });
}

EMSCRIPTEN_KEEPALIVE double steps_done() {
    return static_cast<double>(instance().simulation->now().number);
}

EMSCRIPTEN_KEEPALIVE Status blast(float x, float y, float radius, float speed) {
    return answer([&](Instance& own) {
        put(own, explode(*own.simulation, {.at = {x, y}, .radius = radius, .speed = speed}).size());
    });
}

EMSCRIPTEN_KEEPALIVE Status set_pointer(float x, float y) {
    return answer([&](Instance& own) { own.simulation->set_pointer({x, y}); });
}

/// This and the next take ids as doubles.
EMSCRIPTEN_KEEPALIVE Status send_walkers(float x, float y) {
    return answer([&](Instance& own) {
        const std::vector<Entity> walkers = walkers_with(own.simulation->world(), own.argument);
        send(own.simulation->world(), walkers, {x, y});
        put(own, walkers.size());
    });
}

EMSCRIPTEN_KEEPALIVE Status release_walkers() {
    return answer([](Instance& own) {
        World& world = own.simulation->world();
        for (const Entity walker : walkers_with(world, own.argument)) {
            world.get<Destination>(walker).given = false;
        }
    });
}

/// Takes the JSON of [emitter, zone].
EMSCRIPTEN_KEEPALIVE Status set_goal() {
    return answer([](Instance& own) {
        const Value given = parse_json(own.argument, "");
        move_goal(*own.simulation, given.items.at(0), read_given<Zone>(own, given.items.at(1)));
    });
}

EMSCRIPTEN_KEEPALIVE Status add_block() {
    return answer([](Instance& own) {
        const auto block = read_given<Block>(own, parse_json(own.argument, ""));
        own.blocks[++own.blocks_made] = own.simulation->world().create(block);
        put(own, own.blocks_made);
    });
}

EMSCRIPTEN_KEEPALIVE Status remove_block(double number) {
    return answer([&](Instance& own) {
        const auto found = own.blocks.extract(number);
        if (found) {
            own.simulation->world().destroy(found.mapped());
        }
        put(own, !found.empty());
    });
}

EMSCRIPTEN_KEEPALIVE Status read_column() {
    return answer([](Instance& own) { gather_column(*own.simulation, own.argument, own.reply); });
}

EMSCRIPTEN_KEEPALIVE Status read_events() {
    return answer([](Instance& own) { gather_events(*own.simulation, own.argument, own.reply); });
}

EMSCRIPTEN_KEEPALIVE Status read_hash() {
    return answer([](Instance& own) { put(own, own.simulation->hash()); });
}

EMSCRIPTEN_KEEPALIVE Status read_census() {
    return answer([](Instance& own) { own.reply = to_json(report_of(own.simulation->census())); });
}

EMSCRIPTEN_KEEPALIVE Status read_paths() {
    return answer([](Instance& own) { own.reply = to_json(report_of(own.simulation->paths())); });
}

EMSCRIPTEN_KEEPALIVE Status read_sprites() {
    return answer([](Instance& own) { own.reply = to_json(report_of(own.simulation->sprites())); });
}

EMSCRIPTEN_KEEPALIVE Status read_script_faults() {
    return answer([](Instance& own) { own.reply = to_json(report_of(script_faults(*own.simulation))); });
}

} // extern "C"

} // namespace throng::web
