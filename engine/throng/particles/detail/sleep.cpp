// Spares a standing crowd the passes over rows that would change nothing.
//
// A pass that may sleep is tried now and then: if it leaves a page as it was, it is shown the page's columns, and need
// not run until one of them is written to. Nothing here is state, and no result depends on it.
#include <throng/particles/detail/state.hpp>

#include <cstring>

namespace throng::detail {
namespace {

constexpr std::int64_t steps_between_trials = 4;

/// The columns that a pass may write, as they were before it.
class Witness {
public:
    /// Without `all`, it looks only at those that somebody watches.
    Witness(const Pass& pass, const Rows& page, bool all) : page_(page) {
        for (const Use& use : pass.uses) {
            const Column* const column = use.writes ? page.table().find(*use.type) : nullptr;
            if (column != nullptr && (all || stamp_of(*column).is_watched())) {
                complete_ &= keep(*column);
            }
        }
    }

    /// Takes back the word that a column was written to, where it has not changed. Returns whether none has.
    bool acquit() const {
        bool innocent = complete_;
        for (const Kept& kept : std::span(kept_.data(), count_)) {
            if (std::memcmp(&bytes_[kept.offset], kept.column->read(page_.first()), size_of(*kept.column)) == 0) {
                stamp_of(*kept.column) = kept.stamp;
            } else {
                innocent = false;
            }
        }
        return innocent;
    }

private:
    struct Kept {
        const Column* column;
        std::size_t offset;
        WriteStamp stamp;
    };

    WriteStamp& stamp_of(const Column& column) const { return column.stamps[page_.first() / page_size]; }
    std::size_t size_of(const Column& column) const { return page_.size() * column.type->size; }

    bool keep(const Column& column) {
        if (column.type->relocate != nullptr || count_ == kept_.size() || size_of(column) > bytes_.size() - used_) {
            return false;
        }
        std::memcpy(&bytes_[used_], column.read(page_.first()), size_of(column));
        kept_[count_++] = {&column, used_, stamp_of(column)};
        used_ += size_of(column);
        return true;
    }

    const Rows& page_;
    std::array<Kept, 8> kept_;
    std::size_t count_ = 0;
    std::array<std::byte, 32 * page_size> bytes_;
    std::size_t used_ = 0;
    bool complete_ = true;
};

bool is_asleep(const Pass& pass, const Rows& page) {
    return pass.watcher && std::all_of(pass.uses.begin(), pass.uses.end(),
                                       [&](const Use& use) { return is_as_seen_by(*pass.watcher, page, *use.type); });
}

} // namespace

bool is_drowsy(const Rows& page, const Step& step) {
    if (page.table().stamp_count() == 0) {
        return false;
    }
    const auto stands = [&](std::size_t row) {
        const Vec2 at = page.column<const Position>()[row].value;
        return at + page.column<const Velocity>()[row].value * step.dt == at;
    };
    return stands(0) && stands(page.size() - 1);
}

void run_drowsily(std::span<const Call> calls, const Rows& page, const PassContext& context, bool late) {
    for (const Call& call : calls) {
        const Pass& pass = *call.pass;
        if ((call.for_latecomers && !late) || is_asleep(pass, page)) {
            continue;
        }
        const bool on_trial = pass.watcher && context.step->number % steps_between_trials == 0;
        const Witness witness(pass, page, on_trial);
        run_calls({&call, 1}, page, context, late);
        if (witness.acquit() && on_trial) {
            for (const Use& use : pass.uses) {
                show_to(pass.watcher.value_or(0), page, *use.type);
            }
        }
    }
}

} // namespace throng::detail
