// What a weapon would do to the streams of a survey, worked out from its numbers.
#pragma once

#include <game/rules/bot/survey.hpp>

namespace throng::game::bot {

/// How a tower makes others that fire near its `focus` do more.
struct Aid {
    float reach = 0;
    float hold = 0; ///< The share of their speed that creeps lose, on average.
    float heap = 0; ///< How much denser they stand at the centre, beyond 1.
};

struct Appraisal {
    /// How many times over it kills each stream. Tolls add up, and as shots overlap, some live through more than 1.
    PerStream tolls;
    Vec2 focus{0, 0}; ///< Where most of its shots fall.
    float roam = 0;   ///< How far from its site it follows a crowd; 0 if its shots always fall at the focus.
    float reach = 0;  ///< Of a shot.
    Aid aid;
};

class Appraiser {
public:
    /// With no terrain, it counts on no pit and no water.
    Appraiser(const Survey& survey, const Terrain* terrain, const Level& level, const TowerKind& kind, int grade);

    Appraisal at(Vec2 site, const std::optional<Vec2>& spot = std::nullopt);
    /// The best places to aim at, for driving creeps into pits and water.
    const std::vector<Vec2>& traps();
    const Weapon& weapon() const { return weapon_; }

private:
    /// A creep that a shot catches.
    struct Victim {
        float out = 0; ///< Its distance from the centre, as a share of the reach.
        Peril outwards;
        Peril inwards;
        Peril onwards; ///< Along the line of the shot.
    };

    float harm(const Stream& stream, float pulses) const;
    float fate(const Stream& stream, const Victim& victim) const;
    float throw_fate(const Stream& stream, float impulse, const Peril& peril) const;
    float drive_fate(const Stream& stream, float distance, const Peril& peril) const;
    Victim victim_at(Vec2 place, Vec2 centre, Vec2 site, bool perilous) const;
    /// The length of each stream that one shot wipes out.
    PerStream blast(Vec2 centre, Vec2 site) const;
    PerStream snipe(const PerStream& watched) const;
    /// The same, for shots that follow the crowd over these stretches.
    PerStream usual_blast(std::span<const std::size_t> seen);
    Aid aid() const;

    const Survey* survey_;
    const Terrain* terrain_;
    const Level* level_;
    Weapon weapon_;
    bool snipes_; ///< It picks its victim, though it may hit others too.
    Effect all_;
    float pulses_;
    std::vector<PerStream> blasts_; ///< At each stretch; empty until it is needed.
    std::optional<std::vector<Vec2>> traps_;
};

} // namespace throng::game::bot
