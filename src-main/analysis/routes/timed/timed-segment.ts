// Plans one segment of a route in space and time on a coarse graph, and straightens the result.
import { BlockGraph, type TickGraph } from '../../grid/block-graph.ts'
import { CELL_SIZE, type Box, type Frame, type Pixel } from '../../grid/coordinates.ts'
import { getPolylineLength } from '../../grid/distances.ts'
import { memoizeByObject } from '../../memoize-by-object.ts'
import { DEFAULT_CAUTION } from '../../model/requests/defaults.ts'
import { createGridPosition, type GridPosition } from '../ground/grid-position.ts'
import type { PlanningContext } from '../ground/planning-context.ts'
import { planShortestSegment } from '../planners/route-segment.ts'
import type { SearchGrid } from '../search/search-grid.ts'
import { findTimedPath } from './space-time-search.ts'
import { smoothTimedPath } from './smooth-timed-path.ts'
import { integratePolylineCost, type CostRate, type Trip } from './trip.ts'

/** What a timed route minimizes: its frames, plus the integral of `getCostRate`. */
export interface Objective {
  readonly caution: number
  /** The seconds that one expected hit point costs. */
  readonly damageWeight: number
  /** The part of the cost rate that does not depend on time, or null if there is none. */
  readonly getTravelPenalty: ((x: number, y: number) => number) | null
  /** `damageWeight` times the damage per second, plus the travel penalty. */
  readonly getCostRate: CostRate
}

/** At the default caution, a trip may take this much longer than the shortest, or as long again if that is more. */
const MAX_DELAY_SECONDS = 30
/** A higher caution extends the limit in proportion, up to this factor. */
const MAX_DELAY_FACTOR = 3
/** The search uses the smallest of these block sizes for which it has at most `TARGET_STATE_COUNT` states. */
const BLOCK_CELLS = [8, 12, 16]
const TARGET_STATE_COUNT = 400_000
/** Bounds the search's memory on the largest maps, by shortening the delay that it considers. */
const MAX_STATE_COUNT = 16_000_000
/** In seconds per hit point. A greater weight would saturate the search's integer costs, and hardly change its path. */
const MAX_SEARCH_DAMAGE_WEIGHT = 40
/** The graph's paths are up to this much longer than the straightened ones. */
const GRAPH_STRETCH = 1.15
/** A route that costs less than this, beyond its own time, is not worth improving. */
const NEGLIGIBLE_COST_SECONDS = 0.25

const GRAPH_GETTERS = BLOCK_CELLS.map((cells) => memoizeByObject((grid: SearchGrid) => new BlockGraph(grid, cells)))

/** Returns the graph for a search over the time in which the unit can travel `maxPixels`. */
function selectGraph(grid: SearchGrid, maxPixels: number): BlockGraph {
  const maxCells = maxPixels / CELL_SIZE
  const reachableCellCount = Math.min(grid.open.length, maxCells ** 2)
  const index = BLOCK_CELLS.findIndex((cells) => (2 * reachableCellCount * maxCells) / cells ** 3 <= TARGET_STATE_COUNT)
  return GRAPH_GETTERS[index < 0 ? BLOCK_CELLS.length - 1 : index](grid)
}

/** Returns the most frames by which a trip of `shortestFrames` may be delayed. */
export function getMaxDelayFrames({ match }: PlanningContext, shortestFrames: number, caution: number): number {
  const factor = Math.min(MAX_DELAY_FACTOR, Math.max(1, caution / DEFAULT_CAUTION))
  return factor * Math.max(shortestFrames, MAX_DELAY_SECONDS * match.rules.framesPerSecond)
}

/**
 * Returns the polyline from `from` to `to` for a unit that leaves at `trip.startFrame`, and the frame by which it means
 * to arrive, waits included. Returns null if the two are not connected on `grid`.
 */
