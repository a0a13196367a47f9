#pragma once

#include <throng/ecs/detail/system.hpp>

#include <string>

namespace throng {

/// Named systems, in the order that they run in.
///
/// A system is a function as World::each takes, which may also take `World&`. One that names no component or entity
/// runs once. A struct may have, beside or in place of its `operator()`:
/// - `before(...)` and `after(...)`, called once around its loop, which take the World and resources;
/// - `static constexpr bool parallel = true`, to share its rows among the workers. It then cannot change the world's
///   shape, a resource or itself, and must not read from another entity what it writes;
/// - `state(Parameters&)`, which describes what it carries from one run to the next, for a Simulation's saves and hash.
///
/// What a system's loop creates or destroys is done before its `after`. Every call here works from within a system too.
/// An unknown name, or one in use, throws Error.
class Systems {
public:
    Systems() = default;
    Systems(Systems&&) = default;
    Systems& operator=(Systems&&) = default;
    ~Systems() = default;

    /// Adds it after all the others.
    template <class T>
    void add(std::string_view name, T system) {
        insert(entries_.size(), name, model(std::move(system)));
    }
    /// Adds it just before another.
    template <class T>
    void add_before(std::string_view other, std::string_view name, T system) {
        insert(position(other), name, model(std::move(system)));
    }
    template <class T>
    void add_after(std::string_view other, std::string_view name, T system) {
        insert(position(other) + 1, name, model(std::move(system)));
    }

    /// It keeps the old one's place, and whether it is enabled.
    template <class T>
    void replace(std::string_view name, T system) {
        entries_[position(name)].system = model(std::move(system));
    }
    void remove(std::string_view name);

    void enable(std::string_view name) { entries_[position(name)].enabled = true; }
    void disable(std::string_view name) { entries_[position(name)].enabled = false; }
    bool enabled(std::string_view name) const { return entries_[position(name)].enabled; }

    /// The system itself, to read or retune it. Throws Error if it is no `T`.
    template <class T>
    T& get(std::string_view name) {
        return *static_cast<T*>(address(name, typeid(T)));
    }

    /// Runs the enabled ones. A change to the list holds at once for those whose turn is still to come.
    void run(World& world, Workers* workers = nullptr);
    /// After `run` has thrown, the name of the one that did.
    const std::string& last_begun() const { return last_begun_; }

    struct Entry {
        std::string name;
        std::shared_ptr<detail::System> system; ///< Tells which components it uses, and describes its state.
        bool enabled = true;
    };
    /// In order, to check or save them all. Good until one is added or removed.
    std::span<Entry> entries() { return entries_; }
    /// Goes back to a list that `entries` gave. Not while they run.
    void revert(std::span<const Entry> entries) { entries_.assign(entries.begin(), entries.end()); }

private:
    template <class T>
    static std::shared_ptr<detail::System> model(T system) {
        return std::make_shared<detail::SystemModel<T>>(std::move(system));
    }

    std::size_t position(std::string_view name) const;
    void insert(std::size_t at, std::string_view name, std::shared_ptr<detail::System> system);
    void* address(std::string_view name, const std::type_info& type);

    std::vector<Entry> entries_;
    std::size_t next_ = 0; ///< During `run`, the one after that which is running; else 0.
    bool running_ = false;
    std::string last_begun_;
};

} // namespace throng
