#pragma once

#include <throng/crowd/detail/fields/atlas.hpp>
#include <throng/particles/action.hpp>

namespace throng::crowd {

class Guide;

/// The ground of one emitter's particles. Its behaviours fill it in, and it is planned when they all have.
struct Terrain {
    std::shared_ptr<Shapes> obstacles = std::make_shared<Shapes>();
    std::shared_ptr<Shapes> rough = std::make_shared<Shapes>();
    std::shared_ptr<Shapes> avoided = std::make_shared<Shapes>();
    std::shared_ptr<const Shapes> immovables;
    std::shared_ptr<const Guide> guide; ///< Of those who follow a path.
    bool finds_ways = false;            ///< Some of them go over open ground by fields, and Blocks hold them.
    bool only_finds_ways = false;       ///< They all do, so none needs to look round.

    /// These are complete by the time that passes run. The atlas is null if no field can be needed.
    std::shared_ptr<Patron> patron = std::make_shared<Patron>();
    const Atlas* atlas = nullptr;
    Ground solid; ///< What stops a body. To ways, what is avoided is solid too.

    const Ground& ground() const { return patron->ground; }
};

} // namespace throng::crowd
