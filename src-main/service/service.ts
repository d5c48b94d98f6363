import { z } from 'zod'
import { connectRpc, type Port } from '../../src-preload/channel.ts'
import { METHODS, type ServiceCalls, type WindowEvents } from '../../src-preload/contract/index.ts'
import type { Handlers } from '../../src-preload/contract/method.ts'
import { isLessonFileName } from '../analysis/model/notes/note-limits.ts'
import { InputError, prefixWithFileName } from '../analysis/input-error.ts'
import { formatErrorCause } from '../operations/files/error-cause.ts'
import { WorkerPool } from '../workers/worker-pool.ts'
import { isZipFileName } from '../operations/input-paths/zip-archive.ts'
import { Library } from '../library/library.ts'
import { addFileFromPath } from './import/add-file.ts'
import { addLessonFileFromPath } from './import/add-lesson-file.ts'
import type { ServiceContext, Host, Session } from './service-context.ts'
import { importPaths } from './import/import-paths.ts'
import { DirectoryWatcher } from './import/directory-watcher.ts'
import { LibraryGameStore } from './games/library-game-store.ts'
import { OpeningPriority } from './games/opening-priority.ts'
import { warmUpWorkers } from './games/prepare-game.ts'
import { createLibraryHandlers } from './handlers/library-handlers.ts'
import { createNoteHandlers } from './handlers/note-handlers.ts'
import { createOperationHandlers } from './handlers/operation-handlers.ts'
import { createPackHandlers } from './handlers/pack-handlers.ts'
import { createProfileHandlers } from './handlers/profile-handlers.ts'
import { SummaryScheduler } from './profiles/summary-scheduler.ts'
import { LanguageSetting } from './language-setting.ts'
import { pollLibrary } from './poll-library.ts'
import { createAnalysisHandlers } from './handlers/analysis-handlers.ts'
import { createReviewHandlers } from './handlers/review-handlers.ts'
import { TaskRegistry } from './task-registry.ts'
import { createWallHandlers } from './handlers/wall-handlers.ts'
import { createDrillHandlers } from './handlers/drill-handlers.ts'
import { createOpponentHandlers } from './handlers/opponent-handlers.ts'

export interface Connection {
  readonly events: WindowEvents
  close(): void
}

/**
 * Wraps each handler so that its argument is validated against the method's schema first, and so that it is repeated
 * while another process has the library locked.
 */
function wrapHandlers(library: Library, handlers: Handlers<typeof METHODS>): ServiceCalls {
  const entries = Object.entries(METHODS).map(([name, { schema }]) => [
    name,
    async (argument: unknown): Promise<unknown> => {
      const { data, error } = schema.safeParse(argument)
      if (error) throw new InputError(`${name}: ${z.prettifyError(error)}`)
      return library.retryWhileLocked((): unknown =>
        Reflect.apply(handlers[name as keyof typeof METHODS], undefined, [data]),
      )
    },
  ])
  return Object.setPrototypeOf(Object.fromEntries(entries), null) as ServiceCalls
}

/** Implements the contract for all hosts. A host calls `connect` with one port per window. */
export class Service {
  readonly library: Library
  readonly languageSetting: LanguageSetting
  readonly #context: ServiceContext
  readonly #watcher: DirectoryWatcher
  readonly #scheduler: SummaryScheduler
  readonly #connections = new Set<Connection>()
  /** Includes the registries of windows that have not yet called `registerWindow`. */
  readonly #taskRegistries = new Set<TaskRegistry>()
  readonly #stopPolling: () => void
  #sessionCount = 0
  /** Paths passed to `openPath` before any window was ready. */
  #pendingPaths: string[] = []

  constructor(host: Host) {
    const library = new Library(host.libraryDirectory, host.installation.analysisVersion, { isBlocking: false })
    const store = new LibraryGameStore(library, host.libraryDirectory, host.installation.analysisVersion)
    const windows: ServiceContext['windows'] = {
      refreshLibrary: () => {
        this.#scheduler.scheduleReload()
        this.#connections.forEach(({ events }) => events.refreshLibrary())
      },
      reportError: (message) => this.#connections.forEach(({ events }) => events.reportError(message)),
    }
    this.library = library
    this.languageSetting = new LanguageSetting(library)
    this.#context = { host, library, store, windows, pool: new WorkerPool(host.spawnWorker, store) }
    this.#scheduler = new SummaryScheduler(this.#context, (status) =>
      this.#connections.forEach(({ events }) => events.reportSummaryStatus(status)),
    )
    this.#watcher = new DirectoryWatcher(this.#context)
    library
      .retryWhileLocked(() => this.#watcher.resumeWatching(library.settings.get('watchedFolders')))
      .catch((error: unknown) => windows.reportError(formatErrorCause(error)))

    this.#stopPolling = pollLibrary(library, windows.refreshLibrary)
  }

