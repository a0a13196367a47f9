#include <game/cli/commands.hpp>

#include <game/cli/console.hpp>
#include <game/rules/challenge.hpp>
#include <game/rules/data_folder.hpp>
#include <game/rules/profile_folder.hpp>

#include <throng/core/spelling.hpp>
#include <throng/io/output_file.hpp>
#include <throng/io/text_file.hpp>
#include <throng/particles/registry.hpp>
#include <throng/scene/json.hpp>

#include <fmt/format.h>

#include <filesystem>
#include <list>

namespace throng::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view level_text = R"({{
  "$schema": {},
  "version": 1,
  "name": {},
  "size": [1600, 760],
  "paths": {{
    "road": {{
      "points": [[0, 160], [550, 130], [730, 250], [620, 380], [500, 510], [640, 640], [1100, 570], [1600, 300]],
      "width": 80
    }}
  }},
  "level": {{
    "gold": 400,
    "lives": 100,
    "waves": [
      {{"groups": [{{"creep": "grunt", "count": 500, "over": 15}}]}},
      {{"groups": [{{"creep": "runner", "count": 600, "over": 12}}]}},
      {{"groups": [
        {{"creep": "grunt", "count": 1000, "over": 22}},
        {{"creep": "brute", "count": 3, "over": 10, "delay": 5}}
      ]}}
    ]
  }}
}}
)";

// In these, @name@ and @Name@ stand for the action's name in its two spellings.
constexpr std::string_view action_text = R"(namespace {

struct @Name@ {
    static constexpr auto name = "@name@";
    static constexpr auto help = "Makes walkers weave from side to side";
    static constexpr auto phase = throng::Phase::want;
    float sway = 60;
    float period = 2;

    void describe(throng::Parameters& p) {
        p("sway", sway, "Sideways speed at the peak").unit("units/s");
        p("period", period, "The time for one swing there and back").unit("s").above(0);
    }

    // For each particle, in each step. The arguments say what it uses: see <throng/components/particle.hpp>.
    void operator()(throng::Desire& desire, const throng::OnRoad& road, const throng::Age& age) const {
        desire.value += road.across() * sway * throng::sin_turns(age.seconds / period);
    }
};

} // namespace
)";

constexpr std::string_view main_text = R"(
int main(int argc, char** argv) {
    return throng::run_game(argc, argv, throng::stock_registry().add<@Name@>());
}
)";

constexpr std::string_view project_text = R"(cmake_minimum_required(VERSION 3.22)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type")
project(@name@ CXX)
find_package(throng REQUIRED COMPONENTS game)
add_executable(my_throng @name@.cpp)
target_link_libraries(my_throng PRIVATE throng::game)
)";

constexpr std::string_view script_text = R"(-- Makes walkers weave from side to side. Save it while it runs, and see.
defaults { sway = 60, period = 2 }

-- For each particle, in each step. The name is its phase: spawn, want, steer, move, interact, constrain or finish.
function want(p, step)
  local across = perpendicular(p.on_road.direction)
  p.desire = p.desire + across * params.sway * sin_turns(p.age / params.period)
end
)";

constexpr std::string_view scene_text = R"({
  "size": [1280, 720],
  "background": {"ground": "grass"},
  "paths": {"road": {"points": [[0, 240], [500, 200], [780, 520], [1280, 480]], "width": 110}},
  "emitters": [
    {
      "name": "walkers",
      "walkers": {"path": "road", "rate": 60, "sprite": "grunt"},
      "actions": [@use@]
    }
  ]
}
)";

std::string replaced(std::string text, std::string_view mark, const std::string& with) {
    for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at + with.size())) {
        text.replace(at, mark.size(), with);
    }
    return text;
}

struct Name {
    std::string snake;  ///< hot_wind
    std::string pascal; ///< HotWind

    explicit Name(const std::string& written) {
        const auto is_upper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
        const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
        bool starts_word = true;
        char before = 0;
        for (const char letter : written) {
            if (letter == '_' || letter == '-' || letter == ' ') {
                starts_word = true;
                continue;
            }
            if (!is_upper(letter) && !is_lower(letter) && (letter < '0' || letter > '9' || snake.empty())) {
                snake.clear();
                break;
            }
            starts_word = starts_word || (is_upper(letter) && is_lower(before));
            snake.append(starts_word && !snake.empty() ? "_" : "").push_back(static_cast<char>(std::tolower(letter)));
            pascal.push_back(static_cast<char>(starts_word ? std::toupper(letter) : std::tolower(letter)));
            starts_word = false;
            before = letter;
        }
        if (snake.empty()) {
            throw UsageError("an action's NAME is a letter and then letters, digits or _, as in: hot_wind");
        }
    }

    std::string in(std::string_view text) const {
        return replaced(replaced(std::string(text), "@name@", snake), "@Name@", pascal);
    }
};

/// What is written, and what to type next.
struct Starter {
    std::vector<std::pair<fs::path, std::string>> files;
    fs::path scene;
    std::string use; ///< The action, as a scene lists it.
    std::string next;
};

Starter script_starter(const fs::path& folder, const Name& name) {
    const fs::path scene = folder / name.in("@name@.json");
    return {{{folder / name.in("@name@.lua"), std::string(script_text)}},
            scene,
            name.in(R"({"type": "script", "file": "@name@.lua", "params": {"sway": 60}})"),
            "throng play " + shell_word(scene.string())};
}

