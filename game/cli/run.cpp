#include <throng/game.hpp>

#include <game/cli/commands.hpp>
#include <game/cli/console.hpp>
#include <game/cli/interruption.hpp>
#include <game/rules/data_folder.hpp>
#include <game/rules/rulebook.hpp>

#include <csignal>
#include <filesystem>
#include <set>

#include <fcntl.h>
#include <unistd.h>

namespace throng::cli {
namespace {

/// So that a misspelt sprite is an error with a near match.
void add_stock_sprites(Registry& registry) {
    std::set<std::string> names;
    std::error_code failure;
    for (const auto& entry : std::filesystem::directory_iterator(game::data_folder() + "/sprites", failure)) {
        if (entry.path().extension() == ".svg") {
            names.insert(entry.path().stem().string());
        }
    }
    Value designs = Value::of_object();
    for (const std::string& name : names) {
        designs.set(name, Value::of_object()).set("file", Value::of_text(name));
    }
    registry.add_stock("sprite", designs);
}

/// A file that is opened would otherwise take the place of a closed stream, and get what is printed.
void plug_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY);
        }
    }
}

int run(int argc, const char* const* argv, Registry& registry) {
    try {
        int status = done;
        if (const Command command = parse_arguments(argc, argv)) {
            add_stock_sprites(registry);
            game::add_rules(registry);
            status = command(registry);
        }
        finish_output();
        return status;
    } catch (const UsageError& error) {
        print_error(std::string("throng: error: ") + error.what() + "\nSee `throng --help`.\n");
        return bad_usage;
    } catch (const InputError& error) {
        report(error.diagnostics());
    } catch (const std::bad_alloc&) {
        print_error("throng: error: out of memory\n");
    } catch (const std::exception& error) {
        end_if_interrupted();
        print_error(std::string("throng: error: ") + error.what() + "\n");
    }
    return bad_input;
}

} // namespace
} // namespace throng::cli

int throng::run_game(int argc, const char* const* argv, Registry registry, const char* data) {
    if (data != nullptr) {
        game::set_package_data(data);
    }
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN)); // a limit on the size of files is then reported as a full disk is
    cli::plug_closed_streams();
    const int status = cli::run(argc, argv, registry);
    cli::end_if_interrupted();
    return status;
}
