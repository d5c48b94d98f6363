import { createMessage, joinSentences } from '../../model/message.ts'
import { describeUnit } from '../../model/message-params.ts'
import { describeMineralWalk, findPlugRow } from '../check/plug.ts'
import { getUnitSize } from '../geometry/boxes.ts'
import type { ObstacleLayout } from '../geometry/obstacle-layout.ts'
import { createUnitObstacle } from '../geometry/obstacles.ts'
import { findRace } from '../piece-types.ts'
import type { Leak, LeakFix, WallContext } from '../wall.ts'

const MAX_PLUG_COUNT = 4

/**
 * Closes `leak` to `enemyType` with the race's first combat unit if it is in `availableTypes`, or else with workers.
 * Every other leak must already be closed in `layout`. Returns null if neither fits.
 */
export function findPlugFix(
  { rules, wallRules }: WallContext,
  layout: ObstacleLayout,
  leak: Leak,
  enemyType: number,
  availableTypes: readonly number[],
): LeakFix | null {
  const race = findRace(rules, availableTypes)
  if (!race) return null
  const { rusher, worker } = wallRules.races[race]
  const enemySize = getUnitSize(rules.units[enemyType])
  for (const plugType of (availableTypes.includes(rusher) ? [rusher, worker] : [worker]).map(
    (type) => rules.units[type],
  )) {
    for (let count = 1; count <= MAX_PLUG_COUNT; count++) {
      const stand = findPlugRow(layout, leak, plugType, count, enemySize)
      if (!stand) continue
      const boxes = stand.map((position) => createUnitObstacle(plugType, position))
      const { blocks } = layout.addObstacles(boxes).computeGroundPassability()
      return {
        changes: [],
        plug: { type: plugType.id, stand },
        stops: leak.admits.filter((type) => blocks.includes(type)),
        message: joinSentences(
          createMessage('wall.plugFix', { units: { ...describeUnit(plugType), count } }),
          describeMineralWalk(rules.units[enemyType]),
        ),
      }
    }
  }
  return null
}
