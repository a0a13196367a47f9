// Spares a standing crowd the passes over rows that would change nothing.
//
// A pass that may sleep is shown a page's columns now and then. If it leaves them as they were, it need not run until
// one of them is written to. Nothing here is state, and no result depends on it.
#include <throng/particles/detail/state.hpp>

#include <cstring>

namespace throng::detail {
namespace {

constexpr std::int64_t steps_between_trials = 4; // a trial copies and compares the columns

/// The watched columns that a pass may write, as they were before it. One that finds no room here counts as changed.
class Witness {
public:
    Witness(const Pass& pass, const Rows& page) : page_(page) {
        for (const Use& use : pass.uses) {
            const Column* const column = use.writes ? page.table().find(*use.type) : nullptr;
            if (column != nullptr && stamp_of(*column).is_watched()) {
                keep(*column);
            }
        }
    }

    /// Takes back the word that a column was written to, where it has not changed.
    void acquit() const {
        for (const Kept& kept : std::span(kept_.data(), count_)) {
            if (std::memcmp(&bytes_[kept.offset], kept.column->read(page_.first()), size_of(*kept.column)) == 0) {
                stamp_of(*kept.column) = kept.stamp;
            }
        }
    }

private:
    static constexpr std::size_t most_columns = 8;
    static constexpr std::size_t most_bytes_a_row = 32; // they lie on the stack

    struct Kept {
        const Column* column;
        std::size_t offset;
        WriteStamp stamp;
    };

    WriteStamp& stamp_of(const Column& column) const { return column.stamps[page_.first() / page_size]; }
    std::size_t size_of(const Column& column) const { return page_.size() * column.type->size; }

    void keep(const Column& column) {
        if (column.type->relocate != nullptr || count_ == kept_.size() || size_of(column) > bytes_.size() - used_) {
            return;
        }
        std::memcpy(&bytes_[used_], column.read(page_.first()), size_of(column));
        kept_[count_++] = {&column, used_, stamp_of(column)};
        used_ += size_of(column);
    }

    const Rows& page_;
    std::array<Kept, most_columns> kept_;
    std::size_t count_ = 0;
    std::array<std::byte, most_bytes_a_row * page_size> bytes_;
    std::size_t used_ = 0;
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
        if (pass.watcher && context.step->number % steps_between_trials == 0) {
            for (const Use& use : pass.uses) {
                show_to(pass.watcher.value_or(0), page, *use.type);
            }
        }
        const Witness witness(pass, page);
        run_calls({&call, 1}, page, context, late);
        witness.acquit();
    }
}

} // namespace throng::detail
