#include <throng/scene/importers/tiled_points.hpp>

#include <throng/core/spelling.hpp>
#include <throng/drawing/xml.hpp>
#include <throng/reflect/reader.hpp>
#include <throng/scene/importers/members.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace throng::detail {
namespace {

/// A custom property, or an item of one that is a list.
struct Property {
    std::string_view name;
    std::string_view type;
    std::string value;
};

std::vector<Property> properties_of(const Value& object) {
    std::vector<Property> all;
    const Value* const list = part_called(object, "properties");
    if (list == nullptr) {
        return all;
    }
    const auto add = [&](std::string_view name, std::string_view type, const Value* value) {
        if (value != nullptr) {
            all.push_back({name, type, text_in(*value)});
        }
    };
    for (const Value& property : list->items) {
        add(attribute(property, "name"), attribute(property, "type"), property.find("value"));
        for (const Value& item : parts_of(property, "value")) {
            add(attribute(property, "name"), attribute(item, "type"), item.find("value"));
        }
    }
    for (const Value::Member& member : list->members) { // as JSON had them before Tiled 1.2
        add(member.key, "", &member.value);
    }
    return all;
}

/// "way_12" is "way" and 12.
std::pair<std::string_view, std::optional<double>> split_number(std::string_view name) {
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    const std::string_view stem = name.substr(0, digits);
    return {stem.substr(0, stem.find_last_not_of(" _-.#") + 1), parse_number(name.substr(digits))};
}

class MarkedRoutes {
public:
    MarkedRoutes(std::span<const Marker> markers, std::span<const std::vector<std::string>> layers, Pen& pen)
        : markers_(markers), layers_(layers), pen_(pen), has_polylines_(!pen.drawing.lines.empty()),
          nodes_(markers.size()) {
        for (const std::vector<std::string>& names : layers) {
            layer_is_route_.push_back(std::any_of(names.begin(), names.end(), speaks_of_route));
        }
        read_links();
        draw_networks();
        draw_series();
    }

private:
    using Indices = std::vector<std::size_t>;

    struct Link {
        std::size_t from;
        std::size_t to;
        bool along; ///< Its property's name tells that it leads along a route.
        std::string_view property;
    };

    struct Node {
        std::vector<Property> properties;
        Indices after;
        Indices before;
        bool says_next = false; ///< By a property whose name tells that it leads along a route.
        bool drawn = false;
    };

    bool is_called_route(const Marker& marker) const {
        return layer_is_route_[marker.layer] || speaks_of_route(marker.name) || speaks_of_route(marker.type);
    }

    void read_links() {
        std::map<std::string, std::size_t, std::less<>> by_id;
        std::map<std::string_view, Indices> by_name;
        std::map<std::pair<std::size_t, std::string_view>, Indices> by_layer_and_name;
        for (std::size_t index = 0; index < markers_.size(); ++index) {
            if (const Value* const id = markers_[index].object->find("id")) {
                by_id.emplace(text_in(*id), index);
            }
            by_name[markers_[index].name].push_back(index);
            by_layer_and_name[{markers_[index].layer, markers_[index].name}].push_back(index);
            nodes_[index].properties = properties_of(*markers_[index].object);
        }
        std::vector<Link> found;
        for (std::size_t index = 0; index < markers_.size(); ++index) {
            for (const auto& [name, type, value] : nodes_[index].properties) {
                const bool back = has_word(name, {"prev", "previous"});
                const bool along = back || has_word(name, {"next"});
                const bool is_object = type == "object";
                const bool is_name = !is_object && by_name.contains(value);
                if ((!is_object && !along) || value.empty() || (!is_name && value == "0")) {
                    continue;
                }
                if (!is_name && !by_id.contains(value)) {
                    if (along && is_object && !has_polylines_) {
                        pen_.warn(markers_[index].object->location,
                                  in_quotes(name) + " leads to object " + value + ", which is gone or is no point");
                    }
                    continue;
                }
                const auto near = by_layer_and_name.find({markers_[index].layer, value});
                const Indices* const named = !is_name                          ? nullptr
                                             : near != by_layer_and_name.end() ? &near->second
                                                                               : &by_name.at(value);
                if (named != nullptr && named->size() > 1) {
                    pen_.warn(markers_[index].object->location,
                              in_quotes(name) + " is left out, since several points are called " + in_quotes(value));
                    continue;
                }
                const std::size_t other = named != nullptr ? named->front() : by_id.at(value);
                found.push_back({back ? other : index, back ? index : other, along, name});
                nodes_[index].says_next = nodes_[index].says_next || along;
            }
        }
        join(found);
    }

