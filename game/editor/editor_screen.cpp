// A frame of the editor, and its dealings with the disk. editor_bars.cpp has its buttons.
#include <game/editor/editor_screen.hpp>

#include <game/editor/document/side_effects.hpp>
#include <game/editor/editor.hpp>
#include <game/editor/playtest.hpp>
#include <game/rules/pack.hpp>
#include <game/rules/plain_words.hpp>
#include <game/rules/rulebook.hpp>
#include <game/view/hud/controls.hpp>
#include <game/view/ui/boxes.hpp>
#include <game/view/ui/dialogs.hpp>

#include <throng/io/text_file.hpp>
#include <throng/script/script.hpp>

#include <filesystem>

namespace throng::editor {
namespace {

using namespace view;

constexpr float panel_width = 330;
constexpr float tools_height = 48;
constexpr float status_height = 30;

/// Of the nth rescued copy of a file, from 1.
std::string rescued_ending(int number) {
    return number == 1 ? ".unsaved" : ".unsaved-" + std::to_string(number);
}

int rescued_copies(const std::string& file) {
    int count = 0;
    while (game::is_taken(file + rescued_ending(count + 1))) {
        ++count;
    }
    return count;
}

std::string written_outside(const std::string& name, const std::string& trouble) {
    return "Something else has written " + name + ", and " + trouble +
           ". If you load it, Undo brings your version back.";
}

} // namespace

EditorScreen::EditorScreen(Session& session, const std::string& file)
    : desk_{session, Draft(file, session.registry())}, ui_(session.ui()), map_(desk_), panel_(desk_), timeline_(desk_),
      preview_(session), overlay_(&preview_.pace()) {
    ui_.insist_on_room(true);
    follow_draft();
    if (const int copies = rescued_copies(file); copies > 0) {
        session.complain("Work that was not saved last time is in " + file_name() + rescued_ending(copies));
    }
}

std::string EditorScreen::file_name() const {
    return desk_.draft.file().substr(desk_.draft.file().rfind('/') + 1);
}

std::string EditorScreen::short_name() const {
    return shortened(ui_, file_name(), 240, Font::body);
}

void EditorScreen::cheer(std::string news) {
    constexpr float seconds = 2;
    news_ = std::move(news);
    news_about_ = desk_.draft.now();
    news_until_ = ui_.time() + seconds;
}

void EditorScreen::follow_draft() {
    Draft& draft = desk_.draft;
    preview_.show(draft.sound(), desk_.wave, draft.in_gesture());
    if (const std::shared_ptr<const Version> before = draft.take_edited();
        before && before->scene && draft.now()->scene) {
        if (const std::string words = side_effect(*before->scene, *draft.now()->scene); !words.empty()) {
            const Answer undo{{.name = "Undo my edit", .key = escape, .main = true}, [this] { desk_.draft.undo(); }};
            ask({"Change the waves too?", words, {undo, {{.name = "Change them"}}}});
        }
    }
    if (draft.in_gesture() || checked_ == draft.now()) {
        return;
    }
    checked_ = draft.now();
    if (checked_->scene) { // an undo may have taken some away
        std::erase_if(desk_.selected, [&](const std::string& id) { return desk_.file().nearest(id).id() != id; });
    }
    errors_.clear();
    warnings_.clear();
    for (Diagnostic& finding : findings_in(*checked_)) {
        (finding.severity == Diagnostic::Severity::error ? errors_ : warnings_).push_back(std::move(finding));
    }
    std::vector<std::string> files = desk_.session.sprites().files();
    for (const std::vector<std::string>& more :
         {game::stock_kind_files(), std::vector{draft.file()},
          preview_.simulation() != nullptr ? script_files(*preview_.simulation()) : std::vector<std::string>(),
          draft.sound() ? draft.sound()->scene->files : std::vector<std::string>()}) {
        files.insert(files.end(), more.begin(), more.end());
    }
    watch_.watch(files);
}

void EditorScreen::follow_files(double seconds) {
    Draft& draft = desk_.draft;
    if (draft.in_gesture() || question_) {
        return;
    }
    std::vector<std::string> saved = watch_.saved(seconds);
    if (std::erase(saved, draft.file()) > 0 && draft.changed_outside()) {
        if (draft.modified()) {
            ask({"Changed outside",
                 written_outside(short_name(), "you have changes that are not saved"),
                 {{{.name = "Keep mine", .key = escape}}, {{.name = "Load it", .main = true}, [this] { load(); }}}});
        } else {
            load();
        }
    }
    // The cure for an error may be a file that is not watched, because it was missing.
    until_retry_ -= seconds;
    if (draft.now()->root && !draft.now()->scene && until_retry_ < 0) {
        until_retry_ = 1;
        draft.refresh();
    }
    if (!saved.empty()) {
        try {
            desk_.session.reload(saved, [&] { draft.refresh(); });
            preview_.repaint();
            cheer("Reloaded " + saved.back().substr(saved.back().rfind('/') + 1));
        } catch (const Error& error) {
            desk_.session.complain(error);
        }
    }
}

void EditorScreen::load() {
    panel_.form().cancel();
    map_.cancel();
    timeline_.cancel();
    try {
        desk_.draft.load();
        cheer("Reloaded " + file_name());
    } catch (const Error& error) {
        desk_.session.complain(error);
    }
}

void EditorScreen::save(const std::function<void()>& then) {
    map_.choose(Tool::select);
    if (!desk_.draft.changed_outside()) {
        return write(then);
    }
    ask({"Changed outside",
         written_outside(short_name(), "saving would overwrite that"),
         {{{.name = "Cancel", .key = escape}},
          {{.name = "Load it"}, [this] { load(); }},
          {{.name = "Overwrite"}, [this, then] { write(then); }}}});
}

void EditorScreen::write(const std::function<void()>& then) {
    try {
        desk_.draft.save();
        cheer("Saved " + file_name());
        then();
    } catch (const Error& error) {
        desk_.session.complain("Not saved: " + game::in_plain_words(error));
    }
}

void EditorScreen::pack(bool outside) {
    map_.choose(Tool::select);
    const Answer cancel{{.name = "Cancel", .key = escape}};
    const Answer close{{.name = "Close", .key = escape, .main = true}};
    if (desk_.draft.modified() || !desk_.draft.exists() || desk_.draft.changed_outside()) {
        const auto go_on = [this, outside] { save([this, outside] { pack(outside); }); };
        return ask({"Save it first?",
                    "A pack is made of the level as it is saved.",
                    {cancel, {{.name = "Save and pack", .key = enter, .main = true}, go_on}}});
    }
    try {
        const game::PackReport packed =
            game::pack_level(desk_.draft.file(), desk_.session.registry(), {.outside = outside});
        ask({"Packed",
             std::filesystem::absolute(packed.file).lexically_normal().string() + " holds " +
                 counted(std::ssize(packed.contents), "file") + ". A friend drops it on the game's window.",
             {close}});
    } catch (const game::OutsideFiles& refusal) {
        std::string words = "Whoever gets the pack would get these, which lie outside the level's folder:";
        for (const std::string& file : refusal.files) {
            words += "\n" + file;
        }
        ask({"Pack files from elsewhere?", words, {cancel, {{.name = "Pack them too"}, [this] { pack(true); }}}});
    } catch (const std::exception& error) {
        ask({"Not packed", game::in_plain_words(error), {close}});
    }
}

void EditorScreen::play(int wave) {
    timeline_.cancel();
    map_.choose(Tool::select);
    try {
        if (const std::optional<Scene>& scene = desk_.draft.now()->scene) {
            test_ = playtest(desk_.session, *scene, wave, [this] { test_over_ = true; });
        }
    } catch (const Error& error) {
        desk_.session.complain(error);
    }
}

bool EditorScreen::may_quit() {
    map_.choose(Tool::select);
    if (!desk_.draft.modified()) {
        return true;
    }
    test_over_ = test_ != nullptr;
    const char* const state = desk_.draft.deleted_outside() ? " has been deleted or moved outside the editor."
                                                            : " has changes that are not saved.";
    ask({"Save it first?",
         short_name() + state,
         {{{.name = "Cancel", .key = escape}},
          {{.name = "Don't save"}, [this] { desk_.session.quit(); }},
          {{.name = "Save and quit", .key = enter, .main = true},
           [this] { save([this] { desk_.session.quit(); }); }}}});
    return false;
}

void EditorScreen::ask(Question question) {
    panel_.form().cancel();
    question_ = std::move(question);
}

void EditorScreen::show_question() {
    constexpr float between = 11;
    const TextStyle style{Font::body, theme::text, {0.5F, 0}, 564};
    const float height = std::clamp(ui_.measure(question_->words, style).y + 184, 244.F, ui_.size().y - 16);
    Box inside = dialog(ui_, question_->title, {620, height}).grown(-28);
    ui_.text(point_of(inside, {0.5F, 0}) + Vec2(0, 60), question_->words, style);
    const Box row = cut_bottom(inside, dialog_button);
    const std::vector<Answer>& answers = question_->answers;
    std::function<void()> chosen;
    for (std::size_t index = 0; index < answers.size(); ++index) {
        if (button(ui_, part_of_row(row, index, answers.size(), between), answers[index].button)) {
            chosen = answers[index].then;
        }
    }
    if (chosen) {
        question_.reset(); // first, since an answer may lead to another question
        chosen();
    }
}

void EditorScreen::edit(const Canvas& canvas, double seconds) {
    Form& form = panel_.form();
    follow_files(seconds);
    const bool had_question = question_.has_value();
    const bool had_menu = form.has_menu();
    ui_.set_live(!had_question && !had_menu);
    typing_ = form.take_input();

    const Vec2 size = ui_.size();
    const Box side{{size.x - panel_width - screen_margin, view::top_bar + 4},
                   size - Vec2(screen_margin, status_height + 6)};
    const Box waves{{screen_margin, side.max.y - timeline_.lay_out()}, {side.min.x - screen_margin, side.max.y}};
    const Box room{{screen_margin, side.min.y + tools_height},
                   {waves.max.x, waves.min.y - (size_of(waves).y > 0 ? 4.F : 0.F)}};
    map_.update(room, seconds, !typing_);
    if (map_.take_picked()) {
        panel_.show_selection();
    }
    follow_draft();
    if (!ui_.covers(ui_.input().pointer) && ui_.input().pointer.x >= 0) {
        preview_.set_pointer(map_.camera().to_world(ui_.input().pointer));
    }
    preview_.frame(canvas, map_.camera(), seconds);
    if (!overlay_.shows_ways()) { // which are those that the crowd is using
        ways_.show(desk_.draft.sound(), desk_.sole());
        ways_.draw(ui_, {map_.camera().scale / ui_.unit(), map_.camera().origin / ui_.unit()});
    }
    map_.draw();
    if (const Simulation* const crowd = preview_.simulation()) {
        if (map_.click()) {
            overlay_.pick(*crowd, map_.camera(), *map_.click());
        }
        preview_.let_watch(overlay_, seconds);
        overlay_.frame(ui_, *crowd, map_.camera(), room, preview_.pace().share());
    }
    show_findings(room);
    timeline_.lay_out(); // the map may have changed the file
    const Timeline::Wishes wishes = timeline_.frame(waves, preview_.seconds(), !typing_);
    if (wishes.picked) {
        panel_.show_selection();
    }
    if (wishes.seek) {
        preview_.seek(*wishes.seek);
    }
    if (wishes.play) {
        play(static_cast<int>(desk_.wave) + 1);
    }
    tool_bar({screen_margin, side.min.y});
    top_bar({Vec2(screen_margin), {size.x - screen_margin, view::top_bar - 2}});
    panel_.frame(side);
    if (const std::optional<int> wave = form.take_wave_to_play()) {
        play(*wave);
    }
    status_bar({{0, size.y - status_height}, size});
    if (had_menu) {
        form.show_menu();
    } else if (had_question) {
        show_question();
    }
}

void EditorScreen::frame(const Canvas& canvas, double seconds) {
    if (std::exchange(test_over_, false)) {
        test_.reset();
    }
    try {
        if (test_) {
            test_->advance(seconds); // here, so that a failed step ends the test and not the editor
            test_->frame(canvas, seconds);
        } else {
            edit(canvas, seconds);
        }
    } catch (const std::exception& fault) {
        if (!test_) {
            throw;
        }
        desk_.session.complain(fault);
        test_over_ = true;
    }
}

std::string EditorScreen::rescue() {
    if (!desk_.draft.modified()) {
        return {};
    }
    std::error_code failure;
    std::string cause;
    for (const std::filesystem::path& place :
         {std::filesystem::path(desk_.draft.file()), std::filesystem::temp_directory_path(failure) / file_name()}) {
        const std::string copy = place.string() + rescued_ending(rescued_copies(place) + 1);
        try {
            save_text(copy, desk_.draft.now()->text);
            return "your unsaved work is in " + copy;
        } catch (const Error& error) {
            cause = error.what();
        }
    }
    return "your unsaved work is lost: " + cause;
}

std::unique_ptr<Screen> editor_screen(Session& session, const std::string& file) {
    return std::make_unique<EditorScreen>(session, file);
}

} // namespace throng::editor
