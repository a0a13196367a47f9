#include <game/view/hud/novelties.hpp>

#include <game/view/hud/battle_hud.hpp>

#include <throng/geometry/network.hpp>

namespace throng::view {
namespace {

constexpr float novelty_width = 372;
/// Between two waves. A newcomer who is offered everything at once meets the rest after later ones.
constexpr std::size_t most_cards = 3;

Vec2 card_corner(const Box& room, float place) {
    return point_of({room.min + Vec2(std::min(novelty_width, size_of(room).x), 0), room.max}, {place, 1});
}

/// The rightmost of those where a card hides fewest lairs and gates.
float clearest_place(const game::Battle& battle, const Camera& camera, float unit, const Box& room) {
    constexpr float usual_height = 130;
    constexpr float verge = 50;
    const Paths& paths = battle.simulation().paths();
    std::vector<Vec2> sights;
    for (const PathRef& path : entrances_of(paths)) {
        sights.push_back(path->waylines().front().at);
    }
    for (const Box& gate : gates_of(battle)) {
        sights.push_back(point_of(gate));
    }
    return std::ranges::min({1.F, 0.75F, 0.5F, 0.25F, 0.F}, {}, [&](float place) {
        const Vec2 corner = card_corner(room, place);
        const Box card = Box{corner - Vec2(novelty_width, usual_height), corner}.grown(verge);
        return std::ranges::count_if(sights, [&](Vec2 sight) { return card.contains(camera.to_screen(sight) / unit); });
    });
}

} // namespace

void Novelties::frame(const game::Battle& battle, const Camera& camera, const Box& room, bool in_the_way) {
    if (battle.fighting() || battle.outcome() != game::Outcome::running) {
        put_away(shown_ ? 1 : 0);
        gathered_after_.reset();
        return;
    }
    if (std::exchange(gathered_after_, battle.wave()) != battle.wave()) {
        gather(battle);
        cards_left_ = std::min(waiting_.size(), most_cards);
        place_ = clearest_place(battle, camera, session_.ui().unit(), room);
    }
    if (!in_the_way && cards_left_ > 0) {
        show(card_corner(room, place_), std::min(novelty_width, size_of(room).x));
    }
}

/// Those of the next wave come first. Those of earlier waves are there for a player who called them without a break.
void Novelties::gather(const game::Battle& battle) {
    const game::Rulebook& rulebook = battle.rulebook();
    waiting_.clear();
    const auto add = [&](Entry entry) {
        if (!battle.is_locked(entry.stars) && !session_.profile().has_seen(entry.key) &&
            std::ranges::count(waiting_, entry.key, &Entry::key) == 0) {
            waiting_.push_back(std::move(entry));
        }
    };
    std::vector<Herd> herds;
    for (int wave = std::min(battle.wave() + 1, static_cast<int>(battle.level().waves.size())); wave > 0; --wave) {
        for (const game::Group& group : battle.level().waves[wave - 1].groups) {
            add_to(herds, rulebook.creeps.find(group.creep), group.count);
        }
    }
    for (const Herd& herd : herds) {
        add(entry_of(*herd.kind));
    }
    for (const game::TowerKind& kind : rulebook.towers) {
        add(entry_of(kind, battle.level()));
    }
    for (const game::PowerKind& kind : rulebook.powers) {
        add(entry_of(kind, battle.level()));
    }
}

void Novelties::show(Vec2 corner, float width) {
    constexpr float picture = 64;
    constexpr float padding = 12;
    Ui& ui = session_.ui();
    const Entry& entry = waiting_.front();
    const TextStyle style{Font::small, theme::text, top_left, width - picture - 3 * padding};
    const std::string about = shortened(ui, entry.tip.text, 5 * style.wrap, Font::small);
    const Vec2 answer{124, ui.target(32)};
    const Box box{corner - Vec2(width, std::max(ui.measure(about, style).y + 30, picture) + 28 + answer.y), corner};
    panel(ui, box);
    ui.outline(box, theme::gold, 10, 1.5F);
    const Box inside = box.grown(-padding);
    portrait(ui, inside.min + picture / 2, picture, entry);
    const Vec2 text = inside.min + Vec2(picture + padding, 0);
    ui.text(text + Vec2(0, 10), shortened(ui, entry.tip.title, style.wrap, Font::heading),
            {Font::heading, theme::gold});
    ui.text(text + Vec2(0, 27), about, style);
    std::string caption = entry.caption;
    caption[0] = static_cast<char>(std::tolower(caption[0]));
    const Box last = box_at(inside.max + Vec2(0, 4) - answer, answer);
    ui.text({inside.min.x, point_of(last).y - 1}, "New " + caption, {Font::small, theme::faint});
    shown_ = true;
    if (button(ui, last,
               {.name = "Got it",
                .font = Font::small,
                .label = cards_left_ > 1 ? "Next (" + std::to_string(cards_left_ - 1) + " more)" : "Got it"})) {
        put_away(1);
    } else if (waiting_.size() > 1 &&
               button(ui, box_at(last.min - Vec2(88, 0), {84, answer.y}), {.name = "Skip all", .font = Font::small})) {
        put_away(waiting_.size());
    }
}

void Novelties::put_away(std::size_t count) {
    cards_left_ -= std::min(count, cards_left_);
    for (; count > 0 && !waiting_.empty(); --count) {
        session_.profile().note_seen(waiting_.front().key);
        waiting_.erase(waiting_.begin());
    }
    shown_ = false;
}

} // namespace throng::view
