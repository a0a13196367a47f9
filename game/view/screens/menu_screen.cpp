#include <game/rules/campaign.hpp>
#include <game/rules/data_folder.hpp>
#include <game/view/hud/controls.hpp>
#include <game/view/paint/battle_view.hpp>
#include <game/view/screens/menu_cards.hpp>
#include <game/view/screens/saved_battles.hpp>
#include <game/view/screens/screens.hpp>

namespace throng::view {
namespace {

using game::Difficulty;

constexpr float card_gap = 14;
constexpr float card_edge = 6;
constexpr float header_height = 84;
constexpr float footer_height = 44;
constexpr Vec2 entry_size{300, 48};

/// The battle that plays itself behind the menu.
class Parade {
public:
    explicit Parade(Session& session)
        : scene_(load_scene(game::data_folder() + "/menu/parade.json", session.registry())),
          battle_(scene_, session.registry(), {session.settings()}),
          playback_(game::load_orders(game::data_folder() + "/menu/orders.json")),
          view_(scene_, battle_, session.sprites()) {}

    void frame(const Canvas& canvas, double seconds) {
        pace_.advance(seconds, battle_.settings().simulation.hz, [this] {
            playback_.give_due(battle_);
            battle_.step();
            view_.step();
        });
        const Vec2 pixels(canvas.clip.right, canvas.clip.bottom);
        const float scale = std::max(pixels.x / scene_.size.x, pixels.y / scene_.size.y);
        view_.draw(canvas, Camera{scale}.panned((pixels - scene_.size * scale) / 2.F), pace_.share());
    }

private:
    Scene scene_;
    game::Battle battle_;
    game::Playback playback_;
    BattleView view_;
    Pace pace_;
};

/// How a page lays its cards out.
struct Grid {
    std::size_t columns;
    std::size_t rows;
    float caption; ///< The height under a card's picture.

    std::size_t capacity() const { return columns * rows; }

    Box place(Vec2 screen, std::size_t index) const {
        const Vec2 counts(columns, rows);
        const Vec2 room{std::min(screen.x - 48, 1180.F), std::min(screen.y - header_height - footer_height, 590.F)};
        const Vec2 pitch = (room + card_gap) / counts;
        const Vec2 corner{(screen.x - room.x) / 2, (screen.y + header_height - footer_height - room.y) / 2};
        return box_at(corner + pitch * Vec2(index % columns, index / columns % rows), pitch - card_gap);
    }
};

constexpr Grid level_grid{3, 2, 80};
constexpr Grid gallery_grid{4, 3, 34};

class MenuScreen final : public Screen {
public:
    MenuScreen(Session& session, MenuPage page, std::optional<BattleChoice> chosen = {})
        : session_(session), ui_(session.ui()), page_(page), parade_(session), levels_(level_cards(game::campaign())),
          packs_(level_cards(session.profile().shelf().levels())), scenes_(gallery_cards()),
          chosen_(std::move(chosen)) {
        session.profile().look_for_battles();
    }

    void frame(const Canvas& canvas, double seconds) override {
        parade_.frame(canvas, seconds);
        developed_ = false;
        had_blank_ = std::exchange(saw_blank_, false);
        if (settings_open_) {
            settings_open_ = !settings_dialog(session_);
        } else if (battles_) {
            if (!battles_->frame()) {
                battles_.reset();
            }
        } else if (chosen_) {
            ask_about_saved_battle();
        } else if (doomed_) {
            ask_about_removing();
        } else if (page_ == MenuPage::title) {
            title_page();
        } else if (page_ == MenuPage::levels || page_ == MenuPage::packs) {
            levels_page();
        } else {
            gallery_page();
        }
    }

    bool gives_way() override { return true; }

    /// Beside the title page's buttons, and clear of the logo above them.
    NoticePlace notice_place(Vec2 size) const override {
        return {{screen_margin, size.y - screen_margin}, {0, 1}, (size.x - entry_size.x) / 2 - 30};
    }

private:
    void turn_to(MenuPage page) {
        page_ = page;
        first_card_ = 0;
    }

