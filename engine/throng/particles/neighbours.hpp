#pragma once

#include <throng/particles/batch.hpp>
#include <throng/particles/detail/neighbourhood.hpp>

#include <tuple>

namespace throng {

/// Another particle, as it was before the pass.
struct Neighbour {
    Vec2 offset{0, 0}; ///< From this particle to it.
    float radius = 0;  ///< Of its body, or 0.
    bool kin = false;  ///< It comes from the same emitter.
    Entity entity{};   ///< To keep, for Neighbours::find in a later step, or to give to Particle::affect.
};

/// A neighbour with copies of some of its components.
template <class... Components>
struct NeighbourWith : Neighbour {
    std::tuple<Components...> components;

    template <class T>
    const T& get() const {
        static_assert(detail::is_among<T, Components...>, "name that component in the action's `Neighbours<...>`");
        return std::get<T>(components);
    }
};

namespace detail {

/// One of the things that a pass asks of its neighbours, by number.
template <class T>
class NeighbourColumn {
public:
    static_assert(
        std::is_trivially_copyable_v<T> && requires { typename Cursor<const T&>::Stored; },
        "`Neighbours` takes components that are plain data, and `Entity`");

    static void declare(std::vector<Use>& uses) {
        uses.push_back({.type = &component_type<T>(), .optional = true, .of_neighbours = true});
    }
    explicit NeighbourColumn(const Neighbourhood& all) : NeighbourColumn(all.copy_of(component_type<T>())) {}
    bool held_by_all() const { return held_ == nullptr; }
    bool has(std::uint32_t number) const { return held_ == nullptr || held_[number] != 0; }
    const T& operator[](std::uint32_t number) const { return values_[number]; }

private:
    explicit NeighbourColumn(const Neighbourhood::Copy& copy)
        : values_(reinterpret_cast<const T*>(copy.values.data())),
          held_(copy.held_by_all ? nullptr : copy.held.data()) {}

    const T* values_;
    const std::uint8_t* held_;
};

template <>
class NeighbourColumn<Entity> {
public:
    static void declare(std::vector<Use>& /*uses*/) {}
    explicit NeighbourColumn(const Neighbourhood& all) : all_(&all) {}
    static bool held_by_all() { return true; }
    static bool has(std::uint32_t /*number*/) { return true; }
    Entity operator[](std::uint32_t number) const { return all_->entity(number); }

private:
    const Neighbourhood* all_;
};

} // namespace detail

/// As an argument of an action, makes it a neighbour pass. It sees the other living particles, of any emitter, that
/// have these components, as they were before the pass. Distances are between centres, and a radius may be infinite.
/// Passes between which nobody moves or dies share one index.
///
///     void operator()(Velocity& mine, const Neighbours<Velocity>& near) const {
///         near.each(30, [&](const Neighbour& other, const Velocity& theirs) { ... });
///         if (const auto foe = near.enemies().nearest(50)) { ... foe->offset, foe->get<Velocity>() ... }
///     }
template <class... Components>
class Neighbours {
public:
    using Found = std::optional<NeighbourWith<std::remove_const_t<Components>...>>;

    /// Only those of this particle's Team, or of the other teams. Whoever is left out costs a search nothing. Throws
    /// Error if this particle has no Team; others that have none are neither.
    Neighbours allies() const { return among(all_->allies_of(self())); }
    Neighbours enemies() const { return among(all_->enemies_of(self())); }
    Neighbours of_team(int team) const { return among(detail::Neighbourhood::sides_of_team(team)); }

    /// The nearest within the radius. Which of several that are as near is the same on every machine.
    Found nearest(float radius) const {
        if (!(column<Components>().held_by_all() && ...)) {
            return nearest(radius, [](const Neighbour& /*other*/, const Components&... /*theirs*/) { return true; });
        }
        return found(scout_->nearest(search(radius)));
    }
    /// The nearest for which `test(const Neighbour&, const Components&...)` is true, however many are nearer. The test
    /// is put to some of them, in no set order, so it should do nothing else.
    template <class F>
    Found nearest(float radius, const F& test) const {
        const auto passes = [&](std::uint32_t number) -> bool {
            return has(number) && test(neighbour(number), column<Components>()[number]...);
        };
        const std::uint32_t first = scout_->nearest(search(radius));
        return found(first == detail::SideGrids::nobody || passes(first)
                         ? first
                         : all_->grids().next_nearest(search(radius), first, passes));
    }

