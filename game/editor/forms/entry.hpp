// The two ways of entering something that the game's own widgets lack: typing a line, and picking from a list.
#pragma once

#include <game/editor/document/names.hpp>
#include <game/view/ui/widgets.hpp>

namespace throng::editor {

using Accept = std::function<void(const std::string&)>;

/// A line of text that is being typed.
class Typing {
public:
    enum class End { not_yet, accepted, next, cancelled };

    /// At first all of it is selected.
    explicit Typing(std::string text) : text_(std::move(text)), caret_(text_.size()), selected_(!text_.empty()) {}

    /// Takes all of this frame's keys.
    End update(view::Ui& ui);
    /// At the caret, or in place of what is selected.
    void insert(const std::string& text);
    void draw(view::Ui& ui, const Box& box);
    const std::string& text() const { return text_; }

private:
    End press(const view::Stroke& stroke);
    void erase_selection();
    /// The next character boundary in that direction.
    std::size_t beside(std::size_t at, int direction) const;

    std::string text_;
    std::size_t caret_;
    bool selected_;
    bool was_down_ = true;
};

/// A list to pick from, which typing narrows. While it is open nothing else should be live.
class Menu {
public:
    /// With `open_ended`, a text that is not in the list can be given too.
    Menu(const Box& anchor, std::vector<Candidate> choices, const std::string& current, Accept accept,
         bool open_ended = false);

    /// Returns whether it stays open.
    bool frame(view::Ui& ui);
    const Box& anchor() const { return anchor_; }

private:
    std::vector<Candidate> matching() const;
    void scroll(const view::Ui& ui, int count);

    Box anchor_;
    std::vector<Candidate> choices_;
    Accept accept_;
    bool open_ended_;
    Typing filter_{""};
    int lit_ = 0;
    int first_ = 0;
    Vec2 pointer_{-1, -1};
};

} // namespace throng::editor
