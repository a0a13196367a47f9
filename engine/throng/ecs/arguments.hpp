// Arguments that a loop, a system or an action may take beside components.
#pragma once

namespace throng {

/// Leaves out the entities that lack any of these components, which it does not read, and gives to nobody. It takes no
/// aspects.
template <class... Components>
struct With {};

/// Leaves out the entities that have any of these components. It takes no aspects.
template <class... Components>
struct Without {};

/// The world's one `T`: see World::set_resource. Ask for `const T` to read it. An action may only read.
template <class T>
class Resource {
public:
    explicit Resource(T& value) : value_(&value) {}
    T& operator*() const { return *value_; }
    T* operator->() const { return value_; }

private:
    T* value_;
};

} // namespace throng
