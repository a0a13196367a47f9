// The menu: a battle in the background, and one page over it.
#include <game/rules/data_folder.hpp>
#include <game/view/hud/controls.hpp>
#include <game/view/paint/battle_view.hpp>
#include <game/view/screens/menu_code.hpp>
#include <game/view/screens/menu_page.hpp>
#include <game/view/screens/saved_battles.hpp>

#include <map>

namespace throng::view {
namespace {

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

class MenuScreen final : public Screen {
public:
    MenuScreen(Session& session, MenuPage page, const std::optional<game::Challenge>& challenge = {},
               std::optional<BattleChoice> chosen = {})
        : session_(session), ui_(session.ui()), parade_(session), menu_(session, page), challenge_(challenge) {
        session.profile().look_for_battles();
        menu_.chosen = std::move(chosen);
    }

    void frame(const Canvas& canvas, double seconds) override {
        Page* const page = menu_.chosen ? nullptr : &open_page();
        if (menu_.shows_parade()) {
            parade_.frame(canvas, seconds);
        } else {
            ui_.fill({{0, 0}, ui_.size()}, theme::well);
        }
        menu_.begin();
        if (page == nullptr) {
            return ask_about_saved_battle();
        }
        page->frame();
        if (menu_.chosen && !session_.profile().saved_battle(menu_.chosen->level, menu_.chosen->file)) {
            start_chosen();
        }
    }

    bool gives_way() override { return true; }

    /// Beside the title page's buttons, and clear of the logo above them.
    NoticePlace notice_place(Vec2 size) const override {
        if (!ui_.roomy()) {
            return {{size.x / 2, size.y}, {0.5F, 1}, size.x};
        }
        return {{screen_margin, size.y - screen_margin}, {0, 1}, (size.x - menu_entry.x) / 2 - 30};
    }

private:
    std::unique_ptr<Page> make_page() {
        switch (menu_.page) {
        case MenuPage::levels:
        case MenuPage::packs:
            return levels_page(menu_, menu_.page == MenuPage::packs);
        case MenuPage::challenge:
            return challenge_page(menu_, challenge_);
        case MenuPage::sandbox:
            return sandbox_page(menu_);
        case MenuPage::gallery:
            return gallery_page(menu_);
        case MenuPage::title:
            break;
        }
        return title_page(menu_);
    }

    /// A page is made when it is first turned to. If its files are broken, the player is told, at the title.
    Page& open_page() {
        try {
            if (!pages_[menu_.page]) {
                pages_[menu_.page] = make_page();
            }
        } catch (const Error& error) {
            session_.complain(error);
            menu_.page = MenuPage::title;
            pages_[menu_.page] = make_page();
        }
        return *pages_[menu_.page];
    }

    void start_chosen() {
        session_.go(
            [choice = *std::exchange(menu_.chosen, {})](Session& session) { return battle_screen(session, choice); });
    }

    void ask_about_saved_battle() {
        const std::optional<game::SavedBattle> saved =
            session_.profile().saved_battle(menu_.chosen->level, menu_.chosen->file);
        if (!saved) {
            return start_chosen();
        }
        const std::string answer =
            question(ui_, "You have a saved battle",
                     {{summary_text(*saved), theme::text}, {"A new battle in this level will take its place."}},
                     {{.name = "Continue the saved battle", .key = enter, .main = true},
                      {.name = "Start the new one"},
                      {.name = "Back", .key = escape}});
        if (answer == "Continue the saved battle") {
            continue_battle(session_, *saved);
        } else if (answer == "Start the new one") {
            start_chosen();
        } else if (answer == "Back") {
            menu_.chosen.reset();
        }
    }

    Session& session_;
    Ui& ui_;
    Parade parade_;
    MenuFrame menu_;
    std::optional<game::Challenge> challenge_; ///< That its page starts with.
    std::map<MenuPage, std::unique_ptr<Page>> pages_;
};

} // namespace

std::unique_ptr<Screen> menu_screen(Session& session, MenuPage page) {
    return std::make_unique<MenuScreen>(session, page);
}

std::unique_ptr<Screen> menu_after(Session& session, const std::string& level) {
    if (const std::optional<game::Challenge> challenge = game::Challenge::of_level(level)) {
        return std::make_unique<MenuScreen>(session, MenuPage::challenge, challenge);
    }
    const bool packed = std::ranges::count(session.profile().shelf().levels(), level, &game::CampaignLevel::name) > 0;
    return menu_screen(session, packed ? MenuPage::packs : MenuPage::levels);
}

Session::Opener challenge_opener(std::string_view code) {
    return [challenge = challenge_in(code)](Session& session) {
        return std::make_unique<MenuScreen>(session, MenuPage::challenge, challenge);
    };
}

std::unique_ptr<Screen> new_battle_screen(Session& session, BattleChoice choice) {
    if (!session.profile().saved_battle(choice.level, choice.file)) {
        return battle_screen(session, std::move(choice));
    }
    return std::make_unique<MenuScreen>(session, MenuPage::title, std::nullopt, std::move(choice));
}

} // namespace throng::view
