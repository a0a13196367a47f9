// The player's files, through crashes, full disks, other versions and other copies of the game.
#include "child.hpp"

#include <support/desk.hpp>

#include <throng/scene/json.hpp>

#include <csignal>
#include <thread>

#include <pwd.h>
#include <unistd.h>

using namespace throng;
using namespace throng::game;
using namespace throng::test;
using testing::Desk;
using testing::Playground;
namespace fs = std::filesystem;

namespace {

/// Makes each wave of the first level end within a few steps.
void shorten_waves(const Playground& ground) {
    std::ofstream(ground.level("first")) << R"({"paths": {"road": {"points": [[0, 0], [4, 0]], "width": 10}},
        "level": {"lives": 100000, "waves": [{"groups": [{"count": 1, "over": 0}]}]}})";
}

/// In the endless mode, that is progress to store.
void reach_next_wave(Battle& battle) {
    while (battle.fighting()) {
        battle.step();
    }
    battle.give({.call = true});
}

Battle battle_in(const Playground& ground, const std::string& level, int waves = 1) {
    Battle battle(load_scene(ground.level(level), ground.registry), ground.registry,
                  {{.threads = 1}, Difficulty::normal, true});
    while (battle.wave() < waves) {
        if (const std::optional<std::string> refusal = battle.give({.call = true})) {
            throw Error(*refusal);
        }
        battle.step();
    }
    return battle;
}

void store_all(Profile& profile, const Playground& ground, const Battle& battle, const std::string& level = "first") {
    profile.set_preferences({.volume = 1 / static_cast<float>(battle.wave())});
    profile.save_battle(battle, level, ground.level(level));
}

std::string problems_of(Profile& profile) {
    std::string all;
    for (const std::string& problem : profile.take_problems()) {
        all += problem + "\n";
    }
    return all;
}

} // namespace

TEST_CASE("A game that is killed at any moment of saving keeps all that it had stored") {
    const Playground ground;
    shorten_waves(ground);
    int kills_within_a_write = 0;
    for (int round = 0; round < 40 || (kills_within_a_write < 3 && round < 2000); ++round) {
        fs::remove(ground.home() + "/progress.json");
        const Pipe stored;
        Child game([&] {
            Profile profile(ground.home());
            for (Battle battle = battle_in(ground, "first");; reach_next_wave(battle)) {
                store_all(profile, ground, battle);
                if (!profile.take_problems().empty() || write(stored.inlet(), "+", 1) != 1) {
                    return 1;
                }
            }
        });
        int waves = 0;
        wait_until("the first save", [&] { return (waves += static_cast<int>(stored.text().size())) > 0; });
        std::this_thread::sleep_for(std::chrono::microseconds(round % 40 * 370));
        game.send(SIGKILL);
        REQUIRE(game.ending() == -SIGKILL);
        waves += static_cast<int>(stored.text().size());
        kills_within_a_write += files_in(ground.home()).size() > 4 ? 1 : 0;

        Profile profile(ground.home());
        Battle resumed = battle_in(ground, "first", 0);
        REQUIRE(profile.resume(profile.saved_battles().at(0), resumed));
        REQUIRE(problems_of(profile).empty());
        CHECK(resumed.wave() >= waves);
        CHECK(profile.best("first", Difficulty::normal).endless_wave >= waves);
        CHECK(profile.preferences().volume <= 1 / static_cast<float>(waves));
        CHECK(std::ssize(load_orders(profile.record_file("first", ground.level("first"))).orders) >= waves);
    }
    CHECK(kills_within_a_write >= 3);
    fs::remove(ground.home() + "/progress.json");
    Profile profile(ground.home());
    store_all(profile, ground, battle_in(ground, "first"));
    CHECK(files_in(ground.home()).size() == 4);
}

