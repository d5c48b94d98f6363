import {
  createMessage,
  createVerbatimMessage,
  type Message,
  type MessageCode,
  type MessageParams,
} from './model/message.ts'

/**
 * An error caused by user input rather than by a bug. `detail` holds only the cause, such as "it is cut short",
 * because only the caller knows the file name.
 */
export class InputError extends Error {
  /** Produces `Error.message`, for logs and programs. The analysis has no wording, so presentation/messages sets it. */
  static formatDetail: (detail: Message) => string = JSON.stringify

  override name = 'InputError'
  readonly detail: Message
  /** The request parameter that caused the error, if `detail` does not name it. */
  parameter?: string

  /** A string is shown verbatim in every language. */
  constructor(detail: Message | string, options?: ErrorOptions) {
    super(typeof detail === 'string' ? detail : InputError.formatDetail(detail), options)
    this.detail = typeof detail === 'string' ? createVerbatimMessage(detail) : detail
  }
}

export const createInputError = (code: MessageCode, params?: MessageParams): InputError =>
  new InputError(createMessage(code, params))

/** Compares `name`, so that it also matches an error deserialized from another process. */
export const isInputError = (error: unknown): error is InputError =>
  error instanceof Error && error.name === 'InputError'

/** Calls `resolve`, and sets the `parameter` of an `InputError` that it throws. */
export function resolveParameter<Value>(parameter: string, resolve: () => Value): Value {
  try {
    return resolve()
  } catch (error) {
    if (isInputError(error)) error.parameter ??= parameter
    throw error
  }
}

/** Prefixes the cause of an `InputError` with `fileName`. Returns any other error unchanged. */
export function prefixWithFileName(fileName: string | Message, error: unknown): unknown {
  return isInputError(error) ? createInputError('common.inFile', { file: fileName, cause: error.detail }) : error
}

/** Calls `operation`, and prefixes the cause of an `InputError` that it throws with `fileName`. */
export function runWithFileName<Result>(fileName: string | Message, operation: () => Result): Result {
  try {
    return operation()
  } catch (error) {
    throw prefixWithFileName(fileName, error)
  }
}

/** Returns the result of `operation`. If it throws an `InputError`, passes the cause to `onError` and returns null. */
export function catchInputError<T>(operation: () => T, onError?: (cause: Message) => void): T | null {
  try {
    return operation()
  } catch (error) {
    if (!isInputError(error)) throw error
    onError?.(error.detail)
    return null
  }
}
