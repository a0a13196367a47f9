#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace throng::view {

/// A WAV or Ogg file as the Speaker plays it: left and right by turns, at `sample_rate`. It needs no audio device.
/// Throws Error, naming the file, if it is of another kind, damaged, empty or too long.
std::vector<std::int16_t> load_sound(const std::string& file);

} // namespace throng::view
