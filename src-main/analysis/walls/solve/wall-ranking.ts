import { getDistance } from '../../grid/coordinates.ts'
import { countRequiredPlugs } from '../check/plug.ts'
import { getBoundingBox, getBoxCenter } from '../geometry/boxes.ts'
import type { Wall } from '../wall.ts'
import { hasGate } from './exits.ts'
import { validateCandidate } from './validate-candidate.ts'
import { countCornerContactPieces } from './corner-contacts.ts'
import type { WallCandidate, SearchProblem } from './search-problem.ts'
import { SIDES, getSideClassifier, type SideClassifier, type Side } from './side-classifier.ts'
import { getBuildingsKey, listParents } from './placements.ts'

/** In each batch, at most this many valid candidates plus `request.count` are fully evaluated per side, best first. */
const EVALUATIONS_PER_SIDE = 24
// Penalties, in minerals.
const PENALTY_PER_ADMITTED_TYPE = 25
const OUTSIDE_SPAWN_PENALTY = 60
const PENALTY_PER_CORNER_CONTACT = 60
const PENALTY_PER_EXTRA_POWER_SOURCE = 100
const PENALTY_PER_EXPOSED_TILE = 1.5
const PENALTY_PER_OFFSET_PIXEL = 0.1

/** Compared lexicographically; lower is better. */
type Rank = readonly number[]

function compareRanks(a: Rank, b: Rank): number {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return a[index] - b[index]
  return 0
}

interface RankedWall {
  readonly side: Side
  readonly rank: Rank
  /** Creates the wall on the first call. */
  readonly getWall: () => Wall
}

/** The best `request.count` walls so far. At a ramp it includes the best wall of each side. */
export class WallRanking {
  walls: readonly Wall[] = []
  readonly #problem: SearchProblem
  readonly #entries: RankedWall[] = []
  /** The pieces of every valid candidate, including those that were too poor for `#entries`. */
  readonly #validPieceSets: WallCandidate['pieces'][] = []
  readonly #validatedKeys = new Set<string>()

  constructor(problem: SearchProblem) {
    this.#problem = problem
  }

