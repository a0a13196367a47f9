#pragma once

#include <throng/ecs/rows.hpp>
#include <throng/render/sprites.hpp>

namespace throng {

class Simulation;

/// A simulation's particles as figures, emitter by emitter. A particle with a Body is drawn as wide as that, and any
/// other at its sprite's own size; Scale multiplies either. One with no Image is a plain shape in its emitter's colour.
class ParticleFigures : public Figures {
public:
    /// The sprites must outlive it.
    explicit ParticleFigures(Sprites& sprites) : sprites_(sprites) {}

    /// Shows the simulation `share` of the way, 0..1, through its last step, if it was set to interpolate. The figures
    /// are good until it changes. One of these serves one simulation. Throws Error for a picture that cannot be read.
    const Figures& of(const Simulation& simulation, float share = 1);

    std::size_t batches() const final { return batches_.size(); }
    std::span<const Figure> batch(std::size_t index, std::vector<Figure>& room) const final;

protected:
    /// A chance to show components of your own: there is one figure for each row. It runs on several threads.
    virtual void adjust(const Rows& /*rows*/, std::span<Figure> /*figures*/) const {}

private:
    struct Look {
        Figure figure;
        float size_per_radius = 2;
        float frame_rate = 0; ///< 0 for a still picture.
        unsigned frames = 1;
        bool timed = false; ///< It plays from the particle's birth. Stock sprites play while it moves.
    };

    Look look_of(std::string_view name, int frames);
    void dress(const Rows& rows, std::span<Figure> figures) const;
    void place(const Rows& rows, std::span<Figure> figures) const;

    Sprites& sprites_;
    std::vector<Look> looks_;       ///< By Image::sprite.
    std::vector<Look> plain_looks_; ///< For those with no Image: without a Heading, and with one.
    std::vector<Rows> batches_;
    float share_ = 1;
    float seconds_ = 0;
};

} // namespace throng
