#include <game/view/ui/widgets.hpp>

#include <throng/core/plain_text.hpp>
#include <throng/core/spelling.hpp>

namespace throng::view {
namespace {

constexpr float rounding = 7;
constexpr float lip = 3;
constexpr float margin = 6;
constexpr Colour white{255, 255, 255};

std::string key_text(int key) {
    switch (key) {
    case escape:
        return "Esc";
    case enter:
        return "Enter";
    case space:
        return "Space";
    default:
        return {static_cast<char>(key >= 'a' && key <= 'z' ? key - 'a' + 'A' : key)};
    }
}

float key_width(const Ui& ui, int key) {
    return std::max(ui.measure(key_text(key), {Font::small}).x + 8, 16.F);
}

Box kept_on_screen(const Ui& ui, const Box& box) {
    const Vec2 most = ui.size() - size_of(box) - margin;
    return box_at({std::max(std::min(box.min.x, most.x), margin), std::max(std::min(box.min.y, most.y), margin)},
                  size_of(box));
}

constexpr Vec2 notice_padding{14, 8};

TextStyle notice_style(const Ui& ui, float widest) {
    return {ui.narrow() || ui.low() ? Font::small : Font::body, theme::text, top_left,
            std::min(widest, ui.size().x - 2 * margin) - 2 * notice_padding.x};
}

Vec2 notice_size(const Ui& ui, std::string_view text, float widest) {
    return ui.measure(text, notice_style(ui, widest)) + 2.F * notice_padding;
}

/// The nearest to `at` for the anchor of a box of that size.
std::optional<Vec2> clear_place(const Ui& ui, Vec2 at, Vec2 anchor, Vec2 size) {
    constexpr int strides = 24; // each way
    const auto fits = [&](Vec2 place) {
        return ui.is_clear(kept_on_screen(ui, box_at(place - size * anchor, size)).grown(2));
    };
    if (fits(at)) {
        return at;
    }
    std::optional<Vec2> best;
    for (int row = -strides; row <= strides; ++row) {
        for (int column = -strides; column <= strides; ++column) {
            const Vec2 place = at + ui.size() * Vec2(column, 2 * row) / (2.F * strides);
            if ((!best || length_squared(place - at) < length_squared(*best - at)) && fits(place)) {
                best = place;
            }
        }
    }
    return best;
}

void plate(Ui& ui, const Box& box, Colour edge) {
    ui.outline(box_at(box.min + Vec2(-1, 2), size_of(box) + 2.F), theme::shadow, 11, 6);
    ui.fill(box, theme::panel, 10);
    ui.outline(box, edge, 10, 1.25F);
}

void button_content(Ui& ui, const Box& face, const Button& button) {
    const Colour lit = button.main ? theme::text_on_main : theme::text;
    const Colour ink = button.enabled ? lit : theme::faded(theme::faint, 0.6F);
    const float icon_size = std::min(size_of(face).y * 0.56F, 20.F);
    if (button.bare) {
        ui.icon(button.icon, {.at = point_of(face), .size = icon_size, .tint = ink});
        return;
    }
    const std::string& words = button.label.empty() ? button.name : button.label;
    // What does not fit goes: first the key, then the icon, then the size of the letters.
    float spare = size_of(face).x - 6 - ui.measure(words, {button.font}).x;
    const Font font = spare < 0 ? Font::small : button.font;
    const float icon = button.icon.empty() || spare < icon_size + 8 ? 0 : icon_size + 6;
    spare -= icon;
    const float cap_wanted = button.key != 0 && !ui.by_finger() ? key_width(ui, button.key) + 8 : 0;
    const float cap = cap_wanted <= spare ? cap_wanted : 0;
    const std::string label = shortened(ui, words, size_of(face).x - cap - icon - 6, font);
    const float width = icon + ui.measure(label, {font}).x;
    const float left =
        std::min(point_of(face).x - width / 2, face.min.x + (size_of(face).x - cap - width) / 2 + cap / 2);
    const Vec2 start{std::min(left, face.max.x - cap - width - 3), point_of(face).y};
    if (icon > 0) {
        ui.icon(button.icon, {.at = start + Vec2(icon_size / 2, 0), .size = icon_size, .tint = ink});
    }
    ui.text(start + Vec2(icon, 0), label, {font, ink});
    if (cap > 0) {
        key_cap(ui, {face.max.x - cap / 2 - 2, start.y}, button.key, theme::faded(ink, 0.8F));
    }
}

} // namespace

void panel(Ui& ui, const Box& box) {
    ui.cover(box);
    plate(ui, box, theme::panel_edge);
}

Box button_face(Ui& ui, const Box& box, Colour colour, const Press& press) {
    const Colour top = mix(colour, white, press.hovered ? 0.14F : 0);
    const Box face = box_at(box.min + Vec2(0, press.held ? lip - 1 : 0), size_of(box) - Vec2(0, lip));
    ui.fill({{box.min.x, box.max.y - 2 * rounding - lip}, box.max}, mix(colour, theme::well, 0.55F), rounding);
    ui.fill(face, top, rounding);
    ui.outline(face, mix(top, white, 0.16F), rounding);
    return face;
}

bool button(Ui& ui, const Box& box, const Button& button) {
    const Press press = button.enabled ? ui.area(button.name, box) : Press{};
    Colour colour = button.main ? theme::button_main : theme::button;
    if (button.chosen) {
        colour = theme::button_chosen;
    } else if (!button.enabled) {
        colour = mix(theme::button, theme::well, 0.5F);
    }
    button_content(ui, button_face(ui, box, colour, press), button);
    if (button.bare && press.hovered) {
        ui.set_layer(Layer::front);
        const std::string& words = button.label.empty() ? button.name : button.label;
        const bool low = box.min.y > ui.size().y / 2;
        notice(ui, point_of(box, {0.5F, low ? -0.3F : 1.3F}), {0.5F, low ? 1 : 0},
               button.key != 0 && !ui.by_finger() ? words + "  (" + key_text(button.key) + ")" : words,
               theme::panel_edge);
        ui.set_layer(Layer::panels);
    }
    return press.clicked || (button.enabled && ui.take_key(button.key));
}

bool slider(Ui& ui, std::string_view name, const Box& box, float& share) {
    constexpr float knob = 9;
    const Press press = ui.area(name, box);
    const Box track = box_around(point_of(box), {size_of(box).x - 2 * knob, 8});
    const float before = share;
    if (press.held) {
        share = std::clamp((ui.pointer().x - track.min.x) / size_of(track).x, 0.F, 1.F);
    }
    const Vec2 at = point_of(track, {std::clamp(share, 0.F, 1.F), 0.5F});
    ui.fill(track, theme::well, 4);
    ui.fill({track.min, {at.x, track.max.y}}, theme::button_main, 4);
    ui.circle(at, press.hovered || press.held ? knob + 1 : knob, theme::text, theme::well);
    return share != before;
}

bool toggle(Ui& ui, std::string_view name, const Box& box, bool& on) {
    const Press press = ui.area(name, box);
    on = on != press.clicked;
    const Box track = box_around(point_of(box, {1, 0.5F}) - Vec2(22, 0), {44, 24});
    ui.text(point_of(box, {0, 0.5F}), name, {.wrap = size_of(box).x - 52});
    ui.fill(track, on ? theme::button_main : theme::well, 12);
    ui.circle(point_of(track) + Vec2(on ? 10 : -10, 0), 9, on || press.hovered ? theme::text : theme::faint,
              theme::well);
    return press.clicked;
}

void key_cap(Ui& ui, Vec2 centre, int key, Colour colour) {
    ui.outline(box_around(centre, {key_width(ui, key), 17}), theme::faded(colour, 0.55F), 4);
    ui.text(centre, key_text(key), {Font::small, colour, centred});
}

void stars(Ui& ui, Vec2 centre, float size, int lit) {
    for (int star = 0; star < 3; ++star) {
        ui.icon("icon_star", {.at = centre + Vec2(static_cast<float>(star - 1) * size * 1.1F, 0),
                              .size = size,
                              .tint = star < lit ? theme::gold : theme::unlit});
    }
}

void stat_rows(Ui& ui, const Box& box, std::span<const TipRow> rows) {
    float y = box.min.y + row_height / 2;
    for (const TipRow& row : rows) {
        const std::string next = row.next.empty() ? "" : " → " + row.next;
        const float taken =
            ui.text({box.max.x, y}, next, {Font::small, row.worse ? theme::bad : theme::good, flush_right}).x;
        ui.text({box.max.x - taken, y}, row.value, {Font::small, theme::text, flush_right});
        ui.text({box.min.x, y}, row.label, {Font::small, theme::faint});
        y += row_height;
    }
}

void tip(Ui& ui, const Box& about, const Tip& tip) {
    constexpr float width = 270;
    constexpr float padding = 12;
    const TextStyle style{Font::small, theme::text, top_left, width};
    const float rows_top = 28 + ui.measure(tip.text, style).y + (tip.rows.empty() ? 0.F : 8.F);
    const Vec2 size = Vec2(width, rows_top + row_height * static_cast<float>(tip.rows.size())) + 2 * padding;
    const float top = about.min.y > size.y + 20 ? about.min.y - size.y - 14 : about.max.y + 14;
    const Box box = kept_on_screen(ui, box_at({point_of(about).x - size.x / 2, top}, size));
    const Box inside = box.grown(-padding);
    ui.set_layer(Layer::front);
    plate(ui, box, theme::panel_edge);
    ui.text(inside.min, shortened(ui, tip.title, width, Font::heading), {Font::heading, theme::gold, top_left});
    ui.text(inside.min + Vec2(0, 28), tip.text, style);
    stat_rows(ui, {inside.min + Vec2(0, rows_top), inside.max}, tip.rows);
    ui.set_layer(Layer::panels);
}

Box notice(Ui& ui, Vec2 at, Vec2 anchor, std::string_view text, Colour colour, float widest) {
    const Vec2 size = notice_size(ui, text, widest);
    const Box box = kept_on_screen(ui, box_at(at - size * anchor, size));
    plate(ui, box, colour);
    ui.text(box.min + notice_padding, text, notice_style(ui, widest));
    return box;
}

Box banner(Ui& ui, Vec2 at, Vec2 anchor, std::string_view text, Colour colour, float widest) {
    constexpr float least_width = 190;
    widest = std::min(widest, ui.size().x - 2 * margin);
    for (const float share : {1.F, 0.62F, 0.45F, 0.3F}) {
        if (share < 1 && widest * share < least_width) {
            break;
        }
        if (const std::optional<Vec2> place = clear_place(ui, at, anchor, notice_size(ui, text, widest * share))) {
            at = *place;
            widest *= share;
            break;
        }
    }
    const Box box = notice(ui, at, anchor, text, colour, widest);
    ui.reserve(box);
    return box;
}

std::string whole_text(double number) {
    constexpr double largest = 1e18;
    return with_commas(static_cast<std::int64_t>(std::clamp(number, 0., largest)));
}

std::string exact_text(double number) {
    return number >= 1000 ? whole_text(std::round(number)) : number_text(std::round(number * 1000) / 1000);
}

std::string shortened(const Ui& ui, std::string text, float width, Font font, int lines) {
    const auto fits = [&](std::string_view words) {
        return lines == 1 ? ui.measure(words, {font}).x <= width
                          : ui.measure(words, {.font = font, .wrap = width}).y <
                                ui.measure("x", {font}).y * (static_cast<float>(lines) + 0.5F);
    };
    text = printable(text);
    if (fits(text)) {
        return text;
    }
    const auto start = [&](std::size_t bytes) { return std::string(first_bytes(text, bytes)) + "…"; };
    std::size_t kept = 0;
    for (std::size_t stride = 512; stride > 0; stride /= 2) {
        kept += kept + stride < text.size() && fits(start(kept + stride)) ? stride : 0;
    }
    return start(kept);
}

} // namespace throng::view
