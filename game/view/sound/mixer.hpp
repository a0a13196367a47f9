#pragma once

#include <game/view/sound/band.hpp>

#include <memory>

namespace throng::view {

/// The audio device: SDL's, or a browser's. Samples are left and right by turns, at `sample_rate`.
class Mixer {
public:
    /// The din of battle has voices of its own, so that it never drowns what the interface has to say.
    enum Group { battle_group = 1, interface_group };
    static constexpr int battle_voices = 12;
    static constexpr int interface_voices = 4;

    Mixer();
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    /// If not, nothing else may be called.
    bool is_open() const { return parts_ != nullptr; }
    /// False if the group has no voice free. `ears` are the gains, 0..1. The samples must last until `halt`.
    bool play(std::span<const std::int16_t> samples, Group group, Vec2 ears);
    void fade_out(Group group, int milliseconds) const;
    void halt(Group group) const;
    /// The band may then play on another thread. The one before it is out of use when this returns.
    void play_music(Band& band) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace throng::view
