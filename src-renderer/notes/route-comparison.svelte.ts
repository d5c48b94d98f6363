import { getNotePolyline } from '../../src-main/presentation/marks/note-geometry.ts'
import { ROUTE_COLORS } from '../../src-main/presentation/marks/route-marks.ts'
import type { MeasuredPolyline, Note, Pixel, RouteNote, Step } from '../../src-preload/contract/index.ts'
import { getDistance, TILE_SIZE, findUnitType } from '../../src-preload/contract/shared-values.ts'
import { createLatestRequest, type LatestRequest } from '../app/latest-request.svelte.ts'
import { service } from '../app/service.ts'
import type { Layers } from '../layers/layers.svelte.ts'
import type { Moments } from '../moments/moments.svelte.ts'
import type { Routes } from '../routes/routes.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { getNoteName } from './note-kinds.ts'

interface LabeledRoute extends Pick<RouteNote, 'text' | 'color' | 'unit' | 'points' | 'elapsedFrames'> {
  /** Undefined for a route that the application generated. */
  readonly noteId?: string
  readonly dashed?: boolean
  /** The times of a route that has its own, such as one with waits. */
  readonly waypointFrames?: readonly number[]
}

type TimedLine = Pick<MeasuredPolyline, 'waypoints'> & Pick<LabeledRoute, 'waypointFrames'>

export interface ComparedRoute extends LabeledRoute {
  readonly measures: MeasuredPolyline
}

/** The features whose routes are compared. */
interface RouteSources {
  readonly layers: Layers
  readonly routes: Routes
  readonly moments: Moments
  readonly notes: {
    readonly visible: readonly Note[]
    readonly selected: Note | null
    readonly extendingRouteId: string | null
  }
}

const MAX_COMPARED_NOTES = 4
/** Routes whose endpoints are within this distance are treated as having the same start and goal. */
const ENDPOINT_TOLERANCE_PIXELS = 8 * TILE_SIZE

const getEndpoints = (line: readonly Pixel[]): Pixel[] => [line[0], line[line.length - 1]]
const hasSameEndpoints = (a: readonly Pixel[], b: readonly Pixel[]): boolean =>
  getEndpoints(a).every((endpoint, index) => getDistance(endpoint, getEndpoints(b)[index]) <= ENDPOINT_TOLERANCE_PIXELS)

const isSamePolyline = (a: readonly Pixel[], b: readonly Pixel[]): boolean =>
  a.length === b.length && a.every((point, index) => getDistance(point, b[index]) === 0)
const isSameRoute = (a: LabeledRoute, b: LabeledRoute): boolean =>
  a.points === b.points && a.text === b.text && a.color === b.color && a.unit === b.unit && a.noteId === b.noteId

const labelComputedRoute = (route: NonNullable<Step['computedRoute']>) => ({
  ...route,
  text: route.isPartial ? formatText('notes.computedPartWay') : formatText('notes.computed'),
  color: ROUTE_COLORS.other,
  dashed: true,
})

/** Compares the visible routes (the player's, the drawn ones and the computed one), all measured by the same method. */
export class RouteComparison {
  readonly #game: GameSession
  readonly #sources: RouteSources
  readonly #measurementRequest: LatestRequest<ComparedRoute[]>
  readonly #computedRouteRequest: LatestRequest<(ComparedRoute & { readonly isPartial: boolean }) | null>

  #previousRoutes: LabeledRoute[] = []
  /**
   * Keeps the same array identity while the contents are equal, so that editing an unrelated note does not trigger a
   * new measurement.
   */
  readonly #visibleRoutes = $derived.by(() => {
    const [labeledRoutes, previousRoutes] = [this.#collectVisibleRoutes(), this.#previousRoutes]
    const isUnchanged =
      labeledRoutes.length === previousRoutes.length &&
      labeledRoutes.every((labeledRoute, index) => isSameRoute(labeledRoute, previousRoutes[index]))
    return isUnchanged ? previousRoutes : (this.#previousRoutes = labeledRoutes)
  })

  readonly rows: ComparedRoute[] = $derived.by(() => {
    const rows = this.#measurementRequest.value ?? []
    const computed = this.#computedRouteRequest.value
    const isNew = computed && rows.every(({ points }) => !isSamePolyline(points, computed.points))
    return isNew ? [...rows, computed] : rows
  })

