import { hasTrait } from '../../../../model/unit-types.ts'
import type { Frame } from '../../../../grid/coordinates.ts'
import type { MovementResult } from '../../../../tracking/movement/simulate-movement.ts'
import type { EstimationInput } from '../estimation-input.ts'
import { mapLifecyclesByUnit } from '../lifecycle/infer-lifecycles.ts'
import { getLastForm, type UnitLifecycle } from '../lifecycle/unit-lifecycle.ts'
import type { TagAssignment } from '../tag-assignment/assign-tags.ts'
import { getCombatEndFrame } from './combat-end.ts'
import { computeGameStatistics } from './game-statistics.ts'
import { enforceSupplyLimit } from './enforce-supply-limit.ts'
import { accumulateSignals } from './accumulate-signals.ts'
import { createSurvivalFeatureExtractor, type SurvivalContext } from './survival-features.ts'
import type { FeatureAccumulator } from './feature-accumulator.ts'

/**
 * The survival probability is sampled at steps of this fraction of the time since `aliveUntilFrame`, clamped to the
 * bounds below.
 */
const SAMPLE_STEP_FRACTION = 0.35
const [MIN_SAMPLE_STEP_FRAMES, MAX_SAMPLE_STEP_FRAMES] = [80, 960]
/** Sampling stops once the survival probability is at or below this. */
export const DEAD_PROBABILITY = 0.04
/**
 * If the probability exceeds this both at a sample and `SKIP_SAMPLE_COUNT` samples later, the samples between are
 * skipped.
 */
const SKIP_PROBABILITY = 0.65
const SKIP_SAMPLE_COUNT = 4
const DECISION_THRESHOLD = 0.5

function selectSurvivalModel(
  lifecycle: UnitLifecycle,
): 'armySurvival' | 'workerSurvival' | 'buildingSurvival' | 'mineSurvival' {
  const { type } = getLastForm(lifecycle)
  if (hasTrait(type, 'mine')) return 'mineSurvival'
  return hasTrait(type, 'building') ? 'buildingSurvival' : hasTrait(type, 'worker') ? 'workerSurvival' : 'armySurvival'
}

/**
 * Returns the death frame that minimizes the expected time for which the unit is wrongly shown alive or dead: the frame
 * that maximizes the integral of `probability - DECISION_THRESHOLD`.
 */
function chooseDeathFrame({ survivalCurve, aliveUntilFrame, deadByFrame }: UnitLifecycle, endFrame: Frame): Frame {
  let deathFrame = aliveUntilFrame
  for (let index = 0, gain = 0, maxGain = 0; index < survivalCurve.length; index++) {
    const { frame, probability } = survivalCurve[index]
    const nextSample = survivalCurve.at(index + 1)
    const intervalStart = index ? (survivalCurve[index - 1].frame + frame) / 2 : aliveUntilFrame
    const intervalEnd = nextSample ? (frame + nextSample.frame) / 2 : probability > DEAD_PROBABILITY ? endFrame : frame
    gain += (probability - DECISION_THRESHOLD) * (intervalEnd - intervalStart)
    if (gain <= maxGain) continue
    deathFrame = nextSample || probability <= DEAD_PROBABILITY ? intervalEnd : deadByFrame
    maxGain = gain
  }
  return survivalCurve.length ? Math.ceil(deathFrame) : deadByFrame
}

const getNextSampleFrame = ({ aliveUntilFrame }: UnitLifecycle, frame: Frame): Frame =>
  frame +
  Math.round(
    Math.min(
      Math.max(MIN_SAMPLE_STEP_FRAMES, SAMPLE_STEP_FRACTION * (frame - aliveUntilFrame)),
      MAX_SAMPLE_STEP_FRAMES,
    ),
  )

function computeSurvivalCurve(
  context: SurvivalContext,
  accumulator: FeatureAccumulator,
  endFrame: Frame,
): UnitLifecycle['survivalCurve'] {
  const { lifecycle } = accumulator
  const extractFeatures = createSurvivalFeatureExtractor(context, accumulator)
  const modelName = selectSurvivalModel(lifecycle)
  const sampleFrames: Frame[] = []
  for (
    let frame = lifecycle.aliveUntilFrame + MIN_SAMPLE_STEP_FRAMES / 2;
    frame < endFrame;
    frame = getNextSampleFrame(lifecycle, frame)
  )
    sampleFrames.push(frame)
  const probabilities = sampleFrames.map(() => NaN)
  const getProbability = (index: number): number =>
    (probabilities[index] ||= context.game.predictOutcome(modelName, extractFeatures(sampleFrames[index]), {
      lifecycle,
      frame: sampleFrames[index],
    }))

  const survivalCurve: UnitLifecycle['survivalCurve'] = []
  for (let index = 0; index < sampleFrames.length; index++) {
    const probability = getProbability(index)
    survivalCurve.push({ frame: sampleFrames[index], probability })
    if (probability <= DEAD_PROBABILITY) break
    const lookaheadIndex = Math.min(index + SKIP_SAMPLE_COUNT, sampleFrames.length - 1)
    if (probability > SKIP_PROBABILITY && lookaheadIndex > index && getProbability(lookaheadIndex) > SKIP_PROBABILITY)
      index = lookaheadIndex - 1
  }
  return survivalCurve
}

function estimateDeath(context: SurvivalContext, accumulator: FeatureAccumulator): void {
  const { lifecycle } = accumulator
  const endFrame = Math.min(lifecycle.deadByFrame, getCombatEndFrame(context.game, lifecycle.slot))
  if (endFrame - lifecycle.aliveUntilFrame > MIN_SAMPLE_STEP_FRAMES / 2)
    lifecycle.survivalCurve = computeSurvivalCurve(context, accumulator, endFrame)
  // A unit exists at the frame that names it, and `deathFrame` is the first frame without it.
  lifecycle.deathFrame = Math.min(
    lifecycle.deadByFrame,
    Math.max(chooseDeathFrame(lifecycle, endFrame), lifecycle.taggedUnit ? lifecycle.aliveUntilFrame + 1 : 0),
  )
}

/** Sets `survivalCurve` and `deathFrame` on each of `lifecycles`. `movements` has one entry per lifecycle. */
export function estimateDeaths(
  game: EstimationInput,
  assignment: TagAssignment,
  lifecycles: readonly UnitLifecycle[],
  movements: readonly MovementResult[],
): void {
  const accumulators = accumulateSignals(game, lifecycles, movements)
  const buildSites = new Map(
    [...assignment.buildSites.values()].map((site) => [`${site.type.id} ${site.position}`, site]),
  )
  const context = {
    game,
    statistics: computeGameStatistics(game, lifecycles, assignment.firstAllocationFrames),
    lifecycleByUnit: mapLifecyclesByUnit(lifecycles),
    buildSites,
  }
  for (const accumulator of accumulators) estimateDeath(context, accumulator)
  enforceSupplyLimit(lifecycles)
}
