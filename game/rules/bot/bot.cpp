#include <game/rules/bot.hpp>

#include <game/rules/bot/fences.hpp>
#include <game/rules/bot/powers.hpp>
#include <game/rules/bot/shopping.hpp>

#include <throng/core/spelling.hpp>

namespace throng::game {
namespace {

/// An expert spends its bounties this often during a wave, in seconds.
constexpr int shopping_interval = 15;

void expect_known(std::span<const std::string> names, std::span<const std::string_view> known, const char* what) {
    for (const std::string& name : names) {
        if (std::ranges::find(known, name) == known.end()) {
            throw Error(std::string("this level has no ") + what + " " + in_quotes(name) + suggestion(name, known));
        }
    }
}

void expect_known(const Tactics& tactics, const Rulebook& rulebook) {
    std::vector<std::string_view> known;
    const auto add = [&known](const TowerKind& kind) {
        known.push_back(kind.name);
        for (const TowerKind& form : kind.forms) {
            known.push_back(form.name);
        }
    };
    for (const TowerKind& kind : rulebook.towers) {
        if (kind.fires()) {
            add(kind);
        }
    }
    expect_known(tactics.mix, known, "tower or end on offer for a mix called");
    known.clear();
    std::ranges::for_each(rulebook.all_towers, add);
    for (const PowerKind& power : rulebook.powers) {
        known.push_back(power.name);
    }
    expect_known(tactics.without, known, "tower, end or power");
}

} // namespace

Bot::Bot(const Battle& battle, Tactics tactics)
    : tactics_(std::move(tactics)), terrain_(std::make_shared<bot::Terrain>(battle)) {
    expect_known(tactics_, battle.rulebook());
}

void Bot::play(Battle& battle) const {
    if (!battle.fighting()) {
        bot::build_fences(battle, *terrain_, tactics_);
        bot::go_shopping(battle, *terrain_, tactics_);
        battle.give({.call = true});
        return;
    }
    const Step& now = battle.simulation().now();
    if (now.number % now.hz == 0) {
        bot::use_a_power(battle, tactics_);
    }
    if (tactics_.skill == Skill::expert && now.number % (shopping_interval * now.hz) == 0) {
        bot::go_shopping(battle, *terrain_, tactics_);
    }
}

} // namespace throng::game
