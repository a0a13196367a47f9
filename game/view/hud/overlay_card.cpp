#include <game/view/hud/overlay_card.hpp>

#include <game/view/ui/widgets.hpp>

#include <throng/components/wayfinding.hpp>
#include <throng/particles/inspection.hpp>

namespace throng::view {
namespace {

constexpr std::array motive_colours{Colour{255, 205, 74},  Colour{255, 112, 104}, Colour{134, 226, 112},
                                    Colour{232, 140, 255}, Colour{255, 156, 64},  Colour{96, 232, 220}};
constexpr Colour velocity_colour{110, 190, 255};
/// In the interface's units: the arrow of the walking speed, and the longest that any gets.
constexpr float walking_arrow = 90;
constexpr float longest_arrow = 190;
constexpr float shortest_arrow = 3;
constexpr float card_padding = 12;
constexpr float name_width = 92;
/// These are shown as arrows, as a line, in words or in the title.
constexpr std::array<std::string_view, 6> shown_elsewhere{"id",      "velocity", "desire",
                                                          "on_road", "plight",   "destination"};
/// The components and fields that the stock actions keep for themselves.
constexpr auto inner_workings = std::to_array<std::string_view>({"applied",
                                                                 "summoning_allowance",
                                                                 "bearing",
                                                                 "departure",
                                                                 "errand",
                                                                 "held",
                                                                 "journey",
                                                                 "crowd_upset",
                                                                 "detour",
                                                                 "health.blame",
                                                                 "hindrance",
                                                                 "image",
                                                                 "previous_position",
                                                                 "progress.beyond",
                                                                 "progress.wayline",
                                                                 "step_turns",
                                                                 "step_way",
                                                                 "straggling",
                                                                 "walled",
                                                                 "clearing",
                                                                 "heed",
                                                                 "mazing",
                                                                 "temper"});
/// A field with such a name is read after its number.
constexpr std::array<std::string_view, 2> units{"seconds", "degrees"};
constexpr float trait_height = 17;
constexpr std::size_t most_trait_rows = 14;

bool is_among(std::span<const std::string_view> names, std::string_view name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

/// "bearing" for "bearing_2".
std::string_view unnumbered(std::string_view name) {
    const std::size_t last = name.find_last_not_of("0123456789");
    return last + 1 < name.size() && last != std::string_view::npos && name[last] == '_' ? name.substr(0, last) : name;
}

void draw_arrow(Ui& ui, Vec2 from, Vec2 to, Colour colour, float thickness) {
    const Vec2 back = unit(from - to) * std::min(7 + thickness, length(to - from));
    const Vec2 side = perpendicular(back) * 0.55F;
    for (const auto& [ink, width] : {std::pair{theme::well, thickness + 2.5F}, {colour, thickness}}) {
        ui.line(std::array{from, to}, ink, width);
        ui.line(std::array{to + back + side, to, to + back - side}, ink, width);
    }
}

/// Beyond the arrow's tip, and moved aside until it is clear of those that are `taken`.
void draw_label(Ui& ui, const Arrow& arrow, Vec2 tip, std::vector<Box>& taken) {
    const Vec2 size = ui.measure(arrow.name, {Font::small}) + Vec2(10, 2);
    const Vec2 out = unit(arrow.vector);
    Box box = box_around(tip + out * (size / 2.F + 8.F), size);
    if (Box{{0, 0}, ui.size()}.grown(walking_arrow).contains(tip)) {
        box = box_at({std::max(std::min(box.min.x, ui.size().x - size.x), 0.F), box.min.y}, size);
    }
    const auto overlaps = [&](const Box& other) {
        return other.min.x < box.max.x && box.min.x < other.max.x && other.min.y < box.max.y && box.min.y < other.max.y;
    };
    while (std::any_of(taken.begin(), taken.end(), overlaps)) {
        box = box_at(box.min + Vec2(0, out.y < 0 ? -3 : 3), size);
    }
    taken.push_back(box);
    ui.fill(box, theme::well, 5);
    ui.text(point_of(box), arrow.name, {Font::small, arrow.colour, centred});
}

std::string brief_text(double number) {
    constexpr double largest = 1e15;
    if (!(std::abs(number) < largest)) {
        return std::isnan(number) ? "not a number" : "vast";
    }
    const double unit = std::abs(number) < 10 ? 100 : 10;
    const double size = std::round(std::abs(number) * unit) / unit;
    return (number < 0 && size > 0 ? "-" : "") + exact_text(size);
}

std::string text_of(const Value& value) { // NOLINT(misc-no-recursion)
    std::string text;
    switch (value.kind) {
    case Value::Kind::boolean:
        return value.boolean ? "yes" : "no";
    case Value::Kind::number:
        return brief_text(value.number);
    case Value::Kind::text:
        return value.text;
    case Value::Kind::list:
        for (const Value& item : value.items) {
            text += (text.empty() ? "" : ", ") + text_of(item);
        }
        return "(" + text + ")";
    case Value::Kind::object:
        for (const Value::Member& member : value.members) {
            text += (text.empty() ? "" : ", ") + member.key + " " + text_of(member.value);
        }
        return text;
    default:
        return "none";
    }
}

bool is_zero(const Value& value) { // NOLINT(misc-no-recursion)
    return value.number == 0 && !value.boolean && value.text.empty() &&
           std::all_of(value.items.begin(), value.items.end(), is_zero) &&
           std::all_of(value.members.begin(), value.members.end(),
                       [](const Value::Member& member) { return is_zero(member.value); }); // NOLINT(misc-no-recursion)
}

/// One row for each line. Lines break between the parts, so that no number is split.
void add_rows(const Ui& ui, std::vector<TipRow>& rows, const std::string& label, std::span<const std::string> parts) {
    constexpr float width = card_width - 2 * card_padding - name_width;
    rows.push_back({label});
    for (const std::string& part : parts) {
        std::string& line = rows.back().value;
        const std::string longer = line.empty() ? part : std::string(line).append(",  ").append(part);
        if (line.empty() || ui.measure(longer, {Font::small}).x <= width) {
            line = shortened(ui, longer, width, Font::small);
        } else {
            rows.push_back({"", shortened(ui, part, width, Font::small)});
        }
    }
}

std::string field_text(const Value::Member& field) {
    const std::string text = text_of(field.value);
    if (is_among(units, field.key)) {
        return text + " " + field.key.substr(0, field.key.size() - (text == "1" ? 1 : 0));
    }
    return field.key == "value" ? text : field.key + " " + text;
}

/// Its traits by name, and last those that are all zeroes.
std::vector<TipRow> traits_of(const Ui& ui, const Simulation& simulation, Entity particle) {
    std::vector<Value::Member> components = components_of(simulation, particle).members;
    std::erase_if(components, [](const Value::Member& component) {
        return is_among(shown_elsewhere, component.key) || is_among(inner_workings, unnumbered(component.key));
    });
    std::sort(components.begin(), components.end(),
              [](const Value::Member& a, const Value::Member& b) { return a.key < b.key; });
    std::vector<TipRow> traits;
    std::vector<TipRow> zeroes;
    for (const Value::Member& component : components) {
        if (is_zero(component.value)) {
            zeroes.push_back({component.key, component.value.members.empty() ? "yes" : "0"});
            continue;
        }
        std::vector<std::string> fields;
        for (const Value::Member& field : component.value.members) {
            if (!is_among(inner_workings, component.key + "." + field.key)) {
                fields.push_back(field_text(field));
            }
        }
        add_rows(ui, traits, component.key, fields);
    }
    traits.insert(traits.end(), zeroes.begin(), zeroes.end());
    return traits;
}

void arrow_row(Ui& ui, const Box& row, const Arrow& arrow) {
    const Vec2 middle = point_of(row, {0, 0.5F}) + Vec2(8, 0);
    if (length(arrow.vector) > 0) {
        draw_arrow(ui, middle - unit(arrow.vector) * 7.F, middle + unit(arrow.vector) * 7.F, arrow.colour, 1.5F);
    }
    ui.text(middle + Vec2(16, 0), shortened(ui, arrow.name, 150, Font::small), {Font::small, arrow.colour});
    ui.text(point_of(row, {1, 0.5F}), brief_text(length(arrow.vector)) + " units/s",
            {Font::small, theme::text, flush_right});
}

} // namespace

std::vector<std::string> plight_of(const Simulation& simulation, Entity particle) {
    std::vector<std::string> sentences;
    if (const auto* const order = simulation.world().try_get<Destination>(particle); order != nullptr && order->given) {
        sentences.push_back("It was sent to (" + brief_text(order->at.x) + ", " + brief_text(order->at.y) + ").");
    }
    const auto* const plight = simulation.world().try_get<Plight>(particle);
    if (plight == nullptr) {
        return sentences;
    }
    if (plight->stranded) {
        sentences.emplace_back("Stranded: it has no way to its goal.");
    } else if (plight->resting) {
        sentences.emplace_back("Resting: it has no farther to go.");
    } else if (plight->breaking) {
        sentences.emplace_back("Breaking through what bars its way.");
    } else if (plight->headlong) {
        sentences.emplace_back("It goes round nothing that it can break.");
    }
    return sentences;
}

std::vector<Arrow> arrows_of(const Simulation& simulation, Entity particle) {
    std::vector<Arrow> arrows;
    Vec2 sum{0, 0};
    for (const Motive& motive : motives_of(simulation, particle)) {
        arrows.push_back({motive.name, motive.desire, motive_colours.at(arrows.size() % motive_colours.size())});
        sum += motive.desire;
    }
    if (!arrows.empty()) {
        arrows.push_back({"sum", sum, theme::text, Arrow::Role::sum});
    }
    arrows.push_back(
        {"velocity", simulation.world().get<Velocity>(particle).value, velocity_colour, Arrow::Role::velocity});
    return arrows;
}

Vec2 draw_picked(Ui& ui, const Simulation& simulation, Entity particle, std::span<const Arrow> arrows,
                 const Camera& view, float share) {
    const World& world = simulation.world();
    const Vec2 now = world.get<Position>(particle).value;
    const auto* previous = world.try_get<PreviousPosition>(particle);
    const Vec2 at = view.to_screen(previous != nullptr ? mix(previous->value, now, share) : now);
    if (const auto* road = world.try_get<OnRoad>(particle)) {
        ui.line(std::array{at, view.to_screen(road->target)}, theme::faded(theme::well, 0.7F), 1.25F);
        ui.circle(view.to_screen(road->target), 3.5F, theme::text, theme::well);
    }
    const auto* speed = world.try_get<Speed>(particle);
    float scale = speed != nullptr && speed->value > 0 ? walking_arrow / speed->value : 1;
    for (const Arrow& arrow : arrows) {
        scale = std::min(scale, longest_arrow / std::max(length(arrow.vector), 1e-6F));
    }
    // The widest goes underneath, since they often lie along each other.
    std::vector<const Arrow*> drawn;
    for (const auto& [role, thickness] :
         {std::pair{Arrow::Role::sum, 7.F}, {Arrow::Role::velocity, 4.F}, {Arrow::Role::motive, 2.F}}) {
        for (const Arrow& arrow : arrows) {
            const float size = length(arrow.vector) * scale;
            if (arrow.role == role && size >= shortest_arrow && std::isfinite(size)) {
                draw_arrow(ui, at, at + arrow.vector * scale, arrow.colour, thickness);
                drawn.push_back(&arrow);
            }
        }
    }
    const auto* body = world.try_get<Body>(particle);
    const float radius = (body != nullptr ? body->radius * view.scale : 0) + 6;
    ui.circle(at, radius, {0, 0, 0, 0}, theme::well, 4.5F);
    ui.circle(at, radius, {0, 0, 0, 0}, theme::text, 2);
    std::vector<Box> taken;
    for (const Arrow* arrow : drawn) {
        draw_label(ui, *arrow, at + arrow->vector * scale, taken);
    }
    return at;
}

bool particle_card(Ui& ui, const Box& room, const Simulation& simulation, Entity particle,
                   std::span<const Arrow> arrows, float& scroll) {
    std::vector<std::string> sentences = plight_of(simulation, particle);
    if (arrows.size() == 1 && simulation.world().has<Desire>(particle)) {
        sentences.emplace_back("Its motives show after the next step.");
    }
    const std::vector<TipRow> traits = traits_of(ui, simulation, particle);
    const float head =
        card_padding + ui.target(30) + row_height * static_cast<float>(arrows.size() + sentences.size()) + 12;
    const float foot = card_padding + ui.target(24) - 2;
    const auto fitting = static_cast<std::size_t>(std::max((size_of(room).y - head - foot) / trait_height, 1.F));
    const std::size_t count = std::min({traits.size(), fitting, most_trait_rows});
    scroll = std::clamp(scroll, 0.F, static_cast<float>(traits.size() - count));
    const auto first = static_cast<std::size_t>(scroll);
    const bool whole = count == traits.size();
    const Box box =
        box_at(room.min, {card_width, head + trait_height * static_cast<float>(count) + (whole ? card_padding : foot)});
    panel(ui, box);
    const Box inside = box.grown(-card_padding);

    const Id id = simulation.world().get<Id>(particle);
    const std::string title =
        simulation.emitter(id.emitter()).name() + " #" + whole_text(static_cast<double>(id.birth()) + 1);
    ui.text(inside.min + Vec2(0, 10), shortened(ui, title, 258 - ui.target(28), Font::heading),
            {Font::heading, theme::gold});
    Box row = box_at(inside.min + Vec2(0, ui.target(30)), {size_of(inside).x, row_height});
    for (const Arrow& arrow : arrows) {
        arrow_row(ui, row, arrow);
        row = box_at(row.min + Vec2(0, row_height), size_of(row));
    }
    for (const std::string& sentence : sentences) {
        ui.text(point_of(row, {0, 0.5F}), sentence, {Font::small});
        row = box_at(row.min + Vec2(0, row_height), size_of(row));
    }
    Vec2 at{inside.min.x, box.min.y + head};
    ui.fill(box_at(at - Vec2(0, 7), {size_of(inside).x, 1}), theme::panel_edge);
    for (const TipRow& trait : std::span(traits).subspan(first, count)) {
        ui.text(at, shortened(ui, trait.label, name_width - 4, Font::small), {Font::small, theme::gold, top_left});
        ui.text(at + Vec2(name_width, 0), trait.value, {Font::small, theme::text, top_left});
        at.y += trait_height;
    }
    const bool at_end = first + count == traits.size();
    if (!whole && button(ui, {{inside.min.x, inside.max.y + 6 - ui.target(24)}, inside.max + Vec2(0, 6)},
                         {.name = "More", .font = Font::small, .label = at_end ? "Back to the first" : "More"})) {
        scroll = at_end ? 0 : scroll + static_cast<float>(count);
    } else if (box.contains(ui.pointer())) {
        scroll -= 2 * ui.input().wheel;
    }
    return !button(ui, box_at({inside.max.x + 4 - ui.target(28), inside.min.y - 4}, Vec2(ui.target(28))),
                   {.name = "Let go", .icon = "icon_close", .bare = true});
}

} // namespace throng::view
