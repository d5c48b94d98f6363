import { expect, test } from 'vitest'
import { fitNetwork } from '../../../scripts/estimator/fit-network.ts'
import { NeuralNetwork } from '../../../src-main/analysis/learning/neural-network.ts'
import { createSeededRandom } from '../../support/random.ts'

const OPTIONS = {
  hiddenSizes: [16, 8],
  initialOutputs: [0],
  epochCount: 20,
  batchSize: 32,
  learningRate: 0.02,
  computeLoss([{ values }], featureCount, [outputs]) {
    const error = outputs[0] - values[featureCount]
    outputs.fill(0)[0] = error
    return error ** 2
  },
}

/** Returns rows whose label depends non-linearly on two features of different scales, and on the type id. */
function createRows(seed, rowCount) {
  const random = createSeededRandom(seed)
  return Array.from({ length: rowCount }, (_, index) => {
    const [a, b, typeId] = [2 * random() - 1, 2 * random() - 1, index % 2]
    return { typeId, values: Float32Array.of(a, 500 + 100 * b, Math.abs(a - b) + typeId) }
  })
}

const fitRows = (rows) =>
  fitNetwork(
    rows.map((row) => [row]),
    2,
    OPTIONS,
  ).network

/** Evaluates serialized network `data` with plain matrix products. */
function evaluateNaively({ means, scales, embeddings, layers }, features, typeId) {
  return layers.reduce(
    (inputs, { weights, biases }, layer) =>
      biases.map((bias, output) => {
        const start = bias + (layer ? 0 : (embeddings[typeId]?.[output] ?? 0))
        const sum = inputs.reduce(
          (total, input, index) => total + input * weights[index * biases.length + output],
          start,
        )
        return layer < layers.length - 1 ? Math.max(0, sum) : sum
      }),
    features.map((feature, index) => (feature - means[index]) * scales[index]),
  )
}

test('a fitted network predicts unseen rows, and evaluates like plain matrix products', () => {
  const data = fitRows(createRows(1, 1500))
  const network = new NeuralNetwork(data)
  let totalError = 0
  for (const { typeId, values } of createRows(2, 200)) {
    const features = [values[0], values[1]]
    totalError += Math.abs(network.computeOutputs(features, typeId)[0] - values[2])
    for (const id of [typeId, 99])
      expect(network.computeOutputs(features, id)[0]).toBeCloseTo(evaluateNaively(data, features, id)[0], 9)
  }
  expect(totalError / 200).toBeLessThan(0.05)
  expect(() => network.computeOutputs([0], 0)).toThrow('expected 2 features but got 1')
})

test('fitting is refused if a feature is not finite', () => {
  const rows = createRows(1, 10)
  rows[3].values[1] = NaN
  expect(() => fitRows(rows)).toThrow('feature 1 has a value that is not finite')
})