TEST_CASE("A full disk and a read-only folder leave the player's files as they were, and each failure is told") {
    const bool full = GENERATE(true, false);
    const Playground ground;
    shorten_waves(ground);
    Profile profile(ground.home());
    Battle later = battle_in(ground, "first");
    store_all(profile, ground, later);
    const auto before = files_in(ground.home());
    reach_next_wave(later);
    fs::permissions(fs::path(ground.home()).parent_path(), fs::perms(0755));
    const std::optional<ReadOnly> locked = full ? std::nullopt : std::optional<ReadOnly>(ground.home());
    const Pipe told;
    Child game([&] {
        static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
        full ? fill_disk() : give_up_root();
        store_all(profile, ground, later);
        profile.finish_battle(later, "first", ground.level("first"));
        const std::string problems = problems_of(profile);
        return write(told.inlet(), problems.data(), problems.size()) > 0 ? 0 : 1;
    });
    REQUIRE(game.ending() == 0);
    CHECK(files_in(ground.home()) == before);
    const std::string problems = told.text();
    for (const std::string name : {"settings", "progress", "battles/first", "records/first"}) {
        CHECK_THAT(problems, ContainsSubstring(name + (full ? ".json: File too large" : ".json: Permission denied")));
    }
}

TEST_CASE("Progress and settings that could not be stored are stored at the next chance") {
    const Playground ground;
    std::ofstream(ground.home()) << "a file, where the folder should be";
    shorten_waves(ground);
    Profile profile(ground.home());
    Battle far = battle_in(ground, "first");
    while (far.wave() < 4) {
        reach_next_wave(far);
    }
    store_all(profile, ground, far);
    REQUIRE_FALSE(problems_of(profile).empty());
    fs::remove(ground.home());
    profile.set_preferences(profile.preferences());
    profile.save_battle(battle_in(ground, "first"), "first", ground.level("first"));
    CHECK(Profile(ground.home()).best("first", Difficulty::normal).endless_wave == 4);
    CHECK(Profile(ground.home()).preferences().volume == 0.25F);
}

TEST_CASE("Calling wave after wave sets no record in the endless mode") {
    const Playground ground;
    Profile profile(ground.home());
    store_all(profile, ground, battle_in(ground, "first", 12));
    CHECK(profile.best("first", Difficulty::normal).endless_wave == 1);

    shorten_waves(ground);
    Battle hasty = battle_in(ground, "first", 3);
    while (hasty.fighting()) {
        hasty.step();
    }
    store_all(profile, ground, hasty);
    CHECK(profile.best("first", Difficulty::normal).endless_wave == 3);
}

TEST_CASE("A battle that cannot be saved is given up only at the second asking") {
    const Playground ground;
    std::ofstream(ground.home()) << "a file, where the folder should be";
    Desk desk(ground);
    desk.session.open([&](view::Session& session) {
        const auto call = [](Battle& battle, Playback& /*playback*/) { battle.give({.call = true}); };
        return view::battle_screen(session, {"second", ground.level("second"), {session.settings()}, {}, call});
    });
    desk.input.quit = true;
    desk.frame();
    REQUIRE_FALSE(desk.session.ended());
    const bool mended = GENERATE(true, false);
    if (mended) {
        fs::remove(ground.home());
    }
    desk.frame();
    CHECK(desk.session.ended());
    CHECK(Profile(ground.home()).saved_battles().empty() != mended);
}

TEST_CASE("Files of a newer version are reported and left alone, also if they come while the game runs") {
    const Playground ground;
    shorten_waves(ground);
    Profile running(ground.home());
    Battle battle = battle_in(ground, "first");
    store_all(running, ground, battle);
    for (const auto& [name, text] : files_in(ground.home())) {
        std::ofstream(ground.home() + "/" + name) << R"({"version": 2, "laid out": "otherwise"})";
    }
    const auto before = files_in(ground.home());
    Profile started(ground.home());
    CHECK(started.take_problems().size() == 3);
    CHECK(started.saved_battles().empty());
    reach_next_wave(battle);
    for (Profile* profile : {&running, &started}) {
        store_all(*profile, ground, battle);
        CHECK(profile->take_problems().size() == (profile == &running ? 4 : 3));
        CHECK(profile->saved_battles().at(0).slot != "battles/first.json");
        profile->finish_battle(battle, "first", ground.level("first"));
        CHECK_THAT(problems_of(*profile), ContainsSubstring("a newer Throng wrote it"));
    }
    for (const auto& [name, text] : before) {
        CHECK(text_of(ground.home() + "/" + name) == text);
    }
    CHECK_THROWS_WITH(load_orders(ground.home() + "/records/first.json"), ContainsSubstring("need a newer Throng"));
}

