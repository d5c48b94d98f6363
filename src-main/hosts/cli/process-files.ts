import { availableParallelism, totalmem } from 'node:os'
import { onExit } from 'signal-exit'
import { isInputError } from '../../analysis/input-error.ts'
import type { Installation } from '../../installation.ts'
import type { Progress } from '../../operations/job-context.ts'
import type { FileJobs } from '../../operations/jobs.ts'
import { WorkerPool } from '../../workers/worker-pool.ts'
import { addV8Flags, createForkSpawner, toSingleThreaded } from '../../workers/worker-process.ts'
import type { GameStore } from '../../workers/worker-protocol.ts'
import { runWithProgressBar } from './progress-bar.ts'
import { reportInputError } from './terminal.ts'
import { LATE_TIERING_V8_FLAGS, YOUNG_GENERATION_V8_FLAGS } from './v8-flags.ts'

const MEMORY_PER_WORKER_BYTES = 2 ** 30

/** One worker for each core, as far as the memory allows. */
export const WORKER_COUNT = Math.max(
  1,
  Math.min(availableParallelism(), Math.floor(totalmem() / MEMORY_PER_WORKER_BYTES)),
)

const throwNoGameStore = (): never => {
  throw new Error('GameStore is unavailable in this command: its workers receive file paths, not analysis keys')
}
const UNAVAILABLE_GAME_STORE: GameStore = { fetchGame: throwNoGameStore }

/** `hasSpareCores` says that the jobs are too few to occupy every core. */
export async function runWithWorkerPool<Result>(
  { workerScript }: Installation,
  callback: (pool: WorkerPool) => Promise<Result>,
  { hasSpareCores = false, gameStore = UNAVAILABLE_GAME_STORE } = {},
): Promise<Result> {
  const spawn = addV8Flags(createForkSpawner(workerScript), YOUNG_GENERATION_V8_FLAGS)
  const pool = new WorkerPool(
    hasSpareCores ? addV8Flags(spawn, LATE_TIERING_V8_FLAGS) : toSingleThreaded(spawn),
    gameStore,
    WORKER_COUNT,
  )
  const removeExitHandler = onExit(() => pool.close())
  try {
    return await callback(pool)
  } finally {
    pool.close()
    removeExitHandler()
  }
}

export type RunJob = <Name extends keyof FileJobs>(
  job: Name,
  argument: Parameters<FileJobs[Name]>[0],
) => Promise<Awaited<ReturnType<FileJobs[Name]>>>

/**
 * Processes `files` in parallel with one progress bar. A file that fails is reported and skipped. Returns the number of
 * files that succeeded.
 */
export function processFiles<File extends { readonly path: string }>(
  installation: Installation,
  files: readonly File[],
  processFile: (file: File, runJob: RunJob, reportProgress: (progress: Progress) => void) => Promise<void>,
): Promise<number> {
  return runWithWorkerPool(
    installation,
    (pool) =>
      runWithProgressBar(async (showProgress) => {
        const progressByFile = new Map<File, number>()
        let finishedCount = 0
        let successCount = 0
        const updateProgress = (detail = ''): void => {
          const done = finishedCount + progressByFile.values().reduce((sum, fraction) => sum + fraction, 0)
          showProgress({
            label: files.length > 1 ? `${finishedCount} of ${files.length} files` : detail,
            done,
            total: files.length,
          })
        }
        const pendingFiles = files.values()
        async function processPendingFiles(): Promise<void> {
          for (const file of pendingFiles) {
            const onProgress = ({ label, done, total }: Progress): void => {
              progressByFile.set(file, done / total)
              updateProgress(label)
            }
            const runJob: RunJob = (job, argument) => pool.run(job, argument, { onProgress })
            try {
              await processFile(file, runJob, onProgress)
              successCount++
            } catch (error) {
              reportInputError(`${file.path}: ${isInputError(error) ? error.message : (error as Error).stack}`)
            }
            progressByFile.delete(file)
            finishedCount++
            updateProgress()
          }
        }
        updateProgress()
        await Promise.all(Array.from({ length: WORKER_COUNT }, processPendingFiles))
        return successCount
      }),
    { hasSpareCores: files.length < availableParallelism() },
  )
}
