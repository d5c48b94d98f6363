import { createVerbatimMessage } from '../../src-main/analysis/model/message.ts'
import type { ImportReport, LibraryEntry } from '../../src-preload/contract/index.ts'
import { formatError, isLessonFileName } from '../../src-preload/contract/shared-values.ts'
import { readUserFile, isZipFile } from '../app/files.ts'
import { service } from '../app/service.ts'
import { library } from './library.svelte.ts'

/**
 * Uploads and imports replays, maps, lesson files and zip archives. Returns one report for all of them, and the entries
 * of the replays and maps that were not in an archive.
 */
export async function importFiles(
  files: readonly File[],
  onFileStart: (file: File, index: number) => void,
): Promise<{ report: ImportReport; entries: LibraryEntry[] }> {
  const report: ImportReport = { added: 0, duplicates: 0, failures: [], lessonFiles: [], cancelled: false }
  const entries: LibraryEntry[] = []

  async function importFile(file: File): Promise<void> {
    const userFile = await readUserFile(file)
    if (isZipFile(file)) {
      const archiveReport = await library.runImport((task) => service.importArchive({ ...userFile, task }))
      report.added += archiveReport.added
      report.duplicates += archiveReport.duplicates
      report.failures.push(...archiveReport.failures)
      report.lessonFiles.push(...archiveReport.lessonFiles)
      report.cancelled ||= archiveReport.cancelled
    } else if (isLessonFileName(file.name)) {
      const summary = await service.addLessonFile(userFile)
      const isNew = [summary.games, summary.notes, summary.lessons].some(({ added, updated }) => added + updated > 0)
      report[isNew ? 'added' : 'duplicates']++
      report.lessonFiles.push({ path: file.name, summary })
    } else {
      const entry = await service.addFile(userFile)
      report[entry.importedAt >= startedAt && entries.every(({ id }) => id !== entry.id) ? 'added' : 'duplicates']++
      entries.push(entry)
    }
  }

  const startedAt = Date.now()
  for (const [index, file] of files.entries()) {
    if (report.cancelled) break
    onFileStart(file, index)
    await importFile(file).catch((error: unknown) => {
      // The report lists the name beside the cause.
      const text = formatError(error).replace(`${file.name}: `, '')
      report.failures.push({ path: file.name, cause: createVerbatimMessage(text) })
    })
  }
  return { report, entries }
}
