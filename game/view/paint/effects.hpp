#pragma once

#include <game/view/sound/sounds.hpp>

#include <throng/particles/simulation.hpp>
#include <throng/render/crowd_renderer.hpp>
#include <throng/render/landscape.hpp>
#include <throng/render/particle_figures.hpp>

#include <variant>

namespace throng::view {

/// A kind of decorative particle. Later ones are drawn over earlier ones.
enum class Puff {
    plate,
    ripple,
    dust,
    mist,
    piece,
    swirl,
    smoke,
    fire,
    flame,
    shock,
    tracer,
    streak,
    ray,
    spark,
    glint,
    cross,
    flash
};

/// How some puffs are set off.
struct Spray {
    Vec2 at{0, 0};
    int count = 1;
    float size = 1;    ///< Times their own.
    float reach = 1;   ///< Times their own speed. One that flies straight goes this far.
    float scatter = 0; ///< They start anywhere this near.
    float degrees = 0;
    Colour tint;
};

struct Cue {
    std::variant<Sound, std::string> sound; ///< A stock one, or a file.
    Vec2 at;
};

/// Sparks, smoke and debris: a second simulation, which nothing in the first depends on.
class Effects {
public:
    /// Both must outlive it.
    Effects(Sprites& sprites, Landscape& landscape, int hz);

    void spray(Puff puff, const Spray& spray);
    /// Fire, smoke, a shock wave and a scorch mark.
    void blast(Vec2 at, float radius, bool scorches = true);
    void stain(std::string_view sprite, Vec2 at, float size, Colour colour);
    void cue(const std::variant<Sound, std::string>& sound, Vec2 at);
    Random& random() { return random_; }

    void step();
    const Figures& figures(float share) { return figures_.of(simulation_, share); }
    /// How far the picture is shaken now, in world units.
    Vec2 shake() const;
    /// The sounds since the last call, at most one of each kind.
    std::vector<Cue> take_cues();

private:
    Sprites& sprites_;
    Landscape& landscape_;
    Simulation simulation_;
    ParticleFigures figures_;
    Random random_{1};
    float tremor_ = 0;
    std::vector<Cue> cues_;
};

} // namespace throng::view
