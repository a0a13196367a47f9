#include <game/rules/bot/survey.hpp>

#include <map>

namespace throng::game::bot {
namespace {

/// Roads are looked at this far apart, or at most so many times each.
constexpr float stretch_length = 20;
constexpr float most_stretches = 200;
constexpr int deepest_route = 12;
constexpr float least_share = 0.04F;
constexpr std::size_t most_streams = 48;
/// How far a crowd on open ground spreads to each side of its way.
constexpr int open_spread = 36;
/// The share of the ground that a crowd on the march can cover. More than that queues, for this far before a neck.
constexpr float tightest_march = 0.8F;
constexpr std::size_t queue_stretches = 6;
constexpr float longest_dwell = 2.5F;

/// How much each wave counts, from the one at hand on.
std::vector<float> foresight_of(Skill skill) {
    switch (skill) {
    case Skill::beginner:
        return {1};
    case Skill::adept:
        return {1, 0.2F};
    default:
        return {1, 0.2F, 0.04F};
    }
}

float whole_health(const Rulebook& rulebook, const CreepKind& kind, float toughness) {
    float health = kind.health * toughness + kind.shield;
    for (const Brood& brood : kind.splits) {
        health += static_cast<float>(brood.count) * rulebook.creeps.find(brood.creep)->health * toughness;
    }
    return health;
}

class Surveyor {
public:
    Surveyor(const Battle& battle, const Terrain& terrain)
        : battle_(&battle), terrain_(&terrain), blocks_(blocks_of(battle)) {}

    void add_wave(const Wave& wave, int number, float weight) {
        const auto kind_of = [&](const Group& group) { return battle_->rulebook().creeps.find(group.creep); };
        const bool drums = std::ranges::any_of(wave.groups, [&](const Group& g) { return kind_of(g)->rally > 0; });
        for (const Group& group : wave.groups) {
            constexpr float menace = 3; // of one that helps the others, or wrecks towers
            const CreepKind& kind = *kind_of(group);
            const bool menaces = kind.rally > 0 || kind.attack > 0 || !kind.actions.empty();
            follow(*battle_->simulation().paths()[group.path], 1, 0,
                   {.kind = &kind,
                    .count = static_cast<float>(group.count),
                    .health = whole_health(battle_->rulebook(), kind, group.toughness),
                    .speed = std::max(kind.usual_speed(), 1.F),
                    .seconds = std::max(static_cast<float>(group.over), 1.F),
                    .delay = static_cast<float>(group.delay),
                    .wave = number,
                    .stake = weight * static_cast<float>(group.count) * kind.leak * (menaces ? menace : 1),
                    .rallied = drums});
        }
    }

    Survey finish() {
        std::ranges::stable_sort(survey_.streams, std::greater(), &Stream::stake);
        survey_.streams.resize(std::min(survey_.streams.size(), most_streams));
        const PerStream none(survey_.streams.size(), 0.F);
        survey_.dwell.assign(survey_.stretches.size(), none);
        survey_.packing = survey_.dwell;
        for (std::size_t index = 0; index < none.size(); ++index) {
            pack(index);
        }
        for (std::size_t index = 0; index < none.size(); ++index) {
            queue(index);
        }
        return std::move(survey_);
    }

private:
    // NOLINTNEXTLINE(misc-no-recursion): to deepest_route
    void follow(const Path& path, float share, int depth, Stream stream) {
        const auto [piece, is_new] = pieces_.try_emplace({path.name(), stream.kind->flies});
        if (is_new) {
            piece->second.first = survey_.stretches.size();
            lay(path, stream.kind->flies);
            piece->second.second = survey_.stretches.size();
        }
        for (std::size_t index = piece->second.first; index < piece->second.second; ++index) {
            stream.route.push_back(index);
        }
        float total = 0;
        for (const Branch& branch : path.design().next) {
            total += branch.weight;
        }
        bool ends = true;
        for (const Branch& branch : path.design().next) {
            if (const float part = share * branch.weight / total; part >= least_share && depth < deepest_route) {
                follow(*battle_->simulation().paths()[branch.path], part, depth + 1, stream);
                ends = false;
            }
        }
        if (ends) {
            stream.count *= share;
            stream.stake *= share;
            survey_.streams.push_back(std::move(stream));
        }
    }

    void add(Stretch stretch) {
        stretch.perilous = !stretch.flown && !stretch.walled &&
                           terrain_->is_near_peril(stretch.at, stretch.width / 2 + Terrain::horizon / 2);
        survey_.stretches.push_back(stretch);
    }

