import { computeCentroid } from '../grid/centroid.ts'
import { toCell, getDistance, type WalkCell } from '../grid/coordinates.ts'
import { getSquaredDistance } from '../grid/distances.ts'
import { findNearestCell } from '../grid/nearest-cell.ts'
import type { FrontierCell } from './areas.ts'
import { getSidesByArea, type Barrier } from './barriers.ts'
import { findEntranceCell, findShortestChord, computeChokeWidth } from './choke-geometry.ts'
import type { Obstacle } from './obstacles.ts'
import { findBlockingNeutrals } from './blocking-neutrals.ts'
import type { Choke, PartitionedTerrain } from './terrain.ts'

/** Segments of one frontier that are farther apart than this are separate chokes. */
const MAX_FRONTIER_GAP_CELLS = 17

interface FrontierSegment {
  readonly areas: Choke['areas']
  /** Sorted by descending altitude. */
  readonly cells: WalkCell[]
  readonly endpoints: [WalkCell, WalkCell]
}

type ChokeOutline = Pick<Choke, 'areas' | 'center' | 'ends'> & Partial<Pick<Choke, 'blockedBy'>>

/**
 * Creates a choke for each contiguous segment of `frontier` and for each pair of areas separated by one of `barriers`.
 */
export function findChokes(
  terrain: PartitionedTerrain,
  frontier: readonly FrontierCell[],
  obstacles: readonly Obstacle[],
  barriers: readonly Barrier[],
): Choke[] {
  const getGroundLevel = ([x, y]: WalkCell) => terrain.map.level[y * terrain.width + x]
  return [
    ...splitFrontier(frontier).map((segment) => createSegmentOutline(terrain, segment)),
    ...barriers.flatMap((barrier) => createBarrierOutlines(terrain, barrier)),
  ]
    .sort((a, b) => a.areas[1] - b.areas[1] || a.areas[0] - b.areas[0])
    .map(({ areas, center, ends, blockedBy }, id) => {
      const entrances = [
        findEntranceCell(terrain, center, areas[0]),
        findEntranceCell(terrain, center, areas[1]),
      ] as const
      return {
        id,
        areas,
        center,
        ends,
        width: computeChokeWidth(terrain, center, ends),
        ramp: getGroundLevel(entrances[0]) !== getGroundLevel(entrances[1]),
        blockedBy: blockedBy ?? findBlockingNeutrals(terrain, { areas, center, ends }, obstacles),
      }
    })
}

/**
 * Clusters `frontier` into contiguous segments. A segment starts at its highest-altitude cell, and each further cell
 * extends the nearer of its two endpoints.
 */
function splitFrontier(frontier: readonly FrontierCell[]): FrontierSegment[] {
  const segmentsByPair = new Map<number, FrontierSegment[]>()
  for (const { x, y, a, b } of frontier) {
    const segments = segmentsByPair.get(a * 2 ** 15 + b) ?? []
    if (segments.length === 0) segmentsByPair.set(a * 2 ** 15 + b, segments)
    const cell = [x, y] as const
    if (!segments.some((segment) => extendSegment(segment, cell)))
      segments.push({ areas: [a, b], cells: [cell], endpoints: [cell, cell] })
  }
  return [...segmentsByPair.values()].flat()
}

/** Appends `cell` to `segment` and returns true, unless it is too far from both endpoints. */
function extendSegment({ cells, endpoints }: FrontierSegment, cell: WalkCell): boolean {
  const firstDistance = getChebyshevDistance(endpoints[0], cell)
  const secondDistance = getChebyshevDistance(endpoints[1], cell)
  if (Math.min(firstDistance, secondDistance) > MAX_FRONTIER_GAP_CELLS) return false
  cells.push(cell)
  endpoints[firstDistance < secondDistance ? 0 : 1] = cell
  return true
}

const getChebyshevDistance = (a: WalkCell, b: WalkCell): number =>
  Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]))

function createSegmentOutline(
  { width, altitude }: PartitionedTerrain,
  { areas, cells }: FrontierSegment,
): ChokeOutline {
  const findFarthestCell = (from: WalkCell) =>
    cells.reduce((best, cell) => (getSquaredDistance(cell, from) > getSquaredDistance(best, from) ? cell : best))
  const lastEnd = findFarthestCell(cells[0])
  const firstEnd = findFarthestCell(lastEnd)

  const midpoint = [(firstEnd[0] + lastEnd[0]) / 2, (firstEnd[1] + lastEnd[1]) / 2] as const
  const getAltitude = (cell: WalkCell) => altitude[cell[1] * width + cell[0]]
  const center = cells
    .filter((cell) => getAltitude(cell) === getAltitude(cells[0]))
    .reduce((best, cell) => (getSquaredDistance(cell, midpoint) < getSquaredDistance(best, midpoint) ? cell : best))
  return { areas, center, ends: [firstEnd, lastEnd] }
}

/** Returns one choke outline for each pair of areas that a barrier separates, through its middle part. */
function createBarrierOutlines(terrain: PartitionedTerrain, { blockers }: Barrier): ChokeOutline[] {
  const { width, walkable } = terrain
  const crossings = blockers.flatMap((blocker) => {
    const sides = [...getSidesByArea(terrain, blocker)]
    return sides.flatMap(([a, sideA]) =>
      sides
        .filter(([b]) => a < b)
        .map(([b, sideB]) => ({ ...blocker.obstacle, areas: [a, b] as const, sides: [sideA, sideB] as const })),
    )
  })
  return [...Map.groupBy(crossings, ({ areas }) => areas.join()).values()].flatMap((parts) => {
    const [x, y] = computeCentroid(parts.map(({ position }) => position))
    const { areas, position, sides } = parts.reduce((best, part) =>
      getDistance(part.position, [x, y]) < getDistance(best.position, [x, y]) ? part : best,
    )
    const center = findNearestCell(terrain, toCell(position), (x, y) => walkable[y * width + x] === 1)
    if (!center) return []
    const blockedBy = parts.flatMap(({ neutrals }) => neutrals)
    return { areas, center, ends: findShortestChord(terrain, walkable, center, sides), blockedBy }
  })
}
