import type { EstimationInput } from '../../src-main/analysis/games/broodwar/estimate/estimation-input.ts'
import { UNIT_TYPES, UNIT } from '../../src-main/analysis/games/broodwar/estimate/ids.ts'
import {
  DELAY_BIN_EDGES_FRAMES,
  encodeUsagePattern,
  USAGE_PATTERN_COUNT,
  type SelectionPriors,
} from '../../src-main/analysis/games/broodwar/estimate/tag-assignment/selection-priors.ts'
import type { UnitType } from '../../src-main/analysis/model/rules.ts'
import { hasTrait } from '../../src-main/analysis/model/unit-types.ts'
import {
  findTrueCompletionFrame,
  getTrueState,
  TRUTH_STEP_FRAMES,
  createTagLookup,
  type GroundTruth,
} from './ground-truth.ts'

/**
 * Each type's rates are smoothed toward those of its class with the weight of this many samples, so that rare types get
 * usable estimates.
 */
const CLASS_PSEUDOCOUNT = 20
/** Keeps outcomes that were never observed from having zero probability. */
const PROBABILITY_FLOOR = 0.001

export interface SelectionSample {
  readonly type: UnitType
  /** The frames until the unit was first observed or, if it never was, until the ground truth ends. */
  readonly delayFrames: number
  /** Null if the unit was never observed. */
  readonly usagePattern: number | null
}

export function collectSelectionSamples(game: EstimationInput, truth: GroundTruth): SelectionSample[] {
  const findUnitByTag = createTagLookup(truth)
  const taggedUnitByTrueUnit = new Map(
    game.taggedUnits.map((taggedUnit) => [findUnitByTag(taggedUnit.tag, taggedUnit.observedFrames[0]), taggedUnit]),
  )
  return truth.units.flatMap((unit) => {
    const taggedUnit = taggedUnitByTrueUnit.get(unit)
    const completionFrame = findTrueCompletionFrame(unit)
    const type = UNIT_TYPES[getTrueState(unit, unit.first).type]
    const selectableFrame = Math.max(
      0,
      (hasTrait(type, 'building') ? unit.first : completionFrame) - TRUTH_STEP_FRAMES / 2,
    )
    if (selectableFrame > truth.validUntil || type.id === UNIT.larva || type.id === UNIT.egg) return []
    return [
      {
        type,
        delayFrames: Math.max(0, (taggedUnit?.observedFrames[0] ?? truth.validUntil) - selectableFrame),
        usagePattern: taggedUnit ? encodeUsagePattern(game, taggedUnit) : null,
      },
    ]
  })
}

const getUnitClass = (type: UnitType): string =>
  hasTrait(type, 'building') ? 'building' : hasTrait(type, 'worker') ? 'worker' : 'army'

export function fitSelectionPriors(samples: readonly SelectionSample[]): Record<number, SelectionPriors> {
  const samplesByClass = Map.groupBy(samples, ({ type }) => getUnitClass(type))
  const samplesByType = Map.groupBy(samples, ({ type }) => type)
  const estimateRate = (
    isSuccess: (sample: SelectionSample) => boolean,
    isEligible: (sample: SelectionSample) => boolean,
    type: UnitType,
  ): number => {
    const [classSamples, typeSamples] = [samplesByClass.get(getUnitClass(type)), samplesByType.get(type)].map(
      (list = []) => list.filter(isEligible),
    )
    const classRate = (classSamples.filter(isSuccess).length + PROBABILITY_FLOOR) / (classSamples.length + 1)
    return (
      (typeSamples.filter(isSuccess).length + CLASS_PSEUDOCOUNT * classRate) / (typeSamples.length + CLASS_PSEUDOCOUNT)
    )
  }
  const priors = UNIT_TYPES.filter((type) => hasTrait(type, 'playable')).map((type) => {
    const unobservedFractions = [1]
    DELAY_BIN_EDGES_FRAMES.slice(1).forEach((binEnd, bin) => {
      const hazardRate = estimateRate(
        ({ delayFrames, usagePattern }) => usagePattern !== null && delayFrames < binEnd,
        ({ delayFrames }) => delayFrames >= DELAY_BIN_EDGES_FRAMES[bin],
        type,
      )
      unobservedFractions.push(
        +(unobservedFractions[bin] * (1 - Math.min(Math.max(hazardRate, 5 * PROBABILITY_FLOOR), 0.95))).toPrecision(4),
      )
    })
    const usageFractions = Array.from({ length: USAGE_PATTERN_COUNT }, (_, pattern) => {
      const fraction = estimateRate(
        ({ usagePattern }) => usagePattern === pattern,
        ({ usagePattern }) => usagePattern !== null,
        type,
      )
      // Bit 0 means selected with others, which is impossible for a building.
      return +(
        fraction + (hasTrait(type, 'building') && pattern & 1 ? PROBABILITY_FLOOR ** 2 : PROBABILITY_FLOOR)
      ).toPrecision(2)
    })
    return [type.id, { unobservedFractions, usageFractions }]
  })
  return Object.fromEntries(priors)
}
