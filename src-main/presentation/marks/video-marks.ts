// The text of a video frame, laid out for a frame of `VIDEO_LAYOUT_SIZE`.
import type { LegendEntry } from '../color-scales/legend.ts'
import { LABEL_BACKGROUND_COLOR } from '../display-list/colors.ts'
import type { ScreenShape } from '../display-list/shapes.ts'
import type { TextMeasurer } from '../display-list/viewport.ts'
import { wrapText } from '../display-list/wrap-text.ts'
import { createIconShapes } from '../icons/unit-icons.ts'
import { formatMessage } from '../messages/format-message.ts'
import { OBSERVER_COLUMNS, type ObserverRow } from '../observer-row.ts'
import { createLeftText, FRAME_COLORS, layOutLegend } from './picture-frame.ts'

export interface ColoredText {
  readonly text: string
  readonly color: string
}

interface PlayerRow {
  readonly name: string
  readonly color: string
  readonly row: ObserverRow | null
}

export const VIDEO_LAYOUT_SIZE = [1280, 720] as const
const [WIDTH] = VIDEO_LAYOUT_SIZE
const MARGIN_PIXELS = 16
const ROW_HEIGHT_PIXELS = 28
const CAPTION_FONT_SIZE = 22
const CAPTION_LINE_COUNT = 3
const COLUMN_LEFTS = [190, 300, 400, 490, 560, 630]
const PRODUCTION_LEFT = 700
const UPGRADES_LEFT = 1090
const ICON_SIZE = 24
const ICON_PITCH_PIXELS = 38

export const CAPTION_HEIGHT_PIXELS = CAPTION_LINE_COUNT * ROW_HEIGHT_PIXELS + MARGIN_PIXELS
export const getObserverHeight = (playerCount: number): number => (playerCount + 1) * ROW_HEIGHT_PIXELS

const createBox = (left: number, top: number, width: number, height: number, fill: string): ScreenShape => ({
  kind: 'screenBox',
  box: { left, top, right: left + width, bottom: top + height },
  cornerRadius: 3,
  fill,
})

const wrapLines = (
  text: string,
  size: number,
  width: number,
  lineCount: number,
  measureText: TextMeasurer,
): readonly string[] =>
  wrapText(text.replace(/[^\P{Cc}\n]/gu, ' '), (line) => measureText(line, size), width, lineCount).lines

/** Wraps `paragraphs` and splits them into pages that fit `CAPTION_HEIGHT_PIXELS`. Returns at least one page. */
export function paginateCaption(paragraphs: readonly ColoredText[], measureText: TextMeasurer): ColoredText[][] {
  const lines = paragraphs.flatMap(({ text, color }) =>
    wrapLines(text, CAPTION_FONT_SIZE, WIDTH - 2 * MARGIN_PIXELS, Infinity, measureText).flatMap((line) =>
      line ? { text: line, color } : [],
    ),
  )
  return Array.from({ length: Math.max(1, Math.ceil(lines.length / CAPTION_LINE_COUNT)) }, (_, page) =>
    lines.slice(page * CAPTION_LINE_COUNT, (page + 1) * CAPTION_LINE_COUNT),
  )
}

export const createCaptionShapes = (page: readonly ColoredText[], top: number): ScreenShape[] =>
  page.map(({ text, color }, index) =>
    createLeftText(text, [MARGIN_PIXELS, top + 8 + (index + 0.5) * ROW_HEIGHT_PIXELS], color, CAPTION_FONT_SIZE),
  )

/** Stacks one-line labels in the top-left corner. */
export const createCornerShapes = (labels: readonly ColoredText[], measureText: TextMeasurer): ScreenShape[] =>
  labels.flatMap(({ text, color }, index) => {
    const [line] = wrapLines(text, 16, 0.7 * WIDTH, 1, measureText)
    const top = 8 + index * (ROW_HEIGHT_PIXELS + 2)
    return [
      createBox(8, top, measureText(line, 16) + MARGIN_PIXELS, ROW_HEIGHT_PIXELS, LABEL_BACKGROUND_COLOR),
      createLeftText(line, [MARGIN_PIXELS, top + ROW_HEIGHT_PIXELS / 2], color, 16),
    ]
  })

