import type { WindowEvents } from '../../src-preload/contract/events.ts'
import type { Installation } from '../installation.ts'
import type { WorkerPool } from '../workers/worker-pool.ts'
import type { SpawnWorker } from '../workers/worker-process.ts'
import type { Library } from '../library/library.ts'
import type { LibraryGameStore } from './games/library-game-store.ts'
import type { OpeningPriority } from './games/opening-priority.ts'
import type { TaskRegistry } from './task-registry.ts'

/** The host-specific dependencies of the service. */
export interface Host {
  readonly installation: Installation
  readonly libraryDirectory: string
  readonly spawnWorker: SpawnWorker
  /**
   * The Documents directory as the operating system reports it, if the host can query that. It may be under OneDrive.
   */
  readonly documentsDirectory?: string
  readonly chooseDirectory?: () => Promise<string | null>
}

/** The dependencies shared by all modules of the service. */
export interface ServiceContext {
  readonly host: Host
  readonly library: Library
  readonly store: LibraryGameStore
  readonly pool: WorkerPool
  /** Broadcasts events to every open window. */
  readonly windows: Pick<WindowEvents, 'refreshLibrary' | 'reportError'>
}

/** The service context of one window's connection. */
export interface Session extends ServiceContext {
  /** Prefixes job replacement keys, so that this window's queued jobs do not replace those of another window. */
  readonly name: string
  readonly tasks: TaskRegistry
  readonly openingPriority: OpeningPriority
}
