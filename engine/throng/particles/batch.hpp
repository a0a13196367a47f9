#pragma once

#include <throng/ecs/world.hpp>
#include <throng/particles/detail/event_log.hpp>
#include <throng/particles/detail/mistakes.hpp>
#include <throng/particles/step.hpp>
#include <throng/spatial/pages.hpp>

#include <cstring>

namespace throng {

class Batch;
class Simulation;
template <class... Components>
class Neighbours;

namespace detail {

class Neighbourhood;

/// The resource through which a simulation's systems reach it.
struct Host {
    static constexpr auto name = "simulation";
    static constexpr bool transient = true;
    Simulation* const* simulation = nullptr; ///< It may be moved.
    const Step* step = nullptr;
};

/// Why a particle goes at the end of the step. Values above `arrived` count through the simulation's causes.
struct Fate {
    static constexpr auto name = "fate";
    static constexpr bool essential_to_particles = true;
    static constexpr bool hidden = true;
    static constexpr std::uint16_t alive = 0;
    static constexpr std::uint16_t arrived = 1;
    static constexpr float ticks = UINT16_MAX - 1;
    std::uint16_t value = alive;
    std::uint16_t moment = 0; ///< When in the step, in ticks from 1. At 0 it is not known, and nothing overrules it.
    void describe(Parameters& p) { p("value", value); }
};

/// What a pass is run with, beside its rows.
struct PassContext {
    const Step* step = nullptr;
    const World* world = nullptr;
    Random random{0};        ///< Keyed by seed, step and behaviour.
    std::uint16_t cause = 0; ///< The Fate that killing gives.
    EventLog* events = nullptr;
    const Neighbourhood* neighbourhood = nullptr;
    /// While particles are born: the parent of each row from `first_born` on. Empty if none has one.
    std::span<const Entity> parents;
    std::span<const Vec2> origins; ///< Beside each parent, the place of its burst.
    std::size_t first_born = 0;
    const std::uint32_t* ranks = nullptr; ///< See Roster::ranks.
    bool at_birth = false;

    /// What to XOR the ids of these particles with, for keys that do not depend on where their emitter was written.
    std::uint64_t salt(const Rows& rows) const {
        return std::uint64_t{rows.table().group() ^ ranks[rows.table().group()]} << Id::birth_bits;
    }
};

/// What is known of a type of function that Particle::affect was given.
struct EffectKind {
    /// Calls a copy of the function for the one row. False if that lacks what the function takes.
    bool (*apply)(const std::byte* function, const Batch& row);
    const Footprint& (*footprint)();
};

/// One call of Particle::affect. The function's bytes follow it.
struct Effect {
    const EffectKind* kind;
    Entity target;
    std::uint32_t size;
    std::uint16_t cause;
};

/// Effects travel as events of this type, and so come in one order on any number of threads.
enum class EffectBytes : unsigned char {};

[[noreturn]] void refuse_effect_at_birth();

} // namespace detail

/// One particle within a pass: what can be done to it beside reading and writing its components.
class Particle {
public:
    std::uint64_t id() const { return ids_[row_].value; }
    Entity entity() const { return rows_.entity(row_); }

    /// A new stream at each call. It depends on the seed, the particle, the step and the behaviour alone.
    Random random() const { return context_->random.keyed((id() ^ context_->salt(rows_)) + (draws_++ << 52U)); }

    /// False once something has killed it, or it has arrived. It is removed at the end of the step.
    bool alive() const { return fates_[row_].value == detail::Fate::alive; }
    /// Of several deaths and arrivals in one step, the first that is dealt counts.
    void kill() const { end(context_->cause); }
    void arrive() const { end(detail::Fate::arrived); }
    /// The same at a share of the step, 0..1. Among those that have one, the earliest counts. Returns whether this
    /// does.
    bool kill_at(float moment) const { return end(context_->cause, moment); }
    bool arrive_at(float moment) const { return end(detail::Fate::arrived, moment); }
    /// The share of the step at which one of those two ended it; otherwise 1.
    float last_moment() const {
        const std::uint16_t moment = fates_[row_].moment;
        return moment == 0 ? 1 : static_cast<float>(moment - 1) / detail::Fate::ticks;
    }

