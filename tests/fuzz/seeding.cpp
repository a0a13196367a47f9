// write_seeds TARGET FOLDER: fills FOLDER/seeds with a target's first inputs, and writes its dictionary, FOLDER/words.
// The inputs are the project's files, the examples in its manual and its tests, and invented ones.
#include <support/scratch.hpp>
#include <support/skirmish.hpp>

#include <game/rules/profile.hpp>

#include <throng/core/described.hpp>
#include <throng/particles/snapshot.hpp>
#include <throng/scene/json.hpp>
#include <throng/scene/scene.hpp>
#include <throng/scene/schema.hpp>

#include <iostream>
#include <set>

namespace throng::test {
namespace {

namespace fs = std::filesystem;
using Texts = std::vector<std::string>;

/// Longer inputs are slow, and reach no further.
constexpr std::size_t longest = 30'000;
constexpr std::uint64_t inventions = 24;

void add_between(const std::string& text, std::string_view open, std::string_view close, Texts& found) {
    for (std::size_t at = text.find(open); at != std::string::npos; at = text.find(open, at)) {
        at += open.size();
        found.push_back(text.substr(at, text.find(close, at) - at));
    }
}

Texts project_texts() {
    Texts texts;
    for (const char* folder : {"/data", "/docs", "/tests"}) {
        for (const fs::path& file :
             std::set<fs::path>(fs::recursive_directory_iterator(THRONG_ROOT + std::string(folder)), {})) {
            const std::string ending = file.extension();
            if (ending == ".md") {
                add_between(text_of(file), "```json\n", "```", texts);
            } else if (ending == ".cpp") {
                add_between(text_of(file), "R\"(", ")\"", texts);
                add_between(text_of(file), "R\"svg(", ")svg\"", texts);
                add_between(text_of(file), "R\"gd(", ")gd\"", texts);
            } else if (ending == ".json" || ending == ".svg" || ending == ".tmx" || ending == ".csv") {
                texts.push_back(text_of(file));
            }
        }
    }
    return texts;
}

/// The input that a file or an excerpt makes for the target; empty if it is of another kind.
std::string seed_from(const std::string& text, const std::string& target) {
    const auto has = [&](std::string_view word) { return text.find(word) != std::string::npos; };
    const std::string object = text.starts_with('"') ? "{" + text + "}" : text;
    if (target == "svg") {
        return has("<svg") ? text : has("<path") || has("<use") || has("<g ") ? "<svg>" + text + "</svg>" : "";
    }
    if (target == "maps") {
        return has("<map") || has("\"layers\"") || has("[gd_scene") || has("\"x\":") || text.starts_with("x,y") ? text
                                                                                                                : "";
    }
    if (target == "orders") {
        return has("\"orders\"") ? text : has("\"build\"") ? "{\"orders\": [" + text + "]}" : "";
    }
    if (target == "saves") {
        return has("\"settings\"") || has("\"stars\"") ? text : "";
    }
    if (target == "levels") {
        return has("\"waves\"") && has("\"paths\"") ? object : "";
    }
    return !has("\"waves\"") && (has("\"emitters\"") || has("\"paths\"")) ? object : "";
}

Value saved_simulation(const Value& scene) {
    Simulation simulation = make_simulation(read_scene(scene, game_registry()), skirmish_settings().simulation);
    for (int step = 0; step < 8; ++step) {
        simulation.step();
    }
    Value file = Value::of_object();
    file.set("scene", scene);
    file.set("state", save_state(simulation));
    return file;
}

Value saved_battle(const Value& level, int steps) {
    game::Battle battle(read_scene(level, game_registry()), game_registry(), skirmish_settings());
    fortify(battle);
    for (int step = 0; step < steps; ++step) {
        fight_a_step(battle);
    }
    const Scratch home;
    game::Profile profile(home / "");
    profile.save_battle(battle, "", "level.json");
    Value file = load_json(home / profile.saved_battles().at(0).slot);
    file.set("time", Value::of_number(1));
    file.set("scene", level);
    // The name of the level's file is absolute, and an input may hold none such.
    Value header = *file.find("battle");
    header.set("file", Value::of_text("level.json"));
    file.set("battle", header);
    if (Value state = *file.find("state"); steps % 4 != 1) { // most go without it, at half the size
        std::erase_if(state.members, [](const Value::Member& member) { return member.key == "retry"; });
        file.set("state", state);
    }
    return file;
}

Value invented(const std::string& target, std::uint64_t seed) {
    Inventor inventor(game_registry(), seed, 0);
    if (target == "scenes") {
        return inventor.scene();
    }
    if (target == "levels") {
        return invented_level(inventor);
    }
    if (seed % 3 != 0) {
        return saved_simulation(inventor.scene());
    }
    return saved_battle(seed % 2 == 0 ? invented_level(inventor)
                                      : load_json(THRONG_ROOT "/tests/fuzz/seeds/melee.json"),
                        static_cast<int>(seed) + 2);
}

void add_words(const Value& value, std::set<std::string>& words) {
    words.insert(value.text);
    for (const Value& item : value.items) {
        add_words(item, words);
    }
    for (const Value::Member& member : value.members) {
        words.insert(member.key);
        add_words(member.value, words);
    }
}

std::string dictionary_of(const std::string& target) {
    if (const std::string own = text_of(THRONG_ROOT "/tests/fuzz/" + target + ".dict"); !own.empty()) {
        return own;
    }
    std::set<std::string> words;
    add_words(scene_schema(game_registry()), words);
    std::string lines = text_of(THRONG_ROOT "/tests/fuzz/json.dict");
    for (const std::string& word : words) {
        if (!word.empty() && word.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos) {
            lines += '"' + word + "\"\n";
        }
    }
    return lines;
}

void write_seeds(const std::string& target, const fs::path& folder) {
    Texts seeds;
    for (const std::string& text : project_texts()) {
        if (std::string seed = seed_from(text, target); !seed.empty() && seed.size() <= longest) {
            seeds.push_back(std::move(seed));
        }
    }
    for (std::uint64_t seed = 1; seed <= inventions && (target == "scenes" || target == "levels" || target == "saves");
         ++seed) {
        try {
            seeds.push_back(to_json(invented(target, seed)));
        } catch (const Error&) {
            continue; // its behaviours cannot work together
        }
    }
    fs::create_directories(folder / "seeds");
    for (std::size_t number = 0; number < seeds.size(); ++number) {
        std::ofstream(folder / "seeds" / std::to_string(number), std::ios::binary) << seeds[number];
    }
    std::ofstream(folder / "words") << dictionary_of(target);
}

} // namespace
} // namespace throng::test

int main(int count, char** words) try {
    if (count != 3) {
        std::cerr << "usage: write_seeds TARGET FOLDER\n";
        return 2;
    }
    throng::test::write_seeds(words[1], words[2]);
    return 0;
} catch (const std::exception& error) {
    std::cerr << "write_seeds: " << error.what() << '\n';
    return 1;
}
