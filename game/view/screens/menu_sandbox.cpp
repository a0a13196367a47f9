// The page on which a sandbox's map and creeps are picked.
#include <game/view/screens/menu_page.hpp>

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
        Box header = menu_.header("Sandbox");
        footnote_ = creeps_.empty() ? "Pick at least one kind of creep."
                                    : "Pick a map and its creeps. Everything is free, and a slider sets the crowd.";
        const bool tight = size_of(header).x < 366;
        const Box start_box = cut_right(header, std::min(size_of(header).x - Ui::finger_size - 6, 170.F), 6);
        if (button(ui_, cut_right(header, tight ? Ui::finger_size : 190),
                   {.name = "New map", .icon = "icon_again", .bare = tight, .label = "Generate a map"})) {
            cards_[generated] = generated_card();
            pick(generated);
            fresh_ = true;
        }
        if (button(ui_, start_box,
                   {.name = "Start",
                    .icon = "icon_play",
                    .key = enter,
                    .main = !creeps_.empty(),
                    .enabled = !creeps_.empty()})) {
            start();
        }
        creep_tray();
        menu_.cards(menu_.room, cards_.size(), 5, [this](std::size_t index, const Box& box) {
            const std::string title =
                index == 0 ? "The Ring" : (index == generated ? "A generated map" : cards_[index].title());
            if (index == picked_ && std::exchange(fresh_, false)) {
                ui_.reveal(box);
            }
            if (menu_.card(cards_[index], box, {.title = title, .chosen = index == picked_}).clicked) {
                pick(index);
            }
        });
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
            session_.complain(error);
        }
    }

    /// Takes its place from the bottom of the room. What does not fit scrolls sideways.
    void creep_tray() {
        constexpr float least_width = 62;
        constexpr float rim = 6;
        constexpr float gap = 4;
        const float width = size_of(menu_.room).x - 2 * rim;
        Tiling tiling{width, count_fitting(width, least_width, gap), 58, gap};
        const std::size_t rows =
            std::clamp<std::size_t>(tiling.rows(kinds_.size()), 1, ui_.low() || ui_.roomy() ? 1 : 3);
        tiling.columns = std::max<std::size_t>((kinds_.size() + rows - 1) / rows, 1);
        tiling.width = std::max(width, static_cast<float>(tiling.columns) * (least_width + gap) - gap);
        const Box tray = cut_bottom(menu_.room, tiling.size(kinds_.size()).y + 2 * rim, 8);
        panel(ui_, tray);
        const Vec2 corner = ui_.begin_scroll("Creeps", tray.grown(-rim), tiling.size(kinds_.size()));
        for (std::size_t index = 0; index < kinds_.size(); ++index) {
            const game::CreepKind& kind = kinds_[index];
            const bool picked = creeps_.contains(kind.name);
            const Box box = tiling.cell(corner, index);
            const Press press = ui_.area("Creep " + kind.name, box);
            const Box face = button_face(ui_, box, picked ? theme::button_chosen : theme::button, press);
            ui_.icon(kind.sprite, {.at = point_of(face, {0.5F, 0.37F}), .size = 36});
            const Font font = size_of(face).x < 72 ? Font::tiny : Font::small;
            ui_.text(point_of(face, {0.5F, 0.83F}),
                     shortened(ui_, game::title_of(kind.name), size_of(face).x - 2, font),
                     {font, theme::text, centred});
            if (press.pointed) {
                footnote_ = game::title_of(kind.name) + ": " + kind.about;
            }
            if (press.clicked && creeps_.erase(kind.name) == 0) {
                creeps_.insert(kind.name);
            }
        }
        ui_.end_scroll();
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
    bool fresh_ = false; ///< It has yet to scroll to the map that was generated.
    std::string footnote_;
};

} // namespace

std::unique_ptr<Page> sandbox_page(MenuFrame& menu) {
    return std::make_unique<SandboxPage>(menu);
}

} // namespace throng::view
