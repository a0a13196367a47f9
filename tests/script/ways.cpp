// Scripts that send walkers somewhere, and ask how they get on.
#include <script/rig.hpp>

#include <throng/components/wayfinding.hpp>

using namespace throng;
using namespace throng::test;

namespace {

/// One walker at the origin that waits to be sent, one on a road that runs 500 south, and one with no motive. The
/// script runs on all three.
struct Yard {
    explicit Yard(const std::string& script, const std::string& more = "") : simulation(load(script, more)) {}

    Simulation load(const std::string& script, const std::string& more) const {
        folder.write("test.lua", script);
        const std::string scene = R"({"paths": {"road": {"points": [[-300, 0], [-300, 500]], "width": 1}},
            "emitters": [
              {"name": "free", "counter": {"type": "blast", "count": 1},
               "walkers": {"from": {"type": "point"}, "speed": 100}},
              {"name": "led", "counter": {"type": "blast", "count": 1}, "walkers": {"path": "road", "speed": 100}},
              {"name": "idle", "counter": {"type": "blast", "count": 1},
               "initializers": [{"type": "position", "zone": {"type": "point", "at": [0, -300]}}]}],
            "actions": [{"type": "script", "file": "test.lua"})" +
                                  more + "]}";
        return make_simulation(load_scene(folder.write("scene.json", scene), stock_registry().add<Script>()),
                               {.threads = 1});
    }

    void run_until(double time) {
        while (simulation.now().time < time) {
            simulation.step();
        }
        REQUIRE(script_faults(simulation).empty());
    }

    template <class T>
    T of(std::string_view emitter) const {
        T found;
        simulation.world().each([&](const Id& id, const T& value) {
            found = id.emitter() == simulation.emitter(emitter).index() ? value : found;
        });
        return found;
    }

    Scratch folder;
    Simulation simulation;
};

} // namespace

TEST_CASE("A script sends a walker to a place, sees it rest there, and sends it on") {
    Yard yard(R"(
        function spawn(p) p:send(vec(100, 0)) p.scale = 7 end
        function finish(p) if p.plight.resting and p.position.x > 90 then p:send(vec(100, 100)) end end)");
    yard.run_until(0.5);
    CHECK(yard.of<Destination>("free").at == Vec2{100, 0});
    yard.run_until(5);
    CHECK(length(yard.of<Position>("free").value - Vec2{100, 100}) < 8);
    CHECK(yard.of<Plight>("free").resting);
    // Those with no go_to take no order, and the rest of the function holds for them.
    CHECK(yard.of<Position>("idle").value == Vec2{0, -300});
    CHECK(yard.of<Scale>("idle").value == 7);
}

TEST_CASE("A walker that a script releases goes no farther") {
    Yard yard("function spawn(p) p:send(vec(900, 0)) end "
              "function finish(p) if p.position.x > 100 then p:release() end end");
    yard.run_until(4);
    CHECK_FALSE(yard.of<Destination>("free").given);
    CHECK(yard.of<Position>("free").value.x == Approx(125).margin(25));
}

TEST_CASE("A script reads the course of a road's follower and of one with go_to alike") {
    Yard yard(R"(function spawn(p) p:send(vec(400, 0)) end
        function finish(p) p.scale = p.course.left  p.spin = dot(p.course.direction, vec(1, 2)) end)");
    yard.run_until(2);
    CHECK(yard.of<Scale>("free").value == Approx(400 - yard.of<Position>("free").value.x).margin(20));
    CHECK(yard.of<Spin>("free").value == Approx(1).margin(0.1));
    CHECK(yard.of<Scale>("led").value == Approx(500 - yard.of<Position>("led").value.y).margin(2));
    CHECK(yard.of<Spin>("led").value == Approx(2).margin(0.1));
    CHECK(yard.of<Scale>("idle").value == 0);
}

TEST_CASE("A script sees that a walker is stranded, and that one who seeks no way is not") {
    Yard yard(R"(function spawn(p) p:send(vec(200, 0)) end
        function finish(p) if p.plight.stranded then p.scale = 3 else p.scale = 2 end end)",
              R"(, {"type": "obstacle", "zone": {"type": "ring", "inner_radius": 40, "radius": 60}})");
    yard.run_until(2);
    CHECK(yard.of<Scale>("free").value == 3);
    CHECK(yard.of<Scale>("led").value == 2);
    CHECK(yard.of<Scale>("idle").value == 2);
}

TEST_CASE("A script that misuses orders or courses is told how") {
    const auto fault = [](const std::string& line) {
        const Yard yard("function steer(p) " + line + " end");
        const std::vector<Diagnostic> faults = script_faults(yard.simulation);
        return faults.empty() ? "" : faults[0].message;
    };
    CHECK_THAT(fault("p:send(1, 2)"), ContainsSubstring("p:send(vec(x, y))"));
    CHECK_THAT(fault("p.send(vec(1, 2))"), ContainsSubstring("p:send(vec(x, y))"));
    CHECK_THAT(fault("p:send(3)"), ContainsSubstring("vector"));
    CHECK_THAT(fault("p:send(vec(1 / 0, 0))"), ContainsSubstring("infinite"));
    CHECK_THAT(fault("p.destination.at = vec(1, 2)"), ContainsSubstring("write p:send(place)"));
    for (const std::string line : {"p.course.left = 1", "p.bearing.direction.x = 1", "p.plight.resting = 1"}) {
        CHECK_THAT(fault(line), ContainsSubstring("can only be read"));
    }
    CHECK_THAT(fault("p.scale = p.journey.idle"), ContainsSubstring("particles have no \"journey\""));
    CHECK_THAT(Rig("function steer(p) p:send(vec(1, 2)) end").faults(), ContainsSubstring("only walkers with go_to"));
}

TEST_CASE("A script's own column may be called bearing, course, destination or plight") {
    for (const std::string name : {"bearing", "course", "destination", "plight"}) {
        std::string script = "columns { " + name;
        Yard yard(script.append(" = 5 } function steer(p) p:send(vec(9, 9)) p.scale = p.").append(name).append(" end"));
        yard.run_until(0.1);
        CHECK(yard.of<Scale>("free").value == 5);
    }
}
