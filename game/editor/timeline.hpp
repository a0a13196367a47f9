#pragma once

#include <game/editor/document/desk.hpp>
#include <game/rules/rulebook.hpp>

namespace throng::editor {

/// A level's waves under the map: a tab for each, and the groups of the chosen one as bars along its seconds.
class Timeline {
public:
    /// What the designer did in a frame that concerns the rest of the editor.
    struct Wishes {
        bool picked = false;        ///< Selected something.
        bool play = false;          ///< From the chosen wave.
        std::optional<double> seek; ///< The second of the wave that the preview should go to.
    };

    /// The desk must outlive it.
    explicit Timeline(Desk& desk) : desk_(desk), ui_(desk.session.ui()) {}

    /// Comes first in a frame. Returns the height that it needs, which is 0 for a plain scene.
    float lay_out();
    /// `now` is the second of the wave that the preview is at. With `keys`, the arrows are its own.
    Wishes frame(const Box& box, double now, bool keys);
    /// Gives up a drag. Returns whether there was one.
    bool cancel();

private:
    enum class Part { whole, start, end };
    struct Drag {
        std::string id; ///< Of the group that is held.
        Part part = Part::whole;
        float from = 0; ///< Where the pointer went down.
        bool moved = false;
        std::vector<Node> groups; ///< All that move, as they were.
    };

    const game::Level& level() const { return *shown_->scene->section<game::Level>(); }
    Node waves() const { return Node(shown_)["level"]["waves"]; }
    float x_of(double seconds) const;
    double grain() const;
    std::vector<Node> selected_groups() const;

    void select(const std::string& id);
    void add_after(const Node& item, double later);
    void header(Box row);
    void wave_tabs(Box row);
    void ruler(const Box& box, float floor);
    void group_row(const Node& node, const Box& row);
    void follow_drag();
    void shift_times(std::span<const Node> groups, Part part, double by);

    Desk& desk_;
    view::Ui& ui_;
    VersionRef shown_; ///< Null unless it is a level.
    game::Rulebook rulebook_;
    bool open_ = true;
    Box track_;        ///< Where the bars lie.
    double span_ = 20; ///< The seconds across it, which hold still during a drag.
    float first_row_ = 0;
    std::optional<Drag> drag_;
    bool was_down_ = false;
    Wishes wishes_;
};

} // namespace throng::editor
