#include <throng/drawing/lines.hpp>

#include <throng/core/spelling.hpp>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

namespace throng {
namespace {

/// Ends that are nearer than this share of the drawing's size were meant to meet.
constexpr float slip_of_the_hand = 0.003F;
/// Joining compares every end with every other.
constexpr std::size_t most_joined = 10'000;

bool lies_in(const DrawnLine& line, const std::string& layer) {
    return std::any_of(line.layers.begin(), line.layers.end(), [&](const auto& own) { return same_word(own, layer); });
}

template <class Item, class Tell>
std::string first_few(std::span<Item> items, const Tell& tell) {
    constexpr std::size_t most_told = 12;
    std::string text;
    for (std::size_t index = 0; index < std::min(items.size(), most_told); ++index) {
        text += (index == 0 ? "" : index + 1 == items.size() ? " and " : ", ") + tell(items[index]);
    }
    return items.size() > most_told ? text + " and " + std::to_string(items.size() - most_told) + " more" : text;
}

std::string inventory_of(std::span<const DrawnLine* const> lines) {
    return first_few(lines, [](const DrawnLine* line) {
        const std::string odd = line->fault            ? "faulty"
                                : !line->doubt.empty() ? line->doubt
                                : line->hidden         ? "hidden"
                                                       : "";
        const std::string layer = line->layers.empty() ? "" : line->layers.front();
        const std::string place = layer.empty() || layer == line->name ? "" : " in " + in_quotes(layer);
        return in_quotes(line->name) + place + (odd.empty() ? "" : " (" + odd + ")");
    });
}

using DrawnLines = std::vector<const DrawnLine*>;

/// The plain lines that are wanted, or if there is none, the others that are.
template <class Wanted>
DrawnLines answering(const DrawnLines& lines, const Wanted& wanted) {
    std::array<DrawnLines, 2> found;
    for (const DrawnLine* line : lines) {
        if (wanted(*line)) {
            found[line->is_plain() ? 0 : 1].push_back(line);
        }
    }
    return found[0].empty() ? found[1] : found[0];
}

/// With `all`, also those set aside in a layer that has plain ones.
void keep_layers(DrawnLines& lines, std::span<const std::string> layers, bool all, const Location& location) {
    std::set<const DrawnLine*> kept;
    for (const std::string& layer : layers) {
        const auto found = answering(lines, [&](const DrawnLine& line) { return lies_in(line, layer); });
        if (found.empty()) {
            std::set<std::string_view> known;
            for (const DrawnLine* line : lines) {
                known.insert(line->layers.begin(), line->layers.end());
            }
            throw InputError(location, "there is no line in a layer called " + in_quotes(layer) +
                                           suggestion(layer, std::vector(known.begin(), known.end())));
        }
        kept.insert(found.begin(), found.end());
    }
    std::erase_if(lines, [&](const DrawnLine* line) {
        const auto holds = [&](const std::string& layer) { return lies_in(*line, layer); };
        return all ? std::none_of(layers.begin(), layers.end(), holds) : !kept.contains(line);
    });
}

[[noreturn]] void refuse_unknown_line(const Location& asked, const std::string& name, const DrawnLines& lines) {
    std::set<std::string_view> words;
    for (const DrawnLine* line : lines) {
        words.insert(line->name);
        words.insert(line->layers.begin(), line->layers.end());
    }
    const std::vector known(words.begin(), words.end());
    const std::string cause = "there is no line called " + in_quotes(name);
    if (lines.empty() || !nearest_word(name, known).empty()) {
        throw InputError(asked, cause + suggestion(name, known));
    }
    detail::ask_for_choice(asked, cause, lines);
}

/// If one of the words is a page's name, it is dropped, and so is every other page.
void keep_page(Drawing& drawing, std::vector<std::string>& words) {
    for (std::size_t page = 0; page < drawing.pages.size(); ++page) {
        if (std::erase_if(words, [&](const std::string& word) { return word == drawing.pages[page].name; }) > 0) {
            for (std::vector<DrawnLine>* part : {&drawing.lines, &drawing.set_aside}) {
                std::erase_if(*part, [page](const DrawnLine& line) { return line.page != page; });
            }
            detail::turn_to_page(drawing, page);
        }
    }
}

/// Turns to the page of the lines, which must all have the same.
void settle_page(Drawing& drawing, bool chosen) {
    const std::vector<DrawnLine>& lines = drawing.lines;
    if (chosen && std::all_of(lines.begin(), lines.end(), [&](auto& line) { return line.page == lines[0].page; })) {
        return detail::turn_to_page(drawing, lines.front().page);
    }
    std::vector<std::string_view> names;
    names.reserve(drawing.pages.size());
    for (const DrawnPage& page : drawing.pages) {
        names.push_back(page.name);
    }
    throw InputError(drawing.location,
                     "there are several levels: " + detail::listed(names) + ". Choose one with --layer");
}

void keep_names(DrawnLines& lines, std::span<const std::string> names, const Location& location) {
    DrawnLines kept;
    std::set<const DrawnLine*> taken;
    for (const std::string& name : names) {
        const bool exact = std::any_of(lines.begin(), lines.end(), [&](auto* line) { return line->name == name; });
        DrawnLines found = answering(lines, [&](const DrawnLine& line) {
            return exact ? line.name == name || line.label == name
                         : same_word(line.name, name) || same_word(line.label, name);
        });
        // A guess that was called after its layer must not hide the lines that were drawn there.
        const auto is_guess = [](const DrawnLine* line) { return !line->doubt.empty(); };
        if (std::all_of(found.begin(), found.end(), is_guess)) {
            const DrawnLines inside = answering(lines, [&](const DrawnLine& line) { return lies_in(line, name); });
            found = found.empty() || !std::all_of(inside.begin(), inside.end(), is_guess) ? inside : found;
        }
        if (found.empty()) {
            refuse_unknown_line(location, name, lines);
        }
        std::copy_if(found.begin(), found.end(), std::back_inserter(kept),
                     [&](const DrawnLine* line) { return taken.insert(line).second; });
    }
    lines = std::move(kept);
}

void reverse_line(DrawnLine& line) {
    detail::reverse_points(line.points, line.closed);
}

void open_up(DrawnLine& line) {
    if (line.closed) {
        line.points.push_back({.at = line.points.front().at, .in = line.points.front().in});
        line.points.front().in.reset();
        line.closed = false;
    }
}

/// The end of a line that is nearest to a point.
struct NearestEnd {
    std::size_t line = 0;
    bool is_last = false;
    float gap = std::numeric_limits<float>::infinity();
};

NearestEnd nearest_end(const std::vector<DrawnLine>& lines, Vec2 point) {
    NearestEnd nearest;
    for (const bool last : {false, true}) { // on a tie, a line keeps its direction
        for (std::size_t index = 0; index < lines.size(); ++index) {
            const std::vector<PathPoint>& points = lines[index].points;
            if (const float gap = length((last ? points.back() : points.front()).at - point); gap < nearest.gap) {
                nearest = {index, last, gap};
            }
        }
    }
    return nearest;
}

void append(DrawnLine& whole, std::vector<DrawnLine>& lines, const NearestEnd& end, float tolerance) {
    DrawnLine& part = lines[end.line];
    if (end.is_last) {
        reverse_line(part);
    }
    const bool meets = end.gap <= tolerance;
    if (meets) {
        whole.points.back().out = part.points.front().out;
    }
    whole.points.insert(whole.points.end(), part.points.begin() + (meets ? 1 : 0), part.points.end());
    lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(end.line));
}

} // namespace

