#pragma once

#include <game/view/sound/sounds.hpp>

#include <throng/core/error.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace throng::view {

/// A WAV or Ogg file as the Speaker plays it: left and right by turns, at `sample_rate`. It needs no audio device.
/// Throws Error, naming the file, if it is of another kind, damaged, empty or too long.
std::vector<std::int16_t> load_sound(const std::string& file);

inline void expect_sound(const std::string& bytes, const std::string& file) {
    const bool is_wav = bytes.starts_with("RIFF") && bytes.find("WAVE") == 8;
    if (!is_wav && !bytes.starts_with("OggS")) {
        throw Error("the sound " + file + " is not a WAV or an Ogg file; save it as one of those");
    }
}

inline void expect_short(double seconds, const std::string& file) {
    constexpr int longest = 10; // a sound holds one of the few voices for as long as it lasts
    if (seconds > longest) {
        throw Error("the sound " + file + " lasts more than " + std::to_string(longest) + " seconds");
    }
}

} // namespace throng::view
