// A bitset of walk cells with one 16-bit mask per tile (bit `4 * row + column`), so a whole tile is tested or shifted
// in one operation.

export const FULL_TILE_MASK = 0xffff
export const LEFT_COLUMN_MASK = 0x1111
const RIGHT_COLUMN_MASK = 0x8888

export interface TileMasks {
  /** In tiles. */
  readonly width: number
  readonly masks: Uint16Array
}

export const getCellBit = (x: number, y: number): number => 1 << (((y & 3) << 2) | (x & 3))

/** Whether the walk cell (x, y) is in the set. The cell must be within the map. */
export const hasCell = ({ width, masks }: TileMasks, x: number, y: number): boolean =>
  (masks[(y >> 2) * width + (x >> 2)] & getCellBit(x, y)) !== 0

/** Packs a 0/1 grid of walk cells into tile masks. `width` is in tiles. */
export function packCells(cells: Uint8Array, width: number): TileMasks {
  const words = new DataView(cells.buffer, cells.byteOffset, cells.length)
  const masks = new Uint16Array(cells.length / 16)
  for (let y = 0, cellIndex = 0; cellIndex < cells.length; y++) {
    const [rowOffset, shift] = [(y >> 2) * width, (y & 3) * 4]
    // The multiplication gathers the low bits of four bytes into the top byte.
    for (let x = 0; x < width; x++, cellIndex += 4)
      masks[rowOffset + x] |= (Math.imul(words.getInt32(cellIndex, true), 0x01020408) >>> 24) << shift
  }
  return { width, masks }
}

export function unpackCells({ width, masks }: TileMasks): Uint8Array {
  const cells = new Uint8Array(masks.length * 16)
  const words = new DataView(cells.buffer)
  for (let y = 0, cellIndex = 0; cellIndex < cells.length; y++) {
    const [rowOffset, shift] = [(y >> 2) * width, (y & 3) * 4]
    for (let x = 0; x < width; x++, cellIndex += 4)
      words.setInt32(cellIndex, (((masks[rowOffset + x] >> shift) & 15) * 0x204081) & 0x01010101, true)
  }
  return cells
}

/**
 * Morphological erosion: retains the cells whose eight neighbors are all in the set. `outsideMask` is used for tiles
 * beyond the map edge.
 */
export function erodeMasks({ width, masks }: TileMasks, outsideMask: number): TileMasks {
  const horizontallyEroded = new Uint16Array(masks.length)
  for (let tile = 0, x = 0; tile < masks.length; tile++, x = x + 1 < width ? x + 1 : 0) {
    const mask = masks[tile]
    const left = ((mask << 1) & ~LEFT_COLUMN_MASK) | (((x > 0 ? masks[tile - 1] : outsideMask) >> 3) & LEFT_COLUMN_MASK)
    const right =
      ((mask >> 1) & ~RIGHT_COLUMN_MASK) | (((x + 1 < width ? masks[tile + 1] : outsideMask) << 3) & RIGHT_COLUMN_MASK)
    horizontallyEroded[tile] = mask & left & right
  }
  const eroded = new Uint16Array(masks.length)
  for (let tile = 0; tile < masks.length; tile++) {
    const mask = horizontallyEroded[tile]
    const above = (mask << 4) | ((tile >= width ? horizontallyEroded[tile - width] : outsideMask) >> 12)
    const below = (mask >> 4) | ((tile + width < masks.length ? horizontallyEroded[tile + width] : outsideMask) << 12)
    eroded[tile] = mask & above & below
  }
  return { width, masks: eroded }
}

/** Removes a rectangle of walk cells, with inclusive bounds, from the set. The rectangle may extend beyond the map. */
export function removeCells(
  { width, masks }: TileMasks,
  left: number,
  top: number,
  right: number,
  bottom: number,
): void {
  const [lastX, lastY] = [Math.min(right, width * 4 - 1), Math.min(bottom, (masks.length / width) * 4 - 1)]
  for (let y = Math.max(top, 0); y <= lastY; y++)
    for (let x = Math.max(left, 0); x <= lastX; x++) masks[(y >> 2) * width + (x >> 2)] &= ~getCellBit(x, y)
}

/** Returns the 4-connected component of a tile's `mask` that contains its lowest set bit. */
export function getFirstComponentMask(mask: number): number {
  if (mask === FULL_TILE_MASK) return mask
  for (let componentMask = mask & -mask; ;) {
    const horizontalNeighbors = ((componentMask << 1) & ~LEFT_COLUMN_MASK) | ((componentMask >> 1) & ~RIGHT_COLUMN_MASK)
    const dilated = (componentMask | horizontalNeighbors | (componentMask << 4) | (componentMask >> 4)) & mask
    if (dilated === componentMask) return componentMask
    componentMask = dilated
  }
}
