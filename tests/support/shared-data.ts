import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { gunzipSync } from 'node:zlib'

export const SHARED_DIRECTORY = resolve(import.meta.dirname, '../../../shared')

/**
 * Whether the third-party replays, maps and reference data exist beside the checkout. Tests that need them use
 * `describe.skipIf(!hasSharedData)`.
 */
export const hasSharedData = existsSync(join(SHARED_DIRECTORY, 'data'))

export const getSharedPath = (path: string) => join(SHARED_DIRECTORY, 'data', path)

export const listSharedFiles = (directory: string) =>
  hasSharedData ? readdirSync(getSharedPath(directory)).sort() : []

export function readSharedFile(path: string): Buffer {
  const bytes = readFileSync(getSharedPath(path))
  return path.endsWith('.gz') ? gunzipSync(bytes) : bytes
}

export const readSharedJson = (path: string) => JSON.parse(readSharedFile(path).toString())
