import { statSync } from 'node:fs'
import { homedir } from 'node:os'
import { resolve } from 'node:path'
import { createInputError, InputError, prefixWithFileName } from '../../analysis/input-error.ts'
import { describeErrorCause } from '../../operations/files/error-cause.ts'
import { isZipFileName } from '../../operations/input-paths/zip-archive.ts'
import { locateFile } from '../../operations/input-paths/locate-file.ts'

/**
 * Converts a path as a user types or pastes it to an absolute one. Removes the quotes that Windows' "Copy as path"
 * adds, and expands `~`. Throws unless it names a directory or a zip archive.
 */
export function resolveImportPath(typedPath: string): { path: string; isDirectory: boolean } {
  const unquotedPath = typedPath.trim().replace(/^(["'])(.*)\1$/, '$2')
  if (!unquotedPath) throw createInputError('import.emptyPath')
  const path = resolve(unquotedPath.replace(/^~(?=$|[\\/])/, () => homedir()))
  try {
    const stats = statSync(locateFile(path).systemPath, { throwIfNoEntry: false })
    if (!stats) throw createInputError('import.noSuchDirectory')
    if (!stats.isDirectory() && !isZipFileName(path)) throw createInputError('import.notDirectory')
    return { path, isDirectory: stats.isDirectory() }
  } catch (error) {
    throw prefixWithFileName(path, new InputError(describeErrorCause(error)))
  }
}
