// Converts the game's cells, which count from the bottom left, to the grids of `MapData`, which count from the top left.
import { CELLS_PER_TILE, TILE_SIZE } from '../../../grid/coordinates.ts'
import { MAX_GROUND_LEVEL, type MapData } from '../../../model/map-data.ts'
import type { MapHeader } from './map-file.ts'
import { BUILDABLE, HALF_WALKABLE, SIGHT_BLOCKER } from './pathing.ts'

type TerrainGrids = Pick<MapData, 'walkable' | 'level' | 'buildable' | 'groundHeight'>

/** The minimum number of walkable cells for a cliff level to count as a ground level. A reaper ledge has fewer. */
const MIN_PLATEAU_CELLS = 200
const DIAGONAL_DIRECTIONS = [1, -1].flatMap((dx) => [1, -1].map((dy) => [dx, dy]))

/** Converts between the index of a cell and that of its tile, in either direction. */
export const flipIndex = (index: number, width: number, height: number): number =>
  (height - 1 - Math.floor(index / width)) * width + (index % width)

/** `bounds` are in cells, and `height` is the map's. */
export const toPlayableExtent = (
  { left, bottom, right, top }: MapHeader['playable'],
  height: number,
): MapData['playable'] => [
  [left * TILE_SIZE, (height - top) * TILE_SIZE],
  [right * TILE_SIZE, (height - bottom) * TILE_SIZE],
]

/**
 * Builds the terrain grids from `cells`, the result of `computePathing`. One game cell is one tile. `getCliffLevel` takes
 * an index into `cells`, and `lowGroundLevel` is the cliff level that becomes ground level 0.
 */
export function buildGrids(
  cells: Uint8Array,
  width: number,
  getCliffLevel: (cell: number) => number,
  lowGroundLevel: number,
): TerrainGrids {
  const height = cells.length / width
  const walkCellsPerRow = width * CELLS_PER_TILE
  const walkable = new Uint8Array(cells.length * CELLS_PER_TILE ** 2)
  const level = new Uint8Array(walkable.length)
  const buildable = new Uint8Array(cells.length)
  const groundHeight = new Uint8Array(cells.length)
  for (let y = 0; y < height; y++) {
    const rowOffset = y * CELLS_PER_TILE * walkCellsPerRow
    for (let x = 0; x < width; x++) {
      const cell = (height - 1 - y) * width + x
      const groundLevel = Math.max(0, Math.min(MAX_GROUND_LEVEL, getCliffLevel(cell) - lowGroundLevel))
      buildable[y * width + x] = Number(cells[cell] === BUILDABLE)
      groundHeight[y * width + x] = 2 * groundLevel + Number(cells[cell] === SIGHT_BLOCKER)
      for (let index = rowOffset + x * CELLS_PER_TILE; index < rowOffset + (x + 1) * CELLS_PER_TILE; index++) {
        walkable[index] = Number(cells[cell] > HALF_WALKABLE)
        level[index] = groundLevel
      }
    }
    for (let subrow = 1; subrow < CELLS_PER_TILE; subrow++) {
      for (const grid of [walkable, level])
        grid.copyWithin(rowOffset + subrow * walkCellsPerRow, rowOffset, rowOffset + walkCellsPerRow)
    }
  }
  openHalfWalkableCells(cells, width, walkable)
  return { walkable, level, buildable, groundHeight }
}

/**
 * Marks the ramp-side triangle of each `HALF_WALKABLE` cell as walkable. Otherwise a main's ramp would be too narrow
 * for a tank.
 */
function openHalfWalkableCells(cells: Uint8Array, width: number, walkable: Uint8Array): void {
  const height = cells.length / width
  for (let cell = cells.indexOf(HALF_WALKABLE); cell >= 0; cell = cells.indexOf(HALF_WALKABLE, cell + 1)) {
    // The diagonal edge continues through the next `HALF_WALKABLE` cell, and the ramp lies on one side of it.
    const isRampDirection = ([dx, dy]: readonly number[]): boolean =>
      cells[cell + dx] > HALF_WALKABLE &&
      cells[cell - dy * width] > HALF_WALKABLE &&
      [1, -1].some((sign) => cells[cell + sign * (dx + dy * width)] === HALF_WALKABLE)
    const rampDirection = DIAGONAL_DIRECTIONS.find(isRampDirection)
    if (!rampDirection) continue
    const [dx, dy] = rampDirection
    const [left, top] = [cell % width, height - 1 - Math.floor(cell / width)].map((tiles) => tiles * CELLS_PER_TILE)
    const centerOffset = (CELLS_PER_TILE - 1) / 2
    for (let y = 0; y < CELLS_PER_TILE; y++) {
      for (let x = 0; x < CELLS_PER_TILE; x++) {
        if ((x - centerOffset) * dx + (y - centerOffset) * dy >= 0)
          walkable[(top + y) * width * CELLS_PER_TILE + left + x] = 1
      }
    }
  }
}

/**
 * Returns the cliff level that maps to low ground. With more than five levels the lowest are merged, because mains are
 * on the highest.
 */
export function findLowGroundLevel(cells: Uint8Array, getCliffLevel: (cell: number) => number): number {
  const cellCountsByLevel: number[] = []
  for (let cell = 0; cell < cells.length; cell++) {
    if (cells[cell] > HALF_WALKABLE)
      cellCountsByLevel[getCliffLevel(cell)] = (cellCountsByLevel[getCliffLevel(cell)] ?? 0) + 1
  }
  const isPlateau = (cellCount: number): boolean => cellCount >= MIN_PLATEAU_CELLS
  return Math.max(
    1,
    cellCountsByLevel.findIndex(isPlateau),
    cellCountsByLevel.findLastIndex(isPlateau) - MAX_GROUND_LEVEL,
  )
}
