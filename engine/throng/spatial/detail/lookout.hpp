#pragma once

#include <throng/spatial/detail/strip_sorter.hpp>
#include <throng/spatial/sighting.hpp>

#include <functional>

namespace throng::detail {

/// Shows bodies what is round them. Bands of a few strips take turns; a band is sorted, and then cut into slices by x,
/// so that any crowd makes enough tasks.
class Lookout {
public:
    using Viewer = std::function<void(Sighting&)>;

    Lookout(const Strips& strips, Workers& workers) : strips_(strips), workers_(workers), sightings_(workers.count()) {}

    /// For the bands `first`, and every `period`th after it.
    void show(Members members, std::size_t first, std::size_t period, std::span<StripSorter> sorters,
              const Viewer& view);

    static constexpr std::size_t strips_in_a_band = 4;

    /// Rows of bodies, each sorted by x.
    struct Band {
        std::size_t first_strip = 0;
        std::span<Entry> large; ///< Those in sight of it.
        float largest = 0;      ///< Of their radii.
        /// The ordinary ones of its strips, and of one more on either side.
        std::array<std::span<Entry>, strips_in_a_band + 2> rows{};
    };
    /// Those of a band whose turn it is, by their x.
    struct Slice {
        const Band* band;
        float left;
        float right;
    };

private:
    void list_large(Members members, std::size_t first, std::size_t period);
    void list_bands(std::size_t first, std::size_t period);
    void sort_bands(Members members, std::span<StripSorter> sorters);
    void cut_slices();

    const Strips& strips_;
    Workers& workers_;
    std::vector<Sighting> sightings_; ///< For each worker.
    std::vector<Entry> large_;        ///< Band after band.
    std::vector<std::size_t> large_starts_;
    std::vector<Entry> ordinary_;
    std::vector<Band> bands_;
    std::vector<Slice> slices_;
};

} // namespace throng::detail
