// The forward-backward algorithm for a hidden Markov model whose state is a non-negative integer.

const MAX_STATE = 2 ** 30 - 1
/** States at either end of a distribution are dropped while their probability is below this. */
const MIN_STATE_PROBABILITY = 1e-6
/** Bounds the time and memory per step. */
const MAX_STATE_COUNT = 400
const INITIAL_STATES_PER_STEP = 32

/** The steps of a hidden Markov model. Each step takes exactly one of its moves. */
export class MoveTable {
  /** For each move: its shift, its least state and its greatest state. */
  readonly moves: Int32Array
  readonly weights: Float64Array
  /** The index of each step's first move, followed by the number of moves. */
  readonly firstMoves: Int32Array
  stepCount = 0
  #moveCount = 0

  constructor(maxStepCount: number, maxMovesPerStep: number) {
    this.moves = new Int32Array(3 * maxStepCount * maxMovesPerStep)
    this.weights = new Float64Array(maxStepCount * maxMovesPerStep)
    this.firstMoves = new Int32Array(maxStepCount + 1)
  }

  /** Adds a move that takes a state from `minState` to `maxState` to `max(0, state + shift)`. `weight` is unnormalized. */
  addMove(shift: number, weight: number, minState = 0, maxState = MAX_STATE): void {
    const index = this.#moveCount++
    this.moves[3 * index] = shift
    this.moves[3 * index + 1] = minState
    this.moves[3 * index + 2] = maxState
    this.weights[index] = weight
  }

  /** Makes a step of the moves added since the last call, and returns its index. */
  endStep(): number {
    this.firstMoves[++this.stepCount] = this.#moveCount
    return this.stepCount - 1
  }
}

// The loops over states are separate functions, so that V8 optimizes them early in a process's first game.

/** Adds `weight` times `count` elements of `source` to those of `target`. */
function addScaled(
  target: Float64Array,
  targetStart: number,
  source: Float64Array,
  sourceStart: number,
  count: number,
  weight: number,
): void {
  for (let index = 0; index < count; index++) target[targetStart + index] += weight * source[sourceStart + index]
}

function sumRange(values: Float64Array, start: number, end: number): number {
  let sum = 0
  for (let index = start; index < end; index++) sum += values[index]
  return sum
}

/** The distribution of the state before each step, and after the last. */
export class StateDistributions {
  /** Distribution `i` occupies `probabilities` from `starts[i]` to `starts[i + 1]`, and begins at `firstStates[i]`. */
  probabilities: Float64Array
  readonly starts: Int32Array
  readonly firstStates: Int32Array

  constructor(initialState: number, stepCount: number) {
    this.probabilities = new Float64Array(MAX_STATE_COUNT + INITIAL_STATES_PER_STEP * stepCount)
    this.starts = new Int32Array(stepCount + 2)
    this.firstStates = new Int32Array(stepCount + 1)
    this.probabilities[0] = this.starts[1] = 1
    this.firstStates[0] = initialState
  }

  /** Returns the probability that the state before `step` is less than `state`. */
  sumBelow(step: number, state: number): number {
    const start = this.starts[step]
    return sumRange(this.probabilities, start, Math.min(this.starts[step + 1], start + state - this.firstStates[step]))
  }

  /** Returns the least state before `step` at which the cumulative probability reaches `fraction`. */
  findQuantile(step: number, fraction: number): number {
    const { probabilities, starts } = this
    const last = starts[step + 1] - 1
    let index = starts[step]
    for (let sum = probabilities[index]; sum < fraction && index < last;) sum += probabilities[++index]
    return this.firstStates[step] + index - starts[step]
  }

  computeMean(step: number): number {
    const { probabilities, starts } = this
    let mean = this.firstStates[step]
    for (let index = starts[step]; index < starts[step + 1]; index++)
      mean += (index - starts[step]) * probabilities[index]
    return mean
  }

  /** Sets the distribution before `step` to the first `count` of `weights`, normalized and trimmed, and zeroes them. */
  append(step: number, firstState: number, weights: Float64Array, count: number): void {
    const total = sumRange(weights, 0, count)
    const minWeight = MIN_STATE_PROBABILITY * total
    let first = 0
    let last = count - 1
    while (last - first >= MAX_STATE_COUNT || weights[first] < minWeight || weights[last] < minWeight)
      if (weights[first] < weights[last]) first++
      else last--
    const start = this.starts[step]
    if (start + MAX_STATE_COUNT > this.probabilities.length) {
      const previous = this.probabilities
      this.probabilities = new Float64Array(2 * previous.length)
      this.probabilities.set(previous)
    }
    addScaled(this.probabilities, start, weights, first, last - first + 1, 1 / total)
    this.starts[step + 1] = start + last - first + 1
    this.firstStates[step] = firstState + first
    weights.fill(0, 0, count)
  }
}