    /// Leaves out the links that stand beside a route: from a tower's slot to a waypoint, from a waypoint to a door, or
    /// from a spawner to the first of some numbered points.
    void join(std::span<const Link> found) {
        struct Ends {
            bool entered = false;
            bool left = false;
            bool entered_along = false;
            bool left_along = false;
        };
        std::vector<Ends> ends(nodes_.size());
        for (const Link& link : found) {
            ends[link.from].left = ends[link.to].entered = true;
            ends[link.from].left_along |= link.along;
            ends[link.to].entered_along |= link.along;
        }
        std::set<std::pair<std::size_t, std::size_t>> links;
        for (const Link& link : found) {
            const Ends& from = ends[link.from];
            const Ends& to = ends[link.to];
            const bool from_nowhere = !from.entered && !from.left_along;
            const bool to_nowhere = !to.left && !to.entered_along;
            const bool are_alike = markers_[link.from].layer == markers_[link.to].layer && markers_[link.to].is_point;
            const bool starts_series = rank_of(link.to).number && !rank_of(link.from).number;
            if (!link.along && ((from_nowhere && (to.entered_along || (to_nowhere && starts_series))) ||
                                (to_nowhere && from.left_along && !are_alike))) {
                pen_.warn(markers_[link.from].object->location,
                          in_quotes(link.property) +
                              " is not taken as part of a route; to have it so, put \"next\" in its name");
            } else if (link.from != link.to && links.emplace(link.from, link.to).second) {
                nodes_[link.from].after.push_back(link.to);
                nodes_[link.to].before.push_back(link.from);
            }
        }
        for (const auto& [from, to] : links) {
            if (links.contains({to, from})) {
                two_way_.insert(from);
            }
        }
    }

    /// All that are linked with this one, in the map's order.
    Indices network_of(std::size_t first) {
        Indices network{first};
        nodes_[first].drawn = true;
        for (std::size_t next = 0; next < network.size(); ++next) {
            const Node& node = nodes_[network[next]];
            for (const Indices* neighbours : {&node.after, &node.before}) {
                std::copy_if(neighbours->begin(), neighbours->end(), std::back_inserter(network),
                             [&](std::size_t other) { return !std::exchange(nodes_[other].drawn, true); });
            }
        }
        std::sort(network.begin(), network.end());
        return network;
    }

    void draw_networks() {
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            if (!nodes_[index].drawn && !nodes_[index].after.empty()) {
                draw_network(network_of(index));
            }
        }
    }

    /// One line from each entrance, fork or merge to the next.
    void draw_network(Indices network) {
        std::stable_partition(network.begin(), network.end(), [&](auto node) { return nodes_[node].before.empty(); });
        const bool sure = std::any_of(network.begin(), network.end(), [&](std::size_t node) {
            return nodes_[node].says_next || is_called_route(markers_[node]);
        });
        const Marker& first = markers_[network.front()];
        const DrawnLine model = model_of(first, split_number(first.name).first, sure, "linked objects");
        const auto two_way =
            std::find_if(network.begin(), network.end(), [&](std::size_t node) { return two_way_.contains(node); });
        if (two_way != network.end()) {
            return refuse(model, *two_way,
                          "this point and the next are linked both ways, so the route has no direction; remove one "
                          "link, or call it \"previous\"");
        }
        const auto is_passed = [&](auto node) {
            return nodes_[node].before.size() == 1 && nodes_[node].after.size() == 1;
        };
        const bool is_ring = std::all_of(network.begin(), network.end(), is_passed);
        std::multimap<std::size_t, std::size_t> starts; // the lines, by their first points
        std::vector<std::pair<std::size_t, std::size_t>> ends;
        for (const std::size_t start : is_ring ? Indices{network.front()} : network) {
            for (const std::size_t second : is_ring || !is_passed(start) ? nodes_[start].after : Indices()) {
                Indices points{start, second};
                while (is_passed(points.back()) && points.back() != start) {
                    points.push_back(nodes_[points.back()].after.front());
                }
                if (draw(model, points)) {
                    starts.emplace(start, pen_.drawing.lines.size() - 1);
                    ends.emplace_back(points.back(), pen_.drawing.lines.size() - 1);
                }
            }
        }
        if (is_ring && !ends.empty()) {
            return close_if_looped(pen_.drawing.lines.back());
        }
        for (const auto& [point, line] : ends) {
            for (auto [next, end] = starts.equal_range(point); next != end; ++next) {
                pen_.link(line, next->second);
            }
        }
    }

    /// What tells a point's route from the others of its layer, and its place in that.
    struct Rank {
        std::string series;
        std::optional<double> number;
        bool by_property = false;
    };

