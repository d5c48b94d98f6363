import { stringify, type Input } from 'csv-stringify/sync'

/** A spreadsheet that splits cells at semicolons or tabs starts a new cell at each match, even within quotes. */
const INNER_FORMULA_PATTERN = /(?<=[;\t\r\n])(?=[=+\-@＝＋－＠])/g

/**
 * Formats `rows` with a header, for programs and spreadsheets. Text that could be read as a formula gets a leading
 * apostrophe. `columns` defaults to the keys of the first row.
 */
export const formatCsv = (rows: Input, columns?: readonly string[]): string =>
  stringify(rows, {
    header: true,
    columns,
    // Excel reads a file as UTF-8 only if it has a byte order mark.
    bom: true,
    escape_formulas: true,
    quoted_match: /[;\t]/,
    cast: { string: (text) => text.replace(INNER_FORMULA_PATTERN, "'") },
  })