    void title_page() {
        const Vec2 middle{ui_.size().x / 2, ui_.size().y / 2 - 170};
        ui_.gradient({{0, 0}, {ui_.size().x, middle.y + 150}}, theme::veil, theme::faded(theme::veil, 0));
        ui_.text(middle - Vec2(0, 20), "THRONG", {Font::logo, theme::gold, centred, 0, true});
        ui_.text(middle + Vec2(0, 54), "Pack the horde. Shell the pack.",
                 {Font::heading, theme::text, centred, 0, true});
        const std::vector<game::SavedBattle>& battles = session_.profile().saved_battles();
        const bool saved = !battles.empty();
        constexpr float pitch = 54;
        Vec2 corner = middle + Vec2(-entry_size.x / 2, 112);
        panel(ui_, box_at(corner, {entry_size.x, (saved ? 6.F : 5.F) * pitch - 6}).grown(14));
        const auto entry = [&](Button look) {
            look.font = Font::heading;
            corner.y += pitch;
            return button(ui_, box_at(corner - Vec2(0, pitch), entry_size), look) || (look.main && ui_.take_key(enter));
        };
        if (saved && entry({.name = "Continue", .main = true})) {
            if (battles.size() == 1) {
                continue_battle(session_, battles.front());
            } else {
                battles_.emplace(session_);
            }
        }
        if (entry({.name = "Play", .main = !saved})) {
            turn_to(MenuPage::levels);
        }
        if (entry({.name = "Sandbox"})) {
            session_.go([](Session& session) {
                return battle_screen(session, {"", game::sandbox_file(), {session.settings()}});
            });
        }
        if (entry({.name = "Gallery"})) {
            turn_to(MenuPage::gallery);
        }
        settings_open_ = entry({.name = "Settings"});
        if (entry({.name = "Quit"})) {
            session_.quit();
        }
    }

    /// Returns the room that is left in the header.
    Box page_frame(std::string_view title, const Grid& grid, std::size_t cards, const std::string& footnote) {
        ui_.fill({{0, 0}, ui_.size()}, theme::veil);
        const Box first = grid.place(ui_.size(), 0);
        const Box last = grid.place(ui_.size(), grid.capacity() - 1);
        const Box header{{first.min.x, first.min.y - 62}, {last.max.x, first.min.y - 20}};
        if (button(ui_, box_at(header.min, {46, 42}),
                   {.name = "Back", .icon = "icon_back", .key = escape, .bare = true})) {
            turn_to(page_ == MenuPage::packs ? MenuPage::levels : MenuPage::title);
        }
        ui_.text(point_of(header, {0, 0.46F}) + Vec2(62, 0), title, {Font::title, theme::text, {0, 0.5F}, 0, true});
        ui_.text({ui_.size().x / 2, last.max.y + 22}, footnote, {Font::body, theme::text, centred, 0, true});
        if (cards > grid.capacity() && button(ui_, box_at(last.max + Vec2(-110, 6), {110, 34}), {.name = "More"})) {
            first_card_ = first_card_ + grid.capacity() < cards ? first_card_ + grid.capacity() : 0;
        }
        return header;
    }

    /// Draws a card's frame, picture and title. Returns whether it was clicked.
    bool show_card(Card& card, const Box& box, const Grid& grid, const std::string& title, bool open) {
        const Press press = open ? ui_.area(card.name(), box) : Press{};
        panel(ui_, box);
        const Box frame{box.min + card_edge, box.max - Vec2(card_edge, grid.caption)};
        const Vec2 pixels = size_of(frame) * ui_.unit();
        // Every card gets a first picture before any is improved.
        const bool is_blank = card.picture().width() == 0;
        saw_blank_ = saw_blank_ || is_blank;
        developed_ = developed_ || ((is_blank || !had_blank_) &&
                                    card.develop(session_, static_cast<int>(pixels.x), static_cast<int>(pixels.y)));
        ui_.picture(frame.min, card.picture(), open ? Colour{} : Colour{135, 130, 150});
        const Font font = grid.caption > 40 ? Font::heading : Font::body;
        ui_.text({frame.min.x + 8, frame.max.y + (font == Font::heading ? 20.F : 16.F)},
                 shortened(ui_, title, size_of(frame).x - 100, font), {font, open ? theme::text : theme::faint});
        if (!open) {
            ui_.icon("icon_lock", {.at = point_of(frame), .size = 44, .tint = theme::text});
        } else if (press.hovered) {
            ui_.outline(box, theme::gold, 10, 3);
        }
        return press.clicked;
    }

