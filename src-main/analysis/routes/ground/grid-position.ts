import { toCell, getDistance, type Pixel } from '../../grid/coordinates.ts'
import { findNearestCell } from '../../grid/nearest-cell.ts'
import type { SearchGrid } from '../search/search-grid.ts'
import type { ClearanceGrid } from './clearance-grid.ts'

/** A collision-free point in pixels, and the cell at which searches from or to that point start or end. */
export interface GridPosition {
  readonly point: Pixel
  readonly cell: number
}

/**
 * Connected components smaller than this (32 tiles) are enclosed pockets between obstacles and are avoided as
 * destinations.
 */
const MIN_COMPONENT_CELLS = 512
/**
 * How much farther than the nearest large component a point may be moved in order to share a component with the other
 * endpoint.
 */
const RELOCATION_TOLERANCE_CELLS = 8

export const createGridPosition = (clearance: ClearanceGrid, cell: number): GridPosition => ({
  point: clearance.getCellPoint(cell),
  cell,
})

export const isInLargeComponent = (grid: SearchGrid, cell: number): boolean =>
  grid.components.getComponentSize(cell) >= MIN_COMPONENT_CELLS

export function findNearestPosition(
  clearance: ClearanceGrid,
  point: Pixel,
  isAccepted: (cell: number) => boolean,
): GridPosition | null {
  const { grid } = clearance
  const matchingCell = findNearestCell(
    grid,
    toCell(point),
    (x, y) =>
      grid.isOpen(x, y) && clearance.canStopInCell(grid.getCellIndex(x, y)) && isAccepted(grid.getCellIndex(x, y)),
  )
  return matchingCell && createGridPosition(clearance, grid.getCellIndex(matchingCell[0], matchingCell[1]))
}

/**
 * Returns `point` itself if the unit fits there; otherwise the nearest position in each surrounding connected
 * component, sorted by distance.
 */
export function findCandidatePositions(clearance: ClearanceGrid, point: Pixel): GridPosition[] {
  const adjacentCell = clearance.findAdjacentCell(point)
  if (adjacentCell >= 0) return [{ point, cell: adjacentCell }]

  const { grid } = clearance
  const referencePosition =
    findNearestPosition(clearance, point, (cell) => isInLargeComponent(grid, cell)) ??
    findNearestPosition(clearance, point, () => true)
  if (!referencePosition) return []
  const [x, y] = toCell(point)
  const radius =
    Math.ceil(Math.hypot(grid.getCellX(referencePosition.cell) - x, grid.getCellY(referencePosition.cell) - y)) +
    RELOCATION_TOLERANCE_CELLS
  const nearestByComponent = new Map<number, { readonly position: GridPosition; readonly distancePixels: number }>()
  let [previousCell, componentId] = [-2, -1]
  for (let row = y - radius; row <= y + radius; row++)
    for (let column = x - radius; column <= x + radius; column++) {
      if (!grid.isOpen(column, row) || (column - x) ** 2 + (row - y) ** 2 > radius ** 2) continue
      if (!clearance.canStopInCell(grid.getCellIndex(column, row))) continue
      const position = createGridPosition(clearance, grid.getCellIndex(column, row))
      // Adjacent open cells are in one component.
      if (previousCell !== position.cell - 1 || column === 0)
        componentId = grid.components.getComponentId(position.cell)
      previousCell = position.cell
      const distancePixels = getDistance(position.point, point)
      if (distancePixels < (nearestByComponent.get(componentId)?.distancePixels ?? Infinity))
        nearestByComponent.set(componentId, { position, distancePixels })
    }
  return [...nearestByComponent.values()]
    .sort((a, b) => a.distancePixels - b.distancePixels)
    .map(({ position }) => position)
}

/**
 * Chooses one position for each of `points`, minimizing first the number outside the first point's component and then
 * the total displacement. Returns null if the unit fits nowhere on the map.
 */
export function resolveConnectedPositions(clearance: ClearanceGrid, points: readonly Pixel[]): GridPosition[] | null {
  const { components } = clearance.grid
  const candidatesByPoint = points.map((point) => findCandidatePositions(clearance, point))
  if (candidatesByPoint.some((candidates) => candidates.length === 0)) return null
  let bestPositions: GridPosition[] = []
  let [minDisconnectedCount, minDisplacement] = [Infinity, Infinity]
  for (const firstPosition of candidatesByPoint[0]) {
    const isConnected = ({ cell }: GridPosition): boolean =>
      components.getComponentId(cell) === components.getComponentId(firstPosition.cell)
    const positions = candidatesByPoint.map(
      (candidates) =>
        candidates.find(isConnected) ??
        candidates.find(({ cell }) => isInLargeComponent(clearance.grid, cell)) ??
        candidates[0],
    )
    const disconnectedCount = positions.filter((position) => !isConnected(position)).length
    const displacement = positions.reduce((sum, position, index) => sum + getDistance(position.point, points[index]), 0)
    if (
      disconnectedCount < minDisconnectedCount ||
      (disconnectedCount === minDisconnectedCount && displacement < minDisplacement)
    )
      [bestPositions, minDisconnectedCount, minDisplacement] = [positions, disconnectedCount, displacement]
  }
  return bestPositions
}
