#pragma once

#include <atomic>
#include <cstdint>

namespace throng::detail {

/// Tells that some memory is as it was, so that a snapshot need not copy it. Two stamps match only if they are copies
/// of one that was sealed, and nobody could write to either side since. It also tells each of some watchers whether the
/// memory is as that one last saw it.
class WriteStamp {
public:
    static constexpr std::uint64_t first_number = 2;
    static constexpr unsigned watchers = 64;

    WriteStamp() = default;
    WriteStamp(const WriteStamp& other) noexcept : value_(other.get()), seen_(other.seen()) {}
    WriteStamp& operator=(const WriteStamp& other) noexcept { // NOLINT(bugprone-unhandled-self-assignment)
        set(other.get());
        set_seen(other.seen());
        return *this;
    }
    ~WriteStamp() = default;

    /// It may be written to until the next `seal`. Several threads may say so at once.
    void touch() {
        if (get() >= first_number) {
            set(open);
        }
        if (is_watched()) {
            set_seen(0);
        }
    }
    /// It may be written to until the stamp is replaced.
    void lend() {
        set(lent);
        set_seen(0);
    }
    /// It takes the number after `last`, if it needs one, so that no two have the same.
    void seal(std::uint64_t& last) {
        if (get() == open) {
            set(++last);
        }
    }
    bool matches(const WriteStamp& other) const { return get() >= first_number && get() == other.get(); }
    /// The memory has been made a copy of the other's. Whoever could write to it still can.
    void follow(const WriteStamp& other) {
        if (get() >= first_number) {
            set(other.get() >= first_number ? other.get() : open);
        }
        set_seen(0);
    }

    /// Only while nobody is writing to it.
    void show_to(unsigned watcher) { set_seen(get() != lent ? seen() | std::uint64_t{1} << watcher : 0); }
    bool is_as_seen_by(unsigned watcher) const { return (seen() >> watcher & 1U) != 0; }
    bool is_watched() const { return seen() != 0; }

private:
    static constexpr std::uint64_t open = 0;
    static constexpr std::uint64_t lent = 1;

    std::uint64_t get() const { return value_.load(std::memory_order_relaxed); }
    void set(std::uint64_t value) { value_.store(value, std::memory_order_relaxed); }
    std::uint64_t seen() const { return seen_.load(std::memory_order_relaxed); }
    void set_seen(std::uint64_t bits) { seen_.store(bits, std::memory_order_relaxed); }

    std::atomic<std::uint64_t> value_ = open;
    std::atomic<std::uint64_t> seen_ = 0; ///< A bit for each watcher.
};

} // namespace throng::detail
