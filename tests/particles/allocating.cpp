// This file replaces the program's operator new, to count its calls. Under AddressSanitizer, which needs its own,
// it counts through a hook.
#include <support/catch.hpp>
#include <support/crowds.hpp>

#include <throng/throng.hpp>

#include <atomic>
#include <cstdlib>

using namespace throng;
using namespace throng::test;

namespace {

std::atomic<std::int64_t> allocations = 0;

struct Nickname {
    std::string text = std::string(40, 'x');
};

struct Christen {
    static constexpr auto name = "christen";
    static constexpr auto phase = Phase::finish;
    void operator()(const Nickname& /*only to have one*/) const {}
};

struct Spar {
    static constexpr auto name = "spar";
    static constexpr auto phase = Phase::interact;
    void operator()(Team& team, const Neighbours<Velocity>& near, const Particle& particle) const {
        team.value = static_cast<int>(particle.id() % 2);
        if (const auto foe = near.enemies().nearest(1000)) {
            particle.affect(foe->entity, [](Heading& heading) { heading.degrees = 1; });
        }
    }
};

} // namespace

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define THRONG_ADDRESS_SANITIZER
#endif
#endif

#ifdef THRONG_ADDRESS_SANITIZER
extern "C" void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t /*size*/) {
    ++allocations;
}
#else
static void* counted(std::size_t size, std::size_t alignment) {
    ++allocations;
    void* memory = std::aligned_alloc(alignment, (size / alignment + 1) * alignment);
    if (memory == nullptr) {
        throw std::bad_alloc();
    }
    return memory;
}

void* operator new(std::size_t size) {
    return counted(size, alignof(std::max_align_t));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return counted(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}
#endif

TEST_CASE("A steady step allocates nothing, even when it re-sorts the rows") {
    Simulation simulation = ring_of(10'000, {.threads = 1});
    simulation.add(Christen{});
    const std::int64_t at_the_start = allocations;
    run_for(simulation, 5);
    const std::int64_t once_settled = allocations;
    run_for(simulation, 5);
    const std::int64_t at_the_end = allocations;
    CHECK(once_settled > at_the_start);
    CHECK(at_the_end == once_settled);
}

TEST_CASE("Neither does one in which everyone finds and affects an enemy") {
    Simulation simulation = ring_of(2000, {.threads = 1});
    simulation.add(Spar{});
    run_for(simulation, 3);
    const std::int64_t once_settled = allocations;
    run_for(simulation, 1);
    const std::int64_t at_the_end = allocations;
    CHECK(at_the_end == once_settled);
}

TEST_CASE("Neither does one with many giants") {
    Simulation simulation({.threads = 1});
    Emitter& small = add_bodies(simulation, "small", 1);
    Emitter& giants = add_bodies(simulation, "giants", 30);
    for (int index = 0; index < 2000; ++index) {
        spawn_at(index % 40 == 0 ? giants : small, {0, 4.F * static_cast<float>(index)});
    }
    run_for(simulation, 5);
    const std::int64_t once_settled = allocations;
    run_for(simulation, 1);
    const std::int64_t at_the_end = allocations;
    CHECK(at_the_end == once_settled);
}

TEST_CASE("Nor does saving into a snapshot that has been used, or restoring it") {
    struct Tally {
        std::vector<Entity> seen{3};
        void state(Parameters& p) { p("seen", seen); }
        void operator()() { ++seen[1].index; }
    };
    Simulation simulation = ring_of(2000, {.threads = 1});
    simulation.add(Explosion{.time = 0.1});
    simulation.systems().add("a system with a name too long for a short string", Tally{});
    simulation
        .add_emitter(
            {.initializers = {SetPosition{Disc{.radius = 60}}, SetBody{.radius = 2}},
             .actions = {GoTo{Disc{.center = {900, 0}, .radius = 9}}, Resistance{}, Move{}, MinimumDistance{}}})
        .spawn({.count = 300});
    simulation.world().create(Block{.at = {90, 0}, .size = {9, 90}});
    Snapshot snapshot;
    std::int64_t when_warm = 0;
    for (int round = 0; round < 60; ++round) {
        const std::int64_t before_saving = allocations;
        simulation.save(snapshot);
        const std::int64_t saving = allocations - before_saving;
        run_for(simulation, 0.05);
        const std::int64_t before_restoring = allocations;
        simulation.restore(snapshot);
        when_warm += round >= 30 ? saving + allocations - before_restoring : 0;
        run_for(simulation, 0.05);
    }
    CHECK(when_warm == 0);
}
