// The frame around the map in every saved picture: title, scale bar, legend and notes.
import { TILE_SIZE, type Box } from '../../analysis/grid/coordinates.ts'
import { getLegendColor, type LegendEntry, type LegendKind } from '../color-scales/legend.ts'
import type { ScreenPosition, ScreenShape } from '../display-list/shapes.ts'
import type { TextMeasurer } from '../display-list/viewport.ts'
import { wrapText } from '../display-list/wrap-text.ts'
import { formatText } from '../messages/format-message.ts'

export interface Caption {
  readonly title: string
  readonly subtitle: string
  readonly legend: readonly LegendEntry[]
  /** Paragraphs below the legend. */
  readonly notes?: readonly string[]
}

interface FramedMap {
  readonly width: number
  readonly height: number
  /** Screen pixels per map pixel. In perspective, this is the scale at the center of the view. */
  readonly scale: number
  readonly isPerspective: boolean
  /** Whether the game's players count in cells instead of tiles. */
  readonly usesCells: boolean
  /** The space reserved left of and above the map, for rulers. */
  readonly rulerSize?: number
}

interface PictureFrame {
  readonly width: number
  readonly height: number
  /** The position of the map's top-left corner. */
  readonly mapOrigin: ScreenPosition
  /** To be painted below the map. */
  readonly shapes: readonly ScreenShape[]
}

/** A part of a legend that is not split between rows. `y` is the row's center. */
interface LegendItem {
  readonly width: number
  createShapes(x: number, y: number): ScreenShape[]
}

export const FRAME_COLORS = { background: '#12161c', text: '#f2f5f8', mutedText: '#9aa6b2' }

const MARGIN_PIXELS = 20
const MIN_CONTENT_WIDTH_PIXELS = 760
const FONT_SIZE = 14
const LINE_HEIGHT_PIXELS = 22
const LEGEND_ROW_HEIGHT_PIXELS = 28
const MAX_PARAGRAPH_LINES = 12
const MAX_SCALE_BAR_PIXELS = 150
const COLOR_BAR_WIDTH_PIXELS = 256

export const createLeftText = (text: string, origin: ScreenPosition, color: string, size = FONT_SIZE): ScreenShape => ({
  kind: 'screenText',
  text,
  origin,
  color,
  size,
  align: 'left',
})

/** Replaces control and format characters, which have no glyphs, such as the color codes in a map's name. */
const removeControlCharacters = (text: string): string => text.replace(/\s/g, ' ').replace(/\p{C}/gu, '')

/** Returns the largest of 1, 2, 5, 10, 20... that is at most `limit`, which must be positive. */
function roundDownToNiceNumber(limit: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(limit))
  return magnitude * ([5, 2].find((factor) => factor * magnitude <= limit) ?? 1)
}

/** Creates a scale bar whose right end is at (`right`, `y`), with its length written above it. */
function createScaleBar({ scale, isPerspective, usesCells }: FramedMap, right: number, y: number): ScreenShape[] {
  const tileCount = roundDownToNiceNumber(MAX_SCALE_BAR_PIXELS / (scale * TILE_SIZE))

  const color = FRAME_COLORS.text
  const text = formatText('picture.scaleBar', {
    count: tileCount,
    usesCells: Boolean(usesCells),
    isPerspective: Boolean(isPerspective),
  })
  return [
    {
      kind: 'screenPath',
      origin: [right - 1, y],
      data: `M0 -5V0H${-tileCount * TILE_SIZE * scale}V-5`,
      stroke: { color, width: 2, hasCasing: false },
    },
    { kind: 'screenText', text, origin: [right, y - 16], size: 12, color, align: 'right' },
  ]
}

function createKindSymbol([color, , symbol]: LegendKind, x: number, y: number): ScreenShape {
  if (symbol) {
    const stroke = { color, width: 3, dash: symbol === 'dashed' ? [2, 6] : undefined, hasCasing: false }
    return { kind: 'screenPath', origin: [x, y], data: 'M0 0H18', stroke }
  }
  const box = { left: x + 2, top: y - 7, right: x + 16, bottom: y + 7 }
  const stroke = { color: '#ffffff55', width: 1, hasCasing: false }
  return { kind: 'screenBox', box, cornerRadius: 3, fill: color, stroke }
}

