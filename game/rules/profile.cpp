#include <game/rules/profile.hpp>

#include <throng/core/described.hpp>
#include <throng/scene/json.hpp>

#include <cstdlib>
#include <filesystem>

namespace throng::game {
namespace {

namespace fs = std::filesystem;

constexpr int format_version = 1;
constexpr std::string_view settings_name = "settings.json";
constexpr std::string_view progress_name = "progress.json";
constexpr std::string_view battle_name = "battle.json";

std::string environment(const char* name) {
    const char* value = std::getenv(name); // NOLINT(concurrency-mt-unsafe): nothing here sets any
    return value != nullptr ? value : "";
}

const Value& part_of(const Value& file, std::string_view key) {
    const Value* part = file.find(key);
    if (part == nullptr) {
        throw InputError(file.location, "it lacks its '" + std::string(key) + "'");
    }
    return *part;
}

Value file_with(std::string_view key, Value content) {
    Value file = Value::of_object();
    file.set("version", Value::of_number(format_version));
    file.set(key, std::move(content));
    return file;
}

std::string absolute_path(const std::string& file) {
    std::error_code failure;
    const fs::path path = fs::weakly_canonical(fs::absolute(file, failure), failure);
    return failure ? file : path.string();
}

bool exists(const std::string& file) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(file, ignored));
}

void make_folder_of(const std::string& file) {
    std::error_code reported_by_the_write;
    fs::create_directories(fs::path(file).parent_path(), reported_by_the_write);
}

} // namespace

void Preferences::describe(Parameters& p) {
    p("volume", volume).between(0, 1);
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

void SavedBattle::describe(Parameters& p) {
    p("level", level);
    p("file", file).required();
    p("seed", seed).between(0, 0x1p64);
    p("hz", hz).between(1, limits::steps_per_second);
    p("difficulty", difficulty);
    p("endless", endless);
    p("wave", wave).at_least(0);
}

BattleSettings SavedBattle::settings(const BattleSettings& base) const {
    return base.following({.seed = seed, .hz = hz, .difficulty = difficulty, .endless = endless});
}

std::string user_folder() {
    if (std::string own = environment("THRONG_HOME"); !own.empty()) {
        return own;
    }
    const fs::path data = environment("XDG_DATA_HOME");
    return ((data.is_absolute() ? data : fs::path(environment("HOME")) / ".local" / "share") / "throng").string();
}

template <class Read>
bool Profile::read(std::string_view name, const Read& take) {
    if (!exists(path_of(name))) {
        return false;
    }
    try {
        const Value file = load_json(path_of(name));
        const Value& version = part_of(file, "version");
        if (from_value<int>(version) > format_version) {
            throw InputError(version.location, "a newer Throng wrote it");
        }
        take(file);
        return true;
    } catch (const InputError& error) {
        set_aside(name, error.diagnostics().empty() ? error.what() : error.diagnostics().front().message);
    } catch (const Error& error) {
        set_aside(name, error.what());
    }
    return false;
}

Profile::Profile(std::string folder) : folder_(std::move(folder)) {
    read(settings_name, [&](const Value& file) { preferences_ = from_value<Preferences>(part_of(file, "settings")); });
    read(progress_name, [&](const Value& file) { bests_ = from_value<std::vector<Best>>(part_of(file, "levels")); });
    read(battle_name, [&](const Value& file) { saved_ = from_value<SavedBattle>(part_of(file, "battle")); });
}

void Profile::set_preferences(const Preferences& preferences) {
    preferences_ = preferences;
    write(settings_name, file_with("settings", to_value(preferences_)));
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

void Profile::save_battle(const Battle& battle, const std::string& level, const std::string& file) {
    const BattleSettings& settings = battle.settings();
    const SavedBattle saved{level,
                            absolute_path(file),
                            settings.simulation.seed,
                            settings.simulation.hz,
                            settings.difficulty,
                            settings.endless,
                            battle.wave()};
    Value content = file_with("battle", to_value(saved));
    content.set("state", battle.save());
    if (write(battle_name, content)) {
        saved_ = saved;
    }
    note_best(battle, level);
    save_record(battle, file);
}

void Profile::finish_battle(const Battle& battle, const std::string& level, const std::string& file) {
    note_best(battle, level);
    save_record(battle, file);
    if (saved_ && (level.empty() ? saved_->file == absolute_path(file) : saved_->level == level)) {
        forget_battle();
    }
}

bool Profile::resume(Battle& battle) {
    if (!read(battle_name, [&](const Value& file) { battle.restore(part_of(file, "state")); })) {
        saved_.reset();
        return false;
    }
    return true;
}

void Profile::forget_battle() {
    if (saved_) {
        std::error_code failure;
        fs::remove(path_of(battle_name), failure);
        if (failure) {
            problems_.push_back("Could not remove " + path_of(battle_name) + ": " + failure.message());
        }
    }
    saved_.reset();
}

std::string Profile::record_file(const std::string& level_file) const {
    return (fs::path(folder_) / "records" / fs::path(level_file).filename()).string();
}

std::vector<std::string> Profile::take_problems() {
    std::vector<std::string> taken;
    taken.swap(problems_);
    return taken;
}

void Profile::note_best(const Battle& battle, const std::string& level) {
    const Best before = best(level, battle.settings().difficulty);
    Best now = before;
    now.stars = std::max(now.stars, battle.stars());
    now.endless_wave = std::max(now.endless_wave, battle.settings().endless ? battle.wave() : 0);
    if (!level.empty() && (now.stars > before.stars || now.endless_wave > before.endless_wave)) {
        std::erase_if(bests_, [&](const Best& old) { return old.level == level && old.difficulty == now.difficulty; });
        bests_.push_back(now);
        write(progress_name, file_with("levels", to_value(bests_)));
    }
}

bool Profile::write(std::string_view name, const Value& content) {
    if (std::find(untouchable_.begin(), untouchable_.end(), name) != untouchable_.end()) {
        problems_.push_back("Did not save over the damaged " + path_of(name));
        return false;
    }
    try {
        make_folder_of(path_of(name));
        save_json(path_of(name), content);
        return true;
    } catch (const Error& error) {
        problems_.push_back(std::string("Could not save: ") + error.what());
        return false;
    }
}

void Profile::set_aside(std::string_view name, const std::string& reason) {
    const std::string file = path_of(name);
    std::string aside = file + ".damaged";
    for (int number = 2; exists(aside); ++number) {
        aside = file + ".damaged-" + std::to_string(number);
    }
    std::error_code failure;
    fs::rename(file, aside, failure);
    if (failure) {
        untouchable_.emplace_back(name);
    }
    problems_.push_back("Could not read " + std::string(name) + ": " + reason + ". It is kept as " +
                        (failure ? file : aside));
}

void Profile::save_record(const Battle& battle, const std::string& file) {
    try {
        make_folder_of(record_file(file));
        save_orders(record_file(file), battle.record());
    } catch (const Error& error) {
        problems_.push_back(std::string("Could not save the battle's orders: ") + error.what());
    }
}

std::string Profile::path_of(std::string_view name) const {
    return (fs::path(folder_) / name).string();
}

} // namespace throng::game
