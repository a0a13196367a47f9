// A map's waves: a march to start with, themes that grow tougher, and a finale.
#include <game/rules/generator/plan.hpp>

namespace throng::game::generator {
namespace {

/// What is relied on of a stock creep. It is copied here so that no edit of the stock changes what a code writes.
struct Breed {
    std::string_view name;
    float radius;
    Vec2 speed;
};

constexpr Breed grunt{"grunt", 4, {46, 54}};
constexpr Breed runner{"runner", 3, {82, 94}};
constexpr Breed swarmling{"swarmling", 2.2F, {58, 62}};
constexpr Breed deaf{"deaf", 5, {42, 48}};
constexpr Breed brute{"brute", 10, {32, 36}};
constexpr Breed berserker{"berserker", 6.5F, {58, 66}};
constexpr Breed drummer{"drummer", 7, {52, 56}};
constexpr Breed healer{"healer", 7, {44, 48}};
constexpr Breed warden{"warden", 8, {42, 46}};
constexpr Breed summoner{"summoner", 8, {36, 40}};
constexpr Breed bat{"bat", 4.5F, {66, 76}};
constexpr Breed boss{"boss", 22, {28, 28}};
constexpr Breed warlord{"warlord", 18, {28, 28}};

/// A crowd, and the few who come with it, as they would be in a first wave.
struct Theme {
    int first_wave; ///< From 0.
    Breed crowd;
    float count;
    float toughness;
    Breed escort{};
    float escorts = 0;
};

constexpr Theme opening{0, grunt, 800, 1};
constexpr std::array themes{
    Theme{1, runner, 850, 1},
    Theme{1, swarmling, 2200, 1.6F},
    Theme{1, grunt, 750, 0.95F, drummer, 3},
    Theme{2, grunt, 750, 0.95F, brute, 4},
    Theme{2, grunt, 750, 0.9F, berserker, 14},
    Theme{2, grunt, 750, 0.9F, healer, 5},
    Theme{2, grunt, 600, 1, bat, 36},
    Theme{3, deaf, 340, 0.55F, brute, 2},
    Theme{3, runner, 750, 1, warden, 4},
    Theme{3, swarmling, 1700, 1.6F, summoner, 5},
};

struct Finale {
    Theme first;
    Theme second; ///< It comes on the heels of the first.
    std::string_view words;
};

constexpr std::array finales{
    Finale{{0, grunt, 900, 1, boss, 1}, {0, runner, 600, 1.1F}, "A boss comes last."},
    Finale{{0, grunt, 800, 1, warlord, 1}, {0, deaf, 200, 0.55F, healer, 3}, "A warlord comes last."},
    Finale{{0, grunt, 600, 1, brute, 6}, {0, swarmling, 3200, 1.7F, drummer, 3}, "It ends in a flood."},
    Finale{{0, grunt, 800, 1, warden, 4}, {0, runner, 1300, 1.2F, berserker, 16}, "It ends in a stampede."},
};

/// By Layout: gold to start with, and how tough the last wave's crowd is after a march of `usual_march`.
struct Terms {
    int gold;
    float toughness;
};
constexpr std::array<Terms, 6> terms{{{520, 9.5F}, {560, 7.2F}, {660, 7.5F}, {660, 8}, {740, 6.5F}, {700, 6.3F}}};
constexpr float usual_march = 2800;
/// From each wave's count to the next's, as a share of the first's.
constexpr float count_growth = 0.07F;

class Muster {
public:
    Muster(const Map& map, const Challenge& challenge, Siege& siege)
        : map_(map), challenge_(challenge), siege_(siege) {}

