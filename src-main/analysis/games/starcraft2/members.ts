import { type Archive, openArchive } from '../../archive/mpq.ts'
import { createInputError, InputError, isInputError } from '../../input-error.ts'
import { createMessage } from '../../model/message.ts'
import { validateFileBytes } from '../game-file.ts'
import { LIMITS } from './limits.ts'

/** Returns null if `bytes` is no archive. Throws an `InputError` if it exceeds `LIMITS.fileBytes`. */
export const openArchiveWithinLimit = (bytes: Uint8Array): Archive | null =>
  openArchive(validateFileBytes(bytes, LIMITS.fileBytes))

/**
 * Reads member `name` with `parse`, or returns null if it is absent. Adds `name` to the message of any `InputError`.
 */
export function readOptionalMember<T>(archive: Archive, name: string, parse: (bytes: Uint8Array) => T): T | null {
  try {
    const bytes = archive.readMember(name, LIMITS.memberBytes)
    return bytes && parse(bytes)
  } catch (cause) {
    throw isInputError(cause)
      ? new InputError(createMessage('starcraft2.unreadablePart', { name, cause: cause.detail }), { cause })
      : cause
  }
}

export function readRequiredMember<T>(archive: Archive, name: string, parse: (bytes: Uint8Array) => T): T {
  const result = readOptionalMember(archive, name, parse)
  if (result === null) throw createInputError('starcraft2.missingPart', { name })
  return result
}

const decoder = new TextDecoder()

export const decodeUtf8 = (bytes: Uint8Array): string => decoder.decode(bytes)
