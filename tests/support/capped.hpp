// Runs work in a process of its own, which the system stops if it takes too much memory or processor time.
#pragma once

#include <support/scratch.hpp>

#include <cstdio>
#include <functional>
#include <vector>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace throng::test {

/// The time tells a hang from an answer, and is no measure of speed.
struct Caps {
    rlim_t mebibytes = 1024; ///< Of address space.
    rlim_t seconds = 30;
};

struct Ending {
    int status = 0; ///< 128 and the signal's number, if one ended it.
    std::string out;
    std::string errors;
    double seconds = 0;   ///< Of the processor, in the process's own code.
    double mebibytes = 0; ///< Its peak of resident memory.
};

/// The child works in `folder`. What it throws goes to its standard error, and gives the status 1.
inline Ending run_capped(const Scratch& folder, const Caps& caps, const std::function<void()>& work) {
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) {
        const rlimit memory{caps.mebibytes << 20U, caps.mebibytes << 20U};
        const rlimit time{caps.seconds, caps.seconds};
        if (chdir((folder / "").c_str()) != 0 || std::freopen(".out", "w", stdout) == nullptr ||
            std::freopen(".errors", "w", stderr) == nullptr || setrlimit(RLIMIT_AS, &memory) != 0 ||
            setrlimit(RLIMIT_CPU, &time) != 0) {
            _exit(127);
        }
        int status = 0;
        try {
            work();
        } catch (const std::exception& error) {
            std::fputs(error.what(), stderr);
            status = 1;
        }
        std::fflush(nullptr);
        _exit(status);
    }
    int status = 0;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) != child) {
        throw std::runtime_error("cannot run a child process");
    }
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), text_of(folder / ".out"),
            text_of(folder / ".errors"),
            static_cast<double>(usage.ru_utime.tv_sec) + static_cast<double>(usage.ru_utime.tv_usec) / 1e6,
            static_cast<double>(usage.ru_maxrss) / 1024};
}

/// The built program, with arguments that are set apart by spaces. The words `before` it may name a tool to run it.
inline Ending run_throng(const Scratch& folder, const Caps& caps, const std::string& arguments,
                         const std::vector<std::string>& before = {}) {
    return run_capped(folder, caps, [&] {
        std::istringstream stream(arguments);
        std::vector<std::string> words = before;
        words.emplace_back(THRONG_PROGRAM);
        for (std::string word; stream >> word;) {
            words.push_back(word);
        }
        std::vector<char*> pointers(words.size() + 1);
        for (std::size_t index = 0; index < words.size(); ++index) {
            pointers[index] = words[index].data();
        }
        execvp(pointers[0], pointers.data());
        _exit(127);
    });
}

} // namespace throng::test
