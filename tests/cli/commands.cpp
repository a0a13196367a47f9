// The built program, run as a user runs it, in an empty folder.
#include <support/catch.hpp>
#include <support/scratch.hpp>

#include <throng/scene/json.hpp>

#include <utility>

#include <sys/wait.h>

namespace {

using namespace throng;

struct Result {
    int status = 0;
    std::string out;
    std::string errors;

    /// Of a successful run with --json: `result["game"]`.
    Value operator[](const char* key) const {
        INFO(errors);
        REQUIRE(status == 0);
        const Value all = parse_json(out);
        REQUIRE(all.find(key) != nullptr);
        return *all.find(key);
    }
};

struct Shell : test::Scratch {
    Shell() {
        write("a.json", R"({"paths": {"road": {"points": [[0, 0], [300, 400]], "waylines": 5, "width": 20}},
            "emitters": [{"name": "=a,\"b\"", "walkers": {"path": "road", "rate": 2, "speed": 100}}]})");
        write("level.json", R"({"paths": {"road": {"points": [[0, 100], [300, 100]]}},
            "level": {"waves": [{"groups": {"count": 20, "over": 1}}, {"groups": {"count": 30, "over": 1}}]}})");
    }

    Result operator()(const std::string& words) const {
        const std::string line = "cd '" + *this / "" + "' && '" THRONG_PROGRAM "' >out 2>errors " + words;
        const int status = std::system(line.c_str()); // NOLINT(bugprone-command-processor): as a user types it
        REQUIRE(WIFEXITED(status));
        return {WEXITSTATUS(status), read("out"), read("errors")};
    }

    std::string read(const std::string& name) const { return test::text_of(*this / name); }
};

std::vector<std::string> split(const std::string& text, char between) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, between);) {
        parts.push_back(part);
    }
    return parts;
}

} // namespace

TEST_CASE("sim runs a scene for a minute and accounts for every particle") {
    const Shell throng;
    const Result result = throng("sim a.json --json --threads 1");
    CHECK(result["steps"].number == 3600);
    CHECK(result["spawned"].number == 120);
    CHECK(result["alive"].number == Approx(10).margin(1)); // 5 s on the road, at 2 a second
    CHECK(result["alive"].number + result["arrived"].number == 120);
    CHECK(result["killed"].number == 0);
    CHECK(result["hash"].text == throng("sim a.json --json --threads 3")["hash"].text);
    CHECK(result["hash"].text != throng("sim a.json --json --seed 2")["hash"].text);
    CHECK(throng("sim a.json --json --hz 010 --seconds 0.3")["steps"].number == 3);
    CHECK(throng("sim a.json --json --seconds 0")["steps"].number == 0);
}

