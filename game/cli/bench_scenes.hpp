// The crowds that `throng bench` times, as the files that a designer would write.
#pragma once

#include <game/rules/orders.hpp>

namespace throng::cli {

/// Creeps of mixed speeds that cover 38% of a ring road, shared among so many emitters.
std::string ring_scene(std::int64_t creeps, std::int64_t emitters = 1);

struct HardCase {
    std::string name; ///< Of its file.
    std::string about;
    std::string scene;
    game::Orders orders{}; ///< Only a level has any.
};

/// Each is of about so many creeps, but that those at rest are ten times as many, if `most` allows.
std::vector<HardCase> hard_cases(std::int64_t creeps, std::int64_t most);

} // namespace throng::cli
