"""Checks data/ against the generated schema with a validator that is not ours, and that the schema refuses faults."""
import json
import re
import sys
from pathlib import Path

from jsonschema import Draft7Validator
from jsonschema.exceptions import best_match

WRONG = [
    {"emiters": []},
    {"size": [800]},
    {"background": "blue"},
    {"paths": {"road": {"points": [[0, 0], [9, 0]], "width": 0}}},
    {"paths": {"road": {"points": [[0, 0], [9, 0]], "smoothing": "wavy"}}},
    {"actions": [{"type": "mvoe"}]},
    {"actions": [{"half_life": 1}]},
    {"actions": [{"type": "resistance", "halflife": 1}]},
    {"actions": [{"type": "death_zone", "zone": {"type": "disc", "radius": "far"}}]},
    {"emitters": [{"counter": {"type": "blast", "count": 1.9}}]},
    {"level": {"waves": [{"groups": [{"count": -1}]}]}},
    {"level": {"creeps": {"ogre": {"like": "grunt", "helth": 3}}}},
]
RIGHT = [
    {"$schema": "x", "paths": {"road": {"points": [["5%", 0], {"x": 1, "y": 2}], "next": "road"}}},
    {"emitters": [{"walkers": "road", "actions": ["move"]}, {"like": "emitter1", "counter": {"rate": 2}}]},
]


def load(file):
    """JSON with its comments left out."""
    text = re.sub(r'("(?:\\.|[^"\\])*")|//[^\n]*', lambda match: match[1] or "", file.read_text(encoding="utf-8"))
    return json.loads(text)


def main():
    data = Path("data")
    schema = load(data / "schema/scene.schema.json")
    Draft7Validator.check_schema(schema)
    validator = Draft7Validator(schema)
    files = [*data.glob("levels/*.json"), *data.glob("scenes/*.json"), data / "sandbox.json"]
    cases = {str(file): load(file) for file in files}
    for kinds in ("creeps", "towers", "powers"):
        cases[f"data/{kinds}.json"] = {"level": {kinds: load(data / f"{kinds}.json")}}
    cases.update((json.dumps(case), case) for case in RIGHT)

    faults = [f"{case} passed" for case in WRONG if validator.is_valid(case)]
    for name, case in cases.items():
        if error := best_match(validator.iter_errors(case)):
            faults.append(f"{name}: at {'/'.join(map(str, error.absolute_path))}: {error.message[:200]}")
    print("\n".join(faults) or f"{len(cases)} passed and {len(WRONG)} were refused, as they should be")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
