// A crowd at rest costs little, and nothing that happens to it finds it asleep.
#include <support/catch.hpp>
#include <support/crowds.hpp>

#include <throng/behaviours/all.hpp>
#include <throng/ecs/systems.hpp>
#include <throng/particles/inspection.hpp>
#include <throng/particles/pairs.hpp>
#include <throng/particles/snapshot.hpp>
#include <throng/spatial/repose.hpp>

using namespace throng;
using namespace throng::test;

namespace {

constexpr int camp_side = 64;
constexpr Vec2 camp_middle{355, 350};

struct CountAwake {
    static constexpr auto name = "count_awake";
    std::size_t* pairs_seen;
    void plan(Plan& plan) const {
        plan.pairs([this](const Pairs& pairs) { *pairs_seen += pairs.size(); }).reads<detail::Repose>();
    }
};

/// Holds headings below a bound, and counts the rows that it is run for.
struct CapHeading {
    static constexpr auto name = "cap_heading";
    std::size_t* rows_seen;
    float most = 90;
    void operator()(Heading& heading, const Position& /*position*/) const {
        ++*rows_seen;
        heading.degrees = std::min(heading.degrees, most);
    }
    void plan(Plan& plan) const { plan.rows(Phase::finish, *this).may_sleep(); }
};

/// Turns towards a bound, through a column that it has only called optional.
struct Swivel {
    static constexpr auto name = "swivel";
    void plan(Plan& plan) const {
        const auto turn = [](const Batch& batch) {
            for (Heading& heading : batch.column<Heading>()) {
                heading.degrees = std::min(heading.degrees + 1, 40.F);
            }
        };
        plan.batches(Phase::finish, turn).optional<Heading>().may_sleep();
    }
};

struct Toll {
    static constexpr auto name = "toll";
    void plan(Plan& plan) const {
        plan.rows(Phase::finish, [](const Particle& /*particle*/) {}).may_sleep();
    }
};

/// Takes columns for writing, as a motive does in every step, and leaves them as they are.
struct Dither {
    static constexpr auto name = "dither";
    static constexpr auto phase = Phase::steer;
    void operator()(Position& position, Velocity& velocity) const { position.value += velocity.value * 0.F; }
};

/// Those who keep their distance only where they are picked never sleep.
struct Camp {
    Simulation simulation{{.threads = 1}};
    std::vector<Entity> people;
    std::size_t pairs_seen = 0;
    std::size_t rows_seen = 0;

