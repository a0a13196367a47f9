#include "arena.hpp"

#include <game/rules/archive.hpp>
#include <game/rules/pack.hpp>
#include <game/rules/shelf.hpp>

#include <support/scratch.hpp>

#include <throng/scene/scene.hpp>

namespace throng::game::test {
namespace {

namespace fs = std::filesystem;
using throng::test::Scratch;
using throng::test::text_of;
using Names = std::vector<std::string>;

std::string packable_level(const std::string& keys, int gold = 400) {
    return R"({"size": [400, 200], )" + keys + R"(, "level": {"gold": )" + std::to_string(gold) +
           R"(, "waves": [{"groups": [{"count": 20, "over": 1}]}]}})";
}

std::string level_showing(const std::string& picture, int gold = 400) {
    return packable_level(R"("paths": {"road": {"points": [[0, 100], [400, 100]]}}, "background": {"picture": ")" +
                              picture + "\"}",
                          gold);
}

std::string svg_linking(const std::string& picture) {
    return "<svg><image href='" + picture + "'/><path d='M0 100H400'/></svg>";
}

/// As somebody might make one without `pack_level`.
std::string forged_pack(Archive files) {
    files["throng-pack.json"] = R"({"version": 1, "level": "a.json"})";
    return zipped(files);
}

std::string with_all_replaced(std::string bytes, const std::string& from, const std::string& to) {
    REQUIRE(bytes.find(from) != std::string::npos);
    for (std::size_t at = 0; (at = bytes.find(from, at)) != std::string::npos; at += to.size()) {
        bytes.replace(at, from.size(), to);
    }
    return bytes;
}

std::uint64_t hash_after_a_wave(const std::string& file) {
    Battle battle(load_scene(file, registry()), registry(), {{.threads = 1}});
    play_out(battle);
    return battle.hash();
}

} // namespace

