#pragma once

#include <throng/core/named.hpp>

namespace throng::view {

/// How some of a Score's notes sound. `describe` says what each member means.
struct Instrument {
    static constexpr auto family = "instrument";
    std::string name;
    float calm = 0;
    float wave = 0;
    std::vector<float> harmonics{1};
    float attack = 0.004F;
    float ring = 1000;
    float mellow = 1000;
    float release = 0.05F;
    float chorus = 0;
    float vibrato = 0;
    float drop = 0;
    float hiss = 0;
    float hiss_pitch = 1000;
    float side = 0.5F;
    float echo = 0;
    std::vector<std::string> line;
    Location location;

    void describe(Parameters& p);
};

struct Note {
    double start = 0; ///< In seconds.
    double seconds = 0;
    int key = 69;     ///< In semitones: 69 is the A of 440 Hz.
    float stress = 1; ///< Less off the beat.
    std::size_t instrument = 0;
};

/// A piece of music that goes round and round.
struct Score {
    Named<Instrument> instruments;
    std::vector<Note> notes; ///< In the order of their starts.
    double seconds = 0;
};

/// Reads a file like data/music.json. Throws Error, with the place of what is wrong.
Score load_score(const std::string& file);

} // namespace throng::view
