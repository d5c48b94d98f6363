import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { BlockGraph, computeTickDistances, UNREACHABLE } from '../../../src-main/analysis/grid/block-graph.ts'
import { SearchGrid } from '../../../src-main/analysis/routes/search/search-grid.ts'
import { findTimedPath, MOVE_COST } from '../../../src-main/analysis/routes/timed/space-time-search.ts'
import { createSeededRandom } from '../../support/random.ts'

function createRandomGrid(random, width, height) {
  const closedFraction = 0.4 * random()
  return new SearchGrid(
    width,
    height,
    Uint8Array.from({ length: width * height }, () => +(random() >= closedFraction)),
  )
}

const listEdges = ({ firstEdge, edgeTargets, edgeTicks }, node) =>
  Array.from({ length: firstEdge[node + 1] - firstEdge[node] }, (_, index) => ({
    target: edgeTargets[firstEdge[node] + index],
    ticks: edgeTicks[firstEdge[node] + index],
  }))

const getStepCost = (costs, node, target, tick, ticks) =>
  ticks * (1 + costs[tick + ticks][target] + (target === node ? 0 : MOVE_COST))

/** Dijkstra's algorithm on the explicit time-expanded graph, with no pruning and a linear scan for the minimum. */
function findCostByDijkstra(graph, costs, start, goal) {
  const open = [{ node: start, tick: 0, cost: 0 }]
  const closed = new Set()
  while (open.length > 0) {
    const minIndex = open.reduce((best, { cost }, index) => (cost < open[best].cost ? index : best), 0)
    const [{ node, tick, cost }] = open.splice(minIndex, 1)
    if (node === goal) return cost
    if (closed.has(`${node} ${tick}`)) continue
    closed.add(`${node} ${tick}`)
    for (const { target, ticks } of [{ target: node, ticks: 1 }, ...listEdges(graph, node)])
      if (tick + ticks < costs.length)
        open.push({ node: target, tick: tick + ticks, cost: cost + getStepCost(costs, node, target, tick, ticks) })
  }
  return null
}

test('the search finds a valid path with the cost that time-expanded Dijkstra finds', async () => {
  const counts = { none: 0, withWait: 0 }
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 1e9 }), fc.integer({ min: 1, max: 30 }), (seed, maxTicks) => {
      const random = createSeededRandom(seed)
      const graph = new BlockGraph(createRandomGrid(random, 22, 16), 4)
      const [start, goal] = [0, 1].map(() => Math.floor(random() * graph.nodeCount))
      const costs = Array.from({ length: maxTicks + 1 }, () =>
        Float32Array.from({ length: graph.nodeCount }, () => (random() < 0.6 ? Math.floor(1024 * random()) / 128 : 0)),
      )
      const costIndexes = Int32Array.from({ length: graph.nodeCount }, (_, node) => node)
      const createCostLookup = () => (tick) => costs[tick]
      const path = findTimedPath({ graph, start, goal, maxTicks, costIndexes, createCostLookup })
      const expectedCost = findCostByDijkstra(graph, costs, start, goal)
      if (expectedCost === null) {
        counts.none++
        return void expect(path).toBeNull()
      }
      const { nodes, ticks, cost } = path
      expect(cost).toBeCloseTo(expectedCost, 3)
      expect([nodes[0], ticks[0], nodes.at(-1)]).toEqual([start, 0, goal])
      let pathCost = 0
      for (let index = 1; index < nodes.length; index++) {
        const [node, target, duration] = [nodes[index - 1], nodes[index], ticks[index] - ticks[index - 1]]
        expect([{ target: node, ticks: 1 }, ...listEdges(graph, node)]).toContainEqual({ target, ticks: duration })
        pathCost += getStepCost(costs, node, target, ticks[index - 1], duration)
      }
      expect(pathCost).toBeCloseTo(expectedCost, 3)
      counts.withWait += +nodes.some((node, index) => node === nodes[index - 1])
    }),
    { seed: 1, numRuns: 300 },
  )
  expect(counts.none).toBeGreaterThan(10)
  expect(counts.withWait).toBeGreaterThan(10)
})

test('a block graph connects exactly the cells that the grid connects', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 1e9 }), fc.constantFrom(4, 8, 16), (seed, blockCells) => {
      const random = createSeededRandom(seed)
      const grid = createRandomGrid(random, 44, 36)
      const graph = new BlockGraph(grid, blockCells)
      const origin = grid.open.indexOf(1, Math.floor(random() * 1000))
      const distances = computeTickDistances(graph, graph.findNode(origin))
      const cells = [...grid.open.keys()]
      expect(cells.map((cell) => graph.findNode(cell) >= 0 && distances[graph.findNode(cell)] < UNREACHABLE)).toEqual(
        cells.map(
          (cell) =>
            grid.open[cell] === 1 && grid.components.getComponentId(cell) === grid.components.getComponentId(origin),
        ),
      )
      expect([...graph.cellByNode].map((cell) => graph.findNode(cell))).toEqual([...graph.cellByNode.keys()])
    }),
    { seed: 1, numRuns: 60 },
  )
})
