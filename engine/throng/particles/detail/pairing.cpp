// Runs a pass over pairs. A strip is fetched, sorted, searched and resolved in one go, while it is in the cache.
#include <throng/particles/detail/state.hpp>

namespace throng::detail {
namespace {

/// Thin strips are resolved together until they have this many pairs, which fills the kernels' vectors.
constexpr std::size_t pairs_worth_a_call = 512;
/// A pass may take its pairs from all over a list. No list is longer than this, so that its bodies stay in the cache.
constexpr std::size_t most_pairs_in_a_call = 8192;

class Pairing {
public:
    Pairing(SimulationState& state, const Pass& pass, Members members)
        : state_(state), strips_(state.current_strips()), pass_(pass), members_(members),
          context_(keyed_for(pass, context_for(state))) {
        state.giants_visits.plan(strips_, members, state.now.number);
    }

    void resolve_all() {
        // Every other run can go at once. The strips wrap round, which makes the last of an odd number a neighbour of
        // the first.
        const std::size_t runs = strips_.runs().size() - 1;
        state_.giants_pairs.resize(std::max(state_.giants_pairs.size(), strips_.giants().empty() ? 0 : runs));
        state_.page_events.resize(std::max(state_.page_events.size(), runs));
        resolve_every_other(0, runs / 2);
        resolve_every_other(1, runs / 2);
        resolve_every_other(runs - 1, runs % 2);
        for (std::size_t run = 0; run < runs; ++run) {
            state_.coming_events.take(state_.page_events[run]);
        }
        // A giant may be in any number of runs, so its pairs have waited.
        for (const std::vector<Pair>& pairs : state_.giants_pairs) {
            resolve(pairs, state_.coming_events);
        }
    }

private:
    bool takes_part(const Entry& body) const { return members_.empty() || members_[body.mark] != 0; }

    void resolve(std::span<const Pair> pairs, EventLog& events) const {
        PassContext own = context_;
        own.events = &events;
        for (std::size_t calls = (pairs.size() + most_pairs_in_a_call - 1) / most_pairs_in_a_call; calls > 0; --calls) {
            const std::size_t count = pairs.size() / calls;
            pass_.pairs(Pairs(pairs.first(count), state_.directory, own));
            pairs = pairs.subspan(count);
        }
    }

    void resolve_every_other(std::size_t first, std::size_t count) {
        state_.settings.workers->each(count, [&](std::size_t task, std::size_t worker) {
            resolve_run(first + 2 * task, state_.sorters[worker], state_.pair_finders[worker]);
        });
    }

    void resolve_run(std::size_t run, StripSorter& sorter, PairFinder& finder) {
        finder.take(); // a pass that threw may have left some
        for (std::size_t strip = strips_.runs()[run]; strip < strips_.runs()[run + 1]; ++strip) {
            if (strips_.marks(strip).empty()) {
                continue;
            }
            const std::span<const Entry> sorted = sorter.bodies(strips_, strip, members_);
            put_off_giants(run, strip, sorted, finder);
            for (const Entry& guest : strips_.guests(strip)) {
                if (takes_part(guest)) {
                    finder.around(guest, sorted, strips_.scale(), SIZE_MAX);
                }
            }
            finder.among(sorted, strips_.scale());
            if (finder.size() >= pairs_worth_a_call) {
                resolve(finder.take(), state_.page_events[run]);
            }
        }
        resolve(finder.take(), state_.page_events[run]);
    }

    void put_off_giants(std::size_t run, std::size_t strip, std::span<const Entry> sorted, PairFinder& finder) {
        const std::span<const std::uint32_t> giants = state_.giants_visits.to(strip);
        if (giants.empty()) {
            return;
        }
        // Between them they look at each body so many times at most, however many overlap there.
        constexpr std::size_t most_looks = 16;
        resolve(finder.take(), state_.page_events[run]);
        for (const std::uint32_t giant : giants) {
            finder.around(strips_.giants()[giant], sorted, strips_.scale(),
                          most_looks * sorted.size() / giants.size() + 1);
        }
        const std::span<const Pair> pairs = finder.take();
        state_.giants_pairs[run].insert(state_.giants_pairs[run].end(), pairs.begin(), pairs.end());
    }

    SimulationState& state_;
    const Strips& strips_;
    const Pass& pass_;
    Members members_;
    PassContext context_;
};

} // namespace

void resolve_pairs(SimulationState& state, const Pass& pass, Members members) {
    for (std::vector<Pair>& pairs : state.giants_pairs) {
        pairs.clear();
    }
    Pairing(state, pass, members).resolve_all();
}

} // namespace throng::detail
