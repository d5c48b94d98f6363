// Bipartite matching of tags to creation candidates, each matched at most once. Loopy belief propagation estimates the
// probability of every edge. Between rounds, the allocation order, the production queues and the co-selection
// likelihoods are updated.
import type { UnitType } from '../../../../model/rules.ts'
import type { Frame } from '../../../../grid/coordinates.ts'
import { getLastObservedFrame, type TaggedUnit } from '../commands/command-log.ts'
import type { EstimationInput } from '../estimation-input.ts'
import type { NetworkEvaluator } from '../models/network-evaluator.ts'
import { CoSelectionModel, type TypeDistribution } from './co-selection-model.ts'
import { CreationTimeChain } from './creation-time-chain.ts'
import { listCompatibleCandidates } from './list-compatible-candidates.ts'
import { getFirstObservationDensity, getUnobservedProbability } from './selection-priors.ts'
import type { CreationCandidate } from './creation-candidate.ts'
import { MatchFeatureExtractor, type MatchBeliefs } from './match-features.ts'
import { MatchingGraph } from './matching-graph.ts'
import { scheduleQueue } from './production-queues.ts'

const ROUND_COUNT = 4
/** The match network reweights the edges before this round and each later one. By then most are pruned. */
const FIRST_REWEIGHTED_ROUND = 2
/** It skips the edges below this probability, and the tags that have only one edge above it. */
const MIN_REWEIGHTED_PROBABILITY = 0.002
const SWEEPS_PER_ROUND = 5
/** The weight of leaving a tag unmatched, relative to the highest static likelihood among its candidates. */
const UNMATCHED_TAG_WEIGHT = 1e-6
/** Edges with at most this probability are pruned after each round but the first. */
const PRUNING_PROBABILITY = 1e-4
/** The typical time from a unit's last observation until its unit index is reused. */
const TYPICAL_REUSE_FRAMES = 4000
const MAX_PRIOR = 0.995
/** Only edges with a probability above this contribute to the type distribution used for co-selected units. */
const MIN_PROPAGATED_PROBABILITY = 0.02

export interface TagMatching {
  /**
   * Each tagged unit's most probable candidate, which other units may share, and the probability that it has that
   * candidate's type.
   */
  readonly bestMatches: ReadonlyMap<
    TaggedUnit,
    { readonly candidate: CreationCandidate; readonly typeProbability: number }
  >
  /** By allocation rank, the estimated frame at which the unit index was first allocated. */
  readonly firstAllocationFrames: readonly Frame[]
}

const isFirstHolder = (taggedUnit: TaggedUnit): boolean => taggedUnit.generation === 1 && !taggedUnit.previousHolder

function computeTimingLikelihood(
  taggedUnit: TaggedUnit,
  { type, frame, uncertaintyFrames, selectableDelayFrames }: CreationCandidate,
): number {
  const delayFrames = taggedUnit.observedFrames[0] - frame - selectableDelayFrames
  const density =
    getFirstObservationDensity(type, Math.max(delayFrames, uncertaintyFrames / 2)) *
    (delayFrames < -8 ? 0.3 / (1 - delayFrames / (24 + uncertaintyFrames)) : 1)
  if (isFirstHolder(taggedUnit)) return density
  const reuseDelayFrames = taggedUnit.previousHolder
    ? frame - getLastObservedFrame(taggedUnit.previousHolder)
    : TYPICAL_REUSE_FRAMES
  return (
    density *
    (reuseDelayFrames < -uncertaintyFrames - 8
      ? 0.02
      : TYPICAL_REUSE_FRAMES / (TYPICAL_REUSE_FRAMES + Math.max(reuseDelayFrames, 0)))
  )
}

/** Returns the probability that a candidate was created and no command ever named its unit. */
const getUnobservedCreationProbability = (
  { leaveFrames }: EstimationInput,
  { prior, type, slot, frame, selectableDelayFrames }: CreationCandidate,
): number =>
  Math.min(prior, MAX_PRIOR) * getUnobservedProbability(type, leaveFrames[slot] - frame - selectableDelayFrames)

/** Returns the probability that no tag matches `candidate`, because it was either never created or never named. */
const getUnmatchedProbability = (game: EstimationInput, candidate: CreationCandidate): number =>
  1 - Math.min(candidate.prior, MAX_PRIOR) + getUnobservedCreationProbability(game, candidate)

