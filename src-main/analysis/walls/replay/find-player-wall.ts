import type { Match } from '../../model/match.ts'
import type { Frame } from '../../grid/coordinates.ts'
import { checkWall } from '../check/check-wall.ts'
import { getUnitSize } from '../geometry/boxes.ts'
import { findPlayerStart } from '../starts.ts'
import type { WallRules } from '../wall-rules.ts'
import type { PlayerWall } from '../wall.ts'
import { WallDetector } from './wall-detector.ts'

/**
 * Finds and checks the wall of player `slot` at `frame`. Returns null if the player's buildings form no barrier across
 * the entrance.
 */
export function findPlayerWall(match: Match, wallRules: WallRules, slot: number, frame: Frame): PlayerWall | null {
  const start = findPlayerStart(match, slot)
  const detector = start && new WallDetector(match, wallRules, slot, start)
  const wall = detector?.detectWall(frame)
  if (!detector || !wall) return null
  const { place, center, layout, nearbyBuildings, isClosed } = wall

  // A building next to the barrier is part of the wall if it is required to stop a larger unit.
  const buildings = new Set(wall.buildings)
  const removalOrder = [...nearbyBuildings]
    .sort(([, a], [, b]) => +buildings.has(a) - +buildings.has(b))
    .map(([box]) => box)
  const blockedSizes = new Map(
    layout
      .computeGroundPassability()
      .blocks.map((type) => getUnitSize(match.rules.units[type]))
      .map((size) => [size.join(), size]),
  )
  const requiredBoxes = [...blockedSizes.values()].flatMap((size) => layout.findRequiredObstacles(removalOrder, size))
  for (const [box, building] of nearbyBuildings) if (requiredBoxes.includes(box)) buildings.add(building)

  const check = checkWall(detector.getContext(frame), [...buildings], detector.enemyType)
  return {
    ...check,
    source: match.tracks.source,
    place,
    buildings: [...buildings],
    centre: center,
    against: detector.enemyType,
    closed: isClosed,
  }
}
