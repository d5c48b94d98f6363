// Reads the b-tree pages of a SQLite file without SQLite, which stops at the first corrupt page. SQLite's recovery
// extension is not part of better-sqlite3. Format: https://www.sqlite.org/fileformat2.html
import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { isValidSchemaVersion } from '../migrations/migration.ts'
import { decodeRecord, readVarint, type SqlValue } from './record.ts'

/** SQLite's default, with which every library is created. A corrupt header cannot be trusted for it. */
export const PAGE_BYTES = 4096

const FILE_HEADER_BYTES = 100
const FILE_SIGNATURE = 'SQLite format 3\0'
const WRITE_VERSION_OFFSET = 18
const MAX_WRITE_VERSION = 2
const FREELIST_OFFSET = 32
const USER_VERSION_OFFSET = 60
const PAGE_TYPES = { indexInterior: 2, tableInterior: 5, indexLeaf: 10, tableLeaf: 13 }
const MIN_LOCAL_BYTES = Math.floor(((PAGE_BYTES - 12) * 32) / 255) - 23
const MAX_INDEX_LOCAL_BYTES = Math.floor(((PAGE_BYTES - 12) * 64) / 255) - 23
const MAX_TABLE_LOCAL_BYTES = PAGE_BYTES - 35
const OVERFLOW_CONTENT_BYTES = PAGE_BYTES - 4

export interface StoredRecord {
  /** Null in an index or a `WITHOUT ROWID` table. */
  readonly rowid: number | null
  readonly values: readonly SqlValue[]
}

interface BTreePage {
  readonly bytes: Buffer
  readonly hasRowids: boolean
  readonly childPages: readonly number[]
  readonly recordOffsets: readonly number[]
}

export interface BTree {
  readonly pages: readonly number[]
  /** Whether every page that the tree references is readable. */
  readonly isComplete: boolean
}

/** Returns the result of `parse`, or null if it reads out of bounds or finds malformed data. */
function parseOrNull<Result>(parse: () => Result): Result | null {
  try {
    return parse()
  } catch (error) {
    if (error instanceof RangeError) return null
    throw error
  }
}

export class PageFile {
  readonly pageCount: number
  readonly #descriptor: number

