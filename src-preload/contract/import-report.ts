import type { Message } from '../../src-main/analysis/model/message.ts'
import type { LessonImportSummary } from '../../src-main/library/lesson-exchange.ts'

export interface FileFailure {
  readonly path: string
  readonly cause: Message
}

export interface ImportReport {
  added: number
  duplicates: number
  readonly failures: FileFailure[]
  readonly lessonFiles: { readonly path: string; readonly summary: LessonImportSummary }[]
  cancelled: boolean
}
