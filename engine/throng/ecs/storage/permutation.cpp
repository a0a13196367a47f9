#include <throng/ecs/storage/permutation.hpp>

#include <algorithm>
#include <cstring>

namespace throng::detail {
namespace {

constexpr std::size_t rows_in_a_task = 8192;

/// Calls `function(first, end)` for stretches of rows, side by side.
template <class F>
void for_stretches(Workers& workers, std::size_t rows, const F& function) {
    workers.each((rows + rows_in_a_task - 1) / rows_in_a_task, [&](std::size_t task, std::size_t /*worker*/) {
        function(task * rows_in_a_task, std::min((task + 1) * rows_in_a_task, rows));
    });
}

/// Permutes `Width` bytes of each of the values that lie `stride` apart.
template <std::size_t Width>
void permute_slice(std::byte* data, std::size_t stride, std::span<const std::uint32_t> order, Workers& workers,
                   std::byte* scratch) {
    for_stretches(workers, order.size(), [=](std::size_t first, std::size_t end) {
        for (std::size_t row = first; row < end; ++row) {
            std::memcpy(scratch + row * Width, data + order[row] * stride, Width);
        }
    });
    for_stretches(workers, order.size(), [=](std::size_t first, std::size_t end) {
        for (std::size_t row = first; row < end; ++row) {
            std::memcpy(data + row * stride, scratch + row * Width, Width);
        }
    });
}

void permute_bytes(std::byte* data, std::size_t size, std::span<const std::uint32_t> order, Workers& workers,
                   std::byte* scratch) {
    std::size_t done = 0;
    for (; done + 4 <= size; done += 4) {
        permute_slice<4>(data + done, size, order, workers, scratch);
    }
    for (; done + 2 <= size; done += 2) {
        permute_slice<2>(data + done, size, order, workers, scratch);
    }
    for (; done < size; ++done) {
        permute_slice<1>(data + done, size, order, workers, scratch);
    }
}

/// Cycle by cycle, in place. The scratch memory holds a flag for each row, and one object.
void permute_objects(const Column& column, std::span<const std::uint32_t> order, std::span<std::byte> scratch) {
    const std::span<std::byte> done = scratch.first(order.size());
    std::fill(done.begin(), done.end(), std::byte{0});
    void* spare = done.data() + done.size();
    std::size_t room = scratch.size() - done.size();
    std::uint8_t held = 0;
    const Column aside{column.type,
                       static_cast<std::byte*>(std::align(column_alignment, column.type->size, spare, room)),
                       column.held != nullptr ? &held : nullptr};
    for (std::size_t start = 0; start < order.size(); ++start) {
        if (done[start] != std::byte{0}) {
            continue;
        }
        column.move_to(start, aside, 0);
        std::size_t row = start;
        for (; order[row] != start; row = order[row]) {
            column.move_to(order[row], column, row);
            done[order[row]] = std::byte{1};
        }
        aside.move_to(0, column, row);
    }
}

} // namespace

void permute_rows(Storage& storage, Table& table, std::span<const std::uint32_t> order, Workers& workers,
                  std::vector<std::uint32_t>& scratch) {
    std::size_t largest = 0;
    for (const Column& column : table.columns()) {
        largest = std::max(largest, column.type->size);
    }
    scratch.resize(std::max(scratch.size(), order.size() + largest + column_alignment));
    auto* room = reinterpret_cast<std::byte*>(scratch.data());
    for (const Column& column : table.columns()) {
        std::fill_n(column.stamps, table.stamp_count(), WriteStamp()); // what was lent has moved away
        if (column.type->relocate != nullptr) {
            permute_objects(column, order, std::as_writable_bytes(std::span(scratch)));
        } else {
            permute_bytes(column.data, column.type->size, order, workers, room);
            if (column.held != nullptr && column.alike(0, order.size()) < order.size()) {
                permute_bytes(reinterpret_cast<std::byte*>(column.held), 1, order, workers, room);
            }
        }
    }
    permute_bytes(reinterpret_cast<std::byte*>(table.slots().data()), sizeof(std::uint32_t), order, workers, room);
    for_stretches(workers, order.size(),
                  [&](std::size_t first, std::size_t end) { storage.renumber(table, first, end - first); });
    storage.note_movement();
}

} // namespace throng::detail
