#pragma once

#include <throng/core/error.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace throng {

/// A tree of data that knows where each part was written, and nothing of the syntax that it was written in.
struct Value {
    enum class Kind { null, boolean, number, text, list, object };
    struct Member;

    Kind kind = Kind::null;
    bool boolean = false;
    double number = 0;
    std::string text;
    std::vector<Value> items;    ///< Of a list.
    std::vector<Member> members; ///< Of an object, in written order.
    Location location;

    static Value of_boolean(bool truth);
    static Value of_number(double amount);
    static Value of_text(std::string words);
    static Value of_list();
    static Value of_list(std::vector<Value> values);
    static Value of_object();

    /// Whether it is a list or an object.
    bool is_nested() const { return kind == Kind::list || kind == Kind::object; }
    /// The member with exactly this key, or null.
    const Value* find(std::string_view key) const;
    /// Adds a member, or replaces the one with this key.
    Value& set(std::string_view key, Value value);
    /// Puts the members in the order of their keys, at every depth.
    void sort_keys();
};

struct Value::Member {
    std::string key;
    Location location; ///< Of the key.
    Value value;
};

} // namespace throng
