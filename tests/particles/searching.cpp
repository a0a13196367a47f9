// The spatial index, against looking at everyone.
#include <support/catch.hpp>
#include <support/crowds.hpp>

#include <throng/behaviours/initializers/body.hpp>
#include <throng/behaviours/initializers/position.hpp>
#include <throng/particles/neighbours.hpp>
#include <throng/particles/pairs.hpp>
#include <throng/particles/queries.hpp>

#include <set>

using namespace throng;
using namespace throng::test;

namespace {

using IdPair = std::pair<std::uint64_t, std::uint64_t>;

struct ListPairs {
    static constexpr auto name = "list_pairs";
    std::vector<IdPair>* found;
    void plan(Plan& plan) const {
        plan.pairs([this](const Pairs& pairs) {
            const auto ids = pairs.column<const Id>();
            for (const Pair pair : pairs) {
                found->push_back(std::minmax(ids[pair.a].value, ids[pair.b].value));
            }
        });
    }
};

struct ListAgain : ListPairs {
    static constexpr auto name = "list_again";
};

struct ListSome : ListPairs {
    static constexpr auto name = "list_some";
};

struct ListOfOne {
    static constexpr auto name = "list_of_one";
    std::uint32_t emitter;
    Action list;
    void plan(Plan& plan) const {
        plan.include(list, [this](const Id& id) { return id.emitter() == emitter; });
    }
};

void scatter(Simulation& simulation, const Zone& zone, std::int64_t count, Range radius) {
    simulation.add_emitter({.initializers = {SetPosition{zone}, SetBody{.radius = radius}}}).spawn({.count = count});
}

std::vector<std::uint64_t> ids_of(const auto& particles) {
    std::vector<std::uint64_t> ids;
    ids.reserve(particles.size());
    for (const auto& particle : particles) {
        ids.push_back(particle.id);
    }
    return ids;
}

struct Crash {
    static constexpr auto name = "crash";
    struct Report {
        std::uint64_t id;
    };
    void plan(Plan& plan) const {
        plan.pairs([](const Pairs& pairs) {
            for (const Pair pair : pairs) {
                const Particle victim = pairs.particle(pair.b);
                victim.kill();
                victim.emit(Report{victim.id()});
            }
        });
    }
};

struct CountNear {
    static constexpr auto name = "count_near";
    static constexpr auto phase = Phase::interact;
    struct Count {
        int value = 0;
    };
    void operator()(Count& count, const Neighbours<>& near) const {
        near.each(0.5F, [&](const Neighbour& /*other*/) { ++count.value; });
    }
};

/// No two that touch are `farthest` apart.
void expect_all_pairs(const Simulation& simulation, std::vector<IdPair>& found, float farthest) {
    std::vector<Seen> crowd = look(simulation);
    std::sort(crowd.begin(), crowd.end(), [](const Seen& a, const Seen& b) { return a.position.y < b.position.y; });
    std::vector<IdPair> expected;
    for (auto a = crowd.begin(); a != crowd.end(); ++a) {
        for (auto b = a + 1; b != crowd.end() && b->position.y - a->position.y < farthest; ++b) {
            if (a->radius > 0 && b->radius > 0 &&
                length(a->position - b->position) < (a->radius + b->radius) * Pairs::reach) {
                expected.emplace_back(std::minmax(a->id, b->id));
            }
        }
    }
    std::sort(found.begin(), found.end());
    std::sort(expected.begin(), expected.end());
    CAPTURE(found.size(), expected.size());
    CHECK(expected.size() > 1000);
    CHECK((found == expected));
}

} // namespace

TEST_CASE("A later pass gets the pairs that were found for an earlier one, or those of them that are its own") {
    const bool narrow_first = GENERATE(false, true);
    std::vector<IdPair> of_all;
    std::vector<IdPair> again;
    std::vector<IdPair> of_some;
    Simulation simulation({.threads = 1});
    const Zone zone = Disc{{0, 0}, 300};
    scatter(simulation, zone, 1, 100);
    scatter(simulation, zone, 1200, {2, 4});
    Emitter& some = simulation.add_emitter({.initializers = {SetPosition{zone}, SetBody{.radius = {2, 4}}}});
    some.spawn({.count = 1200});
    if (narrow_first) {
        some.add(ListSome{{&of_some}});
    }
    simulation.add(ListPairs{&of_all});
    simulation.add(ListAgain{{&again}});
    if (!narrow_first) {
        simulation.add(ListOfOne{some.index(), ListSome{{&of_some}}});
    }
    simulation.step();

    CHECK((again == of_all));
    expect_all_pairs(simulation, of_all, 130);
    std::erase_if(of_all, [&](IdPair pair) { return Id{pair.first}.emitter() != some.index(); });
    std::sort(of_some.begin(), of_some.end());
    CHECK(of_some.size() > 100);
    CHECK((of_some == of_all));
}

