#include <game/view/sound/score.hpp>

#include <throng/core/described.hpp>
#include <throng/scene/json.hpp>

#include <algorithm>
#include <sstream>

namespace throng::view {
namespace {

struct WrittenChord {
    static constexpr auto family = "chord";
    std::string name;
    std::string tones;
    Location location;

    void describe(Parameters& p) { p("tones", tones, "Its notes, from the bass up").required().shorthand(); }
};

struct WrittenLine {
    static constexpr auto family = "line";
    std::string name; ///< Its instrument's.
    std::vector<std::string> bars;
    Location location;

    void describe(Parameters& p) { p("bars", bars, "One text, or several that follow each other").shorthand(); }
};

struct WrittenSection {
    static constexpr auto family = "section";
    std::string name;
    std::string harmony;
    Named<WrittenLine> lines;
    Location location;

    void describe(Parameters& p) {
        p("harmony", harmony, "A chord for each bar").required();
        p("lines", lines, "By instrument, what it plays here in place of its usual line");
    }
};

struct WrittenScore {
    double tempo = 100;
    Named<Instrument> instruments;
    Named<WrittenChord> chords;
    Named<WrittenSection> sections;
    std::vector<std::string> form;
    Location location;

    void describe(Parameters& p) {
        p("tempo", tempo, "A bar has four beats").unit("beats/minute").between(20, 400);
        p("instruments", instruments).required();
        p("chords", chords).required();
        p("sections", sections).required();
        p("form", form, "The sections, as they are played").required().items(1, 256);
    }
};

std::vector<std::string> score_words(const std::string& text, char separator = ' ') {
    std::vector<std::string> words;
    std::istringstream stream(text);
    for (std::string word; std::getline(stream, word, separator);) {
        if (!word.empty()) {
            words.push_back(word);
        }
    }
    return words;
}

template <class T>
const T& in_score(const Named<T>& things, const std::string& name, const Location& location) {
    const T* const found = things.find(name);
    if (found == nullptr) {
        throw InputError(location, std::string("there is no ") + T::family + " \"" + name + '"');
    }
    return *found;
}

int key_of_note(const std::string& word, const Location& location) {
    const std::size_t semitone = std::string_view("C D EF G A B").find(word.front());
    const int shift = word.size() != 3 ? 0 : word[1] == '#' ? 1 : word[1] == 'b' ? -1 : 0;
    if (semitone == std::string_view::npos || word.size() != (shift != 0 ? 3U : 2U) || word.back() < '0' ||
        word.back() > '7') {
        throw InputError(location, '"' + word + R"(" is not a note from "C0" to "B7", such as "F#4" or "Bb2")");
    }
    return 12 * (word.back() - '0' + 1) + static_cast<int>(semitone) + shift;
}

std::vector<int> keys_of_word(const std::string& word, const WrittenChord& chord, const Location& location) {
    if (word.find_first_not_of("123456789") != std::string::npos) {
        return {key_of_note(word, location)};
    }
    const std::vector<std::string> tones = score_words(chord.tones);
    std::vector<int> keys;
    for (const char digit : word) {
        const auto tone = static_cast<std::size_t>(digit - '1');
        if (tone >= tones.size()) {
            throw InputError(location, "the chord \"" + chord.name + "\" has no tone " + digit);
        }
        keys.push_back(key_of_note(tones[tone], chord.location));
    }
    return keys;
}

/// Adds what one instrument plays in a section that starts at the score's present end.
void add_score_line(const WrittenLine& line, std::span<const WrittenChord* const> harmony, double bar_seconds,
                    std::size_t instrument, Score& score) {
    std::vector<std::string> bars;
    for (const std::string& text : line.bars) {
        std::ranges::move(score_words(text, '|'), std::back_inserter(bars));
    }
    if (bars.empty()) {
        return;
    }
    if (harmony.size() % bars.size() != 0) {
        throw InputError(line.location, "a line of " + std::to_string(bars.size()) +
                                            " bars does not fit evenly into a section of " +
                                            std::to_string(harmony.size()));
    }
    std::size_t first_held = score.notes.size();
    for (std::size_t bar = 0; bar < harmony.size(); ++bar) {
        const std::vector<std::string> words = score_words(bars[bar % bars.size()]);
        for (std::size_t i = 0; i < words.size(); ++i) {
            const double seconds = bar_seconds / static_cast<double>(words.size());
            const double start =
                score.seconds + bar_seconds * static_cast<double>(bar) + seconds * static_cast<double>(i);
            const float stress = i == 0 ? 1 : 4 * i % words.size() == 0 ? 0.88F : 0.72F;
            first_held = words[i] == "-" ? first_held : score.notes.size();
            if (words[i] != "-" && words[i] != ".") {
                for (const int key : keys_of_word(words[i], *harmony[bar], line.location)) {
                    score.notes.push_back({start, 0, key, stress, instrument});
                }
            }
            for (Note& note : std::span(score.notes).subspan(first_held)) {
                note.seconds += seconds;
            }
        }
    }
}

} // namespace

void Instrument::describe(Parameters& p) {
    p("calm", calm, "How loud it is in the menu and between waves").between(0, 1);
    p("wave", wave, "How loud it is while a wave is on").between(0, 1);
    p("harmonics", harmonics, "The strength of each, from the fundamental up").between(0, 4).items(0, 32);
    p("attack", attack, "How long a note takes to swell").unit("s").at_least(0.001);
    p("ring", ring, "The half-life of a note that is held").unit("s").at_least(0.001);
    p("mellow", mellow, "The half-life of its overtones").unit("s").at_least(0.001);
    p("release", release, "The half-life of a note that has ended").unit("s").between(0.001, 2);
    p("chorus", chorus, "It plays twice: this flat on the left, and this sharp on the right")
        .unit("cents")
        .between(0, 100);
    p("vibrato", vibrato, "How far a long note wavers").unit("cents").between(0, 100);
    p("drop", drop, "A note starts this much higher, as a drum's does").unit("semitones").between(0, 24);
    p("hiss", hiss, "The strength of the noise in it").between(0, 4);
    p("hiss_pitch", hiss_pitch, "Where that noise is strongest").unit("Hz").between(20, 10'000);
    p("side", side, "0 is left, and 1 right").between(0, 1);
    p("echo", echo, "The share that reverberates").between(0, 1);
    p("line", line, "What it plays in a section that gives it no line");
}

Score load_score(const std::string& file) {
    const auto written = from_value<WrittenScore>(load_json(file));
    const double bar_seconds = 4 * 60 / written.tempo;
    Score score{.instruments = written.instruments};
    for (const std::string& name : written.form) {
        const WrittenSection& section = in_score(written.sections, name, written.location);
        std::vector<const WrittenChord*> harmony;
        for (const std::string& chord : score_words(section.harmony)) {
            harmony.push_back(&in_score(written.chords, chord, section.location));
        }
        if (harmony.empty()) {
            throw InputError(section.location, "the section \"" + name + "\" needs a chord in its harmony");
        }
        for (const WrittenLine& line : section.lines) {
            in_score(score.instruments, line.name, line.location);
        }
        for (std::size_t i = 0; i < score.instruments.size(); ++i) {
            const Instrument& instrument = score.instruments[i];
            const WrittenLine usual{instrument.name, instrument.line, instrument.location};
            const WrittenLine* const own = section.lines.find(instrument.name);
            add_score_line(own != nullptr ? *own : usual, harmony, bar_seconds, i, score);
        }
        score.seconds += bar_seconds * static_cast<double>(harmony.size());
    }
    std::ranges::stable_sort(score.notes, {}, &Note::start);
    return score;
}

} // namespace throng::view
