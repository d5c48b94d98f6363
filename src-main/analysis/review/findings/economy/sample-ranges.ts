// Queries over ranges of the economy's samples.
import { findSampleIndex, type Economy, type FrameRange, type PlayerEconomy } from '../../../economy/economy.ts'
import type { Frame } from '../../../grid/coordinates.ts'
import { getGameEndFrame } from '../../game-end.ts'
import { secondsToFrames } from '../../samples.ts'
import { getBattles } from '../battles/battles.ts'
import type { Counterfactual, PlayerContext, ReviewContext } from '../review-context.ts'

export const getDurationSeconds = ({ match }: ReviewContext, { frame, endFrame }: FrameRange): number =>
  (endFrame - frame) / match.rules.framesPerSecond

export const getOverlapFrames = (a: FrameRange, b: FrameRange): number =>
  Math.max(0, Math.min(a.endFrame, b.endFrame) - Math.max(a.frame, b.frame))

/** Returns the ranges of at least `minSeconds` in which `predicate` holds, bridging gaps of up to `maxGapSeconds`. */
export function findSampleRanges(
  { match, economy: { sampleFrames } }: ReviewContext,
  predicate: (index: number, frame: Frame) => boolean,
  { minSeconds, maxGapSeconds }: { minSeconds: number; maxGapSeconds: number },
): FrameRange[] {
  const ranges: { frame: Frame; endFrame: Frame }[] = []
  const maxGapFrames = secondsToFrames(match, maxGapSeconds)
  for (let index = 0; index + 1 < sampleFrames.length; index++) {
    const [frame, endFrame] = [sampleFrames[index], sampleFrames[index + 1]]
    if (!predicate(index, frame)) continue
    const last = ranges.at(-1)
    if (last && frame - last.endFrame <= maxGapFrames) last.endFrame = endFrame
    else ranges.push({ frame, endFrame })
  }
  return ranges.filter(({ frame, endFrame }) => endFrame - frame >= secondsToFrames(match, minSeconds))
}

/** Returns the mean of `getValue` over the samples in `range`, weighted by their durations. */
export function computeMean(economy: Economy, range: FrameRange, getValue: (index: number) => number): number {
  const { sampleFrames } = economy
  let [sum, frameCount] = [0, 0]
  const firstIndex = findSampleIndex(economy, range.frame)
  for (let index = firstIndex; index + 1 < sampleFrames.length && sampleFrames[index] < range.endFrame; index++) {
    const weight = getOverlapFrames(range, { frame: sampleFrames[index], endFrame: sampleFrames[index + 1] })
    sum += weight * getValue(index)
    frameCount += weight
  }
  return frameCount > 0 ? sum / frameCount : getValue(firstIndex)
}

/** Returns frames at most `stepSeconds` apart that cover `range`, without its start and with its end. */
export function listRangeFrames(context: ReviewContext, range: FrameRange, stepSeconds = 20): Frame[] {
  const count = Math.max(1, Math.ceil(getDurationSeconds(context, range) / stepSeconds))
  return Array.from({ length: count }, (_, index) =>
    Math.floor(range.frame + ((range.endFrame - 1 - range.frame) * (index + 1)) / count),
  )
}

export const getBank = ({ series }: PlayerEconomy, index: number): number =>
  series.minerals.values[index] + series.gas.values[index]

/** In minerals plus gas a minute. */
export const getIncome = ({ series }: PlayerEconomy, index: number): number =>
  series.mineralIncome.values[index] + series.gasIncome.values[index]

/** Production that was held up and then caught up still loses this fraction of its value, by coming late. */
const DELAY_VALUE_FRACTION = 0.25
const CATCH_UP_SECONDS = 60

/**
 * Returns the counterfactuals of making units worth `value` during `range`. They cover the minute after it, and shrink as
 * the player spends the accumulated resources. Unless a battle is fought meanwhile, only the end of that minute counts.
 */
export function listDelayCounterfactuals(context: PlayerContext, range: FrameRange, value: number): Counterfactual[] {
  const { match, economy, player, own } = context
  const endFrame = Math.min(getGameEndFrame(match), range.endFrame + secondsToFrames(match, CATCH_UP_SECONDS))
  const readBank = (frame: Frame): number => getBank(own, findSampleIndex(economy, frame))
  const hasBattle = getBattles(match, player.slot).some(
    (battle) => getOverlapFrames(battle, { frame: range.frame, endFrame }) > 0,
  )
  const frames = listRangeFrames(context, { frame: Math.min(range.endFrame, endFrame - 1), endFrame })
  return frames.slice(hasBattle ? 0 : -1).map((frame) => {
    // A bank that grows again after it was spent is no longer the delay's.
    const minBank = Math.min(
      ...listRangeFrames(context, { frame: range.endFrame - 1, endFrame: frame + 1 }, 4).map(readBank),
    )
    const unspentValue = Math.min(value, Math.max(DELAY_VALUE_FRACTION * value, minBank - readBank(range.frame)))
    return { frame, change: { armyValue: unspentValue, bank: -unspentValue } }
  })
}

/** Rounds `value` to a multiple of `step`, so that an estimate does not look exact. */
export const roundToStep = (value: number, step: number): number => Math.round(value / step) * step
