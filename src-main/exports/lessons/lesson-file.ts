// A lesson file is gzipped JSON. The format is specified in docs/reference/lesson-files.md.
import { isUtf8 } from 'node:buffer'
import { gzipSync } from 'node:zlib'
import { z } from 'zod'
import {
  fileLessonSchema,
  noteSchema,
  type Timestamped,
  type Lesson,
  type Note,
} from '../../analysis/model/notes/note-schemas.ts'
import { NOTE_LIMITS } from '../../analysis/model/notes/note-limits.ts'
import { replayIdSchema } from '../../analysis/model/requests/common.ts'
import { createInputError, InputError } from '../../analysis/input-error.ts'
import { decodeText, decompressIfGzipped, hasDecodingErrors, NOT_UTF8_MESSAGE } from '../../analysis/user-text.ts'
import {
  createMessage,
  joinWithCommas,
  type Message,
  type MessageCode,
  type MessageParam,
} from '../../analysis/model/message.ts'
import { replaceStepNotesWithReferences, resolveStepNotes } from './step-notes.ts'
import { drillAttemptSchema, type DrillAttempt } from '../../analysis/model/notes/drill-schemas.ts'
import { itemIdSchema, timeSchema } from '../../analysis/model/notes/field-schemas.ts'

export interface BundledGame {
  readonly id: string
  readonly fileName: string
  readonly bytes: Uint8Array
  readonly notes: readonly Timestamped<Note>[]
  /** The sender's answers to the drills of a lesson that they received. */
  readonly drillAttempts?: readonly DrillAttempt[]
  /** The gzipped state files and heatmaps of the game's steps. */
  readonly attachments?: readonly { readonly id: string; readonly bytes: Uint8Array }[]
}

export interface LessonBundle<Game = BundledGame> {
  readonly games: readonly Game[]
  readonly lessons: readonly Timestamped<Lesson>[]
}

export interface ReceivedBundle<Game = BundledGame> extends LessonBundle<Game> {
  /** The version of the file's format. */
  readonly version: number
}

const FORMAT = 'highground.lesson'
const VERSION = 3
const TOO_LARGE_MESSAGE = createMessage('lessonFile.tooLarge', { megabytes: NOTE_LIMITS.fileBytes / 2 ** 20 })

/**
 * Throws at the first invalid item, so that the time to reject a file does not grow with the number of invalid items.
 */
function parseItems<Item>(
  schema: z.ZodType<Item>,
  items: readonly unknown[],
  labelCode: MessageCode,
  ...parentLabels: Message[]
): Item[] {
  return items.map((item, index) =>
    parseValue(schema, item, joinWithCommas([...parentLabels, createMessage(labelCode, { number: index + 1 })])),
  )
}

function parseValue<Value>(schema: z.ZodType<Value>, value: unknown, label: MessageParam): Value {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const [{ path, message }] = result.error.issues
  const params = { item: label, path: z.core.toDotPath(path), cause: message }
  throw createInputError(path.length > 0 ? 'lessonFile.invalidField' : 'lessonFile.invalidItem', params)
}

/** Throws on a duplicate `id`, because only one of the two items would be stored. */
function assertUniqueIds(items: readonly { readonly id: string }[], kind: 'notes' | 'lessons' | 'drillAnswers'): void {
  const seenIds = new Set<string>()
  for (const { id } of items) {
    if (seenIds.has(id)) throw createInputError('lessonFile.duplicateId', { kind, id })
    seenIds.add(id)
  }
}

const createBoundedArraySchema = (maxLength: number) =>
  z.array(z.unknown()).max(maxLength, `More than the limit of ${maxLength}`)
const timestampSchema = z.object({ editedAt: timeSchema })
const headerSchema = z.object({ format: z.literal(FORMAT), version: z.int().min(1) })
const contentsSchema = z.object({
  games: createBoundedArraySchema(NOTE_LIMITS.gamesPerFile).min(1),
  lessons: createBoundedArraySchema(NOTE_LIMITS.lessonsPerFile),
})
const gameSchema = z.object({
  id: replayIdSchema,
  fileName: z.string().max(1000),
  file: z.string(),
  notes: createBoundedArraySchema(NOTE_LIMITS.notesPerGame),
  drillAttempts: createBoundedArraySchema(NOTE_LIMITS.steps).default([]),
  attachments: createBoundedArraySchema(3 * NOTE_LIMITS.steps).default([]),
})
const attachmentSchema = z.object({ id: itemIdSchema, file: z.string() })

