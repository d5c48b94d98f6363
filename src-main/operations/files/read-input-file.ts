import { closeSync, fstatSync, openSync, readFileSync } from 'node:fs'
import { createFileSizeError } from '../../analysis/games/game-file.ts'
import { createInputError, InputError } from '../../analysis/input-error.ts'
import { locateFile } from '../input-paths/locate-file.ts'
import { readZipEntry } from '../input-paths/zip-archive.ts'
import { describeErrorCause } from './error-cause.ts'

/** Far above the size of any replay or map. Each parser enforces its own stricter limits. */
const MAX_GAME_FILE_BYTES = 256 * 2 ** 20

/** Reads a pipe or a device, whose size is not known in advance. */
function readStream(descriptor: number, maxBytes: number): Buffer {
  try {
    return Buffer.from(readFileSync(descriptor, { buffer: Buffer.allocUnsafeSlow(maxBytes) }))
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_INVALID_ARG_VALUE' ? createFileSizeError(maxBytes) : error
  }
}

/**
 * Reads a user-supplied file, which may be inside a zip archive. Throws an `InputError` if its size exceeds
 * `maxBytes`.
 */
export function readInputFile(path: string, maxBytes = MAX_GAME_FILE_BYTES): Buffer {
  let descriptor: number | undefined
  const assertSize = (size: number): void => {
    if (size > maxBytes) throw createFileSizeError(maxBytes)
  }
  try {
    const { systemPath, zipEntry } = locateFile(path)
    if (zipEntry) {
      assertSize(Math.max(zipEntry.size, zipEntry.compressedSize))
      return readZipEntry(systemPath, zipEntry)
    }
    descriptor = openSync(systemPath, 'r')
    const stats = fstatSync(descriptor)
    if (stats.isDirectory()) throw createInputError('file.isDirectory')
    assertSize(stats.size)
    return stats.isFile() ? readFileSync(descriptor) : readStream(descriptor, maxBytes)
  } catch (error) {
    throw new InputError(describeErrorCause(error))
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}
