import { getDistance, type Pixel } from '../grid/coordinates.ts'
import { applyTransform, findSymmetryBetween, IDENTITY_SYMMETRY, type Symmetry } from '../heatmaps/symmetry.ts'
import { getPlayableExtent } from '../model/map-extent.ts'
import type { MapData } from '../model/map-data.ts'
import type { OpponentGame } from './opponent-game.ts'

/**
 * Mirrors or rotates `game` so that the opponent starts at `start`, and their enemy as near to `enemyStart` as the map's
 * `symmetries` allow. Returns null if none of them takes the game's start there.
 */
export function alignGame(
  map: MapData,
  symmetries: readonly Symmetry[],
  game: OpponentGame,
  start: Pixel,
  enemyStart: Pixel | null,
): OpponentGame | null {
  const getEnemyOffset = ({ transform }: Symmetry): number =>
    enemyStart ? getDistance(applyTransform(transform, game.enemyStart), enemyStart) : 0
  const candidates = [IDENTITY_SYMMETRY, ...symmetries].filter(
    (symmetry) => findSymmetryBetween(map, [symmetry], game.start, start) === symmetry,
  )
  const symmetry = candidates.sort((a, b) => getEnemyOffset(a) - getEnemyOffset(b)).at(0)
  if (!symmetry) return null
  const [min, max] = getPlayableExtent(map)
  const transformPoint = (point: Pixel): Pixel => {
    const [x, y] = applyTransform(symmetry.transform, point).map((value, axis) =>
      Math.max(min[axis], Math.min(max[axis] - 1, Math.round(value))),
    )
    return [x, y]
  }
  return {
    ...game,
    start: transformPoint(game.start),
    enemyStart: transformPoint(game.enemyStart),
    approaches: game.approaches.map((approach) => ({ ...approach, path: approach.path.map(transformPoint) })),
    defenders: game.defenders?.map(({ unit, position }) => ({ unit, position: transformPoint(position) })) ?? null,
  }
}
