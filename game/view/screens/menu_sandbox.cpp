// The page on which a sandbox's map and creeps are picked.
#include <game/view/screens/menu_page.hpp>

#include <game/rules/plain_words.hpp>
#include <game/rules/sandboxed.hpp>

#include <set>

namespace throng::view {
namespace {

class SandboxPage final : public Page {
public:
    explicit SandboxPage(MenuFrame& menu) : Page(menu), cards_(level_cards(game::campaign())) {
        cards_.insert(cards_.begin(), generated_card());
        cards_.insert(cards_.begin(), Card("ring", game::sandbox_file()));
        const Scene ring = cards_.front().scene(session_.registry());
        if (const auto* level = ring.section<game::Level>()) {
            for (const game::Group& group : level->waves.front().groups) {
                creeps_.insert(group.creep);
            }
        }
        pick(0);
    }

    void frame() override {
        constexpr CardGrid grid{5, 3};
        constexpr float tray_height = 68;
        const Box header = menu_.header("Sandbox");
        const Box room = menu_.room();
        footnote_ = creeps_.empty() ? "Pick at least one kind of creep."
                                    : "Pick a map and its creeps. Everything is free, and a slider sets the crowd.";
        if (button(ui_, box_at({header.max.x - 366, header.min.y}, {190, 42}),
                   {.name = "New map", .icon = "icon_again", .label = "Generate a map"})) {
            cards_[generated] = generated_card();
            pick(generated);
            first_ = 0;
        }
        if (button(ui_, {{header.max.x - 170, header.min.y}, header.max},
                   {.name = "Start",
                    .icon = "icon_play",
                    .key = enter,
                    .main = !creeps_.empty(),
                    .enabled = !creeps_.empty()})) {
            start();
        }
        const Box maps{room.min, room.max - Vec2(0, tray_height + card_gap)};
        for (auto [index, end] = menu_.in_sight(grid, cards_.size(), first_); index < end; ++index) {
            const std::string title =
                index == 0 ? "The Ring" : (index == generated ? "A generated map" : cards_[index].title());
            if (menu_.card(cards_[index], grid.place(maps, index), {.title = title, .chosen = index == picked_})
                    .clicked) {
                pick(index);
            }
        }
        creep_tray({{room.min.x, room.max.y - tray_height}, room.max});
        menu_.footnote(footnote_);
    }

private:
    static constexpr std::size_t generated = 1; ///< Its card.

    Card generated_card() {
        challenge_ = {game::Challenge::random_map()};
        return {"generated", "", level_text(challenge_)};
    }

    /// The tray then has the level's own creeps too.
    void pick(std::size_t index) {
        try {
            const Scene scene = cards_[index].scene(session_.registry());
            const auto* const level = scene.section<game::Level>();
            // The menu could not draw a sprite that only the level has.
            const bool drawable = level != nullptr && scene.sprites.empty() && scene.files.empty();
            kinds_ = game::rulebook_of(drawable ? *level : game::Level{}, session_.registry()).creeps;
            std::erase_if(creeps_, [&](const std::string& name) { return kinds_.find(name) == nullptr; });
            picked_ = index;
        } catch (const Error& error) {
            session_.notify(game::in_plain_words(error));
        }
    }

    void creep_tray(const Box& tray) {
        panel(ui_, tray);
        for (std::size_t index = 0; index < kinds_.size(); ++index) {
            const game::CreepKind& kind = kinds_[index];
            const bool picked = creeps_.contains(kind.name);
            const Box box = part_of_row(tray.grown(-8), index, kinds_.size(), 4);
            const Press press = ui_.area("Creep " + kind.name, box);
            const Box face = button_face(ui_, box, picked ? theme::button_chosen : theme::button, press);
            ui_.icon(kind.sprite, {.at = point_of(face), .size = std::min(size_of(face).x, size_of(face).y) - 8});
            if (press.hovered) {
                footnote_ = game::title_of(kind.name) + ": " + kind.about;
            }
            if (press.clicked && creeps_.erase(kind.name) == 0) {
                creeps_.insert(kind.name);
            }
        }
    }

    void start() {
        const auto challenge = picked_ == generated ? std::optional(challenge_) : std::nullopt;
        session_.go([challenge, file = cards_[picked_].file(),
                     creeps = std::vector(creeps_.begin(), creeps_.end())](Session& session) {
            return battle_screen(session, {.file = challenge ? store_level(*challenge, session.folder()).file : file,
                                           .settings = {session.settings()},
                                           .adapt = [creeps, &session](Scene& scene) {
                                               game::make_sandbox(scene, creeps, session.registry());
                                           }});
        });
    }

    std::vector<Card> cards_;
    Named<game::CreepKind> kinds_;
    game::Challenge challenge_;
    std::set<std::string> creeps_;
    std::size_t picked_ = 0;
    std::size_t first_ = 0;
    std::string footnote_;
};

} // namespace

std::unique_ptr<Page> sandbox_page(MenuFrame& menu) {
    return std::make_unique<SandboxPage>(menu);
}

} // namespace throng::view
