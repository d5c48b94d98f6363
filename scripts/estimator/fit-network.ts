// Fits a multilayer perceptron by minibatch Adam with weight decay and a linearly decreasing learning rate.
import {
  applyDenseLayer,
  OUTPUT_BLOCK_SIZE,
  SparseVector,
  type NetworkData,
} from '../../src-main/analysis/learning/neural-network.ts'
import { createSeededRandom } from '../../tests/support/random.ts'

export interface NetworkRow {
  readonly typeId: number
  /** `featureCount` features, followed by whatever the loss function needs. */
  readonly values: Float32Array
}

/** The rows that one term of the loss depends on. */
export type NetworkExample = readonly NetworkRow[]

export interface NetworkOptions {
  readonly hiddenSizes: readonly number[]
  /** The initial value of each output. Its length is the number of outputs. */
  readonly initialOutputs: readonly number[]
  readonly epochCount: number
  /** The number of examples in a minibatch. */
  readonly batchSize: number
  readonly learningRate: number
  /**
   * Given the network's `outputs` for each row of `example`, replaces them with the gradient of the loss with respect
   * to them, and returns the loss.
   */
  readonly computeLoss: (example: NetworkExample, featureCount: number, outputs: readonly Float64Array[]) => number
}

const [FIRST_MOMENT_DECAY, SECOND_MOMENT_DECAY] = [0.9, 0.99]
const WEIGHT_DECAY = 0.05
const WARMUP_STEP_COUNT = 100
const STANDARDIZATION_SAMPLE_COUNT = 5000

/** An array of parameters with its gradient and Adam state. */
class Parameters {
  readonly values: Float64Array
  readonly gradient: Float64Array
  readonly #firstMoments: Float64Array
  readonly #secondMoments: Float64Array

  constructor(length: number, getInitialValue: (index: number) => number) {
    this.values = Float64Array.from({ length }, (_, index) => getInitialValue(index))
    this.gradient = new Float64Array(length)
    this.#firstMoments = new Float64Array(length)
    this.#secondMoments = new Float64Array(length)
  }

  /** Takes one step and clears the gradient. */
  applyGradient(learningRate: number, weightDecay: number): void {
    const { values, gradient } = this
    const [firstMoments, secondMoments] = [this.#firstMoments, this.#secondMoments]
    for (let index = 0; index < values.length; index++) {
      firstMoments[index] += (1 - FIRST_MOMENT_DECAY) * (gradient[index] - firstMoments[index])
      secondMoments[index] += (1 - SECOND_MOMENT_DECAY) * (gradient[index] ** 2 - secondMoments[index])
      values[index] -=
        learningRate * (firstMoments[index] / Math.sqrt(secondMoments[index] + 1e-8) + weightDecay * values[index])
    }
    gradient.fill(0)
  }
}

function addSparseVector(target: Float64Array, { count, offsets, values }: SparseVector): void {
  for (let index = 0; index < count; index++) target[offsets[index]] += values[index]
}

function addOuterProduct(target: Float64Array, rows: SparseVector, { count, offsets, values }: SparseVector): void {
  // Two rows share the loads of each column. The element after the last pads an odd count.
  rows.values[rows.count] = rows.offsets[rows.count] = 0
  for (let row = 0; row < rows.count; row += 2) {
    const offsetA = rows.offsets[row]
    const offsetB = rows.offsets[row + 1]
    const factorA = rows.values[row]
    const factorB = rows.values[row + 1]
    for (let index = 0; index < count; index++) {
      const column = offsets[index]
      const value = values[index]
      target[(offsetA + column) | 0] += factorA * value
      target[(offsetB + column) | 0] += factorB * value
    }
  }
}

function computeDotProduct(matrix: Float64Array, rowOffset: number, { count, offsets, values }: SparseVector): number {
  let sum = 0
  for (let index = 0; index < count; index++) sum += matrix[(rowOffset + offsets[index]) | 0] * values[index]
  return sum
}

const roundValues = (values: ArrayLike<number>): number[] => Array.from(values, (value) => +value.toFixed(3))

interface LayerActivation {
  readonly inputs: SparseVector
  readonly outputs: Float64Array
}

class NetworkTrainer {
  readonly #featureCount: number
  readonly #means: Float64Array
  readonly #scales: Float64Array
  readonly #sizes: number[]
  readonly #layers: { weights: Parameters; biases: Parameters }[]
  readonly #embeddings = new Map<number, Parameters>()
  /** The first layer's biases less the weighted feature means. Subtracting those here keeps the features sparse. */
  readonly #centeredBiases: Float64Array
  readonly #firstBiases: Float64Array
  readonly #scaledFeatures: Float64Array
  /** By row of the current example and by layer. */
  readonly #activations: LayerActivation[][] = []
  readonly #outputs: Float64Array[] = []
  /** The gradient with respect to the outputs of the layer being differentiated. */
  readonly #outputGradient: SparseVector

