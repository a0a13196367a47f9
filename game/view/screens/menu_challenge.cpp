// The page of generated maps: a preview, the rules to play it by, and the code that names all that.
#include <game/view/screens/menu_page.hpp>

#include <game/rules/plain_words.hpp>
#include <game/view/screens/menu_code.hpp>
#include <game/view/screens/saved_battles.hpp>

#include <chrono>

namespace throng::view {
namespace {

/// The same for everyone: days are counted in UTC.
std::uint32_t map_of_the_day() {
    const auto day = std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()).time_since_epoch().count();
    return Random(static_cast<std::uint64_t>(day)).below(game::Challenge::map_count);
}

class ChallengePage final : public Page {
public:
    ChallengePage(MenuFrame& menu, const std::optional<game::Challenge>& challenge) : Page(menu) {
        show(challenge.value_or(game::Challenge{map_of_the_day(), session_.preferences().difficulty}));
    }

    void frame() override {
        constexpr float side_width = 330;
        const Box room = menu_.room();
        const Box side{{room.max.x - side_width, room.min.y}, room.max};
        footnote_ = field_.typing() ? "Type a friend's code, or paste it. Esc keeps the one that you had."
                                    : "The code gives a friend this very game. Click it to type another.";
        if (field_.typing() && ui_.take_key(escape)) { // before the way back takes it
            field_.reset();
        }
        const Box header = menu_.header("Challenge");
        game::Challenge wanted = challenge_;
        panel(ui_, side);
        rules(side.grown(-14), wanted);
        const Box maps{{side.min.x, header.min.y}, header.max};
        if (button(ui_, part_of_row(maps, 0, 2),
                   {.name = "Map of the day", .chosen = challenge_.map == map_of_the_day()})) {
            wanted.map = map_of_the_day();
        }
        if (button(ui_, part_of_row(maps, 1, 2), {.name = "New map", .icon = "icon_again"})) {
            wanted.map = game::Challenge::random_map();
        }
        if (wanted != challenge_) {
            show(wanted);
        }
        preview({room.min, {side.min.x - card_gap, room.max.y}});
        const bool wrong = !field_.problem().empty();
        menu_.footnote(wrong ? field_.problem() : footnote_, wrong ? theme::bad : theme::text);
    }

private:
    struct Glance {
        std::vector<std::string> sprites;
        std::string words;
        std::int64_t creeps = 0;
    };

    void show(const game::Challenge& challenge) {
        const std::string text = level_text(challenge);
        if (!card_ || challenge.map != challenge_.map) {
            card_.emplace("generated", "", text);
        }
        challenge_ = challenge;
        field_.reset();
        waves_.clear();
        try {
            const Scene scene = parse_scene(text, session_.registry());
            const game::Rulebook rulebook = rulebook_of(*scene.section<game::Level>(), session_.registry());
            for (const game::Wave& wave : scene.section<game::Level>()->waves) {
                waves_.push_back(glance_at(wave, rulebook));
            }
        } catch (const Error& error) { // the stock kinds may have been edited
            session_.notify(game::in_plain_words(error));
        }
    }

    static Glance glance_at(const game::Wave& wave, const game::Rulebook& rulebook) {
        Glance glance;
        for (const game::Group& group : wave.groups) {
            glance.creeps += group.count;
            const std::string& sprite = rulebook.creeps.find(group.creep)->sprite;
            if (std::ranges::count(glance.sprites, sprite) == 0) {
                glance.sprites.push_back(sprite);
                glance.words += (glance.words.empty() ? "" : ", ") + game::title_of(group.creep);
            }
        }
        return glance;
    }

