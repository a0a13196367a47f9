#include <game/rules/bot/appraisal.hpp>

#include <numeric>

namespace throng::game::bot {
namespace {

// The ballistics of docs/rules.md.
constexpr float least_lift = 80;
constexpr float flight_time = 0.003F;
constexpr float fall_speed = 0.6F;
constexpr float least_past_armour = 0.1F;

// These are fitted to the accounts of battles.
constexpr float carry = 0.75F;      ///< The share of its speed that a thrown creep keeps, on average.
constexpr float coasting = 0.36F;   ///< Seconds for which a shove on the ground carries.
constexpr float flight_pace = 2.4F; ///< Of one in full panic, in walking speeds.
constexpr float wading_time = 2.5F; ///< Seconds that it takes to get out of water.
constexpr float unknown_harm = 4;   ///< A second, of an action that the bot cannot read.
constexpr float sureness = 1.6F;    ///< Aimed shots overlap less than blasts do.
constexpr float leap = 3.2F;        ///< How far fire gets at each, in radii of a packed crowd.

constexpr int lanes = 5;
constexpr std::size_t most_traps = 16;

float less_armour(float damage, float armour) {
    return std::max(damage - armour, damage * least_past_armour);
}

} // namespace

Appraiser::Appraiser(const Survey& survey, const Terrain* terrain, const Level& level, const TowerKind& kind, int grade)
    : survey_(&survey), terrain_(terrain), level_(&level), weapon_(kind.weapon_at(grade)),
      snipes_(weapon_.reach() <= 0 || (kind.targeting == Targeting::strongest && !weapon_.centred)),
      all_(in_all(weapon_.effects)), pulses_(std::max(weapon_.linger / Weapon::pulse, 1.F)),
      blasts_(survey.stretches.size()) {}

/// By shots and fire, as a share of one creep's health.
float Appraiser::harm(const Stream& stream, float pulses) const {
    float harm = 0;
    for (const Effect& effect : weapon_.effects) {
        const float hits = effect.last ? 1 : pulses;
        const float seconds = effect.seconds + (hits - 1) * Weapon::pulse;
        harm += less_armour(effect.damage, stream.kind->armour) * hits +
                (less_armour(effect.burn, stream.kind->armour) + (effect.apply ? unknown_harm : 0)) * seconds;
    }
    return harm / stream.health;
}

float Appraiser::drive_fate(const Stream& stream, float distance, const Peril& peril) const {
    if (peril.ground == Footing::open || distance < peril.from) {
        return 0;
    }
    return peril.ground == Footing::pit ? 1 : level_->hazards.drowning * wading_time / stream.health;
}

float Appraiser::throw_fate(const Stream& stream, float impulse, const Peril& peril) const {
    const float speed = impulse * level_->knockback / stream.kind->mass;
    if (speed < least_lift) {
        return drive_fate(stream, speed * coasting / 2, peril);
    }
    const Hazards& hazards = level_->hazards;
    const float distance = carry * flight_time * speed * speed;
    return std::max(fall_speed * speed - hazards.safe_fall, 0.F) * hazards.landing / stream.health +
           (distance < peril.to ? drive_fate(stream, distance + speed * coasting / 4, peril) : 0);
}

/// The share of its health that it loses.
float Appraiser::fate(const Stream& stream, const Victim& victim) const {
    const CreepKind& kind = *stream.kind;
    const float reach = weapon_.reach();
    const bool is_held = all_.pull > 0 || all_.slow > 0.5F;
    const float passing = reach / (stream.speed + weapon_.roll) / Weapon::pulse;
    float fate = harm(stream, is_held ? pulses_ : std::clamp(passing, 1.F, pulses_));
    if (all_.push > 0) { // a pull has brought them nearer the centre by then
        const float push = all_.push * (1 - victim.out * (all_.pull > 0 ? 0.4F : 1));
        fate += throw_fate(stream, push + (weapon_.centred ? all_.ram : 0), victim.outwards);
    }
    if (all_.ram > 0 && (all_.push <= 0 || !weapon_.centred)) {
        fate += throw_fate(stream, all_.ram, victim.onwards);
    }
    if (all_.pull > 0) {
        const float pull = all_.pull * level_->knockback / kind.mass;
        const float drag = (pull - kind.agility * Weapon::pulse / 2) * pulses_ * coasting;
        fate += drive_fate(stream, std::min(drag, victim.out * reach), victim.inwards);
        fate += drag > 0 ? level_->hazards.crushing * weapon_.linger / stream.health : 0;
    }
    if (const float urge = std::max(all_.scare, all_.lure); urge > 0) {
        const float fright =
            urge * std::min(2 - 2 * victim.out, 1.F) * (1 - kind.deafness) * (stream.rallied ? 0.6F : 1);
        const float run = (flight_pace * fright - 0.5F) * stream.speed * (all_.seconds + 0.5F);
        fate += all_.scare > 0 ? drive_fate(stream, run, victim.outwards)
                               : drive_fate(stream, std::min(run, victim.out * reach), victim.inwards);
    }
    return std::min(fate, 1.F);
}

Appraiser::Victim Appraiser::victim_at(Vec2 place, Vec2 centre, Vec2 site, bool perilous) const {
    Victim victim{.out = length(place - centre) / weapon_.reach()};
    if (perilous && terrain_ != nullptr) {
        const Vec2 outwards = unit(place - centre, {1, 0});
        victim.outwards = all_.push > 0 || all_.scare > 0 ? terrain_->peril(place, outwards) : Peril{};
        victim.inwards = all_.pull > 0 || all_.lure > 0 ? terrain_->peril(place, -outwards) : Peril{};
        victim.onwards = all_.ram > 0 ? terrain_->peril(place, unit(centre - site, outwards)) : Peril{};
    }
    return victim;
}

PerStream Appraiser::blast(Vec2 centre, Vec2 site) const {
    const std::vector<Stream>& streams = survey_->streams;
    const float reach = weapon_.reach();
    const bool only_drives = harm({.kind = streams.front().kind, .health = 1}, 1) <= 0 && all_.push + all_.ram <= 0 &&
                             (all_.pull <= 0 || level_->hazards.crushing <= 0);
    PerStream wiped(streams.size(), 0.F);
    for (std::size_t index = 0; index < survey_->stretches.size(); ++index) {
        const Stretch& stretch = survey_->stretches[index];
        const float limit = reach + (stretch.width + stretch.length) / 2;
        if (length_squared(stretch.at - centre) > limit * limit || !weapon_.can_hit(stretch.flown) ||
            (only_drives && !stretch.perilous)) {
            continue;
        }
        // A small blast is sampled more finely, or it would fall between the samples.
        const int rows = std::clamp(static_cast<int>(3 * stretch.length / reach), 1, 4);
        const int columns = std::clamp(static_cast<int>(3 * stretch.width / reach), lanes, 4 * lanes);
        for (int sample = 0; sample < rows * columns; ++sample) {
            const Vec2 share = (Vec2{sample / columns, sample % columns} + 0.5F) / Vec2{rows, columns} - 0.5F;
            const Vec2 place = stretch.at + rotated(share * Vec2{stretch.length, stretch.width}, stretch.direction);
            if (length_squared(place - centre) > reach * reach) {
                continue;
            }
            const Victim victim = victim_at(place, centre, site, stretch.perilous);
            if (only_drives && victim.outwards.ground == Footing::open && victim.inwards.ground == Footing::open) {
                continue;
            }
            for (std::size_t each = 0; each < streams.size(); ++each) {
                if (const float dwell = survey_->dwell[index][each]; dwell > 0) {
                    const Stream& stream = streams[each];
                    const float packing = survey_->packing[index][each];
                    const float leaps = static_cast<float>(all_.spread) * packing * (1 + packing) / 2;
                    const float growth = 1 + (1 + leap * leaps) * stream.kind->radius / reach;
                    const float inflow = 1 + (stream.speed + weapon_.roll) * weapon_.linger / (4 * reach);
                    wiped[each] += stretch.length / static_cast<float>(rows * columns) * dwell * inflow *
                                   std::min(growth * growth, growth * std::max(stretch.width / (2 * reach), 1.F)) *
                                   fate(stream, victim);
                }
            }
        }
    }
    return wiped;
}

/// A weapon that hits one creep comes to a stream only after all that are stronger.
PerStream Appraiser::snipe(const PerStream& watched) const {
    const std::vector<Stream>& streams = survey_->streams;
    PerStream needed(streams.size(), 0.F);
    PerStream tolls = needed;
    for (std::size_t each = 0; each < streams.size(); ++each) {
        constexpr float hopeless = 1e-6F;
        const float fate = harm(streams[each], 1) + throw_fate(streams[each], all_.push + all_.ram, {});
        needed[each] = watched[each] > 0 ? streams[each].count * std::ceil(1 / std::max(fate, hopeless)) : 0;
    }
    for (std::size_t each = 0; each < streams.size(); ++each) {
        const Stream& stream = streams[each];
        if (needed[each] <= 0) {
            continue;
        }
        float first = 0;
        float seconds = stream.seconds;
        for (std::size_t other = 0; other < streams.size(); ++other) {
            if (streams[other].health >= stream.health && stream.comes_with(streams[other])) {
                first += needed[other];
                seconds = std::max(seconds, watched[other] > 0 ? streams[other].seconds : 0);
            }
        }
        tolls[each] = sureness * (seconds + watched[each] / stream.speed) / static_cast<float>(weapon_.reload) / first;
    }
    return tolls;
}

Aid Appraiser::aid() const {
    const auto duty = [this](float seconds) { return std::min(seconds / static_cast<float>(weapon_.reload), 1.F); };
    constexpr float longest_hold = 0.7F;
    constexpr float lasting_heap = 1.5F;
    const float gathering = all_.pull > 0 ? duty(weapon_.linger + 1) : all_.lure > 0 ? duty(all_.seconds + 1) : 0;
    const float balk = std::max(gathering, all_.scare > 0 ? duty(all_.seconds + 1) : 0) / 3;
    float free = 1 - balk;
    for (const Effect& effect : weapon_.effects) {
        free *= 1 - effect.slow * duty(effect.seconds + weapon_.linger);
    }
    return {weapon_.reach(), std::min(1 - free, longest_hold), all_.push > 0 ? 0 : gathering * lasting_heap};
}

PerStream Appraiser::usual_blast(std::span<const std::size_t> seen) {
    PerStream wiped(survey_->streams.size(), 0.F);
    PerStream all(wiped.size(), 1e-12F);
    for (const std::size_t index : seen) {
        if (blasts_[index].empty()) {
            blasts_[index] = blast(survey_->stretches[index].at, survey_->stretches[index].at);
        }
        for (std::size_t each = 0; each < wiped.size(); ++each) {
            const float packing = survey_->packing[index][each]; // it fires most where the crowd is densest
            wiped[each] += packing * packing * blasts_[index][each];
            all[each] += packing * packing;
        }
    }
    std::ranges::transform(wiped, all, wiped.begin(), std::divides());
    return wiped;
}

Appraisal Appraiser::at(Vec2 site, const std::optional<Vec2>& spot) {
    const std::vector<Stream>& streams = survey_->streams;
    const bool is_fixed = weapon_.centred || spot;
    Appraisal result{.tolls = PerStream(streams.size(), 0.F),
                     .focus = spot.value_or(site),
                     .roam = is_fixed ? 0 : weapon_.range,
                     .reach = weapon_.reach(),
                     .aid = aid()};
    const float sight = spot ? weapon_.reach() : weapon_.range;
    std::vector<std::size_t> seen;
    PerStream watched(streams.size(), 0.F); // how much of each route it fires at
    float densest = 0;
    const Vec2 eye = result.focus;
    for (std::size_t index = 0; index < survey_->stretches.size(); ++index) {
        const Stretch& stretch = survey_->stretches[index];
        const float limit = sight + (is_fixed ? stretch.width / 2 : 0);
        if (length_squared(stretch.at - eye) < limit * limit && weapon_.can_hit(stretch.flown)) {
            seen.push_back(index);
            float density = 0;
            for (std::size_t each = 0; each < streams.size(); ++each) {
                watched[each] += stretch.length * survey_->dwell[index][each];
                density += survey_->dwell[index][each] * streams[each].stake / stretch.width;
            }
            if (density *= 2 - length(stretch.at - eye) / limit; !is_fixed && density > densest) {
                densest = density;
                result.focus = stretch.at;
            }
        }
    }
    if (seen.empty()) {
        result.aid = {};
        return result;
    }
    const PerStream sniped = snipes_ ? snipe(watched) : result.tolls;
    if (weapon_.reach() > 0) {
        result.tolls = is_fixed || all_.ram > 0 ? blast(result.focus, site) : usual_blast(seen);
    }
    // Those of a volley that scatter miss the road, or hit those who are hit already.
    const float volley = 1 + static_cast<float>(weapon_.volley - 1) * 0.6F;
    for (std::size_t each = 0; each < streams.size(); ++each) {
        const Stream& stream = streams[each];
        const float column = std::max(stream.speed * stream.seconds, 2 * weapon_.reach());
        const float shots = (column + watched[each]) / stream.speed / static_cast<float>(weapon_.reload);
        result.tolls[each] = volley * std::max(result.tolls[each] * shots / column, sniped[each]);
        if (all_.crack > 0 && watched[each] > 0) {
            result.tolls[each] += all_.crack * (stream.kind->armour > 0 ? 3.F : 2.F);
        }
    }
    return result;
}

const std::vector<Vec2>& Appraiser::traps() {
    if (traps_) {
        return *traps_;
    }
    traps_.emplace();
    if (terrain_ == nullptr || weapon_.centred || weapon_.area <= 0 ||
        all_.push + all_.pull + all_.scare + all_.lure <= 0) {
        return *traps_;
    }
    std::vector<std::pair<float, Vec2>> spots;
    for (std::size_t index = 0; index < survey_->stretches.size(); index += 2) {
        const Stretch& stretch = survey_->stretches[index];
        for (const float beyond : {-0.3F, 0.1F, 0.35F}) {
            for (const float side : {-1.F, 1.F}) {
                if (stretch.perilous) {
                    const float offset = side * (stretch.width / 2 + beyond * weapon_.area);
                    const Vec2 spot = stretch.at + perpendicular(stretch.direction) * offset;
                    const Vec2 whole{std::round(spot.x), std::round(spot.y)};
                    const PerStream wiped = blast(whole, whole);
                    spots.emplace_back(std::inner_product(wiped.begin(), wiped.end(), survey_->streams.begin(), 0.F,
                                                          std::plus(),
                                                          [](float part, const Stream& s) { return part * s.stake; }),
                                       whole);
                }
            }
        }
    }
    std::ranges::stable_sort(spots, std::greater(), &std::pair<float, Vec2>::first);
    for (const auto& [worth, spot] : spots) {
        const auto is_near = [&, spot = spot](Vec2 other) { return length(other - spot) < weapon_.area; };
        if (worth > 0 && traps_->size() < most_traps && std::ranges::none_of(*traps_, is_near)) {
            traps_->push_back(spot);
        }
    }
    return *traps_;
}

} // namespace throng::game::bot
