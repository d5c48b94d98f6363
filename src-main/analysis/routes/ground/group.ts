// A group travels as one unit with its slowest speed and its largest box, and queues at chokes.
import { createInputError } from '../../input-error.ts'
import type { UnitType } from '../../model/rules.ts'
import { getExactBox, hasTrait } from '../../model/unit-types.ts'
import { CELL_SIZE, type Pixel, toCell } from '../../grid/coordinates.ts'
import { findCrossedChokes } from '../../terrain/crossed-chokes.ts'
import type { Terrain } from '../../terrain/terrain.ts'

export const canFly = (type: UnitType): boolean => hasTrait(type, 'flyer') || hasTrait(type, 'canLift')

/**
 * Returns the type that represents `members`: the first that walks, or the first if all fly, with the lowest speed of
 * all and a box that contains the box of each one that walks.
 */
export function mergeGroup(members: readonly UnitType[]): UnitType {
  const immobile = members.find(({ speed }) => !(speed > 0))
  if (immobile) throw createInputError('route.immobileUnit', { unit: immobile.name })
  if (members.length === 1) return members[0]
  const walkers = members.filter((type) => !canFly(type))
  const speed = Math.min(...members.map((type) => type.speed))
  if (walkers.length === 0) return { ...members[0], speed }
  const getMaxSide = (side: number): number => Math.max(...walkers.map((type) => getExactBox(type)[side]))
  return { ...walkers[0], speed, outline: undefined, box: [getMaxSide(0), getMaxSide(1), getMaxSide(2), getMaxSide(3)] }
}

/** Returns the frames from the first of `members` entering a choke `width` pixels wide to the last one entering it. */
function computeQueueFrames(members: readonly UnitType[], speed: number, width: number): number {
  const sizes = members
    .filter((type) => !canFly(type))
    .map(({ box: [left, up, right, down] }) => Math.max(left + right, up + down) + 1)
  const columnLength = sizes.reduce((sum, size) => sum + size / Math.max(1, Math.floor(width / size)), 0)
  return Math.max(0, columnLength - Math.max(0, ...sizes)) / speed
}

/** Returns the frames that a group spends queueing on a short step from `from` to `to`. */
export type QueueLookup = (from: Pixel, to: Pixel) => number

export const getAreaId = ({ areaId, width }: Terrain, [x, y]: Pixel): number =>
  areaId[Math.floor(y / CELL_SIZE) * width + Math.floor(x / CELL_SIZE)]

/** Returns null if `members` never queue. */
export function createQueueLookup(terrain: Terrain, members: readonly UnitType[], speed: number): QueueLookup | null {
  if (members.filter((type) => !canFly(type)).length < 2) return null
  const framesByChoke = terrain.chokes.map(({ width }) => computeQueueFrames(members, speed, width))
  return (from, to) => {
    if (getAreaId(terrain, from) === getAreaId(terrain, to)) return 0
    const choke = findCrossedChokes(terrain, [from, to].map(toCell), 0).at(0)
    return choke ? framesByChoke[choke.id] : 0
  }
}
