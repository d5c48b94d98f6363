// A map file has no pathing grid. This module derives one from cliffs, ramps, painted layers and doodads, as the engine
// does.
import { readUint16 } from '../../../archive/bytes.ts'
import { LIMITS } from '../limits.ts'
import type { MapLayers } from './map-file.ts'
import { findResourceType } from './neutrals.ts'
import type { PlacedObject } from './objects.ts'
import { FOOTPRINTS } from './scenery.ts'

/** Pathing classes in ascending order. Each permits everything that the lower ones permit. */
export const BLOCKED = 0
/** Split diagonally by the edge of a ramp. The engine's grid reports it as blocked, but units can use half of it. */
export const HALF_WALKABLE = 1
/** Walkable, but blocks vision. */
export const SIGHT_BLOCKER = 2
export const WALKABLE = 3
export const BUILDABLE = 4

export const CLIFF_UNITS_PER_LEVEL = 64
const CLIFF_UNITS_PER_RAMP_STEP = 8
/** The maximum distance from a town hall's center to its resources. */
const BASE_RADIUS_CELLS = 8
/**
 * More than half of a small base's resources. The bottom of a main's ramp is within range of only the few at one end of
 * the natural's mineral line.
 */
const MIN_BASE_RESOURCES = 5
const PATHING_BY_FOOTPRINT_CHARACTER: Readonly<Record<string, number>> = {
  '#': BLOCKED,
  '*': SIGHT_BLOCKER,
  o: WALKABLE,
  '.': BUILDABLE,
}

/**
 * Returns the pathing class of each cell, row-major from the bottom left. Minerals, geysers, rocks and plates are not
 * included.
 */
export function computePathing(map: MapLayers): Uint8Array {
  const { width, height, playable } = map
  const cells = new Uint8Array(width * height)
  for (let y = playable.bottom; y < playable.top; y += 2) {
    for (let x = playable.left; x < playable.right; x += 2) {
      if (isFlatBlock(map, x, y)) fillFlatBlock(map, cells, y * width + x)
      else classifyBlock(map, cells, x, y)
    }
  }
  for (const layer of map.noWalkLayers) applyPaintedLayer(cells, layer, BLOCKED)
  for (const layer of map.noBuildLayers) applyPaintedLayer(cells, layer, WALKABLE)
  for (const { type, x, y } of map.points)
    if (type === 'BlockPathing') floodFillBlocked(cells, width, Math.floor(y) * width + Math.floor(x))
  applyFootprints(map, map.doodads, cells)
  return cells
}

/**
 * Caps the cells painted in `layer` at `maxPathing`. Skips `HALF_WALKABLE` cells: authors often paint the cliffs beside
 * ramps, which does not narrow them.
 */
function applyPaintedLayer(cells: Uint8Array, layer: Uint8Array, maxPathing: number): void {
  for (let cell = 0; cell < cells.length; cell++) {
    if (layer[cell] && cells[cell] > HALF_WALKABLE) cells[cell] = Math.min(cells[cell], maxPathing)
  }
}

/** Whether the 2 × 2 block at (x, y) has level corners and no ramp. Most blocks do, and need no `classifyBlock`. */
function isFlatBlock({ width, cliffs, corners }: MapLayers, x: number, y: number): boolean {
  const firstLevel = getCornerLevel(corners, width, x, y)
  for (let quadrant = 0; quadrant < 4; quadrant++) {
    const cliffValue = readUint16(cliffs, 2 * ((y + (quadrant >> 1)) * width + x + (quadrant & 1)))
    if (cliffValue % CLIFF_UNITS_PER_LEVEL >= CLIFF_UNITS_PER_RAMP_STEP) return false
    if (getCornerLevel(corners, width, x + 2 * (quadrant & 1), y + (quadrant & 2)) !== firstLevel) return false
  }
  return true
}

function fillFlatBlock({ width, cliffs, flags }: MapLayers, cells: Uint8Array, firstCell: number): void {
  for (let quadrant = 0; quadrant < 4; quadrant++) {
    const cell = firstCell + (quadrant >> 1) * width + (quadrant & 1)
    cells[cell] = readUint16(cliffs, 2 * cell) < CLIFF_UNITS_PER_LEVEL || flags[cell] & 1 ? BLOCKED : BUILDABLE
  }
}

const getCornerLevel = (corners: Uint8Array, width: number, x: number, y: number): number =>
  readUint16(corners, 4 * (y * (width + 1) + x) + 2)

/**
 * Classifies a 2 × 2 block that is not flat, the granularity of cliffs and ramps. Cells are numbered so that
 * `quadrant ^ 1` is the horizontal neighbor, `quadrant ^ 2` the vertical one and `quadrant ^ 3` the diagonal one. Each
 * cell touches one corner of the block.
 */
