#pragma once

#include <throng/core/workers.hpp>
#include <throng/ecs/storage/storage.hpp>

namespace throng::detail {

/// Makes one storage just like another, in the memory that it has. A table that has the right components already keeps
/// its address, and so does a resource. Transient resources are left alone on both sides.
class Mirror {
public:
    /// Throws Error, naming it, for a value that cannot be copied and is not transient.
    static void expect_copyable(const Storage& storage);
    /// A transient component that cannot be copied gets its default, if it has one. Copies must not throw.
    void copy(const Storage& from, Storage& to, Workers& workers);

private:
    struct Stretch {
        std::byte* to;
        const std::byte* from;
        std::size_t bytes;
    };

    static void match_tables(const Storage& from, Storage& to);
    void copy_rows(const Table& from, Table& to);
    /// Has the workers copy these later.
    void list(void* to, const void* from, std::size_t bytes);

    std::vector<Stretch> stretches_;
    std::vector<std::size_t> task_ends_; ///< In `stretches_`. The first task copies the resources instead.
    std::size_t room_in_task_ = 0;       ///< The bytes that the last may yet take.
};

} // namespace throng::detail
