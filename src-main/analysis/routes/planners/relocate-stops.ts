import { CELLS_PER_TILE, getDistance, TILE_SIZE, toTile, type Pixel } from '../../grid/coordinates.ts'
import type { Field } from '../../grid/field.ts'
import { findNearestPosition, type GridPosition } from '../ground/grid-position.ts'
import type { PlanningContext } from '../ground/planning-context.ts'
import type { SearchGrid } from '../search/search-grid.ts'

/** Radius around the goal that is searched for friendly influence. */
const INFLUENCE_SEARCH_RADIUS_TILES = 8

/** For a position `to` inside a do-not-enter zone, returns the nearest position reachable from `from`. */
export function findPositionOutsideZones(
  { clearance }: PlanningContext,
  grid: SearchGrid,
  from: GridPosition,
  to: GridPosition,
): GridPosition {
  const componentId = grid.components.getComponentId(from.cell)
  return (
    findNearestPosition(clearance, to.point, (cell) => grid.components.getComponentId(cell) === componentId) ?? from
  )
}

/**
 * Returns the reachable position in the tile of maximum friendly influence near `goal`, or null if no tile exceeds the
 * goal's own.
 */
export function findMaxInfluencePosition(
  { clearance }: PlanningContext,
  grid: SearchGrid,
  influence: Field,
  goal: GridPosition,
): GridPosition | null {
  const { width, height, values } = influence
  const [goalX, goalY] = toTile(goal.point)
  const componentId = grid.components.getComponentId(goal.cell)
  let bestPosition: GridPosition | null = null
  let maxInfluence = Math.max(0, values[goalY * width + goalX])
  for (
    let y = Math.max(0, goalY - INFLUENCE_SEARCH_RADIUS_TILES);
    y <= Math.min(height - 1, goalY + INFLUENCE_SEARCH_RADIUS_TILES);
    y++
  )
    for (
      let x = Math.max(0, goalX - INFLUENCE_SEARCH_RADIUS_TILES);
      x <= Math.min(width - 1, goalX + INFLUENCE_SEARCH_RADIUS_TILES);
      x++
    ) {
      const [column, row] = [(x + 0.5) * CELLS_PER_TILE, (y + 0.5) * CELLS_PER_TILE]
      const cell = grid.getCellIndex(column, row)
      const point: Pixel = clearance.getCellPoint(cell)
      if (
        values[y * width + x] <= maxInfluence ||
        getDistance(point, goal.point) > INFLUENCE_SEARCH_RADIUS_TILES * TILE_SIZE
      )
        continue
      if (grid.components.getComponentId(cell) !== componentId || !clearance.canStopInCell(cell)) continue
      maxInfluence = values[y * width + x]
      bestPosition = { point, cell }
    }
  return bestPosition
}
