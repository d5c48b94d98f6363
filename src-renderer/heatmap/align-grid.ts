import { CELL_SIZE, TILE_SIZE } from '../../src-preload/contract/shared-values.ts'
import { formatText } from '../ui/format-text.ts'
import { transposeGrid, type GridFile } from './read-grid.ts'

/** A map's dimensions in tiles. */
interface Size {
  readonly width: number
  readonly height: number
}

export interface Orientation {
  /** True if the grid is indexed `[x, y]`, as is common in BWAPI bots. */
  readonly isXFirst: boolean
  readonly hasBottomOrigin: boolean
}

/** A grid aligned to the map, in row-major order from the top left. */
export interface AlignedGrid extends Size {
  readonly cellSize: number
  readonly values: Float64Array
}

const CELL_SIZES = [TILE_SIZE, CELL_SIZE]

const getGridShape = ({ width, height }: Size, cellSize: number): number[] =>
  [height, width].map((tileCount) => (tileCount * TILE_SIZE) / cellSize)

const findCellSize = (map: Size, shape: readonly number[]): number | undefined =>
  CELL_SIZES.find((size) => `${getGridShape(map, size)}` === `${shape}`)

/** Whether the grid's shape matches `map` only with x as the first axis. Throws if neither axis order matches. */
export function isXFirstRequired({ rows, columns }: GridFile, map: Size): boolean {
  if (findCellSize(map, [rows, columns])) return false
  if (findCellSize(map, [columns, rows])) return true
  const [tileShape, cellShape] = CELL_SIZES.map((size) => {
    const [rowCount, columnCount] = getGridShape(map, size)
    return formatText('importedHeatmap.gridShape', { rowCount, columnCount })
  })
  throw new Error(formatText('importedHeatmap.wrongShape', { rows, columns, tileShape, cellShape }))
}

/** Converts `file` from the given orientation to row-major order from the top left. */
export function alignGrid(file: GridFile, map: Size, { isXFirst, hasBottomOrigin }: Orientation): AlignedGrid {
  const { rows: height, columns: width, values } = isXFirst ? transposeGrid(file) : file
  const flipCellVertically = (cell: number): number => (height - 1 - Math.floor(cell / width)) * width + (cell % width)
  return {
    width,
    height,
    cellSize: (map.width * TILE_SIZE) / width,
    values: hasBottomOrigin ? values.map((_, cell) => values[flipCellVertically(cell)]) : values,
  }
}
