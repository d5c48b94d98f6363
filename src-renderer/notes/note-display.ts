import type { LegendEntry } from '../../src-main/presentation/color-scales/legend.ts'
import type { Shape } from '../../src-main/presentation/display-list/shapes.ts'
import type { Viewport } from '../../src-main/presentation/display-list/viewport.ts'
import {
  createNoteHandleMarks,
  createNoteHighlightMark,
  createNoteMarks,
} from '../../src-main/presentation/marks/note-marks.ts'
import {
  createRouteComparisonMarks,
  createRouteMarks,
  createWaitMarks,
  ROUTE_COLORS,
} from '../../src-main/presentation/marks/route-marks.ts'
import type { Pixel } from '../../src-preload/contract/index.ts'
import { lessons } from '../lessons/lessons.svelte.ts'
import { createRouteLegend } from '../routes/route-legend.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import type { Notes } from './notes.svelte.ts'

/** Handles are hidden in exported pictures, and during a presentation unless the select or route tool is active. */
const canShowHandles = ({ stage, panel }: GameSession, notes: Notes): boolean =>
  panel === 'notes' &&
  !stage.isCapturing &&
  !(lessons.isPresenting && notes.tool !== 'select' && notes.tool !== 'route')

/** Marks the visible notes and the routes that they are compared with. Updates `notes.labelBoxes` for hit testing. */
export function createVisibleNoteMarks(viewport: Viewport, game: GameSession, notes: Notes): Shape[] {
  const { draft, comparison } = notes
  const visibleNotes = draft ? [...notes.visible.filter(({ id }) => id !== draft.id), draft] : notes.visible
  const selectedId = notes.selected?.id
  const selected = visibleNotes.find(({ id }) => id === selectedId)
  const measuredRoutes = new Map(comparison.rows.map(({ points, measures }) => [points, measures]))
  const getRoute = (waypoints: readonly Pixel[]) => measuredRoutes.get(waypoints) ?? { waypoints }
  const move = game.lessonStep && comparison.armyMove
  const { shapes, labelBoxes } = createNoteMarks(viewport, visibleNotes, {
    selected,
    measuredRoutes,
    obstacleLines: comparison.rows.filter(({ noteId }) => !noteId).map(({ points }) => points),
    isEnlarged: lessons.isPresenting,
  })
  notes.labelBoxes = labelBoxes
  return [
    ...(move ? createRouteComparisonMarks(getRoute(move.suggested), getRoute(move.went)) : []),
    ...(comparison.computedRoute ? createRouteMarks(comparison.computedRoute, ROUTE_COLORS.other, true) : []),
    ...(selected && canShowHandles(game, notes) ? [createNoteHighlightMark(selected)] : []),
    ...shapes,
    ...comparison.rows
      .filter(({ noteId, points }) => noteId || points === move?.suggested)
      .flatMap(({ measures }) => createWaitMarks(measures, game.rules.framesPerSecond)),
  ]
}

export function createEditedNoteMarks(game: GameSession, notes: Notes): Shape[] {
  const note = notes.draft ?? notes.selected
  if (!note || !canShowHandles(game, notes)) return []
  const isExtending = notes.tool === 'route' && (note === notes.draft || note.id === notes.extendingRouteId)
  return createNoteHandleMarks(note, isExtending ? game.stage.pointer?.position : undefined)
}

export const createComparedRouteLegend = (game: GameSession, { comparison }: Notes): LegendEntry[] =>
  createRouteLegend(
    game,
    formatText('notes.comparedRoutes'),
    comparison.rows.map(({ text, color, dashed, measures }) => ({
      name: text.length > 50 ? `${text.slice(0, 49)}…` : text,
      color,
      isDashed: dashed,
      figures: measures,
    })),
  )