TEST_CASE("Two copies of the game that save at once keep each other's progress and settings") {
    const Playground ground;
    constexpr int levels = 15;
    const Battle battle = battle_in(ground, "first", 3);
    const auto play = [&](Profile profile, const std::string& name, const Preferences& preferences) {
        profile.set_preferences(preferences);
        for (int level = 0; level < levels; ++level) {
            profile.save_battle(battle, name + std::to_string(level), ground.level("first"));
        }
        return static_cast<int>(profile.take_problems().size());
    };
    const Profile at_the_start(ground.home());
    Child one([&] { return play(at_the_start, "a", {.volume = 0.5F}); });
    Child other([&] { return play(at_the_start, "b", {.shake = false}); });
    REQUIRE(one.ending() == 0);
    REQUIRE(other.ending() == 0);
    Profile profile(ground.home());
    CHECK(profile.preferences().volume == 0.5F);
    CHECK_FALSE(profile.preferences().shake);
    CHECK(load_json(ground.home() + "/progress.json").find("levels")->items.size() == 2 * levels);
    Battle resumed = battle_in(ground, "first", 0);
    REQUIRE(profile.resume(profile.saved_battles().at(0), resumed));
    CHECK(resumed.hash() == battle.hash());
}

TEST_CASE("Two copies of the game keep each other's battles, of two levels and of one") {
    const Playground ground;
    const std::string level = GENERATE("first", "second");
    Profile one(ground.home());
    Profile other(ground.home());
    for (const int waves : {1, 2}) {
        one.save_battle(battle_in(ground, "first", waves), "first", ground.level("first"));
        other.save_battle(battle_in(ground, level, 2 + waves), level, ground.level(level));
    }
    Profile later(ground.home());
    const std::vector<SavedBattle> saved = later.saved_battles();
    REQUIRE(saved.size() == 2);
    for (const auto& [index, waves] : {std::pair{0, 4}, {1, 2}}) {
        Battle resumed = battle_in(ground, saved[index].level, 0);
        REQUIRE(later.resume(saved[index], resumed));
        CHECK(resumed.hash() == battle_in(ground, index == 0 ? level : "first", waves).hash());
    }
}

TEST_CASE("A battle that another copy has carried on is neither replaced, removed nor taken for a damaged one") {
    const Playground ground;
    const std::string file = ground.level("first");
    Profile one(ground.home());
    one.save_battle(battle_in(ground, "first"), "first", file);
    Profile(ground.home()).save_battle(battle_in(ground, "first", 3), "first", file);
    const std::string theirs = text_of(ground.home() + "/battles/first.json");
    Battle battle = battle_in(ground, "first", 0);
    const std::string deed = GENERATE("save", "finish", "resume");
    if (deed == "save") {
        CHECK(one.save_battle(battle, "first", file));
    } else if (deed == "finish") {
        one.finish_battle(battle, "first", file);
    } else {
        CHECK_FALSE(one.resume(one.saved_battles().at(0), battle));
        CHECK_THAT(problems_of(one), ContainsSubstring("Another copy"));
        CHECK(one.resume(one.saved_battles().at(0), battle));
        CHECK(battle.wave() == 3);
    }
    CHECK(text_of(ground.home() + "/battles/first.json") == theirs);
}

TEST_CASE("A battle.json stays beside the battles of other levels, and gives way to the next save of its own") {
    const Playground ground;
    fs::copy("tests/formats/1/home", ground.home(), fs::copy_options::recursive);
    Profile(ground.home()).save_battle(battle_in(ground, "first"), "first", ground.level("first"));
    CHECK(text_of(ground.home() + "/battle.json") == text_of("tests/formats/1/home/battle.json"));
    Desk desk(ground);
    desk.session.open([](view::Session& session) { return view::menu_screen(session); });
    desk.click("Saved battles");
    desk.click("battle.json");
    CHECK(desk.battle().wave() == 2);
    desk.session.quit();
    const Profile later(ground.home());
    REQUIRE(later.saved_battles().size() == 2);
    CHECK(later.saved_battles().front().file == "/levels/ford.json");
}

