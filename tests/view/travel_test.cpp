// Levels and saves that are dropped on the game, and a game that may be closed at any moment, as on a web page.
#include "dropping.hpp"

#include <support/scratch.hpp>

#include <game/rules/archive.hpp>
#include <game/rules/challenge.hpp>
#include <game/rules/profile_export.hpp>
#include <game/view/screens/menu_code.hpp>

using namespace throng;
using namespace throng::testing;

namespace {

const std::string hut_drawing =
    R"(<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>)";
const std::string drift_script = "function want(p) p.desire = p.desire + vec(0, 3) end";

/// It needs art/hut.svg and drift.lua.
std::string own_level(int gold = 400, int bend = 100) {
    return R"({"name": "Ford", "size": [400, 200], "paths": {"road": {"points": [[0, 100], [400, )" +
           std::to_string(bend) + R"(]]}},
"scenery": [{"sprite": "art/hut.svg", "at": [9, 9]}],
"actions": [{"type": "script", "file": "drift.lua"}],
"level": {"gold": )" +
           std::to_string(gold) + R"(, "waves": [{"groups": [{"count": 20, "over": 30}]}]}})";
}

std::string write_own_level(const test::Scratch& folder, int gold = 400) {
    folder.write("art/hut.svg", hut_drawing);
    folder.write("drift.lua", drift_script);
    return folder.write("ford.json", own_level(gold));
}

/// Returns the hash with which it is left.
std::uint64_t leave_in_mid_wave(Desk& desk) {
    desk.press("n");
    desk.wait(0.2);
    desk.session.suspend();
    return desk.battle().hash();
}

void win_first_level(Desk& desk) {
    desk.open_level("first");
    desk.seconds = 0.25;
    desk.press("n++++");
    desk.until("the victory", [&] { return desk.battle().outcome() == game::Outcome::won; });
}

std::string exported(Desk& desk, const std::string& file) {
    game::export_profile(desk.session.profile(), desk.session.registry(), file);
    return file;
}

} // namespace

TEST_CASE("A game that is killed after it was suspended or kept goes on, paused, from that very step") {
    const Playground ground;
    const bool suspended = GENERATE(false, true);
    Desk killed(ground);
    killed.open_level("second");
    killed.press("n");
    killed.session.keep();
    const double saved_at = killed.session.profile().saved_battles().at(0).time;
    killed.session.keep();
    CHECK(killed.session.profile().saved_battles().at(0).time == saved_at);
    killed.wait(0.2);
    suspended ? killed.session.suspend() : killed.session.keep();
    const std::uint64_t hash = killed.battle().hash();
    killed.wait(0.2);
    CHECK((killed.battle().hash() == hash) == suspended);

    Desk desk(ground);
    show_menu(desk);
    desk.click("Continue");
    desk.wait(0.2);
    CHECK(desk.battle().hash() == hash);
    CHECK(desk.sees("Go on"));
}

TEST_CASE("On a page a challenge is passed on as a link, which replaces no saved battle unasked", "[long]") {
    const Playground ground;
    const game::Challenge sent{7, game::Difficulty::hard, 0b1000};
    const std::string link = "https://example.org/games/#" + sent.code();
    Desk desk(ground);
    desk.session.set_page("https://example.org/games/");
    desk.session.open(view::challenge_opener(link));
    desk.click("Start");
    CHECK(desk.battle().level().location.document->text == game::level_text(sent));
    const std::uint64_t hash = leave_in_mid_wave(desk);
    desk.session.open(view::challenge_opener(game::Challenge{8}.code()));
    desk.click("Code");
    desk.input.typed = link;
    desk.frame();
    desk.input.typed.clear();
    desk.click("Start");
    desk.click("Continue the saved battle");
    CHECK(desk.battle().hash() == hash);
    CHECK(view::shared_text(desk.session, sent) == link);
    CHECK_THROWS_AS(view::challenge_opener("https://example.org/#nonsense"), Error);
}

TEST_CASE("A dropped level with a damaged picture gets no card, and replaces none") {
    const Playground ground;
    Desk desk(ground);
    desk.session.set_page(GENERATE("", "https://example.org/"));
    show_menu(desk);
    const game::Shelf shelf = desk.session.profile().shelf();
    const auto drop = [&](int gold, const std::string& picture, const std::string& file = "art/hut.svg") {
        const test::Scratch folder;
        write_own_level(folder, gold);
        folder.write(file, picture);
        std::string text = own_level(gold);
        text.replace(text.find("art/hut.svg"), file.size(), file);
        drop_on(desk, {folder.write("ford.json", text)});
    };
    drop(1, "GIF89a");
    REQUIRE(desk.session.refusals().size() == 1);
    const Diagnostic problem = desk.session.refusals().front();
    CHECK(problem.location.line() == 2);
    CHECK(problem.message.find(" art/hut.svg") != std::string::npos);
    CHECK(shelf.levels().empty());

    drop(2, hut_drawing);
    CHECK(desk.battle().gold() == 2);
    const game::Archive sound = shelf.contents(shelf.levels().at(0).name);
    drop(3, "GIF89a", GENERATE("art/hut.svg", "art/inn.svg"));
    CHECK(desk.session.refusals().size() == 1);
    CHECK(shelf.contents(shelf.levels().at(0).name) == sound);
}

