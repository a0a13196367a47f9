// Where walkers can get to.
#pragma once

#include <throng/geometry/paths.hpp>
#include <throng/geometry/zone.hpp>
#include <throng/scene/detail/warning_list.hpp>

#include <map>

namespace throng::detail {

/// The paths as a network. They must outlive it.
class Routes {
public:
    explicit Routes(const Paths& paths);

    /// Throws Error if there is none of that name.
    const Path& operator[](std::string_view name) const;
    /// The paths themselves, and those that follow them through branches whose weight is above 0.
    std::vector<const Path*> reached_from(std::span<const Path* const> starts) const;
    std::vector<const Path*> reached_from(const Path& start) const { return reached_from(std::array{&start}); }

    /// Warns, at the obstacle, of each of the paths that has walls and that the obstacles block from wall to wall.
    /// All the calls share a budget of work, after which no more paths are looked at.
    void warn_of_seals(std::span<const Path* const> paths, std::span<const Zone* const> obstacles,
                       WarningList& warnings);

private:
    std::size_t number_of(std::string_view name) const;

    std::span<const PathRef> paths_;
    std::map<std::string_view, std::size_t> numbers_;
    std::vector<std::vector<std::size_t>> branches_;
    std::size_t looks_ = 0;
};

} // namespace throng::detail
