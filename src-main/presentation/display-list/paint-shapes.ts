// Paints a display list. This is the only code that draws marks, for both the window and the command line.
import type { Pixel } from '../../analysis/grid/coordinates.ts'
import { memoizeByObject } from '../../analysis/memoize-by-object.ts'
import { OUTLINE_COLOR } from './colors.ts'
import {
  initializeContext,
  paintArea,
  paintScreenShape,
  paintScreenShapes,
  strokePaths,
} from './paint-screen-shapes.ts'
import type { Polyline, Shape, Sprite } from './shapes.ts'
import type { Backend, PathBuilder, Surface } from './surface.ts'
import { createProjectionCache, getScale, isOnScreen, type Viewport } from './viewport.ts'

type ShapeOf<Kind> = Extract<Shape, { kind: Kind }>

/** The interval at which a line is subdivided to follow the terrain height. */
const DRAPE_STEP_SCREEN_PIXELS = 14
/** The terrain has no finer detail. */
const MIN_DRAPE_STEP_MAP_PIXELS = 16
const ARROWHEAD_RADIUS_SCREEN_PIXELS = 8.4
const MAX_CACHED_SPRITES = 1500

const getCachedPath = createProjectionCache<readonly Polyline[], PathBuilder>()
const getSpriteCache = memoizeByObject<Backend, Map<string, { image: object; size: number }>>(() => new Map())

/** Adds `points` to `path`, draped over the terrain. Parts behind the camera are left out. */
function tracePolyline(viewport: Viewport, points: Polyline, path: PathBuilder): void {
  let isSubpathOpen = false
  function addVertex(point: Pixel): number {
    const { 0: x, 1: y, 2: scale } = viewport.projectPoint(point)
    if (scale > 0 && isSubpathOpen) path.lineTo(x, y)
    else if (scale > 0) path.moveTo(x, y)
    isSubpathOpen = scale > 0
    return scale
  }
  if (points.length === 0) return
  let scale = addVertex(points[0])
  for (let index = 1; index < points.length; index++) {
    const { 0: x, 1: y } = points[index - 1]
    const dx = points[index][0] - x
    const dy = points[index][1] - y
    const stepLength = Math.max(MIN_DRAPE_STEP_MAP_PIXELS, DRAPE_STEP_SCREEN_PIXELS / (scale || 1))
    const stepCount = Math.ceil(Math.sqrt(dx * dx + dy * dy) / stepLength) || 1
    for (let step = 1; step <= stepCount; step++)
      scale = addVertex([x + (dx * step) / stepCount, y + (dy * step) / stepCount])
  }
}

function getCircleVertices(viewport: Viewport, center: Pixel, radius: number): Pixel[] {
  const vertexCount = Math.min(64, Math.max(12, Math.round(4 * Math.sqrt(radius * getScale(viewport, center)))))
  return Array.from({ length: vertexCount }, (_, vertexIndex) => [
    center[0] + radius * Math.cos((2 * Math.PI * vertexIndex) / vertexCount),
    center[1] + radius * Math.sin((2 * Math.PI * vertexIndex) / vertexCount),
  ])
}

function paintPolygons(
  { context }: Surface,
  viewport: Viewport,
  polygons: readonly Polyline[],
  shape: ShapeOf<'polygon' | 'circles'>,
): void {
  context.beginPath()
  for (const corners of polygons) {
    tracePolyline(viewport, [...corners, corners[0]], context)
    context.closePath()
  }
  paintArea(context, shape)
}

function paintCachedLines({ context, backend }: Surface, viewport: Viewport, shape: ShapeOf<'cachedLines'>): void {
  function projectGroup(lines: readonly Polyline[]): PathBuilder {
    const path = backend.createPath()
    for (const line of lines) tracePolyline(viewport, line, path)
    return path
  }
  // One path per group, because a single path with thousands of self-intersections takes seconds to rasterize.
  strokePaths(
    context,
    shape,
    shape.groups.map((group) => getCachedPath(viewport, group, projectGroup)),
  )
}

function paintDisc({ context, backend }: Surface, viewport: Viewport, shape: ShapeOf<'disc'>): void {
  const [x, y, scale] = viewport.projectPoint(shape.position, shape.elevation)
  if (scale === 0) return
  context.beginPath()
  context.arc(x, y, shape.radius, 0, 2 * Math.PI)
  paintArea(context, shape)
  if (!shape.letter) return
  context.font = backend.getFont(shape.radius * 1.25)
  context.fillStyle = OUTLINE_COLOR
  context.fillText(shape.letter, x, y + 0.5)
}