  constructor(path: string) {
    this.#descriptor = openSync(path, 'r')
    this.pageCount = Math.ceil(fstatSync(this.#descriptor).size / PAGE_BYTES)
  }

  close(): void {
    closeSync(this.#descriptor)
  }

  /** Returns SQLite's `user_version`, or 0 if the file header is corrupt. */
  readSchemaVersion(): number {
    const version = this.#readHeaderField(USER_VERSION_OFFSET)
    return isValidSchemaVersion(version) ? version : 0
  }

  /** SQLite opens a file with an unknown write version as read-only, and reports no corruption. */
  hasKnownWriteVersion(): boolean {
    return this.#readPage(1)[WRITE_VERSION_OFFSET] <= MAX_WRITE_VERSION
  }

  /** Returns all pages except those on the freelist, which may still hold deleted rows. */
  listUsedPages(): number[] {
    const freePages = new Set<number>()
    for (let trunk = this.#readHeaderField(FREELIST_OFFSET); trunk > 1 && !freePages.has(trunk);) {
      const bytes = this.#readPage(trunk)
      const leafCount = bytes.readUInt32BE(4)
      if (8 + 4 * leafCount > PAGE_BYTES) break
      freePages.add(trunk)
      for (let index = 0; index < leafCount; index++) freePages.add(bytes.readUInt32BE(8 + 4 * index))
      trunk = bytes.readUInt32BE(0)
    }
    return Array.from({ length: this.pageCount }, (_, index) => index + 1).filter((page) => !freePages.has(page))
  }

  /** Returns the readable pages of the b-tree at `rootPage`. */
  walkTree(rootPage: number): BTree {
    const pages: number[] = []
    // A set visits the elements added during iteration, and ignores the cycles that corrupt pointers can form.
    const referencedPages = new Set([rootPage])
    for (const pageNumber of referencedPages) {
      const page = this.#readTreePage(pageNumber)
      if (!page) continue
      pages.push(pageNumber)
      for (const childPage of page.childPages) referencedPages.add(childPage)
    }
    return { pages, isComplete: pages.length === referencedPages.size }
  }

  /** Returns the number of records on a page, including those that cannot be decoded. */
  countRecords(pageNumber: number): number {
    return this.#readTreePage(pageNumber)?.recordOffsets.length ?? 0
  }

  /** Yields the decodable records of a page. A page that is not part of a b-tree has none. */
  *iterateRecords(pageNumber: number): Generator<StoredRecord> {
    const page = this.#readTreePage(pageNumber)
    if (!page) return
    for (const offset of page.recordOffsets) {
      const record = parseOrNull(() => this.#readRecord(page, offset))
      if (record) yield record
    }
  }

  #readHeaderField(offset: number): number {
    const bytes = this.#readPage(1)
    return bytes.toString('latin1', 0, FILE_SIGNATURE.length) === FILE_SIGNATURE ? bytes.readUInt32BE(offset) : 0
  }

  /** Bytes past the end of the file, or in a sector that the disk cannot read, are zeros. */
  #readPage(pageNumber: number): Buffer {
    const bytes = Buffer.alloc(PAGE_BYTES)
    try {
      if (pageNumber >= 1) readSync(this.#descriptor, bytes, 0, PAGE_BYTES, (pageNumber - 1) * PAGE_BYTES)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EIO') throw error
    }
    return bytes
  }

  #readTreePage(pageNumber: number): BTreePage | null {
    const bytes = this.#readPage(pageNumber)
    const headerOffset = pageNumber === 1 ? FILE_HEADER_BYTES : 0
    const type = bytes[headerOffset]
    if (!Object.values(PAGE_TYPES).includes(type)) return null
    const hasRowids = type === PAGE_TYPES.tableLeaf || type === PAGE_TYPES.tableInterior
    const isLeaf = type === PAGE_TYPES.tableLeaf || type === PAGE_TYPES.indexLeaf
    return parseOrNull(() => {
      const cellOffsets = Array.from({ length: bytes.readUInt16BE(headerOffset + 3) }, (_, index) =>
        bytes.readUInt16BE(headerOffset + (isLeaf ? 8 : 12) + 2 * index),
      )
      if (isLeaf) return { bytes, hasRowids, childPages: [], recordOffsets: cellOffsets }
      const childPages = [...cellOffsets, headerOffset + 8].map((offset) => bytes.readUInt32BE(offset))
      // An interior cell starts with its child's page number. Only in an index does a record follow.
      return { bytes, hasRowids, childPages, recordOffsets: hasRowids ? [] : cellOffsets.map((offset) => offset + 4) }
    })
  }

  #readRecord({ bytes, hasRowids }: BTreePage, offset: number): StoredRecord {
    const [payloadSize, keyOffset] = readVarint(bytes, offset)
    const [rowid, payloadOffset] = hasRowids ? readVarint(bytes, keyOffset) : [null, keyOffset]
    const maxLocalSize = hasRowids ? MAX_TABLE_LOCAL_BYTES : MAX_INDEX_LOCAL_BYTES
    if (payloadSize <= maxLocalSize)
      return { rowid, values: decodeRecord(bytes.subarray(payloadOffset, payloadOffset + payloadSize)) }

    if (payloadSize > this.pageCount * PAGE_BYTES) throw new RangeError(`payload size ${payloadSize} exceeds the file`)
    const preferredSize = MIN_LOCAL_BYTES + ((payloadSize - MIN_LOCAL_BYTES) % OVERFLOW_CONTENT_BYTES)
    const localSize = preferredSize <= maxLocalSize ? preferredSize : MIN_LOCAL_BYTES
    const chunks = [bytes.subarray(payloadOffset, payloadOffset + localSize)]
    let nextPage = bytes.readUInt32BE(payloadOffset + localSize)
    for (let size = localSize; size < payloadSize; size += OVERFLOW_CONTENT_BYTES) {
      if (nextPage === 0 || nextPage > this.pageCount) throw new RangeError(`overflow page ${nextPage} does not exist`)
      const overflowPage = this.#readPage(nextPage)
      chunks.push(overflowPage.subarray(4))
      nextPage = overflowPage.readUInt32BE(0)
    }
    return { rowid, values: decodeRecord(Buffer.concat(chunks, payloadSize)) }
  }
}