TEST_CASE("The dump has each multiple and the last step once, and names stay text") {
    const Shell throng;
    const auto times = [&](const std::string& flags) {
        REQUIRE(throng("sim a.json --dump d.csv " + flags).status == 0);
        std::string found;
        for (const std::string& row : split(throng.read("d.csv"), '\n')) {
            found += split(row, ',').at(0) + " ";
        }
        return found;
    };
    CHECK(times("--seconds 1.2 --dump-every 0.5") == "time 0.5 1 1 1.2 1.2 ");
    CHECK(times("--seconds 0.7 --dump-every 0.1") == "time 0.5 0.6 0.7 ");
    CHECK(times("--seconds 0.5") == "time 0.5 ");
    const std::vector<std::string> rows = split(throng.read("d.csv"), '\n');
    CHECK(rows.at(0) == "time,id,emitter,x,y,vx,vy,angle,radius");
    CHECK_THAT(rows.at(1), ContainsSubstring(R"(,"'=a,""b""",)"));
    const std::vector<std::string> cells = split(rows.at(1), ',');
    CHECK(std::stod(cells.at(6)) == Approx(60).margin(0.1));
    CHECK(std::stod(cells.at(7)) == Approx(80).margin(0.1));
    CHECK(cells.at(9) == "4");
}

TEST_CASE("A refused order is reported and the level goes on, wave by wave") {
    const Shell throng;
    throng.write("orders.json", "{\"orders\": [\n{\"build\": \"gun\", \"at\": [150, 100]}]}");
    const Result result = throng("sim level.json --commands orders.json --json");
    CHECK_THAT(result.errors, ContainsSubstring("orders.json:2:1: warning:"));
    CHECK(result["game"].find("outcome")->text == "won");
    CHECK(result["game"].find("wave")->number == 2);
    CHECK(result["arrived"].number == 50);

    const std::vector<std::string> lines = split(throng("sim level.json").out, '\n');
    for (const int wave : {1, 2}) {
        std::istringstream row(lines.at(2 + wave));
        std::vector<int> cells(5);
        row >> cells[0] >> cells[1] >> cells[2] >> cells[3] >> cells[4];
        CHECK(cells == std::vector{wave, cells[1], 10 + 10 * wave, 0, 10 + 10 * wave});
    }
}

TEST_CASE("sim's rows of leaks and harm add up to its totals, and it draws a heat map") {
    const Shell throng;
    throng.write("orders.json", R"({"orders": [{"build": "gun", "at": [150, 30]}]})");
    const Result result = throng("sim level.json --commands orders.json --json --heat-map heat.png");
    const Value game = result["game"];
    const auto sum = [&](const char* rows, const char* key) {
        double all = 0;
        for (const Value& wave : game.find("waves")->items) {
            for (const Value& row : wave.find(rows)->items) {
                all += row.find(key)->number;
            }
        }
        return all;
    };
    CHECK(sum("leaks", "arrived") == result["arrived"].number);
    CHECK(sum("leaks", "lives") == 100 - game.find("lives")->number);
    CHECK(sum("harm", "killed") == result["killed"].number);
    CHECK(game.find("waves")->items.at(0).find("harm")->items.at(0).find("tower")->text == "gun");
    CHECK(throng.read("heat.png").starts_with("\x89PNG"));
    CHECK_THAT(throng("sim a.json --heat-map heat.png").errors, ContainsSubstring("are for a level"));
}

TEST_CASE("An order that a whole battle never came to is reported, and one that --seconds cut off is not") {
    const Shell throng;
    throng.write("orders.json", R"({"orders": [{"build": "gun", "at": [150, 30], "wave": 2, "after": 900}]})");
    CHECK_THAT(throng("sim level.json --commands orders.json").errors, ContainsSubstring("was never given"));
    CHECK(throng("sim level.json --commands orders.json --seconds 1").errors.empty());
}

TEST_CASE("A recorded battle replays to the same hash, with its own seed") {
    const Shell throng;
    const Result played = throng("sim level.json --bot --seed 9 --difficulty HARD --record r.json --json");
    CHECK(played["killed"].number > 0);
    CHECK(throng("sim level.json --commands r.json --json")["hash"].text == played["hash"].text);
    CHECK(throng("check r.json").status == 0);
}

TEST_CASE("path gives lengths and waylines, and draws them") {
    const Shell throng;
    const Value road = *throng("path a.json --json --svg a.svg")["paths"].find("road");
    CHECK(road.find("length")->number == Approx(500));
    REQUIRE(road.find("waylines")->items.size() == 6);
    const Value& second = road.find("waylines")->items[1];
    CHECK(second.find("at")->items.at(1).number == Approx(80));
    CHECK(second.find("direction")->items.at(0).number == Approx(0.6));
    CHECK(second.find("distance")->number == Approx(100));
    CHECK_THAT(throng.read("a.svg"), ContainsSubstring("M68,74 52,86")); // that wayline, 20 long

    throng.write("odd.json", R"({"paths": {"<a&\u001b": {"points": [[0, 0], [9, 0]]}}})");
    CHECK(throng("path odd.json").out.starts_with("<a&?: 9.0 long"));
    CHECK(throng("path odd.json --svg odd.svg").status == 0);
    CHECK(throng("import odd.svg -o again.json").status == 0); // so it is sound XML
}

TEST_CASE("check shows each error under a caret, and goes on to the next file") {
    const Shell throng;
    throng.write("bad.json", "{\r\n\t\"name\": \"é\", \"sise\": 3,\r\n\"actions\": \"mvoe\"}");
    const Result result = throng("check bad.json none.json a.json");
    CHECK(result.status == 1);
    CHECK(result.errors == R"(bad.json:2:15: error: a scene has no key "sise"; did you mean "size"?
    2 |  "name": "é", "sise": 3,
      |               ^
bad.json:3:12: error: there is no action "mvoe"; did you mean "move"?
    3 | "actions": "mvoe"}
      |            ^
none.json:1:1: error: cannot read the file: No such file or directory
)");
    CHECK(result.out == "bad.json: 2 errors\nnone.json: 1 error\na.json: ok\n");
    CHECK(parse_json(throng("check bad.json --json").out).find("errors")->items.at(1).find("line")->number == 3);
}

TEST_CASE("A warning fails only a strict check") {
    const Shell throng;
    throng.write("rush.json", R"({"paths": {"road": {"points": [[0, 0], [300, 0]], "width": 8}},
        "level": {"waves": {"groups": {"count": 5000, "over": 1}}}})");
    CHECK_THAT(throng("check rush.json --json")["warnings"].items.at(0).find("message")->text,
               ContainsSubstring("too narrow"));
    CHECK(throng("check rush.json --strict").status == 1);
}