TEST_CASE("A record that the player has edited is kept when the level is played again") {
    const Playground ground;
    Profile profile(ground.home());
    const std::string record = profile.record_file("first", ground.level("first"));
    store_all(profile, ground, battle_in(ground, "first"));
    std::ofstream(record, std::ios::app) << "// mine";
    store_all(profile, ground, battle_in(ground, "first", 2));
    CHECK(text_of(record + ".edited").ends_with("// mine"));
    CHECK(load_orders(record).orders.size() == 2);
}

TEST_CASE("Without a HOME that is a full path, the player's files are in the account's home") {
    const std::string home = GENERATE("unset", "", "here");
    const std::string expected = (fs::path(getpwuid(getuid())->pw_dir) / ".local/share/throng").string();
    Child game([&] {
        unsetenv("THRONG_HOME");
        unsetenv("XDG_DATA_HOME");
        home == "unset" ? unsetenv("HOME") : setenv("HOME", home.c_str(), 1);
        return user_folder() == expected ? 0 : 1;
    });
    CHECK(game.ending() == 0);
}

TEST_CASE("The end of a battle leaves the save of another mode of its level") {
    const Playground ground;
    Profile profile(ground.home());
    const std::string file = ground.level("first");
    profile.save_battle(battle_in(ground, "first"), "first", file);
    profile.finish_battle(Battle(load_scene(file, ground.registry), ground.registry, {{.threads = 1}}), "first", file);
    CHECK(Profile(ground.home()).saved_battles().size() == 1);
}

TEST_CASE("A saved battle is taken up after its level was moved, deleted, broken or given other creeps") {
    const Playground ground;
    const std::string change = GENERATE("moved with the data", "deleted", "no level any more", "edited");
    const bool gone = change == "deleted" || change == "no level any more";
    std::string file = ground.level("second");
    if (change != "edited") {
        fs::copy_file(ground.level("second"), file = ground.level("elsewhere"));
    }
    Battle battle(load_scene(file, ground.registry), ground.registry, {{.threads = 1}});
    REQUIRE_FALSE(battle.give({.build = "frost", .at = Vec2{600, 100}}));
    battle.give({.call = true});
    battle.step();
    Profile(ground.home()).save_battle(battle, gone ? "" : "second", file);
    fs::remove(ground.level("elsewhere"));
    if (change == "no level any more") {
        std::ofstream(file) << "{}";
    } else if (!gone) {
        ground.write_level(
            "second",
            R"({"groups": [{"creep": "runner", "count": 1}]}, {"groups": [{"creep": "runner", "count": 7}]})");
    }
    Desk desk(ground);
    desk.resume();
    desk.frame();
    CHECK(desk.tower().kind == "frost");
    CHECK(desk.battle().wave() == 1);
    CHECK(desk.battle().next_wave()->groups.at(0).count == (gone ? 1 : 7));
}

TEST_CASE("Each level's record has a name of its own, inside the folder of records") {
    const Playground ground;
    Profile profile(ground.home());
    const Battle battle = battle_in(ground, "first");
    const std::string longest = std::string(249, 'a');
    const std::vector<std::pair<std::string, std::string>> levels{{"bend", "/data/bend.json"},
                                                                  {"", "/mine/bend.json"},
                                                                  {"", "/yours/bend.json"},
                                                                  {"", "/yours/bend.txt"},
                                                                  {"../battle", "/data/../battle.json"},
                                                                  {"a/bend", "/data/a/bend.json"},
                                                                  {"..", "/data/a/.."},
                                                                  {"", "/"},
                                                                  {"", "/" + longest + "1.json"},
                                                                  {"", "/" + longest + "2.json"},
                                                                  {"", "/Долина 谷.json"},
                                                                  {"", "/a\n\x1b[2J\xff.json"}};
    for (const auto& [level, file] : levels) {
        profile.save_battle(battle, level, file);
    }
    CHECK(problems_of(profile).empty());
    const auto records = files_in(ground.home() + "/records");
    CHECK(records.size() == levels.size());
    CHECK(files_in(ground.home()).size() == 2 * levels.size() + 1);
    CHECK(records.contains("bend.json"));
    CHECK(records.lower_bound("Д")->first.starts_with("Долина 谷-"));
    for (const auto& [name, text] : records) {
        CHECK(name.find_first_of("/\n\x1b\xff") == std::string::npos);
    }
}
