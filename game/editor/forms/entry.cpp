#include <game/editor/forms/entry.hpp>

#include <throng/core/spelling.hpp>

namespace throng::editor {
namespace {

using namespace view;

constexpr int menu_rows = 11;
constexpr float menu_row = 25;
constexpr float menu_width = 280;

} // namespace

std::size_t Typing::beside(std::size_t at, int direction) const {
    const auto inside = [&] { return at < text_.size() && (static_cast<unsigned char>(text_[at]) & 0xC0U) == 0x80U; };
    for (bool first = true; (direction < 0 ? at > 0 : at < text_.size()) && (first || inside()); first = false) {
        at += direction;
    }
    return at;
}

void Typing::erase_selection() {
    if (std::exchange(selected_, false)) {
        text_.clear();
        caret_ = 0;
    }
}

void Typing::insert(const std::string& text) {
    erase_selection();
    text_.insert(caret_, text);
    caret_ += text.size();
}

Typing::End Typing::press(const Stroke& stroke) {
    switch (stroke.key) {
    case enter:
        return End::accepted;
    case tab:
        return End::next;
    case escape:
        return End::cancelled;
    case backspace:
    case delete_key: {
        erase_selection();
        const std::size_t other = beside(caret_, stroke.key == backspace ? -1 : 1);
        text_.erase(std::min(caret_, other), std::max(caret_, other) - std::min(caret_, other));
        caret_ = std::min(caret_, other);
        break;
    }
    case left_key:
    case home_key:
        caret_ = std::exchange(selected_, false) || stroke.key == home_key ? 0 : beside(caret_, -1);
        break;
    case right_key:
    case end_key:
        caret_ = std::exchange(selected_, false) || stroke.key == end_key ? text_.size() : beside(caret_, 1);
        break;
    default:
        selected_ = selected_ || stroke == Stroke{'a', true};
        if (stroke.control && (stroke.key == 's' || stroke.key == 'z')) {
            return stroke.key == 's' ? End::accepted : End::cancelled;
        }
    }
    return End::not_yet;
}

Typing::End Typing::update(Ui& ui) {
    const Input& input = ui.input();
    for (const int key : std::vector(input.keys)) {
        ui.take_key(key);
    }
    if (!input.typed.empty()) {
        insert(input.typed);
    }
    for (const Stroke& stroke : input.strokes) {
        if (const End end = press(stroke); end != End::not_yet) {
            return end;
        }
    }
    return End::not_yet;
}

void Typing::draw(Ui& ui, const Box& box) {
    const auto width = [&](std::size_t from, std::size_t to) {
        return ui.measure(std::string_view(text_).substr(from, to - from), {Font::small}).x;
    };
    const float room = size_of(box).x - 12;
    std::size_t from = 0;
    while (from < caret_ && width(from, caret_) > room) {
        from = beside(from, 1);
    }
    std::size_t to = caret_;
    while (to < text_.size() && width(from, beside(to, 1)) <= room) {
        to = beside(to, 1);
    }
    const Vec2 start = point_of(box, {0, 0.5F}) + Vec2(6, 0);
    if (!std::exchange(was_down_, ui.input().down) && ui.input().down && box.contains(ui.pointer())) {
        selected_ = false;
        for (caret_ = from; caret_ < to && start.x + width(from, caret_) + 3 < ui.pointer().x;) {
            caret_ = beside(caret_, 1);
        }
    }
    ui.fill(box, theme::well, 5);
    ui.outline(box, theme::gold, 5);
    if (selected_) {
        ui.fill(box_at(start - Vec2(1, 8), {width(from, to) + 2, 16}), theme::button_chosen);
    } else if (std::fmod(ui.time(), 1.F) < 0.65F) {
        ui.fill(box_at(start + Vec2(width(from, caret_), -8), {1.5F, 16}), theme::gold);
    }
    ui.text(start, std::string_view(text_).substr(from, to - from), {Font::small});
}

Menu::Menu(const Box& anchor, std::vector<Candidate> choices, const std::string& current, Accept accept,
           bool open_ended)
    : anchor_(anchor), choices_(std::move(choices)), accept_(std::move(accept)), open_ended_(open_ended) {
    for (std::size_t index = 0; index < choices_.size(); ++index) {
        lit_ = choices_[index].name == current ? static_cast<int>(index) : lit_;
    }
    first_ = lit_ - menu_rows / 2;
}

std::vector<Candidate> Menu::matching() const {
    const std::string wanted = folded(filter_.text());
    std::vector<Candidate> found;
    for (const bool at_start : {true, false}) {
        for (const Candidate& choice : choices_) {
            const std::size_t place = folded(choice.name).find(wanted);
            if (place != std::string::npos && (place == 0) == at_start) {
                found.push_back(choice);
            }
        }
    }
    if (found.empty() && open_ended_) {
        found.push_back({filter_.text(), "Put a file beside this one, or type its path from here."});
    }
    return found;
}

void Menu::scroll(const Ui& ui, int count) {
    first_ -= static_cast<int>(std::lround(ui.input().wheel * 2));
    for (const Stroke& stroke : ui.input().strokes) {
        if (stroke.key == up_key || stroke.key == down_key) {
            lit_ += stroke.key == up_key ? -1 : 1;
            first_ = std::clamp(first_, lit_ - menu_rows + 1, lit_);
        }
    }
    lit_ = std::clamp(lit_, 0, std::max(count - 1, 0));
    first_ = std::clamp(first_, 0, std::max(count - menu_rows, 0));
}

bool Menu::frame(Ui& ui) {
    ui.set_live(true);
    const std::string before = filter_.text();
    const Typing::End end = filter_.update(ui);
    if (before != filter_.text()) {
        lit_ = first_ = 0;
    }
    const std::vector<Candidate> choices = matching();
    const auto count = static_cast<int>(choices.size());
    scroll(ui, count);

    const bool helps =
        open_ended_ || std::any_of(choices_.begin(), choices_.end(), [](auto& each) { return !each.help.empty(); });
    const float list_height = menu_row * static_cast<float>(std::clamp<std::size_t>(choices_.size(), 1, menu_rows));
    const Vec2 size{menu_width, 44 + list_height + (helps ? 76.F : 0.F)};
    const Box box =
        box_at({std::max(anchor_.max.x - size.x, 8.F), std::min(anchor_.max.y + 2, ui.size().y - size.y - 8)}, size);
    panel(ui, box);
    const Box search = box_at(box.min + 7.F, {size.x - 14, 25});
    filter_.draw(ui, search);
    if (filter_.text().empty()) {
        ui.text(point_of(search, {0, 0.5F}) + Vec2(10, 0), "Type to search", {Font::small, theme::faint});
    }
    bool picked = end == Typing::End::accepted || end == Typing::End::next;
    const bool moved = std::exchange(pointer_, ui.pointer()) != ui.pointer() || ui.input().wheel != 0;
    for (int index = first_; index < std::min(count, first_ + menu_rows); ++index) {
        const Box row =
            box_at(box.min + Vec2(7, 38 + menu_row * static_cast<float>(index - first_)), {size.x - 22, menu_row});
        const Press press = ui.area("choice " + choices[index].name, row);
        lit_ = (press.hovered && moved) || press.clicked ? index : lit_;
        picked = picked || press.clicked;
        if (index == lit_) {
            ui.fill(row, theme::button_chosen, 5);
        }
        ui.text(point_of(row, {0, 0.5F}) + Vec2(6, 0), shortened(ui, choices[index].name, size.x - 34, Font::small),
                {Font::small});
    }
    if (count > menu_rows) {
        const float each = list_height / static_cast<float>(count);
        ui.fill(box_at({box.max.x - 11, box.min.y + 38 + each * static_cast<float>(first_)}, {4, each * menu_rows}),
                theme::panel_edge, 2);
    }
    if (count > 0) {
        ui.text(box.min + Vec2(12, 46 + list_height), choices[lit_].help,
                {Font::small, theme::faint, top_left, size.x - 24});
    }
    if (picked && count > 0) {
        accept_(choices[lit_].name);
        return false;
    }
    const bool dismissed = ui.area("outside the menu", {{0, 0}, ui.size()}).clicked && !box.contains(ui.pointer());
    return end != Typing::End::cancelled && !dismissed;
}

} // namespace throng::editor
