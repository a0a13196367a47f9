// Scripts that find other particles, and affect them.
#include <script/rig.hpp>

#include <throng/behaviours/initializers/team.hpp>

using namespace throng;
using namespace throng::test;

namespace {

struct Captain {
    static constexpr auto name = "captain";
};

/// Particles of one script at the given places along x, with the given teams. Scripts show results in `spin`.
struct Ranks {
    Ranks(const std::string& script, const std::vector<std::pair<float, int>>& places, int threads = 1)
        : rig(script, {.count = 0, .more = R"(, "pay")", .settings = {.threads = threads}}) {
        rig.simulation.world().declare<Captain>();
        rig.simulation.emitter(0).add(SetTeam{0});
        for (const auto& [x, team] : places) {
            const Entity entity = rig.simulation.emitter(0).spawn({.count = 1}).front();
            rig.simulation.place(entity, {x, 0});
            rig.simulation.world().get<Team>(entity).value = team;
            all.push_back(entity);
        }
    }

    /// After a step; -1 for the dead.
    std::vector<float> spins() {
        rig.run(1);
        CHECK(rig.faults().empty());
        std::vector<float> values;
        for (const Entity entity : all) {
            const Spin* spin = rig.simulation.world().try_get<Spin>(entity);
            values.push_back(spin != nullptr ? spin->value : -1);
        }
        return values;
    }

    Rig rig;
    std::vector<Entity> all;
};

std::vector<float> spins_after(const std::string& body) {
    INFO(body);
    return Ranks("function interact(p, step)\n" + body + "\nend", {{0, 0}, {1, 0}, {3, 1}, {7, 1}, {50, 0}}).spins();
}

using Spins = std::vector<float>;

} // namespace

TEST_CASE("A script finds the nearest ally, enemy or whoever passes its test, and counts and sums") {
    const std::string show = " p.spin = o and o.position.x or 99";
    CHECK(spins_after("local o = p:nearest(10)" + show) == Spins{1, 0, 1, 3, 99});
    CHECK(spins_after("local o = p.enemies:nearest(math.huge)" + show) == Spins{3, 3, 1, 1, 7});
    CHECK(spins_after("local o = p.allies:nearest(p.position.x + 1)" + show) == Spins{1, 0, 7, 3, 1});
    CHECK(spins_after("local o = p:nearest(99, function(o) return o.id > p.id + 1 or o.id == 0 and p.id > 2 end)" +
                      show) == Spins{3, 7, 50, 0, 0});
    CHECK(spins_after("p.spin = p:count(6)") == Spins{2, 3, 3, 2, 0});
    CHECK(spins_after("p.spin = p:count(99, function(o) return o.purse.open end)") == Spins{2, 1, 2, 1, 2});
    CHECK(spins_after("p.spin = p.enemies:sum(10, function(o) return (o.position - p.position).x * o.team end)") ==
          Spins{10, 8, 0, 0, 0});
    CHECK(spins_after("if p.team == 1 then p.spin = p:count(6) + 10 * p.allies:count(6) end") ==
          Spins{0, 0, 13, 12, 0});
}

