// The machinery that lets a plain struct stand behind Zone, Counter, Initializer or Action.
#pragma once

#include <throng/core/parameters.hpp>

#include <functional>
#include <memory>
#include <string_view>
#include <typeinfo>

namespace throng::meta {

/// A named, described struct whose type is known only at run time.
class Object {
public:
    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    virtual ~Object() = default;

    virtual std::string_view type() const = 0;
    virtual void describe(Parameters& parameters) = 0;
    /// Throws Error where the parameters disagree with each other.
    virtual void validate() const = 0;
    virtual std::unique_ptr<Object> clone() const = 0;
    /// The struct, if it is of this type; else null.
    virtual void* address(const std::type_info& wanted) = 0;

    Location location; ///< Where a file gave it.
};

/// Their addresses may be written through, so to read those of a const behaviour, copy it.
Parameters members_of(Object& object);

[[noreturn]] void refuse_empty(std::string_view family);

/// Throws Error, naming the parameter, if a struct made in code breaks the bounds of its description, lacks a
/// required zone or path, or fails its own `validate`. Nested structs are checked too.
void check_parameters(const Object& object);
/// The same for any described value, which messages call `name`.
void check_parameters(std::string_view name, const FieldType& type, void* address);

/// Calls `function(type, address)` for each behaviour and reference among the described members, at any depth.
void for_parts_of(const Parameters& members, const std::function<void(const FieldType&, void*)>& function);

/// Implements Object's part of `Interface` for the struct `T`. `Self` is the class that implements the rest.
template <class Interface, class T, class Self>
class Model : public Interface {
    static_assert(
        !requires { &T::validate; } || requires(const T& held) { held.validate(); },
        "`validate` must be const, and take nothing");
    static_assert(
        !requires { &T::describe; } || Described<T>, "`describe` takes a `Parameters&` and nothing else");

public:
    explicit Model(T held) : value(std::move(held)) {}

    std::string_view type() const final { return T::name; }
    void describe([[maybe_unused]] Parameters& parameters) override {
        if constexpr (Described<T>) {
            value.describe(parameters);
        }
    }
    void validate() const final { validate_if_able(value); }
    std::unique_ptr<Object> clone() const override {
        std::unique_ptr<Object> copy(new Self(value));
        copy->location = this->location;
        return copy;
    }
    void* address(const std::type_info& wanted) final { return wanted == typeid(T) ? &value : nullptr; }

    T value;
};

/// Owns an `Interface`, and copies it when copied. The struct keeps its address when this is moved.
template <class Interface>
class Polymorphic {
public:
    /// As CatalogueEntry and FieldType spell it.
    static constexpr std::string_view family = Interface::family;

    Polymorphic() = default;
    Polymorphic(const Polymorphic& other) : object_(other.object_ ? other.object_->clone() : nullptr) {}
    Polymorphic(Polymorphic&&) noexcept = default;
    Polymorphic& operator=(Polymorphic other) noexcept {
        object_ = std::move(other.object_);
        return *this;
    }
    ~Polymorphic() = default;

    explicit operator bool() const { return object_ != nullptr; }
    /// The name that files know the struct by; empty if there is none.
    std::string_view type() const { return object_ ? object_->type() : ""; }

    /// The struct, if it is a `T`; else null.
    template <class T>
    T* get() {
        return object_ ? static_cast<T*>(object_->address(typeid(T))) : nullptr;
    }
    template <class T>
    const T* get() const {
        return object_ ? static_cast<const T*>(object_->address(typeid(T))) : nullptr;
    }

    /// The struct behind its family's interface. Throws Error when empty.
    const Interface& model() const { return held(); }
    Interface& model() { return held(); }

protected:
    explicit Polymorphic(Interface* object) : object_(object) {}

    template <class Holder>
    static FieldType field_type_of() {
        return {.kind = FieldType::Kind::behaviour,
                .family = Interface::family,
                .held = [](void* at) { return static_cast<Polymorphic&>(as<Holder>(at)).object_.get(); },
                .hold =
                    [](void* at, std::unique_ptr<Object> object) {
                        static_cast<Polymorphic&>(as<Holder>(at)).object_ = std::move(object);
                    }};
    }

private:
    Interface& held() const {
        if (!object_) {
            refuse_empty(Interface::family);
        }
        return static_cast<Interface&>(*object_);
    }

    std::unique_ptr<Object> object_;
};

} // namespace throng::meta

namespace throng::detail {

/// One `describe` serves reading and writing. Whoever calls this writes nothing.
inline Parameters members_to_read(const meta::Object& object) {
    return members_of(const_cast<meta::Object&>(object));
}

} // namespace throng::detail