TEST_CASE("A level that is dropped with its files, which have lost their folders, is kept, and updated by the next") {
    const Playground ground;
    Desk desk(ground);
    show_menu(desk);
    {
        const test::Scratch drop;
        const std::string level = drop.write("ford.json", own_level());
        drop_on(desk, {drop.write("drift.lua", drift_script), level});
        REQUIRE(desk.session.refusals().size() == 1);
        const Diagnostic& problem = desk.session.refusals().front();
        CHECK(problem.text().starts_with(level + ":2:24:"));
        CHECK(problem.message.find("art/hut.svg") != std::string::npos);
        CHECK(problem.message.ends_with("Drop that file together with ford.json."));
        desk.seconds = 60;
        desk.wait(120);
        CHECK(desk.sees("Close"));
        CHECK(desk.session.profile().shelf().levels().empty());
        desk.seconds = 0.05;
        drop_on(desk, {drop / "drift.lua", drop.write("hut.svg", hut_drawing), drop.write("notes.json", "{}"), level});
    }
    CHECK(desk.session.refusals().empty());
    CHECK(desk.battle().gold() == 400);
    const test::Scratch alone;
    drop_on(desk, {alone.write("ford.json", own_level(77, 150))});
    CHECK(desk.battle().gold() == 77);

    const std::uint64_t hash = leave_in_mid_wave(desk);
    drop_on(desk, {alone.write("ford.json", "{\n  \"level\": oops")});
    REQUIRE_FALSE(desk.session.refusals().empty());
    CHECK(desk.session.refusals().front().location.line() == 2);
    desk.click("Close");
    drop_on(desk, {alone.write("ford.json", own_level()), alone.write("drift.lua", "\n\nfunction (")});
    REQUIRE_FALSE(desk.session.refusals().empty());
    CHECK(desk.session.refusals().front().location.line() == 3);
    desk.click("Close");
    CHECK(desk.battle().hash() == hash);
    const std::vector<game::CampaignLevel> levels = game::Shelf(ground.home()).levels();
    REQUIRE(levels.size() == 1);
    CHECK(load_scene(levels[0].file, ground.registry).section<game::Level>()->gold == 77);
}

TEST_CASE("A dropped scene is shown, a folder stands for its level, and a picture alone is refused") {
    const Playground ground;
    const test::Scratch folder;
    Desk desk(ground);
    show_menu(desk);
    drop_on(desk, {"data/scenes/fountain.json"});
    CHECK(desk.session.screen().simulation() != nullptr);
    CHECK(desk.session.screen().battle() == nullptr);
    write_own_level(folder, 55);
    drop_on(desk, {folder / "art/hut.svg"});
    CHECK(desk.sees("Close"));
    drop_on(desk, {folder / ""});
    CHECK(desk.battle().gold() == 55);
}

TEST_CASE("An exported save resumes every kind of battle with the same hash, where no path is the same", "[long]") {
    const test::Scratch post;
    std::multiset<std::uint64_t> hashes;
    int stars = 0;
    {
        const Playground ground;
        const test::Scratch folder;
        Desk desk(ground);
        win_first_level(desk);
        stars = desk.session.profile().stars();
        REQUIRE(stars > 0);
        desk.open_level("second");
        hashes.insert(leave_in_mid_wave(desk));
        desk.session.open(view::challenge_opener(game::Challenge{7}.code()));
        desk.click("Start");
        hashes.insert(leave_in_mid_wave(desk));
        drop_on(desk, {write_own_level(folder)});
        hashes.insert(leave_in_mid_wave(desk));
        desk.session.open([file = write_own_level(folder, 99)](view::Session& session) {
            return view::battle_screen(session, {"", file, {session.settings()}});
        });
        hashes.insert(leave_in_mid_wave(desk));
        desk.session.preferences().music = 0.125F;
        desk.session.set_page("https://example.org/");
        desk.click("Menu");
        desk.click("Settings");
        desk.until("the button", [&] { return desk.sees("Export"); });
        for (const bool down : {false, true, false}) {
            desk.point(*desk.session.ui().find("Export"), down);
        }
        const std::string file = desk.session.ui().wishes().download;
        post.write("mine.zip", test::text_of(file)); // a browser may have renamed it
        REQUIRE(std::filesystem::remove(file));
    }
    const Playground ground;
    Desk desk(ground);
    show_menu(desk);
    for (int times = 0; times < 2; ++times) {
        drop_on(desk, {post / "mine.zip"});
    }
    CHECK(desk.session.preferences().music == 0.125F);
    CHECK(game::Profile(ground.home()).stars() == stars);
    CHECK(desk.session.profile().shelf().levels().size() == 2);
    std::multiset<std::uint64_t> resumed;
    for (const game::SavedBattle& saved : std::vector(desk.session.profile().saved_battles())) {
        desk.session.open([&](view::Session& session) { return view::resumed_screen(session, saved); });
        resumed.insert(desk.battle().hash());
    }
    CHECK(resumed == hashes);
}

