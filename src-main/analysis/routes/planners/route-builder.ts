import type { Pixel } from '../../grid/coordinates.ts'
import { isInLargeComponent, resolveConnectedPositions, type GridPosition } from '../ground/grid-position.ts'
import type { PlanningContext } from '../ground/planning-context.ts'
import type { Route } from '../route.ts'
import { createMessage, type Message } from '../../model/message.ts'
import { describeUnit } from '../../model/message-params.ts'
import { planAvoidSegment } from './avoid.ts'
import { planDetourSegment } from './detour.ts'
import { planEscapeSegment, planShortestSegment, type RouteSegment } from './route-segment.ts'
import {
  describeThreats,
  describePosition,
  describeUnreachableReason,
  describeRelocationReason,
  type RelocationReason,
} from './route-notes.ts'
import { planSafestSegment } from './safest.ts'
import { findMaxInfluencePosition, findPositionOutsideZones } from './relocate-stops.ts'
import type { SearchParameters } from './search-parameters.ts'

/** A route before its `RouteMeasures` are computed. */
export type UnmeasuredRoute = Pick<Route, 'status' | 'waypoints' | 'movedFrom' | 'movedTo' | 'notes'>

/** Plans a route that visits `stops` in order. */
export const buildRoute = (
  context: PlanningContext,
  parameters: SearchParameters,
  stops: readonly Pixel[],
): UnmeasuredRoute => new RouteBuilder(context, parameters, stops).buildRoute()

class RouteBuilder {
  readonly #context: PlanningContext
  readonly #parameters: SearchParameters
  readonly #stops: readonly Pixel[]
  readonly #waypoints: Pixel[] = []
  readonly #notes: Message[] = []
  /** The new position of each relocated stop, by stop index. */
  readonly #relocatedStops: Pixel[] = []

  constructor(context: PlanningContext, parameters: SearchParameters, stops: readonly Pixel[]) {
    this.#context = context
    this.#parameters = parameters
    this.#stops = stops
  }

  buildRoute(): UnmeasuredRoute {
    const context = this.#context
    const positions = resolveConnectedPositions(context.clearance, this.#stops)
    if (!positions)
      return this.#createResult('none', createMessage('route.noStandingRoom', { unit: describeUnit(context.unit) }))
    positions.forEach((position, stopIndex) => {
      const requestedPoint = this.#stops[stopIndex]
      if (position.point !== requestedPoint)
        this.#recordRelocation(stopIndex, requestedPoint, position, describeRelocationReason(context, requestedPoint))
    })
    const { components } = context.clearance.grid
    const disconnectedIndex = positions.findIndex(
      ({ cell }) => components.getComponentId(cell) !== components.getComponentId(positions[0].cell),
    )
    if (disconnectedIndex > 0)
      return this.#createResult(
        'none',
        describeUnreachableReason(context, positions[disconnectedIndex - 1], positions[disconnectedIndex]),
      )

    let current = this.#planDeparture(positions[0], positions[1])
    for (let stopIndex = 1; current && stopIndex < positions.length; stopIndex++) {
      const nextPosition = this.#resolveStop(stopIndex, current, positions[stopIndex])
      const { status, points, notes } = this.#planSegment(current, nextPosition)
      this.#waypoints.push(...points.slice(1))
      if (status !== 'complete') return this.#createResult(status, ...notes)
      current = nextPosition
    }
    return this.#createResult(current ? 'complete' : 'none')
  }

