// The player's saved battles, as the menu offers them.
#pragma once

#include <game/view/session.hpp>

#include <map>

namespace throng::view {

/// "Normal"
std::string difficulty_text(game::Difficulty difficulty);
/// "Normal, endless"
std::string mode_text(const game::SavedBattle& saved);
/// "Left in wave 3", or "Lost in wave 3".
std::string progress_text(const game::SavedBattle& saved);
/// With its difficulty, its mode and its age.
std::string summary_text(const game::SavedBattle& saved);
/// Shows `progress_text` over a picture.
void progress_tag(Ui& ui, Vec2 corner, const game::SavedBattle& saved);
void continue_battle(Session& session, const game::SavedBattle& saved);

/// What the player knows the battles' levels as. Each is read out of its level's text once.
class BattleTitles {
public:
    const std::string& of(const game::SavedBattle& saved);

private:
    std::map<std::string, std::string> titles_; ///< By slot.
};

/// A dialog with a row for each, to continue it or to delete it.
class BattleList {
public:
    explicit BattleList(Session& session) : session_(session) {}

    /// Returns whether it stays open.
    bool frame();

private:
    void row(const Box& box, const game::SavedBattle& saved);
    void ask_about_deleting(const game::SavedBattle& saved);

    Session& session_;
    std::optional<game::SavedBattle> doomed_;
    BattleTitles titles_;
};

} // namespace throng::view
