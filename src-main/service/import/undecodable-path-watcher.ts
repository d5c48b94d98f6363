import { watch, type FSWatcher } from 'node:fs'
import type { SystemPath } from '../../operations/input-paths/locate-file.ts'

/**
 * Covers the paths that chokidar cannot follow because they are not UTF-8. Calls `rescan` once changes to such paths
 * have stopped for `delayMs`.
 */
export class UndecodablePathWatcher {
  readonly #watchers = new Map<string, FSWatcher>()
  readonly #rescan: () => void
  readonly #delayMs: number
  #timer?: NodeJS.Timeout
  #isClosed = false

  constructor(rescan: () => void, delayMs: number) {
    this.#rescan = rescan
    this.#delayMs = delayMs
  }

  /** Handles an event in a directory that chokidar watches. Node has replaced the undecodable bytes of `name`. */
  readonly handleRawEvent = (_event: string, name: string | null): void => {
    if (name?.includes('\uFFFD')) this.scheduleRescan()
  }

  /** Watches `directory` if its path is not UTF-8, replacing an earlier watch, whose directory may no longer exist. */
  addDirectory(directory: SystemPath): void {
    if (typeof directory === 'string' || this.#isClosed) return
    const key = directory.toString('latin1')
    const previousWatcher = this.#watchers.get(key)
    const scheduleRescan = (): void => this.scheduleRescan()
    this.#watchers.set(key, watch(directory, scheduleRescan).on('error', scheduleRescan))
    previousWatcher?.close()
  }

  close(): void {
    this.#isClosed = true
    clearTimeout(this.#timer)
    for (const watcher of this.#watchers.values()) watcher.close()
  }

  scheduleRescan(): void {
    clearTimeout(this.#timer)
    if (!this.#isClosed) this.#timer = setTimeout(this.#rescan, this.#delayMs)
  }
}
