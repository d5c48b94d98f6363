import { findSampleIndex, type SupplyBlock } from '../../../economy/economy.ts'
import { describeClock, describeUnit } from '../../../model/message-params.ts'
import { createMessage, joinSentences } from '../../../model/message.ts'
import { getLosses } from '../../fights/losses.ts'
import { secondsToFrames } from '../../samples.ts'
import { createCircleMark } from '../marks.ts'
import { getRaceTypes } from '../race-types.ts'
import type { FindingCandidate, PlayerContext } from '../review-context.ts'
import {
  computeMean,
  getBank,
  getDurationSeconds,
  listDelayCounterfactuals,
  getIncome,
  roundToStep,
} from './sample-ranges.ts'

/** An estimated block that is less probable than this is not reported. */
const MIN_BLOCK_PROBABILITY = 0.7
/** Standard openings wait at the first supply cap, which is at most this, for up to `OPENING_PAUSE_SECONDS`. */
const MAX_OPENING_SUPPLY_CAP = 15
const OPENING_PAUSE_SECONDS = 60
/** A shorter block delays one unit by a few seconds. */
const MIN_BLOCK_SECONDS = 12
const MAX_GAP_SECONDS = 5
/** In minerals plus gas. With less in the bank, resources limited production and supply did not. */
const MIN_DELAYED_VALUE = 125
/** The time for a worker to reach the site of a supply building. */
const TRAVEL_SECONDS = 5

/**
 * Returns the player's supply blocks that are probable and are not part of a standard opening. Blocks at one cap with a
 * short gap, as when a unit dies and is replaced, are joined.
 */
export function listCostlyBlocks(context: PlayerContext): SupplyBlock[] {
  const blocks: SupplyBlock[] = []
  for (const block of context.own.supplyBlocks.filter(({ probability }) => probability >= MIN_BLOCK_PROBABILITY)) {
    const last = blocks.at(-1)
    if (
      last?.supplyCap === block.supplyCap &&
      block.frame - last.endFrame <= secondsToFrames(context.match, MAX_GAP_SECONDS)
    )
      blocks[blocks.length - 1] = { ...last, endFrame: block.endFrame }
    else blocks.push(block)
  }
  return blocks.filter(
    (block) =>
      getDurationSeconds(context, block) >=
      (block.supplyCap <= MAX_OPENING_SUPPLY_CAP ? OPENING_PAUSE_SECONDS : MIN_BLOCK_SECONDS),
  )
}

/** A block costs what the player earned during it and still held at its end. */
export function findSupplyBlockFindings(context: PlayerContext): FindingCandidate[] {
  const { match, economy, player, own } = context
  const { supplyProvider } = getRaceTypes(match.rules, player.race)
  return listCostlyBlocks(context).flatMap((block): FindingCandidate[] => {
    const { frame, endFrame, probability } = block
    const seconds = Math.round(getDurationSeconds(context, block))
    const earnedValue = (computeMean(economy, block, (index) => getIncome(own, index)) * seconds) / 60
    const cost = roundToStep(Math.min(earnedValue, getBank(own, findSampleIndex(economy, endFrame - 1))), 25)
    if (cost < MIN_DELAYED_VALUE) return []
    const supplyCap = Math.round(block.supplyCap)
    const lostProviders = getLosses(match).filter(
      (loss) =>
        loss.owner === player.slot &&
        loss.type === supplyProvider.id &&
        Math.abs(loss.frame - frame) <= secondsToFrames(match, 10),
    )
    const startFrame = Math.max(0, frame - supplyProvider.buildFrames - secondsToFrames(match, TRAVEL_SECONDS))
    const provider = { ...describeUnit(supplyProvider), count: 1 }
    const title = createMessage('finding.supplyBlockTitle', { supplyCap, seconds })
    const position = lostProviders.at(0)?.position ?? player.start
    return [
      {
        kind: 'supplyBlock',
        frame,
        endFrame,
        position,
        cost,
        probability,
        title,
        message: joinSentences(
          createMessage('finding.supplyBlock', { player: player.name, supplyCap, seconds, cost }),
          lostProviders.length > 0 &&
            createMessage('finding.supplyLost', { providers: { ...provider, count: lostProviders.length } }),
        ),
        advice:
          lostProviders.length > 0
            ? createMessage('advice.replaceSupply', { provider })
            : createMessage('advice.buildSupply', {
                provider,
                time: describeClock(match.rules, startFrame),
                supply: Math.round(own.series.supplyUsed.values[findSampleIndex(economy, startFrame)]),
              }),
        metrics: { supplyCap, seconds, lostProviderCount: lostProviders.length },
        marks: position ? [createCircleMark('problem', position, 160, title)] : [],
        counterfactuals: listDelayCounterfactuals(context, block, cost),
      },
    ]
  })
}