function createCreationTimeChain({ taggedUnits, neutralTags }: EstimationInput): CreationTimeChain {
  const firstObservedFrames: Frame[] = []
  for (const { allocationRank, observedFrames } of taggedUnits)
    firstObservedFrames[allocationRank] ??= observedFrames[0]
  return new CreationTimeChain(
    Array.from(firstObservedFrames, (frame, rank) => (rank < neutralTags.count ? 0 : (frame ?? Infinity))),
  )
}

/** Holds the state of the matching across rounds. */
class TagMatcher {
  readonly #game: EstimationInput
  readonly #candidates: readonly CreationCandidate[]
  /** The units that need a candidate, and the units of known type that are the first holders of their indexes. */
  readonly #unresolvedUnits: readonly TaggedUnit[]
  readonly #resolvedFirstHolders: readonly TaggedUnit[]
  readonly #graph: MatchingGraph
  /** By tag index, the weight of leaving the tag unmatched. */
  readonly #unmatchedWeights: Float64Array
  /** By edge, its weight before the allocation order's likelihood ratio is applied. */
  readonly #baseWeights: Float64Array
  /** Indexed by unit id. */
  readonly #distributions: TypeDistribution[]
  readonly #coSelection: CoSelectionModel
  readonly #chain: CreationTimeChain

