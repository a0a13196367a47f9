// What is entered in a form's rows: numbers, texts, switches and choices.
#include <game/editor/forms/form.hpp>

#include <game/editor/document/fresh.hpp>
#include <game/editor/document/network_edits.hpp>

#include <throng/core/described.hpp>
#include <throng/core/spelling.hpp>
#include <throng/scene/json.hpp>

namespace throng::editor {
namespace {

using namespace view;

/// How far a press may wander and still be a click.
constexpr float scrub_slack = 4;
constexpr auto nothing = "(none)";

void cell_face(Ui& ui, const Box& box, const std::string& text, bool written, bool lit, float taken = 0) {
    ui.fill(box, theme::well, 5);
    if (lit) {
        ui.outline(box, theme::panel_edge, 5);
    }
    ui.text(point_of(box, {0, 0.5F}) + Vec2(6, 0), shortened(ui, text, size_of(box).x - 10 - taken, Font::small),
            {Font::small, written ? theme::text : theme::faint});
}

/// Dragging by some hundred units doubles a number, in round steps.
double scrubbed(const Node& node, double start, float distance) {
    const double size = start != 0 ? std::abs(start) : std::min(node.field().high, 100.);
    const bool whole = node.kind() == Kind::integer || (node.kind() == Kind::point && start == std::floor(start));
    const double power = std::max(std::floor(std::log10(size)) - 1, whole ? 0. : -9.);
    const double step = node.kind() == Kind::point ? std::min(std::pow(10., power), 1.) : std::pow(10., power);
    const double steps = std::round(start / step + (node.kind() == Kind::point ? distance : distance / 3));
    const double number = step < 1 ? steps / std::round(1 / step) : steps * step;
    return std::clamp(number, node.field().low + (node.field().above_low ? step : 0), node.field().high);
}

/// The error in what a field is written as, or null. The node then holds its default, which is not what the file says.
const Diagnostic* fault_in(const Node& node) {
    const Value* const written = node.written();
    if (written == nullptr || !node.is_leaf()) {
        return nullptr;
    }
    for (const Diagnostic& error : node.version().errors) {
        const auto is_at = [&](const Value& value) {
            return value.location.document == error.location.document && value.location.offset == error.location.offset;
        };
        const auto is_half = [&](const char* key) {
            const Value* const half = member_of(*written, key);
            return half != nullptr && is_at(*half);
        };
        if (is_at(*written) || std::any_of(written->items.begin(), written->items.end(), is_at) || is_half("x") ||
            is_half("y") || is_half("min") || is_half("max")) {
            return &error;
        }
    }
    return nullptr;
}

Value as_text(const std::string& typed) {
    return Value::of_text(typed);
}

Value as_json(const std::string& typed) {
    return parse_json(typed);
}

Value as_json_or_text(const std::string& typed) {
    try {
        return parse_json(typed);
    } catch (const InputError&) {
        return Value::of_text(typed);
    }
}

bool has_choices(const Node& node) {
    return node.kind() == Kind::choice || !node.names().empty();
}

} // namespace

void Form::set(const Node& node, const Value& value) {
    desk_.change([&](Value& root) { node.set(root, value); });
}

Accept Form::setter(const Node& node, Value (*read)(const std::string&)) {
    return [=, this](const std::string& typed) {
        const bool is_route = node.key() == "route" && node.id().starts_with("paths/");
        typed.empty() ? desk_.remove(node) : desk_.change([&](Value& root) {
            is_route ? set_route(*node.parent(), root, read(typed)) : node.set(root, read(typed));
        });
    };
}

Press Form::text_cell(const std::string& cell, const Box& box, const std::string& text, bool written,
                      const Accept& accept) {
    if (focus_ && focus_->cell == cell) {
        focus_->box = box;
        focus_->seen = true;
        focus_->typing.draw(ui_, box);
        desk_.hint = "Enter takes it, Tab goes on to the next field, and Esc leaves it as it was.";
        return {};
    }
    const Press press = ui_.area(cell, box);
    cell_face(ui_, box, text.empty() ? "–" : text, written, press.hovered || press.held);
    if (std::exchange(tab_due_, tab_from_ == cell) || (press.clicked && !(scrub_ && scrub_->moved))) {
        const auto if_changed = [=](const std::string& typed) {
            if (typed != text) {
                accept(typed);
            }
        };
        focus_ = Focus{cell, box, Typing(text), if_changed};
    }
    return press;
}

/// `whole` makes the field's value from this number.
void Form::number_cell(const Node& node, const std::string& cell, const Box& box, const Value& number,
                       const std::function<Value(double)>& whole) {
    const auto accept = [=, this](const std::string& typed) {
        if (const std::optional<double> read = parse_number(typed)) {
            set(node, whole(*read));
        } else if (trimmed(typed).empty() && !node.field().required) {
            desk_.remove(node);
        } else {
            desk_.session.notify(in_quotes(typed) + " is no number. Write one as in 12 or -0.5.");
        }
    };
    const std::string text = text_of(number);
    const Press press = text_cell(cell, box, text, node.written() != nullptr, accept);
    const float unit_width = ui_.measure(node.field().unit, {Font::small}).x;
    const bool half = node.kind() == Kind::range || node.kind() == Kind::point;
    if (!half && !(focus_ && focus_->cell == cell) &&
        ui_.measure(text, {Font::small}).x + unit_width + 20 < size_of(box).x) {
        ui_.text(point_of(box, {1, 0.5F}) - Vec2(6, 0), node.field().unit,
                 {Font::small, theme::faded(theme::faint, 0.6F), flush_right});
    }
    if (press.hovered && !scrub_) {
        desk_.hint += "  Click to type, or drag sideways.";
    }
    if (!press.held) {
        return;
    }
    if (!scrub_) {
        scrub_ = Scrub{cell, ui_.pointer().x, number.number, [=, this](double to) { set(node, whole(to)); }};
    }
    const float distance = ui_.pointer().x - scrub_->pointer;
    if (!scrub_->moved && std::abs(distance) > scrub_slack) {
        scrub_->moved = true;
        desk_.draft.begin_gesture();
    }
    if (scrub_->moved && desk_.draft.in_gesture()) {
        scrub_->set(scrubbed(node, scrub_->start, distance));
    }
}

void Form::pair_cells(const Node& node, const Box& box) {
    const Value value = node.value();
    const bool range = node.kind() == Kind::range;
    const std::array<Value, 2> halves{value.items.empty() ? value : value.items[0],
                                      value.items.empty() ? value : value.items[1]};
    const float gap = range ? 0.07F : 0.015F;
    for (const std::size_t half : {0U, 1U}) {
        const auto whole = [=](double number) {
            std::array<double, 2> pair{halves[0].number, halves[1].number};
            // A range that is one number stays one while its first is changed, and its ends never cross.
            const bool together = range && ((half == 0 && pair[0] == pair[1]) ||
                                            (half == 0 ? number >= pair[1] : number <= pair[0]) || !node.is_set());
            pair.at(half) = number;
            return together ? Value::of_number(number)
                            : Value::of_list({Value::of_number(pair[0]), Value::of_number(pair[1])});
        };
        const Box cell =
            half == 0 ? Box{box.min, point_of(box, {0.5F - gap, 1})} : Box{point_of(box, {0.5F + gap, 0}), box.max};
        number_cell(node, node.id() + (half == 0 ? "" : " second"), cell, halves.at(half), whole);
    }
    if (range) {
        ui_.text(point_of(box), "to", {Font::small, theme::faint, centred});
    }
}

void Form::colour_cell(const Node& node, Box box) {
    const Value value = node.value();
    if (node.is_set()) {
        const Box swatch = box_at(box.min, Vec2(size_of(box).y));
        ui_.fill(swatch, from_value<Colour>(value), 5);
        ui_.outline(swatch, theme::panel_edge, 5);
        box.min.x = swatch.max.x + 4;
    }
    const auto read = [](const std::string& typed) {
        return Value::of_text(typed.starts_with('#') ? typed : "#" + typed);
    };
    text_cell(node.id(), box, value.text, node.written() != nullptr, setter(node, read));
}

void Form::switch_cell(const Node& node, const Box& box) {
    const bool on = node.value().boolean;
    const Box track = box_around(point_of(box, {0, 0.5F}) + Vec2(18, 0), {36, 20});
    const Press press = ui_.area(node.id(), box);
    ui_.fill(track, on ? theme::button_main : theme::well, 10);
    const float knob = on ? 8.F : (node.is_set() ? -8.F : 0.F); // one that is not set is neither
    ui_.circle(point_of(track) + Vec2(knob, 0), 7, on || press.hovered ? theme::text : theme::faint, theme::well);
    if (press.clicked) {
        set(node, Value::of_boolean(!on));
    }
}

bool Form::menu_cell(const std::string& cell, const Box& box, const std::string& text, bool written) {
    const Press press = ui_.area(cell, box);
    cell_face(ui_, box, text.empty() ? "–" : text, written, press.hovered, 16);
    const Vec2 tip = point_of(box, {1, 0.5F}) + Vec2(-12, 2);
    ui_.line(std::array{tip + Vec2(-4, -4), tip, tip + Vec2(4, -4)}, theme::faint, 1.8F);
    return press.clicked;
}

void Form::offer_choices(const Node& node, const Box& anchor) {
    const std::string_view family = node.names();
    std::vector<Candidate> choices =
        node.kind() != Kind::choice ? names_of(desk_.file(), family) : std::vector<Candidate>();
    for (const std::string_view name : node.type().choices) {
        choices.push_back({std::string(name), ""});
    }
    if (node.id() == "background/picture") { // no stock sprite makes a map
        std::erase_if(choices, [](const Candidate& choice) { return choice.name.find('.') == std::string::npos; });
    }
    if (node.key() == "sound") {
        std::erase_if(choices, [](const Candidate& choice) {
            return !folded(choice.name).ends_with("wav") && !folded(choice.name).ends_with("ogg");
        });
    }
    if (node.written() != nullptr && !node.field().required && !node.is_item() && node.kind() != Kind::choice) {
        choices.insert(choices.begin(), {nothing, "Leave it to the default"});
    }
    const auto accept = [take = setter(node, as_text)](const std::string& name) { take(name == nothing ? "" : name); };
    menu_.emplace(anchor, std::move(choices), node.value().text, accept, family == "file" || family == "sprite");
}

/// It shows the file's own words, whatever their kind.
void Form::wrong_cell(const Node& node, const Box& box, const std::string& fault) {
    const std::string text = text_of(*node.written());
    if (!has_choices(node)) {
        text_cell(node.id(), box, text, true, setter(node, node.kind() == Kind::text ? as_text : as_json_or_text));
    } else if (menu_cell(node.id(), box, text, true)) {
        offer_choices(node, box);
    }
    ui_.outline(box, theme::bad, 5, 2);
    if (ui_.live() && box.contains(ui_.pointer()) && !focus_) {
        desk_.hint = fault;
    }
}

void Form::field_cells(const Node& node, const Box& box) {
    const bool written = node.written() != nullptr;
    const Kind kind = node.kind();
    if (const Diagnostic* const fault = fault_in(node)) {
        wrong_cell(node, box, fault->message);
    } else if (kind == Kind::boolean) {
        switch_cell(node, box);
    } else if (kind == Kind::integer || kind == Kind::number) {
        number_cell(node, node.id(), box, node.value(), Value::of_number);
    } else if (kind == Kind::point || kind == Kind::range) {
        pair_cells(node, box);
    } else if (kind == Kind::colour) {
        colour_cell(node, box);
    } else if (kind == Kind::behaviour) {
        if (menu_cell(node.id(), box, "", written)) {
            offer_types(node, box);
        }
    } else if (!node.is_leaf()) {
        const Box left{box.min, {box.min.x + 64, box.max.y + 1}};
        if (button(ui_, left, {.name = "add " + node.id(), .font = Font::small, .label = "Add"})) {
            desk_.change([&](Value& root) { node.set(root, fresh_field(node, desk_.middle)); });
            reveal(node.id());
        }
    } else if (has_choices(node)) {
        if (menu_cell(node.id(), box, node.value().text, written)) {
            offer_choices(node, box);
        }
    } else {
        // Whatever else there is, is typed as JSON.
        text_cell(node.id(), box, text_of(node.value()), written, setter(node, kind == Kind::text ? as_text : as_json));
    }
}

void Form::name_cell(const Node& item, const Box& box) {
    text_cell(item.id() + " name", box, item.key(), true, [=, this](const std::string& typed) {
        if (desk_.change([&](Value& root) { rename(item, root, typed); })) {
            const std::string id = desk_.file().nearest(item.parent()->id()).item(item.index()).id();
            folds_[id] = true;
            for (std::string& selected : desk_.selected) {
                if (item.encloses(selected)) {
                    selected.replace(0, item.id().size(), id);
                }
            }
        }
    });
}

void Form::like_cell(const Node& item, const Box& box) {
    const std::string like = text_of(*item.like());
    if (menu_cell(item.id() + " like", box, like, true)) {
        menu_.emplace(
            box, names_of(desk_.file(), item.parent()->type().family), like,
            [=, this](const std::string& name) { desk_.change([&](Value& root) { make_like(item, root, name); }); });
    }
}

} // namespace throng::editor
