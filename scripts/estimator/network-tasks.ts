// The labels, loss function and training options of each network.
import { UNIT, UNIT_TYPES } from '../../src-main/analysis/games/broodwar/estimate/ids.ts'
import { getFormAtFrame } from '../../src-main/analysis/games/broodwar/estimate/lifecycle/unit-lifecycle.ts'
import type {
  NetworkName,
  NetworkQueries,
} from '../../src-main/analysis/games/broodwar/estimate/models/network-evaluator.ts'
import { applySoftmax } from '../../src-main/analysis/learning/neural-network.ts'
import { ANCHOR_COUNT } from '../../src-main/analysis/games/broodwar/estimate/refinement/position-features.ts'
import { hasTrait, isArmy } from '../../src-main/analysis/model/unit-types.ts'
import { getCanonicalType, isActiveArmyUnit, isInFight, listTrueUnits, type UnitSample } from './compute-metrics.ts'
import { computePositionLoss } from './position-loss.ts'
import type { NetworkExample, NetworkOptions } from './fit-network.ts'
import type { GameRun } from './game-run.ts'
import { getTrueState, TRUTH_STEP_FRAMES, type TrueState } from './ground-truth.ts'

export interface NetworkTask<Name extends NetworkName> extends NetworkOptions {
  /** The rows of one game with the same key form one example. By default each row is an example. */
  readonly getExampleKey?: (query: NetworkQueries[Name]) => unknown
  /**
   * Returns the values that `computeLoss` reads after the features, or null to omit the row. `draw` is uniform from 0
   * to 1 and the same for all rows of an example, for sampling.
   */
  readonly getTargets: (run: GameRun, query: NetworkQueries[Name], draw: number) => ArrayLike<number> | null
}

/**
 * The negative logarithm of the expected credit under a softmax over `rows`, whose targets are a term of the logit and a
 * credit. With one credit of 1, it is the cross-entropy. See `NetworkOptions.computeLoss`.
 */
function computeSoftmaxLoss(rows: NetworkExample, featureCount: number, outputs: readonly Float64Array[]): number {
  const probabilities = new Float64Array(rows.length)
  for (let row = 0; row < rows.length; row++) probabilities[row] = outputs[row][0] + rows[row].values[featureCount]
  applySoftmax(probabilities, rows.length)
  const credit = rows.reduce((sum, { values }, row) => sum + probabilities[row] * values[featureCount + 1], 0)
  for (let row = 0; row < rows.length; row++)
    outputs[row].fill(0)[0] = credit && probabilities[row] * (1 - rows[row].values[featureCount + 1] / credit)
  return credit && -Math.log(credit)
}

/** Returns null unless the unit's counterpart is alive at `frame`, and of the same category. */
function findTrueState({ labelers, truth }: GameRun, { lifecycle, frame }: NetworkQueries['health']): TrueState | null {
  const unit = labelers.findTrueUnit(lifecycle)
  if (!unit || frame < unit.first || frame > unit.last || frame > truth.validUntil) return null
  const state = getTrueState(unit, frame)
  const { type } = getFormAtFrame(lifecycle, frame)
  return hasTrait(UNIT_TYPES[state.type], 'building') === hasTrait(type, 'building') ? state : null
}

/** The error in the creation frame that halves a candidate's credit, and the credit of any candidate of the right type. */
const [MATCH_TIME_SCALE_FRAMES, RIGHT_TYPE_CREDIT] = [72, 0.01]
const WRONG_TYPE_CREDIT = 1e-4

const MATCH_TASK: NetworkTask<'match'> = {
  hiddenSizes: [24, 8],
  initialOutputs: [0],
  epochCount: 5,
  batchSize: 64,
  learningRate: 0.006,
  getExampleKey: ({ round, taggedUnit }) => `${round} ${taggedUnit.id}`,
  /** The ground truth does not tell equal commands apart, so each candidate gets a credit for its type and its time. */
  getTargets({ labelers, truth }, { taggedUnit, candidate, probability }) {
    const unit = labelers.getTagHolder(taggedUnit)
    if (!unit || taggedUnit.observedFrames[0] > truth.validUntil) return null
    const timeError = (candidate.frame - unit.first + TRUTH_STEP_FRAMES / 2) / MATCH_TIME_SCALE_FRAMES
    const isRightType = getTrueState(unit, unit.first).type === candidate.type.id && unit.owner === candidate.slot
    return [Math.log(probability), isRightType ? RIGHT_TYPE_CREDIT + 2 ** -(timeError ** 2) : WRONG_TYPE_CREDIT]
  },
  computeLoss: computeSoftmaxLoss,
}

