import { sep } from 'node:path'
import { watch, type FSWatcher } from 'chokidar'
import type { FileFailure, ImportReport } from '../../../src-preload/contract/import-report.ts'
import { createMessage, type Message } from '../../analysis/model/message.ts'
import { describeErrorCause } from '../../operations/files/error-cause.ts'
import type { SystemPath } from '../../operations/input-paths/locate-file.ts'
import type { ServiceContext } from '../service-context.ts'
import { isImportableName } from './find-game-files.ts'
import { importPaths, type ImportOptions } from './import-paths.ts'
import { UndecodablePathWatcher } from './undecodable-path-watcher.ts'

/** A file counts as fully written once its size has been unchanged for this long. */
const WRITE_STABILITY_MS = 1000

interface DirectoryWatch {
  readonly watcher: FSWatcher
  readonly undecodablePathWatcher: UndecodablePathWatcher
  readonly ready: PromiseWithResolvers<undefined>
  readonly abortController: AbortController
  readonly pendingPaths: Set<string>
  /** The causes by path. An entry lasts until its file is read, is deleted or fails differently. */
  readonly failures: Map<string, Message>
  watchError?: Message
}

/** Imports the replays, maps and lessons that are added or changed in the watched directories. */
export class DirectoryWatcher {
  readonly #context: ServiceContext
  readonly #watches = new Map<string, DirectoryWatch>()
  #isClosed = false
  #importQueue = Promise.resolve()

  constructor(context: ServiceContext) {
    this.#context = context
  }

  /** The watched directories and files that currently cannot be read. */
  get failures(): FileFailure[] {
    return [...this.#watches].flatMap(([directory, { failures, watchError }]) => [
      ...(watchError ? [{ path: directory, cause: watchError }] : []),
      ...[...failures].map(([path, cause]) => ({ path, cause })),
    ])
  }

  /** Watches `directories`, and imports the files added while the app was closed. */
  resumeWatching(directories: readonly string[]): void {
    for (const directory of directories) {
      const directoryWatch = this.#getOrStartWatch(directory)
      void directoryWatch.ready.promise.then(() => this.#enqueueImport(directoryWatch, directory))
    }
  }

  /** Starts watching `directory`, and imports it once the watcher is ready, so that no file is missed. */
  async watchAndImport(directory: string, options: ImportOptions): Promise<ImportReport> {
    const { ready, failures, undecodablePathWatcher } = this.#getOrStartWatch(directory)
    await ready.promise
    // The returned report supersedes them.
    failures.clear()
    const onDirectory = (path: SystemPath): void => undecodablePathWatcher.addDirectory(path)
    return importPaths(this.#context, [directory], { ...options, onDirectory })
  }

  async unwatchDirectory(directory: string): Promise<void> {
    const directoryWatch = this.#watches.get(directory)
    if (!directoryWatch) return
    this.#watches.delete(directory)
    directoryWatch.abortController.abort()
    // A closed watcher never emits `ready`.
    directoryWatch.ready.resolve(undefined)
    directoryWatch.undecodablePathWatcher.close()
    await directoryWatch.watcher.close()
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await Promise.all([...this.#watches.keys()].map((directory) => this.unwatchDirectory(directory)))
    await this.#importQueue
  }

  #getOrStartWatch(directory: string): DirectoryWatch {
    const directoryWatch = this.#watches.get(directory) ?? this.#startWatch(directory)
    this.#watches.set(directory, directoryWatch)
    if (this.#isClosed) void this.unwatchDirectory(directory)
    return directoryWatch
  }

  #startWatch(directory: string): DirectoryWatch {
    const importPath = (path: string): void => this.#enqueueImport(directoryWatch, path)
    const handleUnlink = (path: string): void => this.#enqueueFailureRemoval(directoryWatch, path)
    const undecodablePathWatcher = new UndecodablePathWatcher(() => importPath(directory), WRITE_STABILITY_MS)
    const ready = Promise.withResolvers<undefined>()
    const watcher = watch(directory, {
      ignoreInitial: true,
      ignored: (path, stats) => stats?.isFile() === true && !isImportableName(path),
      ignorePermissionErrors: true,
      awaitWriteFinish: { stabilityThreshold: WRITE_STABILITY_MS },
    })
      .on('add', importPath)
      // If a writer only paused, its file emits another `change` event and the import is retried.
      .on('change', importPath)
      // A directory that is moved here may already hold paths that are not UTF-8.
      .on('addDir', () => undecodablePathWatcher.scheduleRescan())
      .on('unlink', handleUnlink)
      .on('raw', undecodablePathWatcher.handleRawEvent)
      .once('ready', () => ready.resolve(undefined))
      .on('error', (error) => {
        ready.resolve(undefined)
        // Reaching the system's watch limit emits one error per subdirectory; only the first is reported.
        if (directoryWatch.watchError) return
        directoryWatch.watchError = createMessage('import.cannotWatch', { cause: describeErrorCause(error) })
        this.#context.windows.refreshLibrary()
      })
    const directoryWatch: DirectoryWatch = {
      watcher,
      undecodablePathWatcher,
      ready,
      abortController: new AbortController(),
      pendingPaths: new Set(),
      failures: new Map(),
    }
    return directoryWatch
  }

  /** Removes the failures of `paths` and of the files inside them. Returns whether there were any. */
  #removeFailures({ failures }: DirectoryWatch, paths: readonly string[]): boolean {
    const stalePaths = [...failures.keys()].filter((failedPath) =>
      paths.some((path) => failedPath === path || failedPath.startsWith(path + sep)),
    )
    for (const path of stalePaths) failures.delete(path)
    return stalePaths.length > 0
  }

  #enqueueFailureRemoval(directoryWatch: DirectoryWatch, path: string): void {
    directoryWatch.pendingPaths.delete(path)
    this.#importQueue = this.#importQueue.then(() => {
      if (this.#removeFailures(directoryWatch, [path])) this.#context.windows.refreshLibrary()
    })
  }

  #enqueueImport(directoryWatch: DirectoryWatch, path: string): void {
    directoryWatch.pendingPaths.add(path)
    this.#importQueue = this.#importQueue.then(() => this.#importPendingPaths(directoryWatch))
  }

  async #importPendingPaths(directoryWatch: DirectoryWatch): Promise<void> {
    const { pendingPaths, abortController, undecodablePathWatcher } = directoryWatch
    const paths = [...pendingPaths]
    pendingPaths.clear()
    if (paths.length === 0 || abortController.signal.aborted) return
    const failures = await importPaths(this.#context, paths, {
      onlyUnseen: true,
      signal: abortController.signal,
      onDirectory: (path) => undecodablePathWatcher.addDirectory(path),
    }).then(
      (report) => report.failures,
      (error: unknown) => paths.map((path) => ({ path, cause: describeErrorCause(error) })),
    )
    this.#removeFailures(directoryWatch, paths)
    for (const { path, cause } of failures) directoryWatch.failures.set(path, cause)
    this.#context.windows.refreshLibrary()
  }
}
