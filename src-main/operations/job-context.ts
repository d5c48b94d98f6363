import type { Message } from '../analysis/model/message.ts'

export interface Progress {
  /** The user-facing description of the current step. */
  readonly label: string
  /** The source of `label`, from a job that runs in English whatever the window's language. */
  readonly message?: Message
  readonly done: number
  readonly total: number
  /** The best result so far, from a job that streams partial results. */
  readonly interim?: unknown
}

export interface JobContext {
  reportProgress(progress: Progress): void
  /**
   * Yields to the event loop so that a cancellation can be received, then throws if one was. A long job awaits this
   * every few milliseconds.
   */
  throwIfCancelled(): Promise<void>
}

/** The context for a job that runs in the caller's process: it ignores progress and is never cancelled. */
export const NOOP_JOB_CONTEXT: JobContext = {
  reportProgress: () => undefined,
  throwIfCancelled: () => Promise.resolve(),
}

/** The rejection of a job that was cancelled, or superseded by a newer one before it started. */
export class CancelledError extends Error {
  override name = 'Cancelled'
}

export const isCancelledError = (error: unknown): boolean => error instanceof Error && error.name === 'Cancelled'
