import { CELL_SIZE, TILE_SIZE, type Pixel } from '../../grid/coordinates.ts'
import { getPolylineLength } from '../../grid/distances.ts'
import type { PlanningContext } from '../ground/planning-context.ts'
import { integratePathCost, traceLineCells } from '../lines/line-cells.ts'
import { forEachDiscRow } from './disc-rows.ts'
import type { SearchParameters } from './search-parameters.ts'
import { buildRoute, type UnmeasuredRoute } from './route-builder.ts'

/** Half-width of a route's corridor. Another route within this distance overlaps it. */
const CORRIDOR_RADIUS_PIXELS = 6 * TILE_SIZE
/** Minimum fraction of an alternative that must lie outside the corridor of each earlier route. */
const MIN_DISTINCT_FRACTION = 0.25
/** Maximum cost of an alternative, as a multiple of the best route's cost. */
const MAX_COST_RATIO = 2
/** Each attempt multiplies the cost of the most recently found corridor by this factor. */
const OVERLAP_PENALTY_FACTOR = 1.8
const MAX_ATTEMPTS = 6

/**
 * Finds up to `maxCount` alternatives to `bestRoute` by the penalty method, sorted by cost. Each attempt raises the
 * cost of the corridors found so far and plans again. Smoothing ignores the penalty, so a route that only runs parallel
 * to an earlier one collapses onto it and is rejected.
 */
export function findAlternativeRoutes(
  bestRoute: UnmeasuredRoute,
  maxCount: number,
  context: PlanningContext,
  queryParameters: SearchParameters,
  stops: readonly Pixel[],
): UnmeasuredRoute[] {
  if (maxCount === 0 || queryParameters.planner !== 'safest' || bestRoute.status !== 'complete') return []
  const parameters = { ...queryParameters, getCosts: queryParameters.getCostsWithMargins }
  const [{ grid }, { costField }] = [parameters, parameters.getCosts()]
  const getRouteCost = ({ waypoints }: UnmeasuredRoute): number =>
    getPolylineLength(waypoints) + costField.scale * integratePathCost(costField.values, grid.width, waypoints)
  const values = new Float32Array(costField.values.length)
  for (let cell = 0; cell < values.length; cell++) values[cell] = costField.values[cell] * costField.scale
  const corridors = [createCorridorMask(parameters, bestRoute)]
  const overlapPenalty = { costField: { values, scale: 1 }, corridorMask: corridors[0].slice() }
  const alternatives: UnmeasuredRoute[] = []
  for (let attempt = 0, corridor = corridors[0]; attempt < MAX_ATTEMPTS && alternatives.length < maxCount; attempt++) {
    for (let cell = 0; cell < corridor.length; cell++)
      if (corridor[cell]) values[cell] = (1 + values[cell]) * OVERLAP_PENALTY_FACTOR - 1
    const route = buildRoute(context, { ...parameters, overlapPenalty }, stops)
    if (getRouteCost(route) > MAX_COST_RATIO * getRouteCost(bestRoute)) break
    corridor = createCorridorMask(parameters, route)
    const { cells } = traceLineCells(grid.width, route.waypoints)
    if (
      corridors.some(
        (earlierCorridor) =>
          cells.filter((cell) => !earlierCorridor[cell]).length <= MIN_DISTINCT_FRACTION * cells.length,
      )
    )
      continue
    for (let cell = 0; cell < corridor.length; cell++) overlapPenalty.corridorMask[cell] |= corridor[cell]
    corridors.push(corridor)
    alternatives.push(route)
  }
  return alternatives.sort((a, b) => getRouteCost(a) - getRouteCost(b))
}

function createCorridorMask({ grid }: SearchParameters, { waypoints }: UnmeasuredRoute): Uint8Array {
  const corridor = new Uint8Array(grid.open.length)
  const { cells } = traceLineCells(grid.width, waypoints)
  for (let index = 0; index < cells.length; index += CORRIDOR_RADIUS_PIXELS / CELL_SIZE / 3) {
    const center: Pixel = [grid.getCellX(cells[index]) * CELL_SIZE, grid.getCellY(cells[index]) * CELL_SIZE]
    forEachDiscRow(grid, { center, radius: CORRIDOR_RADIUS_PIXELS }, (startCell, endCell) =>
      corridor.fill(1, startCell, endCell),
    )
  }
  return corridor
}
