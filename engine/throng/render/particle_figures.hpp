#pragma once

#include <throng/ecs/rows.hpp>
#include <throng/geometry/bridges.hpp>
#include <throng/render/sprites.hpp>

namespace throng {

class Simulation;

namespace detail {
struct Look;
} // namespace detail

/// A simulation's particles as figures, emitter by emitter. A particle with a Body is drawn as wide as that, and any
/// other at its sprite's own size; Scale multiplies either. One with no Image is a plain shape in its emitter's colour.
class ParticleFigures : public Figures {
public:
    /// The sprites must outlive it.
    explicit ParticleFigures(Sprites& sprites);
    ParticleFigures(const ParticleFigures&) = delete;
    ParticleFigures& operator=(const ParticleFigures&) = delete;
    ~ParticleFigures() override;

    /// Shows the simulation `share` of the way, 0..1, through its last step, if it was set to interpolate. The figures
    /// are good until it changes. One of these serves one simulation. Throws Error for a picture that cannot be read.
    const Figures& of(const Simulation& simulation, float share = 1);

    std::size_t batches() const final { return batches_.size(); }
    std::span<const Figure> batch(std::size_t index, std::vector<Figure>& room) const final;

protected:
    /// A chance to show components of your own: there is one figure for each row. It runs on several threads.
    virtual void adjust(const Rows& /*rows*/, std::span<Figure> /*figures*/) const {}

private:
    Sprites& sprites_;
    std::vector<detail::Look> looks_; ///< Two for particles with no Image, and then one for each Image::sprite.
    std::vector<Rows> tables_;
    std::vector<Rows> batches_;
    Bridges bridges_;
    float share_ = 1;
    float seconds_ = 0;
};

} // namespace throng
