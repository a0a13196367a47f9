#include <throng/core/value.hpp>

#include <algorithm>

namespace throng {

Value Value::of_boolean(bool truth) {
    return {.kind = Kind::boolean, .boolean = truth};
}
Value Value::of_number(double amount) {
    return {.kind = Kind::number, .number = amount};
}
Value Value::of_text(std::string words) {
    return {.kind = Kind::text, .text = std::move(words)};
}
Value Value::of_list() {
    return {.kind = Kind::list};
}
Value Value::of_list(std::vector<Value> values) {
    return {.kind = Kind::list, .items = std::move(values)};
}
Value Value::of_object() {
    return {.kind = Kind::object};
}

const Value* Value::find(std::string_view key) const {
    for (const Member& member : members) {
        if (member.key == key) {
            return &member.value;
        }
    }
    return nullptr;
}

void Value::sort_keys() { // NOLINT(misc-no-recursion): files are only so deep
    std::sort(members.begin(), members.end(), [](const Member& a, const Member& b) { return a.key < b.key; });
    for (Value& item : items) {
        item.sort_keys();
    }
    for (Member& member : members) {
        member.value.sort_keys();
    }
}

Value& Value::set(std::string_view key, Value value) {
    for (Member& member : members) {
        if (member.key == key) {
            return member.value = std::move(value);
        }
    }
    members.push_back({std::string(key), {}, std::move(value)});
    return members.back().value;
}

} // namespace throng
