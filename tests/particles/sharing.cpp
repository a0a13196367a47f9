// Every kind of pass on several threads at once, for ThreadSanitizer to watch.
#include <support/catch.hpp>
#include <support/crowds.hpp>

#include <throng/behaviours/actions/collide.hpp>
#include <throng/behaviours/actions/explosion.hpp>
#include <throng/behaviours/actions/fear.hpp>
#include <throng/behaviours/actions/fly.hpp>
#include <throng/behaviours/actions/match_velocity.hpp>
#include <throng/behaviours/actions/obstacle.hpp>
#include <throng/ecs/systems.hpp>
#include <throng/particles/inspection.hpp>
#include <throng/particles/pairs.hpp>
#include <throng/particles/queries.hpp>

#include <atomic>
#include <thread>

using namespace throng;
using namespace throng::test;

namespace {

/// A pool's shared counter orders any two tasks that happen not to overlap, which hides their races on a busy machine.
/// These threads take fixed turns and share nothing, so the sanitizer sees a race whenever they run.
class Strangers final : public Workers {
public:
    std::size_t count() const override { return 3; }
    void run(std::size_t tasks, Job job) override {
        std::vector<std::thread> threads;
        for (std::size_t worker = 0; worker < std::min(tasks, count()); ++worker) {
            threads.emplace_back([=, this] {
                current = worker;
                for (std::size_t task = worker; task < tasks; task += count()) {
                    job(task, worker);
                }
            });
        }
        for (std::thread& thread : threads) {
            thread.join();
        }
    }

    static inline thread_local std::size_t current = 0;
};

/// Which of the Strangers did some kind of work. It orders nothing.
class Attendance {
public:
    void sign() { workers_.fetch_or(1U << Strangers::current, std::memory_order_relaxed); }
    bool is_full() const { return workers_ == 0b111; }

private:
    std::atomic<unsigned> workers_ = 0;
};

struct Roll {
    Attendance births, rows, neighbours, pairs, systems;
};

struct Score {
    static constexpr auto name = "score";
    int value = 0;
    void describe(Parameters& p) { p("value", value); }
};

struct Touched {
    std::uint64_t id;
};

struct Baptise {
    static constexpr auto name = "baptise";
    static constexpr auto phase = Phase::spawn;
    Roll* roll;
    void operator()(Score& score, Particle particle) const {
        roll->births.sign();
        score.value = static_cast<int>(particle.random().below(10));
    }
};

struct Mingle {
    static constexpr auto name = "mingle";
    Roll* roll;
    void plan(Plan& plan) const {
        plan.rows(Phase::interact, [this](Score& score, const Neighbours<Score>& near) {
            roll->neighbours.sign();
            near.each(8, [&](const Neighbour& /*other*/, const Score& theirs) { score.value ^= theirs.value; });
        });
        plan.pairs([this](const Pairs& pairs) {
                roll->pairs.sign();
                const auto scores = pairs.column<Score>();
                for (const Pair pair : pairs) {
                    std::swap(scores[pair.a], scores[pair.b]);
                    pairs.particle(pair.b).emit(Touched{pairs.particle(pair.a).id()});
                }
            })
            .writes<Score>();
        plan.rows(Phase::finish, [this](Particle particle, const Score& /*only to have one*/) {
            roll->rows.sign();
            if (particle.random().below(200) == 0) {
                particle.emit(Touched{particle.id()});
                particle.kill();
            }
        });
    }
};

struct Tally {
    static constexpr bool parallel = true;
    Roll* roll;
    void operator()(Score& score) const {
        roll->systems.sign();
        ++score.value;
    }
};

/// Of the state, the events and a query, after enough steps for the rows to be sorted again.
std::uint64_t digest_on(const Settings& settings, Roll& roll) {
    Simulation simulation = ring_of(14'000, settings);
    const PathRef ring = simulation.paths().all().front();
    const Vec2 spot = ring->at(0).at;
    add_walkers(simulation, ring, {.name = "giants", .count = 5, .zone = PathZone{ring}, .radius = 40, .mass = 50});
    simulation.emitter(0).add(Baptise{&roll});
    simulation.emitter(0).add(Mingle{&roll});
    for (const Action& action : std::vector<Action>{Fly{}, Fear{}, Collide{}, MatchVelocity{.radius = 8},
                                                    Obstacle{Disc{spot, 20}}, Explosion{.at = spot, .radius = 300}}) {
        simulation.add(action);
    }
    simulation.world().create(Position{spot}, Source{.radius = 200});
    simulation.systems().add("tally", Tally{&roll});
    inspect(simulation, {.times = true, .motives = true});
    Random digest(0);
    for (int step = 0; step < 10; ++step) {
        simulation.step();
        for (const Touched& touched : simulation.events<Touched>()) {
            digest = digest.keyed(touched.id);
        }
        digest = digest.keyed(find_within(simulation, spot, 100).size());
    }
    CHECK(simulation.census().killed > 100);
    return digest.keyed(simulation.hash()).bits();
}

} // namespace

TEST_CASE("Births, rows, neighbours, pairs and systems are each shared out, and give what one thread gives",
          "[threads]") {
    Roll roll;
    const std::uint64_t shared = digest_on({.workers = std::make_shared<Strangers>()}, roll);
    CHECK(roll.births.is_full());
    CHECK(roll.rows.is_full());
    CHECK(roll.neighbours.is_full());
    CHECK(roll.pairs.is_full());
    CHECK(roll.systems.is_full());
    CHECK(digest_on({.threads = 4}, roll) == shared);
    CHECK(digest_on({.threads = 1}, roll) == shared);
}