    /// Adds to what Simulation::events<Event>() gives after the step. The order is the same on any thread count.
    template <class Event>
    void emit(const Event& event) const {
        context_->events->add(event);
    }

    /// Has a function of one particle called for another, or for any entity: to harm, heal or mark it. That happens
    /// after all the step's passes and before its deaths, on one thread, in an order that is the same on any thread
    /// count. So each effect sees what the earlier ones did. It is dropped if by then the target has been killed, or
    /// lacks a component that the function takes: of many blows, exactly one kills. The function captures plain data by
    /// value, takes no `Neighbours`, and through the target's `const Particle&` may kill, emit, and affect in turn.
    ///
    ///     particle.affect(foe->entity, [damage](Health& health) { health.value -= damage; });
    ///
    /// Throws Error at birth.
    template <class F>
    void affect(Entity target, const F& function) const;

    /// While it is born: a component of its Burst::parent, or null.
    template <class T>
    const T* parent() const {
        const std::size_t born = rows_.first() + row_ - context_->first_born;
        return born < context_->parents.size() ? context_->world->try_get<T>(context_->parents[born]) : nullptr;
    }

    /// While it is born of a burst that has a parent, living or dead: the place of that burst, in the world.
    std::optional<Vec2> origin() const {
        const std::size_t born = rows_.first() + row_ - context_->first_born;
        const bool has_parent = born < context_->parents.size() && context_->parents[born];
        return has_parent ? std::optional(context_->origins[born]) : std::nullopt;
    }

    /// Turns to another row of the same batch.
    Particle& at(std::size_t row) {
        row_ = row;
        draws_ = 0;
        return *this;
    }

private:
    friend class Batch;

    Particle(const Rows& rows, const detail::PassContext& context)
        : rows_(rows), context_(&context), ids_(rows.column<const Id>().data()),
          fates_(rows.column<const detail::Fate>().data()) {}

    detail::Fate& own_fate() const { return rows_.part(row_, 1).column<detail::Fate>().front(); }
    void end(std::uint16_t fate) const {
        if (alive()) {
            own_fate().value = fate;
        }
    }
    bool end(std::uint16_t fate, float moment) const {
        const auto tick =
            static_cast<std::uint16_t>(1 + (moment > 0 ? std::min(moment, 1.F) : 0) * detail::Fate::ticks);
        const bool counts = alive() || tick < fates_[row_].moment;
        if (counts) {
            own_fate() = {fate, tick};
        }
        return counts;
    }

    Rows rows_;
    const detail::PassContext* context_;
    const Id* ids_;
    const detail::Fate* fates_;
    std::size_t row_ = 0;
    mutable std::uint64_t draws_ = 0;
};

/// Particles of one emitter, few enough to stay in the cache from one pass to the next.
class Batch : public Rows {
public:
    static constexpr std::size_t capacity = detail::page_size;

    Batch(const Rows& rows, const detail::PassContext& context) : Rows(rows), context_(&context) {}

    const Step& step() const { return *context_->step; }
    /// For a kernel that draws without Particle::random: `Random(key ^ id)` is a stream of that particle's own.
    std::uint64_t random_key(std::uint64_t draw) const {
        return context_->random.keyed(draw).bits() ^ context_->salt(*this);
    }
    Batch part(std::size_t first, std::size_t count) const { return {Rows::part(first, count), *context_}; }
    /// Other rows, within the same pass.
    Batch other(const Rows& rows) const { return {rows, *context_}; }
    Particle particle(std::size_t row) const { return Particle(*this, *context_).at(row); }

    /// Calls a function of one particle, as Plan::rows takes, for each row. The pass must have declared what it uses.
    template <class F>
    void each(const F& function) const {
        if constexpr (constexpr auto mistake = detail::mistake_in_function<F>(); mistake != detail::Mistake::none) {
            detail::refuse_mistake<mistake, F>();
        } else if (suits<F>()) {
            detail::Signature<F>::visit(*this, function);
        }
    }

    /// `each` for a function that changes nothing but its own particle, which lets the compiler vectorise it.
    template <class F>
    void each_apart(const F& function) const {
        if constexpr (constexpr auto mistake = detail::mistake_in_function<F>(); mistake != detail::Mistake::none) {
            detail::refuse_mistake<mistake, F>();
        } else if (suits<F>()) {
            detail::Signature<F>::visit_apart(*this, function);
        }
    }

