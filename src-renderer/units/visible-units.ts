import type { Attack, EventMarker } from '../../src-main/presentation/marks/event-marks.ts'
import type { UnitStatus } from '../../src-main/presentation/marks/status-marks.ts'
import type { FrameView } from '../../src-preload/contract/index.ts'
import { COMPLETED, getHitPointsAndShields, hasTrait, HIDDEN } from '../../src-preload/contract/shared-values.ts'
import type { GameSession } from '../session/game-session.svelte.ts'

export interface VisibleUnit extends UnitStatus {
  /** The unit's index in the tracks. */
  readonly unit: number
  readonly owner: number
  /** In radians, clockwise from east. */
  readonly facing: number
  /** The track index of the unit that it attacks. */
  readonly targetUnit?: number
}

function readUnit(game: GameSession, { units, activity }: FrameView, row: number, isLoadKnown: boolean): VisibleUnit {
  const type = game.rules.units[units.type[row]]
  const [hitPoints, shieldPoints] = getHitPointsAndShields(units, row, type)
  const targetRow = activity.target[row]
  return {
    unit: units.unit[row],
    owner: units.owner[row],
    type,
    position: [units.x[row], units.y[row]],
    flags: units.flags[row],
    color: game.getPlayerColor(units.owner[row]),
    certainty: units.confidence[row] / 255,
    radius: units.radius[row],
    health: hitPoints / type.hp,
    shields: type.shields > 0 ? shieldPoints / type.shields : undefined,
    progress: units.flags[row] & COMPLETED ? undefined : activity.progress[row] / 255,
    load: isLoadKnown ? activity.load[row] : undefined,
    facing: activity.facing[row],
    targetUnit: targetRow < 0 ? undefined : units.unit[targetRow],
  }
}

/**
 * Returns the units to draw from the selected viewpoint. In the known view, the enemies and the allies who share no vision
 * come from the player's observations instead of the tracks.
 */
export function getVisibleUnits(game: GameSession, view: FrameView): VisibleUnit[] {
  const { units, known } = view
  const visibleUnits: VisibleUnit[] = []
  for (let row = 0; row < units.count; row++)
    if (!(units.flags[row] & HIDDEN) && !known?.observedSlots.includes(units.owner[row]))
      visibleUnits.push(readUnit(game, view, row, true))
  for (const { unit, owner, type, position, flags, radius, weight, remembered, observedFrame } of known?.units ?? []) {
    const row = remembered ? -1 : units.unit.indexOf(unit)
    visibleUnits.push({
      ...(row < 0 ? { facing: Math.PI / 2 } : readUnit(game, view, row, false)),
      unit,
      owner,
      type: game.rules.units[type],
      position,
      flags,
      radius,
      color: game.getPlayerColor(owner),
      certainty: weight,
      lastSeenFrame: remembered ? observedFrame : undefined,
    })
  }
  return visibleUnits.filter(({ type }) => !hasTrait(type, 'accessory'))
}

/** Returns the attacks whose attacker and target are both in sight. */
export function listAttacks(units: readonly VisibleUnit[]): Attack[] {
  const attackersByTarget = Map.groupBy(
    units.filter(({ targetUnit }) => targetUnit !== undefined),
    ({ targetUnit }) => targetUnit,
  )
  const attacks: Attack[] = []
  for (const target of units) {
    const attackers = target.lastSeenFrame === undefined && attackersByTarget.get(target.unit)
    if (attackers) for (const attacker of attackers) attacks.push({ attacker, target, seed: attacker.unit })
  }
  return attacks
}

export const getVisibleEvents = (game: GameSession, { events }: FrameView): (EventMarker & { owner: number })[] =>
  events.map(({ kind, type, position, owner, ageSeconds }) => ({
    kind,
    type: game.rules.units[type],
    position,
    owner,
    color: game.getPlayerColor(owner),
    ageSeconds,
  }))
