import type { Stats } from 'node:fs'
import { readdir, realpath, stat } from 'node:fs/promises'
import { extname, join, resolve } from 'node:path'
import type { FileFailure } from '../../../src-preload/contract/import-report.ts'
import { isLessonFileName } from '../../analysis/model/notes/note-limits.ts'
import { listFileExtensions } from '../../analysis/games/registry.ts'
import { createInputError } from '../../analysis/input-error.ts'
import { describeErrorCause } from '../../operations/files/error-cause.ts'
import {
  indexDirectoryEntries,
  joinSystemPath,
  locateFile,
  type SystemPath,
} from '../../operations/input-paths/locate-file.ts'
import { isZipFileName, listZipEntries } from '../../operations/input-paths/zip-archive.ts'
import type { FileStamp } from '../../library/seen-file-store.ts'

export interface ScanOptions {
  readonly signal?: AbortSignal
  readonly includesLessons?: boolean
  /** Called for each directory before it is listed. */
  readonly onDirectory?: (systemPath: SystemPath) => void
}

/** Replays and maps are already compressed, so a real archive expands by a few percent. */
const MAX_EXPANSION_RATIO = 50
const EXPANSION_ALLOWANCE_BYTES = 64 * 2 ** 20

/** Replay packs also come in these formats, so a scan reports them instead of skipping them. */
const isUnsupportedArchiveName = (path: string): boolean => /\.(rar|7z)$/i.test(path)
const isArchiveName = (path: string): boolean => isZipFileName(path) || isUnsupportedArchiveName(path)

/** Whether a scan visits the file at `path`: a replay, a map, an archive or, if `includesLessons`, a lesson file. */
export function isImportableName(path: string, includesLessons = true): boolean {
  // macOS writes an AppleDouble file, "._name.rep", beside each file that it copies to a USB drive or a zip archive.
  if (/(^|[\\/])\._[^\\/]*$/.test(path)) return false
  const isGameFile = listFileExtensions().includes(extname(path).slice(1).toLowerCase())
  return isGameFile || isArchiveName(path) || (includesLessons && isLessonFileName(path))
}

/**
 * Returns the files listed in `paths` and, recursively, the replays and maps in the listed directories and zip
 * archives, each in name order. `readInputFile` opens the returned paths.
 */
export async function findGameFiles(
  paths: readonly string[],
  { signal, includesLessons = false, onDirectory }: ScanOptions = {},
): Promise<{ files: FileStamp[]; failures: FileFailure[] }> {
  const files: FileStamp[] = []
  const failures: FileFailure[] = []
  // Real paths of visited directories, because symbolic links can form a cycle.
  const visitedDirectories = new Set<string>()
  const addFailure = (path: string, error: unknown): void =>
    void failures.push({ path, cause: describeErrorCause(error) })

  function visitArchive(path: string, systemPath: SystemPath, stats: Stats): void {
    const entries = [...listZipEntries(systemPath)].filter(([name]) => isImportableName(name, includesLessons))
    const expandedSize = entries.reduce((sum, [, { size }]) => sum + size, 0)
    if (expandedSize > EXPANSION_ALLOWANCE_BYTES + MAX_EXPANSION_RATIO * stats.size)
      throw createInputError('import.zipExpandsTooMuch', { ratio: MAX_EXPANSION_RATIO })
    for (const [name, { size }] of entries.sort(([a], [b]) => (a < b ? -1 : 1))) {
      if (isArchiveName(name)) addFailure(join(path, name), createInputError('import.zipNested'))
      else files.push({ path: join(path, name), size, modifiedAt: stats.mtimeMs })
    }
  }

  async function visitDirectory(path: string, systemPath: SystemPath): Promise<void> {
    const realPath = await realpath(systemPath, 'latin1')
    if (visitedDirectories.has(realPath)) return
    visitedDirectories.add(realPath)
    onDirectory?.(systemPath)
    const entries = indexDirectoryEntries(await readdir(systemPath, { withFileTypes: true, encoding: 'buffer' }))
    for (const [name, entry] of [...entries].sort(([a], [b]) => (a < b ? -1 : 1))) {
      const isCandidate = isImportableName(name, includesLessons)
      if (signal?.aborted || (entry.isFile() && !isCandidate)) continue
      const [childPath, childSystemPath] = [join(path, name), joinSystemPath(systemPath, entry.name)]
      // A broken link is a failure only if it is named like a game file.
      const stats = await stat(childSystemPath).catch((error: unknown) => {
        if (isCandidate || entry.isDirectory()) addFailure(childPath, error)
      })
      if (stats?.isDirectory() || (stats?.isFile() && isCandidate))
        await visitPath(childPath, childSystemPath, stats).catch((error: unknown) => addFailure(childPath, error))
    }
  }

  async function visitPath(path: string, systemPath: SystemPath, stats: Stats): Promise<void> {
    if (stats.isDirectory()) await visitDirectory(path, systemPath)
    else if (!stats.isFile()) throw createInputError('import.notFileOrDirectory')
    else if (isUnsupportedArchiveName(path)) throw createInputError('import.unsupportedArchive')
    else if (isZipFileName(path)) visitArchive(path, systemPath, stats)
    else files.push({ path, size: stats.size, modifiedAt: stats.mtimeMs })
  }

  async function visitListedPath(path: string): Promise<void> {
    const { systemPath, zipEntry } = locateFile(path)
    const stats = await stat(systemPath)
    if (zipEntry) files.push({ path, size: zipEntry.size, modifiedAt: stats.mtimeMs })
    else await visitPath(path, systemPath, stats)
  }

  for (const path of paths.map((listedPath) => resolve(listedPath)))
    if (!signal?.aborted) await visitListedPath(path).catch((error: unknown) => addFailure(path, error))
  return { files, failures }
}
