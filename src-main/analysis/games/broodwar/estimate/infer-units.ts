import MOVEMENT_PARAMETERS from '../../../../../resources/broodwar/movement.json' with { type: 'json' }
import type { Player } from '../../../model/replay-info.ts'
import type { Terrain } from '../../../terrain/terrain.ts'
import { simulateMovement, type MovementResult } from '../../../tracking/movement/simulate-movement.ts'
import type { MovementSpec } from '../../../tracking/movement/movement-spec.ts'
import { Trajectory } from '../../../tracking/movement/trajectory.ts'
import { summarizeActivity } from '../replay/activity.ts'
import type { Replay } from '../replay/replay.ts'
import { resolveCommands } from './commands/resolve-commands.ts'
import { findNeutralTags } from './commands/neutral-tags.ts'
import { findStartingRanks } from './commands/starting-ranks.ts'
import { estimateDeaths } from './survival/estimate-deaths.ts'
import type { EstimationInput } from './estimation-input.ts'
import type { Predictor } from './models/predictor.ts'
import { inferLifecycles } from './lifecycle/infer-lifecycles.ts'
import type { UnitLifecycle } from './lifecycle/unit-lifecycle.ts'
import { inferMines } from './lifecycle/infer-mines.ts'
import { inferResearch, type ResearchHistory } from './lifecycle/infer-research.ts'
import { createMotionInput, type MotionInput } from './motion/create-motion-input.ts'
import { addRecallOrders } from './motion/recall-orders.ts'
import { FITTED_NETWORKS, type NetworkEvaluator } from './models/network-evaluator.ts'
import { BuildingObstacles } from './refinement/building-obstacles.ts'
import { GroundRouter } from './refinement/ground-router.ts'
import { createRefinementContext, getHorizonFrame } from './refinement/create-context.ts'
import { estimateHealth } from './refinement/estimate-health.ts'
import { computeExpectedDamage } from './refinement/expected-damage.ts'
import { refineDeaths } from './refinement/refine-deaths.ts'
import { refinePositions } from './refinement/refine-positions.ts'
import type { RefinementContext } from './refinement/refinement-context.ts'
import type { UnitTimeline } from './refinement/unit-timeline.ts'
import { assignTags, type TagAssignment } from './tag-assignment/assign-tags.ts'

/** The coarse pass has the default parameters, because the fitted ones depend on the deaths that follow from it. */
const COARSE_PASS_OPTIONS = { stepFrames: 48, timingToleranceFrames: 8 }
const FINE_PASS_OPTIONS = { stepFrames: 16, timingToleranceFrames: 2 }

export interface Inference {
  readonly game: EstimationInput
  readonly assignment: TagAssignment
  readonly research: ResearchHistory
  readonly lifecycles: readonly UnitLifecycle[]
  /** One per lifecycle, in the same order. */
  readonly timelines: readonly UnitTimeline[]
}

/** Resolves the commands of `players`, who must all be trackable, into the estimator's input. */
export function createEstimationInput(
  replay: Replay,
  players: readonly Player[],
  terrain: Terrain,
  predictOutcome: Predictor,
): EstimationInput {
  const { frames } = replay.header
  const commandLog = resolveCommands(replay, new Set(players.map(({ slot }) => slot)))
  const leaveFrames = summarizeActivity(replay.commands).slots.map(({ departure }) =>
    Math.min(departure?.frame ?? frames, frames),
  )
  const neutralTags = findNeutralTags(replay.scenario, terrain.map, commandLog.taggedUnits)
  return {
    ...commandLog,
    terrain,
    frames,
    players,
    leaveFrames,
    neutralTags,
    startingRanks: findStartingRanks(replay, players, neutralTags.count),
    predictOutcome,
  }
}

/** The units of a game and their movement with `COARSE_PASS_OPTIONS`, before any death is estimated. */
export interface CoarsePass extends Omit<Inference, 'timelines'> {
  /** One per lifecycle, in the same order. */
  readonly movements: readonly MovementResult[]
  readonly motion: MotionInput
}

