// Findings about income: too few workers, idle workers and too few bases.
import { findSampleIndex, isInRange, type FrameRange } from '../../../economy/economy.ts'
import { getDistance, type Frame } from '../../../grid/coordinates.ts'
import { describeClock, describeUnit } from '../../../model/message-params.ts'
import { createMessage, joinSentences } from '../../../model/message.ts'
import type { Base } from '../../../terrain/terrain.ts'
import { getActiveBaseOwnerships, getNearestBaseDistances } from '../../bases/base-ownership.ts'
import { describeUnitCount, getPlayerName } from '../../describe-units.ts'
import { findStartLayout } from '../../locations.ts'
import { secondsToFrames } from '../../samples.ts'
import { getBattles } from '../battles/battles.ts'
import { createCircleMark } from '../marks.ts'
import { getRaceTypes } from '../race-types.ts'
import type { FindingCandidate, PlayerContext } from '../review-context.ts'
import {
  computeMean,
  findSampleRanges,
  getDurationSeconds,
  getOverlapFrames,
  listRangeFrames,
  roundToStep,
} from './sample-ranges.ts'
import { listCostlyBlocks } from './supply-findings.ts'

/** Beyond these counts, another worker adds little income. */
const WORKERS_PER_MINERAL_FIELD = 2
const WORKERS_PER_GEYSER = 3
/** A player who stops making workers at this count has enough for any plan. */
const ENOUGH_WORKERS = 50
/** Openings pause workers for a building, so gaps count only after this. */
const OPENING_SECONDS = 150
const MIN_MISSED_WORKERS = 4
/** A race with larvae makes workers in waves, so it has a gap only with under this fraction of the opponent's. */
const MAX_LARVA_WORKER_RATIO = 0.65
const MIN_IDLE_WORKERS = 5
const MIN_SURPLUS_WORKERS = 8
/** After this long without a new base, the player probably could not take one. */
const MAX_EXPANSION_DELAY_SECONDS = 180
/** In minerals plus gas a minute. A surplus worker earns about half of this. */
const INCOME_PER_WORKER = 50

const listOwnBases = ({ match, player }: PlayerContext, frame: Frame): Base[] =>
  getActiveBaseOwnerships(match, frame).flatMap(({ player: slot, base }) => (slot === player.slot ? [base] : []))

const countMineralFields = ({ match }: PlayerContext, { minerals }: Base, frame: Frame): number =>
  minerals.filter((neutral) => !(match.tracks.neutralRemovalFrames[neutral] <= frame)).length

/** Returns the number of workers that the player's bases can use at `frame`, counting those under construction. */
export const computeWorkerCapacity = (context: PlayerContext, frame: Frame): number =>
  listOwnBases(context, frame).reduce(
    (sum, base) =>
      sum +
      WORKERS_PER_MINERAL_FIELD * countMineralFields(context, base, frame) +
      WORKERS_PER_GEYSER * base.geysers.length,
    0,
  )

/** Returns the ranges in which the player had room for workers, was not defending a base, and made few or none. */
function findWorkerGaps(context: PlayerContext): FrameRange[] {
  const { match, player, own, opponent } = context
  const { workers, townHalls, idleTownHalls } = own.series
  const { worker, usesLarvae } = getRaceTypes(match.rules, player.race)
  const workerItems = own.production.filter(({ kind, id }) => kind === 'unit' && id === worker.id)
  const excludedRanges = [
    ...listCostlyBlocks(context),
    ...getBattles(match, player.slot).filter(({ isAtHome, lostValue }) => isAtHome && lostValue >= 200),
  ]
  const isPaused = (index: number, frame: Frame): boolean =>
    usesLarvae
      ? workers.values[index] < MAX_LARVA_WORKER_RATIO * (opponent?.series.workers.values[index] ?? 0) &&
        !workerItems.some((item) => isInRange(item, frame))
      : townHalls.values[index] > 0 && idleTownHalls.values[index] >= 0.6 * townHalls.values[index]
  return findSampleRanges(
    context,
    (index, frame) =>
      frame >= secondsToFrames(match, OPENING_SECONDS) &&
      workers.values[index] < ENOUGH_WORKERS &&
      isPaused(index, frame) &&
      !excludedRanges.some((range) => isInRange(range, frame)) &&
      workers.values[index] < computeWorkerCapacity(context, frame),
    { minSeconds: usesLarvae ? 60 : 35, maxGapSeconds: usesLarvae ? 0 : 8 },
  )
}

