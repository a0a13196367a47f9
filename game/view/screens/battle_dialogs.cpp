// A battle's menu, its report, and the pages that they lead to.
#include <game/view/screens/battle_screen.hpp>

#include <game/view/hud/controls_page.hpp>
#include <game/view/hud/settings_dialog.hpp>
#include <game/view/screens/menu_code.hpp>
#include <game/view/screens/saved_battles.hpp>
#include <game/view/ui/dialogs.hpp>

namespace throng::view {

void BattleScreen::look_up(Dialog page) {
    under_page_ = std::exchange(dialog_, page);
    if (page == Dialog::bestiary) {
        bestiary_.emplace(session_, battle_.rulebook(), battle_.level());
    }
}

void BattleScreen::show(Dialog open) {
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

void BattleScreen::menu() {
    Ui& ui = session_.ui();
    const std::string mode = choice_.replay ? "Replay" : difficulty_text(choice_.settings.difficulty);
    const std::string about = battle_.sandbox_crowd() ? scene_.name
                                                      : (scene_.name.empty() ? "" : scene_.name + "  ·  ") + mode +
                                                            (battle_.settings().endless ? ", endless" : "");
    const std::string twists = challenge_ ? challenge_->modifiers_text() : "";
    const bool paired = ui.low(); // two buttons to a row
    const float width = body_width(ui, paired ? 480 : 344);
    const float height = paired ? dialog_button : 48;
    const TextStyle twists_style{Font::small, theme::gold, {0.5F, 0}, width};
    const float words_height = 24 + ui.measure(twists, twists_style).y;
    const float rows = paired ? 4 : (challenge_ ? 6 : 5);
    Box body = dialog_body(ui, "Paused", {width, words_height + rows * (height + 6)});
    const Vec2 top = point_of(cut_top(body, words_height, 6), {0.5F, 0});
    ui.text(top, shortened(ui, about, width, Font::body), {Font::body, theme::faint, {0.5F, 0}});
    ui.text(top + Vec2(0, 22), twists, twists_style);
    const auto row = [&] { return cut_top(body, height, 6); };
    if (button(ui, row(), {.name = "Resume", .key = escape, .main = true})) {
        dialog_ = Dialog::none;
    }
    const Box again = row();
    retry_button(paired ? part_of_row(again, 1, 2) : again, false);
    restart_button(paired ? part_of_row(again, 0, 2) : row());
    const Box pages = row();
    std::size_t index = 0;
    for (const auto& [name, page] :
         {std::pair{"Bestiary", Dialog::bestiary}, {"Controls", Dialog::controls}, {"Settings", Dialog::settings}}) {
        if (button(ui, part_of_row(pages, index++, 3), {.name = name})) {
            look_up(page);
        }
    }
    Box last = row();
    if (challenge_) {
        copy_button(paired ? cut_right(last, width / 2 - 3, 6) : row());
    }
    if (button(ui, last, {.name = "Leave", .label = counts() ? "Save and leave" : "Leave"}) && may_quit()) {
        session_.go([](Session& session) { return menu_screen(session); });
    }
}

void BattleScreen::ask_about_giving_up() {
    const std::string answer =
        question(session_.ui(), "Start again?", {{"This battle will be lost,"}, {"with all that you have built."}},
                 {{.name = "Keep it", .key = escape, .main = true}, {.name = "Give it up"}});
    if (answer == "Keep it") {
        dialog_ = Dialog::menu;
    } else if (answer == "Give it up") {
        start(battle_screen, choice_);
    }
}

void BattleScreen::report() {
    Ui& ui = session_.ui();
    const bool won = battle_.outcome() == game::Outcome::won;
    const bool goes_on = won && next_level_ && counts();
    const std::size_t count = goes_on || challenge_ ? 4 : 3;
    Tiling tiling{0, ui.narrow() ? 2 : count, dialog_button, ui.roomy() ? 12.F : 6.F};
    const Box foot = battle_report(ui, battle_, 0, spoils_, tiling.size(count).y);
    tiling.width = size_of(foot).x;
    const auto place = [&](std::size_t index) {
        const Box cell = tiling.cell(foot.min, index);
        return index + 1 == count ? Box{cell.min, foot.max} : cell;
    };
    if (challenge_) {
        copy_button(place(3));
    }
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

void BattleScreen::return_to_battle() {
    pace_.paused = false;
    retried_after_ = battle_.wave();
    dialog_ = Dialog::none;
    since_end_ = 0;
}

void BattleScreen::start(decltype(&battle_screen) screen, const BattleChoice& choice) {
    session_.go([screen, choice](Session& session) { return screen(session, choice); });
}

void BattleScreen::copy_button(const Box& box) {
    Ui& ui = session_.ui();
    const std::string what = session_.page().empty() ? challenge_->code() : "the link";
    if (button(ui, box, {.name = "Copy", .label = (ui.time() < copied_until_ ? "Copied " : "Copy ") + what})) {
        Clipboard().put(shared_text(session_, *challenge_));
        copied_until_ = ui.time() + 2;
    }
}

void BattleScreen::restart_button(const Box& box) {
    if (!button(session_.ui(), box, {.name = "Start again", .icon = "icon_again"})) {
        return;
    }
    if (worth_keeping()) {
        dialog_ = Dialog::giving_up;
    } else if (counts() && battle_.outcome() == game::Outcome::won) { // a save that is left is another battle's
        start(new_battle_screen, choice_);
    } else {
        start(battle_screen, choice_);
    }
}

void BattleScreen::retry_button(const Box& box, bool main) {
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

} // namespace throng::view
