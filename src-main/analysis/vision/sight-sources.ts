import type { Frame } from '../grid/coordinates.ts'
import type { Match } from '../model/match.ts'
import { ENEMY, FRIEND, getSides } from '../model/sides.ts'

/** From `frame` until the next entry, a player sees through the units of `slots`, which is sorted. */
export interface SightSources {
  readonly frame: Frame
  readonly slots: readonly number[]
}

/** Returns the timeline of a side whose players share vision for the whole game. */
export const listAlliedSightSources = (sides: Int8Array): SightSources[] => [
  { frame: 0, slots: [...sides.keys()].filter((slot) => sides[slot] === FRIEND) },
]

/** Returns the changes of the sight sources of the player in `viewerSlot`, sorted by frame. The first is at frame 0. */
export function listSightSources(match: Match, viewerSlot: number): SightSources[] {
  const { visionShares } = match
  if (!visionShares) return listAlliedSightSources(getSides(match, viewerSlot))
  const timeline: SightSources[] = [{ frame: 0, slots: [viewerSlot] }]
  for (const { frame, slot, viewerSlots } of visionShares) {
    const previous = timeline[timeline.length - 1]
    const isShared = slot === viewerSlot || viewerSlots.includes(viewerSlot)
    if (isShared === previous.slots.includes(slot)) continue
    if (previous.frame === frame) timeline.pop()
    const slots = isShared ? [...previous.slots, slot] : previous.slots.filter((source) => source !== slot)
    timeline.push({ frame, slots: slots.sort((a, b) => a - b) })
  }
  return timeline
}

/**
 * Returns the slots whose units a side must see to know of, while it has the sight of `sourceSlots`: its enemies, and
 * the allies that share no vision with it.
 */
export const listObservedSlots = (sides: Int8Array, sourceSlots: readonly number[]): number[] =>
  [...sides.keys()].filter((slot) => sides[slot] === ENEMY || (sides[slot] === FRIEND && !sourceSlots.includes(slot)))

/**
 * Returns an array indexed by slot: 1 if `listObservedSlots` has it at any frame. Such an ally is observed while it
 * shares vision too, so that its units are remembered when it stops.
 */
export function createObservedMask(sides: Int8Array, sources: readonly SightSources[]): Uint8Array {
  const mask = new Uint8Array(sides.length)
  for (const slot of sides.keys())
    if (sides[slot] !== 0) mask[slot] = +(sides[slot] === ENEMY || sources.some(({ slots }) => !slots.includes(slot)))
  return mask
}