    void mode_buttons(const Box& header) {
        Difficulty& difficulty = session_.preferences().difficulty;
        Vec2 corner{header.max.x - 3 * 96 - 134, header.min.y};
        for (const Difficulty each : {Difficulty::easy, Difficulty::normal, Difficulty::hard}) {
            if (button(ui_, box_at(corner, {92, 42}), {.name = difficulty_text(each), .chosen = difficulty == each})) {
                difficulty = each;
                session_.store_preferences();
            }
            corner.x += 96;
        }
        if (button(ui_, {{header.max.x - 116, header.min.y}, header.max}, {.name = "Endless", .chosen = endless_})) {
            endless_ = !endless_;
        }
    }

    void levels_page() {
        constexpr std::array about_difficulty{
            "Easy: frailer creeps, and more gold to start with.",
            "Normal. Keep half of your lives for two stars, and nine tenths for three.",
            "Hard: tougher creeps. You will need the bomb and the boulder."};
        const std::string footnote =
            endless_ ? "Endless: the waves never stop. Any level that you have won is open."
                     : about_difficulty.at(static_cast<std::size_t>(session_.preferences().difficulty));
        const bool packed = page_ == MenuPage::packs;
        std::vector<Card>& cards = packed ? packs_ : levels_;
        const Box header = page_frame(packed ? "Packs" : "Choose a level", level_grid, cards.size(), footnote);
        mode_buttons(header);
        if (!packed &&
            button(ui_,
                   box_at({header.min.x, level_grid.place(ui_.size(), level_grid.capacity() - 1).max.y + 6}, {110, 34}),
                   {.name = "Packs",
                    .label = packs_.empty() ? "Packs" : "Packs (" + std::to_string(packs_.size()) + ")"})) {
            return turn_to(MenuPage::packs);
        }
        for (std::size_t i = first_card_; i < std::min(cards.size(), first_card_ + level_grid.capacity()); ++i) {
            level_card(cards, i);
        }
        if (packed && cards.empty()) {
            banner(ui_, ui_.size() / 2.F, centred,
                   "Drop a friend's .throng file on this window, and its level stays here.", theme::gold);
        }
    }

