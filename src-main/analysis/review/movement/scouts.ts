import type { Match } from '../../model/match.ts'
import { areEnemies, type Player } from '../../model/replay-info.ts'
import { hasTrait, isArmy } from '../../model/unit-types.ts'
import { getDistance } from '../../grid/coordinates.ts'
import { memoizeByObject } from '../../memoize-by-object.ts'
import type { Base } from '../../terrain/terrain.ts'
import { isActive } from '../../combat/damage.ts'
import { sumPlayerLosses } from '../fights/losses.ts'
import type { MomentCandidate } from '../moment.ts'
import { findStartLayout } from '../locations.ts'
import { secondsToFrames, getSampleBefore, iterateSamples } from '../samples.ts'
import { describeUnitCount } from '../describe-units.ts'
import { getUnitValue, sumUnitValues } from '../../model/unit-value.ts'
import { createMessage, type Message } from '../../model/message.ts'

/** A unit within this distance of a base's position sees its buildings. */
const SCOUTING_RADIUS_PIXELS = 480
/** Maximum value of a scout, in minerals plus gas. A player who has already lost more than this is attacking. */
const MAX_SCOUT_VALUE = 100
/** In minerals plus gas (six Zerglings). A group of army units with a higher value is an attack. */
const MAX_SCOUT_GROUP_VALUE = 150
/** After this game time, the first unit to enter a main is an attacker, not a scout. */
const SCOUTING_PERIOD_SECONDS = 420

/**
 * Finds each player's first visit to an enemy main with a low-value unit, or to an enemy natural if no main is reached.
 */
export const findScouts = memoizeByObject((match: Match): readonly MomentCandidate[] => {
  return match.players.flatMap((player) => {
    const enemies = match.players.filter((otherPlayer) => areEnemies(player, otherPlayer))
    const getEnemyBases = (baseKind: 'main' | 'natural'): ScoutTarget[] =>
      enemies.flatMap((enemy) => {
        const base = match.terrain.bases[findStartLayout(match, enemy)?.[baseKind] ?? -1]
        return base
          ? [
              {
                base,
                name: createMessage('location.playerPlace', {
                  player: enemy.name,
                  place: createMessage(baseKind === 'main' ? 'location.main' : 'location.natural'),
                }),
              },
            ]
          : []
      })
    const visit =
      findFirstVisit(match, player, getEnemyBases('main')) ?? findFirstVisit(match, player, getEnemyBases('natural'))
    return visit && !isAttack(match, visit) ? [visit] : []
  })
})

function isAttack(match: Match, { player, frame, position }: MomentCandidate): boolean {
  const { owner, type, x, y, flags } = getSampleBefore(match, frame + 1)
  const nearbyArmyTypes = [...type].filter(
    (id, row) =>
      owner[row] === player &&
      isActive(flags[row]) &&
      isArmy(match.rules.units[id]) &&
      getDistance([x[row], y[row]], position) <= SCOUTING_RADIUS_PIXELS,
  )
  return (
    sumUnitValues(match, nearbyArmyTypes) > MAX_SCOUT_GROUP_VALUE ||
    sumPlayerLosses(match, player, 0, frame) > MAX_SCOUT_VALUE
  )
}

interface ScoutTarget {
  readonly base: Base
  readonly name: Message
}

function findTarget(targets: readonly ScoutTarget[], x: number, y: number): ScoutTarget | undefined {
  for (let index = 0; index < targets.length; index++) {
    const { position } = targets[index].base
    if ((position[0] - x) ** 2 + (position[1] - y) ** 2 <= SCOUTING_RADIUS_PIXELS ** 2) return targets[index]
  }
}

function findFirstVisit(match: Match, { slot, name }: Player, targets: readonly ScoutTarget[]): MomentCandidate | null {
  const samples = iterateSamples(match, 0, secondsToFrames(match, SCOUTING_PERIOD_SECONDS))
  for (const { frame, count, owner, type, x, y, flags } of samples) {
    for (let row = 0; row < count; row++) {
      if (owner[row] !== slot || !isActive(flags[row])) continue
      const target = findTarget(targets, x[row], y[row])
      const scout = match.rules.units[type[row]]
      if (!target || scout.speed === 0 || !hasTrait(scout, 'playable') || getUnitValue(match, scout) > MAX_SCOUT_VALUE)
        continue
      const message = createMessage('moment.scout', {
        player: name,
        target: target.name,
        unit: describeUnitCount(scout, 1),
      })
      return {
        frame,
        endFrame: frame + secondsToFrames(match, 10),
        kind: 'scout',
        player: slot,
        position: [x[row], y[row]],
        message,
        importance: 0.3,
      }
    }
  }
  return null
}
