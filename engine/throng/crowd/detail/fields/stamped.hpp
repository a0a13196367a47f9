#pragma once

#include <throng/core/packed.hpp>

#include <atomic>

namespace throng::crowd {

/// A list that seldom changes, and costs nothing to copy over one that has its values already, as a snapshot mostly
/// does. Whoever changes it must call `touch`.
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
    void clear() {
        Packed<T>::clear();
        touch();
    }
    void swap(Stamped& other) noexcept {
        Packed<T>::swap(other);
        std::swap(stamp_, other.stamp_);
    }

private:
    std::uint64_t stamp() const {
        // It only hands out numbers that differ, so nothing can be learnt through it.
        static std::atomic<std::uint64_t> last = 0;
        return stamp_ != 0 ? stamp_ : stamp_ = ++last;
    }

    mutable std::uint64_t stamp_ = 0; ///< Lists with the same one have the same values. 0 for none yet.
};

} // namespace throng::crowd
