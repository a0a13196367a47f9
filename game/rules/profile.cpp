#include <game/rules/profile.hpp>

#include <game/rules/campaign.hpp>
#include <game/rules/detail/part_of.hpp>

#include <throng/core/described.hpp>
#include <throng/core/plain_text.hpp>
#include <throng/scene/json.hpp>

#include <fmt/format.h>

#include <chrono>
#include <cstdlib>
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
constexpr std::string_view battles_folder = "battles";
/// A battle of any level may also lie here.
constexpr std::string_view lone_battle_name = "battle.json";

std::string environment(const char* name) {
    const char* value = std::getenv(name); // NOLINT(concurrency-mt-unsafe): nothing here sets any
    return value != nullptr ? value : "";
}

Value file_with(std::string_view key, Value content) {
    Value file = Value::of_object();
    file.set(key, std::move(content));
    return file;
}

std::string absolute_path(const std::string& file) {
    std::error_code failure;
    const fs::path path = fs::weakly_canonical(fs::absolute(file, failure), failure);
    return failure ? file : path.string();
}

bool is_same_mode(const SavedBattle& saved, const BattleSettings& settings) {
    return saved.seed == settings.simulation.seed && saved.difficulty == settings.difficulty &&
           (saved.endless || saved.carried_on) == settings.endless;
}

SavedBattle heading_in(const Value& file, const std::string& slot) {
    auto saved = from_value<SavedBattle>(part_of(file, "battle"));
    const Value* const time = file.find("time");
    const Value* const lost = file.find("lost");
    saved.time = time != nullptr ? time->number : 0;
    saved.lost = lost != nullptr && lost->boolean;
    saved.slot = slot;
    return saved;
}

bool is_same_save(const SavedBattle& a, const SavedBattle& b) {
    return a.time == b.time && (a.time > 0 || to_json(to_value(a)) == to_json(to_value(b)));
}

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

