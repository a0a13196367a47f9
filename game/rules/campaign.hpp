#pragma once

#include <string>
#include <vector>

namespace throng::game {

struct CampaignLevel {
    std::string name; ///< As the Profile knows it: "bend".
    std::string file;
};

/// The levels that data/campaign.json lists, in the order of play. Throws InputError.
std::vector<CampaignLevel> campaign();
/// The level with the crowd slider.
std::string sandbox_file();

} // namespace throng::game
