#pragma once

#include <string>

namespace throng {
class Registry;
}

namespace throng::game {

/// The value of an environment variable; empty if there is none.
std::string environment(const char* name);

/// The folder of the game's levels, scenes and sprites, whatever the working folder is. It is the first that there is
/// of: $THRONG_DATA; the one installed with the program; that of the package that the program was linked to; and that
/// of the sources. Throws Error if there is none.
std::string data_folder();

/// For a program of a user's, before anything is loaded: the data folder of the package that it was linked to.
void set_package_data(std::string folder);

/// The folder that the running program is in; empty if that is unknown.
std::string program_folder();

/// Names the sprites of the data folder, so that a misspelt one is an error with a near match.
void add_stock_sprites(Registry& registry);

} // namespace throng::game
