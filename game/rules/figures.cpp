// The exact numbers that the player is shown.
#include <game/rules/detail/battlefield.hpp>

#include <throng/script/script.hpp>

namespace throng::game {
namespace {

class Figures {
public:
    /// Leaves out a zero, and adds to a figure of the same label.
    void add(const std::string& label, double value, const char* unit = "") {
        const auto same = std::find_if(list.begin(), list.end(), [&](const Figure& f) { return f.label == label; });
        if (same != list.end()) {
            same->value += value;
        } else if (value > 0) {
            list.push_back({label, value, unit});
        }
    }

    std::vector<Figure> list;
};

/// A script goes by its file.
std::string name_of(const Action& action) {
    const auto* script = action.get<Script>();
    const std::string file = script != nullptr ? script->file.substr(script->file.rfind('/') + 1) : "";
    return script != nullptr ? file.substr(0, file.rfind('.')) : std::string(action.type());
}

void add_effect(Figures& figures, const Effect& effect) {
    const auto lasting = [&](bool has, const std::string& label) { figures.add(label, has ? effect.seconds : 0, "s"); };
    figures.add("Damage", effect.damage);
    figures.add("Throw", effect.push);
    figures.add("Pull", effect.pull);
    figures.add("Slow", std::round(effect.slow * 100), "%");
    lasting(effect.slow > 0, "Slows for");
    figures.add("Fire", effect.burn, "/s");
    lasting(effect.burn > 0, "Burns for");
    figures.add("Leaps", effect.spread);
    figures.add("Fear", std::round(effect.scare * 100), "%");
    lasting(effect.scare > 0, "Scares for");
    lasting(static_cast<bool>(effect.apply), title_of(name_of(effect.apply)) + " for");
}

} // namespace

std::vector<Figure> figures_of(const Weapon& weapon) {
    Figures figures;
    for (const Effect& effect : weapon.effects) {
        add_effect(figures, effect);
    }
    figures.add("Area", weapon.centred ? 0 : weapon.area);
    figures.add("Lasts", weapon.linger, "s");
    figures.add("Range", weapon.range);
    figures.add(weapon.range > 0 ? "Reload" : "Cooldown", weapon.reload, "s");
    return figures.list;
}

std::vector<Figure> figures_of(const Weapon& weapon, const Level& level) {
    std::vector<Figure> figures = figures_of(weapon);
    const auto push = std::find_if(figures.begin(), figures.end(), [](const Figure& f) { return f.label == "Throw"; });
    const double thrown = push != figures.end() ? push->value * level.knockback : 0;
    const double damage = std::round((thrown * ballistics.lift - level.hazards.safe_fall) * level.hazards.landing);
    if (thrown >= ballistics.threshold && damage > 0) {
        figures.insert(push, {"Landing damage, up to", damage, ""});
    }
    return figures;
}

std::vector<Figure> figures_of(const CreepKind& creep, float toughness) {
    Figures figures;
    figures.add("Health", creep.health * toughness);
    figures.add("Armour", creep.armour);
    figures.add("Speed", (creep.speed.low + creep.speed.high) / 2);
    figures.add("Mass", creep.mass);
    figures.add("Attack", creep.attack, "/s");
    figures.add("Bounty", creep.bounty);
    figures.add("Lives taken", creep.leak);
    return figures.list;
}

std::string title_of(std::string_view name) {
    std::string title(name);
    std::replace(title.begin(), title.end(), '_', ' ');
    if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') {
        title[0] = static_cast<char>(title[0] - 'a' + 'A');
    }
    return title;
}

} // namespace throng::game
