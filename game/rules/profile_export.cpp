// The zip file has a note with the Standings, each battle's file in battles/, and each pack's files in packs/NAME/.
// A battle finds its level by name, as no path means the same on the other side.
#include <game/rules/profile_export.hpp>

#include <game/rules/challenge.hpp>
#include <game/rules/detail/part_of.hpp>
#include <game/rules/pack.hpp>
#include <game/rules/plain_words.hpp>
#include <game/rules/resumption.hpp>
#include <game/rules/seal.hpp>
#include <game/rules/used_files.hpp>

#include <throng/core/described.hpp>
#include <throng/core/spelling.hpp>
#include <throng/io/text_file.hpp>
#include <throng/scene/json.hpp>
#include <throng/scene/scene.hpp>

#include <fmt/format.h>

#include <array>
#include <ctime>
#include <filesystem>

namespace throng::game {
namespace {

namespace fs = std::filesystem;

constexpr const char* export_note = "throng-save.json";
constexpr int export_version = 1;
constexpr std::string_view battles_part = "battles/";
constexpr std::string_view packs_part = "packs/";

struct Belongings {
    Standings standings;
    std::map<std::string, Archive> packs;
    std::vector<Value> battles;
};

int stars_among(const std::vector<Best>& bests) {
    int sum = 0;
    for (const Best& best : bests) {
        sum += best.stars;
    }
    return sum;
}

bool is_of_campaign(const std::string& level) {
    const std::vector<CampaignLevel> levels = campaign();
    return std::any_of(levels.begin(), levels.end(), [&](const CampaignLevel& each) { return each.name == level; });
}

/// The battle's level as it was played, with what is left of the files that it used.
Archive pack_of(const SavedBattle& saved, const Registry& registry) {
    std::string text = saved.text;
    try {
        text = text.empty() ? read_bytes(saved.file) : text;
        return pack_contents(saved.file, text, files_used_by(parse_scene(text, registry, saved.file)));
    } catch (const Error&) {
        return pack_contents(saved.file, text, {});
    }
}

/// It tells a save from any other, wherever its level lies.
std::string mark_of(const Value& battle) {
    const Value* const time = battle.find("time");
    return time != nullptr && time->number > 0 ? to_json(*time) : to_json(part_of(battle, "state"));
}

Value versioned(const std::string& bytes, const std::string& name) {
    Value file = parse_json(bytes, name);
    if (from_value<double>(part_of(file, "version")) > export_version) {
        throw Error("a newer Throng made this save");
    }
    return file;
}

Belongings belongings_in(const Archive& files, const std::string& zip) {
    if (!files.contains(export_note)) {
        throw Error(fmt::format("this zip file is no save, as it has no {}", export_note));
    }
    const Value note = versioned(files.at(export_note), zip + '/' + export_note);
    Belongings all{from_value<Standings>(part_of(note, "player"))};
    for (const auto& [name, bytes] : files) {
        if (const std::size_t slash = name.find('/', packs_part.size());
            name.starts_with(packs_part) && slash != std::string::npos) {
            all.packs[name.substr(packs_part.size(), slash - packs_part.size())][name.substr(slash + 1)] = bytes;
        } else if (name.starts_with(battles_part)) {
            const Value& battle = all.battles.emplace_back(versioned(bytes, fmt::format("{}/{}", zip, name)));
            from_value<SavedBattle>(part_of(battle, "battle"));
            part_of(battle, "state");
        }
    }
    for (const auto& pack : all.packs) {
        level_among(pack.second);
    }
    return all;
}

Belongings read_export(const std::string& file) {
    try {
        return belongings_in(read_archive(file), file);
    } catch (const Error& error) {
        throw InputError(problems_of(error, whole_file(file)));
    }
}

/// Gives the battle the name and the file that its level has here. `shelved` has the packs' new names by their old.
void settle(SavedBattle& saved, const std::map<std::string, std::string>& shelved, const Profile& profile) {
    const Shelf shelf = profile.shelf();
    if (const auto pack = shelved.find(saved.level); pack != shelved.end()) {
        saved.level = pack->second;
        saved.file = shelf.level_file(saved.level);
    } else if (const std::optional<Challenge> challenge = Challenge::of_level(saved.level)) {
        saved.file = store_level(*challenge, profile.folder()).file;
    } else if (is_of_campaign(saved.level)) {
        saved.file = level_file_of(saved);
    } else { // of another campaign, or an older generator: its own text is all that there is of it
        const std::string name = "level-" + digest_of(saved.text);
        saved.level = shelf.adopt(name, pack_contents("level.json", saved.text, {}));
        saved.file = shelf.level_file(saved.level);
    }
}

} // namespace

std::string Carried::text() const {
    return counted(stars, "star") + ", " + counted(battles, "saved battle") + " and " + counted(packs, "pack");
}

Carried export_profile(const Profile& profile, const Registry& registry, const std::string& file) {
    if (std::error_code unknown; fs::is_regular_file(file, unknown) && !fs::is_empty(file, unknown)) {
        try {
            read_export(file);
        } catch (const Error&) {
            throw Error(file + " is not a sound save, so it is left alone; choose another name, or remove it");
        }
    }
    std::map<std::string, Archive> packs;
    for (const CampaignLevel& level : profile.shelf().levels()) {
        if (std::error_code unknown; fs::is_regular_file(level.file, unknown)) {
            packs[level.name] = profile.shelf().contents(level.name);
        }
    }
    Archive files;
    const Profile stored(profile.folder()); // with what other copies of the game have saved
    for (SavedBattle saved : stored.saved_battles()) {
        if (!packs.contains(saved.level) && !Challenge::of_level(saved.level) && !is_of_campaign(saved.level)) {
            saved.level = shelf_name(saved.file, "played/" + saved.text);
            packs[saved.level] = pack_of(saved, registry);
        }
        Value battle = stored.file_of(saved);
        saved.file = fs::path(saved.file).filename();
        battle.set("battle", to_value(saved));
        files[fmt::format("{}{}.json", battles_part, files.size() + 1)] = to_json(battle);
    }
    const Standings standings = profile.standings();
    const Carried carried{stars_among(standings.levels), static_cast<int>(files.size()),
                          static_cast<int>(packs.size())};
    for (auto& [pack, contents] : packs) {
        for (auto& [name, bytes] : contents) {
            files[fmt::format("{}{}/{}", packs_part, pack, name)] = std::move(bytes);
        }
    }
    Value note = Value::of_object();
    note.set("version", Value::of_number(export_version));
    note.set("player", to_value(standings));
    files[export_note] = to_json(note);
    save_text(file, zipped(files));
    return carried;
}

std::string new_export_file(const std::string& folder) {
    const std::time_t now = std::time(nullptr);
    std::tm today{};
    std::array<char, 32> stem{};
    static_cast<void>(std::strftime(stem.data(), stem.size(), "throng-%Y-%m-%d", localtime_r(&now, &today)));
    for (int number = 1;; ++number) {
        const fs::path file =
            fs::path(folder) /
            fmt::format("{}{}{}", stem.data(), number > 1 ? fmt::format("-{}", number) : "", export_ending);
        if (!is_taken(file)) {
            return file;
        }
    }
}

bool is_export(const std::string& file) {
    try {
        return file.ends_with(export_ending) || (is_pack(file) && read_archive(file).contains(export_note));
    } catch (const Error&) {
        return false;
    }
}

Carried import_profile(Profile& profile, const std::string& file) {
    Belongings theirs = read_export(file);
    const auto expect_stored = [&](bool stored) {
        if (!stored) {
            const std::vector<std::string> causes = profile.take_problems();
            throw Error("only a part of the save could be stored; import it again when this is mended. " +
                        (causes.empty() ? "" : causes.back()));
        }
    };
    const Shelf shelf = profile.shelf();
    const auto packs_before = std::ssize(shelf.levels());
    std::map<std::string, std::string> shelved;
    for (const auto& [name, contents] : theirs.packs) {
        shelved[name] = shelf.adopt(name, contents);
    }
    for (Best& best : theirs.standings.levels) {
        if (const auto pack = shelved.find(best.level); pack != shelved.end()) {
            best.level = pack->second;
        }
    }
    const int stars_before = stars_among(profile.standings().levels);
    expect_stored(profile.merge(theirs.standings));
    Carried added{.stars = stars_among(profile.standings().levels) - stars_before};
    std::set<std::string> known;
    const Profile stored(profile.folder()); // it lists the battles of earlier imports too
    for (const SavedBattle& saved : stored.saved_battles()) {
        known.insert(mark_of(stored.file_of(saved)));
    }
    for (Value& battle : theirs.battles) {
        if (known.insert(mark_of(battle)).second) {
            auto saved = from_value<SavedBattle>(part_of(battle, "battle"));
            settle(saved, shelved, profile);
            expect_stored(profile.adopt(saved, std::move(battle)));
            ++added.battles;
        }
    }
    added.packs = static_cast<int>(std::ssize(shelf.levels()) - packs_before);
    return added;
}

} // namespace throng::game