function runForward(initialState: number, { moves, weights, firstMoves, stepCount }: MoveTable): StateDistributions {
  const states = new StateDistributions(initialState, stepCount)
  let nextWeights = new Float64Array(2 * MAX_STATE_COUNT)
  for (let step = 0; step < stepCount; step++) {
    const { probabilities, starts } = states
    const firstState = states.firstStates[step]
    const lastState = firstState + starts[step + 1] - starts[step] - 1
    const offset = starts[step] - firstState
    let minShift = MAX_STATE
    let maxShift = -MAX_STATE
    for (let move = firstMoves[step]; move < firstMoves[step + 1]; move++) {
      minShift = Math.min(minShift, moves[3 * move])
      maxShift = Math.max(maxShift, moves[3 * move])
    }
    const nextFirstState = Math.max(0, firstState + minShift)
    const nextCount = Math.max(0, lastState + maxShift) - nextFirstState + 1
    if (nextCount > nextWeights.length) nextWeights = new Float64Array(nextCount)
    for (let move = firstMoves[step]; move < firstMoves[step + 1]; move++) {
      const shift = moves[3 * move]
      const end = Math.min(lastState, moves[3 * move + 2]) + 1
      let state = Math.max(firstState, moves[3 * move + 1])
      for (; state + shift < 0 && state < end; state++) nextWeights[0] += weights[move] * probabilities[offset + state]
      addScaled(nextWeights, state + shift - nextFirstState, probabilities, offset + state, end - state, weights[move])
    }
    states.append(step + 1, nextFirstState, nextWeights, nextCount)
  }
  return states
}

/** As `addScaled`, and returns the dot product of what it added with `factors`, which are aligned with `target`. */
function addScaledWithDotProduct(
  target: Float64Array,
  targetStart: number,
  source: Float64Array,
  sourceStart: number,
  count: number,
  weight: number,
  factors: Float64Array,
  factorStart: number,
): number {
  let sum = 0
  for (let index = 0; index < count; index++) {
    const value = weight * source[sourceStart + index]
    target[targetStart + index] += value
    sum += value * factors[factorStart + index]
  }
  return sum
}

/** Scales `likelihoods` by `scale`, and multiplies the `probabilities` from `start` to `end` by them. */
function applyLikelihoods(
  probabilities: Float64Array,
  start: number,
  end: number,
  likelihoods: Float64Array,
  scale: number,
): void {
  for (let index = start; index < end; index++) probabilities[index] *= likelihoods[index - start] *= scale
}

/**
 * Starts in `initialState` and takes every step of `table`. Returns the posterior of each state and of each move. In
 * every state, each step must have a move of positive weight.
 */
export function runForwardBackward(
  initialState: number,
  table: MoveTable,
): { states: StateDistributions; moveProbabilities: Float64Array } {
  const { moves, weights, firstMoves, stepCount } = table
  const states = runForward(initialState, table)
  const { probabilities, starts, firstStates } = states
  const moveProbabilities = new Float64Array(firstMoves[stepCount])
  let likelihoods = new Float64Array(MAX_STATE_COUNT)
  let nextLikelihoods = new Float64Array(MAX_STATE_COUNT).fill(1)
  for (let step = stepCount - 1; step >= 0; step--) {
    const firstState = firstStates[step]
    const endState = firstState + starts[step + 1] - starts[step]
    const offset = starts[step] - firstState
    const nextFirstState = firstStates[step + 1]
    const nextEndState = nextFirstState + starts[step + 2] - starts[step + 1]
    let total = 0
    likelihoods.fill(0, 0, endState - firstState)
    for (let move = firstMoves[step]; move < firstMoves[step + 1]; move++) {
      const shift = moves[3 * move]
      const weight = weights[move]
      const end = Math.min(endState, moves[3 * move + 2] + 1, nextEndState - shift)
      let state = Math.max(firstState, moves[3 * move + 1], nextFirstState ? nextFirstState - shift : 0)
      let sum = 0
      for (; state + shift < 0 && state < end; state++) {
        likelihoods[state - firstState] += weight * nextLikelihoods[0]
        sum += weight * nextLikelihoods[0] * probabilities[offset + state]
      }
      // prettier-ignore
      sum += addScaledWithDotProduct(likelihoods, state - firstState, nextLikelihoods, state + shift - nextFirstState, end - state, weight, probabilities, offset + state)
      total += moveProbabilities[move] = sum
    }
    for (let move = firstMoves[step]; move < firstMoves[step + 1]; move++) moveProbabilities[move] /= total
    // The forward probabilities become the posterior in place.
    applyLikelihoods(probabilities, starts[step], starts[step + 1], likelihoods, 1 / total)
    const spareLikelihoods = nextLikelihoods
    nextLikelihoods = likelihoods
    likelihoods = spareLikelihoods
  }
  return { states, moveProbabilities }
}