    void ask_about_removing() {
        const Card& card = packs_[*doomed_];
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

    void start_chosen() {
        session_.go(
            [choice = *std::exchange(chosen_, {})](Session& session) { return battle_screen(session, choice); });
    }

    void ask_about_saved_battle() {
        const std::optional<game::SavedBattle> saved = session_.profile().saved_battle(chosen_->level, chosen_->file);
        if (!saved) {
            return start_chosen();
        }
        const Box inside = dialog(ui_, "You have a saved battle", {540, 340}).grown(-28);
        dialog_line(ui_, inside, 62, summary_text(*saved), theme::text);
        dialog_line(ui_, inside, 88, "A new battle in this level will take its place.");
        const auto row = [&](float index) { return dialog_row(inside, 122, index); };
        if (button(ui_, row(0), {.name = "Continue the saved battle", .key = enter, .main = true})) {
            continue_battle(session_, *saved);
        } else if (button(ui_, row(1), {.name = "Start the new one"})) {
            start_chosen();
        } else if (button(ui_, row(2), {.name = "Back", .key = escape})) {
            chosen_.reset();
        }
    }

    void level_card(std::vector<Card>& cards, std::size_t index) {
        Card& card = cards[index];
        const bool packed = &cards == &packs_;
        const game::Profile& profile = session_.profile();
        const Difficulty difficulty = session_.preferences().difficulty;
        const bool open = profile.has_won(card.name()) ||
                          (!endless_ && (packed || index == 0 || profile.has_won(levels_[index - 1].name())));
        const std::optional<game::SavedBattle> saved = profile.saved_battle(card.name(), card.file());
        const Box box = level_grid.place(ui_.size(), index);
        const Box cross = box_at({box.max.x - card_edge - 38, box.min.y + card_edge + 6}, {32, 32});
        const Press removal = packed ? ui_.area("Remove " + card.name(), cross) : Press{}; // first, as it lies on top
        if (show_card(card, box, level_grid, (packed ? "" : std::to_string(index + 1) + ". ") + card.title(), open)) {
            chosen_ = BattleChoice{card.name(), card.file(), {session_.settings(), difficulty, endless_}};
            if (!saved) {
                start_chosen();
            }
        }
        if (packed) {
            const Box face = button_face(ui_, cross, theme::button, removal);
            ui_.icon("icon_close", {.at = point_of(face), .size = 16, .tint = theme::text});
            doomed_ = removal.clicked ? index : doomed_;
        }
        if (saved) {
            notice(ui_, box.min + card_edge + 6.F, top_left, progress_text(*saved), theme::gold);
        }
        const Vec2 caption{box.min.x + card_edge + 8, box.max.y - level_grid.caption + 20};
        const float width = size_of(box).x - 2 * card_edge - 16;
        const game::Best best = profile.best(card.name(), difficulty);
        if (!endless_) {
            stars(ui_, caption + Vec2(width - 34, 0), 22, best.stars);
        } else if (best.endless_wave > 0) {
            ui_.text(caption + Vec2(width, 0), "Wave " + std::to_string(best.endless_wave),
                     {Font::body, theme::gold, flush_right});
        }
        ui_.text(caption + Vec2(0, 16), shortened(ui_, card.about(), 1.85F * width, Font::small),
                 {Font::small, theme::faint, top_left, width});
    }

    void gallery_page() {
        page_frame("Gallery", gallery_grid, scenes_.size(),
                   "Scenes to watch and to bomb. Each is a short JSON file in data/scenes.");
        for (std::size_t i = first_card_; i < std::min(scenes_.size(), first_card_ + gallery_grid.capacity()); ++i) {
            if (show_card(scenes_[i], gallery_grid.place(ui_.size(), i), gallery_grid, scenes_[i].title(), true)) {
                session_.go([file = scenes_[i].file()](Session& session) {
                    return scene_screen(session, load_scene(file, session.registry()), MenuPage::gallery);
                });
            }
        }
    }

    Session& session_;
    Ui& ui_;
    MenuPage page_;
    Parade parade_;
    std::vector<Card> levels_;
    std::vector<Card> packs_;
    std::vector<Card> scenes_;
    std::optional<std::size_t> doomed_; ///< The pack that the player is asked about removing.
    std::size_t first_card_ = 0;
    bool developed_ = false;             ///< Whether a card has had this frame's time.
    bool saw_blank_ = false;             ///< Whether a card of this frame has no picture yet.
    bool had_blank_ = false;             ///< The same for the frame before.
    std::optional<BattleChoice> chosen_; ///< While the player is asked whether it may replace the saved battle.
    std::optional<BattleList> battles_;
    bool settings_open_ = false;
    bool endless_ = false;
};

} // namespace

std::unique_ptr<Screen> menu_screen(Session& session, MenuPage page) {
    return std::make_unique<MenuScreen>(session, page);
}

std::unique_ptr<Screen> new_battle_screen(Session& session, BattleChoice choice) {
    if (!session.profile().saved_battle(choice.level, choice.file)) {
        return battle_screen(session, std::move(choice));
    }
    return std::make_unique<MenuScreen>(session, MenuPage::title, std::move(choice));
}

} // namespace throng::view