  constructor(
    game: EstimationInput,
    candidates: readonly CreationCandidate[],
    knownTypes: ReadonlyMap<TaggedUnit, UnitType>,
  ) {
    this.#game = game
    this.#candidates = candidates
    this.#unresolvedUnits = game.taggedUnits.filter(
      (taggedUnit) => !knownTypes.has(taggedUnit) && !game.neutralTags.neutralIndexByUnit.has(taggedUnit),
    )
    this.#resolvedFirstHolders = [...knownTypes.keys()].filter(isFirstHolder)
    const compatibleLists = listCompatibleCandidates(game, this.#unresolvedUnits, candidates)
    this.#graph = new MatchingGraph(compatibleLists, candidates.length)
    this.#unmatchedWeights = Float64Array.from(
      compatibleLists,
      ({ likelihoods }) => UNMATCHED_TAG_WEIGHT * Math.max(1e-30, ...likelihoods),
    )
    this.#baseWeights = new Float64Array(this.#graph.likelihoods.length)
    this.#distributions = game.taggedUnits.map(() => [])
    for (const [{ id }, type] of knownTypes) this.#distributions[id] = [{ type: type.id, probability: 1 }]
    this.#coSelection = new CoSelectionModel(this.#distributions)
    this.#chain = createCreationTimeChain(game)
  }

  /** Runs one round, updates each candidate's `posterior`, and returns the first allocation frame of each rank. */
  runRound(isFirstRound: boolean): Frame[] {
    const [game, candidates] = [this.#game, this.#candidates]
    const unmatchedProbabilities = Float64Array.from(candidates, (candidate) =>
      getUnmatchedProbability(game, candidate),
    )
    this.#unresolvedUnits.forEach((taggedUnit, tagIndex) =>
      this.#updateEdgeWeights(tagIndex, unmatchedProbabilities, !isFirstRound && isFirstHolder(taggedUnit)),
    )
    for (let sweep = 0; sweep < SWEEPS_PER_ROUND; sweep++) this.#graph.runSweep()

    const matchedProbabilities = new Float64Array(candidates.length)
    this.#unresolvedUnits.forEach((_, tagIndex) => this.#propagatePosteriors(tagIndex, matchedProbabilities))
    if (!isFirstRound) this.#graph.pruneEdges(PRUNING_PROBABILITY)
    candidates.forEach((candidate, index) => {
      candidate.posterior = Math.min(
        1,
        matchedProbabilities[index] +
          ((1 - matchedProbabilities[index]) * getUnobservedCreationProbability(game, candidate)) /
            unmatchedProbabilities[index],
      )
    })
    for (const { allocationRank, observedFrames } of this.#resolvedFirstHolders) {
      this.#chain.addEvidence(allocationRank, observedFrames[0] - 400, observedFrames[0], 0.7)
      this.#chain.addEvidence(allocationRank, observedFrames[0] - 2000, observedFrames[0], 0.3)
    }
    return this.#chain.runForwardBackward()
  }

  /** Sets the factor of each probable edge by the match network, which reads the probabilities without the old factors. */
  reweightEdges(round: number, evaluateNetwork: NetworkEvaluator, firstAllocationFrames: readonly Frame[]): void {
    const { edgeStarts, edgeEnds, edgeCandidates, probabilities, factors } = this.#graph
    const extractor = new MatchFeatureExtractor(this.#game, this.#summarizeBeliefs(), firstAllocationFrames)
    this.#unresolvedUnits.forEach((taggedUnit, tagIndex) => {
      const edges: number[] = []
      let [baseTotal, weightedTotal] = [0, 0]
      for (let edge = edgeStarts[tagIndex]; edge < edgeEnds[tagIndex]; edge++) {
        if (Math.max(probabilities[edge], probabilities[edge] / factors[edge]) < MIN_REWEIGHTED_PROBABILITY) continue
        edges.push(edge)
        baseTotal += probabilities[edge] / factors[edge]
      }
      if (edges.length < 2) return
      extractor.loadUnit(taggedUnit)
      this.#coSelection.loadUnit(taggedUnit)
      for (const edge of edges) {
        const candidate = this.#candidates[edgeCandidates[edge]]
        const probability = probabilities[edge] / factors[edge] / baseTotal
        const typeId = candidate.type.id
        const features = extractor.extractFeatures(candidate, probability, this.#coSelection.getLikelihood(typeId))
        factors[edge] = Math.exp(
          evaluateNetwork('match', features, typeId, { round, taggedUnit, candidate, probability })[0],
        )
        weightedTotal += probability * factors[edge]
      }
      // The outputs are relative, so the tag's total weight is kept.
      for (const edge of edges) factors[edge] /= weightedTotal
    })
  }

  /**
   * Assigns candidates greedily in descending order of score. A unit left without one then shares its best candidate.
   */
  chooseMatches(): TagMatching['bestMatches'] {
    const { edgeStarts, edgeEnds, edgeCandidates: candidateIndexes, probabilities } = this.#graph
    const rankedMatches: {
      taggedUnit: TaggedUnit
      candidate: CreationCandidate
      typeProbability: number
      score: number
    }[] = []
    this.#unresolvedUnits.forEach((taggedUnit, tagIndex) => {
      for (let edge = edgeStarts[tagIndex]; edge < edgeEnds[tagIndex]; edge++) {
        const candidate = this.#candidates[candidateIndexes[edge]]
        const typeProbability = this.#getTypeProbability(taggedUnit, candidate.type.id)
        rankedMatches.push({
          taggedUnit,
          candidate,
          typeProbability,
          score: probabilities[edge] * (0.05 + typeProbability),
        })
      }
    })
    rankedMatches.sort((a, b) => b.score - a.score)
    const bestMatches = new Map<TaggedUnit, (typeof rankedMatches)[number]>()
    for (const match of rankedMatches) {
      const { taggedUnit, candidate, score } = match
      if (candidate.taggedUnit || score < PRUNING_PROBABILITY || bestMatches.has(taggedUnit)) continue
      bestMatches.set((candidate.taggedUnit = taggedUnit), match)
    }
    for (const match of rankedMatches) if (!bestMatches.has(match.taggedUnit)) bestMatches.set(match.taggedUnit, match)
    return bestMatches
  }

  #getTypeProbability({ id }: TaggedUnit, typeId: number): number {
    return this.#distributions[id].find(({ type }) => type === typeId)?.probability ?? 0
  }

  #summarizeBeliefs(): MatchBeliefs {
    const { edgeStarts, edgeEnds, edgeCandidates, probabilities } = this.#graph
    const likelyCandidates = new Array<CreationCandidate | undefined>(this.#distributions.length).fill(undefined)
    const creationFrames = new Float64Array(this.#distributions.length).fill(NaN)
    this.#unresolvedUnits.forEach(({ id }, tagIndex) => {
      let [frameSum, total, maxProbability] = [0, 0, 0]
      for (let edge = edgeStarts[tagIndex]; edge < edgeEnds[tagIndex]; edge++) {
        const candidate = this.#candidates[edgeCandidates[edge]]
        frameSum += probabilities[edge] * candidate.frame
        total += probabilities[edge]
        if (probabilities[edge] > maxProbability)
          [likelyCandidates[id], maxProbability] = [candidate, probabilities[edge]]
      }
      creationFrames[id] = frameSum / total
    })
    return { distributions: this.#distributions, likelyCandidates, creationFrames }
  }

  #updateEdgeWeights(tagIndex: number, unmatchedProbabilities: Float64Array, hasRankConstraint: boolean): void {
    const { edgeStarts, edgeEnds, edgeCandidates: candidateIndexes, likelihoods, factors, weights } = this.#graph
    const taggedUnit = this.#unresolvedUnits[tagIndex]
    const coSelection = this.#coSelection
    coSelection.loadUnit(taggedUnit)
    let maxLikelihood = 1e-30
    for (let edge = edgeStarts[tagIndex]; edge < edgeEnds[tagIndex]; edge++)
      maxLikelihood = Math.max(
        maxLikelihood,
        coSelection.getLikelihood(this.#candidates[candidateIndexes[edge]].type.id),
      )
    for (let edge = edgeStarts[tagIndex]; edge < edgeEnds[tagIndex]; edge++) {
      const candidate = this.#candidates[candidateIndexes[edge]]
      const { frame, uncertaintyFrames, prior, type } = candidate
      const odds =
        likelihoods[edge] *
        factors[edge] *
        computeTimingLikelihood(taggedUnit, candidate) *
        coSelection.getLikelihood(type.id) *
        prior
      this.#baseWeights[edge] =
        odds / (unmatchedProbabilities[candidateIndexes[edge]] * this.#unmatchedWeights[tagIndex] * maxLikelihood)
      weights[edge] =
        this.#baseWeights[edge] *
        (hasRankConstraint
          ? this.#chain.getLikelihoodRatio(
              taggedUnit.allocationRank,
              frame - uncertaintyFrames,
              frame + uncertaintyFrames,
            )
          : 1)
    }
  }

  /**
   * Adds the edge probabilities of `tagIndex` to `matchedProbabilities`, to its type distribution and to the creation
   * time chain.
   */
  #propagatePosteriors(tagIndex: number, matchedProbabilities: Float64Array): void {
    const graph = this.#graph
    const taggedUnit = this.#unresolvedUnits[tagIndex]
    const distribution: { type: number; probability: number }[] = []
    for (let edge = graph.edgeStarts[tagIndex]; edge < graph.edgeEnds[tagIndex]; edge++) {
      const { type, frame, uncertaintyFrames } = this.#candidates[graph.edgeCandidates[edge]]
      const probability = graph.probabilities[edge]
      matchedProbabilities[graph.edgeCandidates[edge]] += probability
      if (probability > MIN_PROPAGATED_PROBABILITY) addProbability(distribution, type.id, probability)
      if (isFirstHolder(taggedUnit))
        this.#chain.addEvidence(
          taggedUnit.allocationRank,
          frame - uncertaintyFrames,
          frame + uncertaintyFrames,
          this.#baseWeights[edge] / graph.getCompetitionFactor(edge),
        )
    }
    this.#distributions[taggedUnit.id] = distribution
  }
}

