// What sound scripts do.
#include <script/rig.hpp>

#include <throng/particles/carry_over.hpp>
#include <throng/particles/snapshot.hpp>
#include <throng/scene/json.hpp>

using namespace throng;
using namespace throng::test;

namespace {

/// Checks a Lua expression of `v`, the position, and its `x` and `y`, against the same in C++.
void expect(const std::string& expression, const std::function<Vec2(float, float)>& expected, float margin = 0) {
    Rig rig("function steer(p, step) local v = p.position local x, y = v.x, v.y\n"
            "p.velocity = vec(0, 0) + (" +
                expression + ") end",
            {.count = 300});
    INFO(expression);
    REQUIRE(rig.run(1).faults().empty());
    float worst = 0;
    rig.simulation.world().each([&](const Position& at, const Velocity& got) {
        const Vec2 wanted = expected(at.value.x, at.value.y);
        worst = std::max(worst, length(got.value - wanted) / std::max(length(wanted), 1.F));
    });
    CHECK(worst <= margin);
}

constexpr auto busy = R"(
    columns { charge = 0, home = vec(0, 0) }
    function spawn(p) p.home = p.position  p.charge = random(0, 2) end
    function steer(p, step)
      if random() < 0.3 then p.charge = p.charge + step.dt end
      p.velocity = p.velocity + direction_of(random(0, 360)) * p.charge + (p.home - p.position) * 0.1
      if p.charge > 2.05 then p:kill() end
    end)";

} // namespace

TEST_CASE("A script's arithmetic and the engine's functions give the bits that C++ gives") {
    expect("vec(x * 2 - y / 3, -x + 1)", [](float x, float y) { return Vec2{x * 2 - y / 3, -x + 1}; });
    expect("unit(v) * length(v) / 7", [](float x, float y) { return unit({x, y}) * length({x, y}) / 7.F; });
    expect("limited(v, 40)", [](float x, float y) { return limited({x, y}, 40); });
    expect("rotated(v, x)", [](float x, float y) { return rotated({x, y}, direction_of(x)); });
    expect("perpendicular(v) * cross(v, vec(1, 2))", [](float x, float y) {
        return Vec2{-y, x} * cross({x, y}, {1, 2});
    });
    expect("vec(degrees_of(v), dot(v, v))", [](float x, float y) { return Vec2{degrees_of({x, y}), x * x + y * y}; });
    expect("vec(sin_turns(x), cos_turns(y))", [](float x, float y) { return Vec2{sin_turns(x), cos_turns(y)}; });
    expect("clamp(v, -20, 30)", [](float x, float y) {
        return Vec2{std::clamp(x, -20.F, 30.F), std::clamp(y, -20.F, 30.F)};
    });
    expect("vec(decay(1, x), mix(x, y, 0.25))", [](float x, float y) { return Vec2{decay(1, x), mix(x, y, 0.25F)}; });
    expect("vec(math.floor(x), math.ceil(y))", [](float x, float y) { return Vec2{std::floor(x), std::ceil(y)}; });
    expect("vec(x ^ 2, math.abs(y) ^ 0.5)", [](float x, float y) { return Vec2{x * x, std::sqrt(std::abs(y))}; });
    expect("select(above(x, y), v, math.max(x, y, 3))", [](float x, float y) {
        return x > y ? Vec2{x, y} : Vec2{0, 0} + std::max(y, 3.F);
    });
}

TEST_CASE("Lua's math keeps its meaning") {
    constexpr float near = 3e-5F;
    const auto check = [](const std::string& expression, float (*expected)(float, float)) {
        expect(
            "vec(" + expression + ", 0)",
            [=](float x, float y) {
                return Vec2{expected(x, y), 0};
            },
            near);
    };
    check("math.sin(x) + math.cos(y)", [](float x, float y) { return std::sin(x) + std::cos(y); });
    check("math.tan(x / 100)", [](float x, float) { return std::tan(x / 100); });
    check("math.atan(y, x)", [](float x, float y) { return std::atan2(y, x); });
    check("math.exp(x / 20)", [](float x, float) { return std::exp(x / 20); });
    check("math.log(x + 101)", [](float x, float) { return std::log(x + 101); });
    check("(x + 101) ^ (y / 50)", [](float x, float y) { return std::pow(x + 101, y / 50); });
    check("(-2) ^ (x // 20)", [](float x, float) { return std::pow(-2.F, std::floor(x / 20)); });
    check("x % 7", [](float x, float) { return x - std::floor(x / 7) * 7; });
    check("-2 ^ 2 + 2 ^ -1 + 2 ^ 3 ^ 2", [](float, float) { return 508.5F; });
}

