import type { ActiveCast } from '../casts/active-casts.ts'
import type { Box, Pixel } from '../grid/coordinates.ts'
import type { UnitType, Weapon } from '../model/rules.ts'
import type { SpellArea } from '../model/spells.ts'

/** The region in which the target's center is within range of a weapon or a detector. */
export interface RangeRegion {
  /**
   * The source's box inflated by the target's box: with its center inside, the target touches the source. Ranges are
   * measured from this box.
   */
  readonly left: number
  readonly top: number
  readonly right: number
  readonly bottom: number
  readonly minRange: number
  readonly maxRange: number
}

/** The range of a weapon or a detector. */
type Range = Pick<Weapon, 'minRange' | 'maxRange' | 'shooterBox' | 'hasSquareRange'>

export function createRangeRegion(
  source: UnitType,
  [x, y]: Pixel,
  target: UnitType,
  { minRange, maxRange, shooterBox = source.box, hasSquareRange }: Range,
): RangeRegion {
  if (hasSquareRange)
    return { left: x - maxRange, top: y - maxRange, right: x + maxRange, bottom: y + maxRange, minRange, maxRange: 0 }
  return {
    left: x - shooterBox[0] - target.box[2] - 1,
    top: y - shooterBox[1] - target.box[3] - 1,
    right: x + shooterBox[2] + target.box[0] + 1,
    bottom: y + shooterBox[3] + target.box[1] + 1,
    minRange,
    maxRange,
  }
}

/** Returns the region in which `target` is within `radius` of a zone whose center lies in `center`. */
export function createZoneRegion(center: Box, radius: number, { box }: UnitType): RangeRegion {
  return {
    left: center.left - box[2],
    top: center.top - box[3],
    right: center.right + box[0],
    bottom: center.bottom + box[1],
    minRange: 0,
    maxRange: radius,
  }
}

/** Returns the region in which `target` touches the area of a spell that has one. */
export function createCastRegion({ cast, center }: ActiveCast, target: UnitType): RangeRegion {
  const { halfWidth, halfHeight, radius } = cast.spell.area as SpellArea
  const [x, y] = center as Pixel
  const box = { left: x - halfWidth, top: y - halfHeight, right: x + halfWidth, bottom: y + halfHeight }
  return createZoneRegion(box, radius, target)
}

/** Returns the region around the same box as `region`, with other ranges. */
export const resizeRegion = (
  { left, top, right, bottom }: RangeRegion,
  minRange: number,
  maxRange: number,
): RangeRegion => ({
  left,
  top,
  right,
  bottom,
  minRange,
  maxRange,
})

export function isInRangeRegion(
  { left, top, right, bottom, minRange, maxRange }: RangeRegion,
  x: number,
  y: number,
): boolean {
  const dx = x < left ? left - x : x > right ? x - right : 0
  if (dx > maxRange) return false
  const dy = y < top ? top - y : y > bottom ? y - bottom : 0
  const squaredDistance = dx * dx + dy * dy
  return squaredDistance <= maxRange * maxRange && squaredDistance >= minRange * minRange
}

export function isInAnyRegion(regions: readonly RangeRegion[], x: number, y: number): boolean {
  for (let index = 0; index < regions.length; index++) if (isInRangeRegion(regions[index], x, y)) return true
  return false
}
