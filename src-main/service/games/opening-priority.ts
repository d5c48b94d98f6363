import { CancelledError, isCancelledError } from '../../operations/job-context.ts'

interface Opening {
  readonly replayId: string
  readonly controller: AbortController
  /** Resolves to false if the opening fails or is superseded. */
  readonly hasSucceeded: Promise<boolean>
}

/**
 * Gives the game that a window opens priority over that window's jobs on other games. Those are cancelled if the opening
 * succeeds. Otherwise they run again, because their game stays open.
 */
export class OpeningPriority {
  readonly #replayIdByJob = new Map<AbortController, string>()
  #opening: Opening | null = null

  /** Calls `open`, whose `signal` is aborted by the next opening. */
  async runOpening<Result>(replayId: string, open: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const { promise: hasSucceeded, resolve } = Promise.withResolvers<boolean>()
    this.#opening?.controller.abort()
    const opening = (this.#opening = { replayId, hasSucceeded, controller: new AbortController() })
    for (const [job, jobReplayId] of this.#replayIdByJob) if (jobReplayId !== replayId) job.abort(opening)
    try {
      const result = await open(opening.controller.signal)
      resolve(true)
      return result
    } finally {
      if (this.#opening === opening) this.#opening = null
      resolve(false)
    }
  }

  /** Calls `run`, whose `signal` is aborted when another game than `replayId` starts to open. */
  async runJob<Result>(replayId: string, run: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    let opening = this.#opening
    if (!opening || opening.replayId === replayId) {
      const job = new AbortController()
      this.#replayIdByJob.set(job, replayId)
      try {
        return await run(job.signal)
      } catch (error) {
        if (!job.signal.aborted || !isCancelledError(error)) throw error
        opening = job.signal.reason as Opening
      } finally {
        this.#replayIdByJob.delete(job)
      }
    }
    if (await opening.hasSucceeded) throw new CancelledError()
    return this.runJob(replayId, run)
  }
}
