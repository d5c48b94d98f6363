import { hasTrait } from '../../model/unit-types.ts'
import { getDistance, TILE_SIZE, toTile, type Box, isSameTile } from '../../grid/coordinates.ts'
import { hasOverlap } from '../../grid/rectangles.ts'
import { addBuildings } from '../check/check-wall.ts'
import { getPlacementError } from '../check/placement.ts'
import { isSupported } from '../check/supports.ts'
import { createTileBox, expandBox, getFootprint, getFootprintCenter, type Size } from '../geometry/boxes.ts'
import type { ObstacleLayout } from '../geometry/obstacle-layout.ts'
import { isObstacleType } from '../piece-types.ts'
import { CycleSearch } from '../solve/cycle-search.ts'
import { GapGraph } from '../solve/gap-graph.ts'
import { listPlacements, type Placement } from '../solve/placements.ts'
import type { Building, BuildingChange, Leak, WallContext } from '../wall.ts'

/** Moved and added buildings lie within this distance of the leak on each axis. */
const SEARCH_RADIUS_TILES = 9
/** Only the buildings nearest to the leak, within `MAX_MOVABLE_DISTANCE_PIXELS` of it, are moved. */
const MAX_MOVABLE_COUNT = 4
const MAX_MOVABLE_DISTANCE_PIXELS = 8 * TILE_SIZE
/** Limits the candidates and progress steps that are taken from one cycle search. */
const MAX_SEARCH_STEPS = 5000
/** A building that costs more is added at most once. */
const MAX_REPEATED_COST_MINERALS = 100
// Costs, in minerals.
const NON_PRESET_PENALTY = 100
const PENALTY_PER_TILE = 4

const getTileDistance = (a: Building, b: Building): number => Math.hypot(a.tile[0] - b.tile[0], a.tile[1] - b.tile[1])

/** Lists the subsets of `items` that have `size` elements. */
const listSubsets = <Item>(items: readonly Item[], size: number): Item[][] =>
  size === 0
    ? [[]]
    : items.flatMap((item, index) => listSubsets(items.slice(index + 1), size - 1).map((rest) => [item, ...rest]))

/** Searches for the moved and added buildings that close one leak, with the wall solver's cycle search. */
export class ChangeSearch {
  readonly #context: WallContext
  readonly #buildings: readonly Building[]
  readonly #leak: Leak
  readonly #availableTypes: readonly number[]
  readonly #box: Box
  readonly #reservedBoxes: readonly Box[]
  readonly #movableBuildings: readonly Building[]
  readonly #placementsByType = new Map<number, Placement[]>()

