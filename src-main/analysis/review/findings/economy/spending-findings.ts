// Findings about resources that were not spent on units.
import { findSampleIndex, isInRange, MAX_SUPPLY, type FrameRange } from '../../../economy/economy.ts'
import { describeUnit } from '../../../model/message-params.ts'
import { createMessage, joinSentences, type Message, type UnitNameParam } from '../../../model/message.ts'
import type { UnitType } from '../../../model/rules.ts'
import { hasTrait, isArmy } from '../../../model/unit-types.ts'
import { describeUnitCount, getPlayerName } from '../../describe-units.ts'
import type { FindingMark } from '../../finding.ts'
import { getSampleBefore, secondsToFrames } from '../../samples.ts'
import { createCircleMark } from '../marks.ts'
import { getRaceTypes } from '../race-types.ts'
import type { Counterfactual, FindingCandidate, PlayerContext } from '../review-context.ts'
import {
  computeMean,
  findSampleRanges,
  getDurationSeconds,
  listDelayCounterfactuals,
  getOverlapFrames,
  listRangeFrames,
  roundToStep,
} from './sample-ranges.ts'
import { listCostlyBlocks } from './supply-findings.ts'

/** A good player's minerals stay under the larger of this and `NORMAL_BANK_SECONDS` of mineral income. */
const NORMAL_BANK_MINERALS = 300
const NORMAL_BANK_SECONDS = 15
/** Minerals are unspent above this multiple of the normal bank. */
const UNSPENT_BANK_RATIO = 2
/** Above this supply, resources cannot be spent on units. */
const MAXED_SUPPLY = MAX_SUPPLY - 15
/** What one production building spends in a minute, in minerals plus gas. */
const PRODUCER_SPENDING_PER_MINUTE = 280
/** An idle building is a mistake only with this many minerals in the bank. */
const MIN_IDLE_MINERALS = 250
/** Larvae and resources held for this long before a new tech building finishes are saved for its units. */
const SAVING_SECONDS = 45
/** After `LATE_GAME_SECONDS`, a smaller estimated bank is within the estimate's error of a normal one. */
const MIN_LATE_ESTIMATED_MINERALS = 1000
const LATE_GAME_SECONDS = 10 * 60
const MATCHED_BANK_FRACTION = 0.15
const MAX_MARKED_BUILDINGS = 6

const getNormalBank = ({ own }: PlayerContext, index: number): number =>
  Math.max(NORMAL_BANK_MINERALS, (own.series.mineralIncome.values[index] * NORMAL_BANK_SECONDS) / 60)

/** Returns the minerals from which the bank at sample `index` counts as unspent. */
export const getUnspentThreshold = (context: PlayerContext, index: number): number =>
  UNSPENT_BANK_RATIO * getNormalBank(context, index)

/** Returns the ranges in which a race with larvae saves for the units of a building that is about to finish. */
function listSavingRanges({ match, player, own }: PlayerContext): FrameRange[] {
  const { units } = match.rules
  if (!getRaceTypes(match.rules, player.race).usesLarvae) return []
  const unlocksGasUnit = (id: number): boolean =>
    units.some((type) => isArmy(type) && hasTrait(type, 'playable') && type.gas >= 100 && type.requires.includes(id))
  return own.production
    .filter(({ kind, id }) => kind === 'building' && unlocksGasUnit(id))
    .map(({ endFrame }) => ({
      frame: endFrame - secondsToFrames(match, SAVING_SECONDS),
      endFrame: endFrame + secondsToFrames(match, 10),
    }))
}

/** Returns the production buildings that were idle for at least half of `range`. */
function listIdleProducers({ own }: PlayerContext, range: FrameRange): PlayerContext['own']['idleIntervals'] {
  const intervals = own.idleIntervals.filter(({ role }) => role === 'producer')
  return [...Map.groupBy(intervals, ({ building }) => building).values()].flatMap((group) =>
    2 * group.reduce((sum, interval) => sum + getOverlapFrames(interval, range), 0) >= range.endFrame - range.frame
      ? group.filter((interval) => getOverlapFrames(interval, range) > 0).slice(0, 1)
      : [],
  )
}

function describeIdleProducers(context: PlayerContext, range: FrameRange): UnitNameParam[] {
  return [...Map.groupBy(listIdleProducers(context, range), ({ type }) => type)].map(([type, { length }]) =>
    describeUnitCount(context.match.rules.units[type], length),
  )
}