/** Lays out `legend` in a band that ends at `bottom`. */
export function createLegendShapes(
  legend: readonly LegendEntry[],
  bottom: number,
  measureText: TextMeasurer,
): ScreenShape[] {
  const layOut = (top: number): ReturnType<typeof layOutLegend> =>
    layOutLegend(legend, { left: MARGIN_PIXELS, top, right: WIDTH - MARGIN_PIXELS }, measureText)
  const { height } = layOut(0)
  return [createBox(0, bottom - height, WIDTH, height, LABEL_BACKGROUND_COLOR), ...layOut(bottom - height).shapes]
}

function createRowShapes({ name, color, row }: PlayerRow, y: number, measureText: TextMeasurer): ScreenShape[] {
  const { text: textColor, mutedText } = FRAME_COLORS
  const [shortName] = wrapLines(name, 16, COLUMN_LEFTS[0] - 60, 1, measureText)
  const shapes = [createBox(MARGIN_PIXELS, y - 6, 12, 12, color), createLeftText(shortName, [36, y], textColor, 16)]
  if (!row) return [...shapes, createLeftText('?', [COLUMN_LEFTS[0], y], mutedText, 16)]
  for (const [index, { text, detail = '', isWarning }] of row.figures.entries())
    shapes.push(
      createLeftText(text, [COLUMN_LEFTS[index], y], isWarning ? '#ff8a7a' : textColor, 16),
      createLeftText(detail, [COLUMN_LEFTS[index] + measureText(text, 16) + 4, y + 1], mutedText, 12),
    )
  const productionCount = Math.floor((UPGRADES_LEFT - PRODUCTION_LEFT) / ICON_PITCH_PIXELS)
  for (const [index, { icon, count, isResearch, progress }] of row.production.slice(0, productionCount).entries()) {
    const left = PRODUCTION_LEFT + index * ICON_PITCH_PIXELS
    shapes.push(
      ...createIconShapes(icon, color, ICON_SIZE, [left + ICON_SIZE / 2, y]),
      createLeftText(isResearch ? '↑' : count > 1 ? String(count) : '', [left + ICON_SIZE, y], textColor, 12),
      createBox(left, y + ICON_SIZE / 2, progress * ICON_SIZE, 2, '#4fe0c4'),
    )
  }
  for (const [index, { icon, attack, armor }] of row.levels.entries()) {
    const left = UPGRADES_LEFT + index * (2 * ICON_SIZE + 6)
    shapes.push(
      ...createIconShapes(icon, color, ICON_SIZE, [left + ICON_SIZE / 2, y]),
      createLeftText(`${attack}/${armor}`, [left + ICON_SIZE, y], textColor, 12),
    )
  }
  return shapes
}

/** `headings` names the figures' source and the last two columns. */
export function createObserverShapes(
  players: readonly PlayerRow[],
  headings: Record<'source' | 'production' | 'upgrades', string>,
  top: number,
  measureText: TextMeasurer,
): ScreenShape[] {
  const createHeading = (text: string, left: number): ScreenShape =>
    createLeftText(text, [left, top + ROW_HEIGHT_PIXELS / 2], FRAME_COLORS.mutedText, 12)
  return [
    createHeading(headings.source, MARGIN_PIXELS),
    ...OBSERVER_COLUMNS.map((column, index) => createHeading(formatMessage(column), COLUMN_LEFTS[index])),
    createHeading(headings.production, PRODUCTION_LEFT),
    createHeading(headings.upgrades, UPGRADES_LEFT),
    ...players.flatMap((player, index) =>
      createRowShapes(player, top + (index + 1.5) * ROW_HEIGHT_PIXELS - 4, measureText),
    ),
  ]
}
