// Histogram-based gradient boosting, with Newton steps for the leaf values.
import { computeSigmoid, type TreeEnsembleData } from '../../src-main/analysis/learning/gradient-boosted-trees.ts'
import { createSeededRandom } from '../../tests/support/random.ts'

export interface TrainingSet {
  readonly features: readonly string[]
  readonly rows: readonly Float32Array[]
  readonly labels: readonly number[]
}

export interface BoostingOptions {
  readonly treeCount: number
  readonly depth: number
  readonly learningRate: number
}

const BIN_COUNT = 32
/** Added to each Hessian sum, which shrinks the values of leaves that few examples reach. */
const L2_REGULARIZATION = 10
/** The fractions of the examples and of the features that are sampled for each tree. */
const [ROW_SAMPLE_FRACTION, FEATURE_SAMPLE_FRACTION] = [0.5, 0.5]
const NO_SPLIT_THRESHOLD = 1e9

const roundToPrecision = (value: number, digits: number): number => +value.toPrecision(digits)

function computeBinEdges(rows: readonly Float32Array[], feature: number): number[] {
  const stride = Math.ceil(rows.length / 20_000)
  const values = Float32Array.from(
    { length: Math.floor(rows.length / stride) },
    (_, index) => rows[index * stride][feature],
  ).sort()
  const distinctValues = [...new Set(values)]
  // Half of the edges are quantiles of the distinct values, so that one frequent value cannot take all of them.
  const getQuantiles = (sortedValues: ArrayLike<number>): number[] =>
    Array.from(
      { length: BIN_COUNT / 2 - 1 },
      (_, index) => sortedValues[Math.floor(((index + 1) * sortedValues.length) / (BIN_COUNT / 2))],
    )
  const edges =
    distinctValues.length < BIN_COUNT
      ? distinctValues
      : [...getQuantiles(values), ...getQuantiles(distinctValues), values[0]]
  return [...new Set(edges.map((edge) => (Number.isInteger(edge) ? edge : roundToPrecision(edge, 4))))].sort(
    (a, b) => a - b,
  )
}