TEST_CASE("A picture beside a scene is checked, and where the two lie changes no result") {
    const Shell throng;
    for (const std::string folder : {"here", "there"}) {
        throng.write(folder + "/s.json", R"({"paths": {"p": {"points": [[0, 0], [99, 0]]}},
            "emitters": {"a": {"walkers": {"path": "p", "sprite": "ant.svg"}}}})");
    }
    throng.write("here/ant.svg", test::text_of("data/sprites/arrow.svg"));
    throng.write("there/ant.svg", "no picture");
    CHECK(throng("check here/s.json").status == 0);
    CHECK_THAT(throng("check there/s.json").errors, ContainsSubstring("there/s.json:2:67: error:"));
    throng.write("there/l.json", R"({"paths": {"p": {"points": [[0, 0], [99, 0]]}}, "level": {"waves": {"groups": {}},
        "towers": {"gun": {"like": "gun", "sprite": "ant.svg"}}}})");
    CHECK_THAT(throng("check there/l.json").errors, ContainsSubstring("there/l.json:2:53: error: the picture"));
    throng.write("there/m.json", R"({"paths": {"p": {"points": [[0, 0], [99, 0]]}}, "level": {"waves": {"groups": {}},
        "powers": {"bomb": {"like": "bomb", "sound": "ant.svg"}}}})");
    CHECK_THAT(throng("check there/m.json").errors, ContainsSubstring("there/m.json:2:54: error: the sound"));
    CHECK(throng("sim here/s.json --seconds 1 --json")["hash"].text ==
          throng("sim there/s.json --seconds 1 --json")["hash"].text);
}

TEST_CASE("Bad usage exits with 2 and says what is wrong") {
    const Shell throng;
    throng.write("plain", "{}");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"smi a.json", "did you mean \"sim\"?"},
        {"a.json", "throng play a.json"},
        {"sim", "give a FILE, or --challenge CODE"},
        {"sim a.json --secnods 3", "did you mean \"--seconds\"?"},
        {"sim a.json b.json", "no use for \"b.json\""},
        {"sim a.json --seed -1", "--seed must be a whole number"},
        {"sim a.json --hz 1.5", "--hz must be a whole number"},
        {"sim a.json --seconds nan", "--seconds must be a number"},
        {"sim a.json --dump-every 1", "--dump"},
        {"sim a.json --bot", "for a level"},
        {"sim plain --dump ./plain", "would destroy"},
        {"path plain --svg plain", "would destroy"},
        {"path a.json --svg level.json", "writes only .svg"},
        {"sim a.json --gif a.gif --gif-from 5 --seconds 1", "nothing to record"},
        {"sim a.json --width 300", "add --screenshot or --gif"},
        {"list stedy", "did you mean \"steady\"?"},
        {"import a.svg -o b.json --fit 800", "--fit must be a size"},
    };
    for (const auto& [words, message] : cases) {
        const Result result = throng(words);
        CAPTURE(words);
        CHECK(result.status == 2);
        CHECK(result.out.empty());
        CHECK_THAT(result.errors, ContainsSubstring(message));
    }
    CHECK_THAT(throng("sim --help").out, ContainsSubstring("--dump-every"));
}

