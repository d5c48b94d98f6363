import { getDistance, type Pixel } from '../../analysis/grid/coordinates.ts'
import { hasOverlap } from '../../analysis/grid/rectangles.ts'
import { interpolatePoints } from '../../analysis/grid/polylines.ts'
import { createHandle, createLine, type Polyline, type Shape } from '../display-list/shapes.ts'
import { createProjectionCache, getScale, type ProjectedPoint, type Viewport } from '../display-list/viewport.ts'
import { getLabelAnchors, getNoteBounds, getNoteHandles, getNotePolyline, type DrawableNote } from './note-geometry.ts'
import { createLabelMarks, type Label, type LabelBox } from './note-labels.ts'
import { createRouteMarks, type DrawableRoute } from './route-marks.ts'

interface ProjectedNote {
  readonly note: DrawableNote
  /** The note's line and its arrowhead, whose size in map pixels depends on the zoom. */
  readonly lines: readonly Polyline[]
  /** Candidate anchor points for the note's label. */
  readonly anchors: readonly ProjectedPoint[]
}

interface NoteOptions {
  /** The note whose label is placed first. */
  readonly selected?: DrawableNote
  /** Routes with their danger, by the identity of a route note's polyline. */
  readonly measuredRoutes?: ReadonlyMap<Polyline, DrawableRoute>
  /** Further lines that labels should not cover. */
  readonly obstacleLines?: readonly Polyline[]
  /** Uses wider lines and larger text, for a presentation. */
  readonly isEnlarged?: boolean
}

const ARROWHEAD_SIZE_SCREEN_PIXELS = 14
/** With more notes than this, labels would find no free space anyway, so obstacle avoidance is skipped. */
const MAX_OBSTACLE_NOTES = 20
const SAMPLE_FRACTIONS = Array.from({ length: 61 }, (_, index) => index / 60)
const MAX_NUMBERED_HANDLES = 99

const getProjectedNote = createProjectionCache<DrawableNote, ProjectedNote>()

function getArrowheadLine(viewport: Viewport, line: Polyline): Polyline {
  const tip = line[line.length - 1]
  const size = ARROWHEAD_SIZE_SCREEN_PIXELS / (getScale(viewport, tip) || 1)
  const shaftPoint = line.findLast((point) => getDistance(point, tip) > size / 2) ?? line[0]
  const reverseAngle = Math.atan2(shaftPoint[1] - tip[1], shaftPoint[0] - tip[0])
  const getBarbPoint = (angleOffset: number): Pixel => [
    tip[0] + size * Math.cos(reverseAngle + angleOffset),
    tip[1] + size * Math.sin(reverseAngle + angleOffset),
  ]
  return [getBarbPoint(0.5), tip, getBarbPoint(-0.5)]
}

/** Projects `notes`, culling those outside the visible bounds. */
function projectNotes(viewport: Viewport, notes: readonly DrawableNote[]): ProjectedNote[] {
  if (notes.length === 0) return []
  function projectNote(note: DrawableNote): ProjectedNote {
    const line = getNotePolyline(note)
    // A single point becomes a one-pixel segment, which is rendered as a dot.
    const lines: Polyline[] = [line.length > 1 ? line : [line[0], [line[0][0] + 1, line[0][1]]]]
    if (line.length > 1 && (note.kind === 'arrow' || note.kind === 'route'))
      lines.push(getArrowheadLine(viewport, line))
    return { note, lines, anchors: getLabelAnchors(note).map((anchor) => viewport.projectPoint(anchor)) }
  }
  const { visibleBounds } = viewport
  return notes
    .filter((note) => hasOverlap(getNoteBounds(note), visibleBounds))
    .map((note) => getProjectedNote(viewport, note, projectNote))
}

