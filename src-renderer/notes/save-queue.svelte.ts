import { messages } from '../app/messages.svelte.ts'
import { addServiceListener } from '../app/service.ts'
import type { Edit } from './undo-history.svelte.ts'

interface PendingWrite<Item = unknown> {
  /** `before` is the version that the library last had from this window. */
  edit: Edit<Item>
  write(edit: Edit<Item>): Promise<void>
}

/**
 * Writes each edit to the library immediately. `status` becomes `saved` only after the library has persisted every
 * edit.
 */
class SaveQueue {
  /** Once the service has disconnected, no retry can succeed. */
  isDisconnected = $state(false)
  #flushStatus = $state<'saved' | 'saving' | 'failed'>('saved')
  /** The latest unsent write for each note or lesson ID. Failed writes remain until they are retried. */
  readonly #pendingWrites = new Map<string, PendingWrite>()
  #flushPromise = Promise.resolve()
  #editCount = 0

  /** A write to a disconnected service never settles, so it counts as failed. */
  get status(): 'saved' | 'saving' | 'failed' {
    return this.isDisconnected && this.#flushStatus === 'saving' ? 'failed' : this.#flushStatus
  }

  /** The latest version of each note and lesson that is not saved. */
  get unsavedItems(): unknown[] {
    return [...this.#pendingWrites.values()].flatMap(({ edit }) => edit.after ?? [])
  }

  enqueueWrite<Item>(edit: Edit<Item>, write: PendingWrite<Item>['write']): void {
    this.#editCount++
    const { before } = this.#pendingWrites.get(edit.id)?.edit ?? edit
    this.#pendingWrites.set(edit.id, { edit: { ...edit, before }, write })
    this.startFlush()
  }

  readonly startFlush = (): void => {
    if (this.#flushStatus !== 'saving') this.#flushPromise = this.#flushWrites()
  }

  /**
   * Calls `read` after the current flush, and again if an edit occurred meanwhile, so that a stale result never reverts
   * an edit.
   */
  async readAfterWrites<Result>(read: () => Promise<Result>): Promise<Result> {
    for (;;) {
      const editCount = this.#editCount
      await this.#flushPromise
      const result = await read()
      if (editCount === this.#editCount) return result
    }
  }

  async #flushWrites(): Promise<void> {
    this.#flushStatus = 'saving'
    const failedWrites = new WeakSet()
    const findNextWrite = () => this.#pendingWrites.values().find((pending) => !failedWrites.has(pending))
    for (let pending = findNextWrite(); pending; pending = findNextWrite()) {
      const { edit } = pending
      try {
        await pending.write(edit)
        const latest = this.#pendingWrites.get(edit.id) ?? pending
        if (latest === pending) this.#pendingWrites.delete(edit.id)
        else latest.edit = { ...latest.edit, before: edit.after }
      } catch (error) {
        failedWrites.add(pending)
        messages.reportError(error)
      }
    }
    this.#flushStatus = this.#pendingWrites.size > 0 ? 'failed' : 'saved'
  }
}

export const saveQueue = new SaveQueue()

addServiceListener('disconnected', () => (saveQueue.isDisconnected = true))
// With unsaved edits, both hosts ask for confirmation before closing the page.
window.addEventListener('beforeunload', (event) => saveQueue.status !== 'saved' && event.preventDefault())
