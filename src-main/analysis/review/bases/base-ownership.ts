import type { Match } from '../../model/match.ts'
import { hasTrait } from '../../model/unit-types.ts'
import { getDistance, type Frame, type Pixel } from '../../grid/coordinates.ts'
import { memoizeByObject } from '../../memoize-by-object.ts'
import type { Base } from '../../terrain/terrain.ts'
import { ENEMY, getSides } from '../../model/sides.ts'
import { compareByFrame } from '../../tracking/timeline.ts'
import { FLYING } from '../../tracking/unit-tracks.ts'

/** The interval in which a town hall occupies a base, starting when it is placed or lands. */
export interface BaseOwnership {
  readonly player: number
  readonly base: Base
  readonly frame: Frame
  readonly endFrame: Frame
}

/** A unit within this distance of a town hall is inside that base. */
export const BASE_RADIUS_PIXELS = 576
/** A town hall farther than this from a base's position is for production, not for mining. */
const MAX_TOWN_HALL_OFFSET_PIXELS = 96

/** Returns all ownership intervals, sorted by start frame. Memoized per match. */
export const getBaseOwnerships = memoizeByObject(({ rules, terrain, tracks }: Match): readonly BaseOwnership[] => {
  const isTownHallByType = rules.units.map((type) => hasTrait(type, 'townHall'))
  const ownerships: BaseOwnership[] = []
  for (let unit = 0; unit < tracks.count; unit++) {
    let current: { base: Base; frame: Frame } | undefined
    for (let key = tracks.firstKey[unit]; key < tracks.firstKey[unit + 1]; key++) {
      const base =
        isTownHallByType[tracks.keyType[key]] && !(tracks.keyFlags[key] & FLYING)
          ? terrain.bases.find(
              ({ position }) =>
                getDistance(position, [tracks.keyX[key], tracks.keyY[key]]) <= MAX_TOWN_HALL_OFFSET_PIXELS,
            )
          : undefined
      if (base === current?.base) continue
      if (current) ownerships.push({ ...current, player: tracks.owner[unit], endFrame: tracks.keyFrame[key] })
      current = base && { base, frame: tracks.keyFrame[key] }
    }
    if (current) ownerships.push({ ...current, player: tracks.owner[unit], endFrame: tracks.death[unit] })
  }
  return ownerships.sort(compareByFrame)
})

export const getActiveBaseOwnerships = (match: Match, frame: Frame): BaseOwnership[] =>
  getBaseOwnerships(match).filter((ownership) => ownership.frame <= frame && frame < ownership.endFrame)

/**
 * Returns the distances in pixels from `point` to the player's nearest base and to the nearest enemy base at `frame`;
 * Infinity if there is none.
 */
export function getNearestBaseDistances(
  match: Match,
  slot: number,
  point: Pixel,
  frame: Frame,
): { own: number; enemy: number } {
  const sides = getSides(match, slot)
  const nearest = { own: Infinity, enemy: Infinity }
  for (const { player, base, frame: startFrame, endFrame } of getBaseOwnerships(match)) {
    if (frame < startFrame || frame >= endFrame) continue
    const side = player === slot ? 'own' : sides[player] === ENEMY ? 'enemy' : null
    if (side) nearest[side] = Math.min(nearest[side], getDistance(point, base.position))
  }
  return nearest
}

/** Returns the relative position of `point` between the player's nearest base (0) and the nearest enemy base (1). */
export function computeAdvanceFraction(match: Match, slot: number, point: Pixel, frame: Frame): number {
  const { own, enemy } = getNearestBaseDistances(match, slot, point, frame)
  return own === Infinity ? 1 : own / (own + enemy)
}
