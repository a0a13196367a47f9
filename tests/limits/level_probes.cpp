// Levels, their packs, and the orders of a battle.
#include <limits/probe.hpp>

#include <game/rules/archive.hpp>
#include <game/rules/battle.hpp>
#include <game/rules/rulebook.hpp>

#include <throng/behaviours/stock.hpp>
#include <throng/scene/scene.hpp>

namespace throng::test {
namespace {

std::string level_with(const std::string& keys) {
    return R"({"size": [9000, 9000], )" + std::string(short_road) + R"(, "level": {)" + keys + "}}";
}

std::string with_a_wave(const std::string& keys) {
    return level_with(R"("waves": [{"groups": [{"count": 1}]}], )" + keys);
}

Ending play(const Cell& cell, const std::string& level, const std::string& orders) {
    cell.write("orders.json", filled(R"({"orders": [%]})", orders));
    return cell.sim(level, "--commands orders.json --seconds 0.1");
}

Ending waves(const Cell& cell, Count count) {
    return cell.check(level_with(R"("waves": [%])"), copies(count, R"({"groups": [{"count": 1}]})"));
}

Ending groups(const Cell& cell, Count count) {
    return cell.check(level_with(R"("waves": [{"groups": [%]}])"), copies(count, R"({"count": 1})"));
}

Ending lists(const Cell& cell, Count count) {
    const std::string effects = R"("effects": [)" + copies(count, R"({"damage": 1})") + "]";
    Ending ending;
    for (const std::string& keys :
         {R"("towers": {"t": {)" + effects + "}}", R"("powers": {"p": {"area": 9, )" + effects + "}}",
          R"("towers": {"t": {"like": "gun", "upgrades": [{"cost": 1, )" + effects + "}]}}",
          R"("towers": {"t": {"like": "gun", "upgrades": [)" + copies(count, R"({"cost": 1})") + "]}}",
          R"("creeps": {"grunt": {"splits": [)" + copies(count, R"("runner")") + "]}}"}) {
        const Ending next = cell.check(with_a_wave(keys));
        if (!ending.out.empty() && next.status != ending.status) {
            throw std::runtime_error("this list has another limit than the one before: " + keys);
        }
        ending = next;
    }
    return ending;
}

Ending ends(const Cell& cell, Count count) {
    constexpr Count inherited = 2;
    return cell.check(with_a_wave(R"("towers": {"t": {"like": "gun", "ends": {%}}})"),
                      copies(count - inherited, R"("e@": {"cost": 1})"));
}

Ending phases(const Cell& cell, Count count) {
    return cell.check(with_a_wave(R"("creeps": {"grunt": {"phases": [%]}})"),
                      listed(count, [](Count index) { return R"({"below": 0.)" + text(90 - index) + "}"; }));
}

Ending summoners(const Cell& cell, Count count) {
    return cell.check(level_with(R"("waves": [{"groups": [{"creep": "k0", "count": 1}]}], "creeps": {%})"),
                      copies(count, R"("k@": {"actions": [{"type": "summon", "creep": "k^"}]})") + ", \"k" +
                          text(count) + "\": {}");
}

Ending standing(const Cell& cell, Count count) {
    return cell.check(with_a_wave(R"("standing": [%])"), listed(count, [](Count index) {
                          return R"({"tower": "gun", "at": [)" + text(100 + index % 128 * 60) + "," +
                                 text(200 + index / 128 * 60) + "]}";
                      }));
}

/// Packs so many files of a size, each with its number after `stem` for a name, and opens the pack.
Ending pack(const Cell& cell, Count files, Count bytes, const std::string& stem) {
    return cell.call([&] {
        game::Archive archive;
        for (Count index = 0; index < files; ++index) {
            archive[stem + text(index)].resize(static_cast<std::size_t>(bytes));
        }
        game::read_archive(cell.write("a.throng", game::zipped(archive)));
    });
}

Ending applied(const Cell& cell, Count count) {
    return cell.check(with_a_wave(R"("offer": ["t"], "towers": {"t": {"effects": [%]}})"),
                      copies(count, R"({"for": 1, "apply": {"type": "accelerate", "by": [^, 0]}})"));
}

Ending towers(const Cell& cell, Count count) {
    return play(cell, with_a_wave(R"("towers": {"t": {"like": "gun", "cost": 0}})"), listed(count, [](Count index) {
                    return R"({"build": "t", "at": [)" + text(100 + index % 128 * 60) + "," +
                           text(200 + index / 128 * 60) + "]}";
                }));
}

/// Waves of one group each are called while the groups before them wait.
Ending marches(const Cell& cell, Count count) {
    cell.write("orders.json", filled(R"({"endless": true, "orders": [%]})",
                                     copies(count, R"({"wave": ^, "after": 0, "call": true})")));
    return cell.sim(level_with(R"("waves": [{"groups": [{"count": 1, "delay": 99}]}])"),
                    "--commands orders.json --seconds 0.1");
}

/// Towers fire shots that wait an hour. Fails if they stop short of so many.
Ending shots(const Cell& cell, Count count) {
    return cell.call([&] {
        Registry registry = stock_registry();
        game::add_rules(registry);
        const std::string level = with_a_wave(
            R"("towers": {"t": {"cost": 0, "range": 9000, "reload": 0.01, "delay": 3600, "effects": {"damage": 1}}})");
        game::Battle battle(parse_scene(level, registry), registry, {.simulation = {.threads = 1}});
        for (int tower = 1; tower <= 700; ++tower) {
            battle.give({.build = "t", .at = Vec2(tower % 100 * 60 + 60, tower / 100 * 60 + 200)});
        }
        battle.give({.call = true});
        for (int step = 0; step < 100; ++step) {
            battle.step();
        }
        if (std::ssize(battle.shots()) < count) {
            throw Error("the towers held their fire at " + text(std::ssize(battle.shots())));
        }
    });
}

} // namespace

Probes level_probes() {
    return {
        {"waves", waves, "may list at most %"},
        {"groups in a wave", groups, "may list at most %"},
        {"creeps in a group",
         [](const Cell& cell, Count count) {
             return cell.check(level_with(R"("waves": [{"groups": [{"count": %}]}])"), text(count));
         },
         "%, not"},
        {"a level's emitters: its own, one for corpses, and one for each kind of creep on each path",
         [](const Cell& cell, Count count) { return cell.sim(many_kinds(count - 1), "--seconds 0.1"); },
         "at most % emitters"},
        {"`splits`, `effects` or `upgrades` of a kind", lists, "may list at most %"},
        {"`ends` of a tower, with those that it has from `like`", ends, "at most % ends"},
        {"shots in a `volley`",
         [](const Cell& cell, Count count) {
             return cell.check(with_a_wave(R"("towers": {"t": {"like": "gun", "volley": %}})"), text(count));
         },
         "%, not"},
        {"`phases` of a creep", phases, "may list at most %"},
        {"kinds of creep in a chain, each of which summons the next", summoners, "at most % deep"},
        {"`standing` towers", standing, "may list at most %"},
        {"different actions that effects `apply`", applied, "at most % different actions"},
        {"the crowd of a sandbox",
         [](const Cell& cell, Count count) { return cell.check(with_a_wave(R"("sandbox": %)"), text(count)); }, "%"},
        {"towers built in a battle, with those sold", towers, "At most % towers", Answer::notice},
        {"groups still to come when a wave is called", marches, "More than % groups", Answer::notice},
        {"shots under way and scares on the ground", shots, "held their fire at %", Answer::error},
        {"refused orders that `sim` lists",
         [](const Cell& cell, Count count) {
             return play(cell, with_a_wave(R"("gold": 0)"), copies(count, R"({"sell": [1, 1]})"));
         },
         "orders were refused in all", Answer::notice},
        {"files in a pack", [](const Cell& cell, Count count) { return pack(cell, count, 1, ""); }, "at most % files",
         Answer::error},
        {"their size together, unpacked", [](const Cell& cell, Count count) { return pack(cell, 1, count, ""); },
         "% MiB in all", Answer::error, true},
        {"bytes in the name of one, with its folders",
         [](const Cell& cell, Count count) { return pack(cell, 1, 1, copies(count - 1, "a", "")); }, "is too long",
         Answer::error},
        {"parts of that name, between slashes",
         [](const Cell& cell, Count count) { return pack(cell, 1, 1, copies(count - 1, "a/", "")); },
         "too many folders", Answer::error},
    };
}

} // namespace throng::test