TEST_CASE("An import replaces no star, setting, battle or level, not even the battle that is being played", "[long]") {
    const test::Scratch post;
    const test::Scratch folder;
    std::multiset<std::uint64_t> hashes;
    const auto play = [&](Desk& desk, int gold) {
        drop_on(desk, {write_own_level(folder, gold)});
        hashes.insert(leave_in_mid_wave(desk));
    };
    {
        const Playground ground;
        Desk desk(ground);
        desk.session.profile().merge(
            {{.volume = 0.25F}, {{"first", game::Difficulty::hard, 1, 9}, {"second", game::Difficulty::easy, 2}}});
        desk.session.preferences() = desk.session.profile().preferences();
        show_menu(desk);
        play(desk, 111);
        exported(desk, post / "a.throngsave");
    }
    const Playground ground;
    Desk desk(ground);
    desk.session.profile().merge({{}, {{"first", game::Difficulty::hard, 3, 4}}});
    desk.session.preferences().volume = 1;
    show_menu(desk);
    play(desk, 222);
    for (int times = 0; times < 2; ++times) {
        drop_on(desk, {post / "a.throngsave"});
    }
    const game::Profile stored(ground.home());
    CHECK(stored.preferences().volume == 1);
    CHECK(stored.stars() == 5);
    CHECK(stored.best("first", game::Difficulty::hard).endless_wave == 9);
    CHECK(stored.shelf().levels().size() == 2);
    std::multiset<std::uint64_t> resumed;
    for (const game::SavedBattle& saved : stored.saved_battles()) {
        desk.session.open([&](view::Session& session) { return view::resumed_screen(session, saved); });
        resumed.insert(desk.battle().hash());
    }
    CHECK(resumed == hashes);
}

TEST_CASE("A save that is damaged or newer is refused by name, and changes nothing") {
    const Playground ground;
    const test::Scratch post;
    Desk desk(ground);
    desk.session.profile().merge({{}, {{"first", game::Difficulty::hard, 3}}});
    const std::string sound = exported(desk, post / "sound.throngsave");
    const auto with = [&](const std::string& name, const std::string& bytes) {
        game::Archive files = game::read_archive(sound);
        files[name] = bytes;
        return game::zipped(files);
    };
    for (const auto& [bytes, cause] : {std::pair{test::text_of(sound).substr(0, 40), "cut short"},
                                       {with("throng-save.json", R"({"version": 2})"), "newer"},
                                       {with("battles/1.json", R"({"version": 1})"), "battles/1.json:1:1"},
                                       {with("packs/a/a.json", "{}"), "no pack"},
                                       {game::zipped({{"a.json", "{}"}}), "no save"}}) {
        game::Profile other(post / "home");
        const std::string file = post.write("bad.throngsave", bytes);
        CHECK_THROWS_WITH(import_profile(other, file), ContainsSubstring("bad.throngsave") && ContainsSubstring(cause));
        CHECK_FALSE(std::filesystem::exists(post / "home"));
        CHECK_THROWS_WITH(exported(desk, file), ContainsSubstring("left alone"));
    }
}

TEST_CASE("A player's folder of the first release is exported whole, although its battle's level is gone") {
    const Playground ground;
    const test::Scratch post;
    std::filesystem::copy("tests/formats/1/home", post / "old", std::filesystem::copy_options::recursive);
    view::Session old(ground.registry, {.threads = 1}, post / "old");
    old.open(
        [](view::Session& session) { return view::resumed_screen(session, session.profile().saved_battles().at(0)); });
    CHECK(game::export_profile(old.profile(), ground.registry, post / "old.throngsave").stars == 14);
    Desk desk(ground);
    CHECK(import_profile(desk.session.profile(), post / "old.throngsave").stars == 14);
    desk.session.profile().look_for_battles();
    desk.resume();
    CHECK(desk.battle().hash() == old.screen().battle()->hash());
}
