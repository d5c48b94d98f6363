import type { MapData } from '../model/map-data.ts'
import { TILE_SIZE, type Box } from '../grid/coordinates.ts'

/** With this limit, one row of a cached field of view fits in 31 bits. Only a watchtower sees further. */
const MAX_RADIUS_TILES = 15

/** The tiles visible to one side, as a bitset. */
export class VisibilityGrid {
  readonly #map: MapData
  readonly #seesUphill: boolean
  /** Each row is padded by one word at both ends, so a field of view may extend beyond the map edge. */
  readonly #wordsPerRow: number
  readonly #bits: Int32Array
  /**
   * Cached fields of view, each with the generation in which it was last added, so that units on the same tile are
   * added only once.
   */
  readonly #viewCache = new Map<number, { readonly rows: Int32Array; generation: number }>()
  #generation = 1

  /** With `seesUphill`, a ground observer sees the first tile of higher ground. */
  constructor(map: MapData, seesUphill = false) {
    this.#map = map
    this.#seesUphill = seesUphill
    this.#wordsPerRow = Math.ceil(map.width / 32) + 2
    this.#bits = new Int32Array(this.#wordsPerRow * map.height)
  }

  clear(): void {
    this.#bits.fill(0)
    this.#generation++
  }

  /**
   * Adds the field of view of a unit at pixel (x, y) with the sight `range` in pixels. If `isAirborne`, terrain does
   * not occlude it.
   */
  addObserver(x: number, y: number, range: number, isAirborne: boolean): void {
    const { width, height } = this.#map
    const rangeTiles = (range / TILE_SIZE + 0.5) | 0
    const radius = Math.min(MAX_RADIUS_TILES, rangeTiles)
    const tileX = Math.min(width - 1, (x / TILE_SIZE) | 0)
    const tileY = Math.min(height - 1, (y / TILE_SIZE) | 0)
    if (isAirborne && rangeTiles > radius) return this.#addDisc(tileX, tileY, rangeTiles)
    const key = (tileY * width + tileX) * 32 + radius * 2 + (isAirborne ? 1 : 0)
    let view = this.#viewCache.get(key)
    if (!view)
      this.#viewCache.set(
        key,
        (view = {
          rows: computeFieldOfView(this.#map, tileX, tileY, radius, isAirborne, this.#seesUphill),
          generation: 0,
        }),
      )
    if (view.generation === this.#generation) return
    view.generation = this.#generation

    const { rows } = view
    const bits = this.#bits
    const wordsPerRow = this.#wordsPerRow
    const left = (tileX - radius + 32) | 0
    const shift = left & 31
    const top = (tileY - radius) | 0
    const endIndex = Math.min(rows.length, height - top)
    for (
      let index = Math.max(0, -top), word = (top + index) * wordsPerRow + (left >> 5);
      index < endIndex;
      index++, word += wordsPerRow
    ) {
      bits[word] |= rows[index] << shift
      // Two shifts, because one by 32 would shift by 0.
      bits[word + 1] |= (rows[index] >> 1) >> (31 - shift)
    }
  }

  isVisible(x: number, y: number): boolean {
    const tileX = Math.min(this.#map.width - 1, Math.floor(x / TILE_SIZE))
    return this.#isTileVisible(tileX, Math.min(this.#map.height - 1, Math.floor(y / TILE_SIZE)))
  }

  /** Whether any tile under `box`, in pixels, is visible. */
  isBoxVisible({ left, top, right, bottom }: Box): boolean {
    const lastX = Math.min(this.#map.width - 1, Math.floor(right / TILE_SIZE))
    const lastY = Math.min(this.#map.height - 1, Math.floor(bottom / TILE_SIZE))
    for (let y = Math.max(0, Math.floor(top / TILE_SIZE)); y <= lastY; y++)
      for (let x = Math.max(0, Math.floor(left / TILE_SIZE)); x <= lastX; x++)
        if (this.#isTileVisible(x, y)) return true
    return false
  }

  /** Adds the visible tiles to `explored`, a grid of the same map, and calls `onNewTile` for each one that it lacked. */
  mergeInto(explored: VisibilityGrid, onNewTile: (tile: number) => void): void {
    for (let word = 0; word < this.#bits.length; word++) {
      let newBits = this.#bits[word] & ~explored.#bits[word]
      explored.#bits[word] |= newBits
      for (; newBits !== 0; newBits &= newBits - 1) {
        const x = 32 * ((word % this.#wordsPerRow) - 1) + 31 - Math.clz32(newBits & -newBits)
        onNewTile(Math.floor(word / this.#wordsPerRow) * this.#map.width + x)
      }
    }
  }

  /** Returns a row-major array that is 1 for each visible tile. */
  toTileArray(): Uint8Array {
    const { width, height } = this.#map
    const tiles = new Uint8Array(width * height)
    for (let y = 0; y < height; y++)
      for (let x = 0; x < width; x++) if (this.#isTileVisible(x, y)) tiles[y * width + x] = 1
    return tiles
  }

  #addDisc(tileX: number, tileY: number, radius: number): void {
    const { width, height } = this.#map
    for (let y = Math.max(0, tileY - radius); y <= Math.min(height - 1, tileY + radius); y++) {
      const halfWidth = Math.floor(Math.sqrt((radius + 0.5) ** 2 - (y - tileY) ** 2))
      for (let x = Math.max(0, tileX - halfWidth); x <= Math.min(width - 1, tileX + halfWidth); x++)
        this.#bits[y * this.#wordsPerRow + 1 + (x >> 5)] |= 1 << (x & 31)
    }
  }

  #isTileVisible(x: number, y: number): boolean {
    return ((this.#bits[y * this.#wordsPerRow + 1 + (x >> 5)] >>> (x & 31)) & 1) === 1
  }
}

/**
 * For each radius, the tile offsets within it, innermost ring first, as quadruples (dx, dy, parentDx, parentDy). The
 * parent is one ring closer to the observer.
 */
const rayStepsByRadius: Int8Array[] = []

function computeRaySteps(radius: number): Int8Array {
  const steps: number[] = []
  for (let ring = 1; ring <= radius; ring++) {
    const getParentOffset = (offset: number): number =>
      Math.sign(offset) * Math.round((Math.abs(offset) * (ring - 1)) / ring)
    for (let dy = -ring; dy <= ring; dy++)
      for (let dx = -ring; dx <= ring; dx += Math.abs(dy) === ring ? 1 : 2 * ring)
        if (Math.hypot(dx, dy) <= radius + 0.5) steps.push(dx, dy, getParentOffset(dx), getParentOffset(dy))
  }
  return Int8Array.from(steps)
}

/**
 * Returns one bitmask per row of the field of view. Higher ground and sight-blocking tiles occlude the tiles behind
 * them. Higher ground is itself visible only with `seesUphill`.
 */
function computeFieldOfView(
  map: MapData,
  tileX: number,
  tileY: number,
  radius: number,
  isAirborne: boolean,
  seesUphill: boolean,
): Int32Array {
  const { width, height, groundHeight } = map
  const steps = (rayStepsByRadius[radius] ??= computeRaySteps(radius))
  const level = groundHeight[tileY * width + tileX] >> 1
  const visibleBits = new Int32Array(2 * radius + 1)
  const transparentBits = new Int32Array(2 * radius + 1)
  visibleBits[radius] = transparentBits[radius] = 1 << radius
  for (let index = 0; index < steps.length; index += 4) {
    const x = tileX + steps[index]
    const y = tileY + steps[index + 1]
    if (x < 0 || y < 0 || x >= width || y >= height) continue
    if (((transparentBits[steps[index + 3] + radius] >> (steps[index + 2] + radius)) & 1) === 0) continue
    const tileHeight = isAirborne ? 0 : groundHeight[y * width + x]
    const isHigher = tileHeight >> 1 > level
    if (isHigher && !seesUphill) continue
    const bit = 1 << (steps[index] + radius)
    visibleBits[steps[index + 1] + radius] |= bit
    if (!isHigher && (tileHeight & 1) === 0) transparentBits[steps[index + 1] + radius] |= bit
  }
  return visibleBits
}
