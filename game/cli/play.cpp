#include <game/cli/commands.hpp>

#include <game/cli/console.hpp>
#include <game/cli/sitting.hpp>
#include <game/cli/trial.hpp>
#include <game/rules/challenge.hpp>
#include <game/rules/pack.hpp>
#include <game/rules/profile_export.hpp>
#include <game/view/screens/screens.hpp>

#include <filesystem>

namespace throng::cli {
namespace {

/// A level of the campaign earns its stars however it was opened.
std::string campaign_name(const std::string& file) {
    for (const game::CampaignLevel& level : game::campaign()) {
        std::error_code unknown;
        if (std::filesystem::equivalent(level.file, file, unknown)) {
            return level.name;
        }
    }
    return {};
}

/// The level of a pack is put into the menu. For the menu or an exported save, it is empty.
game::CampaignLevel chosen_level(const RunOptions& options, const Registry& registry) {
    if (!options.challenge.empty()) {
        return store_level(game::Challenge::of_code(options.challenge), game::user_folder());
    }
    const std::string& file = options.file;
    if (file.empty() || game::is_export(file)) {
        return {};
    }
    if (game::is_pack(file)) {
        const game::Shelf shelf(game::user_folder());
        const game::Shelved level = shelf.add(file, registry);
        view::keep_if_sound(level, shelf, registry);
        return {level.name, level.file};
    }
    return {campaign_name(file), file};
}

view::Session::Opener battle_opener(const RunOptions& options, const game::CampaignLevel& chosen,
                                    const game::Level& level) {
    view::BattleChoice choice{chosen.name, std::filesystem::absolute(chosen.file).string()};
    if (!options.commands.empty()) {
        choice.replay = game::load_orders(options.commands);
    }
    choice.settings = battle_settings(options, choice.replay.value_or(game::Orders{}));
    const auto screen = choice.replay || level.sandbox ? view::battle_screen : view::new_battle_screen;
    return [choice, screen](view::Session& session) { return screen(session, choice); };
}

/// Reads the files first, so that a fault in them is reported before a window opens.
view::Session::Opener first_screen(const RunOptions& options, const Registry& registry) {
    const game::CampaignLevel chosen = chosen_level(options, registry);
    const std::optional<Scene> scene =
        chosen.file.empty() ? std::nullopt : std::optional(load_scene(chosen.file, registry));
    if (scene) {
        report(scene->warnings);
    }
    if (scene && scene->section<game::Level>() != nullptr) {
        return battle_opener(options, chosen, *scene->section<game::Level>());
    }
    if (!options.commands.empty() || !options.difficulty.empty() || options.endless) {
        throw UsageError("--commands, --difficulty and --endless are for a level, and " +
                         (!options.file.empty() ? options.file + " has no \"level\" section" : "no file is given"));
    }
    if (scene) {
        return [scene](view::Session& session) { return view::scene_screen(session, *scene); };
    }
    if (!options.file.empty()) {
        return [files = std::vector{options.file}](view::Session& session) {
            return view::take_dropped_files(session, files)(session);
        };
    }
    return [](view::Session& session) { return view::menu_screen(session); };
}

} // namespace

int play(const PlayOptions& options, const Registry& registry) {
    sit_at_window(first_screen(options, registry), registry, settings_from(options), options.renderer);
    return done;
}

} // namespace throng::cli
