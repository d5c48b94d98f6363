import { isInAnyRegion, isInRangeRegion, type RangeRegion } from '../combat/range-region.ts'
import type { Pixel } from '../grid/coordinates.ts'
import type { SpellId } from '../model/spells.ts'
import type { ModifierZones } from './modifier-zones.ts'

/** Scales a source's damage by where the target stands. */
export interface DamageModifier {
  /** Shared by all modifiers of one query. */
  readonly zones: ModifierZones
  /** By `zones.getIndex`. */
  readonly factors: Float64Array
}

export interface ThreatSource {
  /** Index in the unit tracks, or null for a what-if unit or a spell. */
  readonly unit: number | null
  /** For a spell, the type that casts it. */
  readonly type: number
  readonly spell?: SpellId
  readonly position: Pixel
  /** The radius in pixels that contains the true position with probability 0.8. 0 if the position is exact. */
  readonly radius: number
  /**
   * Damage per second against the target, multiplied by the memory weight, before `modifier`. On the detection layer
   * it is 1 before weighting.
   */
  readonly damagePerSecond: number
  readonly remembered: boolean
  readonly range: RangeRegion
  /** A cloaked target is hit only inside one of these detector ranges. Null if detection is not required. */
  readonly detectorRanges: readonly RangeRegion[] | null
  readonly modifier?: DamageModifier
  /** The source deals no damage where one of these does, as with splash or with two overlapping storms. */
  readonly supersededBy?: readonly ThreatSource[]
}

/** Returns the fraction of the damage of `source` that a target at (x, y) takes if it is in range. */
export function getPositionFactor(
  { detectorRanges, modifier, supersededBy }: ThreatSource,
  x: number,
  y: number,
): number {
  if (detectorRanges && !isInAnyRegion(detectorRanges, x, y)) return 0
  if (supersededBy) for (const otherSource of supersededBy) if (getDamageAt(otherSource, x, y) > 0) return 0
  return modifier ? modifier.factors[modifier.zones.getIndex(x, y)] : 1
}

/**
 * Returns the damage per second that `source` deals to the target centered at (x, y), with every modifier. The threat
 * field is the sum of this value over all sources, at the center of each cell.
 */
export const getDamageAt = (source: ThreatSource, x: number, y: number): number =>
  isInRangeRegion(source.range, x, y) ? source.damagePerSecond * getPositionFactor(source, x, y) : 0

/** Copies `source` with another damage and range. Unlike a spread, it gives every source the same hidden class. */
export const copySource = (
  source: ThreatSource,
  damagePerSecond: number,
  range: RangeRegion,
  {
    detectorRanges,
    modifier,
    supersededBy,
  }: Pick<ThreatSource, 'detectorRanges' | 'modifier' | 'supersededBy'> = source,
): ThreatSource => ({
  unit: source.unit,
  type: source.type,
  spell: source.spell,
  position: source.position,
  radius: source.radius,
  damagePerSecond,
  remembered: source.remembered,
  range,
  detectorRanges,
  modifier,
  supersededBy,
})

export const canHit = (source: ThreatSource, [x, y]: Pixel): boolean => getDamageAt(source, x, y) > 0

/** Returns the damage per second of `sources` to the target centered at (x, y). */
export function sumDamageAt(sources: readonly ThreatSource[], [x, y]: Pixel): number {
  let sum = 0
  for (const source of sources) sum += getDamageAt(source, x, y)
  return sum
}
