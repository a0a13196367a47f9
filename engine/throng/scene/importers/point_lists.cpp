// Any other JSON, in which each list of points may be a route. The keys above it tell whether it is.
#include <throng/scene/importers/importer.hpp>

#include <throng/scene/importers/members.hpp>

namespace throng::detail {
namespace {

struct ListedPoint {
    Vec2d at;
    std::optional<double> z;
    std::optional<double> width;
};

const Value* member_among(const Value& object, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        if (const Value::Member* const member = find_member(object, key)) {
            return &member->value;
        }
    }
    return nullptr;
}

/// [x, y], {"x", "y"} or {"col", "row"}, perhaps with a z; or an object that has one of those as its position.
std::optional<ListedPoint> listed_point(const Value& value) {
    const auto number = [&](std::size_t index, std::initializer_list<std::string_view> keys) {
        const Value* const part = index < value.items.size() ? &value.items[index] : member_among(value, keys);
        return part != nullptr ? number_in(*part) : std::nullopt;
    };
    const std::optional<double> x = number(0, {"x", "posx", "col", "column"});
    const std::optional<double> y = number(1, {"y", "posy", "row"});
    const std::optional<double> z = number(2, {"z", "posz"});
    std::optional<ListedPoint> point;
    if (x && (y || z) && value.items.size() <= 3) {
        point = {{*x, y.value_or(0)}, z, {}};
    } else if (const Value* const inner = member_among(value, {"position", "pos", "at", "point", "location"})) {
        point = listed_point(*inner);
    }
    if (point && member_among(value, {"height"}) == nullptr) { // with a height, it is the width of a box
        point->width = number(value.items.size(), {"width"});
    }
    return point;
}

bool is_points_key(std::string_view key) {
    return same_word(key, "points") || same_word(key, "coordinates") || same_word(key, "waypoints") ||
           same_word(key, "path") || same_word(key, "nodes");
}

class PointListReader {
public:
    PointListReader(const Value& root, Pen& pen) : pen_(pen) {
        pen.drawing.smoothing = Smoothing::rounded;
        search(root, "", true);
        std::vector<DrawnLine>& lines = pen.drawing.lines;
        if (lines.size() == 1 && lines.front().doubt == unnamed) {
            lines.front().doubt.clear();
        }
    }

private:
    static constexpr std::string_view unnamed = "a list of points";

    /// `sure` if the keys above it speak of a route, or there is none.
    void search(const Value& value, const std::string& label, bool sure) {
        if (read_list(value, label, sure)) {
            return;
        }
        for (const Value& item : value.items) {
            search(item, label, sure);
        }
        const Value* const name = member_among(value, {"name", "id", "title"});
        const std::string own = name != nullptr ? name->text : "";
        for (const Value::Member& member : value.members) {
            const std::size_t depth = keys_.size();
            if (!own.empty()) {
                keys_.push_back(own);
            }
            keys_.push_back(member.key);
            const bool general = is_points_key(member.key);
            // The keys of "paths" are names, unless they lead to lists beside a name or the points.
            const bool named_route = sure && depth > 0 && name == nullptr && !has_points_key(value);
            const bool is_route =
                speaks_of_route(member.key) || (general && (sure || speaks_of_route(own))) || named_route;
            search(member.value,
                   !general        ? member.key
                   : !own.empty()  ? own
                   : label.empty() ? member.key
                                   : label,
                   is_route);
            keys_.resize(depth);
        }
    }

    static bool has_points_key(const Value& object) {
        constexpr std::size_t most_looked_at = 50;
        return std::any_of(object.members.begin(),
                           object.members.begin() +
                               static_cast<std::ptrdiff_t>(std::min(object.members.size(), most_looked_at)),
                           [](const Value::Member& member) { return is_points_key(member.key); });
    }

    /// Returns whether the value is a list of points.
    bool read_list(const Value& list, const std::string& label, bool sure) {
        std::vector<ListedPoint> points;
        const Value* odd = nullptr;
        for (const Value& item : list.items) {
            if (const std::optional<ListedPoint> point = listed_point(item)) {
                points.push_back(*point);
            } else if (odd == nullptr) {
                odd = &item;
            }
        }
        const auto is_number = [](const Value& item) { return item.kind == Value::Kind::number; };
        const bool is_flat = sure && list.items.size() >= 4 && list.items.size() % 2 == 0 &&
                             std::all_of(list.items.begin(), list.items.end(), is_number);
        for (std::size_t index = 0; is_flat && index < list.items.size(); index += 2) {
            points.push_back({{list.items[index].number, list.items[index + 1].number}, {}, {}});
        }
        if (points.size() < 2 || (!sure && odd != nullptr) || (!is_flat && holds_lists(list.items.front()))) {
            return false;
        }
        const auto varies = [&](auto part) {
            return std::any_of(points.begin(), points.end(), [&](auto& each) { return part(each) != part(points[0]); });
        };
        const bool y_varies = varies([](const ListedPoint& point) { return point.at.y; });
        const bool z_varies = varies([](const ListedPoint& point) { return point.z.value_or(0); });
        // A straight route in three dimensions keeps both its y and its z.
        const bool on_the_floor =
            !y_varies && (z_varies || std::abs(points[0].z.value_or(0)) > std::abs(points[0].at.y));
        const std::string_view doubt = is_flat                ? "numbers, taken as x and y in turn"
                                       : y_varies && z_varies ? "points in three dimensions, of which x and y are taken"
                                       : sure                 ? ""
                                                              : unnamed;
        pen_.begin({.label = label.empty() && !doubt.empty() ? "points" : label,
                    .layers = keys_,
                    .location = list.location,
                    .doubt = std::string(doubt)});
        try {
            if (odd != nullptr && !is_flat) {
                throw Flaw(odd->location, "this is not a point, as the others of its list are");
            }
            for (const ListedPoint& point : points) {
                pen_.add({point.at.x, on_the_floor ? point.z.value_or(0) : point.at.y}, point.width);
            }
            pen_.lift_or_close();
        } catch (const Flaw& flaw) {
            pen_.spoil(flaw);
        }
        return true;
    }

    /// As an entrance does that has a place, and a route of its own.
    static bool holds_lists(const Value& item) {
        return std::any_of(item.members.begin(), item.members.end(), [](const Value::Member& member) {
            return member.value.items.size() > 1 && listed_point(member.value.items.front());
        });
    }

    Pen& pen_;
    std::vector<std::string> keys_; ///< And names, of what lies around the value that is being searched.
};

} // namespace

const Importer point_list_importer{
    .name = "JSON with a list of points",
    .recognises = [](DrawingFile& file) { return file.tree().kind != Value::Kind::null && file.tree().text.empty(); },
    .read = [](DrawingFile& file, Pen& pen) { const PointListReader reader(file.tree(), pen); },
    .no_route = R"(there is no route in this JSON: it needs a list of points, each as [x, y] or {"x": x, "y": y})",
};

} // namespace throng::detail
