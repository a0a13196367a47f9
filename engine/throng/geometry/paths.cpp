#include <throng/geometry/paths.hpp>

#include <throng/core/error.hpp>
#include <throng/geometry/detail/path_shape.hpp>

#include <map>

namespace throng {
namespace {

using detail::Joins;
using detail::Vec2d;

/// Every emitter's route is traced through all of them.
constexpr std::size_t most_branches = 20'000;
/// The cosine of the sharpest turn that is smoothed. A branch that doubles back more would grow a hook.
constexpr double sharpest_join = -0.75;

/// An end of a path, as it would be with no neighbours. Path n's start is tip 2n, and its end tip 2n + 1.
struct Tip {
    Vec2d at;
    Vec2d direction;
    double width = 0;
    bool rigid = false; ///< The author has fixed its direction.
};

std::array<Tip, 2> tips_of(const PathDesign& design) {
    const detail::Smoothed alone = detail::smooth(design, {});
    const detail::Bezier& first = alone.pieces.front().bezier;
    const detail::Bezier& last = alone.pieces.back().bezier;
    const bool rigid = design.closed || design.smoothing == Smoothing::none || design.route == Routing::quickest;
    return {Tip{first.start, first.start_direction(), alone.pieces.front().width.value_or(0),
                rigid || design.points.front().out || first.start == first.end},
            Tip{last.end, last.end_direction(), alone.end_width,
                rigid || design.points.back().in || last.start == last.end}};
}

/// The pairs of a path's end and the start of one that carries on from it.
std::vector<std::array<std::size_t, 2>> links_of(std::span<const PathDesign* const> designs) {
    std::map<std::string_view, std::size_t> indices;
    for (const PathDesign* design : designs) {
        if (!indices.emplace(design->name, indices.size()).second) {
            throw Error("two paths are named '" + design->name + "'");
        }
    }
    std::vector<std::array<std::size_t, 2>> links;
    for (std::size_t index = 0; index < designs.size(); ++index) {
        for (const Branch& branch : designs[index]->next) {
            const auto found = indices.find(branch.path);
            if (found == indices.end()) {
                throw Error("path '" + designs[index]->name + "': 'next' names '" + branch.path +
                            "', but there is no such path");
            }
            links.push_back({2 * index + 1, 2 * found->second});
        }
    }
    return links;
}

/// Empties `neighbours` of the tips that are connected to `first`, and returns them.
std::vector<std::size_t> take_junction(std::vector<std::vector<std::size_t>>& neighbours, std::size_t first) {
    std::vector<std::size_t> junction;
    for (std::vector<std::size_t> open{first}; !open.empty();) {
        const std::size_t tip = open.back();
        open.pop_back();
        if (!neighbours[tip].empty()) {
            junction.push_back(tip);
            open.insert(open.end(), neighbours[tip].begin(), neighbours[tip].end());
            neighbours[tip].clear();
        }
    }
    return junction;
}

/// The one direction in which all pass through a junction: the trunk's at a fork or a merge, else the mean.
Vec2d direction_through(std::span<const std::size_t> junction, std::span<const Tip> tips) {
    std::vector<Tip> arriving;
    std::vector<Tip> leaving;
    Vec2d sum;
    Vec2d rigid_sum;
    for (const std::size_t index : junction) {
        const Tip& tip = tips[index];
        (index % 2 == 1 ? arriving : leaving).push_back(tip);
        sum = sum + tip.direction;
        rigid_sum = tip.rigid ? rigid_sum + tip.direction : rigid_sum;
    }
    const bool must_yield = leaving.size() == 1 && leaving[0].rigid && !arriving[0].rigid;
    if (arriving.size() == 1 && !must_yield) {
        return arriving[0].direction;
    }
    return leaving.size() == 1 ? leaving[0].direction : unit(rigid_sum, unit(sum, arriving[0].direction));
}

/// For each of these valid designs, how its ends must turn to meet the others without a kink. Throws Error for a name
/// used twice, or a `next` that names none of them.
std::vector<Joins> joins_of(std::span<const PathDesign* const> designs) {
    std::vector<Joins> joins(designs.size());
    const auto links = links_of(designs);
    if (links.empty()) {
        return joins;
    }
    std::vector<Tip> tips;
    for (const PathDesign* design : designs) {
        const auto both = tips_of(*design);
        tips.insert(tips.end(), both.begin(), both.end());
    }
    std::vector<std::vector<std::size_t>> neighbours(tips.size());
    for (const auto& [end, start] : links) {
        // Across a wider gap the two do not look like one road, and there is no kink to mend.
        if (length(tips[start].at - tips[end].at) <= std::max(tips[start].width, tips[end].width)) {
            neighbours[end].push_back(start);
            neighbours[start].push_back(end);
        }
    }
    for (std::size_t first = 0; first < tips.size(); ++first) {
        const std::vector<std::size_t> junction = take_junction(neighbours, first);
        const Vec2d direction = junction.empty() ? Vec2d{} : direction_through(junction, tips);
        for (const std::size_t tip : junction) {
            if (!tips[tip].rigid && length(tips[tip].direction - direction) > 1e-9 &&
                dot(tips[tip].direction, direction) > sharpest_join) {
                (tip % 2 == 1 ? joins[tip / 2].end : joins[tip / 2].start) = direction;
            }
        }
    }
    return joins;
}

/// Runs `work`, and puts the path's name before the message of an Error.
template <class Work>
auto naming(const PathDesign& design, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Error("path '" + design.name + "': " + error.what());
    }
}

} // namespace

