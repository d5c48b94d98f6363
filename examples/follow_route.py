"""Loads a Highground bot pack and travels between two bases, first by waypoints and then by the flow field.

usage: python3 follow_route.py PACK UNIT FROM_BASE TO_BASE
"""

import array
import json
import math
import sys
from pathlib import Path


def load_grid(path, typecode):
    """Returns the values of a .npy file as a flat array. With NumPy, use numpy.load(path) and index it [y, x]."""
    data = path.read_bytes()
    header_length = int.from_bytes(data[8:10], "little")
    return array.array(typecode, data[10 + header_length :])


def main(pack, unit, from_base, to_base):
    manifest = json.loads((pack / "manifest.json").read_text("utf-8"))
    if manifest["version"] != 1:
        sys.exit(f"Unsupported manifest version {manifest['version']}; expected 1")

    routes = json.loads((pack / "routes.json").read_text("utf-8"))["routes"]
    route = next((r for r in routes if (r["unit"], r["fromBase"], r["toBase"]) == (unit, from_base, to_base)), None)
    if route is None or route["status"] != "complete":
        sys.exit(f"The pack has no route for a {unit} from base {from_base} to base {to_base}")
    waypoints = route["waypoints"]
    for x, y in waypoints:
        print(f"move to {x},{y}")
    print(f"walked {sum(map(math.dist, waypoints, waypoints[1:])):.0f} px")

    # The flow field covers every reachable tile, so a unit that is pushed off its route needs no replanning.
    width = manifest["map"]["width"]
    next_tile = load_grid(pack / "fields" / unit / f"base-{to_base}-next.npy", "h")
    x, y = route["tileWaypoints"][0]
    step_count = 0
    while next_tile[index := 2 * (y * width + x)] >= 0:
        x, y = next_tile[index : index + 2]
        step_count += 1
    print(f"reached tile {x},{y} in {step_count} steps")


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
