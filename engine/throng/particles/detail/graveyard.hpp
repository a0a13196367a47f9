#pragma once

#include <throng/ecs/storage/storage.hpp>

namespace throng::detail {

/// The components of those who died or arrived in the last step. It is no part of the state.
class Graveyard {
public:
    explicit Graveyard(const Storage& storage) : storage_(&storage) {}
    Graveyard(const Graveyard&) = delete;
    Graveyard& operator=(const Graveyard&) = delete;
    ~Graveyard() { clear(); }

    /// Forgets the last ones, and takes the components of these, who must be destroyed next.
    void bury(std::span<const Entity> doomed);
    /// For a snapshot: takes copies of another's dead in place of its own, but for values that cannot be copied.
    void copy(const Graveyard& other);
    /// `grave` is its place among those. Until it is buried, its components are in the world. Null if it had no such
    /// component. Throws Error if it is forgotten.
    const void* find(Entity entity, std::uint32_t grave, const ComponentType& type) const;

private:
    /// One component of the graves of a plot: their values, and then a byte for each that says whether it has one.
    struct Part {
        const ComponentType* type;
        void (*destroy)(void*);
        std::size_t values;
        std::size_t held;
    };
    /// Adjacent graves from one table.
    struct Plot {
        std::size_t first;
        std::size_t count;
        std::size_t first_part;
        std::size_t parts;
    };

    void clear();
    /// Returns the bytes that they need.
    std::size_t lay_out();
    void fill(const Plot& plot, const Part& part, const Column& column);

    const Storage* storage_;
    std::vector<Entity> dead_;
    std::vector<Plot> plots_;
    std::vector<Part> parts_;
    ColumnVector<std::byte> bytes_;
    std::size_t plots_filled_ = 0;
};

} // namespace throng::detail
