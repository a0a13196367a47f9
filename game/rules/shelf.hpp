#pragma once

#include <game/rules/campaign.hpp>

namespace throng {
class Registry;
} // namespace throng

namespace throng::game {

/// The packs that the player has opened, each unpacked in a folder of its own. The profile knows their levels by name,
/// as it does the campaign's. Two packs are of the same level if its file's name, its title and its paths' points are
/// the same.
class Shelf {
public:
    explicit Shelf(const std::string& profile_folder);

    /// Takes the place of another pack of that level all at once. Throws Error if the level cannot be played or
    /// stored, and nothing has then changed.
    CampaignLevel add(const std::string& pack, const Registry& registry) const;
    /// By name.
    std::vector<CampaignLevel> levels() const;
    /// Throws Error.
    void remove(const std::string& name) const;

private:
    std::string folder_of(const std::string& name) const;

    std::string folder_;
};

} // namespace throng::game
