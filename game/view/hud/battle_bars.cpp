// The panels along the top and the bottom of a battle.
#include <game/view/hud/battle_hud.hpp>

namespace throng::view {
namespace {

constexpr float bar_padding = 6;
constexpr float widest_card = 74;
constexpr std::string_view tower_keys = "123456789";
constexpr std::string_view power_keys = "qwer";
constexpr double least_crowd = 100;
/// Behind the picture of a creep that walks, and of one that flies.
constexpr Colour earth{214, 194, 148};
constexpr Colour sky{150, 208, 245};

int key_at(std::string_view keys, std::size_t index) {
    return index < keys.size() ? keys[index] : 0;
}

/// The groups of one kind of creep, as one.
std::vector<game::Group> by_kind(const game::Wave& wave) {
    std::vector<game::Group> kinds;
    for (const game::Group& group : wave.groups) {
        const auto same = std::find_if(kinds.begin(), kinds.end(),
                                       [&](const game::Group& other) { return other.creep == group.creep; });
        if (same == kinds.end()) {
            kinds.push_back(group);
        } else {
            same->count = static_cast<int>(std::min<std::int64_t>(std::int64_t{same->count} + group.count, INT32_MAX));
            same->toughness = std::max(same->toughness, group.toughness);
        }
    }
    return kinds;
}

/// The slider goes by equal factors, and stops at numbers of two figures.
int crowd_at(float share) {
    const double exact = least_crowd * std::pow(game::largest_crowd / least_crowd, share);
    const double unit = std::pow(10, std::floor(std::log10(exact)) - 1);
    return std::min(static_cast<int>(std::lround(std::round(exact / unit) * unit)), game::largest_crowd);
}

} // namespace

std::vector<TipRow> rows_of(const std::vector<game::Figure>& figures, const std::vector<game::Figure>& next) {
    const auto text = [](const game::Figure& figure) {
        return !figure.words.empty() ? figure.words
                                     : exact_text(figure.value) + (figure.unit == "s" ? " " : "") + figure.unit;
    };
    std::vector<TipRow> rows;
    rows.reserve(figures.size());
    for (const game::Figure& figure : figures) {
        rows.push_back({figure.label, text(figure)});
    }
    for (const game::Figure& figure : next) {
        const auto same =
            std::find_if(rows.begin(), rows.end(), [&](const TipRow& row) { return row.label == figure.label; });
        if (same == rows.end()) {
            rows.push_back({figure.label, "0", text(figure)});
        } else if (same->value != text(figure)) {
            same->next = text(figure);
        }
    }
    return rows;
}

void BattleHud::status_panel() {
    struct Entry {
        const char* icon;
        std::string text;
        Colour colour;
    };
    if (battle_.lives() < lives_seen_) {
        hurt_until_ = ui_.time() + 0.3F;
    }
    lives_seen_ = battle_.lives();
    const std::optional<int> waves = battle_.wave_count();
    const std::string wave =
        std::to_string(skipped_ + battle_.wave()) + (waves ? " / " + std::to_string(skipped_ + *waves) : ", endless");
    std::vector<Entry> entries{
        {"icon_life", whole_text(std::ceil(battle_.lives())), ui_.time() < hurt_until_ ? theme::bad : theme::text},
        {"icon_gold", whole_text(battle_.gold()), theme::gold},
        {"icon_wave", wave, theme::text}};
    if (battle_.crowd()) {
        entries = {{"icon_wave", "Sandbox: everything is free", theme::gold}};
    }
    const auto width_of = [&](const Entry& entry) {
        return 48 + std::max(std::ceil(ui_.measure(entry.text, {Font::heading}).x / 24) * 24, 48.F);
    };
    float width = 6;
    for (const Entry& entry : entries) {
        width += width_of(entry);
    }
    const Box box = box_at(Vec2(screen_margin), {width, top_bar - screen_margin - 2});
    panel(ui_, box);
    Vec2 at = point_of(box, {0, 0.5F}) + Vec2(24, 0);
    for (const Entry& entry : entries) {
        ui_.icon(entry.icon, {.at = at, .size = 25});
        ui_.text(at + Vec2(19, 0), entry.text, {Font::heading, entry.colour});
        at.x += width_of(entry);
    }
}

void BattleHud::shop(const Box& box) {
    constexpr float between = 12;
    const game::Rulebook& rulebook = battle_.rulebook();
    const auto cards = static_cast<float>(rulebook.towers.size() + rulebook.powers.size());
    if (cards == 0) {
        return;
    }
    const float divider = rulebook.powers.empty() || rulebook.towers.empty() ? 0 : between;
    const float pitch = std::min((size_of(box).x - 2 * bar_padding - divider + 4) / cards, widest_card + 4);
    panel(ui_, box_at(box.min, {cards * pitch + divider + 2 * bar_padding - 4, size_of(box).y}));
    Vec2 corner = box.min + bar_padding;
    const Vec2 size{pitch - 4, size_of(box).y - 2 * bar_padding};
    for (std::size_t i = 0; i < rulebook.towers.size(); ++i, corner.x += pitch) {
        tower_card(box_at(corner, size), i);
    }
    corner.x += divider;
    for (std::size_t i = 0; i < rulebook.powers.size(); ++i, corner.x += pitch) {
        power_card(box_at(corner, size), i);
    }
}

/// Returns the card's face, to be filled.
Box BattleHud::card(const Box& box, const std::string& name, int key, Hand hand, const Tip& about) {
    const Press press = ui_.area(name, box);
    if (press.clicked || ui_.take_key(key)) {
        hand_ = hand_ == hand ? Hand{} : hand;
        selected_ = {};
        tapped_.reset();
    }
    const Box face = button_face(ui_, box, hand_ == hand ? theme::button_chosen : theme::button, press);
    if (key != 0) {
        ui_.text(face.min + Vec2(8, 10), std::string(1, static_cast<char>(std::toupper(key))),
                 {Font::small, theme::faint, centred});
    }
    ui_.text(point_of(face, {0.5F, 1}) - Vec2(0, 24), shortened(ui_, name, size_of(face).x - 4, Font::small),
             {Font::small, theme::text, centred});
    if (press.hovered) {
        tip(ui_, box, about);
    }
    return face;
}

void BattleHud::tower_card(const Box& box, std::size_t index) {
    const game::TowerKind& kind = battle_.rulebook().towers[index];
    const std::string name = game::title_of(kind.name);
    const Box face = card(box, name, key_at(tower_keys, index), {Hand::Holds::tower, index},
                          {name, kind.about, rows_of(game::figures_of(kind.weapon, battle_.level()))});
    const bool affordable = battle_.crowd() || battle_.gold() >= kind.cost;
    ui_.icon(kind.sprite, {.at = point_of(face, {0.5F, 0}) + Vec2(0, 21),
                           .size = 46,
                           .degrees = -35,
                           .tint = theme::faded({}, affordable ? 1 : 0.45F)});
    ui_.text(point_of(face, {0.5F, 1}) - Vec2(0, 9), battle_.crowd() ? "free" : exact_text(kind.cost),
             {Font::small, affordable ? theme::gold : theme::bad, centred});
}

void BattleHud::power_card(const Box& box, std::size_t index) {
    const game::PowerKind& kind = battle_.rulebook().powers[index];
    const std::string name = game::title_of(kind.name);
    const Box face = card(box, name, key_at(power_keys, index), {Hand::Holds::power, index},
                          {name, kind.about, rows_of(game::figures_of(kind.weapon, battle_.level()))});
    const double wait = battle_.cooldown(kind.name);
    ui_.icon(
        kind.sprite,
        {.at = point_of(face, {0.5F, 0}) + Vec2(0, 21), .size = 32, .tint = theme::faded({}, wait > 0 ? 0.45F : 1)});
    if (wait > 0) {
        const auto share = static_cast<float>(std::min(wait / kind.weapon.reload, 1.));
        const Box bar = box_at(face.min + Vec2(8, 36), {size_of(face).x - 16, 4});
        ui_.fill(bar, theme::well, 2);
        ui_.fill({bar.min, point_of(bar, {1 - share, 1})}, theme::gold, 2);
    }
    ui_.text(point_of(face, {0.5F, 1}) - Vec2(0, 9), wait > 0 ? whole_text(std::ceil(wait)) + " s" : "ready",
             {Font::small, wait > 0 ? theme::faint : theme::good, centred});
}

void BattleHud::wave_panel(const Box& box) {
    constexpr float button_width = 156;
    panel(ui_, box);
    const Box inside = box.grown(-bar_padding);
    const std::optional<game::Wave> wave = battle_.next_wave();
    if (!wave) {
        const std::int64_t left = battle_.census().alive + battle_.creeps_to_come();
        ui_.text(point_of(box, {0.5F, 0.34F}), "The last wave", {Font::heading, theme::gold, centred});
        ui_.text(point_of(box, {0.5F, 0.68F}), count_text(left, "creep") + " left", {Font::body, theme::text, centred});
        return;
    }
    const Box call = box_at({inside.max.x - button_width, inside.min.y}, {button_width, 45});
    wave_preview({inside.min + Vec2(4, 0), {call.min.x - 4, inside.max.y}}, *wave);
    const double bonus = battle_.early_bonus();
    const std::string label =
        battle_.fighting() ? "Call early" + (bonus >= 1 ? " +" + whole_text(bonus) : "") : "Start wave";
    if (button(ui_, call,
               {.name = "Start wave",
                .key = 'n',
                .main = !battle_.fighting() && !replay_,
                .enabled = !replay_,
                .font = battle_.fighting() || replay_ ? Font::small : Font::body,
                .label = replay_ ? "This is a replay" : label})) {
        give({.call = true});
    }
    bool& automatic = session_.preferences().auto_start;
    if (button(ui_, {{call.min.x, call.max.y + 3}, inside.max},
               {.name = "Auto-start",
                .key = 'a',
                .chosen = automatic,
                .enabled = !replay_,
                .font = Font::small,
                .label = automatic ? "Auto-start on" : "Auto-start off"})) {
        automatic = !automatic;
        session_.store_preferences();
    }
}

void BattleHud::wave_preview(const Box& box, const game::Wave& wave) {
    ui_.text(box.min + Vec2(0, 8), "Next: wave " + std::to_string(skipped_ + battle_.wave() + 1),
             {Font::small, theme::faint});
    const std::vector<game::Group> kinds = by_kind(wave);
    const bool two_rows = kinds.size() > 4;
    const std::size_t columns = two_rows ? std::max<std::size_t>((kinds.size() + 1) / 2, 3) : 4;
    const Vec2 cell{size_of(box).x / static_cast<float>(columns), two_rows ? 29 : 54};
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        const game::CreepKind* kind = battle_.rulebook().creeps.find(kinds[i].creep);
        if (kind == nullptr) {
            continue;
        }
        const Box place = box_at(box.min + Vec2(0, 18) + cell * Vec2(i % columns, i / columns), cell);
        const double count = kinds[i].count;
        const std::string text =
            count >= 1000 && (two_rows || count >= 10'000)
                ? exact_text(count >= 10'000 || columns > 3 ? std::round(count / 1000) : std::round(count / 100) / 10) +
                      "k"
                : whole_text(count);
        const bool flies = kind->is_ever(true);
        const Vec2 middle = two_rows ? point_of(place, {0, 0.5F}) + Vec2(11, 0) : point_of(place, {0.5F, 0.35F});
        ui_.circle(middle, two_rows ? 11 : 18, flies ? sky : earth, {0, 0, 0, 0});
        ui_.icon(kind->sprite, {.at = middle, .size = two_rows ? 20.F : 31.F});
        if (flies) {
            ui_.icon("icon_wing", {.at = middle + Vec2(1, -1) * (two_rows ? 8.F : 13.F), .size = two_rows ? 12.F : 17.F});
        }
        ui_.text(two_rows ? point_of(place, {0, 0.5F}) + Vec2(24, 0) : point_of(place, {0.5F, 0.87F}), text,
                 {Font::small, theme::text, {two_rows ? 0 : 0.5F, 0.5F}});
        if (ui_.area("creep " + kind->name, place).hovered) {
            tip(ui_, {{place.min.x, box.min.y}, place.max},
                {game::title_of(kind->name) + " × " + whole_text(count), kind->about,
                 rows_of(game::figures_of(*kind, kinds[i].toughness))});
        }
    }
}

void BattleHud::crowd_panel(const Box& box, int crowd) {
    panel(ui_, box);
    const Box inside = box.grown(-14);
    const double shown = crowd_wanted_.value_or(crowd);
    auto share = static_cast<float>(std::log(std::max(shown, least_crowd) / least_crowd) /
                                    std::log(game::largest_crowd / least_crowd));
    ui_.text(inside.min + Vec2(0, 10), "Crowd", {Font::body, theme::faint});
    ui_.text({inside.max.x, inside.min.y + 10}, whole_text(shown), {Font::heading, theme::gold, flush_right});
    if (slider(ui_, "Crowd", {{inside.min.x, inside.max.y - 30}, inside.max + Vec2(0, 6)}, share)) {
        crowd_wanted_ = crowd_at(share);
    } else if (crowd_wanted_ && !ui_.input().down) {
        give({.crowd = crowd_wanted_});
        crowd_wanted_.reset();
    }
}

} // namespace throng::view