export function runCoarsePass(game: EstimationInput, evaluateNetwork: NetworkEvaluator): CoarsePass {
  const assignment = assignTags(game, evaluateNetwork)
  const research = inferResearch(game)
  const lifecycles = inferLifecycles(game, assignment)
  const motion = createMotionInput(game, lifecycles, assignment.buildSites, research.upgrades)
  const movements = simulateMovement(game.terrain, motion.specs, motion.proximityConstraints, COARSE_PASS_OPTIONS)
  return { game, assignment, research, lifecycles, motion, movements }
}

const createStationaryMovement = ({ forms, position: [x, y] }: UnitLifecycle): MovementResult => ({
  trajectory: new Trajectory(forms[0].frame, x, y),
  damageHistory: [],
})

/** Returns `pass` with the spider mines appended to its lifecycles and movements. */
export function addMines(pass: CoarsePass): CoarsePass {
  const mines = inferMines(pass.game, pass.lifecycles, pass.movements)
  return {
    ...pass,
    lifecycles: [...pass.lifecycles, ...mines],
    movements: [...pass.movements, ...mines.map(createStationaryMovement)],
  }
}

export interface FinePassInput extends CoarsePass {
  /** `motion.specs`, with the deaths of `estimateDeaths`. */
  readonly specs: readonly MovementSpec[]
  readonly router: GroundRouter
}

/** Must be called once, after `estimateDeaths`, because it adds the orders of recalls to the lifecycles. */
export function createFinePassInput(pass: CoarsePass): FinePassInput {
  const { game, lifecycles, motion, movements } = pass
  addRecallOrders(game, lifecycles.slice(0, motion.specs.length), movements)
  const specs = motion.specs.map((spec, index) => ({
    ...spec,
    endFrame: Math.min(lifecycles[index].deathFrame, game.frames),
    horizonFrame: getHorizonFrame(lifecycles[index], game.frames),
    damageStartFrame: undefined,
  }))
  const obstacles = new BuildingObstacles(game.terrain.map, game.players, lifecycles)
  return { ...pass, specs, router: new GroundRouter(game.terrain, obstacles) }
}

export const simulateFineMovement = (
  { game, specs, motion, router }: FinePassInput,
  parameters = MOVEMENT_PARAMETERS,
): MovementResult[] =>
  simulateMovement(game.terrain, specs, motion.proximityConstraints, {
    ...FINE_PASS_OPTIONS,
    parameters,
    obstacles: router,
  })

/** Deaths depend on which units met, which depends on which were alive. Movement is therefore simulated a second time. */
export function runFinePass(
  input: FinePassInput,
  evaluateNetwork: RefinementContext['evaluateNetwork'],
): RefinementContext {
  const { game, lifecycles, specs, movements, router } = input
  const allMovements = [...simulateFineMovement(input), ...movements.slice(specs.length)]
  return createRefinementContext(game, lifecycles, specs, allMovements, router, evaluateNetwork)
}

/** A separate function, so that the coarse trajectories can be freed before the refinement. */
function runBothPasses(
  game: EstimationInput,
  evaluateNetwork: RefinementContext['evaluateNetwork'],
): Omit<Inference, 'game' | 'timelines'> & { context: RefinementContext } {
  const pass = addMines(runCoarsePass(game, evaluateNetwork))
  const { assignment, research, lifecycles } = pass
  estimateDeaths(game, assignment, lifecycles, pass.movements)
  return { assignment, research, lifecycles, context: runFinePass(createFinePassInput(pass), evaluateNetwork) }
}

/** Runs every stage of the estimator: tag assignment, research, lifecycles, movement, survival and refinement. */
export function inferUnits(game: EstimationInput, evaluateNetwork = FITTED_NETWORKS): Inference {
  const { context, ...inference } = runBothPasses(game, evaluateNetwork)
  refinePositions(context)
  computeExpectedDamage(context)
  refineDeaths(context)
  estimateHealth(context)
  return { ...inference, game, timelines: context.timelines }
}
