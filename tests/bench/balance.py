#!/usr/bin/python3
"""Has the bot play, prints the figures of docs/balance.md, and exits with 1 if one of its claims does not hold.

usage: tests/bench/balance.py [--quick] [--program FILE] [--jobs N] [CLAIM...]

The claims are winnable, rising, mixes, choices and maps; without any, all. --quick tries a sample of each.
Results are kept beside the program, under a hash of it, the stock kinds, the level and the flags.
"""
import argparse
import copy
import functools
import hashlib
import itertools
import json
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

DATA = Path(__file__).resolve().parents[2] / "data"
DIFFICULTIES = ("easy", "normal", "hard")
SKILLS = ("beginner", "adept", "expert")
STARS_A_LEVEL = 3
GENERATOR_VERSION = 1
# A level's strain is the lives that the expert loses, with lives to spare, against creeps of this much more health.
STRAIN_HEALTH = 1.6
# Strain varies with the seed by about this factor, so a level may have so much less than one before it.
STRAIN_NOISE = 1.5
# A choice is the best if every other loses this many times as many lives, and one more.
CLEAR_LEAD = 1.05
QUICK_LEVELS = ["bend", "pits", "fork"]
# For each tower and end, a level, a wave and a factor on its health at which it is the best choice.
TRIALS = {
    "gun": ("bend", 6, 2), "mortar": ("bend", 4, 4), "frost": ("funnel", 5, 2), "flame": ("funnel", 1, 4),
    "vortex": ("pits", 6, 3), "press": ("fork", 7, 2), "horn": ("brink", 5, 2),
    "lance": ("pits", 6, 3), "flak": ("eyrie", 2, 4), "quake": ("bend", 6, 2), "cluster": ("bend", 4, 4),
    "glacier": ("funnel", 5, 2), "brittle": ("fork", 7, 2), "wildfire": ("funnel", 5, 2), "tar": ("fork", 7, 2),
    "maelstrom": ("fork", 7, 2), "geyser": ("fork", 5, 4), "piston": ("all_at_once", 7, 3), "anvil": ("fork", 5, 4),
    "siren": ("fork", 7, 2), "dread": ("brink", 5, 2),
}
# These must beat the mortar on the last wave of the level that brings them in.
HOMES = {"horn": ("pits", 7, 2), "press": ("fork", 8, 2)}


def read(name):
    return json.loads((DATA / name).read_text())


CAMPAIGN = read("campaign.json")
TOWERS, POWERS, CREEPS = read("towers.json"), read("powers.json"), read("creeps.json")
ARMED = [name for name, tower in TOWERS.items() if not tower.get("wall")]
ENDS = {end: name for name in ARMED for end in TOWERS[name].get("ends", {})}
options = argparse.Namespace(program=DATA.parent / "build/throng", jobs=1, quick=False)


def level_named(name):
    return read(f"levels/{name}.json")


def offer_of(name):
    return [tower for tower in level_named(name)["level"].get("offer", ARMED) if tower in ARMED]


def locked_in(name):
    """What a player lacks who has all the stars of the levels before, on one difficulty."""
    kinds = {**TOWERS, **POWERS, **{end: TOWERS[tower]["ends"][end] for end, tower in ENDS.items()}}
    return [kind for kind, about in kinds.items() if about.get("stars", 0) > STARS_A_LEVEL * CAMPAIGN.index(name)]


def toughened(scene, factor):
    scene = copy.deepcopy(scene)
    for wave in scene["level"]["waves"]:
        for group in wave["groups"]:
            group["toughness"] = group.get("toughness", 1) * factor
    return scene


def throng(*words):
    done = subprocess.run([options.program, *words], capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"throng {' '.join(map(str, words))} failed:\n{done.stderr}")
    return done.stdout


@functools.cache
def rules_hash():
    return hashlib.sha256(options.program.read_bytes() + json.dumps([TOWERS, POWERS, CREEPS]).encode()).hexdigest()


def play(scene, skill, difficulty="normal", without=(), mix=()):
    """The `game` of `throng sim --json`. With no skill, nobody builds."""
    flags = ["--difficulty", difficulty, *(["--bot", skill] if skill else [])]
    for flag, names in (("--without", without), ("--mix", mix)):
        flags += [flag, ",".join(names)] if names else []
    key = hashlib.sha256(json.dumps([rules_hash(), scene, flags]).encode()).hexdigest()
    kept = options.program.parent / "balance" / key
    if not kept.exists():
        with tempfile.TemporaryDirectory(dir=options.program.parent) as folder:
            file, result = Path(folder, "level.json"), Path(folder, "result")
            file.write_text(json.dumps(scene))
            result.write_text(throng("sim", file, "--json", "--threads", "1", *flags))
            kept.parent.mkdir(exist_ok=True)
            result.replace(kept)
    return json.loads(kept.read_text())["game"]


