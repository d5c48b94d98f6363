/** One example's feature values by name. All examples given to one model must have the same keys in the same order. */
export type Features = Readonly<Record<string, number>>

/** Serialized gradient-boosted trees. All are complete binary trees of the same `depth`, with nodes in heap order. */
export interface TreeEnsembleData {
  readonly features: readonly string[]
  readonly depth: number
  readonly base: number
  /**
   * For each internal node, an index into `features`, and the threshold above which an example takes the right branch.
   */
  readonly splits: readonly number[]
  readonly thresholds: readonly number[]
  readonly leaves: readonly number[]
}

export const computeSigmoid = (score: number): number => 1 / (1 + Math.exp(-score))

/** The number of trees traversed in one loop, so that the CPU can overlap their memory loads. */
const INTERLEAVED_TREE_COUNT = 4

/** Evaluates a gradient-boosted tree ensemble: the score is `base` plus one leaf value per tree. */
export class GradientBoostedTrees {
  readonly #data: TreeEnsembleData
  /**
   * Each tree occupies `2 ** depth` elements of these arrays, with its root at index 1. All-zero trees pad the count to
   * a multiple of `INTERLEAVED_TREE_COUNT`.
   */
  readonly #splits: Uint8Array
  readonly #thresholds: Float32Array
  readonly #leaves: Float32Array
  readonly #featureValues: Float32Array

  /** `featureNames` lists the keys of every example in order. Throws if it lacks one of `data.features`. */
  constructor(data: TreeEnsembleData, featureNames: readonly string[]) {
    const featureIndexes = data.features.map((feature) => featureNames.indexOf(feature))
    if (featureIndexes.includes(-1))
      throw new Error(
        `model feature "${data.features[featureIndexes.indexOf(-1)]}" is missing from featureNames: run npm run fit:estimate`,
      )
    const treeStride = 2 ** data.depth
    this.#data = data
    const arrayLength =
      Math.ceil(data.leaves.length / treeStride / INTERLEAVED_TREE_COUNT) * INTERLEAVED_TREE_COUNT * treeStride
    this.#splits = new Uint8Array(arrayLength)
    this.#thresholds = new Float32Array(arrayLength)
    this.#leaves = new Float32Array(arrayLength)
    this.#featureValues = new Float32Array(featureNames.length)
    this.#leaves.set(data.leaves)
    for (let node = 0; node < data.splits.length; node++) {
      const index = node + Math.floor(node / (treeStride - 1)) + 1
      this.#splits[index] = featureIndexes[data.splits[node]]
      this.#thresholds[index] = data.thresholds[node]
    }
  }

  computeScore(features: Features): number {
    // Several times faster than copying `Object.values(features)`.
    let index = 0
    for (const name in features) this.#featureValues[index++] = features[name]
    return this.#sumLeaves()
  }

  /** As `computeScore`, with the values in the order of `featureNames`. */
  computeVectorScore(values: Float32Array): number {
    this.#featureValues.set(values)
    return this.#sumLeaves()
  }

  #sumLeaves(): number {
    const featureValues = this.#featureValues
    const splits = this.#splits
    const thresholds = this.#thresholds
    const leaves = this.#leaves
    const treeStride = 1 << this.#data.depth
    let sum = this.#data.base
    for (let offsetA = 0; offsetA < leaves.length; offsetA += INTERLEAVED_TREE_COUNT * treeStride) {
      const offsetB = offsetA + treeStride
      const offsetC = offsetB + treeStride
      const offsetD = offsetC + treeStride
      let nodeA = 1
      let nodeB = 1
      let nodeC = 1
      let nodeD = 1
      while (nodeA < treeStride) {
        nodeA = 2 * nodeA + +(featureValues[splits[offsetA + nodeA]] > thresholds[offsetA + nodeA])
        nodeB = 2 * nodeB + +(featureValues[splits[offsetB + nodeB]] > thresholds[offsetB + nodeB])
        nodeC = 2 * nodeC + +(featureValues[splits[offsetC + nodeC]] > thresholds[offsetC + nodeC])
        nodeD = 2 * nodeD + +(featureValues[splits[offsetD + nodeD]] > thresholds[offsetD + nodeD])
      }
      sum +=
        leaves[offsetA + nodeA - treeStride] +
        leaves[offsetB + nodeB - treeStride] +
        leaves[offsetC + nodeC - treeStride] +
        leaves[offsetD + nodeD - treeStride]
    }
    return sum
  }
}
