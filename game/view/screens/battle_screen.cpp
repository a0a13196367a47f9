#include <game/rules/campaign.hpp>
#include <game/rules/challenge.hpp>
#include <game/rules/resumption.hpp>
#include <game/view/hud/battle_hud.hpp>
#include <game/view/hud/battle_report.hpp>
#include <game/view/hud/bestiary.hpp>
#include <game/view/hud/controls_page.hpp>
#include <game/view/hud/novelties.hpp>
#include <game/view/hud/overlay.hpp>
#include <game/view/paint/battle_view.hpp>
#include <game/view/screens/reloader.hpp>
#include <game/view/screens/saved_battles.hpp>
#include <game/view/screens/screens.hpp>
#include <game/view/ui/clipboard.hpp>

#include <throng/script/script.hpp>

namespace throng::view {
namespace {

using game::Outcome;

/// The end of a battle is left on show for this long before its report covers it.
constexpr double report_delay = 1.2;
constexpr double seconds_to_read = 12;

Scene adapted(Scene scene, const BattleChoice& choice) {
    if (choice.adapt) {
        choice.adapt(scene);
    }
    return scene;
}

game::Battle begin(Session& session, const Scene& scene, const BattleChoice& choice, game::Playback& playback) {
    game::BattleSettings settings = choice.settings;
    settings.simulation.workers = session.settings().workers;
    settings.simulation.interpolate = true;
    settings.stars = choice.replay ? std::nullopt : session.profile().stars_in(choice.level);
    game::Battle battle(scene, session.registry(), settings);
    if (choice.prepare) {
        choice.prepare(battle, playback);
    }
    return battle;
}

std::optional<game::CampaignLevel> level_after(const std::string& name) {
    const std::vector<game::CampaignLevel> levels =
        name.empty() ? std::vector<game::CampaignLevel>{} : game::campaign();
    for (std::size_t i = 0; i + 1 < levels.size(); ++i) {
        if (levels[i].name == name) {
            return levels[i + 1];
        }
    }
    return std::nullopt;
}

class BattleScreen final : public Screen {
public:
    BattleScreen(Session& session, BattleChoice choice)
        : session_(session), choice_(std::move(choice)),
          scene_(adapted(game::load_level(choice_.file, choice_.spare_text, session.registry(),
                                          [&](std::string news) { session.notify(std::move(news), seconds_to_read); }),
                         choice_)),
          playback_(choice_.replay.value_or(game::Orders{})), battle_(begin(session, scene_, choice_, playback_)),
          view_(std::make_unique<BattleView>(scene_, battle_, session.sprites())), viewport_(scene_.size),
          hud_(session, battle_, viewport_, choice_.replay.has_value()), reloader_(session, files()),
          next_level_(level_after(choice_.level)) {
        pace_.paused = !choice_.replay && !battle_.crowd() && battle_.fighting();
        retried_after_ = battle_.fighting() ? 0 : battle_.wave();
        choice_.prepare = nullptr;
    }

    void frame(const Canvas& canvas, double seconds) override {
        Ui& ui = session_.ui();
        settled_ = false;
        reloader_.update(seconds, [this] { return reload(); });
        const Dialog open = dialog_;
        ui.set_live(open == Dialog::none);
        const Box room{{0, top_bar}, ui.size() - Vec2(0, bottom_bar)};
        viewport_.update(ui, room, seconds);
        play_cues(session_, view_->effects(), camera());
        const bool still = pace_.paused || open != Dialog::none;
        view_->draw(canvas, still ? camera() : shaken(session_, view_->effects(), camera()), pace_.share());
        if (ui.take_key(escape) && !hud_.cancel()) {
            dialog_ = Dialog::menu;
        }
        hud_.pass_click(overlay_);
        overlay_.watch(battle_, seconds);
        overlay_.frame(ui, battle_.simulation(), camera(), room.grown(-screen_margin), pace_.share());
        hud_.frame(view_->effects(), still, overlay_.width_taken());
        if (counts() && ui.live()) {
            novelties_.frame(battle_, camera(), room.grown(-screen_margin),
                             hud_.is_busy() || overlay_.width_taken() > 0);
        }
        if (ui.take_key('b')) {
            look_up(Dialog::bestiary);
        } else if (ui.take_key('h')) {
            look_up(Dialog::controls);
        }
        if (time_controls(session_, pace_, viewport_, count_text(battle_.census().alive, "creep"),
                          {.name = "Menu", .icon = "icon_menu", .key = escape, .bare = true}, &overlay_)) {
            dialog_ = Dialog::menu;
        }
        if (battle_.outcome() != Outcome::running && open == Dialog::none) {
            since_end_ += seconds;
            dialog_ = since_end_ >= report_delay || dialog_ == Dialog::menu ? Dialog::report : dialog_;
        }
        show(open);
        reloader_.show(room.grown(-screen_margin), script_faults(battle_.simulation()));
    }

