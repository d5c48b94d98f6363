/** Names come from untrusted files, and must not be able to inject terminal escape sequences. */
const replaceControlCharacters = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, ' ')

export const terminalState = { isProgressBarVisible: false, isOutputClosed: false }

function writeLine(stream: NodeJS.WriteStream, text: string): void {
  if (stream === process.stdout && terminalState.isOutputClosed) return
  if (terminalState.isProgressBarVisible && stream.isTTY) process.stderr.write('\r\x1b[K')
  stream.write(`${text}\n`)
}

export const printLines = (...lines: string[]): void =>
  writeLine(process.stdout, replaceControlCharacters(lines.join('\n')))
export const printJson = (value: unknown): void => writeLine(process.stdout, JSON.stringify(value))
export const printWarning = (message: string): void => writeLine(process.stderr, replaceControlCharacters(message))

/** Prints `message` to stderr and sets the exit code to 1. The command may continue. */
export function reportInputError(message: string): void {
  printWarning(`highground: ${message}`)
  process.exitCode = 1
}

/**
 * Lets the command continue when stdout or stderr fails, because it may still have files to write. A command that only
 * prints should stop once `terminalState.isOutputClosed` is set.
 */
export function handleOutputErrors(): void {
  process.stderr.on('error', () => undefined)
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // EPIPE is not a failure: a consumer such as `head` may close the pipe early.
    if (error.code !== 'EPIPE' && !terminalState.isOutputClosed) reportInputError(error.message)
    terminalState.isOutputClosed = true
  })
}

export const formatCount = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

/** Returns the width in terminal columns. Korean, Chinese and Japanese characters are two columns wide. */
const getDisplayWidth = (text: string): number =>
  text.replace(/[\u1100-\u115f\u2e80-\ud7a3\uff00-\uff60]/g, '..').length

/** A line break in a user's text would start what looks like another row. */
const formatCell = (cell: string | number): string => String(cell).replaceAll('\n', ' ')

/** Formats `rows` as lines of aligned columns. A column that contains a number is right-aligned. */
export function formatTable(rows: readonly (readonly (string | number)[])[], indent = '  '): string[] {
  const columns = (rows[0] ?? []).map((_, columnIndex) => ({
    width: rows.reduce((maxWidth, row) => Math.max(maxWidth, getDisplayWidth(formatCell(row[columnIndex]))), 0),
    isNumeric: rows.some((row) => typeof row[columnIndex] === 'number'),
  }))
  return rows.map((row) => {
    const cells = columns.map(({ width, isNumeric }, columnIndex) => {
      const text = formatCell(row[columnIndex])
      const padding = ' '.repeat(width - getDisplayWidth(text))
      return isNumeric ? padding + text : text + padding
    })
    return (indent + cells.join('  ')).trimEnd()
  })
}
