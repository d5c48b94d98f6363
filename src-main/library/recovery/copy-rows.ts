// Copies every readable row of a corrupt file into a new database. It is driven by the schema and names no table.
import type { Database } from 'better-sqlite3'
import { DERIVED_TABLES } from '../migrations.ts'
import { countLoss, countRows, type TableLoss, type TableTree } from './count-losses.ts'
import type { BTree, PageFile, StoredRecord } from './page-file.ts'
import { TableWriter } from './table-writer.ts'

interface SchemaEntry {
  readonly name: string
  readonly table: string
  readonly isPartialIndex: number
}

const UNREADABLE_TREE: BTree = { pages: [], isComplete: false }

/** Lists the tables and indexes in creation order, which puts a table after those that it references. */
const listSchemaEntries = (db: Database): SchemaEntry[] =>
  db
    .prepare<[], SchemaEntry>(
      `SELECT name, tbl_name AS "table", coalesce(type = 'index' AND sql LIKE '%WHERE%', 0) AS isPartialIndex
       FROM sqlite_schema WHERE rootpage > 0 AND tbl_name NOT LIKE 'sqlite%' ORDER BY rowid`,
    )
    .all()

/**
 * Whether `page` holds the records of another b-tree than that of `writer`, as after a misdirected write: they have
 * other column types, or only the foreign keys of another of `writers` fit them.
 */
function isMisplacedPage(file: PageFile, page: number, writer: TableWriter, writers: readonly TableWriter[]): boolean {
  const record = file.iterateRecords(page).find((record) => writer.isMatch(record))
  if (!record) return !file.iterateRecords(page).next().done
  const hasReferences = (candidate: TableWriter): boolean =>
    candidate.isMatch(record) && candidate.scoreReferences(record) > 0
  return writer.hasAllColumns && !hasReferences(writer) && writers.some(hasReferences)
}

/**
 * Copies pages whose b-tree is unknown. Each goes to the writer whose column types fit most of its
 * records, and foreign keys decide between equals.
 */
function copyOrphanPages(file: PageFile, pages: readonly number[], writers: readonly TableWriter[]): void {
  const findBestWriters = (
    candidates: readonly TableWriter[],
    getScore: (writer: TableWriter) => number,
  ): TableWriter[] => {
    const scores = candidates.map(getScore)
    return candidates.filter((_, index) => scores[index] === Math.max(...scores))
  }
  const copyPage = (records: readonly StoredRecord[], writer: TableWriter): void => {
    if (writer.hasAllColumns && !DERIVED_TABLES.includes(writer.table))
      for (const record of records) writer.insertRecord(record)
  }
  const ambiguousPages = new Map<number, TableWriter[]>()
  for (const page of pages) {
    const records = [...file.iterateRecords(page)]
    if (records.length === 0) continue
    const candidates = findBestWriters(writers, (writer) => records.filter((record) => writer.isMatch(record)).length)
    if (candidates.length === 1) copyPage(records, candidates[0])
    else if (candidates.length > 1) ambiguousPages.set(page, candidates)
  }
  // These come last, when the rows that they reference are present.
  for (const [page, candidates] of ambiguousPages) {
    const records = [...file.iterateRecords(page)]
    copyPage(records, findBestWriters(candidates, (writer) => writer.scoreReferences(records[0]))[0])
  }
}

/**
 * Copies all readable rows of `file`, except those of `DERIVED_TABLES`, into `db`, which must have the same schema and
 * must not enforce foreign keys. Returns the loss of each copied table.
 */
export function copyReadableRows(
  file: PageFile,
  rootPages: ReadonlyMap<string, number>,
  db: Database,
): Map<string, TableLoss> {
  const entries = listSchemaEntries(db)
  const writers = entries.map(({ table, name }) => new TableWriter(db, table, name))
  // The pages of `sqlite_schema` match no writer, so only a misplaced one among them is copied.
  const misplacedPages = new Set(file.walkTree(1).pages)

  function copyTree({ name, table, isPartialIndex }: SchemaEntry, writer: TableWriter): TableTree {
    const rootPage = rootPages.get(name)
    const tree = rootPage === undefined ? UNREADABLE_TREE : file.walkTree(rootPage)
    const pages = new Set(tree.pages.filter((page) => !isMisplacedPage(file, page, writer, writers)))
    for (const page of tree.pages) if (!pages.has(page)) misplacedPages.add(page)
    // An index that has all of its table's columns is a second copy of the table.
    if (writer.hasAllColumns && !DERIVED_TABLES.includes(table))
      for (const page of pages) for (const record of file.iterateRecords(page)) writer.insertRecord(record)
    const isComplete = tree.isComplete && pages.size === tree.pages.length
    return { pages: [...pages], isComplete, writer, isPartialIndex: Boolean(isPartialIndex) }
  }

  return db.transaction(() => {
    const trees = entries.map((entry, index) => copyTree(entry, writers[index]))
    const knownPages = misplacedPages.union(new Set(trees.flatMap(({ pages }) => pages)))
    const orphanPages = file.listUsedPages().filter((page) => !knownPages.has(page))
    const incompleteWriters = trees.filter(({ isComplete }) => !isComplete).map(({ writer }) => writer)
    copyOrphanPages(file, orphanPages, incompleteWriters)
    // The b-tree of a misplaced page looks complete if it has received an empty page in exchange.
    copyOrphanPages(file, [...misplacedPages], writers)

    const copiedTrees = trees.filter(({ writer }) => !DERIVED_TABLES.includes(writer.table))
    return new Map(
      Map.groupBy(copiedTrees, ({ writer }) => writer.table)
        .entries()
        .map(([table, tableTrees]) => [table, countLoss(file, tableTrees, countRows(db, table))]),
    )
  })()
}
