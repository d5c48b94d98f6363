// Fitted priors for each unit type: how soon players first select it, and which kinds of command they give it.
import table from '../../../../../../resources/broodwar/selection-priors.json' with { type: 'json' }
import type { UnitType } from '../../../../model/rules.ts'
import { isAliveForCommand, getOrderId, type TaggedUnit } from '../commands/command-log.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { ORDER } from '../ids.ts'

export interface SelectionPriors {
  /**
   * The survival function of the first observation: the fraction of units still unobserved at each of
   * `DELAY_BIN_EDGES_FRAMES` after becoming selectable.
   */
  readonly unobservedFractions: readonly number[]
  /** The fraction of observed units with each value of `encodeUsagePattern`. */
  readonly usageFractions: readonly number[]
}

export const DELAY_BIN_EDGES_FRAMES = [0, 24, 48, 96, 192, 384, 768, 1536, 3072, 6144, 12288, 24576, 49152]
export const USAGE_PATTERN_COUNT = 32

/** Reads selection-priors.json, which scripts/estimator/fit.ts writes for every playable type. */
export const getSelectionPriors = ({ id }: UnitType): SelectionPriors => (table as Record<number, SelectionPriors>)[id]

const getDelayBin = (delayFrames: number): number =>
  Math.min(delayFrames < 24 ? 0 : 32 - Math.clz32(delayFrames / 24), DELAY_BIN_EDGES_FRAMES.length - 2)

export const getUnobservedProbability = (type: UnitType, delayFrames: number): number =>
  delayFrames <= 0 ? 1 : getSelectionPriors(type).unobservedFractions[getDelayBin(delayFrames * 1.4)]

/**
 * Returns the probability per frame that a unit of `type` is first observed `delayFrames` after becoming selectable.
 */
export function getFirstObservationDensity(type: UnitType, delayFrames: number): number {
  const { unobservedFractions } = getSelectionPriors(type)
  const bin = getDelayBin(delayFrames)
  return (
    (unobservedFractions[bin] - unobservedFractions[bin + 1]) /
    (DELAY_BIN_EDGES_FRAMES[bin + 1] - DELAY_BIN_EDGES_FRAMES[bin])
  )
}

/**
 * Encodes how a unit was used as five bits, lowest first: selected with others, right-clicked a neutral, right-clicked
 * anything, attack-moved, has a known owner.
 */
export function encodeUsagePattern({ neutralTags }: EstimationInput, taggedUnit: TaggedUnit): number {
  const commands = taggedUnit.commands.filter((resolved) => isAliveForCommand(taggedUnit, resolved))
  const usageFlags = [
    taggedUnit.selectCommands.some(({ members }) => members.length > 1),
    commands.some(
      ({ command, target }) => command.kind === 'rightClick' && target && neutralTags.neutralIndexByUnit.has(target),
    ),
    commands.some(({ command }) => command.kind === 'rightClick'),
    commands.some((resolved) => getOrderId(resolved) === ORDER.attackMove),
    taggedUnit.owner >= 0,
  ]
  return usageFlags.reduce((bits, flag, bit) => bits | (+flag << bit), 0)
}
