// Divides the time in which each unit may have died into intervals, and lets the death network reweigh the
// probabilities that the survival trees gave them, now that positions and the deaths of all other units are estimated.
import type { Frame } from '../../../../grid/coordinates.ts'
import { applySoftmax } from '../../../../learning/neural-network.ts'
import { getCombatEndFrame } from '../survival/combat-end.ts'
import { enforceSupplyLimit } from '../survival/enforce-supply-limit.ts'
import { ActivityField } from './activity-field.ts'
import { DeathFeatureExtractor, type DeathInterval } from './death-features.ts'
import { ExpectedSupply } from './expected-supply.ts'
import type { RefinementContext } from './refinement-context.ts'
import { ReuseOrder } from './reuse-order.ts'
import { sweepTicks, TICK_FRAMES, type UnitTimeline } from './unit-timeline.ts'
import { NEVER } from '../../../../tracking/unit-tracks.ts'

/** An interval ends once it holds this much probability or expected damage. */
const [MAX_INTERVAL_PROBABILITY, MAX_INTERVAL_DAMAGE] = [0.04, 0.4]
/** It also ends once its length is this fraction of the time since the unit was known to be alive. */
const MAX_INTERVAL_GROWTH = 0.5
/** That fraction is this instead while it holds less than `PRIOR_FLOOR` and no damage. */
const MAX_LOW_RISK_INTERVAL_GROWTH = 0.8
/** Each interval is at least this fraction of that time, which bounds their number. */
const MIN_INTERVAL_GROWTH = 0.04
/** The activity field changes slowly, so it is rebuilt at most once in this many ticks. */
const FIELD_PERIOD_TICKS = 2
/** Added to each prior, so that the network can overrule the trees. */
const PRIOR_FLOOR = 0.003
/** A death is estimated well if it is within this time of the true one. */
const DEATH_TOLERANCE_FRAMES = 240
/** The edge of that tolerance is blurred by at least this. */
const MIN_BLUR_FRAMES = 96
/** A death that is reported on time is worth showing a unit wrongly for this long. */
const TIMELY_DEATH_VALUE_FRAMES = 1500
/** The utility of reporting no death. A report raises an F1 score if it is right with more than half that score. */
const NO_DEATH_UTILITY = 0.35

function listDeathIntervals(unit: UnitTimeline, combatEndFrame: Frame): DeathInterval[] {
  const { lifecycle, damage } = unit
  const horizonFrame = Math.min(unit.horizonFrame, combatEndFrame)
  const lastTick = unit.firstTick + unit.getIndex(Math.floor(horizonFrame / TICK_FRAMES))
  const { aliveUntilFrame, taggedUnit, creationProbability, deadByFrame } = lifecycle
  const startTick = Math.min(lastTick, Math.max(unit.firstTick, Math.floor(aliveUntilFrame / TICK_FRAMES) + 1))
  const intervals: DeathInterval[] = []
  if (!taggedUnit && creationProbability < 1) {
    const probability = 1 - creationProbability
    intervals.push({ kind: 'absent', startFrame: -1, endFrame: aliveUntilFrame, tick: startTick, probability })
  }
  let startFrame = aliveUntilFrame
  let survival = taggedUnit ? 1 : creationProbability
  let totalDamage = 0
  let peakTick = -1
  for (let tick = startTick; tick <= lastTick; tick++) {
    const index = tick - unit.firstTick
    const endFrame = tick === lastTick ? horizonFrame : tick * TICK_FRAMES
    const probability = Math.max(0, survival - (endFrame >= deadByFrame ? 0 : unit.survival[index]))
    const growth = (endFrame - startFrame) / (endFrame - aliveUntilFrame + 1)
    totalDamage += damage[index]
    if (damage[index] > (peakTick < 0 ? 0 : damage[peakTick - unit.firstTick])) peakTick = tick
    const maxGrowth = probability < PRIOR_FLOOR && !totalDamage ? MAX_LOW_RISK_INTERVAL_GROWTH : MAX_INTERVAL_GROWTH
    const isFull = probability > MAX_INTERVAL_PROBABILITY || totalDamage > MAX_INTERVAL_DAMAGE || growth > maxGrowth
    if (tick < lastTick && !(isFull && growth > MIN_INTERVAL_GROWTH)) continue
    const middleTick = Math.min(tick, Math.max(startTick, Math.ceil((startFrame + endFrame) / 2 / TICK_FRAMES)))
    intervals.push({ kind: 'death', startFrame, endFrame, tick: peakTick < 0 ? middleTick : peakTick, probability })
    startFrame = endFrame
    survival -= probability
    totalDamage = 0
    peakTick = -1
  }
  if (horizonFrame < deadByFrame)
    intervals.push({ kind: 'survival', startFrame, endFrame: NEVER, tick: lastTick, probability: survival })
  return intervals
}

