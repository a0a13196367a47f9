#include <game/view/sound/mixer.hpp>

#include <game/view/sound/sounds.hpp>

#include <SDL.h>
#include <SDL_mixer.h>

// NOLINTBEGIN(readability-convert-member-functions-to-static): they need the device that the constructor opens
namespace throng::view {

struct Mixer::Parts {
    std::array<Mix_Chunk, battle_voices + interface_voices> chunks{}; ///< What each voice plays.
};

Mixer::Mixer() {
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
    parts_ = std::make_unique<Parts>();
}

Mixer::~Mixer() {
    if (parts_) {
        Mix_HookMusic(nullptr, nullptr);
        Mix_CloseAudio();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

bool Mixer::play(std::span<const std::int16_t> samples, Group group, Vec2 ears) {
    const int voice = Mix_GroupAvailable(group);
    if (voice < 0) {
        return false;
    }
    Mix_Chunk& chunk = parts_->chunks.at(voice);
    chunk = {0, reinterpret_cast<Uint8*>(const_cast<std::int16_t*>(samples.data())), // which SDL only reads
             static_cast<Uint32>(samples.size_bytes()), MIX_MAX_VOLUME};
    Mix_SetPanning(voice, static_cast<Uint8>(255 * ears.x), static_cast<Uint8>(255 * ears.y));
    Mix_Volume(voice, MIX_MAX_VOLUME); // a fade may have left it lower
    return Mix_PlayChannel(voice, &chunk, 0) >= 0;
}

void Mixer::fade_out(Group group, int milliseconds) const {
    Mix_FadeOutGroup(group, milliseconds);
}

void Mixer::halt(Group group) const {
    Mix_HaltGroup(group);
}

void Mixer::play_music(Band& band) const {
    Mix_HookMusic(
        [](void* playing, Uint8* bytes, int size) {
            static_cast<Band*>(playing)->play(
                {reinterpret_cast<std::int16_t*>(bytes), static_cast<std::size_t>(size) / sizeof(std::int16_t)});
        },
        &band);
}

} // namespace throng::view
// NOLINTEND(readability-convert-member-functions-to-static)