    /// The one with this handle, however far it is. None if it has died, or is not among these.
    Found find(Entity entity) const {
        const std::uint32_t number = all_->number_of(entity);
        const bool counts = number != detail::SideGrids::nobody && number != self() && has(number) &&
                            (sides_ >> all_->side(number) & 1U) != 0;
        return found(counts ? number : detail::SideGrids::nobody);
    }

    /// Calls `function(const Neighbour&, const Components&...)` for every one within the radius.
    template <class F>
    void each(float radius, F&& function) const {
        all_->grids().each(search(radius), calling(function));
    }
    /// The same for an even sample, where more than about a hundred are that near. It bounds the cost of a heap, and
    /// suits a mean. The components have no say in who is drawn.
    template <class F>
    void sample(float radius, F&& function) const {
        all_->grids().sample(search(radius), calling(function));
    }

private:
    template <class, class>
    friend class detail::Cursor;
    template <class T>
    using Column = detail::NeighbourColumn<std::remove_const_t<T>>;

    explicit Neighbours(const Batch& batch)
        : all_(&batch.neighbourhood()), positions_(batch.column<const Position>().data()),
          columns_(Column<Components>(*all_)...), first_(all_->number_of(batch)), group_(batch.table().group()) {}
    /// Turns to another row of the same batch.
    const Neighbours& at(std::size_t row, detail::Scout& scout) {
        scout_ = &scout;
        row_ = static_cast<std::uint32_t>(row);
        return *this;
    }

    Neighbours among(std::uint64_t sides) const {
        Neighbours some = *this;
        some.sides_ &= sides;
        return some;
    }
    std::uint32_t self() const { return first_ + row_; }
    detail::SideGrids::Search search(float radius) const { return {positions_[row_].value, radius, self(), sides_}; }

    template <class T>
    const Column<T>& column() const {
        return std::get<Column<T>>(columns_);
    }
    bool has([[maybe_unused]] std::uint32_t number) const { return (column<Components>().has(number) && ...); }
    Neighbour neighbour(std::uint32_t number) const {
        return {all_->position(number) - positions_[row_].value, all_->radius(number), all_->group(number) == group_,
                all_->entity(number)};
    }
    Found found(std::uint32_t number) const {
        if (number == detail::SideGrids::nobody) {
            return std::nullopt;
        }
        return Found({neighbour(number), std::make_tuple(column<Components>()[number]...)});
    }
    template <class F>
    auto calling(F& function) const {
        return [this, &function](std::span<const std::uint32_t> numbers) {
            for (const std::uint32_t number : numbers) {
                if (has(number)) {
                    function(neighbour(number), column<Components>()[number]...);
                }
            }
        };
    }

    const detail::Neighbourhood* all_;
    detail::Scout* scout_ = nullptr;
    const Position* positions_;
    std::tuple<Column<Components>...> columns_;
    std::uint64_t sides_ = UINT64_MAX;
    std::uint32_t first_;
    std::uint32_t group_;
    std::uint32_t row_ = 0;
};

template <class Argument, class... Components>
class detail::Cursor<Argument, Neighbours<Components...>> : public FreeCursor {
public:
    static constexpr bool is_data = false;

    static void declare(std::vector<Use>& uses) {
        uses.push_back({.type = nullptr, .optional = true, .of_neighbours = true});
        (NeighbourColumn<std::remove_const_t<Components>>::declare(uses), ...);
    }
    explicit Cursor(const Batch& batch)
        : neighbours_(batch),
          scout_(batch.neighbourhood(), neighbours_.first_ + static_cast<std::uint32_t>(batch.size())) {}
    const Neighbours<Components...>& operator[](std::size_t row) { return neighbours_.at(row, scout_); }

private:
    Neighbours<Components...> neighbours_;
    Scout scout_;
};

} // namespace throng
