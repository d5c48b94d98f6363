import type { Language } from '../analysis/model/language.ts'
import type { Progress } from '../operations/job-context.ts'
import type { StoredGame } from '../operations/loading/restore-analysis.ts'

/** The source of all worker state. A worker can fetch any game again, so any worker can run any job. */
export interface GameStore {
  fetchGame(analysisKey: string): StoredGame
}

/** The RPC methods that a worker can call on its parent process. */
export interface ParentCalls extends GameStore {
  reportProgress(progress: Progress): void
}

/** The RPC methods that the parent can call on a worker, which runs one job at a time. */
export interface WorkerCalls {
  run(job: string, argument: unknown, analysisKey: string | null, language: Language): Promise<unknown>
  cancel(): void
  lowerPriority(): void
}
