#include <throng/spatial/detail/waking.hpp>

#include <throng/spatial/detail/extents.hpp>
#include <throng/spatial/repose.hpp>
#include <throng/spatial/sighting.hpp>

namespace throng::detail {
namespace {

/// Looking for who may sleep pays only if at least one block in so many is still, and so many are.
constexpr std::size_t share_worth_sleep = 4;
constexpr std::size_t blocks_worth_sleep = 16;
constexpr std::size_t pages_in_a_task = 16;
/// A block that is spread over more cells than this stays awake, and a body as large wakes all.
constexpr float most_cells = 1024;

std::uint32_t all_blocks(const Rows& page) {
    return (1U << (page.size() + Waking::block - 1) / Waking::block) - 1;
}

Rows block_in(const Rows& page, std::size_t number) {
    return page.part(number * Waking::block, std::min(Waking::block, page.size() - number * Waking::block));
}

bool is_still(std::span<const Repose> column) {
    if ((column.front().value & Repose::still) == 0) {
        return false;
    }
    std::uint32_t all = Repose::still;
    for (const Repose& repose : column) {
        all &= repose.value;
    }
    return all != 0;
}

template <class F>
void for_bits(std::uint32_t bits, const F& function) {
    for (; bits != 0; bits &= bits - 1) {
        function(static_cast<std::size_t>(std::countr_zero(bits)));
    }
}

} // namespace

template <class F>
bool Waking::for_cells(const Box& box, const F& function) {
    // Far enough from zero that cutting the fraction off rounds down, and near enough to keep one.
    constexpr float offset = 1 << 20;
    const Vec2 low = box.min * cells_per_unit_ + offset;
    const Vec2 high = box.max * cells_per_unit_ + offset;
    const bool is_small = low.x > 0 && low.y > 0 && low.x <= high.x && low.y <= high.y && high.x < 2 * offset &&
                          high.y < 2 * offset && (high.x - low.x + 1) * (high.y - low.y + 1) <= most_cells;
    if (!is_small) {
        return false;
    }
    for (auto y = static_cast<std::uint32_t>(low.y); y <= static_cast<std::uint32_t>(high.y); ++y) {
        for (auto x = static_cast<std::uint32_t>(low.x); x <= static_cast<std::uint32_t>(high.x); ++x) {
            function(stirred_[(y & (side_ - 1)) * side_ + (x & (side_ - 1))]);
        }
    }
    return true;
}

bool Waking::mark_stirring(const Rows& rows, const StripScale& scale) {
    const auto mark = [round = round_](std::atomic<std::uint8_t>& cell) {
        if (cell.load(std::memory_order_relaxed) != round) { // or the workers would fight over its line
            cell.store(round, std::memory_order_relaxed);
        }
    };
    const std::span<const Position> positions = rows.column<const Position>();
    const std::span<const Body> bodies = rows.column<const Body>();
    const std::span<const Repose> reposes = rows.column<const Repose>();
    bool all_marked = true;
    // A marching block is marked at once. That wakes a few more than need be, who wake no others.
    const auto is_stirring = [](const Repose& repose) { return (repose.value & Repose::still) == 0; };
    if (!bodies.empty() && std::all_of(reposes.begin(), reposes.end(), is_stirring)) {
        const float extra = std::max(largest_radius_of(bodies) - scale.ordinary_radius, 0.F) * pair_reach;
        const Box box = bounds_of(positions);
        const Vec2 cells = (box.max - box.min + 2 * extra) * cells_per_unit_ + 1.F;
        if (cells.x * cells.y < block && for_cells({box.min - extra, box.max + extra}, mark)) {
            return true;
        }
    }
    for (std::size_t row = 0; row < bodies.size(); ++row) {
        if (is_stirring(reposes[row])) {
            const float extra = std::max(bodies[row].radius - scale.ordinary_radius, 0.F) * pair_reach;
            all_marked &= for_cells({positions[row].value - extra, positions[row].value + extra}, mark);
        }
    }
    return all_marked;
}

bool Waking::is_disturbed(const Pages& pages, std::size_t page, std::size_t number, const StripScale& scale) {
    auto& [box, largest] = extents_[page][number];
    if ((memos_[page].measured >> number & 1U) == 0) {
        const Rows rows = block_in(pages[page], number);
        if (!rows.has<Repose>() || !rows.has<Body>()) {
            return false;
        }
        box = bounds_of(rows.column<const Position>());
        largest = largest_radius_of(rows.column<const Body>());
        memos_[page].measured |= 1U << number;
    }
    const float sight = Sighting::range * (largest + scale.ordinary_radius);
    bool stirred = false;
    const auto look = [&stirred, round = round_](const std::atomic<std::uint8_t>& cell) {
        stirred |= cell.load(std::memory_order_relaxed) == round;
    };
    return !for_cells({box.min - sight, box.max + sight}, look) || stirred;
}

void Waking::find_still(const PageDirectory& directory, std::size_t page) {
    const Rows& rows = directory.pages()[page];
    const std::array watched{&component_type<Repose>(), &component_type<Position>(), &component_type<Body>()};
    const auto is_as_seen = [&](const ComponentType* type) { return is_as_seen_by(waking_watcher, rows, *type); };
    Memo& memo = memos_[page];
    const std::uint64_t placing = rows.table().placing() + rows.first();
    if (memo.placing == placing && memo.rows == rows.size() &&
        std::all_of(watched.begin(), watched.end(), is_as_seen)) {
        return;
    }
    memo = {placing, rows.size()};
    // Those without a Repose take no part in the pass, and stir nobody.
    const Repose* const reposes = directory.column<const Repose>().find(static_cast<std::uint32_t>(page * page_size));
    for (std::size_t first = 0; first < rows.size(); first += block) {
        const bool still = reposes == nullptr || is_still({reposes + first, std::min(block, rows.size() - first)});
        memo.still |= still ? 1U << first / block : 0;
    }
    for (const ComponentType* type : watched) {
        show_to(waking_watcher, rows, *type);
    }
}

void Waking::wake_all(const Pages& pages) {
    awake_.resize(pages.size());
    std::transform(pages.begin(), pages.end(), awake_.begin(), all_blocks);
    everyone_ = true;
}

void Waking::find(const PageDirectory& directory, const StripScale& scale, Workers& workers) {
    const Pages& pages = directory.pages();
    wake_all(pages);
    memos_.resize(pages.size());
    workers.each_of_many(pages.size(), pages_in_a_task, [&](std::size_t page) {
        find_still(directory, page);
        awake_[page] ^= memos_[page].still;
    });
    std::size_t blocks = 0;
    std::size_t still = 0;
    for (std::size_t page = 0; page < pages.size(); ++page) {
        blocks += static_cast<std::size_t>(std::popcount(all_blocks(pages[page])));
        still += static_cast<std::size_t>(std::popcount(all_blocks(pages[page]) & ~awake_[page]));
    }
    if (still < std::max(blocks / share_worth_sleep, blocks_worth_sleep)) {
        return wake_all(pages);
    }

    // About a cell for every body. A cell holds dozens, so a crowd seldom wraps round on to another.
    side_ = 1U << static_cast<std::uint32_t>(std::bit_width(blocks * block) / 2);
    cells_per_unit_ = scale.bands_per_unit;
    const std::size_t cells = std::size_t{side_} * side_;
    if (stirred_.size() < cells) {
        stirred_ = std::vector<std::atomic<std::uint8_t>>(cells);
    }
    if (++round_ == 0) {
        for (std::atomic<std::uint8_t>& cell : stirred_) {
            cell.store(0, std::memory_order_relaxed);
        }
        round_ = 1;
    }
    extents_.resize(pages.size());
    std::atomic<bool> all_marked = true;
    workers.each_of_many(pages.size(), pages_in_a_task, [&](std::size_t page) {
        for_bits(awake_[page], [&](std::size_t number) {
            if (!mark_stirring(block_in(pages[page], number), scale)) {
                all_marked = false;
            }
        });
    });
    if (!all_marked) {
        return wake_all(pages);
    }
    workers.each_of_many(pages.size(), pages_in_a_task, [&](std::size_t page) {
        for_bits(all_blocks(pages[page]) & ~awake_[page], [&](std::size_t number) {
            awake_[page] |= is_disturbed(pages, page, number, scale) ? 1U << number : 0;
        });
    });
    everyone_ = false;
}

} // namespace throng::detail