void DrawnLine::expect_sound() const {
    if (fault) {
        throw InputError({*fault});
    }
}

std::vector<const DrawnLine*> Drawing::all_lines() const {
    DrawnLines all;
    for (const std::vector<DrawnLine>* part : {&lines, &set_aside}) {
        std::transform(part->begin(), part->end(), std::back_inserter(all), [](const auto& line) { return &line; });
    }
    return all;
}

std::string Drawing::left_out() const {
    const DrawnLines all = all_lines();
    return inventory_of(std::span(all).subspan(lines.size()));
}

Box Drawing::bounds() const {
    std::optional<Box> all;
    const auto add = [&](Vec2 at) { all = all.value_or(Box{at, at}).joined({at, at}); };
    for (const DrawnLine& line : lines) {
        for (const PathPoint& point : line.points) {
            for (const std::optional<Vec2>& handle : {std::optional<Vec2>(), point.in, point.out}) {
                add(point.at + handle.value_or(Vec2{0, 0}));
            }
        }
    }
    for (const DrawnSolid& solid : solids) {
        std::for_each(solid.corners.begin(), solid.corners.end(), add);
    }
    std::for_each(rim.begin(), rim.end(), add);
    return all.value_or(Box());
}

DrawnLines Drawing::choose(std::span<const std::string> names, std::span<const std::string> layers,
                           const Location& asked) const {
    DrawnLines chosen = all_lines();
    if (names.empty() && layers.empty()) {
        chosen.resize(lines.size());
    }
    if (!layers.empty()) {
        keep_layers(chosen, layers, !names.empty(), asked);
    }
    if (!names.empty()) {
        keep_names(chosen, names, asked);
    }
    std::for_each(chosen.begin(), chosen.end(), std::mem_fn(&DrawnLine::expect_sound));
    return chosen;
}

