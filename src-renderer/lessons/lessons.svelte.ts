import { dequal } from 'dequal'
import { SvelteMap } from 'svelte/reactivity'
import type { Lesson, Note, Step } from '../../src-preload/contract/index.ts'
import { isSameNote, mergeLessonEdit, NOTE_LIMITS } from '../../src-preload/contract/shared-values.ts'
import { messages } from '../app/messages.svelte.ts'
import { service } from '../app/service.ts'
import { UndoHistory, type Edit } from '../notes/undo-history.svelte.ts'
import { saveQueue } from '../notes/save-queue.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { saveAttachments } from './step-attachments.ts'

export const getLessonTitle = ({ title }: Lesson): string => title.trim() || formatText('lessonPanel.untitledLesson')
export const getLessonFileName = (lesson: Lesson): string => getLessonTitle(lesson).slice(0, 60)

/** The student is the player whose viewpoint is selected. */
const getStudentName = (game: GameSession): string | undefined => game.findPlayer(game.player)?.name

/** Returns the slot of the student of `lesson` in `game`: the viewpoint of its first step there, if it has one. */
export const findStudentSlot = (lesson: Lesson | undefined, game: GameSession): number | null | undefined =>
  lesson?.steps.find(({ replay }) => replay === game.entry.id)?.player

function createDefaultTitle(game: GameSession): string {
  const [player, map] = [getStudentName(game), game.info.map.name]
  return (player ? formatText('lessonPanel.defaultTitle', { player, map }) : map).slice(0, NOTE_LIMITS.title)
}

/** The window's state of the library's lessons. */
class LessonState {
  all = $state.raw<readonly Lesson[]>([])
  /** The empty string means that the user requested a new lesson, which is created with its first step. */
  selectedId = $state<string | null>(null)
  stepId = $state<string | null>(null)
  isPresenting = $state(false)
  /** The number of `showStep` calls in progress. */
  loadingStepCount = $state(0)
  /** Requests that the current step's row focus its caption field. */
  shouldFocusCaption = $state(false)
  readonly history = new UndoHistory<Lesson>()
  /** The state in which the user last chose a lesson from the list. */
  #choice = $state.raw<{ lessonId: string; stepId: string | null; replay: string; player: number | null } | null>(null)
  /** The lesson that was last started or continued for each student. */
  readonly #lessonIdByStudent = new SvelteMap<string | undefined, string | null>()

  readonly selected: Lesson | undefined = $derived(this.all.find(({ id }) => id === this.selectedId))
  readonly steps: readonly Step[] = $derived(this.selected?.steps ?? [])
  /** The index of the current step in `steps`, or -1. */
  readonly stepIndex: number = $derived(this.steps.findIndex(({ id }) => id === this.stepId))
  readonly currentStep: Step | undefined = $derived(this.steps[this.stepIndex])

  readonly refresh = async (): Promise<void> => {
    if (saveQueue.status === 'failed') return
    const stored = await saveQueue.readAfterWrites(() => service.listLessons()).catch(messages.reportError)
    if (stored && !dequal(stored, this.all)) this.all = stored
  }

  /** Returns the lessons that have a step in `replayId`. */
  findByReplay(replayId: string): Lesson[] {
    return this.all.filter(({ steps }) => steps.some((step) => step.replay === replayId))
  }

  /** Selects the lesson `id` as the user's explicit choice for `game`. */
  chooseLesson(id: string, game: GameSession): void {
    this.selectedId = id
    this.#choice = { lessonId: id, stepId: this.stepId, replay: game.entry.id, player: game.player }
  }

  /** Whether a step of the current view joins the selected lesson. A lesson for another student would send it to them. */
  isSelectedForView(game: GameSession): boolean {
    const { selected, currentStep, stepId } = this
    if (!selected) return false
    const view = { replay: game.entry.id, player: game.player }
    return (
      game.players.length === 0 ||
      dequal(this.#choice, { ...view, lessonId: selected.id, stepId }) ||
      (currentStep?.replay === view.replay && currentStep.player === view.player) ||
      this.#listStudentLessons(game).includes(selected)
    )
  }

  /** Selects the lesson that a step of the current view joins, or none if the step starts a new one. */
  selectLessonForView(game: GameSession): void {
    if (this.selectedId === '' || this.isSelectedForView(game)) return
    this.selectedId = this.#listStudentLessons(game).at(0)?.id ?? null
  }

  /** Selects a lesson to show with `game`, which may be that of another of its players. */
  selectLessonForGame(game: GameSession): void {
    const gameLessons = this.findByReplay(game.entry.id)
    if (gameLessons.some(({ id }) => id === this.selectedId)) return
    this.selectLessonForView(game)
    this.selectedId ??= gameLessons.at(0)?.id ?? null
  }

  /** Returns the lessons of the player whose viewpoint is selected: the one in progress, then those on `game`. */
  #listStudentLessons(game: GameSession): Lesson[] {
    const lessonId = this.#lessonIdByStudent.get(getStudentName(game))
    return [
      ...this.all.filter(({ id }) => id === lessonId),
      ...this.all.filter((lesson) => findStudentSlot(lesson, game) === game.player),
    ]
  }

