import { doubleCapacity } from './double-capacity.ts'

/** A binary min-heap of integer items ordered by numeric key. Duplicate items are allowed. */
export class MinHeap {
  size = 0
  #keys = new Float64Array(256)
  #items = new Int32Array(256)

  get minKey(): number {
    return this.size > 0 ? this.#keys[0] : Infinity
  }

  push(item: number, key: number): void {
    if (this.size === this.#keys.length) this.#growCapacity()
    const keys = this.#keys
    const items = this.#items
    let index = this.size++
    for (let parent = (index - 1) >> 1; index > 0 && keys[parent] > key; index = parent, parent = (index - 1) >> 1) {
      keys[index] = keys[parent]
      items[index] = items[parent]
    }
    keys[index] = key
    items[index] = item
  }

  /** Removes and returns the item with the minimum key. The heap must not be empty. */
  pop(): number {
    const keys = this.#keys
    const items = this.#items
    const minItem = items[0]
    const lastIndex = --this.size
    const key = keys[lastIndex]
    let index = 0
    for (let child = 1; child < lastIndex; index = child, child = 2 * index + 1) {
      child += +(keys[child + 1] < keys[child])
      if (keys[child] >= key) break
      keys[index] = keys[child]
      items[index] = items[child]
    }
    keys[index] = key
    items[index] = items[lastIndex]
    return minItem
  }

  /** Removes and returns all items, in no particular order. */
  removeAll(): Int32Array {
    const items = this.#items.slice(0, this.size)
    this.size = 0
    return items
  }

  #growCapacity(): void {
    this.#keys = doubleCapacity(this.#keys)
    this.#items = doubleCapacity(this.#items)
  }
}
