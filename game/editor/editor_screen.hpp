#pragma once

#include <game/editor/forms/side_panel.hpp>
#include <game/editor/grips/map_editor.hpp>
#include <game/editor/preview.hpp>
#include <game/editor/timeline.hpp>
#include <game/editor/ways.hpp>
#include <game/view/hud/overlay.hpp>
#include <game/view/screens/file_watch.hpp>

namespace throng::editor {

class EditorScreen final : public view::Screen {
public:
    EditorScreen(view::Session& session, const std::string& file);

    void leave() override { ui_.insist_on_room(false); }
    void frame(const Canvas& canvas, double seconds) override;
    bool may_quit() override;
    std::string rescue() override;

    const Simulation* simulation() const override { return test_ ? test_->simulation() : preview_.simulation(); }
    const game::Battle* battle() const override { return test_ ? test_->battle() : nullptr; }
    Camera camera() const override { return test_ ? test_->camera() : map_.camera(); }

private:
    struct Answer {
        view::Button button;
        std::function<void()> then = [] {};
    };
    struct Question {
        std::string title;
        std::string words;
        std::vector<Answer> answers;
    };

    // editor_screen.cpp
    void edit(const Canvas& canvas, double seconds);
    void follow_draft();
    void follow_files(double seconds);
    void load();
    /// `then` is called if it has been saved.
    void save(const std::function<void()>& then = [] {});
    void write(const std::function<void()>& then);
    /// With `outside`, also the files from outside the level's folder.
    void pack(bool outside);
    void play(int wave);
    void ask(Question question);
    void show_question();
    void cheer(std::string news);
    std::string file_name() const;
    /// The file's name, cut short to suit a question.
    std::string short_name() const;

    // editor_bars.cpp
    void top_bar(const Box& box);
    void view_buttons(Box box);
    void tool_bar(Vec2 corner);
    void outline_buttons(Box row);
    void sprite_buttons(Box row);
    void selection_buttons(Box row);
    void status_bar(const Box& box);
    void show_findings(const Box& room);

    Desk desk_;
    view::Ui& ui_;
    MapEditor map_;
    SidePanel panel_;
    Timeline timeline_;
    Preview preview_;
    Ways ways_;
    view::Overlay overlay_;
    view::FileWatch watch_;
    std::unique_ptr<view::Screen> test_; ///< While the designer plays.
    bool test_over_ = false;
    bool typing_ = false;

    std::shared_ptr<const Version> checked_;
    std::vector<Diagnostic> errors_;
    std::vector<Diagnostic> warnings_;
    double until_retry_ = 0;
    std::optional<Question> question_;
    std::string news_;
    std::weak_ptr<const Version> news_about_; ///< The news is stale once there is another.
    float news_until_ = 0;
};

} // namespace throng::editor
