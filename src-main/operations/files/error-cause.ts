import { isInputError } from '../../analysis/input-error.ts'
import { createMessage, createVerbatimMessage, type Message } from '../../analysis/model/message.ts'
import { formatMessage } from '../../presentation/messages/format-message.ts'

const MESSAGES_BY_ERROR_CODE: Record<string, Message> = {
  ENOENT: createMessage('file.notFound'),
  ENOTDIR: createMessage('file.notFound'),
  EISDIR: createMessage('file.isDirectory'),
  EACCES: createMessage('file.permissionDenied'),
  EPERM: createMessage('file.permissionDenied'),
  EBUSY: createMessage('file.busy'),
}

/** Describes the cause of an `InputError` or a file system error. Any other error's text is kept verbatim. */
export function describeErrorCause(error: unknown): Message {
  if (isInputError(error)) return error.detail
  const { code = '', message } = error as NodeJS.ErrnoException
  return MESSAGES_BY_ERROR_CODE[code] ?? createVerbatimMessage(message)
}

export const formatErrorCause = (error: unknown): string => formatMessage(describeErrorCause(error))
