// What scripts may read and write of the engine's and the game's components. docs/scripts.md promises this list.
#pragma once

#include <limits>
#include <optional>
#include <string_view>

namespace throng {

struct Access {
    bool writable = true;
    /// What is written is kept within these, and within the bounds that the field is described with.
    float low = std::numeric_limits<float>::lowest();
    float high = std::numeric_limits<float>::max();
};

/// For the path that follows `p.`; nothing if scripts do not see it. All of a host's own component is open.
std::optional<Access> access_to(std::string_view path);

/// Who has a stock component that scripts see and that not every simulation has: "a level's creeps". Else empty.
std::string_view holders_of(std::string_view component);

/// Whether a script's own column may take this stock name, and hide it. A name that is new to scripts must be one, or
/// it would break those that have such a column.
bool gives_way(std::string_view name);

} // namespace throng
