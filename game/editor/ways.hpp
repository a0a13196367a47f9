#pragma once

#include <game/editor/document/version.hpp>
#include <game/view/hud/overlay_ways.hpp>

namespace throng::editor {

/// The ways of those who find their own, over the map as it is written: every route, and the field of one of them.
class Ways {
public:
    /// From one place to the next.
    struct Stretch {
        std::string id; ///< Of the node of its path or its emitter.
        Zone goal;
        view::Route route;
        std::optional<Vec2> cut; ///< A start from which there is no way.
        std::string cut_for;     ///< Empty if it is cut for all.
    };

    /// Finds them anew if anything has changed. The version must have no errors, or be null. The field is that of the
    /// path's point or the emitter that was last `selected`.
    void show(const std::shared_ptr<const Version>& version, const std::string& selected);
    /// `view` takes the world to the interface's units.
    void draw(view::Ui& ui, const Camera& view);

    std::span<const Stretch> stretches() const { return stretches_; }

private:
    void find();

    std::shared_ptr<const Version> version_;
    std::string selected_;
    std::string followed_; ///< The last selection that lay in a stretch's node.
    std::vector<Stretch> stretches_;
    std::optional<WayMap> field_;
};

} // namespace throng::editor
