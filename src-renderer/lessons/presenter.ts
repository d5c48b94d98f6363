// Displays a lesson's steps, opening each step's game as needed.
import type { ImportReport, LessonImportSummary, Note, Step } from '../../src-preload/contract/index.ts'
import { formatMessage, NOTE_LIMITS } from '../../src-preload/contract/shared-values.ts'
import { app } from '../app/app.svelte.ts'
import type { UserFile } from '../app/files.ts'
import { waitForPendingRequests } from '../app/latest-request.svelte.ts'
import { messages } from '../app/messages.svelte.ts'
import { addShortcuts } from '../app/shortcuts.svelte.ts'
import { Moments } from '../moments/moments.svelte.ts'
import { Notes } from '../notes/notes.svelte.ts'
import { findReview } from '../review/review.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { describeLessonImport } from './describe-lesson-import.ts'
import { captureStepView } from './foreign-notes.ts'
import { findStudentSlot, lessons } from './lessons.svelte.ts'
import { readAttachment, setAttachmentId } from './step-attachments.ts'
import { restoreHeatmap } from './step-heatmap.ts'
import { restoreRecording } from './step-recording.ts'
import { restoreCamera, restoreView, captureStateFile, type StepView } from './step-view.ts'

let latestRequestId = 0
let lastCaptionSource: object | undefined

/**
 * Waits two animation frames. Element sizes are reported after a frame's callbacks, so the map has its size by the
 * second.
 */
export const waitForLayout = (): Promise<unknown> =>
  new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))

async function readStateFile({ replay, stateFile }: StepView): Promise<UserFile | undefined> {
  if (!stateFile) return undefined
  const file = { name: stateFile.fileName, bytes: await readAttachment(replay, stateFile.attachment) }
  setAttachmentId(file, stateFile.attachment)
  return file
}

/**
 * Opens the game of `view` and restores the view. Returns null if the game could not be opened, or a later call
 * superseded this one.
 */
export async function showView(view: StepView, shouldAnimate = true): Promise<GameSession | null> {
  const requestId = ++latestRequestId
  const isCurrent = (): boolean => requestId === latestRequestId
  // A game that is still loading would replace the open one.
  const isOpen =
    app.game?.entry.id === view.replay &&
    !app.openProgress &&
    captureStateFile()?.attachment === view.stateFile?.attachment
  const stateFile = isOpen ? null : await readStateFile(view).catch(messages.reportError)
  if (!isCurrent()) return null
  const game = isOpen
    ? app.game
    : await app.openGame(view.replay, { frame: view.frame, ...(stateFile && { stateFile }) })
  if (!game || !isCurrent()) return null
  game.panel = 'lesson'
  restoreView(game, view)
  await restoreHeatmap(game, view.heatmap, isCurrent).catch(messages.reportError)
  await restoreRecording(game, view.recording, isCurrent).catch(messages.reportError)
  await waitForLayout()
  if (!isCurrent()) return null
  restoreCamera(game, view, shouldAnimate && isOpen)
  return game
}

/** Shows `step`. Resolves once its notes, units and routes are all rendered. */
export async function showStep(step: Step | undefined, shouldAnimate = true): Promise<GameSession | null> {
  if (!step) return null
  lessons.stepId = step.id
  lessons.loadingStepCount++
  try {
    const game = await showView(step, shouldAnimate)
    if (game && !game.features.get(Notes).isLoaded) await game.features.get(Notes).reloadNotes()
    await waitForPendingRequests()
    return game
  } catch (error) {
    messages.reportError(error)
    return null
  } finally {
    lessons.loadingStepCount--
  }
}

/** Undoes or redoes a lesson edit, and shows the displayed step again if the edit changed it. */
export function navigateHistory(direction: 'undo' | 'redo'): void {
  const previousStep = lessons.currentStep
  lessons[direction]()
  const { currentStep } = lessons
  if (currentStep && previousStep && app.game?.lessonStep && currentStep !== previousStep) void showStep(currentStep)
}

export const showAdjacentStep = (offset: 1 | -1): unknown => showStep(lessons.steps[lessons.stepIndex + offset])

