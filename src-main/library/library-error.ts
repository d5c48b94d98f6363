import Database from 'better-sqlite3'
import { createInputError, InputError, isInputError } from '../analysis/input-error.ts'
import { createMessage, type Message, type MessageCode } from '../analysis/model/message.ts'

/** A failure of the database file or its disk, with a user-facing message. */
export class LibraryError extends InputError {}

const CORRUPTION_CODE_PATTERN = /^SQLITE_(CORRUPT|NOTADB)/
/** SQLite reports an invalid schema format number, and a damaged JSON column, under its generic code. */
const GENERIC_CORRUPTION_MESSAGES = ['unsupported file format', 'malformed JSON']
const BUSY_CODE_PATTERN = /^SQLITE_BUSY/

const MESSAGE_CODES: readonly [codePattern: RegExp, messageCode: MessageCode][] = [
  [CORRUPTION_CODE_PATTERN, 'library.damaged'],
  [/^SQLITE_FULL/, 'library.diskFull'],
  [/^SQLITE_READONLY_DBMOVED/, 'library.moved'],
  [/^SQLITE_(READONLY|CANTOPEN)/, 'library.readOnly'],
  [BUSY_CODE_PATTERN, 'library.busy'],
  [/^SQLITE_IOERR/, 'library.diskError'],
]

function getSqliteErrorCode(error: unknown): string {
  if (!(error instanceof Database.SqliteError)) return ''
  return GENERIC_CORRUPTION_MESSAGES.includes(error.message) ? 'SQLITE_CORRUPT' : error.code
}

export const isCorruptionError = (error: unknown): boolean => CORRUPTION_CODE_PATTERN.test(getSqliteErrorCode(error))
export const isBusyError = (error: unknown): boolean => BUSY_CODE_PATTERN.test(getSqliteErrorCode(error))
export const isUnwritableError = (error: unknown): boolean =>
  /^SQLITE_(READONLY|CANTOPEN|FULL)/.test(getSqliteErrorCode(error))

export const createNewerVersionError = (path: string): InputError => createInputError('library.newerVersion', { path })

export const createReplayNotFoundError = (): InputError => createInputError('library.replayNotFound')

/** Converts a SQLite storage error to a `LibraryError`. Returns null for any other error, such as a bug in a query. */
export function toLibraryError(error: unknown): LibraryError | null {
  const code = MESSAGE_CODES.find(([codePattern]) => codePattern.test(getSqliteErrorCode(error)))?.[1]
  return code ? new LibraryError(createMessage(code), { cause: error }) : null
}

const hasCode = ({ code, params }: Message, expectedCode: MessageCode): boolean =>
  code === expectedCode || (code === 'common.inFile' && hasCode(params?.cause as Message, expectedCode))

/** Whether `error` has the message `code`, also after it has passed through a worker or gained a file name. */
export const hasErrorCode = (error: unknown, code: MessageCode): boolean =>
  isInputError(error) && hasCode(error.detail, code)