    /// Adds the theme to the last wave, from `delay` on, and returns how long it takes to come out.
    int add(const Theme& theme, float toughness, std::span<const std::string> lairs, int delay) {
        const bool flood = challenge_.has(Modifier::flood);
        const float growth = 1 + count_growth * static_cast<float>(siege_.waves.size() - 1);
        const auto shares = static_cast<float>(lairs.size());
        const float count = 10 * nearest_whole(theme.count * growth * (flood ? 2.F : 1.F) / shares / 10);
        // A creep takes up 4.5 square radii of road. Two lairs' roads may merge, so each is filled less.
        const float flow = map_.paths.front().width * (flood ? 0.8F : 0.68F) * (shares > 1 ? 0.62F : 1) *
                           theme.crowd.speed.x / (4.5F * theme.crowd.radius * theme.crowd.radius);
        const int over = std::max(static_cast<int>(count / flow) + 1, 12);
        for (const std::string& lair : lairs) {
            add_group(theme.crowd,
                      {.count = static_cast<int>(count), .over = 1. * over, .delay = 1. * delay, .path = lair},
                      toughness * theme.toughness * (flood ? 0.75F : 1));
            if (theme.escorts > 1 || (theme.escorts == 1 && &lair == lairs.data())) {
                const auto escorts =
                    static_cast<int>(std::ceil(theme.escorts * (theme.escorts > 1 ? growth : 1) / shares));
                // They are hard to kill as it is, and those who come alone most of all.
                add_group(theme.escort, {.count = escorts, .over = over - 4., .delay = delay + 2., .path = lair},
                          std::sqrt(toughness) * (theme.escorts > 1 ? 0.7F : 0.34F));
            }
        }
        return over;
    }

private:
    void add_group(const Breed& breed, Group group, float toughness) {
        group.creep = breed.name;
        group.toughness = toughness;
        siege_.waves.back().groups.push_back(std::move(group));
        if (challenge_.has(Modifier::haste) &&
            std::ranges::none_of(siege_.speeds, [&](const auto& known) { return known.first == breed.name; })) {
            siege_.speeds.emplace_back(breed.name, breed.speed * 1.25F);
        }
    }

    const Map& map_;
    const Challenge& challenge_;
    Siege& siege_;
};

/// One that has not come yet, with another crowd than the wave before if there is such a one.
Theme take_theme(std::vector<Theme>& left, int wave, std::string_view crowd_before) {
    auto found = std::ranges::find_if(
        left, [&](const Theme& theme) { return theme.first_wave <= wave && theme.crowd.name != crowd_before; });
    if (found == left.end()) {
        found = std::ranges::find_if(left, [&](const Theme& theme) { return theme.first_wave <= wave; });
    }
    const Theme theme = *found;
    left.erase(found);
    return theme;
}

/// The gun for the big ones and for flyers, one that kills a crowd, and two more.
std::vector<std::string> short_offer(const Map& map, Random random) {
    const auto killers = shuffled(random, std::array{"mortar", "flame"});
    const auto others = shuffled(random, std::array{"frost", "vortex", "press", "horn", killers[1]});
    std::vector<std::string> offer{"gun", killers[0], others[0], others[1]};
    if (map.layout == Layout::open) {
        offer.emplace_back("wall");
    }
    return offer;
}

} // namespace

Siege plan_siege(const Map& map, const Challenge& challenge, Random random) {
    const Terms& given = terms.at(static_cast<std::size_t>(map.layout));
    const int count = between(random, 6, 8);
    const Finale finale = one_of(random, finales);
    std::vector<Theme> left = shuffled(random, std::vector(themes.begin(), themes.end()));
    Siege siege{.gold = given.gold,
                .lives = challenge.has(Modifier::last_stand) ? 10 : 100,
                .knockback = challenge.has(Modifier::feathers) ? 2 : 1,
                .finale = finale.words};
    // A longer march gives the towers more time, and more waves give the player more gold.
    const float last = given.toughness * (0.5F + 0.5F * map.march / usual_march) * static_cast<float>(count) / 7;
    const float handicap =
        (challenge.has(Modifier::feathers) ? 1.8F : 1) * (challenge.has(Modifier::war_chest) ? 1.25F : 1);
    Muster muster(map, challenge, siege);
    Theme theme = opening;
    for (int wave = 0; wave < count; ++wave) {
        const float along = static_cast<float>(wave) / static_cast<float>(count - 1);
        const float toughness = handicap * mix(1.F, last, along * (0.3F + 0.7F * along));
        const int reward = wave + 1 < count ? 90 + 10 * wave : 0;
        siege.gold += challenge.has(Modifier::war_chest) ? reward : 0;
        siege.waves.push_back({.reward = challenge.has(Modifier::war_chest) ? 0. : reward});
        if (wave + 1 == count) {
            muster.add(finale.second, toughness, map.lairs, muster.add(finale.first, toughness, map.lairs, 0));
            break;
        }
        theme = wave > 0 ? take_theme(left, wave, theme.crowd.name) : theme;
        // Where roads share a gate, a wave may come all from one lair.
        const bool lopsided = wave > 0 && map.layout != Layout::crossing && chance(random, 0.5F);
        const std::vector<std::string> lairs = lopsided ? std::vector{one_of(random, map.lairs)} : map.lairs;
        muster.add(theme, toughness, lairs, 0);
    }
    if (challenge.has(Modifier::short_supply)) {
        siege.offer = short_offer(map, random);
    }
    return siege;
}

} // namespace throng::game::generator
