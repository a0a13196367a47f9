// The upgrades that a tower has from "like" improve its own numbers by the factors by which they improve the
// original's. It has the original's ends only if it fights as the original does.
#include <game/rules/tower_kind.hpp>

#include <throng/core/described.hpp>
#include <throng/core/spelling.hpp>
#include <throng/reflect/reader.hpp>
#include <throng/scene/json.hpp>

namespace throng::game {
namespace {

/// For a number of which more is better. The original has `from`, and `to` once it is upgraded.
template <class Number>
Number raised(Number own, Number from, Number to) {
    if (own == from) {
        return to;
    }
    return own > 0 && from <= 0 ? std::max(own, to) : own > 0 && to > from ? own * to / from : own;
}

/// For a number of which less is better.
template <class Number>
Number lowered(Number own, Number from, Number to) {
    return own == from ? to : to < from ? own * to / from : own;
}

/// Brings numbers back within what their descriptions allow.
template <class Described>
void keep_in_bounds(Described& described) {
    using meta::FieldType;
    Parameters parameters;
    described.describe(parameters);
    for (const meta::Field& field : parameters.fields()) {
        const bool held = field.type->kind == FieldType::Kind::optional && field.type->count(field.address) > 0;
        const FieldType& type = held ? field.type->item() : *field.type;
        void* const at = held ? field.type->at(field.address, 0) : field.address;
        if (type.kind == FieldType::Kind::number || type.kind == FieldType::Kind::integer) {
            const double number = meta::write(type, at).number;
            meta::read(Value::of_number(std::clamp(number, field.low, field.high)), type, at);
        }
    }
}

Effect strengthened(Effect effect, const Effect& from, const Effect& to) {
    const auto grown = [](float own, float before, float after) {
        return own > 0 ? std::max(own, raised(own, before, after)) : 0;
    };
    // By the speed that is left, so that a strong slow does not become a halt.
    const float slow =
        effect.slow > 0 ? std::max(effect.slow, 1 - lowered(1 - effect.slow, 1 - from.slow, 1 - to.slow)) : 0;
    for (float Effect::*const amount : Effect::amounts()) {
        effect.*amount = grown(effect.*amount, from.*amount, to.*amount);
    }
    effect.slow = slow;
    effect.spread += effect.spread > 0 ? std::max(to.spread - from.spread, 0) : 0;
    effect.seconds = grown(effect.seconds, from.seconds, to.seconds);
    keep_in_bounds(effect);
    return effect;
}

/// The part of an upgrade's effect that is of a sort which `known` lacks; nothing if there is none.
std::optional<Effect> novelty_in(Effect effect, const Effect& known) {
    bool is_new = false;
    for (float Effect::*const amount : Effect::amounts()) {
        effect.*amount = known.*amount > 0 ? 0 : effect.*amount;
        is_new = is_new || effect.*amount > 0;
    }
    effect.apply = known.apply ? Action() : effect.apply;
    effect.spread = effect.burn > 0 ? effect.spread : 0;
    effect.seconds = effect.lasts() ? effect.seconds : 0;
    return is_new || effect.apply ? std::optional(effect) : std::nullopt;
}

std::vector<Effect> strengthened(std::vector<Effect> own, const std::vector<Effect>& from,
                                 const std::vector<Effect>& to) {
    if (to_json(to_value(own)) == to_json(to_value(from))) {
        return to;
    }
    const Effect before = in_all(from);
    const Effect after = in_all(to);
    const Effect known = in_all({in_all(own), before});
    for (Effect& effect : own) {
        effect = strengthened(effect, before, after);
    }
    for (const Effect& effect : to) {
        if (const std::optional<Effect> novelty = novelty_in(effect, known);
            novelty && own.size() < longest_kind_list) {
            own.push_back(*novelty);
        }
    }
    return own;
}

/// An end gives its numbers and its turret outright, so it would undo a change to any of the tower's.
bool suits_same_ends(const Value& changes) {
    static constexpr std::array<std::string_view, 9> harmless{"like",   "name",   "about",     "cost", "stars",
                                                              "radius", "health", "targeting", "ends"};
    return std::ranges::all_of(changes.members, [](const Value::Member& member) {
        return is_remark(member.key) ||
               std::ranges::any_of(harmless, [&](std::string_view key) { return same_word(key, member.key); });
    });
}

/// Its own ends join the original's, or take the place of those of their names. An empty list leaves none.
Named<End> ends_after(const Named<End>& original, const Named<End>& written, const Value& changes) {
    const bool has_own = meta::find_member(changes, "ends") != nullptr;
    Named<End> ends = suits_same_ends(changes) && !written.empty() ? original : Named<End>();
    for (const End& end : has_own ? written : Named<End>()) {
        const End* same = ends.find(end.name);
        (same != nullptr ? ends[same - ends.data()] : ends.emplace_back()) = end;
    }
    return ends;
}

} // namespace

void TowerKind::adapt(const TowerKind& original, const Value& changes) {
    ends = ends_after(original.ends, ends, changes);
    if (meta::find_member(changes, "upgrades") != nullptr) {
        return;
    }
    const Weapon& from = original.weapon;
    for (Upgrade& upgrade : upgrades) {
        for (const auto& [step, number] : {std::pair{&Upgrade::range, &Weapon::range},
                                           {&Upgrade::area, &Weapon::area},
                                           {&Upgrade::linger, &Weapon::linger}}) {
            if (std::optional<float>& to = upgrade.*step) {
                to = raised(weapon.*number, from.*number, *to);
            }
        }
        if (upgrade.reload) {
            upgrade.reload = lowered(weapon.reload, from.reload, *upgrade.reload);
        }
        // What the tower has of its own, the original's upgrades do not take away.
        upgrade.hits = weapon.hits == from.hits ? upgrade.hits : std::nullopt;
        upgrade.sprite = sprite == original.sprite ? upgrade.sprite : "";
        upgrade.shot = shot == original.shot ? upgrade.shot : "";
        upgrade.sound = sound == original.sound ? upgrade.sound : "";
        if (upgrade.effects) {
            upgrade.effects = strengthened(weapon.effects, from.effects, *upgrade.effects);
        }
        keep_in_bounds(upgrade);
    }
}

} // namespace throng::game
