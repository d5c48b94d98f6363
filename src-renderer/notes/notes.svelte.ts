import { dequal } from 'dequal'
import { getNotePolyline } from '../../src-main/presentation/marks/note-geometry.ts'
import type { LabelBox } from '../../src-main/presentation/marks/note-labels.ts'
import type { Note, Pixel, RouteNote } from '../../src-preload/contract/index.ts'
import { isSameNote, NOTE_LIMITS } from '../../src-preload/contract/shared-values.ts'
import { messages } from '../app/messages.svelte.ts'
import { addServiceListener, service } from '../app/service.ts'
import type { Layers } from '../layers/layers.svelte.ts'
import { lessons } from '../lessons/lessons.svelte.ts'
import type { Moments } from '../moments/moments.svelte.ts'
import type { Routes } from '../routes/routes.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { RouteComparison } from './route-comparison.svelte.ts'
import { UndoHistory, type Edit } from './undo-history.svelte.ts'
import { NOTE_COLORS, type NoteTool } from './note-kinds.ts'
import { isNoteVisible } from './note-shapes.ts'
import { saveQueue } from './save-queue.svelte.ts'

/** A new note's default span, before and after the current frame. */
const [SPAN_BEFORE_SECONDS, SPAN_AFTER_SECONDS] = [5, 25]

/** The undo history of each game, by id, which outlives the game's session. */
const histories: Record<string, UndoHistory<Note>> = {}

function replaceNote(notes: readonly Note[], id: string, note: Note | null): Note[] {
  if (!note) return notes.filter((existing) => existing.id !== id)
  const index = notes.findIndex((existing) => existing.id === id)
  return index < 0 ? [...notes, note] : notes.with(index, note)
}

/** A saved route's timing holds only for the line and the unit that it was computed for. */
function removeOutdatedTiming(note: Note, previous: Note | null): Note {
  if (note.kind !== 'route' || previous?.kind !== 'route') return note
  const { elapsedFrames, ...untimedNote } = note
  return note.unit === previous.unit && !note.snap && dequal(note.points, previous.points) ? note : untimedNote
}

/** The notes of one game and its map, with the editing state. */
export class Notes {
  all = $state.raw<readonly Note[]>([])
  /** The ids of the notes that came in a lesson file. */
  receivedIds = $state.raw<readonly string[]>([])
  isLoaded = $state(false)
  tool = $state<NoteTool>('select')
  color = $state(NOTE_COLORS.Yellow)
  isSnapEnabled = $state(true)
  selectedId = $state<string | null>(null)
  /** The note being drawn or dragged. It is rendered instead of the saved note with the same ID. */
  draft = $state.raw<Note | null>(null)
  /** The ID of the route note to which the next click appends a waypoint. */
  extendingRouteId = $state<string | null>(null)
  /** Signals the editor to focus the selected note's text field. */
  isTextFocusRequested = $state(false)

  /** The label rectangles from the last draw, for hit testing. */
  labelBoxes: readonly LabelBox[] = []

  readonly history: UndoHistory<Note>
  readonly comparison: RouteComparison
  readonly #game: GameSession

  readonly #routes: Routes

  readonly selected: Note | null = $derived.by(() =>
    this.#game.panel === 'notes' ? (this.findNote(this.selectedId) ?? null) : null,
  )

  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it is never changed
  readonly #notesById: ReadonlyMap<string, Note> = $derived(new Map(this.all.map((note) => [note.id, note])))

