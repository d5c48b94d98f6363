import type { TaggedUnit } from '../commands/command-log.ts'
import type { EstimationInput } from '../estimation-input.ts'
import type { NetworkEvaluator } from '../models/network-evaluator.ts'
import type { GroundRouter } from './ground-router.ts'
import type { UnitTimeline } from './unit-timeline.ts'

/** The input shared by the stages that refine positions, deaths and health. */
export interface RefinementContext {
  readonly game: EstimationInput
  readonly evaluateNetwork: NetworkEvaluator
  readonly router: GroundRouter
  /** One per lifecycle, in the same order. */
  readonly timelines: readonly UnitTimeline[]
  readonly getTimeline: (taggedUnit: TaggedUnit | null) => UnitTimeline | undefined
  /** By slot, the index of the player's team, from 0 to `teamCount - 1`. */
  readonly teamBySlot: readonly number[]
  readonly teamCount: number
}
