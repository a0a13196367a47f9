#pragma once

#include <game/rules/tracks.hpp>
#include <game/view/paint/level_landscape.hpp>

namespace throng::view {

/// The picture of a battle, without the interface.
class BattleView {
public:
    /// The battle and the sprites must outlive it. Throws Error for a picture that cannot be read.
    BattleView(const Scene& scene, const game::Battle& battle, Sprites& sprites);

    /// Call it after each Battle::step, also one that does nothing.
    void step();
    Effects& effects() { return effects_; }
    /// `share` is how far through the last step to draw.
    void draw(const Canvas& canvas, const Camera& camera, float share = 1);
    /// Only the landscape. The next `draw` paints all of its own anew.
    void draw_ground(const Canvas& canvas, const Camera& camera);

private:
    class Creeps final : public ParticleFigures {
    public:
        explicit Creeps(Sprites& sprites);

    private:
        void adjust(const Rows& rows, std::span<Figure> figures) const override;

        SpriteId remains_;
    };

    /// A bubble round each creep that has a shield.
    class Shields final : public ParticleFigures {
    public:
        explicit Shields(Sprites& sprites) : ParticleFigures(sprites), bubble_(sprites.load("bubble")) {}

    private:
        void adjust(const Rows& rows, std::span<Figure> figures) const override;

        SpriteId bubble_;
    };

    struct Turret {
        float degrees = -90;
        float recoil = 0; ///< 1 just after a shot.
    };

    /// A shot of a designer's own that struck at once, and is shown on its way all the same.
    struct Streak {
        game::Firing firing;
        double began = 0; ///< On the view's clock.
    };

    void look_for_shields();
    void turn_turrets();
    void add_track(const game::Track& track, double step, const Canvas& canvas, const Camera& camera);
    void add_tower(const game::Tower& tower);
    void add_pool(const game::Shot& shot, double step);
    void add_shot(const game::Shot& shot, double step);
    void add_streak(const Streak& streak);
    /// Gives the figure the sprite, at its own size unless `across` is above 0.
    void add_own_shot(std::string_view sprite, Figure figure, float across, double age);
    void draw_health(const Canvas& canvas, const Camera& camera) const;

    const game::Battle& battle_;
    Sprites& sprites_;
    std::vector<SpriteDesign> designs_; ///< Views share the sprites, so each defines its own before it draws.
    Landscape landscape_;
    CrowdRenderer renderer_;
    Creeps creeps_;
    Shields shields_;
    double shields_until_ = 0; ///< They are drawn only for a while after one was seen, as that takes all creeps.
    Effects effects_;
    game::Tracks tracks_;
    std::int64_t steps_seen_;
    bool advancing_ = false;
    double seconds_ = 0; ///< The clock of the animations, which also runs between waves.
    std::vector<Streak> streaks_;
    std::vector<Turret> turrets_; ///< By Tower::number.
    std::vector<Figure> figures_;
};

} // namespace throng::view
