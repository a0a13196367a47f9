// What the menu's pages share.
#pragma once

#include <game/rules/challenge.hpp>
#include <game/view/screens/menu_cards.hpp>
#include <game/view/screens/screens.hpp>
#include <game/view/ui/dialogs.hpp>

namespace throng::view {

inline constexpr float card_edge = 6;
inline constexpr float card_gap = 12;
inline constexpr Vec2 menu_entry{300, 48};

struct CardLook {
    std::string title;
    bool open = true;
    bool chosen = false;
    float kept = 0;          ///< Of the caption's width, at its right end.
    bool has_button = false; ///< There, so the caption is higher and takes no click.
};

/// The frame round the pages, and what they ask of the menu.
class MenuFrame {
public:
    static constexpr float caption = 32; ///< The height under a card's picture.

    MenuFrame(Session& opened, MenuPage first) : session(opened), ui(opened.ui()), page(first) {}

    void begin();
    /// Whether the parade is seen. Where a page fills the screen, it is not worth its time.
    bool shows_parade() const { return (page == MenuPage::title && !has_dialog) || ui.roomy(); }
    /// For what only has a footnote: the mouse is there, or the last touch on this page was.
    bool points_at(const Box& box) const;
    /// Shows the title and the way back, and sets `room` and `footer`. Returns what is left of the header.
    Box header(std::string_view title, MenuPage back = MenuPage::title);
    /// In what is left of the footer.
    void footnote(const std::string& text, Colour colour = theme::text);
    /// Calls `each` with the index and the place of so many cards, which scroll in the box.
    void cards(const Box& box, std::size_t count, std::size_t most_columns,
               const std::function<void(std::size_t, const Box&)>& each);
    /// One picture is worked on in each frame.
    void picture(Card& card, const Box& box, Colour tint = {});
    /// With its frame and its title. One that is not open is never clicked.
    Press card(Card& card, const Box& box, const CardLook& look);
    /// Three buttons in a row. Returns whether another was chosen.
    bool difficulty_buttons(const Box& box, game::Difficulty& difficulty);

    Session& session;
    Ui& ui;
    MenuPage page;
    bool has_dialog = false; ///< Over the title page.
    Box room;                ///< Between the header and the footer.
    Box footer;
    /// It starts, unless the player would rather keep a saved battle of that level.
    std::optional<BattleChoice> chosen;

private:
    std::optional<MenuPage> touched_; ///< The page on which the last press began.
    Box cards_window_;                ///< That in which the cards scroll.
    bool developed_ = false;          ///< Whether a card has had this frame's time.
    bool saw_blank_ = false;          ///< Whether a card of this frame has no picture yet.
    bool had_blank_ = false;          ///< The same for the frame before.
};

class Page {
public:
    explicit Page(MenuFrame& menu) : menu_(menu), session_(menu.session), ui_(menu.ui) {}
    Page(const Page&) = delete;
    Page& operator=(const Page&) = delete;
    virtual ~Page() = default;

    virtual void frame() = 0;

protected:
    MenuFrame& menu_;
    Session& session_;
    Ui& ui_;
};

std::unique_ptr<Page> title_page(MenuFrame& menu);
/// The campaign's, or else the packs'.
std::unique_ptr<Page> levels_page(MenuFrame& menu, bool packed);
/// Without a challenge, it shows the map of the day.
std::unique_ptr<Page> challenge_page(MenuFrame& menu, const std::optional<game::Challenge>& challenge);
std::unique_ptr<Page> sandbox_page(MenuFrame& menu);
std::unique_ptr<Page> gallery_page(MenuFrame& menu);

} // namespace throng::view