  constructor(
    context: WallContext,
    buildings: readonly Building[],
    leak: Leak,
    availableTypes: readonly number[],
    reservedBoxes: readonly Box[],
  ) {
    const { rules } = context
    this.#context = context
    this.#buildings = buildings
    this.#leak = leak
    this.#reservedBoxes = reservedBoxes
    this.#availableTypes = availableTypes.filter((type) => isObstacleType(rules.units[type]))
    this.#box = expandBox(createTileBox(toTile(leak.position)), SEARCH_RADIUS_TILES * TILE_SIZE)
    const isMovable = (building: Building): boolean =>
      isObstacleType(rules.units[building.type]) &&
      !(['townHall', 'addon', 'refinery'] as const).some((trait) => hasTrait(rules.units[building.type], trait)) &&
      this.#getLeakDistance(building) < MAX_MOVABLE_DISTANCE_PIXELS
    this.#movableBuildings = buildings
      .filter(isMovable)
      .sort((a, b) => this.#getLeakDistance(a) - this.#getLeakDistance(b))
      .slice(0, MAX_MOVABLE_COUNT)
  }

  /**
   * Returns the cheapest legal set of exactly `changeCount` changes that stops a unit of `enemySize`, with as few added
   * buildings as possible; null if there is none. `emptyLayout` has no buildings, and the other leaks closed.
   */
  findChanges(emptyLayout: ObstacleLayout, enemySize: Size, changeCount: number): BuildingChange[] | null {
    for (let addedCount = 0; addedCount <= changeCount; addedCount++) {
      const bestCandidate = listSubsets(this.#movableBuildings, changeCount - addedCount)
        .flatMap((movedBuildings) => this.#listCandidates(emptyLayout, enemySize, movedBuildings, addedCount))
        .map((changes) => ({ changes, cost: changes.reduce((sum, change) => sum + this.#getCost(change), 0) }))
        .sort((a, b) => a.cost - b.cost)
        .find(({ changes }) => this.#isLegal(changes))
      if (bestCandidate) return bestCandidate.changes
    }
    return null
  }

  #listCandidates(
    emptyLayout: ObstacleLayout,
    enemySize: Size,
    movedBuildings: readonly Building[],
    addedCount: number,
  ): BuildingChange[][] {
    const { rules } = this.#context
    const buildingSet = [
      ...movedBuildings.map(({ type }) => type),
      ...this.#availableTypes.flatMap((type) =>
        Array<number>(
          rules.units[type].minerals > MAX_REPEATED_COST_MINERALS ? Math.min(1, addedCount) : addedCount,
        ).fill(type),
      ),
    ]
    if (!buildingSet.length) return []
    const unchangedBuildings = this.#buildings.filter((building) => !movedBuildings.includes(building))
    const { obstacleGraph } = emptyLayout
    const occupiedBoxes = [
      ...unchangedBuildings.map((building) => getFootprint(rules, building)),
      ...obstacleGraph.pointBoxes,
    ].filter((box) => hasOverlap(box, expandBox(this.#box, 2 * TILE_SIZE)))
    const placements = [...new Set(buildingSet)]
      .flatMap((type) => this.#getPlacements(type))
      .filter(
        ({ reservedBoxes }) =>
          !reservedBoxes.some((box) => occupiedBoxes.some((occupiedBox) => hasOverlap(box, occupiedBox))),
      )
    const baseLayout = addBuildings(emptyLayout, unchangedBuildings)
    const graph = new GapGraph({ baseLayout, placements, enemySize, box: this.#box, buildingSet }, null)
    return new CycleSearch(graph, buildingSet, movedBuildings.length + addedCount, false)
      .generateCandidates()
      .take(MAX_SEARCH_STEPS)
      .map((candidate) => candidate && assignPieces(candidate.pieces, movedBuildings))
      .filter((changes) => changes !== null)
      .toArray()
  }

  /** Returns the placements of `type` that have power or creep from the existing buildings. */
  #getPlacements(type: number): Placement[] {
    const context = this.#context
    const sources = [{ type: context.wallRules.races.Zerg.townHall, tile: context.start }, ...this.#buildings]
    return this.#placementsByType.getOrInsertComputed(type, () =>
      listPlacements(context, type, this.#box, this.#reservedBoxes).filter((placement) =>
        isSupported(context, placement, sources),
      ),
    )
  }

  #getLeakDistance(building: Building): number {
    return getDistance(getFootprintCenter(this.#context.rules, building), this.#leak.position)
  }

  #getCost({ replaced, building }: BuildingChange): number {
    if (replaced) return PENALTY_PER_TILE * getTileDistance(replaced, building)
    const { rules, wallRules } = this.#context
    const { id, race, minerals, gas } = rules.units[building.type]
    const isPreset = race !== null && wallRules.races[race].presets[0].set.includes(id)
    return (
      minerals +
      gas +
      (isPreset ? 0 : NON_PRESET_PENALTY) +
      (PENALTY_PER_TILE * this.#getLeakDistance(building)) / TILE_SIZE
    )
  }

  /** Rejects an illegal placement, and a change that makes another building illegal, such as moving its pylon. */
  #isLegal(changes: readonly BuildingChange[]): boolean {
    const isLegalAmong = (building: Building, buildings: readonly Building[]): boolean =>
      !getPlacementError(
        this.#context,
        building,
        buildings.filter((otherBuilding) => otherBuilding !== building),
      )
    const buildings = applyChanges(this.#buildings, changes)
    return buildings.every(
      (building) =>
        isLegalAmong(building, buildings) ||
        (this.#buildings.includes(building) && !isLegalAmong(building, this.#buildings)),
    )
  }
}

/**
 * Pairs each of `movedBuildings` with the nearest piece of its type; the remaining pieces are added. Returns null if a
 * moved building has no such piece, or keeps its position.
 */
function assignPieces(pieces: readonly Placement[], movedBuildings: readonly Building[]): BuildingChange[] | null {
  const remainingPieces = new Set<Building>(pieces.map(({ type, tile }) => ({ type, tile })))
  const moves: BuildingChange[] = []
  for (const replaced of movedBuildings) {
    const building = [...remainingPieces]
      .filter(({ type }) => type === replaced.type)
      .sort((a, b) => getTileDistance(a, replaced) - getTileDistance(b, replaced))
      .at(0)
    if (!building || isSameTile(building.tile, replaced.tile)) return null
    remainingPieces.delete(building)
    moves.push({ replaced, building })
  }
  return [...moves, ...[...remainingPieces].map((building) => ({ replaced: null, building }))]
}

/** Returns the changed buildings, followed by the unchanged ones. */
export const applyChanges = (buildings: readonly Building[], changes: readonly BuildingChange[]): Building[] => [
  ...changes.map(({ building }) => building),
  ...buildings.filter((building) => changes.every(({ replaced }) => replaced !== building)),
]