function createColorBar({ ramp, ticks }: NonNullable<LegendEntry['scale']>, x: number, y: number): ScreenShape[] {
  const width = COLOR_BAR_WIDTH_PIXELS
  const left = Math.round(x)
  return [
    ...Array.from({ length: width / 2 }, (_, step): ScreenShape => {
      const box = { left: left + 2 * step, top: y - 10, right: left + 2 * step + 2, bottom: y - 1 }
      return { kind: 'screenBox', box, fill: getLegendColor(ramp, (2 * step + 1) / width) }
    }),
    ...ticks.map(([fraction, text]): ScreenShape => {
      const align = fraction < 0.05 ? 'left' : fraction > 0.95 ? 'right' : 'center'
      const origin = [left + fraction * width, y + 8] as const
      return { kind: 'screenText', text, origin, size: 11, color: FRAME_COLORS.mutedText, align }
    }),
  ]
}

function createLegendItems(
  { title, source, detail, scale, kinds = [] }: LegendEntry,
  measureText: TextMeasurer,
): LegendItem[] {
  function createTextItem(rawText: string, color: string, kind?: LegendKind): LegendItem {
    const [text, indent] = [removeControlCharacters(rawText), kind ? 24 : 0]
    return {
      width: indent + measureText(text, FONT_SIZE) + 14,
      createShapes: (x, y) => [
        ...(kind ? [createKindSymbol(kind, x, y)] : []),
        createLeftText(text, [x + indent, y], color),
      ],
    }
  }
  const items = [
    createTextItem(source ? `${title} (${formatText('common.source', { source })})` : title, FRAME_COLORS.text),
  ]
  if (detail) items.push(createTextItem(detail, FRAME_COLORS.mutedText))
  if (scale) items.push({ width: COLOR_BAR_WIDTH_PIXELS + 14, createShapes: (x, y) => createColorBar(scale, x, y) })
  return [...items, ...kinds.map((kind) => createTextItem(kind[1], FRAME_COLORS.mutedText, kind))]
}

/** Lays out `legend` in rows from `top`, between `left` and `right`. */
export function layOutLegend(
  legend: readonly LegendEntry[],
  { left, top, right }: Omit<Box, 'bottom'>,
  measureText: TextMeasurer,
): { shapes: ScreenShape[]; height: number } {
  const shapes: ScreenShape[] = []
  let [x, y] = [left, top]
  for (const entry of legend) {
    const items = createLegendItems(entry, measureText)
    // An entry starts a new row unless all of it fits in the current one.
    const entryWidth = items.reduce((sum, { width }) => sum + width, 0)
    for (const [index, { width, createShapes }] of items.entries()) {
      if (x > left && x + (index === 0 ? entryWidth : width) > right) [x, y] = [left, y + LEGEND_ROW_HEIGHT_PIXELS]
      shapes.push(...createShapes(x, y + LEGEND_ROW_HEIGHT_PIXELS / 2))
      x += width
    }
    x += MARGIN_PIXELS
  }
  return { shapes, height: legend.length > 0 ? y - top + LEGEND_ROW_HEIGHT_PIXELS + 4 : 0 }
}

/** Lays out `caption` around a map, top to bottom, wrapping whatever is wider than the map. */
export function layOutPictureFrame(map: FramedMap, caption: Caption, measureText: TextMeasurer): PictureFrame {
  const { rulerSize = 0 } = map
  const left = MARGIN_PIXELS + rulerSize
  const contentWidth = Math.max(MIN_CONTENT_WIDTH_PIXELS, map.width)
  const right = left + contentWidth
  const shapes = createScaleBar(map, right, 54)
  let y = 14
  function addParagraph(text: string, width: number, color: string, size = FONT_SIZE): void {
    const measureWidth = (line: string): number => measureText(line, size)
    const lineHeight = LINE_HEIGHT_PIXELS + size - FONT_SIZE
    for (const line of wrapText(removeControlCharacters(text), measureWidth, width, MAX_PARAGRAPH_LINES).lines) {
      shapes.push(createLeftText(line, [left, y + lineHeight / 2], color, size))
      y += lineHeight
    }
  }

  const headerWidth = contentWidth - MAX_SCALE_BAR_PIXELS - MARGIN_PIXELS
  addParagraph(caption.title, headerWidth, FRAME_COLORS.text, 20)
  addParagraph(caption.subtitle, headerWidth, FRAME_COLORS.mutedText)
  const mapOrigin = [left, y + Math.max(10, rulerSize)] as const
  y = mapOrigin[1] + Math.ceil(map.height) + 10

  const legend = layOutLegend(caption.legend, { left, top: y, right }, measureText)
  shapes.push(...legend.shapes)
  y += legend.height
  for (const note of caption.notes ?? []) addParagraph(note, contentWidth, FRAME_COLORS.text)

  const [width, height] = [Math.ceil(right + MARGIN_PIXELS), y + 10]
  const box = { left: 0, top: 0, right: width, bottom: height }
  return { width, height, mapOrigin, shapes: [{ kind: 'screenBox', box, fill: FRAME_COLORS.background }, ...shapes] }
}
