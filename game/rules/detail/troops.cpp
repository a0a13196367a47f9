// The emitters of a level's creeps: every kind is the same short list of stock actions, with different numbers.
#include <game/rules/detail/battlefield.hpp>

#include <throng/behaviours/actions/avoid.hpp>
#include <throng/behaviours/actions/fear.hpp>
#include <throng/behaviours/actions/follow_waylines.hpp>
#include <throng/behaviours/actions/minimum_distance.hpp>
#include <throng/behaviours/actions/move.hpp>
#include <throng/behaviours/actions/obstacle.hpp>
#include <throng/behaviours/actions/rally.hpp>
#include <throng/behaviours/actions/resistance.hpp>
#include <throng/behaviours/actions/rotate_to_direction.hpp>
#include <throng/behaviours/initializers/height.hpp>
#include <throng/behaviours/initializers/source.hpp>
#include <throng/behaviours/initializers/traits.hpp>
#include <throng/core/spelling.hpp>
#include <throng/geometry/zones/union.hpp>
#include <throng/script/summons.hpp>

#include <set>

namespace throng::game {
namespace {

/// Summoners of summoners: each round of them has all plans made again.
constexpr std::size_t deepest_summoning = 16;
const Rally heeding_drums{.weight = 0.1F, .haste = 0.45F};

/// The troops, raised or yet to be.
struct Recruits {
    std::vector<Troop> all;
    std::set<std::pair<const CreepKind*, std::string>> known;
    std::vector<const CreepKind*> ancestors; ///< Those that the kind at hand comes out of.
};

/// Adds a kind and all that it splits into.
void recruit(const Battlefield& field, const std::string& creep, const std::string& path, const Location& asked,
             Recruits& recruits) {
    const CreepKind* kind = field.rulebook.creeps.find(creep);
    if (kind == nullptr) {
        std::vector<std::string_view> names;
        for (const CreepKind& known : field.rulebook.creeps) {
            names.push_back(known.name);
        }
        throw InputError(asked, "there is no creep '" + creep + "'" + suggestion(creep, names));
    }
    if (std::find(recruits.ancestors.begin(), recruits.ancestors.end(), kind) != recruits.ancestors.end()) {
        throw InputError(kind->location,
                         "the creep '" + creep + "' splits into itself in the end, so it could never die");
    }
    if (recruits.known.emplace(kind, path).second) {
        const Paths& paths = field.simulation.paths();
        recruits.all.push_back({kind, paths[path], field.mazes && any_is_quickest(paths_from(paths, paths[path]))});
        recruits.ancestors.push_back(kind);
        for (const Brood& brood : kind->splits) {
            recruit(field, brood.creep, path, kind->location, recruits);
        }
        recruits.ancestors.pop_back();
    }
    // With the corpses, which come first.
    if (recruits.ancestors.empty() && field.corpses->index() + 1 + recruits.all.size() > limits::emitters) {
        throw InputError(asked, "a level may have at most " + std::to_string(limits::emitters) +
                                    " emitters: its own, one for corpses, and one for each kind of creep on each path");
    }
}

struct Birth {
    static constexpr auto name = "creep";
    static constexpr auto phase = Phase::spawn;
    Battlefield* field;
    const CreepKind* kind;
    PathRef path;

    /// Steps of the golden ratio keep each newcomer clear of the last few. Born at random they would collide, and
    /// the jam would choke an entrance at half of what the road can carry.
    Vec2 place_in_file(std::uint64_t id) const {
        constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15;
        const float share = static_cast<float>(id * golden_step >> 40U) * 0x1p-24F;
        const Wayline& entrance = path->waylines().front();
        return entrance.point(share - 0.5F);
    }

