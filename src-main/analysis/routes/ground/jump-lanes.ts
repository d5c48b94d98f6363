// A lane is a shortest line of anchor points across a cliff. It has no width, so a path that enters one must cross the
// cliff, and the ordinary searches can plan jumps.
import type { MapData } from '../../model/map-data.ts'
import { STEP_X } from '../search/directions.ts'
import { releaseArray } from '../search/release-array.ts'
import type { ClearanceGrid } from './clearance-grid.ts'
import { isJump } from './cliff-jumps.ts'

/** The minimum distance along a cliff between the middles of two lanes. */
const MIN_LANE_SPACING_CELLS = 4
/** The integer length of a step in each direction. */
const STEP_COSTS = [2, 2, 2, 2, 3, 3, 3, 3]
/** A path ends at this cost, which is 8 tiles. No cliff is half as wide. */
const MAX_COST = 64

/** Shortest paths from the ground onto the cliffs. */
interface PathForest {
  /** For each cell on a path but its first, the direction of the step that reaches it. */
  readonly directions: Uint8Array
  /** Pairs of adjacent cells whose paths start on different levels, indexed by the cost of the joined path. */
  readonly crossingsByCost: readonly number[][]
}

/**
 * Returns the cells of as many lanes as fit side by side, preferring short ones. `ground` is the unit's configuration
 * space without cliffs, and `cliffCells` is 1 where it fits on the ground or over a cliff.
 */
export function findLaneCells(map: MapData, ground: ClearanceGrid, cliffCells: Uint8Array): Set<number> {
  const { grid, regularCells } = ground
  const { width, offsets } = grid
  const { directions, crossingsByCost } = growPathForest(map, ground, cliffCells)
  const listPathCells = (cell: number): number[] => {
    const cells = [cell]
    while (!regularCells[cell]) cells.push((cell -= offsets[directions[cell]]))
    return cells
  }
  const laneCells = new Set<number>()
  const [cellsNearLaneMiddles, adjacentCells] = [new Uint8Array(cliffCells.length), new Uint8Array(cliffCells.length)]
  const crossings = crossingsByCost.flat()
  for (let index = 0; index < crossings.length; index += 2) {
    const middle = crossings[index]
    if (cellsNearLaneMiddles[middle]) continue
    const path = listPathCells(middle)
      .reverse()
      .concat(listPathCells(crossings[index + 1]))
    const cells: number[] = []
    for (let step = 1; step < path.length; step++) {
      const dx = grid.getCellX(path[step]) - grid.getCellX(path[step - 1])
      // A diagonal step needs both of its side cells.
      for (const cell of [path[step], path[step] - dx, path[step - 1] + dx]) if (!regularCells[cell]) cells.push(cell)
    }
    if (cells.some((cell) => adjacentCells[cell]) || !isJump(map, path)) continue
    for (const cell of cells) {
      laneCells.add(cell)
      setCellAndNeighbors(adjacentCells, width, cell, 1)
    }
    for (let dy = 1 - MIN_LANE_SPACING_CELLS; dy < MIN_LANE_SPACING_CELLS; dy++)
      for (let dx = 1 - MIN_LANE_SPACING_CELLS; dx < MIN_LANE_SPACING_CELLS; dx++)
        cellsNearLaneMiddles[middle + dy * width + dx] = 1
  }
  for (const values of [directions, cellsNearLaneMiddles, adjacentCells]) releaseArray(values)
  return laneCells
}

/** Diagonal neighbors are not set. */
function setCellAndNeighbors(values: Uint8Array, width: number, cell: number, value: number): void {
  values[cell] = values[cell - 1] = values[cell + 1] = values[cell - width] = values[cell + width] = value
}

/** Dijkstra's algorithm with a bucket for each cost, from all ground at once. */
function growPathForest(map: MapData, { grid, regularCells }: ClearanceGrid, cliffCells: Uint8Array): PathForest {
  const { width, open, offsets } = grid
  const passableCells = cliffCells.slice()
  const costs = new Uint8Array(open.length).fill(MAX_COST)
  const [directions, levels] = [new Uint8Array(open.length), map.level.slice()]
  const cellsByCost = Array.from({ length: MAX_COST }, (): number[] => [])
  const crossingsByCost = Array.from({ length: 2 * MAX_COST + 2 }, (): number[] => [])
  for (let cell = 0; cell < open.length; cell++) {
    // A narrow gap's anchor points are not in line with a lane's.
    if (open[cell] > regularCells[cell]) setCellAndNeighbors(passableCells, width, cell, 0)
    if (cliffCells[cell] <= open[cell]) continue
    for (let direction = 0; direction < offsets.length; direction++) {
      const source = cell + offsets[direction]
      if (!regularCells[source] || costs[source] === 0) continue
      costs[source] = 0
      cellsByCost[0].push(source)
    }
  }
  for (const source of cellsByCost[0]) passableCells[source] = 1

  for (let cost = 0; cost < MAX_COST; cost++)
    for (const cell of cellsByCost[cost])
      for (let direction = 0; direction < offsets.length && costs[cell] === cost; direction++) {
        const target = cell + offsets[direction]
        const dx = STEP_X[direction]
        if (regularCells[target] || !(passableCells[target] & passableCells[cell + dx] & passableCells[target - dx]))
          continue
        const targetCost = cost + STEP_COSTS[direction]
        if (targetCost < costs[target]) {
          costs[target] = targetCost
          directions[target] = direction
          levels[target] = levels[cell]
          cellsByCost[targetCost].push(target)
        } else if (costs[target] <= cost && levels[target] !== levels[cell])
          crossingsByCost[targetCost + costs[target]].push(cell, target)
      }
  for (const values of [passableCells, costs, levels]) releaseArray(values)
  return { directions, crossingsByCost }
}
