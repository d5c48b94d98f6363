// Resolves the paths that a directory scan produces and that the file system does not know: those with decoded names,
// and those that continue into a zip archive, such as `pack.zip/final/game 1.rep`.
import { isUtf8 } from 'node:buffer'
import { existsSync, readdirSync, statSync, type Dirent } from 'node:fs'
import { basename, dirname, resolve, sep } from 'node:path'
import { LRUCache } from 'lru-cache'
import { ANSI_CODE_PAGES } from '../../analysis/code-pages.ts'
import { createInputError } from '../../analysis/input-error.ts'
import { decodeFileName, indexByDecodedName } from './file-names.ts'
import { isZipFileName, listZipEntries, type ZipEntry } from './zip-archive.ts'

/** A `Buffer` only if the path is not UTF-8. */
export type SystemPath = string | Buffer

export interface FileLocation {
  readonly systemPath: SystemPath
  /** Set if the file is inside the archive at `systemPath`. */
  readonly zipEntry?: ZipEntry
}

export function joinSystemPath(directory: SystemPath, name: Buffer): SystemPath {
  const path = Buffer.concat([Buffer.from(directory), Buffer.from(sep), name])
  return isUtf8(path) ? path.toString() : path
}

export const indexDirectoryEntries = (entries: readonly Dirent<Buffer>[]): Map<string, Dirent<Buffer>> =>
  indexByDecodedName(entries, (name) => decodeFileName(name, ANSI_CODE_PAGES))

/** Retains recent results of `list` while their paths are unmodified, so that reading n files lists their parent once. */
function cacheListings<Listing extends object>(
  list: (path: SystemPath) => Listing,
  maxCount: number,
): (path: SystemPath) => Listing {
  const listings = new LRUCache<string, Listing>({ max: maxCount })
  return (path) => {
    const { dev, ino, size, mtimeNs } = statSync(path, { bigint: true })
    const key = [path.toString('latin1'), dev, ino, size, mtimeNs].join()
    const listing = listings.get(key) ?? list(path)
    listings.set(key, listing)
    return listing
  }
}

const listDirectory = cacheListings(
  (path) => indexDirectoryEntries(readdirSync(path, { withFileTypes: true, encoding: 'buffer' })),
  16,
)
const listArchive = cacheListings(listZipEntries, 1)

function findDirectoryEntry(directory: SystemPath, name: string): Dirent<Buffer> | undefined {
  const entries = listDirectory(directory)
  if (entries.has(name) || !name.includes('\uFFFD')) return entries.get(name)
  // Node replaces the bytes of a command line argument that are not UTF-8.
  const matches = [...entries.values()].filter((entry) => entry.name.toString() === name)
  if (matches.length > 1) throw createInputError('import.ambiguousName')
  return matches.at(0)
}

/** Returns where the file at `path` is stored. If there is none, returns `path`, so that opening it fails as usual. */
export function locateFile(path: string): FileLocation {
  const notFound = { systemPath: path }
  const names: string[] = []
  let ancestor = resolve(path)
  for (; !existsSync(ancestor) && ancestor !== dirname(ancestor); ancestor = dirname(ancestor))
    names.unshift(basename(ancestor))
  if (names.length === 0 || !existsSync(ancestor)) return notFound

  let systemPath: SystemPath = ancestor
  for (const [index, name] of names.entries()) {
    if (!statSync(systemPath).isDirectory()) {
      const zipEntry = isZipFileName(systemPath.toString()) && listArchive(systemPath).get(names.slice(index).join('/'))
      return zipEntry ? { systemPath, zipEntry } : notFound
    }
    const entry = findDirectoryEntry(systemPath, name)
    if (!entry) return notFound
    systemPath = joinSystemPath(systemPath, entry.name)
  }
  return { systemPath }
}
