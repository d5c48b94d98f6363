import { OccupancyGrid } from '../grid/occupancy-grid.ts'
import type { Match } from '../model/match.ts'
import type { UnitType } from '../model/rules.ts'
import { hasTrait } from '../model/unit-types.ts'
import { getUsableWeapon } from '../combat/damage.ts'
import { ENEMY, getSides } from '../model/sides.ts'
import type { UpgradedStatsLookup } from '../combat/upgraded-stats-cache.ts'
import type { Snapshot } from '../tracking/snapshot.ts'
import { CLOAKED, FLYING, HIDDEN } from '../tracking/unit-tracks.ts'

export const NO_TARGET = -1

/** Position error extends a weapon's range by at most this much. */
const MAX_RANGE_TOLERANCE_PIXELS = 40
/** Exceeds the half widths of any two collision boxes. */
const MAX_BOX_REACH_PIXELS = 170
/** Added to a target's distance, so that it is chosen only if nothing else is in range. */
const LOW_PRIORITY_PENALTY_PIXELS = 1000

const isArmed = ({ groundWeapon, airWeapon }: UnitType): boolean => groundWeapon !== null || airWeapon !== null

/**
 * Estimates the row that each row of `snapshot` attacks, or `NO_TARGET`: the nearest enemy in range, preferring one
 * that the attacker goes on to kill, and then an armed one. No replay records attacks.
 */
export function findAttackTargets(
  match: Match,
  snapshot: Snapshot,
  getStats: UpgradedStatsLookup,
  canAttack: (row: number) => boolean,
): Int32Array {
  const { count, unit, owner, type, x, y, flags, radius, health } = snapshot
  const { rules, tracks, players } = match
  const targets = new Int32Array(count).fill(NO_TARGET)
  // A cloaked or burrowed unit counts as detected once it has taken damage.
  const isTargetable = (row: number): boolean =>
    !(flags[row] & HIDDEN) &&
    (!(flags[row] & CLOAKED) || health[row] < 255) &&
    !hasTrait(rules.units[type[row]], 'accessory')

  for (const { slot } of players) {
    const sides = getSides(match, slot)
    const enemyRows: number[] = []
    const occupancy = new OccupancyGrid()
    for (let row = 0; row < count; row++) {
      if (sides[owner[row]] !== ENEMY || !isTargetable(row)) continue
      enemyRows.push(row)
      occupancy.addPoint(x[row], y[row])
    }
    for (let row = 0; row < count; row++) {
      if (owner[row] !== slot) continue
      const attacker = getStats(slot, type[row])
      if (!isArmed(attacker) || hasTrait(attacker, 'worker') || hasTrait(attacker, 'suicide') || !canAttack(row))
        continue
      const maxRange = Math.max(attacker.groundWeapon?.maxRange ?? 0, attacker.airWeapon?.maxRange ?? 0)
      const maxOffset = maxRange + MAX_RANGE_TOLERANCE_PIXELS + MAX_BOX_REACH_PIXELS
      if (!occupancy.canHavePointNear(x[row], y[row], maxOffset)) continue
      let bestScore = Infinity
      for (const enemyRow of enemyRows) {
        const dx = x[enemyRow] - x[row]
        const dy = y[enemyRow] - y[row]
        if (Math.abs(dx) > maxOffset || Math.abs(dy) > maxOffset) continue
        const enemy = rules.units[type[enemyRow]]
        const gapX = Math.max(0, dx - attacker.box[2] - enemy.box[0], -dx - attacker.box[0] - enemy.box[2])
        const gapY = Math.max(0, dy - attacker.box[3] - enemy.box[1], -dy - attacker.box[1] - enemy.box[3])
        const distance = Math.sqrt(gapX * gapX + gapY * gapY)
        const tolerance = Math.min(MAX_RANGE_TOLERANCE_PIXELS, (radius[row] + radius[enemyRow]) / 2)
        if (distance > maxRange + tolerance) continue
        const isVictim = tracks.killer[unit[enemyRow]] === unit[row]
        const score = isVictim ? -1 : distance + (isArmed(enemy) ? 0 : LOW_PRIORITY_PENALTY_PIXELS)
        if (score >= bestScore) continue
        const weapon = getUsableWeapon(attacker, flags[row], enemy, flags[enemyRow] & FLYING ? 'air' : 'ground')
        if (!weapon || distance > weapon.maxRange + tolerance || distance < weapon.minRange) continue
        bestScore = score
        targets[row] = enemyRow
      }
    }
  }
  return targets
}
