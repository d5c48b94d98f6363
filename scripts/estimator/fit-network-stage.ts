// Fits the network of one stage of the estimator.
import {
  createNetworkEvaluator,
  type NetworkName,
  type NetworkQueries,
} from '../../src-main/analysis/games/broodwar/estimate/models/network-evaluator.ts'
import type { NetworkData } from '../../src-main/analysis/learning/neural-network.ts'
import { createSeededRandom } from '../../tests/support/random.ts'
import { fitNetwork, type NetworkExample, type NetworkRow } from './fit-network.ts'
import type { GameRun } from './game-run.ts'
import { FOLD_GROUP_COUNT, loadModels, saveModel } from './model-store.ts'
import { NETWORK_TASKS } from './network-tasks.ts'

const NETWORK_FILE = 'networks.json'
/** Rows are views into arrays of this length, because allocating an array for each is slow. */
const CHUNK_LENGTH = 1 << 20

/** Gives each of `runs` the networks that were fitted without its fold group. */
export function assignNetworks(runs: readonly GameRun[]): void {
  for (const [foldGroup, groupRuns] of Map.groupBy(runs, (run) => run.foldGroup)) {
    const evaluateNetwork = createNetworkEvaluator(loadModels<NetworkData>(NETWORK_FILE, foldGroup))
    for (const run of groupRuns) run.evaluateNetwork = evaluateNetwork
  }
}

/** Returns the labeled queries that `runStage` makes of network `name`, by run. */
function collectExamples<Name extends NetworkName>(
  runs: readonly GameRun[],
  name: Name,
  runStage: (run: GameRun) => unknown,
): { examplesByRun: NetworkExample[][]; featureCount: number } {
  const { getTargets, getExampleKey, initialOutputs } = NETWORK_TASKS[name]
  const random = createSeededRandom(1)
  const placeholderOutputs = new Float64Array(initialOutputs.length)
  let [chunk, chunkOffset, featureCount] = [new Float32Array(0), 0, 0]
  const examplesByRun = runs.map((run) => {
    const examplesByKey = new Map<unknown, { rows: NetworkRow[]; draw: number }>()
    const { evaluateNetwork } = run
    run.evaluateNetwork = (queriedName, features, typeId, query) => {
      if ((queriedName as NetworkName) !== name) return evaluateNetwork(queriedName, features, typeId, query)
      const typedQuery = query as unknown as NetworkQueries[Name]
      const key = getExampleKey?.(typedQuery) ?? examplesByKey.size
      const example = examplesByKey.get(key) ?? { rows: [], draw: random() }
      const targets = getTargets(run, typedQuery, example.draw)
      if (getExampleKey || targets) examplesByKey.set(key, example)
      if (!targets) return placeholderOutputs
      featureCount = features.length
      if (chunkOffset + featureCount + targets.length > chunk.length)
        [chunk, chunkOffset] = [new Float32Array(CHUNK_LENGTH), 0]
      const values = chunk.subarray(chunkOffset, (chunkOffset += featureCount + targets.length))
      values.set(features)
      values.set(targets, featureCount)
      example.rows.push({ typeId, values })
      return placeholderOutputs
    }
    runStage(run)
    run.evaluateNetwork = evaluateNetwork
    return [...examplesByKey.values()].map(({ rows }) => rows).filter((rows) => rows.length)
  })
  return { examplesByRun, featureCount }
}

/** Fits network `name` to the queries that `runStage` makes of it, and saves it. */
export function fitNetworkStage(
  runs: readonly GameRun[],
  name: NetworkName,
  runStage: (run: GameRun) => unknown,
): void {
  const { examplesByRun, featureCount } = collectExamples(runs, name, runStage)
  const fitWithout = (excludedGroup: number): NetworkData => {
    const examples = examplesByRun.filter((_, index) => runs[index].foldGroup !== excludedGroup).flat()
    const { network, loss } = fitNetwork(examples, featureCount, NETWORK_TASKS[name])
    console.log(`${name}: ${examples.length} examples, training loss ${loss.toFixed(4)}`)
    return network
  }
  const outOfFoldNetworks = Array.from({ length: FOLD_GROUP_COUNT }, (_, foldGroup) => fitWithout(foldGroup))
  saveModel(NETWORK_FILE, name, fitWithout(-1), outOfFoldNetworks)
  assignNetworks(runs)
}
