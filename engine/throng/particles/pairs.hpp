#pragma once

#include <throng/particles/batch.hpp>

namespace throng {

/// Some of a step's pairs. No other thread has any of their particles meanwhile, so a pass may write to both of a
/// pair, and go over the list more than once. The pairs and their order are the same on every machine. In a heap, each
/// body gets only a sample of its pairs, which bounds the work. The pass must not change a Body. Passes over pairs that
/// follow one another share one search, so a later one gets the pairs of before the earlier ones moved anybody.
class Pairs {
public:
    /// Bodies are paired when their centres are closer than this times the sum of their radii.
    static constexpr float reach = detail::pair_reach;

    /// It has `[number]`, and for an optional component `find(number)` and `value_or(number, otherwise)`.
    template <class T>
    using Column = detail::PagedColumn<T>;

    Pairs(std::span<const Pair> pairs, const detail::PageDirectory& directory, const detail::PassContext& context)
        : pairs_(pairs), directory_(&directory), context_(&context) {}

    auto begin() const { return pairs_.begin(); }
    auto end() const { return pairs_.end(); }
    std::size_t size() const { return pairs_.size(); }
    const Step& step() const { return *context_->step; }
    /// For `pair.a` or `pair.b`: its handle, or to kill it or emit an event.
    Particle particle(std::uint32_t number) const {
        return Batch(directory_->pages()[detail::page_of(number)], *context_).particle(detail::row_of(number));
    }

    /// A component that the pass declared: `column[pair.a]`, or `column.find(pair.a)` for an optional one.
    template <class T>
    Column<T> column() const {
        return directory_->column<T>();
    }

    /// Calls `function` with columns of these components, which have `[]` and `value_or(number, otherwise)`. Where the
    /// pairs are all of one kind of particle they are plain arrays, which is faster, so `function` takes `auto`.
    template <class... Components, class F>
    void with_columns(const F& function) const {
        static_assert(sizeof(Pair) == 2 * sizeof(std::uint32_t));
        if (const std::optional<std::uint32_t> start =
                directory_->shared_start({reinterpret_cast<const std::uint32_t*>(pairs_.data()), 2 * pairs_.size()})) {
            function(column<Components>().flat(*start)...);
        } else {
            function(column<Components>()...);
        }
    }

    /// A stream keyed by the two particles and the step: the same one at each call.
    Random random(Pair pair) const {
        const auto ids = column<const Id>();
        const auto key = [&](std::uint32_t number) {
            return ids[number].value ^ context_->salt(directory_->pages()[detail::page_of(number)]);
        };
        return context_->random.keyed(key(pair.a)).keyed(key(pair.b));
    }

private:
    std::span<const Pair> pairs_;
    const detail::PageDirectory* directory_;
    const detail::PassContext* context_;
};

} // namespace throng
