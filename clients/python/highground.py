"""A client for `highground bot`. It needs Python 3.9 and no other package; copy it next to your bot.

Methods, parameters and the keys inside them are the protocol's, and may be in snake_case. See docs/reference/bot-api.md.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import tempfile
import threading
from concurrent.futures import Future
from typing import Any, Iterable, Literal, Sequence, TypedDict, Union

Point = Sequence[float]
UnitType = Union[str, int]
Result = dict[str, Any]

COMPLETED, FLYING, HIDDEN, CLOAKED = 1, 2, 4, 8
_GRID_NAMES = ("pathable", "placeable", "terrainHeight")


class Route(TypedDict):
    status: Literal["complete", "partial", "none"]
    waypoints: list[list[float]]
    waypointFrames: list[int]
    length: float
    frames: int
    exposure: float | None


class PositionRoute(Route):
    position: list[float] | None
    threat: float | None


class HighgroundError(Exception):
    """A JSON-RPC error. `parameter` names the parameter at fault, if there is one."""

    def __init__(self, message: str, code: int | None = None, parameter: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.parameter = parameter


class PendingCall(Future):
    """The result of a request that is answered later."""

    request_id: int


def _to_json(value: Any) -> Any:
    """Converts enums, NumPy values, sets and python-sc2's points."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return value.value if hasattr(value, "value") else list(value)


def _to_camel_case(name: str) -> str:
    return re.sub(r"_([a-z])", lambda match: match[1].upper(), name.rstrip("_"))


def _convert_keys(value: Any) -> Any:
    """Converts the keys of `value` to camelCase, also in nested dicts and lists of dicts, and drops None values."""
    if isinstance(value, dict):
        return {_to_camel_case(str(key)): _convert_keys(item) for key, item in value.items() if item is not None}
    if isinstance(value, (list, tuple)) and value and isinstance(value[0], dict):
        return [_convert_keys(item) for item in value]
    return value


class Highground:
    """Starts `highground bot FILE`. Set `record` to a path to record.

    `cells` selects python-sc2's coordinates in place of pixels. It is the default for a StarCraft II file.
    """

    def __init__(
        self,
        file: str | os.PathLike[str],
        *,
        cells: bool | None = None,
        record: str | os.PathLike[str] | None = None,
        command: Sequence[str] | None = None,
    ) -> None:
        if command is None:
            executable = shutil.which("highground")
            if executable is None:
                raise HighgroundError("highground is not on PATH; install it, or pass command")
            command = [executable]
        if cells is None:
            cells = os.fspath(file).lower().endswith((".sc2map", ".s2ma", ".sc2replay"))
        arguments = [*command, "bot", os.path.abspath(file), *(["--cells"] if cells else [])]
        if record is not None:
            arguments += ["--record", os.path.abspath(record), "--force"]
        self._process = subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._pending_calls: dict[int, PendingCall] = {}
        self._last_id = 0
        self._has_exited = False
        self._lock = threading.Lock()
        self._reader = threading.Thread(target=self._read_responses, daemon=True)
        # The request is pending before the reader starts, so that it gets the error of a process that fails to start.
        terrain_call = self.start_call("getTerrain")
        self._reader.start()
        try:
            self.terrain: Result = terrain_call.result()
        except HighgroundError:
            self.close()
            raise

    @classmethod
    def from_grids(cls, grids: Result, **options: Any) -> Highground:
        """Opens a StarCraft II map from the result of `get_map_grids`, with python-sc2's coordinates."""
        grids = {name: value.ravel() if name in _GRID_NAMES and hasattr(value, "ravel") else value for name, value in grids.items()}
        with tempfile.TemporaryDirectory() as directory:
            path = os.path.join(directory, "map.json")
            with open(path, "w", encoding="utf-8") as file:
                json.dump(grids, file, default=_to_json)
            return cls(path, cells=True, **options)

    def start_call(self, method: str, **params: Any) -> PendingCall:
        """Sends a request without waiting for its response."""
        method, params = _to_camel_case(method), _convert_keys(params)
        call = PendingCall()
        with self._lock:
            call.request_id = self._last_id = self._last_id + 1
            request = {"jsonrpc": "2.0", "id": call.request_id, "method": method, "params": params}
            line = json.dumps(request, separators=(",", ":"), default=_to_json, allow_nan=False)
            if self._has_exited:
                raise HighgroundError("highground has exited")
            self._pending_calls[call.request_id] = call
            try:
                self._process.stdin.write(line.encode() + b"\n")
                self._process.stdin.flush()
            except OSError as error:
                raise HighgroundError("highground has exited") from error
        return call

    def call(self, method: str, **params: Any) -> Any:
        return self.start_call(method, **params).result()

    def set_state(self, frame: int, player: int, units: Iterable[Sequence[Any]], **changes: Any) -> Result:
        """Each unit is (tag, owner, type, x, y, hp, shields, flags)."""
        return self.call("setState", frame=frame, player=player, units=units, **changes)

    def update_state(self, frame: int, **changes: Any) -> Result:
        return self.call("updateState", frame=frame, **changes)

    def plan_route(self, start: Point, goal: Point, unit: UnitType, **options: Any) -> Route:
        return self.call("planRoute", from_=start, to=goal, unit=unit, **options)

    def plan_retreat(self, start: Point, unit: UnitType, **options: Any) -> PositionRoute:
        return self.call("planRetreat", from_=start, unit=unit, **options)

    def find_safe_position(self, start: Point, unit: UnitType, **options: Any) -> PositionRoute:
        return self.call("findSafePosition", from_=start, unit=unit, **options)

    def find_attack_position(self, start: Point, unit: UnitType, target: int | Result, **options: Any) -> PositionRoute:
        return self.call("findAttackPosition", from_=start, unit=unit, target=target, **options)

    def get_threat(self, points: Iterable[Point], unit: UnitType, **options: Any) -> list[float]:
        return self.call("getThreat", points=points, unit=unit, **options)["values"]

    def find_walls(self, against: UnitType, **options: Any) -> PendingCall:
        """Poll the result with `done()`. Other requests are answered in the meantime. `race` may be a `Race`."""
        race = options.pop("race", None)
        return self.start_call("findWalls", against=against, race=getattr(race, "name", race), **options)

    def cancel_call(self, call: PendingCall) -> bool:
        return self.call("cancel", id=call.request_id)["cancelled"]

    def close(self) -> None:
        for call in list(self._pending_calls.values()):
            if not self._has_exited:
                self.cancel_call(call)
        try:
            self._process.stdin.close()
        except OSError:
            pass  # The process has exited already.
        self._process.wait()
        self._reader.join()
        self._process.stdout.close()

    def __enter__(self) -> Highground:
        return self

    def __exit__(self, *_: Any) -> None:
        self.close()

    def _read_responses(self) -> None:
        for line in self._process.stdout:
            response = json.loads(line)
            # An error without an id is about the request being read, which is the newest one.
            call = self._pending_calls.pop(response["id"] or self._last_id, None)
            error = response.get("error")
            if call is None or call.cancelled():
                continue
            if error:
                call.set_exception(HighgroundError(error["message"], error["code"], error.get("data", {}).get("parameter")))
            else:
                call.set_result(response["result"])
        with self._lock:
            self._has_exited = True
            while self._pending_calls:
                call = self._pending_calls.popitem()[1]
                if not call.cancelled():
                    call.set_exception(HighgroundError("highground has exited; see its standard error"))