Paths::Paths(std::vector<PathDesign> designs) {
    std::vector<const PathDesign*> network;
    for (PathDesign& design : designs) {
        naming(design, [&] { design.validate(); });
        network.push_back(&design);
    }
    build(network, nullptr);
}

PathRef Paths::add(PathDesign design) {
    naming(design, [&] { design.validate(); });
    std::vector<const PathDesign*> network;
    std::size_t place = paths_.size();
    for (const PathRef& path : paths_) {
        place = path->name() == design.name ? network.size() : place;
        network.push_back(&path->design());
    }
    network.resize(std::max(network.size(), place + 1));
    network[place] = &design;
    build(network, &design);
    return paths_[place];
}

void Paths::build(std::span<const PathDesign* const> network, const PathDesign* added) {
    const auto refuse = [added](const PathDesign* last, std::size_t most, const char* what) {
        throw Error("path '" + (added != nullptr ? added : last)->name + "': all paths together may have at most " +
                    std::to_string(most) + what);
    };
    std::size_t branches = 0;
    for (const PathDesign* design : network) {
        branches += design->next.size();
        if (branches > most_branches) {
            refuse(design, most_branches, " branches in 'next'");
        }
    }
    const std::vector<Joins> joins = joins_of(network);
    std::vector<Path> made;
    std::size_t legs = 0;
    for (std::size_t index = 0; index < network.size(); ++index) {
        const auto make = [&] { return Path(std::make_shared<const Path::Shape>(*network[index], joins[index])); };
        const bool same =
            index < paths_.size() && network[index] != added && paths_[index]->shape_->joins == joins[index];
        legs += made.emplace_back(same ? *paths_[index] : naming(*network[index], make)).shape_->legs();
        if (legs > limits::waylines) {
            refuse(network[index], limits::waylines, " waylines: use fewer points or wider roads, or set 'waylines'");
        }
    }
    for (std::size_t index = 0; index < made.size(); ++index) {
        put(index, made[index]);
    }
}

void Paths::put(std::size_t index, const Path& path) {
    paths_.resize(std::max(paths_.size(), index + 1));
    own_.resize(paths_.size());
    if (own_[index]) {
        *own_[index] = path;
    } else if (!paths_[index] || paths_[index]->shape_ != path.shape_) {
        own_[index] = std::make_shared<Path>(path);
        paths_[index] = PathRef(own_[index]);
    }
}

Paths Paths::apart() const {
    Paths own;
    for (const PathRef& path : paths_) {
        own.put(own.paths_.size(), *path);
    }
    return own;
}

Paths::Version Paths::version() const {
    Version version;
    version.source_ = this;
    version.paths_ = paths_;
    version.own_ = own_;
    for (const PathRef& path : paths_) {
        version.contents_.push_back(*path);
    }
    return version;
}

void Paths::revert(const Version& version) {
    if (version.source_ != this) {
        throw Error("cannot go back to a version of other paths");
    }
    paths_ = version.paths_;
    own_ = version.own_;
    for (std::size_t index = 0; index < own_.size(); ++index) {
        if (own_[index]) {
            *own_[index] = version.contents_[index];
        }
    }
}

PathRef Paths::operator[](std::string_view name) const {
    PathRef path = find(name);
    if (!path) {
        throw Error("there is no path named '" + std::string(name) + "'");
    }
    return path;
}

PathRef Paths::find(std::string_view name) const {
    const auto found =
        std::find_if(paths_.begin(), paths_.end(), [&](const PathRef& path) { return path->name() == name; });
    return found == paths_.end() ? PathRef() : *found;
}

} // namespace throng
