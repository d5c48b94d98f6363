import { basename } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import type { FileFailure, ImportReport } from '../../../src-preload/contract/import-report.ts'
import { isLessonFileName, NOTE_LIMITS } from '../../analysis/model/notes/note-limits.ts'
import { createMessage } from '../../analysis/model/message.ts'
import { describeErrorCause } from '../../operations/files/error-cause.ts'
import { formatMessage } from '../../presentation/messages/format-message.ts'
import { computeFileId } from '../../operations/files/hashes.ts'
import type { FileReadResult } from '../../operations/files/describe-files.ts'
import { isCancelledError, type Progress } from '../../operations/job-context.ts'
import { BACKGROUND_WORKER_COUNT } from '../../workers/worker-pool.ts'
import { readInputFile } from '../../operations/files/read-input-file.ts'
import type { Library } from '../../library/library.ts'
import type { NewReplay } from '../../library/replay-store.ts'
import type { FileStamp } from '../../library/seen-file-store.ts'
import { addLessonFile } from './add-lesson-file.ts'
import type { ServiceContext } from '../service-context.ts'
import { findGameFiles, type ScanOptions } from './find-game-files.ts'

export interface ImportOptions extends Pick<ScanOptions, 'signal' | 'onDirectory'> {
  /** A file counts as done only after its transaction is committed. */
  readonly onProgress?: (progress: Progress) => void
  /** For watched directories: skips, under any name, the replays that the user has removed and lesson files already read. */
  readonly onlyUnseen?: boolean
}

/** Batches are small enough that other jobs wait only tens of milliseconds, and that a crash loses little work. */
const MAX_BATCH_FILES = 16
const MAX_BATCH_BYTES = 16 * 2 ** 20
/**
 * The event loop runs between chunks of lookups, so that scanning years of replays does not block the window's
 * requests.
 */
const LOOKUP_CHUNK_SIZE = 50

function* splitIntoBatches(files: readonly FileStamp[]): Generator<FileStamp[]> {
  let batch: FileStamp[] = []
  let batchBytes = 0
  for (const file of files) {
    batch.push(file)
    batchBytes += file.size
    if (batch.length < MAX_BATCH_FILES && batchBytes < MAX_BATCH_BYTES) continue
    yield batch
    batch = []
    batchBytes = 0
  }
  if (batch.length > 0) yield batch
}

/**
 * A replay can be parsed before its last sections are written. If the replay last imported from `path` is a prefix of
 * `completeReplay`, replaces it.
 */
function replacePartialReplay(
  { replays, seenFiles }: Library,
  path: string,
  completeReplay: Pick<NewReplay, 'id' | 'bytes'>,
): void {
  const previousId = seenFiles.findLastReplayId(path)
  if (previousId === undefined || previousId === completeReplay.id || !replays.hasFile(previousId)) return
  const previousBytes = replays.getBytes(previousId)
  if (Buffer.compare(previousBytes, completeReplay.bytes.subarray(0, previousBytes.length)) === 0)
    replays.replace(previousId, completeReplay.id)
}

/**
 * Whether `file` needs no reading. A watched directory trusts a stored copy, and an import that the user starts
 * verifies it, so that it can repair it.
 */
function isImported({ replays, seenFiles }: Library, file: FileStamp, onlyUnseen: boolean): boolean {
  const id = seenFiles.findReplayId(file)
  if (id === undefined) return false
  if (!onlyUnseen) return replays.hasOriginalFile(id)
  return isLessonFileName(file.path) || replays.hasFile(id) || replays.isRemoved(id)
}