  /** Prepares the workers for the first game. A failure only leaves their code unoptimized. */
  warmUp(): void {
    warmUpWorkers(this.#context).catch(() => undefined)
  }

  connect(port: Port): Connection {
    const tasks = new TaskRegistry((task, progress) => events.reportProgress(task, progress))
    this.#taskRegistries.add(tasks)
    const name = `window ${++this.#sessionCount}`
    const session: Session = { ...this.#context, name, tasks, openingPriority: new OpeningPriority() }
    const operations = createOperationHandlers(session)
    const remote = connectRpc<WindowEvents, ServiceCalls>(
      port,
      wrapHandlers(this.library, {
        ...operations,
        ...createLibraryHandlers(session, this.#watcher, this.languageSetting, this.#scheduler),
        ...createAnalysisHandlers(session, this.#scheduler),
        ...createReviewHandlers(operations, this.#scheduler),
        ...createPackHandlers(session),
        ...createWallHandlers(session, operations),
        ...createNoteHandlers(session),
        ...createDrillHandlers(session),
        ...createOpponentHandlers(session),
        ...createProfileHandlers(session, this.#scheduler),
        cancelTask: ({ task }) => tasks.cancel(task),
        registerWindow: () => {
          const lastOpened = this.library.settings.get('lastOpened')
          const canRestore = lastOpened && this.library.replays.hasFile(lastOpened.id)
          this.#connections.add(connection)
          const paths = this.#pendingPaths.splice(0)
          for (const path of paths) void this.openPath(path)
          return paths.length === 0 && canRestore ? lastOpened : null
        },
      }),
    )
    const events: WindowEvents = {
      reportProgress: (...args) => void remote.reportProgress.asEvent(...args),
      refreshLibrary: () => void remote.refreshLibrary.asEvent(),
      reportSummaryStatus: (status) => void remote.reportSummaryStatus.asEvent(status),
      openReplay: (id) => void remote.openReplay.asEvent(id),
      openLesson: (summary) => void remote.openLesson.asEvent(summary),
      showImportReport: (report) => void remote.showImportReport.asEvent(report),
      reportError: (message) => void remote.reportError.asEvent(message),
      runMenuCommand: (command) => void remote.runMenuCommand.asEvent(command),
    }
    const connection: Connection = {
      events,
      close: () => {
        this.#connections.delete(connection)
        this.#taskRegistries.delete(tasks)
        tasks.cancelAll()
      },
    }
    return connection
  }

  /**
   * Imports a file from the command line or a file association, and opens it in every window. Deferred until a window
   * is ready.
   */
  async openPath(path: string): Promise<void> {
    if (this.#connections.size === 0) return void this.#pendingPaths.push(path)
    try {
      if (isLessonFileName(path)) return await this.#openLessonFile(path)
      if (isZipFileName(path)) return await this.#importArchive(path)
      const { id } = await this.library.retryWhileLocked(() => addFileFromPath(this.#context, path))
      for (const { events } of this.#connections) events.openReplay(id)
    } catch (error) {
      this.#context.windows.reportError(formatErrorCause(error))
    }
  }

  async #importArchive(path: string): Promise<void> {
    const report = await importPaths(this.#context, [path])
    this.#context.windows.refreshLibrary()
    for (const { events } of this.#connections) events.showImportReport(report)
  }

  async #openLessonFile(path: string): Promise<void> {
    const summary = await this.library
      .retryWhileLocked(() => addLessonFileFromPath(this.#context, path))
      .catch((error) => {
        throw prefixWithFileName(path, error)
      })
    this.#context.windows.refreshLibrary()
    for (const { events } of this.#connections) events.openLesson(summary)
  }

  async close(): Promise<void> {
    this.#stopPolling()
    this.#scheduler.close()
    this.#connections.clear()
    for (const tasks of this.#taskRegistries) tasks.cancelAll()
    this.#context.pool.close()
    await this.#watcher.close()
    this.library.close()
  }
}