  /**
   * Routes out of any do-not-enter zone that contains `start` and then, for the `avoid` and `detour` planners, out of
   * threatened cells. Returns the resulting position, or null on failure.
   */
  #planDeparture(start: GridPosition, nextPosition: GridPosition): GridPosition | null {
    const context = this.#context
    const { grid, getCosts, planner } = this.#parameters
    const isOutsideZones = (cell: number): boolean =>
      grid.open[cell] === 1 &&
      (cell === start.cell ||
        isInLargeComponent(grid, cell) ||
        grid.components.getComponentId(cell) === grid.components.getComponentId(nextPosition.cell))
    const zoneExit = planEscapeSegment(context, { grid: context.clearance.grid, getCosts }, start, isOutsideZones)
    if (!zoneExit) return this.#recordFailure(createMessage('route.zonesCoverAll'))
    this.#waypoints.push(...zoneExit.points)
    if (zoneExit.end !== start)
      this.#notes.push(
        createMessage('route.leavesZone', { position: describePosition(this.#context, zoneExit.end.point) }),
      )
    if (planner !== 'avoid' && planner !== 'detour') return zoneExit.end

    const { end } = zoneExit
    const threatExit = planEscapeSegment(context, this.#parameters, end, (cell) => context.getThreat()[cell] === 0)
    if (!threatExit)
      return this.#recordFailure(
        createMessage('route.noSafeGround', describeThreats(context, [end.point, nextPosition.point])),
      )
    this.#waypoints.push(...threatExit.points.slice(1))
    if (threatExit.end !== end)
      this.#notes.push(
        createMessage('route.leavesFire', { position: describePosition(this.#context, threatExit.end.point) }),
      )
    return threatExit.end
  }

  /** Returns the final position of a stop after applying do-not-enter zones and `goalInfluence`. */
  #resolveStop(stopIndex: number, from: GridPosition, position: GridPosition): GridPosition {
    const { grid, goalInfluence } = this.#parameters
    if (grid.open[position.cell] === 0)
      position = this.#recordRelocation(
        stopIndex,
        position.point,
        findPositionOutsideZones(this.#context, grid, from, position),
        ['route.movedFromZone'],
      )
    const maxInfluencePosition =
      goalInfluence &&
      stopIndex === this.#stops.length - 1 &&
      findMaxInfluencePosition(this.#context, grid, goalInfluence, position)
    return maxInfluencePosition
      ? this.#recordRelocation(stopIndex, position.point, maxInfluencePosition, ['route.movedToInfluence'])
      : position
  }

  #planSegment(from: GridPosition, to: GridPosition): RouteSegment {
    const [context, parameters] = [this.#context, this.#parameters]
    const { grid, planner, planSegment } = parameters
    if (grid.components.getComponentId(from.cell) === grid.components.getComponentId(to.cell)) {
      if (planner === 'avoid') return planAvoidSegment(context, grid, from, to)
      if (planner === 'detour') return planDetourSegment(context, grid, from, to)
      const points = planSegment
        ? planSegment(from, to)
        : planner === 'safest'
          ? planSafestSegment(context, parameters, from, to)
          : planShortestSegment(context, grid, from, to)
      if (points) return { status: 'complete', points, notes: [] }
    }
    return {
      status: 'none',
      points: [],
      notes: [createMessage('route.zonesCloseWay', { goal: describePosition(this.#context, to.point) })],
    }
  }

  #recordRelocation(stopIndex: number, from: Pixel, to: GridPosition, [code, params]: RelocationReason): GridPosition {
    const stop =
      stopIndex === 0
        ? createMessage('route.start')
        : stopIndex === this.#stops.length - 1
          ? createMessage('route.goal')
          : createMessage('route.viaPoint', { index: stopIndex })
    this.#notes.push(
      createMessage(code, {
        ...params,
        stop,
        from: describePosition(this.#context, from),
        to: describePosition(this.#context, to.point),
      }),
    )
    this.#relocatedStops[stopIndex] = to.point
    return to
  }

  #recordFailure(note: Message): null {
    this.#notes.push(note)
    return null
  }

  #createResult(status: UnmeasuredRoute['status'], ...notes: Message[]): UnmeasuredRoute {
    const waypoints = status === 'none' ? [] : this.#waypoints
    return {
      status,
      waypoints: waypoints.length === 1 ? [waypoints[0], waypoints[0]] : waypoints,
      movedFrom: this.#relocatedStops[0] ?? null,
      movedTo: this.#relocatedStops[this.#stops.length - 1] ?? null,
      notes: [...this.#notes, ...notes],
    }
  }
}
