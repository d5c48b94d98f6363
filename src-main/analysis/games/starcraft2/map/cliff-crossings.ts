import { CELLS_PER_TILE } from '../../../grid/coordinates.ts'
import type { MapLayers } from './map-file.ts'
import { applyFootprints, listPlates, BUILDABLE, HALF_WALKABLE } from './pathing.ts'

/** A cliff of one level is at most this many cells wide, measured from a cell on it to either side. */
const MAX_HALF_WIDTH_CELLS = 2

/**
 * Returns `walkable` with the cliffs opened that a Reaper or a Colossus crosses: those between pathable ground one
 * level apart, unless the map paints them or puts scenery on them. `cells` is the result of `computePathing`.
 */
export function computeCliffWalkable(
  layers: MapLayers,
  cells: Uint8Array,
  getCliffLevel: (cell: number) => number,
  walkable: Uint8Array,
): Uint8Array {
  const { width, flags, noWalkLayers } = layers
  const clearCells = new Uint8Array(cells.length).fill(BUILDABLE)
  applyFootprints(layers, [...layers.doodads, ...listPlates(layers)], clearCells)
  const isBareCliff = (cell: number): boolean =>
    cells[cell] <= HALF_WALKABLE &&
    (flags[cell] & 1) === 1 &&
    getCliffLevel(cell) > 0 &&
    clearCells[cell] > HALF_WALKABLE &&
    noWalkLayers.every((layer) => !layer[cell])
  return openCliffs({ cells, width, getCliffLevel, isBareCliff }, walkable)
}

interface CliffGrid {
  readonly cells: Uint8Array
  readonly width: number
  readonly getCliffLevel: (cell: number) => number
  readonly isBareCliff: (cell: number) => boolean
}

/** Returns a copy of `walkable` in which the bare cliffs between pathable ground one level apart are open. */
export function openCliffs({ cells, width, getCliffLevel, isBareCliff }: CliffGrid, walkable: Uint8Array): Uint8Array {
  const height = cells.length / width
  const findLevelBeyond = (cell: number, step: number): number => {
    for (let distance = 1; distance <= MAX_HALF_WIDTH_CELLS; distance++) {
      if (cells[cell + distance * step] > HALF_WALKABLE) return getCliffLevel(cell + distance * step)
      if (!isBareCliff(cell + distance * step)) break
    }
    return NaN
  }
  const result = walkable.slice()
  for (let cell = 0; cell < cells.length; cell++) {
    if (!isBareCliff(cell)) continue
    const isCrossing = (step: number): boolean =>
      Math.abs(findLevelBeyond(cell, step) - findLevelBeyond(cell, -step)) === 1
    if (![1, width, width + 1, width - 1].some(isCrossing)) continue
    const [left, top] = [cell % width, height - 1 - Math.floor(cell / width)].map((tiles) => tiles * CELLS_PER_TILE)
    for (let row = top; row < top + CELLS_PER_TILE; row++) {
      const start = row * width * CELLS_PER_TILE + left
      result.fill(1, start, start + CELLS_PER_TILE)
    }
  }
  return result
}