def play_level(name, skill, difficulty="normal", without=(), mix=()):
    return play(level_named(name), skill, difficulty, [*locked_in(name), *without], mix)


def won(game):
    return game["outcome"] == "won"


def verdict(game):
    return f"{game['lives']:.0f}" if won(game) else f"lost in {game['wave']}"


def each(work, items):
    with ThreadPoolExecutor(options.jobs) as pool:
        return list(pool.map(work, items))


def table(heading, rows):
    for row in (heading, ["---"] * len(heading), *rows):
        print("| " + " | ".join(map(str, row)) + " |")


def best_game(name, difficulty):
    """The expert's, unless it loses and a lesser skill wins."""
    games = (play_level(name, skill, difficulty) for skill in reversed(SKILLS))
    return next(filter(won, games), None) or play_level(name, "expert", difficulty)


def winnable():
    """Each level is won at each difficulty, with what the stars before it unlock."""
    names, difficulties = (QUICK_LEVELS, ["hard"]) if options.quick else (CAMPAIGN, DIFFICULTIES)
    cases = list(itertools.product(names, difficulties))
    games = dict(zip(cases, each(lambda case: best_game(*case), cases)))
    table(["lives left", *difficulties], [[name, *(verdict(games[name, d]) for d in difficulties)] for name in names])
    return [f"{name} is lost on {difficulty}" for (name, difficulty), game in games.items() if not won(game)]


def strain_of(name):
    """By wave."""
    scene = toughened(level_named(name), STRAIN_HEALTH)
    scene["level"]["lives"] = 1e6
    return [wave["lives"] for wave in play(scene, "expert", without=locked_in(name))["waves"]]


def rising():
    """Strain rises through the campaign, each last wave has the most, and the beginner wins the first level."""
    names = QUICK_LEVELS if options.quick else CAMPAIGN
    waves = each(strain_of, names)
    strains = [sum(lives) for lives in waves]
    table(["level", "strain", "worst earlier wave", "last wave"],
          [[name, *(f"{x:.0f}" for x in (sum(w), max(w[:-1]), w[-1]))] for name, w in zip(names, waves)])
    faults = [f"the last wave of {name} is not its worst" for name, w in zip(names, waves) if w[-1] <= max(w[:-1])]
    for index, name in enumerate(names[1:], 1):
        if strains[index] * STRAIN_NOISE < max(strains[:index]):
            faults.append(f"{name} is easier than a level before it")
    means = [statistics.mean(strains[first:first + 3]) for first in range(0, len(strains), 3)]
    print("\nMeans of three levels: " + ", ".join(f"{mean:.0f}" for mean in means))
    faults += ["three levels are no harder than the three before" for a, b in zip(means, means[1:]) if b <= a]
    return faults + ([] if won(play_level(CAMPAIGN[0], "beginner")) else ["the beginner loses the first level"])


def first_loss(towers, blind):
    """A level that offers all of these towers and is lost with them and walls alone, on normal."""
    for name in sorted(CAMPAIGN, key=lambda name: name != "fork"):  # a short level on which most of them lose
        if set(towers) <= set(offer_of(name)):
            others = [tower for tower in ARMED if tower not in towers]
            if not won(play_level(name, "expert", without=others, mix=towers if blind else ())):
                return name
    return None


def mixes():
    """No tower alone, no pair and no blind rotation of three wins every level that offers it."""
    cases = [(towers, size == 3) for size in (1, 2, 3) for towers in itertools.combinations(ARMED, size)]
    if options.quick:
        cases = [(("mortar",), False), (("gun", "vortex"), False)]
    losses = each(lambda case: first_loss(*case), cases)
    by_level = {name: ["+".join(case[0]) for case, loss in zip(cases, losses) if loss == name] for name in CAMPAIGN}
    table(["lost on", "mixes"], [[name, ", ".join(lost)] for name, lost in by_level.items() if lost])
    return [f"{' and '.join(towers)} win every level" for (towers, _), loss in zip(cases, losses) if not loss]