  /**
   * Updates the selected lesson, or creates one if none is selected. Consecutive changes to the same `field` form one
   * undo step.
   */
  updateLesson(changes: Partial<Lesson>, field?: string): void {
    const before = this.selected ?? null
    const after = { id: crypto.randomUUID(), title: '', steps: [], ...before, ...changes }
    this.#recordEdit({ id: after.id, before, after, field })
  }

  /**
   * Inserts `step` into the lesson for `game`, after the current step or else at the end, and makes it current. Returns
   * false, and reports the error, if the lesson has `NOTE_LIMITS.steps` steps.
   */
  addStep(game: GameSession, step: Step): boolean {
    this.selectLessonForView(game)
    if (this.steps.length >= NOTE_LIMITS.steps) {
      messages.reportError(formatText('lessons.tooManySteps', { limit: NOTE_LIMITS.steps }))
      return false
    }
    this.updateLesson({
      title: this.selected?.title ?? createDefaultTitle(game),
      steps: this.steps.toSpliced(this.stepIndex + 1 || this.steps.length, 0, step),
    })
    this.stepId = step.id
    // A step from an opponent's viewpoint, or from someone else's game, does not make the lesson theirs.
    const [{ replay, player }] = this.steps
    if (this.steps.length === 1 || (replay === game.entry.id && player === game.player))
      this.#lessonIdByStudent.set(getStudentName(game), this.selectedId)
    return true
  }

  updateStep(updatedStep: Step, field?: string): void {
    this.updateLesson({ steps: this.steps.map((step) => (step.id === updatedStep.id ? updatedStep : step)) }, field)
  }

  /** Adds copies of `notes` to `step`, or removes them if `isIncluded` is false. */
  setNotesIncluded(step: Step, notes: readonly Note[], isIncluded: boolean): void {
    const otherNotes = step.notes.filter((copy) => notes.every(({ id }) => id !== copy.id))
    this.updateStep({ ...step, notes: isIncluded ? [...otherNotes, ...notes] : otherNotes })
  }

  /** Returns the steps that show another version of `note`. */
  findOutdatedSteps(note: Note): Step[] {
    return this.steps.filter(({ notes }) => notes.some((copy) => copy.id === note.id && !isSameNote(copy, note)))
  }

  /** Replaces the copies of `notes` in `steps` with their current versions. */
  updateNoteCopies(steps: readonly Step[], notes: readonly Note[]): void {
    const getLatest = (copy: Note): Note => notes.find(({ id }) => id === copy.id) ?? copy
    this.updateLesson({
      steps: this.steps.map((step) => (steps.includes(step) ? { ...step, notes: step.notes.map(getLatest) } : step)),
    })
  }

  moveStep(index: number, offset: 1 | -1): void {
    const steps = [...this.steps]
    steps.splice(index + offset, 0, ...steps.splice(index, 1))
    this.updateLesson({ steps })
  }

  removeStep({ id }: Step): void {
    this.updateLesson({ steps: this.steps.filter((step) => step.id !== id) })
  }

  async remove(lesson: Lesson): Promise<void> {
    const { id, steps } = lesson
    const text = formatText('lessonPanel.deleteWarning', { title: getLessonTitle(lesson), count: steps.length })
    if (
      await messages.requestConfirmation({
        title: formatText('lessonPanel.deleteThisLesson'),
        text,
        action: formatText('label.delete'),
      })
    )
      this.#recordEdit({ id, before: lesson, after: null })
  }

  readonly undo = (): void => this.#applyEdit(this.history.undo())
  readonly redo = (): void => this.#applyEdit(this.history.redo())

  #recordEdit(edit: Edit<Lesson>): void {
    this.history.recordEdit(edit)
    this.#applyEdit(edit)
  }

  #applyEdit(edit: Edit<Lesson> | undefined): void {
    if (!edit) return
    const { id } = edit
    // An import or another window may have changed the lesson since the edit that is being undone.
    const current = this.all.find((lesson) => lesson.id === id) ?? null
    const after = mergeLessonEdit(edit.before, edit.after, current)
    const otherLessons = this.all.filter((lesson) => lesson.id !== id)
    this.all = after ? [after, ...otherLessons] : otherLessons
    this.selectedId = id
    saveQueue.enqueueWrite({ id, before: current, after }, async ({ before: base }) => {
      if (!after) return service.removeLesson({ id, base })
      await saveAttachments(after.steps)
      return service.saveLesson({ ...after, base })
    })
  }
}

export const lessons = new LessonState()