void Drawing::select(std::span<const std::string> names, std::span<const std::string> layers) {
    std::vector own_names(names.begin(), names.end());
    std::vector own_layers(layers.begin(), layers.end());
    keep_page(*this, own_layers);
    keep_page(*this, own_names);
    const bool chosen = !own_names.empty() || !own_layers.empty();
    if (chosen) {
        std::vector<DrawnLine> kept;
        std::set<std::string_view> kept_names;
        for (const DrawnLine* line : choose(own_names, own_layers, location)) {
            kept.push_back(*line);
            kept_names.insert(line->name);
        }
        for (DrawnLine& line : kept) {
            std::erase_if(line.next, [&](const std::string& next) { return !kept_names.contains(next); });
        }
        lines = std::move(kept);
        set_aside.clear();
    }
    if (!pages.empty()) {
        settle_page(*this, chosen);
    }
    if (lines.empty() && solids.empty()) {
        detail::ask_for_choice(location, "nothing here is surely a route", all_lines());
    }
}

void Drawing::join() {
    if (lines.size() < 2) {
        return;
    }
    if (lines.size() > most_joined) {
        throw InputError(lines[most_joined].location,
                         "at most " + std::to_string(most_joined) + " lines can be joined");
    }
    const Box box = bounds();
    const float tolerance = slip_of_the_hand * length(box.max - box.min);
    std::for_each(lines.begin(), lines.end(), open_up);
    DrawnLine whole = std::move(lines.front());
    whole.next.clear();
    lines.erase(lines.begin());
    // What comes before the first line, backwards from its first point.
    DrawnLine head;
    head.points = {whole.points.front()};
    reverse_line(head);
    while (!lines.empty()) {
        const NearestEnd after = nearest_end(lines, whole.points.back().at);
        const NearestEnd before = nearest_end(lines, head.points.back().at);
        const bool at_end = after.gap <= std::max(before.gap, tolerance);
        append(at_end ? whole : head, lines, at_end ? after : before, tolerance);
    }
    reverse_line(head);
    whole.points.front().in = head.points.back().in;
    whole.points.insert(whole.points.begin(), head.points.begin(), head.points.end() - 1);
    detail::close_if_looped(whole, tolerance);
    lines.push_back(std::move(whole));
}

void Drawing::reverse() {
    std::for_each(lines.begin(), lines.end(), reverse_line);
    std::for_each(set_aside.begin(), set_aside.end(), reverse_line);
    std::map<std::string, std::vector<std::string>> before;
    for (const DrawnLine& line : lines) {
        for (const std::string& next : line.next) {
            before[next].push_back(line.name);
        }
    }
    for (DrawnLine& line : lines) {
        line.next = std::move(before[line.name]);
    }
}

void Drawing::transform(Vec2 about, float scale, Vec2 to) {
    const auto move = [&](Vec2& point) { point = (point - about) * scale + to; };
    for (std::vector<DrawnLine>* part : {&lines, &set_aside}) {
        for (DrawnLine& line : *part) {
            for (PathPoint& point : line.points) {
                move(point.at);
                point.width = point.width ? std::optional(*point.width * scale) : std::nullopt;
                point.in = point.in ? std::optional(*point.in * scale) : std::nullopt;
                point.out = point.out ? std::optional(*point.out * scale) : std::nullopt;
            }
        }
    }
    for (DrawnSolid& solid : solids) {
        std::for_each(solid.corners.begin(), solid.corners.end(), move);
    }
    std::for_each(rim.begin(), rim.end(), move);
}

void Drawing::fit(Vec2 size, float margin) {
    const Box box = bounds();
    const Vec2 ratio = (box.max - box.min) / (size - 2 * margin);
    const float scale = 1 / std::max({ratio.x, ratio.y, 1e-20F});
    transform(box.middle(), scale, size / 2.F);
    frame = Box{{0, 0}, size};
    // A road between solids must still fit between them.
    width = width && !solids.empty() ? std::optional(*width * scale) : std::nullopt;
}

void detail::reverse_points(std::vector<PathPoint>& points, bool closed) {
    std::reverse(points.begin() + (closed ? 1 : 0), points.end());
    for (PathPoint& point : points) {
        std::swap(point.in, point.out);
    }
}

void detail::close_if_looped(DrawnLine& line, float tolerance) {
    if (line.points.size() < 3) {
        return;
    }
    const Vec2 first = line.points.front().at;
    const float rounding = 1e-6F * std::max(std::abs(first.x), std::abs(first.y));
    if (length(line.points.back().at - first) <= std::max(tolerance, rounding)) {
        line.points.front().in = line.points.back().in;
        line.points.pop_back();
        line.closed = true;
    }
}

void detail::turn_to_page(Drawing& drawing, std::size_t page) {
    DrawnPage& chosen = drawing.pages[page];
    drawing.frame = chosen.frame;
    drawing.width = chosen.width;
    drawing.solids = std::move(chosen.solids);
    drawing.rim = std::move(chosen.rim);
    drawing.pages.clear();
}

std::string detail::listed(std::span<const std::string_view> words) {
    return first_few(words, in_quotes);
}

void detail::ask_for_choice(const Location& asked, const std::string& cause, std::span<const DrawnLine* const> lines) {
    throw InputError(asked, cause + "; there is " + inventory_of(lines) +
                                R"(. Choose by name, layer or class, with import's --name or a path's "name")");
}

} // namespace throng