const markIdleProducers = (context: PlayerContext, range: FrameRange): FindingMark[] =>
  listIdleProducers(context, range)
    .slice(0, MAX_MARKED_BUILDINGS)
    .map(({ position }) => createCircleMark('problem', position, 72, createMessage('mark.idle')))

/** Returns the type of building in which the player makes most of their army at `frame`. */
function findMainProducerType({ match, player }: PlayerContext, frame: number): UnitType {
  const { units } = match.rules
  const { usesLarvae, townHall } = getRaceTypes(match.rules, player.race)
  const producerTypes = units.filter(
    (building) =>
      building.race === player.race &&
      hasTrait(building, 'building') &&
      !hasTrait(building, 'townHall') &&
      units.some((type) => type.builtBy === building.id && isArmy(type) && hasTrait(type, 'playable')),
  )
  const { owner, type } = getSampleBefore(match, frame)
  const countBuildings = ({ id }: UnitType): number =>
    type.filter((typeId, row) => typeId === id && owner[row] === player.slot).length
  const [mostCommon] = producerTypes.sort((a, b) => countBuildings(b) - countBuildings(a) || a.gas - b.gas)
  return usesLarvae || !mostCommon ? townHall : mostCommon
}

/** Explains why the bank was not spent in `range`, and gives advice. */
function diagnoseBank(context: PlayerContext, range: FrameRange, excess: number): { cause: Message; advice: Message } {
  const { economy, own } = context
  const { larvae, producers, idleProducers } = own.series
  const blockedFrames = listCostlyBlocks(context).reduce((sum, block) => sum + getOverlapFrames(block, range), 0)
  if (blockedFrames >= 0.4 * (range.endFrame - range.frame))
    return { cause: createMessage('finding.bankBlocked'), advice: createMessage('advice.spendOnSupply') }
  const larvaCount = Math.round(computeMean(economy, range, (index) => larvae.values[index]))
  if (larvaCount >= 5)
    return { cause: createMessage('finding.bankLarvae', { larvaCount }), advice: createMessage('advice.useLarvae') }
  const buildings = describeIdleProducers(context, range)
  const idleFraction = computeMean(
    economy,
    range,
    (index) => idleProducers.values[index] / (producers.values[index] || 1),
  )
  if (idleFraction >= 0.4 && buildings.length > 0)
    return { cause: createMessage('finding.bankIdle', { buildings }), advice: createMessage('advice.keepProducing') }
  const count = Math.min(4, Math.max(1, Math.round(excess / (1.5 * PRODUCER_SPENDING_PER_MINUTE))))
  return {
    cause: createMessage('finding.bankFewProducers'),
    advice: createMessage('advice.addProducers', {
      unit: describeUnit(findMainProducerType(context, range.frame)),
      count,
    }),
  }
}

function createUnspentFinding(context: PlayerContext, range: FrameRange): FindingCandidate {
  const { match, economy, player, own, opponent } = context
  const { minerals, gas, supplyUsed } = own.series
  const getExcess = (index: number): number => Math.max(0, minerals.values[index] - getNormalBank(context, index))
  const meanMinerals = roundToStep(
    computeMean(economy, range, (index) => minerals.values[index]),
    50,
  )
  const meanGas = roundToStep(
    computeMean(economy, range, (index) => gas.values[index]),
    50,
  )
  const cost = roundToStep(computeMean(economy, range, getExcess), 25)
  const seconds = Math.round(getDurationSeconds(context, range))
  const { cause, advice } = diagnoseBank(context, range, cost)
  const title = createMessage('finding.unspentTitle', { minerals: meanMinerals })
  const opponentMinerals = computeMean(economy, range, (index) => opponent?.series.minerals.values[index] ?? 0)
  const idleMarks = markIdleProducers(context, range)
  return {
    kind: 'unspentResources',
    ...range,
    position: listIdleProducers(context, range).at(0)?.position ?? player.start,
    cost,
    // A bank that the opponent held too explains little of the difference between the two.
    impactFraction: Math.min(1, Math.max(MATCHED_BANK_FRACTION, (meanMinerals - opponentMinerals) / cost)),
    probability: minerals.source === 'recorded' ? 1 : meanMinerals >= 1000 ? 0.9 : 0.8,
    title,
    message: joinSentences(
      createMessage('finding.unspent', {
        player: player.name,
        minerals: meanMinerals,
        gas: meanGas,
        duration: { clockSeconds: seconds },
      }),
      opponent &&
        createMessage('finding.opponentBank', {
          opponent: getPlayerName(match, opponent.slot),
          minerals: roundToStep(opponentMinerals, 50),
        }),
      cause,
    ),
    advice,
    metrics: { minerals: meanMinerals, gas: meanGas, seconds },
    marks: idleMarks.length > 0 || !player.start ? idleMarks : [createCircleMark('problem', player.start, 160, title)],
    counterfactuals: listRangeFrames(context, range).map((frame): Counterfactual => {
      const index = findSampleIndex(economy, frame)
      // The army cannot grow past the supply limit, at 50 minerals a supply.
      const value = Math.min(getExcess(index), cost, 50 * (MAX_SUPPLY - supplyUsed.values[index]))
      return { frame, change: { armyValue: value, bank: -value } }
    }),
  }
}

