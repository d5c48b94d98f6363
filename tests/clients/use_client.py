"""Exercises the Python client, and prints its results as one JSON object.

usage: use_client.py NODE CLI FILE
"""

import json
import sys
from enum import Enum
from types import SimpleNamespace as Fake

from highground import Highground, HighgroundError, StateReader, get_map_grids

COMMAND = sys.argv[1:3]
SIZE = 64
Race = Enum("Race", {"Terran": 1})
Ids = Enum("Ids", {"SCV": 45, "PHOTONCANNON": 66, "RAVAGERCORROSIVEBILECP": 11, "ZERGLINGMOVEMENTSPEED": 1066})


def capture_error(callback):
    try:
        callback()
    except HighgroundError as error:
        return {"code": error.code, "parameter": error.parameter, "message": str(error)}


def create_unit(tag, owner_id, type_id, position):
    flags = {"is_ready": True, "is_flying": False, "is_cloaked": False, "is_burrowed": False, "is_snapshot": False}
    return Fake(tag=tag, owner_id=owner_id, type_id=type_id, position_tuple=position, health=45.0, shield=0.0, **flags)


def create_bot():
    """Returns the attributes of python-sc2's BotAI on a flat map."""

    def create_grid(value):
        return Fake(data_numpy=bytes([value]) * SIZE**2, width=SIZE, height=SIZE)

    grids = {"pathing_grid": create_grid(1), "placement_grid": create_grid(1), "terrain_height": create_grid(191)}
    bile = Fake(id=Ids.RAVAGERCORROSIVEBILECP, owner=2, radius=0.5, positions={(50.0, 50.0)})
    return Fake(
        game_info=Fake(map_name="Flat", playable_area=Fake(x=0, y=0, width=SIZE, height=SIZE), **grids),
        state=Fake(game_loop=8, creep=create_grid(1), effects=[bile], dead_units={9}, upgrades={Ids.ZERGLINGMOVEMENTSPEED}),
        player_id=1,
        start_location=(8.5, 8.5),
        enemy_start_locations=[(55.5, 55.5)],
        resources=[Fake(name="MineralField", position_tuple=(20.0, 40.5))],
        destructables=[],
        watchtowers=[],
        all_own_units=[create_unit(2**33, 1, Ids.SCV, (20.25, 12.0))],
        all_enemy_units=[create_unit(2**33 + 1, 2, Ids.PHOTONCANNON, (31.0, 12.0))],
    )


results = {}
with Highground(sys.argv[3], command=COMMAND) as client:
    client.set_state(100, 0, [(1, 1, 124, 1500, 1500, 200, 0, 1)])
    results["error"] = capture_error(lambda: client.plan_route((1, 1), (2, 2), 'a "quoted"\nname'))
    results["route"] = client.plan_route((1150, 1500), (1850, 1500), 11)
    results["retreat"] = client.plan_retreat((1540, 1500), "dropship")["position"]
    cancelled, search = [client.find_walls(37, start=client.terrain["starts"][0]["tile"], race=Race.Terran) for _ in range(2)]
    client.cancel_call(cancelled)
    results["cancelled"] = capture_error(cancelled.result)
    results["isPending"] = not search.done()
    results["wallStatus"] = search.result()["status"]
results["missingFile"] = capture_error(lambda: Highground("missing.scx", command=COMMAND))

bot = create_bot()
grids = get_map_grids(bot)
# A stand-in for a two-dimensional NumPy array.
grids["terrainHeight"] = Fake(ravel=lambda: [191] * SIZE**2, tolist=lambda: [[191] * SIZE] * SIZE)
with Highground.from_grids(grids, command=COMMAND) as client:
    reader = StateReader(bot)
    bot.resources = []
    results["starcraft2"] = {
        "summary": client.set_state(**reader.read_state()),
        "route": client.plan_route((20.25, 12), (42, 12), Ids.SCV, stop_within=1),
        "threat": client.get_threat([(31, 15), (31, 50), (50, 50)], Ids.SCV),
        "creep": client.call("get_location", point=(5, 5))["creep"],
    }
    client.update_state(9, dangers=[{"center": (5, 50), "radius": 2, "damage_per_second": 5}])
    results["starcraft2"]["dangerThreat"] = client.get_threat([(5, 50)], Ids.SCV)
print(json.dumps(results))
