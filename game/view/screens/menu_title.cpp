// The menu's first page, and the dialogs that open over it.
#include <game/view/screens/menu_page.hpp>

#include <game/view/hud/bestiary.hpp>
#include <game/view/hud/controls_page.hpp>
#include <game/view/hud/settings_dialog.hpp>
#include <game/view/screens/saved_battles.hpp>

namespace throng::view {
namespace {

class TitlePage final : public Page {
public:
    using Page::Page;

    void frame() override {
        if (!dialog_) {
            entries();
        } else if (!dialog_()) {
            dialog_ = nullptr;
        }
        menu_.has_dialog = dialog_ != nullptr;
    }

private:
    /// For a class with a `frame` that says whether it stays open.
    template <class Dialog>
    void open() {
        dialog_ = [dialog = std::make_shared<Dialog>(session_)] { return dialog->frame(); };
    }

    /// The logo is above the buttons, or beside them where the screen is low. Returns their place.
    Box masthead(float height) {
        constexpr float rim = 14;
        const Vec2 size = Vec2(menu_entry.x, height) + 2 * rim;
        const Vec2 logo = ui_.measure("THRONG", {Font::logo});
        const bool beside = ui_.low() && !ui_.narrow();
        const float spare = beside ? 0 : std::min(logo.y + 60, ui_.size().y - size.y - 8);
        Box head = box_around(ui_.size() / 2.F, {std::min(ui_.size().x - 16, 720.F), size.y + spare});
        const Box box = box_around(point_of(beside ? cut_right(head, size.x, 8) : cut_bottom(head, size.y)), size);
        const Font font = logo.x <= size_of(head).x && logo.y < size_of(head).y ? Font::logo : Font::title;
        const bool has_motto = size_of(head).y >= logo.y + 60;
        const Vec2 middle = point_of(head) - Vec2(0, has_motto ? 28 : 0);
        if (ui_.roomy()) {
            ui_.gradient({{0, 0}, {ui_.size().x, box.min.y + 50}}, theme::veil, theme::faded(theme::veil, 0));
        } else if (beside) { // in the thick of the parade
            ui_.fill(box_around(point_of(head), {std::min(size_of(head).x, logo.x + 48), logo.y + 76}), theme::veil,
                     16);
        }
        ui_.text(middle, "THRONG", {font, theme::gold, centred, 0, true});
        if (has_motto) {
            ui_.text(middle + Vec2(0, logo.y / 2 + 10), "Pack the horde. Shell the pack.",
                     {size_of(head).x < 330 ? Font::body : Font::heading, theme::text, centred, 0, true});
        }
        panel(ui_, box);
        return box.grown(-rim);
    }

    void entries() {
        constexpr float continue_height = 60;
        const bool saved = !session_.profile().saved_battles().empty();
        const Tiling chief{menu_entry.x, ui_.low() ? 2U : 1U, menu_entry.y};
        const Tiling halves{menu_entry.x, 2, Ui::finger_size};
        Box room = masthead((saved ? continue_height + 6 : 0) + chief.size(2).y + 6 + halves.size(6).y);
        if (saved) {
            continue_button(cut_top(room, continue_height, 6));
        }
        const Vec2 corner = cut_top(room, chief.size(2).y, 6).min;
        if (button(ui_, chief.cell(corner, 0), {.name = "Play", .main = !saved, .font = Font::heading}) ||
            (!saved && ui_.take_key(enter))) {
            menu_.page = MenuPage::levels;
        }
        if (button(ui_, chief.cell(corner, 1), {.name = "Challenge", .font = Font::heading})) {
            menu_.page = MenuPage::challenge;
        }
        const auto half = [&](std::size_t index, const char* name, bool chosen = false) {
            return button(ui_, halves.cell(room.min, index), {.name = name, .chosen = chosen});
        };
        if (half(0, "Sandbox")) {
            menu_.page = MenuPage::sandbox;
        }
        if (half(1, "Gallery")) {
            menu_.page = MenuPage::gallery;
        }
        if (half(2, "Bestiary")) {
            open<Bestiary>();
        }
        if (half(3, "Controls")) {
            dialog_ = [this] { return !controls_page(ui_); };
        }
        if (half(4, "Settings")) {
            dialog_ = [this] { return !settings_dialog(session_); };
        }
        if (bool& fullscreen = session_.preferences().fullscreen; !session_.page().empty()) { // nobody quits a page
            if (half(5, "Fullscreen", fullscreen)) {
                fullscreen = !fullscreen;
                session_.store_preferences();
            }
        } else if (half(5, "Quit")) {
            session_.quit();
        }
    }

    /// It opens the latest battle, and says which that is. Any others are behind a button beside it.
    void continue_button(Box box) {
        const std::vector<game::SavedBattle>& battles = session_.profile().saved_battles();
        const game::SavedBattle& latest = battles.front();
        if (battles.size() > 1) {
            if (button(ui_, cut_right(box, Ui::finger_size, 6),
                       {.name = "Saved battles",
                        .icon = "icon_menu",
                        .bare = true,
                        .label = "All " + counted(std::ssize(battles), "saved battle")})) {
                open<BattleList>();
            }
        }
        const Press press = ui_.area("Continue", box);
        const Box face = button_face(ui_, box, theme::button_main, press);
        const std::string state = "  ·  " + mode_text(latest) + "  ·  wave " + std::to_string(std::max(latest.wave, 1));
        const float left = size_of(face).x - 12 - ui_.measure(state, {Font::small}).x;
        ui_.text(point_of(face, {0.5F, 0.33F}), "Continue", {Font::heading, theme::text_on_main, centred});
        ui_.text(point_of(face, {0.5F, 0.74F}), shortened(ui_, titles_.of(latest), left, Font::small) + state,
                 {Font::small, theme::text_on_main, centred});
        if (press.clicked || ui_.take_key(enter)) {
            continue_battle(session_, latest);
        }
    }

    std::function<bool()> dialog_; ///< Returns whether it stays open.
    BattleTitles titles_;
};

} // namespace

std::unique_ptr<Page> title_page(MenuFrame& menu) {
    return std::make_unique<TitlePage>(menu);
}

} // namespace throng::view
