#include "written_points.hpp"

#include <web/binding/reports.hpp>

#include <throng/reflect/reader.hpp>

#include <array>

namespace throng::web {
namespace {

using meta::find_member;

/// The point's x and y, in whichever form it is written; null unless both are plain numbers.
std::array<const Value*, 2> coordinates_of(const Value& point) {
    const Value::Member* const at = find_member(point, "at");
    const Value& pair = at != nullptr ? at->value : point;
    const Value::Member* const x = find_member(pair, "x");
    const Value::Member* const y = find_member(pair, "y");
    std::array<const Value*, 2> both{};
    if (pair.items.size() == 2) {
        both = {&pair.items.front(), &pair.items.back()};
    } else if (x != nullptr && y != nullptr) {
        both = {&x->value, &y->value};
    }
    const auto is_number = [](const Value* value) { return value != nullptr && value->kind == Value::Kind::number; };
    return is_number(both[0]) && is_number(both[1]) ? both : std::array<const Value*, 2>{};
}

} // namespace

Value written_points(const Value& written) {
    Value found = Value::of_list();
    const Value::Member* const paths = find_member(written, "paths");
    if (paths == nullptr) {
        return found;
    }
    for (const meta::NamedValue& path : meta::items_of(paths->value, "path")) {
        const Value::Member* const listed = find_member(*path.value, "points");
        const std::vector<Value>& points = listed != nullptr ? listed->value.items : path.value->items;
        for (std::size_t index = 0; index < points.size(); ++index) {
            if (const auto [x, y] = coordinates_of(points[index]); x != nullptr) {
                const auto pair = [](double a, double b) {
                    return Value::of_list({Value::of_number(a), Value::of_number(b)});
                };
                found.items.push_back(record_of({{"path", Value::of_text(path.name)},
                                                 {"index", Value::of_number(index)},
                                                 {"at", pair(x->number, y->number)},
                                                 {"offsets", pair(x->location.offset, y->location.offset)}}));
            }
        }
    }
    return found;
}

} // namespace throng::web
