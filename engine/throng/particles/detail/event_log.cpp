#include <throng/particles/detail/event_log.hpp>

#include <algorithm>
#include <utility>

namespace throng::detail {

void EventLog::append(const char* tag, std::span<const std::byte> bytes) {
    for (Stream& stream : streams_) {
        if (stream.tag == tag) {
            stream.bytes.insert(stream.bytes.end(), bytes.begin(), bytes.end());
            return;
        }
    }
    streams_.push_back({tag, {bytes.begin(), bytes.end()}});
}

std::span<const std::byte> EventLog::find(const char* tag) const {
    for (const Stream& stream : streams_) {
        if (stream.tag == tag) {
            return stream.bytes;
        }
    }
    return {};
}

void EventLog::take(EventLog& other) {
    for (Stream& stream : other.streams_) {
        if (!stream.bytes.empty()) {
            append(stream.tag, stream.bytes);
            stream.bytes.clear();
        }
    }
}

void EventLog::clear() {
    // The births of a million at once should not hold their memory for the rest of the run. So much is kept only
    // if two uses in a row have needed it.
    constexpr std::size_t most_bytes_kept = std::size_t{1} << 20U;
    for (Stream& stream : streams_) {
        const std::size_t steady = std::min(stream.bytes.size(), std::exchange(stream.last_size, stream.bytes.size()));
        if (stream.bytes.capacity() > most_bytes_kept && steady < stream.bytes.capacity() / 8) {
            stream.bytes = std::vector<std::byte>();
        }
        stream.bytes.clear();
    }
}

} // namespace throng::detail
