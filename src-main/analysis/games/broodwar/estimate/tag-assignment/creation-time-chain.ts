// The game allocates unused unit indexes in a fixed order, so the creation times of their first holders do not decrease
// with allocation rank. The forward-backward algorithm over that chain, with time in bins, lets each rank's
// distribution narrow its neighbors'.
import type { Frame } from '../../../../grid/coordinates.ts'

const BIN_FRAMES = 8
/**
 * A rank's creation time is modeled over this many bins, ending at the earliest observation of that rank or any later
 * one.
 */
const WINDOW_BINS = 512
/** The weights of uniform distributions mixed in, so that wrong evidence cannot give the true time zero probability. */
const EVIDENCE_FLOOR = 0.01
const CHAIN_FLOOR = 0.002

export class CreationTimeChain {
  readonly #rankCount: number
  /** By rank, the first bin of its window. */
  readonly #firstBins: Int32Array
  /** By rank and bin: the rank's own evidence, and the cumulative distribution implied by all other ranks. */
  readonly #evidence: Float32Array
  readonly #neighborSums: Float32Array
  /** By bin: the message passed to the adjacent rank, and the product of a rank's forward and backward messages. */
  readonly #message = new Float64Array(WINDOW_BINS)
  readonly #messageProduct = new Float64Array(WINDOW_BINS)

  /**
   * `firstObservedFrames` gives, by rank, the frame at which the unit index was first observed, or Infinity. Its last
   * element must be finite.
   */
  constructor(firstObservedFrames: readonly Frame[]) {
    this.#rankCount = firstObservedFrames.length
    this.#firstBins = new Int32Array(this.#rankCount)
    for (let rank = this.#rankCount - 1, upperBoundFrame = Infinity; rank >= 0; rank--) {
      upperBoundFrame = Math.min(upperBoundFrame, firstObservedFrames[rank])
      this.#firstBins[rank] = Math.floor(upperBoundFrame / BIN_FRAMES) + 1 - WINDOW_BINS
    }
    this.#evidence = new Float32Array(this.#rankCount * WINDOW_BINS)
    this.#neighborSums = new Float32Array(this.#rankCount * WINDOW_BINS)
  }

  /** Adds `weight` to the evidence of `rank`, distributed uniformly from `startFrame` to `endFrame`. */
  addEvidence(rank: number, startFrame: Frame, endFrame: Frame, weight: number): void {
    const lowBin = Math.max(0, Math.floor(startFrame / BIN_FRAMES)) - this.#firstBins[rank]
    const highBin = Math.max(0, Math.floor(endFrame / BIN_FRAMES)) - this.#firstBins[rank]
    const weightPerBin = weight / (highBin - lowBin + 1)
    for (let bin = Math.max(lowBin, 0); bin <= highBin && bin < WINDOW_BINS; bin++)
      this.#evidence[rank * WINDOW_BINS + bin] += weightPerBin
  }

  /**
   * Returns the likelihood, from the other ranks, that `rank` was created between `startFrame` and `endFrame`, relative
   * to a uniform distribution over its window.
   */
  getLikelihoodRatio(rank: number, startFrame: Frame, endFrame: Frame): number {
    const lowBin = Math.max(0, Math.floor(startFrame / BIN_FRAMES)) - this.#firstBins[rank]
    const highBin = Math.max(0, Math.floor(endFrame / BIN_FRAMES)) - this.#firstBins[rank]
    if (lowBin >= WINDOW_BINS) return CHAIN_FLOOR ** 2
    if (highBin < 0) return CHAIN_FLOOR
    const sums = this.#neighborSums
    const mass =
      sums[rank * WINDOW_BINS + Math.min(highBin, WINDOW_BINS - 1)] -
      (lowBin > 0 ? sums[rank * WINDOW_BINS + lowBin - 1] : 0)
    return (mass * WINDOW_BINS) / (highBin - lowBin + 1) + CHAIN_FLOOR
  }

  /** Runs both passes over the added evidence, clears it, and returns each rank's posterior mean creation frame. */
  runForwardBackward(): Frame[] {
    const meanFrames = new Array<Frame>(this.#rankCount)
    this.#message.fill(1)
    for (let rank = 0; rank < this.#rankCount; rank++) this.#runForwardStep(rank)
    this.#message.fill(1)
    for (let rank = this.#rankCount - 1; rank >= 0; rank--) meanFrames[rank] = this.#runBackwardStep(rank)
    this.#evidence.fill(0)
    return meanFrames
  }

  /** Returns the first bin of the window of `rank` that is not before frame 0. */
  #getFirstValidBin(rank: number): number {
    return Math.max(0, -this.#firstBins[rank])
  }

  /**
   * Normalizes the evidence of `rank`, and stores in `#neighborSums` the probability that the previous rank was created
   * no later than each bin.
   */
  #runForwardStep(rank: number): void {
    const evidence = this.#evidence
    const neighborSums = this.#neighborSums
    const message = this.#message
    const offset = rank * WINDOW_BINS
    const firstValidBin = this.#getFirstValidBin(rank)
    let total = 0
    for (let bin = firstValidBin; bin < WINDOW_BINS; bin++) total += evidence[offset + bin]
    const scale = 1 / (total || 1)
    for (let bin = firstValidBin; bin < WINDOW_BINS; bin++)
      evidence[offset + bin] = evidence[offset + bin] * scale + EVIDENCE_FLOOR / WINDOW_BINS

    const shift = rank ? this.#firstBins[rank] - this.#firstBins[rank - 1] : 0
    const normalizer = 1 / message[WINDOW_BINS - 1]
    for (let bin = firstValidBin, sum = 0; bin < WINDOW_BINS; bin++) {
      neighborSums[offset + bin] = bin + shift < WINDOW_BINS ? message[bin + shift] * normalizer : 1
      message[bin] = sum += neighborSums[offset + bin] * evidence[offset + bin]
    }
  }

  /**
   * Combines the backward message from later ranks with the forward message, and returns the posterior mean frame of
   * `rank`.
   */
  #runBackwardStep(rank: number): Frame {
    const evidence = this.#evidence
    const neighborSums = this.#neighborSums
    const message = this.#message
    const offset = rank * WINDOW_BINS
    const firstValidBin = this.#getFirstValidBin(rank)
    const shift = rank + 1 < this.#rankCount ? this.#firstBins[rank + 1] - this.#firstBins[rank] : 0
    const normalizer = 1 / message[Math.max(0, firstValidBin - shift)]
    let total = 0
    let mass = 0
    let firstMoment = 0
    for (let bin = WINDOW_BINS - 1, sum = 0; bin >= firstValidBin; bin--) {
      const backwardMessage = bin >= shift ? message[bin - shift] * normalizer : 1
      message[bin] = sum += backwardMessage * evidence[offset + bin]
      const product = (this.#messageProduct[bin] = backwardMessage * neighborSums[offset + bin])
      total += product
      mass += product * evidence[offset + bin]
      firstMoment += product * evidence[offset + bin] * bin
    }
    const scale = 1 / (total || 1)
    for (let bin = firstValidBin, sum = 0; bin < WINDOW_BINS; bin++)
      neighborSums[offset + bin] = sum += this.#messageProduct[bin] * scale
    return Math.max(0, Math.round((this.#firstBins[rank] + (mass ? firstMoment / mass : WINDOW_BINS - 1)) * BIN_FRAMES))
  }
}
