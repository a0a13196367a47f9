#pragma once

#include <game/rules/challenge.hpp>
#include <game/view/session.hpp>
#include <game/view/ui/clipboard.hpp>
#include <game/view/ui/widgets.hpp>

namespace throng::view {

/// What a friend is sent: a link on a web page, and else the code.
std::string shared_text(const Session& session, const game::Challenge& challenge);
/// Of a code or a link. Throws Error, in words for the player.
game::Challenge challenge_in(std::string_view text);

/// Shows a challenge's code, with buttons to copy and to paste one. A click on it lets the player type another.
class CodeField {
public:
    static constexpr float height = 98;

    /// While it is typed in, it takes Enter. Returns a challenge once a sound code has been typed or pasted.
    std::optional<game::Challenge> frame(Session& session, const Box& box, const game::Challenge& shown);
    /// Gives up typing, and forgets what was wrong.
    void reset();

    /// With the last code that was tried; empty for nothing.
    const std::string& problem() const { return problem_; }
    bool typing() const { return typed_.has_value(); }

private:
    std::optional<game::Challenge> take_typing(Ui& ui);
    std::optional<game::Challenge> try_code(const std::string& code);
    void draw(Ui& ui, const Box& field, const std::string& code, bool hovered) const;

    Clipboard clipboard_;
    std::optional<std::string> typed_; ///< Letters and digits.
    std::string problem_;
    std::string copied_;
};

} // namespace throng::view
