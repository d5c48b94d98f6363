// Caches the intermediate results of the fitting scripts between runs.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { deserialize, serialize } from 'node:v8'

const CACHE_DIRECTORY = join(import.meta.dirname, '../node_modules/.cache')

/** Returns the value that is stored at `key`, a relative path. Calls `compute` and stores its result if there is none. */
export function cacheAcrossRuns<Value>(key: string, compute: () => Value): Value {
  const path = join(CACHE_DIRECTORY, key)
  mkdirSync(dirname(path), { recursive: true })
  if (!existsSync(path)) writeFileSync(path, serialize(compute()))
  return deserialize(readFileSync(path))
}

/** Deletes the value at `key`, and every value whose key starts with `key` and a slash. */
export const clearCache = (key: string): void => rmSync(join(CACHE_DIRECTORY, key), { recursive: true, force: true })
