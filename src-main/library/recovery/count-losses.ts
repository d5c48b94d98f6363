// An index has one record per row, so it counts the rows that its table has lost.
import type { Database } from 'better-sqlite3'
import type { BTree, PageFile } from './page-file.ts'
import type { TableWriter } from './table-writer.ts'

export interface TableLoss {
  readonly lostRowCount: number
  /** `lower` if no b-tree of the table is complete, and `upper` if its complete b-trees disagree. */
  readonly bound: 'exact' | 'lower' | 'upper'
}

/** A table's b-tree or one of its indexes, without the pages that hold the records of another. */
export interface TableTree extends BTree {
  readonly writer: TableWriter
  readonly isPartialIndex: boolean
}

export const countRows = (db: Database, table: string): number =>
  db.prepare(`SELECT count(*) FROM ${table}`).pluck().get() as number

/** Compares the `rowCount` recovered rows of a table with the records in its `trees`. */
export function countLoss(file: PageFile, trees: readonly TableTree[], rowCount: number): TableLoss {
  const countLostRows = ({ pages }: TableTree): number =>
    pages.reduce((sum, page) => sum + file.countRecords(page), 0) - rowCount
  function hasAllRows({ pages, writer }: TableTree): boolean {
    const records = pages.values().flatMap((page) => file.iterateRecords(page))
    return records.reduce((count, record) => count + Number(writer.hasRow(record)), 0) >= rowCount
  }

  const completeTrees = trees.filter(({ isComplete, isPartialIndex }) => isComplete && !isPartialIndex)
  const isUnanimous = new Set(completeTrees.map(countLostRows)).size === 1
  // A page of another index can have the same column types. A b-tree that holds one lacks some recovered rows.
  const counts = (isUnanimous ? completeTrees : completeTrees.filter(hasAllRows))
    .map(countLostRows)
    .filter((count) => count >= 0)
  if (counts.length > 0)
    return { lostRowCount: Math.max(...counts), bound: new Set(counts).size === 1 ? 'exact' : 'upper' }
  const incompleteTrees = trees.filter((tree) => !completeTrees.includes(tree))
  return { lostRowCount: Math.max(0, ...incompleteTrees.map(countLostRows)), bound: 'lower' }
}
