#include <game/cli/interruption.hpp>

#include <throng/core/error.hpp>

#include <array>
#include <atomic>
#include <csignal>
#include <ctime>

namespace throng::cli {
namespace {

using SignalAction = struct sigaction;
using Handler = void (*)(int);

constexpr std::array signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};
/// `timeout` and a closing terminal each send their signal twice, which is no sign of impatience.
constexpr long long patience_ms = 1000;

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): a handler can reach nothing else
std::atomic<int> noted_signal = 0;
std::atomic<long long> noted_ms = 0;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

void die_of(int signal) {
    static_cast<void>(std::signal(signal, SIG_DFL));
    static_cast<void>(std::raise(signal));
}

void note(int signal) {
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    const long long ms = now.tv_sec * 1000LL + now.tv_nsec / 1'000'000;
    if (noted_signal == 0) {
        noted_ms = ms;
        noted_signal = signal;
    } else if (signal != SIGPIPE && ms > noted_ms + patience_ms) {
        die_of(signal);
    }
}

/// Leaves alone a signal that is ignored, as under `nohup`, or that the host program handles.
void replace_handlers(Handler from, Handler to) {
    for (const int signal : signals) {
        SignalAction action{};
        if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == from) {
            action = {};
            action.sa_handler = to;
            sigaction(signal, &action, nullptr);
        }
    }
}

} // namespace

InterruptionWatch::InterruptionWatch() {
    replace_handlers(SIG_DFL, note);
}

InterruptionWatch::~InterruptionWatch() {
    replace_handlers(note, SIG_DFL);
}

bool interrupted() {
    return noted_signal != 0;
}

void stop_if_interrupted() {
    if (interrupted()) {
        throw Error("interrupted");
    }
}

void end_if_interrupted() {
    if (interrupted()) {
        die_of(noted_signal);
    }
}

} // namespace throng::cli
