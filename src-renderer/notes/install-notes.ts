import PenLine from '@lucide/svelte/icons/pen-line'
import type { Layers } from '../layers/layers.svelte.ts'
import type { Moments } from '../moments/moments.svelte.ts'
import type { Routes } from '../routes/routes.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { createComparedRouteLegend, createEditedNoteMarks, createVisibleNoteMarks } from './note-display.ts'
import { addNoteShortcuts } from './note-shortcuts.ts'
import { getActiveNoteTool } from './note-tool.ts'
import NoteMarkers from './NoteMarkers.svelte'
import { Notes } from './notes.svelte.ts'
import NotesPanel from './NotesPanel.svelte'

export function installNotes(game: GameSession, layers: Layers, routes: Routes, moments: Moments): Notes {
  const notes = game.features.add(new Notes(game, layers, routes, moments))
  game.addPanel({
    name: 'notes',
    icon: PenLine,
    title: formatText('notes.notes'),
    keys: 'N',
    group: 'coach',
    order: 50,
    component: NotesPanel,
    mapMode: 'annotate',
  })
  layers.threatRequest.addProvider(() => (game.isAnnotating && notes.comparison.rows.length > 0) || null)
  routes.comparisonRequest.addProvider(
    () => (game.isAnnotating && (notes.tool === 'route' || notes.visible.some(({ kind }) => kind === 'route'))) || null,
  )
  game.addToSlot('timeline-chart', NoteMarkers)
  game.stage.addMarkProvider('notes', (viewport) => createVisibleNoteMarks(viewport, game, notes))
  game.stage.addMarkProvider('handles', () => createEditedNoteMarks(game, notes))
  game.stage.addLegendProvider(() => createComparedRouteLegend(game, notes))
  game.stage.addToolProvider(() => getActiveNoteTool(game, notes))
  addNoteShortcuts(game, notes)
  return notes
}
