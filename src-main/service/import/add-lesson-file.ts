import { NOTE_LIMITS } from '../../analysis/model/notes/note-limits.ts'
import { readInputFile } from '../../operations/files/read-input-file.ts'
import { importBundle, type LessonImportSummary } from '../../library/lesson-exchange.ts'
import type { ServiceContext } from '../service-context.ts'

type ImportContext = Pick<ServiceContext, 'library' | 'pool'>

export const addLessonFile = async (
  { library, pool }: ImportContext,
  bytes: Uint8Array,
): Promise<LessonImportSummary> => importBundle(library, await pool.run('unpackLessons', bytes))

export const addLessonFileFromPath = async (context: ImportContext, path: string): Promise<LessonImportSummary> =>
  addLessonFile(context, readInputFile(path, NOTE_LIMITS.fileBytes))
