import type { Progress } from '../../src-main/operations/job-context.ts'
import type { LessonImportSummary } from '../../src-main/library/lesson-exchange.ts'
import type { ImportReport } from './import-report.ts'
import type { SummaryStatus } from './profiles.ts'

export type MenuCommand =
  'open-file' | 'import-directory' | 'open-sample' | 'save-picture' | 'shortcuts' | 'undo' | 'redo'

/** The events that the service and the host push to the renderer. */
export interface WindowEvents {
  reportProgress(task: string, progress: Progress): void
  refreshLibrary(): void
  reportSummaryStatus(status: SummaryStatus): void
  /** A file from the command line or a double click has been added to the library, and should be opened. */
  openReplay(id: string): void
  openLesson(summary: LessonImportSummary): void
  /** A zip archive from the command line or a double click has been imported. */
  showImportReport(report: ImportReport): void
  /** An operation that the renderer did not request has failed. */
  reportError(message: string): void
  runMenuCommand(command: MenuCommand): void
}
