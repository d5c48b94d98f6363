interface DenseLayerData {
  /** Row-major, with one row per input. The number of outputs is a multiple of `OUTPUT_BLOCK_SIZE`. */
  readonly weights: readonly number[]
  readonly biases: readonly number[]
}

/** A serialized multilayer perceptron with ReLU activations and a linear last layer. */
export interface NetworkData {
  /** The features are standardized as `(feature - mean) * scale`. */
  readonly means: readonly number[]
  readonly scales: readonly number[]
  /** By unit type id, a vector that is added to the biases of the first layer. */
  readonly embeddings: Readonly<Record<number, readonly number[]>>
  readonly layers: readonly DenseLayerData[]
}

/** The number of outputs computed in one loop, so that they share the loads of the inputs. */
export const OUTPUT_BLOCK_SIZE = 8

/** The non-zero elements of a layer's input. About half of the features and of the ReLU outputs are 0. */
export class SparseVector {
  count = 0
  /** Each element's index times the layer's number of outputs, which is the offset of its row of weights. */
  readonly offsets: Int32Array
  readonly values: Float64Array

  constructor(capacity: number) {
    this.offsets = new Int32Array(capacity + 1)
    this.values = new Float64Array(capacity + 1)
  }

  setValues(denseValues: Float64Array, outputCount: number): void {
    const { offsets, values } = this
    let count = 0
    for (let index = 0; index < denseValues.length; index++) {
      offsets[count] = index * outputCount
      values[count] = denseValues[index]
      count += +(denseValues[index] !== 0)
    }
    this.count = count
  }
}

/** Sets `outputs` to `max(lowerBound, inputs * weights + biases)`. `lowerBound` is 0 for ReLU, or -Infinity. */
export function applyDenseLayer(
  weights: Float64Array,
  biases: Float64Array,
  { count, offsets, values }: SparseVector,
  outputs: Float64Array,
  lowerBound: number,
): void {
  for (let output = 0; output < outputs.length; output += OUTPUT_BLOCK_SIZE) {
    let sum0 = biases[output]
    let sum1 = biases[output + 1]
    let sum2 = biases[output + 2]
    let sum3 = biases[output + 3]
    let sum4 = biases[output + 4]
    let sum5 = biases[output + 5]
    let sum6 = biases[output + 6]
    let sum7 = biases[output + 7]
    for (let index = 0; index < count; index++) {
      const input = values[index]
      const offset = (offsets[index] + output) | 0
      sum0 += input * weights[offset]
      sum1 += input * weights[(offset + 1) | 0]
      sum2 += input * weights[(offset + 2) | 0]
      sum3 += input * weights[(offset + 3) | 0]
      sum4 += input * weights[(offset + 4) | 0]
      sum5 += input * weights[(offset + 5) | 0]
      sum6 += input * weights[(offset + 6) | 0]
      sum7 += input * weights[(offset + 7) | 0]
    }
    outputs[output] = sum0
    outputs[output + 1] = sum1
    outputs[output + 2] = sum2
    outputs[output + 3] = sum3
    outputs[output + 4] = sum4
    outputs[output + 5] = sum5
    outputs[output + 6] = sum6
    outputs[output + 7] = sum7
  }
  for (let output = 0; output < outputs.length; output++) outputs[output] = Math.max(lowerBound, outputs[output])
}

/** Replaces the first `count` of `values` with their softmax. */
export function applySoftmax(values: Float64Array, count: number): void {
  let maxValue = -Infinity
  for (let index = 0; index < count; index++) if (values[index] > maxValue) maxValue = values[index]
  let sum = 0
  for (let index = 0; index < count; index++) sum += values[index] = Math.exp(values[index] - maxValue)
  for (let index = 0; index < count; index++) values[index] /= sum
}

export class NeuralNetwork {
  readonly #features: Float64Array
  readonly #inputs: SparseVector
  readonly #firstBiasesByType: Map<number, Float64Array>
  readonly #layers: { weights: Float64Array; biases: Float64Array; outputs: Float64Array }[]

  constructor({ means, scales, embeddings, layers }: NetworkData) {
    this.#features = new Float64Array(means.length)
    this.#inputs = new SparseVector(Math.max(means.length, ...layers.map(({ biases }) => biases.length)))
    this.#layers = layers.map(({ weights, biases }) => ({
      weights: new Float64Array(weights),
      biases: new Float64Array(biases),
      outputs: new Float64Array(biases.length),
    }))
    // The standardization is folded into the first layer, so that a feature of 0 is skipped.
    const [{ weights, biases }] = this.#layers
    for (let index = 0; index < weights.length; index++) {
      const feature = Math.floor(index / biases.length)
      weights[index] *= scales[feature]
      biases[index % biases.length] -= weights[index] * means[feature]
    }
    this.#firstBiasesByType = new Map(
      Object.entries(embeddings).map(([typeId, embedding]) => [
        Number(typeId),
        biases.map((bias, index) => bias + embedding[index]),
      ]),
    )
  }

  /** Returns the outputs, in an array that the next call overwrites. Throws if `features` has the wrong length. */
  computeOutputs(features: ArrayLike<number>, typeId: number): Float64Array {
    let inputs = this.#features
    if (features.length !== inputs.length)
      throw new Error(`expected ${inputs.length} features but got ${features.length}: run npm run fit:estimate`)
    inputs.set(features)
    for (let index = 0; index < this.#layers.length; index++) {
      const { weights, biases, outputs } = this.#layers[index]
      const layerBiases = (index === 0 && this.#firstBiasesByType.get(typeId)) || biases
      this.#inputs.setValues(inputs, outputs.length)
      applyDenseLayer(weights, layerBiases, this.#inputs, outputs, index < this.#layers.length - 1 ? 0 : -Infinity)
      inputs = outputs
    }
    return inputs
  }
}
