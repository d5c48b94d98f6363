import type { Match } from '../../model/match.ts'
import { hasTrait } from '../../model/unit-types.ts'
import { getDistance, TILE_SIZE, type Frame, type Pixel } from '../../grid/coordinates.ts'
import { createSnapshot } from '../../tracking/snapshot.ts'
import { CLOAKED, COMPLETED, FLYING, HIDDEN } from '../../tracking/unit-tracks.ts'
import type { Size } from '../geometry/boxes.ts'
import { createUnitObstacle, type Obstacle } from '../geometry/obstacles.ts'
import type { DetectedWall } from './wall-detector.ts'

const MAX_WALL_DISTANCE_PIXELS = 10 * TILE_SIZE
/** A unit whose estimated position is less certain than this cannot be said to stand in a gap. */
const MAX_POSITION_RADIUS_PIXELS = TILE_SIZE / 2

/**
 * Returns the type id of each unit of player `slot` that closes `wall` to a unit of `enemySize` at `frame`; empty if
 * the player's units do not close it.
 */
export function findPluggingUnits(
  { tracks, rules }: Match,
  slot: number,
  frame: Frame,
  { center, currentLayout }: DetectedWall,
  enemySize: Size,
): number[] {
  const { count, owner, type, x, y, radius, flags } = createSnapshot(tracks, frame)
  const boxes: Obstacle[] = []
  for (let row = 0; row < count; row++) {
    const unitType = rules.units[type[row]]
    const position: Pixel = [x[row], y[row]]
    if (
      owner[row] === slot &&
      (flags[row] & (COMPLETED | FLYING | HIDDEN | CLOAKED)) === COMPLETED &&
      !hasTrait(unitType, 'building') &&
      radius[row] <= MAX_POSITION_RADIUS_PIXELS &&
      getDistance(position, center) <= MAX_WALL_DISTANCE_PIXELS
    )
      boxes.push(createUnitObstacle(unitType, position))
  }
  const layout = currentLayout.addObstacles(boxes)
  return layout.isBlocked(enemySize)
    ? layout.findRequiredObstacles(boxes, enemySize).flatMap((box) => box.type ?? [])
    : []
}
