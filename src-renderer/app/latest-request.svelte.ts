import { tick, untrack } from 'svelte'
import { messages } from './messages.svelte.ts'

export interface LatestRequest<Result> {
  /** The most recent result, retained while the next request is pending. Null while the input is null. */
  readonly value: Result | null
  readonly isPending: boolean
}

// eslint-disable-next-line svelte/prefer-svelte-reactivity -- nothing reacts to it
const pendingRequests = new Set<Promise<void>>()

/** Resolves once no `LatestRequest` has a request in flight. */
export async function waitForPendingRequests(): Promise<void> {
  for (await tick(); pendingRequests.size > 0; await tick()) await Promise.all(pendingRequests)
}

function trackRequest(promise: Promise<void>): void {
  pendingRequests.add(promise)
  void promise.finally(() => pendingRequests.delete(promise))
}

/**
 * Keeps a result in sync with the reactive `getInput`, which may change on every frame. At most one `sendRequest` call
 * is in flight; inputs that arrive meanwhile are coalesced to the latest.
 */
export function createLatestRequest<Input, Result>(
  getInput: () => Input | null,
  sendRequest: (input: Input) => Promise<Result>,
): LatestRequest<Result> {
  let value = $state.raw<Result | null>(null)
  let isPending = $state(false)
  let latestInput: Input | null = null

  async function sendUntilCurrent(): Promise<void> {
    isPending = true
    for (let sentInput = null; latestInput !== null && latestInput !== sentInput;) {
      sentInput = latestInput
      const result = await sendRequest(sentInput).catch((error: unknown) => {
        if (latestInput !== null) messages.reportError(error)
        return null
      })
      if (latestInput !== null) value = result
    }
    isPending = false
  }

  $effect(() => {
    latestInput = getInput()
    if (latestInput === null) value = null
    else untrack(() => isPending || trackRequest(sendUntilCurrent()))
    return () => (latestInput = null)
  })

  return {
    get value() {
      return value
    },
    get isPending() {
      return isPending
    },
  }
}