/// In a clone it goes where ./run builds it. Elsewhere it is a project of its own, which uses the installed package.
Starter action_starter(const fs::path& folder, const Name& name) {
    const std::string use = name.in(R"({"type": "@name@", "sway": 60})");
    const fs::path above = fs::path(game::program_folder()).parent_path();
    std::error_code unknown;
    if (is_directory(above / "game/custom", unknown)) {
        const fs::path root = proximate(above, unknown);
        const fs::path scene = folder / name.in("@name@.json");
        return {{{(root / name.in("game/custom/@name@.cpp")).lexically_normal(),
                  name.in("#include <throng/particles/action.hpp>\n\n" + std::string(action_text))}},
                scene,
                use,
                shell_word((root / "run").string()) + " play " + shell_word(scene.string())};
    }
    const fs::path project = folder / name.snake;
    const std::string prefix =
        is_directory(above / "include/throng", unknown) ? " -DCMAKE_PREFIX_PATH=" + shell_word(above.string()) : "";
    return {{{project / name.in("@name@.cpp"),
              name.in("#include <throng/game.hpp>\n\n" + std::string(action_text) + std::string(main_text))},
             {project / "CMakeLists.txt", name.in(project_text)}},
            project / name.in("@name@.json"),
            use,
            "cd " + shell_word(project.string()) + "\n  cmake -B build" + prefix + " && cmake --build build\n" +
                name.in("  build/my_throng play @name@.json")};
}

void expect_free(const fs::path& file) {
    if (game::is_taken(file)) {
        throw Error(file.string() + " exists already; choose another name");
    }
}

void expect_unregistered(const Name& name, const Registry& registry) {
    for (const meta::CatalogueEntry& entry : registry.catalogue()) {
        if (entry.family == Action::family && same_word(entry.name, name.snake)) {
            throw Error("there is an action \"" + std::string(entry.name) + "\" already; choose another name");
        }
    }
}

std::string json_text(const std::string& text) {
    return std::string(trimmed(to_json(Value::of_text(text))));
}

int new_level(const NewOptions& options) {
    const fs::path file = options.name.ends_with(".json") ? options.name : options.name + ".json";
    if (file.filename() == ".json") {
        throw UsageError("NAME must end in a name for the level, as in: throng new valley");
    }
    expect_free(file);
    std::error_code failure;
    const fs::path folder = fs::absolute(file).parent_path();
    // A build with custom types writes a schema of its own.
    const std::string custom = game::program_folder() + "/scene.schema.json";
    const fs::path schema = fs::proximate(
        fs::exists(custom, failure) ? custom : game::data_folder() + "/schema/scene.schema.json", folder, failure);
    std::string text = fmt::format(level_text, json_text(schema.string()), json_text(file.stem().string()));
    std::string flags;
    if (!options.challenge.empty()) {
        const game::Challenge challenge = game::Challenge::of_code(options.challenge);
        text = game::level_text(challenge).insert(1, "\n  \"$schema\": " + json_text(schema.string()) + ",");
        if (challenge.difficulty != game::Difficulty::normal) { // a level's file has none
            flags = " --difficulty " + std::string(name_of(challenge.difficulty));
        }
    }
    save_text(file.string(), text);
    if (options.json) {
        Value results = Value::of_object();
        results.set("file", Value::of_text(file.string()));
        if (!options.challenge.empty()) {
            results.set("challenge", Value::of_text(options.challenge));
        }
        print_json(results);
    } else {
        print(fmt::format("Wrote {0}. Next:\n  throng play {1}\n  throng sim {1} --bot\n", file.string(),
                          shell_word(file.string()) + flags));
    }
    return done;
}

int new_action(const NewOptions& options, const Registry& registry) {
    const fs::path given = options.name;
    const bool has_suffix = given.extension() == (options.script ? ".lua" : ".cpp");
    const Name name((has_suffix ? given.stem() : given.filename()).string());
    if (!options.script) {
        expect_unregistered(name, registry);
    }
    Starter starter = (options.script ? script_starter : action_starter)(given.parent_path(), name);
    for (const auto& [file, text] : starter.files) {
        expect_free(file);
    }
    const bool has_scene = game::is_taken(starter.scene);
    if (!has_scene) {
        starter.files.emplace_back(starter.scene, replaced(std::string(scene_text), "@use@", starter.use));
    }

    Value files = Value::of_list();
    std::string said;
    std::list<OutputFile> drafts; // all or none, or the next try would find its name taken
    for (const auto& [file, text] : starter.files) {
        std::error_code reported_by_the_write;
        create_directories(absolute(file).parent_path(), reported_by_the_write);
        drafts.emplace_back(file.string()).write(text);
        files.items.push_back(Value::of_text(file.string()));
        said += "Wrote " + file.string() + "\n";
    }
    for (OutputFile& draft : drafts) {
        draft.commit();
    }
    if (options.json) {
        Value results = Value::of_object();
        results.set("file", files.items.front());
        results.set("files", files);
        print_json(results);
    } else if (has_scene) {
        print(said + starter.scene.string() + " is left as it is. A scene uses the action so:\n  " + starter.use +
              "\n");
    } else {
        print(said + "Next:\n  " + starter.next + "\n");
    }
    return done;
}

} // namespace

int write_new(const NewOptions& options, const Registry& registry) {
    return options.action || options.script ? new_action(options, registry) : new_level(options);
}

} // namespace throng::cli
