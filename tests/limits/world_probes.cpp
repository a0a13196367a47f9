// A running simulation, and the world of entities under it.
#include <limits/probe.hpp>

#include <throng/core/error.hpp>
#include <throng/ecs/world.hpp>
#include <throng/render/bitmap.hpp>

namespace throng::test {
namespace {

struct Mark {
    static constexpr auto name = "mark";
    int value = 0;
};

Ending particles(const Cell& cell, Count count) {
    return cell.sim(filled(R"({"emitters": [{"counter": {"type": "blast", "count": %}, "actions": ["move"],
        "initializers": [{"type": "velocity", "zone": {"type": "disc", "radius": 9}}]}]})",
                           text(count)),
                    "--seconds 0.05");
}

Ending entities(const Cell& cell, Count count) {
    return cell.call([&] {
        World world;
        for (Count made = 0; made < count; ++made) {
            world.create(Mark{});
        }
    });
}

/// So many structs cannot be written out, so these two go to the world's storage, as types made at run time do.
Ending types(const Cell& cell, Count count) {
    return cell.call([&] {
        const std::vector<ComponentType> made(static_cast<std::size_t>(count), component_type<Mark>());
        World world;
        for (const ComponentType& type : made) {
            world.storage().declare(type);
        }
    });
}

Ending tables(const Cell& cell, Count count) {
    return cell.call([&] {
        World world;
        for (std::uint32_t group = 0; group < count; ++group) {
            world.storage().table_for(group, detail::types_of<Mark>());
        }
    });
}

Ending threads(const Cell& cell, Count count) {
    cell.write("a.json", "{}");
    // Each thread reserves address space for a stack.
    return run_throng(cell, {.mebibytes = 32'768}, "sim a.json --seconds 0.1 --threads " + text(count));
}

} // namespace

Probes world_probes() {
    return {
        {"particles alive", particles, "so it refused 1 birth", Answer::notice, true},
        {"steps a second",
         [](const Cell& cell, Count count) { return cell.sim("{}", "--seconds 0.1 --hz " + text(count)); }, "%",
         Answer::usage},
        {"threads", threads, "%", Answer::usage},
        {"pixels along a side of a screenshot or GIF",
         [](const Cell& cell, Count count) {
             return cell.sim("{}", "--seconds 0 --screenshot a.png --height 64 --width " + text(count));
         },
         "%", Answer::usage},
        {"pixels along a side of a `Bitmap`",
         [](const Cell& cell, Count count) {
             return cell.call([&] { const Bitmap bitmap(static_cast<int>(count), 1); });
         },
         "%", Answer::error},
        {"entities with the same components", entities, "at most % entities", Answer::error, true},
        {"combinations of components in a world", tables, "at most % combinations", Answer::error, true},
        {"types of component in a world; each action with `every` adds one", types, "at most % types", Answer::error},
    };
}

} // namespace throng::test
