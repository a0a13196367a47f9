#include <game/rules/profile.hpp>

#include <game/rules/campaign.hpp>
#include <game/rules/data_folder.hpp>
#include <game/rules/detail/part_of.hpp>

#include <throng/core/described.hpp>
#include <throng/scene/json.hpp>

#include <filesystem>

#include <pwd.h>
#include <unistd.h>

namespace throng::game {
namespace {

namespace fs = std::filesystem;
using Found = ProfileFolder::Found;

constexpr std::string_view settings_name = "settings.json";
constexpr std::string_view progress_name = "progress.json";
constexpr std::string_view seen_name = "seen.json";

/// Returns whether that changed anything.
bool raise_to(std::vector<Best>& bests, const Best& reached) {
    const auto old = std::find_if(bests.begin(), bests.end(), [&](const Best& best) {
        return best.level == reached.level && best.difficulty == reached.difficulty;
    });
    const Best before = old != bests.end() ? *old : Best{};
    if (reached.stars <= before.stars && reached.endless_wave <= before.endless_wave) {
        return false;
    }
    Best& best = old != bests.end() ? *old : bests.emplace_back(reached);
    best.stars = std::max(best.stars, reached.stars);
    best.endless_wave = std::max(best.endless_wave, reached.endless_wave);
    return true;
}

Found read_bests(ProfileFolder& folder, std::vector<Best>& bests) {
    return folder.read(progress_name, [&](const Value& file) {
        for (const Best& best : from_value<std::vector<Best>>(part_of(file, "levels"))) {
            raise_to(bests, best);
        }
    });
}

fs::path home_folder() {
    if (fs::path home = environment("HOME"); home.is_absolute()) {
        return home;
    }
    const passwd* const account = getpwuid(getuid()); // NOLINT(concurrency-mt-unsafe): nothing else looks users up
    if (account == nullptr || !fs::path(account->pw_dir).is_absolute()) {
        throw Error("there is no home folder to keep your progress in: set HOME, or THRONG_HOME");
    }
    return account->pw_dir;
}

} // namespace

void Preferences::describe(Parameters& p) {
    p("volume", volume).between(0, 1);
    p("music", music).between(0, 1);
    p("fullscreen", fullscreen);
    p("ui_scale", ui_scale).between(0.25, 8);
    p("shake", shake);
    p("auto_start", auto_start);
    p("difficulty", difficulty);
}

void Best::describe(Parameters& p) {
    p("level", level).required();
    p("difficulty", difficulty);
    p("stars", stars).between(0, 3);
    p("endless_wave", endless_wave).at_least(0);
}

void Standings::describe(Parameters& p) {
    p("settings", settings);
    p("levels", levels);
    p("cards", cards);
}

std::string user_folder() {
    if (std::string own = environment("THRONG_HOME"); !own.empty()) {
        return own;
    }
    const fs::path data = environment("XDG_DATA_HOME");
    return ((data.is_absolute() ? data : home_folder() / ".local" / "share") / "throng").string();
}

Profile::Profile(std::string folder) : folder_(std::move(folder)) {
    folder_.read(settings_name, [&](const Value& file) {
        stored_preferences_ = preferences_ = from_value<Preferences>(part_of(file, "settings"));
    });
    read_bests(folder_, bests_);
    read_seen();
    look_for_battles();
}

void Profile::set_preferences(const Preferences& preferences) {
    preferences_ = preferences;
    const Value before = to_value(stored_preferences_);
    Value changes = to_value(preferences);
    std::erase_if(changes.members,
                  [&](const Value::Member& now) { return to_json(now.value) == to_json(part_of(before, now.key)); });
    if (changes.members.empty()) {
        return;
    }
    const ProfileFolder::Turn turn(folder_);
    Value settings = before;
    const Found found = folder_.read(settings_name, [&](const Value& file) {
        settings = to_value(from_value<Preferences>(part_of(file, "settings")));
    });
    for (const Value::Member& change : changes.members) {
        settings.set(change.key, change.value);
    }
    if (found != Found::untouchable && folder_.write(settings_name, file_with("settings", settings))) {
        stored_preferences_ = preferences;
    }
}

Best Profile::best(std::string_view level, Difficulty difficulty) const {
    for (const Best& best : bests_) {
        if (best.level == level && best.difficulty == difficulty) {
            return best;
        }
    }
    return {std::string(level), difficulty};
}

bool Profile::has_won(std::string_view level) const {
    return std::any_of(bests_.begin(), bests_.end(),
                       [&](const Best& best) { return best.level == level && best.stars > 0; });
}

int Profile::stars() const {
    int sum = 0;
    for (const CampaignLevel& level : campaign()) {
        for (const Best& best : bests_) {
            sum += best.level == level.name ? best.stars : 0;
        }
    }
    return sum;
}

std::optional<int> Profile::stars_in(std::string_view level) const {
    const bool counts = !level.empty() && std::ranges::count(campaign(), level, &CampaignLevel::name) > 0;
    return counts ? std::optional(stars()) : std::nullopt;
}

Found Profile::read_seen() {
    return folder_.read(seen_name, [&](const Value& file) {
        const auto cards = from_value<std::vector<std::string>>(part_of(file, "cards"));
        seen_.insert(cards.begin(), cards.end());
    });
}

void Profile::note_seen(std::string card) {
    if (seen_.insert(std::move(card)).second) {
        const ProfileFolder::Turn turn(folder_);
        store_seen();
    }
}

bool Profile::store_seen() {
    return read_seen() != Found::untouchable &&
           folder_.write(seen_name, file_with("cards", to_value(std::vector<std::string>(seen_.begin(), seen_.end()))));
}

Standings Profile::standings() const {
    Standings all{preferences_, bests_, {seen_.begin(), seen_.end()}};
    ProfileFolder stored(folder());
    read_bests(stored, all.levels);
    return all;
}

bool Profile::merge(const Standings& others) {
    const Value defaults = to_value(Preferences{});
    const Value theirs = to_value(others.settings);
    Value settings = to_value(preferences_);
    for (Value::Member& own : settings.members) {
        if (to_json(own.value) == to_json(part_of(defaults, own.key))) {
            own.value = part_of(theirs, own.key);
        }
    }
    set_preferences(from_value<Preferences>(settings));
    for (const Best& best : others.levels) {
        bests_stored_ = !raise_to(bests_, best) && bests_stored_;
    }
    seen_.insert(others.cards.begin(), others.cards.end());
    const ProfileFolder::Turn turn(folder_);
    return store_bests() && store_seen();
}

bool Profile::note_best(const Battle& battle, const std::string& level) {
    const BattleSettings& settings = battle.settings();
    if (!level.empty() &&
        raise_to(bests_, {level, settings.difficulty, battle.stars(), settings.endless ? battle.wave_reached() : 0})) {
        bests_stored_ = false;
    }
    return store_bests();
}

bool Profile::store_bests() {
    if (!bests_stored_ && read_bests(folder_, bests_) != Found::untouchable) {
        bests_stored_ = folder_.write(progress_name, file_with("levels", to_value(bests_)));
    }
    return bests_stored_;
}

} // namespace throng::game
