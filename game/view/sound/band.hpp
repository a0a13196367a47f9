#pragma once

#include <game/view/sound/score.hpp>

#include <throng/core/random.hpp>

#include <atomic>
#include <span>

namespace throng::view {

enum class Mood { calm, wave };

/// Synthesises a Score as it is wanted, for ever. What rings at its end carries on over its start.
class Band {
public:
    explicit Band(Score score);

    /// The music goes over to these gradually. `volume` is 0..1; at 0 it waits, and costs nothing. It may be called
    /// while another thread plays.
    void conduct(Mood mood, float volume);
    /// The next samples: left and right by turns, at `sample_rate`. It neither allocates nor locks.
    void play(std::span<std::int16_t> samples);

private:
    /// Notes start, and pitches change, only so many samples apart.
    static constexpr std::size_t block = 64;
    /// One turn of an instrument's wave, and its first point again: x is the fundamental, and y the overtones.
    using Waveform = std::array<Vec2, 513>;

    struct Voice {
        const Note* note;
        float cents;
        Vec2 ears;       ///< Its gain on the left and on the right.
        float age = 0;   ///< In seconds.
        float level = 0; ///< Of its envelope, at that age.
        std::uint32_t phase = 0;
        std::array<float, 3> noise{}; ///< The states of the filters that shape it.
    };

    /// One of the reverberation's delay lines.
    struct Echo {
        std::vector<float> samples;
        std::size_t at = 0;
        float dulled = 0;
    };

    void play_block();
    void start(const Note& note);
    void sound(Voice& voice);
    void reverberate();

    Score score_;
    std::vector<Waveform> waveforms_; ///< By instrument.
    std::atomic<Mood> mood_ = Mood::calm;
    std::atomic<float> wanted_volume_ = 0;
    float volume_ = 0;
    float heat_ = 0;     ///< 0 is all calm, and 1 all wave.
    double seconds_ = 0; ///< From the score's start.
    std::size_t next_note_ = 0;
    std::vector<Voice> voices_;
    std::vector<Echo> echoes_;
    Random random_{1};
    std::array<Vec2, block> sum_{};
    std::array<float, block> to_echo_{};
    std::size_t handed_out_ = 2 * block; ///< Of the samples in `sum_`.
};

} // namespace throng::view
