import { SvelteSet } from 'svelte/reactivity'
import type { Lesson, LessonFilePreview } from '../../src-preload/contract/index.ts'
import { LESSON_FILE_EXTENSION } from '../../src-preload/contract/shared-values.ts'
import { saveFile } from '../app/files.ts'
import { messages } from '../app/messages.svelte.ts'
import { service } from '../app/service.ts'
import { saveQueue } from '../notes/save-queue.svelte.ts'
import type { GameSession } from '../session/game-session.svelte.ts'
import { formatText } from '../ui/format-text.ts'
import { getLessonFileName } from './lessons.svelte.ts'

type ExportSubject = Parameters<typeof service.previewLessonFile>[0]

let activeExport = $state.raw<LessonFileExport | null>(null)
export const getActiveFileExport = (): LessonFileExport | null => activeExport

/** The user's choices for a lesson file that is not yet written. */
export class LessonFileExport {
  readonly name: string
  readonly preview: LessonFilePreview
  readonly chosenIds: SvelteSet<string>
  includeChat = $state(false)
  author = $state('')
  isWriting = $state(false)
  readonly #subject: ExportSubject

  constructor(name: string, subject: ExportSubject, preview: LessonFilePreview) {
    this.name = name
    this.#subject = subject
    this.preview = preview
    this.author = preview.author
    const candidates = preview.games.flatMap(({ notes }) => notes)
    const suggestions = candidates.filter(({ inclusion }) => inclusion === 'suggested')
    this.chosenIds = new SvelteSet(suggestions.map(({ note }) => note.id))
  }

  /** Whether the file answers its receiver, and so needs `author`. */
  get hasReplies(): boolean {
    const { isReply, games } = this.preview
    const ownNotes = games.flatMap(({ notes }) => notes.filter(({ isOwn }) => isOwn))
    if (isReply) return ownNotes.length > 0 || games.some(({ drillAttempts }) => drillAttempts.length > 0)
    return ownNotes.some(
      ({ note, inclusion }) => note.replyTo && (inclusion === 'required' || this.chosenIds.has(note.id)),
    )
  }

  readonly close = (): void => void (activeExport = null)

  async writeFile(): Promise<void> {
    const { name, includeChat } = this
    const author = this.author.trim()
    this.isWriting = true
    const file = await service
      .exportLessonFile({ ...this.#subject, notes: [...this.chosenIds], includeChat, author })
      .catch(messages.reportError)
    this.isWriting = false
    if (!file || activeExport !== this) return
    // Each student's reply has its own name, so that it replaces neither the lesson nor another reply on disk.
    const fileName = this.hasReplies ? formatText('lessons.replyFileName', { name, author }) : name
    saveFile(`${fileName}.${LESSON_FILE_EXTENSION}`, file.bytes)
    this.close()
  }
}

async function openPreview(name: string, subject: ExportSubject): Promise<void> {
  const readPreview = () => saveQueue.readAfterWrites(() => service.previewLessonFile(subject))
  const preview = saveQueue.isDisconnected ? null : await readPreview()
  if (!preview || saveQueue.status === 'failed') throw new Error(formatText('lessons.unsavedEdits'))
  activeExport = new LessonFileExport(name, subject, preview)
}

export const exportGameWithNotes = (game: GameSession): unknown =>
  openPreview(game.getExportFileName(''), { replay: game.entry.id }).catch(messages.reportError)

export const exportLesson = (lesson: Lesson): unknown =>
  openPreview(getLessonFileName(lesson), { lesson: lesson.id }).catch(messages.reportError)
