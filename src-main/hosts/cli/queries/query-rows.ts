import { CsvError, parse } from 'csv-parse/sync'
import { InputError } from '../../../analysis/input-error.ts'
import { NOT_UTF8_MESSAGE } from '../../../analysis/user-text.ts'
import { parseJsonLine } from '../../../operations/requests/parse-json-line.ts'
import { MAX_LINE_LENGTH } from './query-lines.ts'
import { normalizeKey } from '../../../analysis/model/normalize-key.ts'
import { toQueryValues } from '../../../operations/requests/query-values.ts'

/** One query's values by normalized key, or the row's parse error. `line` is the 1-based line number. */
export type QueryRow = { readonly line: number } & (
  { readonly values: ReadonlyMap<string, unknown>; readonly separator?: string } | { readonly error: string }
)

interface NumberedLine {
  readonly line: number
  readonly text: string
}

interface CsvHeader {
  readonly separator: string
  readonly names: readonly string[]
}

const SEPARATORS = [',', ';', '\t', '|']
/** A quoted cell may span lines. This limit keeps an unterminated quote from consuming the rest of the file. */
const MAX_LINES_PER_ROW = 20
const MAX_LINES_BEFORE_HEADER = 100

/** Excel's .xlsx and LibreOffice's .ods files are zip archives. */
const ZIP_SIGNATURE = 'PK\x03\x04'
const WORKBOOK_MESSAGE = 'it is a workbook or a zip archive; save the sheet as CSV in UTF-8'
const NO_HEADER_MESSAGE =
  'there is neither a JSON object nor a header row that names "from" or "to", or "from_x" or "to_x"'

/** Returns null if a quoted cell is unterminated. */
function parseCsvCells(text: string, delimiter: string): string[] | null {
  // Without the lookbehind, a run of spaces within the line takes quadratic time.
  const trimmed = text.replace(/^ +|(?<! ) +$/g, '')
  try {
    return (parse(trimmed, { delimiter, relax_quotes: true, ltrim: delimiter !== '\t' })[0] ?? []).map((cell) =>
      cell.trim(),
    )
  } catch (error) {
    if (error instanceof CsvError) return null
    throw error
  }
}

/** Parses `text` as a header with a "from" or "to" column, choosing the separator that gives the most columns. */
function parseCsvHeader(text: string): CsvHeader | undefined {
  const candidates = SEPARATORS.map((separator) => ({
    separator,
    names: parseCsvCells(text, separator)?.map(normalizeKey) ?? [],
  }))
  return candidates
    .filter(({ names }) => names.some((name) => /^(from|to)x?$/.test(name)))
    .sort((a, b) => b.names.length - a.names.length)[0]
}

/** Parses the `id` of a JSON row with its numbers as written, because a double would round a 64-bit integer. */
function parseVerbatimId(text: string): unknown {
  const row: object = JSON.parse(text, (_, value: unknown, context?: { source: string }) =>
    typeof value === 'number' && context ? JSON.rawJSON(context.source) : value,
  )
  return toQueryValues(row).get('id')
}

function parseJsonRow({ line, text }: NumberedLine): QueryRow {
  try {
    const value = parseJsonLine(text)
    if (value?.constructor !== Object) return { line, error: 'it is not a JSON object; write one query a line' }
    const values = toQueryValues(value)
    const id = values.get('id')
    if (id && typeof id !== 'string' && !Number.isSafeInteger(id)) values.set('id', parseVerbatimId(text))
    return { line, values }
  } catch (error) {
    return { line, error: `it is not one whole JSON object (${(error as Error).message})` }
  }
}

/** Returns null for an empty row or a repeated header. */
function toCsvRow(line: number, cells: string[], { names, separator }: CsvHeader): QueryRow | null {
  if (cells.every((cell, column) => !cell || normalizeKey(cell) === names[column])) return null
  if (cells.slice(names.length).some(Boolean)) {
    return {
      line,
      error: `it has ${cells.length} cells under ${names.length} columns; quote a cell with "${separator}" in it`,
    }
  }
  return { line, separator, values: new Map(names.map((name, column) => [name, cells[column]])) }
}