function createIdleFinding(context: PlayerContext, range: FrameRange): FindingCandidate[] {
  const { economy, player, own } = context
  const { minerals, idleProducers } = own.series
  const buildings = describeIdleProducers(context, range)
  const seconds = Math.round(getDurationSeconds(context, range))
  const idleCount = computeMean(economy, range, (index) => idleProducers.values[index])
  const meanMinerals = roundToStep(
    computeMean(economy, range, (index) => minerals.values[index]),
    50,
  )
  const cost = roundToStep(Math.min(meanMinerals, (idleCount * seconds * PRODUCER_SPENDING_PER_MINUTE) / 60), 25)
  if (buildings.length === 0) return []
  return [
    {
      kind: 'idleProduction',
      ...range,
      position: listIdleProducers(context, range)[0].position,
      cost,
      probability: minerals.source === 'recorded' ? 0.85 : 0.8,
      title: createMessage('finding.idleProductionTitle', { seconds }),
      message: createMessage('finding.idleProduction', {
        player: player.name,
        buildings,
        seconds,
        minerals: meanMinerals,
        cost,
      }),
      advice: createMessage('advice.keepProducing'),
      metrics: { idleCount: +idleCount.toFixed(1), seconds, minerals: meanMinerals },
      marks: markIdleProducers(context, range),
      counterfactuals: listDelayCounterfactuals(context, range, cost),
    },
  ]
}

/** Finds a large bank, and outside such ranges and supply blocks, production that was idle with resources to spend. */
export function findSpendingFindings(context: PlayerContext): FindingCandidate[] {
  const { minerals, supplyUsed, supplyCap, producers, idleProducers } = context.own.series
  const savingRanges = listSavingRanges(context)
  const blocks = listCostlyBlocks(context)
  const unspentRanges = findSampleRanges(
    context,
    (index, frame) =>
      minerals.values[index] >= getUnspentThreshold(context, index) &&
      supplyUsed.values[index] < MAXED_SUPPLY &&
      !savingRanges.some((range) => isInRange(range, frame)),
    { minSeconds: 40, maxGapSeconds: 20 },
  ).filter((range) => blocks.every((block) => getOverlapFrames(block, range) < 0.7 * (range.endFrame - range.frame)))
  const idleRanges = findSampleRanges(
    context,
    (index, frame) =>
      idleProducers.values[index] >= Math.max(1.5, producers.values[index] / 2) &&
      minerals.values[index] >= MIN_IDLE_MINERALS &&
      supplyUsed.values[index] < Math.min(MAXED_SUPPLY, supplyCap.values[index] - 1.5) &&
      !unspentRanges.some((range) => isInRange(range, frame)),
    { minSeconds: 30, maxGapSeconds: 4 },
  )
  return [
    ...unspentRanges
      .map((range) => createUnspentFinding(context, range))
      .filter(
        ({ endFrame, metrics }) =>
          minerals.source === 'recorded' ||
          endFrame <= secondsToFrames(context.match, LATE_GAME_SECONDS) ||
          metrics.minerals >= MIN_LATE_ESTIMATED_MINERALS,
      ),
    ...idleRanges.flatMap((range) => createIdleFinding(context, range)),
  ]
}