    explicit Camp(bool sleeps) {
        const Action keeping_apart =
            sleeps ? Action(MinimumDistance{})
                   : Action(InZone{.zone = Disc{camp_middle, 10'000}, .actions = {MinimumDistance{}}});
        Emitter& emitter = simulation.add_emitter({.name = "camp",
                                                   .initializers = {SetBody{.radius = 3.5F}, SetSpeed{60}},
                                                   .actions = {Resistance{.half_life = 0.05F}, Move{}, keeping_apart,
                                                               CountAwake{&pairs_seen}, CapHeading{&rows_seen}}});
        for (int row = 0; row < camp_side; ++row) {
            for (int column = 0; column < camp_side; ++column) {
                // Two by two: near enough to be pairs, and too far to touch.
                people.push_back(spawn_at(emitter, Vec2(column, row) * 11.F - Vec2(column % 2, 0) * 3.7F));
            }
        }
        run_for(simulation, 0.1);
    }

    std::size_t pairs_in_a_step() {
        pairs_seen = 0;
        simulation.step();
        return pairs_seen;
    }

    std::size_t rows_in_a_step() {
        rows_seen = 0;
        simulation.step();
        return rows_seen;
    }
};

} // namespace

TEST_CASE("Bodies at rest are not searched for contacts, but for those near one that moves") {
    Camp asleep(true);
    const std::size_t all = camp_side * camp_side / 2;
    CHECK(Camp(false).pairs_in_a_step() == all);
    CHECK(asleep.pairs_in_a_step() == 0);
    asleep.simulation.world().get<Velocity>(asleep.people.front()).value = {-5, 0};
    const std::size_t some = asleep.pairs_in_a_step();
    CHECK(some > 0);
    CHECK(some < all / 3);
}

TEST_CASE("Whatever disturbs a crowd at rest has the result that it would if none had slept") {
    const int event = GENERATE(0, 1, 2, 3, 4, 5, 6);
    const auto disturb = [event](Camp& camp) {
        Simulation& simulation = camp.simulation;
        const Entity one = camp.people[camp.people.size() / 2 + camp_side / 2];
        switch (event) {
        case 0:
            simulation.add(Explosion{.at = camp_middle});
            break;
        case 1:
            spawn_at(add_bodies(simulation, "giant", 40, 500), {-45, 350}, {200, 0});
            break;
        case 2:
            simulation.add(InZone{.zone = Disc{camp_middle, 20}, .actions = {GoTo{.zone = Disc{{800, 350}, 20}}}});
            break;
        case 3:
            simulation.add(Obstacle{.zone = Disc{camp_middle, 12}});
            break;
        case 4:
            simulation.world().get<Position>(one).value += Vec2{3, 1};
            break;
        case 5:
            simulation.world().get<Body>(one).radius = 9;
            break;
        default:
            spawn_at(simulation.emitter("camp"), camp_middle);
        }
        run_for(simulation, 0.25);
    };
    Camp asleep(true);
    Camp awake(false);
    REQUIRE(asleep.pairs_in_a_step() == 0);
    REQUIRE(awake.pairs_in_a_step() > 0);
    const std::vector<Seen> before = look(asleep.simulation);
    disturb(asleep);
    disturb(awake);

    float farthest = 0;
    for (std::size_t i = 0; i < asleep.people.size(); ++i) {
        farthest = std::max(farthest, length(position_of(asleep.simulation, asleep.people[i]) -
                                             position_of(awake.simulation, awake.people[i])));
    }
    const auto has_moved = [&](const Seen& was) {
        return length(position_of(asleep.simulation, was.entity) - was.position) > 0.1F;
    };
    CAPTURE(event);
    CHECK(std::count_if(before.begin(), before.end(), has_moved) > 0);
    CHECK(farthest < 3.5F);
}

TEST_CASE("A pass that may sleep runs only for the pages that have changed") {
    Camp camp(true);
    CHECK(camp.rows_in_a_step() == 0);
    camp.simulation.add(Dither{});
    CHECK(camp.rows_in_a_step() == camp.people.size());
    run_for(camp.simulation, 0.1);
    CHECK(camp.rows_in_a_step() == 0);
    camp.simulation.world().get<Heading>(camp.people.front()).degrees = 120;
    CHECK(camp.rows_in_a_step() == Batch::capacity);
    CHECK(camp.simulation.world().get<Heading>(camp.people.front()).degrees == 90);
}

TEST_CASE("A pass may sleep for those who were born in a burst, and are never sorted") {
    Simulation simulation{{.threads = 1}};
    std::size_t rows_seen = 0;
    simulation.add_emitter({.name = "statues", .actions = {CapHeading{&rows_seen}}}).burst({.count = 3000});
    run_for(simulation, 0.2);
    REQUIRE(std::exchange(rows_seen, 0) >= 3000);
    simulation.step();
    CHECK(rows_seen == 0);
}

TEST_CASE("A pass that could emit, or read a resource, may not sleep") {
    Simulation simulation{{.threads = 1}};
    simulation.add_emitter({.name = "bells", .actions = {Toll{}}});
    CHECK_THROWS_WITH(simulation.step(), ContainsSubstring("may not sleep"));
}

TEST_CASE("A half-life that is edited holds in the next step, also if a birth has made the plans in between") {
    Simulation simulation{{.threads = 1}};
    Emitter& emitter = simulation.add_emitter({.name = "pucks", .actions = {Resistance{.half_life = 100}}});
    auto& resistance = emitter.actions().edit<Resistance>();
    const Entity puck = spawn_at(emitter, {0, 0}, {64, 0});
    resistance.half_life = simulation.now().dt;
    simulation.step();
    CHECK(simulation.world().get<const Velocity>(puck).value.x == Approx(32));
}

TEST_CASE("Passes that sleep change no bit, whoever writes to their columns") {
    const int event = GENERATE(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
    const auto hashes_of = [event](Camp& camp) {
        Simulation& simulation = camp.simulation;
        const Entity one = camp.people[camp.people.size() / 2 + camp_side / 2];
        std::vector<std::uint64_t> hashes;
        const auto go_on = [&] {
            run_for(simulation, 0.1);
            hashes.push_back(simulation.hash());
        };
        go_on();
        switch (event) {
        case 0:
            simulation.add(Explosion{.at = camp_middle});
            break;
        case 1: // through the pairs alone
            spawn_at(add_bodies(simulation, "giant", 40, 500), {-65, 350}, {200, 0});
            go_on();
            break;
        case 2: {
            auto& kept = simulation.world().get<Velocity>(one);
            go_on();
            kept.value = {30, 0};
            break;
        }
        case 3:
            simulation.emitter("camp").actions().edit<CapHeading>().most = -10;
            break;
        case 4:
            simulation.kill(one);
            break;
        case 5:
            simulation.emitter("camp").burst({.at = camp_middle});
            break;
        case 6: {
            Snapshot snapshot;
            simulation.world().each([](Heading& heading) { heading.degrees = 130; });
            simulation.save(snapshot);
            run_for(simulation, 1); // past the next re-sorting, which ends the loan
            simulation.restore(snapshot);
            break;
        }
        case 7:
            simulation.systems().add("turn", [](Heading& heading) { heading.degrees += 20; });
            break;
        case 8:
            simulation.add(DeathZone{.zone = Disc{camp_middle, 20}});
            break;
        case 9:
            simulation.add(Swivel{});
            go_on();
            break;
        default:
            simulation.place(one, camp_middle);
        }
        go_on();
        return std::pair(hashes, simulation.census().alive);
    };
    Camp asleep(true);
    Camp timed(true);
    inspect(timed.simulation, {.times = true}); // which runs every pass
    REQUIRE(asleep.rows_in_a_step() == 0);
    REQUIRE(timed.rows_in_a_step() == timed.people.size());
    CAPTURE(event);
    const auto outcome = hashes_of(asleep);
    CHECK(outcome == hashes_of(timed));
    CHECK((outcome.second < std::ssize(asleep.people)) == (event == 4 || event == 8));
}