TEST_CASE("Comparisons of columns choose for each particle") {
    expect("select(x > 3, v, -v)", [](float x, float y) { return Vec2{x, y} * (x > 3 ? 1.F : -1.F); });
    expect("x >= 0 and y <= 10 and vec(1, 0) or 5 < y and vec(2, 0) or 0", [](float x, float y) {
        return Vec2{x >= 0 && y <= 10 ? 1 : 5 < y ? 2 : 0, 0};
    });
    expect("vec(x // 50 == 1 and 1 or 0, 0 ~= y // 50 and 1 or 0)", [](float x, float y) {
        return Vec2{x >= 50 ? 1 : 0, y < 0 || y >= 50 ? 1 : 0};
    });
    expect("v == vec(x, math.abs(y)) and 1 or 0", [](float, float y) { return Vec2{0, 0} + (y >= 0 ? 1.F : 0.F); });
}

TEST_CASE("Equality and powers of Lua's own values are as in Lua") {
    Rig rig(R"(
        local t = {}
        assert(t == t and t ~= {} and nil == nil and nil ~= false and 1 == 1.0 and "a" .. "b" == "ab" and "1" ~= 1)
        assert(1 < 2 == true and 3 == 1 | 2 and 1 | 2 == 3 and not "" == false and 16777217 ~= 16777216)
        assert(#"a==b^c" == 6 and #'\'~=' == 3 and #[==[ ]] == ]==] == 7) -- it's ==
        --[[ " ]] assert(2^10==1024)
        local order = ""
        for key in pairs { 5, zebra = 1, apple = 1, [7] = 1, mango = 1 } do order = order .. key end
        for i, item in ipairs { "x", "y" } do order = order .. i .. item end
        assert(order == "17applemangozebra1x2y", order)
        function steer(p) assert(type(p.age) == "number" and type(p.position) == "vector" and p.age ~= nil) end)");
    CHECK(rig.faults().empty());
}

TEST_CASE("A script sees the step, and what it assigned before") {
    Rig rig(R"(
        function steer(p, step)
          local old = p.velocity
          p.velocity.x = step.pointer.y
          if step.time < 0.5 then return end
          p.velocity = p.velocity + vec(step.number, step.dt)
          old.y = 1000
        end)");
    rig.simulation.set_pointer({0, 7});
    CHECK(rig.run(30).all<Velocity>()[0].value == Vec2{7, 0});
    CHECK(rig.run(1).all<Velocity>()[0].value == Vec2{37, 1.F / 60});
}

TEST_CASE("A script is given the common components, and its motive is steered by") {
    Rig rig(R"(
        function want(p) p.desire = vec(50, 0) end
        function finish(p)
          p.scale = p.age
          p.tint = mix("#000000", colour(1, 0.5, 2), 1)
          p.tint.alpha = 0.2
        end)");
    rig.run(60);
    CHECK(rig.all<Velocity>()[0].value.x == Approx(50));
    CHECK(rig.all<Scale>()[0].value == Approx(1));
    CHECK(rig.all<Tint>()[0].value == Colour{255, 128, 255, 51});
}

TEST_CASE("A script reaches a component that a later action brings, and keeps to its bounds") {
    const std::string script = R"(
        function finish(p)
          if p.purse.open then p.purse.gold = p.purse.coins * 2  p.purse.share = 7 end
          p.velocity.x = p.id
        end)";
    Rig rig(script, {.more = R"(, "pay")"});
    CHECK(rig.run(1).faults().empty());
    const std::vector<Purse> purses = rig.all<Purse>();
    CHECK(purses[0].gold == 0.1);
    CHECK(purses[0].share == 0.5F);
    CHECK(purses[1].gold == 6);
    CHECK(purses[1].share == 1);
    CHECK(rig.all<Velocity>()[9].value.x == 9);

    Entity first;
    rig.simulation.world().each([&](Entity entity, const Id& id) { first = id.value == 5 ? entity : first; });
    rig.simulation.world().remove<Purse>(first);
    rig.simulation.world().get<Velocity>(first).value.x = -1;
    CHECK(rig.run(1).simulation.world().get<Velocity>(first).value.x == -1);
}

TEST_CASE("A script kills, or lets arrive, those that it picks") {
    Rig rig("function finish(p) if p.id < 3 then p:kill() end if p.id < 5 then p:arrive() end end");
    const Census census = rig.run(1).simulation.census();
    CHECK(census.killed == 3);
    CHECK(census.arrived == 2);
    CHECK(rig.simulation.events<Died>()[0].cause == "script");
}

TEST_CASE("Random numbers are even, and differ by particle, draw and step") {
    Rig rig("function steer(p) p.velocity = vec(random(), math.random(6)) p.scale = random() end", {.count = 6000});
    const std::vector<Velocity> first = rig.run(1).all<Velocity>();
    const std::vector<Scale> second_draw = rig.all<Scale>();
    const std::vector<Velocity> later = rig.run(1).all<Velocity>();
    std::array<int, 7> faces{};
    double by_draw = 0;
    double by_step = 0;
    for (std::size_t row = 0; row < first.size(); ++row) {
        ++faces.at(static_cast<std::size_t>(first[row].value.y));
        by_draw += first[row].value.x * second_draw[row].value / 6000;
        by_step += first[row].value.x * later[row].value.x / 6000;
    }
    CHECK(faces[0] == 0);
    CHECK(*std::min_element(faces.begin() + 1, faces.end()) > 900);
    CHECK(by_draw == Approx(0.25).margin(0.01)); // it would be a third for equal numbers
    CHECK(by_step == Approx(0.25).margin(0.01));
}

TEST_CASE("The scene's parameters take the place of the defaults") {
    const std::string script = R"(
        defaults { push = vec(1, 2), factor = 1, on = false, hue = colour("#fff"), list = {} }
        function steer(p)
          if params.on and params.mode == "far" then p.velocity = params.push * params.factor + params.list[2] end
          p.tint = params.hue
        end)";
    Rig rig(script, {.params = R"({"push": [3, 4], "on": true, "mode": "far", "hue": "#f00", "list": [0, 10]})"});
    CHECK(rig.run(1).faults().empty());
    CHECK(rig.all<Velocity>()[0].value == Vec2{13, 14});
    CHECK(rig.all<Tint>()[0].value == Colour{255, 0, 0});
}

TEST_CASE("A script gives the same bits on any number of threads") {
    const auto hash = [](int threads, std::uint64_t seed) {
        Rig rig(busy, {.count = 5000, .more = R"(, "move")", .settings = {.seed = seed, .threads = threads}});
        CHECK(rig.run(40).simulation.census().killed > 100);
        return rig.simulation.hash();
    };
    CHECK(hash(1, 1) == hash(2, 1));
    CHECK(hash(1, 1) == hash(7, 1));
    CHECK(hash(1, 1) != hash(1, 2));
}

TEST_CASE("A script's own columns are hashed, saved and shared by name") {
    const auto hash = [](const std::string& start) {
        return Rig("columns { a = " + start + " } function steer() end").run(1).simulation.hash();
    };
    CHECK(hash("1") == hash("1.0"));
    CHECK(hash("1") != hash("2"));

    Rig first(busy, {.count = 500});
    Rig second(busy, {.count = 500});
    restore_state(second.simulation, parse_json(to_json(save_state(first.run(20).simulation))));
    CHECK(first.run(20).simulation.hash() == second.run(20).simulation.hash());

    Rig rig("columns { mark = 0 } function want(p) p.mark = p.mark + 1 end");
    rig.run(3).simulation.add(
        Script{rig.folder.write("b.lua", "columns { mark = 9 } function move(p) p.scale = p.mark end")});
    CHECK(rig.run(1).all<Scale>()[0].value == 4);
}

TEST_CASE("An edited script takes over the running crowd, and its columns") {
    Rig rig("columns { count = 0 } function steer(p) p.count = p.count + 1 end");
    Simulation after =
        rig.run(5).load("columns { count = 0, more = 2 } function steer(p) p.scale = p.count + p.more end", {});
    carry_over(rig.simulation, after);
    rig.simulation = std::move(after);
    CHECK(rig.run(1).all<Scale>()[0].value == 7);

    rig.folder.write("test.lua", "function steer(p) p.scale = 3 end");
    rig.simulation.add(Pay{}); // new plans alone do not read the file
    CHECK(rig.run(1).all<Scale>()[0].value == 7);
    rig.simulation.emitter("dust").actions().edit<Script>().reload();
    CHECK(rig.run(1).all<Scale>()[0].value == 3);
}

TEST_CASE("A script that needs many registers at once gives the right sum") {
    Rig rig(R"(
        function steer(p)
          local terms, sum = {}, 0
          for i = 1, 600 do terms[i] = p.id + i end
          for i = 600, 1, -1 do sum = sum + terms[i] end
          p.scale = sum
        end)",
            {.count = 100});
    CHECK(rig.run(1).all<Scale>()[99].value == 600 * 99 + 300 * 601);
}

TEST_CASE("The length of a table is the count of its items before the first nil") {
    CHECK(Rig(R"(
        local holed = {1, 2, nil, 4}
        assert(#holed == 2 and #{nil, 2} == 0 and #{a = 1} == 0 and -#holed + 1 == -1 and 2 ^ #holed * 3 == 12)
        local function count(t) return#t end
        assert(count {{}, {}} == 2 and #holed .. "#" == "2#")
        function steer(p) end)")
              .faults()
              .empty());
}

TEST_CASE("Numbers compare as floats, whether or not they are known beforehand") {
    CHECK(Rig(R"(
        local limit <const> = 1 << 2 >> 1
        assert(limit >= 2 and limit <= 2 and 3 > 1 | 2 == false and "a" < "b" and "b" >= "B" and 16777217 > 16777216)
        function steer(p)
          p.scale = 0.1
          assert(p.scale == 0.1 and params.wind.x == 0.1 and not (p.scale > 0.1) and 0.1 >= p.scale)
          p.scale = 1 / 3
          assert(p.scale == 1 / 3 and p.scale <= 1 / 3 and not (1 / 3 < p.scale))
        end)",
              {.params = R"({"wind": [0.1, 0]})"})
              .faults()
              .empty());
    const auto never = [](float, float) { return Vec2{0, 0}; };
    expect("(math.sqrt(-1 - x * x) <= 0 or math.sqrt(-1 - x * x) >= 0 or 0 / 0 <= 0) and 1 or 0", never);
    expect("vec(x >= 0 and 1 or 0, x <= x and 1 or 0)", [](float x, float) { return Vec2{x >= 0 ? 1.F : 0.F, 1}; });
}

TEST_CASE("Conditions that are no numbers, and the values of `and` and `or`, are as in Lua") {
    CHECK(Rig(R"(
        local function nothing() end
        local function first(...) if ... then return ... and "yes" or "no", 2 end return nothing() or 7 end
        assert((nil and 1) == nil and (false and 1) == false and (0 or 1) == 0 and (true and 0 or 1) == 0)
        assert(first("") == "yes" and first() == 7 and not nothing() and not not {} and not(nil))
        assert(function() if true then return 1, 2 end end and ({ [nil or 1] = true and 3; false or 4 })[1] == 4)
        local n = 0
        repeat n = n + 1 until n > 2. n = n * 2
        repeat local done = true until done; repeat until "and" ::label:: repeat until first "if" == 'yes'
        while(n < 8)do n = n + 1 end
        while (function() for i = 1, 2 do end repeat until true return n < 1e+1 end)() do n = n + 1 end
        for _, item in nil or ipairs { 1 }, { 1 }, 0 do n = n + item end
        if n == 0 then error("if") elseif -- then
          n == 11 --[[ or ]] then n = 0 end
        function steer(p) end
        repeat assert(n == 0) until true -- the end)")
              .faults()
              .empty());
    expect("(x > 0 and x) or y > 0 and y or 0", [](float x, float y) {
        return Vec2{0, 0} + (x > 0 ? x : std::max(y, 0.F));
    });
    expect("not (above(x, 0) ~= 0) and v or -v", [](float x, float y) { return Vec2{x, y} * (x > 0 ? -1.F : 1.F); });
}
