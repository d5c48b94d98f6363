import { lstatSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { createInputError } from '../../analysis/input-error.ts'
import { describeErrorCause } from '../../operations/files/error-cause.ts'
import type { Pack } from '../../operations/pack/bot-pack.ts'
import { isExistingPath } from '../../service/write-files-atomically.ts'
import type { CommonOptions } from './commands/options.ts'
import { runWithStagedFiles } from './output-files.ts'

/** Matches only paths that stay inside the pack's directory, on every platform. */
const PACK_PATH_PATTERN = /^\w[\w.-]*(\/\w[\w.-]*)*$/

export function assertPackPathAvailable(path: string, { force }: CommonOptions): void {
  if (!force && isExistingPath(path)) throw createInputError('pack.alreadyExists', { path })
}

/** Returns the relative paths that the manifest in `directory` lists. Empty if it has no readable manifest of a pack. */
function listManifestPaths(directory: string): string[] {
  try {
    const { format, files } = JSON.parse(readFileSync(join(directory, 'manifest.json'), 'utf8').trim())
    if (format !== 'highground.manifest') return []
    return (files as { path: string }[]).map(({ path }) => String(path)).filter((path) => PACK_PATH_PATTERN.test(path))
  } catch {
    return []
  }
}

/** Deletes a regular file and the directories that this empties. A path through a symbolic link is left alone. */
function removePackFile(directory: string, relativePath: string): void {
  const segments = relativePath.split('/')
  const [path, ...parents] = segments.map((_, index) => join(directory, ...segments.slice(0, segments.length - index)))
  const getStats = (item: string) => lstatSync(item, { throwIfNoEntry: false })
  try {
    if (!parents.toReversed().every((parent) => getStats(parent)?.isDirectory()) || !getStats(path)?.isFile()) return
    rmSync(path)
    for (const parent of parents) if (readdirSync(parent).length === 0) rmdirSync(parent)
  } catch (error) {
    throw createInputError('file.notWritable', { path, cause: describeErrorCause(error) })
  }
}

/**
 * Stages the files that `buildPack` adds, commits them together, and deletes those of the previous pack that the new one
 * lacks. Returns the number of files written.
 */
export function writePackDirectory(
  directory: string,
  options: CommonOptions,
  buildPack: (addFiles: (files: Pack) => void) => Promise<void>,
): Promise<number> {
  return runWithStagedFiles(async (stagedFiles) => {
    const newPaths = new Set<string>()
    await buildPack((files) => {
      for (const { path, content } of files) {
        assertPackPathAvailable(join(directory, path), options)
        stagedFiles.addFile({ path: join(directory, path), content })
        // File names are case-insensitive on Windows and macOS.
        newPaths.add(path.toLowerCase())
      }
    })
    const previousPaths = listManifestPaths(directory)
    stagedFiles.commit()
    for (const path of previousPaths) if (!newPaths.has(path.toLowerCase())) removePackFile(directory, path)
    return newPaths.size
  })
}
