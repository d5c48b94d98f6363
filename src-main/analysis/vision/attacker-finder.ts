import { TILE_SIZE, type Frame } from '../grid/coordinates.ts'
import { OccupancyGrid } from '../grid/occupancy-grid.ts'
import { getGroundLevel } from '../model/ground-level.ts'
import type { Match } from '../model/match.ts'
import type { UnitType } from '../model/rules.ts'
import { hasTrait } from '../model/unit-types.ts'
import { getUsableWeapon, isActive } from '../combat/damage.ts'
import { ENEMY, FRIEND } from '../model/sides.ts'
import { createRangeRegion, isInRangeRegion } from '../combat/range-region.ts'
import type { UpgradedStatsLookup } from '../combat/upgraded-stats-cache.ts'
import { findKeyIndex, getUnitPosition, type Snapshot } from '../tracking/snapshot.ts'
import { findIndexAfter } from '../tracking/timeline.ts'
import { CLOAKED, FLYING, HIDDEN, NEVER } from '../tracking/unit-tracks.ts'
import { isPowered } from './power.ts'

/** An attacker stays revealed for about this long after a hit. */
const REVEAL_SECONDS = 3
/** Exceeds the distance from a unit's center to the edge of its box, for any two units together. */
const MAX_BOX_MARGIN_PIXELS = 5 * TILE_SIZE

interface Victim {
  readonly type: UnitType
  readonly x: number
  readonly y: number
  readonly isFlying: boolean
}

/**
 * Finds the enemies that attack one side. No source records shots, so an enemy counts as attacking if it has a victim
 * in range. With exact tracks a victim is a unit that has just lost health or died; with estimated ones, any unit.
 */
export class AttackerFinder {
  readonly #match: Match
  readonly #sides: Int8Array
  readonly #deaths: readonly { readonly frame: Frame; readonly unit: number }[]

  constructor(match: Match, sides: Int8Array) {
    const { owner, death } = match.tracks
    this.#match = match
    this.#sides = sides
    this.#deaths = [...death.keys()]
      .filter((unit) => sides[owner[unit]] === FRIEND && death[unit] !== NEVER)
      .map((unit) => ({ frame: death[unit], unit }))
      .sort((a, b) => a.frame - b.frame)
  }

  /**
   * Returns the rows of the attackers in `snapshot` for which `isCandidate` holds.
   * Only the slots that are 1 in `isSource` have victims.
   */
  findAttackerRows(
    snapshot: Snapshot,
    isSource: Uint8Array,
    getUpgradedStats: UpgradedStatsLookup,
    isCandidate: (row: number) => boolean,
  ): number[] {
    const victims = this.#listVictims(snapshot, isSource)
    const { frame, count, unit, owner, type, x, y, flags } = snapshot
    const occupancy = new OccupancyGrid()
    for (const victim of victims) occupancy.addPoint(victim.x, victim.y)
    const rows: number[] = []
    for (let row = 0; row < count && victims.length > 0; row++) {
      if (this.#sides[owner[row]] !== ENEMY || !isActive(flags[row])) continue
      const stats = getUpgradedStats(owner[row], type[row])
      const maxRange = Math.max(stats.groundWeapon?.maxRange ?? 0, stats.airWeapon?.maxRange ?? 0)
      // An attacker with a shorter range is on a tile next to its victim's.
      if (maxRange <= TILE_SIZE) continue
      const maxOffset = maxRange + MAX_BOX_MARGIN_PIXELS
      if (!occupancy.canHavePointNear(x[row], y[row], maxOffset) || !isCandidate(row)) continue
      for (const victim of victims) {
        if (Math.abs(victim.x - x[row]) > maxOffset || Math.abs(victim.y - y[row]) > maxOffset) continue
        if (!this.#isRevealingAttack(stats, flags[row], x[row], y[row], victim)) continue
        if (isPowered(this.#match, unit[row], stats, frame)) rows.push(row)
        break
      }
    }
    return rows
  }

  #isRevealingAttack(stats: UnitType, flags: number, x: number, y: number, victim: Victim): boolean {
    const { rules, terrain } = this.#match
    const weapon = getUsableWeapon(stats, flags, victim.type, victim.isFlying ? 'air' : 'ground')
    if (!weapon || hasTrait(stats, 'suicide')) return false
    if (!isInRangeRegion(createRangeRegion(stats, [x, y], victim.type, weapon), victim.x, victim.y)) return false
    return (
      rules.combat.vision.seesUphill ||
      victim.isFlying ||
      (flags & FLYING) !== 0 ||
      getGroundLevel(terrain.map, x, y) <= getGroundLevel(terrain.map, victim.x, victim.y)
    )
  }

  #listVictims(
    { source, frame, count, unit, owner, type, x, y, flags, health }: Snapshot,
    isSource: Uint8Array,
  ): Victim[] {
    const { rules, tracks } = this.#match
    const startFrame = frame - REVEAL_SECONDS * rules.framesPerSecond
    const victims: Victim[] = []
    for (let row = 0; row < count; row++) {
      if (this.#sides[owner[row]] !== FRIEND || !isSource[owner[row]] || flags[row] & HIDDEN) continue
      const isVictim =
        source === 'exact'
          ? health[row] < tracks.keyHealth[findKeyIndex(tracks, unit[row], startFrame)]
          : !(flags[row] & CLOAKED)
      if (isVictim)
        victims.push({ type: rules.units[type[row]], x: x[row], y: y[row], isFlying: (flags[row] & FLYING) !== 0 })
    }
    const deaths = this.#deaths.slice(findIndexAfter(this.#deaths, startFrame), findIndexAfter(this.#deaths, frame))
    for (const death of deaths) {
      if (!isSource[tracks.owner[death.unit]]) continue
      const key = findKeyIndex(tracks, death.unit, death.frame)
      const [deathX, deathY] = getUnitPosition(tracks, death.unit, death.frame)
      const isFlying = (tracks.keyFlags[key] & FLYING) !== 0
      victims.push({ type: rules.units[tracks.keyType[key]], x: deathX, y: deathY, isFlying })
    }
    return victims
  }
}
