#include <game/view/sound/speaker.hpp>

#include <game/view/sound/sound_file.hpp>

#include <throng/core/error.hpp>

#include <SDL.h>
#include <SDL_mixer.h>

#include <algorithm>
#include <filesystem>

namespace throng::view {
namespace {

/// The din of battle has voices of its own, so that it never drowns what the interface has to say.
constexpr int battle_voices = 12;
constexpr int interface_voices = 4;
enum Group { battle_group = 1, interface_group };

/// A sound does not start again before this share of it has been heard, nor within this many milliseconds.
constexpr double least_share = 0.3;
constexpr double least_gap = 70;

} // namespace

struct Speaker::Clip {
    std::vector<std::int16_t> samples; ///< Left and right by turns; empty until it is first played.
    Mix_Chunk chunk{};
    double rests_until = 0;
    std::filesystem::file_time_type written; ///< Of its file, if it has one.
};

Speaker::Speaker() {
    constexpr int buffer_samples = 1024;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return;
    }
    if (SDL_GetNumAudioDevices(0) == 0 ||
        Mix_OpenAudioDevice(sample_rate, AUDIO_S16SYS, 2, buffer_samples, nullptr, 0) != 0) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return;
    }
    Mix_AllocateChannels(battle_voices + interface_voices);
    Mix_GroupChannels(0, battle_voices - 1, battle_group);
    Mix_GroupChannels(battle_voices, battle_voices + interface_voices - 1, interface_group);
    clips_.resize(sound_count);
}

Speaker::~Speaker() {
    if (!clips_.empty()) {
        Mix_HookMusic(nullptr, nullptr);
        Mix_CloseAudio();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

bool Speaker::play(Sound sound, float side) {
    if (clips_.empty() || !(volume_ > 0)) {
        return false;
    }
    Clip& clip = clips_.at(static_cast<std::size_t>(sound));
    if (clip.samples.empty()) {
        for (const std::int16_t sample : synthesise(sound)) {
            clip.samples.insert(clip.samples.end(), 2, sample);
        }
    }
    return play(clip, sound < Sound::gun ? interface_group : battle_group, side);
}

bool Speaker::play(const std::string& file, float side) {
    if (clips_.empty() || !(volume_ > 0)) {
        return false;
    }
    std::error_code missing;
    const std::filesystem::file_time_type written = std::filesystem::last_write_time(file, missing);
    std::unique_ptr<Clip>& clip = files_[file];
    if (!clip || clip->written != written) {
        if (clip) {
            Mix_HaltGroup(battle_group); // the old samples may be playing
        }
        clip = std::make_unique<Clip>(Clip{.written = written});
        try {
            clip->samples = load_sound(file);
        } catch (const Error&) {
            return false;
        }
    }
    return !clip->samples.empty() && play(*clip, battle_group, side);
}

bool Speaker::play(Clip& clip, int group, float side) const {
    if (clip.chunk.abuf == nullptr) {
        clip.chunk = {0, reinterpret_cast<Uint8*>(clip.samples.data()),
                      static_cast<Uint32>(clip.samples.size() * sizeof(std::int16_t)), MIX_MAX_VOLUME};
    }
    const auto now = static_cast<double>(SDL_GetTicks64());
    const int voice = Mix_GroupAvailable(group);
    if (voice < 0 || now < clip.rests_until) {
        return false;
    }
    const double length = static_cast<double>(clip.samples.size()) / 2 * 1000 / sample_rate;
    clip.rests_until = now + std::max(least_gap, least_share * length);
    const auto ear = [](float nearness) { return static_cast<Uint8>(std::clamp(130 + 250 * nearness, 130.F, 255.F)); };
    Mix_SetPanning(voice, ear(1 - side), ear(side));
    Mix_Volume(voice, static_cast<int>(volume_ * MIX_MAX_VOLUME));
    return Mix_PlayChannel(voice, &clip.chunk, 0) >= 0;
}

void Speaker::hush_battle() const {
    constexpr int milliseconds = 60; // an end at once would click
    if (!clips_.empty()) {
        Mix_FadeOutGroup(battle_group, milliseconds);
    }
}

void Speaker::set_music(Score score) {
    if (clips_.empty()) {
        return;
    }
    auto band = std::make_unique<Band>(std::move(score));
    Mix_HookMusic(
        [](void* playing, Uint8* bytes, int size) {
            static_cast<Band*>(playing)->play(
                {reinterpret_cast<std::int16_t*>(bytes), static_cast<std::size_t>(size) / sizeof(std::int16_t)});
        },
        band.get());
    band_ = std::move(band); // only now is the old one out of use
}

void Speaker::conduct(Mood mood, float volume) {
    if (band_) {
        band_->conduct(mood, volume);
    }
}

} // namespace throng::view
