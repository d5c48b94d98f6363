import { isInputError } from '../analysis/input-error.ts'
import { hasErrorCode } from '../library/library-error.ts'
import type { Library } from '../library/library.ts'

const POLL_INTERVAL_MS = 1500

/**
 * Polls for changes that raise no event (commits by other processes, and storage errors that appear or clear) and calls
 * `onChange`. Returns a function that stops polling.
 */
export function pollLibrary(library: Library, onChange: () => void): () => void {
  let state = ''
  function readState(): string {
    try {
      return JSON.stringify([library.getDataVersion(), library.notices])
    } catch (error) {
      if (!isInputError(error)) throw error
      // A lock is no change. The commit that follows it is.
      return hasErrorCode(error, 'library.busy') ? state : error.message
    }
  }

  state = readState()
  const timer = setInterval(() => {
    const previousState = state
    state = readState()
    if (state !== previousState) onChange()
  }, POLL_INTERVAL_MS).unref()
  return () => clearInterval(timer)
}
