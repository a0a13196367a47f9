#pragma once

#include <throng/core/base64.hpp>
#include <throng/core/field_type.hpp>

namespace throng {

/// A described list of many plain values, which is saved as one text. `T` must have no padding, and any bytes must
/// make a `T`: whoever holds the list checks its values.
template <class T>
struct Packed : std::vector<T> {
    static_assert(std::is_trivially_copyable_v<T>);

    static meta::FieldType field_type() {
        return {
            .kind = meta::FieldType::Kind::text,
            .spell = [](const void* at) { return detail::to_base64(std::as_bytes(std::span(meta::as<Packed>(at)))); },
            .parse = parse};
    }

private:
    static bool parse(void* at, std::string_view text) {
        const std::optional<std::vector<std::byte>> bytes = detail::from_base64(text);
        if (!bytes || bytes->size() % sizeof(T) != 0) {
            return false;
        }
        auto& list = meta::as<Packed>(at);
        list.resize(bytes->size() / sizeof(T));
        std::copy(bytes->begin(), bytes->end(), std::as_writable_bytes(std::span(list)).begin());
        return true;
    }
};

} // namespace throng
