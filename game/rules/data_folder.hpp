#pragma once

#include <string>

namespace throng::game {

/// The folder of the game's levels, scenes and sprites, whatever the working folder is: $THRONG_DATA if that is set,
/// else the one that lies beside the program, else that of the sources it was built from. Throws Error if there is
/// none.
std::string data_folder();

} // namespace throng::game