TEST_CASE("Every touching pair is found exactly once, whatever the shape of the crowd and the sizes in it") {
    const int shape = GENERATE(0, 1, 2);
    const Zone zone = std::array<Zone, 3>{Disc{{0, 0}, 300}, Rectangle{{0, -4000}, {30, 4000}},
                                          Union{{Disc{{-30000, -30000}, 200}, Disc{{30000, 30000}, 200}}}}[shape];
    std::vector<IdPair> found;
    Simulation simulation({.threads = 1});
    simulation.add(ListPairs{&found});
    scatter(simulation, zone, 2400, {2, 4});
    scatter(simulation, zone, 20, {10, 20});
    scatter(simulation, zone, 1, 100);
    simulation.step();

    CAPTURE(shape);
    expect_all_pairs(simulation, found, 130);
}

TEST_CASE("No pair is lost among bodies of very different sizes, or of none") {
    std::vector<IdPair> found;
    Simulation simulation({.threads = 1});
    simulation.add(ListPairs{&found});
    const Zone patch = Rectangle{{0, 0}, {120, 120}};
    scatter(simulation, patch, 2000, 1);
    scatter(simulation, patch, 3000, 0);
    scatter(simulation, patch, 8, 10);
    scatter(simulation, Rectangle{{200, 0}, {2200, 2000}}, GENERATE(400, 3000), 10);
    simulation.step();
    expect_all_pairs(simulation, found, 25);
}

TEST_CASE("A pass over pairs can kill, and its events come in one order on any thread count", "[threads]") {
    std::vector<std::vector<std::uint64_t>> reports;
    for (const int threads : {1, 3}) {
        Simulation simulation({.threads = threads});
        simulation.add(Crash{});
        scatter(simulation, Disc{{0, 0}, 900}, 8000, 3);
        scatter(simulation, Point{{0, 0}}, 1, 200);
        simulation.step();
        reports.push_back(ids_of(simulation.events<Crash::Report>()));
        const std::set<std::uint64_t> victims(reports.back().begin(), reports.back().end());
        CHECK(victims.size() > 1000);
        CHECK(simulation.census().killed == std::ssize(victims));
    }
    CHECK((reports[0] == reports[1]));
}