  constructor(
    sampledRows: readonly NetworkRow[],
    featureCount: number,
    { hiddenSizes, initialOutputs }: NetworkOptions,
    random: () => number,
  ) {
    const computeMean = (getValue: (values: Float32Array) => number): number =>
      sampledRows.reduce((sum, { values }) => sum + getValue(values), 0) / sampledRows.length
    this.#featureCount = featureCount
    this.#means = Float64Array.from({ length: featureCount }, (_, feature) => computeMean((values) => values[feature]))
    const invalidFeature = this.#means.findIndex((mean) => !Number.isFinite(mean))
    if (invalidFeature >= 0) throw new Error(`feature ${invalidFeature} has a value that is not finite`)
    this.#scales = this.#means.map(
      (mean, feature) => 1 / Math.sqrt(computeMean((values) => (values[feature] - mean) ** 2) + 0.01),
    )
    const sizes = [
      featureCount,
      ...hiddenSizes,
      OUTPUT_BLOCK_SIZE * Math.ceil(initialOutputs.length / OUTPUT_BLOCK_SIZE),
    ]
    this.#sizes = sizes
    this.#layers = sizes.slice(1).map((size, layer) => {
      const isLast = layer === hiddenSizes.length
      const range = (isLast ? 0.1 : 1) * Math.sqrt(3 / sizes[layer])
      return {
        weights: new Parameters(size * sizes[layer], () => range * (2 * random() - 1)),
        biases: new Parameters(size, (index) => (isLast ? (initialOutputs[index] ?? 0) : 0)),
      }
    })
    this.#firstBiases = new Float64Array(sizes[1])
    this.#centeredBiases = new Float64Array(sizes[1])
    this.#scaledFeatures = new Float64Array(featureCount)
    this.#outputGradient = new SparseVector(Math.max(...sizes))
    this.#updateCenteredBiases()
  }

  /** Adds the gradient of the loss of `example` to the parameters, and returns that loss. */
  accumulateGradient(example: NetworkExample, computeLoss: NetworkOptions['computeLoss']): number {
    while (this.#activations.length < example.length) {
      const activations = this.#layers.map((_, layer) => ({
        inputs: new SparseVector(this.#sizes[layer]),
        outputs: new Float64Array(this.#sizes[layer + 1]),
      }))
      this.#activations.push(activations)
      this.#outputs.push(activations[activations.length - 1].outputs)
    }
    for (let row = 0; row < example.length; row++) this.#runForward(example[row], this.#activations[row])
    const loss = computeLoss(example, this.#featureCount, this.#outputs)
    for (let row = 0; row < example.length; row++) this.#runBackward(example[row], this.#activations[row])
    return loss
  }

  applyGradient(learningRate: number): void {
    const [{ weights: firstWeights, biases: firstBiases }] = this.#layers
    for (let feature = 0, index = 0; feature < this.#featureCount; feature++) {
      const scaledMean = this.#means[feature] * this.#scales[feature]
      for (let output = 0; output < this.#sizes[1]; output++)
        firstWeights.gradient[index++] -= scaledMean * firstBiases.gradient[output]
    }
    for (const { weights, biases } of this.#layers) {
      weights.applyGradient(learningRate, WEIGHT_DECAY)
      biases.applyGradient(learningRate, 0)
    }
    for (const embedding of this.#embeddings.values()) embedding.applyGradient(learningRate, WEIGHT_DECAY)
    this.#updateCenteredBiases()
  }

  toNetworkData(): NetworkData {
    return {
      means: roundValues(this.#means),
      scales: roundValues(this.#scales),
      embeddings: Object.fromEntries(
        [...this.#embeddings].map(([typeId, { values }]) => [typeId, roundValues(values)]),
      ),
      layers: this.#layers.map(({ weights, biases }) => ({
        weights: roundValues(weights.values),
        biases: roundValues(biases.values),
      })),
    }
  }

  #getEmbedding(typeId: number): Parameters {
    return this.#embeddings.get(typeId) ?? this.#embeddings.getOrInsert(typeId, new Parameters(this.#sizes[1], () => 0))
  }

  #updateCenteredBiases(): void {
    const [{ weights, biases }] = this.#layers
    const centeredBiases = this.#centeredBiases
    centeredBiases.set(biases.values)
    for (let feature = 0, index = 0; feature < this.#featureCount; feature++) {
      const scaledMean = this.#means[feature] * this.#scales[feature]
      for (let output = 0; output < centeredBiases.length; output++)
        centeredBiases[output] -= scaledMean * weights.values[index++]
    }
  }

  #runForward({ typeId, values }: NetworkRow, activations: readonly LayerActivation[]): void {
    const layers = this.#layers
    const features = this.#scaledFeatures
    const firstBiases = this.#firstBiases
    const embedding = this.#getEmbedding(typeId).values
    for (let index = 0; index < features.length; index++) features[index] = values[index] * this.#scales[index]
    for (let index = 0; index < embedding.length; index++)
      firstBiases[index] = this.#centeredBiases[index] + embedding[index]
    for (let layer = 0; layer < layers.length; layer++) {
      const { inputs, outputs } = activations[layer]
      const { weights, biases } = layers[layer]
      const lowerBound = layer < layers.length - 1 ? 0 : -Infinity
      inputs.setValues(layer ? activations[layer - 1].outputs : features, outputs.length)
      applyDenseLayer(weights.values, layer ? biases.values : firstBiases, inputs, outputs, lowerBound)
    }
  }

  /** The last layer's `outputs` hold the gradient of the loss with respect to them. Overwrites those of the others. */
  #runBackward({ typeId }: NetworkRow, activations: readonly LayerActivation[]): void {
    const outputGradient = this.#outputGradient
    for (let layer = this.#layers.length - 1; layer >= 0; layer--) {
      const { weights, biases } = this.#layers[layer]
      const { inputs, outputs } = activations[layer]
      outputGradient.setValues(outputs, 1)
      addSparseVector(biases.gradient, outputGradient)
      addOuterProduct(weights.gradient, inputs, outputGradient)
      if (!layer) return addSparseVector(this.#getEmbedding(typeId).gradient, outputGradient)
      // An input that the ReLU set to 0 has a gradient of 0, so only the others are replaced.
      const inputGradient = activations[layer - 1].outputs
      for (let index = 0; index < inputs.count; index++) {
        const offset = inputs.offsets[index]
        inputGradient[offset / outputs.length] = computeDotProduct(weights.values, offset, outputGradient)
      }
    }
  }
}