export function startPresentation(): void {
  if (app.game) lessons.selectLessonForGame(app.game)
  if (lessons.steps.length === 0) return
  lessons.isPresenting = true
  void showStep(lessons.steps[0])
}

/** Returns the text of the selected moment or mistake, once for each, and otherwise the empty string. */
function takeDefaultCaption(game: GameSession): string {
  const [moment, finding] = [game.features.get(Moments).selected, findReview(game)?.visibleFinding]
  const source = moment ?? finding
  if (source === lastCaptionSource) return ''
  lastCaptionSource = source
  return source ? formatMessage(source.message).slice(0, NOTE_LIMITS.text) : ''
}

export function addStepFromView(game: GameSession): void {
  game.clock.isPlaying = false
  lessons.selectLessonForView(game)
  const step = { ...captureStepView(game), id: crypto.randomUUID(), caption: takeDefaultCaption(game) }
  if (!lessons.addStep(game, step)) return
  // The caption is selected, so typing replaces the default.
  lessons.shouldFocusCaption = !lessons.isPresenting
  game.panel = 'lesson'
}

/** Opens what a lesson file brought: the first drill answer or reply, or else its lesson or replay. */
export async function showImportedLesson(summary: LessonImportSummary): Promise<void> {
  await lessons.refresh()
  lessons.selectedId = summary.lesson
  const [answer] = summary.drillAnswers
  const answeredStep =
    summary.drillAnswers.length > 0 &&
    lessons.steps.find(({ replay, drill }) => replay === answer.replay && drill?.id === answer.drillId)
  if (answeredStep) return void (await showStep(answeredStep))
  const reply = summary.replies.at(0)
  if (reply) return showNote(reply.replay, reply.id)
  if (lessons.steps.length > 0) return void (await showStep(lessons.steps[0]))
  await showNote(summary.replay)
}

/** Opens the lesson file of `summary`. If it is one of the files of `report`, the message counts them all. */
export function reportLessonImport(summary: LessonImportSummary, report: ImportReport | null): void {
  const summaries = report?.lessonFiles.map((file) => file.summary) ?? []
  messages.showSuccess(describeLessonImport(summaries.includes(summary) ? summaries : [summary]))
  void showImportedLesson(summary)
}

/**
 * Returns the slot that `note` is about: the viewpoint of a step that shows it or the note that it answers, or else,
 * for a reply, the student of the selected lesson. Routes are measured against that player's enemies.
 */
function findNoteSlot({ id, reply, replyTo }: Note, game: GameSession): number | null | undefined {
  const noteIds = [id, reply?.revisionOf, replyTo?.id]
  const step = [...lessons.steps, ...lessons.all.flatMap(({ steps }) => steps)].find(
    ({ replay, notes }) => replay === game.entry.id && notes.some((note) => noteIds.includes(note.id)),
  )
  return step?.player ?? (reply && findStudentSlot(lessons.selected, game))
}

/** Opens the game `replayId` at the note `noteId`, or at its first note. */
export async function showNote(replayId: string, noteId?: string): Promise<void> {
  const game = await app.openGame(replayId)
  if (!game) return
  const notes = game.features.get(Notes)
  await Promise.all([notes.reloadNotes(), lessons.refresh()])
  const note = noteId ? notes.findNote(noteId) : notes.sortedByTime.at(0)
  await waitForLayout()
  if (!note) return
  game.player = findNoteSlot(note, game) ?? game.player
  notes.goToNote(note)
}

export function addLessonShortcuts(): void {
  addShortcuts(formatText('lessonPanel.lesson'), [
    {
      keys: 'Shift+S',
      label: formatText('lessonPanel.addViewStep'),
      run: () => app.game !== null && addStepFromView(app.game),
    },
    { keys: 'Shift+P', label: formatText('lessonPanel.present'), run: startPresentation },
    {
      keys: 'PageUp',
      label: formatText('lessonPanel.previousStep'),
      run: () => lessons.steps.length > 0 && showAdjacentStep(-1),
    },
    {
      keys: 'PageDown',
      label: formatText('lessonPanel.nextStep'),
      run: () => lessons.steps.length > 0 && showAdjacentStep(1),
    },
  ])
}