TEST_CASE("Output that cannot be written is an error") {
    const Shell throng;
    for (const char* words : {"sim a.json --dump none/d.csv", "path a.json --svg none/a.svg", "new none/a",
                              "sim level.json --record none/r.json", "path a.json >&-"}) {
        const Result result = throng(words);
        CAPTURE(words);
        CHECK(result.status == 1);
        CHECK_THAT(result.errors, ContainsSubstring("cannot write"));
    }
}

TEST_CASE("A screenshot replaces an earlier one, but not another picture, nor one that was painted on") {
    const Shell throng;
    const std::string sim = "sim level.json --seconds 1 --screenshot ";
    CHECK(throng(sim + "wide.png --width 80").status == 0);
    CHECK(throng(sim + "a.png --width 70").status == 0);
    CHECK(throng(sim + "a.png --width 64").status == 0);
    // Other pixels under the same signature, as an editor that keeps a picture's notes leaves them.
    std::string painted = throng.read("wide.png");
    const std::string first = throng.read("a.png");
    const std::size_t note = first.find("tEXt");
    const std::size_t length = first.find("IDAT") - note;
    painted.replace(note, length, first, note, length);
    for (const std::string& mine : {painted, test::text_of("docs/images/battle.png")}) {
        throng.write("mine.png", mine);
        CHECK(throng(sim + "mine.png --width 64").status == 2);
        CHECK((throng.read("mine.png") == mine));
    }
}

TEST_CASE("Each output replaces its own earlier work, and nothing that a person may have made") {
    struct Output {
        std::string words;
        std::string name;
        std::string part; ///< Of its text, and what a person makes of it.
        std::string edited;
    };
    const std::string sim = "sim level.json --seconds 1 ";
    const std::vector<Output> outputs{
        {"path a.json --svg ", "old.svg", "</svg>", "<path d=\"M0 0 9 9\"/>\n</svg>"},
        {sim + "--bot --record ", "old.json", "\"orders\"", "// my plan\n  \"orders\""},
        {sim + "--dump ", "old.csv", "radius\n", "radius\nmy notes\n"},
        {sim + "--width 64 --gif ", "old.gif", "!\xff", "!\xfe\2me" + std::string(1, '\0') + "!\xff"}};
    for (const Output& output : outputs) {
        CAPTURE(output.name);
        const Shell throng;
        const std::string released = test::text_of("tests/cli/outputs/" + output.name);
        throng.write(output.name, released);
        // A drawing or a plan without a seal may have been tuned by hand, and still look as it was written.
        if (output.name == "old.svg" || output.name == "old.json") {
            CHECK(throng(output.words + output.name).status == 2);
            std::filesystem::remove(throng / output.name);
        }
        CHECK(throng(output.words + output.name).status == 0);
        const std::string written = throng.read(output.name);
        CHECK(written != released);
        CHECK(throng(output.words + output.name).status == 0);
        for (std::string mine : {released, written, output.part}) {
            mine.replace(mine.find(output.part), output.part.size(), output.edited);
            throng.write(output.name, mine);
            const Result refused = throng(output.words + output.name);
            CHECK(refused.status == 2);
            CHECK_THAT(refused.errors, ContainsSubstring("would replace " + output.name));
            CHECK(throng.read(output.name) == mine);
        }
    }
}