/** Returns the fitted network, and its mean training loss over the last tenth of the steps. */
export function fitNetwork(
  examples: readonly NetworkExample[],
  featureCount: number,
  options: NetworkOptions,
): { network: NetworkData; loss: number } {
  const { epochCount, batchSize, learningRate, computeLoss } = options
  const random = createSeededRandom(1)
  const drawItem = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)]
  const sampledRows = Array.from({ length: STANDARDIZATION_SAMPLE_COUNT }, () => drawItem(drawItem(examples)))
  const trainer = new NetworkTrainer(sampledRows, featureCount, options, random)
  const stepCount = Math.ceil((epochCount * examples.length) / batchSize)
  const shuffledExamples = [...examples]
  const lateLosses: number[] = []
  for (let step = 0, position = 0; step < stepCount; step++) {
    let batchLoss = 0
    for (let index = 0; index < batchSize; index++, position = (position + 1) % examples.length) {
      // One step of a Fisher-Yates shuffle.
      const drawnPosition = position + Math.floor(random() * (examples.length - position))
      const example = shuffledExamples[drawnPosition]
      shuffledExamples[drawnPosition] = shuffledExamples[position]
      shuffledExamples[position] = example
      batchLoss += trainer.accumulateGradient(example, computeLoss)
    }
    if (step >= 0.9 * (stepCount - 1)) lateLosses.push(batchLoss / batchSize)
    trainer.applyGradient(learningRate * Math.min((step + 1) / WARMUP_STEP_COUNT, 1 - step / stepCount))
  }
  return { network: trainer.toNetworkData(), loss: lateLosses.reduce((sum, loss) => sum + loss) / lateLosses.length }
}
