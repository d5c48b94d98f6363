interface Message {
  readonly kind: 'error' | 'success'
  readonly text: string
}

interface ConfirmationRequest {
  readonly title: string
  readonly text: string
  /** The label of the confirm button. */
  readonly action: string
}

const MAX_VISIBLE_MESSAGES = 4
const SUCCESS_TIMEOUT_MS = 4000

/** Toast notifications and confirmation dialogs. An error stays visible until it is dismissed. */
class Messages {
  #queued = $state.raw<readonly Message[]>([])
  /** The newest messages. Dismissing one reveals the next older one. */
  readonly visible: readonly Message[] = $derived(this.#queued.slice(-MAX_VISIBLE_MESSAGES))
  pendingConfirmation = $state.raw<(ConfirmationRequest & { respond(isConfirmed: boolean): void }) | null>(null)

  showSuccess(text: string): void {
    const message = this.#addMessage({ kind: 'success', text })
    setTimeout(() => this.dismissMessage(message), SUCCESS_TIMEOUT_MS)
  }

  /** Shows any thrown value as an error. Ignores `Cancelled` errors, which come from cancelled or superseded tasks. */
  readonly reportError = (error: unknown): void => {
    if (error instanceof Error && error.name === 'Cancelled') return
    this.#addMessage({ kind: 'error', text: error instanceof Error ? error.message : String(error) })
  }

  requestConfirmation(request: ConfirmationRequest): Promise<boolean> {
    return new Promise((resolve) => {
      const respond = (isConfirmed: boolean): void => {
        this.pendingConfirmation = null
        resolve(isConfirmed)
      }
      this.pendingConfirmation = { ...request, respond }
    })
  }

  dismissMessage(message: Message): void {
    this.#queued = this.#queued.filter((candidate) => candidate !== message)
  }

  #addMessage(message: Message): Message {
    this.#queued = [...this.#queued.filter(({ text }) => text !== message.text), message]
    return message
  }
}

export const messages = new Messages()
