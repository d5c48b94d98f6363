import { doubleCapacity } from '../../grid/double-capacity.ts'

/** Run-length encoding of a grid's open cells, row by row. */
export interface RowRuns {
  readonly count: number
  /** Row y contains the runs [rowStarts[y], rowStarts[y + 1]), ordered from left to right. */
  readonly rowStarts: Int32Array
  /** Run r covers the columns [edges[2 * r], edges[2 * r + 1]). */
  readonly edges: Int32Array
}

export function findRowRuns(width: number, height: number, open: Uint8Array): RowRuns {
  const cells = new DataView(open.buffer, open.byteOffset, open.length)
  const rowStarts = new Int32Array(height + 1)
  let edges = new Int32Array(16 * (width + 1))
  for (let y = 0; y < height; y++) {
    if (2 * rowStarts[y] + width + 1 > edges.length) edges = doubleCapacity(edges)
    rowStarts[y + 1] = appendRowEdges(cells, y * width, width, edges, 2 * rowStarts[y]) / 2
  }
  return { count: rowStarts[height], rowStarts, edges }
}

/**
 * Appends to `edges` each column at which the row's value changes, skipping four equal cells at a time. Returns the new
 * edge count.
 */
function appendRowEdges(
  cells: DataView,
  rowOffset: number,
  width: number,
  edges: Int32Array,
  edgeCount: number,
): number {
  let currentValue = 0
  for (let x = 0; x < width; x++) {
    while (x + 4 < width && cells.getInt32(rowOffset + x, true) === currentValue * 0x01010101) x += 4
    if (cells.getUint8(rowOffset + x) === currentValue) continue
    edges[edgeCount++] = x
    currentValue ^= 1
  }
  if (currentValue) edges[edgeCount++] = width
  return edgeCount
}
