#pragma once

#include <game/view/paint/battle_view.hpp>

namespace throng::view {

class GifWriter;

struct Recording {
    std::string screenshot; ///< A PNG of the end; empty for none.
    std::string gif;        ///< A clip; empty for none.
    double gif_from = 0;    ///< When the clip starts, in seconds.
    /// In pixels. One that is left out follows from the other and the scene's shape; with neither, the longer is 1280.
    std::optional<int> width;
    std::optional<int> height;
};

/// Takes pictures of a run, with no display. Its functions throw Error for a file that cannot be read or written.
class Recorder {
public:
    /// With a battle, the simulation is that battle's. Both must outlive it.
    Recorder(const Recording& recording, const Scene& scene, const Simulation& simulation,
             const game::Battle* battle = nullptr);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder();

    void after_step();
    void finish();

private:
    void draw();
    void add_frame();

    Recording recording_;
    const Simulation& simulation_;
    Sprites sprites_;
    Bitmap picture_;
    Camera camera_;
    std::optional<BattleView> battle_view_;
    std::optional<SceneView> scene_view_;
    std::unique_ptr<GifWriter> gif_;
    int frames_ = 0;
};

/// Whether the file is encoded just as a Recorder does it. One that another program has made, or saved again, is not.
bool is_clip(const std::string& file);

} // namespace throng::view
