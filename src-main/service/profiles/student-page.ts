import { normalizePlayerName } from '../../analysis/model/account.ts'
import type { Lesson } from '../../analysis/model/notes/note-schemas.ts'
import { findStepMistake, LESSON_GAME_COUNT, measureLessonEffect } from '../../analysis/profile/lesson-effects.ts'
import type { PlayerGame } from '../../analysis/profile/player-game.ts'
import type { Profile, StudentLesson } from '../../analysis/profile/profile.ts'
import type { Library } from '../../library/library.ts'
import type { PlayerGameFilter } from '../../library/players/player-store.ts'
import { loadAnalysedGame, loadAnalysedGames } from './analysed-games.ts'

/** Each lesson reads up to 40 summaries. */
const MAX_MEASURED_LESSONS = 20

type LessonSteps = readonly { readonly game: PlayerGame; readonly frame: number }[]

function measureEffects(
  library: Library,
  account: string,
  steps: LessonSteps,
  startedAt: number,
): StudentLesson['effects'] {
  const kinds = steps.flatMap(({ game, frame }) => {
    const analysedGame = loadAnalysedGame(library, game)
    return (analysedGame && findStepMistake(analysedGame, frame)) ?? []
  })
  if (kinds.length === 0) return []
  const lessonGameIds = new Set(steps.map(({ game }) => game.replayId))
  const loadOtherGames = (filter: PlayerGameFilter) =>
    loadAnalysedGames(library, account, {
      ...filter,
      game: steps[0].game.game,
      limit: LESSON_GAME_COUNT + lessonGameIds.size,
    })
      .filter(({ replayId }) => !lessonGameIds.has(replayId))
      .slice(0, LESSON_GAME_COUNT)
  const earlierGames = loadOtherGames({ playedUntil: startedAt })
  const laterGames = loadOtherGames({ playedFrom: startedAt + 1, order: 'oldest' })
  return [...new Set(kinds)].map((kind) => measureLessonEffect(kind, earlierGames, laterGames))
}

/** Returns the player's lessons and replies, newest first. */
export function loadStudentPage(
  library: Library,
  account: string,
  names: readonly string[],
): Pick<Profile, 'lessons' | 'replies'> {
  const allLessons = library.lessons.listLessons()
  const replayIds = allLessons.flatMap(({ steps }) => steps.map(({ replay }) => replay))
  const gamesById = new Map(library.players.findGames(account, replayIds).map((game) => [game.replayId, game]))
  /** A step from the opponent's viewpoint is about the opponent. */
  const listOwnSteps = ({ steps }: Lesson): LessonSteps =>
    steps.flatMap(({ replay, player, frame }) => {
      const game = gamesById.get(replay)
      return game && (player ?? game.slot) === game.slot ? { game, frame } : []
    })
  const lessons = allLessons
    .map((lesson) => ({ lesson, ownSteps: listOwnSteps(lesson) }))
    .filter(({ ownSteps }) => ownSteps.length > 0)
    .map((item) => ({ ...item, startedAt: library.lessons.getStartTime(item.lesson.id) }))
    .sort((a, b) => b.startedAt - a.startedAt)

  const ownNames = new Set(names.map(normalizePlayerName))
  const lessonGameIds = new Set(lessons.flatMap(({ ownSteps }) => ownSteps.map(({ game }) => game.replayId)))
  /** A student may sign with another name, so a reply in their lesson's game is theirs unless another player signed it. */
  const isOwnReply = ({ author, replayId }: Profile['replies'][number]): boolean =>
    ownNames.has(normalizePlayerName(author)) ||
    (lessonGameIds.has(replayId) &&
      !library.replays
        .getEntry(replayId)
        .info.players.some(({ name }) => normalizePlayerName(name) === normalizePlayerName(author)))
  return {
    lessons: lessons.map(({ lesson: { id, title, steps }, ownSteps, startedAt }, index) => ({
      id,
      title,
      startedAt,
      stepCount: steps.length,
      effects: index < MAX_MEASURED_LESSONS ? measureEffects(library, account, ownSteps, startedAt) : [],
    })),
    replies: library.notes.listReplies().filter(isOwnReply),
  }
}
