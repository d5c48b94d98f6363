import type { Field } from '../grid/field.ts'
import { TILE_SIZE, type Pixel } from '../grid/coordinates.ts'
import type { MapData } from '../model/map-data.ts'

/** The cell size of the fields that hold threat too diffuse to need a finer grid. */
export const LATTICE_PIXELS = 4 * TILE_SIZE

/** Creates a field of zeros over `map`. Each value applies to the center of its cell. */
export function createLattice(map: Pick<MapData, 'width' | 'height'>, cellSize = LATTICE_PIXELS): Field {
  const width = Math.ceil((map.width * TILE_SIZE) / cellSize)
  const height = Math.ceil((map.height * TILE_SIZE) / cellSize)
  return { width, height, cellSize, values: new Float32Array(width * height) }
}

/** Returns the value of `getValue` at the center of each lattice cell. */
export function computeLatticeValues(map: MapData, getValue: (x: number, y: number) => number): Float32Array {
  const { width, values } = createLattice(map)
  for (let cell = 0; cell < values.length; cell++)
    values[cell] = getValue(((cell % width) + 0.5) * LATTICE_PIXELS, (Math.floor(cell / width) + 0.5) * LATTICE_PIXELS)
  return values
}

/** Returns the index of the lattice cell that contains `position`. */
export const getLatticeCell = ({ width, height }: Pick<Field, 'width' | 'height'>, position: Pixel): number =>
  Math.min(height - 1, (position[1] / LATTICE_PIXELS) | 0) * width +
  Math.min(width - 1, (position[0] / LATTICE_PIXELS) | 0)

/** Interpolates `lattice` bilinearly at the pixel (x, y). */
export function sampleLattice({ width, height, cellSize, values }: Field, x: number, y: number): number {
  const column = Math.min(Math.max(x / cellSize - 0.5, 0), width - 1)
  const row = Math.min(Math.max(y / cellSize - 0.5, 0), height - 1)
  const fractionX = column - (column | 0)
  const fractionY = row - (row | 0)
  const cell = (row | 0) * width + (column | 0)
  const right = fractionX > 0 ? 1 : 0
  const lowerCell = fractionY > 0 ? cell + width : cell
  const upper = values[cell] + (values[cell + right] - values[cell]) * fractionX
  const lower = values[lowerCell] + (values[lowerCell + right] - values[lowerCell]) * fractionX
  return upper + (lower - upper) * fractionY
}
