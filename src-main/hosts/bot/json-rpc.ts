// JSON-RPC 2.0 over lines of text. A synchronous method is answered before the next line is read.
import type { GameMethods } from '../../../types/index.d.ts'
import { isInputError } from '../../analysis/input-error.ts'
import type { MessageCode, MessageParams } from '../../analysis/model/message.ts'
import { parseJsonLine } from '../../operations/requests/parse-json-line.ts'
import { formatText } from '../../presentation/messages/format-message.ts'

/** A state with the most units and creep on the largest map takes less than 1 MB. */
const MAX_LINE_BYTES = 4 * 2 ** 20
const MAX_BATCH_LENGTH = 1000
const NEWLINE = 0x0a

const ERROR_CODES = {
  parse: -32700,
  invalidRequest: -32600,
  unknownMethod: -32601,
  invalidParams: -32602,
  internal: -32603,
  cancelled: -32800,
}

type Id = string | number | null
export type Outcome = { result: unknown } | { error: { code: number; message: string; data?: { parameter: string } } }
type Response = { jsonrpc: '2.0'; id: Id } & Outcome

/** Called when a request is complete. `milliseconds` is the time that it took. */
export type CallObserver = (method: string, params: unknown, outcome: Outcome, milliseconds: number) => void

const createFailure = (kind: keyof typeof ERROR_CODES, code: MessageCode, params?: MessageParams): Outcome => ({
  error: { code: ERROR_CODES[kind], message: formatText(code, params) },
})
const createResponse = (id: Id, outcome: Outcome): Response => ({ jsonrpc: '2.0', id, ...outcome })

export function describeError(error: unknown): Outcome {
  if (isInputError(error)) {
    const { message, parameter } = error
    return { error: { code: ERROR_CODES.invalidParams, message, data: parameter ? { parameter } : undefined } }
  }
  if (error instanceof Error && error.name === 'AbortError') return createFailure('cancelled', 'bot.cancelled')
  console.error(error)
  return createFailure('internal', 'bot.internalError', { cause: String(error) })
}

/** Returns the only response of a process that could not open its files. */
export const createStartupFailure = (error: unknown): Response => createResponse(null, describeError(error))

export class JsonRpcServer {
  readonly #game: GameMethods
  readonly #writeLine: (line: string) => void
  readonly #onCall?: CallObserver
  readonly #pendingCalls = new Map<AbortController, { readonly id?: Id; readonly outcome: Promise<Outcome> }>()
  #chunks: Buffer[] = []
  #lineBytes = 0

  constructor(game: GameMethods, writeLine: (line: string) => void, onCall?: CallObserver) {
    this.#game = game
    this.#writeLine = writeLine
    this.#onCall = onCall
  }

  /** Handles each line that `chunk` completes. The excess of an overlong line is not kept. */
  receiveChunk(chunk: Buffer): void {
    for (let start = 0; start < chunk.length;) {
      const newlineIndex = chunk.indexOf(NEWLINE, start)
      const end = newlineIndex < 0 ? chunk.length : newlineIndex
      this.#lineBytes += end - start
      if (this.#lineBytes <= MAX_LINE_BYTES) this.#chunks.push(chunk.subarray(start, end))
      if (newlineIndex >= 0) this.#finishLine()
      start = end + 1
    }
  }

  /** Handles a last line without a newline, and resolves when every request is answered. */
  async endInput(): Promise<void> {
    this.#finishLine()
    await Promise.all([...this.#pendingCalls.values()].map(({ outcome }) => outcome))
  }

  #finishLine(): void {
    const [chunks, isTooLong] = [this.#chunks, this.#lineBytes > MAX_LINE_BYTES]
    this.#chunks = []
    this.#lineBytes = 0
    const response = isTooLong
      ? createResponse(null, createFailure('invalidRequest', 'bot.lineTooLong', { limit: MAX_LINE_BYTES }))
      : this.#handleLine((chunks.length === 1 ? chunks[0] : Buffer.concat(chunks)).toString().trim())
    const sendResponse = (value: unknown): void => void (value && this.#writeLine(JSON.stringify(value)))
    if (response instanceof Promise) void response.then(sendResponse)
    else sendResponse(response)
  }

  #handleLine(line: string): unknown {
    if (!line) return undefined
    // Windows PowerShell saves redirected output as UTF-16.
    if (line.includes('\0')) return createResponse(null, createFailure('parse', 'bot.notUtf8'))
    let message: unknown
    try {
      message = parseJsonLine(line)
    } catch (error) {
      return createResponse(null, createFailure('parse', 'bot.invalidJson', { cause: (error as Error).message }))
    }
    if (!Array.isArray(message) || message.length === 0) return this.#handleRequest(message)
    if (message.length > MAX_BATCH_LENGTH)
      return createResponse(null, createFailure('invalidRequest', 'bot.batchTooLong', { limit: MAX_BATCH_LENGTH }))
    const responses: unknown[] = message.map((request) => this.#handleRequest(request))
    const collectResponses = (values: unknown[]): unknown => values.some(Boolean) && values.filter(Boolean)
    return responses.some((response) => response instanceof Promise)
      ? Promise.all(responses).then(collectResponses)
      : collectResponses(responses)
  }

  /** Returns undefined for a notification. Its error goes to standard error. */
  #handleRequest(request: unknown): Response | undefined | Promise<Response | undefined> {
    const { jsonrpc, id, method, params } = Object(request) as Record<string, unknown>
    const isValidId = id === undefined || id === null || typeof id === 'string' || typeof id === 'number'
    if (jsonrpc !== '2.0' || typeof method !== 'string' || !isValidId)
      return createResponse(isValidId ? (id ?? null) : null, createFailure('invalidRequest', 'bot.invalidRequest'))
    const startMs = performance.now()
    const finishCall = (outcome: Outcome): Response | undefined => {
      this.#onCall?.(method, params, outcome, performance.now() - startMs)
      if (id === undefined && 'error' in outcome) console.error(`highground: ${method}: ${outcome.error.message}`)
      return id === undefined ? undefined : createResponse(id, outcome)
    }
    const outcome = this.#callMethod(method, params ?? {}, id)
    return outcome instanceof Promise ? outcome.then(finishCall) : finishCall(outcome)
  }

  #callMethod(method: string, params: unknown, id: Id | undefined): Outcome | Promise<Outcome> {
    if (method === 'cancel') return this.#cancelCall(Object(params).id)
    if (!Object.hasOwn(this.#game, method)) {
      const choices = [...Object.keys(this.#game), 'cancel'].join(', ')
      return createFailure('unknownMethod', 'bot.unknownMethod', { method: method.slice(0, 100), choices })
    }
    if (method === 'findWalls') {
      const controller = new AbortController()
      const outcome = this.#game
        .findWalls(params as never, { signal: controller.signal })
        .then((result) => ({ result }), describeError)
        .finally(() => this.#pendingCalls.delete(controller))
      this.#pendingCalls.set(controller, { id, outcome })
      return outcome
    }
    try {
      return { result: this.#game[method as keyof GameMethods](params as never) }
    } catch (error) {
      return describeError(error)
    }
  }

  #cancelCall(id: unknown): Outcome {
    if (id === undefined) return createFailure('invalidParams', 'bot.missingParameter', { name: 'id' })
    const controllers = [...this.#pendingCalls].filter(([, call]) => call.id === id).map(([controller]) => controller)
    for (const controller of controllers) controller.abort()
    return { result: { cancelled: controllers.length > 0 } }
  }
}
