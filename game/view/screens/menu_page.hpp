// What the menu's pages share.
#pragma once

#include <game/rules/challenge.hpp>
#include <game/view/screens/menu_cards.hpp>
#include <game/view/screens/screens.hpp>
#include <game/view/ui/widgets.hpp>

namespace throng::view {

inline constexpr float card_edge = 6;
inline constexpr float card_gap = 12;
inline constexpr Vec2 menu_entry{300, 48};

/// How a page lays its cards out.
struct CardGrid {
    std::size_t columns;
    std::size_t rows;

    std::size_t capacity() const { return columns * rows; }
    Box place(const Box& room, std::size_t index) const;
};

struct CardLook {
    std::string title;
    bool open = true;
    bool chosen = false;
    float kept = 0; ///< Of the caption's width, at its right end.
};

/// The frame round the pages, and what they ask of the menu.
class MenuFrame {
public:
    static constexpr float caption = 32; ///< The height under a card's picture.

    MenuFrame(Session& opened, MenuPage first) : session(opened), ui(opened.ui()), page(first) {}

    void begin();
    /// Between the header and the footer.
    Box room() const;
    /// Dims the parade, and shows the title and the way back. Returns the room that is left in the header.
    Box header(std::string_view title, MenuPage back = MenuPage::title);
    void footnote(const std::string& text, Colour colour = theme::text);
    /// The cards in sight, as the first and one past the last. If there are more, a button moves `first` on.
    std::pair<std::size_t, std::size_t> in_sight(const CardGrid& grid, std::size_t cards, std::size_t& first);
    /// One picture is worked on in each frame.
    void picture(Card& card, const Box& box, Colour tint = {});
    /// With its frame and its title. One that is not open is never clicked.
    Press card(Card& card, const Box& box, const CardLook& look);
    /// Three buttons in a row. Returns whether another was chosen.
    bool difficulty_buttons(const Box& box, game::Difficulty& difficulty);

    Session& session;
    Ui& ui;
    MenuPage page;
    /// It starts, unless the player would rather keep a saved battle of that level.
    std::optional<BattleChoice> chosen;

private:
    bool developed_ = false; ///< Whether a card has had this frame's time.
    bool saw_blank_ = false; ///< Whether a card of this frame has no picture yet.
    bool had_blank_ = false; ///< The same for the frame before.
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

/// One of `count` equal parts of a row.
Box part_of_row(const Box& row, std::size_t index, std::size_t count, float gap = 6);

std::unique_ptr<Page> title_page(MenuFrame& menu);
/// The campaign's, or else the packs'.
std::unique_ptr<Page> levels_page(MenuFrame& menu, bool packed);
/// Without a challenge, it shows the map of the day.
std::unique_ptr<Page> challenge_page(MenuFrame& menu, const std::optional<game::Challenge>& challenge);
std::unique_ptr<Page> sandbox_page(MenuFrame& menu);
std::unique_ptr<Page> gallery_page(MenuFrame& menu);

} // namespace throng::view
