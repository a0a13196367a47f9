#pragma once

#include <throng/geometry/path.hpp>

namespace throng {

/// A network of named paths. Where one carries on from another, a smoothed curve meets it without a kink.
///
/// A copy gives out the same PathRefs, and so sees what the original replaces, but never changes the original's paths:
/// one that it replaces or joins anew becomes a path of its own, with another PathRef.
class Paths {
public:
    Paths() = default;
    /// Throws Error, naming the path, for a wrong design, a name used twice, or a `next` that names no path.
    explicit Paths(std::vector<PathDesign> designs);
    Paths(const Paths& other) : paths_(other.paths_) {}
    Paths(Paths&&) = default;
    Paths& operator=(Paths other) noexcept {
        paths_ = std::move(other.paths_);
        own_ = std::move(other.own_);
        return *this;
    }
    ~Paths() = default;

    /// Adds a path, or replaces the one of that name, and mends the joins. Its `next` must be here already.
    PathRef add(PathDesign design);

    /// Throws Error if there is none of that name.
    PathRef operator[](std::string_view name) const;
    /// Unset if there is none of that name.
    PathRef find(std::string_view name) const;
    /// In the order in which they were given.
    std::span<const PathRef> all() const { return paths_; }

    /// The same roads in the same order under new PathRefs, which see nothing of what is replaced here.
    Paths apart() const;

    /// The network as it is now.
    class Version {
        friend Paths;
        const Paths* source_ = nullptr;
        std::vector<PathRef> paths_;
        std::vector<std::shared_ptr<Path>> own_;
        std::vector<Path> contents_;
    };
    Version version() const;
    /// Goes back to a version, under the same PathRefs. Throws Error for one of another network, a copy included.
    void revert(const Version& version);

private:
    /// Makes these valid designs the paths, or throws and changes nothing. A limit is blamed on `added`, if that is
    /// set.
    void build(std::span<const PathDesign* const> network, const PathDesign* added);
    void put(std::size_t index, const Path& path);

    std::vector<PathRef> paths_;
    std::vector<std::shared_ptr<Path>> own_; ///< The same, where this made them.
};

} // namespace throng
