import type { WalkCell } from '../grid/coordinates.ts'
import { expandRectangle, toCellRectangle, fillRectangle, type Rectangle } from '../grid/rectangles.ts'
import type { Obstacle } from './obstacles.ts'
import type { Topography } from './terrain.ts'

/** A neutral that blocks a passage, with one cell on each of its open sides. */
export interface Blocker {
  readonly obstacle: Obstacle
  readonly sides: readonly WalkCell[]
}

/**
 * Minimum number of free cells reachable from a side for it to count. This excludes the gaps in and behind a mineral
 * line.
 */
const MIN_SIDE_CELLS = { mineral: 400, building: 10 }

/**
 * Finds the minerals and buildings that cannot be bypassed locally. Two cells adjacent to an obstacle are on the same
 * side if a contour along neutrals and lakes connects them; only sea or the map edge interrupts a contour.
 */
export function findBlockers(topography: Topography, obstacles: readonly Obstacle[]): Blocker[] {
  const { map, width, height, walkable, altitude } = topography
  const occupiedTiles = new Uint8Array(map.width * map.height)
  for (const { kind, tiles } of obstacles)
    if (kind !== 'unit') fillRectangle(occupiedTiles, map.width, expandRectangle(tiles, 0, map), 1)

  const isOnMap = (x: number, y: number) => x >= 0 && y >= 0 && x < width && y < height
  const isOccupied = (x: number, y: number) => occupiedTiles[(y >> 2) * map.width + (x >> 2)] === 1
  const isFree = (x: number, y: number) => isOnMap(x, y) && walkable[y * width + x] === 1 && !isOccupied(x, y)
  const isContourCell = (x: number, y: number) => {
    if (!isFree(x, y)) return false
    const left = Math.max(x - 1, 0)
    const top = Math.max(y - 1, 0)
    const right = Math.min(x + 1, width - 1)
    const bottom = Math.min(y + 1, height - 1)
    // The four diagonal neighbors cover every adjacent tile.
    if (isOccupied(left, top) || isOccupied(right, top) || isOccupied(left, bottom) || isOccupied(right, bottom))
      return true
    for (let rowOffset = top * width; rowOffset <= bottom * width; rowOffset += width)
      for (let cell = rowOffset + left; cell <= rowOffset + right; cell++)
        if (walkable[cell] === 0 && altitude[cell] > 0) return true
    return false
  }

  const visited = new Uint8Array(width * height)
  /** Returns the indexes of the cells that are connected to (x, y), stopping once there are `maxCellCount`. */
  const floodFill = (x: number, y: number, canEnter: typeof isFree, maxCellCount: number) => {
    const cells: number[] = []
    const visitCell = (x: number, y: number) => {
      if (!isOnMap(x, y) || visited[y * width + x] || !canEnter(x, y)) return
      visited[y * width + x] = 1
      cells.push(y * width + x)
    }
    visitCell(x, y)
    for (let queueIndex = 0; queueIndex < cells.length && cells.length < maxCellCount; queueIndex++) {
      const x = cells[queueIndex] % width
      const y = (cells[queueIndex] / width) | 0
      visitCell(x, y - 1)
      visitCell(x - 1, y)
      visitCell(x + 1, y)
      visitCell(x, y + 1)
    }
    for (let index = 0; index < cells.length; index++) visited[cells[index]] = 0
    return cells
  }

  // Adjacent fields of a mineral line share their contours, so each contour is traced and measured only once.
  const contourIds = new Map<number, number>()
  const freeCellCounts: (number | undefined)[] = [0]
  const getContourId = ([x, y]: WalkCell) => {
    const knownId = contourIds.get(y * width + x)
    if (knownId) return knownId
    const id = freeCellCounts.push(undefined) - 1
    for (const cell of floodFill(x, y, isContourCell, Infinity)) contourIds.set(cell, id)
    return id
  }

  return obstacles.flatMap((obstacle) => {
    if (obstacle.kind !== 'mineral' && obstacle.kind !== 'building') return []
    const arcMidpoints = findOpenArcMidpoints(toCellRectangle(obstacle.tiles), isFree)
    if (arcMidpoints.length < 2) return []
    const cellByContour = new Map(arcMidpoints.map((cell) => [getContourId(cell), cell]))
    if (cellByContour.size < 2) return []
    const minCellCount = MIN_SIDE_CELLS[obstacle.kind]
    const sides = [...cellByContour]
      .filter(
        ([contourId, [x, y]]) =>
          (freeCellCounts[contourId] ??= floodFill(x, y, isFree, MIN_SIDE_CELLS.mineral).length) >= minCellCount,
      )
      .map(([, cell]) => cell)
    return sides.length < 2 ? [] : [{ obstacle, sides }]
  })
}

/** Returns the middle cell of each contiguous arc of free cells on the ring immediately outside a rectangle. */
function findOpenArcMidpoints(
  { left, top, right, bottom }: Rectangle,
  isFree: (x: number, y: number) => boolean,
): WalkCell[] {
  const [ringWidth, ringHeight] = [right - left + 2, bottom - top + 2]
  const perimeter = 2 * (ringWidth + ringHeight)
  const getRingX = (step: number) => left - 1 + Math.max(0, Math.min(step, ringWidth, perimeter - ringHeight - step))
  const getRingY = (step: number) => top - 1 + Math.max(0, Math.min(step - ringWidth, ringHeight, perimeter - step))
  const isRingCellFree = (step: number) => isFree(getRingX(step % perimeter), getRingY(step % perimeter))

  let firstClosedStep = 0
  while (firstClosedStep < perimeter && isRingCellFree(firstClosedStep)) firstClosedStep++
  const arcMidpoints: WalkCell[] = []
  for (
    let step = firstClosedStep + 1, runLength = 0;
    firstClosedStep < perimeter && step <= firstClosedStep + perimeter;
    step++
  ) {
    if (isRingCellFree(step)) runLength++
    else if (runLength) {
      const middleStep = (step - ((runLength + 1) >> 1)) % perimeter
      arcMidpoints.push([getRingX(middleStep), getRingY(middleStep)])
      runLength = 0
    }
  }
  return arcMidpoints
}
