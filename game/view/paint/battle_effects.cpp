#include <game/view/paint/battle_effects.hpp>

#include <game/rules/abilities.hpp>

#include <throng/components/source.hpp>
#include <throng/particles/events.hpp>

namespace throng::view {
namespace {

using game::Cause;
using game::Look;

/// Of the deaths and landings of one step, only so many are shown.
constexpr std::size_t most_stains = 16;
constexpr std::size_t most_bursts = 6;
constexpr std::size_t most_flames = 5;
constexpr std::size_t most_aids = 24;
/// From a tower's centre, in world units.
constexpr float muzzle = 19;
/// How high a shell flies, as a share of how far.
constexpr float arc = 0.42F;
constexpr float drop_height = 150;

constexpr Colour ice{170, 226, 255};
constexpr Colour healing{110, 255, 130};
constexpr Colour shielding{70, 210, 255};
constexpr Colour brass{255, 214, 92};
constexpr Colour lightning{150, 230, 255};
constexpr Colour wind{236, 246, 255};
constexpr Colour terror{70, 30, 110, 150};
constexpr Colour pitch{26, 18, 22};

/// Calls `show` for at most `most` of the things, evenly spread.
template <class T, class Show>
void sample(std::span<const T> things, std::size_t most, const Show& show) {
    for (std::size_t i = 0; i < things.size(); i += (things.size() + most - 1) / most) {
        show(things[i]);
    }
}

/// The sound of a Look, unless the shooter has its own.
void voice(const game::Shooter& shooter, Sound sound, Vec2 at, Effects& effects) {
    if (shooter.art().sound.empty()) {
        effects.cue(sound, at);
    }
}

/// Streaks that fly one way across a disc.
void show_gust(Vec2 at, float radius, Vec2 way, int count, Colour colour, Effects& effects) {
    effects.spray(Puff::streak, {.at = at - way * (radius / 2),
                                 .count = count,
                                 .reach = radius,
                                 .scatter = 0.8F * radius,
                                 .degrees = degrees_of(way),
                                 .tint = colour});
}

/// A line from the turret to where the shot will have rolled.
void show_beam(const game::Firing& firing, Vec2 mouth, Effects& effects) {
    constexpr float spacing = 9;
    constexpr float longest = 600;
    const game::Weapon weapon = firing.by.weapon();
    const Vec2 line = firing.to - mouth;
    const int count = static_cast<int>(std::min(length(line) + weapon.roll * weapon.linger, longest) / spacing);
    for (int i = 1; i <= count; ++i) {
        effects.spray(Puff::ray, {.at = mouth + unit(line) * (spacing * static_cast<float>(i)),
                                  .degrees = degrees_of(line),
                                  .tint = firing.by.art().colour.value_or(lightning)});
    }
}

void show_firing(const game::Firing& firing, Effects& effects) {
    const Vec2 line = seen_at(firing.to, firing.height) - firing.from;
    const Vec2 mouth = firing.from + unit(line) * muzzle;
    const float distance = std::max(length(line) - muzzle, 1.F);
    const float degrees = degrees_of(line);
    const game::Art art = firing.by.art();
    if (!art.sound.empty()) {
        effects.cue(std::string(art.sound), firing.from);
    }
    switch (firing.look) {
    case Look::bullet:
        effects.spray(Puff::flash, {.at = mouth, .size = 18});
        if (firing.seconds <= 0 && art.shot.empty()) {
            effects.spray(Puff::tracer, {.at = mouth, .reach = distance, .degrees = degrees});
        }
        voice(firing.by, Sound::gun, firing.from, effects);
        break;
    case Look::beam:
        effects.spray(Puff::flash, {.at = mouth, .size = 40});
        show_beam(firing, mouth, effects);
        voice(firing.by, Sound::press, firing.from, effects);
        break;
    case Look::flak:
        effects.spray(Puff::flash, {.at = mouth, .size = 22});
        voice(firing.by, Sound::gun, firing.from, effects);
        break;
    case Look::gust:
        if (firing.from != firing.to) {
            show_gust(firing.to, firing.radius, unit(line), 16, art.colour.value_or(wind), effects);
            effects.spray(Puff::tracer, {.at = mouth, .size = 2, .reach = distance, .degrees = degrees});
        }
        voice(firing.by, firing.tower ? Sound::press : Sound::vortex, firing.to, effects);
        break;
    case Look::tar:
    case Look::shell:
        effects.spray(Puff::smoke, {mouth, 2, 0.7F, 0.6F});
        effects.spray(Puff::flash, {.at = mouth, .size = 30});
        voice(firing.by, Sound::mortar, firing.from, effects);
        break;
    case Look::flame:
        effects.spray(Puff::flame, {.at = mouth, .count = 7, .reach = distance, .degrees = degrees});
        voice(firing.by, Sound::flame, firing.from, effects);
        break;
    case Look::bomb:
        voice(firing.by, Sound::mortar, firing.to, effects);
        break;
    case Look::boulder:
        voice(firing.by, Sound::rumble, firing.to, effects);
        break;
    default:
        break;
    }
}

void ring_of_dust(Vec2 at, float radius, int clouds, float size, Effects& effects) {
    for (int i = 0; i < clouds; ++i) {
        effects.spray(
            Puff::dust,
            {at + direction_of(360.F * static_cast<float>(i) / static_cast<float>(clouds)) * radius, 1, size});
    }
}

void show_quake(const game::Impact& impact, Effects& effects) {
    for (const float share : {0.35F, 0.65F, 0.95F}) {
        ring_of_dust(impact.at, share * impact.radius, static_cast<int>(30 * share), 1.6F, effects);
        effects.spray(Puff::shock, {.at = impact.at,
                                    .size = 2 * share * impact.radius,
                                    .tint = impact.by.art().colour.value_or(Colour{150, 104, 60})});
    }
    effects.spray(Puff::piece, {impact.at, 20, 1.2F, 1, 0.8F * impact.radius, 0, {96, 72, 50}});
    voice(impact.by, Sound::blast, impact.at, effects);
}

/// What a shot that lingered has kept for the last.
void show_eruption(const game::Impact& impact, Effects& effects) {
    const Colour colour = impact.by.art().colour.value_or(Colour{});
    effects.spray(Puff::shock, {.at = impact.at, .size = 2 * impact.radius, .tint = colour});
    effects.spray(Puff::mist, {impact.at, 10, 1.4F, 8, impact.radius / 4, 0, colour});
    effects.spray(Puff::piece, {impact.at, 40, 1.4F, 2.5F, impact.radius / 5, 0, colour});
    voice(impact.by, Sound::blast, impact.at, effects);
}

void show_press(const game::Impact& impact, Effects& effects) {
    effects.spray(Puff::plate, {.at = impact.at, .size = 2 * impact.radius});
    ring_of_dust(impact.at, impact.radius, 12, 1, effects);
    effects.stain("disc", impact.at, 2 * impact.radius, {50, 36, 24, 26});
    voice(impact.by, Sound::press, impact.at, effects);
}

void show_impact(const game::Impact& impact, Effects& effects) {
    const Vec2 at = seen_at(impact.at, impact.height);
    const float radius = std::max(impact.radius, 8.F);
    const std::optional<Colour> colour = impact.by.art().colour;
    switch (impact.look) {
    case Look::flak:
        effects.spray(Puff::smoke, {at, 2, radius / 24, 0.4F});
        effects.spray(Puff::spark, {at, 6, 0.8F, radius / 30, 0, 0, colour.value_or(Colour{})});
        effects.spray(Puff::flash, {.at = at, .size = 1.6F * radius});
        break;
    case Look::tar:
        effects.spray(Puff::piece, {at, 12, 1.3F, radius / 40, 0, 0, colour.value_or(pitch)});
        effects.stain("scorch", at, 2 * radius, {24, 16, 14, 30});
        voice(impact.by, Sound::flame, at, effects);
        break;
    case Look::gust:
        effects.spray(Puff::dust, {at, 8, 1.2F, 1.5F, radius});
        break;
    case Look::quake:
        show_quake(impact, effects);
        break;
    case Look::beam:
    case Look::bullet:
        effects.spray(Puff::spark, {at, 2, 0.7F, 0.5F});
        break;
    case Look::shell:
    case Look::bomb:
        effects.blast(at, radius);
        break;
    case Look::frost:
        effects.spray(Puff::shock, {.at = at, .size = 2 * radius, .tint = colour.value_or(ice)});
        effects.spray(
            Puff::mist,
            {.at = at, .count = 5, .size = radius / 60, .scatter = 0.8F * radius, .tint = colour.value_or(Colour{})});
        effects.spray(Puff::glint, {.at = at, .count = 8, .scatter = radius});
        voice(impact.by, Sound::frost, at, effects);
        break;
    case Look::flame:
        effects.spray(Puff::fire, {at, 2, 0.7F, 0.3F, radius / 2});
        effects.stain("scorch", at, 1.5F * radius, {24, 16, 14, 14});
        break;
    case Look::vortex:
        voice(impact.by, Sound::vortex, at, effects);
        break;
    case Look::press:
        show_press(impact, effects);
        break;
    case Look::horn:
        for (const float size : {2.F, 1.5F, 1.F}) {
            effects.spray(Puff::ripple, {.at = at, .size = size * radius, .tint = colour.value_or(brass)});
        }
        voice(impact.by, Sound::horn, at, effects);
        break;
    case Look::boulder:
        effects.spray(Puff::dust, {at, 10, 1.5F, 2, radius});
        break;
    }
}

void show_shot(const game::Shot& shot, const game::Shooter& by, std::int64_t step, Effects& effects) {
    if (step < shot.lands) {
        return;
    }
    const std::optional<Colour> colour = by.art().colour;
    if (shot.look == Look::vortex || (shot.look == Look::horn && game::in_all(by.weapon().effects).lure > 0)) {
        const Vec2 outward = effects.random().direction();
        effects.spray(Puff::swirl, {.at = shot.to + outward * shot.radius,
                                    .reach = shot.radius,
                                    .degrees = degrees_of(-outward) + (shot.look == Look::vortex ? 20.F : 0.F),
                                    .tint = colour.value_or(Colour{230, 205, 255})});
    } else if (shot.look == Look::boulder && step % 2 == 0) {
        effects.spray(Puff::dust, {shot.to - unit(shot.velocity) * shot.radius, 1, 1.5F, 1, shot.radius / 2});
        effects.stain("scorch", shot.to, 1.6F * shot.radius, {60, 44, 30, 22});
    } else if (shot.look == Look::gust && shot.velocity != Vec2{0, 0}) {
        show_gust(shot.to, shot.radius, unit(shot.velocity), 2, colour.value_or(wind), effects);
    } else if (shot.look == Look::tar && step % 4 == 0) {
        effects.spray(Puff::flame,
                      {.at = shot.to, .size = 0.8F, .reach = 14, .scatter = 0.85F * shot.radius, .degrees = -90});
    } else if (shot.look == Look::flame && step % 3 == 0) {
        effects.spray(Puff::fire, {shot.to, 1, 0.7F, 0.3F, shot.radius});
    }
}

void show_stain(const game::Death& death, Effects& effects) {
    if (death.cause == Cause::fire) {
        effects.stain("scorch", death.at, 4 * death.kind->radius, {24, 16, 14, 110});
    } else if (death.cause != Cause::pit && death.cause != Cause::water && death.cause != Cause::strayed) {
        Colour colour = mix(death.kind->colour, Colour{70, 52, 30}, 0.5F);
        colour.alpha = 110;
        effects.stain("splat", death.at, 3.6F * death.kind->radius, colour);
    }
}

void show_death(const game::Death& death, Effects& effects) {
    const float size = std::sqrt(death.kind->radius / 4);
    if (death.cause == Cause::water) {
        effects.spray(Puff::ripple, {.at = death.at, .size = 22 * size});
        effects.spray(Puff::piece, {death.at, 2, 0.8F, 0.5F, 0, 0, {225, 245, 255}});
        effects.cue(Sound::splash, death.at);
    } else if (death.cause == Cause::pit) {
        effects.spray(Puff::dust, {death.at, 1, size, 0.3F, 0, 0, {130, 110, 100, 170}});
    } else if (death.cause != Cause::strayed) {
        effects.spray(Puff::piece, {death.at, static_cast<int>(2 * size * size), size, size, 0, 0, death.kind->colour});
        effects.cue(Sound::squish, death.at);
    }
}

void show_aid(const game::Aided& aid, Effects& effects) {
    effects.spray(Puff::ripple, {.at = aid.at, .size = 2 * aid.radius, .tint = aid.shields ? shielding : healing});
    if (!aid.shields) {
        effects.spray(Puff::cross, {.at = aid.at, .count = 5, .scatter = 0.6F * aid.radius, .degrees = -90});
    }
}

/// A scare outlasts its shot, so for as long as it holds it throbs.
void show_fears(const Simulation& simulation, Effects& effects) {
    constexpr int throbs_a_second = 3;
    if (simulation.now().number % std::max(simulation.now().hz / throbs_a_second, 1) != 0) {
        return;
    }
    std::size_t shown = 0;
    simulation.world().each([&](const Position& position, const Source& source) {
        if (source.of == Stir::fear && shown++ < most_aids) {
            effects.spray(Puff::ripple, {.at = position.value, .size = 2 * source.radius, .tint = terror});
        }
    });
}

/// Looks at a different few of the creeps in each step, so the cost does not grow with the crowd.
void show_fires(const Simulation& simulation, Effects& effects) {
    constexpr std::size_t stride = 53;
    constexpr std::size_t most_looked_at = 400;
    std::size_t flames = 0;
    simulation.world().each_table([&](const Rows& rows) {
        const auto fires = rows.column<const game::Burning>();
        const auto positions = rows.column<const Position>();
        if (fires.empty()) {
            return;
        }
        const std::size_t first = effects.random().below(static_cast<std::uint32_t>(std::max(fires.size(), stride)));
        const std::size_t looks = std::min((fires.size() + stride - 1) / stride, most_looked_at);
        for (std::size_t look = 0; look < looks && flames < most_flames && first < fires.size(); ++look) {
            const std::size_t row = (first + look * stride) % fires.size();
            if (fires[row].seconds > 0) {
                effects.spray(Puff::flame, {.at = positions[row].value, .size = 0.7F, .reach = 12, .degrees = -90});
                ++flames;
            }
        }
    });
}

} // namespace

Figure flight_of(const game::Shot& shot, double step) {
    const float share = shot.progress(step);
    if (shot.tower == 0 || shot.look == Look::press) {
        return {.at = shot.to, .height = drop_height * (1 - share * share)};
    }
    const Vec2 line = shot.to - shot.from;
    return {.at = mix(shot.from + unit(line) * (muzzle / 2), shot.to, share),
            .degrees = degrees_of(line),
            .height =
                shot.look == Look::shell || shot.look == Look::tar ? 4 * arc * length(line) * share * (1 - share) : 0};
}

void show_last_step(const game::Battle& battle, Effects& effects) {
    const game::Happenings& happenings = battle.happenings();
    const Simulation& simulation = battle.simulation();
    for (const game::Firing& firing : happenings.firings) {
        show_firing(firing, effects);
    }
    for (const game::Impact& impact : happenings.impacts) {
        (impact.last ? show_eruption : show_impact)(impact, effects);
    }
    for (const game::Shot& shot : battle.shots()) {
        show_shot(shot, battle.rulebook().shooter_of(shot), simulation.now().number, effects);
    }
    sample(std::span(happenings.deaths), most_stains, [&](const game::Death& death) { show_stain(death, effects); });
    sample(std::span(happenings.deaths), most_bursts, [&](const game::Death& death) { show_death(death, effects); });
    sample(simulation.events<Landed>(), 2, [&](const Landed& landed) {
        effects.spray(Puff::dust, {landed.position, 1, 0.6F, 0.3F});
    });
    sample(simulation.events<game::Aided>(), most_aids, [&](const game::Aided& aid) { show_aid(aid, effects); });
    if (!battle.sandbox_crowd()) {
        sample(std::span(happenings.leaks), 1, [&](const game::Leak& leak) {
            effects.spray(Puff::ripple, {.at = leak.at, .size = 34, .tint = {255, 60, 50}});
            effects.cue(Sound::leak, leak.at);
        });
    }
    show_fears(simulation, effects);
    show_fires(simulation, effects);
}

} // namespace throng::view
