#include <throng/game.hpp>

#include <game/cli/commands.hpp>
#include <game/cli/console.hpp>
#include <game/cli/interruption.hpp>
#include <game/rules/data_folder.hpp>
#include <game/rules/rulebook.hpp>

#include <csignal>

#include <fcntl.h>
#include <unistd.h>

namespace throng::cli {
namespace {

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
            game::add_stock_sprites(registry);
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
