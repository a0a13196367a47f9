#pragma once

#include <throng/core/value.hpp>

namespace throng::game {

/// The member that something saved must have. Throws InputError.
inline const Value& part_of(const Value& saved, std::string_view key) {
    const Value* part = saved.find(key);
    if (part == nullptr) {
        throw InputError(saved.location, "it lacks its '" + std::string(key) + "'");
    }
    return *part;
}

inline Value file_with(std::string_view key, Value content) {
    Value file = Value::of_object();
    file.set(key, std::move(content));
    return file;
}

} // namespace throng::game
