// Small files that stand for a great deal of work. Each must get its answer within the caps.
#include <support/catch.hpp>

#include <limits/probe.hpp>

#include <throng/scene/json.hpp>

namespace {

using namespace throng::test;

double result(const Ending& ending, const char* key) {
    INFO(ending.errors);
    REQUIRE(ending.status == 0);
    const throng::Value all = throng::parse_json(ending.out);
    REQUIRE(all.find(key) != nullptr);
    return all.find(key)->number;
}

void expect(const Ending& ending, int status, const std::string& words) {
    INFO(ending.errors.substr(0, 1000));
    CHECK(ending.status == status);
    CHECK((ending.out + ending.errors).find(words) != std::string::npos);
}

} // namespace

TEST_CASE("A crowd walks a path of 100,000 points, born anywhere on it") {
    CHECK(result(Cell().sim(long_road(100'000, 20'000), "--seconds 0.2 --json"), "alive") == Approx(20'000).margin(5));
}

TEST_CASE("100,000 creeps on one point take their steps") {
    CHECK(result(Cell().sim(pile(100'000), "--seconds 0.2 --json"), "alive") == 100'000);
}

TEST_CASE("Thousands of giants that each cover the whole crowd take their steps") {
    CHECK(result(Cell().sim(giants(300'000, 1'000'000), "--seconds 0.01 --json"), "alive") == 300'000);
}

TEST_CASE("Thousands of emitters on thousands of forks are checked") {
    expect(Cell().check(network(4096)), 0, "ok");
}

TEST_CASE("Thousands of long, thin roads with walls and an obstacle are checked") {
    const std::string paths = copies(2000, R"("p@": {"points": [[0, 0], [30000, 0]], "width": 0.001, "walls": true})");
    expect(Cell().check(R"({"actions": [{"type": "obstacle", "zone": {"type": "disc", "radius": 1e5}}], "paths": {)" +
                        paths + R"(}, "emitters": [)" + copies(2000, R"({"walkers": "p@"})") + "]}"),
           0, "seals path");
}

TEST_CASE("Names that are spelt loosely are found without a search") {
    const std::string names = copies(100'000, R"("E_4000")");
    expect(Cell().check(R"({"emitters": {"a": {"actions": [{"type": "emit_on_death", "emitter": [)" + names + "]}]}, " +
                        copies(4095, R"("e@": {})") + "}}"),
           0, "ok");
}

TEST_CASE("A long text is not copied without end by like") {
    expect(Cell().check(R"({"emitters": {"a": {"actions": {"type": "emit_on_death", "emitter": "a", "cause": ")" +
                        std::string(1'000'000, 'x') + R"("}}, )" + copies(4000, R"("e@": {"like": "a"})") + "}}"),
           1, "may copy at most");
}

TEST_CASE("Numbers between no-break spaces are read in one pass") {
    expect(Cell().check("[%]", copies(500'000, "1", "\xC2\xA0")), 1, "error");
}

TEST_CASE("Unions within unions are sampled at once") {
    const std::string disc = R"({"type": "disc", "radius": 9})";
    const std::string zone =
        copies(25, R"({"type": "union", "zones": [)" + disc + ",", "") + disc + copies(25, "]}", "");
    CHECK(result(Cell().sim(filled(R"({"emitters": [{"counter": {"type": "blast", "count": 100},
        "initializers": [{"type": "position", "zone": %}]}]})",
                                   zone),
                            "--seconds 0.1 --json"),
                 "alive") == 100);
}

TEST_CASE("Thousands of paths take their lines from one large drawing") {
    const Cell cell;
    cell.write("a.svg", filled("<svg>%</svg>", copies(50'000, R"(<line id="p@" x2="900"/>)", "")));
    cell.write("a.json", filled(R"({"paths": {%}})", copies(4096, R"("P_@": {"from": "a.svg"})")));
    expect(cell.throng("path a.json"), 0, "P_4095: 900.0 long");
}

TEST_CASE("A template does not multiply its points without end") {
    const Cell cell;
    cell.write("a.tx",
               filled(R"(<template><object><polyline points="%"/></object></template>)", copies(50'000, "@,0", " ")));
    cell.write("a.tmx",
               filled("<map><objectgroup>%</objectgroup></map>", copies(50'000, R"(<object template="a.tx"/>)", "")));
    expect(cell.throng("import a.tmx -o a.json"), 1, "a drawing may have at most");
}

TEST_CASE("100,000 orders are given") {
    const Cell cell;
    cell.write("orders.json", filled(R"({"orders": [%]})", copies(100'000, R"({"after": 0.@, "sell": [1, 1]})")));
    expect(cell.sim(many_kinds(1), "--commands orders.json --seconds 2"), 0, "100,000 orders were refused");
}

TEST_CASE("A world that rates beyond reason keep full says so, and counts what it refuses", "[.heavy]") {
    Cell cell;
    cell.caps = {.mebibytes = 4096, .seconds = 120};
    const std::string flood = R"({"emitters": [{"counter": {"type": "steady", "rate": 1e9}, "actions": ["move"]}]})";
    const Ending ending = cell.sim(flood, "--seconds 1 --hz 10 --json");
    CHECK(result(ending, "alive") == 16e6);
    CHECK(result(ending, "refused") == 1e9 - 16e6);
    expect(cell.sim(flood, "--seconds 0.1 --hz 10"), 0, "so it refused 84,000,000 births");
}
