#include "skirmish.hpp"

#include "audit.hpp"

#include <throng/behaviours/stock.hpp>

namespace throng::test {
namespace {

using namespace game;

const Path& first_road(const Battle& battle) {
    return *battle.simulation().paths().all().front();
}

template <class Kind>
Value kinds(Inventor& inventor) {
    Value named = Value::of_object();
    named.set("own", inventor.any<Kind>());
    return named;
}

} // namespace

const Registry& game_registry() {
    static const Registry made = [] {
        Registry known = stock_registry();
        add_rules(known);
        return known;
    }();
    return made;
}

BattleSettings skirmish_settings() {
    return {.simulation = {.hz = 10, .threads = 1, .capacity = 60}};
}

Value invented_level(Inventor& inventor) {
    std::vector<Value> waves;
    for (const char* creep : {"own", "grunt"}) {
        Value own = inventor.any<Group>();
        own.set("creep", Value::of_text(creep));
        own.set("delay", Value::of_number(0));
        waves.push_back(Value::of_object());
        waves.back().set("groups", Value::of_list({own, inventor.any<Group>()}));
    }
    Value level = inventor.any<Level>();
    std::erase_if(level.members, [](const Value::Member& member) { return member.key == "offer"; });
    level.set("gold", Value::of_number(5000));
    level.set("waves", Value::of_list(std::move(waves)));
    level.set("creeps", kinds<CreepKind>(inventor));
    level.set("towers", kinds<TowerKind>(inventor));
    level.set("powers", kinds<PowerKind>(inventor));
    Value scene = Value::of_object();
    scene.set("paths", inventor.written_paths());
    scene.set("level", std::move(level));
    return scene;
}

void fortify(Battle& battle) {
    const Named<TowerKind>& kinds = battle.rulebook().towers;
    // The level's own kinds come last, and get the places nearest to the creeps.
    for (auto kind = kinds.end(); kind != kinds.begin();) {
        --kind;
        for (int place = 0; place < 24; ++place) {
            const int row = place / 6;
            const Wayline line = first_road(battle).at(static_cast<float>(place % 6) * 35);
            const float aside = line.width / 2 + kind->radius + 2 + (row >= 2 ? 45.F : 0.F);
            const Vec2 at = line.at + perpendicular(line.direction) * (row % 2 == 0 ? aside : -aside);
            if (!battle.give({.build = kind->name, .at = at})) {
                // By the seed, some stop at their first upgrade, and the others go on to one of their ends.
                const std::size_t end = battle.settings().simulation.seed % (kind->ends.size() + 1);
                const bool ends = end < kind->ends.size();
                for (std::size_t grade = 0; grade < (ends ? kind->upgrades.size() : 1); ++grade) {
                    battle.give({.upgrade = at});
                }
                if (ends) {
                    battle.give({.upgrade = at, .into = kind->ends[end].name});
                }
                break;
            }
        }
    }
}

void fight_a_step(Battle& battle) {
    const std::int64_t step = battle.simulation().now().number;
    if (!battle.fighting() || step == 12) {
        battle.give({.call = true});
    }
    if (step % 8 == 3) {
        for (const PowerKind& power : battle.rulebook().powers) {
            battle.give({.power = power.name, .at = first_road(battle).at(30).at});
        }
    }
    battle.step();
    expect_balanced(battle.census());
    expect_balanced(battle.simulation().census());
    expect(std::isfinite(battle.gold()) && std::isfinite(battle.lives()), "gold and lives are finite");
}

} // namespace throng::test
