import type { Box } from '../../analysis/grid/coordinates.ts'
import { hasOverlap } from '../../analysis/grid/rectangles.ts'
import { memoizeByObject } from '../../analysis/memoize-by-object.ts'
import { OUTLINE_COLOR } from '../display-list/colors.ts'
import type { Shape } from '../display-list/shapes.ts'
import { isOnScreen, type ProjectedPoint, type TextMeasurer, type Viewport } from '../display-list/viewport.ts'
import { wrapText, type TextLayout } from '../display-list/wrap-text.ts'

/** A label's screen rectangle, in screen pixels. */
export interface LabelBox extends Box {
  readonly id: string
}

export interface Label {
  readonly id: string
  /** Candidate anchor points on the screen, in order of preference. */
  readonly anchors: readonly ProjectedPoint[]
  readonly text: string
  readonly color: string
}

/** More labels would obscure the map. The panel lists every note in full. */
const MAX_LABELS = 40
/** Placement stops after this many labels find no free position. */
const MAX_PLACEMENT_FAILURES = 10
const MAX_LINES = 5
/** In multiples of the font size. */
const MAX_WIDTH_EM = 17
const LINE_HEIGHT_EM = 1.3

/** Offsets from the anchor in order of preference: above, below, right, left, then the diagonals. */
const PLACEMENT_DIRECTIONS = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
].map(([dx, dy]) => ({ dx, dy }))

const MAX_CACHED_LAYOUTS = 5000
const getLayoutCache = memoizeByObject<TextMeasurer, Map<string, TextLayout>>(() => new Map())

function getTextLayout(measureText: TextMeasurer, text: string, fontSize: number): TextLayout {
  const [cache, key] = [getLayoutCache(measureText), `${fontSize} ${text}`]
  if (cache.size > MAX_CACHED_LAYOUTS) cache.clear()
  return cache.getOrInsertComputed(key, () =>
    wrapText(text.slice(0, 600), (line) => measureText(line, fontSize), MAX_WIDTH_EM * fontSize, MAX_LINES),
  )
}

export const isPointInBox = ({ left, top, right, bottom }: LabelBox, x: number, y: number): boolean =>
  x >= left && x <= right && y >= top && y <= bottom

/**
 * Returns the first candidate box that overlaps none of `placedBoxes` and covers the fewest `obstacles`, or null if
 * there is none.
 */
function findLabelPlacement(
  viewport: Viewport,
  { id, anchors }: Label,
  [boxWidth, boxHeight, gap]: readonly number[],
  placedBoxes: readonly LabelBox[],
  obstacles: readonly ProjectedPoint[],
): LabelBox | null {
  let bestBox: LabelBox | null = null
  let minCoveredCount = Infinity
  for (const anchor of anchors) {
    if (!isOnScreen(viewport, anchor, 0)) continue
    for (const { dx, dy } of PLACEMENT_DIRECTIONS) {
      const offset = dx && dy ? gap / 2 : gap
      const left = Math.max(
        4,
        Math.min(viewport.width - boxWidth - 4, anchor[0] - boxWidth / 2 + dx * (boxWidth / 2 + offset)),
      )
      const top = Math.max(
        4,
        Math.min(viewport.height - boxHeight - 4, anchor[1] - boxHeight / 2 + dy * (boxHeight / 2 + offset)),
      )
      const box = { id, left, top, right: left + boxWidth, bottom: top + boxHeight }
      if (placedBoxes.some((placedBox) => hasOverlap(box, placedBox))) continue
      const coveredCount = obstacles.reduce(
        (count, obstacle) => count + Number(isPointInBox(box, obstacle[0], obstacle[1])),
        0,
      )
      if (coveredCount === 0) return box
      if (coveredCount < minCoveredCount) [bestBox, minCoveredCount] = [box, coveredCount]
    }
  }
  return bestBox
}

/**
 * Greedy label placement: puts each label where it overlaps no earlier one and covers the fewest `obstacles`. Skips
 * labels without a free position.
 */
export function createLabelMarks(
  viewport: Viewport,
  labels: Iterable<Label>,
  obstacles: readonly ProjectedPoint[],
  fontSize: number,
): { shapes: Shape[]; labelBoxes: LabelBox[] } {
  const placedBoxes: LabelBox[] = []
  const shapes: Shape[] = []
  let failureCount = 0
  for (const label of labels) {
    const { anchors, text, color } = label
    if (placedBoxes.length === MAX_LABELS || failureCount === MAX_PLACEMENT_FAILURES) break
    if (!anchors.some((anchor) => isOnScreen(viewport, anchor, 0))) continue
    const { lines, width } = getTextLayout(viewport.measureText, text, fontSize)
    const [boxWidth, boxHeight] = [width + 1.2 * fontSize, (lines.length * LINE_HEIGHT_EM + 0.6) * fontSize]
    const box = findLabelPlacement(viewport, label, [boxWidth, boxHeight, 0.9 * fontSize], placedBoxes, obstacles)
    if (!box) {
      failureCount++
      continue
    }
    placedBoxes.push(box)
    const stroke = { color, width: 1.25, hasCasing: false }
    shapes.push({ kind: 'screenBox', box, cornerRadius: 0.45 * fontSize, fill: `${OUTLINE_COLOR}e0`, stroke })
    for (const [row, line] of lines.entries()) {
      const origin = [box.left + boxWidth / 2, box.top + (0.35 + (row + 0.5) * LINE_HEIGHT_EM) * fontSize] as const
      shapes.push({ kind: 'screenText', text: line, origin, size: fontSize, color })
    }
  }
  return { shapes, labelBoxes: placedBoxes }
}
