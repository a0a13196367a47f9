// A generated level, and the short code that names it.
#pragma once

#include <game/rules/battle.hpp>
#include <game/rules/campaign.hpp>

#include <bitset>

namespace throng::game {

/// A twist on a challenge's rules. None changes its map. A code holds them in this order.
enum class Modifier { flood, haste, feathers, last_stand, war_chest, short_supply };

struct ModifierWords {
    std::string_view title;
    std::string_view about;
};

/// By Modifier.
inline constexpr std::array<ModifierWords, 6> modifier_words{{
    {"Flood", "Twice as many creeps, each a little frailer."},
    {"Haste", "Every creep is a quarter faster."},
    {"Feathers", "Blasts throw twice as hard, and creeps are far tougher."},
    {"Last stand", "You have ten lives."},
    {"War chest", "The waves' rewards are all paid at the start, and creeps are tougher."},
    {"Short supply", "Only the gun and three other towers are on offer."},
}};

struct Challenge {
    static constexpr std::uint32_t map_count = 1U << 27U;
    static constexpr std::size_t code_length = 9; ///< Without its dashes.

    std::uint32_t map = 0; ///< Below `map_count`.
    Difficulty difficulty = Difficulty::normal;
    std::bitset<modifier_words.size()> modifiers;

    /// Takes either case, O for 0, I and L for 1, and any spaces and dashes. Throws Error, in words for the player.
    static Challenge of_code(std::string_view code);
    /// The one whose `level_name` this is.
    static std::optional<Challenge> of_level(std::string_view name);
    /// Another at each call.
    static std::uint32_t random_map();

    bool has(Modifier modifier) const { return modifiers[static_cast<std::size_t>(modifier)]; }
    /// As in "Flood, Haste".
    std::string modifiers_text() const;
    /// As in "1K7-M2X-Q9D". Throws Error if there is no such map.
    std::string code() const;
    /// As the Profile knows it.
    std::string level_name() const;
    /// `base`, but for all that could change the game.
    BattleSettings settings(const Settings& base = {}) const;

    bool operator==(const Challenge&) const = default;
};

/// An ordinary level's JSON, the same bytes on every machine. The difficulty is not in it, but in `settings`.
std::string level_text(const Challenge& challenge);
Scene scene_of(const Challenge& challenge, const Registry& registry);
/// Writes it into the player's folder, where a saved battle finds it again. Throws Error.
CampaignLevel store_level(const Challenge& challenge, const std::string& profile_folder);

} // namespace throng::game
