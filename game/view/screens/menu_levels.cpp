// The page of the campaign's levels, and that of the player's packs.
#include <game/view/screens/menu_page.hpp>

#include <game/view/hud/entries.hpp>
#include <game/view/screens/saved_battles.hpp>

namespace throng::view {
namespace {

class LevelsPage final : public Page {
public:
    LevelsPage(MenuFrame& menu, bool packed)
        : Page(menu), packed_(packed), packs_(session_.profile().shelf().levels()),
          cards_(level_cards(packed ? packs_ : game::campaign())), stars_(session_.profile().stars()) {
        next_ = next_unlocks(entries_of(game::rulebook_of({}, session_.registry()), {}), stars_);
    }

    void frame() override {
        if (doomed_) {
            return ask_about_removing();
        }
        constexpr std::array about_difficulty{
            "Easy: frailer creeps, and more gold to start with.",
            "Normal. Keep half of your lives for two stars, and nine tenths for three.",
            "Hard: tougher creeps. You will need your powers."};
        game::Difficulty& difficulty = session_.preferences().difficulty;
        footnote_ = endless_ ? "Endless: the waves never stop. Any level that you have won is open."
                             : about_difficulty.at(static_cast<std::size_t>(difficulty));
        Box header = packed_ ? menu_.header("Packs", MenuPage::levels) : menu_.header("Campaign");
        const float wanted = ui_.roomy() ? 392 : 304;
        Box modes =
            size_of(header).x >= wanted ? cut_right(header, wanted, 10) : cut_top(menu_.room, Ui::finger_size, 8);
        if (button(ui_, cut_right(modes, size_of(modes).x * 0.26F, 10), {.name = "Endless", .chosen = endless_})) {
            endless_ = !endless_;
        }
        if (menu_.difficulty_buttons(modes, difficulty)) {
            session_.store_preferences();
        }
        if (!packed_) {
            star_tally(header);
            if (footer_button({.name = "Packs",
                               .label = packs_.empty() ? "Packs" : "Packs (" + std::to_string(packs_.size()) + ")"})) {
                menu_.page = MenuPage::packs;
            }
        } else if (!session_.page().empty() && footer_button({.name = "Open a file"})) {
            ui_.ask_for_file();
        }
        menu_.cards(menu_.room, cards_.size(), 4,
                    [this](std::size_t index, const Box& box) { level_card(index, box); });
        fresh_ = false;
        menu_.footnote(footnote_);
        if (packed_ && cards_.empty()) {
            notice(ui_, point_of(menu_.room), centred,
                   std::string(session_.page().empty() ? "Drop" : "Open or drop") +
                       " a friend's .throng file, or a level of your own with its pictures, and it stays here.",
                   theme::gold);
        }
    }

private:
    bool footer_button(const Button& look) {
        const Box box = cut_left(menu_.footer, 104, 10);
        menu_.footer.max.x -= ui_.roomy() ? 114.F : 0.F; // the footnote stays in the middle
        return button(ui_, box, look);
    }

    /// The stars so far, and as far as there is room, what the next ones unlock.
    void star_tally(Box box) {
        const std::string count = std::to_string(stars_);
        const float least = 50 + ui_.measure(count, {Font::heading}).x;
        if (size_of(box).x < least) {
            return;
        }
        const bool wordy = size_of(box).x >= least + 170;
        const bool pictured = !next_.empty() && size_of(box).x >= least + 36;
        box = wordy ? cut_left(box, std::min(size_of(box).x, 320.F)) : cut_right(box, least + (pictured ? 36 : 0));
        panel(ui_, box);
        Vec2 at = point_of(box, {0, 0.5F}) + Vec2(22, 0);
        ui_.icon("icon_star", {.at = at, .size = 24, .tint = theme::gold});
        at.x += 18 + ui_.text(at + Vec2(18, 0), count, {Font::heading, theme::gold}).x + 16;
        const std::string price = next_.empty() ? "" : "Unlocks at " + counted(next_.front().stars, "star");
        if (ui_.area("Stars", box).pointed) {
            footnote_ = next_.empty()
                            ? "The stars of all three difficulties add up."
                            : (wordy ? "" : price + ". ") + next_.front().tip.title + ": " + next_.front().tip.text;
        }
        if (pictured) {
            ui_.icon(next_.front().sprite, {.at = {box.max.x - 24, at.y}, .size = 32});
        }
        if (wordy && next_.empty()) {
            ui_.text(at, "All is unlocked", {Font::small, theme::faint});
        } else if (wordy) {
            std::string names;
            for (const Entry& unlock : next_) {
                names += (names.empty() ? "" : ", ") + unlock.tip.title;
            }
            const float width = box.max.x - 44 - at.x;
            ui_.text(at - Vec2(0, 8), shortened(ui_, price, width, Font::small), {Font::small, theme::faint});
            ui_.text(at + Vec2(0, 8), shortened(ui_, names, width, Font::small), {Font::small});
        }
    }