/** Imports files and, recursively, directories and zip archives into the library. The sources are never modified. */
export async function importPaths(
  { library, pool }: Pick<ServiceContext, 'library' | 'pool'>,
  paths: readonly string[],
  { signal, onProgress, onDirectory, onlyUnseen = false }: ImportOptions = {},
): Promise<ImportReport> {
  const retryWhileLocked = <Result>(operation: () => Result | Promise<Result>): Promise<Result> =>
    library.retryWhileLocked(operation, signal)
  onProgress?.({ label: formatMessage(createMessage('import.scanning')), done: 0, total: 0 })
  const { files, failures } = await findGameFiles(paths, { signal, onDirectory, includesLessons: true })
  const unreadFiles: FileStamp[] = []
  for (let offset = 0; offset < files.length && !signal?.aborted; offset += LOOKUP_CHUNK_SIZE) {
    const chunk = files.slice(offset, offset + LOOKUP_CHUNK_SIZE)
    unreadFiles.push(...(await retryWhileLocked(() => chunk.filter((file) => !isImported(library, file, onlyUnseen)))))
    await setImmediate()
  }
  const report: ImportReport = { added: 0, duplicates: 0, failures, lessonFiles: [], cancelled: false }
  if (signal?.aborted) return { ...report, cancelled: true }
  report.duplicates = files.length - unreadFiles.length
  let done = report.duplicates

  async function readBatch(batch: readonly FileStamp[]): Promise<FileReadResult[]> {
    try {
      return await pool.run(
        'readGameFiles',
        batch.map(({ path }) => path),
        { signal },
      )
    } catch (error) {
      if (isCancelledError(error)) throw error
      // The worker process died. Retries each file separately, so that only a file that crashes it again fails.
      if (batch.length === 1) return [{ cause: describeErrorCause(error) }]
      return (await Promise.all(batch.map((file) => readBatch([file])))).flat()
    }
  }

  /** Returns the counter of the report that the file belongs to, or its failure. */
  function storeOutcome(file: FileStamp, outcome: FileReadResult): 'added' | 'duplicates' | FileFailure {
    if ('cause' in outcome) return { path: file.path, cause: outcome.cause }
    const isSkipped = onlyUnseen && library.replays.isRemoved(outcome.id)
    const isAdded = !isSkipped && library.replays.add({ ...outcome, fileName: basename(file.path) })
    if (!isSkipped) replacePartialReplay(library, file.path, outcome)
    library.seenFiles.recordFile(file, outcome.id)
    return isAdded ? 'added' : 'duplicates'
  }

  async function importLessonFile(file: FileStamp): Promise<void> {
    const bytes = readInputFile(file.path, NOTE_LIMITS.fileBytes)
    const id = computeFileId(bytes)
    const summary = await retryWhileLocked(() =>
      onlyUnseen && library.seenFiles.hasContent(id) ? null : addLessonFile({ library, pool }, bytes),
    )
    await retryWhileLocked(() => library.seenFiles.recordFile(file, id))
    const counts = summary ? [summary.games, summary.notes, summary.lessons] : []
    report[counts.some(({ added, updated }) => added + updated > 0) ? 'added' : 'duplicates']++
    if (summary) report.lessonFiles.push({ path: file.path, summary })
  }

  // The consumers share one generator, so an error in one consumer closes it and stops the others.
  const batches = splitIntoBatches(unreadFiles.filter(({ path }) => !isLessonFileName(path)))
  async function consumeBatches(): Promise<void> {
    for (const batch of batches) {
      const outcomes = await readBatch(batch)
      const results = await retryWhileLocked(() =>
        library.runInTransaction(() => batch.map((file, index) => storeOutcome(file, outcomes[index]))),
      )
      for (const result of results) {
        if (typeof result === 'string') report[result]++
        else failures.push(result)
      }
      done += batch.length
      onProgress?.({ label: formatMessage(createMessage('import.importing')), done, total: files.length })
    }
  }

  for (const result of await Promise.allSettled(Array.from({ length: BACKGROUND_WORKER_COUNT }, consumeBatches))) {
    if (result.status === 'fulfilled') continue
    if (!isCancelledError(result.reason) && !signal?.aborted) throw result.reason
    report.cancelled = true
  }
  for (const file of unreadFiles.filter(({ path }) => isLessonFileName(path))) {
    if (signal?.aborted) break
    await importLessonFile(file).catch((error: unknown) =>
      failures.push({ path: file.path, cause: describeErrorCause(error) }),
    )
  }
  failures.sort((a, b) => a.path.localeCompare(b.path))
  return { ...report, cancelled: report.cancelled || signal?.aborted === true }
}
