import networks from '../../../../../../resources/broodwar/networks.json' with { type: 'json' }
import type { Frame } from '../../../../grid/coordinates.ts'
import type { TaggedUnit } from '../commands/command-log.ts'
import type { CreationCandidate } from '../tag-assignment/creation-candidate.ts'
import type { UnitLifecycle } from '../lifecycle/unit-lifecycle.ts'
import { NeuralNetwork, type NetworkData } from '../../../../learning/neural-network.ts'

/** The query type of each network. The keys are the names in networks.json. */
export interface NetworkQueries {
  /** The logarithm of a factor for the `probability` that `candidate` created `taggedUnit`. */
  match: { round: number; taggedUnit: TaggedUnit; candidate: CreationCandidate; probability: number }
  /**
   * The logit of each anchor's weight in the unit's position, then the logarithm of its 80% radius. `anchorOffsets`
   * holds the x and y of each anchor relative to (x, y).
   */
  position: { lifecycle: UnitLifecycle; frame: Frame; x: number; y: number; anchorOffsets: Float64Array }
  /** The term added to `logPrior` in the logit that the unit dies after `startFrame` and by `endFrame`. */
  death: { lifecycle: UnitLifecycle; startFrame: Frame; endFrame: Frame; logPrior: number }
  /** The median fractions of its hit points and of its shields that the unit has lost. */
  health: { lifecycle: UnitLifecycle; frame: Frame }
}
export type NetworkName = keyof NetworkQueries

/** Returns the outputs, which the next call overwrites. Only the fitting scripts read `query`, to look up the label. */
export type NetworkEvaluator = <Name extends NetworkName>(
  name: Name,
  features: ArrayLike<number>,
  typeId: number,
  query: NetworkQueries[Name],
) => Float64Array

export function createNetworkEvaluator(networkData: Readonly<Record<string, NetworkData>>): NetworkEvaluator {
  const networkCache = new Map<NetworkName, NeuralNetwork>()
  const createNetwork = (name: NetworkName): NeuralNetwork => new NeuralNetwork(networkData[name])
  return (name, features, typeId) =>
    networkCache.getOrInsertComputed(name, createNetwork).computeOutputs(features, typeId)
}

/** Uses the networks in networks.json, which scripts/estimator/fit.ts writes. */
export const FITTED_NETWORKS = createNetworkEvaluator(networks)

/** Compresses a non-negative quantity with a long tail into a feature. `scale` is the value that is still small. */
export const toLogFeature = (value: number, scale: number): number => (value > 0 ? Math.log(1 + value / scale) : 0)
