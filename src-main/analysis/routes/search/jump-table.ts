import { doubleCapacity } from '../../grid/double-capacity.ts'
import { PACKED_DISTANCES_LENGTH, type LandmarkHeuristic } from './landmark-heuristic.ts'
import { getArrivalDirection, getDirectDistance } from './jump-geometry.ts'
import type { ScanLines } from './scan-lines.ts'

// The fields of an entry that follow its landmark distances.
/** No goal that a search can find through the entry is farther away than this many cells. */
export const REACH_INDEX = PACKED_DISTANCES_LENGTH
export const JUMP_COUNT_INDEX = REACH_INDEX + 1

const UNLIMITED_REACH = 2 ** 20
/** A longer chain of jumps is taken to have unlimited reach. */
const MAX_REACH_DEPTH = 64
export const NO_ENTRY = -1
/** A goal that no scan passes, since it is in the padding. */
const NO_GOAL = 0

const getEntryKey = (position: number, direction: number): number => position * 4 + direction

/**
 * Every jump of one grid, as in JPS+. There is an entry for each jump point and direction of arrival: its landmark
 * distances, its reach, its jump count, and for each jump the target's position and entry. A search is limited by cache misses,
 * and this layout costs one for each node. Nearly half of the nodes lie in dead ends, which their reach prunes.
 */
export class JumpTable {
  entries = new Int32Array(1 << 16)
  readonly #entryByKey = new Map<number, number>()
  #length = 0

  constructor(scanLines: ScanLines, landmarks: LandmarkHeuristic) {
    scanLines.forEachJumpPoint((position, direction) => this.#appendEntry(scanLines, position, direction))
    this.entries = this.entries.slice(0, this.#length)
    this.#entryByKey.forEach((entry, key) => {
      landmarks.copyDistances(key >> 2, this.entries, entry)
      this.linkJumps(key >> 2, this.entries, entry + JUMP_COUNT_INDEX + 1, this.entries[entry + JUMP_COUNT_INDEX])
    })
    this.#entryByKey.forEach((entry, key) => this.#computeReach(scanLines, entry, key >> 2, key & 3, 0))
  }

  /** Sets the entry of each of the `count` jumps from `origin` that start at `jumps[firstIndex]`. */
  linkJumps(origin: number, jumps: Int32Array, firstIndex: number, count: number): void {
    for (let index = firstIndex; index < firstIndex + 2 * count; index += 2)
      jumps[index + 1] =
        this.#entryByKey.get(getEntryKey(jumps[index], getArrivalDirection(origin, jumps[index]))) ?? NO_ENTRY
  }

  /** Depth-first search. An entry on a cycle meets its own provisional reach, which is unlimited. */
  #computeReach(scanLines: ScanLines, entry: number, position: number, direction: number, depth: number): number {
    const { entries } = this
    if (entries[entry + REACH_INDEX] > 0) return entries[entry + REACH_INDEX]
    if (depth > MAX_REACH_DEPTH) return UNLIMITED_REACH
    entries[entry + REACH_INDEX] = UNLIMITED_REACH
    const firstIndex = entry + JUMP_COUNT_INDEX + 1
    let reach = 0
    for (let index = firstIndex; index < firstIndex + 2 * entries[firstIndex - 1]; index += 2) {
      const target = entries[index]
      const targetReach = this.#computeReach(
        scanLines,
        entries[index + 1],
        target,
        getArrivalDirection(position, target),
        depth + 1,
      )
      reach = Math.max(reach, getDirectDistance(position, target) + targetReach)
      if (reach >= UNLIMITED_REACH) return UNLIMITED_REACH
    }
    const scanRadius = scanLines.measureScanRadius(position, scanLines.findForcedQuadrants(position, direction))
    return (entries[entry + REACH_INDEX] = Math.floor(Math.max(reach, scanRadius)) + 1)
  }

  #appendEntry(scanLines: ScanLines, position: number, direction: number): void {
    const count = scanLines.findJumps(position, scanLines.findForcedQuadrants(position, direction), NO_GOAL)
    const countIndex = this.#length + JUMP_COUNT_INDEX
    this.#entryByKey.set(getEntryKey(position, direction), this.#length)
    this.#length = countIndex + 1 + 2 * count
    while (this.entries.length < this.#length) this.entries = doubleCapacity(this.entries)
    this.entries[countIndex] = count
    for (let index = 0; index < 2 * count; index += 2) this.entries[countIndex + 1 + index] = scanLines.jumps[index]
  }
}
