import type { Pixel } from '../../src-preload/contract/index.ts'
import { getDistance } from '../../src-preload/contract/shared-values.ts'
import type { Drag, Pointer, Tool } from '../map/stage.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import type { Routes } from './routes.svelte.ts'

const HIT_RADIUS_CSS_PIXELS = 13
const BRUSH_RADIUS_CSS_PIXELS = 20

interface Handle {
  readonly position: Pixel
  moveTo(to: Pixel): void
  remove(): void
}

/** Unlike `Array.prototype.with`, ignores a missing `index`: Escape or an undo can remove a handle during its drag. */
const replaceItem = <Item>(items: readonly Item[], index: number, item: Item): Item[] =>
  items.map((existing, itemIndex) => (itemIndex === index ? item : existing))

function getRouteHandles(routes: Routes): Handle[] {
  const endpointHandles = (['from', 'to'] as const).flatMap((endpoint): Handle[] => {
    const position = routes[endpoint]
    const clearEndpoints = (): void => void Object.assign(routes, { from: null, to: null, via: [] })
    return position ? [{ position, moveTo: (to) => (routes[endpoint] = to), remove: clearEndpoints }] : []
  })
  const viaHandles = routes.via.map((position, index): Handle => ({
    position,
    moveTo: (to) => (routes.via = replaceItem(routes.via, index, to)),
    remove: () => (routes.via = routes.via.toSpliced(index, 1)),
  }))
  const enemyHandles = routes.whatIf.map(({ type, position }, index): Handle => ({
    position,
    moveTo: (to) => (routes.whatIf = replaceItem(routes.whatIf, index, { type, position: to })),
    remove: () => (routes.whatIf = routes.whatIf.toSpliced(index, 1)),
  }))
  return [...endpointHandles, ...viaHandles, ...enemyHandles]
}

/** Cheapest insertion: adds `point` to the segment where it adds the least length. */
function insertViaPoint(routes: Routes, point: Pixel): void {
  const { from, to, via } = routes
  if (!from || !to) return
  const stops = [from, ...via, to]
  const detourLengths = stops
    .slice(1)
    .map(
      (stop, segmentIndex) =>
        getDistance(stops[segmentIndex], point) + getDistance(point, stop) - getDistance(stops[segmentIndex], stop),
    )
  const segmentIndex = detourLengths.indexOf(Math.min(...detourLengths))
  routes.via = via.toSpliced(segmentIndex, 0, point)
}

function startZoneDrag(routes: Routes, start: Pointer): Drag {
  const radius = Math.round(BRUSH_RADIUS_CSS_PIXELS / start.scale)
  const paintZone = ({ position }: Pointer): void => {
    if (routes.zones.every(({ center }) => getDistance(center, position) > radius / 2))
      routes.zones = [...routes.zones, { center: position, radius }]
  }
  paintZone(start)
  return { onMove: paintZone }
}

function getRouteHint({ mode, from, to }: Routes): string {
  if (mode === 'zone') return formatText('routePanel.zoneToolHint')
  if (mode === 'whatIf') return formatText('routePanel.enemyToolHint')
  if (!from) return formatText('label.clickWhereRouteStarts')
  if (!to) return formatText('routePanel.nowClickWhereEnds')
  return mode === 'via' ? formatText('routePanel.clickAddViaPoint') : formatText('routePanel.dragEitherEnd')
}

export function getActiveRouteTool(game: GameSession, routes: Routes): Tool | null {
  const findHandle = (pointer: Pointer | null): Handle | undefined =>
    pointer
      ? getRouteHandles(routes).find(({ position }) => pointer.getScreenDistance(position) <= HIT_RADIUS_CSS_PIXELS)
      : undefined

  function handleClick({ position, isShiftDown }: Pointer): boolean {
    if (routes.mode === 'whatIf') routes.whatIf = [...routes.whatIf, { type: routes.whatIfType, position }]
    else if (routes.from && !routes.to) routes.to = position
    else if (routes.to && (isShiftDown || routes.mode === 'via')) insertViaPoint(routes, position)
    else Object.assign(routes, { from: position, to: null, via: [] })
    return true
  }

  if (game.isInspecting) {
    return {
      hint: routes.from && !routes.to ? formatText('routePanel.pendingRouteHint') : undefined,
      // The tab changes only with the second click, so that a click that misses a unit leaves the panel as it is.
      onClick(pointer) {
        routes.mode = 'ends'
        handleClick(pointer)
        if (routes.to) routes.activatePanel()
        return true
      },
    }
  }
  if (game.panel !== 'route') return null
  return {
    hint:
      routes.suggestion && routes.mode === 'ends' ? formatText('routePanel.suggestionLegend') : getRouteHint(routes),
    cursor: findHandle(game.stage.pointer) ? 'grab' : 'crosshair',
    onClick: handleClick,
    onPress(pointer) {
      const handle = findHandle(pointer)
      if (handle) return routes.history.groupDrag({ onMove: ({ position }) => handle.moveTo(position) })
      return routes.mode === 'zone' ? routes.history.groupDrag(startZoneDrag(routes, pointer)) : undefined
    },
    onRightClick(pointer) {
      const handle = findHandle(pointer)
      if (handle) handle.remove()
      else
        routes.zones = routes.zones.filter(({ center, radius }) => getDistance(center, pointer.position) > 1.5 * radius)
      return true
    },
  }
}
