#include <game/view/screens/battle_screen.hpp>

#include <game/rules/resumption.hpp>

#include <throng/script/script.hpp>

namespace throng::view {
namespace {

using game::Outcome;

/// The end of a battle is left on show for this long before its report covers it.
constexpr double report_delay = 1.2;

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
    if (choice.wind_on) {
        choice.wind_on(battle, playback);
    }
    return battle;
}

/// What a view that cannot hold the whole map begins with: the place of the hint, or else the player's last tower.
Vec2 focus_of(const game::Battle& battle, Vec2 size) {
    if (const game::Hint* const hint = battle.hint(); hint != nullptr && hint->at) {
        return *hint->at;
    }
    return battle.towers().empty() ? size / 2.F : battle.tower(battle.towers().back()).at;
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

} // namespace

BattleScreen::BattleScreen(Session& session, BattleChoice choice)
    : session_(session), choice_(std::move(choice)),
      scene_(adapted(game::load_level(choice_.file, choice_.spare_text, session.registry(),
                                      [&](std::string news) { session.complain(std::move(news)); }),
                     choice_)),
      playback_(choice_.replay.value_or(game::Orders{})), battle_(begin(session, scene_, choice_, playback_)),
      view_(std::make_unique<BattleView>(scene_, battle_, session.sprites())),
      viewport_(scene_.size, focus_of(battle_, scene_.size)),
      hud_(session, battle_, viewport_, choice_.replay.has_value()), reloader_(session, files()),
      next_level_(level_after(choice_.level)) {
    pace_.paused = !choice_.replay && !battle_.sandbox_crowd() && battle_.fighting();
    retried_after_ = battle_.fighting() ? 0 : battle_.wave();
    choice_.wind_on = nullptr;
}

void BattleScreen::frame(const Canvas& canvas, double seconds) {
    Ui& ui = session_.ui();
    settled_ = false;
    reloader_.update(seconds, [this] { return reload(); });
    const Dialog open = dialog_;
    ui.set_live(open == Dialog::none);
    const Box room = hud_.lay_out(*view_);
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
        novelties_.frame(battle_, camera(), room.grown(-screen_margin), hud_.is_busy() || overlay_.width_taken() > 0);
    }
    if (ui.take_key('b')) {
        look_up(Dialog::bestiary);
    } else if (ui.take_key('h')) {
        look_up(Dialog::controls);
    }
    if (time_controls(session_, pace_, viewport_, counted(battle_.census().alive, "creep"),
                      {.name = "Menu", .icon = "icon_menu", .key = escape, .bare = true}, overlay_)) {
        dialog_ = Dialog::menu;
    }
    if (battle_.outcome() != Outcome::running && open == Dialog::none) {
        since_end_ += seconds;
        dialog_ = since_end_ >= report_delay || dialog_ == Dialog::menu ? Dialog::report : dialog_;
    }
    show(open);
    reloader_.show(room.grown(-screen_margin), script_faults(battle_.simulation()));
}

void BattleScreen::advance(double seconds) {
    if (dialog_ == Dialog::none || dialog_ == Dialog::report) {
        reloader_.guard([&] { pace_.advance(seconds, battle_.settings().simulation.hz, [this] { step(); }); });
    }
}

void BattleScreen::keep() {
    if (worth_keeping() && battle_.hash() != kept_hash_) {
        save();
    }
}

void BattleScreen::leave() {
    if (!settled_) {
        save();
    }
}

bool BattleScreen::may_quit() {
    settled_ = save() || std::exchange(warned_, true);
    if (!settled_) {
        session_.complain("The battle is not saved. Leave again to give it up.");
    }
    return settled_;
}

NoticePlace BattleScreen::notice_place(Vec2 size) const {
    return dialog_ == Dialog::none ? Screen::notice_place(size)
                                   : NoticePlace{{size.x / 2, size.y}, {0.5F, 1}, size.x - 2 * screen_margin};
}

bool BattleScreen::worth_keeping() const {
    return counts() && battle_.outcome() == Outcome::running && !battle_.record().orders.empty();
}

bool BattleScreen::save() {
    const bool safe = !worth_keeping() || session_.profile().save_battle(battle_, choice_.level, choice_.file);
    warned_ = warned_ && !safe;
    kept_hash_ = safe && worth_keeping() ? battle_.hash() : 0;
    return safe;
}

std::vector<std::string> BattleScreen::files() const {
    std::vector<std::string> all = files_of(scene_);
    const std::vector<std::string> scripts = script_files(battle_.simulation());
    all.insert(all.end(), scripts.begin(), scripts.end());
    return all;
}

std::vector<std::string> BattleScreen::reload() {
    Scene scene = adapted(load_scene(choice_.file, session_.registry()), choice_);
    game::Battle other = begin(session_, scene, choice_, playback_);
    other.carry_on(battle_);
    reloader_.swap_in(battle_, std::move(other), scene, view_);
    if (scene.size != scene_.size) {
        viewport_ = Viewport(scene.size, focus_of(battle_, scene.size));
    }
    scene_ = std::move(scene);
    hud_.empty_hand();
    if (battle_.outcome() == Outcome::running && dialog_ == Dialog::report) {
        dialog_ = Dialog::none;
        since_end_ = 0;
    }
    return files();
}

void BattleScreen::step() {
    const bool running = battle_.outcome() == Outcome::running;
    if (running && choice_.replay) {
        for (const Diagnostic& refusal : playback_.give_due(battle_)) {
            session_.notify(refusal.message);
        }
    } else if (running && session_.preferences().auto_start && battle_.wave() > retried_after_ && !battle_.fighting() &&
               battle_.next_wave()) {
        hud_.give({.call = true});
    }
    battle_.step();
    view_->step();
    if (battle_.happenings().enraged > 0) {
        session_.complain("Sent back and forth once too often, the pink creeps now smash straight through.");
    } else if (battle_.happenings().balked > 0) {
        session_.complain("Kept from the weakest wall, the pink creeps now smash straight through.");
    }
    if (running && battle_.outcome() != Outcome::running) {
        session_.speaker().play(battle_.outcome() == Outcome::won ? Sound::victory : Sound::defeat);
        if (counts()) {
            finish();
        }
    } else if (running && battle_.happenings().cleared) {
        session_.speaker().play(Sound::cleared);
        if (const std::int64_t left = battle_.census().alive; left > 0) {
            session_.notify("The wave is over, with " + counted(left, "creep") + " unable to get any farther.");
        }
        save();
    }
}

void BattleScreen::finish() {
    game::Profile& profile = session_.profile();
    const std::optional<int> before = profile.stars_in(choice_.level);
    profile.finish_battle(battle_, choice_.level, choice_.file);
    spoils_ = before ? spoils_of(battle_, *before, profile.stars()) : Spoils{};
}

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
