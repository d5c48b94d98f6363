import { getDistance, type Frame, type Pixel } from '../../../grid/coordinates.ts'
import type { Match } from '../../../model/match.ts'
import { createMessage, joinSentences } from '../../../model/message.ts'
import { hasTrait, isArmy } from '../../../model/unit-types.ts'
import { getUnitValue } from '../../../model/unit-value.ts'
import { isActive } from '../../../combat/damage.ts'
import { getUnitPosition, isAliveAtFrame } from '../../../tracking/snapshot.ts'
import { describeForce, describeUnitCount } from '../../describe-units.ts'
import { describeLocation } from '../../locations.ts'
import { getSampleBefore, SAMPLE_INTERVAL_SECONDS, secondsToFrames } from '../../samples.ts'
import { createCircleMark } from '../marks.ts'
import type { FindingCandidate, PlayerContext } from '../review-context.ts'
import { createBattleOutcome, listWorkers, type Battle } from './battles.ts'
import { listTypes, sumValues } from './forces.ts'
import type { Explanation } from './causes/explanation.ts'

const MIN_WORKER_LOSSES = 3
/** In minerals plus gas. A larger force is a raid only if it flies or most of the enemy's army stayed away. */
const MAX_SMALL_RAID_VALUE = 700
const MAX_RAID_VALUE = 2000
const WORKER_AREA_RADIUS_PIXELS = 288
const MAX_REACTION_SECONDS = 40
/** A slower reaction is itself the mistake. */
const SLOW_REACTION_SECONDS = 8

const isAirRaid = ({ rules: { units } }: Match, raiders: Battle['enemyForce']): boolean =>
  sumValues(raiders.filter(({ type }) => hasTrait(units[type], 'flyer') && units[type].groundWeapon !== null)) >=
  0.6 * sumValues(raiders)

function getRaidKind(match: Match, raiders: Battle['enemyForce']): 'air' | 'drop' | 'ground' {
  if (isAirRaid(match, raiders)) return 'air'
  return raiders.some(({ type }) => hasTrait(match.rules.units[type], 'transport')) ? 'drop' : 'ground'
}

/** Whether the side of `losses` mainly lost workers, to raiders instead of to the enemy's main army. */
export function isRaid(match: Match, { losses, enemyForce, absentEnemyForce }: Battle): boolean {
  const workers = listWorkers(match, losses)
  const raidValue = sumValues(enemyForce)
  return (
    workers.length >= MIN_WORKER_LOSSES &&
    sumValues(workers) >= 0.4 * sumValues(losses) &&
    raidValue > 0 &&
    (raidValue <= MAX_SMALL_RAID_VALUE ||
      raidValue <= Math.min(MAX_RAID_VALUE, sumValues(absentEnemyForce)) ||
      isAirRaid(match, enemyForce))
  )
}

/**
 * Returns the seconds from the raiders' arrival among the workers until half of the surviving workers had left, or
 * defenders worth half of the raiders were there. Null if neither happened within `MAX_REACTION_SECONDS`.
 */
export function measureReactionSeconds(
  { match, player }: PlayerContext,
  { losses, enemyForce }: Battle,
): number | null {
  const { tracks, rules } = match
  const [{ frame: firstLossFrame, position }] = listWorkers(match, losses)
  const stepFrames = secondsToFrames(match, SAMPLE_INTERVAL_SECONDS)
  const isNear = (unit: number, frame: Frame): boolean =>
    isAliveAtFrame(tracks, unit, frame) &&
    getDistance(getUnitPosition(tracks, unit, frame), position) <= WORKER_AREA_RADIUS_PIXELS
  let arrivalFrame = firstLossFrame
  while (
    firstLossFrame - arrivalFrame < 5 * stepFrames &&
    enemyForce.some(({ unit }) => isNear(unit, arrivalFrame - stepFrames))
  )
    arrivalFrame -= stepFrames
  const listOwnUnits = (frame: Frame): { unit: number; type: number }[] => {
    const { unit, owner, type, flags } = getSampleBefore(match, frame + 1)
    return [...unit.keys()]
      .filter((row) => owner[row] === player.slot && isActive(flags[row]) && isNear(unit[row], frame))
      .map((row) => ({ unit: unit[row], type: type[row] }))
  }
  const workers = listOwnUnits(arrivalFrame).filter(({ type }) => hasTrait(rules.units[type], 'worker'))
  for (let seconds = 0; seconds <= MAX_REACTION_SECONDS; seconds += SAMPLE_INTERVAL_SECONDS) {
    const frame = arrivalFrame + secondsToFrames(match, seconds)
    if (frame >= tracks.frames) break
    const survivors = workers.filter(({ unit }) => isAliveAtFrame(tracks, unit, frame))
    const defenderValue = listOwnUnits(frame).reduce(
      (sum, { type }) => sum + (isArmy(rules.units[type]) ? getUnitValue(match, rules.units[type]) : 0),
      0,
    )
    const haveWorkersLeft = 2 * survivors.filter(({ unit }) => isNear(unit, frame)).length < survivors.length
    if (haveWorkersLeft || 2 * defenderValue >= sumValues(enemyForce)) return seconds
  }
  return null
}

/** `noDetection` is the battle's explanation of that cause, if it has one. */
export function createHarassmentFinding(
  context: PlayerContext,
  battle: Battle,
  probability: number,
  noDetection?: Explanation,
): FindingCandidate {
  const { match, player } = context
  const { frame, endFrame, enemyForce } = battle
  const workerLosses = listWorkers(match, battle.losses)
  const position: Pixel = workerLosses[workerLosses.length >> 1].position
  const workers = describeUnitCount(match.rules.units[workerLosses[0].type], workerLosses.length)
  const raiders = describeForce(match, listTypes(enemyForce))
  const reactionSeconds = measureReactionSeconds(context, battle)
  const isSlow = reactionSeconds === null || reactionSeconds >= SLOW_REACTION_SECONDS
  const title = createMessage('finding.harassmentTitle', { workers })
  return {
    kind: 'harassment',
    frame,
    endFrame,
    position,
    cost: battle.lostValue - battle.killedValue,
    probability,
    title,
    message: joinSentences(
      createMessage('finding.harassment', {
        player: player.name,
        workers,
        raiders,
        location: describeLocation(match, position, frame, player.slot).phrase,
      }),
      noDetection?.message,
      reactionSeconds === null
        ? createMessage('finding.noReaction')
        : createMessage('finding.reaction', { seconds: reactionSeconds }),
    ),
    advice:
      noDetection?.advice ??
      createMessage(isSlow ? 'advice.reactToRaid' : 'advice.guardWorkers', {
        raidKind: getRaidKind(match, enemyForce),
      }),
    metrics: {
      workerCount: workerLosses.length,
      attackFrame: frame,
      ...(reactionSeconds !== null && { reactionSeconds }),
    },
    marks: [createCircleMark('problem', position, 224, title)],
    counterfactuals: [createBattleOutcome(match, battle)],
  }
}
