#include <game/view/hud/problem_banner.hpp>

#include <game/rules/plain_words.hpp>
#include <game/view/ui/dialogs.hpp>

#include <throng/core/plain_text.hpp>

namespace throng::view {
namespace {

constexpr float widest_banner = 720;
constexpr float banner_padding = 12;
constexpr float excerpt_height = 30;
constexpr float banner_gap = 8;
constexpr std::size_t most_shown = 3;
/// In bytes: how much of a long line is shown before and after the fault, and how much of a message.
constexpr std::size_t excerpt_reach = 48;
constexpr std::size_t longest_message = 400;

std::string on_one_line(std::string_view part) {
    std::string text(part);
    std::replace_if(
        text.begin(), text.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
    return text;
}

/// The line of a place, cut in two there.
struct Excerpt {
    std::string before;
    std::string after;

    bool blank() const { return (before + after).find_first_not_of(' ') == std::string::npos; }
};

Excerpt excerpt_at(const Location& location) {
    if (!location.document) {
        return {};
    }
    const std::string_view text = location.document->text;
    const auto whole = [text](std::size_t place) { return first_bytes(text, place).size(); };
    const std::size_t at = whole(location.offset);
    const std::size_t line = text.substr(0, at).rfind('\n') + 1;
    const std::size_t first = std::min(text.find_first_not_of(" \t", line), at);
    const std::size_t from = at - first > excerpt_reach ? whole(at - excerpt_reach) : first;
    const std::size_t to = whole(std::min(text.find('\n', at), at + 3 * excerpt_reach));
    return {(from > first ? "…" : "") + on_one_line(text.substr(from, at - from)),
            on_one_line(text.substr(at, to - at))};
}

Colour colour_of(const Diagnostic& problem) {
    return problem.severity == Diagnostic::Severity::error ? theme::bad : theme::gold;
}

std::string place_text(const Location& location) {
    const bool has_line = location.document && !location.document->text.empty();
    return printable(game::in_plain_words(location)) +
           (has_line ? ", column " + std::to_string(location.column()) : "");
}

std::string cause_text(const Diagnostic& problem) {
    return printable(first_bytes(problem.message, longest_message), "\n");
}

TextStyle place_style(const Diagnostic& problem, float width) {
    return {Font::body, colour_of(problem), top_left, width};
}

float height_of(const Ui& ui, const Diagnostic& problem, const TextStyle& style) {
    return ui.measure(place_text(problem.location), place_style(problem, style.wrap)).y +
           ui.measure(cause_text(problem), style).y + 4 + banner_gap +
           (excerpt_at(problem.location).blank() ? 0 : excerpt_height + 4);
}

void show(Ui& ui, Vec2 at, const Diagnostic& problem, const TextStyle& style) {
    at.y += ui.text(at, place_text(problem.location), place_style(problem, style.wrap)).y + 4;
    at.y += ui.text(at, cause_text(problem), style).y + 4;
    const Excerpt excerpt = excerpt_at(problem.location);
    if (excerpt.blank()) {
        return;
    }
    std::string before = printable(excerpt.before);
    for (std::string_view rest = excerpt.before;
         !rest.empty() && ui.measure(before, {Font::small}).x > style.wrap / 2;) {
        rest.remove_prefix(std::max<std::size_t>(first_character(rest).size, 1));
        before = "…" + printable(rest);
    }
    ui.fill(box_at(at, {style.wrap, excerpt_height}), theme::well, 5);
    at += Vec2(8, 12);
    const float indent = ui.text(at, before, {Font::small, theme::faint}).x;
    at.x += indent;
    ui.text(at, shortened(ui, excerpt.after, style.wrap - indent - 16, Font::small), {Font::small});
    ui.line(std::array{at + Vec2(-2, 15), at + Vec2(3, 9), at + Vec2(8, 15)}, colour_of(problem), 2);
}

} // namespace

bool problem_page(Ui& ui, std::span<const Diagnostic> problems) {
    const TextStyle style{Font::small, theme::text, top_left, body_width(ui, widest_banner)};
    float height = 0;
    for (const Diagnostic& problem : problems) {
        height += height_of(ui, problem, style);
    }
    ui.fill({{0, 0}, ui.size()}, theme::well);
    const auto [body, done] = sheet(ui, "It does not open", {style.wrap, height}, "Close");
    Box column = begin_column(ui, "Problems", body, height);
    for (const Diagnostic& problem : problems) {
        if (const Box box = cut_top(column, height_of(ui, problem, style)); !is_empty(overlap_of(box, body))) {
            show(ui, box.min, problem, style);
        }
    }
    ui.end_scroll();
    return done;
}

Box problem_banner(Ui& ui, const Box& room, std::span<const Diagnostic> problems, std::string_view footer) {
    if (problems.empty()) {
        return {room.min, {room.max.x, room.min.y}};
    }
    const float width = std::min(size_of(room).x, widest_banner);
    const TextStyle style{Font::small, theme::text, top_left, width - 2 * banner_padding};
    float height = 2 * banner_padding;
    std::size_t count = 0;
    for (; count < std::min(problems.size(), most_shown); ++count) {
        const float more = height_of(ui, problems[count], style);
        if (count > 0 && height + more > size_of(room).y * 0.6F) {
            break;
        }
        height += more;
    }
    const std::string last =
        (count < problems.size() ? "And " + std::to_string(problems.size() - count) + " more. " : "") +
        std::string(footer);
    const TextStyle faint{Font::small, theme::faint, top_left, style.wrap};
    const Box box = box_at({point_of(room).x - width / 2, room.min.y}, {width, height + ui.measure(last, faint).y + 4});
    ui.set_layer(Layer::front);
    ui.fill(box, theme::panel, 10);
    ui.outline(box, colour_of(problems.front()), 10, 2);
    ui.cover(box);
    Vec2 at = box.min + banner_padding;
    for (const Diagnostic& problem : problems.first(count)) {
        show(ui, at, problem, style);
        at.y += height_of(ui, problem, style);
    }
    ui.text(at, last, faint);
    ui.set_layer(Layer::panels);
    return box;
}

} // namespace throng::view
