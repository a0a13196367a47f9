#pragma once

#include <algorithm>
#include <support/catch.hpp>

#include <array>
#include <csignal>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace throng::testing {

inline pid_t start(std::vector<std::string> words) {
    std::vector<char*> arguments(words.size() + 1);
    std::transform(words.begin(), words.end(), arguments.begin(), [](std::string& word) { return word.data(); });
    pid_t process = 0;
    INFO("starting " << words.front());
    REQUIRE(posix_spawnp(&process, arguments[0], nullptr, nullptr, arguments.data(), environ) == 0);
    return process;
}

/// An X server of its own. It is exactly as large as a window of its size, so that their pixels are the same.
class Display {
public:
    static constexpr int width = 1000;
    static constexpr int height = 560;
    static constexpr bool with_gl = true;

    explicit Display(bool gl = false) {
        std::array<int, 2> ends{};
        REQUIRE(pipe(ends.data()) == 0);
        server_ = start({"Xvfb", "-displayfd", std::to_string(ends[1]), "-nolisten", "tcp", "-noreset",
                         gl ? "+extension" : "-extension", "GLX", "-screen", "0",
                         std::to_string(width) + "x" + std::to_string(height) + "x24"});
        close(ends[1]);
        std::string name = ":";
        for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) {
            name += digit;
        }
        close(ends[0]);
        REQUIRE(name.size() > 1);
        setenv("DISPLAY", name.c_str(), 1);
        setenv("SDL_VIDEODRIVER", "x11", 1);
        setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    }
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    ~Display() {
        kill(server_, SIGTERM);
        waitpid(server_, nullptr, 0);
    }

private:
    pid_t server_ = 0;
};

} // namespace throng::testing