    void preview(const Box& box) {
        constexpr float caption = 150;
        panel(ui_, box);
        const Box picture{box.min + card_edge, box.max - Vec2(card_edge, caption)};
        menu_.picture(*card_, picture);
        const Box below{{box.min.x + 16, picture.max.y}, box.max - Vec2(16, 14)};
        ui_.text(below.min + Vec2(0, 24), card_->title(), {Font::heading, theme::gold});
        ui_.text(below.min + Vec2(0, 48), shortened(ui_, card_->about(), size_of(below).x, Font::small),
                 {Font::small, theme::faint});
        const game::Best best = session_.profile().best(challenge_.level_name(), challenge_.difficulty);
        const Vec2 end{below.max.x, below.min.y + 24};
        stars(ui_, end - Vec2(34, 0), 22, best.stars);
        ui_.text(end - Vec2(80, 0),
                 best.endless_wave > 0 ? "Your best: endless wave " + std::to_string(best.endless_wave) : "Your best",
                 {Font::small, theme::faint, flush_right});
        if (const auto saved = session_.profile().saved_battle(challenge_.level_name(), "")) {
            notice(ui_, picture.min + 6.F, top_left, progress_text(*saved), theme::gold);
        }
        for (std::size_t index = 0; index < waves_.size(); ++index) {
            wave_cell(part_of_row({{below.min.x, below.max.y - 68}, below.max}, index, waves_.size(), 4), index);
        }
    }

    void wave_cell(const Box& cell, std::size_t index) {
        const Glance& wave = waves_[index];
        ui_.fill(cell, theme::well, 6);
        const auto gaps = static_cast<float>(wave.sprites.size() - 1);
        const float pitch = std::min((size_of(cell).x - 32) / std::max(gaps, 1.F), 28.F);
        for (std::size_t each = 0; each < wave.sprites.size(); ++each) {
            ui_.icon(wave.sprites[each],
                     {.at = point_of(cell, {0.5F, 0.37F}) + Vec2(pitch * (static_cast<float>(each) - gaps / 2), 0),
                      .size = 28});
        }
        ui_.text(point_of(cell, {0.5F, 0.8F}), whole_text(static_cast<double>(wave.creeps)),
                 {Font::small, theme::faint, centred});
        if (cell.contains(ui_.pointer())) {
            footnote_ = "Wave " + std::to_string(index + 1) + ": " + wave.words;
        }
    }

    void rules(const Box& box, game::Challenge& wanted) {
        constexpr float play_height = 52;
        constexpr float label_height = 28;
        // What is left is shared by the row of difficulties and three of modifiers.
        const float pitch =
            std::min((size_of(box).y - CodeField::height - play_height - 2 * label_height - 8) / 4, 58.F);
        Vec2 corner = box.min;
        const auto row = [&](float height, float gap = 0) {
            return box_at(std::exchange(corner, corner + Vec2(0, height)), {size_of(box).x, height - gap});
        };
        const auto label = [&](std::string_view words) {
            ui_.text(point_of(row(label_height), {0, 0.6F}), words, {Font::small, theme::faint});
        };
        wanted = field_.frame(ui_, row(CodeField::height), challenge_).value_or(wanted);
        label("Difficulty");
        menu_.difficulty_buttons(row(pitch, 6), wanted.difficulty);
        label("Modifiers");
        Box pair;
        for (std::size_t index = 0; index < game::modifier_words.size(); ++index) {
            const game::ModifierWords& words = game::modifier_words.at(index);
            pair = index % 2 == 0 ? row(pitch, 6) : pair;
            const Box place = part_of_row(pair, index % 2, 2);
            if (button(ui_, place, {.name = std::string(words.title), .chosen = wanted.modifiers[index]})) {
                wanted.modifiers.flip(index);
            }
            if (place.contains(ui_.pointer())) {
                footnote_ = words.about;
            }
        }
        if (button(ui_, {{box.min.x, box.max.y - play_height}, box.max},
                   {.name = "Start",
                    .icon = "icon_play",
                    .key = enter,
                    .main = !field_.typing(),
                    .enabled = !field_.typing(),
                    .font = Font::heading})) {
            start();
        }
    }

    void start() {
        try {
            const game::CampaignLevel level = store_level(challenge_, session_.folder());
            menu_.chosen = BattleChoice{level.name, level.file, challenge_.settings(session_.settings())};
        } catch (const Error& error) {
            session_.notify(game::in_plain_words(error));
        }
    }

    game::Challenge challenge_;
    std::optional<Card> card_;
    std::vector<Glance> waves_;
    CodeField field_;
    std::string footnote_;
};

} // namespace

std::unique_ptr<Page> challenge_page(MenuFrame& menu, const std::optional<game::Challenge>& challenge) {
    return std::make_unique<ChallengePage>(menu, challenge);
}

} // namespace throng::view
