import { hasOverlap } from '../../src-main/analysis/grid/rectangles.ts'
import { getBoundingBox } from '../../src-main/presentation/display-list/boxes.ts'
import { getNoteBounds, getNoteHandles, getNotePolyline } from '../../src-main/presentation/marks/note-geometry.ts'
import { isPointInBox } from '../../src-main/presentation/marks/note-labels.ts'
import type { Note, Pixel, RouteNote } from '../../src-preload/contract/index.ts'
import { NOTE_LIMITS, findNearestSegment } from '../../src-preload/contract/shared-values.ts'
import { lessons } from '../lessons/lessons.svelte.ts'
import type { Drag, Pointer, Tool } from '../map/stage.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { translateNote, replacePoints } from './note-shapes.ts'
import type { Notes } from './notes.svelte.ts'

const HIT_RADIUS_CSS_PIXELS = 9
const MIN_STROKE_STEP_CSS_PIXELS = 5

const HINTS = {
  arrow: formatText('notes.dragFromArrowTail'),
  circle: formatText('notes.dragFromCircleCentre'),
  stroke: formatText('notes.dragToDraw'),
}

/** Returns a drag that previews each state as `notes.draft` and saves only the final one. */
function createDraftDrag(notes: Notes, createDraft: (pointer: Pointer) => Note): Drag {
  return {
    onMove: (pointer) => (notes.draft = createDraft(pointer)),
    onEnd() {
      if (notes.draft) notes.saveNote(notes.draft)
      notes.draft = null
    },
  }
}

function startShapeDrag(notes: Notes, kind: keyof typeof HINTS, { position: start }: Pointer): Drag {
  let note = notes.createNote(kind, [start])
  return createDraftDrag(notes, ({ position, getScreenDistance }) => {
    const { points } = note
    if (kind !== 'stroke') return replacePoints(note, [start, position])
    const isFarEnough = points.length < 2 || getScreenDistance(points[points.length - 1]) >= MIN_STROKE_STEP_CSS_PIXELS
    if (isFarEnough && points.length < NOTE_LIMITS.points) note = replacePoints(note, [...points, position])
    return note
  })
}

/**
 * Replaces `deleteCount` waypoints at `index` with `insertedPoints`. Returns `route` unchanged if the result would have
 * fewer than 2 or more than `NOTE_LIMITS.points` points.
 */
function spliceWaypoints(route: RouteNote, index: number, deleteCount: number, ...insertedPoints: Pixel[]): RouteNote {
  const points = route.points.toSpliced(index, deleteCount, ...insertedPoints)
  if (points.length < 2 || points.length > NOTE_LIMITS.points) return route
  return {
    ...route,
    points,
    pointTexts: route.pointTexts.toSpliced(index, deleteCount, ...insertedPoints.map(() => '')),
    snapped: null,
  }
}

function createRouteDrawingTool(notes: Notes): Tool {
  const route = (notes.findNote(notes.extendingRouteId) ?? notes.draft) as RouteNote | null
  const finishRoute = (): boolean => (notes.selectTool('select'), true)
  return {
    hint: route ? formatText('notes.clickEachWaypoint') : formatText('label.clickWhereRouteStarts'),
    cursor: 'crosshair',
    onClick({ position, getScreenDistance }) {
      if (!route) notes.draft = notes.createNote('route', [position])
      else if (getScreenDistance(route.points[route.points.length - 1]) <= HIT_RADIUS_CSS_PIXELS)
        return notes.draft !== null || finishRoute()
      else {
        notes.saveNote(spliceWaypoints(route, route.points.length, 0, position))
        notes.extendingRouteId = route.id
        notes.draft = null
      }
      return true
    },
    onRightClick: finishRoute,
  }
}

