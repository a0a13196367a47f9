#pragma once

#include <throng/spatial/detail/lookout.hpp>
#include <throng/spatial/detail/pair_finder.hpp>
#include <throng/spatial/detail/pair_shelf.hpp>
#include <throng/spatial/detail/spatial_index.hpp>
#include <throng/spatial/detail/survey.hpp>
#include <throng/spatial/detail/visits.hpp>

#include <functional>

namespace throng::detail {

/// Who is near whom, among the rows of a storage's groups. Each part is built when it is first asked for after a
/// change, and keeps its memory, so that a steady step allocates none.
class Space {
public:
    Space(const Storage& storage, Workers& workers)
        : storage_(storage), workers_(workers), sorters_(workers.count()), finders_(workers.count()) {}
    Space(const Space&) = delete;
    Space& operator=(const Space&) = delete;
    ~Space() = default;

    /// After positions or bodies were written in a way that the storage cannot notice.
    void forget_positions() { strips_layout_ = index_layout_ = survey_layout_ = std::nullopt; }

    /// Until then, the pairs that were kept serve later requests, though passes over them move bodies a little.
    void forget_pairs() { found_.kept = false; }

    const Strips& strips(Whom whom = Whom::everyone);
    const SpatialIndex& index();
    Survey& survey();

    struct PairRequest {
        Members members;
        Whom whom = Whom::everyone;
        std::int64_t step = 0;
        bool keep = false; ///< Another may follow, for no more than `whom`.
    };
    /// Gets some pairs, and the number of the task that has them.
    using Resolver = std::function<void(std::span<const Pair>, std::size_t task)>;
    struct Prospect {
        std::size_t tasks;
        std::span<const std::uint32_t> awake; ///< As Strips::awake.
    };
    /// Call it before `for_pairs`.
    Prospect prepare_pairs(const PairRequest& request);
    /// Finds the pairs among the members, and resolves them side by side where they share no body.
    void for_pairs(const PairRequest& request, const Resolver& resolve);

    /// Shows the members what is round them. They take turns by the strips as last built, each once in `period` steps.
    void for_sightings(Members members, std::int64_t step, std::size_t period, const Lookout::Viewer& view) {
        lookout_.show(members, static_cast<std::size_t>(step) % period, period, sorters_, view);
    }

    /// Puts the rows of its storage's large tables in the order of the sorted strips, so that neighbours are near in
    /// memory too.
    void tidy(Storage& storage);

private:
    class Pairing;

    /// What the last search for pairs has left.
    struct Found {
        std::size_t runs = 0;
        PairShelf of_giants;
        bool kept = false; ///< Only then do the rest hold.
        PairShelf others;
        std::vector<std::uint8_t> members;
        std::vector<std::uint32_t> awake;
    };

    void sort_marks();
    void list_orders();

    const Storage& storage_;
    Workers& workers_;
    Strips strips_;
    SpatialIndex index_{strips_};
    Survey survey_;
    Lookout lookout_{strips_, workers_};
    // The Storage::particle_layout that each was built for.
    std::optional<std::uint64_t> strips_layout_;
    std::optional<std::uint64_t> index_layout_;
    std::optional<std::uint64_t> survey_layout_;

    std::vector<StripSorter> sorters_; ///< For each worker.
    std::vector<PairFinder> finders_;  ///< For each worker.
    Found found_;
    Visits giants_visits_;
    std::vector<std::uint32_t> order_;         ///< The new order of every table's rows, one table after another.
    std::vector<std::uint32_t> order_cursors_; ///< For each table.
    std::vector<std::uint32_t> table_of_page_;
};

} // namespace throng::detail
