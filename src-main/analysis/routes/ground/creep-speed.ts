import { toTile, type Pixel } from '../../grid/coordinates.ts'
import type { MapData } from '../../model/map-data.ts'
import type { UnitType } from '../../model/rules.ts'
import type { ViewedBuilding } from './blockers.ts'

/** Returns a positive value for each tile that the creep of `buildings` covers, or null if there is none. */
export type CreepEstimator = (buildings: readonly ViewedBuilding[]) => Uint8Array | null

/** Returns the speed at `point`, in pixels per frame. */
export type SpeedLookup = (point: Pixel) => number

/**
 * Returns the speed of the slowest of `members` at each point, or null if it is the same everywhere. `getCreep` is called
 * only if creep makes a difference.
 */
export function createSpeedLookup(
  { width }: MapData,
  members: readonly UnitType[],
  getCreep: () => Uint8Array | null,
): SpeedLookup | null {
  const baseSpeed = Math.min(...members.map(({ speed }) => speed))
  const creepSpeed = Math.min(...members.map(({ speed, creepSpeedFactor = 1 }) => speed * creepSpeedFactor))
  const creep = creepSpeed === baseSpeed ? null : getCreep()
  return (
    creep &&
    ((point) => {
      const [x, y] = toTile(point)
      return creep[y * width + x] ? creepSpeed : baseSpeed
    })
  )
}
