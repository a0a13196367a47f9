#pragma once

#include <game/rules/battle.hpp>
#include <game/rules/profile_folder.hpp>
#include <game/rules/shelf.hpp>

#include <set>

namespace throng::game {

struct Preferences {
    float volume = 0.7F; ///< 0..1
    float music = 0.5F;  ///< 0..1
    bool fullscreen = false;
    float ui_scale = 1;
    bool shake = true;
    bool auto_start = false; ///< The window calls each wave but the first when the one before is over.
    Difficulty difficulty = Difficulty::normal;

    void describe(Parameters& p);
};

/// The best that the player has done in one level at one difficulty.
struct Best {
    std::string level;
    Difficulty difficulty = Difficulty::normal;
    int stars = 0;
    int endless_wave = 0; ///< The farthest wave reached in the endless mode.

    void describe(Parameters& p);
};

/// What it takes to set a saved battle up again.
struct SavedBattle {
    std::string level; ///< Its name in the campaign or on the shelf; empty for a level from elsewhere.
    std::string file;  ///< Where that level is.
    std::uint64_t seed = 1;
    int hz = 60;
    Difficulty difficulty = Difficulty::normal;
    bool endless = false;    ///< From its start.
    bool carried_on = false; ///< It has turned endless after its victory.
    int wave = 0;
    std::string text; ///< Of the level, as it was played.

    // These are not described: the file has them beside the rest.
    double time = 0;   ///< Of the save, in seconds since 1970; 0 if that is not known.
    bool lost = false; ///< It is kept for its retry.
    std::string slot;  ///< The file's name in the player's folder.
    /// Of the file, if this copy of the game wrote it. It spares the next save the parsing of this one.
    std::optional<std::size_t> fingerprint;

    /// `base` with the seed, rate, difficulty and mode of this battle.
    BattleSettings settings(const BattleSettings& base = {}) const;
    void describe(Parameters& p);
};

/// What a player has chosen and achieved.
struct Standings {
    Preferences settings;
    std::vector<Best> levels;
    std::vector<std::string> cards; ///< Those that have been shown.

    void describe(Parameters& p);
};

/// $THRONG_HOME if that is set, else throng/ in $XDG_DATA_HOME or ~/.local/share. Throws Error if the user has no home.
std::string user_folder();

/// The player's files. What another copy of the game has stored meanwhile is kept.
/// Nothing here throws for a bad file or a full disk: `take_problems` tells of it.
class Profile {
public:
    explicit Profile(std::string folder = user_folder());

    const Preferences& preferences() const { return preferences_; }
    void set_preferences(const Preferences& preferences);

    Shelf shelf() const { return Shelf(folder_.path_of(".")); }

    Best best(std::string_view level, Difficulty difficulty) const;
    /// Whether it has been won at any difficulty.
    bool has_won(std::string_view level) const;
    /// Of all the campaign's levels, at each difficulty. Throws InputError if the campaign cannot be read.
    int stars() const;
    /// For BattleSettings::stars: nothing is locked in a level that is not of the campaign.
    std::optional<int> stars_in(std::string_view level) const;

    /// Whether the player has been shown the card of this name, such as "creep/bat".
    bool has_seen(std::string_view card) const { return seen_.contains(card); }
    void note_seen(std::string card);

    /// Saves a battle and the record of its orders. It takes the place of `saved_battle(level, file)`, unless another
    /// copy of the game has written that meanwhile. `level` is as in SavedBattle. Returns whether the battle is stored.
    bool save_battle(const Battle& battle, const std::string& level, const std::string& file);
    /// Notes the result of a battle that has ended, and saves its record. A lost one is saved, so that it can still be
    /// retried; the save of a won one goes.
    void finish_battle(const Battle& battle, const std::string& level, const std::string& file);
    /// The one that was last saved or resumed comes first.
    const std::vector<SavedBattle>& saved_battles() const { return saved_; }
    /// The first of those that is of this level.
    std::optional<SavedBattle> saved_battle(const std::string& level, const std::string& file) const;
    /// Reads `saved_battles` again, for those of other copies of the game.
    void look_for_battles();
    /// Puts the saved state into a new battle that was set up as `saved` says. False if it is damaged, or has been
    /// replaced.
    bool resume(const SavedBattle& saved, Battle& battle);
    /// Removes the save, unless another copy of the game has written it meanwhile.
    void forget(const SavedBattle& saved);
    /// Where the orders of the last battle in that level are, for `--commands`.
    std::string record_file(const std::string& level, const std::string& file) const;

    /// With those that could not be stored, and the better results that other copies of the game have stored.
    Standings standings() const;
    /// Takes the better of each result, and each setting that is still at its default here. False if that cannot be
    /// stored.
    bool merge(const Standings& others);
    /// The whole of the battle's file. Throws InputError.
    Value file_of(const SavedBattle& saved) const;
    /// Stores such a file from elsewhere beside the others, with `saved` for its heading. It is not among
    /// `saved_battles` until they are looked for, so no battle that is being played takes its place.
    bool adopt(const SavedBattle& saved, Value file);
    std::string folder() const { return folder_.path_of(""); }

    /// What went wrong since the last call, in sentences for the player.
    std::vector<std::string> take_problems() { return folder_.take_problems(); }

private:
    /// Adds those of the file.
    ProfileFolder::Found read_seen();
    /// Returns whether every result is stored.
    bool note_best(const Battle& battle, const std::string& level);
    bool store_bests();
    bool store_seen();
    void save_record(const Battle& battle, const std::string& level, const std::string& file);
    std::optional<SavedBattle> read_slot(const std::string& slot);
    bool is_current(const SavedBattle& saved);
    void unlist(const std::string& slot);

    ProfileFolder folder_;
    Preferences preferences_;
    Preferences stored_preferences_; ///< As this copy last read or wrote them.
    std::vector<Best> bests_;
    bool bests_stored_ = true;
    std::set<std::string, std::less<>> seen_;
    std::vector<SavedBattle> saved_;
    std::set<std::string> unreadable_; ///< Slots that the player has been told of.
};

} // namespace throng::game