    void advance(double seconds) override {
        if (dialog_ == Dialog::none || dialog_ == Dialog::report) {
            reloader_.guard([&] { pace_.advance(seconds, battle_.settings().simulation.hz, [this] { step(); }); });
        }
    }

    void leave() override {
        if (!settled_) {
            save();
        }
    }

    /// A battle that cannot be saved is given up only at the second asking.
    bool may_quit() override {
        settled_ = save() || std::exchange(warned_, true);
        if (!settled_) {
            session_.notify("The battle is not saved. Leave again to give it up.", seconds_to_read);
        }
        return settled_;
    }

    /// A dialog has the middle of the screen.
    NoticePlace notice_place(Vec2 size) const override {
        return dialog_ == Dialog::none ? Screen::notice_place(size)
                                       : NoticePlace{{size.x / 2, size.y}, {0.5F, 1}, size.x - 2 * screen_margin};
    }

    bool gives_way() override { return may_quit(); }
    const Simulation* simulation() const override { return &battle_.simulation(); }
    const game::Battle* battle() const override { return &battle_; }
    Camera camera() const override { return viewport_.camera(); }

private:
    enum class Dialog { none, menu, settings, bestiary, controls, giving_up, report };

    /// Whether it is saved, and earns stars.
    bool counts() const { return !choice_.replay && !battle_.crowd(); }

    bool worth_keeping() const {
        return counts() && battle_.outcome() == Outcome::running && !battle_.record().orders.empty();
    }

    /// False if there was something to save, and that failed.
    bool save() {
        const bool safe = !worth_keeping() || session_.profile().save_battle(battle_, choice_.level, choice_.file);
        warned_ = warned_ && !safe;
        return safe;
    }

    /// The scene does not know the scripts that only stock kinds name.
    std::vector<std::string> files() const {
        std::vector<std::string> all = files_of(scene_);
        const std::vector<std::string> scripts = script_files(battle_.simulation());
        all.insert(all.end(), scripts.begin(), scripts.end());
        return all;
    }

    std::vector<std::string> reload() {
        Scene scene = adapted(load_scene(choice_.file, session_.registry()), choice_);
        game::Battle other = begin(session_, scene, choice_, playback_);
        other.carry_on(battle_);
        std::swap(battle_, other); // the view and the panels refer to `battle_`
        try {
            view_ = std::make_unique<BattleView>(scene, battle_, session_.sprites());
        } catch (const Error&) {
            std::swap(battle_, other);
            throw;
        }
        if (scene.size != scene_.size) {
            viewport_ = Viewport(scene.size);
        }
        scene_ = std::move(scene);
        hud_.empty_hand();
        if (battle_.outcome() == Outcome::running && dialog_ == Dialog::report) {
            dialog_ = Dialog::none;
            since_end_ = 0;
        }
        return files();
    }

