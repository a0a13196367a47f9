#pragma once

#include <game/cli/commands.hpp>

namespace throng::cli {

/// What a command line asks for.
struct Arguments {
    std::string command; ///< Its options are below.
    PlayOptions play;
    EditOptions edit;
    SimOptions sim;
    PathOptions path;
    CheckOptions check;
    ListOptions list;
    BenchOptions bench;
    NewOptions new_level;
    ImportOptions import_drawing;
};

/// Nothing if it asks for help or the version, which are printed. Throws UsageError.
std::optional<Arguments> parse_arguments(int argc, const char* const* argv);

} // namespace throng::cli