TEST_CASE("A dump is replaced only if every line has a dump's exact form") {
    const Shell throng;
    const std::string dump = "time,id,emitter,x,y,vx,vy,angle,radius\n"
                             "1,0,imp,1.5,2,0,0,0,4\n"
                             "1,1099511627776,\"a,\"\"b\"\"\nc\",1e+10,-0,0,0,0,4\n"
                             "2,0,imp,2.5,2,0,0,0,7\n";
    const std::string words = "sim a.json --seconds 1 --dump d.csv";
    throng.write("d.csv", dump);
    CHECK(throng(words).status == 0);
    for (const auto& [part, edited] : {std::pair<std::string, std::string>{"radius", "radius,note"},
                                       {",7\n", ",7,5\n"},
                                       {",7\n", ",7,\"a note\"\n"},
                                       {",7\n", ",fine\n"},
                                       {",7\n", ",\n"},
                                       {",7\n", ",7"},
                                       {",7\n", ",7\n\n"},
                                       {"2.5", "2.50"},
                                       {"2.5", "2+0.5"},
                                       {"2,0,imp", "2,0,imp (stuck here)"},
                                       {"2,0,imp", "0.5,0,imp"},
                                       {"c\",", "c\",\"a note\","}}) {
        CAPTURE(edited);
        const std::string mine = std::string(dump).replace(dump.find(part), part.size(), edited);
        throng.write("d.csv", mine);
        CHECK(throng(words).status == 2);
        CHECK(throng.read("d.csv") == mine);
    }
}

TEST_CASE("A plan is never recorded over, though it differs from a record in only one digit") {
    const Shell throng;
    REQUIRE(throng("sim level.json --bot --record plan.json").status == 0);
    std::string tuned = throng.read("plan.json");
    tuned.replace(tuned.find("\"seed\": 1"), 9, "\"seed\": 2");
    for (const std::string& plan : {tuned, test::text_of("tests/plans/bend.json")}) {
        throng.write("plan.json", plan);
        CHECK(throng("sim level.json --record plan.json").status == 2);
        CHECK(throng.read("plan.json") == plan);
    }
    throng.write("art.png", test::text_of("docs/images/grunt.png"));
    CHECK(throng("sim a.json --seconds 0 --screenshot art.png").status == 2);
}

TEST_CASE("A new level is clean, is lost with no towers and won with some, and replaces nothing") {
    const Shell throng;
    CHECK(throng("new 'Süd \"Tal\"' --json")["file"].text == "Süd \"Tal\".json");
    CHECK(throng("check --strict Süd*").status == 0);
    CHECK(throng("sim Süd* --json --threads 1")["game"].find("outcome")->text == "lost");
    CHECK(throng("sim Süd* --json --threads 1 --bot")["game"].find("outcome")->text == "won");
    const std::string before = throng.read("a.json");
    CHECK(throng("new a.json").status == 1);
    CHECK(throng.read("a.json") == before);
}

TEST_CASE("An import brings a page that starts before the origin into the scene's view") {
    const Shell throng;
    throng.write("map", R"(<svg viewBox="-300 -100 400 200"><path id="a" d="M-300 0h400"/></svg>)");
    REQUIRE(throng("import map -o s.json").status == 0);
    CHECK_THAT(throng.read("s.json"),
               ContainsSubstring(R"("size": [400, 200])") && ContainsSubstring("[[0, 100], [400, 100]]"));
}

TEST_CASE("An imported map with walls and a line of two points is walked at once, and nobody goes round its outside") {
    const Shell throng;
    const auto write = [&](const std::string& door) {
        throng.write("map", R"(<map width="3" height="3" tilewidth="32" tileheight="32">
            <layer name="collision" width="3" height="3"><data encoding="csv">0,1,0,0,1,0,0,)" +
                                door + R"(,0</data></layer>
            <objectgroup><object><polyline points="0,16 96,16"/></object></objectgroup></map>)");
    };
    write("0");
    const Result open = throng("import map -o s.json --json");
    CHECK((open["obstacles"].number == 5 && open.errors.empty()));
    CHECK(throng("sim s.json --seconds 10 --json")["arrived"].number > 20);
    CHECK(throng("import map -o s.json --fit 900x900").errors.empty());
    CHECK(throng("sim s.json --seconds 10 --json")["arrived"].number > 20);
    CHECK(throng("import map -o s.json --no-collision --json")["obstacles"].number == 0);
    write("1");
    CHECK_THAT(throng("import map -o s.json").errors, ContainsSubstring("map:3:") && ContainsSubstring("no way"));
    CHECK(throng("sim s.json --seconds 10 --json")["arrived"].number == 0);
}

