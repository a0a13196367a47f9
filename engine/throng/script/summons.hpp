// How an action asks the host for more particles of a kind that only the host knows how to make.
#pragma once

#include <throng/core/error.hpp>
#include <throng/ecs/entity.hpp>

#include <map>

namespace throng {

/// The event of `p:summon`.
struct Summons {
    Entity by;
    std::string_view kind; ///< It lasts until plans are next made.
    std::int32_t count = 1;
    bool only_once = false; ///< It cannot be repeated, so a host need not count it against a budget.
};

/// In `Plan::own`: the kinds that an emitter's actions may summon, each with a place that names it. The host reads it
/// in `Plan::afterwards`.
struct Summonable {
    std::map<std::string, Location> kinds;
};

} // namespace throng
