#include <game/rules/tower_kind.hpp>

namespace throng::game {
namespace {

constexpr double shortest_reload = 0.01;
constexpr double longest_time = 3600;
constexpr double longest_reach = 1e5;
constexpr int largest_volley = 32;

/// These describe the members of a Weapon, or those of an End, which may be left out.
template <class Number>
void describe_motion(Parameters& p, Number& delay, Number& roll) {
    p("delay", delay, "Added to the time before a shot strikes").unit("s").between(0, longest_time);
    p("roll", roll, "The speed at which a shot that lingers rolls on").unit("units/s").between(0, 1e4);
}

template <class Owner>
void describe_firing(Parameters& p, Owner& owner) {
    p("centred", owner.centred, "It does not aim, but hits everyone in range");
    p("shot_speed", owner.shot_speed, "0 strikes at once. A shot with no area homes in").unit("units/s").at_least(0);
    p("volley", owner.volley, "How many shots it fires at a time, to strike one after another")
        .between(1, largest_volley);
    p("scatter", owner.scatter, "A shot with an area comes down anywhere this near its mark")
        .unit("units")
        .between(0, longest_reach);
}

void describe_stars(Parameters& p, int& stars) {
    p("stars", stars, "In the campaign, it is locked until the player has this many").between(0, 1000);
}

void describe_blow(Parameters& p, Weapon& weapon) {
    describe_motion(p, weapon.delay, weapon.roll);
    p("linger", weapon.linger, "A shot stays this long, and strikes ten times a second")
        .unit("s")
        .between(0, longest_time);
    p("hits", weapon.hits, "Whether it strikes creeps that walk, those that fly, or both");
    p("effects", weapon.effects, "What a shot does to those it hits, in order").items(0, longest_kind_list).required();
}

void describe_own_art(Parameters& p, std::string& shot, std::string& sound, std::optional<Colour>& colour) {
    p("colour", colour, "Of the look's rings, mist and sparks, in place of its own");
    p("shot", shot, "A sprite's name or a picture file, facing right, in place of the look's shot").names("sprite");
    p("sound", sound, "A WAV or Ogg file, played as it fires, in place of the look's sound").names("file");
}

TowerKind form_of(const TowerKind& kind, const End& end) {
    TowerKind upgraded = kind;
    upgraded.upgrades.push_back(end.upgrade);
    const auto top = static_cast<int>(upgraded.upgrades.size());
    const Art art = upgraded.art_at(top);
    TowerKind form{.name = end.name,
                   .about = end.about,
                   .sprite = std::string(art.sprite),
                   .shot = std::string(art.shot),
                   .sound = std::string(art.sound),
                   .look = end.look.value_or(kind.look),
                   .colour = end.colour ? end.colour : kind.colour,
                   .cost = end.upgrade.cost,
                   .stars = end.stars,
                   .radius = kind.radius,
                   .health = kind.health,
                   .targeting = end.targeting.value_or(kind.targeting),
                   .weapon = upgraded.weapon_at(top),
                   .location = end.location};
    Weapon& weapon = form.weapon;
    form.wall = kind.wall && weapon.effects.empty();
    weapon.centred = end.centred.value_or(weapon.centred);
    weapon.shot_speed = end.shot_speed.value_or(weapon.shot_speed);
    weapon.delay = end.delay.value_or(weapon.delay);
    weapon.roll = end.roll.value_or(weapon.roll);
    weapon.volley = end.volley.value_or(weapon.volley);
    weapon.scatter = end.scatter.value_or(weapon.scatter);
    try {
        form.validate();
    } catch (const Error& error) {
        throw InputError(end.location, "end '" + end.name + "': " + error.what());
    }
    return form;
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

void End::describe(Parameters& p) {
    p("about", about, "A line for the player");
    describe_stars(p, stars);
    upgrade.describe(p);
    p("look", look, "How its shots now look and sound");
    p("colour", colour, "The new colour of that look");
    p("targeting", targeting, "Whom it now aims at, unless the player has chosen");
    describe_firing(p, *this);
    describe_motion(p, delay, roll);
}

const TowerKind* TowerKind::form(std::string_view end) const {
    const auto found = std::ranges::find(forms, end, &TowerKind::name);
    return found != forms.end() ? &*found : nullptr;
}

void TowerKind::work_out_forms() {
    if (ends.size() > most_ends) {
        throw InputError(ends[most_ends].location, "a tower may have at most " + std::to_string(most_ends) +
                                                       " ends, with those that it has from \"like\"");
    }
    forms.clear();
    for (const End& end : ends) {
        forms.push_back(form_of(*this, end));
    }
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
    Art art{sprite, shot, sound, colour};
    for (int index = 0; index < grade; ++index) {
        const Upgrade& upgrade = upgrades.at(index);
        art = {upgrade.sprite.empty() ? art.sprite : upgrade.sprite, upgrade.shot.empty() ? art.shot : upgrade.shot,
               upgrade.sound.empty() ? art.sound : upgrade.sound, colour};
    }
    return art;
}

void TowerKind::describe(Parameters& p) {
    p("about", about, "A line for the player");
    p("sprite", sprite, "Its turret: a sprite's name, or a PNG, JPEG or SVG file, facing right").names("sprite");
    p("look", look, "How its shots look and sound");
    describe_own_art(p, shot, sound, colour);
    p("cost", cost, "Its price").at_least(0);
    describe_stars(p, stars);
    p("wall", wall, "It only stands in the way: it never fires, and draws no attacker");
    p("radius", radius, "Of the ground that it stands on").unit("units").between(1, 1000);
    p("health", health, "The damage that puts it out of action for a while").above(0);
    p("targeting", targeting, "Whom it aims at, until the player says otherwise");
    p("range", weapon.range, "How far it can aim").unit("units").between(1, longest_reach);
    p("reload", weapon.reload, "The time between shots").unit("s").between(shortest_reload, longest_time);
    describe_firing(p, weapon);
    p("area", weapon.area, "The radius that a shot covers; with 0 it hits one creep")
        .unit("units")
        .between(0, longest_reach);
    describe_blow(p, weapon);
    p("upgrades", upgrades, "Each has a cost, and says what differs from the grade before").items(0, longest_kind_list);
    p("ends", ends, "By name: after the last upgrade the player may choose one. Each says what then differs");
}

void TowerKind::validate() const {
    if (wall && !weapon.effects.empty()) {
        throw Error("a wall never fires, so it can have no 'effects': write \"effects\": [], or \"wall\": false");
    }
    if (weapon.roll > 0 && (weapon.linger <= 0 || weapon.reach() <= 0)) {
        throw Error("a shot that rolls needs an 'area', and a time to 'linger'");
    }
}

void PowerKind::describe(Parameters& p) {
    p("about", about, "A line for the player");
    p("sprite", sprite, "A sprite's name, or a PNG, JPEG or SVG file").names("sprite");
    p("look", look, "How it looks and sounds");
    describe_own_art(p, shot, sound, colour);
    describe_stars(p, stars);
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
