// A battle's menu, its report, and the pages that they lead to.
#include <game/view/screens/battle_screen.hpp>

#include <game/view/hud/controls_page.hpp>
#include <game/view/screens/saved_battles.hpp>
#include <game/view/ui/clipboard.hpp>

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
    for (const auto& [name, page] :
         {std::pair{"Bestiary", Dialog::bestiary}, {"Controls", Dialog::controls}, {"Settings", Dialog::settings}}) {
        if (button(ui, third, {.name = name})) {
            look_up(page);
        }
        third = box_at(third.min + Vec2(0.34F * size_of(inside).x, 0), size_of(third));
    }
    if (button(ui, row(4), {.name = "Leave", .label = counts() ? "Save and leave" : "Leave"}) && may_quit()) {
        session_.go([](Session& session) { return menu_screen(session); });
    }
}

void BattleScreen::ask_about_giving_up() {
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

void BattleScreen::report() {
    Ui& ui = session_.ui();
    const Box row = battle_report(ui, battle_, 0, spoils_);
    const bool won = battle_.outcome() == game::Outcome::won;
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
    if (challenge_ &&
        button(ui, box,
               {.name = "Copy",
                .font = Font::small,
                .label = (ui.time() < copied_until_ ? "Copied " : "Copy the code ") + challenge_->code()})) {
        Clipboard().put(challenge_->code());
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