function createWorkerGapFinding(context: PlayerContext, range: FrameRange): FindingCandidate[] {
  const { match, economy, player, own, opponent } = context
  const { worker, usesLarvae } = getRaceTypes(match.rules, player.race)
  const endIndex = findSampleIndex(economy, range.endFrame)
  const workerCount = Math.round(own.series.workers.values[endIndex])

  const queueCount = usesLarvae ? 1 : computeMean(economy, range, (index) => own.series.idleTownHalls.values[index])
  const missedCount = Math.round(
    Math.min(
      (queueCount * (range.endFrame - range.frame)) / worker.buildFrames,
      Math.min(ENOUGH_WORKERS, computeWorkerCapacity(context, range.endFrame - 1)) - workerCount,
    ),
  )
  if (missedCount < MIN_MISSED_WORKERS) return []
  const seconds = Math.round(getDurationSeconds(context, range))
  const cost = missedCount * worker.minerals
  const bases = listOwnBases(context, range.frame)
  const title = createMessage('finding.workerGapTitle', { workers: describeUnitCount(worker, missedCount) })
  const meanMinerals = computeMean(economy, range, (index) => own.series.minerals.values[index])
  return [
    {
      kind: 'workerProduction',
      ...range,
      position: bases.at(0)?.position ?? player.start,
      cost,
      // Larvae that became army, and a pause that kept level with the opponent, are often part of a plan.
      impactFraction: usesLarvae || workerCount >= (opponent?.series.workers.values[endIndex] ?? Infinity) ? 0.5 : 1,
      probability: own.series.workers.source === 'recorded' ? 0.95 : 0.85,
      title,
      message: joinSentences(
        createMessage('finding.workerGap', { player: player.name, duration: { clockSeconds: seconds }, missedCount }),
        opponent &&
          createMessage('finding.opponentWorkers', {
            time: describeClock(match.rules, range.endFrame),
            workerCount,
            opponent: getPlayerName(match, opponent.slot),
            opponentCount: Math.round(opponent.series.workers.values[endIndex]),
          }),
      ),
      advice: createMessage(usesLarvae ? 'advice.makeDrones' : 'advice.makeWorkers', {
        worker: describeUnitCount(worker, 1),
      }),
      metrics: { seconds, missedCount, workerCount },
      marks: bases.map(({ position }) => createCircleMark('problem', position, 96, createMessage('mark.noWorkers'))),
      // Workers that the bank could not pay for would have come out of the army.
      counterfactuals: [
        {
          frame: range.endFrame - 1,
          change: { workers: missedCount, bank: -cost, armyValue: -Math.max(0, cost - meanMinerals) / 2 },
        },
      ],
    },
  ]
}

function findIdleWorkerFindings(context: PlayerContext): FindingCandidate[] {
  const { economy, player, own } = context
  const { idleWorkers } = own.series
  if (!idleWorkers) return []
  const ranges = findSampleRanges(context, (index) => idleWorkers.values[index] >= MIN_IDLE_WORKERS, {
    minSeconds: 40,
    maxGapSeconds: 5,
  })
  return ranges.map((range) => {
    const count = Math.round(computeMean(economy, range, (index) => idleWorkers.values[index]))
    const seconds = Math.round(getDurationSeconds(context, range))
    const cost = roundToStep((count * seconds * INCOME_PER_WORKER) / 60, 25)
    const positions = own.idleWorkerIntervals
      .filter((interval) => 2 * getOverlapFrames(interval, range) >= range.endFrame - range.frame)
      .map(({ position }) => position)
    const countNeighbors = (point: (typeof positions)[number]): number =>
      positions.filter((other) => getDistance(point, other) <= 256).length
    const position = positions.toSorted((a, b) => countNeighbors(b) - countNeighbors(a)).at(0) ?? null
    const title = createMessage('finding.idleWorkersTitle', { count })
    return {
      kind: 'idleWorkers',
      ...range,
      position,
      cost,
      probability: 0.8,
      title,
      message: createMessage('finding.idleWorkers', {
        player: player.name,
        count,
        duration: { clockSeconds: seconds },
        cost,
      }),
      advice: createMessage('advice.sendWorkers'),
      metrics: { count, seconds },
      marks: position ? [createCircleMark('problem', position, 160, title)] : [],
      counterfactuals: listRangeFrames(context, range).map((frame) => ({
        frame,
        change: { income: count * INCOME_PER_WORKER },
      })),
    }
  })
}

/** Returns the free base with minerals that the player would take next: the natural, or the nearest safe one. */
function findNextBase(context: PlayerContext, frame: Frame): Base | undefined {
  const { match, player } = context
  const takenBases = new Set(getActiveBaseOwnerships(match, frame).map(({ base }) => base))
  const getCost = (base: Base): number => {
    if (base.id === findStartLayout(match, player)?.natural) return -Infinity
    const { own, enemy } = getNearestBaseDistances(match, player.slot, base.position, frame)
    return own - enemy / 2
  }
  return match.terrain.bases
    .filter((base) => !takenBases.has(base) && base.geysers.length > 0 && countMineralFields(context, base, frame) >= 5)
    .sort((a, b) => getCost(a) - getCost(b))
    .at(0)
}

