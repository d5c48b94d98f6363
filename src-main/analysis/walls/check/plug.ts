import { createMessage, type Message } from '../../model/message.ts'
import { describeUnit } from '../../model/message-params.ts'
import type { UnitType } from '../../model/rules.ts'
import { hasTrait, getExactBox } from '../../model/unit-types.ts'
import { TILE_SIZE, type Pixel, interpolatePoint } from '../../grid/coordinates.ts'
import { createCenteredBox, getUnitSize, type Size } from '../geometry/boxes.ts'
import type { ObstacleLayout } from '../geometry/obstacle-layout.ts'
import type { ObstacleLink } from '../geometry/links.ts'
import { createUnitObstacle } from '../geometry/obstacles.ts'
import type { Gap } from '../wall.ts'
import { createGap } from './gaps.ts'

/** Plugs that do not fit inside a gap may stand up to this far in front of or behind it. */
const MAX_OFFSET_PIXELS = 2 * TILE_SIZE
const OFFSET_STEP_PIXELS = 4

/** States when a plug fails against `enemyType`: a worker on its way to a mineral field collides with no unit. */
export const describeMineralWalk = (enemyType: UnitType): Message | false =>
  hasTrait(enemyType, 'worker') && createMessage('wall.mineralWalk', { unit: describeUnit(enemyType) })

/** Returns the minimum number of `plugType` units that close a link to a unit of `size`. */
export function countRequiredPlugs(plugType: UnitType, { gapX, gapY }: ObstacleLink, size: Size): number {
  const countForAxis = (gap: number, axis: number): number =>
    Math.ceil((gap - size[axis] + 1) / (getUnitSize(plugType)[axis] + size[axis] - 1))
  return Math.max(1, countForAxis(gapX, 0), countForAxis(gapY, 1))
}

/**
 * Finds the positions of the fewest `plugType` units, at most `maxCount`, that stop a unit of `size` at `link`; null if
 * there are none. Every other gap must already be closed in `layout`.
 */
export function findPlugPositions(
  layout: ObstacleLayout,
  link: ObstacleLink,
  plugType: UnitType,
  size: Size,
  maxCount = Infinity,
): Pixel[] | null {
  const gap = createGap(link, size, [])
  const minCount = countRequiredPlugs(plugType, link, size)
  for (let count = minCount; count <= Math.min(minCount + 1, maxCount); count++) {
    const positions = findPlugRow(layout, gap, plugType, count, size)
    if (positions) return positions
  }
  return null
}

/** Finds collision-free positions for a row of exactly `plugCount` units; null if there are none. */
export function findPlugRow(
  layout: ObstacleLayout,
  gap: Gap,
  plugType: UnitType,
  plugCount: number,
  size: Size,
): Pixel[] | null {
  const axis = gap.axis === 'x' ? 0 : 1
  const offsetAlongPassage = ([x, y]: Pixel, pixels: number): Pixel => (axis ? [x + pixels, y] : [x, y + pixels])
  const plugExtent = getUnitSize(plugType)[axis]
  const spacing = (gap.gap - plugCount * plugExtent) / (plugCount + 1)
  if (plugCount > 1 && spacing < 0) return null
  const rowCenters = Array.from({ length: plugCount }, (_, index) =>
    interpolatePoint(...gap.ends, (spacing * (index + 1) + plugExtent * (index + 0.5)) / gap.gap),
  )

  const { insideDistances } = layout.obstacleGraph
  const inwardDirection =
    insideDistances.getDistanceNear(offsetAlongPassage(gap.position, MAX_OFFSET_PIXELS)) <
    insideDistances.getDistanceNear(offsetAlongPassage(gap.position, -MAX_OFFSET_PIXELS))
      ? 1
      : -1
  for (const direction of [inwardDirection, -inwardDirection]) {
    for (let offset = 0; offset <= MAX_OFFSET_PIXELS; offset += OFFSET_STEP_PIXELS) {
      const positions = rowCenters.map((boxCenter): Pixel => {
        const { left, top } = createCenteredBox(
          offsetAlongPassage(boxCenter, direction * offset),
          getUnitSize(plugType),
        )
        return [left + getExactBox(plugType)[0], top + getExactBox(plugType)[1]]
      })
      const boxes = positions.map((position) => createUnitObstacle(plugType, position))
      if (boxes.every((box) => !layout.findObstaclesInBox(box).length) && layout.addObstacles(boxes).isBlocked(size))
        return positions
    }
  }
  return null
}
