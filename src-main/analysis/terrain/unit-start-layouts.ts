// Start layouts for units that are larger than a worker, for which some of a worker's chokes are closed.
import { CELL_SIZE } from '../grid/coordinates.ts'
import { memoizeByObject } from '../memoize-by-object.ts'
import type { GameRules, UnitType } from '../model/rules.ts'
import { getCollisionBox } from '../model/unit-types.ts'
import { canCrossChoke } from './blocking-neutrals.ts'
import { WaypointGraph } from './ground-distance/waypoint-graph.ts'
import { computeStartLayouts } from './start-layouts.ts'
import type { StartLayout, Terrain } from './terrain.ts'
import { removeCells, type TileMasks } from './tile-masks.ts'

/** The side of the square of walk cells that `Terrain.clearance` requires. */
const WORKER_SIZE_CELLS = 3

/**
 * Returns the cells of `terrain.clearance` on which a box of `size` pixels fits. Exact for terrain. Neutrals are not
 * aligned to cells, so a gap next to one may count as up to a cell wider than it is.
 */
export function computeUnitClearance({ map, width, clearance }: Terrain, rules: GameRules, size: number[]): TileMasks {
  const unitClearance = { width: clearance.width, masks: clearance.masks.slice() }
  // The cells that the box covers before and after its anchor cell.
  const [[left, right], [up, down]] = size.map((pixels) => {
    const extraCells = Math.ceil(pixels / CELL_SIZE) - 1
    return [extraCells >> 1, extraCells - (extraCells >> 1)]
  })
  const removeAnchors = (firstX: number, firstY: number, lastX: number, lastY: number): void =>
    removeCells(unitClearance, firstX - right, firstY - down, lastX + left, lastY + up)

  const height = map.walkable.length / width
  for (const x of [-1, width]) removeAnchors(x, 0, x, height)
  for (const y of [-1, height]) removeAnchors(0, y, width, y)
  for (let y = 0; y < height; y++) {
    const row = map.walkable.subarray(y * width, (y + 1) * width)
    for (let start = row.indexOf(0); start >= 0;) {
      const end = row.includes(1, start) ? row.indexOf(1, start) : width
      removeAnchors(start, y, end - 1, y)
      start = row.indexOf(0, end)
    }
  }
  for (const { type, position } of map.neutrals) {
    const box = getCollisionBox(rules.units[type], position)
    const [firstX, firstY] = [box.left - size[0] + 1, box.top - size[1] + 1].map((pixel) =>
      Math.ceil(pixel / CELL_SIZE),
    )
    const [lastX, lastY] = [box.right, box.bottom].map((pixel) => Math.floor((pixel + 1) / CELL_SIZE) - 1)
    removeCells(unitClearance, firstX + left, firstY + up, lastX + left, lastY + up)
  }
  return unitClearance
}

function computeUnitLayouts(terrain: Terrain, rules: GameRules, size: number[]): readonly StartLayout[] {
  const unitTerrain = { ...terrain, clearance: computeUnitClearance(terrain, rules, size) }
  const openChokes = terrain.chokes.filter((choke) => !choke.blockedBy.length && canCrossChoke(unitTerrain, choke))
  const chokes = openChokes.map((choke, id) => ({ ...choke, id }))
  const waypointGraph = new WaypointGraph(unitTerrain, chokes, terrain.bases)
  return computeStartLayouts({ ...terrain, chokes }, waypointGraph, terrain.starts).map((layout, index) => ({
    ...layout,
    // Where the unit has no way out, the worker's choke remains.
    mainChoke: layout.mainChoke === null ? terrain.starts[index].mainChoke : openChokes[layout.mainChoke].id,
    naturalChoke:
      layout.naturalChoke === null ? terrain.starts[index].naturalChoke : openChokes[layout.naturalChoke].id,
  }))
}

const getLayoutCache = memoizeByObject<Terrain, Map<string, readonly StartLayout[]>>(() => new Map())

/** Returns `terrain.starts` with the main and natural chokes on the paths that `unit` fits through. */
export function getUnitStartLayouts(terrain: Terrain, rules: GameRules, unit: UnitType): readonly StartLayout[] {
  const [left, up, right, down] = unit.box
  const size = [left + right + 1, up + down + 1]
  if (Math.max(...size) <= WORKER_SIZE_CELLS * CELL_SIZE) return terrain.starts
  const cache = getLayoutCache(terrain)
  const layouts = cache.get(size.join()) ?? computeUnitLayouts(terrain, rules, size)
  cache.set(size.join(), layouts)
  return layouts
}
