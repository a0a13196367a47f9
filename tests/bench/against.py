#!/usr/bin/env python3
"""Times the scenes of `throng bench` on two builds of the program, in turns, through `sim`.

usage: tests/bench/against.py build/throng OTHER/throng [SCENE ...]

A time is `sim`'s median of the last steps of five seconds, and a ratio is the median of three turns.
"""
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

TURNS = 3


def step_ms(program: str, scene: Path) -> float:
    orders = scene.with_suffix(".orders")
    words = [program, "sim", str(scene), "--seconds", "5", "--json"]
    words += ["--commands", str(orders)] if orders.exists() else []
    return float(json.loads(subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout)["step_ms"])


def main(ours: str, theirs: str, *names: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([ours, "bench", "--save", folder], check=True, stdout=subprocess.DEVNULL)
        print(f"{'':10} {'ms a step':>10} {'the other':>10} {'ratio':>6}")
        for name in names or sorted(file.stem for file in Path(folder).glob("*.json")):
            scene = Path(folder, name + ".json")
            turns = [(step_ms(ours, scene), step_ms(theirs, scene)) for _ in range(TURNS)]
            own, other = (statistics.median(times) for times in zip(*turns))
            print(f"{name:10} {own:10.2f} {other:10.2f} {statistics.median(a / b for a, b in turns):6.2f}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
