#include <throng/geometry/paths.hpp>

#include <throng/core/error.hpp>
#include <throng/geometry/detail/junctions.hpp>
#include <throng/geometry/detail/path_shape.hpp>

namespace throng {
namespace {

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
    const std::vector<detail::Joins> joins = detail::joins_of(network);
    for (std::size_t index = 0; index < designs.size(); ++index) {
        const auto path = std::make_shared<Path>();
        path->shape_ =
            naming(designs[index], [&] { return std::make_shared<Path::Shape>(designs[index], joins[index]); });
        paths_.push_back(PathRef(path));
    }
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

    // All that can fail is done before anything is changed.
    const std::vector<detail::Joins> joins = detail::joins_of(network);
    std::vector<std::shared_ptr<const Path::Shape>> shapes;
    for (std::size_t index = 0; index < network.size(); ++index) {
        const auto make = [&] { return std::make_shared<const Path::Shape>(*network[index], joins[index]); };
        const bool same = index != place && paths_[index]->shape_->joins == joins[index];
        shapes.push_back(same ? paths_[index]->shape_ : naming(*network[index], make));
    }
    if (place == paths_.size()) {
        paths_.push_back(PathRef(std::make_shared<Path>()));
    }
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        std::const_pointer_cast<Path>(paths_[index].path_)->shape_ = shapes[index];
    }
    return paths_[place];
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
