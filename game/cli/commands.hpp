// One function for each command. Each returns the exit status, or throws Error for bad input.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace throng {
class Registry;
} // namespace throng

namespace throng::cli {

inline constexpr int done = 0;
inline constexpr int bad_input = 1;
inline constexpr int bad_usage = 2;

/// Flags that make no sense together, or for this file.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One of the functions below, with its options.
using Command = std::function<int(const Registry&)>;
/// Empty if the command line asks for help or the version, which are printed. Throws UsageError.
Command parse_arguments(int argc, const char* const* argv);

/// What was typed after --challenge as a sound code; for "random", a new one. Throws UsageError.
std::string challenge_code(const std::string& typed);

/// What `sim` and `play` share. Whatever is left out comes from the file of orders, or else is the default.
struct RunOptions {
    std::string file;
    std::string challenge; ///< A code, in place of the file.
    std::optional<std::uint64_t> seed;
    std::optional<int> hz;
    int threads = 0;
    std::string commands;
    std::string difficulty;
    bool endless = false;
};

struct PlayOptions : RunOptions {
    std::string renderer = "auto";
};
/// With no file it opens the menu.
int play(const PlayOptions& options, const Registry& registry);

struct EditOptions {
    std::string file;
    std::string renderer = "auto";
};
int edit(const EditOptions& options, const Registry& registry);

struct SimOptions : RunOptions {
    std::optional<double> seconds;
    std::string dump;
    std::optional<double> dump_every;
    std::string record;
    std::string bot; ///< Its skill, if it plays.
    std::vector<std::string> without;
    std::vector<std::string> mix;
    std::string screenshot;
    std::string heat_map;
    std::string gif;
    double gif_from = 0;
    std::optional<int> width; ///< Of the pictures, in pixels.
    std::optional<int> height;
    bool json = false;
};
int sim(const SimOptions& options, const Registry& registry);

struct PathOptions {
    std::string file;
    std::string svg;
    bool json = false;
};
int path(const PathOptions& options, const Registry& registry);

struct CheckOptions {
    std::vector<std::string> files;
    bool strict = false;
    bool json = false;
};
int check(const CheckOptions& options, const Registry& registry);

struct ListOptions {
    std::string name;
    bool json = false;
    bool markdown = false;
    bool schema = false;
};
int list(const ListOptions& options, const Registry& registry);

struct NewOptions {
    std::string name;
    std::string challenge; ///< A code.
    bool action = false;
    bool script = false;
    bool json = false;
};
/// A level, or else an action in C++ or in Lua with a scene to try it in.
int write_new(const NewOptions& options, const Registry& registry);

struct ImportOptions {
    std::string file;
    std::string output;
    std::string smoothing;
    std::vector<std::string> names;
    std::vector<std::string> layers;
    std::vector<std::string> collision;
    bool no_collision = false;
    std::string route;
    std::string fit;
    std::optional<float> width;
    bool reverse = false;
    bool join = false;
    bool force = false;
    bool json = false;
};
int import_drawing(const ImportOptions& options, const Registry& registry);

struct PackOptions {
    std::string file;
    std::string output;
    bool outside = false;
    bool json = false;
};
int pack(const PackOptions& options, const Registry& registry);

struct SaveOptions {
    std::string output;
    std::string input; ///< To take in, rather than write one.
    bool json = false;
};
int save(const SaveOptions& options, const Registry& registry);

struct BenchOptions {
    std::int64_t up_to = 1'000'000;
    int threads = 0;
    std::string save; ///< A folder.
    bool json = false;
};
int bench(const BenchOptions& options, const Registry& registry);

} // namespace throng::cli