function findLateExpansions(context: PlayerContext): FindingCandidate[] {
  const { match, economy, player, own, opponent } = context
  const getSurplus = (index: number): number =>
    own.series.workers.values[index] - computeWorkerCapacity(context, economy.sampleFrames[index])
  const ranges = findSampleRanges(context, (index) => getSurplus(index) >= MIN_SURPLUS_WORKERS, {
    minSeconds: 75,
    maxGapSeconds: 10,
  })
  return ranges.flatMap(({ frame: startFrame, endFrame }): FindingCandidate[] => {
    const range = {
      frame: startFrame,
      endFrame: Math.min(endFrame, startFrame + secondsToFrames(match, MAX_EXPANSION_DELAY_SECONDS)),
    }
    const evaluationFrame = range.endFrame - 1
    const base = findNextBase(context, range.frame)
    const bases = listOwnBases(context, range.frame)
    if (!base || bases.length === 0) return []
    const surplusCount = Math.round(computeMean(economy, range, getSurplus))
    const seconds = Math.round(getDurationSeconds(context, range))
    const { townHall } = getRaceTypes(match.rules, player.race)
    const countMiningBases = (slot: number): number =>
      getActiveBaseOwnerships(match, evaluationFrame).filter(
        (ownership) => ownership.player === slot && countMineralFields(context, ownership.base, evaluationFrame) > 2,
      ).length
    const baseCount = countMiningBases(player.slot)
    // On as many bases as the opponent, staying there is a choice of strategy.
    if (opponent && countMiningBases(opponent.slot) <= baseCount) return []
    const income = (surplusCount * INCOME_PER_WORKER) / 2
    return [
      {
        kind: 'lateExpansion',
        ...range,
        position: base.position,
        cost: roundToStep((income * seconds) / 60, 25),
        probability: own.series.workers.source === 'recorded' ? 0.9 : 0.8,
        title: createMessage('finding.lateExpansionTitle'),
        message: joinSentences(
          createMessage('finding.lateExpansion', {
            player: player.name,
            surplusCount,
            baseCount,
            duration: { clockSeconds: seconds },
          }),
          opponent &&
            createMessage('finding.opponentBases', {
              opponent: getPlayerName(match, opponent.slot),
              baseCount: countMiningBases(opponent.slot),
            }),
        ),
        advice: createMessage('advice.expand', {
          townHall: { ...describeUnit(townHall), count: 1 },
          time: describeClock(match.rules, Math.max(0, range.frame - townHall.buildFrames)),
        }),
        metrics: { surplusCount, baseCount, seconds },
        marks: [createCircleMark('advice', base.position, 128, createMessage('mark.expandHere'))],
        counterfactuals: listRangeFrames(context, range).map((frame) => ({ frame, change: { income } })),
      },
    ]
  })
}

/** Finds the first time that the player stays well behind the opponent in workers, for whatever reason. */
export function findWorkerDeficit(context: PlayerContext): FindingCandidate[] {
  const { match, economy, player, own, opponent } = context
  if (!opponent) return []
  const getDeficit = (index: number): number => opponent.series.workers.values[index] - own.series.workers.values[index]
  const ranges = findSampleRanges(
    context,
    (index) => getDeficit(index) >= Math.max(3, own.series.workers.values[index] / 5),
    { minSeconds: 30, maxGapSeconds: 10 },
  )
  return ranges.slice(0, 1).map((range) => {
    const deficit = Math.round(computeMean(economy, range, getDeficit))
    const seconds = Math.round(getDurationSeconds(context, range))
    const title = createMessage('finding.workerDeficitTitle', { deficit })
    return {
      kind: 'workerDeficit',
      ...range,
      position: player.start,
      cost: roundToStep((deficit * seconds * INCOME_PER_WORKER) / 60, 25),
      // A smaller economy is often a choice of strategy, so only part of its cost counts.
      impactFraction: 0.3,
      probability: 0.6,
      title,
      message: createMessage('finding.workerDeficit', {
        player: player.name,
        opponent: getPlayerName(match, opponent.slot),
        deficit,
        duration: { clockSeconds: seconds },
      }),
      advice: createMessage('advice.catchUp'),
      metrics: { deficit, seconds },
      marks: player.start ? [createCircleMark('problem', player.start, 160, title)] : [],
      counterfactuals: listRangeFrames(context, range).map((frame) => ({
        frame,
        change: { workers: getDeficit(findSampleIndex(economy, frame)) },
      })),
    }
  })
}

export const findWorkerFindings = (context: PlayerContext): FindingCandidate[] => [
  ...findWorkerGaps(context).flatMap((range) => createWorkerGapFinding(context, range)),
  ...findIdleWorkerFindings(context),
  ...findLateExpansions(context),
]