function paintArrowhead({ context }: Surface, viewport: Viewport, { from, to, color }: ShapeOf<'arrowhead'>): void {
  const [[fromX, fromY], [x, y, scale]] = [viewport.projectPoint(from), viewport.projectPoint(to)]
  if (scale === 0) return
  const angle = Math.atan2(y - fromY, x - fromX)
  context.beginPath()
  for (const offset of [0, 2.4, -2.4])
    context[offset === 0 ? 'moveTo' : 'lineTo'](
      x + ARROWHEAD_RADIUS_SCREEN_PIXELS * Math.cos(angle + offset),
      y + ARROWHEAD_RADIUS_SCREEN_PIXELS * Math.sin(angle + offset),
    )
  context.closePath()
  strokePaths(context, { color: OUTLINE_COLOR, width: 2.5, alpha: 0.7, hasCasing: false })
  paintArea(context, { fill: color })
}

function paintText({ context, backend }: Surface, viewport: Viewport, shape: ShapeOf<'text'>): void {
  const { position, elevation, text, color = '#fff', size = 11, background, offsetY = 0, alpha = 1 } = shape
  const point = viewport.projectPoint(position, elevation)
  if (!isOnScreen(viewport, point, 200)) return
  const [x, y] = [point[0], point[1] + offsetY]
  context.font = backend.getFont(size)
  context.globalAlpha = alpha
  if (background) {
    const width = context.measureText(text).width + size
    context.beginPath()
    context.roundRect(x - width / 2, y - 0.85 * size, width, 1.7 * size, 0.45 * size)
    paintArea(context, { fill: background })
  } else {
    context.strokeStyle = `${OUTLINE_COLOR}cc`
    context.lineWidth = 3
    context.strokeText(text, x, y + 0.5)
  }
  context.fillStyle = color
  context.fillText(text, x, y + 0.5)
  context.globalAlpha = 1
}

/** Returns the cached bitmap of `sprite`, and its side in screen pixels. */
function rasterizeSprite(backend: Backend, sprite: Sprite): { image: object; size: number } {
  const cache = getSpriteCache(backend)
  const cached = cache.get(sprite.key)
  if (cached) return cached
  if (cache.size > MAX_CACHED_SPRITES) cache.clear()
  const { pixelRatio } = backend
  const deviceSize = Math.ceil(2 * sprite.halfSize * pixelRatio)
  const { context, takeImage } = backend.createBitmap(deviceSize)
  context.translate(deviceSize / 2, deviceSize / 2)
  context.scale(pixelRatio, pixelRatio)
  paintScreenShapes({ context, backend }, sprite.createShapes())
  const bitmap = { image: takeImage(), size: deviceSize / pixelRatio }
  cache.set(sprite.key, bitmap)
  return bitmap
}

function drawSprite({ context, backend }: Surface, sprite: Sprite, x: number, y: number, alpha: number): void {
  const { image, size } = rasterizeSprite(backend, sprite)
  if (alpha < 1) context.globalAlpha = alpha
  context.drawImage(image, x - size / 2, y - size / 2, size, size)
  if (alpha < 1) context.globalAlpha = 1
}

function paintSprite(surface: Surface, viewport: Viewport, shape: ShapeOf<'sprite'>): void {
  const { context } = surface
  const { position, elevation, sprite, alpha } = shape
  const point = viewport.projectPoint(position, elevation)
  if (!isOnScreen(viewport, point, sprite.halfSize)) return
  const { 0: x, 1: y } = point
  if (elevation) {
    context.fillStyle = `${OUTLINE_COLOR}70`
    context.fillRect(x - 0.5, y, 1, viewport.projectPoint(position)[1] - y)
  }
  drawSprite(surface, sprite, x, y, alpha)
}

function paintShape(surface: Surface, viewport: Viewport, shape: Shape): void {
  switch (shape.kind) {
    case 'lines':
      surface.context.beginPath()
      for (const line of shape.lines) tracePolyline(viewport, line, surface.context)
      return strokePaths(surface.context, shape)
    case 'cachedLines':
      return paintCachedLines(surface, viewport, shape)
    case 'polygon':
      return paintPolygons(surface, viewport, [shape.corners], shape)
    case 'circles': {
      const polygons = shape.circles.map(({ center, radius }) => getCircleVertices(viewport, center, radius))
      return paintPolygons(surface, viewport, polygons, shape)
    }
    case 'disc':
      return paintDisc(surface, viewport, shape)
    case 'arrowhead':
      return paintArrowhead(surface, viewport, shape)
    case 'text':
      return paintText(surface, viewport, shape)
    case 'sprite':
      return paintSprite(surface, viewport, shape)
    case 'screenSprite':
      return drawSprite(surface, shape.sprite, ...shape.origin, shape.alpha)
    default:
      return paintScreenShape(surface, shape)
  }
}

/** Paints `shapes` in order, the last on top. */
export function paintShapes(surface: Surface, viewport: Viewport, shapes: readonly Shape[]): void {
  initializeContext(surface.context)
  for (const shape of shapes) paintShape(surface, viewport, shape)
}
