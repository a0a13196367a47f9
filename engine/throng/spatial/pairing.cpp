// Finds pairs. A strip is fetched, sorted, searched and resolved in one go, while it is in the cache.
#include <throng/spatial/space.hpp>

namespace throng::detail {
namespace {

/// Thin strips are resolved together until they have this many pairs, which fills the kernels' vectors.
constexpr std::size_t pairs_worth_a_call = 512;
/// A pass may take its pairs from all over a list. No list is longer than this, so that its bodies stay in the cache.
constexpr std::size_t most_pairs_in_a_call = 8192;

bool are_among(Members some, Members all) {
    return all.empty() || (!some.empty() && std::equal(some.begin(), some.end(), all.begin(), std::less_equal<>()));
}

} // namespace

class Space::Pairing {
public:
    Pairing(Space& space, const PairRequest& request, const Resolver& resolver)
        : space_(space), strips_(space.strips_), found_(space.found_), request_(request), resolver_(resolver) {}

    void find_and_resolve() {
        found_.runs = strips_.runs().size() - 1;
        found_.of_giants.clear(found_.runs, space_.workers_.count());
        if (request_.keep) {
            found_.others.clear(found_.runs, space_.workers_.count());
            found_.members.assign(request_.members.begin(), request_.members.end());
            found_.awake.assign(strips_.awake().begin(), strips_.awake().end());
        }
        space_.giants_visits_.plan(strips_, request_.members, request_.step);
        for_runs([&](std::size_t run, std::size_t worker) { search(run, worker); });
        // A giant may be in any number of runs, so its pairs have waited.
        for (std::size_t run = 0; run < found_.runs; ++run) {
            resolve(found_.of_giants.of(run), found_.runs);
        }
        found_.kept = request_.keep;
    }

    void resolve_kept() {
        for_runs([&](std::size_t run, std::size_t /*worker*/) { resolve_members(found_.others.of(run), run); });
        for (std::size_t run = 0; run < found_.runs; ++run) {
            resolve_members(found_.of_giants.of(run), found_.runs);
        }
    }

private:
    bool takes_part(std::uint32_t place) const { return request_.members.empty() || request_.members[place] != 0; }

    /// Every other run can go at once. The strips wrap round, which makes the last of an odd number a neighbour of the
    /// first.
    template <class F>
    void for_runs(const F& function) const {
        const std::size_t runs = found_.runs;
        for (const auto& turn : {std::array<std::size_t, 2>{0, runs / 2}, {1, runs / 2}, {runs - 1, runs % 2}}) {
            space_.workers_.each(turn[1],
                                 [&](std::size_t task, std::size_t worker) { function(turn[0] + 2 * task, worker); });
        }
    }

    void resolve(std::span<const Pair> pairs, std::size_t task) const {
        for (std::size_t calls = (pairs.size() + most_pairs_in_a_call - 1) / most_pairs_in_a_call; calls > 0; --calls) {
            const std::size_t count = pairs.size() / calls;
            resolver_(pairs.first(count), task);
            pairs = pairs.subspan(count);
        }
    }

    void resolve_members(std::span<const Pair> pairs, std::size_t task) const {
        if (request_.members.empty()) {
            return resolve(pairs, task);
        }
        std::array<Pair, 2 * pairs_worth_a_call> chosen;
        std::size_t count = 0;
        for (const Pair pair : pairs) {
            chosen[count] = pair;
            count += takes_part(pair.a) && takes_part(pair.b) ? 1 : 0;
            if (count == chosen.size()) {
                resolve({chosen.data(), std::exchange(count, 0)}, task);
            }
        }
        resolve({chosen.data(), count}, task);
    }

    void hand_over(std::size_t run, std::size_t worker) {
        const std::span<const Pair> pairs = space_.finders_[worker].take();
        if (request_.keep) {
            found_.others.add(run, worker, pairs);
        }
        resolve(pairs, run);
    }

    void search(std::size_t run, std::size_t worker) {
        PairFinder& finder = space_.finders_[worker];
        finder.take(); // a pass that threw may have left some
        for (std::size_t strip = strips_.runs()[run]; strip < strips_.runs()[run + 1]; ++strip) {
            if (strips_.marks(strip).empty()) {
                continue;
            }
            const std::span<const Entry> sorted = space_.sorters_[worker].bodies(strips_, strip, request_.members);
            put_off_giants(run, worker, strip, sorted);
            for (const Entry& guest : strips_.guests(strip)) {
                if (takes_part(guest.mark)) {
                    finder.around(guest, sorted, strips_.scale(), SIZE_MAX);
                }
            }
            finder.among(sorted, strips_.scale());
            if (finder.size() >= pairs_worth_a_call) {
                hand_over(run, worker);
            }
        }
        hand_over(run, worker);
    }

    void put_off_giants(std::size_t run, std::size_t worker, std::size_t strip, std::span<const Entry> sorted) {
        const std::span<const std::uint32_t> giants = space_.giants_visits_.to(strip);
        if (giants.empty()) {
            return;
        }
        // Between them they look at each body so many times at most, however many overlap there.
        constexpr std::size_t most_looks = 16;
        hand_over(run, worker);
        PairFinder& finder = space_.finders_[worker];
        for (const std::uint32_t giant : giants) {
            finder.around(strips_.giants()[giant], sorted, strips_.scale(),
                          most_looks * sorted.size() / giants.size() + 1);
        }
        found_.of_giants.add(run, worker, finder.take());
    }

    Space& space_;
    const Strips& strips_;
    Found& found_;
    const PairRequest& request_;
    const Resolver& resolver_;
};

Space::Prospect Space::prepare_pairs(const PairRequest& request) {
    found_.kept = found_.kept && are_among(request.members, found_.members);
    if (found_.kept) {
        return {found_.runs + 1, found_.awake};
    }
    strips(request.whom);
    return {strips_.runs().size(), strips_.awake()};
}

void Space::for_pairs(const PairRequest& request, const Resolver& resolve) {
    Pairing pairing(*this, request, resolve);
    found_.kept ? pairing.resolve_kept() : pairing.find_and_resolve();
}

} // namespace throng::detail