/** Returns the intervals of each unit whose end is uncertain, with the probabilities of the death network. */
export function estimateDeathIntervals(context: RefinementContext): Map<UnitTimeline, DeathInterval[]> {
  const field = new ActivityField(context)
  const getEndFrame = ({ lifecycle }: UnitTimeline): Frame => getCombatEndFrame(context.game, lifecycle.slot)
  const reuseOrder = new ReuseOrder(context)
  const supplyBySlot: ExpectedSupply[] = []
  for (const [slot, units] of Map.groupBy(context.timelines, ({ lifecycle }) => lifecycle.slot))
    supplyBySlot[slot] = new ExpectedSupply(units, Math.floor(context.game.frames / TICK_FRAMES) + 1)
  const pendingByUnit = new Map(
    context.timelines
      .filter(
        (unit) =>
          !unit.lifecycle.isEndKnown && Math.min(unit.horizonFrame, getEndFrame(unit)) > unit.lifecycle.aliveUntilFrame,
      )
      .map((unit) => {
        const intervals = listDeathIntervals(unit, getEndFrame(unit))
        const extractor = new DeathFeatureExtractor(context, unit)
        return [unit, { unit, intervals, extractor, logits: new Float64Array(intervals.length) }]
      }),
  )
  const tasksByTick = Map.groupBy(
    pendingByUnit
      .values()
      .flatMap((pending) => pending.intervals.map((interval, index) => ({ pending, interval, index }))),
    ({ interval }) => interval.tick,
  )
  let fieldTick = -FIELD_PERIOD_TICKS
  sweepTicks(context.timelines, (tick, activeUnits) => {
    const tasks = tasksByTick.get(tick)
    if (!tasks) return
    if (tick - fieldTick >= FIELD_PERIOD_TICKS) field.rebuildForTick((fieldTick = tick), activeUnits)
    for (const { pending, interval, index } of tasks) {
      const { lifecycle, form } = pending.unit
      const logPrior = Math.log(interval.probability + PRIOR_FLOOR)
      const query = { lifecycle, startFrame: interval.startFrame, endFrame: interval.endFrame, logPrior }
      const features = pending.extractor.extractFeatures(interval, field, reuseOrder, supplyBySlot[lifecycle.slot])
      pending.logits[index] = logPrior + context.evaluateNetwork('death', features, form.type.id, query)[0]
    }
  })
  return new Map(
    pendingByUnit.values().map(({ unit, intervals, logits }) => {
      applySoftmax(logits, logits.length)
      intervals.forEach((interval, index) => (interval.probability = logits[index]))
      return [unit, intervals]
    }),
  )
}

/** Returns the frame at which the unit most likely ends if it ends in `interval`. */
function getLikelyFrame({ kind, startFrame, endFrame, tick }: DeathInterval): Frame {
  if (kind !== 'death') return kind === 'absent' ? endFrame : startFrame
  return Math.min(endFrame, Math.max(startFrame + 1, tick * TICK_FRAMES - TICK_FRAMES / 2))
}

/** Returns the probability that the unit dies within `DEATH_TOLERANCE_FRAMES` of `frame`. */
function sumNearbyProbability(intervals: readonly DeathInterval[], frame: Frame): number {
  let probability = 0
  for (let index = 0; index < intervals.length; index++) {
    const interval = intervals[index]
    if (interval.kind !== 'death') continue
    const blurFrames = Math.max(MIN_BLUR_FRAMES, (interval.endFrame - interval.startFrame) / 2)
    const overlap = 0.5 + (DEATH_TOLERANCE_FRAMES - Math.abs(getLikelyFrame(interval) - frame)) / (2 * blurFrames)
    probability += interval.probability * Math.max(0, Math.min(1, DEATH_TOLERANCE_FRAMES / blurFrames, overlap))
  }
  return probability
}

/**
 * Returns the end with the highest utility: the probability that a reported death is on time, minus the expected time
 * for which the unit is wrongly shown alive or dead.
 */
function chooseDeathFrame(unit: UnitTimeline, intervals: readonly DeathInterval[], combatEndFrame: Frame): Frame {
  const { lifecycle, horizonFrame } = unit
  const likelyFrames = intervals.map(getLikelyFrame)
  let bestFrame = horizonFrame
  let bestUtility = -Infinity
  for (const candidate of intervals) {
    const frame = getLikelyFrame(candidate)
    const isSurvivor = candidate.kind === 'survival' && horizonFrame >= combatEndFrame
    let utility = candidate.kind === 'absent' || isSurvivor ? NO_DEATH_UTILITY : sumNearbyProbability(intervals, frame)
    for (let index = 0; index < intervals.length; index++)
      utility -= (intervals[index].probability * Math.abs(likelyFrames[index] - frame)) / TIMELY_DEATH_VALUE_FRAMES
    if (utility <= bestUtility) continue
    bestFrame = isSurvivor ? lifecycle.deadByFrame : frame
    bestUtility = utility
  }
  return bestFrame
}

/** Sets `survivalCurve` and `deathFrame` on each lifecycle, and updates the `survival` of its timeline. */
function applyDeathIntervals(
  { game, timelines }: RefinementContext,
  intervalsByUnit: ReadonlyMap<UnitTimeline, readonly DeathInterval[]>,
): void {
  for (const [unit, intervals] of intervalsByUnit) {
    let survival = 1
    unit.lifecycle.survivalCurve = intervals
      .filter(({ kind }) => kind !== 'survival')
      .map(({ endFrame, probability }) => ({ frame: endFrame, probability: Math.max(0, (survival -= probability)) }))
    unit.lifecycle.deathFrame = chooseDeathFrame(unit, intervals, getCombatEndFrame(game, unit.lifecycle.slot))
    unit.sampleSurvivalCurve()
  }
  enforceSupplyLimit(timelines.map(({ lifecycle }) => lifecycle))
}

export const refineDeaths = (context: RefinementContext): void =>
  applyDeathIntervals(context, estimateDeathIntervals(context))
