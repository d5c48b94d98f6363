import { MinHeap } from './min-heap.ts'

/** An undirected graph with integer edge lengths, in compressed sparse rows. Each edge is stored in both directions. */
export interface TickGraph {
  readonly nodeCount: number
  /** The edges of node `n` are those from `firstEdge[n]` up to but excluding `firstEdge[n + 1]`. */
  readonly firstEdge: Int32Array
  readonly edgeTargets: Int32Array
  /** At least 1. */
  readonly edgeTicks: Uint16Array
}

interface CellGrid {
  readonly width: number
  readonly height: number
  readonly open: Uint8Array
}

/** The distance of a node that no path reaches. */
export const UNREACHABLE = 0x3fffffff

/** Dijkstra's algorithm: returns the distance in ticks from `origin` to every node. */
export function computeTickDistances(
  { nodeCount, firstEdge, edgeTargets, edgeTicks }: TickGraph,
  origin: number,
  maxTicks = UNREACHABLE,
): Int32Array {
  const distances = new Int32Array(nodeCount).fill(UNREACHABLE)
  const openList = new MinHeap()
  openList.push(origin, (distances[origin] = 0))
  while (openList.size > 0) {
    const distance = openList.minKey
    const node = openList.pop()
    if (distance > distances[node]) continue
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      const target = edgeTargets[edge]
      const targetDistance = distance + edgeTicks[edge]
      if (targetDistance < distances[target] && targetDistance <= maxTicks)
        openList.push(target, (distances[target] = targetDistance))
    }
  }
  return distances
}

/**
 * A coarse graph with the same connectivity as a grid of cells. The grid is cut into square blocks, and each connected
 * component within a block is a node. A tick is half the side of a block, so a straight step in the open takes two
 * ticks and a diagonal step three.
 */
export class BlockGraph implements TickGraph {
  readonly nodeCount: number
  readonly firstEdge: Int32Array
  readonly edgeTargets: Int32Array
  readonly edgeTicks: Uint16Array
  readonly columnCount: number
  readonly rowCount: number
  /** For each node, the row-major index of its block, and its cell nearest to the block's center. */
  readonly blockByNode: Int32Array
  readonly cellByNode: Int32Array
  /** The side of a block in cells, at most 16. */
  readonly blockCells: number
  readonly #width: number
  readonly #firstNodeByBlock: Int32Array
  /** `blockCells` bitmasks per node: its cells in each row of its block. */
  readonly #rowMasks: number[] = []

  constructor(grid: CellGrid, blockCells: number) {
    this.blockCells = blockCells
    this.#width = grid.width
    this.columnCount = Math.ceil(grid.width / blockCells)
    this.rowCount = Math.ceil(grid.height / blockCells)
    const blockCount = this.columnCount * this.rowCount
    this.#firstNodeByBlock = new Int32Array(blockCount + 1)
    const [blocks, cells]: number[][] = [[], []]
    const [openMasks, componentMasks] = [new Int32Array(blockCells), new Int32Array(blockCells)]
    const open = new DataView(grid.open.buffer, grid.open.byteOffset, grid.open.length)
    for (let block = 0; block < blockCount; block++) {
      const left = (block % this.columnCount) * blockCells
      const top = Math.floor(block / this.columnCount) * blockCells
      readRowMasks(grid, open, left, top, openMasks)
      while (extractComponent(openMasks, componentMasks)) {
        for (let row = 0; row < blockCells; row++) this.#rowMasks.push(componentMasks[row])
        const offset = findCentralOffset(componentMasks)
        blocks.push(block)
        cells.push((top + Math.floor(offset / blockCells)) * grid.width + left + (offset % blockCells))
      }
      this.#firstNodeByBlock[block + 1] = blocks.length
    }
    this.nodeCount = blocks.length
    this.blockByNode = Int32Array.from(blocks)
    this.cellByNode = Int32Array.from(cells)

    const links = this.#listLinks()
    ;[this.firstEdge, this.edgeTargets] = toAdjacencyLists(this.nodeCount, links)
    this.edgeTicks = new Uint16Array(links.length)
    for (let node = 0; node < this.nodeCount; node++)
      for (let edge = this.firstEdge[node]; edge < this.firstEdge[node + 1]; edge++) {
        const targetCell = cells[this.edgeTargets[edge]]
        const dx = (targetCell % grid.width) - (cells[node] % grid.width)
        const dy = ((targetCell / grid.width) | 0) - ((cells[node] / grid.width) | 0)
        this.edgeTicks[edge] = Math.max(1, (2 * Math.sqrt(dx * dx + dy * dy)) / blockCells + 0.5)
      }
  }