/** Yields labels in placement priority: the selected note first, then the others from newest to oldest. */
function* generateLabels(
  viewport: Viewport,
  projectedNotes: readonly ProjectedNote[],
  selected?: DrawableNote,
): Generator<Label> {
  const selectedNote = projectedNotes.find(({ note }) => note === selected)
  const remainingNotes = projectedNotes.filter((candidate) => candidate !== selectedNote).reverse()
  for (const { note, anchors } of selectedNote ? [selectedNote, ...remainingNotes] : remainingNotes) {
    const { id, color } = note
    for (const [index, pointText] of note.kind === 'route' ? note.pointTexts.entries() : [])
      if (pointText.trim())
        yield { id, color, text: pointText.trim(), anchors: [viewport.projectPoint(note.points[index])] }
    const text = note.text.trim() || (note.kind === 'text' ? '…' : '')
    const label = [note.reply?.author, text].filter(Boolean).join(': ')
    if (label) yield { id, color, text: label, anchors }
  }
}

/** Returns the screen points that labels should not cover: samples along each line and across each circle. */
function getLabelObstacles(
  viewport: Viewport,
  projectedNotes: readonly ProjectedNote[],
  otherLines: readonly Polyline[],
): ProjectedPoint[] {
  if (projectedNotes.length === 0 || projectedNotes.length > MAX_OBSTACLE_NOTES) return []
  const noteLines = projectedNotes.flatMap(({ note }) =>
    note.kind === 'circle' ? [getNotePolyline(note), getLabelAnchors(note)] : [getNotePolyline(note)],
  )
  return [...noteLines, ...otherLines]
    .flatMap((line) => (line.length > 1 ? interpolatePoints(line, SAMPLE_FRACTIONS) : line))
    .map((point) => viewport.projectPoint(point))
}

/** Marks `notes` and their labels. `labelBoxes` are the labels that were placed, for hit testing. */
export function createNoteMarks(
  viewport: Viewport,
  notes: readonly DrawableNote[],
  { selected, measuredRoutes, obstacleLines = [], isEnlarged = false }: NoteOptions = {},
): { shapes: Shape[]; labelBoxes: LabelBox[] } {
  const projectedNotes = projectNotes(viewport, notes)
  const groupsByColor: Record<string, (readonly Polyline[])[]> = {}
  const routeShapes: Shape[] = []
  for (const { note, lines } of projectedNotes) {
    const measuredRoute = measuredRoutes?.get(getNotePolyline(note))
    if (measuredRoute) routeShapes.push(...createRouteMarks(measuredRoute, note.color))
    else (groupsByColor[note.color] ??= []).push(lines)
    if (note.kind !== 'route') continue
    for (const [index, pointText] of note.pointTexts.entries())
      if (pointText.trim()) routeShapes.push(createHandle(note.points[index], 5, note.color))
  }
  const lineShapes = Object.entries(groupsByColor).map(([color, groups]): Shape => ({
    kind: 'cachedLines',
    groups,
    color,
    width: isEnlarged ? 4 : 3,
  }))
  const { shapes: labelShapes, labelBoxes } = createLabelMarks(
    viewport,
    generateLabels(viewport, projectedNotes, selected),
    getLabelObstacles(viewport, projectedNotes, obstacleLines),
    isEnlarged ? 17 : 13,
  )
  return { shapes: [...lineShapes, ...routeShapes, ...labelShapes], labelBoxes }
}

/** Marks the selected note with a wide, faint line, to be drawn below it. */
export const createNoteHighlightMark = (note: DrawableNote): Shape =>
  createLine(getNotePolyline(note), { color: '#fff', width: 11, alpha: 0.25, hasCasing: false })

/** Marks the drag handles of `note`, and a dotted line to `nextPoint` while its route is being extended. */
export function createNoteHandleMarks(note: DrawableNote, nextPoint?: Pixel): Shape[] {
  const { points, color } = note
  const isNumbered = note.kind === 'route' && points.length <= MAX_NUMBERED_HANDLES
  return [
    ...(nextPoint ? [createLine([points[points.length - 1], nextPoint], { color, dash: [2, 7] })] : []),
    ...getNoteHandles(note).map((point, index) =>
      isNumbered ? createHandle(point, 7.5, color, String(index + 1)) : createHandle(point, 5, '#fff'),
    ),
  ]
}
