import { hasTrait } from '../../model/unit-types.ts'
import { getGapX, getGapY } from '../../grid/outlines.ts'
import { getDistance, TILE_SIZE, type Pixel } from '../../grid/coordinates.ts'
import { isPowered } from '../check/supports.ts'
import { getFootprintCenter, getBoxCenter } from '../geometry/boxes.ts'
import type { ObstacleLayout } from '../geometry/obstacle-layout.ts'
import type { Obstacle } from '../geometry/obstacles.ts'
import { findExitGate } from './exits.ts'
import type { SearchProblem, WallCandidate } from './search-problem.ts'
import type { SideLookup } from './side-classifier.ts'
import { hasPlacementConflict, type Placement } from './placements.ts'

/**
 * The preferred distance of a power source behind the wall: out of enemy range, with space for defenses in front of it.
 */
const IDEAL_POWER_DISTANCE_PIXELS = 5 * TILE_SIZE
/** The number of top-ranked power source placements to try. */
const MAX_POWER_ATTEMPTS = 12

/** Whether `pieces` can be built in an order in which each has creep from a fixed building or an earlier piece. */
export function hasRequiredCreep(
  { context, creepCoverage, offCreepPlacements, fixedBuildings }: SearchProblem,
  pieces: readonly Placement[],
): boolean {
  if (!pieces.some((piece) => offCreepPlacements.has(piece))) return true
  const hasInitialSource = pieces.some(
    (piece) => !offCreepPlacements.has(piece) && hasTrait(context.rules.units[piece.type], 'spreadsCreep'),
  )
  return hasInitialSource && creepCoverage.sortByCreepDependency(fixedBuildings, pieces).length === pieces.length
}

function getUnpoweredPieces({ context, fixedBuildings }: SearchProblem, pieces: readonly Placement[]): Placement[] {
  return pieces.filter(
    (piece) =>
      hasTrait(context.rules.units[piece.type], 'needsPower') &&
      !isPowered(context, piece, [...fixedBuildings, ...pieces]),
  )
}

/**
 * Returns the inside placements from which one source powers the most unpowered `pieces`, at least one tile from every
 * piece. Sorted best first.
 */
function findPowerPlacements(
  problem: SearchProblem,
  pieces: readonly Placement[],
  center: Pixel,
  getSide: SideLookup,
): Placement[] {
  const { context, powerPlacements, region } = problem
  const unpoweredPieces = getUnpoweredPieces(problem, pieces)
  const isClearOfPieces = (placement: Placement): boolean =>
    pieces.every(
      (piece) =>
        !hasPlacementConflict(piece, placement) &&
        Math.max(getGapX(piece.box, placement.box), getGapY(piece.box, placement.box)) >= TILE_SIZE,
    )
  const computeCost = (placement: Placement): number => {
    const point = getFootprintCenter(context.rules, placement)
    return (
      Math.abs(getDistance(point, center) - IDEAL_POWER_DISTANCE_PIXELS) +
      region.insideDistances.getDistanceNear(point) / 4
    )
  }
  const insidePlacements = powerPlacements.filter((placement) => getSide(getBoxCenter(placement.box)) === 'inside')
  const placementsByPoweredCount = Map.groupBy(insidePlacements, (placement) =>
    unpoweredPieces.reduce((count, piece) => count + Number(isPowered(context, piece, [placement])), 0),
  )
  for (let poweredCount = unpoweredPieces.length; poweredCount > 0; poweredCount--) {
    const placements = placementsByPoweredCount.get(poweredCount)?.filter(isClearOfPieces) ?? []
    if (placements.length > 0)
      return placements
        .map((placement) => ({ placement, cost: computeCost(placement) }))
        .sort((a, b) => a.cost - b.cost)
        .map(({ placement }) => placement)
  }
  return []
}

/** Returns the additional power sources that `candidate` needs, chosen greedily, or null if they do not fit. */
export function findPowerSources(
  problem: SearchProblem,
  candidate: WallCandidate,
  layout: ObstacleLayout,
  boxes: readonly Obstacle[],
  center: Pixel,
  getSide: SideLookup,
): Placement[] | null {
  const sources: Placement[] = []
  const leavesExit = (placement: Placement): boolean =>
    findExitGate(problem, candidate, layout.addObstacles([...sources, placement].map(({ box }) => box)), boxes) !==
    undefined
  for (
    let pieces = candidate.pieces;
    getUnpoweredPieces(problem, pieces).length > 0;
    pieces = [...candidate.pieces, ...sources]
  ) {
    const source = findPowerPlacements(problem, pieces, center, getSide).slice(0, MAX_POWER_ATTEMPTS).find(leavesExit)
    if (!source) return null
    sources.push(source)
  }
  return sources
}