# Conversions from python-sc2's BotAI. They do not import it.

_DIGITS = bytes.maketrans(b"\0\1", b"01")
_SPELLS_BY_EFFECT = {"PSISTORMPERSISTENT": "psionicStorm", "SCANNERSWEEP": "scannerSweep", "BLINDINGCLOUDCP": "blindingCloud"}
# Each is the damage of one hit.
_DAMAGE_PER_SECOND_BY_EFFECT = {"RAVAGERCORROSIVEBILECP": 60, "NUKEPERSISTENT": 300}


def _to_digits(pixel_map: Any) -> str:
    return bytes(pixel_map.data_numpy).translate(_DIGITS).decode()


def _list_neutrals(bot: Any) -> list[Any]:
    return [*bot.resources, *bot.destructables, *bot.watchtowers]


def get_map_grids(bot: Any) -> Result:
    """Call this in `on_start`."""
    info = bot.game_info
    area = info.playable_area
    return {
        "name": info.map_name,
        "width": info.placement_grid.width,
        "height": info.placement_grid.height,
        "playable": [int(value) for value in (area.x, area.y, area.x + area.width, area.y + area.height)],
        "pathable": _to_digits(info.pathing_grid),
        "placeable": _to_digits(info.placement_grid),
        "terrainHeight": list(bytes(info.terrain_height.data_numpy)),
        "startLocations": [bot.start_location, *bot.enemy_start_locations],
        "neutrals": [(unit.name, *unit.position_tuple) for unit in _list_neutrals(bot)],
    }


class StateReader:
    """Reads the arguments of `set_state` from a BotAI. Create it in `on_start`."""

    def __init__(self, bot: Any) -> None:
        self._bot = bot
        self._neutral_positions = {unit.position_tuple for unit in _list_neutrals(bot)}
        self._creep = ""

    def read_state(self) -> Result:
        bot, state = self._bot, self._bot.state
        # A neutral's tag changes when it comes into sight, so its position identifies it.
        neutral_positions = {unit.position_tuple for unit in _list_neutrals(bot)}
        destroyed_neutrals, self._neutral_positions = self._neutral_positions - neutral_positions, neutral_positions
        previous_creep, self._creep = self._creep, _to_digits(state.creep)
        effects = [(getattr(effect.id, "name", effect.id), effect) for effect in state.effects]
        return {
            "frame": state.game_loop,
            "player": bot.player_id,
            "units": [self._to_row(unit) for unit in (*bot.all_own_units, *bot.all_enemy_units) if not unit.is_snapshot],
            "destroyed": state.dead_units,
            "destroyed_neutrals": destroyed_neutrals,
            "upgrades": [{"upgrade": upgrade.value} for upgrade in state.upgrades],
            "creep": self._creep if self._creep != previous_creep else None,
            "spells": [
                {"spell": _SPELLS_BY_EFFECT[name], "owner": effect.owner, "position": position}
                for name, effect in effects
                if name in _SPELLS_BY_EFFECT
                for position in effect.positions
            ],
            "dangers": [
                {"center": position, "radius": effect.radius, "damagePerSecond": _DAMAGE_PER_SECOND_BY_EFFECT[name]}
                for name, effect in effects
                if name in _DAMAGE_PER_SECOND_BY_EFFECT
                for position in effect.positions
            ],
        }

    @staticmethod
    def _to_row(unit: Any) -> tuple[Any, ...]:
        flags = COMPLETED * unit.is_ready + FLYING * unit.is_flying + CLOAKED * (unit.is_cloaked or unit.is_burrowed)
        return (unit.tag, unit.owner_id, unit.type_id.value, *unit.position_tuple, unit.health, unit.shield, flags)
