/**
 * The indexes of the candidates compatible with one tag, and their static likelihoods, which do not change between
 * rounds.
 */
export interface CompatibleCandidates {
  readonly candidateIndexes: readonly number[]
  readonly likelihoods: readonly number[]
}

/**
 * Belief propagation on a bipartite graph in which each tag matches at most one candidate, and each candidate at most
 * one tag.
 */
export class MatchingGraph {
  /** A tag's edges are those from `edgeStarts[tagIndex]` up to but excluding `edgeEnds[tagIndex]`. */
  readonly edgeStarts: Int32Array
  readonly edgeEnds: Int32Array
  /** Indexed by edge. The caller sets `weights`: the odds of the edge relative to both of its ends being unmatched. */
  readonly edgeCandidates: Int32Array
  readonly likelihoods: Float64Array
  /** The match network's correction of each likelihood. */
  readonly factors: Float64Array
  readonly weights: Float64Array
  readonly probabilities: Float64Array
  /** Each edge's message from tag to candidate, and each candidate's sum of incoming messages. */
  readonly #messages: Float64Array
  readonly #messageSums: Float64Array

  constructor(compatibleLists: readonly CompatibleCandidates[], candidateCount: number) {
    const edgeCount = compatibleLists.reduce((sum, { candidateIndexes }) => sum + candidateIndexes.length, 0)
    this.edgeStarts = new Int32Array(compatibleLists.length)
    this.edgeEnds = new Int32Array(compatibleLists.length)
    this.edgeCandidates = new Int32Array(edgeCount)
    this.likelihoods = new Float64Array(edgeCount)
    this.factors = new Float64Array(edgeCount).fill(1)
    this.weights = new Float64Array(edgeCount)
    this.probabilities = new Float64Array(edgeCount)
    this.#messages = new Float64Array(edgeCount)
    this.#messageSums = new Float64Array(candidateCount)
    compatibleLists.forEach(({ candidateIndexes, likelihoods }, tagIndex) => {
      const startEdge = (this.edgeStarts[tagIndex] = tagIndex && this.edgeEnds[tagIndex - 1])
      this.edgeEnds[tagIndex] = startEdge + candidateIndexes.length
      this.edgeCandidates.set(candidateIndexes, startEdge)
      this.likelihoods.set(likelihoods, startEdge)
    })
  }

  /** Returns the divisor of the weight of `edge`: 1 plus the messages that other tags send to its candidate. */
  getCompetitionFactor(edge: number): number {
    const competingSum = this.#messageSums[this.edgeCandidates[edge]] - this.#messages[edge]
    return competingSum > 0 ? 1 + competingSum : 1
  }

  /** Updates each tag's edge probabilities and messages in turn, given the current messages of all other tags. */
  runSweep(): void {
    for (let tagIndex = 0; tagIndex < this.edgeStarts.length; tagIndex++)
      this.#updateTag(this.edgeStarts[tagIndex], this.edgeEnds[tagIndex])
  }

  /** Removes the edges whose probability is at most `threshold`. The caller must set `weights` again afterward. */
  pruneEdges(threshold: number): void {
    const { edgeStarts, edgeEnds, edgeCandidates, likelihoods, probabilities } = this
    for (let tagIndex = 0; tagIndex < edgeStarts.length; tagIndex++) {
      let writeIndex = edgeStarts[tagIndex]
      for (let edge = writeIndex; edge < edgeEnds[tagIndex]; edge++) {
        if (probabilities[edge] <= threshold) continue
        edgeCandidates[writeIndex] = edgeCandidates[edge]
        likelihoods[writeIndex] = likelihoods[edge]
        this.factors[writeIndex] = this.factors[edge]
        this.#messages[writeIndex] = this.#messages[edge]
        probabilities[writeIndex++] = probabilities[edge]
      }
      edgeEnds[tagIndex] = writeIndex
    }
  }

  #updateTag(startEdge: number, endEdge: number): void {
    const { edgeCandidates, weights, probabilities } = this
    let sum = 1
    for (let edge = startEdge; edge < endEdge; edge++)
      sum += probabilities[edge] = weights[edge] / this.getCompetitionFactor(edge)
    for (let edge = startEdge; edge < endEdge; edge++) {
      const message = weights[edge] / Math.max(sum - probabilities[edge], 1)
      this.#messageSums[edgeCandidates[edge]] += message - this.#messages[edge]
      this.#messages[edge] = message
      probabilities[edge] /= sum
    }
  }
}
