import { TILE_SIZE } from '../../grid/coordinates.ts'
import { hasOverlap } from '../../grid/rectangles.ts'
import { createLinkBlockers } from '../check/gaps.ts'
import { createCenteredBox } from '../geometry/boxes.ts'
import type { ObstacleLayout } from '../geometry/obstacle-layout.ts'
import { isTight, measureGap } from '../geometry/links.ts'
import type { WallCandidate, SearchProblem } from './search-problem.ts'
import type { SideClassifier } from './side-classifier.ts'
import { hasPlacementConflict, getBuildingsKey, type Placement } from './placements.ts'
import { hasRequiredCreep } from './piece-requirements.ts'
import { LatticePathfinder, type PathObstacles, type LatticePath } from './lattice-pathfinder.ts'

/** The number of states of each group (all, and anchored) kept for the next iteration. */
const BEAM_WIDTH = 6
/** The minimum path length that a layout must add, and that each of its pieces must contribute. */
const MIN_DETOUR_PIXELS = TILE_SIZE / 2
const MIN_PIECE_GAIN_PIXELS = TILE_SIZE / 4
/** Computing a heuristic field for one state is faster overall once this many placements extend that state. */
const MIN_PLACEMENTS_FOR_HEURISTIC = 16

interface BeamState {
  readonly pieces: readonly Placement[]
  readonly layout: ObstacleLayout
  readonly path: LatticePath
}

/**
 * Returns the placements that overlap a state's path and either are its first piece, are tight to one of its pieces, or
 * are anchored (tight to an existing obstacle).
 */
function findBlockingPlacements(
  { pieces, path }: BeamState,
  problem: SearchProblem,
  sideClassifier: SideClassifier,
  anchoredPlacements: ReadonlySet<Placement>,
): Placement[] {
  const { context, placements, enemySize, request } = problem
  const pathBoxes = path.nodes
    .filter((_, index) => index % 2 === 0)
    .map((node) => createCenteredBox(sideClassifier.lattice.getCenter(node), enemySize))
  const countRemaining = (type: number): number =>
    request.set.filter((setType) => setType === type).length - pieces.filter((piece) => piece.type === type).length
  const availableTypes = new Set(request.set.filter((type) => countRemaining(type) > 0))
  return placements.filter(
    (placement) =>
      availableTypes.has(placement.type) &&
      (!pieces.length ||
        anchoredPlacements.has(placement) ||
        pieces.some((piece) =>
          isTight(measureGap(piece.box, placement.box, context.rules.hasRoundUnits), enemySize),
        )) &&
      pathBoxes.some((box) => hasOverlap(box, placement.box)) &&
      !pieces.some((piece) => hasPlacementConflict(piece, placement)) &&
      hasRequiredCreep(problem, [...pieces, placement]),
  )
}

/**
 * Beam search that repeatedly adds the piece that lengthens the enemy's path most. Yields null between candidates so
 * that the caller can check the time limit.
 */
export function* generateDetourCandidates(
  problem: SearchProblem,
  sideClassifier: SideClassifier,
): Generator<WallCandidate | null> {
  const { baseLayout, enemySize, exitSize, request } = problem
  const pathfinder = new LatticePathfinder(sideClassifier, problem.region)
  const createPathObstacles = (pieces: readonly Placement[], layout: ObstacleLayout): PathObstacles => ({
    pieces: pieces.map(({ box }) => box),
    gapBlockers: layout.placedLinks
      .filter((link) => link.nodeA >= baseLayout.nodeCount && isTight(link, enemySize))
      .flatMap(createLinkBlockers),
  })
  const isEveryPieceRequired = ({ pieces, layout, path }: BeamState): boolean =>
    pieces.every((piece) => {
      const otherPieces = pieces.filter((otherPiece) => otherPiece !== piece)
      const pathWithoutPiece = pathfinder.findPath(
        createPathObstacles(otherPieces, layout.removeObstacles([piece.box])),
      )
      return !!pathWithoutPiece && pathWithoutPiece.length + MIN_PIECE_GAIN_PIXELS <= path.length
    })
  const basePath = pathfinder.findPath(createPathObstacles([], baseLayout))
  if (!basePath) return
  const anchoredPlacements = new Set(
    problem.placements.filter(({ box }) =>
      baseLayout
        .findLinksFrom(box, baseLayout.nodeCount, Math.max(...enemySize))
        .some((link) => isTight(link, enemySize)),
    ),
  )

  let beam: BeamState[] = [{ pieces: [], layout: baseLayout, path: basePath }]
  for (let pieceCount = 1; pieceCount <= request.maxPieces; pieceCount++) {
    const stateByKey = new Map<string, BeamState | null>()
    for (const state of beam) {
      const placements = findBlockingPlacements(state, problem, sideClassifier, anchoredPlacements)
      const heuristic =
        placements.length >= MIN_PLACEMENTS_FOR_HEURISTIC
          ? pathfinder.computeHeuristic(createPathObstacles(state.pieces, state.layout))
          : undefined
      for (const placement of placements) {
        yield null
        const pieces = [...state.pieces, placement]
        if (stateByKey.has(getBuildingsKey(pieces))) continue
        const layout = state.layout.addObstacles([placement.box])
        const path = layout.isBlocked(exitSize)
          ? null
          : pathfinder.findPath(createPathObstacles(pieces, layout), heuristic)
        stateByKey.set(getBuildingsKey(pieces), path && { pieces, layout, path })
      }
    }
    const rankedStates = [...stateByKey.values()]
      .flatMap((state) => state ?? [])
      .sort((a, b) => b.path.length - a.path.length)
    // A line that starts at an obstacle may add no path length until it has more pieces, so anchored states have
    // separate beam slots.
    const anchoredStates = rankedStates.filter(({ pieces }) => anchoredPlacements.has(pieces[0]))
    beam = [...new Set([...rankedStates.slice(0, BEAM_WIDTH), ...anchoredStates.slice(0, BEAM_WIDTH)])]
    for (const state of beam) {
      const detour = Math.round(state.path.length - basePath.length)
      yield detour >= MIN_DETOUR_PIXELS && isEveryPieceRequired(state)
        ? { kind: 'detour', pieces: state.pieces, detour }
        : null
    }
  }
}
