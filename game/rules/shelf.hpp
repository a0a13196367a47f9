#pragma once

#include <game/rules/archive.hpp>
#include <game/rules/campaign.hpp>

#include <throng/core/error.hpp>

#include <span>

namespace throng {
class Registry;
} // namespace throng

namespace throng::game {

class Unpacked;

/// The stem of the level's file, and a digest that tells it from others of that stem.
std::string shelf_name(const std::string& level, const std::string& identity);
/// Whether its cause is that a file names another, which is not there.
bool tells_of_missing_file(const Diagnostic& problem);

/// A level that has just been put on the shelf.
struct Shelved : CampaignLevel {
    Archive replaced; ///< The pack whose place it took, if any.
};

/// The packs that the player has opened, each unpacked in a folder of its own. The profile knows their levels by name,
/// as it does the campaign's. Two packs are of the same level if its file's name, its title and its paths' points are
/// the same.
class Shelf {
public:
    explicit Shelf(const std::string& profile_folder);

    /// Takes the place of another pack of that level all at once. Throws Error if the level cannot be played or
    /// stored, and nothing has then changed.
    Shelved add(const std::string& pack, const Registry& registry) const;
    /// The same for a level's or a scene's own file. It takes the place of one of that file name and title, whatever
    /// its paths are. A file that it lacks is looked for among the `companions`, and then in the one that it replaces.
    Shelved add_loose(const std::string& level, std::span<const std::string> companions,
                      const Registry& registry) const;
    /// Undoes one of those two. Throws Error.
    void take_back(const Shelved& level) const;
    /// Stores a pack from another shelf, and returns its name on this one: a new name if that one is taken by a pack
    /// that differs. Throws Error.
    std::string adopt(const std::string& name, const Archive& files) const;

    /// Empty if there is no such pack. Throws InputError.
    Archive contents(const std::string& name) const;
    std::string folder_of(const std::string& name) const;
    std::string level_file(const std::string& name) const;
    /// By name.
    std::vector<CampaignLevel> levels() const;
    /// Throws Error.
    void remove(const std::string& name) const;

private:
    Shelved put(const Unpacked& unpacked, const std::string& name) const;

    std::string folder_;
};

} // namespace throng::game
