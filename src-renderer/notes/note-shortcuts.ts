import { addShortcuts } from '../app/shortcuts.svelte.ts'
import { lessons } from '../lessons/lessons.svelte.ts'

import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { NOTE_TOOLS, type NoteTool } from './note-kinds.ts'
import type { Notes } from './notes.svelte.ts'

export function addNoteShortcuts(game: GameSession, notes: Notes): void {
  function goToAdjacentNote(direction: 1 | -1): void {
    const sortedNotes = notes.sortedByTime
    const index = notes.selected ? sortedNotes.indexOf(notes.selected) : -1
    const isAhead = (start = 0): boolean => direction * (start - game.clock.frame) > 0
    const nearestByTime = sortedNotes[direction > 0 ? 'find' : 'findLast'](({ span }) => isAhead(span?.[0]))
    const next = index >= 0 ? sortedNotes[index + direction] : nearestByTime
    if (next) notes.goToNote(next)
  }

  /**
   * Each call cancels one level: the draft, then the tool, then the selection. Returns false if there is nothing to
   * cancel.
   */
  function cancelInteraction(): boolean {
    if (game.panel !== 'notes') return false
    if (notes.extendingRouteId ?? notes.draft) notes.selectTool(notes.tool)
    else if (notes.tool !== 'select') notes.selectTool('select')
    else if (notes.selected) notes.selectedId = null
    else return false
    return true
  }

  function focusNoteText(): boolean {
    if (!notes.selected || lessons.isPresenting) return false
    notes.selectTool('select')
    return (notes.isTextFocusRequested = true)
  }

  /** Undo and redo pass on to the route in its own tab, and elsewhere if the notes have no edit to apply. */
  const isHistoryActive = (hasEdit: boolean): boolean => game.panel === 'notes' || (hasEdit && game.panel !== 'route')
  const removeSelectedNote = (): unknown => notes.selected !== null && notes.removeNote(notes.selected)
  addShortcuts(formatText('notes.notes'), [
    ...Object.entries(NOTE_TOOLS).map(([tool, { name, keys }]) => ({
      keys,
      label: name,
      run: () => notes.selectTool(tool as NoteTool),
    })),
    { keys: 'Enter', label: formatText('notes.writeNote'), run: focusNoteText },
    { keys: 'Delete', label: formatText('notes.deleteTheNote'), run: removeSelectedNote },
    { keys: 'Backspace', label: formatText('notes.deleteTheNote'), run: removeSelectedNote },
    {
      keys: 'Mod+Z',
      label: formatText('label.undo'),
      run: () => isHistoryActive(notes.history.canUndo) && notes.undo(),
    },
    {
      keys: 'Mod+Shift+Z',
      label: formatText('label.redo'),
      run: () => isHistoryActive(notes.history.canRedo) && notes.redo(),
    },
    {
      keys: 'Mod+Y',
      label: formatText('label.redo'),
      run: () => isHistoryActive(notes.history.canRedo) && notes.redo(),
    },
    { keys: '{', label: formatText('notes.previousNote'), run: () => goToAdjacentNote(-1) },
    { keys: '}', label: formatText('notes.nextNote'), run: () => goToAdjacentNote(1) },
    { keys: 'Escape', label: formatText('notes.stopDrawing'), run: cancelInteraction },
  ])
}
