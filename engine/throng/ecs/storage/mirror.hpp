#pragma once

#include <throng/core/workers.hpp>
#include <throng/ecs/storage/storage.hpp>

namespace throng::detail {

/// Makes one storage just like another, in the memory that it has. A table that has the right components already keeps
/// its address, and so does a resource. Transient resources are left alone on both sides. What has matching
/// stamps is not copied.
class Mirror {
public:
    /// Only a world is ever written to by others.
    enum class Target { snapshot, world };

    /// Throws Error, naming it, for a value that cannot be copied and is not transient.
    static void expect_copyable(const Storage& storage);
    /// A transient component that cannot be copied gets its default, if it has one. Copies must not throw.
    void copy(const Storage& from, Storage& to, Target target, Workers& workers);

private:
    struct Stretch {
        std::byte* to;
        const std::byte* from;
        std::size_t bytes;
    };

    static void match_tables(const Storage& from, Storage& to);
    /// Whether what it covers must be copied. It is then brought up to date.
    bool is_stale(WriteStamp& stamp, const WriteStamp& original) const;
    void copy_rows(const Table& from, Table& to, bool with_slots);
    /// The first `kept` rows were there before.
    void copy_bytes(const Column& from, const Column& to, std::size_t rows, std::size_t kept);
    /// Has the workers copy these later.
    void list(void* to, const void* from, std::size_t bytes);

    Target target_ = Target::snapshot;
    std::vector<Stretch> stretches_;
    std::vector<std::size_t> task_ends_; ///< In `stretches_`. The first task copies the resources instead.
    std::size_t room_in_task_ = 0;       ///< The bytes that the last may yet take.
};

} // namespace throng::detail
