#include <game/rules/tower_kind.hpp>

namespace throng::game {
namespace {

constexpr double shortest_reload = 0.01;
constexpr double longest_time = 3600;
constexpr double longest_reach = 1e5;

void describe_blow(Parameters& p, Weapon& weapon) {
    p("delay", weapon.delay, "Added to the time before a shot strikes").unit("s").between(0, longest_time);
    p("linger", weapon.linger, "A shot stays this long, and strikes ten times a second")
        .unit("s")
        .between(0, longest_time);
    p("roll", weapon.roll, "The speed at which a shot that lingers rolls on").unit("units/s").between(0, 1e4);
    p("hits", weapon.hits, "Whether it strikes creeps that walk, those that fly, or both");
    p("effects", weapon.effects, "What a shot does to those it hits, in order").items(0, longest_kind_list).required();
}

void describe_own_art(Parameters& p, std::string& shot, std::string& sound) {
    p("shot", shot, "A sprite's name or a picture file, facing right, in place of the look's shot").names("sprite");
    p("sound", sound, "A WAV or Ogg file, played as it fires, in place of the look's sound").names("file");
}

} // namespace

void Upgrade::describe(Parameters& p) {
    p("cost", cost, "Its price").at_least(0).required();
    p("range", range, "The new range").unit("units").between(1, longest_reach);
    p("reload", reload, "The new time between shots").unit("s").between(shortest_reload, longest_time);
    p("area", area, "The new radius of a shot").unit("units").between(0, longest_reach);
    p("linger", linger, "The new time that a shot stays").unit("s").between(0, longest_time);
    p("hits", hits, "Whom it now strikes");
    p("effects", effects, "These take the place of all the old effects").items(0, longest_kind_list);
    p("sprite", sprite, "The new turret").names("sprite");
    p("shot", shot, "The new sprite of its shot").names("sprite");
    p("sound", sound, "The new WAV or Ogg file").names("file");
}

Weapon TowerKind::weapon_at(int grade) const {
    if (grade < 0 || grade > std::ssize(upgrades)) {
        throw Error("the tower '" + name + "' has no grade " + std::to_string(grade));
    }
    Weapon result = weapon;
    for (const Upgrade& upgrade : std::span(upgrades).first(grade)) {
        result.range = upgrade.range.value_or(result.range);
        result.reload = upgrade.reload.value_or(result.reload);
        result.area = upgrade.area.value_or(result.area);
        result.linger = upgrade.linger.value_or(result.linger);
        result.hits = upgrade.hits.value_or(result.hits);
        result.effects = upgrade.effects.value_or(result.effects);
    }
    return result;
}

Art TowerKind::art_at(int grade) const {
    Art art{sprite, shot, sound};
    for (int index = 0; index < grade; ++index) {
        const Upgrade& upgrade = upgrades.at(index);
        art = {upgrade.sprite.empty() ? art.sprite : upgrade.sprite, upgrade.shot.empty() ? art.shot : upgrade.shot,
               upgrade.sound.empty() ? art.sound : upgrade.sound};
    }
    return art;
}

void TowerKind::describe(Parameters& p) {
    p("about", about, "A line for the player");
    p("sprite", sprite, "Its turret: a sprite's name, or a PNG, JPEG or SVG file, facing right").names("sprite");
    p("look", look, "How its shots look and sound");
    describe_own_art(p, shot, sound);
    p("cost", cost, "Its price").at_least(0);
    p("radius", radius, "Of the ground that it stands on").unit("units").between(1, 1000);
    p("health", health, "The damage that puts it out of action for a while").above(0);
    p("targeting", targeting, "Whom it aims at, until the player says otherwise");
    p("range", weapon.range, "How far it can aim").unit("units").between(1, longest_reach);
    p("reload", weapon.reload, "The time between shots").unit("s").between(shortest_reload, longest_time);
    p("centred", weapon.centred, "It does not aim, but hits everyone in range");
    p("shot_speed", weapon.shot_speed, "0 strikes at once. A shot with no area homes in").unit("units/s").at_least(0);
    p("area", weapon.area, "The radius that a shot covers; with 0 it hits one creep")
        .unit("units")
        .between(0, longest_reach);
    describe_blow(p, weapon);
    p("upgrades", upgrades, "Each has a cost, and says what differs from the grade before").items(0, longest_kind_list);
}

void TowerKind::validate() const {
    if (weapon.roll > 0 && (weapon.linger <= 0 || weapon.reach() <= 0)) {
        throw Error("a shot that rolls needs an 'area', and a time to 'linger'");
    }
}

void PowerKind::describe(Parameters& p) {
    p("about", about, "A line for the player");
    p("sprite", sprite, "A sprite's name, or a PNG, JPEG or SVG file").names("sprite");
    p("look", look, "How it looks and sounds");
    describe_own_art(p, shot, sound);
    p("cooldown", weapon.reload, "The time of fighting before it is ready again").unit("s").between(0, longest_time);
    p("area", weapon.area, "The radius that it covers").unit("units").between(0, longest_reach).above(0);
    describe_blow(p, weapon);
}

void PowerKind::validate() const {
    if (weapon.roll > 0 && weapon.linger <= 0) {
        throw Error("a power that rolls needs a time to 'linger'");
    }
}

} // namespace throng::game