  get sideClassifier(): SideClassifier {
    return getSideClassifier(this.#problem)
  }

  /** The sides on which a wall with more pieces could still enter the ranking. */
  get unfilledSides(): Side[] {
    const { region, request } = this.#problem
    if (this.walls.length < request.count) return [...SIDES]
    return region.isOnRamp && request.count > 1
      ? SIDES.filter((side) => this.walls.every((wall) => wall.side !== side))
      : []
  }

  /** Validates and ranks `candidate`. Returns whether it is a new valid wall. */
  addCandidate(candidate: WallCandidate): boolean {
    const key = getBuildingsKey(candidate.pieces)
    const isSubsetOfCandidate = (pieces: WallCandidate['pieces']): boolean =>
      pieces.every((piece) => candidate.pieces.includes(piece))
    if (this.#validatedKeys.has(key) || (candidate.kind === 'door' && this.#validPieceSets.some(isSubsetOfCandidate)))
      return false
    const validatedWall = validateCandidate(this.#problem, this.sideClassifier, candidate)
    if (!validatedWall) return false
    this.#validatedKeys.add(key)
    this.#validPieceSets.push(candidate.pieces)

    const { side, passes, powerSourceCount, measureSides, createWall } = validatedWall
    const baseRank = this.#computeBaseRank(candidate)
    const addPenalty = (penalty: number): Rank => baseRank.with(-1, baseRank[baseRank.length - 1] + penalty)
    const geometryPenalty =
      passes.length * PENALTY_PER_ADMITTED_TYPE +
      countCornerContactPieces(this.#problem, candidate) * PENALTY_PER_CORNER_CONTACT +
      Math.max(0, powerSourceCount - 1) * PENALTY_PER_EXTRA_POWER_SOURCE
    if (this.#isDominated(addPenalty(geometryPenalty), side)) return true
    const sideMetrics = measureSides()
    const sidePenalty =
      (sideMetrics.spawn === 'outside' ? OUTSIDE_SPAWN_PENALTY : 0) + sideMetrics.exposure * PENALTY_PER_EXPOSED_TILE
    let wall: Wall | undefined
    this.#addEntry({
      side,
      rank: addPenalty(geometryPenalty + sidePenalty),
      getWall: () => (wall ??= createWall(sideMetrics)),
    })
    return true
  }

  #addEntry(entry: RankedWall): void {
    const {
      region,
      request: { count },
    } = this.#problem
    this.#entries.push(entry)
    this.#entries.sort((a, b) => compareRanks(a.rank, b.rank))
    const bestEntries = this.#entries.slice(0, count)
    const otherSideEntry =
      region.isOnRamp && count > 1 && this.#entries.find(({ side }) => side !== bestEntries[0].side)
    if (otherSideEntry && !bestEntries.includes(otherSideEntry)) bestEntries[count - 1] = otherSideEntry
    if (bestEntries.includes(entry)) this.walls = bestEntries.map(({ getWall }) => getWall())
  }

  /** Whether a wall on `side` whose rank is `rank` or worse can never be listed. */
  #isDominated(rank: Rank, side: Side): boolean {
    const { region, request } = this.#problem
    const cutoffEntry = this.#entries.at(request.count - 1)
    if (!cutoffEntry || compareRanks(rank, cutoffEntry.rank) < 0) return false
    const bestOnSide = region.isOnRamp ? this.#entries.find((entry) => entry.side === side) : cutoffEntry
    return !!bestOnSide && compareRanks(rank, bestOnSide.rank) >= 0
  }

  /** Adds the candidates that can still enter the ranking, in order of base rank, and yields after each validation. */
  *addBestCandidates(candidates: readonly WallCandidate[]): Generator<null> {
    const { region, request } = this.#problem
    const rankedCandidates = candidates
      .map((candidate) => ({ candidate, rank: this.#computeBaseRank(candidate) }))
      .sort((a, b) => compareRanks(a.rank, b.rank))
    const evaluatedCounts: Record<Side, number> = { inside: 0, outside: 0 }
    for (const { candidate, rank } of rankedCandidates) {
      const side = region.isOnRamp ? this.sideClassifier.getSideOfCenter(this.#getCenter(candidate)) : 'inside'
      if (evaluatedCounts[side] >= EVALUATIONS_PER_SIDE + request.count || this.#isDominated(rank, side)) continue
      if (this.addCandidate(candidate)) evaluatedCounts[side]++
      yield null
    }
  }

  #getCenter({ pieces }: WallCandidate): Wall['centre'] {
    return pieces.length ? getBoxCenter(getBoundingBox(pieces.map(({ box }) => box))) : this.#problem.region.area.centre
  }

  /**
   * Returns the types that count toward a candidate's cost. A wall with a door or a gate also requires the building
   * that trains the first combat unit, so using that building as a piece adds no cost.
   */
  #getChargedTypes({ pieces, door }: WallCandidate): number[] {
    const { plugType, request } = this.#problem
    const types = [...pieces, ...listParents(pieces)].map(({ type }) => type)
    const producerType = request.set.find((type) => type === plugType.builtBy)
    const hasProducer = request.situation?.standing.some(({ type }) => type === producerType)
    return (door || hasGate(this.#problem)) &&
      producerType !== undefined &&
      !hasProducer &&
      !types.includes(producerType)
      ? [...types, producerType]
      : types
  }

  /**
   * Computes the rank that is known without validation. It is a lower bound: penalties only increase the last element.
   */
  #computeBaseRank(candidate: WallCandidate): Rank {
    const { context, region, plugType, enemySize } = this.#problem
    const { pieces, door, detour = 0 } = candidate
    const cost = this.#getChargedTypes(candidate).reduce(
      (sum, type) => sum + context.rules.units[type].minerals + context.rules.units[type].gas,
      0,
    )
    const centerDistance = getDistance(this.#getCenter(candidate), region.area.centre)
    const level = Math.min(...pieces.map((piece) => piece.level))
    return [
      -detour,
      pieces.length,
      door ? countRequiredPlugs(plugType, door, enemySize) : 0,
      -level,
      cost + centerDistance * PENALTY_PER_OFFSET_PIXEL,
    ]
  }
}
