// The spatial index, against looking at everyone.
#include <support/catch.hpp>
#include <support/crowds.hpp>

#include <throng/behaviours/initializers/body.hpp>
#include <throng/behaviours/initializers/position.hpp>
#include <throng/particles/pairs.hpp>
#include <throng/particles/queries.hpp>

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

} // namespace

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

    std::vector<Seen> crowd = look(simulation);
    std::sort(crowd.begin(), crowd.end(), [](const Seen& a, const Seen& b) { return a.position.y < b.position.y; });
    std::vector<IdPair> expected;
    for (auto a = crowd.begin(); a != crowd.end(); ++a) {
        for (auto b = a + 1; b != crowd.end() && b->position.y - a->position.y < 130; ++b) {
            if (length(a->position - b->position) < (a->radius + b->radius) * Pairs::reach) {
                expected.emplace_back(std::minmax(a->id, b->id));
            }
        }
    }
    std::sort(found.begin(), found.end());
    std::sort(expected.begin(), expected.end());
    CAPTURE(shape, found.size(), expected.size());
    CHECK(expected.size() > 1000);
    CHECK((found == expected));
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
