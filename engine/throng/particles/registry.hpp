#pragma once

#include <throng/geometry/zone.hpp>
#include <throng/particles/counter.hpp>
#include <throng/particles/initializer.hpp>
#include <throng/reflect/catalogue.hpp>

namespace throng {

namespace detail {
struct SectionInterface : Object {
    static constexpr std::string_view family = "section";
    virtual void locate(const Location& written) = 0;
};
template <class T>
struct SectionModel final : Model<SectionInterface, T, SectionModel<T>> {
    using SectionModel::Model::Model;
    void locate(const Location& written) override { locate_if_able(this->value, written); }
};
} // namespace detail

/// Tells a struct that Registry::add should get, even if it is a faulty one, from a component or an event.
template <class T>
concept MeantAsBehaviour =
    detail::Phased<T> || (detail::HasName<T> && (
                                                    detail::Callable<T> || requires { &T::plan; } ||
                                                    requires { &T::due; } || requires { &T::sample; }));

/// The types that files may name. `stock_registry()` makes one with the stock behaviours in it.
class Registry {
public:
    /// Adds a counter, initializer, action or zone under its `name`. Adding it again does nothing. Throws Error if
    /// another type has that name.
    template <class T>
    Registry& add() {
        if constexpr (!detail::HasName<T>) {
            static_assert(detail::HasName<T>, "a type that files may name needs a `static constexpr auto name`");
            return *this;
        } else if constexpr (CounterType<T> || requires {
                                 &T::due;
                                 requires !detail::Planned<T> && !detail::Phased<T>;
                             }) {
            static_assert(CounterType<T>, "a counter needs `std::int64_t due(Tick) const`");
            return add_model<detail::CounterModel<T>, T>();
        } else if constexpr (ZoneType<T> || requires {
                                 &T::contains;
                                 requires !detail::Planned<T> && !detail::Phased<T>;
                             }) {
            static_assert(ZoneType<T>, "a zone needs `contains`, `sample`, `edge`, `bounds` and `area`, all const");
            return add_model<detail::ZoneModel<T>, T>();
        } else if constexpr (detail::mistake_in_action<T>() != detail::Mistake::none) {
            detail::refuse_mistake<detail::mistake_in_action<T>(), T>();
            return *this;
        } else if constexpr (InitializerType<T>) {
            return add_model<detail::InitializerModel<T>, T>();
        } else {
            return add_model<detail::ActionModel<T>, T>();
        }
    }

    /// Lets a scene file have a top-level key `T::name`, read into the described struct `T`. See Scene::section.
    template <class T>
    Registry& add_section() {
        return add_model<detail::SectionModel<T>, T>();
    }

    /// Adds things that every file may name, and be `like`: an object of them by name, or a list of bare names. Throws
    /// Error for a name that the family has already.
    Registry& add_stock(std::string_view family, const Value& things);
    /// Takes out all of a family's stock.
    Registry& remove_stock(std::string_view family);
    /// The family's stock in the order of adding, as an object by name.
    Value stock(std::string_view family) const;

    /// Every type and stock thing, for code that lists them or reads them itself.
    meta::Catalogue catalogue() const { return entries_; }

private:
    /// `Model` is a meta::Model of `T` with a `family`.
    template <class Model, class T>
    Registry& add_model() {
        meta::CatalogueEntry entry{
            Model::family, T::name, {}, [] { return std::unique_ptr<meta::Object>(new Model(T{})); }};
        if constexpr (requires { T::help; }) {
            entry.help = T::help;
        }
        return add_entry(entry);
    }

    Registry& add_entry(const meta::CatalogueEntry& entry);

    std::vector<meta::CatalogueEntry> entries_;
};

} // namespace throng
