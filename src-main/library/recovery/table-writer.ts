import type Database from 'better-sqlite3'
import type { StoredRecord } from './page-file.ts'
import type { SqlValue } from './record.ts'

interface Column {
  readonly name: string
  readonly type: string
  readonly isNullable: number
  readonly isJsonColumn: number
  /** True if the column has a default, so that a row stored before it was added may lack it. */
  readonly hasDefault: number
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}

function isValidValue(value: SqlValue | undefined, { type, isNullable, isJsonColumn, hasDefault }: Column): boolean {
  if (value === undefined) return Boolean(isNullable || hasDefault)
  if (value === null) return Boolean(isNullable)
  if (type === 'ANY') return true
  if (typeof value === 'number') return type === 'REAL' || (type === 'INTEGER' && Number.isInteger(value))
  if (typeof value === 'string') return type === 'TEXT' && (!isJsonColumn || isJson(value))
  return type === 'BLOB'
}

/** Inserts the stored records of one b-tree, a table or one of its indexes, into the same table of a new database. */
export class TableWriter {
  readonly table: string
  /** False for an index that lacks some of the table's columns. */
  readonly hasAllColumns: boolean
  readonly #db: Database.Database
  /** In the order in which the b-tree stores them. */
  readonly #columns: readonly Column[]
  readonly #hasRowids: boolean
  readonly #statementsBySql = new Map<string, Database.Statement>()

  constructor(db: Database.Database, table: string, tree: string) {
    const tableColumns = db
      .prepare<[string], Column>(
        `SELECT name, type, NOT "notnull" AS isNullable, dflt_value NOT NULL AS hasDefault,
           name = 'body' OR (arg, name) IN (VALUES ('replays', 'info'), ('settings', 'value')) AS isJsonColumn
         FROM pragma_table_info(?)`,
      )
      .all(table)
    // Lists the storage order of an index or a WITHOUT ROWID table, and nothing for a table with rowids.
    const columnIds = db.prepare<[string], number>('SELECT cid FROM pragma_index_xinfo(?)').pluck().all(tree)
    const rowidColumn = { name: 'rowid', type: 'INTEGER', isNullable: 0, isJsonColumn: 0, hasDefault: 0 }
    this.table = table
    this.#db = db
    this.#hasRowids = columnIds.length === 0
    this.#columns = this.#hasRowids ? tableColumns : columnIds.map((id) => tableColumns[id] ?? rowidColumn)
    this.hasAllColumns = tableColumns.every((column) => this.#columns.includes(column))
  }

  /** Whether `record` has this b-tree's kind of key, number of columns and types. */
  isMatch({ rowid, values }: StoredRecord): boolean {
    return (
      (rowid !== null) === this.#hasRowids &&
      values.length <= this.#columns.length &&
      this.#columns.every((column, index) => isValidValue(values[index], column))
    )
  }

  /** Returns the number of foreign keys of `record` whose row has been inserted, less the number of the others. */
  scoreReferences({ values }: StoredRecord): number {
    const foreignKeys = this.#db
      .prepare<[string], { parent: string; column: string; parentColumn: string }>(
        `SELECT "table" AS parent, "from" AS "column",
           coalesce("to", (SELECT name FROM pragma_table_info("table") WHERE pk = seq + 1)) AS parentColumn
         FROM pragma_foreign_key_list(?)`,
      )
      .all(this.table)
    return foreignKeys.reduce((score, { parent, column, parentColumn }) => {
      const key = values[this.#columns.findIndex(({ name }) => name === column)] ?? null
      if (key === null) return score
      return score + (this.#db.prepare(`SELECT 1 FROM ${parent} WHERE "${parentColumn}" = ?`).get(key) ? 1 : -1)
    }, 0)
  }

  /** Whether the table has a row with the values of `record`. */
  hasRow(record: StoredRecord): boolean {
    if (!this.isMatch(record)) return false
    const { rowid, values } = record
    const conditions = this.#hasRowids ? ['rowid = ?'] : values.map((_, index) => `"${this.#columns[index].name}" IS ?`)
    const statement = this.#prepare(`SELECT 1 FROM ${this.table} WHERE ${conditions.join(' AND ')}`)
    return statement.get(this.#hasRowids ? [rowid] : values) !== undefined
  }

  /** Inserts `record` with its rowid, unless it is malformed, is a duplicate or violates a constraint. */
  insertRecord(record: StoredRecord): void {
    if (!this.isMatch(record)) return
    const { rowid, values } = record
    const names = this.#columns.slice(0, values.length).map(({ name }) => `"${name}"`)
    // An INTEGER PRIMARY KEY is stored as null. It is an alias of the rowid, and the last value given for it applies.
    if (this.#hasRowids) names.push('rowid')
    this.#prepare(`INSERT OR IGNORE INTO ${this.table} (${names.join()}) VALUES (${names.map(() => '?').join()})`).run(
      ...values,
      ...(this.#hasRowids ? [rowid] : []),
    )
  }

  #prepare(sql: string): Database.Statement {
    return this.#statementsBySql.getOrInsertComputed(sql, () => this.#db.prepare(sql))
  }
}
