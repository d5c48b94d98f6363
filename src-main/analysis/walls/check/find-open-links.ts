import { TILE_SIZE } from '../../grid/coordinates.ts'
import { MinHeap } from '../../grid/min-heap.ts'
import { getBoundingBox, expandBox, type Size } from '../geometry/boxes.ts'
import type { ObstacleLayout } from '../geometry/obstacle-layout.ts'
import { isTight, getSlack, type ObstacleLink } from '../geometry/links.ts'

/** Two obstacles with a gap of this size or more are not treated as the sides of a leak. */
const MAX_LEAK_GAP_PIXELS = 8 * TILE_SIZE
/** Limits the cycle searches; each retry excludes one link of a choke formed by the terrain alone. */
const MAX_ATTEMPTS = 6

interface SearchState {
  readonly node: number
  readonly crossingMask: number
  readonly slack: number
  readonly link: ObstacleLink | null
  readonly previous: SearchState | null
}

/**
 * Returns the open links of the cycle with the minimum total slack that passes through a placed obstacle and separates
 * the outside points from point 0; null if there is none with less than `2 * gapLimit` slack. Runs Dijkstra's algorithm
 * over (union-find root, crossing mask) states.
 */
function findMinimumSlackCycle(
  layout: ObstacleLayout,
  size: Size,
  openLinks: readonly ObstacleLink[],
  gapLimit: number,
): ObstacleLink[] | null {
  const { obstacleGraph } = layout
  const unionFind = layout.buildUnionFind(size)
  const targetMask = obstacleGraph.outsideMask & ~unionFind.separatedMask
  const linksByRoot = Array.from({ length: layout.nodeCount }, (): ObstacleLink[] => [])
  for (const link of openLinks)
    for (const root of new Set([unionFind.findRoot(link.nodeA), unionFind.findRoot(link.nodeB)]))
      linksByRoot[root].push(link)

  let bestState: SearchState | null = null
  for (const origin of new Set(
    layout.placedObstacles.map((_, index) => unionFind.findRoot(obstacleGraph.nodeCount + index)),
  )) {
    const minSlackByKey = new Map<number, number>()
    const states: SearchState[] = [{ node: origin, crossingMask: 0, slack: 0, link: null, previous: null }]
    const queue = new MinHeap()
    queue.push(0, 0)
    while (queue.size) {
      const state = states[queue.pop()]
      if (state.slack >= (bestState?.slack ?? 2 * gapLimit)) break
      if (state.node === origin && state.crossingMask === targetMask) bestState = state
      if (state.slack > (minSlackByKey.get(state.crossingMask * layout.nodeCount + state.node) ?? 0)) continue
      for (const link of linksByRoot[state.node]) {
        const node = unionFind.findRoot(link.nodeA) + unionFind.findRoot(link.nodeB) - state.node
        const linkMask = unionFind.getMaskToRoot(link.nodeA) ^ link.crossingMask ^ unionFind.getMaskToRoot(link.nodeB)
        const crossingMask = (state.crossingMask ^ linkMask) & targetMask
        const totalSlack = state.slack + getSlack(link, size)
        const key = crossingMask * layout.nodeCount + node
        if (totalSlack >= (minSlackByKey.get(key) ?? Infinity)) continue
        minSlackByKey.set(key, totalSlack)
        queue.push(states.push({ node, crossingMask, slack: totalSlack, link, previous: state }) - 1, totalSlack)
      }
    }
    // Every cycle through `origin` has been visited, so later searches exclude it.
    linksByRoot[origin] = []
  }
  if (!bestState) return null
  const cycle: ObstacleLink[] = []
  for (let state: SearchState | null = bestState; state?.link; state = state.previous) cycle.push(state.link)
  return cycle
}

/**
 * Finds the links that must be closed for the placed obstacles to stop a unit of `size`. The total slack is minimal, so
 * each link is an actual passage. Returns null if the placed obstacles are not part of any barrier across the entrance.
 */
export function findOpenLinks(
  layout: ObstacleLayout,
  emptyLayout: ObstacleLayout,
  size: Size,
  gapLimit = MAX_LEAK_GAP_PIXELS,
): ObstacleLink[] | null {
  if (layout.isBlocked(size)) return []
  if (!layout.placedObstacles.length) return null
  const staticLinks = layout.excludeRemovedLinks(
    layout.obstacleGraph.findLinksInBox(expandBox(getBoundingBox(layout.placedObstacles), gapLimit), gapLimit),
  )
  let openLinks = [...staticLinks, ...layout.findPlacedLinks(gapLimit)].filter((link) => !isTight(link, size))
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const cycle = findMinimumSlackCycle(layout, size, openLinks, gapLimit)
    if (!cycle) return null
    const terrainLinks = cycle.filter(({ nodeA, nodeB }) => Math.max(nodeA, nodeB) < emptyLayout.nodeCount)
    if (!terrainLinks.length || !emptyLayout.isBlocked(size, terrainLinks)) return cycle
    // A ramp may be narrower than the wall's door but is not a leak of the wall: exclude its widest link and retry.
    const widestLink = terrainLinks.reduce((a, b) => (getSlack(b, size) > getSlack(a, size) ? b : a))
    openLinks = openLinks.filter(
      ({ nodeA, nodeB, crossingMask }) =>
        nodeA + nodeB !== widestLink.nodeA + widestLink.nodeB ||
        nodeA * nodeB !== widestLink.nodeA * widestLink.nodeB ||
        crossingMask !== widestLink.crossingMask,
    )
  }
  return null
}
