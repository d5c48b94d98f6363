import Delatin from 'delatin'
import { CELL_SIZE } from '../../analysis/grid/coordinates.ts'
import type { Field } from '../../analysis/grid/field.ts'
import type { Terrain } from '../../analysis/terrain/terrain.ts'
import type { TerrainSurface } from './terrain-surface.ts'

/** The quantity shown as mesh height: ground level, altitude (distance to the nearest obstacle), or both. */
export type HeightMode = 'both' | 'level' | 'altitude'

/** A simplified triangle mesh of the terrain, and a height field for lookups. All values are in pixels. */
export interface TerrainMesh {
  /** One value per grid vertex, so each dimension is one more than the number of grid squares. */
  readonly heights: Field
  /** Interleaved (x, height, y) for each vertex. */
  readonly vertices: Float32Array
  readonly triangles: Uint32Array
}

const CELLS_PER_SAMPLE = 2
const MAX_ERROR_PIXELS = 4
/** Limited for low-end laptops. The textures provide the detail. */
const MAX_TRIANGLES = 30_000

const HEIGHT_FUNCTIONS: Record<HeightMode, (elevation: number, altitude: number) => number> = {
  both: (elevation, altitude) => elevation + 26 * (1 - Math.exp(-altitude / 220)),
  level: (elevation) => elevation,
  altitude: (_elevation, altitude) => 0.4 * altitude,
}

function sampleHeights({ altitude }: Terrain, surface: TerrainSurface, mode: HeightMode): Field {
  const width = surface.width / CELLS_PER_SAMPLE + 1
  const height = surface.height / CELLS_PER_SAMPLE + 1
  const values = new Float32Array(width * height)
  const computeHeight = HEIGHT_FUNCTIONS[mode]
  for (let y = 0; y < height; y++) {
    const rowOffset = Math.min(surface.height - 1, y * CELLS_PER_SAMPLE) * surface.width
    for (let x = 0; x < width; x++) {
      const cell = rowOffset + Math.min(surface.width - 1, x * CELLS_PER_SAMPLE)
      values[y * width + x] = computeHeight(surface.elevation[cell], altitude[cell])
    }
  }
  return { width, height, cellSize: CELL_SIZE * CELLS_PER_SAMPLE, values }
}

/**
 * Builds the mesh by greedy Delaunay refinement (Delatin), until the error is within `MAX_ERROR_PIXELS` or the mesh has
 * `MAX_TRIANGLES`.
 */
export function buildTerrainMesh(terrain: Terrain, surface: TerrainSurface, mode: HeightMode): TerrainMesh {
  const heights = sampleHeights(terrain, surface, mode)
  const triangulation = new Delatin(heights.values, heights.width, heights.height)
  while (triangulation.getMaxError() > MAX_ERROR_PIXELS && triangulation.triangles.length < 3 * MAX_TRIANGLES)
    triangulation.refine()

  const vertices = new Float32Array((triangulation.coords.length / 2) * 3)
  for (let vertex = 0; vertex < vertices.length / 3; vertex++) {
    const x = triangulation.coords[2 * vertex]
    const y = triangulation.coords[2 * vertex + 1]
    vertices.set([x * heights.cellSize, heights.values[y * heights.width + x], y * heights.cellSize], 3 * vertex)
  }
  return { heights, vertices, triangles: new Uint32Array(triangulation.triangles) }
}
