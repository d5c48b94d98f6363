import { findSampleIndex, isInRange } from '../../../economy/economy.ts'
import { createMessage } from '../../../model/message.ts'
import { secondsToFrames } from '../../samples.ts'
import { createCircleMark } from '../marks.ts'
import type { FindingCandidate, PlayerContext } from '../review-context.ts'
import {
  computeMean,
  findSampleRanges,
  getDurationSeconds,
  listDelayCounterfactuals,
  roundToStep,
} from './sample-ranges.ts'

const LARVAE_PER_INJECT = 3
const VALUE_PER_LARVA = 50
/** Later, and with more larvae in stock, injects no longer limit production. */
const MAX_GAME_SECONDS = 12 * 60
const MAX_SPARE_LARVAE = 4

/**
 * Finds the ranges in which at most a third of the hatcheries that the player injects at all were injected, while larvae
 * were short and resources were not.
 */
export function findInjectFindings(context: PlayerContext): FindingCandidate[] {
  const { match, economy, player, own } = context
  const injects = own.macroAbilities.filter(({ kind }) => kind === 'inject')
  if (injects.length === 0) return []
  const { larvae, minerals } = own.series
  const firstInjects = [...Map.groupBy(injects, ({ building }) => building).values()].map(([first]) => first)
  const listHatcheries = (frame: number): typeof injects =>
    firstInjects
      .filter(
        (inject) => inject.frame <= frame && inject.building !== null && frame < match.tracks.death[inject.building],
      )
      .slice(0, 3)
  const countActive = (frame: number): number => injects.filter((inject) => isInRange(inject, frame)).length
  const ranges = findSampleRanges(
    context,
    (index, frame) =>
      frame < secondsToFrames(match, MAX_GAME_SECONDS) &&
      larvae.values[index] <= MAX_SPARE_LARVAE &&
      3 * countActive(frame) <= listHatcheries(frame).length &&
      listHatcheries(frame).length > 0,
    { minSeconds: 45, maxGapSeconds: 8 },
  )
  return ranges.flatMap((range): FindingCandidate[] => {
    const hatcheries = listHatcheries(range.frame)
    const freeCount = computeMean(economy, range, (index) => {
      const frame = economy.sampleFrames[index]
      return Math.max(0, listHatcheries(frame).length - countActive(frame))
    })
    const injectCount = Math.round(
      (freeCount * (range.endFrame - range.frame)) / (injects[0].endFrame - injects[0].frame),
    )
    const larvaCount = injectCount * LARVAE_PER_INJECT
    const bank = minerals.values[findSampleIndex(economy, range.endFrame)]
    const cost = roundToStep(Math.min(larvaCount * VALUE_PER_LARVA, bank), 25)
    if (injectCount < 2 || cost < 200) return []
    const seconds = Math.round(getDurationSeconds(context, range))
    return [
      {
        kind: 'missedInjects',
        ...range,
        position: hatcheries[0].position,
        cost,
        probability: 0.85,
        title: createMessage('finding.missedInjectsTitle', { injectCount }),
        message: createMessage('finding.missedInjects', {
          player: player.name,
          injectCount,
          larvaCount,
          duration: { clockSeconds: seconds },
          minerals: roundToStep(bank, 50),
        }),
        advice: createMessage('advice.inject'),
        metrics: { injectCount, larvaCount, seconds },
        marks: hatcheries.map(({ position }) => createCircleMark('advice', position, 96, createMessage('mark.inject'))),
        counterfactuals: listDelayCounterfactuals(context, range, cost),
      },
    ]
  })
}
