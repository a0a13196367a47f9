#pragma once

#include <throng/particles/batch.hpp>
#include <throng/spatial/sighting.hpp>

namespace throng {

/// Some of the bodies whose turn it is to look round, and those that they see. The pass may write only to the members
/// of the parties, and only components that it reads of no others: other threads are looking at the same bodies.
class Vicinity {
public:
    /// About so often, each body is in a party.
    static constexpr int turns_a_second = 6;

    Vicinity(Sighting& sighting, const detail::PageDirectory& directory, const Step& step)
        : sighting_(&sighting), directory_(&directory), step_(&step) {}

    const Sighting& sighting() const { return *sighting_; }
    /// For the pass to work in. It keeps its memory from call to call, so that a steady step allocates none.
    std::vector<float>& scratch() const { return sighting_->scratch; }
    const Step& step() const { return *step_; }
    /// A component that the pass declared: `column[spot.number]`, or `find` and `value_or` for an optional one.
    template <class T>
    detail::PagedColumn<T> column() const {
        return directory_->column<T>();
    }

private:
    Sighting* sighting_;
    const detail::PageDirectory* directory_;
    const Step* step_;
};

} // namespace throng
