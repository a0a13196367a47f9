// The ways into the game's screens. Each throws InputError for a file that is wrong.
#pragma once

#include <game/rules/playback.hpp>
#include <game/view/session.hpp>

namespace throng::view {

enum class MenuPage { title, levels, packs, challenge, sandbox, gallery };

std::unique_ptr<Screen> menu_screen(Session& session, MenuPage page = MenuPage::title);
/// At the page that offers the level, which is named as in BattleChoice.
std::unique_ptr<Screen> menu_after(Session& session, const std::string& level);

/// A plain scene, to watch and to bomb. `back` is where its way out leads.
std::unique_ptr<Screen> scene_screen(Session& session, const Scene& scene, MenuPage back = MenuPage::title);
/// The same within the editor, to which `back` returns.
std::unique_ptr<Screen> scene_test_screen(Session& session, const Scene& scene, std::function<void()> back);

struct BattleChoice {
    std::string level; ///< Its name in the campaign, on the shelf or as a challenge; empty for a level from elsewhere.
    std::string file;
    game::BattleSettings settings;
    /// Watch these orders being given. Such a battle is not saved, and earns no stars.
    std::optional<game::Orders> replay;
    /// Takes the new battle to where the player finds it.
    std::function<void(game::Battle&, game::Playback&)> wind_on;
    std::string spare_text; ///< Of the level, in case its file cannot be loaded.
    /// Changes the level each time that it is loaded.
    std::function<void(Scene&)> adapt;
};

std::unique_ptr<Screen> battle_screen(Session& session, BattleChoice choice);
/// The same, but if the player has a saved battle of that level, the menu first asks whether this one may replace it.
std::unique_ptr<Screen> new_battle_screen(Session& session, BattleChoice choice);
/// One of the profile's battles; one that was lost, just before its last wave. Throws Error if it is gone or damaged.
std::unique_ptr<Screen> resumed_screen(Session& session, game::SavedBattle saved);

/// The menu's page of the challenge with this code, or this link. Throws Error for a bad one.
Session::Opener challenge_opener(std::string_view code);

/// Throws InputError, and takes the level back off the shelf, if it has a picture or a sound that cannot be read.
void keep_if_sound(const game::Shelved& level, const game::Shelf& shelf, const Registry& registry);
/// For Session::on_drop. Levels, scenes and packs are put on the shelf, and an exported save is merged. The other files
/// may be those that a level uses. Throws Error.
Session::Opener take_dropped_files(Session& session, std::span<const std::string> dropped);

} // namespace throng::view
