// The page of generated maps: a preview, the rules to play it by, and the code that names all that.
#include <game/view/screens/menu_page.hpp>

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
        if (next_) { // only now, as the last frame was painted with the old picture
            show(*std::exchange(next_, std::nullopt));
        }
        footnote_ = field_.typing() ? "Type a friend's code, or paste it or their link."
                                    : std::string("The code gives a friend this very game. ") +
                                          (ui_.by_finger() ? "Tap" : "Click") + " it to type another.";
        if (field_.typing() && ui_.take_key(escape)) { // before the way back takes it
            field_.reset();
        }
        game::Challenge wanted = challenge_;
        lay_out(menu_.header("Challenge"), wanted);
        if (wanted != challenge_) {
            next_ = wanted;
        }
        const bool wrong = !field_.problem().empty();
        menu_.footnote(wrong ? field_.problem() : footnote_, wrong ? theme::bad : theme::text);
    }

private:
    static constexpr float label_height = 26;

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
            session_.complain(error);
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

    /// The rules are beside the preview, or below it on an upright screen. Start never scrolls away.
    void lay_out(Box header, game::Challenge& wanted) {
        constexpr float side_width = 330;
        constexpr float least_preview = 250;
        constexpr float rim = 12;
        Box room = menu_.room;
        const bool upright = ui_.narrow() || ui_.size().y > ui_.size().x;
        Box side = upright ? room : cut_right(room, side_width, card_gap);
        if (!upright) {
            panel(ui_, side);
            side = side.grown(-rim);
            preview(room);
        }
        start_button(ui_.low() ? cut_right(header, std::min(size_of(header).x, 150.F), 6) : cut_bottom(side, 52, 8));
        const bool maps_above = !upright && size_of(header).x >= side_width;
        if (maps_above) {
            map_buttons(cut_right(header, side_width), wanted);
        }
        const Tiling modifiers{size_of(side).x, size_of(side).x < 500 ? 2U : 3U,
                               ui_.target(ui_.size().y < 640 ? 36 : 50)};
        const float least = (maps_above ? 0 : Ui::finger_size + 8) + CodeField::height + 2 * label_height +
                            modifiers.cell_height + modifiers.size(game::modifier_words.size()).y;
        const float above = upright ? std::max(size_of(side).y - least, least_preview) : 0;
        Box column = begin_column(ui_, "Rules", side, above + least);
        if (upright) {
            preview(cut_top(column, above - 8, 8));
        }
        if (!maps_above) {
            map_buttons(cut_top(column, Ui::finger_size, 8), wanted);
        }
        rules(column, modifiers, wanted);
        ui_.end_scroll();
    }

    void map_buttons(const Box& row, game::Challenge& wanted) {
        if (button(ui_, part_of_row(row, 0, 2),
                   {.name = "Map of the day", .chosen = challenge_.map == map_of_the_day()})) {
            wanted.map = map_of_the_day();
        }
        if (button(ui_, part_of_row(row, 1, 2), {.name = "New map", .icon = "icon_again"})) {
            wanted.map = game::Challenge::random_map();
        }
    }

    void preview(const Box& box) {
        constexpr float least_picture = 96;
        panel(ui_, box);
        Box picture = box.grown(-card_edge);
        const bool wide = size_of(box).x >= 600;
        const float inset = wide ? 10 : 2;
        const float width = size_of(picture).x - 2 * inset;
        Tiling cells{width, std::max<std::size_t>(waves_.size(), 1), wide ? 68.F : 44.F, wide ? 4.F : 2.F};
        cells.columns = count_fitting(width, 44, cells.gap) < cells.columns ? (cells.columns + 1) / 2 : cells.columns;
        if (const float height = cells.size(waves_.size()).y + inset;
            size_of(picture).y - height - 52 >= least_picture) {
            const Vec2 corner = cut_bottom(picture, height).min + Vec2(inset, 0);
            for (std::size_t index = 0; index < waves_.size(); ++index) {
                wave_cell(cells.cell(corner, index), index);
            }
        }
        const Box words = cut_bottom(picture, wide ? 66 : 52);
        menu_.picture(*card_, picture);
        const game::Best best = session_.profile().best(challenge_.level_name(), challenge_.difficulty);
        const Vec2 start = point_of(words, {0, 0.36F}) + Vec2(inset + 2, 0);
        const Vec2 end{words.max.x - inset, start.y};
        stars(ui_, end - Vec2(34, 0), 22, best.stars);
        const std::string record = best.endless_wave > 0 ? "endless wave " + std::to_string(best.endless_wave) : "";
        const std::string note = wide ? "Your best" + (record.empty() ? "" : ": " + record) : record;
        const float taken = 84 + ui_.text(end - Vec2(80, 0), note, {Font::small, theme::faint, flush_right}).x;
        ui_.text(start, shortened(ui_, card_->title(), width - taken, Font::heading), {Font::heading, theme::gold});
        ui_.text({start.x, point_of(words, {0, 0.75F}).y}, shortened(ui_, card_->about(), width, Font::small),
                 {Font::small, theme::faint});
        if (const auto saved = session_.profile().saved_battle(challenge_.level_name(), "")) {
            progress_tag(ui_, picture.min + 6.F, *saved);
        }
    }

    void wave_cell(const Box& cell, std::size_t index) {
        const Glance& wave = waves_[index];
        ui_.fill(cell, theme::well, 6);
        const auto gaps = static_cast<float>(wave.sprites.size() - 1);
        const float size = std::min(size_of(cell).y / 2, 28.F);
        const float pitch = std::min((size_of(cell).x - size - 4) / std::max(gaps, 1.F), size);
        for (std::size_t each = 0; each < wave.sprites.size(); ++each) {
            ui_.icon(wave.sprites[each],
                     {.at = point_of(cell, {0.5F, 0.35F}) + Vec2(pitch * (static_cast<float>(each) - gaps / 2), 0),
                      .size = size});
        }
        ui_.text(point_of(cell, {0.5F, 0.8F}), with_commas(wave.creeps), {Font::small, theme::faint, centred});
        if (menu_.points_at(cell)) {
            footnote_ = "Wave " + std::to_string(index + 1) + ": " + wave.words;
        }
    }

    void rules(Box column, const Tiling& modifiers, game::Challenge& wanted) {
        const auto label = [&](std::string_view words) {
            ui_.text(point_of(cut_top(column, label_height), {0, 0.6F}), words, {Font::small, theme::faint});
        };
        wanted = field_.frame(session_, cut_top(column, CodeField::height), challenge_).value_or(wanted);
        label("Difficulty");
        menu_.difficulty_buttons(cut_top(column, modifiers.cell_height), wanted.difficulty);
        label("Modifiers");
        for (std::size_t index = 0; index < game::modifier_words.size(); ++index) {
            const game::ModifierWords& words = game::modifier_words.at(index);
            const Box place = modifiers.cell(column.min, index);
            if (button(ui_, place, {.name = std::string(words.title), .chosen = wanted.modifiers[index]})) {
                wanted.modifiers.flip(index);
            }
            if (menu_.points_at(place)) {
                footnote_ = words.about;
            }
        }
    }

    void start_button(const Box& box) {
        if (button(ui_, box,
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
            session_.complain(error);
        }
    }

    game::Challenge challenge_;
    std::optional<game::Challenge> next_;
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
