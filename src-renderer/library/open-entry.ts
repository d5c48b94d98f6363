import type { GameMoment } from '../../src-preload/contract/index.ts'
import { app } from '../app/app.svelte.ts'
import { messages } from '../app/messages.svelte.ts'
import { service } from '../app/service.ts'
import { lessons } from '../lessons/lessons.svelte.ts'
import { showNote, showStep, waitForLayout } from '../lessons/presenter.ts'
import { GameReview } from '../review/review.svelte.ts'

export async function openLessonStep(lessonId: string, stepIndex: number): Promise<void> {
  await lessons.refresh()
  lessons.selectedId = lessonId
  await showStep(lessons.steps[stepIndex])
}

/** Opens the entry `id`, at the note or lesson step through which it matches `searchText` if there is one. */
export async function openEntry(id: string, searchText: string): Promise<void> {
  const hit = searchText.trim()
    ? await service.findSearchHit({ id, text: searchText }).catch(messages.reportError)
    : null
  if (!hit) return void (await app.openGame(id))
  return 'noteId' in hit ? showNote(id, hit.noteId) : openLessonStep(hit.lessonId, hit.stepIndex)
}

/**
 * Opens a game at a frame, from the player's viewpoint and with the camera on the position. If one of the player's
 * findings starts there, the review selects it.
 */
export async function openMoment({ replayId, slot, frame, position }: GameMoment): Promise<void> {
  const game = await app.openGame(replayId, { frame })
  if (!game) return
  game.player = slot ?? game.player
  await waitForLayout()
  if (position) game.stage.flyToPoints([position])
  if (frame > 0) await game.features.get(GameReview).showFinding(frame)
}
