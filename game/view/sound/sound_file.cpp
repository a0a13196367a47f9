#include <game/view/sound/sound_file.hpp>

#include <throng/io/text_file.hpp>

#include <SDL.h>
#include <SDL_mixer.h>

#include <cstring>
#include <memory>

namespace throng::view {
namespace {

/// SDL_mixer decodes only while a device is open. Where none is, this opens one that plays nowhere.
class OpenMixer {
public:
    OpenMixer() : own_(Mix_QuerySpec(nullptr, nullptr, nullptr) == 0) {
        if (!own_) {
            return;
        }
        SDL_SetHintWithPriority("SDL_AUDIODRIVER", "dummy", SDL_HINT_OVERRIDE);
        const bool started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
#if SDL_VERSION_ATLEAST(2, 24, 0)
        SDL_ResetHint("SDL_AUDIODRIVER");
#endif
        if (!started || Mix_OpenAudioDevice(sample_rate, AUDIO_S16SYS, 2, 256, nullptr, 0) != 0) {
            const std::string cause = SDL_GetError();
            if (started) {
                SDL_QuitSubSystem(SDL_INIT_AUDIO);
            }
            throw Error("cannot read sounds: " + cause);
        }
    }
    OpenMixer(const OpenMixer&) = delete;
    OpenMixer& operator=(const OpenMixer&) = delete;
    ~OpenMixer() {
        if (own_) {
            Mix_CloseAudio();
            SDL_QuitSubSystem(SDL_INIT_AUDIO);
        }
    }

private:
    bool own_;
};

SDL_RWops* stream_of(const std::string& bytes) {
    return SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size()));
}

/// In seconds, without decoding it: a small Ogg file may hold hours. Below 0 if it does not say.
double stated_length([[maybe_unused]] const std::string& bytes) {
#if SDL_MIXER_VERSION_ATLEAST(2, 6, 0)
    const std::unique_ptr<Mix_Music, decltype(&Mix_FreeMusic)> music(Mix_LoadMUS_RW(stream_of(bytes), 1),
                                                                     Mix_FreeMusic);
    return music ? Mix_MusicDuration(music.get()) : -1;
#else
    return -1;
#endif
}

} // namespace

std::vector<std::int16_t> load_sound(const std::string& file) {
    const std::string bytes = read_bytes(file);
    expect_sound(bytes, file);
    const OpenMixer mixer;
    expect_short(bytes.starts_with("OggS") ? stated_length(bytes) : 0, file);
    const std::unique_ptr<Mix_Chunk, decltype(&Mix_FreeChunk)> chunk(Mix_LoadWAV_RW(stream_of(bytes), 1),
                                                                     Mix_FreeChunk);
    if (!chunk || chunk->alen == 0) {
        throw Error("cannot read the sound " + file + ": " + (chunk ? "it is empty" : SDL_GetError()));
    }
    std::vector<std::int16_t> samples(chunk->alen / sizeof(std::int16_t));
    expect_short(static_cast<double>(samples.size()) / 2 / sample_rate, file);
    std::memcpy(samples.data(), chunk->abuf, samples.size() * sizeof(std::int16_t));
    return samples;
}

} // namespace throng::view