TEST_CASE("Many giants on one crowd give a bounded number of pairs, and an endless radius none") {
    std::vector<IdPair> found;
    Simulation simulation({.threads = 1});
    simulation.add(ListPairs{&found});
    scatter(simulation, Disc{{0, 0}, 2000}, 10'000, 1);
    Emitter& giants = add_bodies(simulation, "giants", 1e5F);
    const Entity endless = giants.spawn({.count = 400}).front();
    simulation.world().get<Body>(endless).radius = std::numeric_limits<float>::infinity();
    simulation.step();
    const std::uint64_t id = simulation.world().get<Id>(endless).value;
    CHECK(found.size() >= 10'000);
    CHECK(found.size() <= 40 * 10'000);
    CHECK(std::none_of(found.begin(), found.end(), [&](IdPair pair) { return pair.first == id || pair.second == id; }));
}

TEST_CASE("A dense crowd with no bodies sees all of its near neighbours") {
    Simulation simulation;
    simulation.add_emitter({.initializers = {SetPosition{Rectangle{{0, 0}, {32, 32}}}}, .actions = {CountNear{}}})
        .spawn({.count = 20'000});
    simulation.step();
    double total = 0;
    simulation.world().each([&](const CountNear::Count& count) { total += count.value; });
    CHECK(total / 20'000 == Approx(20'000 * pi * 0.25 / (32 * 32)).epsilon(0.03));
}

TEST_CASE("A heap on one point gives a bounded number of pairs") {
    std::vector<IdPair> found;
    Simulation simulation({.threads = 1});
    simulation.add(ListPairs{&found});
    scatter(simulation, Point{{5, 25}}, 20'000, 3);
    simulation.step();
    CHECK(found.size() >= 20'000);
    CHECK(found.size() <= 20 * 20'000);
}

TEST_CASE("Queries give what looking at everyone gives, and leave the state alone") {
    Simulation simulation = ring_of(2000, {.threads = 1});
    run_for(simulation, 1);
    const std::uint64_t hash = simulation.hash();
    const std::vector<Seen> crowd = look(simulation);
    const auto those = [&](const auto& test) {
        std::vector<Seen> chosen;
        std::copy_if(crowd.begin(), crowd.end(), std::back_inserter(chosen), test);
        return ids_of(chosen);
    };
    Random random(7);
    for (int trial = 0; trial < 20; ++trial) {
        const Vec2 at = crowd[random.below(2000)].position + random.direction() * 40.F;
        const Vec2 to = at + random.direction() * 300.F;
        const Zone zone = Rectangle{at - 70.F, at + 30.F};
        const auto distance = [&](const Seen& creep) { return length(creep.position - at); };
        CHECK(ids_of(find_within(simulation, at, 90)) ==
              those([&](const Seen& creep) { return distance(creep) <= 90; }));
        CHECK(ids_of(find_in(simulation, zone)) ==
              those([&](const Seen& creep) { return zone.contains(creep.position); }));
        CHECK(find_nearest(simulation, at, 1e6F).value().id ==
              std::min_element(crowd.begin(), crowd.end(), [&](const Seen& a, const Seen& b) {
                  return distance(a) < distance(b);
              })->id);

        const std::vector<Found> hit = find_along(simulation, at, to, 1);
        CHECK(std::is_sorted(hit.begin(), hit.end(),
                             [](const Found& a, const Found& b) { return a.distance < b.distance; }));
        std::vector<std::uint64_t> ids = ids_of(hit);
        std::sort(ids.begin(), ids.end());
        CHECK(ids == those([&](const Seen& creep) {
                  return std::abs(project({at, to}, creep.position).offset) <= 4.5F;
              }));
    }
    CHECK(simulation.hash() == hash);
}

TEST_CASE("A query's answer does not depend on how many came before it") {
    Simulation simulation = ring_of(3000, {.threads = 1});
    run_for(simulation, 0.5);
    const Vec2 at = look(simulation).front().position;
    const DenseSpot first = find_densest(simulation, at, 300, 40).value();
    const std::vector<std::uint64_t> near = ids_of(find_within(simulation, at, 90));
    for (int query = 0; query < 50; ++query) {
        REQUIRE(find_within(simulation, at, 1e4F).size() == 3000);
    }
    CHECK(find_densest(simulation, at, 300, 40).value().at == first.at);
    CHECK(ids_of(find_within(simulation, at, 90)) == near);
}

TEST_CASE("Queries break ties by id, and follow kills, moves and filters at once") {
    Simulation simulation;
    Emitter& bodies = add_bodies(simulation, "bodies", 1);
    const Entity first = spawn_at(bodies, {10, 0});
    const Entity second = spawn_at(bodies, {-10, 0});
    const Entity third = spawn_at(bodies, {0, 50});
    CHECK(find_nearest(simulation, {0, 0}, 20).value().entity == first);
    CHECK(find_nearest(simulation, {0, 0}, 20, [&](Entity entity) { return entity != first; }).value().entity ==
          second);
    simulation.kill(first);
    simulation.kill(second);
    CHECK_FALSE(find_nearest(simulation, {0, 0}, 20));
    simulation.place(third, {0, 5});
    CHECK(find_nearest(simulation, {0, 0}, 20).value().entity == third);
}

TEST_CASE("The leader is the one with the least road left, not the one nearest the end") {
    Simulation simulation;
    const PathRef road = simulation.add_path(road_through({{0, 0}, {300, 0}, {300, 60}, {0, 60}}, 20));
    Emitter& creeps = add_walkers(simulation, road, {.count = 0, .zone = Point{{0, 0}}});
    spawn_at(creeps, {10, 0});
    const Entity ahead = spawn_at(creeps, {200, 60});
    spawn_at(creeps, {250, 60});
    CHECK(find_leader(simulation, {150, 30}, 200).value().entity == ahead);
}

TEST_CASE("The densest spot is the clump within range") {
    Simulation simulation;
    scatter(simulation, Disc{{0, 0}, 300}, 300, 1);
    scatter(simulation, Disc{{120, -80}, 25}, 100, 1);
    scatter(simulation, Disc{{600, 0}, 10}, 500, 1);
    const DenseSpot spot = find_densest(simulation, {0, 0}, 300, 30).value();
    CHECK(length(spot.at - Vec2{120, -80}) < 8);
    CHECK(spot.count >= 95);
    CHECK_FALSE(find_densest(simulation, {5000, 0}, 300, 30));
}