  /** The displayed step's copies of notes. The stored note replaces its copy if they are equal, or if it is selected. */
  readonly #stepNotes: readonly Note[] | undefined = $derived.by(() => {
    const notes = this.#game.lessonStep?.notes.map((copy) => {
      const note = this.findNote(copy.id)
      return note && isSameNote(note, copy) ? note : copy
    })
    return notes && this.selected ? replaceNote(notes, this.selected.id, this.selected) : notes
  })

  readonly visible: readonly Note[] = $derived.by(() => {
    const [{ selected }, { clock, lessonStep }] = [this, this.#game]
    const { frame } = clock
    return (this.#stepNotes ?? this.all).filter(
      (note) => note === selected || frame === lessonStep?.frame || isNoteVisible(note, frame),
    )
  })

  readonly sortedByTime: readonly Note[] = $derived(
    this.all.toSorted((a, b) => (a.span?.[0] ?? -1) - (b.span?.[0] ?? -1)),
  )

  constructor(game: GameSession, layers: Layers, routes: Routes, moments: Moments) {
    this.#routes = routes
    this.#game = game
    this.history = histories[game.overview.entry.id] ??= new UndoHistory()
    this.history.endMerge()
    this.comparison = new RouteComparison(game, { layers, routes, moments, notes: this })
    $effect(() => {
      void this.reloadNotes()
      return addServiceListener('refreshLibrary', () => saveQueue.status !== 'failed' && this.reloadNotes())
    })
    $effect(() => {
      const hasLeftStep = game.clock.frame !== game.lessonStep?.frame && !lessons.isPresenting
      if (hasLeftStep || moments.selected || game.panel === 'wall') game.lessonStep = null
    })
  }

  async reloadNotes(): Promise<void> {
    const request = { replay: this.#game.overview.entry.id }
    const [storedNotes, receivedIds] =
      (await saveQueue
        .readAfterWrites(() => Promise.all([service.listNotes(request), service.listReceivedNoteIds(request)]))
        .catch(messages.reportError)) ?? []
    if (receivedIds && !dequal(receivedIds, this.receivedIds)) this.receivedIds = receivedIds
    // Most library changes do not affect these notes. Keeping the array identity avoids redrawing and remeasuring.
    if (storedNotes && !dequal(storedNotes, this.all)) this.all = storedNotes
    this.isLoaded = true
  }

  findNote(id: string | null): Note | undefined {
    return id === null ? undefined : this.#notesById.get(id)
  }

  selectTool(tool: NoteTool): void {
    this.#game.panel = 'notes'
    // A note's time range and a route's departure are taken from the clock.
    if (tool !== 'select') this.#game.clock.isPlaying = false
    this.tool = tool
    this.extendingRouteId = this.draft = null
  }

  get defaultSpan(): Note['span'] {
    const { clock, rules } = this.#game
    const getOffsetFrame = (seconds: number): number => clock.frame + Math.round(seconds * rules.framesPerSecond)
    return clock.lastFrame > 0
      ? [
          Math.max(0, getOffsetFrame(-SPAN_BEFORE_SECONDS)),
          Math.min(clock.lastFrame, getOffsetFrame(SPAN_AFTER_SECONDS)),
        ]
      : null
  }

  /** Creates an unsaved note with the current color and `defaultSpan`. */
  createNote(kind: Note['kind'], points: readonly Pixel[]): Note {
    const { info } = this.#game
    const belongsTo = info.kind
    const note = { id: crypto.randomUUID(), belongsTo, span: this.defaultSpan, color: this.color, text: '', points }
    if (kind !== 'route') return { ...note, kind }
    const unit = this.comparison.armyMove?.unit ?? this.#routes.typeForDrawing.name
    return { ...note, kind, pointTexts: points.map(() => ''), unit, snap: this.isSnapEnabled, snapped: null }
  }

  /** Adds an empty text note that answers `note`, at its position and time, and focuses its text. */
  addReply(note: Note): void {
    const { id, span, belongsTo, reply } = note
    const replyTo = { id, author: reply?.author ?? null }
    this.selectTool('select')
    this.saveNote({ ...this.createNote('text', getNotePolyline(note).slice(-1)), span, belongsTo, replyTo })
    this.isTextFocusRequested = true
  }

  /** Saves a computed route as a note with its timing, without snapping. */
  saveRouteAsNote(
    route: Pick<RouteNote, 'text' | 'color' | 'unit' | 'points'>,
    waypointFrames?: readonly number[],
  ): void {
    const elapsedFrames = waypointFrames?.map((frame) => frame - waypointFrames[0])
    this.selectTool('select')
    this.saveNote({ ...(this.createNote('route', route.points) as RouteNote), ...route, snap: false, elapsedFrames })
  }

  /**
   * Inserts `note`, or replaces the note with the same ID. Consecutive changes to the same `field` merge into one undo
   * step.
   */
  saveNote(note: Note, field?: string): void {
    const before = this.findNote(note.id) ?? null
    if (!before && this.all.length >= NOTE_LIMITS.notesPerGame)
      return messages.reportError(
        formatText('notes.tooManyNotes', { notesPerGame: NOTE_LIMITS.notesPerGame.toLocaleString('en') }),
      )
    const edit = { id: note.id, before, after: removeOutdatedTiming(note, before), field }
    this.history.recordEdit(edit)
    this.#writeEdit(edit)
    this.selectedId = note.id
  }

  removeNote(note: Note): void {
    const edit = { id: note.id, before: note, after: null }
    this.history.recordEdit(edit)
    this.#writeEdit(edit)
  }

  readonly undo = (): void => this.#applyEdit(this.history.undo())
  readonly redo = (): void => this.#applyEdit(this.history.redo())

  goToNote(note: Note): void {
    const { clock, stage, rules } = this.#game
    this.selectTool('select')
    this.selectedId = note.id
    if (note.span && !isNoteVisible(note, clock.frame)) {
      clock.isPlaying = false
      clock.seek(Math.min(note.span[1], note.span[0] + SPAN_BEFORE_SECONDS * rules.framesPerSecond))
    }
    stage.flyToPoints(getNotePolyline(note), 420)
  }

  #applyEdit(edit: Edit<Note> | undefined): void {
    if (!edit) return
    this.#writeEdit(edit)
    // A selected note is visible at any frame, so selecting it shows the effect of the undo or redo.
    this.#game.panel = 'notes'
    this.selectedId = edit.id
  }

  #writeEdit(edit: Edit<Note>): void {
    const [{ id, after: note }, step] = [edit, this.#game.lessonStep]
    const replay = this.#game.overview.entry.id
    this.all = replaceNote(this.all, id, note)
    // Only the display follows the edit. The saved step keeps its copy.
    if (step) this.#game.lessonStep = { ...step, notes: replaceNote(step.notes, id, note) }
    saveQueue.enqueueWrite(edit, ({ before: base }) =>
      note ? service.saveNote({ replay, note, base }) : service.removeNote({ replay, id, base }),
    )
    if (note?.kind === 'route' && note.snap && !note.snapped) this.#snapRoute(note).catch(messages.reportError)
  }

  async #snapRoute({ id, points, unit }: RouteNote): Promise<void> {
    const { waypoints } = await this.comparison.measureRoute(points, unit, true)
    const note = this.findNote(id)
    const isUnchanged = note?.kind === 'route' && dequal(note.points, points) && note.unit === unit && note.snap
    const isWithinLimits = waypoints.length >= 2 && waypoints.length <= NOTE_LIMITS.points
    if (isUnchanged)
      this.#writeEdit({ id, before: note, after: { ...note, snapped: isWithinLimits ? waypoints : points } })
  }
}
