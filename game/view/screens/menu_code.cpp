#include <game/view/screens/menu_code.hpp>

#include <game/view/screens/menu_page.hpp>

namespace throng::view {

std::string shared_text(const Session& session, const game::Challenge& challenge) {
    return (session.page().empty() ? "" : session.page() + '#') + challenge.code();
}

game::Challenge challenge_in(std::string_view text) {
    return game::Challenge::of_code(text.substr(text.rfind('#') + 1));
}

std::optional<game::Challenge> CodeField::frame(Session& session, const Box& box, const game::Challenge& shown) {
    Ui& ui = session.ui();
    const Box field = box_at(box.min, {size_of(box).x, 48});
    const Box buttons{{box.min.x, field.max.y + 6}, box.max};
    const auto stroked = [&](int key) { return std::ranges::count(ui.input().strokes, Stroke{key, true}) > 0; };
    const Press press = ui.area("Code", field);
    if (press.clicked && !typed_) {
        typed_.emplace();
        problem_.clear();
    } else if (typed_ && (typed_->empty() || ui.by_finger()) && ui.input().down && !field.contains(ui.pointer())) {
        reset();
    }
    std::optional<game::Challenge> given = typed_ ? take_typing(ui) : std::nullopt;
    const std::string code = shown.code();
    const bool pastes = session.page().empty(); // a page cannot read the clipboard: what is pasted comes as typing
    if (button(ui, part_of_row(buttons, 0, pastes ? 2 : 1),
               {.name = "Copy", .label = copied_ == code ? "Copied" : (pastes ? "Copy" : "Copy the link")}) ||
        stroked('c')) {
        copied_ = code;
        clipboard_.put(shared_text(session, shown));
    }
    if (pastes && (button(ui, part_of_row(buttons, 1, 2), {.name = "Paste"}) || stroked('v'))) {
        reset();
        given = try_code(clipboard_.text());
    }
    draw(ui, field, code, press.hovered);
    if (typed_) {
        ui.expect_text(field);
        ui.reveal(field); // a keyboard may have taken half of the screen
    }
    return given;
}

void CodeField::reset() {
    typed_.reset();
    problem_.clear();
}

std::optional<game::Challenge> CodeField::take_typing(Ui& ui) {
    std::string& typed = *typed_;
    const std::string before = typed;
    std::string_view news = ui.input().typed;
    if (news.size() >= game::Challenge::code_length) { // a whole code or link has been pasted
        typed.clear();
        news.remove_prefix(news.rfind('#') + 1);
    }
    for (const char letter : news) {
        const char upper = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
        if (((upper >= 'A' && upper <= 'Z') || (upper >= '0' && upper <= '9')) &&
            typed.size() < game::Challenge::code_length) {
            typed += upper;
        }
    }
    for (const Stroke& stroke : ui.input().strokes) {
        if (stroke.key == backspace && !typed.empty()) {
            typed.pop_back();
        }
    }
    if (typed != before) {
        problem_.clear();
    }
    const bool done = ui.take_key(enter) || (typed != before && typed.size() == game::Challenge::code_length);
    return done ? try_code(typed) : std::nullopt;
}

std::optional<game::Challenge> CodeField::try_code(const std::string& code) {
    try {
        const game::Challenge challenge = challenge_in(code);
        reset();
        return challenge;
    } catch (const Error& error) {
        problem_ = game::title_of(error.what()) + ".";
        return std::nullopt;
    }
}

void CodeField::draw(Ui& ui, const Box& field, const std::string& code, bool hovered) const {
    const float pitch = std::min(size_of(field).x / static_cast<float>(code.size() + 1), 25.F);
    ui.fill(field, theme::well, 7);
    ui.outline(field, !problem_.empty() ? theme::bad : (typed_ || hovered ? theme::gold : theme::panel_edge), 7, 1.5F);
    std::size_t digit = 0;
    for (std::size_t index = 0; index < code.size(); ++index) {
        const Vec2 at =
            point_of(field) + Vec2(pitch * (static_cast<float>(index) - static_cast<float>(code.size() - 1) / 2), 0);
        if (code[index] == '-') {
            ui.text(at, "-", {Font::heading, theme::faint, centred});
        } else if (!typed_ || digit < typed_->size()) {
            ui.text(at, std::string(1, typed_ ? (*typed_)[digit] : code[index]),
                    {Font::heading, typed_ ? theme::text : theme::gold, centred});
        } else {
            const bool lit = digit == typed_->size() && std::fmod(ui.time(), 1.F) < 0.65F;
            ui.fill(box_around(at + Vec2(0, 11), {16, 2}), lit ? theme::gold : theme::unlit);
        }
        digit += code[index] == '-' ? 0 : 1;
    }
}

} // namespace throng::view
