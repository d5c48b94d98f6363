import { OUTLINE_COLOR } from './colors.ts'
import type { AreaStyle, Bar, ScreenPosition, ScreenShape, StrokeStyle } from './shapes.ts'
import type { DrawingContext, PathBuilder, Surface } from './surface.ts'

const BAR_HEIGHT_SCREEN_PIXELS = 2

/** Sets the state that all painting assumes and restores. */
export function initializeContext(context: DrawingContext): void {
  context.lineJoin = context.lineCap = 'round'
  context.textAlign = 'center'
  context.textBaseline = 'middle'
}

/** Strokes `paths`, or the context's current path if omitted. All casings are drawn below all lines. */
export function strokePaths(
  context: DrawingContext,
  { color, width = 2, dash, alpha = 1, hasCasing = true }: StrokeStyle,
  paths?: readonly PathBuilder[],
): void {
  function strokePass(passColor: string, passWidth: number, passAlpha: number): void {
    context.globalAlpha = passAlpha
    context.strokeStyle = passColor
    context.lineWidth = passWidth
    if (paths) for (const path of paths) context.stroke(path)
    else context.stroke()
  }
  if (dash) context.setLineDash([...dash])
  if (hasCasing) strokePass(OUTLINE_COLOR, width + 2.5, 0.6 * alpha)
  strokePass(color, width, alpha)
  context.globalAlpha = 1
  if (dash) context.setLineDash([])
}

/** Fills and then strokes `path`, or the context's current path if omitted. */
export function paintArea(context: DrawingContext, { fill, stroke }: AreaStyle, path?: PathBuilder): void {
  if (fill) {
    context.fillStyle = fill
    if (path) context.fill(path)
    else context.fill()
  }
  if (stroke) strokePaths(context, stroke, path && [path])
}

function paintBars(context: DrawingContext, bars: readonly Bar[]): void {
  context.fillStyle = `${OUTLINE_COLOR}c0`
  for (const { x, y, width } of bars)
    context.fillRect(x - width / 2 - 1, y - 1, width + 2, BAR_HEIGHT_SCREEN_PIXELS + 2)
  for (const [color, coloredBars] of Map.groupBy(bars, (bar) => bar.color)) {
    context.fillStyle = color
    for (const { x, y, width, fraction } of coloredBars)
      context.fillRect(x - width / 2, y, width * fraction, BAR_HEIGHT_SCREEN_PIXELS)
  }
}

function fillText(
  { context, backend }: Surface,
  { text, size, color, align }: Extract<ScreenShape, { kind: 'screenText' }>,
  origin: ScreenPosition,
): void {
  context.font = backend.getFont(size)
  context.fillStyle = color
  if (align) context.textAlign = align
  context.fillText(text, origin[0], origin[1])
  if (align) context.textAlign = 'center'
}

export function paintScreenShape({ context, backend }: Surface, shape: ScreenShape): void {
  if (shape.kind === 'screenBars') return paintBars(context, shape.bars)
  if (shape.kind === 'screenSegments') {
    context.beginPath()
    for (const [fromX, fromY, toX, toY] of shape.segments) {
      context.moveTo(fromX, fromY)
      context.lineTo(toX, toY)
    }
    return strokePaths(context, shape)
  }
  if (shape.kind === 'screenBox') {
    const { left, top, right, bottom } = shape.box
    context.beginPath()
    context.roundRect(left, top, right - left, bottom - top, shape.cornerRadius ?? 0)
    return paintArea(context, shape)
  }
  // Without `save` and `restore`, the font is not resolved again for each text.
  if (shape.kind === 'screenText' && !shape.scale) return fillText({ context, backend }, shape, shape.origin)
  context.save()
  context.translate(...shape.origin)
  context.scale(shape.scale ?? 1, shape.scale ?? 1)
  if (shape.kind === 'screenPath') {
    context.rotate(shape.rotation ?? 0)
    paintArea(context, shape, backend.createPath(shape.data))
  } else fillText({ context, backend }, shape, [0, 0])
  context.restore()
}

/** Paints shapes that need no projection. */
export function paintScreenShapes(surface: Surface, shapes: readonly ScreenShape[]): void {
  initializeContext(surface.context)
  for (const shape of shapes) paintScreenShape(surface, shape)
}
