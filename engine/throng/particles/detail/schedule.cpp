#include <throng/particles/detail/schedule.hpp>

#include <throng/particles/emitter.hpp>

namespace throng::detail {
namespace {

/// The passes of one emitter, phase and rank that have no stage yet, the next one last.
using Queue = std::vector<const Pass*>;

bool same_shared(const Pass& a, const Pass& b) {
    return a.shared() && b.shared() && a.type == b.type && a.ordinal == b.ordinal && a.phase == b.phase &&
           !a.pairs == !b.pairs && !a.vicinities == !b.vicinities;
}

bool is_barrier(const Pass& pass) {
    return pass.shared() || pass.reads_neighbours();
}

void list_calls(Stage& stage) {
    stage.first_calls.assign(1, 0);
    for (const std::vector<const Pass*>& passes : stage.passes) {
        stage.first_calls.push_back(stage.first_calls.back() + static_cast<std::uint32_t>(passes.size()));
    }
    stage.calls.reserve(stage.first_calls.back());
    for (const std::vector<const Pass*>& passes : stage.passes) {
        for (const Pass* pass : passes) {
            stage.calls.emplace_back(*pass);
        }
    }
}

/// Says for whom each search is, and whether its pairs are wanted again.
void share_searches(std::vector<Stage>& stages) {
    bool later_need_sleepers = false;
    bool later_need_pairs = false;
    for (auto stage = stages.rbegin(); stage != stages.rend(); ++stage) {
        const std::vector<const ComponentType*>& used = stage->of_others;
        const bool needs_sleepers =
            later_need_sleepers || (stage->shared != nullptr && stage->shared->searches() &&
                                    std::count(used.begin(), used.end(), &component_type<Repose>()) == 0);
        stage->whom = needs_sleepers ? Whom::everyone : Whom::stirring;
        stage->keeps_pairs = later_need_pairs;
        const bool spoils = stage->moves && !stage->pairs();
        later_need_sleepers = needs_sleepers && !spoils;
        later_need_pairs = (later_need_pairs || stage->pairs()) && !spoils;
    }
}

/// Cuts the emitters' queues into as few stages as their barriers allow. It knows emitters by their ranks.
class Stager {
public:
    Stager(std::vector<Stage>& stages, std::size_t emitters) : stages_(stages), emitters_(emitters) {}

    void drain(std::vector<Queue>& queues) {
        while (true) {
            take_row_passes(queues);
            const Pass* barrier = next_barrier(queues);
            if (barrier == nullptr) {
                return;
            }
            open(barrier->phase);
            if (barrier->shared()) {
                take_shared(queues, *barrier);
            } else {
                take_neighbour_passes(queues);
            }
        }
    }

private:
    void open(Phase phase) {
        stages_.push_back({.phase = phase, .passes = std::vector<std::vector<const Pass*>>(emitters_)});
    }

    void put(std::size_t emitter, const Pass& pass) {
        Stage& stage = stages_.back();
        stage.passes[emitter].push_back(&pass);
        if (pass.reads_neighbours()) {
            stage.neighbour_passes.push_back(&pass);
        }
        for (const Use& use : pass.uses) {
            static_assert(type_buckets <= 64);
            stage.buckets |= use.type != nullptr ? std::uint64_t{1} << use.type->bucket : 0;
            if ((use.of_neighbours || pass.searches()) && use.type != nullptr &&
                std::find(stage.of_others.begin(), stage.of_others.end(), use.type) == stage.of_others.end()) {
                stage.of_others.push_back(use.type);
            }
        }
        stage.moves = stage.moves || pass.writes(component_type<Position>()) || pass.writes(component_type<Body>());
    }

    void take_row_passes(std::vector<Queue>& queues) {
        for (std::size_t emitter = 0; emitter < emitters_; ++emitter) {
            for (Queue& queue = queues[emitter]; !queue.empty() && !is_barrier(*queue.back()); queue.pop_back()) {
                if (stages_.empty() || stages_.back().shared != nullptr) {
                    open(queue.back()->phase);
                }
                put(emitter, *queue.back());
            }
        }
    }

    /// One that is next for every emitter that has it. Where two emitters disagree on the order, the first has its way.
    static const Pass* next_barrier(const std::vector<Queue>& queues) {
        std::vector<const Pass*> held_up;
        for (const Queue& queue : queues) {
            if (queue.empty()) {
                continue;
            }
            const Pass& next = *queue.back();
            const auto same = [&](const Pass* pass) { return same_shared(*pass, next); };
            const auto waits = [&](const Queue& other) {
                return !other.empty() && !same(other.back()) && std::any_of(other.begin(), other.end(), same);
            };
            if (std::any_of(held_up.begin(), held_up.end(), same)) {
                continue;
            }
            if (std::none_of(queues.begin(), queues.end(), waits)) {
                return &next;
            }
            held_up.push_back(&next);
        }
        return held_up.empty() ? nullptr : held_up.front();
    }

    void take_shared(std::vector<Queue>& queues, const Pass& shared) {
        const auto same = [&](const Pass* pass) { return same_shared(*pass, shared); };
        for (std::size_t emitter = 0; emitter < emitters_; ++emitter) {
            for (const Pass* pass : queues[emitter]) {
                if (same(pass)) {
                    put(emitter, *pass);
                }
            }
            std::erase_if(queues[emitter], same);
        }
        stages_.back().shared = &shared;
    }

    void take_neighbour_passes(std::vector<Queue>& queues) {
        for (std::size_t emitter = 0; emitter < emitters_; ++emitter) {
            if (Queue& queue = queues[emitter]; !queue.empty() && !queue.back()->shared()) {
                put(emitter, *queue.back());
                queue.pop_back();
            }
        }
    }

