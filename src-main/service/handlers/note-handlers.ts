import { promisify } from 'node:util'
import { gunzip, gzip } from 'node:zlib'
import type { Handlers } from '../../../src-preload/contract/method.ts'
import type { LessonFilePreview, noteMethods } from '../../../src-preload/contract/notes.ts'
import { getGameAdapter } from '../../analysis/games/registry.ts'
import { createInputError, prefixWithFileName } from '../../analysis/input-error.ts'
import { NOTE_LIMITS } from '../../analysis/model/notes/note-limits.ts'
import type { BundledGame } from '../../exports/lessons/lesson-file.ts'
import { renderLessonPage } from '../../exports/lessons/lesson-page.ts'
import { collectBundle } from '../../library/lesson-exchange.ts'
import { listExportCandidates, type ExportSubject } from '../../library/lesson-selection.ts'
import { addLessonFile } from '../import/add-lesson-file.ts'
import type { ServiceContext } from '../service-context.ts'
import { readMapFile, resolveAnalysisKey } from '../games/find-map.ts'
import { getMapFileHash } from '../games/analysis-key.ts'
import { createMessage } from '../../analysis/model/message.ts'

/**
 * Returns the map files to bundle with `games`. A StarCraft II replay does not contain its map, and without it the
 * recipient would get a placeholder map.
 */
async function collectMapFiles(
  context: ServiceContext,
  games: readonly { readonly id: string }[],
): Promise<BundledGame[]> {
  const maps = new Map<string, BundledGame>()
  for (const game of games) {
    const id = getMapFileHash(await resolveAnalysisKey(context, game.id))
    const bytes = id && games.every((bundledGame) => bundledGame.id !== id) && readMapFile(context.library, id)
    const { info } = context.library.replays.getEntry(game.id)
    const fileName = `${info.map.name}.${getGameAdapter(info).extensions.map[0]}`
    if (id && bytes) maps.set(id, { id, fileName, bytes, notes: [] })
  }
  return [...maps.values()]
}

async function previewLessonFile(context: ServiceContext, subject: ExportSubject): Promise<LessonFilePreview> {
  const { library, pool } = context
  const { games: candidateGames, ...candidates } = listExportCandidates(library, subject)
  const games = await Promise.all(
    candidateGames.map(async (game) => {
      const bytes = library.replays.getBytes(game.id)
      const chatCount = await pool.run('countChatMessages', bytes, { queue: 'interactive' })
      const { fileName, info } = library.replays.getEntry(game.id)
      return { ...game, fileName, info, chatCount }
    }),
  )
  const mapFileNames = (await collectMapFiles(context, games)).map(({ fileName }) => fileName)
  return { ...candidates, games, mapFileNames, author: library.settings.get('replyAuthor') }
}

/** Typing saves on every key, so the windows are refreshed at most this often. */
const REFRESH_DELAY_MS = 700

export function createNoteHandlers(context: ServiceContext): Handlers<typeof noteMethods> {
  const { library, pool, windows } = context
  const { notes, lessons, attachments } = library
  let refreshTimer: NodeJS.Timeout | undefined
  function scheduleRefresh(): void {
    refreshTimer ??= setTimeout(() => {
      refreshTimer = undefined
      windows.refreshLibrary()
    }, REFRESH_DELAY_MS).unref()
  }

  return {
    listNotes: ({ replay }) => notes.listNotes(replay).map(({ editedAt, ...note }) => note),
    listReceivedNoteIds: ({ replay }) => notes.listReceivedIds(replay),
    saveNote({ replay, note, base }) {
      notes.save(replay, note, base)
      scheduleRefresh()
    },
    removeNote({ replay, id, base }) {
      notes.remove(replay, id, base)
      scheduleRefresh()
    },
    countNotesAndSteps: ({ replay }) => ({ notes: notes.countNotes(replay), steps: lessons.countSteps(replay) }),

    listLessons: () => lessons.listLessons().map(({ editedAt, ...lesson }) => lesson),
    saveLesson({ base, ...lesson }) {
      lessons.save(lesson.id, lesson, base)
      scheduleRefresh()
    },
    removeLesson({ id, base }) {
      lessons.save(id, null, base)
      scheduleRefresh()
    },

    saveAttachment: async ({ replay, id, bytes }) =>
      attachments.addAttachment(replay, id, await promisify(gzip)(bytes)),
    getAttachment: ({ replay, id }) =>
      promisify(gunzip)(attachments.getAttachment(replay, id), { maxOutputLength: NOTE_LIMITS.attachmentBytes }).then(
        (bytes) => new Uint8Array(bytes),
        () => Promise.reject(createInputError('lessons.attachmentLost')),
      ),

    previewLessonFile: (subject) => previewLessonFile(context, subject),
    async exportLessonFile(request) {
      const { includeChat = false, author } = request
      const bundle = collectBundle(library, request, { notes: request.notes, author: author ?? '' })
      const games = [...bundle.games, ...(await collectMapFiles(context, bundle.games))]
      const bytes = await pool.run('packLessons', { ...bundle, games, includeChat }).catch((error) => {
        throw prefixWithFileName(createMessage('lessonFile.cannotCreate'), error)
      })
      if (author !== undefined) library.tryWrite(() => library.settings.set('replyAuthor', author))
      return { bytes }
    },
    async addLessonFile({ name, bytes }) {
      const summary = await addLessonFile(context, bytes).catch((error) => {
        throw prefixWithFileName(name, error)
      })
      windows.refreshLibrary()
      return summary
    },
    renderLessonPage: ({ title, steps, chart }) => renderLessonPage(title, steps, chart),
  }
}