const encodeFile = <Item extends { readonly bytes: Uint8Array }>({ bytes, ...item }: Item) => ({
  ...item,
  file: Buffer.from(bytes).toString('base64'),
})
const decodeFile = <Item extends { readonly file: string }>({ file, ...item }: Item) => ({
  ...item,
  bytes: Buffer.from(file, 'base64'),
})

function parseBundle(document: unknown): LessonBundle {
  const contents = parseValue(contentsSchema, document, createMessage('lessonFile.contentsLabel'))
  const games = parseItems(gameSchema, contents.games, 'lessonFile.gameLabel').map(
    ({ notes, drillAttempts, attachments, ...game }, index) => {
      const gameLabel = createMessage('lessonFile.gameLabel', { number: index + 1 })
      return {
        ...decodeFile(game),
        attachments: parseItems(attachmentSchema, attachments, 'lessonFile.attachmentLabel', gameLabel).map(decodeFile),
        notes: parseItems(noteSchema.and(timestampSchema), notes, 'lessonFile.noteLabel', gameLabel),
        drillAttempts: parseItems(drillAttemptSchema, drillAttempts, 'lessonFile.drillAnswerLabel', gameLabel),
      }
    },
  )
  const lessons = parseItems(fileLessonSchema.and(timestampSchema), contents.lessons, 'lessonFile.lessonLabel')
  const notes = games.flatMap((game) => game.notes)
  assertUniqueIds(notes, 'notes')
  assertUniqueIds(
    games.flatMap((game) => game.drillAttempts),
    'drillAnswers',
  )
  assertUniqueIds(lessons, 'lessons')
  return { games, lessons: resolveStepNotes(lessons, games) }
}

/**
 * Serializes a bundle. Applies the validation of `readLessonFile`, so that the sender gets the error instead of the
 * receiver.
 */
export function writeLessonFile({ games, lessons }: LessonBundle): Uint8Array<ArrayBuffer> {
  const files = games.flatMap((game) => [game, ...(game.attachments ?? [])])
  if (files.reduce((sum, { bytes }) => sum + bytes.length, 0) > NOTE_LIMITS.fileBytes)
    throw new InputError(TOO_LARGE_MESSAGE)
  const encodedGames = games.map(({ attachments, ...game }) => ({
    ...encodeFile(game),
    attachments: attachments?.map(encodeFile),
  }))
  const document = {
    format: FORMAT,
    version: VERSION,
    lessons: replaceStepNotesWithReferences(lessons, games),
    games: encodedGames,
  }
  parseBundle(document)
  const json = Buffer.from(JSON.stringify(document))
  if (json.length > NOTE_LIMITS.fileBytes) throw new InputError(TOO_LARGE_MESSAGE)
  return new Uint8Array(gzipSync(json))
}

function decompressLessonFile(bytes: Uint8Array): Uint8Array {
  if (bytes.length > NOTE_LIMITS.fileBytes) throw new InputError(TOO_LARGE_MESSAGE)
  try {
    return decompressIfGzipped(bytes, NOTE_LIMITS.fileBytes)
  } catch (error) {
    throw new InputError(error instanceof RangeError ? TOO_LARGE_MESSAGE : createMessage('lessonFile.damaged'))
  }
}

/**
 * Parses and validates a lesson file. Also accepts plain JSON, as left by a browser or script that decompressed the
 * file.
 */
export function readLessonFile(bytes: Uint8Array): ReceivedBundle {
  if (bytes.length === 0) throw createInputError('gameFile.empty')
  const decompressed = decompressLessonFile(bytes)
  const json = decodeText(decompressed)
  let document: unknown
  try {
    document = JSON.parse(json)
  } catch (error) {
    throw createInputError('lessonFile.unreadable', { cause: (error as Error).message })
  }
  const header = headerSchema.safeParse(document)
  if (!header.success) throw createInputError('lessonFile.unknownFormat')
  if (header.data.version > VERSION) throw createInputError('lessonFile.newerVersion', { version: header.data.version })
  // Check the bytes too: valid note text may contain U+FFFD.
  if (hasDecodingErrors(json) && !isUtf8(decompressed)) throw new InputError(NOT_UTF8_MESSAGE)
  return { ...parseBundle(document), version: header.data.version }
}