    void level_card(std::size_t index, const Box& box) {
        constexpr float stars_width = 62;
        Card& card = cards_[index];
        const game::Profile& profile = session_.profile();
        const bool open = profile.has_won(card.name()) ||
                          (!endless_ && (packed_ || index == 0 || profile.has_won(cards_[index - 1].name())));
        if (fresh_ && open && !packed_ && !profile.has_won(card.name())) {
            ui_.reveal(box);
            fresh_ = false;
        }
        const bool stars_below = !packed_ && size_of(box).x >= 220;
        const Press press = menu_.card(card, box,
                                       {.title = (packed_ ? "" : std::to_string(index + 1) + ". ") + card.title(),
                                        .open = open,
                                        .kept = packed_ ? Ui::finger_size : (stars_below ? stars_width : 0),
                                        .has_button = packed_});
        if (press.clicked) {
            choose(card);
        }
        if (press.hovered && !open && !endless_) {
            footnote_ = "Win " + cards_[index - 1].title() + " to open it.";
        } else if (press.hovered && open && !card.about().empty()) {
            footnote_ = card.about();
        }
        if (packed_ &&
            button(ui_, Box{box.max - Ui::finger_size - 4.F, box.max - 4.F},
                   {.name = "Remove " + card.name(), .icon = "icon_close", .bare = true, .label = "Remove"})) {
            doomed_ = index;
        }
        if (const std::optional<game::SavedBattle> saved = profile.saved_battle(card.name(), card.file())) {
            progress_tag(ui_, box.min + card_edge + 4.F, *saved);
        }
        const float above = stars_below ? 6 : (packed_ ? Ui::finger_size + 12 : MenuFrame::caption + 4);
        const Vec2 corner = box.max - Vec2(card_edge + 3, above);
        if (!card.is_plain() && (open || stars_below)) {
            best_tag({corner - Vec2(stars_width + 4, 22), corner}, card);
        }
    }

    void best_tag(const Box& box, const Card& card) {
        const game::Best best = session_.profile().best(card.name(), session_.preferences().difficulty);
        if (endless_ && best.endless_wave == 0) {
            return;
        }
        ui_.fill(box, theme::panel, 8);
        if (endless_) {
            ui_.text(point_of(box), "Wave " + std::to_string(best.endless_wave), {Font::small, theme::gold, centred});
        } else {
            stars(ui_, point_of(box), 17, best.stars);
        }
    }

    void choose(const Card& card) {
        if (card.is_plain()) {
            session_.go([file = card.file()](Session& session) {
                return scene_screen(session, load_scene(file, session.registry()), MenuPage::packs);
            });
        } else {
            menu_.chosen = BattleChoice{
                card.name(), card.file(), {session_.settings(), session_.preferences().difficulty, endless_}};
        }
    }

    void ask_about_removing() {
        const Card& card = cards_[*doomed_];
        const std::string answer =
            question(ui_, "Remove it?",
                     {{card.title(), theme::gold, Font::heading}, {"Its saved battle goes too. Your stars are kept."}},
                     {{.name = "Keep it", .key = escape, .main = true}, {.name = "Remove it"}});
        if (answer == "Remove it") {
            session_.go([name = card.name(), file = card.file()](Session& session) {
                session.profile().shelf().remove(name);
                if (const auto saved = session.profile().saved_battle(name, file)) {
                    session.profile().forget(*saved);
                }
                return menu_screen(session, MenuPage::packs);
            });
        } else if (!answer.empty()) {
            doomed_.reset();
        }
    }

    bool packed_;
    std::vector<game::CampaignLevel> packs_;
    std::vector<Card> cards_;
    int stars_;
    std::vector<Entry> next_;           ///< All that the same number of stars unlocks.
    std::optional<std::size_t> doomed_; ///< The pack that the player is asked about removing.
    bool fresh_ = true;                 ///< It has yet to scroll to the level that is next.
    std::string footnote_;
    bool endless_ = false;
};

} // namespace

std::unique_ptr<Page> levels_page(MenuFrame& menu, bool packed) {
    return std::make_unique<LevelsPage>(menu, packed);
}

} // namespace throng::view
