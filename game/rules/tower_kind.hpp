#pragma once

#include <game/rules/weapon.hpp>

#include <throng/core/named.hpp>

namespace throng::game {

enum class Targeting { first, last, strongest, nearest, densest, spot };

constexpr auto choices_of(Targeting /*any*/) {
    return std::array<std::string_view, 6>{"first", "last", "strongest", "nearest", "densest", "spot"};
}

/// Of a kind's upgrades or effects. Each grade has its own copy of the effects.
inline constexpr std::size_t longest_kind_list = 32;
/// Of one kind of tower: its panel has room for so many.
inline constexpr std::size_t most_ends = 4;

/// How a tower of one grade, or a power, looks and sounds. The rules do not read it. It lasts as long as the kind.
struct Art {
    std::string_view sprite;
    std::string_view shot; ///< Each of these two is empty where the Look's own serves.
    std::string_view sound;
    std::optional<Colour> colour; ///< In place of the Look's own.
};

/// A price, and what then differs from the grade before.
struct Upgrade {
    double cost = 0;
    std::optional<float> range;
    std::optional<double> reload;
    std::optional<float> area;
    std::optional<float> linger;
    std::optional<Hits> hits;
    std::optional<std::vector<Effect>> effects;
    std::string sprite; ///< Each of these three is empty if it stays.
    std::string shot;
    std::string sound;

    void describe(Parameters& p);
};

/// One of the things that a tower with every upgrade may become: a last upgrade, which can change more than the others.
struct End {
    static constexpr auto family = "end";
    std::string name;
    std::string about;
    int stars = 0;
    Upgrade upgrade;
    std::optional<Look> look;
    std::optional<Colour> colour;
    std::optional<Targeting> targeting;
    std::optional<bool> centred;
    std::optional<float> shot_speed;
    std::optional<float> delay;
    std::optional<float> roll;
    std::optional<int> volley;
    std::optional<float> scatter;
    Location location;

    void describe(Parameters& p);
};

/// A kind of tower, as data/towers.json or a level gives it.
struct TowerKind {
    static constexpr auto family = "tower";
    std::string name;
    std::string about;
    std::string sprite = "tower_gun";
    std::string shot;
    std::string sound;
    Look look = Look::bullet;
    std::optional<Colour> colour;
    double cost = 100;
    int stars = 0;
    bool wall = false;
    float radius = 18;
    float health = 100;
    Targeting targeting = Targeting::first;
    Weapon weapon; ///< As built.
    std::vector<Upgrade> upgrades;
    Named<End> ends;
    /// In a Rulebook, each of those as a whole kind with no upgrades, whose `cost` is that of the step to it.
    std::vector<TowerKind> forms;
    Location location;

    bool fires() const { return !wall; }
    /// Null if it has no such end.
    const TowerKind* form(std::string_view end) const;
    /// Fills in `forms`. Throws InputError.
    void work_out_forms();
    /// The weapon after so many upgrades.
    Weapon weapon_at(int grade) const;
    Art art_at(int grade) const;
    /// Fits the upgrades and ends that it has from the kind that it is like to its own weapon.
    void adapt(const TowerKind& original, const Value& changes);

    void describe(Parameters& p);
    void validate() const;
};

/// Something that the player aims and sets off, as data/powers.json or a level gives it.
struct PowerKind {
    static constexpr auto family = "power";
    std::string name;
    std::string about;
    std::string sprite = "shell";
    std::string shot;
    std::string sound;
    Look look = Look::bomb;
    std::optional<Colour> colour;
    int stars = 0;
    Weapon weapon{.range = 0, .reload = 30, .area = 80}; ///< Its `reload` is the cooldown.
    Location location;

    Art art() const { return {sprite, shot, sound, colour}; }

    void describe(Parameters& p);
    void validate() const;
};

} // namespace throng::game