  /** Returns the node that contains `cell`, or -1 if the cell is closed. */
  findNode(cell: number): number {
    const { blockCells } = this
    const [x, y] = [cell % this.#width, Math.floor(cell / this.#width)]
    const block = Math.floor(y / blockCells) * this.columnCount + Math.floor(x / blockCells)
    for (let node = this.#firstNodeByBlock[block]; node < this.#firstNodeByBlock[block + 1]; node++)
      if ((this.#rowMasks[node * blockCells + (y % blockCells)] >> (x % blockCells)) & 1) return node
    return -1
  }

  /** Returns pairs of nodes that touch across a block's side, and of diagonal nodes that both touch a third. */
  #listLinks(): number[] {
    const { blockCells, columnCount, blockByNode, nodeCount } = this
    const [rowMasks, firstNodes] = [this.#rowMasks, this.#firstNodeByBlock]
    const links: number[] = []
    for (let node = 0; node < nodeCount; node++) {
      const block = blockByNode[node]
      if ((block + 1) % columnCount > 0)
        for (let other = firstNodes[block + 1]; other < firstNodes[block + 2]; other++) {
          let contact = 0
          for (let row = 0; row < blockCells; row++)
            contact |= (rowMasks[node * blockCells + row] >> (blockCells - 1)) & rowMasks[other * blockCells + row]
          if (contact) links.push(node, other)
        }
      if (block + columnCount < firstNodes.length - 1)
        for (let other = firstNodes[block + columnCount]; other < firstNodes[block + columnCount + 1]; other++)
          if (rowMasks[(node + 1) * blockCells - 1] & rowMasks[other * blockCells]) links.push(node, other)
    }
    const [firstSide, sides] = toAdjacencyLists(nodeCount, links)
    const lastSourceByNode = new Int32Array(nodeCount).fill(-1)
    for (let node = 0; node < nodeCount; node++)
      for (let side = firstSide[node]; side < firstSide[node + 1]; side++)
        for (let edge = firstSide[sides[side]]; edge < firstSide[sides[side] + 1]; edge++) {
          const other = sides[edge]
          if (other <= node || lastSourceByNode[other] === node) continue
          const isSameColumn = (blockByNode[other] - blockByNode[node]) % columnCount === 0
          const isSameRow = ((blockByNode[other] / columnCount) | 0) === ((blockByNode[node] / columnCount) | 0)
          if (isSameColumn || isSameRow) continue
          lastSourceByNode[other] = node
          links.push(node, other)
        }
    return links
  }
}

/** Converts undirected `links`, given as consecutive pairs of nodes, to compressed sparse rows. */
function toAdjacencyLists(nodeCount: number, links: readonly number[]): [firstEdge: Int32Array, targets: Int32Array] {
  const firstEdge = new Int32Array(nodeCount + 1)
  for (let index = 0; index < links.length; index++) firstEdge[links[index]]++
  for (let node = 0; node < nodeCount; node++) firstEdge[node + 1] += firstEdge[node]
  const targets = new Int32Array(links.length)
  for (let index = links.length - 1; index >= 0; index--) targets[--firstEdge[links[index]]] = links[index ^ 1]
  return [firstEdge, targets]
}

/** Multiplying four bytes of 0 or 1 by this gathers them in the bits 24 to 27. */
const BYTE_GATHER_FACTOR = 0x01020408

function readRowMasks({ width, height }: CellGrid, open: DataView, left: number, top: number, masks: Int32Array): void {
  const columnCount = Math.min(masks.length, width - left)
  for (let row = 0; row < masks.length; row++) {
    let mask = 0
    if (top + row < height) {
      const cell = (top + row) * width + left
      let column = 0
      for (; column + 4 <= columnCount; column += 4)
        mask |= (Math.imul(open.getInt32(cell + column, true), BYTE_GATHER_FACTOR) >>> 24) << column
      for (; column < columnCount; column++) mask |= open.getUint8(cell + column) << column
    }
    masks[row] = mask
  }
}

/** Moves one 4-connected component from `openMasks` to `component`. Returns false if `openMasks` is empty. */
function extractComponent(openMasks: Int32Array, component: Int32Array): boolean {
  const size = openMasks.length
  let seedRow = 0
  while (seedRow < size && openMasks[seedRow] === 0) seedRow++
  if (seedRow === size) return false
  component.fill(0)
  component[seedRow] = openMasks[seedRow] & -openMasks[seedRow]
  for (let hasGrown = true; hasGrown;) {
    hasGrown = false
    for (let row = seedRow; row < size; row++) {
      const open = openMasks[row]
      let mask =
        (component[row] | (row > 0 ? component[row - 1] : 0) | (row + 1 < size ? component[row + 1] : 0)) & open
      for (let previous = 0; mask !== previous && mask !== open; mask = (mask | (mask << 1) | (mask >> 1)) & open)
        previous = mask
      if (mask !== component[row]) hasGrown = true
      component[row] = mask
    }
  }
  for (let row = seedRow; row < size; row++) openMasks[row] &= ~component[row]
  return true
}

/** Returns the row-major offset, within its block, of the cell of `component` that is nearest to the center. */
function findCentralOffset(component: Int32Array): number {
  const size = component.length
  const center = size >> 1
  let bestOffset = center * size + center
  if ((component[center] >> center) & 1) return bestOffset
  const leftMask = (2 << center) - 1
  for (let row = 0, minDistance = Infinity; row < size; row++) {
    if (component[row] === 0) continue
    const [leftBits, rightBits] = [component[row] & leftMask, component[row] & ~leftMask]
    const leftDistance = leftBits ? center - 31 + Math.clz32(leftBits) : size
    const rightDistance = rightBits ? 31 - Math.clz32(rightBits & -rightBits) - center : size
    const dx = leftDistance <= rightDistance ? -leftDistance : rightDistance
    const distance = (row - center) * (row - center) + dx * dx
    if (distance >= minDistance) continue
    minDistance = distance
    bestOffset = row * size + center + dx
  }
  return bestOffset
}
