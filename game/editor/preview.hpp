#pragma once

#include <game/editor/document/version.hpp>
#include <game/rules/battle.hpp>
#include <game/view/hud/overlay.hpp>
#include <game/view/pace.hpp>
#include <game/view/session.hpp>

#include <throng/render/crowd_renderer.hpp>
#include <throng/render/landscape.hpp>
#include <throng/render/particle_figures.hpp>

namespace throng::editor {

/// The map as it will look, with a crowd that goes on flowing while the file changes. A level sends one of its waves
/// again and again, in a battle with no towers. A scene with roads and no emitters gets walkers at each entrance.
class Preview {
public:
    /// The session must outlive it.
    explicit Preview(view::Session& session);

    /// The version must have no errors. What cannot be shown of it is left as it was, and `faults` says why.
    /// `wave` is an index. While a thing is `dragged`, a battle follows only as often as leaves the drag smooth.
    void show(const std::shared_ptr<const Version>& version, std::size_t wave, bool dragged);
    /// Paints the map afresh, for when a picture has changed.
    void repaint();
    void restart();
    /// Hurries to that second of the wave.
    void seek(double to);
    /// How far the wave has got.
    double seconds() const;
    void set_pointer(Vec2 world);
    void let_watch(view::Overlay& overlay, double seconds);
    void frame(const Canvas& canvas, const Camera& camera, double seconds);

    view::Pace& pace() { return pace_; }
    /// Null until something has been shown.
    const Simulation* simulation() const { return battle_ ? &battle_->simulation() : simulation_.get(); }
    const std::vector<Diagnostic>& faults() const { return faults_; }

private:
    void update_crowd();
    void update_battle();
    void step();
    void paint(const LandscapeDesign& design);
    void advance(double seconds);
    template <class Work>
    void guarded(const Work& work);

    view::Session& session_;
    std::shared_ptr<const Version> version_;
    std::size_t wave_ = 0;
    bool stale_ = false;                           ///< The crowd is not yet that of the version and the wave.
    std::chrono::steady_clock::time_point rested_; ///< When a drag may next make a new battle.
    std::unique_ptr<game::Battle> battle_;         ///< There is at most one of these two.
    std::unique_ptr<Simulation> simulation_;
    std::unique_ptr<ParticleFigures> figures_;
    std::unique_ptr<Landscape> landscape_;
    CrowdRenderer renderer_;
    view::Pace pace_;
    /// What the simulation was made from, as texts to compare.
    std::string cast_;
    std::string marches_;
    std::vector<std::string> roads_;
    int head_start_ = 0; ///< Steps to hurry through, so that the road is soon full or a second is reached.
    std::vector<Diagnostic> faults_;
};

} // namespace throng::editor