    void step() {
        const bool running = battle_.outcome() == Outcome::running;
        if (running && choice_.replay) {
            for (const Diagnostic& refusal : playback_.give_due(battle_)) {
                session_.notify(refusal.message);
            }
        } else if (running && session_.preferences().auto_start && battle_.wave() > retried_after_ &&
                   !battle_.fighting() && battle_.next_wave()) {
            hud_.give({.call = true});
        }
        battle_.step();
        view_->step();
        if (battle_.happenings().enraged > 0) {
            session_.notify("Sent back and forth once too often, the pink creeps now smash straight through.",
                            seconds_to_read);
        } else if (battle_.happenings().balked > 0) {
            session_.notify("Kept from the weakest wall, the pink creeps now smash straight through.", seconds_to_read);
        }
        if (running && battle_.outcome() != Outcome::running) {
            session_.speaker().play(battle_.outcome() == Outcome::won ? Sound::victory : Sound::defeat);
            if (counts()) {
                finish();
            }
        } else if (running && battle_.happenings().cleared) {
            session_.speaker().play(Sound::cleared);
            if (const std::int64_t left = battle_.census().alive; left > 0) {
                session_.notify("The wave is over, with " + count_text(left, "creep") + " unable to get any farther.");
            }
            save();
        }
    }

    void finish() {
        game::Profile& profile = session_.profile();
        const std::optional<int> before = profile.stars_in(choice_.level);
        profile.finish_battle(battle_, choice_.level, choice_.file);
        spoils_ = before ? spoils_of(battle_, *before, profile.stars()) : Spoils{};
    }

    /// Opens a page that leads back to where the player is now.
    void look_up(Dialog page) {
        under_page_ = std::exchange(dialog_, page);
        if (page == Dialog::bestiary) {
            bestiary_.emplace(session_, battle_.rulebook(), battle_.level());
        }
    }

    void show(Dialog open) {
        if (open == Dialog::menu) {
            menu();
        } else if (open == Dialog::giving_up) {
            ask_about_giving_up();
        } else if (open == Dialog::report) {
            report();
        } else if ((open == Dialog::settings && settings_dialog(session_)) ||
                   (open == Dialog::bestiary && !bestiary_->frame()) ||
                   (open == Dialog::controls && controls_page(session_.ui()))) {
            dialog_ = under_page_;
        }
    }

    void menu() {
        Ui& ui = session_.ui();
        const Box inside = dialog(ui, "Paused", {400, challenge_ ? 454 : 410}).grown(-28);
        const std::string mode = choice_.replay ? "Replay" : difficulty_text(choice_.settings.difficulty);
        const std::string about = battle_.crowd() ? scene_.name
                                                  : (scene_.name.empty() ? "" : scene_.name + "  ·  ") + mode +
                                                        (battle_.settings().endless ? ", endless" : "");
        const std::string twists = challenge_ ? challenge_->modifiers_text() : "";
        dialog_line(ui, inside, twists.empty() ? 52 : 44, about);
        dialog_line(ui, inside, 65, twists, theme::gold, Font::tiny);
        const auto row = [&](float index) { return dialog_row(inside, 80, index); };
        copy_button(box_at(row(5).min, {size_of(inside).x, 36}));
        if (button(ui, row(0), {.name = "Resume", .key = escape, .main = true})) {
            dialog_ = Dialog::none;
        }
        retry_button(row(1), false);
        restart_button(row(2));
        Box third{row(3).min, point_of(row(3), {0.32F, 1})};
        for (const auto& [name, page] : {std::pair{"Bestiary", Dialog::bestiary},
                                         {"Controls", Dialog::controls},
                                         {"Settings", Dialog::settings}}) {
            if (button(ui, third, {.name = name})) {
                look_up(page);
            }
            third = box_at(third.min + Vec2(0.34F * size_of(inside).x, 0), size_of(third));
        }
        if (button(ui, row(4), {.name = "Leave", .label = counts() ? "Save and leave" : "Leave"}) && may_quit()) {
            session_.go([](Session& session) { return menu_screen(session); });
        }
    }

    /// The safe answer lies where "Start again" did, so a double click loses nothing.
    void ask_about_giving_up() {
        Ui& ui = session_.ui();
        const Box inside = dialog(ui, "Start again?", {360, 294}).grown(-28);
        dialog_line(ui, inside, 66, "This battle will be lost,");
        dialog_line(ui, inside, 92, "with all that you have built.");
        if (button(ui, dialog_row(inside, 134, 0), {.name = "Keep it", .key = escape, .main = true})) {
            dialog_ = Dialog::menu;
        } else if (button(ui, dialog_row(inside, 134, 1), {.name = "Give it up"})) {
            start(battle_screen, choice_);
        }
    }

