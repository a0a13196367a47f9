// The exact numbers that the player is shown.
#include <game/rules/detail/battlefield.hpp>

namespace throng::game {
namespace {

/// Leaves out what goes without saying, and adds to a figure of the same label.
void add_figure(std::vector<Figure>& figures, const Figure& figure) {
    const auto same =
        std::find_if(figures.begin(), figures.end(), [&](const Figure& f) { return f.label == figure.label; });
    if (same != figures.end()) {
        same->value += figure.value;
    } else if (figure.value > figure.if_absent) {
        figures.push_back(figure);
    }
}

} // namespace

std::vector<Figure> figures_of(const Weapon& weapon) {
    std::vector<Figure> figures;
    add_figure(figures, {.label = "Shots", .value = static_cast<double>(weapon.volley), .if_absent = 1});
    for (const Effect& effect : weapon.effects) {
        for (const Figure& figure : figures_of(effect)) {
            add_figure(figures, figure);
        }
    }
    add_figure(figures, {"Area", weapon.centred ? 0 : weapon.area});
    add_figure(figures, {"Lasts", weapon.linger, "s"});
    add_figure(figures, {"Range", weapon.range});
    add_figure(figures, {.label = weapon.range > 0 ? "Reload" : "Cooldown",
                         .value = weapon.reload,
                         .unit = "s",
                         .less_is_better = true});
    figures.push_back(
        {.label = "Hits", .words = weapon.hits == Hits::both ? "ground, air" : std::string(name_of(weapon.hits))});
    return figures;
}

std::vector<Figure> figures_of(const Weapon& weapon, const Level& level) {
    std::vector<Figure> figures = figures_of(weapon);
    const auto push = std::find_if(figures.begin(), figures.end(),
                                   [](const Figure& f) { return f.label == "Throw" || f.label == "Ram"; });
    const double thrown = push != figures.end() ? push->value * level.knockback : 0;
    const double damage = std::round((thrown * ballistics.lift - level.hazards.safe_fall) * level.hazards.landing);
    if (thrown >= ballistics.threshold && damage > 0) {
        figures.insert(push, {"Landing damage, up to", damage, ""});
    }
    return figures;
}

std::vector<Figure> figures_of(const CreepKind& creep, float toughness) {
    std::vector<Figure> figures;
    add_figure(figures, {"Health", creep.health * toughness});
    add_figure(figures, {"Armour", creep.armour});
    add_figure(figures, {"Shield", creep.shield});
    add_figure(figures, {"Speed", creep.usual_speed()});
    if (creep.is_ever(true)) {
        figures.push_back({.label = "Flies", .words = creep.is_ever(false) ? "at times" : "always"});
    }
    add_figure(figures, {"Mass", creep.mass});
    add_figure(figures, {"Attack", creep.attack, "/s"});
    add_figure(figures, {"Bounty", creep.bounty});
    add_figure(figures, {"Lives taken", creep.leak});
    return figures;
}

std::vector<Art> art_of(const Rulebook& rulebook) {
    std::vector<Art> all;
    for (const TowerKind& kind : rulebook.all_towers) {
        for (int grade = 0; grade <= std::ssize(kind.upgrades); ++grade) {
            all.push_back(kind.art_at(grade));
        }
        for (const TowerKind& form : kind.forms) {
            all.push_back(form.art_at(0));
        }
    }
    for (const PowerKind& kind : rulebook.powers) {
        all.push_back(kind.art());
    }
    return all;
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
