// All that a player has, as one zip file that another copy of the game takes in: on another machine, or in a browser.
#pragma once

#include <game/rules/profile.hpp>

namespace throng::game {

inline constexpr std::string_view export_ending = ".throngsave";

/// Of an export, what there is; of an import, what was new.
struct Carried {
    int stars = 0; ///< Of any level.
    int battles = 0;
    int packs = 0;

    /// "5 stars, 1 saved battle and 0 packs"
    std::string text() const;
};

/// Writes the settings, stars, saved battles and packs. A battle of a level from elsewhere takes that level along, as a
/// pack. Replaces nothing but such a file. Throws Error.
Carried export_profile(const Profile& profile, const Registry& registry, const std::string& file);
/// A name in that folder, with today's date in it, which no file has.
std::string new_export_file(const std::string& folder);

/// By its ending or its contents. It may yet be damaged.
bool is_export(const std::string& file);
/// Adds what the file holds, and replaces nothing; a second time adds nothing. Throws Error: for a damaged file before
/// anything has changed.
Carried import_profile(Profile& profile, const std::string& file);

} // namespace throng::game
