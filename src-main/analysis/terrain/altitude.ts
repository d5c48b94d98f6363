import { CELL_SIZE } from '../grid/coordinates.ts'
import { computeDistanceTransform } from '../grid/distance-transform.ts'
import { findRoot } from '../grid/union-find.ts'
import { erodeMasks, FULL_TILE_MASK, unpackCells, type TileMasks } from './tile-masks.ts'

// An unwalkable component is a lake (BWEM's term) if it is within these size limits and away from the map edge;
// otherwise it is sea.
const MAX_LAKE_CELLS = 300
const MAX_LAKE_EXTENT_CELLS = 32
const MIN_LAKE_EDGE_MARGIN_CELLS = 2

/** Dilates unwalkable terrain by one cell, except into buildable tiles. Returns the resulting walkability grid. */
export function dilateObstacles(walkable: TileMasks, buildable: Uint8Array): Uint8Array {
  const eroded = erodeMasks(walkable, FULL_TILE_MASK)
  for (let tile = 0; tile < buildable.length; tile++) if (buildable[tile]) eroded.masks[tile] = FULL_TILE_MASK
  return unpackCells(eroded)
}

/** Returns each cell's altitude: the distance in pixels to the nearest sea cell. */
export function computeAltitude(walkable: Uint8Array, width: number): Int16Array {
  return computeDistanceTransform(fillLakes(walkable, width), width, CELL_SIZE)
}

/**
 * Finds the unwalkable runs of each row and groups them into 4-connected components with union-find. `ends` are
 * exclusive.
 */
function findUnwalkableRuns(walkable: Uint8Array, width: number) {
  const [starts, ends, rows, parent]: number[][] = [[], [], [], []]
  for (let y = 0, aboveRun = 0; y * width < walkable.length; y++) {
    const cells = walkable.subarray(y * width, (y + 1) * width)
    const firstRunOfRow = starts.length
    for (let start = cells.indexOf(0); start >= 0;) {
      const walkableIndex = cells.indexOf(1, start)
      const end = walkableIndex < 0 ? width : walkableIndex
      const run = starts.length
      starts.push(start)
      ends.push(end)
      rows.push(y)
      parent.push(run)
      while (aboveRun < firstRunOfRow && ends[aboveRun] <= start) aboveRun++
      for (let adjacentRun = aboveRun; adjacentRun < firstRunOfRow && starts[adjacentRun] < end; adjacentRun++) {
        const a = findRoot(parent, run)
        const b = findRoot(parent, adjacentRun)
        parent[Math.max(a, b)] = Math.min(a, b)
      }
      start = cells.indexOf(0, end)
    }
    aboveRun = firstRunOfRow
  }
  return { starts, ends, rows, parent }
}

/** Returns a grid that is 0 for sea cells and 1 for walkable and lake cells. */
function fillLakes(walkable: Uint8Array, width: number): Uint8Array {
  const height = walkable.length / width
  const { starts, ends, rows, parent } = findUnwalkableRuns(walkable, width)
  // A component's root is its first run, so the root's row is the component's top row.
  const [lefts, rights, bottoms] = [starts.slice(), ends.slice(), rows.slice()]
  const sizes = new Int32Array(starts.length)
  for (let run = 0; run < starts.length; run++) {
    const component = findRoot(parent, run)
    sizes[component] += ends[run] - starts[run]
    lefts[component] = Math.min(lefts[component], starts[run])
    rights[component] = Math.max(rights[component], ends[run])
    bottoms[component] = rows[run]
  }

  const nonSeaCells = walkable.slice()
  for (let run = 0; run < starts.length; run++) {
    const component = findRoot(parent, run)
    if (sizes[component] > MAX_LAKE_CELLS) continue
    const extent = Math.max(rights[component] - 1 - lefts[component], bottoms[component] - rows[component])
    const margin = Math.min(
      lefts[component],
      rows[component],
      width - rights[component],
      height - 1 - bottoms[component],
    )
    if (extent <= MAX_LAKE_EXTENT_CELLS && margin >= MIN_LAKE_EDGE_MARGIN_CELLS)
      nonSeaCells.fill(1, rows[run] * width + starts[run], rows[run] * width + ends[run])
  }
  return nonSeaCells
}
