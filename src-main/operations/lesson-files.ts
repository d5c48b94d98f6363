// The lesson file schemas are imported lazily, to keep worker startup fast.
import { runWithFileName } from '../analysis/input-error.ts'
import type { LessonBundle, BundledGame, ReceivedBundle } from '../exports/lessons/lesson-file.ts'
import { subtractNoteFrames, subtractStepFrames } from '../analysis/model/notes/subtract-frames.ts'
import type { GameDescription } from './files/describe-files.ts'
import { removeChat } from './files/remove-chat.ts'
import { validateBundle, type DescribedBundle } from './lesson-validation.ts'

const loadLessonFileModule = () => import('../exports/lessons/lesson-file.ts')

const removeGameChat = (game: BundledGame): BundledGame => ({
  ...game,
  bytes: runWithFileName(game.fileName, () => removeChat(game.bytes).bytes),
})

/** Validates the bundle before writing it, so that the sender gets any error rather than the recipient. */
export async function packLessons({
  games,
  lessons,
  includeChat,
}: LessonBundle & { readonly includeChat: boolean }): Promise<Uint8Array<ArrayBuffer>> {
  const bundle = { games: includeChat ? games : games.map(removeGameChat), lessons }
  validateBundle(bundle)
  return (await loadLessonFileModule()).writeLessonFile(bundle)
}

/** The frames of a version 1 file include those of an in-game lobby. */
function subtractLobbyFrames({ games, lessons }: DescribedBundle): DescribedBundle {
  const getLobbyFrames = (replayId: string): number => games.find(({ id }) => id === replayId)?.info.lobbyFrames ?? 0
  return {
    games: games.map((game) => ({
      ...game,
      notes: game.notes.map((note) => subtractNoteFrames(note, getLobbyFrames(game.id))),
    })),
    lessons: lessons.map((lesson) => ({
      ...lesson,
      steps: lesson.steps.map((step) => subtractStepFrames(step, getLobbyFrames(step.replay))),
    })),
  }
}

export async function unpackLessons(bytes: Uint8Array): Promise<ReceivedBundle<BundledGame & GameDescription>> {
  const { version, ...contents } = (await loadLessonFileModule()).readLessonFile(bytes)
  const bundle = validateBundle(contents)
  return { ...(version === 1 ? subtractLobbyFrames(bundle) : bundle), version }
}
