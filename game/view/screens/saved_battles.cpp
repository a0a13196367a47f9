#include <game/view/screens/saved_battles.hpp>

#include <game/rules/challenge.hpp>
#include <game/view/screens/screens.hpp>
#include <game/view/ui/dialogs.hpp>

#include <throng/scene/json.hpp>

#include <chrono>
#include <filesystem>

namespace throng::view {
namespace {

std::string age_text(double time) {
    const double now = std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
    const double age = now - std::clamp(time, 0., now);
    for (const auto& [seconds, noun] : {std::pair{86'400., "day"}, {3600., "hour"}, {60., "minute"}}) {
        if (age >= seconds) {
            return counted(static_cast<std::int64_t>(age / seconds), noun) + " ago";
        }
    }
    return "just now";
}

/// Empty if the level gives itself none.
std::string name_in(const std::string& level_text) {
    try {
        const Value level = parse_json(level_text);
        const Value* const name = level.find("name");
        return name != nullptr ? name->text : "";
    } catch (const Error&) {
        return {};
    }
}

} // namespace

std::string difficulty_text(game::Difficulty difficulty) {
    return game::title_of(name_of(difficulty));
}

std::string mode_text(const game::SavedBattle& saved) {
    return difficulty_text(saved.difficulty) + (saved.endless || saved.carried_on ? ", endless" : "");
}

std::string progress_text(const game::SavedBattle& saved) {
    return (saved.lost ? "Lost in wave " : "Left in wave ") + std::to_string(std::max(saved.wave, 1));
}

std::string summary_text(const game::SavedBattle& saved) {
    const std::optional<game::Challenge> challenge = game::Challenge::of_level(saved.level);
    return progress_text(saved) + "  ·  " + mode_text(saved) + (challenge ? "  ·  " + challenge->code() : "") +
           (saved.time > 0 ? "  ·  " + age_text(saved.time) : "");
}

void progress_tag(Ui& ui, Vec2 corner, const game::SavedBattle& saved) {
    const std::string text = progress_text(saved);
    const Box box = box_at(corner, ui.measure(text, {Font::small}) + Vec2(16, 10));
    ui.fill(box, theme::panel, 8);
    ui.outline(box, theme::gold, 8);
    ui.text(point_of(box), text, {Font::small, theme::text, centred});
}

void continue_battle(Session& session, const game::SavedBattle& saved) {
    session.go([saved](Session& opened) { return resumed_screen(opened, saved); });
}

const std::string& BattleTitles::of(const game::SavedBattle& saved) {
    std::string& title = titles_[saved.slot];
    if (title.empty()) {
        const std::string name = name_in(saved.text);
        const std::string file = std::filesystem::path(saved.file).filename().string();
        if (saved.level.empty()) {
            title = name.empty() ? file : name + "  (" + file + ")";
        } else {
            title = name.empty() ? game::title_of(std::filesystem::path(saved.file).stem().string()) : name;
        }
    }
    return title;
}

bool BattleList::frame() {
    Ui& ui = session_.ui();
    const std::vector<game::SavedBattle>& battles = session_.profile().saved_battles();
    if (doomed_) {
        ask_about_deleting(*doomed_);
        return !battles.empty();
    }
    const Tiling tiling{body_width(ui, 484), 1, 56};
    const auto [body, done] = sheet(ui, "Saved battles", tiling.size(battles.size()), "Back");
    const Vec2 corner = begin_column(ui, "Battles", body, tiling.size(battles.size()).y).min;
    for (std::size_t index = 0; index < battles.size(); ++index) {
        row(tiling.cell(corner, index), battles[index]);
    }
    ui.end_scroll();
    if (!battles.empty() && ui.take_key(enter)) {
        continue_battle(session_, battles.front());
    }
    return !done && !battles.empty();
}

void BattleList::row(const Box& box, const game::SavedBattle& saved) {
    Ui& ui = session_.ui();
    const Box main{box.min, box.max - Vec2(50, 0)};
    const Press press = ui.area(saved.slot, main);
    const bool latest = &saved == &session_.profile().saved_battles().front();
    const Box face = button_face(ui, main, latest ? theme::button_main : theme::button, press);
    const Colour ink = latest ? theme::text_on_main : theme::text;
    const float width = size_of(face).x - 28;
    ui.text(face.min + Vec2(14, 17), shortened(ui, titles_.of(saved), width, Font::heading), {Font::heading, ink});
    const Font font = ui.narrow() ? Font::tiny : Font::small;
    ui.text(face.min + Vec2(14, 39), shortened(ui, summary_text(saved), width, font), {font, ink});
    if (press.clicked) {
        continue_battle(session_, saved);
    }
    if (button(ui, {{main.max.x + 6, box.min.y}, box.max},
               {.name = "Delete " + saved.slot, .icon = "icon_close", .bare = true, .label = "Delete"})) {
        doomed_ = saved;
    }
}

void BattleList::ask_about_deleting(const game::SavedBattle& saved) {
    const std::string answer =
        question(session_.ui(), "Delete it?",
                 {{titles_.of(saved), theme::gold, Font::heading}, {summary_text(saved), theme::text}},
                 {{.name = "Keep it", .key = escape, .main = true}, {.name = "Delete it"}});
    if (answer == "Delete it") {
        session_.profile().forget(saved);
    }
    if (!answer.empty()) {
        doomed_.reset();
    }
}

} // namespace throng::view
