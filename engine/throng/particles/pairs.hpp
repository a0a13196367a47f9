#pragma once

#include <throng/particles/detail/pages.hpp>

namespace throng {

/// Two bodies that overlap or nearly do. The numbers index the columns of their Pairs, and mean nothing elsewhere.
struct Pair {
    std::uint32_t a;
    std::uint32_t b;
};

/// Some of a step's pairs. No other thread has any of their particles meanwhile, so a pass may write to both of a
/// pair, and go over the list more than once. The pairs and their order are the same on every machine. In a heap of
/// bodies each gets only its first dozen or so, which bounds the work.
class Pairs {
public:
    /// Bodies are paired when their centres are closer than this times the sum of their radii.
    static constexpr float reach = 1.08F;

    template <class T>
    using Column = detail::PagedColumn<T>;

    Pairs(std::span<const Pair> pairs, const detail::PageDirectory& directory, const detail::PassContext& context)
        : pairs_(pairs), directory_(&directory), context_(&context) {}

    auto begin() const { return pairs_.begin(); }
    auto end() const { return pairs_.end(); }
    const Step& step() const { return *context_->step; }

    /// A component that the pass declared: `column[pair.a]`, or `column.find(pair.a)` for an optional one.
    template <class T>
    Column<T> column() const {
        return directory_->column<T>();
    }

    /// A stream keyed by the two particles and the step.
    Random random(Pair pair) const {
        const auto ids = column<const Id>();
        return context_->random.keyed(ids[pair.a].value).keyed(ids[pair.b].value);
    }

private:
    std::span<const Pair> pairs_;
    const detail::PageDirectory* directory_;
    const detail::PassContext* context_;
};

} // namespace throng
