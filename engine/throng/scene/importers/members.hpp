// What the importers ask of a file's tree, whether it was JSON or XML, and of the names in it.
#pragma once

#include <throng/core/value.hpp>
#include <throng/drawing/plane.hpp>

namespace throng::detail {

/// 0 if there is none. Throws InputError for one that is not a number.
double number_of(const Value& object, std::string_view key);
Vec2d pair_of(const Value& object, std::string_view x, std::string_view y);
/// JSON has `true`, and XML "1".
bool flag_of(const Value& object, std::string_view key, bool usual);
/// JSON's list of this key, or XML's child elements.
const std::vector<Value>& parts_of(const Value& parent, std::string_view key);
/// JSON's member, or XML's child element; or null.
const Value* part_called(const Value& parent, std::string_view name);

/// Whether one of the words is in the name, between signs, digits or changes of case, perhaps with an "s" after it.
bool has_word(std::string_view name, std::initializer_list<std::string_view> words);
/// Whether it is what people call a route or its points: "enemyPath", "waypoints", "lane_2".
bool speaks_of_route(std::string_view name);

} // namespace throng::detail
