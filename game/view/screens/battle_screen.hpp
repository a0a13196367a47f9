#pragma once

#include <game/rules/campaign.hpp>
#include <game/rules/challenge.hpp>
#include <game/view/hud/battle_hud.hpp>
#include <game/view/hud/battle_report.hpp>
#include <game/view/hud/bestiary.hpp>
#include <game/view/hud/novelties.hpp>
#include <game/view/hud/overlay.hpp>
#include <game/view/paint/battle_view.hpp>
#include <game/view/screens/reloader.hpp>
#include <game/view/screens/screens.hpp>

namespace throng::view {

/// Other screens open it by `battle_screen`.
class BattleScreen final : public Screen {
public:
    BattleScreen(Session& session, BattleChoice choice);

    void frame(const Canvas& canvas, double seconds) override;
    void advance(double seconds) override;
    void keep() override;
    void leave() override;
    /// A battle that cannot be saved is given up only at the second asking.
    bool may_quit() override;
    /// A dialog has the middle of the screen.
    NoticePlace notice_place(Vec2 size) const override;
    bool gives_way() override { return may_quit(); }
    const Simulation* simulation() const override { return &battle_.simulation(); }
    const game::Battle* battle() const override { return &battle_; }
    Camera camera() const override { return viewport_.camera(); }

private:
    enum class Dialog { none, menu, settings, bestiary, controls, giving_up, report };

    /// Whether it is saved, and earns stars.
    bool counts() const { return !choice_.replay && !battle_.sandbox_crowd(); }
    bool worth_keeping() const;
    /// False if there was something to save, and that failed.
    bool save();
    /// The scene does not know the scripts that only stock kinds name.
    std::vector<std::string> files() const;
    std::vector<std::string> reload();
    void step();
    void finish();

    // What lies over the battle: battle_dialogs.cpp
    /// Opens a page that leads back to where the player is now.
    void look_up(Dialog page);
    void show(Dialog open);
    void menu();
    /// The safe answer lies where "Start again" did, so a double click loses nothing.
    void ask_about_giving_up();
    void report();
    /// Auto-start leaves the next wave to the player.
    void return_to_battle();
    void start(decltype(&battle_screen) screen, const BattleChoice& choice);
    void copy_button(const Box& box);
    void restart_button(const Box& box);
    void retry_button(const Box& box, bool main);

    Session& session_;
    BattleChoice choice_;
    Scene scene_;
    game::Playback playback_;
    game::Battle battle_;
    std::unique_ptr<BattleView> view_;
    Viewport viewport_;
    BattleHud hud_;
    Reloader reloader_;
    std::optional<game::CampaignLevel> next_level_;
    std::optional<game::Challenge> challenge_ = game::Challenge::of_level(choice_.level);
    float copied_until_ = 0;
    Pace pace_;
    Overlay overlay_{&pace_};
    Novelties novelties_{session_};
    std::optional<Bestiary> bestiary_;
    Spoils spoils_;
    Dialog dialog_ = Dialog::none;
    Dialog under_page_ = Dialog::none;
    double since_end_ = 0;
    int retried_after_ = 0; ///< Auto-start leaves the wave after this one to the player.
    bool settled_ = false;  ///< In this frame it was saved, or given up.
    bool warned_ = false;
    std::uint64_t kept_hash_ = 0; ///< Of the battle, when it was last saved.
};

} // namespace throng::view
