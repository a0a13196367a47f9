// What becomes of files that are dropped on the window, or picked on a page.
#include <game/view/screens/screens.hpp>

#include <game/rules/pack.hpp>
#include <game/rules/profile_export.hpp>
#include <game/view/paint/art_faults.hpp>

#include <throng/core/spelling.hpp>
#include <throng/scene/json.hpp>

#include <filesystem>
#include <map>

namespace throng::view {
namespace {

namespace fs = std::filesystem;

/// How likely a file is to be what the player wants opened, and not something that that uses.
enum class Likeness { none, data, scene, broken, level };

Likeness likeness_of(const std::string& file) {
    if (game::is_pack(file) || game::is_export(file)) {
        return Likeness::level;
    }
    if (!same_word(fs::path(file).extension().string(), ".json")) {
        return Likeness::none;
    }
    try {
        const Value json = load_json(file);
        if (const Value* const level = json.find("level"); level != nullptr && level->kind == Value::Kind::object) {
            return Likeness::level;
        }
        return json.find("emitters") != nullptr ? Likeness::scene : Likeness::data;
    } catch (const Error&) {
        return Likeness::broken;
    }
}

/// A folder stands for the files in it.
std::vector<std::string> files_among(std::span<const std::string> dropped) {
    std::vector<std::string> files;
    for (const std::string& each : dropped) {
        std::error_code failure;
        if (!fs::is_directory(each, failure)) {
            files.push_back(each);
        }
        for (fs::directory_iterator entry(each, failure); !failure && entry != end(entry); entry.increment(failure)) {
            if (std::error_code unknown; entry->is_regular_file(unknown)) {
                files.push_back(entry->path());
            }
        }
    }
    std::sort(files.begin(), files.end());
    return files;
}

Session::Opener take_export(Session& session, const std::string& file) {
    session.keep();
    const game::Carried added = game::import_profile(session.profile(), file);
    session.preferences() = session.profile().preferences();
    session.tell(added.stars + added.battles + added.packs > 0
                     ? "The save has added " + added.text() + "."
                     : "You have all the stars, battles and packs of that save already.");
    return [](Session& opened) { return menu_screen(opened); };
}

game::Shelved shelve(Session& session, const std::string& file, std::span<const std::string> companions) {
    const game::Shelf shelf = session.profile().shelf();
    if (game::is_pack(file)) {
        return shelf.add(file, session.registry());
    }
    try {
        return shelf.add_loose(file, companions, session.registry());
    } catch (const InputError& error) {
        std::vector<Diagnostic> problems = error.diagnostics();
        for (Diagnostic& problem : problems) {
            if (game::tells_of_missing_file(problem)) {
                problem.message += (problem.message.ends_with('?') ? " Drop" : ". Drop") +
                                   (" that file together with " + fs::path(file).filename().string()) + '.';
            }
        }
        throw InputError(std::move(problems));
    }
}

Session::Opener shelved_opener(const game::CampaignLevel& level) {
    return [level](Session& session) {
        const Scene scene = load_scene(level.file, session.registry());
        if (!scene.warnings.empty()) { // on a page there is no `throng check`
            session.complain(InputError(scene.warnings));
        }
        return scene.section<game::Level>() == nullptr
                   ? scene_screen(session, scene, MenuPage::packs)
                   : new_battle_screen(
                         session, {level.name, level.file, {session.settings(), session.preferences().difficulty}});
    };
}

} // namespace

void keep_if_sound(const game::Shelved& level, const game::Shelf& shelf, const Registry& registry) {
    const Scene scene = load_scene(level.file, registry);
    std::vector<Diagnostic> faults = art_faults(scene, game::Tryout(scene, registry));
    if (faults.empty()) {
        return;
    }
    const std::string folder = shelf.folder_of(level.name) + '/'; // which means nothing to the player
    for (Diagnostic& fault : faults) {
        for (std::size_t at = fault.message.find(folder); at != std::string::npos; at = fault.message.find(folder)) {
            fault.message.erase(at, folder.size());
        }
    }
    shelf.take_back(level);
    throw InputError(game::relocated(std::move(faults), folder, ""));
}

Session::Opener take_dropped_files(Session& session, std::span<const std::string> dropped) {
    const std::vector<std::string> files = files_among(dropped);
    std::multimap<Likeness, std::string> by_likeness;
    for (const std::string& file : files) {
        by_likeness.emplace(likeness_of(file), file);
    }
    const Likeness best = files.empty() ? Likeness::none : by_likeness.rbegin()->first;
    if (best == Likeness::none) {
        throw Error(in_quotes(fs::path(dropped.front()).filename().string()) +
                    " is not a level (.json), a pack (.throng) or a save (.throngsave). A picture, a sound or a script "
                    "is dropped together with the level that uses it.");
    }
    Session::Opener opener;
    std::vector<game::Shelved> levels;
    for (auto each = by_likeness.lower_bound(best); each != by_likeness.end(); ++each) {
        const std::string& file = each->second;
        opener = game::is_export(file) ? take_export(session, file)
                                       : shelved_opener(levels.emplace_back(shelve(session, file, files)));
    }
    const auto check_art = [levels = std::move(levels)](Session& checking) {
        std::vector<Diagnostic> faults;
        for (const game::Shelved& level : levels) {
            try {
                keep_if_sound(level, checking.profile().shelf(), checking.registry());
            } catch (const InputError& error) {
                faults.insert(faults.end(), error.diagnostics().begin(), error.diagnostics().end());
            }
        }
        if (!faults.empty()) {
            throw InputError(std::move(faults));
        }
    };
    if (session.page().empty()) {
        check_art(session);
        return opener;
    }
    // A page decodes pictures and sounds between frames, so it cannot tell any sooner whether they are sound.
    return [opener, check_art](Session& opened) {
        check_art(opened);
        return opener(opened);
    };
}

} // namespace throng::view
