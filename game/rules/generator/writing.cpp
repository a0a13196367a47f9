// Dresses a map in a country, names it, and writes the level as a person would, to be edited.
#include <game/rules/generator/plan.hpp>

#include <fmt/format.h>

namespace throng::game::generator {
namespace {

using Texts = std::vector<std::string>;

/// Some of one sprite.
struct Growth {
    std::string_view sprite;
    int count;
    int least; ///< Size.
    int most;
    std::string_view more; ///< Keys.
};

struct Country {
    std::string_view background;
    Growth border; ///< Groves have it too.
    std::array<Growth, 3> scattered;
    std::array<std::string_view, 6> words;
};

constexpr std::string_view any_angle = R"(, "angle": [0, 360])";
constexpr std::array countries{
    Country{R"("ground": "grass")",
            {"tree", 900, 58, 100},
            {{{"bush", 24, 18, 32}, {"rock", 8, 12, 24}, {"flowers", 50, 14, 20, any_angle}}},
            {"Clover", "Lark", "Bramble", "Honey", "Thistle", "Daisy"}},
    Country{
        R"("ground": "grass", "colour": "#47764c")",
        {"tree", 950, 54, 96, R"(, "colour": "#8fbcc0")"},
        {{{"bush", 30, 18, 32, R"(, "colour": "#a0ccc0")"}, {"dead_tree", 8, 30, 48, any_angle}, {"rock", 12, 12, 26}}},
        {"Moss", "Owl", "Fern", "Badger", "Toadstool", "Gloom"}},
    Country{
        R"("ground": "grass", "colour": "#948a4c")",
        {"tree", 800, 56, 96, R"(, "colour": "#ffb060")"},
        {{{"bush", 22, 18, 30, R"(, "colour": "#ffc070")"}, {"dead_tree", 6, 30, 48, any_angle}, {"rock", 10, 12, 24}}},
        {"Amber", "Harvest", "Barley", "Acorn", "Rook", "Cider"}},
    Country{R"("ground": "sand")",
            {"rock", 420, 36, 110, R"(, "colour": "#ffc58f")"},
            {{{"cactus", 26, 18, 34}, {"bones", 7, 26, 44, any_angle}, {"rock", 12, 12, 24}}},
            {"Vulture", "Dust", "Scorpion", "Mirage", "Jackal", "Noon"}},
    Country{R"("ground": "snow")",
            {"pine", 950, 52, 92},
            {{{"pine", 12, 26, 42}, {"rock", 12, 12, 26}, {"crystal", 5, 14, 24}}},
            {"Rime", "Wolf", "Sleet", "Winter", "Ermine", "Icicle"}},
    Country{R"("ground": "ash")",
            {"rock", 420, 36, 110, R"(, "colour": "#a898b0")"},
            {{{"dead_tree", 14, 30, 52, any_angle}, {"crystal", 14, 16, 30}, {"bones", 6, 22, 36, any_angle}}},
            {"Cinder", "Ember", "Soot", "Raven", "Brimstone", "Slag"}},
};

/// By Layout.
struct Telling {
    std::array<std::string_view, 4> words;
    std::string_view about;
};
constexpr std::array<Telling, 6> tellings{{
    {{"Lane", "Trail", "Winding", "Mile"}, "One long road."},
    {{"Gorge", "Narrows", "Gullet", "Pass"}, "Walls squeeze the horde through two necks."},
    {{"Fork", "Parting", "Split", "Eye"}, "The road parts, and meets again."},
    {{"Meeting", "Junction", "Horns", "Tryst"}, "Two lairs, and one gate."},
    {{"Cross", "Knot", "Tangle", "Braid"}, "Two hordes cross on their way to two gates."},
    {{"Field", "Hollow", "Basin", "Common"}, "Open ground: your towers are the walls."},
}};

/// With so many items to a line. If they need several lines, those are indented by `indent`, and the last bracket less.
std::string listed(const Texts& items, std::size_t to_a_line, std::size_t indent, std::string_view brackets = "[]") {
    const bool broken = items.size() > to_a_line || to_a_line == 1;
    std::string text(1, brackets[0]);
    for (std::size_t index = 0; index < items.size(); ++index) {
        text += index > 0 ? "," : "";
        text += broken && index % to_a_line == 0 ? "\n" + std::string(indent, ' ') : std::string(index > 0 ? " " : "");
        text += items[index];
    }
    return text + (broken ? "\n" + std::string(indent - 2, ' ') : "") + brackets[1];
}

template <class List, class Write>
Texts texts_of(const List& list, Write write) {
    Texts texts;
    std::ranges::transform(list, std::back_inserter(texts), write);
    return texts;
}

int whole_of(float number) {
    return static_cast<int>(nearest_whole(number));
}

std::string pair_text(Vec2 point) {
    return fmt::format("[{}, {}]", whole_of(point.x), whole_of(point.y));
}

std::string name_text(const std::string& name) {
    return '"' + name + '"';
}

std::string path_text(const PathDesign& path) {
    const Texts points = texts_of(path.points, [](const PathPoint& point) {
        return point.width ? fmt::format(R"({{"at": {}, "width": {}}})", pair_text(point.at), whole_of(*point.width))
                           : pair_text(point.at);
    });
    const Texts next = texts_of(path.next, [](const Branch& branch) { return name_text(branch.path); });
    return fmt::format(R"("{}": {{"width": {}{}{}{}{}, "points": {}}})", path.name, whole_of(path.width),
                       path.walls ? R"(, "walls": true)" : "",
                       path.route == Routing::quickest ? R"(, "route": "quickest")" : "",
                       path.look == PathLook::bridge ? R"(, "look": "bridge")" : "",
                       next.empty() ? "" : R"(, "next": )" + listed(next, 2, 6), listed(points, 6, 6));
}

std::string oval_text(const Oval& oval) {
    return fmt::format(R"({{"type": "ellipse", "center": {}, "radii": {}, "angle": {}}})", pair_text(oval.centre),
                       pair_text(oval.radii), whole_of(oval.degrees));
}

std::string outline_text(const Outline& outline) {
    return R"({"type": "polygon", "points": )" + listed(texts_of(outline, pair_text), 8, 8) + "}";
}

std::string box_text(Vec2 min, Vec2 max) {
    return fmt::format(R"({{"type": "rectangle", "min": {}, "max": {}}})", pair_text(min), pair_text(max));
}

std::string union_text(const Texts& zones) {
    return R"({"type": "union", "zones": )" + listed(zones, 1, 6) + "}";
}

std::string growth_text(const Growth& growth, const std::string& zone) {
    return fmt::format(R"({{"sprite": "{}", "count": {}, "size": [{}, {}]{}, "zone": {}}})", growth.sprite,
                       growth.count, growth.least, growth.most, growth.more, zone);
}

Texts scenery_of(const Map& map, const Country& country) {
    Texts scenery = texts_of(country.scattered, [&](Growth growth) {
        growth.count /= map.layout == Layout::open ? 2 : 1; // it would be taken for part of the maze
        growth.most = map.layout == Layout::open ? growth.least + 4 : growth.most;
        return growth_text(growth, box_text({0, 0}, map.size));
    });
    for (const Oval& grove : map.groves) {
        Growth growth = country.border;
        growth.count = whole_of(grove.radii.x * grove.radii.x * static_cast<float>(growth.count) / 700'000) + 2;
        growth.least = growth.least * 2 / 3;
        growth.most = growth.most * 2 / 3;
        scenery.push_back(growth_text(growth, fmt::format(R"({{"type": "disc", "center": {}, "radius": {}}})",
                                                          pair_text(grove.centre), whole_of(grove.radii.x - 16))));
    }
    const Box in = Box{{0, 0}, map.size}.grown(-14);
    const Box out = Box{{0, 0}, map.size}.grown(330);
    const float side = map.layout == Layout::open ? 40 : 14;
    scenery.push_back(growth_text(
        country.border, union_text({box_text(out.min, {out.max.x, in.min.y}), box_text({out.min.x, in.max.y}, out.max),
                                    box_text({out.min.x, in.min.y}, {-side, in.max.y}),
                                    box_text({map.size.x + side, in.min.y}, {out.max.x, in.max.y})})));
    return scenery;
}

std::string wave_text(const Wave& wave) {
    const Texts groups = texts_of(wave.groups, [](const Group& group) {
        const int hundredths = 5 * whole_of(group.toughness * 20);
        return fmt::format(
            R"({{"creep": "{}", "count": {}, "over": {}, "delay": {}, "path": "{}", "toughness": {}.{:02}}})",
            group.creep, group.count, static_cast<int>(group.over), static_cast<int>(group.delay), group.path,
            hundredths / 100, hundredths % 100);
    });
    return fmt::format(R"({{"reward": {}, "groups": {}}})", static_cast<int>(wave.reward), listed(groups, 1, 8));
}

Texts rules_of(const Map& map, const Siege& siege) {
    Texts rules{fmt::format(R"("gold": {})", siege.gold), fmt::format(R"("lives": {})", siege.lives)};
    const auto add = [&](std::string_view key, const Texts& items, std::size_t to_a_line, std::string_view brackets) {
        if (!items.empty()) {
            rules.push_back(fmt::format(R"("{}": {})", key, listed(items, to_a_line, 6, brackets)));
        }
    };
    if (siege.knockback != 1) {
        rules.push_back(fmt::format(R"("knockback": {})", siege.knockback));
    }
    if (map.layout == Layout::gorge) {
        rules.emplace_back(R"("hazards": {"safe_pressure": 1200, "crushing": 1.5})");
    } else if (map.layout == Layout::open) { // or one wall would send them all to their deaths
        rules.emplace_back(R"("hazards": {"drowning": 0, "wary": true})");
    }
    add("offer", texts_of(siege.offer, name_text), 8, "[]");
    add("creeps",
        texts_of(siege.speeds,
                 [](const auto& kind) {
                     return fmt::format(R"("{0}": {{"like": "{0}", "speed": {1}}})", kind.first,
                                        pair_text(kind.second));
                 }),
        1, "{}");
    add("pits", texts_of(map.pits, oval_text), 1, "[]");
    add("water", texts_of(map.waters, outline_text), 1, "[]");
    if (!map.rocks.empty()) {
        rules.push_back(R"("obstacles": )" + union_text(texts_of(map.rocks, outline_text)));
    }
    add("waves", texts_of(siege.waves, wave_text), 1, "[]");
    return rules;
}

} // namespace

std::string written(const Map& map, const Siege& siege, Random random) {
    const Country country = one_of(random, countries);
    const Telling& telling = tellings.at(static_cast<std::size_t>(map.layout));
    const std::string_view first = one_of(random, country.words);
    const std::string_view second = map.has_river && chance(random, 0.5F) ? "Bridge" : one_of(random, telling.words);
    return listed({R"("version": 1)", fmt::format(R"("name": "{} {}")", first, second),
                   fmt::format(R"("about": "{} {}")", telling.about, siege.finale), R"("size": )" + pair_text(map.size),
                   R"("paths": )" + listed(texts_of(map.paths, path_text), 1, 4, "{}"),
                   R"("level": )" + listed(rules_of(map, siege), 1, 4, "{}"),
                   fmt::format(R"("background": {{{}}})", country.background),
                   R"("scenery": )" + listed(scenery_of(map, country), 1, 4)},
                  1, 2, "{}") +
           '\n';
}

} // namespace throng::game::generator