function classifyBlock({ width, cliffs, flags, corners }: MapLayers, cells: Uint8Array, x: number, y: number): void {
  const cellIndexes = [0, 1, width, width + 1].map((offset) => y * width + x + offset)
  const cliffValues = cellIndexes.map((cell) => readUint16(cliffs, 2 * cell))
  const rampSteps = cliffValues.map((value) => Math.floor((value % CLIFF_UNITS_PER_LEVEL) / CLIFF_UNITS_PER_RAMP_STEP))
  const cornerLevels = cellIndexes.map((_, quadrant) =>
    getCornerLevel(corners, width, x + 2 * (quadrant & 1), y + (quadrant & 2)),
  )
  const minLevel = Math.min(...cornerLevels)
  const isRamp = rampSteps.some((step) => step > 0)

  const classifyQuadrant = (quadrant: number): number => {
    if (cliffValues[quadrant] < CLIFF_UNITS_PER_LEVEL) return BLOCKED
    const [ownLevel, horizontalLevel, verticalLevel, diagonalLevel] = [0, 1, 2, 3].map(
      (flip) => cornerLevels[quadrant ^ flip],
    )
    if (flags[cellIndexes[quadrant]] & 1) {
      if (!isRamp) return Math.max(horizontalLevel, verticalLevel) === ownLevel ? BUILDABLE : BLOCKED
      const eighths = Math.floor((cliffValues[quadrant] - minLevel * CLIFF_UNITS_PER_LEVEL) / CLIFF_UNITS_PER_RAMP_STEP)
      const isDiagonal = rampSteps.includes(2) || rampSteps.includes(6)
      return eighths === 0 ? BLOCKED : isDiagonal && eighths % 2 ? HALF_WALKABLE : WALKABLE
    }
    // If a ramp covers only one corner of a block, the diagonally opposite cell is still flat.
    const isRestFlat =
      ownLevel === horizontalLevel &&
      ownLevel === verticalLevel &&
      !rampSteps[quadrant] &&
      !rampSteps[quadrant ^ 1] &&
      !rampSteps[quadrant ^ 2]
    return isRestFlat && (rampSteps[quadrant ^ 3] > 0 || diagonalLevel !== ownLevel) ? BUILDABLE : WALKABLE
  }
  cellIndexes.forEach((cell, quadrant) => (cells[cell] = classifyQuadrant(quadrant)))
}

/** Blocks every cell reachable from `start` with a four-way flood fill. Authors use this for decorative plateaus. */
function floodFillBlocked(cells: Uint8Array, width: number, start: number): void {
  for (const stack = [start]; stack.length > 0;) {
    const cell = stack.pop() as number
    if (!(cells[cell] > HALF_WALKABLE)) continue
    cells[cell] = BLOCKED
    stack.push(cell - width, cell + width)
    if (cell % width > 0) stack.push(cell - 1)
    if (cell % width < width - 1) stack.push(cell + 1)
  }
}

/**
 * Returns the plates (units that prevent building), except those on a town hall position: they only delay an expansion,
 * and would prevent base detection.
 */
export function listPlates({ units }: MapLayers): PlacedObject[] {
  const resources = units.filter(({ type }) => findResourceType(type)).slice(0, LIMITS.neutrals)
  const isOnBase = ({ x, y }: PlacedObject): boolean =>
    resources.filter((resource) => Math.hypot(resource.x - x, resource.y - y) < BASE_RADIUS_CELLS).length >=
    MIN_BASE_RESOURCES
  return units.filter((unit) => FOOTPRINTS.has(unit.type) && !isOnBase(unit))
}

/** Applies the footprints of `objects` to `cells`, and returns the cells that were buildable and are now only walkable. */
export function applyFootprints(
  { width, height }: MapLayers,
  objects: readonly PlacedObject[],
  cells: Uint8Array,
): number[] {
  const unbuildableCells: number[] = []
  for (const doodad of objects) {
    const footprint = FOOTPRINTS.get(doodad.type)
    footprint?.rows.forEach((row, rowIndex) => {
      for (let column = 0; column < row.length; column++) {
        const x = Math.floor(doodad.x) + footprint.left + column
        const y = Math.floor(doodad.y) + footprint.top - 1 - rowIndex
        if (x < 0 || y < 0 || x >= width || y >= height) continue
        const [cell, pathing] = [y * width + x, PATHING_BY_FOOTPRINT_CHARACTER[row[column]]]
        if (cells[cell] === BUILDABLE && pathing === WALKABLE) unbuildableCells.push(cell)
        cells[cell] = Math.min(cells[cell], pathing)
      }
    })
  }
  return unbuildableCells
}
