import type { CombatRules, SplashRings } from '../model/combat-rules.ts'
import type { UnitType } from '../model/rules.ts'

const NO_SPLASH: SplashRings = []

export function getSplashRings({ splash }: CombatRules, shooter: UnitType, layer: 'ground' | 'air'): SplashRings {
  const entry = splash[shooter.name]
  return entry && (entry.layer ?? layer) === layer ? entry.rings : NO_SPLASH
}

/** Returns the fraction of the damage that a unit takes if its box is `distance` pixels from the impact. */
export const getSplashFactor = (rings: SplashRings, distance: number): number =>
  rings.find(([radius]) => distance <= radius)?.[1] ?? 0

/**
 * Returns the total damage that one hit deals to `groupSize` units of `target`, in multiples of the damage to one. The
 * units stand box to box in a square lattice, and the hit is on the one in the middle.
 */
export function computeSplashMultiplier(rings: SplashRings, { box }: UnitType, groupSize: number): number {
  if (groupSize <= 1 || rings.length === 0) return 1
  const [width, height] = [box[0] + box[2] + 1, box[1] + box[3] + 1]
  const halfSide = Math.ceil(Math.sqrt(groupSize) / 2)
  const distances: number[] = []
  for (let row = -halfSide; row <= halfSide; row++)
    for (let column = -halfSide; column <= halfSide; column++)
      distances.push(Math.hypot(Math.max(0, Math.abs(column) - 0.5) * width, Math.max(0, Math.abs(row) - 0.5) * height))
  const neighborDistances = distances.sort((a, b) => a - b).slice(1, groupSize)
  return neighborDistances.reduce((sum, distance) => sum + getSplashFactor(rings, distance), 1)
}
