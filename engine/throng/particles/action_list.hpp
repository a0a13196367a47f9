#pragma once

#include <throng/particles/action.hpp>

namespace throng {

namespace detail {
struct SetUp;
struct SimulationState;
} // namespace detail

/// Names one action of a simulation for as long as it is there.
enum class ActionId : std::uint64_t {};

/// The actions of an emitter, or the top-level ones, in written order. Changes hold from the next step, also for the
/// particles already alive; during a step, only a system may make them.
class ActionList {
public:
    struct Entry {
        ActionId id{};
        Action action;
    };

    ActionList(const ActionList&) = delete;
    ActionList& operator=(const ActionList&) = delete;

    /// Throws Error for parameters out of bounds.
    ActionId add(Action action);
    /// The particles keep the components that it gave them. Throws Error if it is not in this list.
    void remove(ActionId id);

    /// The action itself, to change its parameters before the next step, save or hash. Throws Error if it is no `T`.
    template <class T>
    T& edit(ActionId id) {
        return *static_cast<T*>(edit(&id, typeid(T), T::name));
    }
    /// The same for the first `T` in the list.
    template <class T>
    T& edit() {
        return *static_cast<T*>(edit(nullptr, typeid(T), T::name));
    }

    std::span<const Entry> all() const { return entries_; }

private:
    friend class Emitter;
    friend struct detail::SetUp;
    friend struct detail::SimulationState;

    /// `emitter` is none for the top level.
    ActionList(detail::SimulationState& state, std::optional<std::uint32_t> emitter)
        : state_(&state), emitter_(emitter), next_id_(emitter ? std::uint64_t{*emitter + 1} << 32U : 0) {}
    void* edit(const ActionId* id, const std::type_info& type, std::string_view name);

    detail::SimulationState* state_;
    std::optional<std::uint32_t> emitter_;
    std::uint64_t next_id_;
    std::vector<Entry> entries_;
};

} // namespace throng
