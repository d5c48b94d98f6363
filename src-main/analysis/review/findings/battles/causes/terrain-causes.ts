// The causes of a lost attack that lie in the terrain. They need recorded deaths: a ramp is smaller than the error of
// positions that are estimated from commands alone.
import { getCellCenter, getDistance, TILE_SIZE, type Pixel } from '../../../../grid/coordinates.ts'
import { findNearestSegment } from '../../../../grid/nearest-segment.ts'
import { getGroundLevel } from '../../../../model/ground-level.ts'
import type { Match } from '../../../../model/match.ts'
import { createMessage } from '../../../../model/message.ts'
import { hasTrait } from '../../../../model/unit-types.ts'
import { hasRecordedDeaths } from '../../../fights/losses.ts'
import { createCircleMark } from '../../marks.ts'
import { markRetreat } from '../battle-paths.ts'
import { findDensestPosition, selectByType, sumValues, type Combatant } from '../forces.ts'
import type { Explainer } from './explanation.ts'

/** Between the means of the two sides' ground levels. */
const MIN_LEVEL_DIFFERENCE = 0.6
const MAX_CHOKE_WIDTH_PIXELS = 192
const MAX_CHOKE_DISTANCE_PIXELS = 256
/** In minerals plus gas. A smaller force fits through any choke. */
const MIN_CHOKED_VALUE = 1000

const selectGroundUnits = (match: Match, force: readonly Combatant[]): Combatant[] =>
  selectByType(match, force, (type) => !hasTrait(type, 'flyer'))

export const explainUphill: Explainer = (context, battle) => {
  const { match } = context
  const [force, enemyForce] = [battle.force, battle.enemyForce].map((side) => selectGroundUnits(match, side))
  const rangedForce = selectByType(match, force, (type) => (type.groundWeapon?.maxRange ?? 0) > 64)
  if (
    !hasRecordedDeaths(match) ||
    battle.isAtHome ||
    2 * sumValues(rangedForce) <= sumValues(battle.force) ||
    2 * sumValues(enemyForce) <= sumValues(battle.enemyForce)
  )
    return null
  const getMeanLevel = (items: readonly { position: Pixel; value: number }[]): number =>
    items.reduce(
      (sum, { position, value }) => sum + value * getGroundLevel(match.terrain.map, position[0], position[1]),
      0,
    ) / sumValues(items)
  if (getMeanLevel(enemyForce) - Math.max(getMeanLevel(force), getMeanLevel(battle.losses)) < MIN_LEVEL_DIFFERENCE)
    return null
  return {
    cause: 'uphill',
    title: createMessage('finding.uphillTitle'),
    message: createMessage('finding.uphill', { canMiss: match.rules.combat.miss !== undefined }),
    advice: createMessage('advice.avoidUphill'),
    marks: [createCircleMark('problem', findDensestPosition(enemyForce), 160, createMessage('mark.highGround'))],
    markAdvice: () => markRetreat(context, battle),
  }
}

export const explainChoke: Explainer = (context, battle) => {
  const { match } = context
  const force = selectGroundUnits(match, battle.force)
  if (
    !hasRecordedDeaths(match) ||
    battle.isAtHome ||
    battle.enemyForce.length === 0 ||
    sumValues(force) < Math.max(MIN_CHOKED_VALUE, 0.7 * sumValues(battle.force))
  )
    return null
  const line = [findDensestPosition(force), findDensestPosition(battle.enemyForce)]
  const choke = match.terrain.chokes.find(({ center, width, blockedBy }) => {
    const point = getCellCenter(center)
    return (
      width <= MAX_CHOKE_WIDTH_PIXELS &&
      blockedBy.length === 0 &&
      getDistance(point, battle.position) <= MAX_CHOKE_DISTANCE_PIXELS &&
      line.every((end) => getDistance(end, point) < getDistance(line[0], line[1])) &&
      findNearestSegment(line, point).distance <= width
    )
  })
  if (!choke) return null
  return {
    cause: 'choke',
    title: createMessage('finding.chokeTitle'),
    message: createMessage('finding.choke', { tiles: Math.max(1, Math.round(choke.width / TILE_SIZE)) }),
    advice: createMessage('advice.avoidChoke'),
    marks: [
      createCircleMark(
        'problem',
        getCellCenter(choke.center),
        Math.max(64, choke.width / 2),
        createMessage('mark.choke'),
      ),
    ],
    markAdvice: () => markRetreat(context, battle),
  }
}
