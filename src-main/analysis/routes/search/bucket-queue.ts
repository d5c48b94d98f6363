import { doubleCapacity } from '../../grid/double-capacity.ts'
import { MinHeap } from '../../grid/min-heap.ts'

const BUCKET_COUNT = 2048

/**
 * A monotone bucket priority queue of cells, ordered approximately by key and FIFO within a bucket. Keys must not be
 * below `keyLowerBound`. Keys beyond the range of the circular bucket array are held in an overflow heap, so any key
 * distribution is efficient.
 */
export class BucketQueue {
  /** Number of queued cells. */
  size = 0
  /** Each bucket is a singly linked list of entries. Entries are numbered in insertion order. */
  #cells = new Int32Array(1 << 14)
  #nextEntries = new Int32Array(1 << 14)
  #entryCount = 0
  readonly #heads = new Int32Array(BUCKET_COUNT)
  readonly #tails = new Int32Array(BUCKET_COUNT)
  readonly #overflowHeap = new MinHeap()
  /** Index of the current bucket in the circular array. `#baseKey` is its lowest key divided by the bucket width. */
  #currentBucket = 0
  #baseKey = 0
  readonly #bucketsPerKey: number = 1

  constructor(bucketWidth: number) {
    this.#bucketsPerKey = 1 / bucketWidth
  }

  /** A lower bound on all queued keys; Infinity if the queue is empty. */
  get keyLowerBound(): number {
    return this.size > 0 ? this.#baseKey / this.#bucketsPerKey : Infinity
  }

  /** Empties the queue. No later key may be below `minKey`. */
  clear(minKey = 0): void {
    this.#heads.fill(-1)
    this.#entryCount = this.size = this.#overflowHeap.size = this.#currentBucket = 0
    this.#baseKey = Math.floor(minKey * this.#bucketsPerKey)
  }

  push(cell: number, key: number): void {
    if (this.#entryCount === this.#cells.length) this.#growCapacity()
    const entry = this.#entryCount++
    this.#cells[entry] = cell
    this.size++
    const bucketOffset = key * this.#bucketsPerKey - this.#baseKey
    if (bucketOffset < BUCKET_COUNT) this.#appendEntry(entry, bucketOffset | 0)
    else this.#overflowHeap.push(entry, key * this.#bucketsPerKey)
  }

  /** Removes and returns the next cell of the current bucket, or -1 if that bucket is empty. */
  pop(): number {
    const entry = this.#heads[this.#currentBucket]
    if (entry < 0) return -1
    this.#heads[this.#currentBucket] = this.#nextEntries[entry]
    this.size--
    return this.#cells[entry]
  }

  /** Advances to the next non-empty bucket. */
  advanceBucket(): void {
    const overflowHeap = this.#overflowHeap
    if (this.size === 0) return
    if (this.size === overflowHeap.size) this.#baseKey = Math.floor(overflowHeap.minKey)
    for (; ; this.#baseKey++, this.#currentBucket = (this.#currentBucket + 1) & (BUCKET_COUNT - 1)) {
      while (overflowHeap.minKey - this.#baseKey < BUCKET_COUNT) {
        const bucketOffset = (overflowHeap.minKey - this.#baseKey) | 0
        this.#appendEntry(overflowHeap.pop(), bucketOffset)
      }
      if (this.#heads[this.#currentBucket] >= 0) return
    }
  }

  #appendEntry(entry: number, bucketOffset: number): void {
    const bucket = (this.#currentBucket + bucketOffset) & (BUCKET_COUNT - 1)
    this.#nextEntries[entry] = -1
    if (this.#heads[bucket] < 0) this.#heads[bucket] = entry
    else this.#nextEntries[this.#tails[bucket]] = entry
    this.#tails[bucket] = entry
  }

  #growCapacity(): void {
    this.#cells = doubleCapacity(this.#cells)
    this.#nextEntries = doubleCapacity(this.#nextEntries)
  }
}
