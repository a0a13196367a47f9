#pragma once

#include <throng/core/packed.hpp>

#include <atomic>

namespace throng::crowd {

/// A list that seldom changes, and costs nothing to copy over one that has its values already, as a snapshot mostly
/// does. What is below calls `touch`; whoever changes it in another way, as through a `std::vector&`, must do so too.
template <class T>
class Stamped : public Packed<T> {
public:
    Stamped() = default;
    // NOLINTBEGIN(bugprone-copy-constructor-mutates-argument): the first copy gives the original its stamp.
    Stamped(const Stamped& other) : Packed<T>(other), stamp_(other.stamp()) {}
    Stamped(Stamped&& other) noexcept { swap(other); }
    Stamped& operator=(const Stamped& other) { // NOLINT(bugprone-unhandled-self-assignment): the stamps then agree
        if (const std::uint64_t theirs = other.stamp(); stamp_ != theirs) {
            Packed<T>::operator=(other);
            stamp_ = theirs;
        }
        return *this;
    }
    // NOLINTEND(bugprone-copy-constructor-mutates-argument)
    Stamped& operator=(Stamped&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Stamped() = default;

    void touch() { stamp_ = 0; }
    using Packed<T>::operator[], Packed<T>::data, Packed<T>::begin;
    T& operator[](std::size_t index) { return touched()[index]; }
    T* data() { return touched().data(); }
    auto begin() { return touched().begin(); }
    void resize(std::size_t count, const T& value = {}) { touched().resize(count, value); }
    void assign(std::size_t count, const T& value) { touched().assign(count, value); }
    void clear() { touched().clear(); }
    void swap(Stamped& other) noexcept {
        Packed<T>::swap(other);
        std::swap(stamp_, other.stamp_);
    }

private:
    std::vector<T>& touched() {
        touch();
        return *this;
    }
    std::uint64_t stamp() const {
        // It only hands out numbers that differ, so nothing can be learnt through it.
        static std::atomic<std::uint64_t> last = 0;
        return stamp_ != 0 ? stamp_ : stamp_ = ++last;
    }

    mutable std::uint64_t stamp_ = 0; ///< Lists with the same one have the same values. 0 for none yet.
};

} // namespace throng::crowd