/** An incremental parser that yields each row as soon as its last line is added, without lookahead. */
class QueryRowParser {
  #format?: 'json' | CsvHeader
  /** The lines read before the format is detected, or those of a row with an unterminated quote. */
  #bufferedLines: NumberedLine[] = [];

  *addLine(numberedLine: NumberedLine): Generator<QueryRow> {
    const { line, text } = numberedLine
    if (text.length > MAX_LINE_LENGTH) return yield { line, error: `it is longer than ${MAX_LINE_LENGTH} characters` }
    if (typeof this.#format === 'object' && this.#bufferedLines.length > 0)
      return yield* this.#addCsvLine(numberedLine, this.#format)
    if (!text.trim()) return
    if (/^\s*#/.test(text) && (this.#format === 'json' || !parseCsvHeader(text))) return
    if (!this.#format) yield* this.#detectFormat(numberedLine)
    else if (this.#format === 'json') yield parseJsonRow(numberedLine)
    else yield* this.#addCsvLine(numberedLine, this.#format)
  }

  *flush(): Generator<QueryRow> {
    if (!this.#format && this.#bufferedLines.length > 0) throw new InputError(NO_HEADER_MESSAGE)
    while (this.#bufferedLines.length > 0) yield* this.#discardUnterminatedRow()
  }

  *#detectFormat(numberedLine: NumberedLine): Generator<QueryRow> {
    if (numberedLine.text.startsWith(ZIP_SIGNATURE)) throw new InputError(WORKBOOK_MESSAGE)
    if (numberedLine.text.includes('\0')) throw new InputError(NOT_UTF8_MESSAGE)
    if (/^\s*(\[\s*(\{|$)|\{\s*$)/.test(numberedLine.text)) {
      throw new InputError(
        `line ${numberedLine.line}: this is one JSON document; write JSON Lines, with one query a line`,
      )
    }
    this.#format = numberedLine.text.trimStart().startsWith('{') ? 'json' : parseCsvHeader(numberedLine.text)
    if (!this.#format) {
      if (this.#bufferedLines.push(numberedLine) > MAX_LINES_BEFORE_HEADER) throw new InputError(NO_HEADER_MESSAGE)
      return
    }
    // Lines before a CSV header are a title and are discarded. JSON Lines has no title, so they are parsed as rows.
    const precedingLines = this.#bufferedLines.splice(0)
    if (this.#format === 'json') return yield* [...precedingLines, numberedLine].map(parseJsonRow)
    const duplicateName = this.#format.names.find((name, column, names) => name && names.indexOf(name) < column)
    if (duplicateName) throw new InputError(`line ${numberedLine.line}: there are two columns "${duplicateName}"`)
  }

  *#addCsvLine(numberedLine: NumberedLine, header: CsvHeader): Generator<QueryRow> {
    this.#bufferedLines.push(numberedLine)
    const cells = parseCsvCells(this.#bufferedLines.map(({ text }) => text).join(' '), header.separator)
    if (cells) {
      const row = toCsvRow(this.#bufferedLines.splice(0)[0].line, cells, header)
      if (row) yield row
    } else if (this.#bufferedLines.length >= MAX_LINES_PER_ROW) yield* this.#discardUnterminatedRow()
  }

  *#discardUnterminatedRow(): Generator<QueryRow> {
    const [{ line }, ...remainingLines] = this.#bufferedLines.splice(0)
    yield { line, error: 'it has a quote that is never closed' }
    for (const numberedLine of remainingLines) yield* this.addLine(numberedLine)
  }
}

/** Parses `lines` as JSON Lines or CSV, detecting the format from the content. */
export async function* readQueryRows(lines: AsyncIterable<string> | Iterable<string>): AsyncGenerator<QueryRow> {
  const parser = new QueryRowParser()
  let line = 0
  for await (const text of lines) yield* parser.addLine({ line: ++line, text })
  yield* parser.flush()
}
