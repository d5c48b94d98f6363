import type { Pixel } from '../grid/coordinates.ts'
import { memoizeByObject } from '../memoize-by-object.ts'
import type { Match } from '../model/match.ts'
import { hasTrait } from '../model/unit-types.ts'
import type { Snapshot } from '../tracking/snapshot.ts'
import { COMPLETED, HIDDEN, type UnitTracks } from '../tracking/unit-tracks.ts'

/** How far a passenger can be from its bunker's center on each axis. The estimate leaves it where it entered. */
const MAX_PASSENGER_OFFSET_PIXELS = { exact: 24, estimated: 56 }

/**
 * The mean true number of passengers, by the number that estimated tracks have inside. The estimate misses some
 * boardings. `npm run judge:threat -- train 45` prints these means.
 */
const MEAN_LOAD_BY_ESTIMATED_LOAD = [0.1, 1.4, 2.4, 3.1, 4]

/** Returns the slots that have a hidden unit at any time. A bot's state file has none for its opponent. */
const listSlotsWithHiddenUnits = memoizeByObject(({ count, owner, firstKey, keyFlags }: UnitTracks) => {
  const slots = new Set<number>()
  for (let unit = 0; unit < count; unit++)
    if (
      !slots.has(owner[unit]) &&
      keyFlags.subarray(firstKey[unit], firstKey[unit + 1]).some((flags) => flags & HIDDEN)
    )
      slots.add(owner[unit])
  return slots
})

/** Returns the rows of the units that can fire from the bunker of `slot` at `position`. */
export function listPassengerRows({ rules }: Match, snapshot: Snapshot, slot: number, position: Pixel): number[] {
  const { count, owner, type, x, y, flags } = snapshot
  const rows: number[] = []
  for (let row = 0; row < count; row++) {
    if (owner[row] !== slot || (flags[row] & (COMPLETED | HIDDEN)) !== (COMPLETED | HIDDEN)) continue
    const offset = Math.max(Math.abs(x[row] - position[0]), Math.abs(y[row] - position[1]))
    if (offset <= MAX_PASSENGER_OFFSET_PIXELS[snapshot.source] && !hasTrait(rules.units[type[row]], 'worker'))
      rows.push(row)
  }
  return rows.slice(0, rules.combat.bunker.capacity)
}

/** Whether the tracks give the true passengers of the bunkers of `slot`. */
export const hasExactLoads = ({ tracks }: Match, slot: number): boolean =>
  tracks.source === 'exact' && listSlotsWithHiddenUnits(tracks).has(slot)

/** Returns the expected load of the bunker of `slot` at `position`, as a fraction of a full one. */
export function estimateLoadFraction(match: Match, snapshot: Snapshot, slot: number, position: Pixel): number {
  const { capacity } = match.rules.combat.bunker
  const passengerCount = listPassengerRows(match, snapshot, slot, position).length
  if (snapshot.source === 'estimated') return MEAN_LOAD_BY_ESTIMATED_LOAD[passengerCount] / capacity
  return hasExactLoads(match, slot) ? passengerCount / capacity : 1
}
