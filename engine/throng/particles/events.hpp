// What happened in a step. Read them with Simulation::events<T>(); an action may emit types of its own.
#pragma once

#include <throng/ecs/component.hpp>
#include <throng/ecs/entity.hpp>

#include <string_view>

namespace throng {

namespace detail {
class Graveyard;

/// Where the components of one that was removed are kept.
struct Grave {
    const Graveyard* graveyard = nullptr;
    std::uint32_t number = 0;

    const void* find(Entity entity, const ComponentType& type, bool needed) const;
};
} // namespace detail

struct Spawned {
    Entity entity;
};

/// A particle reached the end of its path, and is gone.
struct Arrived {
    Entity entity;
    std::uint64_t id = 0;
    std::uint32_t emitter = 0; ///< Its Emitter::index().
    Vec2 position{0, 0};
    Vec2 velocity{0, 0};
    detail::Grave grave{};

    /// As for Died.
    template <class T>
    const T& get() const {
        return *static_cast<const T*>(grave.find(entity, component_type<T>(), true));
    }
    template <class T>
    const T* try_get() const {
        return static_cast<const T*>(grave.find(entity, component_type<T>(), false));
    }
};

/// A particle was removed in any other way.
struct Died {
    Entity entity;
    std::uint64_t id = 0;
    std::uint32_t emitter = 0; ///< Its Emitter::index().
    Vec2 position{0, 0};
    Vec2 velocity{0, 0};
    /// The name of the action that killed it, unless that gave another. It lives as long as the simulation.
    std::string_view cause;
    detail::Grave grave{};

    /// A component as it was at the end, for as long as this is among the last step's events, and in Plan::on_death.
    /// `get` throws Error if it had none, and both do once a further step is done.
    template <class T>
    const T& get() const {
        return *static_cast<const T*>(grave.find(entity, component_type<T>(), true));
    }
    template <class T>
    const T* try_get() const {
        return static_cast<const T*>(grave.find(entity, component_type<T>(), false));
    }
};

} // namespace throng
