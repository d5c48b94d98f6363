export interface TextLayout {
  readonly lines: readonly string[]
  /** The width of the longest line. */
  readonly width: number
}

/** Greedy line breaking. Text beyond `maxLineCount` lines is replaced with an ellipsis. */
export function wrapText(
  text: string,
  measureWidth: (line: string) => number,
  maxWidth: number,
  maxLineCount: number,
): TextLayout {
  const unwrappedWidth = measureWidth(text)
  if (unwrappedWidth <= maxWidth && !text.includes('\n')) return { lines: [text], width: unwrappedWidth }
  const lines = ['']
  // A word wider than `maxWidth`, such as a Chinese sentence, breaks between characters.
  const tokens = text
    .split(/(\s)/)
    .flatMap((word) => (word.length > 8 && measureWidth(word) > maxWidth ? [...word] : word))
  for (const token of tokens) {
    const lastIndex = lines.length - 1
    if (token !== '\n' && (token === ' ' || measureWidth(lines[lastIndex] + token) <= maxWidth))
      lines[lastIndex] += token
    else if (lines.length < maxLineCount) lines.push(token.trim())
    else {
      lines[lastIndex] = `${lines[lastIndex].trimEnd()}…`
      break
    }
  }
  const trimmedLines = lines.map((line) => line.trim())
  return { lines: trimmedLines, width: Math.max(...trimmedLines.map(measureWidth)) }
}
