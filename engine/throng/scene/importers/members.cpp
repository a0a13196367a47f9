#include <throng/scene/importers/members.hpp>

#include <throng/core/spelling.hpp>
#include <throng/reflect/reader.hpp>

#include <algorithm>

namespace throng::detail {

double number_of(const Value& object, std::string_view key) {
    const Value* const value = object.find(key);
    if (value == nullptr) {
        return 0;
    }
    if (const auto number = number_in(*value)) {
        return *number;
    }
    throw InputError(value->location, in_quotes(key) + " must be a number, not " + mention(*value));
}

Vec2d pair_of(const Value& object, std::string_view x, std::string_view y) {
    return {number_of(object, x), number_of(object, y)};
}

bool flag_of(const Value& object, std::string_view key, bool usual) {
    const Value* const value = object.find(key);
    if (value == nullptr) {
        return usual;
    }
    if (value->kind == Value::Kind::boolean) {
        return value->boolean;
    }
    return value->text == "true" || (value->text != "false" && number_of(object, key) != 0);
}

const std::vector<Value>& parts_of(const Value& parent, std::string_view key) {
    const Value* const list = parent.find(key);
    return list != nullptr ? list->items : parent.items;
}

const Value* part_called(const Value& parent, std::string_view name) {
    const auto child =
        std::find_if(parent.items.begin(), parent.items.end(), [&](const Value& item) { return item.text == name; });
    return child != parent.items.end() ? &*child : parent.find(name);
}

bool has_word(std::string_view name, std::initializer_list<std::string_view> words) {
    const auto is_small = [&](std::size_t at) { return at < name.size() && name[at] >= 'a' && name[at] <= 'z'; };
    const auto is_capital = [&](std::size_t at) { return at < name.size() && name[at] >= 'A' && name[at] <= 'Z'; };
    for (std::size_t start = 0, end = 0; start < name.size(); start = std::max(end, start + 1)) {
        end = start + (is_capital(start) ? 1 : 0);
        while (is_capital(end) && !is_small(end + 1)) {
            ++end;
        }
        while (is_small(end)) {
            ++end;
        }
        const std::string word = folded(name.substr(start, end - start));
        const std::string_view single = std::string_view(word).substr(0, word.size() - (word.ends_with('s') ? 1 : 0));
        if (std::any_of(words.begin(), words.end(), [&](auto each) { return each == word || each == single; })) {
            return true;
        }
    }
    return false;
}

bool speaks_of_route(std::string_view name) {
    return has_word(name, {"path", "pathway", "route", "road", "way", "waypoint", "wp", "lane", "track", "trail",
                           "patrol", "checkpoint", "node"});
}

} // namespace throng::detail