export function planTimedSegment(
  trip: Trip,
  grid: SearchGrid,
  objective: Objective,
  from: GridPosition,
  to: GridPosition,
): { readonly points: readonly Pixel[]; readonly endFrame: Frame } | null {
  const { context, startFrame } = trip
  const { unit, clearance, match } = context
  const shortest = planShortestSegment(context, grid, from, to)
  if (!shortest) return null
  const shortestFrames = getPolylineLength(shortest) / unit.speed
  const direct = { points: shortest, endFrame: startFrame + shortestFrames }
  const directCost = integratePolylineCost(objective.getCostRate, shortest, startFrame, direct.endFrame)
  const negligibleCost = NEGLIGIBLE_COST_SECONDS * match.rules.framesPerSecond
  if (directCost < negligibleCost && !context.getQueueFrames) return direct

  const delayLimit = getMaxDelayFrames(context, shortestFrames, objective.caution)
  const maxFrames =
    GRAPH_STRETCH * shortestFrames + Math.min(context.getQueueFrames ? Infinity : directCost, delayLimit)
  const graph = selectGraph(grid, maxFrames * unit.speed)
  const blockPixels = graph.blockCells * CELL_SIZE
  const tickFrames = blockPixels / 2 / unit.speed
  const path = findTimedPath({
    graph: addQueues(context, graph, tickFrames),
    start: graph.findNode(from.cell),
    goal: graph.findNode(to.cell),
    maxTicks: Math.min(Math.ceil(maxFrames / tickFrames) + 2, Math.floor(MAX_STATE_COUNT / graph.nodeCount)),
    costIndexes: graph.blockByNode,
    createCostLookup: (nodes) => {
      const getCosts = createBlockCostLookup(trip, objective, graph, nodes)
      return (tick) => getCosts(startFrame + (tick - 0.5) * tickFrames)
    },
  })
  if (!path || path.nodes.length < 3) return direct

  const positions = path.nodes.map((node) => createGridPosition(clearance, graph.cellByNode[node]))
  // The unit waits where it stands, not at the center of its block.
  for (let index = 0; path.nodes[index] === path.nodes[0]; index++) positions[index] = from
  positions[positions.length - 1] = to
  const isStop = (_: unknown, index: number): boolean => clearance.canStopInCell(positions[index].cell)
  const frames = path.ticks.filter(isStop).map((tick) => startFrame + tick * tickFrames)
  const points = smoothTimedPath(context, grid, objective.getCostRate, positions.filter(isStop), frames, blockPixels)
  return { points, endFrame: frames[frames.length - 1] }
}

/** Returns `graph` with the time that a group queues added to each edge through a choke. */
function addQueues({ getQueueFrames, clearance }: PlanningContext, graph: BlockGraph, tickFrames: number): TickGraph {
  if (!getQueueFrames) return graph
  const { nodeCount, firstEdge, edgeTargets } = graph
  const points = Array.from(graph.cellByNode, (cell) => clearance.getCellPoint(cell))
  const edgeTicks = graph.edgeTicks.slice()
  for (let node = 0; node < nodeCount; node++)
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      const [first, second] = [Math.min(node, edgeTargets[edge]), Math.max(node, edgeTargets[edge])]
      edgeTicks[edge] += Math.round(getQueueFrames(points[first], points[second]) / tickFrames)
    }
  return { nodeCount, firstEdge, edgeTargets, edgeTicks }
}

/** Returns a function from a frame to the cost rate of each block. Only the blocks of `nodes` are valid. */
function createBlockCostLookup(
  { timeline }: Trip,
  { damageWeight, getTravelPenalty }: Objective,
  { blockByNode, blockCells, columnCount, rowCount }: BlockGraph,
  nodes: Int32Array,
): (frame: Frame) => Float32Array {
  const blockPixels = blockCells * CELL_SIZE
  const blocks = nodes.map((node) => blockByNode[node])
  const columns = blocks.map((block) => block % columnCount).sort()
  const window: Box = {
    left: columns[0],
    right: columns[columns.length - 1],
    top: Math.floor(blocks[0] / columnCount),
    bottom: Math.floor(blocks[blocks.length - 1] / columnCount),
  }
  const getDamageRates = timeline.createRasterizer(blockPixels, window)
  const searchWeight = Math.min(damageWeight, MAX_SEARCH_DAMAGE_WEIGHT)
  const costs = new Float32Array(columnCount * rowCount)
  const penalties = new Float32Array(costs.length)
  if (getTravelPenalty)
    for (const block of blocks) {
      const [column, row] = [block % columnCount, Math.floor(block / columnCount)]
      penalties[block] = getTravelPenalty((column + 0.5) * blockPixels, (row + 0.5) * blockPixels)
    }
  return (frame) => {
    const rates = getDamageRates(frame)
    if (!rates) return costs
    for (let block = window.top * columnCount, end = (window.bottom + 1) * columnCount; block < end; block++)
      costs[block] = searchWeight * rates[block] + penalties[block]
    return costs
  }
}
