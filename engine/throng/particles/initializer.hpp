#pragma once

#include <throng/particles/action.hpp>

namespace throng {

namespace detail {

class InitializerInterface : public Object {
public:
    static constexpr std::string_view family = "initializer";
    virtual void plan(Plan& plan) const = 0;
};

template <class T>
class InitializerModel final : public Model<InitializerInterface, T, InitializerModel<T>> {
public:
    using InitializerModel::Model::Model;
    void plan(Plan& plan) const override { plan_struct(this->value, plan, Phase::spawn); }
};

} // namespace detail

/// An initializer is written like an action whose `phase` is Phase::spawn. It works in the emitter's own frame:
/// position, velocity and heading are moved and turned with the emitter, or the burst, after the last initializer.
template <class T>
concept InitializerType =
    detail::HasName<T> && detail::in_phase<T>(Phase::spawn) && (detail::Planned<T> || detail::Callable<T>);

/// Any initializer, held by value.
class Initializer : public meta::Polymorphic<detail::InitializerInterface> {
public:
    Initializer() = default;
    /// `T` is an InitializerType. One that falls short is told why.
    template <detail::Phased T>
        requires(detail::in_phase<T>(Phase::spawn))
    Initializer(T initializer)
        : Polymorphic(detail::new_model<detail::InitializerInterface, detail::InitializerModel>(initializer)) {}

    /// Whether it holds one; that struct's `name`; and by `get<T>()` the struct itself, or null if it is no `T`.
    using Polymorphic::operator bool, Polymorphic::type, Polymorphic::get;

    static meta::FieldType field_type() { return field_type_of<Initializer>(); }
};

} // namespace throng
