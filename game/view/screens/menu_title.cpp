// The menu's first page, and the dialogs that open over it.
#include <game/view/screens/menu_page.hpp>

#include <game/view/hud/bestiary.hpp>
#include <game/view/hud/controls.hpp>
#include <game/view/hud/controls_page.hpp>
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
    }

private:
    /// For a class with a `frame` that says whether it stays open.
    template <class Dialog>
    void open() {
        dialog_ = [dialog = std::make_shared<Dialog>(session_)] { return dialog->frame(); };
    }

    void entries() {
        const Vec2 middle{ui_.size().x / 2, ui_.size().y / 2 - 170};
        ui_.gradient({{0, 0}, {ui_.size().x, middle.y + 150}}, theme::veil, theme::faded(theme::veil, 0));
        ui_.text(middle - Vec2(0, 20), "THRONG", {Font::logo, theme::gold, centred, 0, true});
        ui_.text(middle + Vec2(0, 54), "Pack the horde. Shell the pack.",
                 {Font::heading, theme::text, centred, 0, true});
        const bool saved = !session_.profile().saved_battles().empty();
        Vec2 corner = middle + Vec2(-menu_entry.x / 2, 112);
        const auto row = [&](float height) {
            return box_at(std::exchange(corner, corner + Vec2(0, height + 6)), {menu_entry.x, height});
        };
        panel(ui_, box_at(corner, {menu_entry.x, saved ? 312 : 246}).grown(14));
        if (saved) {
            continue_button(row(60));
        }
        if (button(ui_, row(menu_entry.y), {.name = "Play", .main = !saved, .font = Font::heading}) ||
            (!saved && ui_.take_key(enter))) {
            menu_.page = MenuPage::levels;
        }
        if (button(ui_, row(menu_entry.y), {.name = "Challenge", .font = Font::heading})) {
            menu_.page = MenuPage::challenge;
        }
        const Box halves = row(42);
        const auto half = [&](std::size_t index, const char* name) {
            const Box part = part_of_row(halves, index % 2, 2);
            return button(ui_, box_at(part.min + Vec2(0, 48 * (index / 2)), size_of(part)), {.name = name});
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
        if (half(5, "Quit")) {
            session_.quit();
        }
    }

    /// It opens the latest battle, and says which that is. Any others are behind a button beside it.
    void continue_button(Box box) {
        const std::vector<game::SavedBattle>& battles = session_.profile().saved_battles();
        const game::SavedBattle& latest = battles.front();
        if (battles.size() > 1) {
            const Box side{{box.max.x - 40, box.min.y}, box.max};
            box.max.x = side.min.x - 6;
            if (button(ui_, side,
                       {.name = "Saved battles",
                        .icon = "icon_menu",
                        .bare = true,
                        .label = "All " + count_text(std::ssize(battles), "saved battle")})) {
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
