import type { GameAnalysis } from '../../analysis/game-analysis.ts'
import { CELLS_PER_TILE, TILE_SIZE } from '../../analysis/grid/coordinates.ts'
import type { Field } from '../../analysis/grid/field.ts'
import type { BotRequest } from '../../analysis/model/requests/bot.ts'
import { ENEMY } from '../../analysis/model/sides.ts'
import { CLOAKED } from '../../analysis/tracking/unit-tracks.ts'
import type { BotSession } from './bot-session.ts'

export type Penalties = NonNullable<BotRequest<'planRoute'>['penalties']>

/** Returns the sum of `penalties` on each tile, evaluated at its center. */
export function computeTravelPenalties(session: BotSession, { terrain }: GameAnalysis, penalties: Penalties): Field {
  const { walkable = 0, creep = 0, offCreep = 0, enemySight = 0, enemyDetection = 0, areas = {} } = penalties
  const { map } = terrain
  const { width, height } = map
  const sight = enemySight + enemyDetection > 0 ? session.requireLiveAnalysis().vision.getSight(ENEMY) : null
  const creepTiles = creep + offCreep > 0 ? session.requireLiveAnalysis().state.creep : null
  const areaPenalties = Array.from({ length: terrain.areas.length + 1 }, (_, id) => areas[id] ?? 0)
  const values = new Float32Array(width * height)
  for (let row = 0, tile = 0; row < height; row++)
    for (let column = 0; column < width; column++, tile++) {
      const cell = ((row + 0.5) * terrain.width + column + 0.5) * CELLS_PER_TILE
      const [x, y] = [(column + 0.5) * TILE_SIZE, (row + 0.5) * TILE_SIZE]
      let penalty = walkable * map.walkable[cell] + areaPenalties[Math.max(0, terrain.areaId[cell])]
      if (creepTiles) penalty += creepTiles[tile] ? creep : offCreep
      if (sight?.visibility.isVisible(x, y))
        penalty += enemySight + (sight.isDetected(CLOAKED, x, y) ? enemyDetection : 0)
      values[tile] = penalty
    }
  return { width, height, cellSize: TILE_SIZE, values }
}