    void lay(const Path& path, bool flown) {
        const PathDesign& design = path.design();
        if (design.route == Routing::quickest && !flown) {
            lay_track(terrain_->maze().track(path, blocks_, usual_radius));
            return;
        }
        const bool is_built = design.route != Routing::quickest && design.look != PathLook::none;
        const auto count = static_cast<int>(std::clamp(path.length() / stretch_length, 1.F, most_stretches));
        const float piece = path.length() / static_cast<float>(count);
        for (int index = 0; index < count; ++index) {
            const Wayline line = path.at((static_cast<float>(index) + 0.5F) * piece);
            add({.at = line.at,
                 .direction = line.direction,
                 .length = piece,
                 .width = std::max(line.width, 1.F),
                 .flown = flown,
                 .walled = design.is_walled(),
                 .clearance = is_built ? line.width / 2 : 0});
        }
    }

    float room(Vec2 from, Vec2 side) const {
        constexpr int stride = 6;
        int room = stride;
        for (; room < open_spread; room += stride) {
            const Vec2 at = from + side * static_cast<float>(room);
            const auto covers = [&](const Block& block) {
                return length_squared(block.at - at) < block.radius * block.radius;
            };
            if (terrain_->at(at) == Footing::solid || std::ranges::any_of(blocks_, covers)) {
                break;
            }
        }
        return static_cast<float>(room);
    }

    void lay_track(const Track& track) {
        const float piece = std::max(stretch_length, track.length() / most_stretches);
        Vec2 last = track.points.front();
        for (const Vec2 point : track.points) {
            if (const float walked = length(point - last); walked >= piece) {
                const Vec2 direction = unit(point - last);
                const Vec2 across = perpendicular(direction);
                const float right = room(point, across);
                const float left = room(point, -across);
                add({.at = point + across * ((right - left) / 2),
                     .direction = direction,
                     .length = walked,
                     .width = right + left,
                     .clearance = (right + left) / 2});
                last = point;
            }
        }
    }

    /// Adds a stream's bodies to the packing of all that come with it.
    void pack(std::size_t index) {
        const Stream& stream = survey_.streams[index];
        const float body = pi * stream.kind->radius * stream.kind->radius;
        const float breadth = stream.count * body / (stream.speed * stream.seconds);
        for (std::size_t other = 0; other < survey_.streams.size(); ++other) {
            if (stream.comes_with(survey_.streams[other])) {
                for (const std::size_t stretch : stream.route) {
                    survey_.packing[stretch][other] += breadth / survey_.stretches[stretch].width;
                }
            }
        }
    }

    /// Only the first neck of its width makes a queue: behind it the stream is that much longer, and thinner.
    void queue(std::size_t index) {
        Stream& stream = survey_.streams[index];
        float drawn_out = 1;
        for (std::size_t place = 0; place < stream.route.size(); ++place) {
            const std::size_t stretch = stream.route[place];
            const Stretch& here = survey_.stretches[stretch];
            float& packing = survey_.packing[stretch][index];
            const float excess = packing / drawn_out / tightest_march;
            packing = std::min(packing / drawn_out, 1.F);
            survey_.dwell[stretch][index] = 1;
            if (excess > 1 && !here.flown && (here.walled || battle_->has_maze())) {
                drawn_out *= excess;
                for (std::size_t back = place - std::min(place, queue_stretches); back < place; ++back) {
                    float& dwell = survey_.dwell[stream.route[back]][index];
                    dwell = std::min(dwell * excess * survey_.stretches[stream.route[back]].width / here.width,
                                     longest_dwell);
                    survey_.packing[stream.route[back]][index] = 1;
                }
            }
        }
        stream.seconds *= drawn_out;
    }

    const Battle* battle_;
    const Terrain* terrain_;
    std::vector<Block> blocks_;
    /// By path, and whether it is flown: where its stretches begin and end.
    std::map<std::pair<std::string, bool>, std::pair<std::size_t, std::size_t>> pieces_;
    Survey survey_;
};

} // namespace

bool Stream::comes_with(const Stream& other) const {
    return wave == other.wave && delay < other.delay + other.seconds && other.delay < delay + seconds;
}

Survey survey_of(const Battle& battle, const Terrain& terrain, Skill skill) {
    Surveyor surveyor(battle, terrain);
    int number = std::max(battle.wave() + (battle.fighting() ? 0 : 1), 1);
    for (const float weight : foresight_of(skill)) {
        if (const std::optional<Wave> wave = battle.wave_numbered(number)) {
            surveyor.add_wave(*wave, number++, weight);
        }
    }
    return surveyor.finish();
}

} // namespace throng::game::bot
