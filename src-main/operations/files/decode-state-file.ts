import { createInputError } from '../../analysis/input-error.ts'
import { decodeText, decompressIfGzipped } from '../../analysis/user-text.ts'

/** One hour of a large game, sampled every 8 frames, is about 200 MB. */
export const MAX_STATE_BYTES = 400 * 2 ** 20

/** Decodes a state file, which may be gzipped, to text. */
export function decodeStateFile(bytes: Uint8Array): string {
  try {
    return decodeText(decompressIfGzipped(bytes, MAX_STATE_BYTES))
  } catch (error) {
    if (error instanceof RangeError)
      throw createInputError('stateFile.tooLarge', { megabytes: MAX_STATE_BYTES / 2 ** 20 })
    throw createInputError('stateFile.cannotUnpack', { cause: (error as Error).message })
  }
}