def trial_of(name, number, health):
    """One wave of a level, with all the gold that was to be had before it, and lives to spare."""
    scene = toughened(level_named(name), health)
    level = scene["level"]
    for wave in level["waves"][:number - 1]:
        level["gold"] += wave.get("reward", 25)
        for group in wave["groups"]:
            kind = {**CREEPS, **level.get("creeps", {})}[group["creep"]]
            level["gold"] += group["count"] * kind.get("bounty", CREEPS.get(kind.get("like"), {}).get("bounty", 0.1))
    level.update(waves=[level["waves"][number - 1]], lives=1e6, hints=[])
    return scene


def lives_lost(trial, choice):
    """With mortars and guns in turn, among which is every other purchase of a tower, or one end, or nothing."""
    mix = ["mortar", "gun"] * 20
    if choice in ENDS:
        mix.insert(2, choice)
    elif choice:
        mix = ["mortar", choice, "gun", choice]
    return play(trial_of(*trial), "expert", without=list(POWERS), mix=mix)["waves"][0]["lives"]


def lead_of(choice, trial):
    """How many times as many lives are lost with the best of its rivals."""
    offer = offer_of(trial[0])
    if not {ENDS.get(choice, choice), "mortar", "gun"} <= set(offer):
        return 0
    rivals = [None, *TOWERS[ENDS[choice]]["ends"]] if choice in ENDS else offer
    return min(lives_lost(trial, rival) for rival in rivals if rival != choice) / (lives_lost(trial, choice) + 1)


def choices():
    """Each tower beats all others on some wave. Each end beats the other end, and the same gold in plain towers."""
    names = ["gun", "lance"] if options.quick else [*ARMED, *ENDS]
    leads = each(lambda name: lead_of(name, TRIALS[name]) if name in TRIALS else 0, names)
    table(["choice", "level", "wave", "health", "lead"],
          [[name, *TRIALS.get(name, "---"), f"{lead:.2f}"] for name, lead in zip(names, leads)])
    faults = [f"{name} is not the best choice in its trial" for name, lead in zip(names, leads) if lead < CLEAR_LEAD]
    for name, trial in HOMES.items():
        own, mortar = lives_lost(trial, name), lives_lost(trial, "mortar")
        print(f"\nLives lost on the last wave of {trial[0]}: {own:.0f} with the {name}, {mortar:.0f} with the mortar")
        faults += [] if own * CLEAR_LEAD < mortar else [f"the {name} does not beat the mortar on {trial[0]}"]
    return faults


def code_of(number):
    """Of a map on normal with no modifiers, as Challenge::code writes it."""
    digits = [GENERATOR_VERSION]
    digits += [(number << 8 | DIFFICULTIES.index("normal")) >> shift & 31 for shift in range(30, -1, -5)]
    check = 0
    for digit in digits:
        check = (check ^ digit) << 1
        check ^= 0b100101 if check & 32 else 0
    return "".join("0123456789ABCDEFGHJKMNPQRSTVWXYZ"[digit] for digit in [*digits, check])


def generated(number):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "map.json")
        throng("new", file, "--challenge", code_of(number))
        return json.loads(file.read_text())


def maps():
    """At least 95 of the generated maps 1 to 100 are won on normal, and none with no towers."""
    def judge(number):
        scene = generated(number)
        return next((skill for skill in reversed(SKILLS) if won(play(scene, skill))), None), won(play(scene, None))

    numbers = range(1, 4 if options.quick else 101)
    results = dict(zip(numbers, each(judge, numbers)))
    lost = [number for number, (skill, _) in results.items() if not skill]
    print(f"Won: {len(numbers) - len(lost)} of {len(numbers)}. Lost: {lost}")
    return [f"map {number} is won with no towers" for number, (_, unplayed) in results.items() if unplayed] + (
        [f"{len(lost)} maps are lost"] if len(lost) > len(numbers) // 20 else [])


CLAIMS = {claim.__name__: claim for claim in (winnable, rising, mixes, choices, maps)}


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--program", type=Path)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("claims", nargs="*")
    parser.parse_args(namespace=options)
    options.program = options.program.resolve()
    if unknown := set(options.claims) - set(CLAIMS):
        parser.error(f"there is no claim {', '.join(sorted(unknown))}")
    if not options.program.is_file():
        parser.error(f"{options.program} is missing: ./run build writes it")
    faults = []
    for name in options.claims or CLAIMS:
        print(f"\n## {name}: {CLAIMS[name].__doc__}\n", flush=True)
        faults += CLAIMS[name]()
    print("", *(f"FAILED: {fault}" for fault in faults), sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