    std::vector<Stage>& stages_;
    std::size_t emitters_;
};

} // namespace

bool fits(const std::vector<Use>& uses, const Rows& rows) {
    return std::all_of(uses.begin(), uses.end(), [&](const Use& use) { return use.fits(rows); });
}

std::string Pass::label() const {
    const std::string who = type.empty() ? "the engine" : "'" + std::string(type) + "'";
    return shared() ? who : who + " on emitter '" + std::string(emitter) + "'";
}

bool Pass::reads_neighbours() const {
    return std::any_of(uses.begin(), uses.end(), [](const Use& use) { return use.of_neighbours; });
}

bool Pass::writes(const ComponentType& component) const {
    return std::any_of(uses.begin(), uses.end(), [&](const Use& use) { return use.writes && use.type == &component; });
}

Call::Call(const Pass& whole)
    : rows(whole.rows), pass(&whole),
      plain_for(!whole.due && whole.pickers.empty() && whole.every == 1 ? whole.home : nullptr),
      only_guarded(whole.guarded.size() == 1 ? whole.guarded.front() : nullptr), key(whole.key), cause(whole.cause),
      guarded(!whole.guarded.empty()), for_latecomers(whole.for_latecomers) {}

bool EmitterPlan::changes(const ComponentType& type, Phase last) const {
    return std::any_of(passes.begin(), passes.end(), [&](const Pass& pass) {
        return pass.phase != Phase::spawn && pass.phase <= last && pass.writes(type);
    });
}

void EmitterPlan::sort_passes() {
    unsigned watcher = first_pass_watcher;
    for (Pass& pass : passes) {
        if (pass.may_sleep && !pass.for_latecomers && !pass.due && pass.pickers.empty() && pass.every == 1 &&
            !pass.reads_neighbours() && watcher < WriteStamp::watchers) {
            pass.watcher = static_cast<std::uint8_t>(watcher++);
        }
    }
    for (const Rank rank : {Rank::first, Rank::written, Rank::last}) {
        for (const Pass& pass : passes) {
            if (pass.rank == rank) {
                (pass.on_death                ? deaths
                 : pass.phase != Phase::spawn ? in_order
                 : pass.of_initializer        ? initializers
                                              : births)
                    .push_back(&pass);
            }
        }
    }
    std::stable_sort(in_order.begin(), in_order.end(),
                     [](const Pass* a, const Pass* b) { return a->phase < b->phase; });
}

void Schedule::arrange(std::span<const std::uint32_t> ranks) {
    preparers.clear();
    preludes.clear();
    unset.clear();
    std::set<const ActionInterface*> listed; // a top-level action is in every plan
    for (const std::unique_ptr<EmitterPlan>& plan : emitters) {
        unset.insert(plan->unset.begin(), plan->unset.end());
        for (const Prelude& prelude : plan->preludes) {
            preludes.push_back(&prelude);
        }
        for (const Preparer& preparer : plan->preparers) {
            if (listed.insert(preparer.action).second) {
                preparers.emplace_back(preparer).written = listed.size() - 1;
            }
        }
    }
    const auto turn_of = [&](const Preparer& one) {
        return one.owner != nullptr ? ranks[one.owner->index()] : UINT32_MAX;
    };
    std::stable_sort(preparers.begin(), preparers.end(),
                     [&](const Preparer& a, const Preparer& b) { return turn_of(a) < turn_of(b); });
    std::stable_sort(preludes.begin(), preludes.end(), [&](const Prelude* a, const Prelude* b) {
        return ranks[a->owner->index()] < ranks[b->owner->index()];
    });

    stages.clear();
    Stager stager(stages, emitters.size());
    std::map<std::pair<Phase, Rank>, std::vector<Queue>> queues;
    for (std::size_t index = 0; index < emitters.size(); ++index) {
        for (auto pass = emitters[index]->in_order.rbegin(); pass != emitters[index]->in_order.rend(); ++pass) {
            queues.try_emplace({(*pass)->phase, (*pass)->rank}, emitters.size())
                .first->second[ranks[index]]
                .push_back(*pass);
        }
    }
    for (auto& [when, by_rank] : queues) {
        stager.drain(by_rank);
    }
    for (Stage& stage : stages) {
        auto by_rank = std::exchange(stage.passes, {});
        for (const std::uint32_t rank : ranks) {
            stage.passes.push_back(std::move(by_rank[rank]));
        }
        list_calls(stage);
    }
    share_searches(stages);
}

std::optional<std::uint32_t> Plans::asker_of(std::uint32_t emitter) const {
    for (std::uint32_t other = 0; !all_stale && other < schedule->emitters.size(); ++other) {
        if (other != emitter && !stale.contains(other) &&
            std::count(of(other).targets.begin(), of(other).targets.end(), emitter) > 0) {
            return other;
        }
    }
    return std::nullopt;
}

void Plans::forget(std::uint32_t emitter, std::span<const std::uint32_t> tables) {
    if (const EmitterPlan* plan = last_of(emitter)) {
        all_stale |= plan->shares;
        schedule->emitters[emitter].reset();
    }
    stale.insert(emitter);
    std::erase_if(new_actions, [emitter](ActionId id) { return static_cast<std::uint64_t>(id) >> 32U == emitter + 1; });
    for (const std::unique_ptr<EmitterPlan>& plan : schedule->emitters) {
        if (plan) {
            plan->table = tables[plan->table];
        }
    }
}

} // namespace throng::detail