TEST_CASE("A map of more walls than a list may have is imported") {
    const Shell throng;
    std::string cells = "1";
    for (int cell = 1; cell < 51 * 51; ++cell) {
        cells += cell % 2 == 0 ? ",1" : ",0";
    }
    throng.write("map", R"({"tilewidth": 8, "tileheight": 8, "layers": [{"type": "tilelayer", "name": "rock",
        "width": 51, "height": 51, "data": [)" +
                            cells + "]}]}");
    CHECK(throng("import map -o s.json --collision rock --json")["obstacles"].number == 1301);
    CHECK(throng("check s.json --strict").status == 0);
}

TEST_CASE("An import unpacks compressed walls") {
    const Shell throng;
    const auto import = [&](const std::string& compression, const std::string& rows, const std::string& data) {
        throng.write("map", "<map tilewidth='8' tileheight='8'><layer name='collision' width='3' height='" + rows +
                                "'><data encoding='base64' compression='" + compression + "'>" + data +
                                "</data></layer></map>");
        return throng("import map -o s.json --json");
    };
    const std::string zlib = "eJxjZIAARgYEALEBAEQABA=="; // 1 0 1, 0 0 1
    CHECK(import("zlib", "2", zlib)["obstacles"].number == 2);
    CHECK(import("gzip", "2", "H4sIAAAAAAACA2NkgABGBgQAsQHzWTA0GAAAAA==")["obstacles"].number == 2);
    CHECK_THAT(import("zlib", "1", zlib).errors, ContainsSubstring("are not 3 by 1"));
    CHECK_THAT(import("zlib", "2", zlib.substr(0, 12)).errors, ContainsSubstring("damaged"));
}

TEST_CASE("An import keeps forks and widths, and has a crowd only at the entrance") {
    const Shell throng;
    const auto link = [](const std::string& id) { return "<property name='next' type='object' value='" + id + "'/>"; };
    throng.write(
        "map",
        "<map><objectgroup name='a'><object id='1' y='90'><properties>" + link("2") +
            "</properties></object><object id='2' x='90' y='90'><properties>" + link("3") + link("4") +
            "</properties></object><object id='3' x='180'/><object id='4' x='180' y='180'/></objectgroup></map>");
    REQUIRE(throng("import map -o s.json").status == 0);
    CHECK_THAT(throng.read("s.json"), ContainsSubstring(R"("next": ["a-2", "a-3"])"));
    CHECK(throng("sim s.json --seconds 2 --json")["spawned"].number == 40);
    throng.write("table", "x;y;width\n0;50;10\n300;50;20,5");
    REQUIRE(throng("import table -o s.json").status == 0);
    CHECK(throng("path s.json --json")["paths"].find("path1")->find("waylines")->items.back().find("width")->number ==
          20.5);
}

TEST_CASE("save carries a player's stars to another home, once, and replaces no other file") {
    const Shell throng;
    const auto at = [&](const char* home, const std::string& words) {
        setenv("THRONG_HOME", (throng / home).c_str(), 1);
        const Result result = throng("save " + words);
        unsetenv("THRONG_HOME");
        return result;
    };
    throng.write("here/progress.json", R"({"version": 1, "levels": [{"level": "bend", "stars": 2}]})");
    const std::string file = at("here", "--json")["file"].text;
    CHECK(at("here", "--json")["file"].text != file);
    CHECK(at("there", "--json --import " + file)["stars"].number == 2);
    CHECK(at("there", "--json --import " + file)["stars"].number == 0);
    CHECK(at("there", "--json -o again.throngsave")["stars"].number == 2);
    throng.write("notes.throngsave", "mine");
    CHECK(at("here", "-o notes.throngsave").status == 1);
    CHECK(throng.read("notes.throngsave") == "mine");
    CHECK_THAT(at("here", "--import missing.throngsave").errors, ContainsSubstring("missing.throngsave"));
}

TEST_CASE("A pack is checked and run as its level is") {
    const Shell throng;
    CHECK(throng("pack level.json --json")["file"].text == "level.throng");
    CHECK(throng("check level.throng").status == 0);
    CHECK(throng("sim level.throng --json")["hash"].text == throng("sim level.json --json")["hash"].text);
    CHECK(throng("pack a.json").status == 0);
    CHECK(throng("sim a.throng --seconds 2 --json")["hash"].text ==
          throng("sim a.json --seconds 2 --json")["hash"].text);
}

