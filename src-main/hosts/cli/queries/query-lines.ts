import type { Readable } from 'node:stream'
import { InputError } from '../../../analysis/input-error.ts'
import { createDecodingStream } from '../../../analysis/user-text.ts'
import { describeErrorCause } from '../../../operations/files/error-cause.ts'

export const MAX_LINE_LENGTH = 1_000_000

/**
 * Splits text at CR, LF or CRLF. `node:readline` has no length limit. Here a line is yielded as soon as it exceeds
 * `MAX_LINE_LENGTH`, and the rest of it is discarded.
 */
async function* splitLines(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  /** Null while the rest of a line is being discarded. */
  let pendingLine: string | null = ''
  let endsWithCarriageReturn = false
  for await (const chunk of chunks) {
    const parts = (endsWithCarriageReturn ? chunk.replace(/^\n/, '') : chunk).split(/\r\n?|\n/)
    endsWithCarriageReturn = chunk.endsWith('\r')
    for (const [index, part] of parts.entries()) {
      const isTerminated = index < parts.length - 1
      if (pendingLine !== null) pendingLine += part
      if (pendingLine !== null && (isTerminated || pendingLine.length > MAX_LINE_LENGTH)) {
        yield pendingLine
        pendingLine = null
      }
      if (isTerminated) pendingLine = ''
    }
  }
  if (pendingLine) yield pendingLine
}

/** Decodes `byteStream` and yields each line as soon as it is complete. */
export async function* readQueryLines(byteStream: Readable): AsyncGenerator<string> {
  const input = createDecodingStream()
  byteStream.on('error', (error) => input.destroy(error)).pipe(input)
  try {
    yield* splitLines(input)
  } catch (error) {
    throw new InputError(describeErrorCause(error))
  }
}
