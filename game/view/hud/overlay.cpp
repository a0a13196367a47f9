#include <game/view/hud/overlay.hpp>

#include <game/view/hud/overlay_card.hpp>
#include <game/view/hud/overlay_layers.hpp>
#include <game/view/hud/overlay_ways.hpp>
#include <game/view/ui/boxes.hpp>
#include <game/view/ui/widgets.hpp>

#include <throng/particles/queries.hpp>

#include <fmt/format.h>

namespace throng::view {
namespace {

constexpr float overlay_width = 258;
constexpr float overlay_padding = 10;
/// Between the panel and what stands beside it.
constexpr float overlay_gap = 6;
constexpr float legend_height = 34;
/// The room that the card leaves for the arrows and their names.
constexpr float card_clearance = 160;
constexpr std::size_t most_time_rows = 10;
/// In pixels: how far beside a particle a click still picks it.
constexpr float pick_slack = 14;

std::string milliseconds_text(double seconds) {
    return fmt::format("{:.{}f}", seconds * 1000, seconds < 1e-3 ? 3 : 2);
}

/// The dearest parts, and the rest as one.
std::vector<PartTime> dearest(std::vector<PartTime> parts) {
    while (parts.size() > most_time_rows) {
        const double seconds = parts.back().seconds;
        parts.pop_back();
        parts.back() = {"all the rest", true, parts.back().seconds + seconds};
    }
    return parts;
}

void colour_scale(Ui& ui, std::span<const Colour> colours, const Box& box) {
    constexpr std::size_t shades = 24;
    ui.fill(box, theme::well);
    for (std::size_t shade = 0; shade < shades; ++shade) {
        ui.fill(part_of_row(box, shade, shades, 0), theme::ramp(colours, static_cast<float>(shade) / (shades - 1)));
    }
}

void switch_button(Ui& ui, const Box& box, const char* name, bool& on) {
    if (button(ui, box, {.name = name, .chosen = on, .font = Font::small})) {
        on = !on;
    }
}

} // namespace

float Overlay::width_taken() const {
    return shown_ ? overlay_width + overlay_gap : 0;
}

void Overlay::toggle_button(Ui& ui, const std::optional<Box>& box) {
    const Button toggle{.name = "Overlay", .icon = "icon_overlay", .key = 'o', .chosen = shown_, .bare = true};
    if (box ? button(ui, *box, toggle) : ui.take_key(toggle.key)) {
        shown_ = !shown_;
        picked_ = {};
        times_ = {};
    }
}

bool Overlay::pick(const Simulation& simulation, const Camera& camera, Vec2 world) {
    if (!shown_) {
        return false;
    }
    const std::vector<Found> near = find_along(simulation, world, world, pick_slack / camera.scale);
    const auto nearest = std::min_element(near.begin(), near.end(), [&](const Found& a, const Found& b) {
        return length(a.position - world) - a.radius < length(b.position - world) - b.radius;
    });
    const bool had_one = static_cast<bool>(picked_);
    picked_ = nearest != near.end() ? nearest->entity : Entity{};
    card_scroll_ = 0;
    fields_on_ = 0;
    return picked_ || had_one;
}

void Overlay::frame(Ui& ui, const Simulation& simulation, const Camera& camera, const Box& room, float share) {
    if (!shown_) {
        return;
    }
    const Camera view{camera.scale / ui.unit(), camera.origin / ui.unit()};
    ui.set_layer(Layer::map);
    Legends legends{density_ ? draw_density(ui, simulation, view) : ""};
    for (const PathRef& path : simulation.paths().all()) {
        if (lanes_ && path->design().route == Routing::drawn) {
            draw_lanes(ui, *path, view);
        }
        if (waylines_) {
            draw_waylines(ui, *path, view);
        }
    }
    if (!simulation.alive(picked_)) {
        picked_ = {};
    }
    if (ways_) {
        draw_ways(ui, simulation, view, legends);
    }
    const std::vector<Arrow> arrows = picked_ ? arrows_of(simulation, picked_) : std::vector<Arrow>();
    const Vec2 at = picked_ ? draw_picked(ui, simulation, picked_, arrows, view, share) : Vec2{0, 0};
    ui.set_layer(Layer::panels);
    const Box main = main_panel(ui, simulation, room, legends);
    if (picked_) {
        // The card gets out of the particle's way.
        const float other_side = main.min.x - card_width - overlay_gap;
        const float between = (room.min.x + card_width + other_side) / 2;
        card_on_left_ = at.x > (card_on_left_ ? std::min(room.min.x + card_width + card_clearance, between - 20)
                                              : std::max(other_side - card_clearance, between + 20));
        const Box place = box_at({card_on_left_ ? room.min.x : other_side, room.min.y}, {card_width, size_of(room).y});
        if (!particle_card(ui, place, simulation, picked_, arrows, card_scroll_)) {
            picked_ = {};
        }
    }
}

void Overlay::draw_ways(Ui& ui, const Simulation& simulation, const Camera& view, Legends& legends) const {
    const LiveWays ways = live_ways(simulation, picked_);
    if (ways.fields.empty()) {
        return;
    }
    const std::size_t number = (ways.chosen + fields_on_) % ways.fields.size();
    const FieldView& field = ways.fields[number];
    const float farthest = draw_field(ui, field.at, field.cell, view);
    legends.farthest = farthest > 0 ? whole_text(std::round(farthest)) + " units to go" : "It does not reach here yet";
    legends.field = fmt::format("{} {} of {}, for radius {:.3g}", field.detour ? "Detour" : "Field", number + 1,
                                ways.fields.size(), field.radius);
    for (const Route& route : ways.routes) {
        draw_route(ui, route, view, theme::text);
    }
}

Box Overlay::main_panel(Ui& ui, const Simulation& simulation, const Box& room, const Legends& legends) {
    const float button_height = ui.target(28);
    const bool steps = pace_ != nullptr && pace_->paused;
    const auto rows = static_cast<float>(1 + std::min(times_.parts.size(), most_time_rows));
    const float top = button_height + 6 + (steps ? button_height + 4 : 0) +
                      (legends.density.empty() ? 0 : legend_height) +
                      (legends.field.empty() ? 0 : button_height + 4 + legend_height);
    const Box box = box_at({room.max.x - overlay_width, room.min.y},
                           {overlay_width, 2 * overlay_padding + top + row_height * (rows + 1) + 4});
    panel(ui, box);
    const Box inside = box.grown(-overlay_padding);
    const float across = size_of(inside).x;
    // Each is as wide as its name needs.
    const auto part = [&](float from, float to) {
        return Box{inside.min + Vec2(from * (across + 4), 0), inside.min + Vec2(to * (across + 4) - 4, button_height)};
    };
    switch_button(ui, part(0, 0.3F), "Waylines", waylines_);
    switch_button(ui, part(0.3F, 0.52F), "Lanes", lanes_);
    switch_button(ui, part(0.52F, 0.785F), "Density", density_);
    switch_button(ui, part(0.785F, 1), "Ways", ways_);
    Vec2 at = inside.min + Vec2(0, button_height + 4);
    if (steps) {
        if (button(ui, box_at(at, {across, button_height}), {.name = "One step", .key = '.', .font = Font::small})) {
            pace_->step_once();
        }
        at.y += button_height + 4;
    }
    const auto legend = [&](std::span<const Colour> colours, const std::string& most) {
        colour_scale(ui, colours, box_at(at + Vec2(0, 2), {across, 8}));
        ui.text(at + Vec2(0, 20), "0", {Font::small});
        ui.text(at + Vec2(across, 20), most, {Font::small, theme::text, flush_right});
        at.y += legend_height;
    };
    if (!legends.density.empty()) {
        legend(density_colours, legends.density);
    }
    if (!legends.field.empty()) {
        if (button(ui, box_at(at, {across, button_height}),
                   {.name = "Next field", .font = Font::small, .label = legends.field})) {
            ++fields_on_;
        }
        at.y += button_height + 4;
        legend(field_colours, legends.farthest);
    }
    time_rows(ui, {inside.min + Vec2(0, top), inside.max}, simulation.census().alive);
    ui.text({inside.min.x, inside.max.y - 7},
            picked_ ? "Click the ground to let it go." : "Click a creep to see why it moves.",
            {Font::small, picked_ ? theme::text : theme::gold});
    return box;
}

void Overlay::time_rows(Ui& ui, const Box& box, std::int64_t alive) const {
    Box row = box_at(box.min, {size_of(box).x, row_height - 2});
    const auto write = [&](const std::string& label, const std::string& value) {
        const float taken =
            ui.text(point_of(row, {1, 0.5F}) - Vec2(4, 0), value, {Font::small, theme::text, flush_right}).x;
        ui.text(point_of(row, {0, 0.5F}) + Vec2(4, 0), shortened(ui, label, size_of(row).x - taken - 14, Font::small),
                {Font::small});
        row = box_at(row.min + Vec2(0, row_height), size_of(row));
    };
    if (times_.steps == 0) {
        return write("No step has been timed yet.", "");
    }
    const auto steps = static_cast<double>(times_.steps);
    const double whole = std::max(times_.seconds(), 1e-12);
    write(alive > 0 ? "A step: " + whole_text(whole / steps / static_cast<double>(alive) * 1e9) + " ns a head"
                    : "A step",
          milliseconds_text(whole / steps) + " ms");
    for (const PartTime& part : dearest(times_.parts)) {
        ui.fill({row.min, point_of(row, {static_cast<float>(part.seconds / whole), 1})},
                theme::faded(part.of_engine ? theme::faint : theme::button_main, 0.35F), 3);
        write(part.name, milliseconds_text(part.seconds / steps));
    }
}

} // namespace throng::view
