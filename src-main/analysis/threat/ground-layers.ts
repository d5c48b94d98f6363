import { LRUCache } from 'lru-cache'
import { createRectangle, listCellIndexes } from '../grid/rectangles.ts'
import type { Match } from '../model/match.ts'
import { getBuildingTile } from '../model/unit-types.ts'
import type { NeutralObstacle } from '../vision/neutral-changes.ts'
import { GridSolver, type LinkedGrid } from './grid-solver.ts'
import { computeNearestOpenTiles, createGroundGrid } from './influence-grids.ts'

export interface GroundLayer {
  readonly grid: LinkedGrid
  readonly solver: GridSolver
}

/** Each solver holds a factored matrix of several megabytes. */
const MAX_CACHED_LAYERS = 4

/** The tiles over which ground influence spreads. A choke that neutrals seal is closed until one of them is removed. */
export class GroundLayers {
  readonly #match: Match
  /** By the ids of the closed chokes. */
  readonly #layers = new LRUCache<string, GroundLayer>({ max: MAX_CACHED_LAYERS })
  #nearestOpenTiles?: Int32Array

  constructor(match: Match) {
    this.#match = match
  }

  /** As `computeNearestOpenTiles`, for tiles that are open at every frame. */
  get nearestOpenTiles(): Int32Array {
    return (this.#nearestOpenTiles ??= computeNearestOpenTiles(
      this.getLayer(new Set(this.#match.terrain.map.neutrals)).grid,
    ))
  }

  /** `neutrals` are those that still exist. */
  getLayer(neutrals: ReadonlySet<NeutralObstacle>): GroundLayer {
    const { rules, terrain } = this.#match
    const { map } = terrain
    const closedChokes = terrain.chokes.filter(
      ({ blockedBy }) => blockedBy.length > 0 && blockedBy.every((index) => neutrals.has(map.neutrals[index])),
    )
    const key = closedChokes.map(({ id }) => id).join()
    let layer = this.#layers.get(key)
    if (layer) return layer
    const blockedTiles = closedChokes.flatMap(({ blockedBy }) =>
      blockedBy.flatMap((index) => {
        const type = rules.units[map.neutrals[index].type]
        return listCellIndexes(
          createRectangle(getBuildingTile(type, map.neutrals[index].position), type.tiles),
          map.width,
        )
      }),
    )
    const grid = createGroundGrid(map, new Set(blockedTiles))
    this.#layers.set(key, (layer = { grid, solver: new GridSolver(grid) }))
    return layer
  }
}
