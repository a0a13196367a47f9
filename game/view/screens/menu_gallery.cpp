#include <game/view/screens/menu_page.hpp>

namespace throng::view {
namespace {

class GalleryPage final : public Page {
public:
    using Page::Page;

    void frame() override {
        menu_.header("Gallery");
        menu_.footnote("Scenes to watch and to bomb. Each is a short JSON file in data/scenes.");
        menu_.cards(menu_.room, cards_.size(), 4, [this](std::size_t index, const Box& box) {
            Card& card = cards_[index];
            if (menu_.card(card, box, {card.title()}).clicked) {
                session_.go([file = card.file()](Session& session) {
                    return scene_screen(session, load_scene(file, session.registry()), MenuPage::gallery);
                });
            }
        });
    }

private:
    std::vector<Card> cards_ = gallery_cards();
};

} // namespace

std::unique_ptr<Page> gallery_page(MenuFrame& menu) {
    return std::make_unique<GalleryPage>(menu);
}

} // namespace throng::view
