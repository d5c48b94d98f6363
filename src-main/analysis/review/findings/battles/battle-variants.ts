// Estimated tracks leave open who took part in a battle. Its variants are the two ends of that uncertainty.
import { getDistance } from '../../../grid/coordinates.ts'
import type { Match } from '../../../model/match.ts'
import { findKeyIndex, getUnitPosition, isAliveAtFrame } from '../../../tracking/snapshot.ts'
import { hasRecordedDeaths } from '../../fights/losses.ts'
import { secondsToFrames } from '../../samples.ts'
import { PARTICIPATION_RADIUS_PIXELS, type Battle } from './battles.ts'
import type { Combatant } from './forces.ts'

/** A unit may be nearer to a fight by this fraction of the radius of its position's uncertainty. */
const RADIUS_FRACTION = 0.5
/** The relative error of an army's value, if its deaths are estimated. */
const VALUE_ERROR = 0.05
/** Estimated deaths can end a battle this much too early, or divide it in two. */
const END_ERROR_SECONDS = 24
const STEP_SECONDS = 4

const getEndErrorFrames = (match: Match): number =>
  hasRecordedDeaths(match) ? 0 : secondsToFrames(match, END_ERROR_SECONDS)

/** Whether `unit` may have come near one of the fights of `battle`, which may have lasted longer than estimated. */
function canHaveJoined(match: Match, { fights }: Battle, unit: number): boolean {
  const { tracks } = match
  const stepFrames = secondsToFrames(match, STEP_SECONDS)
  const marginFrames = getEndErrorFrames(match)
  return fights.some(({ frame: startFrame, endFrame, position }) => {
    for (let frame = startFrame; frame <= endFrame + marginFrames; frame += stepFrames) {
      const radius = PARTICIPATION_RADIUS_PIXELS + RADIUS_FRACTION * tracks.keyRadius[findKeyIndex(tracks, unit, frame)]
      if (isAliveAtFrame(tracks, unit, frame) && getDistance(getUnitPosition(tracks, unit, frame), position) <= radius)
        return true
    }
    return false
  })
}

/** Returns `battle` with the player's side at its strongest, which includes a later end, and with the enemy's. Exact tracks have no variants. */
export function listBattleVariants(match: Match, battle: Battle): Battle[] {
  if (match.tracks.source === 'exact') return []
  const valueFactor = hasRecordedDeaths(match) ? 1 : 1 - VALUE_ERROR
  const scaleValues = (force: readonly Combatant[]): Combatant[] =>
    force.map((combatant) => ({ ...combatant, value: valueFactor * combatant.value }))
  function addPossibleParticipants(present: readonly Combatant[], absent: readonly Combatant[]): Combatant[][] {
    const { joined = [], away = [] } = Object.groupBy(absent, ({ unit }) =>
      canHaveJoined(match, battle, unit) ? 'joined' : 'away',
    )
    return [[...present, ...joined], away]
  }
  const [force, absentForce] = addPossibleParticipants(battle.force, battle.absentForce)
  const [enemyForce, absentEnemyForce] = addPossibleParticipants(battle.enemyForce, battle.absentEnemyForce)
  const endFrame = battle.endFrame + getEndErrorFrames(match)
  return [
    { ...battle, endFrame, force, absentForce, enemyForce: scaleValues(battle.enemyForce) },
    {
      ...battle,
      force: scaleValues(battle.force),
      absentForce: scaleValues(battle.absentForce),
      enemyForce,
      absentEnemyForce,
    },
  ]
}
