// A player cannot produce without free supply, and seldom leaves much of it unused, so the supply that the survival
// probabilities imply shows whether they let too many or too few units live.
import { hasTrait } from '../../../../model/unit-types.ts'
import { getCompletionFrame, getLastForm } from '../lifecycle/unit-lifecycle.ts'
import { MAX_SUPPLY } from '../survival/enforce-supply-limit.ts'
import { TICK_FRAMES, type UnitTimeline } from './unit-timeline.ts'

/** One player's expected supply by tick. */
export class ExpectedSupply {
  readonly #used: Float32Array
  readonly #provided: Float32Array
  /** The total supply of the units whose production has started. */
  readonly #produced: Float32Array

  constructor(playerUnits: readonly UnitTimeline[], tickCount: number) {
    const used = (this.#used = new Float32Array(tickCount))
    const provided = (this.#provided = new Float32Array(tickCount))
    const produced = (this.#produced = new Float32Array(tickCount))
    for (const { lifecycle, firstTick, survival } of playerUnits) {
      const { type } = getLastForm(lifecycle)
      if (firstTick >= tickCount || (!type.supply && !type.supplyProvided)) continue
      const completionFrame = hasTrait(type, 'townHall') ? 0 : getCompletionFrame(lifecycle)
      produced[firstTick] += type.supply * lifecycle.creationProbability
      for (let index = 0; index < survival.length && firstTick + index < tickCount; index++) {
        used[firstTick + index] += survival[index] * type.supply
        if ((firstTick + index) * TICK_FRAMES >= completionFrame)
          provided[firstTick + index] += survival[index] * type.supplyProvided
      }
    }
    for (let tick = 1; tick < tickCount; tick++) produced[tick] += produced[tick - 1]
  }

  getUsedSupply(tick: number): number {
    return this.#used[this.#clampTick(tick)]
  }

  /** Returns the supply cap minus the used supply, which is negative if too many units live. */
  getFreeSupply(tick: number): number {
    return Math.min(MAX_SUPPLY, this.#provided[this.#clampTick(tick)]) - this.getUsedSupply(tick)
  }

  /** Returns the lowest free supply at every fourth tick from `startTick` to `endTick`. */
  findMinFreeSupply(startTick: number, endTick: number): number {
    let minimum = Infinity
    for (let tick = startTick; tick <= endTick; tick += 4) minimum = Math.min(minimum, this.getFreeSupply(tick))
    return minimum
  }

  /** Returns the supply of the units whose production starts after `startTick` and by `endTick`. */
  sumProducedSupply(startTick: number, endTick: number): number {
    return this.#produced[this.#clampTick(endTick)] - this.#produced[this.#clampTick(startTick)]
  }

  #clampTick(tick: number): number {
    return Math.min(Math.max(tick, 0), this.#used.length - 1)
  }
}
