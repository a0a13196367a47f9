// The page of the campaign's levels, and that of the player's packs.
#include <game/view/screens/menu_page.hpp>

#include <game/view/screens/saved_battles.hpp>

namespace throng::view {
namespace {

constexpr CardGrid level_grid{4, 3};

class LevelsPage final : public Page {
public:
    LevelsPage(MenuFrame& menu, bool packed)
        : Page(menu), packed_(packed), packs_(session_.profile().shelf().levels()),
          cards_(level_cards(packed ? packs_ : game::campaign())), stars_(session_.profile().stars()) {
        for (const game::Unlock& unlock : game::unlocks_of(game::rulebook_of({}, session_.registry()))) {
            if (unlock.stars > stars_ && (next_.empty() || unlock.stars == next_.front().stars)) {
                next_.push_back(unlock);
            }
        }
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
        const Box header = packed_ ? menu_.header("Packs", MenuPage::levels) : menu_.header("Campaign");
        const Box modes = box_at({header.max.x - 392, header.min.y}, {276, 42});
        if (menu_.difficulty_buttons(modes, difficulty)) {
            session_.store_preferences();
        }
        if (button(ui_, {{header.max.x - 100, header.min.y}, header.max}, {.name = "Endless", .chosen = endless_})) {
            endless_ = !endless_;
        }
        if (!packed_) {
            star_tally({header.min, {modes.min.x - 16, header.max.y}});
            if (button(ui_, box_at(point_of(menu_.room(), {0, 1}) + Vec2(0, 7), {110, 34}),
                       {.name = "Packs",
                        .label = packs_.empty() ? "Packs" : "Packs (" + std::to_string(packs_.size()) + ")"})) {
                menu_.page = MenuPage::packs;
            }
        }
        for (auto [index, end] = menu_.in_sight(level_grid, cards_.size(), first_); index < end; ++index) {
            level_card(index);
        }
        menu_.footnote(footnote_);
        if (packed_ && cards_.empty()) {
            banner(ui_, ui_.size() / 2.F, centred,
                   "Drop a friend's .throng file on this window, and its level stays here.", theme::gold);
        }
    }

private:
    /// The stars so far, and what the next ones unlock.
    void star_tally(Box box) {
        box.max.x = std::min(box.max.x, box.min.x + 320);
        panel(ui_, box);
        Vec2 at = point_of(box, {0, 0.5F}) + Vec2(22, 0);
        ui_.icon("icon_star", {.at = at, .size = 24, .tint = theme::gold});
        at.x += 18 + ui_.text(at + Vec2(18, 0), std::to_string(stars_), {Font::heading, theme::gold}).x + 16;
        if (box.contains(ui_.pointer())) {
            footnote_ = next_.empty() ? "The stars of all three difficulties add up."
                                      : game::title_of(next_.front().name) + ": " + next_.front().about;
        }
        if (next_.empty()) {
            ui_.text(at, "All is unlocked", {Font::small, theme::faint});
            return;
        }
        std::string names;
        for (const game::Unlock& unlock : next_) {
            names += (names.empty() ? "" : ", ") + game::title_of(unlock.name);
        }
        ui_.icon(next_.front().sprite, {.at = {box.max.x - 24, at.y}, .size = 32});
        const float width = box.max.x - 44 - at.x;
        ui_.text(at - Vec2(0, 8),
                 shortened(ui_, "Unlocks at " + count_text(next_.front().stars, "star"), width, Font::small),
                 {Font::small, theme::faint});
        ui_.text(at + Vec2(0, 8), shortened(ui_, names, width, Font::small), {Font::small});
    }

    void level_card(std::size_t index) {
        Card& card = cards_[index];
        const game::Profile& profile = session_.profile();
        const game::Difficulty difficulty = session_.preferences().difficulty;
        const bool open = profile.has_won(card.name()) ||
                          (!endless_ && (packed_ || index == 0 || profile.has_won(cards_[index - 1].name())));
        const Box box = level_grid.place(menu_.room(), index);
        const Box cross = box_at({box.max.x - card_edge - 38, box.min.y + card_edge + 6}, {32, 32});
        const Press removal = packed_ ? ui_.area("Remove " + card.name(), cross) : Press{}; // first, as it lies on top
        const Press press = menu_.card(
            card, box,
            {.title = (packed_ ? "" : std::to_string(index + 1) + ". ") + card.title(), .open = open, .kept = 62});
        if (press.clicked) {
            menu_.chosen = BattleChoice{card.name(), card.file(), {session_.settings(), difficulty, endless_}};
        }
        if (press.hovered && !open && !endless_) {
            footnote_ = "Win " + cards_[index - 1].title() + " to open it.";
        } else if (press.hovered && open && !card.about().empty()) {
            footnote_ = card.about();
        }
        if (packed_) {
            const Box face = button_face(ui_, cross, theme::button, removal);
            ui_.icon("icon_close", {.at = point_of(face), .size = 16, .tint = theme::text});
            doomed_ = removal.clicked ? index : doomed_;
        }
        if (const std::optional<game::SavedBattle> saved = profile.saved_battle(card.name(), card.file())) {
            notice(ui_, box.min + card_edge + 4.F, top_left, progress_text(*saved), theme::gold);
        }
        const Vec2 end = box.max - Vec2(card_edge + 4, MenuFrame::caption / 2 + 1);
        const game::Best best = profile.best(card.name(), difficulty);
        if (!endless_) {
            stars(ui_, end - Vec2(28, 0), 17, best.stars);
        } else if (best.endless_wave > 0) {
            ui_.text(end, "Wave " + std::to_string(best.endless_wave), {Font::small, theme::gold, flush_right});
        }
    }

    void ask_about_removing() {
        const Card& card = cards_[*doomed_];
        const Box inside = dialog(ui_, "Remove it?", {440, 294}).grown(-28);
        dialog_line(ui_, inside, 70, card.title(), theme::gold, Font::heading);
        dialog_line(ui_, inside, 98, "Its saved battle goes too. Your stars are kept.");
        const bool kept = button(ui_, dialog_row(inside, 134, 0), {.name = "Keep it", .key = escape, .main = true});
        if (button(ui_, dialog_row(inside, 134, 1), {.name = "Remove it"})) {
            session_.go([name = card.name(), file = card.file()](Session& session) {
                session.profile().shelf().remove(name);
                if (const auto saved = session.profile().saved_battle(name, file)) {
                    session.profile().forget(*saved);
                }
                return menu_screen(session, MenuPage::packs);
            });
        } else if (kept) {
            doomed_.reset();
        }
    }

    bool packed_;
    std::vector<game::CampaignLevel> packs_;
    std::vector<Card> cards_;
    int stars_;
    std::vector<game::Unlock> next_;    ///< All that the same number of stars unlocks.
    std::optional<std::size_t> doomed_; ///< The pack that the player is asked about removing.
    std::size_t first_ = 0;
    std::string footnote_;
    bool endless_ = false;
};

} // namespace

std::unique_ptr<Page> levels_page(MenuFrame& menu, bool packed) {
    return std::make_unique<LevelsPage>(menu, packed);
}

} // namespace throng::view