function addProbability(
  distribution: { type: number; probability: number }[],
  type: number,
  probability: number,
): void {
  const existingEntry = distribution.find((entry) => entry.type === type)
  if (existingEntry) existingEntry.probability += probability
  else distribution.push({ type, probability })
}

/**
 * Matches tags to `candidates`, and sets each candidate's `taggedUnit` and `posterior`. Units in `knownTypes` need no
 * candidate.
 */
export function matchTags(
  game: EstimationInput,
  candidates: readonly CreationCandidate[],
  queues: readonly CreationCandidate[][],
  knownTypes: ReadonlyMap<TaggedUnit, UnitType>,
  evaluateNetwork: NetworkEvaluator,
): TagMatching {
  const matcher = new TagMatcher(game, candidates, knownTypes)
  let firstAllocationFrames = matcher.runRound(true)
  for (let round = 1; round < ROUND_COUNT; round++) {
    if (round >= FIRST_REWEIGHTED_ROUND) matcher.reweightEdges(round, evaluateNetwork, firstAllocationFrames)
    queues.forEach(scheduleQueue)
    firstAllocationFrames = matcher.runRound(false)
  }
  const bestMatches = matcher.chooseMatches()
  for (const candidate of candidates) {
    const isConfirmed = candidate.taggedUnit || candidate.allocationRank !== undefined
    candidate.posterior = isConfirmed
      ? Math.max(candidate.posterior, candidate.prior)
      : getUnobservedCreationProbability(game, candidate) / getUnmatchedProbability(game, candidate)
  }
  return { bestMatches, firstAllocationFrames }
}
