#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

namespace throng::detail {

/// Its address stands for the type.
template <class T>
inline constexpr char event_tag = 0;

/// One array of events for each type.
class EventLog {
public:
    template <class T>
    void add(const T& event) {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::max_align_t),
                      "an event is plain data");
        append(&event_tag<T>, std::as_bytes(std::span(&event, 1)));
    }

    template <class T>
    void add_all(std::span<const T> events) {
        append(&event_tag<T>, std::as_bytes(events));
    }

    template <class T>
    std::span<const T> all() const {
        const std::span<const std::byte> bytes = find(&event_tag<T>);
        return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
    }

    /// Moves the other's events to the end of these.
    void take(EventLog& other);
    void clear();

private:
    struct Stream {
        const char* tag;
        std::vector<std::byte> bytes;
        std::size_t last_size = 0; ///< Before it was last cleared.
    };

    void append(const char* tag, std::span<const std::byte> bytes);
    std::span<const std::byte> find(const char* tag) const;

    std::vector<Stream> streams_;
};

} // namespace throng::detail
