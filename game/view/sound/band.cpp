#include <game/view/sound/band.hpp>

#include <game/view/sound/sounds.hpp>

#include <utility>

namespace throng::view {
namespace {

/// Notes beyond this many at once are left out.
constexpr std::size_t most_band_voices = 64;
/// A voice ends when its envelope falls to this.
constexpr float inaudible_level = 0.004F;
/// In seconds. A wave's music comes quickly, and is slow to go, so that it bridges a short gap between two waves.
constexpr float heating_seconds = 2;
constexpr float cooling_seconds = 5;
constexpr float volume_seconds = 0.4F;

constexpr float vibrato_rate = 5.2F; // Hz
constexpr float vibrato_onset = 0.5F;
constexpr float drop_half_life = 0.015F;

/// In samples. They are primes, so that their echoes seldom coincide.
constexpr std::array<std::size_t, 8> echo_lengths{1087, 1433, 1777, 2131, 2539, 2897, 3313, 3767};
constexpr float echo_feedback = 0.84F;
constexpr float echo_brightness = 0.45F;

Vec2 ears_at(float side) {
    return {cos_turns(side / 4), sin_turns(side / 4)};
}

} // namespace

Band::Band(Score score) : score_(std::move(score)) {
    voices_.reserve(most_band_voices);
    for (const Instrument& instrument : score_.instruments) {
        Waveform& waveform = waveforms_.emplace_back();
        for (std::size_t i = 0; i < waveform.size(); ++i) {
            waveform[i] = {0, 0};
            for (std::size_t harmonic = 0; harmonic < instrument.harmonics.size(); ++harmonic) {
                const float turns = static_cast<float>(i * (harmonic + 1)) / static_cast<float>(waveform.size() - 1);
                (harmonic == 0 ? waveform[i].x : waveform[i].y) += instrument.harmonics[harmonic] * sin_turns(turns);
            }
        }
    }
    for (const std::size_t samples : echo_lengths) {
        echoes_.push_back({std::vector<float>(samples)});
    }
}

void Band::conduct(Mood mood, float volume) {
    mood_ = mood;
    wanted_volume_ = volume > 0 ? std::min(volume, 1.F) : 0;
}

void Band::play(std::span<std::int16_t> samples) {
    for (std::int16_t& sample : samples) {
        if (handed_out_ == 2 * block) {
            play_block();
            handed_out_ = 0;
        }
        const Vec2 pair = sum_[handed_out_ / 2];
        sample = static_cast<std::int16_t>(std::clamp(handed_out_ % 2 == 0 ? pair.x : pair.y, -1.F, 1.F) * INT16_MAX);
        ++handed_out_;
    }
}

void Band::play_block() {
    constexpr float dt = static_cast<float>(block) / sample_rate;
    const float volume_before = volume_;
    volume_ = std::clamp(wanted_volume_.load(), volume_ - dt / volume_seconds, volume_ + dt / volume_seconds);
    heat_ = std::clamp(heat_ + (mood_ == Mood::wave ? dt / heating_seconds : -dt / cooling_seconds), 0.F, 1.F);
    sum_.fill({0, 0});
    if (volume_before <= 0 && volume_ <= 0) {
        return;
    }
    seconds_ += dt;
    while (next_note_ < score_.notes.size() && score_.notes[next_note_].start < seconds_) {
        start(score_.notes[next_note_++]);
    }
    if (seconds_ >= score_.seconds) {
        seconds_ -= score_.seconds;
        next_note_ = 0;
    }
    to_echo_.fill(1e-12F); // or a rest would leave denormal numbers, which are slow
    for (Voice& voice : voices_) {
        sound(voice);
    }
    std::erase_if(voices_, [](const Voice& voice) { return voice.level <= 0; });
    reverberate();
    for (std::size_t i = 0; i < block; ++i) {
        sum_[i] *= mix(volume_before, volume_, static_cast<float>(i) / block);
    }
}

/// A note keeps the loudness that it starts with, so a change of mood cuts nothing off.
void Band::start(const Note& note) {
    const Instrument& instrument = score_.instruments[note.instrument];
    const float gain = note.stress * random_.uniform({0.9F, 1}) *
                       std::sqrt(mix(instrument.calm * instrument.calm, instrument.wave * instrument.wave, heat_));
    if (gain <= 0 || voices_.size() + 2 > most_band_voices) {
        return;
    }
    if (instrument.chorus > 0) {
        voices_.push_back({&note, -instrument.chorus, gain * ears_at(instrument.side / 4)});
        voices_.push_back({&note, instrument.chorus, gain * ears_at(0.75F + instrument.side / 4)});
    } else {
        voices_.push_back({&note, 0, gain * ears_at(instrument.side)});
    }
}

void Band::sound(Voice& voice) {
    const Instrument& instrument = score_.instruments[voice.note->instrument];
    const Waveform& waveform = waveforms_[voice.note->instrument];
    const float age = voice.age += static_cast<float>(block) / sample_rate;
    const float held = std::min(age, static_cast<float>(voice.note->seconds));
    const float left = power_of_two(-held / instrument.ring - (age - held) / instrument.release);
    const float level = std::min(age / instrument.attack, 1.F) * std::max(left - inaudible_level, 0.F);
    const float brightness = std::max(decay(age, instrument.mellow), inaudible_level);
    const float cents =
        voice.cents + instrument.vibrato * std::min(age / vibrato_onset, 1.F) * sin_turns(vibrato_rate * age);
    const float semitones = static_cast<float>(voice.note->key - 69) + cents / 100 +
                            (instrument.drop > 0 ? instrument.drop * decay(age, drop_half_life) : 0);
    const auto stride = static_cast<std::uint32_t>(440 * power_of_two(semitones / 12) / sample_rate * 0x1p32F);

    std::array<float, block> samples{};
    for (float& sample : samples) {
        constexpr unsigned fraction_bits = 23;
        const std::uint32_t point = voice.phase >> fraction_bits;
        const Vec2 parts = mix(waveform[point], waveform[point + 1],
                               static_cast<float>(voice.phase - (point << fraction_bits)) / (1U << fraction_bits));
        sample = parts.x + brightness * parts.y;
        voice.phase += stride;
    }
    if (instrument.hiss > 0) {
        const float openness = 1 - decay(9 * instrument.hiss_pitch, sample_rate); // 9 is 2 pi / ln 2
        const float strength = 4 * instrument.hiss / std::sqrt(openness);
        for (float& sample : samples) {
            float noise = random_.uniform({-1, 1});
            for (float& filtered : voice.noise) {
                noise = filtered += (noise - filtered) * openness;
            }
            sample += strength * (voice.noise[1] - voice.noise[2]);
        }
    }
    const Vec2 ears = voice.ears;
    const float echo = instrument.echo * length(ears);
    const float before = std::exchange(voice.level, level);
    for (std::size_t i = 0; i < block; ++i) {
        const float sample = samples[i] * mix(before, level, static_cast<float>(i) / block);
        sum_[i] += ears * sample;
        to_echo_[i] += echo * sample;
    }
}

/// Each delay line feeds all the others, through a reflection, which keeps their energy.
void Band::reverberate() {
    for (std::size_t i = 0; i < block; ++i) {
        float all = 0;
        for (Echo& echo : echoes_) {
            echo.dulled += (echo.samples[echo.at] - echo.dulled) * echo_brightness;
            all += echo.dulled;
        }
        for (std::size_t line = 0; line < echoes_.size(); ++line) {
            Echo& echo = echoes_[line];
            echo.samples[echo.at] = to_echo_[i] + echo_feedback * (echo.dulled - all * (2.F / echo_lengths.size()));
            echo.at = echo.at + 1 < echo.samples.size() ? echo.at + 1 : 0;
            (line % 2 == 0 ? sum_[i].x : sum_[i].y) += (line % 4 < 2 ? 0.2F : -0.2F) * echo.dulled;
        }
    }
}

} // namespace throng::view
