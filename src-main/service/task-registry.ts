import type { Progress } from '../operations/job-context.ts'

export interface TaskControls {
  readonly signal: AbortSignal
  readonly onProgress: (progress: Progress) => void
}

const WINDOW_CLOSED_REASON = new Error('The window was closed.')

/** Whether `signal` was aborted by the user, as opposed to by its window closing. */
export const isCancelledByUser = (signal: AbortSignal): boolean =>
  signal.aborted && signal.reason !== WINDOW_CLOSED_REASON

/** The long-running calls of one window, which it can monitor and cancel by the task ids that it assigned. */
export class TaskRegistry {
  readonly #controllers = new Map<string, AbortController>()
  readonly #reportProgress: (taskId: string, progress: Progress) => void

  constructor(reportProgress: (taskId: string, progress: Progress) => void) {
    this.#reportProgress = reportProgress
  }

  async run<Result>(taskId: string, operation: (controls: TaskControls) => Promise<Result>): Promise<Result> {
    const controller = new AbortController()
    this.#controllers.set(taskId, controller)
    try {
      return await operation({
        signal: controller.signal,
        onProgress: (progress) => this.#reportProgress(taskId, progress),
      })
    } finally {
      if (this.#controllers.get(taskId) === controller) this.#controllers.delete(taskId)
    }
  }

  cancel(taskId: string): void {
    this.#controllers.get(taskId)?.abort()
  }

  cancelAll(): void {
    for (const controller of this.#controllers.values()) controller.abort(WINDOW_CLOSED_REASON)
  }
}
