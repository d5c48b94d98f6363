import type { Terrain } from '../../terrain/terrain.ts'
import { createEmptyLayout } from '../check/check-wall.ts'
import { describeMineralWalk } from '../check/plug.ts'
import { getBoxCenter, getUnitSize } from '../geometry/boxes.ts'
import type { Wall, WallKind, WallProgress, WallRequest, WallSearchResult, WallContext } from '../wall.ts'
import { createMessage, joinSentences, type Message } from '../../model/message.ts'
import { describeUnit, describeLength } from '../../model/message-params.ts'
import { generateDetourCandidates } from './detour-search.ts'
import { getDoorExitSize, hasGate } from './exits.ts'
import { GapGraph } from './gap-graph.ts'
import { findSearchRegion, type SearchRegion } from './search-region.ts'
import { createSearchProblem, type WallCandidate, type SearchProblem } from './search-problem.ts'
import { resolveWallRequest, type ResolvedWallRequest, type WallEnvironment } from './request.ts'
import { CycleSearch } from './cycle-search.ts'
import { estimateRushes } from './timing.ts'
import { WallRanking } from './wall-ranking.ts'
import { hasRequiredCreep } from './piece-requirements.ts'

const PROGRESS_INTERVAL_MS = 4
/** Candidates are ranked and validated in batches of this size. */
const CANDIDATE_BATCH_SIZE = 20_000
const NO_WALLS: readonly Wall[] = []

/**
 * Whether a closed wall can leave the player an exit (a gate, or gaps that only workers pass), or `request.mayShutIn`
 * waives that.
 */
function isClosedWallAllowed(problem: SearchProblem): boolean {
  const { request, enemySize, workerSize } = problem
  return request.mayShutIn || hasGate(problem) || workerSize[0] < enemySize[0] || workerSize[1] < enemySize[1]
}

/** Adds separating cycles to `ranking` by ascending piece count. Yields the fraction of piece counts started. */
function* searchCycles(problem: SearchProblem, withDoor: boolean, ranking: WallRanking): Generator<number> {
  const { request, context, nearbyBuildings } = problem
  const graph = new GapGraph(
    problem,
    withDoor ? { maxWidth: request.doorWidth, exitSize: getDoorExitSize(problem) } : null,
  )
  if (!graph.targetMask) {
    ranking.addCandidate({ kind: 'closed', pieces: [] })
    return
  }
  const isGate = ({ type }: { type: number }): boolean => context.wallRules.gateTypes.includes(type)
  const needsGate = !withDoor && hasGate(problem) && ![...nearbyBuildings.values()].some(isGate)
  const maxPieceCount = Math.min(request.maxPieces, request.set.length)
  for (
    let pieceCount = request.situation ? 0 : 1;
    pieceCount <= maxPieceCount && ranking.unfilledSides.length;
    pieceCount++
  ) {
    const progressFraction = pieceCount / (maxPieceCount + 1)
    let candidates: WallCandidate[] = []
    const flushCandidates = function* (): Generator<number> {
      for (const steps = ranking.addBestCandidates(candidates); !steps.next().done;) yield progressFraction
      candidates = []
    }
    const search = new CycleSearch(graph, request.set, pieceCount, withDoor)
    const { unfilledSides } = ranking
    if (unfilledSides.length === 1)
      search.excludePlacements(
        ({ box }) => ranking.sideClassifier.getSideOfCenter(getBoxCenter(box)) !== unfilledSides[0],
      )
    for (const candidate of search.generateCandidates()) {
      if (!candidate) yield progressFraction
      else if ((!needsGate || candidate.pieces.some(isGate)) && hasRequiredCreep(problem, candidate.pieces)) {
        // Until one wall exists, validate each candidate immediately so that it can be shown, regardless of rank.
        if (!ranking.walls.length) {
          ranking.addCandidate(candidate)
          yield progressFraction
        } else if (candidates.push(candidate) === CANDIDATE_BATCH_SIZE) yield* flushCandidates()
      }
    }
    yield* flushCandidates()
  }
}

function* searchDetours(problem: SearchProblem, ranking: WallRanking): Generator<number> {
  let progressFraction = 0
  for (const candidate of generateDetourCandidates(problem, ranking.sideClassifier)) {
    if (candidate) {
      ranking.addCandidate(candidate)
      progressFraction = candidate.pieces.length / (problem.request.maxPieces + 1)
    }
    yield progressFraction
  }
}

/** Searches each goal in order until one produces a wall. Yields progress after every step. */
function* searchGoals(
  terrain: Terrain,
  context: WallContext,
  request: ResolvedWallRequest,
  region: SearchRegion,
): Generator<WallProgress> {
  let problem = createSearchProblem(terrain, context, request, region)
  const goals: WallKind[] = request.goal
    ? [request.goal]
    : isClosedWallAllowed(problem)
      ? ['closed', 'door', 'detour']
      : ['door', 'detour']
  for (const [goalIndex, kind] of goals.entries()) {
    yield { done: goalIndex / goals.length, walls: NO_WALLS }
    // A detour at a natural passes around its town hall, so the region must include that building.
    if (kind === 'detour' && request.place === 'natural' && !region.plannedTownHall)
      problem = createSearchProblem(
        terrain,
        context,
        request,
        findSearchRegion(terrain, context, request, true) ?? region,
      )
    const ranking = new WallRanking(problem)
    const steps = kind === 'detour' ? searchDetours(problem, ranking) : searchCycles(problem, kind === 'door', ranking)
    for (const progressFraction of steps)
      yield { done: (goalIndex + progressFraction) / goals.length, walls: ranking.walls }
    if (ranking.walls.length) return yield { done: 1, walls: ranking.walls }
  }
}

