// Every command's flags and help. CLI11 is slow to compile, so no other file includes it.
#include <game/cli/commands.hpp>

#include <throng/core/limits.hpp>
#include <throng/core/spelling.hpp>

#include <CLI/CLI.hpp>

#include <cmath>
#include <sstream>

namespace throng::cli {
namespace {

constexpr double largest_seed = 0x1p53 - 1; // a record holds it as a JSON number
constexpr double most_seconds = 1e9;

/// A decimal number from `low` to `high`. CLI11's own reading takes 010 for 8, -1 for a huge seed, and "nan".
template <class Number, class Target>
CLI::Option* add_number(CLI::App& app, const std::string& flag, Target& target, double low, double high,
                        const std::string& help) {
    const auto read = [&target, flag, low, high](const std::string& text) {
        const std::optional<double> number = parse_number(text);
        constexpr bool whole = std::is_integral_v<Number>;
        if (!number || *number < low || *number > high || (whole && *number != std::floor(*number))) {
            throw UsageError(flag + " must be a " + (whole ? "whole " : "") + "number from " + number_text(low) +
                             " to " + number_text(high) + ", not " + in_quotes(text));
        }
        target = static_cast<Number>(*number);
    };
    return app.add_option_function<std::string>(flag, read, help)->type_name("N");
}

CLI::Option* add_text(CLI::App& app, const std::string& flag, std::string& target, const std::string& type,
                      const std::string& help) {
    const auto read = [&target, flag](const std::string& text) {
        if (text.empty()) {
            throw UsageError(flag + " must not be empty");
        }
        target = text;
    };
    return app.add_option_function<std::string>(flag, read, help)->type_name(type);
}

CLI::Option* add_choice(CLI::App& app, const std::string& flag, std::string& target,
                        std::vector<std::string_view> choices, const std::string& help) {
    const auto read = [&target, flag, choices = std::move(choices)](const std::string& text) {
        for (const std::string_view choice : choices) {
            if (same_word(choice, text)) {
                target = choice;
                return;
            }
        }
        throw UsageError(flag + " cannot be " + in_quotes(text) + suggestion(text, choices));
    };
    return app.add_option_function<std::string>(flag, read, help)->type_name("NAME");
}

void add_json(CLI::App& app, bool& json) {
    app.add_flag("--json", json, "Print the result as one JSON object");
}

CLI::Option* add_challenge(CLI::App& app, std::string& code, const std::string& help) {
    const auto read = [&code](const std::string& text) { code = challenge_code(text); };
    return app.add_option_function<std::string>("--challenge", read, help)->type_name("CODE");
}

void add_run_options(CLI::App& app, RunOptions& options) {
    add_number<std::uint64_t>(app, "--seed", options.seed, 0, largest_seed, "The same seed gives the same run (1)");
    add_number<int>(app, "--hz", options.hz, 1, limits::steps_per_second, "Steps a second (60)");
    add_number<int>(app, "--threads", options.threads, 1, limits::threads,
                    "No result depends on it (one for each core)");
    add_text(app, "--commands", options.commands, "FILE", "A player's timed orders for a level");
    add_choice(app, "--difficulty", options.difficulty, {"easy", "normal", "hard"}, "easy, normal or hard (normal)");
    app.add_flag("--endless", options.endless, "After a level's waves come ever tougher ones");
    add_challenge(app, options.challenge, "The generated level of this code, or \"random\", in place of FILE")
        ->excludes("FILE", "--seed", "--hz", "--difficulty", "--endless");
}

void add_renderer(CLI::App& app, std::string& renderer) {
    add_choice(app, "--renderer", renderer, {"auto", "bitmap", "gl"},
               "auto, bitmap or gl (auto: gl on a graphics card)");
}

void play_flags(CLI::App& play, PlayOptions& options) {
    add_text(play, "FILE", options.file, "", "A level, a pack, a scene or an exported save (the menu)");
    add_run_options(play, options);
    add_renderer(play, options.renderer);
}

void edit_flags(CLI::App& edit, EditOptions& options) {
    add_text(edit, "FILE", options.file, "", "It starts as a small level if it does not exist")->required();
    add_renderer(edit, options.renderer);
}

void add_pictures(CLI::App& sim, SimOptions& options) {
    constexpr int least_side = 16;
    constexpr int largest_side = 8192;
    add_text(sim, "--screenshot", options.screenshot, "FILE", "Save a PNG of the end");
    add_text(sim, "--heat-map", options.heat_map, "FILE", "Save a PNG of where a level's creeps died and jammed");
    CLI::Option* const gif = add_text(sim, "--gif", options.gif, "FILE", "Record a clip, at 20 frames a second");
    add_number<double>(sim, "--gif-from", options.gif_from, 0, most_seconds, "The second at which the clip starts (0)")
        ->needs(gif);
    add_number<int>(sim, "--width", options.width, least_side, largest_side,
                    "Of the pictures, in pixels (the longer side is 1280)");
    add_number<int>(sim, "--height", options.height, least_side, largest_side,
                    "Of the pictures (to suit the scene's size)");
}

const std::vector<std::string_view> skills{"beginner", "adept", "expert"};

void add_bot(CLI::App& sim, SimOptions& options) {
    CLI::Option* const bot =
        add_choice(sim, "--bot", options.bot, skills, "Let a beginner, adept or expert play the level (beginner)");
    bot->type_name("[SKILL]")->excludes("--commands");
    const auto add_names = [&](const char* flag, std::vector<std::string>& names, const char* help) {
        const auto read = [&names](const std::string& text) {
            std::istringstream list(text);
            for (std::string name; std::getline(list, name, ',');) {
                names.push_back(name);
            }
        };
        sim.add_option_function<std::string>(flag, read, help)->type_name("A,B")->needs(bot);
    };
    add_names("--without", options.without, "Towers, ends and powers that the bot must not use");
    add_names("--mix", options.mix, "Towers or ends that the bot buys in turn, whatever comes");
}

/// In reverse, as CLI11 takes them. It would take the file after a lone `--bot` for a skill.
std::vector<std::string> words_of(int argc, const char* const* argv) {
    std::vector<std::string> words;
    for (int index = argc - 1; index > 0; --index) {
        const bool has_skill = !words.empty() && words.back().find('.') == std::string::npos &&
                               !nearest_word(words.back(), skills).empty();
        words.emplace_back(argv[index] == std::string_view("--bot") && !has_skill ? "--bot=beginner" : argv[index]);
    }
    return words;
}

void sim_flags(CLI::App& sim, SimOptions& options) {
    add_text(sim, "FILE", options.file, "", "A scene, a level or a pack");
    add_number<double>(sim, "--seconds", options.seconds, 0, most_seconds,
                       "How long to run (a scene: 60; a level: to its end)");
    add_run_options(sim, options);
    add_bot(sim, options);
    add_text(sim, "--record", options.record, "FILE", "Save a level's orders, for --commands");
    CLI::Option* const dump = add_text(sim, "--dump", options.dump, "FILE", "Write the living particles as CSV");
    add_number<double>(sim, "--dump-every", options.dump_every, 1e-6, most_seconds,
                       "Seconds between dumps (only after the last step)")
        ->needs(dump);
    add_pictures(sim, options);
    add_json(sim, options.json);
}

void path_flags(CLI::App& path, PathOptions& options) {
    add_text(path, "FILE", options.file, "", "A scene or a level")->required();
    add_text(path, "--svg", options.svg, "FILE", "Draw the roads, their directions and their waylines");
    add_json(path, options.json);
}

void check_flags(CLI::App& check, CheckOptions& options) {
    check.add_option("FILE", options.files, "Scenes, levels, packs or orders")->type_name("")->required();
    check.add_flag("--strict", options.strict, "Fail on a warning too");
    add_json(check, options.json);
}

void list_flags(CLI::App& list, ListOptions& options) {
    add_text(list, "NAME", options.name, "", "Only this type or family, such as steady, zones, level or creeps");
    add_json(list, options.json);
    list.add_flag("--markdown", options.markdown, "Print the reference page")->excludes("NAME", "--json");
    list.add_flag("--schema", options.schema, "Print a JSON Schema of scene files")->excludes("NAME", "--markdown");
}

void new_flags(CLI::App& command, NewOptions& options) {
    add_text(command, "NAME", options.name, "", "A level is saved as NAME.json")->required();
    command.add_flag("--action", options.action, "Write an action in C++, and a scene that uses it");
    command.add_flag("--script", options.script, "Write the action in Lua");
    add_challenge(command, options.challenge, "Write the generated level of this code, or \"random\"")
        ->excludes("--action", "--script");
    add_json(command, options.json);
}

void import_flags(CLI::App& command, ImportOptions& options) {
    add_text(command, "FILE", options.file, "", "Of Tiled, LDtk or Godot, or SVG, CSV or JSON")->required();
    add_text(command, "-o,--output", options.output, "FILE", "The scene to write")->required();
    add_choice(command, "--smoothing", options.smoothing, {"spline", "fitline", "rounded", "none"},
               "spline, fitline, rounded or none (SVG and Godot: none; else rounded)");
    const auto add_names = [&](const std::string& flag, std::vector<std::string>& names, const std::string& help) {
        return command.add_option(flag, names, help)->type_name("NAME")->allow_extra_args(false);
    };
    add_names("--name", options.names, "Only the lines of these names, layers or classes, in this order");
    add_names("--layer", options.layers, "Only the lines in these layers, classes or levels");
    CLI::Option* const collision =
        add_names("--collision", options.collision, "Solid layers, classes or IntGrid values (those called collision)");
    command.add_flag("--no-collision", options.no_collision, "Take no obstacles")->excludes(collision);
    add_choice(command, "--route", options.route, {"drawn", "quickest"},
               "drawn or quickest (quickest for two points among obstacles)");
    add_text(command, "--fit", options.fit, "WxH", "Scale and centre the paths in a scene of this size");
    add_number<float>(command, "--width", options.width, 1e-3, limits::magnitude, "The roads' width");
    command.add_flag("--reverse", options.reverse, "Walk each path from its other end");
    command.add_flag("--join", options.join, "Make one path of all the lines, end to nearest end");
    command.add_flag("--force", options.force, "Replace the scene if it exists");
    add_json(command, options.json);
}

void pack_flags(CLI::App& command, PackOptions& options) {
    add_text(command, "LEVEL", options.file, "", "The level's file")->required();
    add_text(command, "-o,--output", options.output, "FILE", "The pack to write (NAME.throng beside the level)");
    command.add_flag("--outside", options.outside, "Also take the files that it uses from outside its folder");
    add_json(command, options.json);
}

void save_flags(CLI::App& command, SaveOptions& options) {
    CLI::Option* const output =
        add_text(command, "-o,--output", options.output, "FILE", "The save to write (throng-DATE.throngsave)");
    add_text(command, "--import", options.input, "FILE", "Add a save to what you have, and write none")
        ->excludes(output);
    add_json(command, options.json);
}

void bench_flags(CLI::App& bench, BenchOptions& options) {
    add_number<std::int64_t>(bench, "--up-to", options.up_to, 100, limits::particles,
                             "The largest crowd to try (1000000)");
    add_number<int>(bench, "--threads", options.threads, 1, limits::threads, "How many to use (one for each core)");
    add_json(bench, options.json);
    bench.add_option("--save", options.save, "Only write its scenes into this folder")
        ->type_name("FOLDER")
        ->excludes("--json");
}

/// CLI11 says only that a word was not expected.
void refuse_unknown(const CLI::App& app) {
    const CLI::App& command = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
    const std::vector<std::string> extras = app.remaining(true);
    const auto unknown =
        std::find_if(extras.begin(), extras.end(), [](const std::string& word) { return word != "--"; });
    if (unknown == extras.end()) {
        return;
    }
    const std::string word = unknown->starts_with('-') ? unknown->substr(0, unknown->find('=')) : *unknown;
    std::vector<std::string> known;
    if (word.starts_with('-')) {
        for (const CLI::Option* option : command.get_options()) {
            if (option->nonpositional()) {
                known.push_back(option->get_name());
            }
        }
    } else if (&command != &app) {
        throw UsageError(command.get_name() + " has no use for " + in_quotes(word));
    } else if (word.find_first_of("./") != std::string::npos) {
        throw UsageError("a command comes first, as in: throng play " + word);
    } else {
        for (const CLI::App* each : app.get_subcommands({})) {
            known.push_back(each->get_name());
        }
    }
    const std::vector<std::string_view> words(known.begin(), known.end());
    throw UsageError(command.get_name() + " has no " + (word.starts_with('-') ? "flag " : "command ") +
                     in_quotes(word) + suggestion(word, words));
}

} // namespace

Command parse_arguments(int argc, const char* const* argv) {
    CLI::App app("Throng: a particle engine for crowds, and a tower defence against hordes.", "throng");
    app.set_help_flag("-h,--help", "Show this help");
    app.set_version_flag("--version", "throng " THRONG_VERSION, "Show the version");
    app.allow_extras()->require_subcommand(0, 1)->group("Commands");
    app.get_formatter()->column_width(24);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.get_formatter()->label("REQUIRED", "");
    app.get_formatter()->label("Positionals", "Arguments");
    Command chosen = [](const Registry& registry) { return play({}, registry); };
    const auto add = [&]<class Options>(const char* name, int (*carry_out)(const Options&, const Registry&),
                                        void (*add_flags)(CLI::App&, Options&), const char* help) {
        const auto options = std::make_shared<Options>();
        const Command command = [=](const Registry& registry) { return carry_out(*options, registry); };
        add_flags(*app.add_subcommand(name, help)->callback([&chosen, command] { chosen = command; }), *options);
    };
    add("play", play, play_flags, "Open the menu, play a level, or watch and bomb a scene");
    add("edit", edit, edit_flags, "Edit a level or a scene, with the crowd flowing");
    add("sim", sim, sim_flags, "Run a scene or a level without a window");
    add("path", path, path_flags, "Show the lengths and waylines of a file's paths");
    add("check", check, check_flags, "Report every error and warning in files");
    add("list", list, list_flags, "Show every counter, initializer, action, zone and component");
    add("new", write_new, new_flags, "Write a small playable level, or an action to start from");
    add("import", import_drawing, import_flags, "Make a scene of the paths and walls in a map, a drawing or a table");
    add("pack", pack, pack_flags, "Put a level and all that it uses into one file, to pass on");
    add("save", save, save_flags, "Export your stars, battles and packs as one file, or import one");
    add("bench", bench, bench_flags, "Measure how large a crowd this machine moves, in about a minute");
    app.footer("With no command it opens the game's menu. `throng COMMAND --help` lists a command's flags.");
    try {
        app.parse(words_of(argc, argv));
    } catch (const CLI::Success& request) {
        app.exit(request);
        return {};
    } catch (const CLI::ParseError& error) {
        refuse_unknown(app);
        throw UsageError(error.what());
    }
    refuse_unknown(app);
    return chosen;
}

} // namespace throng::cli
