// What a battle shows and plays of a designer's own.
#include <support/catch.hpp>
#include <support/scratch.hpp>

#include <game/view/paint/battle_view.hpp>
#include <game/view/sound/sound_file.hpp>
#include <game/view/sound/speaker.hpp>

#include <throng/behaviours/stock.hpp>

namespace {

using namespace throng;

/// One channel of eight bits at 11,025 Hz, held at a level.
std::string wav_of(std::uint32_t samples) {
    const auto word = [](std::uint32_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
    return "RIFF" + word(36 + samples) + "WAVEfmt " + word(16) + word(0x10001) + word(11'025) + word(11'025) +
           word(0x80001) + "data" + word(samples) + std::string(samples, '\xc0');
}

/// Beside its level lie a square of each of three pure colours, and two sounds.
struct Armoury : test::Scratch {
    Armoury() {
        for (const std::string colour : {"f0f", "0ff", "00f"}) {
            write(colour + ".svg", R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0Z" fill="#)" + colour + R"("/></svg>)");
        }
        write("a.wav", wav_of(1000));
        write("b.wav", wav_of(1000));
        game::add_rules(registry);
    }

    Scene level(const std::string& towers) const {
        return parse_scene(R"({"size": [300, 200], "paths": {"p": {"points": [[0, 150], [300, 150]], "width": 30}},
            "level": {"gold": 999, "waves": {"groups": {"creep": "brute", "count": 1}}, "towers": {)" + towers + "}}}",
                           registry, *this / "level.json");
    }

    Registry registry = stock_registry();
};

} // namespace

TEST_CASE("A sound file is brought to the speaker's form with no audio device, and a bad one is refused") {
    setenv("SDL_AUDIODRIVER", "no such driver", 1);
    const test::Scratch folder;
    const std::vector<std::int16_t> samples = view::load_sound(folder.write("a.wav", wav_of(11'025)));
    REQUIRE(samples.size() == Approx(2 * view::sample_rate).margin(100));
    CHECK(samples[view::sample_rate] == Approx(16'384).epsilon(0.05));
    CHECK_THROWS_WITH(view::load_sound(folder.write("b.wav", "ID3 a song")), ContainsSubstring("b.wav is not a WAV or an Ogg"));
    CHECK_THROWS_WITH(view::load_sound(folder.write("c.wav", wav_of(9).substr(0, 30))), ContainsSubstring("cannot read the sound"));
    CHECK_THROWS_WITH(view::load_sound(folder.write("d.ogg", "OggS and no more")), ContainsSubstring("cannot read the sound"));

    setenv("SDL_AUDIODRIVER", "dummy", 1);
    view::Speaker speaker;
    CHECK(speaker.play(folder / "a.wav"));
    CHECK_FALSE(speaker.play(folder / "b.wav"));
}

TEST_CASE("A tower shows and plays its own art, and an upgrade changes what it names") {
    const int grade = GENERATE(0, 1);
    const std::string speed = GENERATE(as<std::string>{}, "0", "300");
    const Armoury armoury;
    const Scene scene = armoury.level(R"("t": {"sprite": "f0f.svg", "shot": "00f.svg", "sound": "a.wav", "range": 400,
        "effects": {"damage": 1}, "upgrades": {"cost": 1, "sprite": "0ff.svg", "sound": "b.wav"}, "shot_speed": )" + speed + "}");
    game::Battle battle(scene, armoury.registry, {.simulation = {.threads = 1}});
    Sprites sprites("data/sprites");
    view::BattleView view(scene, battle, sprites);
    const Vec2 site{150, 50};
    REQUIRE_FALSE(battle.give({.build = "t", .at = site}));
    if (grade > 0) {
        REQUIRE_FALSE(battle.give({.upgrade = site}));
    }
    REQUIRE_FALSE(battle.give({.call = true}));
    for (int since_shot = 0; since_shot < 7; since_shot += battle.tower(battle.towers()[0]).shots > 0 ? 1 : 0) {
        REQUIRE(battle.simulation().now().number < 600);
        battle.step();
        view.step();
    }
    const std::vector<view::Cue> cues = view.effects().take_cues();
    REQUIRE(cues.size() == 1);
    CHECK(std::get<std::string>(cues[0].sound).ends_with(grade == 0 ? "/a.wav" : "/b.wav"));

    Bitmap picture(300, 200);
    view.draw(picture.canvas(), {});
    CHECK(picture.row(50)[150] == (grade == 0 ? 0xffff00ffU : 0xff00ffffU));
    CHECK(std::count(picture.row(0), picture.row(200), 0xff0000ffU) > 30);
}

TEST_CASE("A tower that is like another keeps its own art and aim through the upgrades that it inherits") {
    const Armoury armoury;
    const Scene scene = armoury.level(R"("a": {"effects": [], "hits": "ground",
            "upgrades": {"cost": 1, "sprite": "0ff.svg", "shot": "00f.svg", "hits": "both"}},
        "b": {"like": "a", "sprite": "rock", "hits": "air"})");
    const game::TowerKind& kind = *scene.section<game::Level>()->towers.find("b");
    CHECK(kind.art_at(1).sprite == "rock");
    CHECK(kind.art_at(1).shot.ends_with("00f.svg"));
    CHECK(kind.weapon_at(1).hits == game::Hits::air);
}
