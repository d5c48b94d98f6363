// Unoptimized cell-by-cell reference implementations of the terrain analysis definitions.
import { MinHeap } from '../../../src-main/analysis/grid/min-heap.ts'
import { hasCell } from '../../../src-main/analysis/terrain/tile-masks.ts'
import { createBlankMap } from '../../support/maps.ts'
import { createSeededRandom } from '../../support/random.ts'

const CARDINAL_OFFSETS = [
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
]
const NEIGHBOR_OFFSETS = [...CARDINAL_OFFSETS, [-1, -1], [1, -1], [-1, 1], [1, 1]]

/** Creates a small map with elliptical and rectangular obstacles of widely varying sizes. */
export function createRandomMap(seed) {
  const random = createSeededRandom(seed)
  const getRandomInteger = (limit) => Math.floor(random() * limit)
  const map = createBlankMap(8 + getRandomInteger(16), 8 + getRandomInteger(16))
  const [width, height] = [map.width * 4, map.height * 4]
  for (let count = 3 + getRandomInteger(14); count > 0; count--) {
    const [centerX, centerY, radiusX, radiusY, isEllipse] = [
      getRandomInteger(width),
      getRandomInteger(height),
      1 + 30 * random() ** 3,
      1 + 30 * random() ** 3,
      getRandomInteger(2),
    ]
    for (let cell = 0; cell < map.walkable.length; cell++) {
      const [x, y] = [cell % width, Math.floor(cell / width)]
      const [dx, dy] = [Math.abs(x - centerX) / radiusX, Math.abs(y - centerY) / radiusY]
      if ((isEllipse ? dx * dx + dy * dy : Math.max(dx, dy)) < 1)
        map.walkable[cell] = map.buildable[(y >> 2) * map.width + (x >> 2)] = 0
    }
  }
  return map
}

function getNeighbors({ width, height }, cell, offsets) {
  const [x, y] = [cell % width, Math.floor(cell / width)]
  return offsets
    .filter(([dx, dy]) => x + dx >= 0 && x + dx < width && y + dy >= 0 && y + dy < height)
    .map(([dx, dy]) => cell + dy * width + dx)
}

export function computeReferenceWalkable({ map, ...size }) {
  return map.walkable.map((open, cell) => {
    const tile = (Math.floor(cell / size.width) >> 2) * map.width + ((cell % size.width) >> 2)
    return (
      map.buildable[tile] ||
      (open && getNeighbors(size, cell, NEIGHBOR_OFFSETS).every((neighbor) => map.walkable[neighbor]))
    )
  })
}

/** Returns a grid that is 1 for each sea cell. */
export function computeReferenceSea({ walkable, width, height }) {
  const [sea, visited] = [new Uint8Array(walkable.length), walkable.slice()]
  for (let seedCell = 0; seedCell < visited.length; seedCell++) {
    if (visited[seedCell]) continue
    const component = new Set([seedCell])
    for (const cell of component)
      for (const neighbor of getNeighbors({ width, height }, cell, CARDINAL_OFFSETS))
        if (!walkable[neighbor]) component.add(neighbor)
    const [xs, ys] = [
      [...component].map((cell) => cell % width),
      [...component].map((cell) => Math.floor(cell / width)),
    ]
    const isWithinLakeBounds = (coordinates, size) =>
      Math.max(...coordinates) - Math.min(...coordinates) <= 32 &&
      Math.min(...coordinates) >= 2 &&
      Math.max(...coordinates) < size - 2
    const isLake = component.size <= 300 && isWithinLakeBounds(xs, width) && isWithinLakeBounds(ys, height)
    for (const cell of component) [visited[cell], sea[cell]] = [1, !isLake]
  }
  return sea
}

/**
 * Reference watershed: returns the peak cell of each cell's final basin, or -1. The map must have no start locations or
 * neutrals.
 */
export function computeReferenceBasins({ walkable, altitude, width, height }) {
  const basinByCell = Array(walkable.length)
  const contactCounts = new Map()
  const cells = [...walkable.keys()].filter((cell) => walkable[cell]).sort((a, b) => altitude[b] - altitude[a] || b - a)
  cells.forEach((cell, creationIndex) => {
    const [firstBasin, ...otherBasins] = new Set(
      getNeighbors({ width, height }, cell, CARDINAL_OFFSETS).flatMap((neighbor) => basinByCell[neighbor] ?? []),
    )
    const [secondBasin] = otherBasins.sort((a, b) => a.creationIndex - b.creationIndex)
    let assignedBasin = firstBasin ?? { creationIndex, top: cell, cells: [] }
    if (secondBasin) {
      const [smaller, larger] =
        firstBasin.cells.length > secondBasin.cells.length ? [secondBasin, firstBasin] : [firstBasin, secondBasin]
      const isNearPeak = [smaller, larger].some(({ top }) => altitude[cell] / altitude[top] >= 0.9)
      if (smaller.cells.length < 80 || altitude[smaller.top] < 80 || isNearPeak) {
        for (const mergedCell of smaller.cells) (basinByCell[mergedCell] = larger).cells.push(mergedCell)
        assignedBasin = larger
      } else {
        const pair = [firstBasin, secondBasin].sort((a, b) => a.creationIndex - b.creationIndex)
        const key = `${pair[0].creationIndex} ${pair[1].creationIndex}`
        assignedBasin = pair[(contactCounts.get(key) ?? 0) % 2]
        contactCounts.set(key, (contactCounts.get(key) ?? 0) + 1)
      }
    }
    ;(basinByCell[cell] = assignedBasin).cells.push(cell)
  })
  return Array.from(basinByCell, (basin) => (basin?.cells.length >= 64 ? basin.top : -1))
}

/**
 * Returns the distance in pixels from the cell `from` to every cell, by 8-connected steps over cells with clearance.
 */
export function computeReferenceDistances({ clearance, width, height }, from) {
  const hasClearance = (cell) => hasCell(clearance, cell % width, Math.floor(cell / width))
  const distances = new Float64Array(width * height).fill(Infinity)
  const heap = new MinHeap()
  heap.push(from, (distances[from] = 0))
  while (heap.size) {
    const cell = heap.pop()
    for (const [dx, dy] of NEIGHBOR_OFFSETS) {
      const [nextCell, length] = [cell + dy * width + dx, distances[cell] + (dx && dy ? 8 * Math.SQRT2 : 8)]
      if (
        length < distances[nextCell] - 1e-6 &&
        hasClearance(nextCell) &&
        (hasClearance(cell + dx) || hasClearance(cell + dy * width))
      )
        heap.push(nextCell, (distances[nextCell] = length))
    }
  }
  return distances
}
