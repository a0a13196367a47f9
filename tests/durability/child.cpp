#include "child.hpp"

#include <support/catch.hpp>

#include <throng/game.hpp>

#include <array>
#include <csignal>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace throng::test {
namespace {

namespace fs = std::filesystem;

constexpr int set_up_failed = 98;
constexpr int threw = 99;

void expect(bool done) {
    if (!done) {
        std::perror("setting a child up");
        _exit(set_up_failed);
    }
}

void set_modes(const std::string& folder, unsigned of_folders, unsigned of_files) {
    std::error_code failure;
    fs::permissions(folder, fs::perms(of_folders), failure);
    for (const auto& entry : fs::recursive_directory_iterator(folder, failure)) {
        fs::permissions(entry, fs::perms(entry.is_directory(failure) ? of_folders : of_files), failure);
    }
}

int fork_plainly() {
    static_cast<void>(std::fflush(nullptr));
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const int process = fork();
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGSEGV, SIGABRT}) {
        if (process == 0) { // Catch2 handles some, and whoever started the tests may ignore others
            static_cast<void>(std::signal(signal, SIG_DFL));
        }
    }
    sigprocmask(SIG_SETMASK, &before, nullptr);
    return process;
}

} // namespace

Child::Child(const std::function<int()>& work) : process_(fork_plainly()) {
    if (process_ == 0) {
        try {
            _exit(work());
        } catch (const std::exception& error) {
            static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
        }
        _exit(threw);
    }
    REQUIRE(process_ > 0);
}

Child::~Child() {
    if (process_ > 0) {
        send(SIGKILL);
        waitpid(process_, nullptr, 0);
    }
}

void Child::send(int signal) const {
    if (process_ > 0) {
        kill(process_, signal);
    }
}

bool Child::handles(int signal) const {
    const std::string status = text_of("/proc/" + std::to_string(process_) + "/status");
    return (std::stoull(status.substr(status.find("SigCgt:") + 7), nullptr, 16) >> (signal - 1) & 1U) != 0;
}

int Child::ending() {
    int status = 0;
    wait_until("the child ends", [&] { return waitpid(process_, &status, WNOHANG) == process_; });
    process_ = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

void wait_until(const std::string& what, const std::function<bool()>& condition) {
    for (int ms = 0; !condition(); ++ms) {
        if (ms == 60'000) {
            FAIL("this never came about: " << what);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

int run_throng(const std::string& folder, const std::string& words, int out, int errors) {
    expect(chdir(folder.c_str()) == 0 && dup2(out, STDOUT_FILENO) >= 0);
    expect(errors < 0 ? close(STDERR_FILENO) == 0 : dup2(errors, STDERR_FILENO) >= 0);
    std::vector<std::string> list{"throng"};
    std::istringstream line(words);
    for (std::string word; line >> word;) {
        list.push_back(word);
    }
    std::vector<char*> arguments(list.size());
    std::transform(list.begin(), list.end(), arguments.begin(), [](std::string& word) { return word.data(); });
    return run_game(static_cast<int>(arguments.size()), arguments.data(), stock_registry());
}

void fill_disk(std::size_t bytes) {
    const rlimit limit{bytes, bytes};
    expect(setrlimit(RLIMIT_FSIZE, &limit) == 0);
}

void give_up_root() {
    constexpr int nobody = 65534;
    expect(geteuid() != 0 || (setgid(nobody) == 0 && setuid(nobody) == 0));
}

Pipe::Pipe() {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    outlet_ = ends[0];
    inlet_ = ends[1];
    fcntl(outlet_, F_SETFL, O_NONBLOCK);
}

Pipe::~Pipe() {
    close(inlet_);
    close_outlet();
}

void Pipe::close_outlet() {
    if (outlet_ >= 0) {
        close(std::exchange(outlet_, -1));
    }
}

std::string Pipe::text() const {
    std::string text(1U << 16U, 0);
    text.resize(static_cast<std::size_t>(std::max<ssize_t>(read(outlet_, text.data(), text.size()), 0)));
    return text;
}

ReadOnly::ReadOnly(std::string folder) : folder_(std::move(folder)) {
    set_modes(folder_, 0555, 0666);
}

ReadOnly::~ReadOnly() {
    set_modes(folder_, 0755, 0644);
}

std::map<std::string, std::string> files_in(const std::string& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) {
            files[entry.path().lexically_relative(folder).string()] = text_of(entry.path());
        }
    }
    return files;
}

} // namespace throng::test