TEST_CASE("Effects add up, see each other, and credit a kill once") {
    CHECK(spins_after(R"(local foe = p.enemies:nearest(10)
        local harm = p.id + 1
        if foe then foe:affect(function(o) o.spin = o.spin * 10 + harm end) end
        p.heading = p.spin)") == Spins{0, 34, 12, 0, 0});
    CHECK(spins_after(R"(local foe = p.team == 0 and p.enemies:nearest(99)
        if foe then for blow = 1, 2 do foe:affect(function(o)
            o.spin = o.spin + 1
            if o.spin >= 3 then o:kill() p.spin = p.spin + o.purse.coins end
        end) end end)") == Spins{0, 3, -1, 2, 0});
}

TEST_CASE("A script keeps a target by its handle, and sees tags") {
    Ranks ranks(R"(columns { target = vec(0, 0) }
        function interact(p)
            local foe = p:find(p.target) or p:nearest(10, function(o) return o.captain end)
            p.spin = foe and foe.position.x or 99
            if foe then p.target = foe.handle end
            if p.captain then p.spin = 0 end
        end)",
                {{0, 0}, {4, 0}, {6, 0}, {1, 0}});
    Simulation& simulation = ranks.rig.simulation;
    simulation.world().add<Captain>(ranks.all[1]);
    simulation.world().add<Captain>(ranks.all[2]);
    CHECK(ranks.spins() == Spins{4, 0, 0, 4});
    simulation.place(ranks.all[1], {700, 0});
    CHECK(ranks.spins() == Spins{700, 0, 0, 700});
    simulation.kill(ranks.all[1]);
    CHECK(ranks.spins() == Spins{6, -1, 0, 6});
}

TEST_CASE("A script may still have columns named team and handle") {
    Rig rig("columns { team = 2, handle = 3 } function steer(p) p.spin = p.team * p.handle end");
    CHECK(rig.run(1).all<Spin>()[0].value == 6);
}

TEST_CASE("A slip with a neighbour is named, with what to write instead") {
    const auto expect = [](const std::string& statement, const std::string& message) {
        INFO(statement);
        Rig rig("function steer(p) local o = p:nearest(500) if o then " + statement + " end end");
        CHECK_THAT(rig.run(1).faults(), ContainsSubstring("test.lua:1:1: error: ") && ContainsSubstring(message));
    };
    expect("o.spin = 1", "changed through an effect");
    expect("o.velocity.x = 1", "changed through an effect");
    expect("o:kill()", "changed through an effect");
    expect("o:affect(function(v) v.kill() end)", "with a colon");
    expect("p.nearest(5)", "with a colon");
    expect("p.enemies:nearest(5)", "none here is");
    expect("p:count(5, function(v) return v.spin end)", "always true in Lua");
    expect("p:count(5, function(v) p.spin = 1 end)", "can change nothing");
    expect("p:count(5, function(v) return random() < 0.5 end)", "one number for all");
    expect("p:count(5, function(v) return p:count(5) > 0 end)", "within a test or an effect");
    expect("p:count(5, 3)", "a function of the other particle");
    expect("if o == p:nearest(400) then end", "by their handles");
    expect("p:find(o.id)", "takes a handle");
    expect("local n = 0 o:affect(function(v) n = n + 1 end)", "cannot change \"n\"");
    expect("local t = {} o:affect(function(v) t[1] = v.spin end) p.spin = t[1]", "used outside it");
    expect("o:affect(function(v) assert(v.spin > 0) end)", "cannot raise an error");
    expect("o:affect(function(v) v.desire = vec(1, 0) end)", "comes after steering");
    expect("for i = 1, 17 do o:affect(function(v) end) end", "at most 16 effects");
    expect("o:affect(function(v) for i = 1, 17 do v.spin = v.spin + p.id * 0 + o.spin * i end end)",
           "at most 16 numbers");
    expect("o:affect(function(v) v.velocity.x = 1 / v.velocity.y end)", "infinite or no number");
    CHECK_THAT(Rig("function spawn(p) p.spin = p:count(5) end").faults(), ContainsSubstring("no neighbours at birth"));
}

TEST_CASE("The plague spreads and kills, the healers save some, and threads change nothing", "[threads]") {
    const Scene scene = load_scene("docs/examples/scripts/plague.json", stock_registry().add<Script>());
    const auto run = [&](int threads, bool healed) {
        Simulation simulation = make_simulation(scene, {.hz = 5, .threads = threads});
        if (!healed) {
            simulation.remove_emitter("healers");
        }
        while (simulation.now().time < 30) {
            simulation.step();
        }
        CHECK(script_faults(simulation).empty());
        return std::pair{simulation.census().killed, simulation.hash()};
    };
    const auto healed = run(1, true);
    const std::int64_t unhealed = run(1, false).first;
    CHECK(unhealed > 1200);
    CHECK(healed.first < unhealed - 50);
    CHECK(run(3, true) == healed);
}
