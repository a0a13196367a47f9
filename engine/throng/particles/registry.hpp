#pragma once

#include <throng/core/detail/catalogue.hpp>
#include <throng/geometry/zone.hpp>
#include <throng/particles/counter.hpp>
#include <throng/particles/initializer.hpp>

namespace throng {

/// The types that files may name. `stock_registry()` makes one with the stock behaviours in it.
class Registry {
public:
    /// Adds a counter, initializer, action or zone under its `name`. Throws Error if that is taken.
    template <class T>
    Registry& add() {
        if constexpr (CounterType<T>) {
            return add_model<detail::CounterModel<T>, T>();
        } else if constexpr (ZoneType<T>) {
            return add_model<detail::ZoneModel<T>, T>();
        } else if constexpr (InitializerType<T>) {
            return add_model<detail::InitializerModel<T>, T>();
        } else {
            static_assert(ActionType<T>, "an action needs a static constexpr `name`, and either a static constexpr "
                                         "`phase` with one const operator(), or `void plan(Plan&) const`");
            return add_model<detail::ActionModel<T>, T>();
        }
    }

    // For the engine.
    detail::Catalogue catalogue() const { return entries_; }
    /// `Model` is a detail::Model of `T` with a `family`.
    template <class Model, class T>
    Registry& add_model() {
        detail::CatalogueEntry entry{
            Model::family, T::name, {}, [] { return std::unique_ptr<detail::Object>(new Model(T{})); }};
        if constexpr (requires { T::help; }) {
            entry.help = T::help;
        }
        return add_entry(entry);
    }

private:
    Registry& add_entry(const detail::CatalogueEntry& entry);

    std::vector<detail::CatalogueEntry> entries_;
};

} // namespace throng
