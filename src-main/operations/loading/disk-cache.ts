// A size-limited cache of analysis results, shared by all processes of one user. An entry's name is a hash of its inputs
// and of the code that computed it, so an entry is never stale, and any file may be deleted at any time.
import { hash } from 'node:crypto'
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { crc32 } from 'node:zlib'
import envPaths from 'env-paths'

const MAX_CACHE_BYTES = 256 * 2 ** 20
const CHECKSUM_BYTES = 4
/** Eviction deletes only names of this form, because the user may choose a directory that holds other files. */
const ENTRY_NAME_PATTERN = /^[0-9a-f]{64}\.cache(\.\d+)?$/

/** Replaces binary data with its hash, and a `Map` or `Set`, which JSON omits, with its entries. */
function replaceOpaqueValue(_: string, value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return hash('sha256', value as Uint8Array)
  return value instanceof Map || value instanceof Set ? [...value] : value
}

/** Hashes JSON-like data that may contain typed arrays, maps and sets. */
export function computeContentKey(...inputs: unknown[]): string {
  // JSON.stringify would call `Buffer.toJSON` before the replacer, and copy each byte into an array.
  const views = inputs.map((input) =>
    Buffer.isBuffer(input) ? new Uint8Array(input.buffer, input.byteOffset, input.length) : input,
  )
  return hash('sha256', JSON.stringify(views, replaceOpaqueValue))
}

/** A file system error is never fatal: a failed read is a cache miss, and a failed write is skipped. */
export class DiskCache {
  readonly #directory: string
  readonly #version: string
  readonly #maxBytes: number

  constructor(directory: string, analysisVersion: string, maxBytes = MAX_CACHE_BYTES) {
    this.#directory = directory
    this.#version = `${analysisVersion} ${process.versions.v8}`
    this.#maxBytes = maxBytes
  }

  has(key: string): boolean {
    return existsSync(this.#getPath(key))
  }

  /** Returns undefined if the entry is absent or damaged. */
  get(key: string): unknown {
    const path = this.#getPath(key)
    try {
      const bytes = readFileSync(path)
      const payload = bytes.subarray(0, -CHECKSUM_BYTES)
      if (crc32(payload) !== bytes.readUInt32LE(payload.length)) return undefined
      const now = new Date()
      utimesSync(path, now, now)
      return deserialize(payload)
    } catch {
      return undefined
    }
  }

  put(key: string, value: unknown): void {
    const payload = serialize(value)
    if (payload.length > this.#maxBytes / 2) return
    const checksum = Buffer.alloc(CHECKSUM_BYTES)
    checksum.writeUInt32LE(crc32(payload))
    const path = this.#getPath(key)
    const temporaryPath = `${path}.${process.pid}`
    try {
      mkdirSync(this.#directory, { recursive: true, mode: 0o700 })
      this.#evictEntries(this.#maxBytes - payload.length - CHECKSUM_BYTES)
      writeFileSync(temporaryPath, Buffer.concat([payload, checksum]))
      renameSync(temporaryPath, path)
    } catch {
      // A partial temporary file is evicted like an entry.
    }
  }

  /** Returns the cached value of `key`, or computes and stores it. `key` must identify every input of `compute`. */
  getOrCompute<Value>(key: string, compute: () => Value): Value {
    const cachedValue = this.get(key)
    if (cachedValue !== undefined) return cachedValue as Value
    const value = compute()
    this.put(key, value)
    return value
  }

  #getPath(key: string): string {
    return join(this.#directory, `${computeContentKey(this.#version, key)}.cache`)
  }

  /** Deletes the least recently used entries until the rest take at most `remainingBytes`. */
  #evictEntries(remainingBytes: number): void {
    const entries = readdirSync(this.#directory)
      .filter((name) => ENTRY_NAME_PATTERN.test(name))
      .flatMap((name) => {
        const path = join(this.#directory, name)
        const stats = statSync(path, { throwIfNoEntry: false })
        return stats ? { path, size: stats.size, usedAt: stats.mtimeMs } : []
      })
    for (const { path, size } of entries.sort((a, b) => b.usedAt - a.usedAt))
      if ((remainingBytes -= size) < 0) rmSync(path, { force: true })
  }
}

let processCache: DiskCache | undefined

/** Enables `getOrCompute` in this process, unless `HIGHGROUND_CACHE`, which names the directory, is `off`. */
export function enableDiskCache(analysisVersion: string): void {
  const directory = process.env.HIGHGROUND_CACHE || envPaths('highground', { suffix: '' }).cache
  processCache = directory === 'off' ? undefined : new DiskCache(directory, analysisVersion)
}

/** A hint for scheduling: the entry may be evicted, or prove damaged, before it is read. */
export const isCached = (key: string): boolean => processCache?.has(key) ?? false

/** Calls `DiskCache.getOrCompute` on this process's cache, or only `compute` if that is off. */
export const getOrCompute = <Value>(key: string, compute: () => Value): Value =>
  processCache ? processCache.getOrCompute(key, compute) : compute()

export async function getOrComputeAsync<Value>(key: string, compute: () => Promise<Value>): Promise<Value> {
  const cachedValue = processCache?.get(key)
  if (cachedValue !== undefined) return cachedValue as Value
  const value = await compute()
  processCache?.put(key, value)
  return value
}
