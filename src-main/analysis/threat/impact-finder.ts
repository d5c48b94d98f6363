import { isActive } from '../combat/damage.ts'
import { createRangeRegion, isInRangeRegion } from '../combat/range-region.ts'
import type { Pixel } from '../grid/coordinates.ts'
import { OccupancyGrid } from '../grid/occupancy-grid.ts'
import type { UnitType } from '../model/rules.ts'
import { hasTrait } from '../model/unit-types.ts'
import { CLOAKED, FLYING } from '../tracking/unit-tracks.ts'
import type { ThreatContext } from './threat-context.ts'
import type { Attack, Target } from './damage-modifiers.ts'

/** A victim whose center is farther than this beyond the weapon's range is not considered. */
const MAX_BOX_REACH_PIXELS = 128

export type ImpactFinder = (attacker: UnitType, attack: Attack) => Pixel | null

/** Returns a function that finds the nearest unit of the target's side and layer that an attack can be aimed at. */
export function createImpactFinder({ match, snapshot, listFriendlyRows }: ThreatContext, target: Target): ImpactFinder {
  if (!snapshot) return () => null
  const { type, x, y, flags } = snapshot
  const expectedFlags = target.layer === 'air' ? FLYING : 0
  const victimRows: number[] = []
  const occupancy = new OccupancyGrid()
  for (const row of listFriendlyRows()) {
    if (!isActive(flags[row]) || (flags[row] & (CLOAKED | FLYING)) !== expectedFlags) continue
    victimRows.push(row)
    occupancy.addPoint(x[row], y[row])
  }

  return (attacker, { position, weapon }) => {
    const maxDistance = weapon.maxRange + MAX_BOX_REACH_PIXELS
    if (!occupancy.canHavePointNear(position[0], position[1], maxDistance)) return null
    let impact: Pixel | null = null
    let minSquaredDistance = maxDistance * maxDistance
    for (let index = 0; index < victimRows.length; index++) {
      const row = victimRows[index]
      const dx = x[row] - position[0]
      const dy = y[row] - position[1]
      if (dx * dx + dy * dy >= minSquaredDistance) continue
      const victim = match.rules.units[type[row]]
      if (hasTrait(attacker, 'mine') && (hasTrait(victim, 'hovers') || hasTrait(victim, 'building'))) continue
      if (!isInRangeRegion(createRangeRegion(attacker, position, victim, weapon), x[row], y[row])) continue
      impact = [x[row], y[row]]
      minSquaredDistance = dx * dx + dy * dy
    }
    return impact
  }
}
