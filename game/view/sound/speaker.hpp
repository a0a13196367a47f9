#pragma once

#include <game/view/sound/mixer.hpp>
#include <game/view/sound/sounds.hpp>

#include <map>
#include <memory>
#include <string>

namespace throng::view {

/// Plays sounds, but only so many at once and each only so often. With no audio device it is silent.
class Speaker {
public:
    Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

    /// 0..1, of all but the music.
    void set_volume(float volume) { volume_ = volume; }
    /// `side` is 0 for the left of the screen and 1 for the right. Returns whether it is heard.
    bool play(Sound sound, float side = 0.5F);
    /// A WAV or Ogg file, as part of the din of battle. It is read again once it has changed. One that cannot be read
    /// is not heard.
    bool play(const std::string& file, float side = 0.5F);
    /// Ends the din of battle, and leaves the sounds of the interface.
    void hush_battle() const;

    /// Replaces the music, which is silent until it is conducted.
    void set_music(Score score);
    /// As Band::conduct.
    void conduct(Mood mood, float volume);

private:
    struct Clip;

    bool play(Clip& clip, Mixer::Group group, float side);

    std::vector<Clip> clips_; ///< By Sound.
    std::map<std::string, std::unique_ptr<Clip>> files_;
    std::unique_ptr<Band> band_; ///< It plays on the audio thread.
    float volume_ = 1;
    Mixer mixer_; ///< Last, so that it stops before what it plays goes.
};

} // namespace throng::view