TEST_CASE("An import has a crowd on each path, and replaces only its own untouched work") {
    const Shell throng;
    throng.write("map", R"(<svg><path id="a" d="M0 0h2"/><path id="b" d="M0 1h2"/></svg>)");
    CHECK(to_json(throng("import map -o s.json --fit 1000x600 --json")["paths"]) == "[\"a\", \"b\"]\n");
    CHECK(throng("check s.json --strict").status == 0);
    CHECK(throng("sim s.json --seconds 2 --json")["alive"].number == 80);
    CHECK(throng("import map -o s.json --name b --json")["paths"].items.size() == 1);
    CHECK(throng("path s.json --json")["paths"].find("b")->find("length")->number == Approx(2));

    throng.write("s.json", throng.read("s.json") + "// mine");
    CHECK(throng("import map -o s.json").status == 1);
    CHECK(throng.read("s.json").ends_with("// mine"));
    CHECK(throng("import map -o s.json --force").status == 0);
    CHECK(throng("import absent.json -o t.json").status == 1);
}

TEST_CASE("list gives each type's parameters") {
    const Shell throng;
    const Value counters = throng("list --json")["counters"];
    CHECK(counters.find("steady")->find("parameters")->find("rate")->find("required")->boolean);
    CHECK_THAT(throng("list Resistance").out, ContainsSubstring("half_life: number in s, above 0, default 0.4"));
    CHECK_THAT(throng("list creeps").out, ContainsSubstring("grunt"));
    const Value components = throng("list components --json")["components"];
    CHECK(components.find("health")->find("parameters")->find("blame") == nullptr);
    CHECK_THAT(throng("list").out, ContainsSubstring("body (component)") && ContainsSubstring("p.body.radius") &&
                                       ContainsSubstring("p.pressure, read only"));
}

TEST_CASE("The reference page and the schema are up to date") {
    const Shell throng;
    INFO("To write them again: cmake --build build --target reference");
    CHECK((throng("list --markdown").out == test::text_of("docs/reference.md")));
    CHECK((throng("list --schema").out == test::text_of("data/schema/scene.schema.json")));
}

TEST_CASE("A new script runs in its new scene; broken, it fails the check, and the run once that is over") {
    const Shell throng;
    CHECK(throng("new --script HotWind --json")["file"].text == "hot_wind.lua");
    CHECK(throng("new --action hot_wind --script").status == 1);
    CHECK(throng("new --script 9lives").status == 2);
    CHECK(throng("check --strict hot_wind.json").status == 0);
    const std::string sound = throng("sim hot_wind.json --seconds 2 --json")["hash"].text;

    throng.write("hot_wind.lua", "function want(p)\n  p.desier = vec(0, 0)\nend");
    const Result checked = throng("check hot_wind.json");
    CHECK(checked.status == 1);
    CHECK_THAT(checked.errors, ContainsSubstring("hot_wind.lua:2:3: error: particles have no \"desier\""));
    Result run = throng("sim hot_wind.json --seconds 2 --json");
    CHECK(std::exchange(run.status, 0) == 1); // and yet it has results
    CHECK(run["alive"].number == 120);
    CHECK(run["hash"].text != sound);
    CHECK(run["script_errors"].number == 1);
    CHECK_THAT(run.errors, ContainsSubstring("hot_wind.lua:2:3: error: "));

    throng.write("hot_wind.lua", "function want(p, step)\n  assert(step.time < params.sway / 60, 'late')\nend");
    CHECK(split(throng("sim hot_wind.json --seconds 2").errors, '\n').size() == 4); // the fault, quoted, once
    CHECK(throng("sim hot_wind.json --seconds 2").status == 1);
    CHECK(throng("sim hot_wind.json --seconds 0.5").status == 0);

    throng.write("hot_wind.lua", "function want(p) end function unused() end"); // only warnings
    CHECK(throng("sim hot_wind.json --seconds 2 --json")["script_errors"].number == 0);
}

