// Runs a pass over pairs. A strip is fetched, sorted, searched and resolved in one go, while it is in the cache.
#include <throng/particles/detail/state.hpp>

#include <numeric>

namespace throng::detail {
namespace {

/// Thin strips are resolved together until they have this many pairs, which fills the kernels' vectors.
constexpr std::size_t pairs_worth_a_call = 512;

/// Up to so many giants, each strip asks them all whether they reach it.
constexpr std::size_t few_giants = 32;
/// Giants visit at most so many strips for each body in the world. Past that they lie in a heap, and take turns.
constexpr std::size_t visits_for_a_body = 16;

Strips::Span strips_met(const Strips& strips, const Entry& giant) {
    return strips.span(giant.at.y - Strips::range_of(giant), giant.at.y + Strips::range_of(giant));
}

/// For each strip, the giants that visit it, in their order.
class Visits {
public:
    Visits(const Strips& strips, Members members, std::int64_t step) : starts_(strips.count() + 2) {
        std::uint64_t wanted = 0;
        for (const Entry& giant : strips.giants()) {
            wanted += strips_met(strips, giant).count;
        }
        const auto stride =
            static_cast<std::size_t>(wanted / (visits_for_a_body * strips.start(strips.count()) + 1) + 1);
        const auto for_visits = [&](const auto& visit) {
            for (std::uint32_t number = 0; number < strips.giants().size(); ++number) {
                const Entry& giant = strips.giants()[number];
                const Strips::Span met = strips_met(strips, giant);
                const std::size_t count = members.empty() || members[giant.mark] != 0 ? met.count : 0;
                for (auto i = static_cast<std::size_t>((number + static_cast<std::uint64_t>(step)) % stride); i < count;
                     i += stride) {
                    visit(number, (met.first + i) & (strips.count() - 1));
                }
            }
        };
        for_visits([&](std::uint32_t /*giant*/, std::size_t strip) { ++starts_[strip + 2]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        giants_.resize(starts_.back());
        for_visits([&](std::uint32_t giant, std::size_t strip) { giants_[starts_[strip + 1]++] = giant; });
    }

    std::span<const std::uint32_t> to(std::size_t strip) const {
        return std::span(giants_).subspan(starts_[strip], starts_[strip + 1] - starts_[strip]);
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> giants_;
};

class Pairing {
public:
    Pairing(SimulationState& state, const Pass& pass, Members members)
        : state_(state), strips_(state.current_strips()), pass_(pass), members_(members),
          context_(keyed_for(pass, context_for(state))) {
        if (strips_.giants().size() > few_giants) {
            visits_.emplace(strips_, members, state.now.number);
        }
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
        if (!pairs.empty()) {
            PassContext own = context_;
            own.events = &events;
            pass_.pairs(Pairs(pairs, state_.directory, own));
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

    /// The numbers of the giants that visit a strip. The list may lie in `room`.
    std::span<const std::uint32_t> visitors(std::size_t strip, std::array<std::uint32_t, few_giants>& room) const {
        if (visits_) {
            return visits_->to(strip);
        }
        std::size_t count = 0;
        for (std::uint32_t number = 0; number < strips_.giants().size(); ++number) {
            const Entry& giant = strips_.giants()[number];
            const Strips::Span met = strips_met(strips_, giant);
            if (((strip - met.first) & (strips_.count() - 1)) < met.count && takes_part(giant)) {
                room[count++] = number;
            }
        }
        return std::span(room).first(count);
    }

    void put_off_giants(std::size_t run, std::size_t strip, std::span<const Entry> sorted, PairFinder& finder) {
        std::array<std::uint32_t, few_giants> room;
        const std::span<const std::uint32_t> giants = visitors(strip, room);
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
    std::optional<Visits> visits_; ///< Only if there are more than a few giants.
};

} // namespace

void resolve_pairs(SimulationState& state, const Pass& pass, Members members) {
    for (std::vector<Pair>& pairs : state.giants_pairs) {
        pairs.clear();
    }
    Pairing(state, pass, members).resolve_all();
}

} // namespace throng::detail
