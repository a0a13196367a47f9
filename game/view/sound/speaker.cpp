#include <game/view/sound/speaker.hpp>

#include <game/view/sound/sound_file.hpp>

#include <throng/core/error.hpp>

#include <algorithm>
#include <chrono>
#include <filesystem>

namespace throng::view {
namespace {

/// A sound does not start again before this share of it has been heard, nor within this many seconds.
constexpr double least_share = 0.3;
constexpr double least_gap = 0.07;

} // namespace

struct Speaker::Clip {
    std::vector<std::int16_t> samples; ///< Left and right by turns; empty until it is first played.
    double rests_until = 0;
    std::filesystem::file_time_type written; ///< Of its file, if it has one.
};

Speaker::Speaker() : clips_(sound_count) {}

Speaker::~Speaker() = default;

bool Speaker::play(Sound sound, float side) {
    if (!mixer_.is_open() || !(volume_ > 0)) {
        return false;
    }
    Clip& clip = clips_.at(static_cast<std::size_t>(sound));
    if (clip.samples.empty()) {
        for (const std::int16_t sample : synthesise(sound)) {
            clip.samples.insert(clip.samples.end(), 2, sample);
        }
    }
    return play(clip, sound < Sound::gun ? Mixer::interface_group : Mixer::battle_group, side);
}

bool Speaker::play(const std::string& file, float side) {
    if (!mixer_.is_open() || !(volume_ > 0)) {
        return false;
    }
    std::error_code missing;
    const std::filesystem::file_time_type written = std::filesystem::last_write_time(file, missing);
    std::unique_ptr<Clip>& clip = files_[file];
    if (!clip || clip->written != written) {
        if (clip) {
            mixer_.halt(Mixer::battle_group); // the old samples may be playing
        }
        clip = std::make_unique<Clip>(Clip{.written = written});
        try {
            clip->samples = load_sound(file);
        } catch (const Error&) {
            return false;
        }
    }
    return !clip->samples.empty() && play(*clip, Mixer::battle_group, side);
}

bool Speaker::play(Clip& clip, Mixer::Group group, float side) {
    const double now = std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
    const auto ear = [](float nearness) { return std::clamp(0.5F + nearness, 0.5F, 1.F); };
    if (now < clip.rests_until || !mixer_.play(clip.samples, group, Vec2(ear(1 - side), ear(side)) * volume_)) {
        return false;
    }
    const double length = static_cast<double>(clip.samples.size()) / 2 / sample_rate;
    clip.rests_until = now + std::max(least_gap, least_share * length);
    return true;
}

void Speaker::hush_battle() const {
    constexpr int milliseconds = 60; // an end at once would click
    if (mixer_.is_open()) {
        mixer_.fade_out(Mixer::battle_group, milliseconds);
    }
}

void Speaker::set_music(Score score) {
    if (mixer_.is_open()) {
        auto band = std::make_unique<Band>(std::move(score));
        mixer_.play_music(*band);
        band_ = std::move(band); // only now is the old one out of use
    }
}

void Speaker::conduct(Mood mood, float volume) {
    if (band_) {
        band_->conduct(mood, volume);
    }
}

} // namespace throng::view