  constructor(game: GameSession, sources: RouteSources) {
    const { layers, routes, notes } = sources
    this.#sources = sources
    this.#game = game
    this.#measurementRequest = createLatestRequest(
      () => {
        const labeledRoutes = this.#visibleRoutes
        return labeledRoutes.length > 0 ? { labeledRoutes, viewpoint: layers.viewpoint } : null
      },
      ({ labeledRoutes, viewpoint }) =>
        Promise.all(
          labeledRoutes.map(async (labeledRoute) => ({
            ...labeledRoute,
            measures: await this.measureRoute(
              labeledRoute.points,
              labeledRoute.unit,
              false,
              labeledRoute.waypointFrames ?? labeledRoute.elapsedFrames?.map((frame) => viewpoint.frame + frame),
            ),
          })),
        ),
    )
    this.#computedRouteRequest = createLatestRequest(
      () => {
        const { selected, extendingRouteId } = notes
        const savedRoute = game.lessonStep?.computedRoute
        if (selected?.kind !== 'route') return savedRoute ? { savedRoute, viewpoint: layers.viewpoint } : null
        if (extendingRouteId) return null
        const { points, unit } = selected
        const [from, to] = getEndpoints(points)
        const [, safe] = this.#getGeneratedRoutes()
        if (safe.unit === unit && safe.points.length > 1 && hasSameEndpoints(safe.points, points)) return null
        return { from, to, unit, viewpoint: layers.viewpoint, caution: routes.caution }
      },
      async (input) => {
        if (input.savedRoute) {
          const { points, unit, waypointFrames } = input.savedRoute
          return {
            ...labelComputedRoute(input.savedRoute),
            measures: await this.measureRoute(points, unit, false, waypointFrames),
          }
        }
        const { unit, from, to, viewpoint, caution } = input
        const queries = [{ from, to, viewpoint, caution, unit: findUnitType(game.rules, unit).id }]
        const [route] = await service.planRoutes({ analysisKey: game.analysisKey, queries })
        const labeledRoute = labelComputedRoute({
          unit,
          points: route.waypoints,
          isPartial: route.status === 'partial',
        })
        return route.waypoints.length > 1 ? { ...labeledRoute, measures: route } : null
      },
    )
  }

  /** The army move drawn on the map: from the lesson step, the selected costly move or the live suggestion. */
  get armyMove(): Step['move'] {
    const [{ moments, routes }, { rules, lessonStep }] = [this.#sources, this.#game]
    if (routes.from) return null
    if (lessonStep) return lessonStep.move
    const { suggestion } = routes
    const move: { unit: number; went: TimedLine; suggested: TimedLine } | null | undefined =
      moments.selectedCostlyMove ??
      (suggestion && { ...suggestion, unit: suggestion.move.type, suggested: suggestion.safe })
    if (!move || move.went.waypoints.length < 2 || move.suggested.waypoints.length < 2) return null
    return {
      unit: rules.units[move.unit].name,
      went: move.went.waypoints,
      wentFrames: move.went.waypointFrames,
      suggested: move.suggested.waypoints,
      suggestedFrames: move.suggested.waypointFrames,
    }
  }

  /** The planned safe route between the endpoints of the selected route note. */
  get computedRoute(): MeasuredPolyline | undefined {
    return this.rows.find((row) => row === this.#computedRouteRequest.value)?.measures
  }

  /** Returns `computedRoute` in the form that a step stores. */
  captureComputedRoute(): Step['computedRoute'] {
    const route = this.#computedRouteRequest.value
    if (!route || !this.computedRoute) return null
    const { unit, points, isPartial, measures } = route
    return { unit, points, waypointFrames: measures.waypointFrames, isPartial }
  }

  async measureRoute(
    waypoints: readonly Pixel[],
    unit: string,
    snap = false,
    waypointFrames?: readonly number[],
  ): Promise<MeasuredPolyline> {
    const [{ analysisKey, rules }, { viewpoint }] = [this.#game, this.#sources.layers]
    return service.measureRoute({
      analysisKey,
      waypoints,
      unit: findUnitType(rules, unit).id,
      viewpoint,
      snap,
      waypointFrames,
    })
  }

  #collectVisibleRoutes(): LabeledRoute[] {
    const { notes } = this.#sources
    const routeNotes = notes.visible.filter((note) => note.kind === 'route')
    const comparedNotes = routeNotes.filter(
      (note, index) => note === notes.selected || index >= routeNotes.length - MAX_COMPARED_NOTES,
    )
    const drawnRoutes = comparedNotes.map((note) => ({
      noteId: note.id,
      text: getNoteName(note),
      color: note.color,
      unit: note.unit,
      points: getNotePolyline(note),
      elapsedFrames: note.elapsedFrames,
    }))
    const [baseline, safe] = this.#game.isAnnotating ? this.#getGeneratedRoutes() : []
    const omitIfSavedAsNote = (labeledRoute?: LabeledRoute): LabeledRoute[] =>
      labeledRoute &&
      labeledRoute.points.length > 1 &&
      drawnRoutes.every(({ points }) => !isSamePolyline(points, labeledRoute.points))
        ? [labeledRoute]
        : []
    return [...omitIfSavedAsNote(baseline), ...omitIfSavedAsNote(safe), ...drawnRoutes]
  }

  /** Returns the baseline route and the safe route: those of the army move, or else those of the Route tab's query. */
  #getGeneratedRoutes(): LabeledRoute[] {
    const { armyMove } = this
    const [{ routes }, { rules }] = [this.#sources, this.#game]
    const unit = armyMove?.unit ?? rules.units[routes.unit].name
    const [baseline, safe] = [
      { color: ROUTE_COLORS.short, dashed: true, unit },
      { color: ROUTE_COLORS.safe, unit },
    ]
    const getTimedLine = (route: Routes['safeRoute']): Pick<LabeledRoute, 'points' | 'waypointFrames'> => ({
      points: route?.waypoints ?? [],
      waypointFrames: route?.waypointFrames,
    })
    if (armyMove)
      return [
        { ...baseline, text: formatText('label.wayWent'), points: armyMove.went, waypointFrames: armyMove.wentFrames },
        {
          ...safe,
          text: formatText('label.suggested'),
          points: armyMove.suggested,
          waypointFrames: armyMove.suggestedFrames,
        },
      ]
    return [
      { ...baseline, text: formatText('label.shortestRoute'), ...getTimedLine(routes.shortestRoute) },
      { ...safe, text: formatText('notes.safeRoute'), ...getTimedLine(routes.safeRoute) },
    ]
  }
}