    /// For `Neighbours`, and for kernels that search by types known only at run time. It may change with any release.
    const detail::Neighbourhood& neighbourhood() const { return *context_->neighbourhood; }

private:
    /// False for rows that the function leaves out.
    template <class F>
    bool suits() const {
        const bool fits = detail::Signature<F>::fits(*this);
        if (!fits) {
            refuse_undeclared(detail::Signature<F>::uses());
        }
        return fits;
    }

    void refuse_undeclared(const std::vector<detail::Use>& uses) const;

    const detail::PassContext* context_;
};

/// The Emitter::index of these particles; none for entities of the host's.
inline std::optional<std::uint32_t> emitter_of(const Rows& rows) {
    return rows.table().group() != detail::no_group ? std::optional(rows.table().group()) : std::nullopt;
}

namespace detail {

template <class Argument>
class Cursor<Argument, Step> : public FreeCursor {
public:
    static constexpr bool of_row = false;

    explicit Cursor(const Batch& batch) : step_(batch.step()) {}
    explicit Cursor(const Rows& rows) : step_(*as<Host>(rows.storage().resource(component_type<Host>())).step) {}
    const Step& operator[](std::size_t /*row*/) const { return step_; }

private:
    Step step_;
};

template <class Argument>
class Cursor<Argument, Particle> : public FreeCursor {
public:
    static constexpr bool is_data = false;
    static constexpr bool reaches_out = true;

    static bool fits(const Rows& rows) { return rows.table().group() != no_group; }
    explicit Cursor(const Batch& batch) : particle_(batch.particle(0)) {}
    Particle& operator[](std::size_t row) { return particle_.at(row); }

private:
    Particle particle_;
};

template <class T>
inline constexpr bool is_neighbours = false;
template <class... Components>
inline constexpr bool is_neighbours<Neighbours<Components...>> = true;

template <class... Arguments>
constexpr bool takes_neighbours(ArgumentList<Arguments...> /*arguments*/) {
    return (is_neighbours<std::remove_cvref_t<Arguments>> || ...);
}

template <class F>
bool apply_effect(const std::byte* bytes, const Batch& row) {
    const bool fits = Signature<F>::fits(row);
    if (fits) {
        // A copy, since it may ask for more effects, which moves these bytes.
        alignas(F) std::array<std::byte, sizeof(F)> function;
        std::memcpy(function.data(), bytes, sizeof(F));
        Signature<F>::visit(row, *std::launder(reinterpret_cast<const F*>(function.data())));
    }
    return fits;
}

template <class F>
inline constexpr EffectKind effect_kind{apply_effect<F>, Signature<F>::footprint};

} // namespace detail

template <class F>
void Particle::affect(Entity target, const F& function) const {
    // A lambda that holds a reference has no standard layout.
    constexpr bool is_plain = std::is_trivially_copyable_v<F> && std::is_standard_layout_v<F>;
    if constexpr (constexpr auto mistake = detail::mistake_in_function<F>(); mistake != detail::Mistake::none) {
        detail::refuse_mistake<mistake, F>();
    } else if constexpr (!is_plain) {
        static_assert(is_plain, "an effect runs later, so it captures only plain data, and by value: not with [&]");
    } else if constexpr (detail::takes_neighbours(detail::Signature<F>{})) {
        static_assert(!is_plain, "an effect takes no `Neighbours`: search in the action, and capture what is found");
    } else {
        if (context_->at_birth) [[unlikely]] {
            detail::refuse_effect_at_birth();
        }
        const detail::Effect effect{&detail::effect_kind<F>, target, sizeof(F), context_->cause};
        std::array<detail::EffectBytes, sizeof effect + sizeof(F)> bytes{};
        std::memcpy(bytes.data(), &effect, sizeof effect);
        if constexpr (!std::is_empty_v<F>) {
            std::memcpy(bytes.data() + sizeof effect, &function, sizeof(F));
        }
        context_->events->add_all<detail::EffectBytes>(bytes);
    }
}

} // namespace throng
