#include <game/view/screens/menu_page.hpp>

namespace throng::view {
namespace {

class GalleryPage final : public Page {
public:
    using Page::Page;

    void frame() override {
        constexpr CardGrid grid{4, 3};
        menu_.header("Gallery");
        menu_.footnote("Scenes to watch and to bomb. Each is a short JSON file in data/scenes.");
        for (auto [index, end] = menu_.in_sight(grid, cards_.size(), first_); index < end; ++index) {
            Card& card = cards_[index];
            if (menu_.card(card, grid.place(menu_.room(), index), {card.title()}).clicked) {
                session_.go([file = card.file()](Session& session) {
                    return scene_screen(session, load_scene(file, session.registry()), MenuPage::gallery);
                });
            }
        }
    }

private:
    std::vector<Card> cards_ = gallery_cards();
    std::size_t first_ = 0;
};

} // namespace

std::unique_ptr<Page> gallery_page(MenuFrame& menu) {
    return std::make_unique<GalleryPage>(menu);
}

} // namespace throng::view
