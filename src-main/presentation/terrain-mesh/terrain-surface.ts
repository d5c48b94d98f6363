import { GROUND_COVERS, type MapData } from '../../analysis/model/map-data.ts'
import { CELLS_PER_TILE } from '../../analysis/grid/coordinates.ts'
import { applyBoxBlur } from './box-blur.ts'
import { forEachRow, type GridSize } from './grid-rows.ts'
import { smoothStep } from './interpolation.ts'

/** The rendered height of one ground level. Brood War maps have no height data. */
export const LEVEL_HEIGHT_PIXELS = 60
/** In a map with height data, one level is two tiles high. */
const HEIGHT_MAP_LEVEL_PIXELS = 64
const ROCK_HEIGHT_PIXELS = 26
const WATER_DEPTH_PIXELS = 34

/** An obstacle on low ground that contains a square of this radius is classified as water or void. */
const WATER_RADIUS_CELLS = 7

/**
 * Terrain shape, with one value per walk cell. Inferred from walkability and ground levels if the map has no height
 * data.
 */
export interface TerrainSurface extends GridSize {
  /** 1 on walkable ground and 0 elsewhere, blurred to smooth the cell boundaries. */
  readonly walkableMask: Float32Array
  /** The ground level, interpolated along ramps and across cliffs. */
  readonly level: Float32Array
  /** From 0 on land to 1 in open water. */
  readonly waterMask: Float32Array
  /** In pixels. */
  readonly elevation: Float32Array
}

/**
 * Morphological opening of the low-ground obstacles, approximated with thresholded box blurs. A tile that is known to
 * be liquid survives the erosion, so narrow rivers and gaps are kept.
 */
function computeWaterMask({ walkable, level, groundCover, width }: MapData, size: GridSize): Float32Array {
  const lowObstacles = new Float32Array(walkable.length)
  forEachRow(size, (start, end) => {
    for (let cell = start; cell < end; cell++) lowObstacles[cell] = walkable[cell] | level[cell] ? 0 : 1
  })
  const blurAndThreshold = (values: Float32Array, threshold: number): Float32Array => {
    const means = applyBoxBlur(values, size, WATER_RADIUS_CELLS)
    forEachRow(size, (start, end) => {
      for (let cell = start; cell < end; cell++) means[cell] = +(means[cell] > threshold) * lowObstacles[cell]
    })
    return means
  }
  const eroded = blurAndThreshold(lowObstacles, 0.96)
  const liquid = GROUND_COVERS.indexOf('liquid')
  groundCover?.forEach((cover, tile) => {
    if (cover === liquid) eroded[(Math.floor(tile / width) * size.width + (tile % width)) * CELLS_PER_TILE] = 1
  })
  const opened = blurAndThreshold(eroded, 1e-3)
  return applyBoxBlur(applyBoxBlur(opened, size, 2), size, 2)
}

/**
 * Smooths the step in level at the middle of each ramp. Repeated small-radius normalized convolution over walkable
 * cells alone preserves the cliffs.
 */
function smoothLevels(map: MapData, walkable: Float32Array, size: GridSize): Float32Array {
  const level = new Float32Array(map.level)
  const localLevel = applyBoxBlur(level, size, 4)
  forEachRow(size, (start, end) => {
    for (let cell = start; cell < end; cell++) level[cell] *= walkable[cell]
  })
  const walkableWeight = applyBoxBlur(walkable, size, 3)
  for (let pass = 0; pass < 3; pass++) {
    const mean = applyBoxBlur(level, size, 3)
    forEachRow(size, (start, end) => {
      for (let cell = start; cell < end; cell++) if (walkable[cell]) level[cell] = mean[cell] / walkableWeight[cell]
    })
  }

  // An obstacle cell interpolates between the levels of nearby walkable cells; far from any, it keeps its own level.
  const wideWalkableWeight = applyBoxBlur(walkableWeight, size, 4)
  const wideLevelSum = applyBoxBlur(applyBoxBlur(level, size, 3), size, 4)
  const LOCAL_LEVEL_WEIGHT = 0.04
  forEachRow(size, (start, end) => {
    for (let cell = start; cell < end; cell++)
      if (!walkable[cell])
        level[cell] =
          (wideLevelSum[cell] + localLevel[cell] * LOCAL_LEVEL_WEIGHT) / (wideWalkableWeight[cell] + LOCAL_LEVEL_WEIGHT)
  })
  return applyBoxBlur(level, size, 1)
}

/**
 * Returns the height of low ground: the median, over buildable tiles, of the height minus the offset of the tile's
 * level.
 */
