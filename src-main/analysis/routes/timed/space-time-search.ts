import { computeTickDistances, UNREACHABLE, type TickGraph } from '../../grid/block-graph.ts'
import { getIntegerMin } from '../../grid/distances.ts'

/** The extra cost of a tick spent moving, so that a unit with time to spare waits instead of wandering. */
export const MOVE_COST = 1 / 64
/** The search rounds each cost to a multiple of 1 / `COST_UNITS_PER_TICK`, and limits it so that no sum overflows. */
const COST_UNITS_PER_TICK = 128
const MOVE_COST_UNITS = MOVE_COST * COST_UNITS_PER_TICK

export interface SpaceTimeProblem {
  readonly graph: TickGraph
  readonly start: number
  readonly goal: number
  /** The latest tick of arrival. */
  readonly maxTicks: number
  /** For each node, its index in the arrays of costs. */
  readonly costIndexes: Int32Array
  /**
   * Called once with the nodes that a path can visit. Returns a function from a tick to the costs at that tick, which is
   * called in increasing order of tick. The cost of a move or a wait is its ticks times (1 + the cost of
   * the node at the tick of arrival), plus `MOVE_COST` for each tick of a move.
   */
  readonly createCostLookup: (nodes: Int32Array) => (tick: number) => Float32Array
}

export interface TimedPath {
  readonly cost: number
  /** A wait repeats its node once for each tick. */
  readonly nodes: readonly number[]
  readonly ticks: readonly number[]
}

/** The two tables of the last search, reused because allocating them takes longer than filling them. */
let buffers = [new Int32Array(0), new Int32Array(0)]

/**
 * Finds a minimum-cost path with waits, or returns null if none arrives by `maxTicks`. Time orders the states, so
 * dynamic programming needs no open list. It visits only the states that the start can reach and from which the goal can
 * be reached at less than the best cost so far.
 */
export function findTimedPath(problem: SpaceTimeProblem): TimedPath | null {
  const { graph, start, goal, maxTicks } = problem
  const fromStart = computeTickDistances(graph, start, maxTicks)
  if (fromStart[goal] > maxTicks) return null
  const toGoal = computeTickDistances(graph, goal, maxTicks)
  const nodes = fromStart
    .map((ticks, node) => (ticks + toGoal[node] <= maxTicks ? node : -1))
    .filter((node) => node >= 0)
  const { firstEdge, edgeOffsets, edgeTicks, paddingTicks } = createSubgraph(graph, nodes)
  const earliestTicks = nodes.map((node) => fromStart[node])
  const remainingTicks = nodes.map((node) => toGoal[node])
  const costIndexes = nodes.map((node) => problem.costIndexes[node])
  const getCosts = problem.createCostLookup(nodes)

  // `table` holds each state's cost without its ticks. Rows of padding before tick 0 spare a bounds check per edge.
  const rowLength = nodes.length
  const origin = paddingTicks * rowLength
  const tableLength = origin + (maxTicks + 1) * rowLength
  if (buffers[0].length < tableLength) buffers = buffers.map(() => new Int32Array(tableLength))
  const [table, tickCosts] = buffers
  table.fill(UNREACHABLE, 0, origin + rowLength)
  const maxTickCost = Math.floor(UNREACHABLE / (maxTicks + paddingTicks + 2)) - MOVE_COST_UNITS
  const goalIndex = nodes.indexOf(goal)
  table[origin + nodes.indexOf(start)] = 0
  let bestCost = start === goal ? 0 : Infinity
  let bestTick = 0
  for (let tick = 1; tick <= maxTicks && tick < bestCost; tick++) {
    const costs = getCosts(tick)
    const row = origin + tick * rowLength
    const maxRemainingTicks = Math.min(maxTicks - tick, Math.ceil(bestCost - tick) - 1) | 0
    for (let index = 0; index < rowLength; index++) {
      let minCost = UNREACHABLE
      if (earliestTicks[index] <= tick && remainingTicks[index] <= maxRemainingTicks) {
        const units = costs[costIndexes[index]] * COST_UNITS_PER_TICK + 0.5
        const tickCost = units < maxTickCost ? units | 0 : maxTickCost | 0
        const moveCost = (tickCost + MOVE_COST_UNITS) | 0
        tickCosts[row + index] = tickCost
        minCost = getIntegerMin(minCost, (table[row - rowLength + index] + tickCost) | 0)
        // No move costs less than a shortest path through no threat, so a wait that costs as little is optimal.
        if (minCost > Math.imul(earliestTicks[index], MOVE_COST_UNITS))
          for (let edge = firstEdge[index], end = firstEdge[index + 1]; edge < end; edge++)
            minCost = getIntegerMin(
              minCost,
              (table[row + edgeOffsets[edge]] + Math.imul(edgeTicks[edge], moveCost)) | 0,
            )
      }
      table[row + index] = minCost
    }
    const arrivalCost = tick + table[row + goalIndex] / COST_UNITS_PER_TICK
    if (table[row + goalIndex] === UNREACHABLE || arrivalCost >= bestCost) continue
    bestCost = arrivalCost
    bestTick = tick
  }

  const path = { cost: bestCost, nodes: [goal], ticks: [bestTick] }
  for (let [index, tick] = [goalIndex, bestTick]; tick > 0;) {
    const row = origin + tick * rowLength
    const moveCost = tickCosts[row + index] + MOVE_COST_UNITS
    // A move is preferred to a wait of the same cost, which puts waits as early on the path as possible.
    let edge = firstEdge[index + 1] - 1
    while (
      edge >= firstEdge[index] &&
      table[row + edgeOffsets[edge]] + edgeTicks[edge] * moveCost !== table[row + index]
    )
      edge--
    if (edge < firstEdge[index]) tick--
    else {
      tick -= edgeTicks[edge]
      index = edgeOffsets[edge] + edgeTicks[edge] * rowLength
    }
    path.nodes.push(nodes[index])
    path.ticks.push(tick)
  }
  path.nodes.reverse()
  path.ticks.reverse()
  return path
}

/**
 * Returns the edges between `nodes`. An edge's offset leads from the start of a row of the table to the state at the
 * edge's other end.
 */
function createSubgraph(
  graph: TickGraph,
  nodes: Int32Array,
): { firstEdge: Int32Array; edgeOffsets: Int32Array; edgeTicks: Uint16Array; paddingTicks: number } {
  const indexByNode = new Int32Array(graph.nodeCount).fill(-1)
  nodes.forEach((node, index) => (indexByNode[node] = index))
  const firstEdge = new Int32Array(nodes.length + 1)
  const edgeOffsets = new Int32Array(graph.edgeTargets.length)
  const edgeTicks = new Uint16Array(graph.edgeTargets.length)
  let [edgeCount, paddingTicks] = [0, 0]
  for (let index = 0; index < nodes.length; index++) {
    for (let edge = graph.firstEdge[nodes[index]]; edge < graph.firstEdge[nodes[index] + 1]; edge++) {
      const targetIndex = indexByNode[graph.edgeTargets[edge]]
      if (targetIndex < 0) continue
      const ticks = graph.edgeTicks[edge]
      edgeOffsets[edgeCount] = targetIndex - ticks * nodes.length
      edgeTicks[edgeCount++] = ticks
      paddingTicks = Math.max(paddingTicks, ticks)
    }
    firstEdge[index + 1] = edgeCount
  }
  return { firstEdge, edgeOffsets, edgeTicks, paddingTicks }
}
