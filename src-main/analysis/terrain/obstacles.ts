import type { MapData } from '../model/map-data.ts'
import type { GameRules, UnitType } from '../model/rules.ts'
import { getCollisionBox, hasTrait, getBuildingTile } from '../model/unit-types.ts'
import { CELL_SIZE, type Pixel } from '../grid/coordinates.ts'
import { toCellRectangle, createRectangle, type Rectangle } from '../grid/rectangles.ts'
import { removeCells, type TileMasks } from './tile-masks.ts'

/** One neutral, or a stack of equivalent neutrals at the same position. */
export interface Obstacle {
  /** Indexes into the map's neutrals. */
  readonly neutrals: number[]
  readonly kind: 'mineral' | 'geyser' | 'building' | 'unit'
  readonly position: Pixel
  /** Its footprint, in tiles. */
  readonly tiles: Rectangle
  /** Its box inflated by a worker's radius, in walk cells: the cells that a worker's center cannot occupy. */
  readonly inflatedCells: Rectangle
}

/** Distance from a worker's center to the side of its box. A worker fits in three walk cells. */
const WORKER_RADIUS_PIXELS = 11
const MAX_COORDINATE_PIXELS = 2 ** 16

function getObstacleKind(type: UnitType): Obstacle['kind'] {
  if (hasTrait(type, 'mineral')) return 'mineral'
  if (hasTrait(type, 'geyser')) return 'geyser'
  return hasTrait(type, 'building') ? 'building' : 'unit'
}

export function listObstacles(map: MapData, rules: GameRules): Obstacle[] {
  const stacks = new Map<number, Obstacle>()
  map.neutrals.forEach(({ type: typeId, position }, index) => {
    const type = rules.units[typeId]
    // Mineral fields have several types that differ only in appearance.
    const shape = hasTrait(type, 'mineral') ? -(type.tiles[0] * 256 + type.tiles[1]) : typeId
    const key = (shape * MAX_COORDINATE_PIXELS + position[0]) * MAX_COORDINATE_PIXELS + position[1]
    const stack = stacks.get(key)
    if (stack) return stack.neutrals.push(index)

    const box = getCollisionBox(type, position)
    const getFirstCell = (pixel: number) => Math.ceil((pixel - WORKER_RADIUS_PIXELS) / CELL_SIZE - 0.5)
    const getLastCell = (pixel: number) => Math.floor((pixel + WORKER_RADIUS_PIXELS) / CELL_SIZE - 0.5)
    stacks.set(key, {
      neutrals: [index],
      kind: getObstacleKind(type),
      position,
      tiles: createRectangle(getBuildingTile(type, position), type.tiles),
      inflatedCells: {
        left: getFirstCell(box.left),
        top: getFirstCell(box.top),
        right: getLastCell(box.right),
        bottom: getLastCell(box.bottom),
      },
    })
  })
  return [...stacks.values()]
}

/**
 * Returns the cells with clearance for a worker: `terrainClearance` minus the inflated `obstacles` and the footprints
 * of `blockers`.
 */
export function computeWorkerClearance(
  terrainClearance: TileMasks,
  obstacles: readonly Obstacle[],
  blockers: readonly Obstacle[],
): TileMasks {
  const clearance = { width: terrainClearance.width, masks: terrainClearance.masks.slice() }
  const rectangles = [
    ...obstacles.map(({ inflatedCells }) => inflatedCells),
    ...blockers.map(({ tiles }) => toCellRectangle(tiles)),
  ]
  for (const { left, top, right, bottom } of rectangles) removeCells(clearance, left, top, right, bottom)
  return clearance
}