TEST_CASE("A pack holds what its level uses and nothing else, and plays alike when the originals are gone") {
    const Scratch folder;
    const std::string level = folder.write("mine/ford.json", packable_level(R"(
        "paths": {"road": {"from": "maps/map.tmx"}, "lane": {"from": "maps/traced.svg"}},
        "scenery": [{"sprite": "art\\hut.svg", "at": [9, 9]}], "actions": [{"type": "script", "file": "drift.lua"}])"));
    folder.write("mine/maps/map.tmx", "<map><objectgroup><object template='../line.tx'/></objectgroup></map>");
    folder.write("mine/line.tx", "<template><object><polyline points='0,50 400,50'/></object></template>");
    folder.write("mine/maps/traced.svg", svg_linking("photo.png"));
    folder.write("mine/art/hut.svg", svg_linking("old%20roof.png"));
    folder.write("mine/drift.lua", "function want(p) p.desire = p.desire + vec(0, 3) end");
    for (const char* name : {"mine/art/old roof.png", "mine/maps/photo.png", "mine/notes.txt"}) {
        folder.write(name, "\x89PNG");
    }
    const PackReport packed = pack_level(level, registry());
    CHECK(packed.file == folder / "mine/ford.throng");
    CHECK(packed.contents == Names{"art/hut.svg", "art/old roof.png", "drift.lua", "ford.json", "line.tx",
                                   "maps/map.tmx", "maps/traced.svg"});

    const std::string bytes = text_of(packed.file);
    fs::last_write_time(level, fs::last_write_time(level) - std::chrono::hours(99));
    CHECK(text_of(pack_level(level, registry()).file) == bytes);

    const std::uint64_t hash = hash_after_a_wave(level);
    fs::remove_all(folder / "mine");
    std::string unpacked;
    {
        const SceneSource source(folder.write("renamed.zip", bytes), registry());
        CHECK(hash_after_a_wave(unpacked = source.file()) == hash);
    }
    CHECK_FALSE(fs::exists(unpacked));
}

TEST_CASE("The manual's second level, with its sheets and its sound, plays alike from a pack", "[long]") {
    const Scratch folder;
    fs::copy("docs/examples/second", folder / "second");
    const std::string level = "docs/examples/second/second.json";
    const SceneSource source(pack_level(folder / "second/second.json", registry()).file, registry());
    CHECK(fs::exists(fs::path(source.file()).replace_filename("zap.wav")));
    CHECK(hash_after_a_wave(source.file()) == hash_after_a_wave(level));
}

TEST_CASE("A file from outside the level's folder is packed only if that is asked for") {
    const Scratch folder;
    folder.write("secret.png", "\x89PNG");
    folder.write("mine/linking.svg", svg_linking("../secret.png"));
    fs::create_symlink(folder / "secret.png", folder / "mine/link.png");
    fs::create_directory_symlink(folder / "", folder / "mine/up");
    const std::string name = GENERATE("../secret.png", "linking.svg", "link.png", "up/secret.png");
    const std::string level = folder.write("mine/a.json", level_showing(name));
    CHECK_THROWS_WITH(pack_level(level, registry()), ContainsSubstring("secret.png") && ContainsSubstring("--outside"));
    CHECK_FALSE(fs::exists(folder / "mine/a.throng"));
    const std::string pack = pack_level(level, registry(), {.outside = true}).file;
    fs::remove(folder / "secret.png");
    CHECK(Unpacked(pack).try_level(registry()).name == "a");
}

TEST_CASE("Packing refuses a name that would not work elsewhere, and replaces nothing but a pack") {
    const Scratch folder;
    const std::string level = folder.write("a.json", level_showing(folder.write("map.png", "\x89PNG")));
    CHECK_THROWS_WITH(pack_level(level, registry()),
                      ContainsSubstring(level + ":1:") && ContainsSubstring("outside the pack"));
    folder.write("a.json", level_showing("map.png"));
    CHECK_THROWS_WITH(pack_level(level, registry(), {folder / "map.png"}), ContainsSubstring("left alone"));
    CHECK(text_of(folder / "map.png") == "\x89PNG");
}

TEST_CASE("The level of a pack cannot name anything outside it") {
    const Scratch folder;
    const std::string secret = folder.write("secret.png", "\x89PNG");
    const auto refusal = [&](const Archive& files) {
        const std::string pack = folder.write("p.throng", forged_pack(files));
        CHECK_THROWS_WITH(Unpacked(pack, folder / "").try_level(registry()),
                          ContainsSubstring(pack + '/') && ContainsSubstring("outside the pack"));
    };
    for (const std::string& name :
         Names{secret, "../../secret.png", "art/../../../secret.png", R"(..\\..\\secret.png)"}) {
        refusal({{"a.json", level_showing(name)}});
    }
    for (const std::string& name : Names{"file://" + secret, "%2e%2e/%2e%2e/secret.png"}) {
        refusal({{"a.json", level_showing("b.svg")}, {"b.svg", svg_linking(name)}});
    }
    refusal({{"a.json", packable_level(R"("paths": {"road": {"from": "m.tmx"}})")},
             {"m.tmx", "<map><objectgroup><object template='../../secret.png'/></objectgroup></map>"}});
}

TEST_CASE("A pack that is damaged, or whose entries are not plain files within it, is refused and leaves nothing") {
    const Scratch folder;
    const std::string sound =
        forged_pack({{"a.json", level_showing("zz/b.png")}, {"zz/b.png", std::string(70'000, 'x')}});
    const auto refusal = [&](const std::string& bytes, const std::string& cause) {
        CHECK_THROWS_WITH(Shelf(folder / "home").add(folder.write("p.throng", bytes), registry()),
                          ContainsSubstring("p.throng") && ContainsSubstring(cause));
        CHECK_FALSE(fs::exists(folder / "home"));
    };
    for (const char* name : {"../b.png", "/z/b.png", "..\\b.png", "z/../../", "z//b.png"}) {
        refusal(with_all_replaced(sound, "zz/b.png", name), "not the plain name");
    }
    refusal(with_all_replaced(sound, "\xA4\x81", "\xFF\xA1"), "is a link"); // the modes 100644 and 120777
    const std::string size("\x70\x11\x01\0", 4);
    refusal(with_all_replaced(sound, size, std::string("\x09\0\0\0", 4)), "damaged");
    refusal(with_all_replaced(sound, size, "\xFF\xFF\xFF\x7F"), "256 MiB");
    for (const std::size_t length : {std::size_t{0}, std::size_t{3}, sound.size() / 2, sound.size() - 1}) {
        refusal(sound.substr(0, length), "cut short");
    }
    refusal(zipped({{"a.json", "{}"}}), "no pack");
    refusal(zipped({{"throng-pack.json", R"({"version": 1, "level": "../a.json"})"}}), "does not hold its level");
    refusal(zipped({{"throng-pack.json", R"({"version": 2})"}}), "newer");

    Archive many;
    for (int index = 0; index <= 2000; ++index) {
        many[std::to_string(index)];
    }
    CHECK_THROWS_WITH(zipped(many), ContainsSubstring("at most 2000 files"));
}

TEST_CASE("A newer pack of a level takes the older one's place on the shelf, unless it cannot be played") {
    const Scratch folder;
    const Shelf shelf(folder / "home");
    const auto add = [&](const std::string& level, const std::string& picture) {
        return shelf.add(folder.write("p.throng", forged_pack({{"a.json", level}, {picture, "\x89PNG"}})), registry());
    };
    const CampaignLevel first = add(level_showing("old.png", 1), "old.png");
    const CampaignLevel second = add(level_showing("new.png", 2), "new.png");
    CHECK(second.name == first.name);
    CHECK_THROWS_AS(add(level_showing("gone.png", 3), "new.png"), InputError);
    REQUIRE(shelf.levels().size() == 1);
    CHECK(load_scene(shelf.levels()[0].file, registry()).section<Level>()->gold == 2);
    CHECK_NOTHROW(parse_scene(level_showing("old.png", 1), registry(), second.file)); // as a saved battle has it

    CHECK(add(R"({"name": "Another", )" + level_showing("b.png").substr(1), "b.png").name != first.name);
    CHECK(add(with_all_replaced(level_showing("b.png"), "400, 100", "400, 200"), "b.png").name != first.name);
    shelf.remove(first.name);
    CHECK(std::distance(fs::directory_iterator(folder / "home/packs"), {}) == 2);
}

} // namespace throng::game::test