/// A level from elsewhere is told from others of its name by a digest of its path.
std::string stem_for(const std::string& level, const std::string& file) {
    constexpr std::size_t longest_stem = 100;
    std::string stem = printable(first_bytes(fs::path(file).stem().native(), longest_stem));
    if (!level.empty() && level == stem) {
        return stem;
    }
    Random digest(0);
    for (const char letter : absolute_path(file)) {
        digest = digest.keyed(static_cast<unsigned char>(letter));
    }
    return fmt::format("{}-{:08x}", stem, digest.bits() & 0xFFFF'FFFFU);
}

std::string record_name(const std::string& level, const std::string& file) {
    return "records/" + stem_for(level, file) + ".json";
}

std::string free_slot(const ProfileFolder& folder, const std::string& stem) {
    std::string slot = fmt::format("{}/{}.json", battles_folder, stem);
    for (int number = 2; folder.has(slot); ++number) {
        slot = fmt::format("{}/{}-{}.json", battles_folder, stem, number);
    }
    return slot;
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

void SavedBattle::describe(Parameters& p) {
    p("level", level);
    p("file", file).required();
    p("seed", seed).between(0, 0x1p64);
    p("hz", hz).between(1, limits::steps_per_second);
    p("difficulty", difficulty);
    p("endless", endless);
    p("carried_on", carried_on);
    p("wave", wave).at_least(0);
    p("text", text);
}

void Standings::describe(Parameters& p) {
    p("settings", settings);
    p("levels", levels);
    p("cards", cards);
}

BattleSettings SavedBattle::settings(const BattleSettings& base) const {
    return base.following({.seed = seed, .hz = hz, .difficulty = difficulty, .endless = endless});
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
    folder_.read(progress_name,
                 [&](const Value& file) { bests_ = from_value<std::vector<Best>>(part_of(file, "levels")); });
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
    const Profile stored(folder());
    for (const Best& best : stored.bests_) {
        raise_to(all.levels, best);
    }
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

Value Profile::file_of(const SavedBattle& saved) const {
    return load_json(folder_.path_of(saved.slot));
}

bool Profile::adopt(const SavedBattle& saved, Value file) {
    std::erase_if(file.members, [](const Value::Member& member) { return member.key == "version"; });
    file.set("battle", to_value(saved));
    const ProfileFolder::Turn turn(folder_);
    return folder_.write(free_slot(folder_, stem_for(saved.level, saved.file)), std::move(file));
}

bool Profile::save_battle(const Battle& battle, const std::string& level, const std::string& file) {
    if (battle.simulation().failure()) {
        return false; // half a step must not take the place of a sound save
    }
    const BattleSettings& settings = battle.settings();
    const std::shared_ptr<const Document>& source = battle.level().location.document;
    const bool lost = battle.outcome() == Outcome::lost;
    SavedBattle saved{.level = level,
                      .file = absolute_path(file),
                      .seed = settings.simulation.seed,
                      .hz = settings.simulation.hz,
                      .difficulty = settings.difficulty,
                      .endless = settings.endless && !battle.carried_on(),
                      .carried_on = battle.carried_on(),
                      .wave = battle.wave(),
                      .text = source != nullptr ? source->text : "",
                      .time =
                          std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count(),
                      .lost = lost};
    Value content = file_with("time", Value::of_number(saved.time));
    content.set("lost", Value::of_boolean(lost));
    content.set("battle", to_value(saved));
    content.set("state", battle.save());
    const ProfileFolder::Turn turn(folder_);
    note_best(battle, level);
    const std::optional<SavedBattle> before = saved_battle(level, file);
    saved.slot = before && is_current(*before) ? before->slot : free_slot(folder_, stem_for(level, file));
    const bool stored = folder_.write(saved.slot, std::move(content));
    if (stored) {
        saved.fingerprint = folder_.fingerprint(saved.slot);
        unlist(saved.slot);
        saved_.insert(saved_.begin(), std::move(saved));
    }
    save_record(battle, level, file);
    return stored;
}

void Profile::finish_battle(const Battle& battle, const std::string& level, const std::string& file) {
    if (battle.outcome() == Outcome::lost) {
        save_battle(battle, level, file);
        return;
    }
    bool noted = false;
    {
        const ProfileFolder::Turn turn(folder_);
        noted = note_best(battle, level);
        save_record(battle, level, file);
    }
    // If the stars cannot be stored, the save from which they can be won again stays.
    if (const std::optional<SavedBattle> saved = saved_battle(level, file);
        noted && saved && is_same_mode(*saved, battle.settings())) {
        forget(*saved);
    }
}

std::optional<SavedBattle> Profile::saved_battle(const std::string& level, const std::string& file) const {
    const std::string place = level.empty() ? absolute_path(file) : "";
    const auto found = std::find_if(saved_.begin(), saved_.end(), [&](const SavedBattle& saved) {
        return level.empty() ? saved.file == place : saved.level == level;
    });
    return found != saved_.end() ? std::optional(*found) : std::nullopt;
}

void Profile::look_for_battles() {
    std::vector<std::string> slots = folder_.names_in(battles_folder);
    slots.emplace_back(lone_battle_name);
    saved_.clear();
    for (const std::string& slot : slots) {
        if (std::optional<SavedBattle> saved = read_slot(slot)) {
            saved_.push_back(std::move(*saved));
        }
    }
    std::stable_sort(saved_.begin(), saved_.end(),
                     [](const SavedBattle& a, const SavedBattle& b) { return a.time > b.time; });
}

bool Profile::resume(const SavedBattle& saved, Battle& battle) {
    SavedBattle stored;
    bool resumed = false;
    const Found found = folder_.read(saved.slot, [&](const Value& file) {
        stored = heading_in(file, saved.slot);
        if (!is_same_save(stored, saved)) {
            folder_.report("Another copy of the game has saved this battle meanwhile. Continue takes it up from there");
            return;
        }
        battle.restore(part_of(file, "state"));
        resumed = true;
    });
    unlist(saved.slot);
    if (found == Found::sound) {
        saved_.insert(saved_.begin(), std::move(stored));
    }
    return resumed;
}

void Profile::forget(const SavedBattle& saved) {
    const ProfileFolder::Turn turn(folder_);
    if (is_current(saved)) {
        folder_.remove(saved.slot);
    }
    unlist(saved.slot);
}

std::string Profile::record_file(const std::string& level, const std::string& file) const {
    return folder_.path_of(record_name(level, file));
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
    const auto take = [&](const Value& file) {
        for (const Best& best : from_value<std::vector<Best>>(part_of(file, "levels"))) {
            raise_to(bests_, best);
        }
    };
    if (!bests_stored_ && folder_.read(progress_name, take) != Found::untouchable) {
        bests_stored_ = folder_.write(progress_name, file_with("levels", to_value(bests_)));
    }
    return bests_stored_;
}

void Profile::save_record(const Battle& battle, const std::string& level, const std::string& file) {
    const std::string name = record_name(level, file);
    Found found = folder_.read(name, [](const Value& /*replaced*/) {});
    if (found == Found::sound && !is_record(folder_.path_of(name))) {
        found = folder_.set_aside(name, "edited", "it is not as it was recorded");
    }
    if (found != Found::untouchable) {
        folder_.write(name, [&](const std::string& path) { save_orders(path, battle.record()); });
    }
}

std::optional<SavedBattle> Profile::read_slot(const std::string& slot) {
    std::optional<SavedBattle> saved;
    if (!unreadable_.contains(slot) &&
        folder_.read(slot, [&](const Value& file) { saved = heading_in(file, slot); }) == Found::untouchable) {
        unreadable_.insert(slot);
    }
    return saved;
}

bool Profile::is_current(const SavedBattle& saved) {
    if (saved.fingerprint && saved.fingerprint == folder_.fingerprint(saved.slot)) {
        return true;
    }
    const std::optional<SavedBattle> stored = read_slot(saved.slot);
    return stored && is_same_save(*stored, saved);
}

void Profile::unlist(const std::string& slot) {
    // Found before anything moves, as `slot` may lie in the list.
    const auto listed =
        std::find_if(saved_.begin(), saved_.end(), [&](const SavedBattle& saved) { return saved.slot == slot; });
    if (listed != saved_.end()) {
        saved_.erase(listed);
    }
}

} // namespace throng::game