function computeBaseHeight({ width, buildable, groundHeight }: MapData, cornerHeights: Float32Array): number {
  const heights: number[] = []
  buildable.forEach((isBuildable, tile) => {
    if (isBuildable)
      heights.push(cornerHeights[tile + Math.floor(tile / width)] - HEIGHT_MAP_LEVEL_PIXELS * (groundHeight[tile] >> 1))
  })
  return Float32Array.from(heights).sort()[heights.length >> 1] ?? 0
}

/**
 * Interpolates `cornerHeights` bilinearly. Chasms are clamped below the water surface, and obstacles on flat ground,
 * such as trees, are raised as rock.
 */
function buildSurfaceFromHeightMap(map: MapData, cornerHeights: Float32Array, size: GridSize): TerrainSurface {
  const walkableMask = applyBoxBlur(new Float32Array(map.walkable), size, 1)
  const walkableDensity = applyBoxBlur(walkableMask, size, 2)
  const [level, waterMask, elevation] = [0, 0, 0].map(() => new Float32Array(walkableMask.length))
  const baseHeight = computeBaseHeight(map, cornerHeights)
  // A palette has colors for levels 0 to 2, so more levels share that range.
  const maxLevel = map.groundHeight.reduce((max, height) => Math.max(max, height >> 1), 2)
  for (let y = 0, cell = 0; y < size.height; y++) {
    const row = Math.floor(y / CELLS_PER_TILE)
    const yFraction = ((y % CELLS_PER_TILE) + 0.5) / CELLS_PER_TILE
    for (let x = 0; x < size.width; x++, cell++) {
      const tile = row * map.width + Math.floor(x / CELLS_PER_TILE)
      const xFraction = ((x % CELLS_PER_TILE) + 0.5) / CELLS_PER_TILE
      const topCorner = tile + row
      const bottomCorner = topCorner + map.width + 1
      const topHeight = cornerHeights[topCorner] + (cornerHeights[topCorner + 1] - cornerHeights[topCorner]) * xFraction
      const bottomHeight =
        cornerHeights[bottomCorner] + (cornerHeights[bottomCorner + 1] - cornerHeights[bottomCorner]) * xFraction
      const height = topHeight + (bottomHeight - topHeight) * yFraction - baseHeight
      const groundLevel = map.buildable[tile] ? map.level[cell] : Math.max(0, height / HEIGHT_MAP_LEVEL_PIXELS)
      level[cell] = 2 * Math.min(1, groundLevel / maxLevel)
      waterMask[cell] = (1 - walkableMask[cell]) * smoothStep(-WATER_DEPTH_PIXELS / 4, -WATER_DEPTH_PIXELS, height)
      const rockHeight = (ROCK_HEIGHT_PIXELS / 2) * smoothStep(0.55, 0, walkableDensity[cell]) * (1 - waterMask[cell])
      elevation[cell] = rockHeight + (map.walkable[cell] ? height : Math.max(height, -2 * WATER_DEPTH_PIXELS))
    }
  }
  return { ...size, walkableMask, level, waterMask, elevation }
}

export function buildTerrainSurface(map: MapData): TerrainSurface {
  const size = { width: map.width * CELLS_PER_TILE, height: map.height * CELLS_PER_TILE }
  if (map.heights) return buildSurfaceFromHeightMap(map, map.heights, size)
  const walkable = new Float32Array(map.walkable)
  const walkableMask = applyBoxBlur(walkable, size, 1)
  const level = smoothLevels(map, walkable, size)
  const waterMask = computeWaterMask(map, size)
  const walkableDensity = applyBoxBlur(walkableMask, size, 2)
  const elevation = new Float32Array(walkableMask.length)
  forEachRow(size, (start, end) => {
    for (let cell = start; cell < end; cell++) {
      const obstacleWeight = smoothStep(0.55, 0, walkableDensity[cell])
      // Add no rock height on a cliff between two levels, which is already steep.
      const flatness = 1 - 2 * Math.abs(level[cell] - Math.round(level[cell]))
      const rockHeight = ROCK_HEIGHT_PIXELS * obstacleWeight * flatness * smoothStep(0.3, 0, waterMask[cell])
      elevation[cell] =
        LEVEL_HEIGHT_PIXELS * level[cell] +
        rockHeight -
        WATER_DEPTH_PIXELS * obstacleWeight * smoothStep(0.3, 0.95, waterMask[cell])
    }
  })
  return { ...size, walkableMask, level, waterMask, elevation }
}
