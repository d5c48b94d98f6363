// Fits the estimator's models to the engine's ground truth, one stage at a time. Each stage is trained on the
// out-of-fold predictions of the stages before it, which resemble their predictions for an unseen game.
// usage: npm run fit:estimate -- [--set fit|train] [STAGE...]
import { parseArgs } from 'node:util'
import selectionPriors from '../../resources/broodwar/selection-priors.json' with { type: 'json' }
import movementParameters from '../../resources/broodwar/movement.json' with { type: 'json' }
import {
  addMines,
  createFinePassInput,
  runCoarsePass,
  runFinePass,
  type CoarsePass,
  type FinePassInput,
} from '../../src-main/analysis/games/broodwar/estimate/infer-units.ts'
import { estimateDeaths } from '../../src-main/analysis/games/broodwar/estimate/survival/estimate-deaths.ts'
import { assignTags } from '../../src-main/analysis/games/broodwar/estimate/tag-assignment/assign-tags.ts'
import { estimateHealth } from '../../src-main/analysis/games/broodwar/estimate/refinement/estimate-health.ts'
import { computeExpectedDamage } from '../../src-main/analysis/games/broodwar/estimate/refinement/expected-damage.ts'
import {
  estimateDeathIntervals,
  refineDeaths,
} from '../../src-main/analysis/games/broodwar/estimate/refinement/refine-deaths.ts'
import {
  estimatePositions,
  refinePositions,
} from '../../src-main/analysis/games/broodwar/estimate/refinement/refine-positions.ts'
import type { RefinementContext } from '../../src-main/analysis/games/broodwar/estimate/refinement/refinement-context.ts'
import { fitNetworkStage } from './fit-network-stage.ts'
import { fitMovementParameters } from './fit-movement.ts'
import { collectSelectionSamples, fitSelectionPriors } from './fit-selection-priors.ts'
import { fitTreeStage } from './fit-tree-stage.ts'
import { GameRun } from './game-run.ts'
import { loadRuns } from './load-runs.ts'
import { writeResource } from './model-store.ts'
import { listGamesForFitting, type SplitName } from './splits.ts'

interface Stage {
  /** Computes the stage's input from the stages before it. Runs if this or any later stage is fitted. */
  readonly prepareInput?: (run: GameRun) => void
  readonly fitModels: (runs: readonly GameRun[]) => void
}

const coarsePasses = new Map<GameRun, CoarsePass>()
const getCoarsePass = (run: GameRun): CoarsePass => coarsePasses.get(run) as CoarsePass

const finePassInputs = new Map<GameRun, FinePassInput>()

const contexts = new Map<GameRun, RefinementContext>()
const getContext = (run: GameRun): RefinementContext => contexts.get(run) as RefinementContext

const assignRunTags = ({ game, evaluateNetwork }: GameRun): unknown => assignTags(game, evaluateNetwork)

function estimateRunDeaths(run: GameRun): void {
  const { game, assignment, lifecycles, movements } = getCoarsePass(run)
  estimateDeaths(game, assignment, lifecycles, movements)
}

const STAGES: Record<string, Stage> = {
  priors: {
    fitModels(runs) {
      const priors = fitSelectionPriors(runs.flatMap(({ game, truth }) => collectSelectionSamples(game, truth)))
      // Later stages read the imported table, so it is updated in place.
      writeResource('selection-priors.json', Object.assign(selectionPriors, priors))
    },
  },
  commands: {
    fitModels: (runs) =>
      fitTreeStage(
        runs,
        {
          buildSuccess: { treeCount: 200, depth: 5, learningRate: 0.08 },
          buildDelay: { treeCount: 60, depth: 4, learningRate: 0.12 },
          morphSuccess: { treeCount: 120, depth: 5, learningRate: 0.12 },
        },
        assignRunTags,
      ),
  },
  training: {
    fitModels: (runs) =>
      fitTreeStage(runs, { trainSuccess: { treeCount: 150, depth: 5, learningRate: 0.1 } }, assignRunTags),
  },
  matches: { fitModels: (runs) => fitNetworkStage(runs, 'match', assignRunTags) },
  mines: {
    prepareInput: (run) => coarsePasses.set(run, runCoarsePass(run.game, run.evaluateNetwork)),
    fitModels: (runs) =>
      fitTreeStage(runs, { mineSuccess: { treeCount: 80, depth: 4, learningRate: 0.12 } }, (run) =>
        addMines(getCoarsePass(run)),
      ),
  },
  survival: {
    prepareInput: (run) => coarsePasses.set(run, addMines(getCoarsePass(run))),
    fitModels: (runs) =>
      fitTreeStage(
        runs,
        {
          mineSurvival: { treeCount: 60, depth: 5, learningRate: 0.12 },
          armySurvival: { treeCount: 120, depth: 6, learningRate: 0.12 },
          workerSurvival: { treeCount: 80, depth: 5, learningRate: 0.15 },
          buildingSurvival: { treeCount: 80, depth: 5, learningRate: 0.15 },
        },
        estimateRunDeaths,
      ),
  },
  movement: {
    prepareInput(run) {
      estimateRunDeaths(run)
      finePassInputs.set(run, createFinePassInput(getCoarsePass(run)))
      coarsePasses.delete(run)
    },
    fitModels: () =>
      writeResource(
        'movement.json',
        Object.assign(movementParameters, fitMovementParameters(finePassInputs, movementParameters)),
      ),
  },
  positions: {
    prepareInput(run) {
      contexts.set(
        run,
        runFinePass(finePassInputs.get(run) as FinePassInput, (...query) => run.evaluateNetwork(...query)),
      )
      finePassInputs.delete(run)
    },
    fitModels: (runs) => fitNetworkStage(runs, 'position', (run) => estimatePositions(getContext(run))),
  },
  deaths: {
    prepareInput(run) {
      refinePositions(getContext(run))
      computeExpectedDamage(getContext(run))
    },
    fitModels: (runs) => fitNetworkStage(runs, 'death', (run) => estimateDeathIntervals(getContext(run))),
  },
  health: {
    prepareInput: (run) => refineDeaths(getContext(run)),
    fitModels: (runs) => fitNetworkStage(runs, 'health', (run) => estimateHealth(getContext(run))),
  },
}

/** Fits the stages named in `selectedNames`. Throws if `splitName` is held out or a name is not a stage. */
function fitStages(splitName: SplitName, selectedNames: readonly string[]): void {
  const stageNames = Object.keys(STAGES)
  for (const name of selectedNames)
    if (!stageNames.includes(name)) throw new Error(`unknown stage "${name}": expected ${stageNames.join(', ')}`)
  const runs = loadRuns(listGamesForFitting(splitName))
  for (const name of stageNames.slice(0, stageNames.findLastIndex((name) => selectedNames.includes(name)) + 1)) {
    const { prepareInput, fitModels } = STAGES[name]
    if (prepareInput) runs.forEach(prepareInput)
    if (selectedNames.includes(name)) fitModels(runs)
    console.log(`${name}: done after ${Math.round(process.cpuUsage().user / 1e6)} s of CPU time`)
  }
}

const { values, positionals } = parseArgs({
  options: { set: { type: 'string', default: 'fit' } },
  allowPositionals: true,
})
fitStages(values.set as SplitName, positionals.length ? positionals : Object.keys(STAGES))
