#include <game/view/screens/screens.hpp>

#include <game/rules/pack.hpp>

#include <filesystem>

namespace throng::view {

Session::Opener take_dropped_files(Session& session, std::span<const std::string> files) {
    const std::string& file = files.front();
    if (!game::is_pack(file)) {
        throw Error(std::filesystem::path(file).filename().string() + " is not a pack. Drop a " +
                    std::string(game::pack_ending) + " file here to play its level.");
    }
    const game::CampaignLevel level = session.profile().shelf().add(file, session.registry());
    return [level](Session& opened) {
        return new_battle_screen(opened,
                                 {level.name, level.file, {opened.settings(), opened.preferences().difficulty}});
    };
}

} // namespace throng::view
