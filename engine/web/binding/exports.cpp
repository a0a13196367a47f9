// What JavaScript calls: see package/detail/wasm.d.ts. An instance of the module holds one simulation.
#include "orders.hpp"
#include "reports.hpp"

#include <throng/behaviours/actions/explosion.hpp>
#include <throng/behaviours/stock.hpp>
#include <throng/crowd/navigation.hpp>
#include <throng/particles/carry_over.hpp>
#include <throng/reflect/reader.hpp>
#include <throng/scene/json.hpp>
#include <throng/scene/reading.hpp>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#else
#define EMSCRIPTEN_KEEPALIVE // for the linter, which reads this with the host's headers
#endif

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

namespace throng::web {
namespace {

// What only the game has. The browser knows it by name, to say so, and to give the same advice for a misspelt name.
struct LevelSection {
    static constexpr auto name = "level";

    static void describe(Parameters& /*parameters*/) {}
};

struct ScriptAction {
    static constexpr auto name = "script";
    std::string file;
    Value params;

    void describe(Parameters& p) {
        p("file", file).names("file").required();
        p("params", params);
    }
    static void validate() { throw Error("the browser has no Lua; run this scene with `throng play`"); }
    static void plan(Plan& /*plan*/) {}
};

struct Instance {
    Registry registry = stock_registry().add<ScriptAction>().add_section<LevelSection>();
    /// Why a file is no picture, by its name. The playground tells, since the engine never reads one.
    std::vector<Value::Member> picture_faults;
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

Instance& instance() {
    static Instance only;
    return only;
}

enum class Status { done, bad_scene, refused, out_of_memory };

/// No exception may reach JavaScript, which cannot read one. The reply then says what went wrong.
template <class Work>
Status answer(const Work& work) {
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

/// Throws InputError if the scene draws a file that is no picture.
void check_pictures(const Scene& scene, const Simulation& simulation, std::span<const Value::Member> faults) {
    std::vector<std::string> drawn{scene.background.picture};
    for (const Scenery& item : scene.scenery) {
        drawn.push_back(item.sprite);
    }
    for (const Sprite& sprite : simulation.sprites()) {
        drawn.push_back(sprite.name);
    }
    std::vector<Diagnostic> errors;
    for (const Value::Member& fault : faults) {
        const std::filesystem::path file = std::filesystem::absolute(fault.key);
        const auto is_file = [&](const std::filesystem::path& name) { return name.lexically_normal() == file; };
        if (std::any_of(drawn.begin(), drawn.end(), is_file)) {
            errors.push_back({Diagnostic::Severity::error, scene.location, fault.value.text});
        }
    }
    if (!errors.empty()) {
        throw InputError(std::move(errors));
    }
}

/// Changes nothing unless all goes well.
void load(Instance& own) {
    Value written = parse_json(std::exchange(own.argument, {}), "");
    if (const Value::Member* level = meta::find_member(written, LevelSection::name)) {
        throw InputError(level->value.location, "this is a level of the game, and the browser has only the engine");
    }
    Scene scene = read_scene(written, own.registry);
    Simulation simulation = make_simulation(scene, own.settings);
    check_pictures(scene, simulation, own.picture_faults);
    if (own.simulation) {
        if (!own.blocks.empty()) {
            simulation.world().declare<Block>(); // or they would be dropped as unknown
        }
        carry_over(*own.simulation, simulation);
    }
    own.reply = to_json(report_of(scene));
    own.written = std::move(written);
    own.scene = std::move(scene);
    own.simulation = std::move(simulation);
}

/// JavaScript wrote the text, so a fault in it is a caller's mistake, and its place would tell nothing.
template <class T>
T read_given(const Instance& own, const Value& value) try {
    return from_value<T>(value, own.registry, &own.simulation->paths());
} catch (const InputError& error) {
    throw Error(error.diagnostics().front().message);
}

template <class Number>
void put(Instance& own, Number number) {
    own.reply.append(reinterpret_cast<const char*>(&number), sizeof number);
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

/// Takes `Gallery` of package/detail/staging.js.
EMSCRIPTEN_KEEPALIVE Status set_gallery() {
    return answer([](Instance& own) {
        const Value gallery = parse_json(own.argument, "");
        own.registry.add_stock("sprite", *gallery.find("sprites"));
        own.picture_faults = gallery.find("faults")->members;
    });
}

EMSCRIPTEN_KEEPALIVE Status load_text() {
    return answer(load);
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

EMSCRIPTEN_KEEPALIVE Status read_staging() {
    return answer([](Instance& own) { own.reply = to_json(staging_of(own.scene, own.written)); });
}

} // extern "C"

} // namespace throng::web
