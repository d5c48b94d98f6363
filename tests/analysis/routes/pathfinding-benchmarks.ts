// Loaders for the published pathfinding benchmarks, and reference implementations that share no code with the searches.
import { SearchGrid } from '../../../src-main/analysis/routes/search/search-grid.ts'
import { listSharedFiles, readSharedFile, readSharedJson } from '../../support/shared-data.ts'

export const listMovingAiMaps = () => listSharedFiles('pathfinding/movingai').filter((file) => file.endsWith('.map'))
export const listWeightedMaps = () => listSharedFiles('pathfinding/weighted')

const readLines = (file) => readSharedFile(`pathfinding/movingai/${file}`).toString().trim().split(/\r?\n/)

export function readMovingAiProblem(map, scenario) {
  const rows = readLines(map).slice(4)
  const open = Uint8Array.from(Buffer.from(rows.join('')), (code) => +'.GS'.includes(String.fromCharCode(code)))
  const grid = new SearchGrid(rows[0].length, rows.length, open)
  const queries = readLines(`${map}.${scenario}`)
    .slice(1)
    .map((line) => line.split('\t').slice(4).map(Number))
    .map(([x, y, toX, toY, optimal]) => ({
      start: grid.getCellIndex(x, y),
      goal: grid.getCellIndex(toX, toY),
      optimal,
    }))
  return { grid, queries }
}

export function readWeightedProblem(file) {
  const { terrain, discs, queries } = readSharedJson(`pathfinding/weighted/${file}`)
  const { engineWalkable } = readSharedJson(`broodwar/terrain/${terrain}.json.gz`)
  const grid = new SearchGrid(512, 512, Uint8Array.from(engineWalkable, Number))
  const values = new Float32Array(grid.open.length)
  for (const [x, y, radius, threat] of discs)
    for (let row = Math.max(0, y - radius); row <= Math.min(511, y + radius); row++)
      for (let column = Math.max(0, x - radius); column <= Math.min(511, x + radius); column++)
        if ((column - x) ** 2 + (row - y) ** 2 <= radius ** 2) values[grid.getCellIndex(column, row)] += threat
  return {
    grid,
    costField: { values, scale: 1 },
    queries: queries.map(({ from, to, optimalCost }) => ({
      start: grid.getCellIndex(...from),
      goal: grid.getCellIndex(...to),
      optimal: optimalCost,
    })),
  }
}

const canStep = (grid, x, y, dx, dy) =>
  grid.isOpen(x, y) && grid.isOpen(x + dx, y) && grid.isOpen(x, y + dy) && grid.isOpen(x + dx, y + dy)

/**
 * Computes the cost of `path` step by step. Returns NaN if it has the wrong endpoints, leaves the eight directions or
 * cuts a corner, and Infinity if it is null.
 */
export function computePathCost(grid, path, { start, goal }, costField?) {
  if (!path) return Infinity
  if (path[0] !== start || path.at(-1) !== goal) return NaN
  let [x, y, cost] = [grid.getCellX(start), grid.getCellY(start), 0]
  for (const cell of path) {
    const [toX, toY] = [grid.getCellX(cell), grid.getCellY(cell)]
    const [dx, dy] = [Math.sign(toX - x), Math.sign(toY - y)]
    while (x !== toX || y !== toY) {
      if (!canStep(grid, x, y, dx, dy)) return NaN
      x += dx
      y += dy
      cost +=
        (dx && dy ? Math.SQRT2 : 1) * (costField ? 1 + costField.scale * costField.values[grid.getCellIndex(x, y)] : 1)
    }
  }
  return cost
}

/**
 * Whether `cost` equals the published optimum. Lengths are published to six significant digits, and weighted costs to
 * six decimals.
 */
export const isOptimal = (cost, { optimal }, costField?) =>
  Math.abs(cost - optimal) <= (costField ? 1e-5 : 10 ** (Math.floor(Math.log10(optimal)) - 5))

/** Reference implementation of Dijkstra's algorithm: returns the minimum cost from `start` to every cell. */
export function computeReferenceCosts(grid, start, costField?) {
  const costs = Array(grid.open.length).fill(Infinity)
  const openSet = new Set(grid.open[start] ? [start] : [])
  if (grid.open[start]) costs[start] = 0
  while (openSet.size > 0) {
    let cell = -1
    for (const candidate of openSet) if (cell < 0 || costs[candidate] < costs[cell]) cell = candidate
    openSet.delete(cell)
    const [x, y] = [grid.getCellX(cell), grid.getCellY(cell)]
    for (let dy = -1; dy <= 1; dy++)
      for (let dx = -1; dx <= 1; dx++) {
        if (!canStep(grid, x, y, dx, dy)) continue
        const nextCell = grid.getCellIndex(x + dx, y + dy)
        const cost =
          costs[cell] + Math.hypot(dx, dy) * (costField ? 1 + costField.scale * costField.values[nextCell] : 1)
        if (cost >= costs[nextCell]) continue
        costs[nextCell] = cost
        openSet.add(nextCell)
      }
  }
  return costs
}