    void report() {
        Ui& ui = session_.ui();
        const Box row = battle_report(ui, battle_, 0, spoils_);
        const bool won = battle_.outcome() == Outcome::won;
        copy_button(box_at({row.max.x - 240, row.min.y - 434}, {240, 36}));
        const bool goes_on = won && next_level_ && counts();
        const auto place = [&](float index) {
            const float pitch = (size_of(row).x + 12) / (goes_on ? 4.F : 3.F);
            return box_at(row.min + Vec2(index * pitch, 0), {pitch - 12, size_of(row).y});
        };
        if (button(ui, place(0), {.name = "Levels", .icon = "icon_back", .key = escape})) {
            session_.go([level = choice_.level](Session& session) { return menu_after(session, level); });
        }
        restart_button(place(1));
        if (!won) {
            retry_button(place(2), true);
        } else if (button(ui, place(2), {.name = "Go on endless", .main = !goes_on && counts(), .enabled = counts()})) {
            hud_.give({.endless = true});
            hud_.empty_hand();
            return_to_battle();
            save();
        }
        if (goes_on && button(ui, place(3), {.name = "Next level", .key = enter, .main = true})) {
            start(new_battle_screen, {next_level_->name, next_level_->file, choice_.settings});
        }
    }

    /// Auto-start leaves the next wave to the player.
    void return_to_battle() {
        pace_.paused = false;
        retried_after_ = battle_.wave();
        dialog_ = Dialog::none;
        since_end_ = 0;
    }

    void start(decltype(&battle_screen) screen, const BattleChoice& choice) {
        session_.go([screen, choice](Session& session) { return screen(session, choice); });
    }

    void copy_button(const Box& box) {
        Ui& ui = session_.ui();
        if (challenge_ &&
            button(ui, box,
                   {.name = "Copy",
                    .font = Font::small,
                    .label = (ui.time() < copied_until_ ? "Copied " : "Copy the code ") + challenge_->code()})) {
            Clipboard().put(challenge_->code());
            copied_until_ = ui.time() + 2;
        }
    }

    void restart_button(const Box& box) {
        if (!button(session_.ui(), box, {.name = "Start again", .icon = "icon_again"})) {
            return;
        }
        if (worth_keeping()) {
            dialog_ = Dialog::giving_up;
        } else if (counts() && battle_.outcome() == Outcome::won) { // a save that is left is another battle's
            start(new_battle_screen, choice_);
        } else {
            start(battle_screen, choice_);
        }
    }

    void retry_button(const Box& box, bool main) {
        const int wave = counts() ? battle_.retry_wave() : 0;
        if (button(session_.ui(), box,
                   {.name = "Retry",
                    .key = main ? enter : 0,
                    .main = main && wave > 0,
                    .enabled = wave > 0,
                    .label = wave > 0 ? "Retry wave " + std::to_string(wave) : "Retry the wave"})) {
            while (hud_.cancel()) {
            }
            battle_.retry();
            view_ = std::make_unique<BattleView>(scene_, battle_, session_.sprites());
            return_to_battle();
        }
    }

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
};

} // namespace

std::unique_ptr<Screen> battle_screen(Session& session, BattleChoice choice) {
    return std::make_unique<BattleScreen>(session, std::move(choice));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): resuming reorders the list that it may come from
std::unique_ptr<Screen> resumed_screen(Session& session, game::SavedBattle saved) {
    const auto resume = [&](game::Battle& battle, game::Playback& /*playback*/) {
        if (!game::resume_battle(session.profile(), saved, battle, session.registry())) {
            throw Error("The saved battle cannot be resumed.");
        }
        if (battle.outcome() == Outcome::lost && battle.retry_wave() > 0) {
            battle.retry();
        }
    };
    return battle_screen(session, {saved.level, game::level_file_of(saved), saved.settings({session.settings()}),
                                   std::nullopt, resume, saved.text});
}

} // namespace throng::view