const describeCliffNote = ({ rules, wallRules }: WallContext, enemyType: number): Message | false =>
  wallRules.cliffCrossingTypes.includes(enemyType) &&
  createMessage('wallSearch.cliffNote', { enemy: describeUnit(rules.units[enemyType]) })

function describeSummary(
  context: WallContext,
  request: ResolvedWallRequest,
  bestWall: Wall | undefined,
  isComplete: boolean,
): Message {
  const { rules } = context
  const { maxPieces, reach, goal } = request
  const enemy = describeUnit(rules.units[request.against])
  const usesCells = Boolean(rules.countsInTiles)
  if (!bestWall && !isComplete) return createMessage('wallSearch.timeout')
  if (!bestWall) return createMessage('wallSearch.none', { goal: goal ?? 'any', maxPieces, reach, usesCells, enemy })
  const detour = createMessage('wallSearch.detour', { length: describeLength(rules, bestWall.detour ?? 0) })
  const result = {
    closed: createMessage('wallSearch.closed', { enemy }),
    door: createMessage('wallSearch.door', { width: describeLength(rules, bestWall.door?.gap ?? 0), enemy }),
    detour: goal
      ? detour
      : joinSentences(createMessage('wallSearch.noneEvenWithDoor', { maxPieces, reach, usesCells, enemy }), detour),
  }[bestWall.kind]
  return joinSentences(
    result,
    bestWall.door && describeMineralWalk(rules.units[request.against]),
    describeCliffNote(context, request.against),
    !isComplete && createMessage('wallSearch.incomplete'),
  )
}

/**
 * Searches for the best walls at `partialRequest.place`. Yields progress every few milliseconds and runs only while
 * resumed; stop iterating to cancel.
 */
export function* findWalls(
  environment: WallEnvironment,
  partialRequest: WallRequest,
): Generator<WallProgress, WallSearchResult> {
  const startTime = performance.now()
  const { terrain, rules, wallRules } = environment
  const request = resolveWallRequest(environment, partialRequest)
  const { start, situation } = request
  const context: WallContext = { map: situation?.map ?? terrain.map, rules, wallRules, start, gone: situation?.gone }
  const createEmptyResult = (message: Message): WallSearchResult => ({
    status: 'none',
    complete: true,
    message,
    place: null,
    walls: [],
  })
  const isAtChoke = typeof request.place === 'string'
  if (isAtChoke && createEmptyLayout(context).isBlocked(getUnitSize(rules.units[request.against])))
    return createEmptyResult(
      joinSentences(
        createMessage('wallSearch.notNeeded', { enemy: describeUnit(rules.units[request.against]) }),
        describeCliffNote(context, request.against),
      ),
    )
  const region = findSearchRegion(terrain, context, request)
  if (!region)
    return createEmptyResult(
      isAtChoke
        ? createMessage('wallSearch.noChoke', { place: request.place })
        : createMessage('wallSearch.unreachable'),
    )
  yield { done: 0, walls: NO_WALLS }

  let [isComplete, lastReportTime] = [true, performance.now()]
  let walls = NO_WALLS
  for (const progress of searchGoals(terrain, context, request, region)) {
    const now = performance.now()
    const isFirstWall = progress.walls.length > 0 && !walls.length
    walls = progress.walls
    isComplete = progress.done === 1 || now - startTime < request.timeLimit
    if (!isComplete) break
    if (!isFirstWall && now - lastReportTime < PROGRESS_INTERVAL_MS) continue
    yield progress
    lastReportTime = performance.now()
  }
  return {
    status: walls.length ? 'found' : isComplete ? 'none' : 'timeout',
    complete: isComplete,
    message: describeSummary(context, request, walls.at(0), isComplete),
    place: region.area,
    walls,
  }
}

/**
 * Returns the result of `request` without a search, if it differs from `previousRequest` only by an enemy type of the
 * same size: the walls are then the same, and only the rush times differ. Otherwise returns null.
 */
export function reuseWallSearch(
  environment: WallEnvironment,
  request: WallRequest,
  previousRequest: WallRequest,
  previousResult: WallSearchResult,
): WallSearchResult | null {
  const { terrain, rules, wallRules } = environment
  if (request.situation || request.against === previousRequest.against || !previousResult.complete) return null
  const resolvedRequest = resolveWallRequest(environment, request)
  const getGeometryKey = ({ against, ...fields }: WallRequest): string =>
    JSON.stringify([fields, getUnitSize(rules.units[against])])
  if (!previousResult.walls.length || getGeometryKey(request) !== getGeometryKey(previousRequest)) return null
  const context: WallContext = { map: terrain.map, rules, wallRules, start: request.start }
  const walls = previousResult.walls.map(({ timing, ...wall }) => ({
    ...wall,
    timing: { ...timing, rushes: estimateRushes(context, request, timing.rushes, timing.completed) },
  }))
  return { ...previousResult, walls, message: describeSummary(context, resolvedRequest, walls[0], true) }
}
