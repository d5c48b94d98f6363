// Players tend to select similar units together, so the probable types of co-selected units are evidence for a unit's
// type.
import { hasTrait } from '../../../../model/unit-types.ts'
import type { TaggedUnit } from '../commands/command-log.ts'
import { UNIT_TYPES } from '../ids.ts'

/** A sparse probability distribution over type ids. Each id appears at most once. */
export type TypeDistribution = readonly { readonly type: number; readonly probability: number }[]

/**
 * The likelihood of a co-selected unit of another type, relative to one of the same type: in the same class (worker,
 * flyer, building or ground army), and in a different class.
 */
const SAME_CLASS_LIKELIHOOD = 0.15
const OTHER_CLASS_LIKELIHOOD = 0.02
/** Co-selected units are not independent evidence. Together they count as at most this many samples. */
const MAX_EFFECTIVE_SAMPLE_SIZE = 4
const MAX_SELECT_COMMANDS = 12

const CLASS_BY_TYPE_ID = UNIT_TYPES.map((type) =>
  hasTrait(type, 'worker') ? 0 : hasTrait(type, 'flyer') ? 1 : hasTrait(type, 'building') ? 2 : 3,
)

/** Computes type likelihoods for one unit at a time from the units selected with it. */
export class CoSelectionModel {
  readonly #distributions: readonly TypeDistribution[]
  /** The type ids among the co-selected units and, indexed by type id, their weights and the cached likelihoods. */
  #types: number[] = []
  readonly #weightByType = new Float64Array(UNIT_TYPES.length)
  readonly #likelihoodCache = new Float64Array(UNIT_TYPES.length)
  #totalWeight = 0

  /** `distributions` is indexed by unit id. The caller may update it between calls to `loadUnit`. */
  constructor(distributions: readonly TypeDistribution[]) {
    this.#distributions = distributions
  }

  loadUnit(taggedUnit: TaggedUnit): void {
    this.#types = []
    this.#weightByType.fill(0)
    this.#likelihoodCache.fill(0)
    this.#totalWeight = 0
    const { selectCommands } = taggedUnit
    for (let index = 0, usedCount = 0; index < selectCommands.length && usedCount < MAX_SELECT_COMMANDS; index++) {
      const { members } = selectCommands[index]
      if (members.length < 2) continue
      usedCount++
      for (let memberIndex = 0; memberIndex < members.length; memberIndex++)
        if (members[memberIndex] !== taggedUnit)
          this.#addDistribution(this.#distributions[members[memberIndex].id], members.length - 1)
    }
  }

  /** Returns the relative likelihood of `type` for the unit last passed to `loadUnit`. */
  getLikelihood(type: number): number {
    return (this.#likelihoodCache[type] ||= this.#computeLikelihood(type))
  }

  #addDistribution(distribution: TypeDistribution, coSelectedCount: number): void {
    for (let index = 0; index < distribution.length; index++) {
      const { type, probability } = distribution[index]
      const weight = probability / Math.sqrt(coSelectedCount)
      if (!this.#weightByType[type]) this.#types.push(type)
      this.#weightByType[type] += weight
      this.#totalWeight += weight
    }
  }

  #computeLikelihood(type: number): number {
    const totalWeight = this.#totalWeight
    if (!totalWeight) return 1
    let similarity = 0
    for (const otherType of this.#types)
      similarity +=
        this.#weightByType[otherType] *
        (otherType === type
          ? 1
          : CLASS_BY_TYPE_ID[otherType] === CLASS_BY_TYPE_ID[type]
            ? SAME_CLASS_LIKELIHOOD
            : OTHER_CLASS_LIKELIHOOD)
    return (
      (similarity / totalWeight) **
      ((MAX_EFFECTIVE_SAMPLE_SIZE * totalWeight) / (totalWeight + MAX_EFFECTIVE_SAMPLE_SIZE))
    )
  }
}