/** Fits a classifier with logistic loss or, if `isRegression` is set, a regressor with squared loss. */
export function fitBoostedTrees(
  { features, rows, labels }: TrainingSet,
  { treeCount, depth, learningRate }: BoostingOptions,
  isRegression: boolean,
): TreeEnsembleData {
  const random = createSeededRandom(1)
  const [rowCount, featureCount, internalNodeCount] = [rows.length, features.length, 2 ** depth - 1]
  const edges = features.map((_, feature) => computeBinEdges(rows, feature))
  const bins = new Uint8Array(rowCount * featureCount)
  rows.forEach((row, rowIndex) => {
    for (let feature = 0; feature < featureCount; feature++) {
      const featureEdges = edges[feature]
      let bin = 0
      while (bin < featureEdges.length && row[feature] > Math.fround(featureEdges[bin])) bin++
      bins[rowIndex * featureCount + feature] = bin
    }
  })
  const mean = labels.reduce((sum, label) => sum + label, 0) / rowCount
  const base = roundToPrecision(isRegression ? mean : Math.log(mean / (1 - mean)), 4)
  const scores = new Float64Array(rowCount).fill(base)
  const [gradients, hessians] = [new Float32Array(rowCount), new Float32Array(rowCount)]
  const ensemble = { features, depth, base, splits: [] as number[], thresholds: [] as number[], leaves: [] as number[] }

  for (let tree = 0; tree < treeCount; tree++) {
    const sampledFeatures = Int32Array.from([...features.keys()].filter(() => random() < FEATURE_SAMPLE_FRACTION))
    if (!sampledFeatures.length) continue
    const sampledRows: number[] = []
    for (let rowIndex = 0; rowIndex < rowCount; rowIndex++) {
      if (random() > ROW_SAMPLE_FRACTION) continue
      const prediction = isRegression ? scores[rowIndex] : computeSigmoid(scores[rowIndex])
      gradients[rowIndex] = labels[rowIndex] - prediction
      hessians[rowIndex] = isRegression ? 1 : prediction * (1 - prediction)
      sampledRows.push(rowIndex)
    }
    const buildHistogram = (rowIndexes: readonly number[]): Float64Array => {
      const histogram = new Float64Array(sampledFeatures.length * BIN_COUNT * 2)
      for (const rowIndex of rowIndexes) {
        const [gradient, hessian, rowOffset] = [gradients[rowIndex], hessians[rowIndex], rowIndex * featureCount]
        for (let sampledIndex = 0; sampledIndex < sampledFeatures.length; sampledIndex++) {
          const offset = 2 * (sampledIndex * BIN_COUNT + bins[rowOffset + sampledFeatures[sampledIndex]])
          histogram[offset] += gradient
          histogram[offset + 1] += hessian
        }
      }
      return histogram
    }

    const splits = new Array<number>(internalNodeCount).fill(0)
    const splitBins = new Array<number>(internalNodeCount).fill(BIN_COUNT)
    const leaves = new Array<number>(internalNodeCount + 1).fill(0)
    const growNode = (node: number, rowIndexes: readonly number[], histogram: Float64Array): void => {
      let [gradient, hessian] = [0, 0]
      for (let bin = 0; bin < BIN_COUNT; bin++)
        [gradient, hessian] = [gradient + histogram[2 * bin], hessian + histogram[2 * bin + 1]]
      if (node >= internalNodeCount)
        return void (leaves[node - internalNodeCount] = +(
          (learningRate * gradient) /
          (hessian + L2_REGULARIZATION)
        ).toFixed(3))
      let bestGain = gradient ** 2 / (hessian + L2_REGULARIZATION) + 0.5
      for (let sampledIndex = 0; sampledIndex < sampledFeatures.length; sampledIndex++) {
        for (let bin = 0, leftGradient = 0, leftHessian = 0; bin < edges[sampledFeatures[sampledIndex]].length; bin++) {
          leftGradient += histogram[2 * (sampledIndex * BIN_COUNT + bin)]
          leftHessian += histogram[2 * (sampledIndex * BIN_COUNT + bin) + 1]
          const gain =
            leftGradient ** 2 / (leftHessian + L2_REGULARIZATION) +
            (gradient - leftGradient) ** 2 / (hessian - leftHessian + L2_REGULARIZATION)
          if (gain > bestGain) [bestGain, splits[node], splitBins[node]] = [gain, sampledFeatures[sampledIndex], bin]
        }
      }
      const childRows: number[][] = [[], []]
      for (const rowIndex of rowIndexes)
        childRows[+(bins[rowIndex * featureCount + splits[node]] > splitBins[node])].push(rowIndex)
      const smallerChild = +(childRows[1].length < childRows[0].length)
      const smallerHistogram = buildHistogram(childRows[smallerChild])
      growNode(2 * node + 1 + smallerChild, childRows[smallerChild], smallerHistogram)
      growNode(
        2 * node + 2 - smallerChild,
        childRows[1 - smallerChild],
        histogram.map((sum, offset) => sum - smallerHistogram[offset]),
      )
    }
    growNode(0, sampledRows, buildHistogram(sampledRows))

    for (let rowIndex = 0; rowIndex < rowCount; rowIndex++) {
      let node = 0
      while (node < internalNodeCount)
        node = 2 * node + 1 + +(bins[rowIndex * featureCount + splits[node]] > splitBins[node])
      scores[rowIndex] += leaves[node - internalNodeCount]
    }
    ensemble.splits.push(...splits)
    ensemble.thresholds.push(...splitBins.map((splitBin, node) => edges[splits[node]][splitBin] ?? NO_SPLIT_THRESHOLD))
    ensemble.leaves.push(...leaves)
  }
  return ensemble
}
