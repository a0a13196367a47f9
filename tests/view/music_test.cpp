// The score's notation, and what the band makes of it.
#include <support/catch.hpp>
#include <support/scratch.hpp>

#include <game/view/sound/band.hpp>
#include <game/view/sound/sounds.hpp>

namespace {

using namespace throng;

/// A bar lasts a second. "low" plays while all is calm, and "high" in a wave, both in pure tones.
view::Score score_with(const std::string& lines, const std::string& harmony = "Am E") {
    const test::Scratch folder;
    return view::load_score(folder.write("music.json", R"({"tempo": 240, "form": "only",
        "instruments": {"low": {"calm": 0.5, "attack": 0.05}, "high": {"wave": 0.5, "attack": 0.05}},
        "chords": {"Am": "A2 C4 E4", "E": "E2 B3 G#4"},
        "sections": {"only": {"harmony": ")" + harmony + R"(", "lines": {)" +
                                                           lines + "}}}}"));
}

/// The left channel, in -1..1.
std::vector<double> listen_to(view::Band& band, double seconds) {
    std::vector<std::int16_t> samples(2 * static_cast<std::size_t>(seconds * view::sample_rate));
    band.play(samples);
    std::vector<double> left(samples.size() / 2);
    for (std::size_t i = 0; i < left.size(); ++i) {
        left[i] = samples[2 * i] / 32768.;
    }
    return left;
}

double amplitude_at(const std::vector<double>& samples, double hertz) {
    double sines = 0;
    double cosines = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double angle = 2 * pi * hertz * static_cast<double>(i) / view::sample_rate;
        sines += samples[i] * std::sin(angle);
        cosines += samples[i] * std::cos(angle);
    }
    return 2 * std::hypot(sines, cosines) / static_cast<double>(samples.size());
}

} // namespace

TEST_CASE("A line's words share their bar, hold over its end, and take the tones of its chord") {
    const view::Score score = score_with(R"("low": "A4 . Bb3 - | - 23")");
    CHECK(score.seconds == 2);
    std::vector<std::tuple<double, double, int>> notes;
    notes.reserve(score.notes.size());
    for (const view::Note& note : score.notes) {
        notes.emplace_back(note.start, note.seconds, note.key);
    }
    CHECK(notes == decltype(notes){{0, 0.25, 69}, {0.5, 1, 58}, {1.5, 0.5, 59}, {1.5, 0.5, 68}});
}

TEST_CASE("A mistake in a score is refused at its place") {
    const auto [lines, harmony, cause] = GENERATE(table<std::string, std::string, std::string>({
        {R"("low": "H4")", "Am", R"("H4" is not a note)"},
        {R"("low": "4")", "Am", R"("Am" has no tone 4)"},
        {R"("low": "1 | 1")", "Am E Am", "2 bars does not fit"},
        {R"("tuba": "1")", "Am", R"(no instrument "tuba")"},
        {"", "Am G", R"(no chord "G")"},
        {"", " ", "needs a chord"},
    }));
    CHECK_THROWS_WITH(score_with(lines, harmony), ContainsSubstring("music.json:4:") && ContainsSubstring(cause));
}

TEST_CASE("The band is in tune, and follows the mood and the volume") {
    view::Band band(score_with(R"("low": "A3", "high": "A5")", "Am"));
    CHECK(amplitude_at(listen_to(band, 0.1), 220) == 0);

    band.conduct(view::Mood::calm, 1);
    listen_to(band, 0.5);
    const std::vector<double> calm = listen_to(band, 0.2);
    CHECK(amplitude_at(calm, 220) == Approx(0.335).margin(0.025)); // half on each side, and up to a tenth less
    CHECK(amplitude_at(calm, 880) < 0.001);

    band.conduct(view::Mood::wave, 0.5F);
    listen_to(band, 2.8);
    const std::vector<double> wave = listen_to(band, 0.2);
    CHECK(amplitude_at(wave, 880) == Approx(0.335 / 2).margin(0.015));
    CHECK(amplitude_at(wave, 220) < 0.002);
}

TEST_CASE("No note, repeat, change of mood or of volume makes the music click") {
    view::Band band(score_with(R"("low": "A2 E2", "high": "E2 A2 . E2")", "Am"));
    double last = 0;
    double steepest = 0;
    for (int change = 0; change < 12; ++change) {
        band.conduct(change % 4 < 2 ? view::Mood::calm : view::Mood::wave, change % 3 == 2 ? 0 : 1);
        for (const double sample : listen_to(band, 0.31)) {
            steepest = std::max(steepest, std::abs(sample - std::exchange(last, sample)));
        }
    }
    CHECK(steepest > 0);
    CHECK(steepest < 2 * pi * 110 / view::sample_rate); // a full-scale A2's
}

TEST_CASE("The game's music lasts minutes, is fuller in a wave, and leaves room for the effects") {
    const view::Score score = view::load_score("data/music.json");
    CHECK(score.seconds > 150);
    const auto peak = [&](view::Mood mood) {
        view::Band band(score);
        band.conduct(mood, 1);
        return std::ranges::max(listen_to(band, 4));
    };
    const double calm = peak(view::Mood::calm);
    const double wave = peak(view::Mood::wave);
    CHECK(calm > 0.05);
    CHECK(wave > calm);
    CHECK(wave < 0.6);
}
