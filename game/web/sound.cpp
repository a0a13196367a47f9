// Sound through the Web Audio of page/game/sound.js, in place of SDL's.
#include <game/view/sound/mixer.hpp>
#include <game/view/sound/sound_file.hpp>

#include <throng/core/error.hpp>
#include <throng/io/text_file.hpp>

#include <emscripten.h>

// NOLINTBEGIN(readability-convert-member-functions-to-static): the page holds their state
namespace throng::view {
namespace {

Band* playing_band = nullptr;

} // namespace

struct Mixer::Parts {};

Mixer::Mixer() : parts_(std::make_unique<Parts>()) {}

Mixer::~Mixer() {
    playing_band = nullptr;
}

bool Mixer::play(std::span<const std::int16_t> samples, Group group, Vec2 ears) {
    return EM_ASM_INT({ return Module.sound.play(HEAP16.subarray($0 / 2, $0 / 2 + $1), $2, $3, $4, $5); },
                      samples.data(), samples.size(), group, group == battle_group ? battle_voices : interface_voices,
                      ears.x, ears.y) != 0;
}

void Mixer::fade_out(Group group, int milliseconds) const {
    EM_ASM({ Module.sound.fadeOut($0, $1 / 1000); }, group, milliseconds);
}

void Mixer::halt(Group group) const {
    fade_out(group, 0);
    EM_ASM({ Module.sound.forgetSamples(); });
}

void Mixer::play_music(Band& band) const {
    playing_band = &band;
}

std::vector<std::int16_t> load_sound(const std::string& file) {
    expect_sound(read_bytes(file), file);
    const int count = EM_ASM_INT({ return Module.sound.samplesOf(UTF8ToString($0)).length; }, file.c_str());
    if (count == 0) {
        throw Error("cannot read the sound " + file + ": it is damaged or empty, or this browser lacks its format");
    }
    expect_short(count / 2. / sample_rate, file);
    std::vector<std::int16_t> samples(count);
    EM_ASM({ HEAP16.set(Module.sound.samplesOf(UTF8ToString($0)), $1 / 2); }, file.c_str(), samples.data());
    return samples;
}

/// The next `count` samples, which are good until the next call.
extern "C" EMSCRIPTEN_KEEPALIVE const std::int16_t* music(int count) {
    static std::vector<std::int16_t> samples;
    samples.assign(count, 0);
    if (playing_band != nullptr) {
        playing_band->play(samples);
    }
    return samples.data();
}

} // namespace throng::view
// NOLINTEND(readability-convert-member-functions-to-static)
