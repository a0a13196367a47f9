// The part of a Profile that keeps saved battles, and the records of their orders.
#include <game/rules/profile.hpp>

#include <game/rules/detail/part_of.hpp>

#include <throng/core/described.hpp>
#include <throng/core/plain_text.hpp>
#include <throng/scene/json.hpp>

#include <fmt/format.h>

#include <chrono>
#include <filesystem>

namespace throng::game {
namespace {

namespace fs = std::filesystem;
using Found = ProfileFolder::Found;

constexpr std::string_view battles_folder = "battles";
/// A battle of any level may also lie here.
constexpr std::string_view lone_battle_name = "battle.json";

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

} // namespace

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

BattleSettings SavedBattle::settings(const BattleSettings& base) const {
    return base.following({.seed = seed, .hz = hz, .difficulty = difficulty, .endless = endless});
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
