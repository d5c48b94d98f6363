// Fits the parameters of the movement simulation, by how far its armies are from the engine's before any correction.
import { UNIT_TYPES } from '../../src-main/analysis/games/broodwar/estimate/ids.ts'
import {
  simulateFineMovement,
  type FinePassInput,
} from '../../src-main/analysis/games/broodwar/estimate/infer-units.ts'
import type { UnitLifecycle } from '../../src-main/analysis/games/broodwar/estimate/lifecycle/unit-lifecycle.ts'
import { hasTrait } from '../../src-main/analysis/model/unit-types.ts'
import type { MovementParameters } from '../../src-main/analysis/tracking/movement/movement-parameters.ts'
import type { MovementResult } from '../../src-main/analysis/tracking/movement/simulate-movement.ts'
import { getCanonicalType, isActiveArmyUnit } from './compute-metrics.ts'
import { fitParameters } from './fit-parameters.ts'
import type { GameRun } from './game-run.ts'
import { getTrueState } from './ground-truth.ts'
import { assignTargets, getCost, type Point } from './position-loss.ts'

const SAMPLE_INTERVAL_FRAMES = 144
/** The search simulates each game for every candidate, so it uses every such game. */
const SEARCH_STRIDE = 6
const SEARCH_FACTOR = 1.5

/** One player's army units of one type at one frame. */
interface ArmySample {
  readonly frame: number
  readonly type: number
  readonly lifecycleIndexes: number[]
  readonly truePositions: Point[]
}

function listArmySamples({ labelers, truth }: GameRun, lifecycles: readonly UnitLifecycle[]): ArmySample[] {
  const samples = new Map<string, ArmySample>()
  lifecycles.forEach((lifecycle, index) => {
    const unit = labelers.findTrueUnit(lifecycle)
    if (!unit) return
    const firstSample = Math.ceil(Math.max(unit.first, lifecycle.forms[0].frame) / SAMPLE_INTERVAL_FRAMES)
    const endFrame = Math.min(unit.last, truth.validUntil, lifecycle.deathFrame)
    for (let frame = firstSample * SAMPLE_INTERVAL_FRAMES; frame <= endFrame; frame += SAMPLE_INTERVAL_FRAMES) {
      const state = getTrueState(unit, frame)
      if (!isActiveArmyUnit(state)) continue
      const type = getCanonicalType(state)
      const emptySample = { frame, type, lifecycleIndexes: [], truePositions: [] }
      const sample = samples.getOrInsert(`${frame} ${unit.owner} ${type}`, emptySample)
      sample.lifecycleIndexes.push(index)
      sample.truePositions.push({ x: state.x, y: state.y })
    }
  })
  return [...samples.values()]
}

/** Returns the cost of the best pairing of each sample, summed with supply as the weight. */
function sumMovementLoss(samples: readonly ArmySample[], movements: readonly MovementResult[]): number {
  let loss = 0
  for (const { frame, type, lifecycleIndexes, truePositions } of samples) {
    const estimates = lifecycleIndexes.map((index) => {
      const { x, y } = movements[index].trajectory.seekFrame(frame)
      return { x, y }
    })
    const targets = assignTargets(estimates, truePositions)
    for (let row = 0; row < estimates.length; row++)
      loss += UNIT_TYPES[type].supply * getCost(estimates[row], targets[row])
  }
  return loss
}

/** Runs one sweep of coordinate descent from `initial`. Workers are left out, because they slow no other unit. */
export function fitMovementParameters(
  inputsByRun: ReadonlyMap<GameRun, FinePassInput>,
  initial: MovementParameters,
): MovementParameters {
  const cases = [...inputsByRun]
    .filter((_, index) => index % SEARCH_STRIDE === 0)
    .map(([run, input]) => {
      const specs = input.specs.map((spec) =>
        hasTrait(spec.forms[spec.forms.length - 1].type, 'worker')
          ? { ...spec, orders: [], observations: [], endFrame: 0, horizonFrame: 0 }
          : spec,
      )
      return { input: { ...input, specs }, samples: listArmySamples(run, input.lifecycles.slice(0, specs.length)) }
    })
  const totalSupply = cases
    .flatMap(({ samples }) => samples)
    .reduce((sum, { type, truePositions }) => sum + UNIT_TYPES[type].supply * truePositions.length, 0)
  const computeLoss = (parameters: MovementParameters): number =>
    cases.reduce(
      (sum, { input, samples }) => sum + sumMovementLoss(samples, simulateFineMovement(input, parameters)),
      0,
    ) / totalSupply
  return fitParameters(initial, computeLoss, SEARCH_FACTOR, 1)
}