function findNoteAtPointer({ stage }: GameSession, notes: Notes, { position, scale }: Pointer): Note | undefined {
  const [x, y] = stage.camera?.projectPoint(position[0], position[1]) ?? [NaN, NaN]
  const label = notes.labelBoxes.find((box) => isPointInBox(box, x, y))
  if (label) return notes.findNote(label.id)
  const hitRadius = HIT_RADIUS_CSS_PIXELS / scale
  const hitBox = getBoundingBox([position], hitRadius)
  const isHit = (note: Note): boolean =>
    hasOverlap(getNoteBounds(note), hitBox) && findNearestSegment(getNotePolyline(note), position).distance <= hitRadius
  if (notes.selected && isHit(notes.selected)) return notes.selected
  // A step shows copies. Only the note itself can be edited.
  return notes.findNote(notes.visible.findLast(isHit)?.id ?? null)
}

function createSelectionTool(game: GameSession, notes: Notes): Tool {
  const { stage, size } = game
  const { selected } = notes
  const findHandleIndex = ({ getScreenDistance }: Pointer): number =>
    selected ? getNoteHandles(selected).findIndex((point) => getScreenDistance(point) <= HIT_RADIUS_CSS_PIXELS) : -1
  const startMoveDrag = (note: Note, [x, y]: Pixel): Drag =>
    createDraftDrag(notes, ({ position }) => translateNote(note, [position[0] - x, position[1] - y], size))

  function handlePress(pointer: Pointer): Drag | undefined {
    const handleIndex = findHandleIndex(pointer)
    if (selected?.kind === 'circle' && handleIndex === 0) return startMoveDrag(selected, pointer.position)
    if (selected && handleIndex >= 0) {
      const getMovedPoints = ({ position }: Pointer) => selected.points.with(handleIndex, position)
      return createDraftDrag(notes, (pointer) => replacePoints(selected, getMovedPoints(pointer)))
    }
    const note = pointer.isShiftDown ? undefined : findNoteAtPointer(game, notes, pointer)
    if (!note) return
    notes.selectedId = note.id
    return startMoveDrag(note, pointer.position)
  }

  const { pointer } = stage
  return {
    hint:
      selected?.kind === 'route'
        ? formatText('notes.dragWaypoint')
        : notes.visible.length > 0
          ? formatText('notes.clickNoteEditDrag')
          : undefined,
    cursor:
      notes.draft || (pointer && (findHandleIndex(pointer) >= 0 || findNoteAtPointer(game, notes, pointer)))
        ? 'move'
        : undefined,
    onPress: handlePress,
    onClick({ position, isShiftDown }) {
      if (isShiftDown && selected?.kind === 'route') {
        notes.saveNote(
          spliceWaypoints(
            selected,
            Math.max(1, findNearestSegment(selected.points, position).segmentIndex),
            0,
            position,
          ),
        )
        return true
      }
      notes.selectedId = null
      return false
    },
    onRightClick(pointer) {
      const handleIndex = findHandleIndex(pointer)
      if (selected?.kind !== 'route' || handleIndex < 0 || selected.points.length === 2) return false
      notes.saveNote(spliceWaypoints(selected, handleIndex, 1))
      return true
    },
  }
}

/** In the Lesson tab, a click on a note opens it in the Notes tab, where a student can answer it. */
function createNoteLinkTool(game: GameSession, notes: Notes): Tool | null {
  const { pointer } = game.stage
  const note = pointer && findNoteAtPointer(game, notes, pointer)
  if (!note) return null
  return {
    cursor: 'pointer',
    onClick() {
      notes.selectTool('select')
      notes.selectedId = note.id
      return true
    },
  }
}

export function getActiveNoteTool(game: GameSession, notes: Notes): Tool | null {
  const { panel } = game
  const { tool } = notes
  if (panel === 'lesson' && !lessons.isPresenting) return createNoteLinkTool(game, notes)
  if (panel !== 'notes') return null
  if (tool === 'select') return createSelectionTool(game, notes)
  if (tool === 'route') return createRouteDrawingTool(notes)
  if (tool !== 'text')
    return { hint: HINTS[tool], cursor: 'crosshair', onPress: (pointer) => startShapeDrag(notes, tool, pointer) }
  // A presentation has no text editor.
  if (lessons.isPresenting) return null
  return {
    hint: formatText('notes.clickWhereWordsGo'),
    cursor: 'text',
    onClick({ position }) {
      notes.saveNote(notes.createNote('text', [position]), 'text')
      notes.selectTool('select')
      return (notes.isTextFocusRequested = true)
    },
  }
}