const POSITION_TASK: NetworkTask<'position'> = {
  hiddenSizes: [48, 24],
  initialOutputs: [4, ...new Array<number>(ANCHOR_COUNT - 1).fill(0), 5],
  epochCount: 6,
  batchSize: 64,
  learningRate: 0.006,
  getExampleKey: ({ lifecycle, frame }) =>
    (frame * 256 + getCanonicalType({ type: getFormAtFrame(lifecycle, frame).type.id })) * 16 + lifecycle.slot,
  getTargets(run, query, draw) {
    // Army units are sampled in proportion to their supply, by which the scores weigh them.
    const { type } = getFormAtFrame(query.lifecycle, query.frame)
    const isSampled = draw < (isArmy(type) ? type.supply / 1.5 : 0.2)
    const state = isSampled ? findTrueState(run, query) : null
    return state && [query.x, query.y, state.x, state.y, ...query.anchorOffsets]
  },
  computeLoss: computePositionLoss,
}

const DEATH_TASK: NetworkTask<'death'> = {
  hiddenSizes: [32, 16],
  initialOutputs: [0],
  epochCount: 2,
  batchSize: 32,
  learningRate: 0.006,
  getExampleKey: ({ lifecycle }) => lifecycle,
  getTargets({ labelers, truth, game }, { lifecycle, startFrame, endFrame, logPrior }) {
    const unit = labelers.findTrueUnit(lifecycle)
    // The units of a player who leaves disappear from the ground truth without dying.
    const isCensored =
      unit && unit.last + TRUTH_STEP_FRAMES >= Math.min(truth.validUntil, game.leaveFrames[lifecycle.slot])
    if (lifecycle.aliveUntilFrame > truth.validUntil || (isCensored && truth.validUntil < game.frames - 240))
      return null
    const wasCreated = unit && getTrueState(unit, unit.last).type !== UNIT.larva
    const sampledFrame = !wasCreated ? -Infinity : isCensored ? Infinity : unit.last + TRUTH_STEP_FRAMES / 2
    // A death outside the unit's bounds counts for the nearest interval.
    const earliestFrame = lifecycle.aliveUntilFrame + (wasCreated || lifecycle.taggedUnit ? 1 : 0)
    const deathFrame = Math.min(Math.max(sampledFrame, earliestFrame), lifecycle.deadByFrame)
    return [logPrior, +(startFrame < deathFrame && deathFrame <= endFrame)]
  },
  computeLoss: computeSoftmaxLoss,
}

/** An error counts by the points that it amounts to, up to this maximum, so that buildings do not dominate. */
const MAX_WEIGHTED_POINTS = 200

/** The weight of a unit that is truly in a fight, where its health matters most. */
const FIGHT_WEIGHT = 5

/** The games are labeled one after another, so only the current one is cached. */
let armyCache: { run: GameRun; armies: Map<number, UnitSample[]> } | undefined

function listEnemyArmy(run: GameRun, { lifecycle, frame }: NetworkQueries['health']): UnitSample[] {
  if (armyCache?.run !== run) armyCache = { run, armies: new Map() }
  return armyCache.armies.getOrInsertComputed(frame * 16 + lifecycle.slot, () =>
    listTrueUnits(run.truth, frame).filter((unit) => unit.owner !== lifecycle.slot && isActiveArmyUnit(unit)),
  )
}

const HEALTH_TASK: NetworkTask<'health'> = {
  hiddenSizes: [32, 16],
  initialOutputs: [0.1, 0.1],
  epochCount: 3,
  batchSize: 256,
  learningRate: 0.006,
  getTargets(run, query, draw) {
    const { type } = getFormAtFrame(query.lifecycle, query.frame)
    const state = draw < (isArmy(type) ? 0.8 : 0.2) ? findTrueState(run, query) : null
    if (!state) return null
    const { hp, shields } = UNIT_TYPES[state.type]
    const weight = isInFight(state, listEnemyArmy(run, query)) ? FIGHT_WEIGHT : 1
    const [hpWeight, shieldWeight] = [hp, shields].map(
      (points) => (weight * Math.min(points, MAX_WEIGHTED_POINTS)) / 100,
    )
    return [state.hp / hp, shields && type.shields ? state.shields / shields : NaN, hpWeight, shieldWeight]
  },
  /** The absolute error of each output, which is clamped at 0. The last feature is the health without any damage. */
  computeLoss([{ values }], featureCount, [outputs]) {
    let loss = 0
    for (let output = 0; output < 2; output++) {
      const trueLoss = Math.max(0, values[featureCount - 1] - values[featureCount + output])
      const error = Math.max(0, outputs[output]) - trueLoss
      const weight = values[featureCount + 2 + output]
      loss += weight * Math.abs(error) || 0
      // An output below 0 has a gradient too, so that it settles at the median instead of getting stuck.
      outputs[output] = Number.isNaN(trueLoss) ? 0 : outputs[output] > (trueLoss || -0.05) ? weight : -weight
    }
    outputs.fill(0, 2)
    return loss
  },
}

export const NETWORK_TASKS: { readonly [Name in NetworkName]: NetworkTask<Name> } = {
  match: MATCH_TASK,
  position: POSITION_TASK,
  death: DEATH_TASK,
  health: HEALTH_TASK,
}
