#include <game/rules/campaign.hpp>

#include <game/rules/data_folder.hpp>

#include <throng/core/described.hpp>
#include <throng/scene/json.hpp>

namespace throng::game {

std::vector<CampaignLevel> campaign() {
    const std::string folder = data_folder();
    const std::string prefix = folder + "/levels/";
    std::vector<CampaignLevel> levels;
    for (const std::string& name : from_value<std::vector<std::string>>(load_json(folder + "/campaign.json"))) {
        levels.push_back({name, prefix + name + ".json"});
    }
    return levels;
}

std::string sandbox_file() {
    return data_folder() + "/sandbox.json";
}

} // namespace throng::game
