import { CELLS_PER_TILE, type Pixel } from '../../grid/coordinates.ts'
import type { Field } from '../../grid/field.ts'
import { createInputError } from '../../input-error.ts'
import type { InfluenceModel } from '../../threat/influence-model.ts'
import type { GridPosition } from '../ground/grid-position.ts'
import type { PlanningContext } from '../ground/planning-context.ts'
import { DEFAULT_CAUTION } from '../../model/requests/defaults.ts'
import type { Planner, RouteQuery } from '../route.ts'
import { SearchGrid } from '../search/search-grid.ts'
import type { CostField } from '../search/cost-field.ts'
import { forEachDiscRow } from './disc-rows.ts'

/** A cost field that penalizes the corridors of earlier routes, and a mask that is 1 on their cells. */
export interface PathOverlapPenalty {
  readonly costField: CostField
  readonly corridorMask: Uint8Array
}

/** The costs of the searches on walk cells, among enemies that do not move. */
interface FrozenCosts {
  readonly costField: CostField
  /** Per-cell costs that smoothing must not increase, threat first. Empty for a planner that ignores threat. */
  readonly costLayers: readonly Float32Array[]
}

/** The options of a `RouteQuery`, converted to inputs for the searches. */
export interface SearchParameters {
  readonly planner: Planner
  /** The unit's clearance grid with the forbidden cells closed. */
  readonly grid: SearchGrid
  /** Lazy, because a timed route seldom needs the costs. They have margins only in a `frozen` query. */
  readonly getCosts: () => FrozenCosts
  readonly getCostsWithMargins: () => FrozenCosts
  readonly caution: number
  /** If the route prefers some tiles, the extra cost of a second on each tile, in seconds. */
  readonly travelPenalties: Field | null
  /** If set, replaces the `safest` planner's search between two stops. */
  readonly planSegment?: (from: GridPosition, to: GridPosition) => readonly Pixel[] | null
  /** Set only while searching for an alternative route. */
  readonly overlapPenalty?: PathOverlapPenalty
  /** If set, the goal is moved to the nearby maximum of this influence field. */
  readonly goalInfluence: Field | null
}

/** Minimum absolute influence at which a tile counts as controlled by one side. */
const CONTROL_THRESHOLD = 1

export function createSearchParameters(
  context: PlanningContext,
  query: RouteQuery,
  influenceModel: InfluenceModel,
): SearchParameters {
  const { clearance, getThreat } = context
  const { planner = 'safest', caution = DEFAULT_CAUTION, doNotEnter = [], goalToFriendly, viewpoint } = query
  const influenceMode = planner === 'safest' ? (query.influence ?? 'ignore') : 'ignore'
  let influence: Field | null = null
  if (influenceMode !== 'ignore' || goalToFriendly) {
    if (!viewpoint || viewpoint.player === null) throw createInputError('route.influenceWithoutMoment')
    influence = influenceModel.computeField({
      ...viewpoint,
      decay: query.decay,
      momentum: query.momentum,
      player: viewpoint.player,
      layer: clearance.isAirborne ? 'air' : 'ground',
    })
  }

  let { grid } = clearance
  if (doNotEnter.length > 0 || influenceMode === 'forbid') {
    grid = new SearchGrid(grid.width, grid.height, grid.open.slice())
    for (const zone of doNotEnter)
      forEachDiscRow(grid, zone, (startIndex, endIndex) => grid.open.fill(0, startIndex, endIndex))
    if (influence && influenceMode === 'forbid') closeEnemyControlledCells(grid, influence)
  }
  const travelPenalties =
    influence && influenceMode === 'prefer'
      ? computeTravelPenalties(influence, query.travelPenalties)
      : ((planner === 'safest' ? query.travelPenalties : null) ?? null)
  const createCosts = (values: Float32Array): FrozenCosts => {
    const threatCostField = { values, scale: caution }
    const costField = travelPenalties ? addTravelPenalties(grid, threatCostField, travelPenalties) : threatCostField
    return { costField, costLayers: planner === 'shortest' ? [] : [...new Set([getThreat(), costField.values])] }
  }
  const usesMargins = planner === 'safest' && (query.margin ?? true)
  let [costs, costsWithMargins]: (FrozenCosts | undefined)[] = []
  const getCosts = (): FrozenCosts => (costs ??= createCosts(getThreat()))
  const getCostsWithMargins = (): FrozenCosts => (costsWithMargins ??= createCosts(context.getThreatWithMargins()))
  return {
    planner,
    grid,
    getCosts: usesMargins && query.frozen ? getCostsWithMargins : getCosts,
    getCostsWithMargins: usesMargins ? getCostsWithMargins : getCosts,
    caution,
    travelPenalties,
    goalInfluence: goalToFriendly ? influence : null,
  }
}

/** Calls `visit` with each walk cell and the value of its tile in `tileValues`. */
function forEachWalkCell(
  { width, height }: SearchGrid,
  tileValues: Float32Array,
  visit: (cell: number, value: number) => void,
): void {
  for (let y = 0, cell = 0; y < height; y++) {
    const tileRowOffset = Math.floor(y / CELLS_PER_TILE) * (width / CELLS_PER_TILE)
    for (let x = 0; x < width; x++) visit(cell++, tileValues[tileRowOffset + ((x / CELLS_PER_TILE) | 0)])
  }
}

function closeEnemyControlledCells(grid: SearchGrid, influence: Field): void {
  forEachWalkCell(grid, influence.values, (cell, value) => {
    if (value <= -CONTROL_THRESHOLD) grid.open[cell] = 0
  })
}

/** Weights travel time 1 on friendly tiles, 1.5 on neutral tiles and 2 on enemy tiles. */
const computeTravelPenalties = (influence: Field, otherPenalties?: Field): Field => ({
  ...influence,
  values: influence.values.map(
    (value, tile) =>
      (otherPenalties?.values[tile] ?? 0) + (1 - Math.max(-1, Math.min(1, value / CONTROL_THRESHOLD))) / 2,
  ),
})

function addTravelPenalties(grid: SearchGrid, costField: CostField, penalties: Field): CostField {
  const values = new Float32Array(costField.values.length)
  forEachWalkCell(
    grid,
    penalties.values,
    (cell, penalty) => (values[cell] = penalty + costField.scale * costField.values[cell]),
  )
  return { values, scale: 1 }
}