TEST_CASE("A script works on a kind of creep, and as a tower's effect") {
    const Shell throng;
    throng.write("harm.lua", "function finish(p, step) p.health.value = p.health.value - 20 * step.dt end");
    throng.write("orders.json", R"({"orders": [{"wave": 1, "build": "hex", "at": [150, 160]}]})");
    const auto killed = [&](const std::string& creep, const std::string& flags) {
        throng.write("level.json",
                     R"({"size": [300, 300], "paths": {"road": {"points": [[0, 100], [300, 100]]}}, "level": {
            "creeps": {"sickly": {"like": "grunt", "actions": [{"type": "script", "file": "harm.lua"}]}},
            "towers": {"hex": {"like": "frost", "effects": [{"apply": {"type": "script", "file": "harm.lua"}, "for": 2}]}},
            "waves": [{"groups": {"count": 20, "over": 1, "creep": ")" +
                         creep + R"("}}]}})");
        return throng("sim level.json --json " + flags)["killed"].number;
    };
    CHECK(killed("grunt", "") == 0);
    CHECK(killed("sickly", "") == 20);
    CHECK(killed("grunt", "--commands orders.json") == 20);
}

TEST_CASE("Messages say what to do about a picture's format, an unknown sprite, broken syntax and a missing folder") {
    const Shell throng;
    const Result picture = throng("sim a.json --screenshot x.JPG");
    CHECK(picture.status == 2);
    CHECK_THAT(picture.errors, ContainsSubstring("call it x.png"));
    throng.write("b.json", R"({"scenery": [{"sprite": "wolpertinger"}]})");
    CHECK_THAT(throng("check b.json").errors, ContainsSubstring("`throng list sprites`"));
    throng.write("c.json", R"({"size": [1 2], "widht": 3})");
    CHECK_THAT(throng("check c.json").out, ContainsSubstring("the rest is checked once that is mended"));
    CHECK_THAT(throng("edit nowhere/new.json").errors, ContainsSubstring("there is no folder nowhere"));
}

TEST_CASE("bench reports each size, each action and the largest crowd") {
    const Shell throng;
    const Result result = throng("bench --up-to 1500 --threads 1 --json");
    REQUIRE(result["sizes"].items.size() == 2);
    CHECK(result["sizes"].items[1].find("creeps")->number == 1500);
    CHECK(result["sizes"].items[1].find("percent_overlapping")->number < 2);
    CHECK(result["ns_a_creep"].find("minimum_distance")->number > 0);
    CHECK(result["as_a_phone"].find("instructions")->text.find("AVX") == std::string::npos);
    CHECK(result["harder_crowds"].find("emitters")->find("creeps")->number == 600);
    CHECK(result["harder_crowds"].find("battle")->find("step_ms")->number > 0);
    CHECK_THAT(throng("bench --up-to 1500 --save new").out, ContainsSubstring("Wrote 6 scenes to new"));
    CHECK(throng("bench --up-to 1500 --save new").status == 0);
    CHECK_THAT(throng("bench --up-to 200 --save new").errors, ContainsSubstring("--save would replace"));
    CHECK(throng("sim new/battle.json --commands new/battle.orders --seconds 0.1 --json")["alive"].number > 1400);
    CHECK_THAT(throng("bench --up-to 100").out, ContainsSubstring("The largest crowd at 60 steps a second"));
}

TEST_CASE("A challenge is the same game as the level that new writes for it, and takes no flag that would change it") {
    const Shell throng;
    const std::string easy = "100-000-00D";
    CHECK_THAT(throng("new mine --challenge l0000000d").out, ContainsSubstring("play mine.json --difficulty easy"));
    CHECK(throng("check mine.json --strict").status == 0);
    CHECK(throng("sim --seconds 3 --json --challenge " + easy)["hash"].text ==
          throng("sim --seconds 3 --json mine.json --difficulty easy")["hash"].text);
    for (const char* more : {" --seed 2", " --hz 30", " --difficulty hard", " --endless", " level.json"}) {
        CHECK(throng("sim --seconds 0 --challenge " + easy + more).status == 2);
    }
    CHECK_THAT(throng("new other --challenge 100-000-00E").errors, ContainsSubstring("has a typo"));
    const std::string drawn = throng("new other --json --challenge random")["challenge"].text;
    CHECK(throng("new again --challenge " + drawn).status == 0);
    CHECK(throng.read("again.json") == throng.read("other.json"));
}