    Rank rank_of(std::size_t index) const {
        const auto [stem, number] = split_number(markers_[index].name);
        Rank rank{number ? std::string(stem) : "", number};
        std::optional<std::string> route;
        for (const Property& property : nodes_[index].properties) {
            const std::string_view name = property.name;
            const bool of_route = has_word(name, {"path", "route", "lane"});
            const bool counts = has_word(name, {"order", "sequence", "seq", "step", "waypoint", "wp"}) ||
                                (!of_route && has_word(name, {"index", "idx", "number", "num", "nr", "n"})) ||
                                (!number && same_word(name, "id"));
            if (counts && !rank.by_property && parse_number(property.value)) {
                rank = {"", parse_number(property.value), true};
            } else if (of_route) {
                route = parse_number(property.value) ? std::string(name) + property.value : property.value;
            }
        }
        rank.series = route.value_or(rank.series);
        return rank;
    }

    void draw_series() {
        using Key = std::tuple<std::size_t, bool, std::string, std::string_view>;
        std::map<Key, Indices> all;
        std::vector<Rank> ranks(markers_.size());
        for (std::size_t index = 0; index < markers_.size(); ++index) {
            const Marker& marker = markers_[index];
            if (!nodes_[index].drawn && (marker.is_point || is_called_route(marker))) {
                const Rank& rank = ranks[index] = rank_of(index);
                // The first and last of a numbered route may have classes of their own.
                const bool by_class = !rank.number || (rank.series.empty() && !layer_is_route_[marker.layer]);
                all[{marker.layer, !rank.number, rank.series, by_class ? marker.type : ""}].push_back(index);
                if (!rank.number && has_word(marker.name, {"start", "end", "finish", "goal"})) {
                    (has_word(marker.name, {"start"}) ? starts_ : ends_).emplace(marker.layer, index);
                }
            }
        }
        for (auto& [key, points] : all) {
            if (points.size() > 1) {
                std::stable_sort(points.begin(), points.end(),
                                 [&](std::size_t a, std::size_t b) { return ranks[a].number < ranks[b].number; });
                draw_one_series(points, ranks);
            }
        }
    }

    void draw_one_series(Indices points, const std::vector<Rank>& ranks) {
        const Marker& first = markers_[points.front()];
        const Rank& rank = ranks[points.front()];
        if (!rank.number) {
            draw(model_of(first, rank.series, false, "points with no links or numbers, in the map's order"), points);
            return;
        }
        const bool sure = is_called_route(first) || rank.by_property || rank.series.empty();
        const DrawnLine model = model_of(first, rank.series, sure, "numbered points");
        const auto twin = std::adjacent_find(points.begin(), points.end(),
                                             [&](auto a, auto b) { return ranks[a].number == ranks[b].number; });
        if (twin != points.end()) {
            return refuse(model, *(twin + 1),
                          "two points of this route have the number " + number_text(*ranks[*twin].number) +
                              "; give each route its own layer, or its points a property \"path\" with its name");
        }
        if (starts_.count(first.layer) == 1) {
            points.insert(points.begin(), starts_.find(first.layer)->second);
        }
        if (ends_.count(first.layer) == 1) {
            points.push_back(ends_.find(first.layer)->second);
        }
        draw(model, points);
    }

    DrawnLine model_of(const Marker& first, std::string_view name, bool sure, std::string_view made_of) const {
        DrawnLine model{.layers = layers_[first.layer], .location = first.object->location, .hidden = first.hidden};
        model.label = !name.empty() ? name : first.type.empty() ? std::string_view(model.layers.back()) : first.type;
        if (!first.type.empty()) {
            model.layers.emplace_back(first.type);
        }
        model.doubt = sure && !has_polylines_ ? "" : made_of;
        return model;
    }

    /// Returns whether that made a line. One in doubt raises no complaint, as it may never have been meant as one.
    bool draw(const DrawnLine& model, const Indices& points) {
        const Vec2d start = markers_[points.front()].at;
        const auto lies_apart = [&](std::size_t point) { return markers_[point].at != start; };
        if (!model.doubt.empty() &&
            (points.size() > limits::path_points || std::none_of(points.begin(), points.end(), lies_apart))) {
            return false;
        }
        const std::size_t before = pen_.drawing.lines.size();
        pen_.begin(model);
        for (const std::size_t point : points) {
            pen_.add(markers_[point].at);
        }
        pen_.lift();
        return pen_.drawing.lines.size() > before;
    }

    void refuse(const DrawnLine& model, std::size_t point, const std::string& cause) {
        pen_.begin(model);
        pen_.spoil(Flaw(markers_[point].object->location, cause));
    }

    std::span<const Marker> markers_;
    std::span<const std::vector<std::string>> layers_;
    Pen& pen_;
    bool has_polylines_;
    std::vector<bool> layer_is_route_;
    std::vector<Node> nodes_;
    std::set<std::size_t> two_way_;
    std::multimap<std::size_t, std::size_t> starts_; ///< The points that are called so, by their layers.
    std::multimap<std::size_t, std::size_t> ends_;
};

} // namespace

void draw_marked_routes(std::span<const Marker> markers, std::span<const std::vector<std::string>> layers, Pen& pen) {
    const MarkedRoutes routes(markers, layers, pen);
}

} // namespace throng::detail
