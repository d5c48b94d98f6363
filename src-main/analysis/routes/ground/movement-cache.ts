import { toCell } from '../../grid/coordinates.ts'
import { expandRectangle, fillRectangle } from '../../grid/rectangles.ts'
import type { Match } from '../../model/match.ts'
import type { UnitType } from '../../model/rules.ts'
import { getExactBox } from '../../model/unit-types.ts'
import type { Terrain } from '../../terrain/terrain.ts'
import { Pathfinder } from '../search/pathfinder.ts'
import { SearchGrid } from '../search/search-grid.ts'
import { computeTerrainClearance } from './anchor-points.ts'
import { ClearanceGrid } from './clearance-grid.ts'
import type { CliffMode } from './cliff-modes.ts'
import { CollisionChecker, type Blocker } from './collision-checker.ts'
import { JumpClearanceGrid } from './jump-clearance-grid.ts'
import { RoundCollisionChecker } from './round-collision-checker.ts'

/** Where one unit type can move. */
export interface Movement {
  readonly clearance: ClearanceGrid
  /** The cells that the unit can pass on the terrain alone, without blockers. */
  readonly terrainGrid: SearchGrid
  readonly pathfinder: Pathfinder
}

/** The search grid and pathfinder of one way to move: on the ground, also over cliffs, or in the air. */
interface MovementLayer {
  readonly grid: SearchGrid
  readonly pathfinder: Pathfinder
}

/** Capacity of the clearance grid cache. Each entry takes about three bytes per cell. */
const MAX_CACHED_CLEARANCE_GRIDS = 12

/** Creates and caches the search grids of one match, for each unit size and set of blockers. */
export class MovementCache {
  readonly #match: Match
  /** Keyed by the cells that a unit may overlap. */
  readonly #groundLayers = new Map<Uint8Array, MovementLayer>()
  readonly #terrainGrids = new Map<string, SearchGrid>()
  /** LRU cache, most recently used first. */
  #clearanceCache: {
    readonly key: string
    readonly blockers: readonly Blocker[]
    readonly clearance: ClearanceGrid
  }[] = []
  #airMovement?: Movement

  constructor(match: Match) {
    this.#match = match
  }

  getAirMovement(): Movement {
    if (this.#airMovement) return this.#airMovement
    const { terrain } = this.#match
    const { grid, pathfinder } = createMovementLayer(terrain, computeFlyableCells(terrain))
    return (this.#airMovement = { clearance: new ClearanceGrid(grid, null), terrainGrid: grid, pathfinder })
  }

  getGroundMovement(unit: UnitType, cliffMode: CliffMode, blockers: readonly Blocker[]): Movement {
    const { map } = this.#match.terrain
    const key = [cliffMode, ...getExactBox(unit)].join()
    const { terrainGrid, collisionChecker, pathfinder } = this.#prepareLayer(unit, cliffMode !== 'blocked', blockers)
    const clearance = this.#getClearanceGrid(key, blockers, () => {
      if (cliffMode !== 'jump') return new ClearanceGrid(terrainGrid, collisionChecker)
      const ground = this.#prepareLayer(unit, false, blockers)
      return new JumpClearanceGrid(ground.terrainGrid, ground.collisionChecker, map, terrainGrid)
    })
    return { clearance, terrainGrid, pathfinder }
  }

  #prepareLayer(
    unit: UnitType,
    includesCliffs: boolean,
    blockers: readonly Blocker[],
  ): Omit<Movement, 'clearance'> & { readonly collisionChecker: CollisionChecker } {
    const { terrain, rules } = this.#match
    const { walkable, cliffWalkable = walkable } = terrain.map
    const { grid, pathfinder } = this.#groundLayers.getOrInsertComputed(
      includesCliffs ? cliffWalkable : walkable,
      (open) => createMovementLayer(terrain, open),
    )
    const collisionChecker = new (rules.hasRoundUnits ? RoundCollisionChecker : CollisionChecker)(grid, unit, blockers)
    const terrainGrid = this.#terrainGrids.getOrInsertComputed([includesCliffs, ...getExactBox(unit)].join(), () =>
      computeTerrainClearance(collisionChecker),
    )
    return { terrainGrid, collisionChecker, pathfinder }
  }

  #getClearanceGrid(key: string, blockers: readonly Blocker[], createClearance: () => ClearanceGrid): ClearanceGrid {
    const candidates = this.#clearanceCache.filter((cached) => cached.key === key)
    const entry = candidates.find((cached) => isSameBlockerList(cached.blockers, blockers)) ?? {
      key,
      blockers,
      clearance: createClearance(),
    }
    if (candidates.length > 0) entry.clearance.grid.reuseMoves(candidates[0].clearance.grid)
    this.#clearanceCache = [entry, ...this.#clearanceCache.filter((cached) => cached !== entry)]
    for (const { clearance } of this.#clearanceCache.splice(MAX_CACHED_CLEARANCE_GRIDS)) clearance.releaseMemory()
    return entry.clearance
  }
}

/** Air units cannot leave the playable area. That of a placeholder map is only an estimate, so it does not limit them. */
function computeFlyableCells({ map, width, height }: Terrain): Uint8Array {
  const open = new Uint8Array(width * height)
  if (!map.playable || map.isPlaceholder) return open.fill(1)
  const [[left, top], [right, bottom]] = map.playable.map(toCell)
  fillRectangle(
    open,
    width,
    expandRectangle({ left, top, right: right - 1, bottom: bottom - 1 }, 0, { width, height }),
    1,
  )
  return open
}

function createMovementLayer({ width, height }: Terrain, open: Uint8Array): MovementLayer {
  const grid = new SearchGrid(width, height, open)
  return { grid, pathfinder: new Pathfinder(grid) }
}

const isSameBlockerList = (blockers: readonly Blocker[], otherBlockers: readonly Blocker[]): boolean =>
  blockers.length === otherBlockers.length &&
  blockers.every(({ type, position }, index) => {
    const otherBlocker = otherBlockers[index]
    return (
      type === otherBlocker.type && position[0] === otherBlocker.position[0] && position[1] === otherBlocker.position[1]
    )
  })
