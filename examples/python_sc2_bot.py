"""A python-sc2 bot whose first worker scouts the enemy's main by the safest route, and retreats when it is hurt.

usage: copy clients/python/highground.py next to this file, then: python3 python_sc2_bot.py AcropolisLE
"""

import sys

from sc2 import maps
from sc2.bot_ai import BotAI
from sc2.data import Difficulty, Race
from sc2.main import run_game
from sc2.player import Bot, Computer
from sc2.position import Point2

from highground import Highground, StateReader, get_map_grids

RETREAT_HEALTH = 0.6


class ScoutBot(BotAI):
    async def on_start(self):
        self.highground = Highground.from_grids(get_map_grids(self), record="scout.jsonl.gz")
        self.state_reader = StateReader(self)
        self.scout_tag = self.workers.first.tag

    async def on_step(self, iteration):
        self.highground.set_state(**self.state_reader.read_state())
        scout = self.workers.find_by_tag(self.scout_tag)
        if scout is None:
            return
        if scout.shield_health_percentage < RETREAT_HEALTH:
            route = self.highground.plan_retreat(scout.position, scout.type_id)
        else:
            # With the forecast, a long route is too slow for every step.
            route = self.highground.plan_route(scout.position, self.enemy_start_locations[0], scout.type_id, frozen=True)
        waypoints = [Point2(waypoint) for waypoint in route["waypoints"][1:]]
        next_waypoint = next((waypoint for waypoint in waypoints if scout.distance_to(waypoint) > 0.5), None)
        if next_waypoint is not None:
            scout.move(next_waypoint)

    async def on_end(self, game_result):
        self.highground.close()


if __name__ == "__main__":
    run_game(maps.get(sys.argv[1]), [Bot(Race.Terran, ScoutBot()), Computer(Race.Zerg, Difficulty.Easy)], realtime=False)