    void plan(Plan& plan) const {
        plan.provide(Image{plan.sprite({.name = kind->sprite})});
        plan.afterwards(name, [this](Plan& planned) {
            field->summonable[planned.emitter().index()] = planned.own<Summonable>().kinds;
        });
        plan.rows(Phase::spawn,
                  [this, muster = &field->muster](Position& position, Body& body, Speed& speed, Health& health,
                                                  Age& age, EarlyCall& call, const Particle& particle) {
                      Random random = particle.random();
                      position.value = muster->place ? muster->place.sample(random) : place_in_file(particle.id());
                      body = {kind->radius * muster->size, 1 / kind->mass};
                      speed.value = random.uniform(kind->speed) * pace_at_size(muster->size) * creep_pace(*field);
                      health = {kind->health * muster->toughness, kind->health * muster->toughness, kind->armour, 0,
                                kind->shield};
                      call.paid = muster->paid;
                      age.seconds = random.uniform(); // so that they do not all walk in step
                  });
    }
};

/// Runs the actions that effects apply, each on the creeps whose time for it is not up.
struct Enchantments {
    static constexpr auto name = "apply";
    std::vector<Action> actions;

    void plan(Plan& plan) const {
        for (std::size_t slot = 0; slot < actions.size(); ++slot) {
            plan.include_partly(actions[slot], [slot](const Applied& applied, const Step& step) {
                return applied.share_of(slot, step.number);
            });
        }
    }
};

bool hears_drums(const CreepKind& kind) {
    return kind.deafness < 1 && kind.rally <= 0;
}

void add_motives(EmitterDesign& design, const Battlefield& field, const Troop& troop, bool drums) {
    const CreepKind& kind = *troop.kind;
    design.actions.emplace_back(FollowWaylines{.path = troop.path, .strength = kind.agility});
    if (kind.deafness < 1) {
        design.actions.emplace_back(Fear{.weight = 2.4F, .half_life = 0.8F, .spread = 0.7F, .earshot = 10});
    }
    if (hears_drums(kind) && drums) {
        design.actions.emplace_back(heeding_drums);
    }
    const bool strikes = kind.attack > 0 || troop.mazes;
    if (strikes || !field.level.sandbox) {
        design.actions.push_back(creep_headway(troop));
    }
    if (strikes) {
        design.actions.push_back(creep_siege(field, troop));
    }
}

EmitterDesign troop_design(Battlefield& field, const Troop& troop, bool drums) {
    const CreepKind& kind = *troop.kind;
    EmitterDesign design;
    design.initializers.emplace_back(Birth{&field, &kind, troop.path});
    if (kind.deafness > 0 && kind.deafness < 1) {
        design.initializers.emplace_back(SetTraits{.deafness = kind.deafness});
    }
    if (kind.rally > 0) {
        design.initializers.emplace_back(SetSource{{.of = Stir::rally, .radius = kind.rally}});
    }
    if (kind.flies) {
        design.initializers.emplace_back(SetHeight{flying_height});
    }
    design.initializers.insert(design.initializers.end(), kind.initializers.begin(), kind.initializers.end());

    add_motives(design, field, troop, drums);
    design.actions.insert(design.actions.end(),
                          {Resistance{.half_life = 0.25F}, ballistics, Move{}, MinimumDistance{}, RotateToDirection{},
                           creep_ailments(field), creep_hazards(field), creep_mortality(field)});
    add_obstacles(design, field.level);
    if (troop.mazes && field.level.hazards.wary && !field.level.pits.empty()) {
        design.actions.emplace_back(Avoid{Union{field.level.pits}});
    }
    if (!field.applied.empty()) {
        design.actions.emplace_back(Enchantments{field.applied});
    }
    design.actions.insert(design.actions.end(), kind.actions.begin(), kind.actions.end());
    if (!kind.phases.empty()) {
        design.actions.push_back(creep_phases(kind));
    }
    return design;
}

/// Where a troop's kind was written, if that is in the level.
Location place_of(const Battlefield& field, const CreepKind* kind) {
    return kind != nullptr && field.level.creeps.find(kind->name) != nullptr ? kind->location : field.level.location;
}

/// Runs `work`, and blames whatever the engine refuses on the troop that it names, or else on this kind.
template <class Work>
void blaming(const Battlefield& field, const CreepKind* kind, const Work& work) {
    try {
        work();
    } catch (const InputError&) {
        throw;
    } catch (const SetupError& error) {
        const std::size_t emitter = error.culprit().emitter.value_or(field.troops.size());
        throw InputError(place_of(field, emitter < field.troops.size() ? field.troops[emitter].kind : kind),
                         error.what());
    } catch (const Error& error) {
        throw InputError(place_of(field, kind), error.what());
    }
}

/// Towers tell a creep by its Health. Call this before there are any troops.
void expect_no_health(const Battlefield& field) {
    for (std::size_t index = 0; index < field.simulation.emitter_count(); ++index) {
        if (const Emitter& emitter = field.simulation.emitter(index); emitter.gives<Health>()) {
            throw InputError(field.level.location,
                             "an action would give health to '" + emitter.name() +
                                 "', and only creeps may have it: list the action under a creep, or let it take "
                                 "`Health*` in place of `Health&`");
        }
    }
}

/// Raises those from `first` on, and makes their plans.
void raise_round(Battlefield& field, std::span<const Troop> all, std::size_t first) {
    const auto is_drummer = [](const Troop& troop) { return troop.kind->rally > 0; };
    const bool drums = std::any_of(all.begin(), all.end(), is_drummer);
    if (drums &&
        std::none_of(field.troops.end() - static_cast<std::ptrdiff_t>(first), field.troops.end(), is_drummer)) {
        for (std::size_t index = field.troops.size() - first; index < field.troops.size(); ++index) {
            if (hears_drums(*field.troops[index].kind)) {
                field.simulation.emitter(index).add(heeding_drums);
            }
        }
    }
    for (const Troop& troop : all.subspan(first)) {
        EmitterDesign design = troop_design(field, troop, drums);
        design.name = troop.kind->name + (troop.path == all.front().path ? "" : "@" + troop.path->name());
        blaming(field, troop.kind, [&] { field.simulation.add_emitter(std::move(design)); });
        field.troops.push_back(troop);
    }
    blaming(field, nullptr, [&] { field.simulation.make_plans(); });
}

} // namespace

void raise_troops(Battlefield& field) {
    // Corpses come first, so that they are drawn under the living.
    blaming(field, nullptr, [&] {
        field.corpses = &field.simulation.add_emitter(corpse_design(field));
        field.simulation.make_plans();
    });
    expect_no_health(field);
    field.troops.resize(field.simulation.emitter_count());

    Recruits recruits;
    for (const Wave& wave : field.level.waves) {
        for (const Group& group : wave.groups) {
            recruit(field, group.creep, group.path, group.location, recruits);
        }
    }
    // Only a troop's plans tell whom it summons.
    for (std::size_t raised = 0, round = 0; raised < recruits.all.size(); ++round) {
        if (round > deepest_summoning) {
            throw InputError(place_of(field, recruits.all.back().kind),
                             "summoners may summon other kinds of summoner at most " +
                                 std::to_string(deepest_summoning) + " deep");
        }
        raise_round(field, recruits.all, raised);
        raised = recruits.all.size();
        for (const auto& [emitter, kinds] : field.summonable) {
            const Troop& troop = field.troops[emitter];
            for (const auto& [creep, asked] : kinds) {
                recruit(field, creep, troop.path->name(), asked.document ? asked : place_of(field, troop.kind),
                        recruits);
            }
        }
    }
}

Emitter* find_troop(Battlefield& field, std::string_view creep, std::string_view path) {
    for (std::size_t index = 0; index < field.troops.size(); ++index) {
        const Troop& troop = field.troops[index];
        if (troop.kind != nullptr && troop.kind->name == creep && troop.path->name() == path) {
            return &field.simulation.emitter(index);
        }
    }
    return nullptr;
}

std::span<const Entity> muster(Battlefield& field, Emitter& troop, std::int64_t count, Muster how) {
    field.muster = std::move(how);
    field.muster.brood.count = count;
    const std::span<const Entity> born = troop.spawn(field.muster.brood);
    field.ledger.spawned += std::ssize(born);
    if (field.accountant) {
        for (const Entity creep : born) {
            field.accountant->note_birth(creep, field.muster.wave, field.simulation.world().get<Health>(creep));
        }
    }
    return born;
}

void add_obstacles(EmitterDesign& design, const Level& level) {
    if (!level.obstacles.empty()) {
        design.actions.emplace_back(Obstacle{Union{level.obstacles}});
    }
}

std::int64_t creeps_alive(const Battlefield& field) {
    std::int64_t alive = 0;
    field.simulation.world().each_table([&](const Rows& rows) {
        alive += field.creep_kind(rows) != nullptr ? static_cast<std::int64_t>(rows.size()) : 0;
    });
    return alive;
}

} // namespace throng::game
