import { basename } from 'node:path'
import { prefixWithFileName } from '../../analysis/input-error.ts'
import { computeFileId } from '../../operations/files/hashes.ts'
import { readInputFile } from '../../operations/files/read-input-file.ts'
import type { LibraryEntry } from '../../library/library-entry.ts'
import type { ServiceContext } from '../service-context.ts'

/** Parses and stores one replay or map. If parsing fails, throws and leaves the library unchanged. */
export async function addFile(context: ServiceContext, fileName: string, bytes: Uint8Array): Promise<LibraryEntry> {
  const { replays } = context.library
  const id = computeFileId(bytes)
  if (replays.hasOriginalFile(id)) return replays.getEntry(id)
  const description = await context.pool.run('describeGame', bytes, { queue: 'interactive' }).catch((error) => {
    throw prefixWithFileName(fileName, error)
  })
  if (replays.add({ ...description, id, fileName, bytes })) context.windows.refreshLibrary()
  return replays.getEntry(id)
}

export async function addFileFromPath(context: ServiceContext, path: string): Promise<LibraryEntry> {
  let bytes: Uint8Array
  try {
    bytes = readInputFile(path)
  } catch (error) {
    throw prefixWithFileName(path, error)
  }
  return addFile(context, basename(path), bytes)
}
